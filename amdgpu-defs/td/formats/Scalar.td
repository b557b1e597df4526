// The scalar ALU and program control: SOP1, SOP2, SOPC, SOPK and SOPP.

include "formats/ScalarControls.td"

//--- Operands

class ScalarReg<Data data> : Holding<data, ScalarRegs<data.Dwords>>;

// Any register that can be read, but no constant.
class ScalarRegSource<Data data> : Source<data, vector = Never, inline = Never, literal = Never>;

// LLVM stores 0x3c00 as a literal in these half-precision operands. So that no integer of 16 bits selects an inline
// float, each has a pattern of 32: the top of the single-precision number, then the half that the operand supplies.
def ScalarHalfFloats : Union<[
  At<240, Float<"0.5", "0.500854492">>, At<241, Float<"-0.5", "-0.502807617">>,
  At<242, Float<"1.0", "1.00183105">>, At<243, Float<"-1.0", "-1.0057373">>,
  At<244, Float<"2.0", "2.00390625">>, At<245, Float<"-2.0", "-2.01171875">>,
  At<246, Float<"4.0", "4.00830078">>, At<247, Float<"-4.0", "-4.02392578">>,
  At<248, Float<"0.15915494", "0.158390403">>]>;

// An integer literal has `width` bits.
class ScalarHalfSource<int width> : Holding<F16, Patterns<32, Binary32, AnyOf<[
  ScalarRegs<1>, InlineInts, ScalarHalfFloats, ReadOnlyRegs<1>,
  Union<[At<255, Literal<4, width, Binary16, stored = 32, relative = true>>]>]>>>;

def ScalarBranchTarget : Relative<Int<16, signed = true, eitherSign = true>, 4, fromEnd = true>;

// The distance is signed, and printed without a sign.
defvar ScalarBranchText = (first (seq (prefer Never), $simm16), Relative<Int<16>, 4, fromEnd = true>:$simm16);

defvar ScalarSrc0 = SourceText<"src0">.Syntax;
defvar ScalarSrc1 = SourceText<"src1">.Syntax;

// The text of one of `sources`.
class ScalarSourceText<dag sources, string name> {
  defvar type = !getdagarg<Type>(sources, name);
  defvar long = !or(!eq(type, ScalarSource<I64>), !eq(type, ScalarSource<S64>));
  dag Syntax = ShortSourceText<name, !if(long, I64, I32)>.Syntax;
}
class ScalarPairText<dag sources> {
  dag Syntax = (seq ScalarSourceText<sources, "src0">.Syntax, Comma, ScalarSourceText<sources, "src1">.Syntax);
}

//--- Layouts

class ScalarFormat<string name, dag results, dag sources, dag syntax> : Format<name> {
  let OutOperandList = results;
  let InOperandList = sources;
  let Syntax = (seq syntax, Loose);
  let AcceptedSuffixes = ["", "_e32"];
}

class Sop1Format<dag results, dag sources, dag syntax = (seq " ", $sdst, Comma, ScalarSourceText<sources, "src0">.Syntax)>
    : ScalarFormat<"SOP1", results, sources, syntax> {
  bits<7> sdst; bits<8> op; bits<8> src0;
  bits<32> Inst = {0b101111101, sdst, op, src0};
  let IgnoredFields = ["sdst", "src0"];
}

class Sop2Format<dag results, dag sources, dag syntax = (seq " ", $sdst, Comma, ScalarPairText<sources>.Syntax)>
    : ScalarFormat<"SOP2", results, sources, syntax> {
  bits<7> op; bits<7> sdst; bits<8> src1; bits<8> src0;
  bits<32> Inst = {0b10, op, sdst, src1, src0};
  let IgnoredFields = ["sdst"];
}

class SopcFormat<dag sources, dag syntax = (seq " ", ScalarPairText<sources>.Syntax)>
    : ScalarFormat<"SOPC", (outs), sources, syntax> {
  bits<7> op; bits<8> src1; bits<8> src0;
  bits<32> Inst = {0b101111110, op, src1, src0};
}

