// Comparisons. Each writes a lane mask, and those with an x in their name write EXEC too. From GFX10 on, these write
// only EXEC.

class Vopc<list<Data> sources, bit exec, list<ValuTrait> traits = []>
    : Valu<VOPC, ValuProfile<[], sources, !listconcat(traits, [MaskOut])>> {
  let Changes = !if(exec, [ValuChange<10, ValuProfile<[], sources, traits>>], []);
  let Defs = !if(exec, [WaveExec], []);
}

// The opcodes `offset` after those of a row. The conditions that are always false or true end with `lastTrivial`.
class VopcOps<ValuOps row, int offset, bit trivial, int lastTrivial> {
  list<int> Opcodes = !foreach(i, !range(Generations),
      !if(!or(!lt(row.Opcodes[i], 0), !and(trivial, !gt(Generations[i].Number, lastTrivial))), _, !add(row.Opcodes[i], offset)));
}

//--- Floating-point numbers

defvar FloatConditions = ["F", "LT",  "EQ",  "LE",  "GT",  "LG",  "GE",  "O",
                          "U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU"];

// `low` holds the opcodes of F, and `high` those of U if the sixteen conditions do not lie together.
multiclass FloatCompares<Data data, bit exec, ValuOps low, ValuOps high = low> {
  defvar type = !cast<string>(data);
  foreach i = 0...15 in {
    defvar condition = FloatConditions[i];
    def "_" # condition # "_" # type
        : Vopc<[data, data], exec>, VopcOps<!if(!lt(i, 8), low, high), !if(!eq(low, high), i, !and(i, 7)),
                                            !or(!eq(i, 0), !eq(i, 15)), 11>,
          Spelled<!if(!eq(i, 15), [Rename<(expr GFX11), !tolower(NAME # "_t_" # type)>], [])>;
  }
}

defm V_CMP   : FloatCompares<F16, false, ValuOps<gfx8 = 0x20, gfx10 = 0xc8, gfx11 = 0x00>,
                                         ValuOps<gfx8 = 0x28, gfx10 = 0xe8, gfx11 = 0x08>>;
defm V_CMPX  : FloatCompares<F16, true,  ValuOps<gfx8 = 0x30, gfx10 = 0xd8, gfx11 = 0x80>,
                                         ValuOps<gfx8 = 0x38, gfx10 = 0xf8, gfx11 = 0x88>>;
defm V_CMP   : FloatCompares<F32, false, ValuOps<gfx6 = 0x00, gfx8 = 0x40, gfx10 = 0x00, gfx11 = 0x10>>;
defm V_CMPX  : FloatCompares<F32, true,  ValuOps<gfx6 = 0x10, gfx8 = 0x50, gfx10 = 0x10, gfx11 = 0x90>>;
defm V_CMP   : FloatCompares<F64, false, ValuOps<gfx6 = 0x20, gfx8 = 0x60, gfx10 = 0x20>>;
defm V_CMPX  : FloatCompares<F64, true,  ValuOps<gfx6 = 0x30, gfx8 = 0x70, gfx10 = 0x30, gfx11 = 0xa0>>;

// These signal on any NaN.
defm V_CMPS  : FloatCompares<F32, false, ValuOps<gfx6 = 0x40, gfx8 = _>>;
defm V_CMPSX : FloatCompares<F32, true,  ValuOps<gfx6 = 0x50, gfx8 = _>>;
defm V_CMPS  : FloatCompares<F64, false, ValuOps<gfx6 = 0x60, gfx8 = _>>;
defm V_CMPSX : FloatCompares<F64, true,  ValuOps<gfx6 = 0x70, gfx8 = _>>;

//--- Integers

defvar IntConditions = ["F", "LT", "EQ", "LE", "GT", "NE", "GE", "T"];

// `row` holds the opcodes of F, or where they would be.
multiclass IntCompares<string type, Data data, bit exec, ValuOps row> {
  defvar lastTrivial = !if(!eq(data.Width, 16), 9, 11);
  foreach i = 0...7 in {
    defvar condition = IntConditions[i];
    def "_" # condition # "_" # type
        : Vopc<[data, data], exec>, VopcOps<row, i, !or(!eq(i, 0), !eq(i, 7)), lastTrivial>,
          Spelled<!if(!eq(i, 7), [Alias<(expr GFX11), !tolower(NAME # "_tru_" # type)>], [])>;
  }
}

defm V_CMP  : IntCompares<"I16", S16, false, ValuOps<gfx8 = 0xa0, gfx10 = 0x88, gfx11 = 0x30>>;
defm V_CMPX : IntCompares<"I16", S16, true,  ValuOps<gfx8 = 0xb0, gfx10 = 0x98, gfx11 = 0xb0>>;
defm V_CMP  : IntCompares<"U16", I16, false, ValuOps<gfx8 = 0xa8, gfx11 = 0x38>>;
defm V_CMPX : IntCompares<"U16", I16, true,  ValuOps<gfx8 = 0xb8>>;
defm V_CMP  : IntCompares<"I32", S32, false, ValuOps<gfx6 = 0x80, gfx8 = 0xc0, gfx10 = 0x80, gfx11 = 0x40>>;
defm V_CMPX : IntCompares<"I32", S32, true,  ValuOps<gfx6 = 0x90, gfx8 = 0xd0, gfx10 = 0x90, gfx11 = 0xc0>>;
defm V_CMP  : IntCompares<"U32", I32, false, ValuOps<gfx6 = 0xc0, gfx8 = 0xc8, gfx10 = 0xc0, gfx11 = 0x48>>;
defm V_CMPX : IntCompares<"U32", I32, true,  ValuOps<gfx6 = 0xd0, gfx8 = 0xd8, gfx10 = 0xd0, gfx11 = 0xc8>>;
defm V_CMP  : IntCompares<"I64", S64, false, ValuOps<gfx6 = 0xa0, gfx8 = 0xe0, gfx10 = 0xa0, gfx11 = 0x50>>;
defm V_CMPX : IntCompares<"I64", S64, true,  ValuOps<gfx6 = 0xb0, gfx8 = 0xf0, gfx10 = 0xb0, gfx11 = 0xd0>>;
defm V_CMP  : IntCompares<"U64", I64, false, ValuOps<gfx6 = 0xe0, gfx8 = 0xe8, gfx10 = 0xe0, gfx11 = 0x58>>;
defm V_CMPX : IntCompares<"U64", I64, true,  ValuOps<gfx6 = 0xf0, gfx8 = 0xf8, gfx10 = 0xf0, gfx11 = 0xd8>>;

//--- Classes of floating-point numbers

// The second source has a bit for each class.
class VopcClass<Data data, bit exec> : Vopc<[data, I32], exec, [Exact]>, Modeless;

// From GFX11 on, that source is as narrow as the first.
class VopcHalfClass<bit exec> : VopcClass<F16, exec> {
  let Changes = [ValuChange<10, ValuProfile<[], [F16, I32], !if(exec, [Exact], [Exact, MaskOut])>>,
                 ValuChange<11, ValuProfile<[], [F16, F16], !if(exec, [Exact], [Exact, MaskOut])>>];
}

def V_CMP_CLASS_F16  : VopcHalfClass<false>,  ValuOps<gfx8 = 0x14, gfx10 = 0x8f, gfx11 = 0x7d>;
def V_CMPX_CLASS_F16 : VopcHalfClass<true>,   ValuOps<gfx8 = 0x15, gfx10 = 0x9f, gfx11 = 0xfd>;
def V_CMP_CLASS_F32  : VopcClass<F32, false>, ValuOps<gfx6 = 0x88, gfx8 = 0x10, gfx10 = 0x88, gfx11 = 0x7e>;
def V_CMPX_CLASS_F32 : VopcClass<F32, true>,  ValuOps<gfx6 = 0x98, gfx8 = 0x11, gfx10 = 0x98, gfx11 = 0xfe>;
def V_CMP_CLASS_F64  : VopcClass<F64, false>, ValuOps<gfx6 = 0xa8, gfx8 = 0x12, gfx10 = 0xa8, gfx11 = 0x7f>;
def V_CMPX_CLASS_F64 : VopcClass<F64, true>,  ValuOps<gfx6 = 0xb8, gfx8 = 0x13, gfx10 = 0xb8, gfx11 = 0xff>;
