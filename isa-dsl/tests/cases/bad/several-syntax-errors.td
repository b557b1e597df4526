// error at line 2
def a { int x = !add(1 2); }
def b { list<int> l = [1, 2; }
def c { int x = !strconcat("a"); };
dfe d;
def e { int in = 1; }
def f { dag d = (a 1:x); }
def g { bits x; }
