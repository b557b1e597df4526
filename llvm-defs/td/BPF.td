// What the C++ of LLVM's BPF back end does.

include "isa/Hooks.td"

def : BackEnd {
  let ByteOrder = "little";
  let IsBiEndian = true;
  let HasText = true;
  let KnowsEffects = true;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let Nops = ["goto +0"];
}

//--- Layout

// The records have one number. Memory has these fields in a row, each in the byte order, which also decides which
// register has the low half of their byte.
defvar Opcode = (slice $Inst, 63, 56);
defvar Source = (slice $Inst, 55, 52);
defvar Destination = (slice $Inst, 51, 48);
defvar Offset = (slice $Inst, 47, 32);
defvar Immediate = (slice $Inst, 31, 0);

// A second slot has only an immediate.
defvar Unused = (ignored (zeros 32));

class Slots<dag source = Source> {
#ifdef BIG_ENDIAN
  dag One = (cat Opcode, Destination, source, Offset, Immediate);
#else
  dag One = (cat Immediate, Offset, source, Destination, Opcode);
#endif
}
class TwoSlots<dag immediate> {
#ifdef BIG_ENDIAN
  dag Both = (cat Slots<>.One, Unused, immediate);
#else
  dag Both = (cat immediate, Unused, Slots<>.One);
#endif
}

def : InstructionHook<["InstBPF"]> {
  let Except = ["JAL", "LD_imm64", "LD_pseudo"];
  let Inst = Slots<>.One;
}
def : InstructionHook<["LD_imm64"]> {
  let Inst = TwoSlots<(slice $imm, 63, 32)>.Both;
  let Operands = [Operand<["imm"], EitherSign<Signed<>>>];
}

// The text leaves out the second immediate, which is an offset into the value of a map.
def : InstructionHook<["LD_pseudo"]> {
  let Inst = TwoSlots<(slice $next_imm, 31, 0)>.Both;
  let Operands = [Operand<["imm"], EitherSign<>>, Operand<["next_imm"], Default<Int<32>>>];
}

//--- Operands

def Constant : Int<32, signed = true, eitherSign = true>;
def Distance : Relative<Int<32, signed = true>, unit = 8, fromEnd = true>;

// The records use one kind of operand for fields of any width. Only the immediate has a sign.
def : InstructionHook<["InstBPF"]> {
  let Except = ["LD_imm64", "LD_pseudo", "NOP"];
  let Operands = [Operand<["imm"], Constant>];
}
def : Hook<["printImm64Operand"]>;

def : Hook<["printBrTargetOperand"], Relative<Signed<>, unit = 8, fromEnd = true>, (first (with_sign $value), $value)>;
def : Hook<["printMemOperand"], syntax = (seq $base, " ", (with_spaced_sign $offset))>;
def : Hook<["decodeMemoryOpValue"],
           parts = (ins (as Inherited, (slice $value, 19, 16)):$base, (as Signed<>, (slice $value, 15, 0)):$offset)>;

//--- Narrow loads and stores

// With alu32, the same bytes name the low half of their register. Either name is read on any processor.
def : DecoderTable<["BPFALU32"], "+alu32">;
def : InstructionHook<["BPFALU32"]> { let Priority = 1; }

class EitherName<list<string> names, string operand> : InstructionHook<names> {
  let Operands = [Operand<[operand], syntax = (first $value, Members<"GPR32">:$value)>];
}
def : EitherName<["LDB", "LDH", "LDW"], "dst">;
def : EitherName<["STB", "STH", "STW"], "src">;

// The compiler writes `r1 = w2` for `w1 = w2`, which clears the high half.
def : InstructionHook<["MOV_32_64"]> { let Parsed = true; }

//--- Calls

// The field of the source register says what is called: 0 a helper, 1 a function of the program, 2 one of the kernel.
// Only the second kind has a distance. The text does not show the kind, but a label asks for that one.
def : InstructionHook<["JAL"]> {
  let Inst = Slots<(slice $kind, 3, 0)>.One;
  let Operands = [Operand<["kind"], Default<Int<4>>>, Operand<["BrDst"], Select<(eq $kind, 1), [Constant, Distance]>>];
}
def : Respelling<["JAL"], "call", (seq " ", (first Within<Constant, -2147483648, -1>:$BrDst,
                                                   (seq "+", Constant:$BrDst),
                                                   (seq (fix $kind, 1), (with_sign $BrDst))))> {
  let Printed = false;
  let Early = true;
}

//--- Effects

// Here the calling convention is part of the instruction set. The compiler's stack pointer, r11, is not.
defvar Arguments = !foreach(i, [1, 2, 3, 4, 5], Reg<"R" # i>);
def : InstructionHook<["JAL", "JALX"]> {
  let Uses = Arguments;
  let Defs = [Reg<"R0">] # Arguments;
  let NotTouched = ["R11"];
}
def : InstructionHook<["RET"]> { let Uses = [Reg<"R0">]; }
def : InstructionHook<["JMP", "JMPL", "JX"]> { let Flow = Branch; }

// Only the atomic operations that fetch change their register.
def : InstructionHook<["XADDW", "XADDW32", "XADDD", "XANDW32", "XANDD", "XORW32", "XORD", "XXORW32", "XXORD"]> {
  let Touches = [Writes<"dst", Never>];
}

// The compiler takes it to touch memory, but it only gives an address.
def : Accessing<["LD_pseudo"], Never, Never>;
foreach size = !range(4) in
  def : MovingBy<!shl(8, size), ["B", "H", "W", "D"][size], ["LD%*", "ST%*", "LD_ABS_%", "LD_IND_%", "*X*%", "*X*%32"]>;
