// Comparisons. Each writes a lane mask, and those with an x in their name write EXEC too. From GFX10 on, these write
// only EXEC. The columns are GFX6, GFX7, GFX8, GFX9, GFX10, GFX11 and GFX12.

class Vopc<list<Data> sources, bit exec, list<ValuTrait> traits = []>
    : Valu<VOPC, ValuProfile<[], sources, !listconcat(traits, [MaskOut])>> {
  let Changes = !if(exec, [ValuChange<10, ValuProfile<[], sources, traits>>], []);
  let Defs = !if(exec, [WaveExec], []);
}

// The opcodes `offset` after those of a row. The conditions that are always false or true end with `lastTrivial`.
class VopcOps<list<int> row, int offset, bit trivial, int lastTrivial> {
  list<int> Opcodes = !foreach(i, !range(7), !if(!or(!lt(row[i], 0), !and(trivial, !gt(!add(i, 6), lastTrivial))),
                                                 _, !add(row[i], offset)));
}

//--- Floating-point numbers

defvar FloatConditions = ["F", "LT",  "EQ",  "LE",  "GT",  "LG",  "GE",  "O",
                          "U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU"];

// `low` holds the opcodes of F, and `high` those of U if the sixteen conditions do not lie together.
multiclass FloatCompares<Data data, bit exec, list<int> low,
                         list<int> high = !foreach(op, low, !if(!lt(op, 0), _, !add(op, 8)))> {
  defvar type = !cast<string>(data);
  foreach i = 0...15 in {
    defvar condition = FloatConditions[i];
    def "_" # condition # "_" # type
        : Vopc<[data, data], exec>, VopcOps<!if(!lt(i, 8), low, high), !and(i, 7), !or(!eq(i, 0), !eq(i, 15)), 11>,
          Spelled<!if(!eq(i, 15), [Rename<(expr GFX11), !tolower(NAME # "_t_" # type)>], [])>;
  }
}

defm V_CMP   : FloatCompares<F16, false, [   _,    _, 0x20, 0x20, 0xc8, 0x00, 0x00],
                                         [   _,    _, 0x28, 0x28, 0xe8, 0x08, 0x08]>;
defm V_CMPX  : FloatCompares<F16, true,  [   _,    _, 0x30, 0x30, 0xd8, 0x80, 0x80],
                                         [   _,    _, 0x38, 0x38, 0xf8, 0x88, 0x88]>;
defm V_CMP   : FloatCompares<F32, false, [0x00, 0x00, 0x40, 0x40, 0x00, 0x10, 0x10]>;
defm V_CMPX  : FloatCompares<F32, true,  [0x10, 0x10, 0x50, 0x50, 0x10, 0x90, 0x90]>;
defm V_CMP   : FloatCompares<F64, false, [0x20, 0x20, 0x60, 0x60, 0x20, 0x20, 0x20]>;
defm V_CMPX  : FloatCompares<F64, true,  [0x30, 0x30, 0x70, 0x70, 0x30, 0xa0, 0xa0]>;

// These signal on any NaN.
defm V_CMPS  : FloatCompares<F32, false, [0x40, 0x40,    _,    _,    _,    _,    _]>;
defm V_CMPSX : FloatCompares<F32, true,  [0x50, 0x50,    _,    _,    _,    _,    _]>;
defm V_CMPS  : FloatCompares<F64, false, [0x60, 0x60,    _,    _,    _,    _,    _]>;
defm V_CMPSX : FloatCompares<F64, true,  [0x70, 0x70,    _,    _,    _,    _,    _]>;

//--- Integers

defvar IntConditions = ["F", "LT", "EQ", "LE", "GT", "NE", "GE", "T"];

// `row` holds the opcodes of F, or where they would be.
multiclass IntCompares<string type, Data data, bit exec, list<int> row> {
  defvar lastTrivial = !if(!eq(data.Width, 16), 9, 11);
  foreach i = 0...7 in {
    defvar condition = IntConditions[i];
    def "_" # condition # "_" # type
        : Vopc<[data, data], exec>, VopcOps<row, i, !or(!eq(i, 0), !eq(i, 7)), lastTrivial>,
          Spelled<!if(!eq(i, 7), [Alias<(expr GFX11), !tolower(NAME # "_tru_" # type)>], [])>;
  }
}

defm V_CMP  : IntCompares<"I16", S16, false, [   _,    _, 0xa0, 0xa0, 0x88, 0x30, 0x30]>;
defm V_CMPX : IntCompares<"I16", S16, true,  [   _,    _, 0xb0, 0xb0, 0x98, 0xb0, 0xb0]>;
defm V_CMP  : IntCompares<"U16", I16, false, [   _,    _, 0xa8, 0xa8, 0xa8, 0x38, 0x38]>;
defm V_CMPX : IntCompares<"U16", I16, true,  [   _,    _, 0xb8, 0xb8, 0xb8, 0xb8, 0xb8]>;
defm V_CMP  : IntCompares<"I32", S32, false, [0x80, 0x80, 0xc0, 0xc0, 0x80, 0x40, 0x40]>;
defm V_CMPX : IntCompares<"I32", S32, true,  [0x90, 0x90, 0xd0, 0xd0, 0x90, 0xc0, 0xc0]>;
defm V_CMP  : IntCompares<"U32", I32, false, [0xc0, 0xc0, 0xc8, 0xc8, 0xc0, 0x48, 0x48]>;
defm V_CMPX : IntCompares<"U32", I32, true,  [0xd0, 0xd0, 0xd8, 0xd8, 0xd0, 0xc8, 0xc8]>;
defm V_CMP  : IntCompares<"I64", S64, false, [0xa0, 0xa0, 0xe0, 0xe0, 0xa0, 0x50, 0x50]>;
defm V_CMPX : IntCompares<"I64", S64, true,  [0xb0, 0xb0, 0xf0, 0xf0, 0xb0, 0xd0, 0xd0]>;
defm V_CMP  : IntCompares<"U64", I64, false, [0xe0, 0xe0, 0xe8, 0xe8, 0xe0, 0x58, 0x58]>;
defm V_CMPX : IntCompares<"U64", I64, true,  [0xf0, 0xf0, 0xf8, 0xf8, 0xf0, 0xd8, 0xd8]>;

//--- Classes of floating-point numbers

// The second source has a bit for each class.
class VopcClass<Data data, bit exec> : Vopc<[data, I32], exec, [Exact]>, Modeless;

// From GFX11 on, that source is as narrow as the first.
class VopcHalfClass<bit exec> : VopcClass<F16, exec> {
  let Changes = [ValuChange<10, ValuProfile<[], [F16, I32], !if(exec, [Exact], [Exact, MaskOut])>>,
                 ValuChange<11, ValuProfile<[], [F16, F16], !if(exec, [Exact], [Exact, MaskOut])>>];
}

def V_CMP_CLASS_F16  : VopcHalfClass<false>,  ValuOps<   _,    _, 0x14, 0x14, 0x8f, 0x7d, 0x7d>;
def V_CMPX_CLASS_F16 : VopcHalfClass<true>,   ValuOps<   _,    _, 0x15, 0x15, 0x9f, 0xfd, 0xfd>;
def V_CMP_CLASS_F32  : VopcClass<F32, false>, ValuOps<0x88, 0x88, 0x10, 0x10, 0x88, 0x7e, 0x7e>;
def V_CMPX_CLASS_F32 : VopcClass<F32, true>,  ValuOps<0x98, 0x98, 0x11, 0x11, 0x98, 0xfe, 0xfe>;
def V_CMP_CLASS_F64  : VopcClass<F64, false>, ValuOps<0xa8, 0xa8, 0x12, 0x12, 0xa8, 0x7f, 0x7f>;
def V_CMPX_CLASS_F64 : VopcClass<F64, true>,  ValuOps<0xb8, 0xb8, 0x13, 0x13, 0xb8, 0xff, 0xff>;
