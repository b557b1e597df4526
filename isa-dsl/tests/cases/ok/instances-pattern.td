// Anchors, alternatives and optional characters in the pattern.
class R;
def ab : R; def abc : R; def a : R; def xab : R;
def d { list<R> start = !instances<R>("^ab"); list<R> optional = !instances<R>("^ab?$"); list<R> either = !instances<R>("^abc|xa"); }
