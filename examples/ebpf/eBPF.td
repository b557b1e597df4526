// Little-endian eBPF, version 4 (RFC 9669), in the syntax of `llvm-mc -triple=bpfel -mcpu=v4`.
// Most instructions have no mnemonic: `r1 += r2`, `if r1 > 5 goto done`.

include "isa/Isa.td"

def EBPF : IsaDefinition {
  let Alignment = 8;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let RegisterRange = "";
  let Nops = ["goto +0"];
}

def : Processor<"v4", []>;
def Memory : MemorySpace<"The stack, the context and maps">;
def Packet : MemorySpace<"The socket buffer that r6 points to">;

//--- Operands

// r11 is not for programs: only the kernel's own rewrites use it.
def R : RegisterFile<["r"], 12, width = 64>;
foreach i = 0...6 in
  def "R" # i : NamedSpan<"r" # i, R, i>;

def Gpr : Regs<R>;
def LowHalf : Keywords<!foreach(i, !range(12), "w" # i)>;

def Imm32 : Int<32, signed = true, eitherSign = true>;
def Offset : Int<16, signed = true>;
class Jump<int width> : Relative<Int<width, signed = true>, unit = 8, fromEnd = true>;

// An operation works on whole registers or on their low halves, which are the same registers under other names.
class Width<int alu, int jump, string r0, dag dst, dag src> {
  int AluClass = alu;
  int JumpClass = jump;
  string R0 = r0;
  dag Dst = dst;
  dag Src = src;
}
def W64 : Width<7, 5, "r0", (seq $dst), (seq $src)>;
def W32 : Width<4, 6, "w0", (seq LowHalf:$dst), (seq LowHalf:$src)>;

//--- The layout

// Fields that are no operands are zero, unless a format sets them.
class Slot<string name, dag results, dag inputs, dag syntax> : Format<name> {
  bits<8> op;
  bits<4> dst;
  bits<4> src;
  bits<16> off;
  bits<32> imm;
  bits<64> Inst = {imm, off, src, dst, op};
  let OutOperandList = results;
  let InOperandList = inputs;
  let Syntax = syntax;
}

class Insn<int opcode, list<Format> formats, string summary, string mnemonic = ""> : Instruction {
  let Mnemonic = mnemonic;
  let Codes = [Code<Always, opcode>];
  let Formats = formats;
  let Summary = summary;
}

// Added to an opcode whose second operand is a register.
defvar FromRegister = 0x08;

//--- Arithmetic

// `variant` tells apart operations that share an opcode.
class AluReg<Width w, string sign, dag old, int variant>
    : Slot<"Register", (outs Gpr:$dst), !con(old, (ins Gpr:$src)), (seq w.Dst, sign, w.Src)> {
  let OpcodeOffset = FromRegister;
  let off = variant;
}
class AluImm<Width w, string sign, dag old, int variant>
    : Slot<"Immediate", (outs Gpr:$dst), !con(old, (ins Imm32:$imm)), (seq w.Dst, sign, $imm)> {
  let off = variant;
}

multiclass Alu<int base, string sign, string summary, int variant = 0, dag old = (ins Gpr:$dst)> {
  defvar text = " " # sign # " ";
  def _64 : Insn<!or(base, W64.AluClass), [AluReg<W64, text, old, variant>, AluImm<W64, text, old, variant>], summary>;
  def _32 : Insn<!or(base, W32.AluClass), [AluReg<W32, text, old, variant>, AluImm<W32, text, old, variant>], summary>;
}

defm ADD  : Alu<0x00, "+=",   "Add">;
defm SUB  : Alu<0x10, "-=",   "Subtract">;
defm MUL  : Alu<0x20, "*=",   "Multiply">;
defm DIV  : Alu<0x30, "/=",   "Divide, unsigned">;
defm SDIV : Alu<0x30, "s/=",  "Divide, signed", variant = 1>;
defm OR   : Alu<0x40, "|=",   "Or">;
defm AND  : Alu<0x50, "&=",   "And">;
defm LSH  : Alu<0x60, "<<=",  "Shift left">;
defm RSH  : Alu<0x70, ">>=",  "Shift right, filling with zeros">;
defm MOD  : Alu<0x90, "%=",   "Remainder, unsigned">;
defm SMOD : Alu<0x90, "s%=",  "Remainder, signed", variant = 1>;
defm XOR  : Alu<0xa0, "^=",   "Exclusive or">;
defm MOV  : Alu<0xb0, "=",    "Copy", old = (ins)>;
defm ARSH : Alu<0xc0, "s>>=", "Shift right, filling with the sign">;

class Extend<Width w, int width> : AluReg<w, " = (s" # width # ")", (ins), width>;
def MOVSX64 : Insn<0xb7, [Extend<W64, 8>, Extend<W64, 16>, Extend<W64, 32>], "Copy, and extend the sign">;
def MOVSX32 : Insn<0xb4, [Extend<W32, 8>, Extend<W32, 16>], "Copy, and extend the sign">;

// The register is written twice, and both must agree.
class InPlace<Width w, string sign, int width = 0>
    : Slot<"InPlace", (outs Gpr:$dst), (ins Gpr:$dst), (seq w.Dst, " = " # sign, w.Dst)> {
  let imm = width;
}
def NEG64 : Insn<0x87, [InPlace<W64, "-">], "Negate">;
def NEG32 : Insn<0x84, [InPlace<W32, "-">], "Negate">;

class Swap<int opcode, string name, string summary>
    : Insn<opcode, !foreach(width, [16, 32, 64], InPlace<W64, name # width # " ", width>), summary>;
def LE    : Swap<0xd4, "le",    "Convert to little-endian">;
def BE    : Swap<0xdc, "be",    "Convert to big-endian">;
def BSWAP : Swap<0xd7, "bswap", "Reverse the bytes">;

def Cast : Slot<"Cast", (outs Gpr:$dst), (ins Gpr:$src, Int<16>:$to, Int<16>:$from),
                (seq $dst, " = addr_space_cast(", $src, ", ", $to, ", ", $from, ")")> {
  bits<16> to;
  bits<16> from;
  let imm = {to, from};
  let off = 1;
}
def ADDR_SPACE_CAST : Insn<0xbf, [Cast], "Move a pointer to another address space">;

//--- Constants of 64 bits, which take two slots

class Wide<string name, dag inputs, dag syntax> : Format<name> {
  bits<8> op;
  bits<4> dst;
  bits<4> src;
  bits<64> imm;
  bits<128> Inst;
  let Inst{15-0} = {src, dst, op};
  let Inst{31-16} = 0;
  let Inst{63-32} = imm{31-0};
  let Inst{95-64} = 0;
  let Inst{127-96} = imm{63-32};
  let OutOperandList = (outs Gpr:$dst);
  let InOperandList = inputs;
  let Syntax = syntax;
}
def Imm64 : Int<64, signed = true, eitherSign = true>;
def PseudoKind : Union<[Alt<1, 15, Int<4, bias = 1>>]>;

def LDDW : Insn<0x18, [Wide<"Constant", (ins Imm64:$imm), (seq $dst, " = ", $imm, " ll")>], "Load a constant">;
def LD_PSEUDO : Insn<0x18, [Wide<"Pseudo", (ins PseudoKind:$src, Imm64:$imm), (seq " ", $dst, ", ", $src, ", ", $imm)>],
                     "Load what the loader resolves, such as a map", "ld_pseudo">;

//--- Memory

// Values of less than 64 bits go by the name of the low half, but LLVM takes the register's too.
def Narrow : Width<0, 0, "w0", (first LowHalf:$dst, $dst), (first LowHalf:$src, $src)>;

class Size<int sizeCode, int width, Width w> {
  int Code = sizeCode;
  int Bits = width;
  Width Value = w;
}
defvar Sizes = [Size<0x10, 8, Narrow>, Size<0x08, 16, Narrow>, Size<0x00, 32, Narrow>, Size<0x18, 64, W64>];

defvar Source = (seq $src, " ", (with_spaced_sign $off));
defvar Destination = (seq $dst, " ", (with_spaced_sign $off));

class Load<dag syntax, int operation = 0> : Slot<"Load", (outs Gpr:$dst), (ins Gpr:$src, Offset:$off), syntax> {
  let imm = operation;
}
class Store<dag syntax, int operation = 0, dag results = (outs)>
    : Slot<"Store", results, (ins Gpr:$dst, Offset:$off, Gpr:$src), syntax> {
  let imm = operation;
}
class StoreImm<dag syntax> : Slot<"StoreImmediate", (outs), (ins Gpr:$dst, Offset:$off, Imm32:$imm), syntax>;
class FromPacket<string pointer, dag inputs, dag offset>
    : Slot<"Packet", (outs), inputs, (seq "r0 = *" # pointer # "skb[", offset, "]")>;

foreach size = Sizes in {
  defvar w = size.Value;
  defvar exact = !if(!eq(size.Bits, 64), W64, W32);
  defvar pointer = "(u" # size.Bits # " *)";
  defvar loaded = (seq pointer # "(", Source, ")");
  defvar stored = (seq pointer # "(", Destination, ")");
  defvar acquire = (seq exact.Dst, " = load_acquire(", loaded, ")");
  defvar release = (seq "(", stored, ", ", exact.Src, ")");

  let Space = Memory, mayLoad = true in {
    def LDX # size.Bits : Insn<!or(0x61, size.Code), [Load<(seq w.Dst, " = *", loaded)>], "Load">;
    def LOAD_ACQUIRE # size.Bits : Insn<!or(0xc3, size.Code), [Load<acquire, 0x100>], "Load, and acquire">;
  }
  let Space = Memory, mayStore = true in {
    def STX # size.Bits : Insn<!or(0x63, size.Code), [Store<(seq "*", stored, " = ", w.Src)>], "Store a register">;
    def ST # size.Bits : Insn<!or(0x62, size.Code), [StoreImm<(seq "*", stored, " = ", $imm)>], "Store a constant">;
    def STORE_RELEASE # size.Bits
        : Insn<!or(0xc3, size.Code), [Store<release, 0x110>], "Release, and store", "store_release">;
  }

  if !lt(size.Bits, 64) then {
    defvar extended = (seq $dst, " = *(s" # size.Bits # " *)(", Source, ")");
    let Space = Memory, mayLoad = true in
      def LDXS # size.Bits : Insn<!or(0x81, size.Code), [Load<extended>], "Load, and extend the sign">;

    let Space = Packet, mayLoad = true, Uses = [R6], Defs = [R0, R1, R2, R3, R4, R5] in {
      def LD_IND # size.Bits
          : Insn<!or(0x40, size.Code), [FromPacket<pointer, (ins Gpr:$src), (seq $src)>], "Load from the packet">;
      def LD_ABS # size.Bits
          : Insn<!or(0x20, size.Code), [FromPacket<pointer, (ins Imm32:$imm), (seq $imm)>], "Load from the packet">;
    }
  }
}

//--- Atomic operations, which `imm` names

defvar Fetch = 0x01;
defvar Old = (outs Gpr:$src);

let Space = Memory, mayLoad = true, mayStore = true, isAtomic = true in
foreach size = [Size<0x00, 32, W32>, Size<0x18, 64, W64>] in {
  defvar opcode = !or(0xc3, size.Code);
  defvar w = size.Value;
  defvar place = (seq "(u" # size.Bits # " *)(", Destination, ")");

  foreach i = 0...3 in {
    defvar name = ["add", "or", "and", "xor"][i];
    defvar sign = [" += ", " |= ", " &= ", " ^= "][i];
    defvar operation = [0x00, 0x40, 0x50, 0xa0][i];
    defvar fetch = (seq w.Src, " = atomic_fetch_" # name # "(", place, ", ", w.Src, ")");
    def ATOMIC_ # !toupper(name) # size.Bits
        : Insn<opcode, [Store<(seq " *", place, sign, w.Src), operation>], "Update memory", "lock">;
    def ATOMIC_FETCH_ # !toupper(name) # size.Bits
        : Insn<opcode, [Store<fetch, !or(operation, Fetch), Old>], "Update memory, and return the old value">;
  }

  defvar xchg = !if(!eq(size.Bits, 32), "xchg32_32(", "xchg_64(");
  def XCHG # size.Bits
      : Insn<opcode, [Store<(seq w.Src, " = " # xchg, Destination, ", ", w.Src, ")"), 0xe1, Old>], "Exchange">;
  let Uses = [R0], Defs = [R0] in
    def CMPXCHG # size.Bits
        : Insn<opcode, [Store<(seq w.R0 # " = cmp" # xchg, Destination, ", " # w.R0 # ", ", w.Src, ")"), 0xf1>],
               "Exchange, if memory holds r0">;
}

//--- Jumps

defvar Near = (first (with_sign $off), $off);

class IfReg<Width w, string test>
    : Slot<"Register", (outs), (ins Gpr:$dst, Gpr:$src, Jump<16>:$off),
           (seq " ", w.Dst, test, w.Src, " goto ", Near)> {
  let OpcodeOffset = FromRegister;
}
class IfImm<Width w, string test>
    : Slot<"Immediate", (outs), (ins Gpr:$dst, Imm32:$imm, Jump<16>:$off),
           (seq " ", w.Dst, test, $imm, " goto ", Near)>;

let Flow = ConditionalBranch in
multiclass Compare<int base, string sign, string summary> {
  defvar test = " " # sign # " ";
  def _64 : Insn<!or(base, W64.JumpClass), [IfReg<W64, test>, IfImm<W64, test>], summary, "if">;
  def _32 : Insn<!or(base, W32.JumpClass), [IfReg<W32, test>, IfImm<W32, test>], summary, "if">;
}

defm JEQ  : Compare<0x10, "==",  "Jump if equal">;
defm JGT  : Compare<0x20, ">",   "Jump if above">;
defm JGE  : Compare<0x30, ">=",  "Jump if above or equal">;
defm JSET : Compare<0x40, "&",   "Jump if any of the bits is set">;
defm JNE  : Compare<0x50, "!=",  "Jump if not equal">;
defm JSGT : Compare<0x60, "s>",  "Jump if greater">;
defm JSGE : Compare<0x70, "s>=", "Jump if greater or equal">;
defm JLT  : Compare<0xa0, "<",   "Jump if below">;
defm JLE  : Compare<0xb0, "<=",  "Jump if below or equal">;
defm JSLT : Compare<0xc0, "s<",  "Jump if less">;
defm JSLE : Compare<0xd0, "s<=", "Jump if less or equal">;

def ToOffset   : Slot<"Near",     (outs), (ins Jump<16>:$off), (seq " ", Near)>;
def ToImm      : Slot<"Far",      (outs), (ins Jump<32>:$imm), (seq " ", (first (with_sign $imm), $imm))>;
def ToRegister : Slot<"Register", (outs), (ins Gpr:$dst),      (seq " ", $dst)>;

let Flow = Branch in {
  def GOTO  : Insn<0x05, [ToOffset],   "Jump", "goto">;
  def GOTOL : Insn<0x06, [ToImm],      "Jump far", "gotol">;
  def GOTOX : Insn<0x0d, [ToRegister], "Jump to the address in a register", "gotox">;
}
let Flow = ConditionalBranch in
  def MAY_GOTO : Insn<0xe5, [ToOffset], "Jump once the program's budget of iterations is spent", "may_goto">;

// LLVM prints all three kinds of call alike. Here a label or a sign marks a function of the program, and the kernel's
// own functions have a mnemonic.
def ToFunction : Slot<"Function", (outs), (ins Jump<32>:$imm), (seq " ", (with_sign $imm))> { let src = 1; }
def ToHelper   : Slot<"Helper",   (outs), (ins Int<32>:$imm),  (seq " ", $imm)>;
def ToKernel   : Slot<"Kernel",   (outs), (ins Imm32:$imm),    (seq " ", $imm)> { let src = 2; }

let Flow = Call, Uses = [R1, R2, R3, R4, R5], Defs = [R0, R1, R2, R3, R4, R5] in {
  def CALL       : Insn<0x85, [ToFunction, ToHelper], "Call a function of the program, or a helper", "call">;
  def CALL_KFUNC : Insn<0x85, [ToKernel],   "Call a function of the kernel, by its BTF id", "call_kfunc">;
  def CALLX      : Insn<0x8d, [ToRegister], "Call the address in a register", "callx">;
}
let Flow = Return, Uses = [R0] in
  def EXIT : Insn<0x95, [Slot<"Plain", (outs), (ins), (seq)>], "Return r0", "exit">;
