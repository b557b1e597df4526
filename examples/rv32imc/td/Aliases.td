// Other ways to write instructions. Where several fit an instruction, the first is printed.

//--- Constants and addresses

// `lui` and `auipc` add the upper 20 bits. The lower 12 have a sign, which the upper ones make up for.
class Split<dag value> {
  dag High = (band (shr (add value, 0x800), 12), 0xfffff);
  dag Low = (sign_extend value, 12);
}

defvar Constant = Split<(expr $imm)>;
defvar Zeros = (ctz $imm, 32);
def : PseudoInst<"li", (ins AnyX:$rd, Int<32, signed = true, eitherSign = true>:$imm), [
  Expansion<[(ADDI $rd, X0, $imm)]>,
  Expansion<[(LUI $rd, Constant.High)], when = (eq Constant.Low, 0)>,
  // Both of these can be compressed.
  Expansion<[(ADDI $rd, X0, (sar $imm, Zeros)), (SLLI $rd, $rd, Zeros)],
            when = (eq (sar $imm, Zeros), (sign_extend (sar $imm, Zeros), 6))>,
  Expansion<[(LUI $rd, Constant.High), (ADDI $rd, $rd, Constant.Low)]>,
]>;

// Reaches any `$symbol`: `auipc` leaves most of its address in a register, and `last` adds the rest.
defvar Distance = Split<(expr $symbol)>;
class Far<string mnemonic, dag operands, dag auipc, dag last>
    : PseudoInst<mnemonic, operands, [Expansion<[auipc, last]>]>;

foreach name = ["la", "lla"] in
  def : Far<name, (ins AnyX:$rd, Target<32>:$symbol), (AUIPC $rd, Distance.High), (ADDI $rd, $rd, Distance.Low)>;
def : Far<"call", (ins Target<32>:$symbol),           (AUIPC X1, Distance.High),  (JALR X1, X1, Distance.Low)>;
def : Far<"call", (ins AnyX:$rd, Target<32>:$symbol), (AUIPC $rd, Distance.High), (JALR $rd, $rd, Distance.Low)>;
def : Far<"tail", (ins Target<32>:$symbol),           (AUIPC X6, Distance.High),  (JALR X0, X6, Distance.Low)>;
def : Far<"jump", (ins Target<32>:$symbol, AnyX:$rt), (AUIPC $rt, Distance.High), (JALR X0, $rt, Distance.Low)>;
foreach load = [LB, LH, LW, LBU, LHU] in
  def : Far<load.Mnemonic, (ins AnyX:$rd, Target<32>:$symbol), (AUIPC $rd, Distance.High), (load $rd, $rd, Distance.Low)>;
foreach store = [SB, SH, SW] in
  def : Far<store.Mnemonic, (ins AnyX:$rs, Target<32>:$symbol, AnyX:$rt),
            (AUIPC $rt, Distance.High), (store $rs, $rt, Distance.Low)>;

//--- Arithmetic

defvar Unary = (ins AnyX:$rd, AnyX:$rs);
def : InstAlias<"nop",    (ins), (ADDI X0, X0, 0)>;
def : InstAlias<"li",     (ins AnyX:$rd, Signed<12>:$imm), (ADDI $rd, X0, $imm)>;
def : InstAlias<"mv",     Unary, (ADDI $rd, $rs, 0)>;
def : InstAlias<"not",    Unary, (XORI $rd, $rs, -1)>;
def : InstAlias<"neg",    Unary, (SUB $rd, X0, $rs)>;
def : InstAlias<"zext.b", Unary, (ANDI $rd, $rs, 255)>;
def : InstAlias<"seqz",   Unary, (SLTIU $rd, $rs, 1)>;
def : InstAlias<"snez",   Unary, (SLTU $rd, X0, $rs)>;
def : InstAlias<"sltz",   Unary, (SLT $rd, $rs, X0)>;
def : InstAlias<"sgtz",   Unary, (SLT $rd, X0, $rs)>;

