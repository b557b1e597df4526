// Scalar memory: SMRD on GFX6 and GFX7, then SMEM.

//--- Operands

def V16I32 : Data<512, Binary32>;

class SmemRegs<Data data> : Holding<data, ScalarRegs<data.Dwords, m0 = false, exec = false>>;

// Where an address starts: at a pointer, or in the buffer that a descriptor describes.
class SmemBase<Type type, MemorySpace space, list<Rule> rules = []>
    : OperandGroup<(ins type:$sbase), (seq $sbase), rules> {
  MemorySpace Space = space;
}
def SmemPointer : SmemBase<Holding<I64, ScalarRegs<2>>, Constant>;
def SmemScratch : SmemBase<Holding<I64, ScalarRegs<2>>, Scratch>;
def SmemBuffer  : SmemBase<Holding<V4I32, Sgprs<4>>, Buffer,
                           [Rule<(implies (has "offset"), (ge (int_value $offset), 0)),
                                 "an offset into a buffer cannot be negative">]>;

// What an instruction does with the field `sdata`.
class SmemAccess<dag results, dag sources, bit cached = true, dag text = (seq $sdata, Comma)> {
  dag Results = results;
  dag Sources = sources;
  // Whether it has a cache policy.
  bit Cached = cached;
  dag Text = text;
}
class SmemLoad<Data data>   : SmemAccess<(outs SmemRegs<data>:$sdata), (ins)>;
class SmemStore<Data data>  : SmemAccess<(outs), (ins SmemRegs<data>:$sdata)>;
class SmemAtomic<Data data, bit compares = false>
    : SmemAccess<(outs AccessedIf<(expr $glc), OldValue<data, SmemRegs<data>, compares>.Regs>:$sdata),
                 (ins SmemRegs<data>:$sdata)>;

def SmemSmallNumber : If<GFX12Plus, Int<5>, Int<7>>;
def SmemProbe   : SmemAccess<(outs), (ins SmemSmallNumber:$sdata), false,
                             (seq ScalarNumberText<"sdata", 7>.Syntax, Comma)>;
def SmemDiscard : SmemAccess<(outs), (ins), false, (seq)>;

// The offset from the base is a constant number of bytes, a register, or their sum.
class SmemOffset<dag operands, dag syntax> : OperandGroup<operands, syntax>;

class SmemBytes<int width> : Default<Int<width, signed = !gt(width, 20), hex = true>>;

def SmemRegister : Holding<I32, ScalarRegs<1>>;
def SmemRegisterOffset : SmemOffset<(ins SmemRegister:$soffset), (seq Comma, $soffset)>;
class SmemConstantOffset<int width> : SmemOffset<(ins SmemBytes<width>:$offset), (shown Comma, $offset)>;

// SMRD counts dwords, in its bits and in its text.
class SmrdConstantOffset<int width> : SmemOffset<(ins Default<Int<width, hex = true, scale = 4>>:$offset),
                                                 (shown Comma, Int<width, hex = true>:$offset)>;

// From GFX10 on there is always a sum, and the text leaves out a null register.
class SmemSum<int width, int null, dag syntax>
    : SmemOffset<(ins Default<SmemRegister, null>:$soffset, SmemBytes<width>:$offset), syntax>;

class SmemSum10<int null> : SmemSum<21, null,
  (first (seq (fix $soffset, null), (prefer $offset), Comma, $offset),
         (shown Comma, $soffset, Loose, (opt " offset:", $offset)))>;

def SmemSum12 : SmemSum<24, 124,
  (first (seq (fix $soffset, 124), Comma, $offset),
         (shown Comma, $soffset, Loose, (shown " offset:", $offset)))>;

//--- Layouts

