// Each `!cond` has the type `int`, yet bits that are unset come through it, as they do through `!if`.
class Pair<bits<2> value> { bits<2> Passed = value; }
class Operands { bits<5> reg; bit flag; }
class Layout<bit wide> : Operands, Pair<!cond(wide : {reg{0}, 1}, true : 0)> {
  bit Wide = wide;
  bits<2> High = !cond(wide : {reg{4}, 0}, true : 3);
  bits<5> Whole = !cond(wide : reg, true : 3);
  bits<2> Unset = !cond(wide : {?, 0}, true : 3);
  bits<2> Joined = {!cond(wide : flag, true : 0), 1};
  bits<2> Nested = !cond(Wide : !cond(wide : reg{1-0}, true : 1), true : 0);
  list<bits<2>> Listed = !cond(wide : [ {?, 0} ], true : [3]);
  bits<4> Part;
  let Part{2-1} = !cond(wide : reg{3-2}, true : 0);
}
def Wide : Layout<1>;
def Narrow : Layout<0>;
