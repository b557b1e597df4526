// Wren with aliases, a compressed form, a table of names, and operands whose C++ a side file explains.

include "Wren.td"

class Printed<string printer, string decoder = ""> : Operand<"OPERAND_IMMEDIATE", decoder = decoder> {
  string PrintMethod = printer;
}
class InstAlias<string text, dag result, int priority = 1> {
  string AsmString = text;
  dag ResultInst = result;
  int EmitPriority = priority;
  list<Predicate> Predicates = [];
}
class MnemonicAlias<string from, string to> {
  string FromMnemonic = from;
  string ToMnemonic = to;
}
class CompressPat<dag long, dag short> {
  dag Input = long;
  dag Output = short;
}
class ProcessorAlias<string name, string meant> {
  string Name = name;
  string Alias = meant;
}
class Port<string name, int number, string needs = ""> {
  string Name = name;
  int Encoding = number;
  string Requires = needs;
}

def : ProcessorAlias<"finch", "wren2">;
def : Port<"timer", 1>;
def : Port<"carry", 2, "{ Wren::FeatureMul }">;

def words : Printed<"printScaled<4>", "decodeSigned<4>">;
def long : Printed<"", "decodeSigned<32>">;
def port : Printed<"printPort">;
def colour : Printed<"printColour">;
def shift : Printed<"printShift">;
def Stack : RegisterClass<(add R11)>;

class WithNumber<bits<8> opcode, Operand kind, string name>
    : Short<opcode, (outs GPR:$rd), (ins kind:$n), name # " $rd, $n"> {
  bits<4> rd;
  bits<4> n;
  let Inst{7-0} = {rd, n};
}
def SET_SHORT : WithNumber<0x40, words, "set.s">;
def IN : WithNumber<0x41, port, "in">;
def PAINT : WithNumber<0x42, colour, "paint">;
def ROLL : WithNumber<0x43, shift, "roll">;

def SET : Instruction<(outs GPR:$rd), (ins long:$n), "set $rd, $n"> {
  bits<4> rd;
  bits<32> n;
  bits<48> Inst = {0xc1{7-0}, rd, 0b0000, n};
  let Size = 6;
}
def JUMP : Short<0x44, (outs), (ins GPR:$to, Stack:$sp), "jump $to, $sp"> {
  bits<4> to;
  let Inst{7-0} = {0b0000, to};
}

// The operand is from 16 to 31.
def HIGH : Short<0x45, (outs), (ins imm:$n), "high $n"> {
  bits<5> n;
  let n{4} = 1;
  let Inst{7-0} = {0b000, n};
}

def : InstAlias<"double $rd", (ADD GPR:$rd, GPR:$rd)>;
def : InstAlias<"clear $rd", (SET GPR:$rd, 0)>;
def : InstAlias<"ticks $rd", (IN GPR:$rd, 1), 0>;
let Predicates = [HasMul] in def : InstAlias<"overflow $rd", (IN GPR:$rd, 3)>;
def : InstAlias<"peek $rd, $base", (LOAD GPR:$rd, (address Base:$base, 0)), 0>;
def : MnemonicAlias<"plus", "add">;
def : InstAlias<"idle", (SET R0, 0), 2>;
def : CompressPat<(SET Base:$rd, words:$n), (SET_SHORT Base:$rd, words:$n)>;
