// LoongArch's pseudo-instructions, and the operators that take addresses apart.

def Gpr : Members<"GPR">;
defvar Zero = Reg<"R0">;
defvar Is64Bit = (expr Has<"64bit">);

// The bits of `value` from `low` up, as a signed number of `width` bits.
class Piece<dag value, int low, int width> {
  dag Signed = (sign_extend (shr value, low), width);
}

//--- Constants

// The four immediates that make up 64 bits. Each instruction fills the bits above its own with the sign.
class Pieces<dag value> {
  dag Low = (band value, 0xfff);
  dag Middle = Piece<value, 12, 20>.Signed;
  dag High = Piece<value, 32, 20>.Signed;
  dag Top = Piece<value, 52, 12>.Signed;
}
defvar Constant = Pieces<(expr $imm)>;
defvar Word = (sign_extend $imm, 32);

defvar SetMiddle = (Op<"LU12I_W"> $rd, Constant.Middle);
defvar AddLow = (Op<"ORI"> $rd, $rd, Constant.Low);
defvar SetHigh = (Op<"LU32I_D"> ?, $rd, Constant.High);
defvar SetTop = (Op<"LU52I_D"> $rd, $rd, Constant.Top);

// The ways to load the low word, each followed by `rest`.
class LowWord<list<dag> rest = [], dag when = Always> {
  list<Expansion> Ways = [
    Expansion<[(Op<"ORI"> $rd, Zero, Constant.Low)] # rest, (and when, (eq Constant.Middle, 0))>,
    Expansion<[(Op<"ADDI_W"> $rd, Zero, Word)] # rest, (and when, (eq Word, (sign_extend $imm, 12)))>,
    Expansion<[SetMiddle] # rest, (and when, (eq Constant.Low, 0))>,
    Expansion<[SetMiddle, AddLow] # rest, when>,
  ];
}
def : PseudoInst<"li.w", (ins Gpr:$rd, Int<32, signed = true, eitherSign = true>:$imm), LowWord<>.Ways>;

// LLVM also searches for a `bstrins.d` that repeats low bits, and then is one instruction shorter than this.
defvar HighFollows = (eq (sign_extend $imm, 52), Word);
defvar TopFollows = (eq (sign_extend $imm, 52), $imm);
let When = Is64Bit in
  def : PseudoInst<"li.d", (ins Gpr:$rd, Int<64, signed = true, eitherSign = true>:$imm),
                   LowWord<[], (and HighFollows, TopFollows)>.Ways #
                   [Expansion<[(Op<"LU52I_D"> $rd, Zero, Constant.Top)], (eq (sign_extend $imm, 52), 0)>] #
                   LowWord<[SetHigh], TopFollows>.Ways #
                   LowWord<[SetTop], HighFollows>.Ways #
                   LowWord<[SetHigh, SetTop]>.Ways>;

// The immediate of `vldi` has the size of the elements above their value.
foreach size = 0...3 in {
  defvar name = "repli." # ["b", "h", "w", "d"][size];
  defvar value = (bor (shl size, 10), (band $imm, 0x3ff));
  def : PseudoInst<"v" # name, (ins Members<"LSX128">:$vd, Int<10, signed = true>:$imm),
                   [Expansion<[(Op<"VLDI"> $vd, value)]>]>;
  def : PseudoInst<"xv" # name, (ins Members<"LASX256">:$xd, Int<10, signed = true>:$imm),
                   [Expansion<[(Op<"XVLDI"> $xd, value)]>]>;
}

//--- Addresses

// Its last operand is a label. Only with a sign is a number taken for the distance to one.
class ToLabel<string mnemonic, dag operands, list<dag> steps, dag when = Always>
    : PseudoInst<mnemonic, operands, [Expansion<steps>]> {
  let Syntax = !if(!eq(!size(operands), 1), (seq " ", (with_sign $label)), (seq " ", $rd, ", ", (with_sign $label)));
  let When = when;
}

// Every label is in the same file and there is no global offset table, so global addresses are computed too.
defvar FromPage = (ins Gpr:$rd, Relative<Int<32, signed = true>, align = 4096>:$label);
defvar FindPage = (Op<"PCALAU12I"> $rd, (sar (add $label, 0x800), 12));
foreach name = ["la.pcrel", "la.local", "la.global", "la"] in {
  def : ToLabel<name, FromPage, [FindPage, (Op<"ADDI_D"> $rd, $rd, (sign_extend $label, 12))], Is64Bit>;
  def : ToLabel<name, FromPage, [FindPage, (Op<"ADDI_W"> $rd, $rd, (sign_extend $label, 12))], (not Is64Bit)>;
}

def : ToLabel<"la.abs", (ins Gpr:$rd, Absolute<Int<32>>:$label), [
  (Op<"LU12I_W"> $rd, Pieces<(expr $label)>.Middle), (Op<"ORI"> $rd, $rd, Pieces<(expr $label)>.Low)], (not Is64Bit)>;
def : ToLabel<"la.abs", (ins Gpr:$rd, Absolute<Int<64, signed = true>>:$label), [
  (Op<"LU12I_W"> $rd, Pieces<(expr $label)>.Middle), (Op<"ORI"> $rd, $rd, Pieces<(expr $label)>.Low),
  (Op<"LU32I_D"> ?, $rd, Pieces<(expr $label)>.High), (Op<"LU52I_D"> $rd, $rd, Pieces<(expr $label)>.Top)], Is64Bit>;

def Far : Relative<Int<36, signed = true, scale = 4>>;
defvar Link = Reg<"R1">;
defvar Coarse = (sar (add $label, 0x20000), 18);
defvar Fine = (sign_extend $label, 18);
foreach suffix = ["36", ""] in {
  def : ToLabel<"call" # suffix, (ins Far:$label),
                [(Op<"PCADDU18I"> Link, Coarse), (Op<"JIRL"> Link, Link, Fine)], Is64Bit>;
  def : ToLabel<"tail" # suffix, (ins Gpr:$rd, Far:$label),
                [(Op<"PCADDU18I"> $rd, Coarse), (Op<"JIRL"> Zero, $rd, Fine)], Is64Bit>;
}

//--- Operators

defvar Address = Pieces<(expr $x)>;
def : FunctionOperator<"%abs_lo12", Address.Low>;
def : FunctionOperator<"%abs_hi20", Address.Middle>;
def : FunctionOperator<"%abs64_lo20", Address.High>;
def : FunctionOperator<"%abs64_hi12", Address.Top>;

// The low bits have a sign, which the page makes up for.
def : FunctionOperator<"%pc_hi20", (sub (sar (add $x, 0x800), 12), (sar $here, 12))>;
def : FunctionOperator<"%pc_lo12", (sign_extend $x, 12)>;

// These only choose a relocation.
foreach name = ["%plt", "%b16", "%b21", "%b26", "%pcrel_20"] in
  def : FunctionOperator<name, (expr $x)>;
