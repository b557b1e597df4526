// A field ends the recursion, and fields have no values until their def is finished.
class Halves<int width> {
  bit more = !gt(width, 16);
  list<int> all = !if(more, !listconcat([width], Halves<!srl(width, 1)>.all), [width]);
}
def Sizes : Halves<128>;
def Stopped : Halves<1024> { let more = 0; }

// The arm that is not taken would fail, too.
class Letters<string text> {
  bit more = !not(!empty(text));
  list<string> all = !if(more, [!substr(text, 0, 1)] # Letters<!substr(text, 1)>.all, []);
}
def Word : Letters<"ab">;

// Only the records of arms that are taken are left, and the results pass through `!filter` and another class.
class Box<int n> { int v = n; }
class Count<int n> {
  int own = Box<n>.v;
  bit more = !gt(n, 0);
  int sum = !if(more, !add(own, Box<Count<!sub(n, 1)>.sum>.v), 0);
  list<int> even = !if(more, !filter(m, [!sub(n, 1)], !not(!and(Count<m>.sum, 1))), []);
}
def Counted : Count<2>;
