// Outside a def, a look-up sees the defs made so far.
class Reg;
foreach n = [1, 2] in {
  assert !not(!exists<Reg>("R" # n)), "made twice";
  def R # n : Reg;
}
multiclass Fresh<string name> {
  assert !not(!exists<Reg>(name)), "taken";
  def _fresh;
}
defm A : Fresh<"R3">;
assert 1, "the message is not needed: " # !cast<Reg>("R3");
foreach n = !range(!add(1, !exists<Reg>("R3"))) in def Once # n;