// One instruction has a second dword.
class SopkFormat<dag results, dag sources, dag syntax = (seq " ", $sdst, Comma, $simm16)>
    : ScalarFormat<"SOPK", results, sources, syntax> {
  bits<32> imm; bits<5> op; bits<7> sdst; bits<16> simm16;
  bits<64> Inst = {imm, 0b1011, op, sdst, simm16};
  let Size = 4;
  let IgnoredFields = ["sdst"];
}

class SoppFormat<dag sources, dag syntax = (seq " ", $simm16)> : ScalarFormat<"SOPP", (outs), sources, syntax> {
  bits<7> op; bits<16> simm16;
  bits<32> Inst = {0b101111111, op, simm16};
}

// A source of 255 is a literal, and one of 254 a long one. SOP2 is what the other formats leave of the words that start with 0b10.
def : Length<4> { let Pattern{31-30} = 0b10; }

multiclass ScalarLiteralLength<bits<9> prefix, bit twoSources = true> {
  def : Length<8> { let Pattern{31-23} = prefix; let Pattern{7-0} = 255; }
  def : Length<12, GFX1250Plus> { let Pattern{31-23} = prefix; let Pattern{7-0} = 254; }
  if twoSources then {
    def : Length<8> { let Pattern{31-23} = prefix; let Pattern{15-8} = 255; }
    def : Length<12, GFX1250Plus> { let Pattern{31-23} = prefix; let Pattern{15-8} = 254; }
  }
}
defm : ScalarLiteralLength<{1, 0, 0, ?, ?, ?, ?, ?, ?}>;
defm : ScalarLiteralLength<{1, 0, 1, 0, ?, ?, ?, ?, ?}>;
defm : ScalarLiteralLength<0b101111101, twoSources = false>;
defm : ScalarLiteralLength<0b101111110>;

class ScalarInstruction<list<Format> formats> : AmdInstruction {
  let Family = !head(formats).FormatName;
  let Formats = formats;
}
class ScalarOp<Format format> : ScalarInstruction<[format]>;

//--- SOP1: one source

class Sop1Of<Data result, Type source> : ScalarOp<Sop1Format<(outs ScalarReg<result>:$sdst), (ins source:$src0)>>;

class SOP1<Data result, Data source = result> : Sop1Of<result, ScalarSource<source>>;
class SOP1_FromReg<Data data>                 : Sop1Of<data, ScalarRegSource<data>>;
class SOP1_FromHalf<Data result>              : Sop1Of<result, ScalarHalfSource<32>>;
class SOP1_FromHighHalf                       : Sop1Of<F32, Holding<V2F16, ScalarSource<I32>.Inner>>;

// The destination keeps some of its bits, or may keep all.
class SOP1_Update<Data data, Data source = I32>
    : ScalarOp<Sop1Format<(outs ScalarReg<data>:$sdst), (ins ScalarSource<source>:$src0, ScalarReg<data>:$sdst)>>;

// M0 is added to the numbers of the `indexed` registers.
class Sop1Relative<Data data, Type source, list<string> indexed>
    : Sop1Format<(outs ScalarReg<data>:$sdst), (ins source:$src0)> {
  let Uses = [M0];
  let InexactOperands = !foreach(name, indexed, InexactOperand<name, IndexedRegs>);
}
class SOP1_FromIndexed<Data data> : ScalarOp<Sop1Relative<data, ScalarRegSource<data>, ["src0"]>>;
class SOP1_ToIndexed<Data data>   : ScalarOp<Sop1Relative<data, ScalarSource<data>, ["sdst"]>>;
class SOP1_BothIndexed<Data data> : ScalarOp<Sop1Relative<data, ScalarSource<data>, ["sdst", "src0"]>>;

class SOP1_Result<Data result> : ScalarOp<Sop1Format<(outs ScalarReg<result>:$sdst), (ins), (seq " ", $sdst)>>;
class SOP1_Source<Type source>
    : ScalarOp<Sop1Format<(outs), (ins source:$src0), (seq " ", ScalarSourceText<(ins source:$src0), "src0">.Syntax)>>;

