// Exports, and the interpolation of a primitive's attributes. CDNA 2 and its successors have neither.

defvar HasGraphics = (not CDNA2);

//--- EXP

// The targets `prefix`0, `prefix`1 and so on, from the code `base`.
class ExportTargets<string prefix, int base, int count, dag when = Always> {
  list<Name> Entries = !foreach(i, !range(count), Name<prefix # i, !add(base, i), when>);
}

def ExportTarget : Names<!listconcat(
  ExportTargets<"mrt", 0, 8>.Entries,
  [Name<"mrtz", 8>, Name<"null", 9, GFX6To10>],
  ExportTargets<"pos", 12, 4>.Entries,
  [Name<"pos4", 16, GFX10Plus>, Name<"prim", 20, GFX10Plus>],
  ExportTargets<"dual_src_blend", 21, 2, GFX11Plus>.Entries,
  ExportTargets<"param", 32, 32, GFX6To10>.Entries)>;

// EXP has no opcode, so `op` stands for the format's own code, which differs between generations.
class ExportLayout<string name> : Format<name> {
  bits<6> op;
  bits<4> en;
  bits<6> tgt;
  bit compr;
  bit done;
  bit vm;
  bit row_en;
  bits<32> registers;

  bits<64> Inst;
  let Inst{3-0}   = en;
  let Inst{9-4}   = tgt;
  let Inst{10}    = compr;
  let Inst{11}    = done;
  let Inst{12}    = vm;
  let Inst{13}    = row_en;
  let Inst{31-26} = op;
  let Inst{63-32} = registers;

  let IgnoredBits = !range(14, 26);
  let IgnoredFields = ["vm", "row_en"];
  let AcceptedSuffixes = ["", "_e32"];
}

defvar ExportFlags = (ins Flag:$done, Only<GFX6To10, Flag>:$vm, Only<GFX11Plus, Flag>:$row_en);

class ExportText<list<dag> sources, list<dag> compression = [(cond GFX6To10, (seq Loose, (hidden "nocompr")))]> {
  dag Syntax = (seq " ", $tgt, Loose, " ", sources[0], Comma, sources[1], Comma, sources[2], Comma, sources[3],
                    Loose, NamedBit<"done">.Syntax, compression,
                    Loose, (cond GFX11Plus, NamedBit<"row_en">.Syntax, NamedBit<"vm">.Syntax));
}

// Four channels of 32 bits. A source's top bit is its bit of `en`.
class ExportFormat<dag when, list<int> ignored = []> : ExportLayout<"EXP"> {
  bits<9> src0;
  bits<9> src1;
  bits<9> src2;
  bits<9> src3;
  let en = {src3{8}, src2{8}, src1{8}, src0{8}};
  let registers = {src3{7-0}, src2{7-0}, src1{7-0}, src0{7-0}};

