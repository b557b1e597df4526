// The instructions of 16 bits: the C extension.

//--- Formats. `quadrant` is bits 1-0, and `op` the function code within it.

class Half<string name, bits<2> quadrant> : Format<name> {
  bits<16> Inst;
  let Inst{1-0} = quadrant;
  let When = (and C);
}

// A format whose function code is bits 15-13.
class Half3<string name, bits<2> quadrant> : Half<name, quadrant> {
  bits<3> op;
  let Inst{15-13} = op;
}

class Whole<bits<2> quadrant> : Half<"C", quadrant> {
  bits<14> op;
  let Inst{15-2} = op;
}

class CR<dag results, dag inputs> : Half<"CR", 0b10> {
  bits<4> op; bits<5> rd; bits<5> rs2;
  let Inst{15-2} = {op, rd, rs2};
  let OutOperandList = results;
  let InOperandList = inputs;
}

class CRJump : Half<"CR", 0b10> {
  bits<4> op; bits<5> rs1; bits<5> rs2;
  let Inst{15-2} = {op, rs1, rs2};
  let InOperandList = (ins NotZero:$rs1);
}
def CRReturn : CRJump { let Flows = [FlowIf<(is $rs1, X1), Return>]; }

class CI<bits<2> quadrant, dag results, dag inputs> : Half3<"CI", quadrant> {
  bits<5> rd; bits<6> imm;
  let Inst{12-2} = {imm{5}, rd, imm{4-0}};
  let OutOperandList = results;
  let InOperandList = inputs;
}

// An immediate other than zero makes it a hint.
def CINop : CI<0b01, (outs), (ins Default<Signed<6>>:$imm)> { let Syntax = (opt " ", $imm); }

def CIStack : Half3<"CI", 0b01> {
  bits<5> rd; bits<10> imm;
  let Inst{12-2} = {imm{9}, rd, imm{4}, imm{6}, imm{8-7}, imm{5}};
  let OutOperandList = (outs OneOf<[2]>:$rd);
  let InOperandList = (ins OneOf<[2]>:$rd, NonZero<10, -512>:$imm);
}

def CILoad : Half3<"CI", 0b10> {
  bits<5> rd; bits<8> imm;
  let Inst{12-2} = {imm{5}, rd, imm{4-2}, imm{7-6}};
  let OutOperandList = (outs NotZero:$rd);
  let InOperandList = (ins X2:$rs1, Int<8>:$imm);
  let Syntax = (seq " ", $rd, ", ", $imm, "(", $rs1, ")");
}

def CSS : Half3<"CSS", 0b10> {
  bits<5> rs2; bits<8> imm;
  let Inst{12-2} = {imm{5-2}, imm{7-6}, rs2};
  let InOperandList = (ins AnyX:$rs2, X2:$rs1, Int<8>:$imm);
  let Syntax = (seq " ", $rs2, ", ", $imm, "(", $rs1, ")");
}

def CIW : Half3<"CIW", 0b00> {
  bits<3> rd; bits<10> imm;
  let Inst{12-2} = {imm{5-4}, imm{9-6}, imm{2}, imm{3}, rd};
  let OutOperandList = (outs PopularX:$rd);
  let InOperandList = (ins X2:$rs1, NonZero<10, 512>:$imm);
}

def CL : Half3<"CL", 0b00> {
  bits<3> rd; bits<3> rs1; bits<7> imm;
  let Inst{12-2} = {imm{5-3}, rs1, imm{2}, imm{6}, rd};
  let OutOperandList = (outs PopularX:$rd);
  let InOperandList = (ins PopularX:$rs1, Int<7>:$imm);
  let Syntax = (seq " ", $rd, ", ", $imm, "(", $rs1, ")");
}

def CS : Half3<"CS", 0b00> {
  bits<3> rs2; bits<3> rs1; bits<7> imm;
  let Inst{12-2} = {imm{5-3}, rs1, imm{2}, imm{6}, rs2};
  let InOperandList = (ins PopularX:$rs2, PopularX:$rs1, Int<7>:$imm);
  let Syntax = (seq " ", $rs2, ", ", $imm, "(", $rs1, ")");
}

def CA : Half<"CA", 0b01> {
  bits<8> op; bits<3> rd; bits<3> rs2;
  let Inst{15-2} = {op{7-2}, rd, op{1-0}, rs2};
  let OutOperandList = (outs PopularX:$rd);
  let InOperandList = (ins PopularX:$rd, PopularX:$rs2);
}

