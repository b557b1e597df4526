// What the C++ of LLVM's AArch64 back end does: the dialect, and the pieces that the other parts share.

include "isa/Hooks.td"

def : BackEnd {
  // Instructions are little-endian even where data is not.
  let ByteOrder = "little";
  let HasText = true;
  let KnowsEffects = true;
  // Apple's syntax, which has the arrangement in the mnemonic: `add.4s v0, v1, v2`.
  let ParsedVariants = [1];
  let IgnoresCase = true;
  let RegisterRange = "";
  let CommentMarkers = ["//"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let AlignIsExponent = true;
  let Nops = ["nop"];
  let Directives = [DirectiveAlias<".hword", ".short">, DirectiveAlias<".xword", ".quad">,
                    DirectiveAlias<".inst", ".long">];
}

def : PrefixOperator<":lo12:", (band $x, 0xfff), level = 0>;

//--- Shared syntax

// The `#` before an immediate may be left out.
class Immediate<dag number> { dag Text = (seq (shown "#"), number); }
defvar Imm = Immediate<(seq $value)>.Text;

// An immediate that the opcode implies. Any expression with its value will do.
class Exactly<int value> : Int<0, bias = value>;
class Implied<int value> : Immediate<(as Exactly<value>, (zeros 1))>;

// As a condition, it makes an alternative a spelling that is only accepted.
defvar Unprinted = (prefer 0);

// The suffix for elements of `width` bits. Width 0 has none.
class Element<int width, int lanes = 0> {
  string Letter = !cond(!eq(width, 8): "b", !eq(width, 16): "h", !eq(width, 32): "s", !eq(width, 64): "d", true: "q");
  string Suffix = !if(width, "." # !if(lanes, !cast<string>(lanes), "") # Letter, "");
}

// The bits of a C++ type such as `uint16_t`.
class CType<string name> {
  int Width = !cond(!ge(!find(name, "8"), 0): 8, !ge(!find(name, "16"), 0): 16, !ge(!find(name, "32"), 0): 32,
                    true: 64);
  bit IsSigned = !eq(!substr(name, 0, 1), "i");
}

// The names of a searchable table, each on the targets that have its features.
class TargetTable<string className, list<RowsWith> rows = []> : Table<className, rows> {
  let FeaturesField = "Requires";
  let Regardless = (expr Has<"all">);
}

// A code is written as a number unless the target has a name for it.
class NameOrNumber<list<string> names, Table table> : Hook<names, syntax = (first (named table, $value), Imm)>;

// The numbers in the fixed text of instructions: post-increments, the shifts of `shll`, and zero.
foreach value = [-16, -8, -4, 0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64] in
  def : FixedText<"#" # value, Implied<value>.Text>;

def : Hook<["printOperand"], syntax = (cond (is $value, AnyRegister), $value, Imm)>;

//--- Registers

def : RegisterSpelling<["FP"]> { let Spellings = ["x29", "fp"]; }
def : RegisterSpelling<["LR"]> { let Spellings = ["x30", "lr"]; }
def : RegisterSpelling<["XZR"]> { let Spellings = ["xzr", "x31"]; }
def : RegisterSpelling<["WZR"]> { let Spellings = ["wzr", "w31"]; }

def : Hook<["DecodeSimpleRegisterClass"], InOrder<>>;

// A register that the text names by another of its sizes.
class SeenAs<list<string> names, string className> : Hook<names, syntax = (as InOrder<className>, $value)>;
def : SeenAs<["printGPR64as32"], "GPR32">;
def : SeenAs<["GPR32as64", "printGPR64x8"], "GPR64">;

class printGPRSeqPairsClassOperand<int width> : Hook {
  defvar any = InOrder<"GPR" # width>;
  let Syntax = (seq (as Computed<any, (expr $code), (expr $value), valid = (not (band $code, 1))>, $value), ", ",
                    (as Computed<any, (add $code, 1), (sub $value, 1)>, $value));
}

include "AArch64Immediates.td"
include "AArch64Arithmetic.td"
include "AArch64Memory.td"
include "AArch64Branches.td"
include "AArch64System.td"
include "AArch64Vectors.td"
include "AArch64Matrices.td"
