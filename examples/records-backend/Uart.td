// The registers of a serial port. The classes are our own: no instruction set is involved.

class Field<int low, int width = 1> {
  int Low = low;
  int Width = width;
}

class Register<int offset, dag fields> {
  int Offset = offset;
  dag Fields = fields;
}

def fields;

multiclass Channel<int base> {
  def _DATA   : Register<base,          (fields Field<0, 8>:$BYTE)>;
  def _STATUS : Register<!add(base, 4), (fields Field<0>:$READY, Field<4, 3>:$LEVEL)>;
}

defm RX : Channel<0x00>;
defm TX : Channel<0x10>;
