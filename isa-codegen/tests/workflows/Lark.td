// A small instruction set with two generations. Tests change it by replacing text.

include "isa/Isa.td"

def Lark : IsaDefinition { let Alignment = 2; }

def One : Generation<"one", "The first generation">;
def Two : Generation<"two", "The second generation">;
def Multiply : Feature<"mul", "A multiplier">;
def Extra : Feature<"extra", "An option that no processor has by default">;
def : Processor<"lark1", [One]>;
def : Processor<"lark2", [Two], ["skylark"]>;
def : Processor<"lark2m", [Two, Multiply]>;

def R : RegisterFile<["r"], 16>;
def Carry : Register<"carry">;

def RR : Format<"RR"> {
  bits<8> op; bits<4> rd; bits<4> rs;
  bits<16> Inst = {op, rd, rs};
  let OutOperandList = (outs Regs<R>:$rd);
  let InOperandList = (ins Regs<R, limit = 12>:$rs);
}

def RI : Format<"RI"> {
  bits<8> op; bits<4> rd; bits<20> value;
  bits<32> Inst = {value{19-4}, op, rd, value{3-0}};
  let OutOperandList = (outs Regs<R>:$rd);
  let InOperandList = (ins Int<20>:$value);
  let Syntax = (seq " ", $rd, ", #", $value);
  let Rules = [Rule<(ne $value, 7), "seven is reserved">];
}

def Pair : Format<"Pair"> {
  bits<8> op; bits<1> first; bits<7> zero;
  bits<16> Inst = {op, zero, first};
  let InOperandList = (ins Union<[At<0, Operation<"ADD", "add">>, At<1, Operation<"SUB", "sub">>]>:$first);
}

let Family = "ALU" in {
  def ADD : Instruction { let Codes = [Code<(and One), 0x01>, Code<(and Two), 0x11>]; let Formats = [RR]; }
  def SUB : Encoded<RR, 0x02> { let Spellings = [Alias<Always, "minus">]; }
  def MUL : Encoded<RR, 0x03> { let When = (and Multiply); }
  def POW : Encoded<RR, 0x04> { let When = (and Extra); }
}
let Family = "Memory" in
def LOAD : Encoded<RI, 0x20> { let mayLoad = true; let Summary = "Load <a> & </script>"; }
let Family = "Meta" in
def TWICE : Encoded<Pair, 0x30>;