  defvar source = Holding<F32, Union<[Alt<256, 511, VReg_32>, Alt<0, 255, Placeholder<"off">>]>>;
  let When = when;
  let InOperandList = !con((ins ExportTarget:$tgt, source:$src0, source:$src1, source:$src2, source:$src3),
                           ExportFlags);
  let Uses = [RegistersIf<(expr $row_en), [M0]>];
  let IgnoredBits = !listconcat(ignored, !range(14, 26));
  let Syntax = ExportText<[(seq $src0), (seq $src1), (seq $src2), (seq $src3)]>.Syntax;
}

// The two channels of a compressed source. Each is printed by its own bit of `en`. In a line, the first decides both,
// and the second is read into the local `unused`.
class ExportPairText<string name, string unused> {
  defvar channels = !foreach(enable, [(slice name, 8), (slice name, 9)],
      (first (seq (fix enable, 1), (as VReg_32, (slice name, 7, 0))), (seq (fix enable, 0), "off")));
  defvar skipped = (seq (prefer Never), (first "off", (as VReg_32, unused)), (derive (slice name, 9), (slice name, 8)));
  defvar alike = (require (eq (slice name, 9), (slice name, 8)), "a compressed source has both channels or neither");
  list<dag> Channels = [channels[0], (seq (first skipped, channels[1]), alike)];
}

// Four channels of 16 bits, in two registers. A source's top two bits are its bits of `en`.
def CompressedExport : ExportLayout<"EXP_COMPR"> {
  bits<10> src0;
  bits<10> src1;
  let compr = 1;
  let en = {src1{9-8}, src0{9-8}};
  let registers{15-0} = {src1{7-0}, src0{7-0}};

  defvar source = Holding<V2F16, Union<[Alt<768, 1023, VReg_32>, Alt<256, 511, VReg_32>, Alt<512, 767, VReg_32>,
                                        Alt<0, 255, Placeholder<"off">>]>>;
  let When = GFX6To10;
  let InOperandList = !con((ins ExportTarget:$tgt, source:$src0, source:$src1), ExportFlags);
  let IgnoredBits = !listconcat(!range(14, 26), !range(48, 64));
  let Locals = (ins VReg_32:$unused0, VReg_32:$unused1);
  let Syntax = ExportText<ExportPairText<"src0", "unused0">.Channels # ExportPairText<"src1", "unused1">.Channels,
                          [Loose, (seq " compr")]>.Syntax;
}

class Export : AmdInstruction {
  let Family = "EXP";
  let When = HasGraphics;
  let Formats = [ExportFormat<GFX6To10>, CompressedExport, ExportFormat<GFX11Plus, ignored = [10]>];
  let Uses = [WaveExec];
  let mayStore = true;
  let Space = Exports;
}

def : Length<8, (and GFX8To9, HasGraphics)> { let Pattern{31-26} = 0b110001; }
def : Length<8, (not GFX8To9)>              { let Pattern{31-26} = 0b111110; }

//--- Attributes, which are in the local data share at an address that M0 gives

defvar AttributeOperands = (ins Int<6>:$attr, Keywords<["x", "y", "z", "w"]>:$attr_chan);
defvar AttributeText = (seq Comma, "attr", $attr, ".", $attr_chan);
def AttributeRule : Rule<(le $attr, 32), "attributes run from attr0 to attr32">;

def InterpolationParameter : Keywords<["p10", "p20", "p0"]>;

//--- VINTRP, up to GFX10

class VintrpFormat<dag when, bits<6> encoding, string suffix, bit moves, bit accumulates> : Format<"VINTRP"> {
  bits<2> op;
  bits<8> vdst;
  bits<8> src0;
  bits<6> attr;
  bits<2> attr_chan;
  bits<32> Inst = {encoding, vdst, op, attr, attr_chan, src0};

  defvar float = Holding<F32, VReg_32>;
  let When = when;
  let OutOperandList = (outs float:$vdst);
  let InOperandList = !con(!if(accumulates, (ins float:$vdst), (ins)),
                           (ins !if(moves, InterpolationParameter, float):$src0), AttributeOperands);
  let Rules = [AttributeRule];
  let Accesses = [LoadFrom<Local>];
  let InexactOperands = VgprIndexing;
  let Suffix = suffix;
  let AcceptedSuffixes = ["", "_e32"];
  let Syntax = (seq " ", $vdst, Comma, $src0, AttributeText);
}

def : Length<4, (or GFX6To7, GFX10)>        { let Pattern{31-26} = 0b110010; }
def : Length<4, (and GFX8To9, HasGraphics)> { let Pattern{31-26} = 0b110101; }

// With true16, the top bit of a 16-bit source is ignored.
class InterpolationSource<Data data, list<Modifier> modifiers = [Neg, Abs]>
    : Modified<Holding<data, Union<[Alt<256, 511, VReg_32>,
                                    Alt<0, 255, VReg_32, !if(!eq(data, F16), (expr True16), Never)>]>>, modifiers>;

// VOP3, with the attribute where the first source would be. `high` picks the half of a 16-bit attribute.
class Vop3InterpLayout<bit gfx10, Data result> : Format<"VOP3_INTERP"> {
  bits<10> op;
  bits<8> vdst;
  bits<6> attr;
  bits<2> attr_chan;
  bit high;
  bits<9> src0; bit src0_neg; bit src0_abs;
  bits<9> src2; bit src2_neg; bit src2_abs;
  bits<4> op_sel;
  bit clamp;
  bits<2> omod;

  bits<64> Inst;
  let Inst{7-0}   = vdst;
  let Inst{10-8}  = {src2_abs, src0_abs, 0};
  let Inst{14-11} = {op_sel{3-2}, 0, op_sel{0}};
  let Inst{15}    = clamp;
  let Inst{25-16} = op;
  let Inst{31-26} = !if(gfx10, 0b110101, 0b110100);
  let Inst{40-32} = {high, attr_chan, attr};
  let Inst{49-41} = src0;
  let Inst{58-50} = src2;
  let Inst{60-59} = omod;
  let Inst{63-61} = {src2_neg, src0_neg, 0};

