// The arm that is taken has another type than the whole, and is not known yet.
class A<int n> { bit v = !cond(true : !eq(n, 1), true : false); }
def a : A<1>;
