// error at line 3
class Register<int n> { int Number = n; }
def r0 : Register<"zero">;
def r1 : Register<1> { let number = 2; }
class Broken : Missing;
// These only follow from the errors above.
def pair { list<Register> both = [r0, r1]; }
def user : Broken;
let Number = 3 in {
  def r2 : Register<r2x>;
  def r3 : Register;
}
