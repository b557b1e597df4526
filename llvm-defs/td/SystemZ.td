// What the C++ of LLVM's SystemZ back end does, in the GNU syntax.

include "isa/Hooks.td"

def : BackEnd {
  let ByteOrder = "big";
  let HasText = true;
  let KnowsEffects = true;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let WordSize = 2;
  let Nops = ["nopr %r7"];
}
def : RegisterSpelling<["Register"], prefix = "%">;

// The printer uses no aliases.
def : AliasHook<["*"]> { let Printed = false; }

// Every label is in the same file, so a call needs no stub.
foreach name = ["@PLT", "@plt"] in
  def : PostfixOperator<name, (expr $x), level = 7>;

// The two highest bits of the first byte give the length.
foreach top = 0...3 in
  def : Length<[2, 4, 4, 6][top]> { let Pattern{7-6} = top; }

//--- Registers

// Any register may be given by its bare number.
def : Hook<["RegisterOperand"], syntax = (first $value, Int<4>:$value)>;

// The forms behind the `.insn` directive take the number of any kind of register.
def : Hook<["AnyReg"], Int<4>>;

// The floating-point registers are the left halves of the first vector registers, and here either name will do.
def : Hook<["VR16", "VR32", "VR64", "VR128"],
           syntax = (first $value, Members<"VR128Bit">:$value, Members<"FP64Bit">:$value, Int<5>:$value)>;

// In an address, 0 means no register, even if it is written as %r0.
def : Hook<["ADDR32", "ADDR64"], Default<AnyOf<[Inherited, Union<[At<0, Absent>]>]>>,
           (first (seq (prefer (ne $value, 0)), $value), Int<4>:$value, Members<"GR64Bit">:$value)>;

//--- Numbers

// The decoder of a narrow mask refuses a field with higher bits set.
foreach width = [1, 2, 3, 4, 8, 12, 16, 32, 48] in {
  def : Hook<["decodeU" # width # "ImmOperand"], Int<width>>;
  def : Hook<["printU" # width # "ImmOperand"]>;
}
def : Hook<["decodeS8ImmOperand", "decodeS16ImmOperand", "decodeS20ImmOperand", "decodeS32ImmOperand"], Signed<>>;
def : Hook<["printS8ImmOperand", "printS16ImmOperand", "printS32ImmOperand"]>;
class decodeLenOperand<int width> : Hook<[], Int<width, bias = 1>>;

def : Hook<["decodePC12DBLBranchOperand", "decodePC16DBLBranchOperand", "decodePC24DBLBranchOperand",
            "decodePC32DBLBranchOperand", "decodePC32DBLOperand"], Relative<Scaled<Signed<>, 2>>>;
def : Hook<["printPCRelOperand", "printPCRelTLSOperand"], syntax = (seq $value)>;

// Only the compiler's own forms have this operand. Each condition is an instruction for the assembler.
def : Hook<["printCond4Operand"],
           Keywords<["", "o", "h", "nle", "l", "nhe", "lh", "ne", "e", "nlh", "he", "nl", "le", "nh", "no"]>>;

// Some mnemonics stand for flags in an operand. Those are not printed, but the text may repeat them.
class ImpliesFlags<list<string> names, string operand, list<int> flags> : InstructionHook<names> {
  let Operands = [Operand<[operand], syntax = !con((first $value),
      !dag(first, !foreach(set, flags, (as Scaled<Inherited, 1, set>, $value)), ?))>];
}
def : ImpliesFlags<["RISBGZ*", "RISBGNZ*"], "I4", [128]>;
def : ImpliesFlags<["WC??B", "WCDLGB", "WCELFB", "WCLFEB", "WCLGDB", "WFI?B", "WFLR?", "WLEDB"], "M4", [8]>;
foreach name = ["VFAE", "VSTRC"] in {
  defvar mask = !if(!eq(name, "VFAE"), "M5", "M6");
  def : ImpliesFlags<[name # "?S"], mask, [1]>;
  def : ImpliesFlags<[name # "Z?"], mask, [2]>;
  def : ImpliesFlags<[name # "Z?S"], mask, [1, 2, 3]>;
}

//--- Addresses

def : Hook<["printBDAddrOperand"], syntax = (seq $disp, (opt "(", $base, ")")), parts = (ins $base, $disp)>;

// A register by itself is the base: 8(%r2), 8(%r1,%r2), 8(%r1,0). On either side of the comma, 0 may be left out.
def : Hook<["printBDXAddrOperand", "printLXAAddrOperand"], parts = (ins $base, $disp, $index),
           syntax = (seq $disp, (opt "(", (first (seq (prefer (ne $index, 0)), $index, ",", (shown $base)),
                                                 (seq (hidden ","), $base)), ")"))>;

def : Hook<["printBDVAddrOperand"], parts = (ins $base, $disp, $index),
           syntax = (seq $disp, "(", (first (operand "index"), Int<5>:$index), ",", (shown $base), ")")>;

// The length is a number or a register.
def : Hook<["printBDLAddrOperand", "printBDRAddrOperand"], parts = (ins $base, $disp, $length),
           syntax = (seq $disp, "(", $length, (opt ",", (shown $base)), ")")>;

include "SystemZEffects.td"
