// error at line 3
class Op { int Size = 1; list<int> Uses = []; }
def a : Op { let append Size = 2; }
def b : Op { let append Uses = ["x"]; }
def c { int v = !switch("k", 1: 2, 3); }
def d { int v = !switch(1, 1: ?, ?); }
def e { list<list<int>> v = !sort(l, [[2], [1]], l); }
def f { int v = !switch(1, 1: 2); }
def g { int v = !switch(1, 1: 2, 3, 4); }
def h { bits<2> v; let append v{0} = 1; }