class SmemFormat<string name, dag when> : Format<name> {
  bits<8> op;
  bits<7> sdata;
  bits<7> sbase;
  bits<32> offset;
  bits<7> soffset;
  bit glc; bit dlc;
  bits<2> th; bits<2> scope; bit nv; bit scale_offset;
  let When = when;
  let IgnoredFields = ["sdata", "sbase", "offset", "soffset", "glc", "dlc", "th", "scope", "nv", "scale_offset"];
  let AcceptedSuffixes = ["", "_e32"];
}

// `imm` says that the low byte is a constant. Otherwise it is a register, or 255 for a constant in a second dword.
class SMRD_GFX6<string name, bit imm> : SmemFormat<name, GFX6To7> {
  bits<64> Inst;
  let Inst{7-0}   = !if(imm, offset{7-0}, {0, soffset});
  let Inst{8}     = imm;
  let Inst{14-9}  = sbase{6-1};
  let Inst{21-15} = sdata;
  let Inst{26-22} = op{4-0};
  let Inst{31-27} = 0b11000;
  let Size = 4;
}

// `imm` says that the second dword starts with a constant and not a register.
// On GFX9, `soe` enables a register at its end.
class SMEM_GFX8<string name, bit gfx9, bit imm, bit soe = false>
    : SmemFormat<name, !if(gfx9, (expr GFX9), (expr GFX8))> {
  bits<64> Inst;
  let Inst{5-0}   = sbase{6-1};
  let Inst{12-6}  = sdata;
  let Inst{14}    = soe;
  let Inst{16}    = glc;
  let Inst{17}    = imm;
  let Inst{25-18} = op;
  let Inst{31-26} = 0b110000;
  let Inst{38-32} = !if(!or(imm, soe), offset{6-0}, soffset);
  let Inst{51-39} = offset{19-7};
  let Inst{52}    = !if(gfx9, offset{20}, 0);
  let Inst{63-57} = !if(soe, soffset, 0b0000000);
  let IgnoredBits = !listconcat([13, 15, 53, 54, 55, 56], !if(gfx9, []<int>, [14, 52]),
                                !if(soe, []<int>, !range(57, 64)));
}

class SMEM_GFX10<bit gfx11> : SmemFormat<"SMEM", !if(gfx11, (expr GFX11), (expr GFX10))> {
  bits<64> Inst;
  let Inst{5-0}   = sbase{6-1};
  let Inst{12-6}  = sdata;
  let Inst{16-13} = !if(gfx11, {0, 0, glc, dlc}, {glc, 0, dlc, 0});
  let Inst{25-18} = op;
  let Inst{31-26} = 0b111101;
  let Inst{52-32} = offset{20-0};
  let Inst{63-57} = soffset;
  let IgnoredBits = [!if(gfx11, 16, 13), 15, 17, 53, 54, 55, 56];
  let IgnoredFields = ["sdata", "sbase", "offset", "soffset"] # !if(gfx11, []<string>, ["glc", "dlc"]);
}

class SMEM_GFX12 : SmemFormat<"SMEM", GFX12Plus> {
  bits<64> Inst;
  let Inst{5-0}   = sbase{6-1};
  let Inst{12-6}  = sdata;
  let Inst{18-13} = op{5-0};
  let Inst{20}    = nv;
  let Inst{22-21} = scope;
  let Inst{24-23} = th;
  let Inst{31-26} = 0b111101;
  let Inst{55-32} = offset{23-0};
  let Inst{56}    = scale_offset;
  let Inst{63-57} = soffset;
  let IgnoredBits = [19, 25];
}

def : Length<4, GFX6To7>     { let Pattern{31-27} = 0b11000; }
def : Length<8, (expr GFX7)> { let Pattern{31-27} = 0b11000; let Pattern{8-0} = 255; }
def : Length<8, GFX8To9>     { let Pattern{31-26} = 0b110000; }
def : Length<8, GFX10Plus>   { let Pattern{31-26} = 0b111101; }

//--- Formats with an address

