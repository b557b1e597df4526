// An argument is not in scope in its own default.
class Op; def store : Op; def other : Op;
class Use<Op store = store> { Op used = store; }
def a : Use;
def b : Use<other>;
