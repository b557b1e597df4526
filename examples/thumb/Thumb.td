// ARMv6-M: the Thumb instructions of the Cortex-M0, M0+ and M1, in unified syntax.

include "isa/Isa.td"
include "isa/Views.td"

def Thumb : IsaDefinition {
  let Alignment = 2;
  let IgnoresCase = true;
  let CommentMarkers = ["//", "@"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let AlignIsExponent = true;
  let Nops = ["nop"];
  let IgnoredStatements = [".syntax unified", ".thumb", ".code 16"];
}

def : Processor<"cortex-m0", [], aliases = ["cortex-m0plus", "cortex-m1"]>;
def Memory : MemorySpace<"The one address space">;

// The first halfword gives the size, even of an instruction that we do not know.
def : Length<4> { let Pattern{15-12} = 0b1111; }
def : Length<4> { let Pattern{15-11} = 0b11101; }

//--- Registers

def R : RegisterFile<["r"], 16>;
def R9  : NamedSpan<"r9",  R, 9,  altNames = ["sb"]>;
def R10 : NamedSpan<"r10", R, 10, altNames = ["sl"]>;
def R11 : NamedSpan<"r11", R, 11, altNames = ["fp"]>;
def R12 : NamedSpan<"r12", R, 12, altNames = ["ip"]>;
def SP  : NamedSpan<"sp",  R, 13>;
def LR  : NamedSpan<"lr",  R, 14>;
def PC  : NamedSpan<"pc",  R, 15>;

// `apsr` holds the flags.
foreach name = ["APSR", "IAPSR", "EAPSR", "XPSR", "IPSR", "EPSR", "IEPSR", "MSP", "PSP", "PRIMASK", "CONTROL"] in
  def name : Register<!tolower(name)>;

def Any     : Regs<R>;
def Low     : Regs<R, limit = 8>;
def List    : RegList<R>;
def General : Union<[Alt<0, 12, Any>, At<14, LR>]>;
def Special : Union<[At<0, APSR>, At<1, IAPSR>, At<2, EAPSR>, At<3, XPSR>, At<5, IPSR>, At<6, EPSR>, At<7, IEPSR>,
                     At<8, MSP>, At<9, PSP>, At<16, PRIMASK>, At<20, CONTROL>]>;

//--- Other operands

class Words<int width> : Int<width, scale = 4>;
defvar Hash = (shown "#");

// An instruction sees `pc` four bytes ahead of itself, and rounded down to a word where it addresses data.
class Target<int width> : Relative<Int<width, signed = true, scale = 2>, offset = 4>;
def Pool : Relative<Words<8>, offset = 4, align = 4>;
defvar Label = (as_target Hash, $target);

// Where the distance of a call is positive, two of its upper bits are stored inverted.
def FarTarget : Computed<Target<24>, (bxor $code, (cond (slice $code, 23), 0, 0x600000)),
                                     (bxor $value, (cond (slice $value, 23), 0, 0x600000))>;

// A shift left by 0 is `movs`, and one right by 0 stands for 32.
def LeftShift  : Union<[Alt<1, 31, Int<5, bias = 1>>]>;
def RightShift : Union<[At<0, Int<0, bias = 32>>, Alt<1, 31, Int<5, bias = 1>>]>;

def : Qualifier<"condition", "It runs only if the flags say so", [Changes<["cond"]>]>;
def Condition : AnyOf<[
  Keywords<["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"]>,
  Names<[Name<"cs", 2>, Name<"cc", 3>]>,
]>;

def Interrupts : Keywords<["none", "f", "i", "if", "a", "af", "ai", "aif"]>;

// A barrier's domain, by name or by number. ARMv6-M treats them all as `sy`.
class Domain<list<Name> names> : Default<AnyOf<[Names<names>, Int<4, hex = true>]>, 15>;
def FullSystem : Domain<[Name<"sy", 15>]>;
def AnyDomain : Domain<[Name<"oshst", 2>, Name<"osh", 3>, Name<"nshst", 6>, Name<"nsh", 7>, Name<"ishst", 10>,
                        Name<"ish", 11>, Name<"st", 14>, Name<"sy", 15>]>;

//--- Formats

class Half<string name, dag results, dag inputs> : Format<name> {
  bits<16> Inst;
  let OutOperandList = results;
  let InOperandList = inputs;
}

class Word<string name, dag results, dag inputs> : Format<name> {
  bits<32> Inst;
  let ParcelSize = 2;
  let OutOperandList = results;
  let InOperandList = inputs;
}

// Two low registers.
class Two<dag results, dag inputs> : Half<"Two", results, inputs> {
  bits<10> op; bits<3> rm; bits<3> rd;
  let Inst = {op, rm, rd};
}
def Move    : Two<(outs Low:$rd), (ins Low:$rm)>;
def Compare : Two<(outs), (ins Low:$rd, Low:$rm)>;
def Update  : Two<(outs Low:$rd), (ins Low:$rd, Low:$rm)>;
def Negate  : Two<(outs Low:$rd), (ins Low:$rm)> { let Syntax = (seq " ", $rd, ", ", $rm, ", ", Hash, "0"); }
def Product : Two<(outs Low:$rd), (ins Low:$rd, Low:$rm)> { let Syntax = (seq " ", $rd, ", ", $rm, (shown ", ", $rd)); }

// Two low registers, and a third or a number.
class Three<Type third> : Half<"Three", (outs Low:$rd), (ins Low:$rn, third:$x)> {
  bits<7> op; bits<3> x; bits<3> rn; bits<3> rd;
  let Inst = {op, x, rn, rd};
  let Syntax = (seq " ", $rd, ", ", $rn, ", ", !if(!isa<Int>(third), Hash, (seq)), $x);
}

class Shift<Type count> : Half<"Shift", (outs Low:$rd), (ins Low:$rm, count:$imm)> {
  bits<5> op; bits<5> imm; bits<3> rm; bits<3> rd;
  let Inst = {op, imm, rm, rd};
  let Syntax = (seq " ", $rd, ", ", $rm, ", ", Hash, $imm);
}

// A low register and eight bits.
class Byte<dag results, dag inputs> : Half<"Byte", results, inputs> {
  bits<5> op; bits<3> rd; bits<8> imm;
  let Inst = {op, rd, imm};
  let Syntax = (seq " ", $rd, ", ", Hash, $imm);
}
def ByteMove    : Byte<(outs Low:$rd), (ins Int<8>:$imm)>;
def ByteCompare : Byte<(outs), (ins Low:$rd, Int<8>:$imm)>;
def ByteUpdate  : Byte<(outs Low:$rd), (ins Low:$rd, Int<8>:$imm)>;
let Syntax = (seq " ", $rd, ", ", $rn, ", ", Hash, $imm) in
def InFrame     : Byte<(outs Low:$rd), (ins SP:$rn, Words<8>:$imm)>;
let Syntax = (seq " ", $rd, ", ", (as_target Hash, $imm)), Uses = [PC] in
def InPool      : Byte<(outs Low:$rd), (ins Pool:$imm)>;

// Any two registers. Writing `pc` jumps.
class High<dag results, dag inputs> : Half<"High", results, inputs> {
  bits<8> op; bits<4> rm; bits<4> rd;
  let Inst = {op, rd{3}, rm, rd{2-0}};
}
def HighMove : High<(outs Any:$rd), (ins Any:$rm)> {
  let Flows = [FlowIf<(and (is $rd, PC), (is $rm, LR)), Return>, FlowIf<(is $rd, PC), Branch>];
}
def HighCompare : High<(outs), (ins Any:$rd, Any:$rm)>;
def HighUpdate : High<(outs Any:$rd), (ins Any:$rd, Any:$rm)> { let Flows = [FlowIf<(is $rd, PC), Branch>]; }

def Adjust : Half<"Adjust", (outs SP:$sp), (ins SP:$sp, Words<7>:$imm)> {
  bits<9> op; bits<7> imm;
  let Inst = {op, imm};
  let Syntax = (seq " ", $sp, (hidden ", sp"), ", ", Hash, $imm);
}

// Loads and stores.
class Transfer<string name, bit loads, dag address>
    : Half<name, !if(loads, (outs Low:$rt), (outs)), !con(!if(loads, (ins), (ins Low:$rt)), address)> {
  bits<3> rt;
  let Syntax = (seq " ", $rt, ", [", $rn, (opt ", ", Hash, $imm), "]");
}
class Indexed<bit loads> : Transfer<"Indexed", loads, (ins Low:$rn, Low:$rm)> {
  bits<7> op; bits<3> rm; bits<3> rn;
  let Inst = {op, rm, rn, rt};
  let Syntax = (seq " ", $rt, ", [", $rn, ", ", $rm, "]");
}
class Offset<bit loads, int size> : Transfer<"Offset", loads, (ins Low:$rn, Default<Int<5, scale = size>>:$imm)> {
  bits<5> op; bits<5> imm; bits<3> rn;
  let Inst = {op, imm, rn, rt};
}
class Frame<bit loads> : Transfer<"Frame", loads, (ins SP:$rn, Default<Words<8>>:$imm)> {
  bits<5> op; bits<8> imm;
  let Inst = {op, rt, imm};
}
def Constant : Transfer<"Constant", true, (ins PC:$rn, Default<Pool>:$target)> {
  bits<5> op; bits<8> target;
  let Inst = {op, rt, target};
  let Syntax = (seq " ", $rt, ", ", (as_target (first (seq "[", $rn, (shown ", ", Hash, $target), "]"), $target)));
}

// Lists of low registers. The stack's may also have `lr` or `pc`.
class Stack<dag results, dag inputs> : Half<"Stack", results, inputs> {
  bits<7> op; bits<16> regs;
  let Syntax = (seq " {", $regs, "}");
  let Uses = [SP];
  let Defs = [SP];
}
def Push : Stack<(outs), (ins List:$regs)> { let Inst = {op, regs{14}, regs{7-0}}; }
def Pop : Stack<(outs List:$regs), (ins)> {
  let Inst = {op, regs{15}, regs{7-0}};
  let Flows = [FlowIf<(contains $regs, PC), Return>];
}

// The base moves past the last word, which `!` shows, unless it is loaded itself.
class Multiple<dag moves, dag results, dag inputs>
    : Half<"Multiple", !con((outs AccessedIf<moves, Low>:$rn), results), !con((ins Low:$rn), inputs)> {
  bits<5> op; bits<3> rn; bits<8> regs;
  let Inst = {op, rn, regs};
  let Syntax = (seq " ", $rn,
                (first (seq "!", (require moves, "a base that is loaded takes no `!`")),
                       (require (not moves), "the base is written back, so it needs a `!`")),
                ", {", $regs, "}");
}

// Branches.
def Conditional : Half<"Conditional", (outs), (ins Condition:$cond, Target<8>:$target)> {
  bits<4> op; bits<4> cond; bits<8> target;
  let Inst = {op, cond, target};
  let Syntax = (seq $cond, (hidden ".n"), " ", Label);
  let Uses = [APSR];
}
def Jump : Half<"Jump", (outs), (ins Target<11>:$target)> {
  bits<5> op; bits<11> target;
  let Inst = {op, target};
  let Syntax = (seq " ", Label);
  let AcceptedSuffixes = ["", ".n"];
}
def Far : Word<"Far", (outs), (ins FarTarget:$target)> {
  bits<24> target;
  let Inst = {0b11110, target{23}, target{20-11}, 0b11, target{22}, 1, target{21}, target{10-0}};
  let Syntax = (seq " ", Label);
}
class Exchange : Half<"Exchange", (outs), (ins Any:$rm)> {
  bits<9> op; bits<4> rm;
  let Inst = {op, rm, 0b000};
}
def Resume : Exchange { let Flows = [FlowIf<(is $rm, LR), Return>]; }

// The system.
def Service : Half<"Service", (outs), (ins Int<8>:$imm)> {
  bits<8> op; bits<8> imm;
  let Inst = {op, imm};
  let Syntax = (seq " ", Hash, $imm);
}
def WideService : Word<"WideService", (outs), (ins Int<16>:$imm)> {
  bits<12> op; bits<16> imm;
  let Inst = {op, imm{15-12}, 0b1010, imm{11-0}};
  let Syntax = (seq " ", Hash, $imm);
  let Suffix = ".w";
  let AcceptedSuffixes = [];
}
def Hint : Half<"Hint", (outs), (ins Int<4>:$imm)> {
  bits<8> op; bits<4> imm;
  let Inst = {op, imm, 0b0000};
  let Syntax = (seq " ", Hash, $imm);
}
def Masks : Half<"Masks", (outs), (ins Interrupts:$masks)> {
  bits<13> op; bits<3> masks;
  let Inst = {op, masks};
}
class Barrier<Type domains> : Word<"Barrier", (outs), (ins domains:$domain)> {
  bits<28> op; bits<4> domain;
  let Inst = {op, domain};
  let Syntax = (shown " ", (opt_if (is $domain, AnyInt), "#"), $domain);
}
def ReadSpecial : Word<"Special", (outs General:$rd), (ins Special:$special)> {
  bits<20> op; bits<4> rd; bits<8> special;
  let Inst = {op, rd, special};
}
def WriteSpecial : Word<"Special", (outs Special:$special), (ins General:$rn)> {
  bits<12> op; bits<4> rn; bits<8> special;
  let Inst = {op, rn, 0b10001000, special};
}

//--- Instructions

class Op<Format format, int opcode, string summary> : Encoded<format, opcode> { let Summary = summary; }
class In<Format format, int opcode> : Code<Always, opcode, [format]>;
class Ops<string summary, list<Code> codes> : Instruction { let Summary = summary; let Codes = codes; }

let Family = "Arithmetic", Defs = [APSR] in {
  def MOVS : Ops<"Copy",         [In<Move, 0>, In<ByteMove, 0b00100>]>;
  def ADDS : Ops<"Add",          [In<Three<Low>, 0b0001100>, In<Three<Int<3>>, 0b0001110>, In<ByteUpdate, 0b00110>]>;
  def SUBS : Ops<"Subtract",     [In<Three<Low>, 0b0001101>, In<Three<Int<3>>, 0b0001111>, In<ByteUpdate, 0b00111>]>;
  def LSLS : Ops<"Shift left",   [In<Shift<LeftShift>,  0b00000>, In<Update, 0b0100000010>]>;
  def LSRS : Ops<"Shift right",  [In<Shift<RightShift>, 0b00001>, In<Update, 0b0100000011>]>;
  def ASRS : Ops<"Shift signed", [In<Shift<RightShift>, 0b00010>, In<Update, 0b0100000100>]>;
  def CMP  : Ops<"Compare",      [In<Compare, 0b0100001010>, In<HighCompare, 0b01000101>, In<ByteCompare, 0b00101>]>;

  def ANDS : Op<Update,  0b0100000000, "And">;
  def EORS : Op<Update,  0b0100000001, "Exclusive or">;
  def RORS : Op<Update,  0b0100000111, "Rotate right">;
  def TST  : Op<Compare, 0b0100001000, "Test bits">;
  def RSBS : Op<Negate,  0b0100001001, "Subtract from zero">;
  def CMN  : Op<Compare, 0b0100001011, "Compare with the negative">;
  def ORRS : Op<Update,  0b0100001100, "Or">;
  def MULS : Op<Product, 0b0100001101, "Multiply">;
  def BICS : Op<Update,  0b0100001110, "Clear bits">;
  def MVNS : Op<Move,    0b0100001111, "Invert">;
  let Uses = [APSR] in {
    def ADCS : Op<Update, 0b0100000101, "Add with carry">;
    def SBCS : Op<Update, 0b0100000110, "Subtract with carry">;
  }
}

let Family = "Arithmetic" in {
  def MOV : Op<HighMove, 0b01000110, "Copy, keeping the flags">;
  def ADD : Ops<"Add, keeping the flags", [In<HighUpdate, 0b01000100>, In<Adjust, 0b101100000>, In<InFrame, 0b10101>]>;
  def SUB : Op<Adjust, 0b101100001, "Make room on the stack">;
  def ADR : Op<InPool, 0b10100, "Take an address">;

  def SXTH  : Op<Move, 0b1011001000, "Extend a signed halfword">;
  def SXTB  : Op<Move, 0b1011001001, "Extend a signed byte">;
  def UXTH  : Op<Move, 0b1011001010, "Extend an unsigned halfword">;
  def UXTB  : Op<Move, 0b1011001011, "Extend an unsigned byte">;
  def REV   : Op<Move, 0b1011101000, "Reverse the bytes">;
  def REV16 : Op<Move, 0b1011101001, "Reverse the bytes of each halfword">;
  def REVSH : Op<Move, 0b1011101011, "Reverse the bytes of a signed halfword">;
}

let Family = "Memory", Space = Memory, mayLoad = true in {
  def LDR   : Ops<"Load a word",     [In<Indexed<true>, 0b0101100>, In<Offset<true, 4>, 0b01101>,
                                      In<Frame<true>, 0b10011>, In<Constant, 0b01001>]>;
  def LDRH  : Ops<"Load a halfword", [In<Indexed<true>, 0b0101101>, In<Offset<true, 2>, 0b10001>]>;
  def LDRB  : Ops<"Load a byte",     [In<Indexed<true>, 0b0101110>, In<Offset<true, 1>, 0b01111>]>;
  def LDRSH : Op<Indexed<true>, 0b0101111, "Load a signed halfword">;
  def LDRSB : Op<Indexed<true>, 0b0101011, "Load a signed byte">;
  def POP   : Op<Pop, 0b1011110, "Load registers from the stack">;
  let Spellings = [Alias<Always, "ldmia">, Alias<Always, "ldmfd">] in
  def LDM   : Op<Multiple<(not (contains $regs, $rn)), (outs List:$regs), (ins)>, 0b11001, "Load several words">;
}

let Family = "Memory", Space = Memory, mayStore = true in {
  def STR  : Ops<"Store a word",     [In<Indexed<false>, 0b0101000>, In<Offset<false, 4>, 0b01100>,
                                      In<Frame<false>, 0b10010>]>;
  def STRH : Ops<"Store a halfword", [In<Indexed<false>, 0b0101001>, In<Offset<false, 2>, 0b10000>]>;
  def STRB : Ops<"Store a byte",     [In<Indexed<false>, 0b0101010>, In<Offset<false, 1>, 0b01110>]>;
  def PUSH : Op<Push, 0b1011010, "Store registers on the stack">;
  let Spellings = [Alias<Always, "stmia">, Alias<Always, "stmea">] in
  def STM  : Op<Multiple<Always, (outs), (ins List:$regs)>, 0b11000, "Store several words">;
}

let Family = "Branch" in {
  let Flow = Branch in {
    def B  : Op<Jump,   0b11100,     "Branch">;
    def BX : Op<Resume, 0b010001110, "Branch to a register">;
  }
  let Flow = Call, Defs = [LR] in {
    def BL  : Op<Far,        0,           "Call">;
    def BLX : Op<Exchange<>, 0b010001111, "Call a register">;
  }
  let Flow = ConditionalBranch, Mnemonic = "b" in
  def BCC : Op<Conditional, 0b1101, "Branch on a condition">;
}

let Family = "System", hasSideEffects = true in {
  def SVC  : Op<Service, 0xdf, "Call the supervisor">;
  def BKPT : Op<Service, 0xbe, "Stop in the debugger">;
  def UDF  : Ops<"Raise a fault", [In<Service, 0xde>, In<WideService, 0xf7f>]>;
  def HINT : Op<Hint, 0xbf, "Give a hint, which may do nothing">;
  def MRS  : Op<ReadSpecial,  0xf3ef8, "Read a special register">;
  def MSR  : Op<WriteSpecial, 0xf38,   "Write a special register">;
  def DSB  : Op<Barrier<AnyDomain>,  0xf3bf8f4, "Wait for accesses to memory">;
  def DMB  : Op<Barrier<AnyDomain>,  0xf3bf8f5, "Order accesses to memory">;
  def ISB  : Op<Barrier<FullSystem>, 0xf3bf8f6, "Fetch the next instructions again">;
  let Defs = [PRIMASK] in {
    def CPSIE : Op<Masks, 0b1011011001100, "Enable interrupts">;
    def CPSID : Op<Masks, 0b1011011001110, "Disable interrupts">;
  }
}

//--- Aliases

def : InstAlias<"nop",       (ins), (HINT 0)>;
def : InstAlias<"yield",     (ins), (HINT 1)>;
def : InstAlias<"wfe",       (ins), (HINT 2)>;
def : InstAlias<"wfi",       (ins), (HINT 3)>;
def : InstAlias<"sev",       (ins), (HINT 4)>;
def : InstAlias<"ssbb",      (ins), (DSB 0)>;
def : InstAlias<"pssbb",     (ins), (DSB 4)>;
def : InstAlias<"trap",      (ins), (UDF Service, 254)>;
def : InstAlias<"__brkdiv0", (ins), (UDF Service, 249)>;

let Syntax = (seq " ", $rd, ", sp, ", $rd) in def : InstAlias<"add", (ins Any:$rd), (ADD HighUpdate, $rd, SP)>;

let Printed = false in {
  def : InstAlias<"negs", (ins Low:$rd, Low:$rm), (RSBS $rd, $rm)>;
  def : InstAlias<"bkpt", (ins), (BKPT 0)>;

  // The result may be written as an input too, and in either place where the order does not matter.
  class Repeated<Instruction real, Type type, Format format, dag inputs>
      : InstAlias<real.Mnemonic, (ins type:$rd, type:$rm), (real format, $rd, $rm)> {
    let Syntax = (seq " ", $rd, ", ", inputs);
  }
  defvar InOrder = (seq $rd, ", ", $rm);
  defvar AnyOrder = (first InOrder, (seq $rm, ", ", $rd));
  foreach real = [LSLS, LSRS, ASRS, RORS, SBCS, BICS] in def : Repeated<real, Low, Update, InOrder>;
  foreach real = [ANDS, EORS, ORRS, ADCS] in def : Repeated<real, Low, Update, AnyOrder>;
  def : Repeated<MULS, Low, Product, InOrder>;
  def : Repeated<ADD, Any, HighUpdate, AnyOrder>;

  // Or an input that is the result may be left out.
  foreach real = [ADDS, SUBS] in def : InstAlias<real.Mnemonic, (ins Low:$rd, Low:$rm), (real $rd, $rd, $rm)>;
  let Syntax = (seq " ", $rd, ", ", Hash, $imm) in
    foreach real = [LSLS, LSRS, ASRS] in
      def : InstAlias<real.Mnemonic, (ins Low:$rd, Int<6>:$imm), (real $rd, $rd, $imm)>;

  // A number that is too large for three bits fits eight if both registers are one.
  let Syntax = (seq " ", $rd, ", ", $rd, ", ", Hash, $imm) in
    foreach real = [ADDS, SUBS] in
      def : InstAlias<real.Mnemonic, (ins Low:$rd, Int<8>:$imm), (real ByteUpdate, $rd, $imm)>;

  let Syntax = (seq " ", $rd, ", ", $rm, ", ", Hash, "0") in
    def : InstAlias<"lsls", (ins Low:$rd, Low:$rm), (MOVS Move, $rd, $rm)>;
}
