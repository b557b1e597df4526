// error at line 4
class Reg;
dump "has R2: " # !exists<Reg>("R2");
dump !cast<Reg>("R2");
foreach n = [3] in dump "has R" # n # ": " # !exists<Reg>("R" # n);
assert !exists<Reg>("R2"), "has R2: " # !exists<Reg>("R2");
def R2 : Reg { int unset; dump "it is " # unset; }
