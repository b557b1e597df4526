// Every kind of value in JSON, and the places of defs from multiclasses and loops.
def op; def "!early";
class Base; class Left : Base; class Right : Base; class Unused;
class A<int x> { int v = x; string s = "a" # NAME; code c = [{ "q"	\ }]; field bits<4> f = {1, ?, 1, 0}; }
multiclass M<list<int> l> {
  def _plain : Left, Right;
  foreach i = l in def _ # i;
}
defm m : M<[1]>;
def X : A<-2> { bits<2> u; bit b; bits<3> w = {u, b}; int n; field int sum = !add(n, 1);
  dag d = (op:$n 1:$a, $b, "x\n\"y", (op 0, [op])); list<A> l = [A<3>, X]; }