  let When = !if(gfx10, (expr GFX10), GFX8To9);
  let OutOperandList = (outs Holding<result, VReg_32>:$vdst);
  let Rules = [AttributeRule];
  let Accesses = [LoadFrom<Local>];
  let InexactOperands = VgprIndexing;
  let IgnoredBits = [12];
  let IgnoredFields = ["src2", "op_sel"];
  let AcceptedSuffixes = ["", "_e64"];
  let Syntax = (seq " ", $vdst, Comma, NegAbsText<"src0", (seq $src0)>.Syntax, AttributeText,
                    (cond (has "src2"), (seq Comma, NegAbsText<"src2", (seq $src2)>.Syntax)),
                    (cond (has "high"), (seq Loose, NamedBit<"high">.Syntax)), Loose, ClampText,
                    (cond (has "omod"), (seq Loose, OmodText)),
                    (cond (has "op_sel"), (seq Loose, (opt SourceBitsText<"op_sel", 4, unused = [1]>.Syntax))));
}

class Vop3Interp32<bit gfx10, bit moves, bit accumulates> : Vop3InterpLayout<gfx10, F32> {
  let OpcodeOffset = !if(gfx10, 0x200, 0x270);
  let InOperandList = !con(!if(accumulates, (ins Holding<F32, VReg_32>:$vdst), (ins)),
                           (ins !if(moves, InterpolationParameter, InterpolationSource<F32>):$src0), AttributeOperands,
                           (ins Flag:$clamp, OutputModifier:$omod));
  let Suffix = "_e64";
}

class Vop3Interp16<bit gfx10, Data result, list<Data> addend, dag selects> : Vop3InterpLayout<gfx10, result> {
  let InOperandList = !con((ins InterpolationSource<F32>:$src0), AttributeOperands,
                           !dag(ins, !foreach(data, addend, InterpolationSource<data>), !foreach(data, addend, "src2")),
                           (ins Flag:$high, Flag:$clamp),
                           !if(!eq(result, F32), (ins OutputModifier:$omod),
                                                 (ins Only<selects, Default<Int<4>>>:$op_sel,
                                                      AccessedIf<(or GFX10, selects), Holding<result, VReg_32>>:$vdst)));
}

class Interpolation<string family, list<Format> formats> : AmdInstruction {
  let Family = family;
  let When = HasGraphics;
  let Formats = formats;
  let Uses = [MODE, M0, WaveExec];
}

// One that `moves` copies a parameter of the attribute, and one that `accumulates` adds to its destination.
class VINTRP<bit moves = false, bit accumulates = false> : Interpolation<"VINTRP", [
  VintrpFormat<GFX6To7,      0b110010, "",     moves, accumulates>,
  VintrpFormat<GFX8To9,      0b110101, "_e32", moves, accumulates>,
  VintrpFormat<(expr GFX10), 0b110010, "_e32", moves, accumulates>,
  Vop3Interp32<false, moves, accumulates>, Vop3Interp32<true, moves, accumulates>]>;

// `selects` says where it has `op_sel`.
class Interp16<Data result, list<Data> addend = [], dag selects = Never>
    : Interpolation<"VINTRP", [Vop3Interp16<false, result, addend, selects>,
                               Vop3Interp16<true, result, addend, selects>]>;

//--- LDSDIR, from GFX11 on: loads of attributes into registers

// It waits until at most `wait_vdst` vector ALU results are outstanding, and from GFX12 on, unless `wait_vsrc` is set,
// until memory instructions have read their sources.
class LdsDirectFormat<bit attribute> : Format<"LDSDIR"> {
  bits<2> op;
  bits<8> vdst;
  bits<6> attr;
  bits<2> attr_chan;
  bits<4> wait_vdst;
  bit wait_vsrc;
  bits<32> Inst = {0b11001110, wait_vsrc, 0, op, wait_vdst, attr, attr_chan, vdst};