// A barrier's number: m0, or an inline constant.
def ScalarBarrier : Holding<I32, Patterns<32, Binary32, AnyOf<[M0Reg, InlineInts, InlineFloats<false>]>>>;

class SOP1_BarrierState : Sop1Of<I32, ScalarBarrier>;

class Sop1Message<Data result>
    : Sop1Format<(outs ScalarReg<result>:$sdst), (ins MessageId:$message), (seq " ", $sdst, Comma, MessageText)> {
  bits<8> message;
  bits<16> simm16 = {0b00000000, message};
  let src0 = message;
}
class SOP1_Message<Data result> : ScalarOp<Sop1Message<result>>;

//--- SOP2: two sources

class Sop2Sources<Data a, Data b = a> { dag Operands = (ins ScalarSource<a>:$src0, ScalarSource<b>:$src1); }

class SOP2<Data result, Data a = result, Data b = a>
    : ScalarOp<Sop2Format<(outs ScalarReg<result>:$sdst), Sop2Sources<a, b>.Operands>>;

class SOP2_Accumulate<Data data>
    : ScalarOp<Sop2Format<(outs ScalarReg<data>:$sdst), !con(Sop2Sources<data>.Operands, (ins ScalarReg<data>:$sdst))>>;

class Sop2NoResult<dag sources> : ScalarOp<Sop2Format<(outs), sources, (seq " ", ScalarSrc0, Comma, ScalarSrc1)>>;

class SOP2_Sources<Data a, Data b> : Sop2NoResult<Sop2Sources<a, b>.Operands>;
class SOP2_Fork : Sop2NoResult<(ins ScalarSource<I64, Never>:$src0, ScalarSource<I64, Never>:$src1)>;

// A multiply-add with a literal for the addend or for the second factor.
def ScalarFactor : Holding<F32, F32.Trailing>;

class SOP2_LiteralAddend : ScalarOp<Sop2Format<
  (outs ScalarReg<F32>:$sdst), (ins ScalarSource<F32>:$src0, ScalarSource<F32>:$src1, ScalarFactor:$imm),
  (seq " ", $sdst, Comma, ScalarSrc0, Comma, ScalarSrc1, Comma, $imm)>>;
class SOP2_LiteralFactor : ScalarOp<Sop2Format<
  (outs ScalarReg<F32>:$sdst), (ins ScalarSource<F32>:$src0, ScalarFactor:$imm, ScalarSource<F32>:$src1),
  (seq " ", $sdst, Comma, ScalarSrc0, Comma, $imm, Comma, ScalarSrc1)>>;

//--- SOPC: comparisons

class SOPC<Data a, Data b = a> : ScalarOp<SopcFormat<Sop2Sources<a, b>.Operands>>;
class SOPC_Half : ScalarOp<SopcFormat<(ins ScalarHalfSource<16>:$src0, ScalarHalfSource<16>:$src1)>>;

def SopcGprIndex : SopcFormat<(ins ScalarSource<I32>:$src0, Int<8, hex = true>:$mode),
                              (seq " ", ScalarSrc0, Comma, GprIndexText)> {
  bits<8> mode;
  let src1 = mode;
  let Rules = [GprIndexRule];
}
class SOPC_GprIndex : ScalarOp<SopcGprIndex>;

//--- SOPK: a register and 16 bits

def ScalarSigned16   : Holding<S16, Int<16, signed = true, eitherSign = true>>;
def ScalarUnsigned16 : Holding<I16, Int<16, hex = true>>;

// A signed constant is printed as its bits.
defvar SopkSignedText = (seq " ", $sdst, Comma, ScalarHex16:$simm16);

