// The WMMA and SWMMAC instructions of GFX12.5. They have the operands that formats/Matrix.td describes.

// Hints that the next instruction has the same A, or the same B.
defvar ReuseOperands = (ins Flag:$matrix_a_reuse, Flag:$matrix_b_reuse);
defvar ReuseText = (seq Loose, NamedBit<"matrix_a_reuse">.Syntax, Loose, NamedBit<"matrix_b_reuse">.Syntax);

class WideMatrixLayout<string name, Data result, int count, PackedModifiers modifiers>
    : WmmaLayout<name, GFX1250Plus, result, count, modifiers> {
  bit index_key;
  bit matrix_a_reuse;
  bit matrix_b_reuse;
  let Inst{14-11} = {matrix_b_reuse, matrix_a_reuse, 0, index_key};
  let IgnoredBits = [];
}

class WideAddend<Data data, int count> : Holding<data, MatrixAddend<data, Vgprs<count>>>;

def SingleWmmaModifiers : PackedModifiers<3, NoSources, ThreeSources, ThirdSource, clamps = false>;

class WideWmmaFormat<Data result, int count, Data factors, int factorCount, Data addend, int addendCount,
                     PackedModifiers modifiers = !cond(!not(result.IsFloat): WmmaIntegerModifiers,
                                                       !eq(factors, V4F8): AddendModifiers,
                                                       !eq(factors, F32): SingleWmmaModifiers, true: WmmaFloatModifiers)>
    : WideMatrixLayout<"WMMA", result, count, modifiers> {
  defvar factor = MatrixVgprs<factors, Vgprs<factorCount>>;
  let InOperandList = !con((ins factor:$src0, factor:$src1, WideAddend<addend, addendCount>:$src2),
                           ReuseOperands, modifiers.Operands);
  let Syntax = (seq MatrixOperandsText, ReuseText, modifiers.Syntax);
}

// 8-bit elements have twice the indices of 16-bit ones. `index_key` picks the half of `src2` that holds them.
class WideSwmmacFormat<Data result, int count, Data factors,
                       PackedModifiers modifiers = !cond(!not(result.IsFloat): WmmaIntegerModifiers,
                                                         !eq(factors, V4F8): NoPackedModifiers, true: SwmmacFloatModifiers)>
    : WideMatrixLayout<"SWMMAC", result, count, modifiers> {
  defvar indices = !if(factors.IsFloat, MatrixVgprs<I32, VReg_32>, MatrixVgprs<I64, VReg_64>);
  let InOperandList = !con((ins Holding<result, WaveVgprs<count>>:$vdst, MatrixVgprs<factors, Vgprs<8>>:$src0,
                                MatrixVgprs<factors, Vgprs<16>>:$src1, indices:$src2, Flag:$index_key),
                           ReuseOperands, modifiers.Operands);
  let Syntax = (seq MatrixOperandsText, MatrixOption<"index_key">.Syntax, ReuseText, modifiers.Syntax);
}

//--- Numbers of 8, 6 and 4 bits