  let OutOperandList = (outs Holding<I32, VReg_32>:$vdst);
  let InOperandList = !con(!if(attribute, AttributeOperands, (ins)),
                           (ins Default<Int<4>>:$wait_vdst, Only<GFX12Plus, Flag>:$wait_vsrc));
  let Rules = !if(attribute, [AttributeRule], []);
  let IgnoredFields = ["attr", "attr_chan"];
  let AcceptedSuffixes = ["", "_e32"];
  let Syntax = (seq " ", $vdst, !if(attribute, AttributeText, (seq)), Loose,
                    (cond GFX12Plus, (seq (shown " wait_va_vdst:", $wait_vdst),
                                      Loose, (shown " wait_vm_vsrc:", $wait_vsrc)),
                                 (shown " wait_vdst:", $wait_vdst)));
}

class LDSDIR<bit attribute> : AmdInstruction {
  let Family = "LDSDIR";
  let Formats = [LdsDirectFormat<attribute>];
  let Uses = [M0, WaveExec];
  let mayLoad = true;
  let Space = Local;
}

def : Length<4, GFX11To12> { let Pattern{31-24} = 0b11001110; }

//--- VINTERP, from GFX11 on: interpolation of attributes that are in registers

class VinterpText<string name, Data data> {
  defvar half = HalfSuffix<(cat name # "_hi")>.Syntax;
  dag Value = !if(!eq(data, F16), (seq (operand name), (cond ImpliedLow, (hidden half), True16, (shown half))),
                                  (seq (operand name)));
  dag Negatable = (first (seq (fix name # "_neg", 0), Value),
                         (seq (fix name # "_neg", 1), (first (seq "-", Value), (seq "neg(", Value, ")"))));
}

// It waits until at most `wait_exp` exports and attribute loads are outstanding.
// With a 16-bit attribute, `op_sel` spells the `hi` modifiers of all four operands.
class VinterpFormat<bit gfx12, Data result, Data attribute, Data addend> : Format<"VINTERP"> {
  bits<7> op;
  bits<8> vdst; bit vdst_hi;
  bits<9> src0; bit src0_hi; bit src0_neg;
  bits<9> src1; bit src1_hi; bit src1_neg;
  bits<9> src2; bit src2_hi; bit src2_neg;
  bits<4> op_sel = {vdst_hi, src2_hi, src1_hi, src0_hi};
  bits<3> wait_exp;
  bit clamp;

  bits<64> Inst;
  let Inst{7-0}   = vdst;
  let Inst{10-8}  = wait_exp;
  let Inst{14-11} = op_sel;
  let Inst{15}    = clamp;
  let Inst{22-16} = !if(gfx12, {0, 0, op{4-0}}, op);
  let Inst{31-24} = 0b11001101;
  let Inst{40-32} = src0;
  let Inst{49-41} = src1;
  let Inst{58-50} = src2;
  let Inst{63-61} = {src2_neg, src1_neg, src0_neg};

  defvar halves = !eq(attribute, F16);
  defvar modifiers = !if(halves, [Neg, Hi], [Neg]);
  defvar destination = !if(halves, Modified<Holding<result, VReg_32>, [Hi]>, Holding<result, VReg_32>);
  let When = !if(gfx12, (expr GFX12), (expr GFX11));
  let OutOperandList = (outs destination:$vdst);
  let InOperandList = !con(
      (ins InterpolationSource<attribute, modifiers>:$src0, InterpolationSource<F32, modifiers>:$src1,
           InterpolationSource<addend, modifiers>:$src2, Flag:$clamp, Default<Int<3>>:$wait_exp),
      !if(!eq(result, F16), (ins destination:$vdst), (ins)));
  let IgnoredBits = !if(gfx12, [21, 22, 23, 59, 60], [23, 59, 60]);
  let IgnoredFields = ["vdst_hi", "src0_hi", "src1_hi", "src2_hi"];
  let AcceptedSuffixes = ["", "_e64"];
  let Syntax = (seq " ", VinterpText<"vdst", result>.Value, Comma, VinterpText<"src0", attribute>.Negatable,
                    Comma, VinterpText<"src1", F32>.Negatable, Comma, VinterpText<"src2", addend>.Negatable,
                    Loose, ClampText, !if(halves, (seq Loose, (opt SourceBitsText<"op_sel", 4>.Syntax)), (seq)),
                    Loose, (shown " wait_exp:", $wait_exp));
}

// One that `truncates` rounds toward zero whatever the mode.
class VINTERP<Data result, Data attribute, Data addend, bit truncates = false>
    : Interpolation<"VINTERP", [VinterpFormat<false, result, attribute, addend>,
                                VinterpFormat<true, result, attribute, addend>]> {
  let Uses = !if(truncates, [M0, WaveExec], [MODE, M0, WaveExec]);
}

def : Length<8, GFX11To12> { let Pattern{31-24} = 0b11001101; }
