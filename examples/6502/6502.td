// The MOS 6502: all 151 documented opcodes, in the syntax of cc65's `ca65`.

include "isa/Isa.td"
include "isa/Views.td"

def MOS6502 : IsaDefinition {
  let Numbers = [NumberSpelling<16, "$">, NumberSpelling<2, "%">];
  let UpperCaseHex = true;
  let PadsHex = true;
  let IgnoresCase = true;
  let CurrentAddress = "*";
  let NameSigns = "@";
  let GroupsOperands = false;  // `lda ($10)` is no way to write `lda $10`.
  let RegisterRange = "";

  let CommentMarkers = [";"];
  let LineCommentMarkers = [];
  let WordSize = 2;
  let OrgIsAddress = true;
  let Directives = [DirectiveAlias<".addr", ".word">, DirectiveAlias<".res", ".space">,
                    DirectiveAlias<".asciiz", ".asciz">, DirectiveAlias<".repeat", ".rept">,
                    DirectiveAlias<".endrepeat", ".endr">];
}

def : Processor<"6502", []>;
def Memory : MemorySpace<"The one address space">;

//--- Expressions

def : PrefixOperator<"<", (band $x, 0xff)>;
def : PrefixOperator<">", (band (shr $x, 8), 0xff)>;
def : FunctionOperator<".lobyte", (band $x, 0xff)>;
def : FunctionOperator<".hibyte", (band (shr $x, 8), 0xff)>;

// `&` and `^` bind as `*` does, `|` as `+` does, and truth is 1.
def : InfixOperator<"&",    (band $x, $y), 6>;
def : InfixOperator<"^",    (bxor $x, $y), 6>;
def : InfixOperator<".mod", (rem $x, $y),  6>;
def : InfixOperator<"|",    (bor $x, $y),  4>;
def : InfixOperator<"=",    (eq $x, $y),   3>;
def : InfixOperator<"<>",   (ne $x, $y),   3>;
def : InfixOperator<"<",    (lt $x, $y),   3>;
def : InfixOperator<">",    (gt $x, $y),   3>;
def : InfixOperator<"<=",   (le $x, $y),   3>;
def : InfixOperator<">=",   (ge $x, $y),   3>;

//--- Registers

def A : Register<"a">;
def X : Register<"x">;
def Y : Register<"y">;
def S : Register<"s">;  // The stack pointer.
def P : Register<"p">;  // The flags.

//--- Addressing modes

def : FormatOperand<"mode">;

def Byte : Int<8, hex = true>;
def Word : Int<16, hex = true>;

// An opcode is that of the operation, plus three bits for the mode.
class Mode<string name, int offset, list<Register> uses = []> : Format<name> {
  bits<8> op;
  let OpcodeOffset = offset;
  let Uses = uses;
}

class NoOperand<string name, int offset> : Mode<name, offset> {
  bits<8> Inst = op;
}

class ByteOperand<string name, int offset, dag syntax, list<Register> uses = [], Type type = Byte>
    : Mode<name, offset, uses> {
  bits<8> arg;
  bits<16> Inst = {arg, op};
  let InOperandList = (ins type:$arg);
  let Syntax = syntax;
}

class WordOperand<string name, int offset, dag syntax, list<Register> uses = [], Type type = Word>
    : Mode<name, offset, uses> {
  bits<16> arg;
  bits<24> Inst = {arg, op};
  let InOperandList = (ins type:$arg);
  let Syntax = syntax;
}

// An address takes one byte if it can. `z:` and `a:` insist on one size or the other.
defvar Short = (seq " ", (hidden "z:"), $arg);
defvar Long = (seq " ", (opt_if (lt $arg, 0x100), "a:"), $arg);

def Implied : NoOperand<"Implied", 0>;

let Accesses = [LoadFrom<Memory, Never>] in {
  def Accumulator : NoOperand<"Accumulator", 0x08> { let Syntax = (shown " a"); let Uses = [A]; let Defs = [A]; }
  def Immediate      : ByteOperand<"Immediate", 0x08, (seq " #", $arg)>;
  def IndexImmediate : ByteOperand<"Immediate", 0x00, (seq " #", $arg)>;
}

