// A multiclass passes arguments to its parents as written; a defm converts them.
class A<bit b> { bit v = b; }
multiclass Base<bits<5> op, bit flag> { def _d { bit none = !eq(op, -1); A a = A<flag>; } }
multiclass Derived : Base<-1, 1>;
defm direct : Base<-1, 1>;
defm derived : Derived;
