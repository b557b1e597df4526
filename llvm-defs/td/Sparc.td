// What the C++ of LLVM's Sparc back end does: its dialect, its operands and its synthetic instructions.

include "isa/Hooks.td"

def : BackEnd {
  let ByteOrder = "big";
  let IsBiEndian = true;
  let HasText = true;
  let KnowsEffects = true;
  let IgnoresCase = true;
  let EndingSigns = "+";
  let CommentMarkers = ["!"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let Nops = ["nop"];
  let Directives = [DirectiveAlias<".half", ".2byte">, DirectiveAlias<".uahalf", ".2byte">,
                    DirectiveAlias<".uaword", ".4byte">, DirectiveAlias<".xword", ".8byte">,
                    DirectiveAlias<".uaxword", ".8byte">];
  let IgnoredStatements = !listconcat(!foreach(n, [2, 3, 6, 7], ".register %g" # n # ", #scratch"),
                                      !foreach(n, [2, 3, 6, 7], ".register %g" # n # ", #ignore"));
}

// The parts of an address of 32, 44 or 64 bits, and of a negative one.
class Bits<string name, int high, int low>
    : FunctionOperator<name, (band (shr $x, low), !sub(!shl(2, !sub(high, low)), 1))>;
def : Bits<"%hi", 31, 10>;
def : Bits<"%lo", 9, 0>;
def : Bits<"%h44", 43, 22>;
def : Bits<"%m44", 21, 12>;
def : Bits<"%l44", 11, 0>;
foreach name = ["%hh", "%uhi"] in def : Bits<name, 63, 42>;
foreach name = ["%hm", "%ulo"] in def : Bits<name, 41, 32>;
def : Bits<"%lm", 31, 10>;
def : FunctionOperator<"%hix", (band (shr (bxor $x, -1), 10), 0x3fffff)>;
def : FunctionOperator<"%lox", (bor $x, -1024)>;

defvar V9 = Has<"v9">;

//--- Which forms exist

def : DecoderTable<["SparcV9"], "+v9">;
def : Alternative<["SparcV8"]> { let When = (not V9); }
def : InstructionHook<["SparcV8", "SparcV9"]> { let Priority = 1; }

// V9 gives the coprocessor's loads and stores other meanings. As with LLVM, they still assemble.
def : Alternative<["LDCr?", "LDDCr?", "STCr?", "STDCr?"]> { let When = (expr V9); let Decodable = false; }

// These only carry a relocation.
def : InstructionHook<["TLS_*", "GDOP_*"]> { let Parsed = false; }

//--- Registers

def : RegisterSpelling<["Register"], prefix = "%">;

class Spelled<string name, list<string> spellings> : RegisterSpelling<[name], prefix = "%"> {
  let Spellings = spellings;
}
foreach number = 0...31 in {
  defvar Def = ["G", "O", "L", "I"][!div(number, 8)] # !and(number, 7);
  defvar Usual = !cond(!eq(number, 14): ["sp"], !eq(number, 30): ["fp"], true: []<string>);
  def : Spelled<Def, !listconcat(Usual, [!tolower(Def), "r" # number])>;
}
def : Spelled<"O6_O7", ["o6", "sp"]>;
def : Spelled<"I6_I7", ["i6", "fp"]>;

// V9 has names for some state registers, and V8 prints their numbers.
defvar StateNames = ["", "", "ccr", "asi", "tick", "pc", "fprs"];
foreach number = 2...6 in def : Spelled<"ASR" # number, [StateNames[number], "asr" # number]>;
def : Hook<["ASRRegs"], Union<!foreach(i, !range(32), At<i, Reg<!if(i, "ASR" # i, "Y")>>)>,
           (first (seq (needs (not V9)), (prefer (ne $value, 0)), "%asr", (as Int<5>, $value)), $value)>;

// This operand has no bits, and repeats an implicit register.
def : InstructionHook<["?MACr?"]> { let Operands = [Operand<["asr18"], Absent, (seq)>]; }

// UltraSPARC's names for others.
class State<int number, list<string> names> : Spelled<"ASR" # number, !listconcat(["asr" # number], names)>;
def : State<16, ["pcr"]>;
def : State<17, ["pic"]>;
def : State<18, ["dcr"]>;
def : State<19, ["gsr"]>;
def : State<20, ["set_softint"]>;
def : State<21, ["clear_softint"]>;
def : State<22, ["softint"]>;
def : State<23, ["tick_cmpr"]>;
def : State<24, ["stick", "sys_tick"]>;
def : State<25, ["stick_cmpr", "sys_tick_cmpr"]>;

def : Hook<["ptr_rc", "sparc_ptr_rc", "DecodeIntRegsRegisterClass"], Members<"IntRegs", 5>>;

// An odd number decodes as the pair that it lies in.
class Pairs<string name> : Hook<[name], Computed<Members<name, 5>, (band $code, 30), (expr $value)>>;
def : Pairs<"IntPair">;
def : Pairs<"CoprocPair">;

//--- Numbers

def : Hook<["DecodeSIMM5", "DecodeSIMM13"], Signed<>>;

// LLVM prints the bits of these, although the processor extends their sign.
class ShownAsBits<list<string> names, string name, int width> : InstructionHook<names> {
  let Operands = [Operand<[name], Int<width, signed = true>, (as Int<width, eitherSign = true>, $value)>];
}
def : ShownAsBits<["MOV?CCri", "V9MOVFCCri"], "simm11", 11>;
def : ShownAsBits<["MOVRri"], "simm10", 10>;
def : ShownAsBits<["MULXri", "?DIVXri"], "simm13", 13>;

// These have a type with a sign, but are a count of words or the number of a round.
def : InstructionHook<["MONTMUL", "MONTSQR", "MPMUL", "DES_KEXPAND"]> {
  let Operands = [Operand<["rs2"], Int<5>, (as Int<5, signed = true, eitherSign = true>, $value)>];
}

def : InstructionHook<["SLLri", "SRLri", "SRAri"]> {
  let Rules = [Rule<(lt $shcnt, 32), "the shift must be from 0 to 31">];
}

// The number of a trap has eight bits, of which LLVM prints seven.
def : InstructionHook<["TRAPri", "TICCri", "TXCCri"]> {
  let Operands = [Operand<["imm"], syntax = (first (seq (prefer Never), $value), (as Int<7>, (slice $value, 6, 0)))>];
}

def : Hook<["printASITag"], syntax = (first (seq (needs V9), "#", (as Table<"ASITag">, $value)),
                                            $value, (seq "#", (as Table<"ASITag", nameField = "AltName">, $value)))>;
def : Hook<["printPrefetchTag"], syntax = (first (seq "#", (as Table<"PrefetchTag">, $value)), $value)>;

defvar Barriers = ["#LoadLoad", "#StoreLoad", "#LoadStore", "#StoreStore", "#Lookaside", "#MemIssue", "#Sync"];
def : Hook<["printMembarTag"], syntax = (first
    (seq (prefer (ge $value, 128)), $value),
    (anyorder " | ", !foreach(i, !range(7), (flag (slice $value, i), Barriers[i]))))>;

//--- Addresses

// A term that is zero is left out.
def : Hook<["printMemOperand"]>;
def : Hook<["MEMrr"], syntax = (first (seq (prefer (and (ne $base, 0), (ne $index, 0))), $base, "+", $index),
                                      (seq $base, (fix $index, 0)),
                                      (seq (fix $base, 0), $index)),
           parts = (ins $base, $index)>;
class BaseAndOffset<dag alone> {
  dag Syntax = (first (seq (prefer (and (ne $base, 0), (ne $offset, 0))), $base, "+", $offset),
                      (seq (prefer Never), $base, (with_sign $offset)),
                      (seq (prefer Never), $offset, "+", $base),
                      (seq (fix $base, 0), $offset),
                      (seq $base, (fix $offset, 0), alone));
}
// A register alone is read as the form with an index, except before %asi, which only the other has.
def : Hook<["MEMri"], syntax = BaseAndOffset<(hidden (require Never, "expected an offset"))>.Syntax,
           parts = (ins $base, $offset)>;
def : InstructionHook<["LD*Ari", "ST*Ari", "SWAPAri", "PREFETCHAi"]> {
  let Operands = [Operand<["addr"], syntax = BaseAndOffset<(seq)>.Syntax, parts = (ins $base, $offset)>];
}

def : Hook<["DecodeDisp", "DecodeCall", "getBranchTargetOpValue", "getBranchPredTargetOpValue",
            "getBranchOnRegTargetOpValue", "getCallTargetOpValue"], Relative<Scaled<Signed<>, 4>>>;

// .+8 is an expression like any other, so it is read as one: the dot must not be taken from a label such as .L1.
def : Hook<["printCTILabel"], syntax = (first (seq (prefer Never), $value), (as_target ".", (with_sign $value)))>;

//--- Conditions

def IntegerCondition
    : Keywords<["n", "e", "le", "l", "leu", "cs", "neg", "vs", "a", "ne", "g", "ge", "gu", "cc", "pos", "vc"]>;
def OtherConditions : Names<[Name<"z", 1>, Name<"eq", 1>, Name<"lt", 3>, Name<"lu", 5>, Name<"nz", 9>,
                             Name<"gt", 10>, Name<"geu", 13>]>;
def FloatCondition
    : Keywords<["n", "ne", "lg", "ul", "l", "ug", "g", "u", "a", "e", "ue", "ge", "uge", "le", "ule", "o"]>;
def CoprocessorCondition
    : Keywords<["n", "123", "12", "13", "1", "23", "2", "3", "a", "0", "03", "02", "023", "01", "013", "012"]>;
// LLVM decodes the two reserved codes too, and prints them like the last.
def RegisterCondition : Names<[Name<"z", 1>, Name<"lez", 2>, Name<"lz", 3>, Name<"nz", 5>, Name<"gz", 6>,
                               Name<"gez", 7>, Name<"gez", 0>, Name<"gez", 4>]>;

def : Hook<["printCCOperand"], IntegerCondition>;
def : Hook<["RegCCOp"], RegisterCondition> { let Rules = [Rule<(band $value, 3), "the condition is reserved">]; }
def : InstructionHook<["FBCOND*", "BPFCC*", "*MOVFCC*", "*FMOV?_FCC"]> {
  let Operands = [Operand<["cond"], FloatCondition>];
}
def : InstructionHook<["CPBCOND*", "CBCOND*"]> { let Operands = [Operand<["cond"], CoprocessorCondition>]; }

//--- Synthetic instructions

def : Respelling<["JMPLri"], "ret", (seq (fix $rd, 0), (fix $rs1, 31), (fix $simm13, 8))>;
def : Respelling<["JMPLri"], "retl", (seq (fix $rd, 0), (fix $rs1, 15), (fix $simm13, 8))>;
let Parsed = false in {
  def : Respelling<["JMPLri", "JMPLrr"], "jmp", (seq " ", $addr, (fix $rd, 0))>;
  def : Respelling<["JMPLri", "JMPLrr"], "call", (seq " ", $addr, (fix $rd, 15))>;
}

// V9 reads a trap that names no condition codes as one on %icc.
foreach form = [["TICCri", "imm"], ["TICCrr", "rs2"]] in
  def : Respelling<[form[0]], "t", (seq (first $cond, (as OtherConditions, $cond), (fix $cond, 8)), " ",
                                        (first (seq $rs1, " + "), (fix $rs1, 0)), (operand form[1]))> {
    let Printed = false;
  }

// A call may say how many registers it passes.
def : InstructionHook<["CALLi", "CALLrii", "CALLrri"]> { let Parsed = false; }
let Printed = false, Locals = (ins Int<32>:$count) in {
  def : Respelling<["CALL"], "call", (seq " ", $disp, ", ", $count)>;
  def : Respelling<["JMPLrr", "JMPLri"], "call", (seq " ", $addr, ", ", $count, (fix $rd, 15))>;
}

def Integer : Members<"IntRegs", 5>;
defvar G0 = Reg<"G0">;
defvar Or = Op<"ORri">;
defvar SetHigh = (Op<"SETHIi"> $rd, (band (shr $value, 10), 0x3fffff));
defvar OrLow = (Or $rd, $rd, (band $value, 0x3ff));
defvar HasNoLow = (eq (band $value, 0x3ff), 0);
defvar ExtendSign = (Op<"SRArr"> $rd, $rd, G0);

// On V9 it leaves the upper half zero, so a small negative number takes two instructions.
foreach name = ["set", "setuw"] in
def : PseudoInst<name, (ins Int<32, signed = true, eitherSign = true>:$value, Integer:$rd), [
  Expansion<[(Or $rd, G0, $value)], (or (ge $value, 0), (not V9))>,
  Expansion<[SetHigh], HasNoLow>,
  Expansion<[SetHigh, OrLow]>,
]>;

let When = (expr V9) in {
  def : PseudoInst<"setsw", (ins Int<32, signed = true>:$value, Integer:$rd), [
    Expansion<[(Or $rd, G0, $value)]>,
    Expansion<[SetHigh], (and HasNoLow, (ge $value, 0))>,
    Expansion<[SetHigh, OrLow], (ge $value, 0)>,
    Expansion<[SetHigh, ExtendSign], HasNoLow>,
    Expansion<[SetHigh, OrLow, ExtendSign]>,
  ]>;
  def : PseudoInst<"setx", (ins Int<64, signed = true, eitherSign = true>:$value, Integer:$spare, Integer:$rd), [
    Expansion<[(Or $rd, G0, $value)]>,
    Expansion<[SetHigh, OrLow], (eq (shr $value, 32), 0)>,
    Expansion<[SetHigh, OrLow, (Op<"SETHIi"> $spare, (shr $value, 42)),
               (Or $spare, $spare, (band (shr $value, 32), 0x3ff)),
               (Op<"SLLXri"> $spare, $spare, 32), (Op<"ORrr"> $rd, $spare, $rd)]>,
  ]>;
}

include "SparcEffects.td"
