// error at line 2
def a { int x = 0b12; }
def b { int x = ! add(1, 2); }
def c { int x = b.; }
def d { list x; }
def e { list<int> x = [1, > 2]; }
class 12;
def f { int x = 99999999999999999999; }
