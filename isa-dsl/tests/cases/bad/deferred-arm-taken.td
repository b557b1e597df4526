// error at line 4
class Share<int ways> { bit divides = 0; int each = !if(divides, !div(8, ways), 0); }
def None : Share<0>;
def Some : Share<0> { let divides = 1; }
