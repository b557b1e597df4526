// Kite: a small 16-bit instruction set. docs/tutorial.md builds it step by step.

include "isa/Isa.td"

def Kite : IsaDefinition { let Alignment = 2; }

def Multiply : Feature<"mul", "A hardware multiplier">;
def : Processor<"kite1", []>;
def : Processor<"kite2", [Multiply]>;

def R : RegisterFile<["r"], 16>;
def Reg : Regs<R>;

def ThreeRegisters : Format<"RRR"> {
  bits<4> op; bits<4> rd; bits<4> ra; bits<4> rb;
  bits<16> Inst = {op, rd, ra, rb};
  let OutOperandList = (outs Reg:$rd);
  let InOperandList = (ins Reg:$ra, Reg:$rb);
}

def ADD : Encoded<ThreeRegisters, 0x1>;
def SUB : Encoded<ThreeRegisters, 0x2>;
def MUL : Encoded<ThreeRegisters, 0x3> { let When = (and Multiply); }

def Immediate : Format<"RI"> {
  bits<4> op; bits<4> rd; bits<8> value;
  bits<16> Inst = {op, rd, value};
  let OutOperandList = (outs Reg:$rd);
  let InOperandList = (ins Int<8, signed = true>:$value);
}

def Address : Format<"RM"> {
  bits<4> op; bits<4> rd; bits<4> base; bits<5> offset;
  bits<16> Inst = {op, rd, base, offset{4-1}};
  let OutOperandList = (outs Reg:$rd);
  let InOperandList = (ins Reg:$base, Default<Int<5>>:$offset);
  let Syntax = (seq " ", $rd, ", [", $base, (opt " + ", $offset), "]");
}

def Jump : Format<"RJ"> {
  bits<4> op; bits<4> ra; bits<8> target;
  bits<16> Inst = {op, ra, target};
  let InOperandList = (ins Reg:$ra, Relative<Int<8, signed = true>, unit = 2>:$target);
}

def LI   : Encoded<Immediate, 0x4>;
def LOAD : Encoded<Address,   0x5> { let mayLoad = true; }
def BNZ  : Encoded<Jump,      0x6> { let Flow = ConditionalBranch; }
