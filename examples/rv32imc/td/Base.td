// The instructions of 32 bits: RV32I, and the M extension.

//--- Formats. `major` is the opcode in bits 6-0, and `op` the function code within it.

class Word<string name, bits<7> major> : Format<name> {
  bits<5> rd; bits<5> rs1; bits<5> rs2;
  bits<32> Inst;
  let Inst{6-0} = major;
}

def R : Word<"R", 0b0110011> {
  bits<10> op;
  let Inst{31-7} = {op{9-3}, rs2, rs1, op{2-0}, rd};
  let OutOperandList = (outs AnyX:$rd);
  let InOperandList = (ins AnyX:$rs1, AnyX:$rs2);
}

def Shift : Word<"I", 0b0010011> {
  bits<10> op; bits<5> shamt;
  let Inst{31-7} = {op{9-3}, shamt, rs1, op{2-0}, rd};
  let OutOperandList = (outs AnyX:$rd);
  let InOperandList = (ins AnyX:$rs1, Int<5>:$shamt);
}

class I<bits<7> major> : Word<"I", major> {
  bits<3> op; bits<12> imm;
  let Inst{31-7} = {imm, rs1, op, rd};
  let OutOperandList = (outs AnyX:$rd);
  let InOperandList = (ins AnyX:$rs1, Signed<12>:$imm);
}
class IAddress<bits<7> major> : I<major> { let Syntax = (seq " ", $rd, ", ", $imm, "(", $rs1, ")"); }

def S : Word<"S", 0b0100011> {
  bits<3> op; bits<12> imm;
  let Inst{31-7} = {imm{11-5}, rs2, rs1, op, imm{4-0}};
  let InOperandList = (ins AnyX:$rs2, AnyX:$rs1, Signed<12>:$imm);
  let Syntax = (seq " ", $rs2, ", ", $imm, "(", $rs1, ")");
}

def B : Word<"B", 0b1100011> {
  bits<3> op; bits<13> offset;
  let Inst{31-7} = {offset{12}, offset{10-5}, rs2, rs1, op, offset{4-1}, offset{11}};
  let InOperandList = (ins AnyX:$rs1, AnyX:$rs2, Target<13>:$offset);
}

// These two have no function code, so `op` is the major opcode.
class Upper<string name> : Format<name> {
  bits<7> op; bits<5> rd;
  bits<32> Inst;
  let Inst{11-0} = {rd, op};
  let OutOperandList = (outs AnyX:$rd);
}

def U : Upper<"U"> {
  bits<20> imm;
  let Inst{31-12} = imm;
  let InOperandList = (ins Int<20>:$imm);
}

def J : Upper<"J"> {
  bits<21> offset;
  let Inst{31-12} = {offset{20}, offset{10-1}, offset{11}, offset{19-12}};
  let InOperandList = (ins Target<21>:$offset);
  let Flows = [FlowIf<(is $rd, X0), Branch>];
}

// A jump that keeps no link is no call.
def IJump : IAddress<0b1100111> {
  let Flows = [FlowIf<(and (is $rd, X0), (is $rs1, X1), (eq $imm, 0)), Return>, FlowIf<(is $rd, X0), Branch>];
}

// `rd`, `funct3` and `rs1` are no operands here, so they must be zero.
class Bare<bits<7> major> : Word<"I", major> {
  bits<12> op; bits<3> funct3;
  let Inst{31-7} = {op, rs1, funct3, rd};
}

def Fence : Word<"I", 0b0001111> {
  bits<4> op; bits<4> pred; bits<4> succ; bits<3> funct3;
  let Inst{31-7} = {op, pred, succ, rs1, funct3, rd};
  let InOperandList = (ins FenceSet:$pred, FenceSet:$succ);
}

//--- Instructions

class Op<Format format, int opcode, string summary> : Encoded<format, opcode> {
  let Mnemonic = !subst("_", ".", !tolower(NAME));
  let Summary = summary;
}

