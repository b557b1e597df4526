// Other ways to write Mips instructions, which LLVM's printer and parser have in C++.

// It is printed unless one of the back end's own aliases fits.
class Shown<list<string> names, string mnemonic, dag syntax> : Respelling<names, mnemonic, syntax> { let Priority = 0; }
class Accepted<list<string> names, string mnemonic, dag syntax = Unsaid> : Respelling<names, mnemonic, syntax> {
  let Printed = false;
  let Priority = -1;
}

//--- Branches and moves

// Their operand has the scale of another instruction set, or the number of LLVM's parser.
def : AliasHook<["BEQ_MM", "BNE_MM", "BC1T_MM", "BC1F_MM", "nal"]> { let Printed = false; let Parsed = false; }

def : Shown<["BEQ", "BEQ_MM"], "b", (seq " ", $offset, (fix $rs, 0), (fix $rt, 0))>;
def : Shown<["BEQ", "BEQ_MM"], "beqz", (seq " ", $rs, ", ", $offset, (fix $rt, 0))>;
def : Shown<["BNE", "BNE_MM"], "bnez", (seq " ", $rs, ", ", $offset, (fix $rt, 0))>;
def : Shown<["BC1T_MM"], "bc1t", (seq " ", $offset, (fix $fcc, 0))>;
def : Shown<["BC1F_MM"], "bc1f", (seq " ", $offset, (fix $fcc, 0))>;
def : Accepted<["BLTZAL"], "nal", (seq (fix $rs, 0), (fix $offset, 0))>;
def : Accepted<["BC_MMR6"], "b">;

// In a comparison, the number 0 may stand for $zero.
def NumberZero : Within<Int<5>, 0, 0>;
foreach name = ["BEQ", "BNE"] in
  def : Accepted<[name, name # "_MM"], !tolower(name), (seq " ", $rs, ", ", NumberZero:$rt, ", ", $offset)>;

def : Shown<["JALR", "JALR64"], "jr", (seq " ", $rs, (fix $rd, 0))>;
def : Shown<["JALR", "JALR64"], "jalr", (seq " ", $rs, (fix $rd, 31))>;
def : Accepted<["JALR", "JALR64"], "j", (seq " ", $rs, (fix $rd, 0))> { let When = (expr Has<"mips32r6">); }
def : Accepted<["JALR", "JALR64"], "jal", (first (seq " ", $rd, ", ", $rs), (seq " ", $rs, (fix $rd, 31)))>;

def : Shown<["NOR", "NOR_MM", "NOR_MMR6"], "not", (seq " ", $rd, ", ", $rs, (fix $rt, 0))>;
def : Shown<["OR", "ADDu"], "move", (seq " ", $rd, ", ", $rs, (fix $rt, 0))> { let Parsed = false; }

// The order of the registers is part of these opcodes, and the comparison does not depend on it.
foreach name = ["BEQC", "BNEC", "BOVC", "BNVC"] in
  def : Accepted<[name], !tolower(name), (seq " ", $rt, ", ", $rs, ", ", $offset)>;
foreach name = ["BEQC", "BNEC"] in
  def : Accepted<[name # "_MMR6"], !tolower(name), (seq " ", $rt, ", ", $rs, ", ", $offset)>;
foreach name = ["BOVC", "BNVC"] in
  def : Accepted<[name # "_MMR6"], !tolower(name), (seq " ", $rs, ", ", $rt, ", ", $offset)>;

//--- Arithmetic

// The first source may be left out where it is the destination.
class InPlace<dag result, dag source, dag rest> {
  defvar Same = !con(!setdagop(source, derive), !setdagop(result, derive));
  dag Text = (seq " ", result, ", ", (first (seq source, ", ", rest), (seq rest, Same)));
}
def : InstructionHook<["ArithLogicR", "SEQ", "SNE"]> { let Syntax = InPlace<(seq $rd), (seq $rs), (seq $rt)>.Text; }
def : InstructionHook<["ArithLogicI"]> { let Syntax = InPlace<(seq $rt), (seq $rs), (seq $imm16)>.Text; }
def : InstructionHook<["shift_rotate_imm"]> { let Syntax = InPlace<(seq $rd), (seq $rt), (seq $shamt)>.Text; }
def : InstructionHook<["SEQi", "SNEi"]> { let Syntax = InPlace<(seq $rt), (seq $rs), (seq $imm10)>.Text; }
def : InstructionHook<["CINS", "CINS32", "EXTS", "EXTS32"]> {
  let Syntax = InPlace<(seq $rt), (seq $rs), (seq $pos, ", ", $lenm1)>.Text;
}
foreach name = ["POP", "DPOP"] in def : Accepted<[name], !tolower(name), (seq " ", $rd, (derive $rs, $rd))>;

foreach name = ["DSLL", "DSRL", "DSRA", "DROTR"] in
  def : Accepted<[name # "32"], !tolower(name), InPlace<(seq $rd), (seq $rt), (as Int<5, bias = 32>, $shamt)>.Text>;

// The last operand is a spare register, which only MIPS I needs.
class Truncation<list<string> names, string mnemonic>
    : Accepted<names, mnemonic, (seq " ", $fd, ", ", $fs, ", ", $spare)> {
  let Locals = (ins Members<"GPR32">:$spare);
}
def : Truncation<["TRUNC_W_S"], "trunc.w.s">;
def : Truncation<["TRUNC_W_D32", "TRUNC_W_D64"], "trunc.w.d">;

// LLVM's alias of this has a misspelled operand.
def : Accepted<["SLTu"], "sgtu", (seq " ", $rd, ", ", $rs, (derive $rt, $rd))>;

// The mnemonic for registers also takes a number. LLVM's aliases take any of 32 bits, and leave those that do not fit
// to a macro, which we lack.
def : AliasHook<["ADDi", "ADDiu", "ANDi", "ORi", "XORi", "SLTi", "SLTiu", "ADDi_MM", "ADDiu_MM", "ANDi_MM", "ORi_MM",
                 "XORi_MM", "SLTi_MM", "SLTiu_MM"]> { let Parsed = false; }
class WithNumber<string mnemonic, list<string> names, Type number>
    : Accepted<names, mnemonic, InPlace<(seq $rt), (seq $rs), (as number, $imm16)>.Text>;
def Addend : Patterns<32, NoFloats, Int<16, signed = true>>;
def Bound : If<Is64Bit, Int<16, signed = true>, Addend>;
def Subtrahend : Int<16, signed = true, scale = -1>;
def : Hook<["InvertedImOperand", "InvertedImOperand64"], Subtrahend>;
def : WithNumber<"add", ["ADDi", "ADDi_MM"], Addend>;
def : WithNumber<"addu", ["ADDiu", "ADDiu_MM", "ADDIU_MMR6"], Addend>;
def : WithNumber<"sub", ["ADDi", "ADDi_MM"], Subtrahend>;
def : WithNumber<"subu", ["ADDiu", "ADDiu_MM", "ADDIU_MMR6"], Subtrahend>;
def : WithNumber<"slt", ["SLTi", "SLTi_MM"], Bound>;
def : WithNumber<"sltu", ["SLTiu", "SLTiu_MM"], Bound>;
def : WithNumber<"and", ["ANDi", "ANDi_MM"], Int<16>>;
def : WithNumber<"or", ["ORi", "ORi_MM"], Int<16>>;
def : WithNumber<"xor", ["XORi", "XORi_MM"], Int<16>>;
