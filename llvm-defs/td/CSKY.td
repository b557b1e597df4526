// What the C++ of LLVM's CSKY back end adds to its CSKY.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
def : HighWordFirst<["*"]>;
def : Length<4> { let Pattern{15-14} = 3; }

// Where a processor has both floating-point units, the newer one counts.
def : InstructionHook<["FPUV3"]> { let Priority = 1; }

class decodeUImmOperand<int width, int shift> : Hook<[], Scaled<Inherited, !shl(1, shift)>>;
class decodeOImmOperand<int width> : Hook<[], Scaled<Inherited, 1, 1>>;
def : Hook<["uimm5_msb_size"], Raw>;

def Distance : Relative<Scaled<Signed<>, 2>>;
def : Hook<["br_symbol", "br_symbol_16bit", "call_symbol"], Distance>;
def : InstructionHook<["GRS32"]> { let Operands = [Operand<["offset"], Distance>]; }

def : InstructionHook<["JMP16", "JMP32"]> { let Flows = [FlowIf<(eq $rx, 15), Return>]; }
def : InstructionHook<["POP16"]> { let Flow = Return; }