class Extend<string mnemonic, Instruction shiftRight, int spare>
    : PseudoInst<mnemonic, Unary, [Expansion<[(SLLI $rd, $rs, spare), (shiftRight $rd, $rd, spare)]>]>;
def : Extend<"sext.b", SRAI, 24>;
def : Extend<"sext.h", SRAI, 16>;
def : Extend<"zext.h", SRLI, 16>;

//--- Branches and jumps

defvar Test = (ins AnyX:$rs, Target<13>:$offset);
def : InstAlias<"beqz", Test, (BEQ $rs, X0, $offset)>;
def : InstAlias<"bnez", Test, (BNE $rs, X0, $offset)>;
def : InstAlias<"blez", Test, (BGE X0, $rs, $offset)>;
def : InstAlias<"bgez", Test, (BGE $rs, X0, $offset)>;
def : InstAlias<"bltz", Test, (BLT $rs, X0, $offset)>;
def : InstAlias<"bgtz", Test, (BLT X0, $rs, $offset)>;

def : InstAlias<"j",    (ins Target<21>:$offset), (JAL X0, $offset)>;
def : InstAlias<"jal",  (ins Target<21>:$offset), (JAL X1, $offset)>;
def : InstAlias<"ret",  (ins),                    (JALR X0, X1, 0)>;
def : InstAlias<"jr",   (ins AnyX:$rs),           (JALR X0, $rs, 0)>;
def : InstAlias<"jalr", (ins AnyX:$rs),           (JALR X1, $rs, 0)>;
def : InstAlias<"jalr", Unary,                    (JALR $rd, $rs, 0)>;
let Syntax = (seq " ", $imm, "(", $rs, ")") in {
  def : InstAlias<"jr",   (ins AnyX:$rs, Signed<12>:$imm), (JALR X0, $rs, $imm)>;
  def : InstAlias<"jalr", (ins AnyX:$rs, Signed<12>:$imm), (JALR X1, $rs, $imm)>;
}

def : InstAlias<"fence", (ins), (FENCE "iorw", "iorw")>;

//--- Spellings that are only accepted

let Printed = false in {
  defvar Compare = (ins AnyX:$rs, AnyX:$rt, Target<13>:$offset);
  def : InstAlias<"bgt",  Compare, (BLT $rt, $rs, $offset)>;
  def : InstAlias<"ble",  Compare, (BGE $rt, $rs, $offset)>;
  def : InstAlias<"bgtu", Compare, (BLTU $rt, $rs, $offset)>;
  def : InstAlias<"bleu", Compare, (BGEU $rt, $rs, $offset)>;
  def : InstAlias<"sgt",  (ins AnyX:$rd, AnyX:$rs, AnyX:$rt), (SLT $rd, $rt, $rs)>;
  def : InstAlias<"sgtu", (ins AnyX:$rd, AnyX:$rs, AnyX:$rt), (SLTU $rd, $rt, $rs)>;
  def : InstAlias<"jalr", (ins AnyX:$rd, AnyX:$rs, Signed<12>:$imm), (JALR $rd, $rs, $imm)>;

  // `add a0, a1, 4` is `addi`.
  foreach real = [ADDI, SLTI, SLTIU, XORI, ORI, ANDI, SLLI, SRLI, SRAI] in
    def : InstAlias<!subst("i", "", real.Mnemonic), (ins AnyX:$rd, AnyX:$rs, Signed<12>:$imm), (real $rd, $rs, $imm)>;

  // An offset of 0 may be left out.
  let Syntax = (seq " ", $r, ", (", $base, ")") in
    foreach real = [LB, LH, LW, LBU, LHU, SB, SH, SW] in
      def : InstAlias<real.Mnemonic, (ins AnyX:$r, AnyX:$base), (real $r, $base, 0)>;
}