let Family = "I" in {
  def LUI   : Op<U, 0b0110111, "Load an upper immediate">;
  def AUIPC : Op<U, 0b0010111, "Add an upper immediate to the program counter">;

  let Flow = Call in {
    def JAL  : Op<J, 0b1101111, "Jump and link">;
    def JALR : Op<IJump, 0,     "Jump to a register and link">;
  }

  let Flow = ConditionalBranch in {
    def BEQ  : Op<B, 0b000, "Branch if equal">;
    def BNE  : Op<B, 0b001, "Branch if not equal">;
    def BLT  : Op<B, 0b100, "Branch if less">;
    def BGE  : Op<B, 0b101, "Branch if greater or equal">;
    def BLTU : Op<B, 0b110, "Branch if less, unsigned">;
    def BGEU : Op<B, 0b111, "Branch if greater or equal, unsigned">;
  }

  defvar Load = IAddress<0b0000011>;
  let mayLoad = true, Space = Memory in {
    def LB  : Op<Load, 0b000, "Load a byte"> { let AccessWidth = 8; }
    def LH  : Op<Load, 0b001, "Load a halfword"> { let AccessWidth = 16; }
    def LW  : Op<Load, 0b010, "Load a word"> { let AccessWidth = 32; }
    def LBU : Op<Load, 0b100, "Load a byte, unsigned"> { let AccessWidth = 8; }
    def LHU : Op<Load, 0b101, "Load a halfword, unsigned"> { let AccessWidth = 16; }
  }

  let mayStore = true, Space = Memory in {
    def SB : Op<S, 0b000, "Store a byte"> { let AccessWidth = 8; }
    def SH : Op<S, 0b001, "Store a halfword"> { let AccessWidth = 16; }
    def SW : Op<S, 0b010, "Store a word"> { let AccessWidth = 32; }
  }

  defvar Immediate = I<0b0010011>;
  def ADDI  : Op<Immediate, 0b000, "Add an immediate">;
  def SLTI  : Op<Immediate, 0b010, "Set if less than an immediate">;
  def SLTIU : Op<Immediate, 0b011, "Set if less than an immediate, unsigned">;
  def XORI  : Op<Immediate, 0b100, "Exclusive or with an immediate">;
  def ORI   : Op<Immediate, 0b110, "Or with an immediate">;
  def ANDI  : Op<Immediate, 0b111, "And with an immediate">;

  def SLLI : Op<Shift, 0b0000000001, "Shift left by an immediate">;
  def SRLI : Op<Shift, 0b0000000101, "Shift right by an immediate">;
  def SRAI : Op<Shift, 0b0100000101, "Shift right by an immediate, keeping the sign">;

  def ADD  : Op<R, 0b0000000000, "Add">;
  def SUB  : Op<R, 0b0100000000, "Subtract">;
  def SLL  : Op<R, 0b0000000001, "Shift left">;
  def SLT  : Op<R, 0b0000000010, "Set if less">;
  def SLTU : Op<R, 0b0000000011, "Set if less, unsigned">;
  def XOR  : Op<R, 0b0000000100, "Exclusive or">;
  def SRL  : Op<R, 0b0000000101, "Shift right">;
  def SRA  : Op<R, 0b0100000101, "Shift right, keeping the sign">;
  def OR   : Op<R, 0b0000000110, "Or">;
  def AND  : Op<R, 0b0000000111, "And">;

  let hasSideEffects = true in {
    def FENCE     : Op<Fence,           0,     "Order accesses to memory and devices">;
    def FENCE_TSO : Op<Bare<0b0001111>, 0x833, "Order memory accesses, except stores before loads">;
    def ECALL     : Op<Bare<0b1110011>, 0,     "Call the execution environment">;
    def EBREAK    : Op<Bare<0b1110011>, 1,     "Stop in the debugger">;
  }
}

let Family = "M", When = (and M) in {
  def MUL    : Op<R, 0b0000001000, "Multiply, keeping the low word">;
  def MULH   : Op<R, 0b0000001001, "Multiply, keeping the high word">;
  def MULHSU : Op<R, 0b0000001010, "Multiply signed by unsigned, keeping the high word">;
  def MULHU  : Op<R, 0b0000001011, "Multiply unsigned, keeping the high word">;
  def DIV    : Op<R, 0b0000001100, "Divide">;
  def DIVU   : Op<R, 0b0000001101, "Divide, unsigned">;
  def REM    : Op<R, 0b0000001110, "Remainder">;
  def REMU   : Op<R, 0b0000001111, "Remainder, unsigned">;
}
