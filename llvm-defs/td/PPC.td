// What the C++ of LLVM's PowerPC back end does: its dialect and its operands.

include "isa/Hooks.td"

def : BackEnd {
  let ByteOrder = "big";
  let IsBiEndian = true;
  let HasText = true;
  let KnowsEffects = true;
  let IgnoresCase = true;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let WordSize = 2;
  let AlignIsExponent = true;
  let Nops = ["nop"];
  let Directives = [DirectiveAlias<".llong", ".quad">];
  let IgnoredStatements = [".abiversion 1", ".abiversion 2"];
}

// The halfwords of an address. Those that end in `a` make up for the sign of the lowest.
def : PostfixOperator<"@l", (sign_extend $x, 16)>;
multiclass Halfword<string name, int shift> {
  def : PostfixOperator<name, (band (shr $x, shift), 0xffff)>;
  def : PostfixOperator<name # "a", (band (shr (add $x, 0x8000), shift), 0xffff)>;
}
defm : Halfword<"@h", 16>;
defm : Halfword<"@high", 16>;
defm : Halfword<"@higher", 32>;
defm : Halfword<"@highest", 48>;

// What a linker would settle by itself here.
foreach name = ["@pcrel", "@notoc", "@local"] in def : PostfixOperator<name, (expr $x)>;

//--- Which forms exist

// A prefix comes before its instruction in either byte order.
def : HighWordFirst<["*"]>;
def : InstructionHook<["PI"]> { let When = (expr Has<"prefix-instrs">); }

// SPE takes over the opcodes of AltiVec. As with LLVM, its mnemonics assemble for any processor.
def : DecoderTable<["SPE"], "">;
def : Alternative<["SPE"]> { let When = (expr Has<"spe">); let Priority = 1; }
def : Alternative<["SPE"]> { let When = (not Has<"spe">); let Decodable = false; }

// The compiler replaces these, so their zeros are no encoding.
def : InstructionHook<["PPCEmitTimePseudo"]> { let Inst = (ignored (zeros 32)); }

// These only carry a relocation for thread-local storage.
def : InstructionHook<["*TLS_"]> { let Parsed = false; }

//--- Registers

// Text has a register's number, so a name such as f1 stays free for symbols. %f1 is read too.
def : RegisterSpelling<["GPR", "GP8", "GP8Pair", "SPE", "FPR", "VF", "VR", "VSRL", "VSRPair", "FPPair", "CR", "ACC",
                        "UACC", "DMR", "DMRp", "DMRROW", "DMRROWp", "WACC", "WACC_HI"], prefix = "%">;
