// An invented instruction set whose highest bits come first in memory, with instructions of two sizes.

include "isa/Isa.td"

def Egret : IsaDefinition {
  let Alignment = 2;
  let BigEndian = true;
}
def : Processor<"egret1", []>;
def R : RegisterFile<["r"], 16>;

class Immediate<int width> : Format<"Imm" # width> {
  bits<4> op; bits<4> rd; bits<24> imm;
  let OutOperandList = (outs Regs<R>:$rd);
  let InOperandList = (ins Int<width, signed = true>:$imm);
}
def Short : Immediate<8>  { bits<16> Inst = {op, rd, imm{7-0}}; }
def Long  : Immediate<24> { bits<32> Inst = {op, rd, imm}; }

def LI : Instruction { let Codes = [Code<Always, 1, [Short]>, Code<Always, 2, [Long]>]; }

// The pattern is little-endian all the same, so these are the first four bits in memory.
def : Length<4> { let Pattern{7-4} = 0xf; }