// The operands and the text, to follow a layout.
class SmemOperands<SmemAccess access, SmemBase base, SmemOffset offset, OperandGroup cachePolicy = ScalarCacheBits> {
  defvar policy = !if(access.Cached, cachePolicy, NoOperands);
  dag OutOperandList = access.Results;
  dag InOperandList = !con(access.Sources, base.Operands, offset.Operands, policy.Operands);
  dag Syntax = (seq " ", access.Text, base.Syntax, offset.Syntax, Loose, policy.Syntax, Loose);
  list<Rule> Rules = base.Rules # policy.Rules;
}

class SmrdConstant<SmemAccess access, SmemBase base>
    : SMRD_GFX6<"SMRD", true>, SmemOperands<access, base, SmrdConstantOffset<8>, NoOperands>;
class SmrdRegister<SmemAccess access, SmemBase base>
    : SMRD_GFX6<"SMRD_SGPR", false>, SmemOperands<access, base, SmemRegisterOffset, NoOperands>;
class SmrdLiteral<SmemAccess access, SmemBase base>
    : SMRD_GFX6<"SMRD_LITERAL", false>, SmemOperands<access, base, SmrdConstantOffset<32>, NoOperands> {
  let Inst{7-0} = 255;
  let Inst{63-32} = offset;
  let Size = 8;
  let When = (expr GFX7);
  let Rules = [Rule<(gt $offset, 255), "an offset below 256 dwords takes the short form">];
}

class SmemConstant<SmemAccess access, SmemBase base, bit gfx9>
    : SMEM_GFX8<"SMEM", gfx9, imm = true>, SmemOperands<access, base, SmemConstantOffset<!if(gfx9, 21, 20)>>;
class SmemByRegister<SmemAccess access, SmemBase base, bit gfx9>
    : SMEM_GFX8<"SMEM_SGPR", gfx9, imm = false>, SmemOperands<access, base, SmemRegisterOffset>;

def SmemSum9 : SmemOffset<(ins SmemRegister:$soffset, SmemBytes<21>:$offset),
                          (seq Comma, $soffset, Loose, " offset:", $offset)>;

class SmemBySum<SmemAccess access, SmemBase base>
    : SMEM_GFX8<"SMEM_SGPR_IMM", true, imm = true, soe = true>, SmemOperands<access, base, SmemSum9>;

// It has the text of SMEM_SGPR, which the assembler prefers.
class SmemByEndRegister<SmemAccess access, SmemBase base>
    : SMEM_GFX8<"SMEM_SOE", true, imm = false, soe = true>, SmemOperands<access, base, SmemRegisterOffset>;

def SmemScalingHint : CachePolicy<!con(ScalarLoadHint.Operands, ScaleOffset), ScalarLoadHint.Syntax>;

class Smem10<SmemAccess access, SmemBase base> : SMEM_GFX10<false>, SmemOperands<access, base, SmemSum10<125>>;
class Smem11<SmemAccess access, SmemBase base> : SMEM_GFX10<true>,  SmemOperands<access, base, SmemSum10<124>>;
class Smem12<SmemAccess access, SmemBase base>
    : SMEM_GFX12, SmemOperands<access, base, SmemSum12, !if(!eq(base, SmemPointer), SmemScalingHint, ScalarLoadHint)>;

// The formats from one generation to another, by number.
class SmemFormats<SmemAccess access, SmemBase base, int from, int to> {
  list<Format> Formats = !listflatten(!foreach(gfx, !range(from, !add(to, 1)), !cond(
    !eq(gfx, 6):  [SmrdConstant<access, base>, SmrdRegister<access, base>]<Format>,
    !eq(gfx, 7):  [SmrdLiteral<access, base>]<Format>,
    !eq(gfx, 8):  [SmemConstant<access, base, false>, SmemByRegister<access, base, false>]<Format>,
    !eq(gfx, 9):  [SmemConstant<access, base, true>, SmemByRegister<access, base, true>, SmemBySum<access, base>,
                   SmemByEndRegister<access, base>]<Format>,
    !eq(gfx, 10): [Smem10<access, base>]<Format>,
    !eq(gfx, 11): [Smem11<access, base>]<Format>,
    !eq(gfx, 12): [Smem12<access, base>]<Format>)));
}