def SopkMove     : SopkFormat<(outs ScalarReg<S32>:$sdst), (ins ScalarSigned16:$simm16), SopkSignedText>;
def SopkUpdate   : SopkFormat<(outs ScalarReg<S32>:$sdst), (ins ScalarReg<S32>:$sdst, ScalarSigned16:$simm16),
                              SopkSignedText>;
def SopkSigned   : SopkFormat<(outs), (ins ScalarReg<S32>:$sdst, ScalarSigned16:$simm16), SopkSignedText>;
def SopkUnsigned : SopkFormat<(outs), (ins ScalarReg<I32>:$sdst, ScalarUnsigned16:$simm16)>;
def SopkVersion  : SopkFormat<(outs), (ins ScalarHex16:$simm16), (seq " ", VersionText)>;

def SopkWait : SopkFormat<(outs), (ins ScalarReg<I32>:$sdst, ScalarHex16:$simm16)> {
  let Rules = [Rule<(implies GFX11, (is $sdst, NULL)), "the register must be null">];
}

class SopkJump<dag results, dag sources>
    : SopkFormat<results, !con(sources, (ins ScalarBranchTarget:$simm16)), (seq " ", $sdst, Comma, ScalarBranchText)>;

def SopkCall : SopkJump<(outs ScalarReg<I64>:$sdst), (ins)>;
def SopkFork : SopkJump<(outs), (ins ScalarReg<I64>:$sdst)>;
def SopkLoop : SopkJump<(outs ScalarReg<I32>:$sdst), (ins ScalarReg<I32>:$sdst)>;

class SopkHwreg<dag results, dag sources, dag syntax> : SopkFormat<results, !con(HwregOperands, sources), syntax> {
  bits<5> size; bits<5> offset; bits<6> hwreg;
  let simm16 = {size, offset, hwreg};
}

// The constant is printed as an inline one would be.
def ScalarFloatBits : Names<[
  Name<"0.5", 0x3f000000>, Name<"-0.5", 0xbf000000>, Name<"1.0", 0x3f800000>, Name<"-1.0", 0xbf800000>,
  Name<"2.0", 0x40000000>, Name<"-2.0", 0xc0000000>, Name<"4.0", 0x40800000>, Name<"-4.0", 0xc0800000>,
  Name<"0.15915494", 0x3e22f983, GFX8Plus>]>;
defvar SopkImmText = (first (seq (prefer (or (le $imm, 64), (ge $imm, 0xfffffff0))), Int<32, signed = true>:$imm),
                            ScalarFloatBits:$imm, $imm);

def SopkGetReg : SopkHwreg<(outs ScalarReg<I32>:$sdst), (ins), (seq " ", $sdst, Comma, HwregText)>;
def SopkSetReg : SopkHwreg<(outs), (ins ScalarReg<I32>:$sdst), (seq " ", HwregText, Comma, $sdst)>;
def SopkSetRegImm : SopkHwreg<(outs), (ins Holding<I32, Int<32, hex = true, eitherSign = true>>:$imm),
                              (seq " ", HwregText, Comma, SopkImmText)> {
  let Size = 8;
}

class SOPK<Format format> : ScalarOp<format>;

//--- SOPP: program control

def SoppBare   : SoppFormat<(ins), (seq)>;
def SoppNumber : SoppFormat<(ins Int<16, eitherSign = true>:$simm16), (seq " ", ScalarNumberText<"simm16", 16>.Syntax)>;
def SoppHex    : SoppFormat<(ins ScalarHex16:$simm16)>;
def SoppEnd    : SoppFormat<(ins Default<Int<16>>:$simm16), (opt " ", $simm16)>;
def SoppJump   : SoppFormat<(ins ScalarBranchTarget:$simm16), (seq " ", ScalarBranchText)>;

def SoppGprIndex : SoppFormat<(ins Int<16, hex = true>:$mode), (seq " ", GprIndexText)> {
  bits<16> mode;
  let simm16 = mode;
  let Rules = [GprIndexRule];
}