// A choice that is written as its name or its number.
class MatrixChoice<string prefix, list<string> names> : Default<AnyOf<[
  Keywords<!foreach(name, names, prefix # name)>, Union<[Alt<0, !sub(!size(names), 1), Int<3>>]>]>>;

def ElementKind : MatrixChoice<"MATRIX_FMT_", ["FP8", "BF8", "FP6", "BF6", "FP4"]>;

class NarrowWmmaFactor<string kind> : Holding<F8F6F4, Select<(lookup kind, [0, 0, 1, 1, 2], 0),
  !foreach(count, [16, 12, 8], Union<[Alt<256, 511, Vgprs<count>>]>)>>;

// The sources of a multiplication. Only if it is `mixed` do fields say what A and B hold; otherwise both hold fp4.
class NarrowWmma<bit mixed> {
  int Count = !if(mixed, 8, 16);
  bit Mixed = mixed;
  dag Sources = !con(!if(mixed, (ins NarrowWmmaFactor<"matrix_a_fmt">:$src0, NarrowWmmaFactor<"matrix_b_fmt">:$src1),
                                (ins MatrixVgprs<F8F6F4, Vgprs<16>>:$src0, MatrixVgprs<F8F6F4, Vgprs<8>>:$src1)),
                     (ins WideAddend<F32, Count>:$src2));
  dag Options = !con(!if(mixed, (ins ElementKind:$matrix_a_fmt, ElementKind:$matrix_b_fmt), (ins)), AddendModifiers.Operands);
  dag KindsText = !if(mixed, (seq MatrixOption<"matrix_a_fmt">.Syntax, MatrixOption<"matrix_b_fmt">.Syntax), (seq));
}
def WmmaF8F6F4 : NarrowWmma<true>;
def WmmaF4     : NarrowWmma<false>;

class NarrowWmmaWord<string name, NarrowWmma kind> : Format<name> {
  bits<8> op;
  bits<8> vdst;
  bits<9> src0;
  bits<9> src1;
  bits<9> src2;
  bits<3> neg_lo;
  bits<3> neg_hi;
  bits<3> matrix_a_fmt;
  bits<3> matrix_b_fmt;

  bits<3> b_bits = !if(kind.Mixed, matrix_b_fmt, 0b111);
  bits<64> Word = {neg_lo, b_bits{1-0}, src2, src1, src0, 0b11001100, op, 0, b_bits{2}, matrix_a_fmt, neg_hi, vdst};

  let OutOperandList = (outs Holding<F32, Vgprs<kind.Count>>:$vdst);
  let InexactOperands = VgprIndexing;
  let AcceptedSuffixes = ["", "_e64"];
}

class NarrowWmmaFormat<NarrowWmma kind> : NarrowWmmaWord<"WMMA", kind> {
  bits<64> Inst = Word;
  let InOperandList = !con(kind.Sources, kind.Options);
  let Syntax = (seq MatrixOperandsText, kind.KindsText, AddendModifiers.Syntax);
}

//--- Scales, for each block of 32 or of 16 elements

def ScaleRow  : MatrixChoice<"MATRIX_SCALE_ROW", ["0", "1"]>;
def ScaleKind : MatrixChoice<"MATRIX_SCALE_FMT_", ["E8", "E5M3", "E4M3"]>;

// The two words that load the scales of A and B, which are always among the first 256 registers.
class WmmaScaleWord<Data scales> {
  bits<9> scale0;
  bits<9> scale1;
  bit matrix_a_scale;
  bit matrix_b_scale;
  bits<2> matrix_a_scale_fmt;
  bits<2> matrix_b_scale_fmt;
  bit matrix_a_reuse;
  bit matrix_b_reuse;

  bits<32> ScaleHigh = {0, matrix_a_scale_fmt, 0, matrix_b_scale, 0b100000000, scale1, scale0};
  bits<16> ScaleLow = {0, matrix_b_reuse, matrix_a_reuse, 0, matrix_a_scale, 0, matrix_b_scale_fmt, 0b00000000};

  defvar scale = Source<scales, literal = Never>;
  dag Scales = (ins scale:$scale0, scale:$scale1);
  dag ScaleOptions = !con((ins ScaleRow:$matrix_a_scale, ScaleRow:$matrix_b_scale,
                               ScaleKind:$matrix_a_scale_fmt, ScaleKind:$matrix_b_scale_fmt), ReuseOperands);
}

defvar ScaleOptionsText = (seq
  !foreach(name, ["matrix_a_scale", "matrix_b_scale", "matrix_a_scale_fmt", "matrix_b_scale_fmt"], MatrixOption<name>.Syntax),
  ReuseText);

class WmmaLoadScale<Data scales> : Format<"VOP3P">, WmmaScaleWord<scales> {
  bits<8> op;
  bits<64> Inst = {ScaleHigh, 0b11001100, op, ScaleLow};
  let InOperandList = !con(Scales, ScaleOptions);
  let Syntax = (seq " ", $scale0, Comma, $scale1, ScaleOptionsText);
  let IgnoredBits = !range(50, 59);
  let AcceptedSuffixes = ["", "_e64"];
}

// A load of scales with the opcode `loader`, and the multiplication after it, are one instruction.
class ScaledWmmaFormat<NarrowWmma kind, Data scales, bits<8> loader> : NarrowWmmaWord<"WMMA_SCALE", kind>, WmmaScaleWord<scales> {
  bits<128> Inst = {Word, ScaleHigh, 0b11001100, loader, ScaleLow};
  let InOperandList = !con(kind.Sources, Scales, kind.Options, ScaleOptions);
  let Syntax = (seq MatrixOperandsText, Comma, $scale0, Comma, $scale1, kind.KindsText, ScaleOptionsText, AddendModifiers.Syntax);
  let IgnoredBits = !range(8) # !range(50, 59);
  let Priority = 1;
}

//--- Families

class WideMatrix<string family, int opcode, Format format> : RdnaMatrix<family, opcode, [format]> {
  let Codes = [Code<GFX1250Plus, opcode>];
}

// Each kind of data is followed by the number of registers that hold it. C is like D, unless it is given.
class WideWmma<int opcode, Data result, int count, Data factors, int factorCount, Data addend = result, int addendCount = count>
    : WideMatrix<"WMMA", opcode, WideWmmaFormat<result, count, factors, factorCount, addend, addendCount>>;

// A has eight registers, and B sixteen.
class WideSwmmac<int opcode, Data result, int count, Data factors>
    : WideMatrix<"SWMMAC", opcode, WideSwmmacFormat<result, count, factors>>;

class UnscaledWmma<int opcode, NarrowWmma kind> : WideMatrix<"WMMA", opcode, NarrowWmmaFormat<kind>>;
class ScaledWmma<int opcode, NarrowWmma kind>   : WideMatrix<"WMMA", opcode, ScaledWmmaFormat<kind, I32, 0x35>>;
class Scaled16Wmma<int opcode, NarrowWmma kind> : WideMatrix<"WMMA", opcode, ScaledWmmaFormat<kind, I64, 0x3a>>;