// `sdata` is how many cache lines to fetch, less one. Without a base, the offset counts from the next instruction.
class SmemPrefetch<dag base, list<Rule> rules = []> : SMEM_GFX12 {
  let InOperandList = !con(base, (ins SmemBytes<24>:$offset, Default<SmemRegister, 124>:$soffset,
                                      SmemSmallNumber:$sdata));
  let Syntax = (seq " ", (cond (has "sbase"), (seq $sbase, Comma)), $offset, Comma, $soffset, Comma, $sdata, Loose);
  let Rules = rules;
}

//--- Formats without an address

class SmemResult<dag results> {
  dag OutOperandList = results;
  dag Syntax = (cond (has "sdata"), (seq " ", $sdata, Loose));
}
class SmrdBare<dag results> : SMRD_GFX6<"SMRD", false>, SmemResult<results>;
class SmemBare8<dag results> : SMEM_GFX8<"SMEM", gfx9 = false, imm = false>, SmemResult<results> { let When = GFX8To9; }
class SmemBare10<dag results, bit gfx11> : SMEM_GFX10<gfx11>, SmemResult<results>;
class SmemBare12<dag results> : SMEM_GFX12, SmemResult<results>;

//--- Families

class SmemInstruction<list<Format> formats> : AmdInstruction {
  let Family = "SMEM";
  let Formats = formats;
}

class SmemAddressed<SmemAccess access, SmemBase base, int from, int to>
    : SmemInstruction<SmemFormats<access, base, from, to>.Formats> {
  let Space = base.Space;
  let Uses = !if(!eq(base, SmemScratch), [FLAT_SCRATCH], []);
}

// RDNA 2 has nothing that writes through the scalar cache, and no scalar scratch memory, which came with GFX9.
defvar SmemWritable = (not RDNA2);

class SMEM_Load<SmemBase base, Data data>
    : SmemAddressed<SmemLoad<data>, base, !cond(!eq(data, V3I32): 12, !eq(base, SmemScratch): 9, true: 6),
                    !if(!eq(base, SmemScratch), 10, 12)> {
  let When = !if(!eq(base, SmemScratch), SmemWritable, Always);
  let mayLoad = true;
}

class SMEM_Store<SmemBase base, Data data>
    : SmemAddressed<SmemStore<data>, base, !if(!eq(base, SmemScratch), 9, 8), 10> {
  let When = SmemWritable;
  let mayStore = true;
}

class SMEM_Atomic<SmemBase base, Data data, bit compares = false>
    : SmemAddressed<SmemAtomic<data, compares>, base, 9, 10> {
  let When = SmemWritable;
  let mayLoad = true;
  let mayStore = true;
  let isAtomic = true;
}
class SMEM_CompareSwap<SmemBase base, Data pair> : SMEM_Atomic<base, pair, true>;

let hasSideEffects = true in {
  class SMEM_Probe<SmemBase base> : SmemAddressed<SmemProbe, base, 8, 12>;
  class SMEM_Discard : SmemAddressed<SmemDiscard, SmemPointer, 9, 10> { let When = SmemWritable; }

  class SMEM_Prefetch<SmemBase base> : SmemInstruction<[SmemPrefetch<base.Operands, base.Rules>]> {
    let Space = base.Space;
  }
  class SMEM_PrefetchNearby : SmemInstruction<[SmemPrefetch<(ins)>]> { let Space = Constant; }

  class SMEM_Control<dag results = (outs)> : SmemInstruction<[
    SmrdBare<results>, SmemBare8<results>, SmemBare10<results, false>, SmemBare10<results, true>, SmemBare12<results>]>;
  class SMEM_Read<Data data> : SMEM_Control<(outs SmemRegs<data>:$sdata)>;
}
