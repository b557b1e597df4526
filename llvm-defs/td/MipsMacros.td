// The commonest macros of Mips assemblers, for code that is not position-independent.

def Gpr : Members<"GPR32">;
defvar Zero = Reg<"ZERO">;
defvar Scratch = Reg<"AT">;

// A macro has no bytes in which to remember what `needs` asks for.
class GprText<dag register> { dag Text = (cond Is64Bit, (first GeneralText<register>.Renamed, register), register); }
defvar RdText = GprText<(seq $rd)>.Text;
defvar RsText = GprText<(seq $rs)>.Text;
defvar RtText = GprText<(seq $rt)>.Text;

//--- Constants and addresses

def Word : Int<32, signed = true, eitherSign = true>;
defvar Whole = (sign_extend $imm, 32);
defvar HighHalf = (band (shr $imm, 16), 0xffff);
defvar LowHalf = (band $imm, 0xffff);

class LoadConstant<string mnemonic, Type number, dag when,
                   string addiu = "ADDiu", string ori = "ORi", string lui = "LUi">
    : PseudoInst<mnemonic, (ins Gpr:$rd, number:$imm), [
  Expansion<[(Op<addiu> $rd, Zero, Whole)], (eq Whole, (sign_extend $imm, 16))>,
  Expansion<[(Op<ori> $rd, Zero, LowHalf)], (eq HighHalf, 0)>,
  Expansion<[(Op<lui> $rd, HighHalf)], (eq LowHalf, 0)>,
  Expansion<[(Op<lui> $rd, HighHalf), (Op<ori> $rd, $rd, LowHalf)]>,
]> {
  let When = when;
  let Syntax = (seq " ", RdText, ", ", $imm);
}
foreach mnemonic = ["li", "la"] in {
  def : LoadConstant<mnemonic, Word, (not IsMicro)>;
  def : LoadConstant<mnemonic, Word, (and IsMicro, (not Has<"mips32r6">)), "ADDiu_MM", "ORi_MM", "LUi_MM">;
  def : LoadConstant<mnemonic, Word, (and IsMicro, Has<"mips32r6">), "ADDIU_MMR6", "ORI_MMR6", "LUI_MMR6">;
}
def : LoadConstant<"dli", Int<32, signed = true>, (and Is64Bit, (not IsMicro))>;
def : LoadConstant<"dla", Int<32, signed = true>, (and Is64Bit, (not IsMicro))> { let Priority = -2; }

// An address that one addition gives.
class NearAddress<string name, string mnemonic, Type offset>
    : Accepted<[name], mnemonic, (seq " ", $rt, ", ", (as offset, $imm16), (first (seq "(", $rs, ")"), (fix $rs, 0)))>;
def : NearAddress<"ADDiu", "la", Addend>;
def : NearAddress<"DADDiu", "dla", Int<16, signed = true>>;

//--- Rotations

def : Accepted<["ROTR", "ROTRV"], "ror">;
def : Accepted<["DROTR", "DROTRV"], "dror">;
def : Accepted<["DROTR32"], "dror", InPlace<(seq $rd), (seq $rt), (as Int<5, bias = 32>, $shamt)>.Text>;

class RotateLeft<string name, string mnemonic, Type count>
    : Accepted<[name], mnemonic, InPlace<(seq $rd), (seq $rt), (as count, $shamt)>.Text>;
class CountDown<int start> : Union<[At<0, Int<0>>, Alt<1, 31, Int<5, scale = -1, bias = start>>]>;
def : RotateLeft<"ROTR", "rol", CountDown<31>>;
def : RotateLeft<"DROTR", "drol", CountDown<63>>;
def : RotateLeft<"DROTR32", "drol", Int<5, scale = -1, bias = 32>>;

//--- Tests for equality, which only Octeon has as instructions

// `tests` compare each of the three registers with zero.
class Equality<string mnemonic, list<dag> tests> : PseudoInst<mnemonic, (ins Gpr:$rd, Gpr:$rs, Gpr:$rt), [
  Expansion<[tests[1]], (eq $rt, 0)>,
  Expansion<[tests[2]], (eq $rs, 0)>,
  Expansion<[(Op<"XOR"> $rd, $rs, $rt), tests[0]]>,
]> {
  let When = (not IsMicro);
  let Syntax = (seq " ", RdText, ", ", RsText, ", ", (first RtText, NumberZero:$rt));
}
def : Equality<"seq", !foreach(name, ["rd", "rs", "rt"], (Op<"SLTiu"> $rd, (operand name), 1))>;
def : Equality<"sne", !foreach(name, ["rd", "rs", "rt"], (Op<"SLTu"> $rd, Zero, (operand name)))>;

//--- Branches that compare two registers, by way of $at

class CompareAndBranch<string mnemonic, dag compare, string branch, dag when>
    : PseudoInst<mnemonic, (ins Gpr:$rs, Gpr:$rt, Relative<Int<19, signed = true>>:$offset),
                 [Expansion<[compare, (Op<branch> Scratch, Zero, (sub $offset, 4))]>]> {
  let When = when;
  let Syntax = (seq " ", RsText, ", ", RtText, ", ", $offset);
}
foreach sign = ["", "u"] in foreach set = ["", "_MM"] in {
  defvar Less = Op<"SLT" # sign # set>;
  defvar when = !if(!empty(set), (not IsMicro), (and IsMicro, (not Has<"mips32r6">)));
  def : CompareAndBranch<"blt" # sign, (Less Scratch, $rs, $rt), "BNE" # set, when>;
  def : CompareAndBranch<"bge" # sign, (Less Scratch, $rs, $rt), "BEQ" # set, when>;
  def : CompareAndBranch<"bgt" # sign, (Less Scratch, $rt, $rs), "BNE" # set, when>;
  def : CompareAndBranch<"ble" # sign, (Less Scratch, $rt, $rs), "BEQ" # set, when>;
}
