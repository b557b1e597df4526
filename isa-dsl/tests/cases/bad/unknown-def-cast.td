// error at line 5
class Op; def ADD_e32 : Op;
class Real<string name> { Op pseudo = !cast<Op>(name # "_e32"); }
multiclass Reals<string name> { def _real : Real<name>; }
defm x : Reals<"AD">;
