// RISC-V's pseudo-instructions that LLVM expands in C++.

defvar GPR = If<(expr Embedded), Within<Members<"GPR">, 0, 15>, Members<"GPR">>;
defvar VR = Members<"VR">;
defvar Zero = X<0>;

// Expansions whose instructions the target lacks are passed over, so each lists the short forms first.
// This gives one for each way to take a step from each of `choices`.
class Any<list<list<dag>> choices, dag when = Always> {
  defvar ways = !foldl([[]<dag>], choices, heads, options,
                       !listflatten(!foreach(head, heads, !foreach(option, options, !listconcat(head, [option])))));
  list<Expansion> Expansions = !foreach(steps, ways, Expansion<steps, when>);
}
class LoadUpper<dag value> { list<dag> Forms = [(Op<"C_LUI"> $rd, value), (Op<"LUI"> $rd, value)]; }
class InPlace<string name, dag value> {
  list<dag> Forms = [(Op<"C_" # name> ?, $rd, value), (Op<name> $rd, $rd, value)];
}
class Upper<dag value> { dag Bits = (band (shr (add value, 0x800), 12), 0xfffff); }
class Lower<dag value> { dag Bits = (sign_extend value, 12); }

//--- Constants

class Load32<dag value, string addition, dag when> {
  defvar upper = LoadUpper<Upper<value>.Bits>.Forms;
  list<Expansion> Expansions = !listconcat(
    Any<[[(Op<"C_LI"> $rd, value), (Op<"ADDI"> $rd, Zero, value)]], when>.Expansions,
    Any<[upper], (and when, (eq (band value, 0xfff), 0))>.Expansions,
    Any<[upper, InPlace<addition, Lower<value>.Bits>.Forms], when>.Expansions);
}

// The value without the 12 bits that `addi` gives, which leaves 52, 40 and then 28.
defvar Top52 = (sar (sub $imm, (sign_extend $imm, 12)), 12);
defvar Top40 = (sar (sub Top52, (sign_extend Top52, 12)), 12);
defvar Top28 = (sar (sub Top40, (sign_extend Top40, 12)), 12);
class Append<dag value> { list<dag> Steps = [(Op<"SLLI"> $rd, $rd, 12), (Op<"ADDI"> $rd, $rd, Lower<value>.Bits)]; }
defvar Is32 = (eq $imm, (sign_extend $imm, 32));
defvar Zeros = (ctz $imm, 64);
defvar Shifted = (sar $imm, Zeros);
defvar Constant64 = !listconcat(
  [Expansion<[(Op<"BSETI"> $rd, Zero, Zeros)], (and (eq (popcount $imm), 1), (or (not Is32), (eq $imm, 2048)))>],
  Load32<(expr $imm), "ADDI", (and Is32, (lt $imm, 0x7ffff800))>.Expansions,
  Load32<(expr $imm), "ADDIW", Is32>.Expansions,
  Any<[[(Op<"C_LI"> $rd, Shifted), (Op<"ADDI"> $rd, Zero, Shifted)], InPlace<"SLLI", Zeros>.Forms]>.Expansions,
  [Expansion<!listconcat([(Op<"LUI"> $rd, Upper<Top28>.Bits), (Op<"ADDIW"> $rd, $rd, Lower<Top28>.Bits)],
                         Append<Top40>.Steps, Append<Top52>.Steps, Append<(expr $imm)>.Steps)>]);
defvar Constant32 = !listconcat([Expansion<[(Op<"BSETI"> $rd, Zero, 11)], (eq $imm, 2048)>],
                                Load32<(sign_extend $imm, 32), "ADDI", Always>.Expansions);

// With a number, `la` is `li`. Unlike a plain integer, a view of a distance takes no label.
class LoadConstant<string mnemonic, Type type, list<Expansion> expansions, dag when>
    : PseudoInst<mnemonic, (ins GPR:$rd, type:$imm), expansions> {
  let When = when;
  let Syntax = !if(!eq(mnemonic, "li"), (seq " ", $rd, ", ", $imm), (seq " ", $rd, ", ", (as Relative<type>, $imm)));
}
foreach mnemonic = ["li", "la", "lla"] in {
  def : LoadConstant<mnemonic, Int<32, signed = true, eitherSign = true>, Constant32, (not RV64)>;
  def : LoadConstant<mnemonic, Int<64, signed = true>, Constant64, (expr RV64)>;
}

//--- Addresses

defvar Far = Relative<Int<32, signed = true>>;
class Near<string register> { dag Step = (Op<"AUIPC"> (operand register), Upper<(expr $to)>.Bits); }
defvar Rest = Lower<(expr $to)>.Bits;

foreach mnemonic = ["la", "lla"] in
def : PseudoInst<mnemonic, (ins GPR:$rd, Far:$to), [Expansion<[Near<"rd">.Step, (Op<"ADDI"> $rd, $rd, Rest)]>]>;
def : PseudoInst<"call", (ins GPR:$rd, Far:$to), [Expansion<[Near<"rd">.Step, (Op<"JALR"> $rd, $rd, Rest)]>]>;
def : PseudoInst<"jump", (ins Far:$to, GPR:$via), [Expansion<[Near<"via">.Step, (Op<"JALR"> Zero, $via, Rest)]>]>;
class JumpThrough<string mnemonic, Register link, Register via>
    : PseudoInst<mnemonic, (ins Far:$to),
                 [Expansion<[(Op<"AUIPC"> via, Upper<(expr $to)>.Bits), (Op<"JALR"> link, via, Rest)]>]>;
def : JumpThrough<"call", X<1>, X<1>>;
def : JumpThrough<"tail", Zero, X<6>>;

//--- Extension by two shifts

class Extend<string mnemonic, string right, int width> : PseudoInst<mnemonic, (ins GPR:$rd, GPR:$rs), []> {
  defvar count = (sub (cond RV64, 64, 32), width);
  defvar back = InPlace<right, count>.Forms;
  let Expansions = !listconcat(Any<[InPlace<"SLLI", count>.Forms, back], (eq $rd, $rs)>.Expansions,
                               Any<[[(Op<"SLLI"> $rd, $rs, count)], back]>.Expansions);
}
def : Extend<"sext.b", "SRAI", 8>;
def : Extend<"sext.h", "SRAI", 16>;
def : Extend<"zext.h", "SRLI", 16>;
def : Extend<"zext.w", "SRLI", 32> { let When = (expr RV64); }

//--- Comparisons that the vector extension has only the other way

// x < n is x <= n - 1.
class OffByOne<string name, string mnemonic, Type type>
    : Respelling<[name], mnemonic, (seq " ", $vd, ", ", $vs2, ", ", (as type, $imm), $vm)> { let Printed = false; }
defvar Next5 = Int<5, signed = true, bias = 1>;
def : OffByOne<"VMSLE_VI", "vmslt.vi", Next5>;
def : OffByOne<"VMSGT_VI", "vmsge.vi", Next5>;
def : OffByOne<"VMSLEU_VI", "vmsltu.vi", NonZero<Next5>>;
def : OffByOne<"VMSGTU_VI", "vmsgeu.vi", NonZero<Next5>>;

// No unsigned number is below zero.
class WithZero<string name, string mnemonic>
    : Respelling<[name], mnemonic, (seq " ", $vd, ", ", $vs2, ", ", (as Int<0>, (zeros 0)), $vm, (derive $vs1, $vs2))> {
  let Printed = false;
}
def : WithZero<"VMSNE_VV", "vmsltu.vi">;
def : WithZero<"VMSEQ_VV", "vmsgeu.vi">;

foreach sign = ["", "U"] in {
  defvar mnemonic = "vmsge" # !tolower(sign) # ".vx";
  defvar less = Op<"VMSLT" # sign # "_VX">;
  defvar operands = (ins VR:$vd, VR:$vs2, GPR:$rs1);
  defvar text = (seq " ", $vd, ", ", $vs2, ", ", $rs1);
  def : PseudoInst<mnemonic, operands, [Expansion<[(less $vd, $vs2, $rs1), (Op<"VMNAND_MM"> $vd, $vd, $vd)]>]>;
  def : PseudoInst<mnemonic, operands, [
    Expansion<[(less $vd, $vs2, $rs1, Reg<"V0">), (Op<"VMXOR_MM"> $vd, $vd, Reg<"V0">)], (ne $vd, 0)>,
  ]> {
    let Syntax = (seq text, ", v0.t");
  }
  def : PseudoInst<mnemonic, !con(operands, (ins VR:$spare)), [
    Expansion<[(less $spare, $vs2, $rs1), (Op<"VMANDN_MM"> $vd, $vd, $spare)], (eq $vd, 0)>,
    Expansion<[(less $spare, $vs2, $rs1), (Op<"VMANDN_MM"> $spare, Reg<"V0">, $spare),
               (Op<"VMANDN_MM"> $vd, $vd, Reg<"V0">), (Op<"VMOR_MM"> $vd, $spare, $vd)]>,
  ]> {
    let Syntax = (seq text, ", v0.t, ", $spare);
    let Rules = [Rule<(and (ne $spare, 0), (ne $spare, $vd)),
                      "the spare register must be neither the mask nor the result">];
  }
}

//--- The long spelling of `c.nop`

def : Respelling<["C_NOP"], "c.addi", (seq " ", (as Zero, (zeros 0)), ", ", (as Int<0>, (zeros 0)))> {
  let Printed = false;
}