def ZeroPage       : ByteOperand<"ZeroPage",  0x04, Short>;
def ZeroPageX      : ByteOperand<"ZeroPageX", 0x14, (seq Short, ",x"), [X]>;
def ZeroPageY      : ByteOperand<"ZeroPageY", 0x14, (seq Short, ",y"), [Y]>;
def AbsoluteMode   : WordOperand<"Absolute",  0x0c, Long>;
def AbsoluteX      : WordOperand<"AbsoluteX", 0x1c, (seq Long, ",x"), [X]>;
def AbsoluteY      : WordOperand<"AbsoluteY", 0x18, (seq Long, ",y"), [Y]>;
def IndexAbsoluteY : WordOperand<"AbsoluteY", 0x1c, (seq Long, ",y"), [Y]>;
def IndirectX      : ByteOperand<"IndirectX", 0x00, (seq " (", $arg, ",x)"), [X]>;
def IndirectY      : ByteOperand<"IndirectY", 0x10, (seq " (", $arg, "),y"), [Y]>;

def Near : ByteOperand<"Relative", 0, (seq " ", $arg),
                       type = AsAddress<Relative<Int<8, signed = true, hex = true>, fromEnd = true>, 16>>;
def Far : WordOperand<"Absolute", 0, (seq " ", $arg), type = Absolute<Word>>;
def Indirect : WordOperand<"Indirect", 0x20, (seq " (", $arg, ")")> { let Accesses = [LoadFrom<Memory>]; }

//--- Instructions

class Op<int opcode, list<Format> modes, list<Register> uses, list<Register> defs, string summary> : Instruction {
  let Codes = [Code<Always, opcode>];
  let Formats = modes;
  let Uses = uses;
  let Defs = defs;
  let Summary = summary;
}

// The modes are tried in order, so the zero page comes before the rest of memory.
defvar Direct = [ZeroPage, AbsoluteMode];
defvar Indexed = Direct # [ZeroPageX, AbsoluteX];
defvar AnyAddress = Indexed # [AbsoluteY, IndirectX, IndirectY];
defvar AnyValue = [Immediate] # AnyAddress;
defvar Shifted = [Accumulator] # Indexed;
defvar Compared = [IndexImmediate] # Direct;

let Space = Memory, mayLoad = true in {
  def ORA : Op<0x01, AnyValue, [A],    [A, P], "Or with A">;
  def AND : Op<0x21, AnyValue, [A],    [A, P], "And with A">;
  def EOR : Op<0x41, AnyValue, [A],    [A, P], "Exclusive or with A">;
  def ADC : Op<0x61, AnyValue, [A, P], [A, P], "Add to A, with carry">;
  def SBC : Op<0xe1, AnyValue, [A, P], [A, P], "Subtract from A, with borrow">;
  def CMP : Op<0xc1, AnyValue, [A],    [P],    "Compare with A">;
  def CPX : Op<0xe0, Compared, [X],    [P],    "Compare with X">;
  def CPY : Op<0xc0, Compared, [Y],    [P],    "Compare with Y">;
  def BIT : Op<0x20, Direct,   [A],    [P],    "Test bits against A">;

  def LDA : Op<0xa1, AnyValue,                               [], [A, P], "Load A">;
  def LDX : Op<0xa2, Compared # [ZeroPageY, IndexAbsoluteY], [], [X, P], "Load X">;
  def LDY : Op<0xa0, Compared # [ZeroPageX, AbsoluteX],      [], [Y, P], "Load Y">;

  def PLA : Op<0x68, [Implied], [S], [S, A, P], "Pull A">;
  def PLP : Op<0x28, [Implied], [S], [S, P],    "Pull the flags">;
}