class CBImmediate<Type immediate> : Half<"CB", 0b01> {
  bits<5> op; bits<3> rd; bits<6> imm;
  let Inst{15-2} = {op{4-2}, imm{5}, op{1-0}, rd, imm{4-0}};
  let OutOperandList = (outs PopularX:$rd);
  let InOperandList = (ins PopularX:$rd, immediate:$imm);
}

def CB : Half3<"CB", 0b01> {
  bits<3> rs1; bits<9> offset;
  let Inst{12-2} = {offset{8}, offset{4-3}, rs1, offset{7-6}, offset{2-1}, offset{5}};
  let InOperandList = (ins PopularX:$rs1, Target<9>:$offset);
}

def CJ : Half3<"CJ", 0b01> {
  bits<12> offset;
  let Inst{12-2} = {offset{11}, offset{4}, offset{9-8}, offset{10}, offset{6}, offset{7}, offset{3-1}, offset{5}};
  let InOperandList = (ins Target<12>:$offset);
}

//--- Instructions

// An operand that is in both lists is read and written.
class CIUpdate<bits<2> quadrant, Type register, Type immediate>
    : CI<quadrant, (outs register:$rd), (ins register:$rd, immediate:$imm)>;
class CISet<Type register, Type immediate> : CI<0b01, (outs register:$rd), (ins immediate:$imm)>;

let Family = "C" in {
  def C_NOP      : Op<CINop,                              0b000, "Do nothing">;
  def C_ADDI     : Op<CIUpdate<0b01, NotZero, Signed<6>>, 0b000, "Add an immediate">;
  def C_ADDI16SP : Op<CIStack,                            0b011, "Add a multiple of 16 to the stack pointer">;
  def C_ADDI4SPN : Op<CIW,                                0b000, "Take the address of a word on the stack">;
  def C_LI       : Op<CISet<AnyX, Signed<6>>,             0b010, "Load an immediate">;
  def C_LUI      : Op<CISet<NotSp, NonZero<6, 0xfffe0>>,  0b011, "Load an upper immediate">;
  def C_SLLI     : Op<CIUpdate<0b10, AnyX, Int<5>>,       0b000, "Shift left by an immediate">;

  def C_SRLI : Op<CBImmediate<Int<5>>,    0b10000, "Shift right by an immediate">;
  def C_SRAI : Op<CBImmediate<Int<5>>,    0b10001, "Shift right by an immediate, keeping the sign">;
  def C_ANDI : Op<CBImmediate<Signed<6>>, 0b10010, "And with an immediate">;

  def C_SUB : Op<CA, 0b10001100, "Subtract">;
  def C_XOR : Op<CA, 0b10001101, "Exclusive or">;
  def C_OR  : Op<CA, 0b10001110, "Or">;
  def C_AND : Op<CA, 0b10001111, "And">;

  def C_MV  : Op<CR<(outs AnyX:$rd), (ins NotZero:$rs2)>,           0b1000, "Copy a register">;
  def C_ADD : Op<CR<(outs AnyX:$rd), (ins AnyX:$rd, NotZero:$rs2)>, 0b1001, "Add">;

  let mayLoad = true, Space = Memory, AccessWidth = 32 in {
    def C_LW   : Op<CL,     0b010, "Load a word">;
    def C_LWSP : Op<CILoad, 0b010, "Load a word from the stack">;
  }

  let mayStore = true, Space = Memory, AccessWidth = 32 in {
    def C_SW   : Op<CS,  0b110, "Store a word">;
    def C_SWSP : Op<CSS, 0b110, "Store a word on the stack">;
  }

  let Flow = Branch in {
    def C_J  : Op<CJ,       0b101,  "Jump">;
    def C_JR : Op<CRReturn, 0b1000, "Jump to a register">;
  }

  let Flow = Call, Defs = [X1] in {
    def C_JAL  : Op<CJ,       0b001,  "Jump and link">;
    def C_JALR : Op<CRJump<>, 0b1001, "Jump to a register and link">;
  }

  let Flow = ConditionalBranch in {
    def C_BEQZ : Op<CB, 0b110, "Branch if zero">;
    def C_BNEZ : Op<CB, 0b111, "Branch if not zero">;
  }

  let hasSideEffects = true in {
    def C_EBREAK : Op<Whole<0b10>, 0x2400, "Stop in the debugger">;
    def C_UNIMP  : Op<Whole<0b00>, 0,      "Raise the illegal-instruction exception">;
  }
}
