// error at line 11
class Width<int bytes> {
  assert !le(bytes, 8), "too wide: " # bytes;
  int bits_ = !mul(bytes, 8);
}
class Load<int bytes> { int width = Width<bytes>.bits_; }
multiclass Loads<int bytes> {
  def _one : Load<bytes>;
}
multiclass Pairs<int bytes> { defm _pair : Loads<!mul(bytes, 2)>; }
defm LD : Pairs<8>;
