// Matrix multiplication, D = A * B + C, with each matrix spread over the lanes of a wave.
// A is `src0`, B is `src1`, C is `src2` and D is `vdst`. Where A is sparse, C is `vdst` and `src2` holds A's indices.

// The mnemonic or a field says which floating-point format of 8, 6 or 4 bits.
def F8F6F4 : Data<32, Binary32>;

// C is in `registers`, or is one constant in every element. `longText` prints 1/(2 pi) at double length.
class MatrixAddend<Data data, Type registers, bit longText = !eq(data, F64)>
    : Patterns<data.ConstantBits, data.Floats,
               Union<[Alt<256, 511, registers>, Alt<0, 255, InlineInts>,
                      Alt<0, 255, InlineFloats<longText, !eq(data.Floats, BFloat16)>>, Alt<0, 127, NullReg>]>>;

class MatrixVgprs<Data data, Type registers> : Holding<data, Union<[Alt<256, 511, registers>]>>;

defvar MatrixOperandsText = (seq " ", $vdst, Comma, $src0, Comma, $src1, Comma, $src2);

//--- MFMA and SMFMAC, on CDNA

// `acc` puts C and D in accumulation registers, and the top bits of `src0` and `src1` do so for A and B.
// `cbsz` and `abid` broadcast one block of A to others, and `blgp` permutes the lanes of B.
class MfmaWord {
  bits<7> op;
  bit acc;
  bits<8> vdst_number;
  bits<9> vdst = {acc, vdst_number};
  bits<9> src0;
  bits<9> src1;
  bits<9> src2;
  bits<3> cbsz;
  bits<4> abid;
  bits<3> blgp;

  bits<64> Word;
  let Word{7-0}   = vdst_number;
  let Word{10-8}  = cbsz;
  let Word{14-11} = abid;
  let Word{15}    = acc;
  let Word{22-16} = op;
  let Word{31-23} = 0b110100111;
  let Word{40-32} = {1, src0{7-0}};
  let Word{49-41} = {1, src1{7-0}};
  let Word{58-50} = src2;
  let Word{60-59} = {src1{8}, src0{8}};
  let Word{63-61} = blgp;
}

class MfmaRegs<int count> : Union<[Alt<0, 255, Vgprs<count>>, Alt<256, 511, Agprs<count>>]>;

// CDNA 1 has C and D in accumulation registers whatever `acc` says.
class MfmaResult<Data data, int count>
    : Holding<data, If<(expr CDNA2), MfmaRegs<count>, Union<[Alt<0, 255, Agprs<count>>, Alt<256, 511, Agprs<count>>]>>>;
class MfmaAddend<Data data, int count>
    : Holding<data, If<(expr CDNA2),
                       Select<(expr $acc), [MatrixAddend<data, Vgprs<count>>, MatrixAddend<data, Agprs<count>>]>,
                       MatrixAddend<data, Agprs<count>>>>;

