// White space and comments may stand between any two tokens, and a name may start like a keyword or a number.
class/**/define<int/* /* nested */ */int1=0x1f>{int/**/0x=int1;}
def	inner : define < int1 = 0b11 // to the end of the line
> ;
def letter {
  string s = "a" /* " */ "b" // "
    "// c" ;
  list < list < int > > l = [ [ 1 , -2 , ] , [ ] < int > ] ;
  dag d = ( inner : $in [{/* code */}] : $def , $x , "s" , +3 ) ;
  int first = l [ 0 ] [ 0 ] ;
  bits < 2 > b = 0xf0 { 4 ... 3 } ;
  int field1 = inner . 0x ;
  string t = "x" # 1 # inner ;
}
