// The operand types and syntax that all families share.

//--- Kinds of data
// I is an integer without a sign, or plain bits; S a signed integer; F a floating-point number. V2 is a pair of them.

// Constants for such data are patterns of `constantBits` bits, with floating-point numbers in the format `floats`.
class Data<int width, FloatFormat floats, int constantBits = !if(!gt(width, 64), 32, width)> : ValueType<width> {
  int Dwords = !div(!add(width, 31), 32);
  int ConstantBits = constantBits;
  FloatFormat Floats = floats;
  bit IsFloat = false;
  Type Trailing = Literal<4, !if(!lt(width, 32), width, 32), floats, relative = true>;
}
class FloatData<int width, FloatFormat floats, int constantBits = !if(!gt(width, 64), 32, width)>
    : Data<width, floats, constantBits> {
  let IsFloat = true;
}
class SignedData<Data unsigned> : Data<unsigned.Width, unsigned.Floats, unsigned.ConstantBits> {
  let Signed = true;
  let Trailing = unsigned.Trailing;
}

// The inline constants of 16-bit integer operands are those of 32-bit ones.
def I16    : Data<16, Binary32, 32> { let Trailing = Literal<4, 16, Binary32, stored = 32, relative = true>; }
def I32    : Data<32, Binary32>;
def I64    : Data<64, Binary64> { let Trailing = Literal<4, relative = true>; }
def V2I16  : Data<32, Binary32>;
def S16    : SignedData<I16>;
def S32    : SignedData<I32>;
def S64    : SignedData<I64>;
def V2S16  : SignedData<V2I16>;
def F16    : FloatData<16, Binary16>;
def BF16   : FloatData<16, BFloat16>;
def F32    : FloatData<32, Binary32>;
// A literal gives the high half of a 64-bit floating-point number.
def F64    : FloatData<64, Binary64> { let Trailing = Literal<4, floats = Binary64, shift = 32>; }
def V2F16  : FloatData<32, Binary16>;
def V2BF16 : FloatData<32, BFloat16>;
def V2F32  : FloatData<64, Binary32, 32>;

def Neg  : Modifier<"neg",  "The value is negated, after `ABS`">;
def Abs  : Modifier<"abs",  "The absolute value is taken">;
def Sext : Modifier<"sext", "The selected byte or word is sign-extended">;
def Hi   : Modifier<"hi",   "A 16-bit operand is the high half of its register">;
def Wide : Modifier<"wide", "The literal has 64 bits, where it could have 32">;

//--- Vector registers

// A tuple starts in the first 256 registers. From GFX12.5 on, it need not end there.
class VectorSpan<RegisterFile file, int count, int align = 1>
    : If<(and GFX1250Plus, !eq(file, VGPR)), Regs<VGPR, count, align, !add(255, count)>, Regs<file, count, align, 256>>;

// From CDNA 2 on, and on GFX12.5, it starts at an even register.
class VectorTuple<RegisterFile file, int count>
    : If<!if(!gt(count, 1), (or CDNA2, GFX1250Plus), Never), VectorSpan<file, count, 2>, VectorSpan<file, count>>;

class Vgprs<int count> : AnyOf<[VectorTuple<VGPR, count>]> { int Dwords = count; }
class Agprs<int count> : If<(expr CDNA1), VectorTuple<AGPR, count>>;

// Nine bits: the data of a memory instruction, with `acc` on top.
class DataRegs<int count> : Union<[Alt<0, 255, Vgprs<count>>, Alt<256, 511, Agprs<count>, (expr CDNA2)>]>;

def VReg_32  : Vgprs<1>;
def VReg_64  : Vgprs<2>;
def VReg_96  : Vgprs<3>;
def VReg_128 : Vgprs<4>;

//--- Scalar registers: codes 0 to 127

// General and trap registers. Pairs start at an even register, and longer tuples at a multiple of four.
class Sgprs<int count, int align = !if(!gt(count, 2), 4, count)> : Union<[
  Alt<0,   103, Regs<SGPR, count, align, 104>, GFX6To7>,
  Alt<0,   101, Regs<SGPR, count, align, 102>, GFX8To9>,
  Alt<0,   105, Regs<SGPR, count, align>,      GFX10Plus>,
  Alt<112, 123, Regs<TTMP, count, align, 12>,  GFX6To8>,
  Alt<108, 123, Regs<TTMP, count, align>,      GFX9Plus>]>;