class MatrixOption<string name> { dag Syntax = (seq Loose, (opt " " # name # ":", (operand name))); }
defvar MfmaBroadcastText = (seq MatrixOption<"cbsz">.Syntax, MatrixOption<"abid">.Syntax);

class MfmaLayout<string name, Data result, int count> : Format<name>, MfmaWord {
  let OutOperandList = (outs MfmaResult<result, count>:$vdst);
  let InexactOperands = VgprIndexing;
  let AcceptedSuffixes = ["", "_e64"];
}

def MfmaConstantRule : Rule<(or CDNA2, (is $src2, AGPR)), "before CDNA 2, the third source cannot be a constant">;
def MfmaOverlapRule  : Rule<(implies (overlap $vdst, $src2), (same $vdst, $src2)),
                            "the third source must be the destination itself, or share no register with it">;

class MfmaFormat<Data result, int count, Data factors, int factorCount> : MfmaLayout<"MFMA", result, count> {
  bits<64> Inst = Word;
  defvar factor = Holding<factors, MfmaRegs<factorCount>>;
  let InOperandList = (ins factor:$src0, factor:$src1, MfmaAddend<result, count>:$src2,
                           Default<Int<3>>:$cbsz, Default<Int<4>>:$abid, Default<Int<3>>:$blgp);
  let Rules = !if(!gt(count, 4), [MfmaConstantRule, MfmaOverlapRule], [MfmaConstantRule]);

  // From CDNA 3 on, `blgp` negates the sources of a 64-bit multiplication.
  defvar permutation = MatrixOption<"blgp">.Syntax;
  defvar negation = (seq Loose, (opt SourceBitsText<"blgp", 3, label = "neg">.Syntax));
  let Syntax = (seq MatrixOperandsText, MfmaBroadcastText,
                    !if(!eq(result, F64), (cond CDNA3, negation, permutation), permutation));
}

// `cbsz` and `abid` pick the indices within `src2`.
class SmfmacFormat<Data result, int count, Data factors, int sparseCount> : MfmaLayout<"SMFMAC", result, count> {
  bits<64> Inst = Word;
  let InOperandList = (ins MfmaResult<result, count>:$vdst, Holding<factors, MfmaRegs<sparseCount>>:$src0,
                           Holding<factors, MfmaRegs<!mul(sparseCount, 2)>>:$src1, MatrixVgprs<I32, VReg_32>:$src2,
                           Default<Int<3>>:$cbsz, Default<Int<4>>:$abid);
  let Syntax = (seq MatrixOperandsText, MfmaBroadcastText);
}

//--- MFMA on numbers of 8, 6 and 4 bits, on CDNA 4

// `cbsz` gives the format of A and `blgp` that of B: fp8, bf8, fp6, bf6 or fp4.
class NarrowFactor<string format>
    : Holding<F8F6F4, Select<(lookup format, [0, 0, 1, 1, 2], 0), [MfmaRegs<8>, MfmaRegs<6>, MfmaRegs<4>]>>;

class NarrowMfmaLayout<string name, int count, dag scales = (ins), list<dag> scalesText = []>
    : MfmaLayout<name, F32, count> {
  let InOperandList = !con((ins NarrowFactor<"cbsz">:$src0, NarrowFactor<"blgp">:$src1, MfmaAddend<F32, count>:$src2),
                           scales, (ins Default<Int<3>>:$cbsz, Default<Int<3>>:$blgp));
  let Syntax = (seq MatrixOperandsText, scalesText, MatrixOption<"cbsz">.Syntax, MatrixOption<"blgp">.Syntax);
}

class NarrowMfmaFormat<int count> : NarrowMfmaLayout<"MFMA", count> { bits<64> Inst = Word; }

// The scales of A and B. For each, `op_sel_hi` and `op_sel` are the high and the low bit of a byte's number.
def MfmaScaleModifiers : PackedModifiers<2, TwoSources, NoSources, NoSources, clamps = false>;
def MfmaLoadScale : Vop3pLayout<"VOP3P", true, MfmaScaleModifiers> {
  defvar scale = Source<I32, literal = Never>;
  let InOperandList = !con((ins scale:$src0, scale:$src1), MfmaScaleModifiers.Operands);
  let Rules = [ConstantBusRule<>];
  let IgnoredBits = [8, 9, 14, 61, 62];
  let Syntax = (seq " ", $src0, Comma, $src1, MfmaScaleModifiers.Syntax);
}

// A v_mfma_ld_scale_b32 and the multiplication after it, with `abid` set to 1, are one instruction.
class ScaledMfmaFormat<int count> : NarrowMfmaLayout<"MFMA_SCALE", count,
    (ins MatrixVgprs<I32, VReg_32>:$scale0, MatrixVgprs<I32, VReg_32>:$scale1,
         Default<Int<2>>:$op_sel, Default<Int<2>>:$op_sel_hi),
    [(seq Comma, $scale0, Comma, $scale1, Loose, (opt SourceBitsText<"op_sel", 3, unused = [2]>.Syntax),
          Loose, (shown SourceBitsText<"op_sel_hi", 3, unused = [2]>.Syntax))]> {
  bits<9> scale0;
  bits<9> scale1;
  bits<2> op_sel;
  bits<2> op_sel_hi;
  let abid = 1;

  bits<128> Inst;
  let Inst{12-11}  = op_sel;
  let Inst{31-16}  = 0xd3ac;
  let Inst{40-32}  = scale0;
  let Inst{49-41}  = scale1;
  let Inst{60-59}  = op_sel_hi;
  let Inst{127-64} = Word;

  let IgnoredBits = !listconcat(!range(11), [13, 14, 15], !range(50, 59), [61, 62, 63]);
  let Priority = 1;
}

class CdnaMatrix<string family, int opcode, Format format, int results = 0> : Instruction {
  int Cdna3Opcode = opcode;
  let Summary = MatrixSummary<NAME, results>.Text;
  let Family = family;
  let Codes = !if(!eq(Cdna3Opcode, opcode), [Code<(expr GFX9), opcode>],
                  [Code<(and GFX9, (not CDNA3)), opcode>, Code<(and GFX9, CDNA3), Cdna3Opcode>]);
  let Formats = [format];
  let Uses = [MODE, WaveExec];
}

// Each kind of data is followed by the number of registers that hold it.
class Mfma<int opcode, Data result, int count, Data factors, int factorCount>
    : CdnaMatrix<"MFMA", opcode, MfmaFormat<result, count, factors, factorCount>, !div(!mul(count, 64), result.Dwords)>;
class NarrowMfma<int opcode, int count> : CdnaMatrix<"MFMA", opcode, NarrowMfmaFormat<count>>;
class ScaledMfma<int opcode, int count> : CdnaMatrix<"MFMA", opcode, ScaledMfmaFormat<count>>;

// The mnemonic may be written as before CDNA 3, with no underscore after the shape.
class AlsoUnspaced {
  defvar name = !tolower(NAME);
  defvar shape = !find(name, "x");
  list<Spelling> Spellings = [Alias<Always, !substr(name, 0, shape) # !subst("_", "", !substr(name, shape))>];
}

// B has twice the registers of A.
class Smfmac<int opcode, Data result, int count, Data factors, int sparseCount>
    : CdnaMatrix<"SMFMAC", opcode, SmfmacFormat<result, count, factors, sparseCount>>, AlsoUnspaced;

class SinceCdna3<string mnemonic> : Spelled<[Rename<(expr CDNA3), mnemonic>]>;

// CDNA 3 gives it another opcode too, and takes its old name with or without `_1k`.
class MovedInCdna3<int opcode, string mnemonic>
    : Spelled<[Rename<(expr CDNA3), mnemonic>, Alias<(expr CDNA3), !subst("_1k", "", !tolower(NAME))>]> {
  int Cdna3Opcode = opcode;
}

//--- WMMA and SWMMAC, on RDNA 3 and 4. RDNA 4m has those of GFX12

// `count` registers in a wave of 32 lanes, and half as many in a wave of 64.
class WaveVgprs<int count> : If<(expr Wave64), Vgprs<!div(!add(count, 1), 2)>, Vgprs<count>>;

class WmmaLayout<string name, dag when, Data result, int count, PackedModifiers modifiers>
    : Vop3pLayout<name, false, modifiers> {
  let When = when;
  let OutOperandList = (outs Holding<result, WaveVgprs<count>>:$vdst);
  let Syntax = (seq MatrixOperandsText, modifiers.Syntax);
}

// Each group of 16 lanes has all of A and B. A 16-bit C or D takes the half of each register that `op_sel` picks.
class Gfx11Wmma<Data result, Data factors, int factorCount,
                PackedModifiers modifiers = PackedModifiers<3, !if(!eq(result.Width, 16), ThreeSources, NoSources),
                                                            ThreeSources, ThreeSources, clamps = !not(result.IsFloat)>>
    : WmmaLayout<"WMMA", (and GFX11, (not RDNA4m)), result, 8, modifiers> {
  defvar factor = MatrixVgprs<factors, Vgprs<factorCount>>;
  defvar addend = If<(expr Wave64), MatrixAddend<result, Vgprs<4>>, MatrixAddend<result, Vgprs<8>, longText = true>>;
  let InOperandList = !con(!if(!eq(result.Width, 16), (ins Holding<result, WaveVgprs<8>>:$vdst), (ins)),
                           (ins factor:$src0, factor:$src1, Holding<result, addend>:$src2), modifiers.Operands);
}

// For integers, `neg_lo` says whether A and B are signed.
def WmmaIntegerModifiers : PackedModifiers<3, NoSources, TwoSources, NoSources, clamps = true>;
def WmmaFloatModifiers   : PackedModifiers<3, NoSources, ThreeSources, ThreeSources, clamps = false>;
def SwmmacFloatModifiers : PackedModifiers<3, NoSources, TwoSources, TwoSources, clamps = false>;

class Gfx12Wmma<Data result, int count, Data factors, int factorCount,
                PackedModifiers modifiers = !cond(!not(result.IsFloat): WmmaIntegerModifiers,
                                                  !eq(factors, V4F8): AddendModifiers, true: WmmaFloatModifiers)>
    : WmmaLayout<"WMMA", GFX1170Plus, result, count, modifiers> {
  defvar factor = MatrixVgprs<factors, WaveVgprs<factorCount>>;
  defvar addend = Holding<result, MatrixAddend<result, WaveVgprs<count>>>;
  let InOperandList = !con((ins factor:$src0, factor:$src1, addend:$src2), modifiers.Operands);
  let IgnoredBits = [];
}

// `index_key` picks the part of `src2` that holds the indices. It has `keyBits` bits in a wave of 32, and
// `wideKeyBits` in a wave of 64.
class SwmmacFormat<Data result, int count, Data factors, int sparseCount, int keyBits, int wideKeyBits,
                   PackedModifiers modifiers = !cond(!not(result.IsFloat): WmmaIntegerModifiers,
                                                     !eq(factors, V4F8): NoPackedModifiers, true: SwmmacFloatModifiers)>
    : WmmaLayout<"SWMMAC", GFX1170Plus, result, count, modifiers> {
  bits<2> index_key;
  let op_sel = {0, index_key};

  defvar key = Default<If<(expr Wave64), Int<wideKeyBits>, Int<!if(keyBits, keyBits, 1)>>>;
  let InOperandList = !con((ins Holding<result, WaveVgprs<count>>:$vdst,
                                MatrixVgprs<factors, WaveVgprs<sparseCount>>:$src0,
                                MatrixVgprs<factors, WaveVgprs<!mul(sparseCount, 2)>>:$src1,
                                MatrixVgprs<I32, VReg_32>:$src2,
                                !if(keyBits, key, Only<(expr Wave64), key>):$index_key),
                           modifiers.Operands);
  let IgnoredBits = [];
  let Syntax = (seq MatrixOperandsText, (cond (has "index_key"), MatrixOption<"index_key">.Syntax), modifiers.Syntax);
}

class RdnaMatrix<string family, int opcode, list<Format> formats> : Instruction {
  let Summary = MatrixSummary<NAME>.Text;
  let Family = family;
  let Codes = [Code<Always, opcode>];
  let Formats = formats;
  let Uses = [WaveExec];
}

// Register counts are those of GFX12 in a wave of 32. `gfx11` is the kind of D there, if GFX11 has the instruction.
class Wmma<int opcode, Data result, int count, Data factors, int factorCount, list<Data> gfx11 = []>
    : RdnaMatrix<"WMMA", opcode,
                 !listconcat(!foreach(data, gfx11, !cast<Format>(Gfx11Wmma<data, factors, !mul(factorCount, 2)>)),
                             [Gfx12Wmma<result, count, factors, factorCount>])>;

// B has twice the registers of A.
class Swmmac<int opcode, Data result, int count, Data factors, int sparseCount, int keyBits = 1, int wideKeyBits = 2>
    : RdnaMatrix<"SWMMAC", opcode, [SwmmacFormat<result, count, factors, sparseCount, keyBits, wideKeyBits>]>;
