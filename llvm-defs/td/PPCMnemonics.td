// PowerPC's extended mnemonics, where C++ and not an `InstAlias` has them.

class Accepted<list<string> names, string mnemonic, dag syntax> : Respelling<names, mnemonic, syntax> {
  let Printed = false;
}

// LLVM prints no alias that has more operands than its instruction, and counts a final blank as one.
def : AliasHook<["cmp* $bf, ?, *", "XXM?ACC", "XXSETACCZ"]> { let Printed = false; }

// LLVM prints neither of two aliases that mean the same.
def : AliasHook<["t?ge*", "t?le*", "t?nl*", "t?ng*", "t?lge*", "t?lle*", "t?lnl*", "t?lng*", "m?sprg*", "?ci 0",
                 "?ccci"]> {
  let Printed = false;
}

// The sign in `beq+ 2, done` is a hint, and not part of the number.
def : AliasHook<["*+ *", "*- *"]> { let Early = true; }
foreach name = ["BDZ", "BDZA", "BDZL", "BDZLA", "BDNZ", "BDNZA", "BDNZL", "BDNZLA"] in
  def : Accepted<[name # "m", name # "p"], !tolower(name), Unsaid> { let Early = true; }

//--- Addition

class Subtraction<string name, string mnemonic>
    : Accepted<[name], mnemonic, (seq " ", $RST, ", ", $RA, ", ", (as Int<16, signed = true, scale = -1>, $D))>;
def : Subtraction<"ADDI", "subi">;
def : Subtraction<"ADDIS", "subis">;
def : Subtraction<"ADDIC", "subic">;
def : Subtraction<"ADDIC_rec", "subic.">;
def : Accepted<["PADDI"], "psubi", (seq " ", $RT, ", ", $RA, ", ", (as Int<34, signed = true, scale = -1>, $SI))>;
def : Accepted<["ADDPCIS"], "subpcis", (seq " ", $RT, ", ", (as Int<16, signed = true, scale = -1>, $D))>;

def : Accepted<["ADDI"], "la", (seq " ", $RST, ", ", $D, "(", $RA, ")")>;

// The records of `pla` lack bits that C++ fills in.
def : InstructionHook<["PLA", "PLA8", "PLApc", "PLA8pc"]> { let Parsed = false; }
def : Accepted<["PADDI"], "pla", (seq " ", $RT, ", ", $SI, "(", $RA, ")")>;
def : Accepted<["PADDIpc"], "pla", (seq " ", $RT, ", ", $SI, (fix $RA, 0))>;

//--- Moves

// All but the oldest processors read the time base as they do other special registers.
let Early = true in {
  def : Accepted<["MFSPR"], "mftb", (seq " ", $RST, (first (seq ", ", $SPR), (fix $SPR, 268)))>;
  def : Accepted<["MFSPR"], "mftbl", (seq " ", $RST, (fix $SPR, 268))>;
  def : Accepted<["MFSPR"], "mftbu", (seq " ", $RST, (fix $SPR, 269))>;
}

// These number the vector registers from 0, and their instructions from 32.
def : AliasHook<["m?vrd *", "m?vrw? *"]> { let Parsed = false; }
defvar Vector = (seq (hidden "%v"), (as Int<5>, (slice $XT, 4, 0)), (fix (slice $XT, 5), 1));
foreach size = ["d", "wz"] in
  def : Accepted<["MFVSR" # !toupper(size)], "mfvr" # size, (seq " ", $RA, ", ", Vector)>;
foreach size = ["d", "wa", "wz"] in
  def : Accepted<["MTVSR" # !toupper(size)], "mtvr" # size, (seq " ", Vector, ", ", $RA)>;

//--- Shifts and bit fields

// A rotation with a mask. Its text ends with `numbers`, from which `fields` derives the operands.
multiclass Rotation<string name, string mnemonic, int width, dag numbers, list<dag> fields> {
  let Locals = (ins Int<width>:$n, Int<width>:$b) in {
    def : Accepted<[name], mnemonic, (seq " ", $RA, ", ", $RS, ", ", numbers, fields)>;
    def : Accepted<[name # "_rec"], mnemonic # ".", (seq " ", $RA, ", ", $RS, ", ", numbers, fields)>;
  }
}
multiclass OfWord<string name, string mnemonic, dag numbers, dag shift, dag begin, dag end>
    : Rotation<name, mnemonic, 5, numbers,
               [(derive $SH, (band shift, 31)), (derive $MB, (band begin, 31)), (derive $ME, (band end, 31))]>;
multiclass OfDoubleword<string name, string mnemonic, dag numbers, dag shift, dag edge>
    : Rotation<name, mnemonic, 6, numbers, [(derive $SH, (band shift, 63)), (derive $MBE, (band edge, 63))]>;

// n is a count of bits, and b a position from the left.
defvar N = (expr $n);
defvar B = (expr $b);
defvar Count = (seq $n);
defvar CountAt = (seq $n, ", ", $b);
defvar AtCount = (seq $b, ", ", $n);
defvar First = (expr 0);
defvar Last = (expr -1);
defvar MinusN = (sub 0, $n);
defvar Past = (add $b, $n);

defm : OfWord<"RLWINM", "extlwi", CountAt, B, First, (sub $n, 1)>;
defm : OfWord<"RLWINM", "extrwi", CountAt, Past, MinusN, Last>;
defm : OfWord<"RLWIMI", "inslwi", CountAt, (sub 0, $b), B, (sub Past, 1)>;
defm : OfWord<"RLWIMI", "insrwi", CountAt, (sub 0, Past), B, (sub Past, 1)>;
defm : OfWord<"RLWINM", "rotrwi", Count, MinusN, First, Last>;
defm : OfWord<"RLWINM", "slwi", Count, N, First, (sub 31, $n)>;
defm : OfWord<"RLWINM", "srwi", Count, MinusN, N, Last>;
defm : OfWord<"RLWINM", "clrrwi", Count, First, First, (sub 31, $n)>;
defm : OfWord<"RLWINM", "clrlslwi", AtCount, N, (sub $b, $n), (sub 31, $n)>;

defm : OfDoubleword<"RLDICR", "extldi", CountAt, B, (sub $n, 1)>;
defm : OfDoubleword<"RLDICL", "extrdi", CountAt, Past, MinusN>;
defm : OfDoubleword<"RLDIMI", "insrdi", CountAt, (sub 0, Past), B>;
defm : OfDoubleword<"RLDICL", "rotrdi", Count, MinusN, First>;
defm : OfDoubleword<"RLDICR", "sldi", Count, N, (sub 63, $n)>;
defm : OfDoubleword<"RLDICL", "srdi", Count, MinusN, N>;
defm : OfDoubleword<"RLDICR", "clrrdi", Count, First, (sub 63, $n)>;
defm : OfDoubleword<"RLDIC", "clrlsldi", AtCount, N, (sub $b, $n)>;

// Three of those are printed too.
class Shift<string name, string mnemonic, dag amount, dag when>
    : Respelling<[name], mnemonic, (seq " ", $RA, ", ", $RS, ", ", amount, (prefer when))> {
  let Parsed = false;
}
def : Shift<"RLWINM", "slwi", (seq $SH), (and (eq $MB, 0), (eq (add $SH, $ME), 31))>;
def : Shift<"RLWINM", "srwi", (seq $MB), (and (eq $ME, 31), (eq (add $SH, $MB), 32))>;
def : Shift<"RLDICR", "sldi", (seq $SH), (eq (add $SH, $MBE), 63)>;

// The mask itself may stand for its two ends. It is one run of ones, which may wrap around.
defvar Begins = (band $mask, (bxor (rotr $mask, 1, 32), -1));
defvar Ends = (band $mask, (bxor (rotl $mask, 1, 32), -1));
defvar IsOneRun = (or (eq (popcount Begins), 1), (eq (popcount $mask), 32));
defvar Mask = (seq $mask, (require IsOneRun, "the mask must be one run of ones"),
                   (derive $MB, (band (clz Begins, 32), 31)), (derive $ME, (min (clz Ends, 32), 31)));
let Locals = (ins Int<32, eitherSign = true>:$mask) in
foreach name = ["RLWINM", "RLWIMI", "RLWNM"] in {
  defvar Text = (seq " ", $RA, ", ", $RS, ", ", !if(!eq(name, "RLWNM"), (seq $RB), (seq $SH)), ", ", Mask);
  def : Accepted<[name], !tolower(name), Text>;
  def : Accepted<[name # "_rec"], !tolower(name) # ".", Text>;
}

//--- Caches

class WithHint<string name, string mnemonic, int hint>
    : Respelling<[name], mnemonic, (seq " ", $addr, (fix $TH, hint))>;
def : WithHint<"DCBF", "dcbf", 0>;
def : WithHint<"DCBF", "dcbfl", 1>;
def : WithHint<"DCBF", "dcbflp", 3>;
def : WithHint<"DCBF", "dcbfps", 4>;
def : WithHint<"DCBF", "dcbstps", 6>;

foreach name = ["DCBT", "DCBTST"] in {
  defvar Mnemonic = !tolower(name);
  def : WithHint<name, Mnemonic, 0>;
  def : WithHint<name, Mnemonic # "t", 16>;
  foreach suffix = ["ct", "ds"] in def : Accepted<[name], Mnemonic # suffix, (seq " ", $addr, ", ", $TH)>;
}

// Embedded processors have the hint first.
def : InstructionHook<["DCBT", "DCBTST"]> {
  let Syntax = (cond Has<"booke">, (seq " ", $TH, ", ", $addr), (seq " ", $addr, ", ", $TH));
}

// The hint of a reservation may be given as 0 too.
def : InstructionHook<["LBARX", "LHARX", "LWARX", "LDARX", "LQARX"]> {
  let Syntax = (seq " ", $RST, ", ", $addr, (hidden ", 0"));
}