// A register pair at `position`: whole for a count of 2, or either half for a count of 1.
class PairAt<int position, int count, Register whole, Register lo, Register hi, dag when = Always>
    : Alt<position, !add(position, 1),
          !cond(!eq(count, 1): Union<[At<0, lo>, At<1, hi>]>, !eq(count, 2): whole, true: Invalid), when>;

class SpecialPairs<int count> : Union<[
  PairAt<106, count, VCC, VCC_LO, VCC_HI>,
  PairAt<102, count, FLAT_SCRATCH, FLAT_SCRATCH_LO, FLAT_SCRATCH_HI, GFX8To9>,
  PairAt<104, count, FLAT_SCRATCH, FLAT_SCRATCH_LO, FLAT_SCRATCH_HI, (expr GFX7)>,
  PairAt<104, count, XNACK_MASK, XNACK_MASK_LO, XNACK_MASK_HI, (and GFX8To9, XnackMask)>,
  PairAt<108, count, TBA, TBA_LO, TBA_HI, GFX6To8>,
  PairAt<110, count, TMA, TMA_LO, TMA_HI, GFX6To8>]>;

class ExecReg<int count> : Union<[PairAt<126, count, EXEC, EXEC_LO, EXEC_HI>]>;
def M0Reg   : Union<[At<124, M0, GFX6To10>, At<125, M0, GFX11Plus>]>;
def NullReg : Union<[At<125, NULL, (expr GFX10)>, At<124, NULL, GFX11Plus>]>;

class ScalarRegs<int count, bit m0 = true, bit exec = true, bit null = true> : AnyOf<[
  Sgprs<count>, SpecialPairs<count>, !if(exec, ExecReg<count>, Invalid),
  !if(!and(m0, !eq(count, 1)), M0Reg, Invalid), !if(null, NullReg, Invalid)]>;

// A bit for each lane.
class LaneMask<bit exec = true> : If<(expr Wave64), Holding<I64, ScalarRegs<2, exec = exec>>,
                                                    Holding<I32, ScalarRegs<1, exec = exec>>>;

//--- Sources: codes 0 to 255 are scalar, and 256 to 511 vector registers

class ReadOnlyRegs<int count> : Union<!if(!gt(count, 2), []<Alt>, [
  At<230, FLAT_SCRATCH_BASE_LO, GFX1250Plus>, At<231, FLAT_SCRATCH_BASE_HI, GFX1250Plus>,
  At<235, SHARED_BASE, GFX9Plus>, At<236, SHARED_LIMIT, GFX9Plus>,
  At<237, PRIVATE_BASE, GFX9Plus>, At<238, PRIVATE_LIMIT, GFX9Plus>,
  At<239, POPS_EXITING_WAVE_ID, GFX9To10>,
  At<251, VCCZ, GFX6To10>, At<252, EXECZ, GFX6To10>, At<253, SCC>])>;

def InlineInts : Union<[Alt<128, 192, Int<7>>, Alt<193, 208, Int<4, scale = -1, bias = -1>>]>;

// The last is 1/(2 pi), which for BFloat16 is truncated where a number in assembly text would be rounded.
class InlineFloats<bit double, bit bfloat = false> : Union<[
  At<240, Float<"0.5">>, At<241, Float<"-0.5">>, At<242, Float<"1.0">>, At<243, Float<"-1.0">>,
  At<244, Float<"2.0">>, At<245, Float<"-2.0">>, At<246, Float<"4.0">>, At<247, Float<"-4.0">>,
  At<248, !cond(double: Float<"0.15915494309189532">,
                bfloat: Float<"0.15915494", "0.158203125">,
                true:   Float<"0.15915494">), GFX8Plus>]>;

// From GFX12.5 on, an instruction of one word can give a 64-bit operand all its bits.
class LongLiteral<Data data> : Literal<8, floats = !if(data.IsFloat, data.Floats, NoFloats), relative = !not(data.IsFloat)>;