let Space = Memory, mayStore = true in {
  def STA : Op<0x81, AnyAddress,           [A], [], "Store A">;
  def STX : Op<0x82, Direct # [ZeroPageY], [X], [], "Store X">;
  def STY : Op<0x80, Direct # [ZeroPageX], [Y], [], "Store Y">;

  def PHA : Op<0x48, [Implied], [S, A], [S], "Push A">;
  def PHP : Op<0x08, [Implied], [S, P], [S], "Push the flags">;
}

let Space = Memory, mayLoad = true, mayStore = true in {
  def ASL : Op<0x02, Shifted, [],  [P], "Shift left">;
  def LSR : Op<0x42, Shifted, [],  [P], "Shift right">;
  def ROL : Op<0x22, Shifted, [P], [P], "Rotate left through the carry">;
  def ROR : Op<0x62, Shifted, [P], [P], "Rotate right through the carry">;
  def DEC : Op<0xc2, Indexed, [],  [P], "Decrement">;
  def INC : Op<0xe2, Indexed, [],  [P], "Increment">;
}

def DEX : Op<0xca, [Implied], [X], [X, P], "Decrement X">;
def DEY : Op<0x88, [Implied], [Y], [Y, P], "Decrement Y">;
def INX : Op<0xe8, [Implied], [X], [X, P], "Increment X">;
def INY : Op<0xc8, [Implied], [Y], [Y, P], "Increment Y">;

def TAX : Op<0xaa, [Implied], [A], [X, P], "Copy A to X">;
def TAY : Op<0xa8, [Implied], [A], [Y, P], "Copy A to Y">;
def TXA : Op<0x8a, [Implied], [X], [A, P], "Copy X to A">;
def TYA : Op<0x98, [Implied], [Y], [A, P], "Copy Y to A">;
def TSX : Op<0xba, [Implied], [S], [X, P], "Copy the stack pointer to X">;
def TXS : Op<0x9a, [Implied], [X], [S],    "Copy X to the stack pointer">;

def CLC : Op<0x18, [Implied], [], [P], "Clear the carry">;
def SEC : Op<0x38, [Implied], [], [P], "Set the carry">;
def CLI : Op<0x58, [Implied], [], [P], "Allow interrupts">;
def SEI : Op<0x78, [Implied], [], [P], "Mask interrupts">;
def CLV : Op<0xb8, [Implied], [], [P], "Clear the overflow flag">;
def CLD : Op<0xd8, [Implied], [], [P], "Leave decimal mode">;
def SED : Op<0xf8, [Implied], [], [P], "Enter decimal mode">;
def NOP : Op<0xea, [Implied], [], [],  "Do nothing">;

let Flow = ConditionalBranch in {
  def BPL : Op<0x10, [Near], [P], [], "Branch if plus">;
  def BMI : Op<0x30, [Near], [P], [], "Branch if minus">;
  def BVC : Op<0x50, [Near], [P], [], "Branch if there was no overflow">;
  def BVS : Op<0x70, [Near], [P], [], "Branch if there was an overflow">;
  def BCC : Op<0x90, [Near], [P], [], "Branch if the carry is clear">;
  def BCS : Op<0xb0, [Near], [P], [], "Branch if the carry is set">;
  def BNE : Op<0xd0, [Near], [P], [], "Branch if not zero">;
  def BEQ : Op<0xf0, [Near], [P], [], "Branch if zero">;
}

let Flow = Branch in
  def JMP : Op<0x4c, [Far, Indirect], [], [], "Jump">;

let Space = Memory, Flow = Call, mayStore = true in {
  def JSR : Op<0x20, [Far],     [S],    [S],    "Call a subroutine">;
  def BRK : Op<0x00, [Implied], [S, P], [S, P], "Call the interrupt handler"> { let mayLoad = true; }
}

let Space = Memory, Flow = Return, mayLoad = true in {
  def RTS : Op<0x60, [Implied], [S], [S],    "Return from a subroutine">;
  def RTI : Op<0x40, [Implied], [S], [S, P], "Return from an interrupt">;
}