// `arguments` is all that lies above the `width` bits of the message.
class SoppMessage<dag when, int width> : SoppFormat<
    (ins MessageId:$message, Default<Int<!sub(16, width), hex = true>>:$arguments), (seq " ", MessageText)> {
  bits<8> message; bits<12> arguments;
  let simm16 = !if(!eq(width, 4), {arguments, message{3-0}}, {arguments{7-0}, message});
  let When = when;
}

def SoppDelay : SoppFormat<DelayOperands, DelayText> {
  bits<5> reserved; bits<4> instid1; bits<3> instskip; bits<4> instid0;
  let simm16 = {reserved, instid1, instskip, instid0};
  let Locals = ScalarGiven;
}

class SoppCounters<dag when, WaitCounters counters> : SoppFormat<counters.Operands> {
  bits<5> reserved;
  let When = when;
  let Locals = ScalarGiven;
  // A comma separates counters, so none may trail.
  let Syntax = counters.Syntax;
}

// Outstanding vector memory accesses; exports; and LDS, GDS, constant and message accesses.
class SoppWaitcnt<dag when, int vmBits, int lgkmBits> : SoppCounters<when, WaitCounters<
    [WaitCounter<"vmcnt", vmBits>, WaitCounter<"expcnt", 3>, WaitCounter<"lgkmcnt", lgkmBits>],
    "vmcnt(0) lgkmcnt(0)">> {
  bits<6> vmcnt; bits<3> expcnt; bits<6> lgkmcnt;
}

def SoppWaitcnt6 : SoppWaitcnt<GFX6To8, 4, 4> {
  let simm16 = {reserved{4-1}, lgkmcnt{3-0}, reserved{0}, expcnt, vmcnt{3-0}};
}
def SoppWaitcnt9 : SoppWaitcnt<(expr GFX9), 6, 4> {
  let simm16 = {vmcnt{5-4}, reserved{2-1}, lgkmcnt{3-0}, reserved{0}, expcnt, vmcnt{3-0}};
}
def SoppWaitcnt10 : SoppWaitcnt<(expr GFX10), 6, 6> {
  let simm16 = {vmcnt{5-4}, lgkmcnt, reserved{0}, expcnt, vmcnt{3-0}};
}
def SoppWaitcnt11 : SoppWaitcnt<GFX11Plus, 6, 6> {
  let simm16 = {vmcnt, lgkmcnt, reserved{0}, expcnt};
}

// Outstanding register accesses, by unit (scalar ALU, vector ALU, vector memory) and operand.
defvar DependencyCounters = [
  DependencyCounter<"hold_cnt", 1>, DependencyCounter<"sa_sdst", 1>, DependencyCounter<"va_vdst", 4>,
  DependencyCounter<"va_sdst", 3>,  DependencyCounter<"va_ssrc", 1>, DependencyCounter<"va_vcc", 1>,
  DependencyCounter<"vm_vsrc", 3>];

// RDNA 2 adds the first.
class SoppDepctr<bit rdna2> : SoppCounters<!if(rdna2, (expr RDNA2), (not RDNA2)),
    WaitCounters<!if(rdna2, DependencyCounters, !tail(DependencyCounters)), "depctr_va_vdst(0)">> {
  bits<4> va_vdst; bits<3> va_sdst; bit va_ssrc; bit hold_cnt; bits<3> vm_vsrc; bit va_vcc; bit sa_sdst;
  let simm16 = {va_vdst, va_sdst, va_ssrc, !if(rdna2, hold_cnt, reserved{2}), reserved{1-0}, vm_vsrc, va_vcc, sa_sdst};
}

class SOPP<Format format> : ScalarOp<format>;
class SOPP_Message : ScalarInstruction<[SoppMessage<GFX6To10, 4>, SoppMessage<GFX11Plus, 8>]>;
class SOPP_Waitcnt : ScalarInstruction<[SoppWaitcnt6, SoppWaitcnt9, SoppWaitcnt10, SoppWaitcnt11]>;
class SOPP_Depctr  : ScalarInstruction<[SoppDepctr<false>, SoppDepctr<true>]>;