// Each condition says where the operand may be of that kind.
class Source<Data data, dag vector = Always, dag scalar = Always, dag inline = Always, dag literal = Always,
             dag ldsDirect = Never, dag longLiteral = Never>
    : Holding<data, Patterns<data.ConstantBits, data.Floats, Union<[
  Alt<256, 511, Vgprs<data.Dwords>, vector>,
  Alt<0,   127, ScalarRegs<data.Dwords>, scalar>,
  Alt<0,   255, InlineInts, inline>,
  Alt<0,   255, InlineFloats<!eq(data.Floats, Binary64), !eq(data.Floats, BFloat16)>, inline>,
  Alt<0,   255, ReadOnlyRegs<data.Dwords>, scalar>,
  At<254, LDS_DIRECT, (and ldsDirect, GFX6To10, (not CDNA2))>,
  At<255, data.Trailing, literal>] # !if(!eq(data.ConstantBits, 64), [
  At<254, Marked<LongLiteral<data>, Wide>, (and literal, longLiteral)>,
  At<254, LongLiteral<data>, (and literal, longLiteral)>], []<Alt>)>>>;

class ScalarSource<Data data, dag literal = Always>
    : Source<data, vector = Never, literal = literal, longLiteral = GFX1250Plus>;

// What a vector instruction reads over the constant bus, for `distinct`.
defvar ConstantBus = [SGPR, TTMP, VCC_PAIR, EXEC_PAIR, FLAT_SCRATCH_PAIR, XNACK_MASK_PAIR, TBA_PAIR, TMA_PAIR, M0, SCC,
                      VCCZ, EXECZ, SHARED_BASE, SHARED_LIMIT, PRIVATE_BASE, PRIVATE_LIMIT, POPS_EXITING_WAVE_ID,
                      FLAT_SCRATCH_BASE_LO, FLAT_SCRATCH_BASE_HI, AnyLiteral];

// Where a mode moves the vector registers of these operands.
class MovableVgprs<dag when, list<string> names> {
  list<InexactOperand> List = !foreach(name, names, InexactOperand<name, MaybeIndexedRegs, (and when, (is name, VGPR))>);
}

// GFX12.5 has 1,024 vector registers, and s_set_vgpr_msb gives each operand the top two bits of its number.
class BankedVgprs<list<string> names> : MovableVgprs<GFX1250Plus, names>;

// On GFX8 and GFX9, s_set_gpr_idx_on makes the vector ALU add M0 to those numbers.
defvar VgprIndexing = MovableVgprs<(or GFX8To9, GFX1250Plus), ["vdst", "src0", "src1", "src2"]>.List;

//--- Syntax

// Operands are printed with commas between them and modifiers with spaces. Either may be written both ways.
defvar Comma = (shown ", ");
defvar Loose = (hidden ",");

// For an operand of up to 32 bits, `lit64` is `lit`.
defvar LiteralOpening = (cond GFX1250Plus, (first "lit(", "lit64("), "lit(");

// A source that may be a literal. `lit(1)` is a literal although 1 has a code of its own.
class SourceText<string name, dag opening = LiteralOpening> {
  dag Syntax = (first (seq (prefer (not (inlinable name))), (operand name)),
                      (seq opening, (forced_literal (operand name)), ")"));
}

defvar LiteralLowHalf  = (slice (trailer 8), 31, 0);
defvar LiteralHighHalf = (slice (trailer 8), 63, 32);

// `lit64(1)` is a literal of 64 bits although a shorter one would do.
class LongLiteralText<string name, Data data> {
  defvar long = Patterns<64, data.Floats, Union<[At<254, LongLiteral<data>>]>>;
  dag Syntax = (seq "lit64(", (forced_literal (as long, name)), ")");
}

// A source in an instruction of one word. A bare number takes a short literal only if that holds it exactly, and for
// an integer, whatever its sign. A literal that was chosen otherwise is printed with its size.
class ShortSourceText<string name, Data data> {
  defvar natural = (cond (eq name, 254), (and LiteralHighHalf, (or !not(data.IsFloat), LiteralLowHalf)),
                         (eq name, 255), (or data.IsFloat, (not (slice (trailer), 31))), true);
  defvar sized = (first (seq (prefer (and natural, (not (inlinable name)))), (operand name)),
                        (seq (prefer (eq name, 255)), "lit(", (forced_literal (operand name)), ")"),
                        LongLiteralText<name, data>.Syntax);
  dag Syntax = !if(!eq(data.ConstantBits, 64), (cond GFX1250Plus, sized, SourceText<name>.Syntax), SourceText<name>.Syntax);
}

// A flag that is printed by its name, and can be written as off with `no` in front.
class NamedBit<string name, string text = name> {
  dag Syntax = (opt (first (seq (fix name, 1), " " # text), (seq (fix name, 0), " no" # text)));
}
