// Names that generated code, or Rust, has too.

include "isa/Isa.td"
include "isa/Views.td"

def Clash : IsaDefinition { let Alignment = 2; }
def : Processor<"p0", []>;

def OPTION : RegisterFile<["r"], 16>;
def REG : RegisterFile<["fn"], 16>;

def Plain : Format<"Plain"> {
  bits<4> op; bits<4> type; bits<4> rt; bits<3> check; bit Check;
  bits<16> Inst = {op, type, rt, check, Check};
  let OutOperandList = (outs Regs<OPTION>:$type);
  let InOperandList = (ins Regs<REG>:$rt, Default<Int<3>>:$check, Flag:$Check);
}

def Odd : Format<"Odd"> {
  bits<4> op; bits<4> self; bits<8> opcode;
  bits<16> Inst = {op, self, opcode};
  let InOperandList = (ins AnyOf<[Keywords<["Int", "Self", "WORDS"]>, Int<4>]>:$self, Int<8>:$opcode);
}

// A jump of two sizes.
def Near : Format<"Near"> {
  bits<4> op; bits<12> to;
  bits<16> Inst = {op, to};
  let InOperandList = (ins Relative<Int<12, signed = true>, fromEnd = true>:$to);
}
def Far : Format<"Far"> {
  bits<4> op; bits<16> to;
  bits<32> Inst = {to, op, 0b000000000000};
  let OpcodeOffset = 1;
  let InOperandList = (ins Relative<Int<16, signed = true>, fromEnd = true>:$to);
  let Suffix = ".far";
}

// One that only goes forward, and is longer than the shortest instruction.
def Forward : Format<"Forward"> {
  bits<4> op; bits<16> to;
  bits<32> Inst = {to, op, 0b000000000000};
  let InOperandList = (ins Relative<Int<16>, fromEnd = true>:$to);
}

def SKIP : Encoded<Forward, 6>;
def FINISH : Encoded<Plain, 0>;
def new : Encoded<Plain, 3>;
def MOVE : Encoded<Plain, 1>;
def View : Encoded<Odd, 2>;
def JUMP : Instruction { let Codes = [Code<Always, 4>]; let Formats = [Near, Far]; }

def : IntEnum<"Some", "Few */ [cases]", ["opcode"], [IntCase<"Other", "", 0>, IntCase<"high", "", 0x80, 0xff, first = 300>]>;