foreach i = 0...7 in foreach name = ["LT", "GT", "EQ", "UN"] in
  def : RegisterSpelling<["CR" # i # name], prefix = "%"> { let Spellings = ["cr" # i # !tolower(name)]; }
def : RegisterSpelling<["RM"]> { let Spellings = ["fpscr"]; }

class Number<string prefix, Type number> {
  dag Syntax = (first (as number, $value), (seq "%" # prefix, (as number, $value)));
}
class Numbered<list<string> names, string prefix, Type number, Type type = Inherited>
    : Hook<names, type, Number<prefix, number>.Syntax>;

// The classes also have the compiler's placeholders, which share the number of r0.
class Series<string prefix, int step = 1> : Union<!foreach(i, !range(32), At<!mul(i, step), Reg<prefix # i>>)>;
def Word : Series<"R">;
def Doubleword : Series<"X">;

// As a base, register 0 is the number zero.
def BaseOrZero : AnyOf<[Within<Int<5>, 0, 0>, Word]>;
def Base64OrZero : AnyOf<[Within<Int<5>, 0, 0>, Doubleword]>;

def : Numbered<["GPRC", "ptr_rc_idx", "tlsreg", "tlsreg32"], "r", Int<5>, Word>;
def : Numbered<["G8RC"], "r", Int<5>, Doubleword>;
def : Numbered<["SPERC"], "r", Int<5>>;
def : Numbered<["GPRC_NOR0", "ptr_rc_nor0"], "r", Int<5>, BaseOrZero>;
def : Numbered<["G8RC_NOX0"], "r", Int<5>, Base64OrZero>;
def : Numbered<["F4RC", "F8RC", "FpRC"], "f", Int<5>>;
def : Numbered<["VRRC", "VFRC"], "v", Int<5>>;
def : Numbered<["ACCRC", "UACCRC"], "acc", Int<3>>;
def : Numbered<["WACCRC"], "wacc", Int<3>>;
def : Numbered<["WACC_HIRC"], "wacc_hi", Int<3>>;
def : Numbered<["DMRRC"], "dmr", Int<3>>;
def : Numbered<["DMRpRC"], "dmrp", Int<2>>;
def : Numbered<["DMRROWRC"], "dmrrow", Int<6>>;
def : Numbered<["DMRROWpRC"], "dmrrowp", Int<5>>;

// The names of conditions come first, or they would be read as labels. They are no symbols, so labels may have them.
def FieldName : Keywords<!foreach(i, !range(8), "cr" # i)>;
defvar Field = (as FieldName, (slice $value, 4, 2));
def BitName : Names<[Name<"lt", 0>, Name<"gt", 1>, Name<"eq", 2>, Name<"so", 3>, Name<"un", 3>]>;
defvar Bit = (as BitName, (slice $value, 1, 0));
def : Hook<["CRRC"], syntax = (first (seq (prefer Never), (hidden "%"), (as FieldName, $value)), (as Int<3>, $value))>;
def : Hook<["CRBITRC"], syntax = (first (seq (prefer Never), (first (seq "4*", Field, "+"), (seq Field, "*4+"),
                                                                    (fix (slice $value, 4, 2), 0)), Bit),
                                        (as Int<5>, $value))>;

// An odd number decodes, although it names no pair.
def : Numbered<["G8pRC"], "r", Int<5>, AnyOf<[Inherited, Doubleword]>> {
  let Rules = [Rule<(eq (band $value, 1), 0), "a pair starts at an even register">];
}

// The 64 VSX registers are the floating-point ones and then the vector ones.
def : Numbered<["VSRC"], "vs", Int<6>, Union<[Alt<0, 31, Members<"VSLRC", 5>>, Alt<32, 63, Members<"VRRC", 5>>]>>;
def : Numbered<["VSFRC", "VSSRC"], "vs", Int<6>>;
def : Numbered<["VSRpRC"], "vs", Int<5, scale = 2>>;
def : Numbered<["decodeVSRpEvenOperands"], "vs", Int<6>, Series<"VSRp", step = 2>>;

// Its record has the wrong class for a field of five bits.
def : InstructionHook<["XSIEXPQP"]> {
  let Operands = [Operand<["FRB"], Members<"VFRC", 5>, Number<"v", Int<5>>.Syntax>];
}

// The text has a whole register, and P says which pair of its rows is meant.
def : InstructionHook<["DMXX*DMR256"]> {
  let Operands = [Operand<["AT"], Computed<Members<"DMRROWpRC", 5>, (add (mul $code, 4), $P), (shr $value, 2)>,
                          Number<"dmr", Int<3>>.Syntax>];
}

// A mask for one field of the condition register. Of several bits, the lowest counts.
def : Hook<["decodeCRBitMOperand"],
           Computed<Members<"CRRC", 3>, (sub 7, (ctz $code, 8)), (shr 0x80, $value), valid = (ne $code, 0)>>;
def : Hook<["printcrbitm"], syntax = (as Computed<Int<8>, (band $code, (sub 0, $code)), (expr $value)>, $value)>;

//--- Numbers

class decodeUImmOperand<int width> : Hook<[], Within<Inherited, 0, !sub(!shl(1, width), 1)>>;
class decodeSImmOperand<int width> : Hook<[], Int<width, signed = true>>;
def : Hook<["decodeImmZeroOperand"], Within<Inherited, 0, 0>>;
foreach width = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16] in def : Hook<["printU" # width # "ImmOperand"]>;
def : Hook<["printS5ImmOperand", "printS16ImmOperand", "printS32ImmOperand", "printS34ImmOperand",
            "printImmZeroOperand", "printUImmOperand", "printSImmOperand", "printU8ImmOperandTrunc"]>;

// The upper half of a word.
def : Hook<["s17imm", "s17imm64"], EitherSign<>>;
// `ori` takes x@l, which has a sign for the sake of `addi` and of loads.
def : InstructionHook<["ORI"]> { let Operands = [Operand<["D"], EitherSign<>>]; }
def : InstructionHook<["XXSPLTIW", "XXSPLTIDP", "XXSPLTI32DX"]> { let Operands = [Operand<["IMM32"], EitherSign<>>]; }

// LLVM prints its bits, although the processor extends its sign.
def : InstructionHook<["ADDPCIS"]> {
  let Operands = [Operand<["D"], Signed<>, (as Int<16, eitherSign = true>, $value)>];
}

//--- Addresses

def : Hook<["getDispRIEncoding"], Int<16, signed = true>>;
def : Hook<["decodeDispRIXOperand"], Int<14, signed = true, scale = 4>>;
def : Hook<["decodeDispRIX16Operand"], Int<12, signed = true, scale = 16>>;
def : Hook<["decodeDispRIHashOperand"], Scaled<Inherited, 8, -512>>;
foreach size = [2, 4, 8] in def : Hook<["decodeDispSPE" # size # "Operand"], Scaled<Inherited, size>>;
def : Hook<["dispRI34_pcrel", "s32imm_pcrel", "s34imm_pcrel"], Relative<Inherited>>;

def : Hook<["printMemRegImm", "printMemRegImmHash", "printMemRegImm34", "printMemRegImm34PCRel"],
           syntax = (seq $part0, "(", $part1, ")")>;
def : Hook<["printMemRegReg"], syntax = (seq $part0, ", ", $part1)>;

//--- Branches

def : Hook<["decodeCondBrTarget"], Int<14, signed = true, scale = 4>>;
def : Hook<["decodeDirectBrTarget"], Int<24, signed = true, scale = 4>>;

// .+8 is an expression like any other, so it is read as one: the dot must not be taken from a label such as .L1.
def : Hook<["printBranchOperand"], Relative<Inherited>,
           (first (seq (prefer Never), $value), (as_target ".", (with_sign $value)))>;

// The compiler's calls for thread-local storage name a symbol too, which has no bits.
def : Hook<["tlscall", "tlscall32"], Relative<Int<24, signed = true, scale = 4>>, (seq $value)>;

// From LLVM 22 on, a processor has only the second feature.
defvar Is64Bit = (or Has<"64bit">, Has<"64bit-support">);

// An absolute target has a sign, so it reaches both ends of the address space.
def : Hook<["printAbsBranchOperand"], If<Is64Bit, AsAddress<Absolute<Hex<>>, 64>, AsAddress<Absolute<Hex<>>, 32>>>;

def : Hook<["printATBitsAsHint"], syntax = (first (seq (fix $value, 2), "-"), (seq (fix $value, 3), "+"), "")>;

// The condition of the forms that `beq` and its kin stand for: a bit of a field, above the five of BO.
defvar Sense = (cat (slice $test, 3), (slice $test, 6, 5));
def : Hook<["printPredicateOperand"], syntax = (seq $test, ", ", $field), parts = (ins $test, $field)> {
  let Modifiers = [
    ForModifier<"cc", (as Keywords<["ge", "le", "ne", "nu", "lt", "gt", "eq", "un"]>, Sense)>,
    ForModifier<"pm", (first (seq (fix (slice $test, 1, 0), 2), "-"), (seq (fix (slice $test, 1, 0), 3), "+"), "")>,
    ForModifier<"reg", (seq $field)>,
  ];
}

include "PPCMnemonics.td"
include "PPCEffects.td"
