// What all vector ALU formats share: the text of source and result modifiers, and the constant bus.

//--- Sources
// These take the text of a value and wrap it. They name the fields `NAME_neg`, `NAME_abs` and so on, which the format
// must declare; where no operand takes such a field, its spellings fold away.

// `--1` could be the constant 1, or -1 with the modifier.
defvar TwoMinusSigns = (seq (prefer Never), "--", (require Never, "two minus signs are ambiguous here; write neg(-...)"));

// v1, -v1, |v1|, -|v1|, neg(v1), abs(v1). A constant is negated with neg(), since -1 is a constant of its own.
class NegAbsText<string name, dag value = SourceText<name>.Syntax> {
  defvar negBit = name # "_neg";
  defvar absBit = name # "_abs";
  defvar magnitude = (first (seq (fix absBit, 0), value),
                            (seq (fix absBit, 1), "|", value, "|"),
                            (seq (fix absBit, 1), "abs(", value, ")"));
  defvar unambiguous = (require (or absBit, (is name, AnyRegister), (inlinable name)),
                                "this constant has no code here; try neg(...)");
  dag Syntax = (first (seq TwoMinusSigns, value),
                      (seq (fix negBit, 0), magnitude),
                      (seq (fix negBit, 1), unambiguous, "-", magnitude),
                      (seq (fix negBit, 1), "neg(", magnitude, ")"));
}

// Where a format has no bits for modifiers, those of a constant change the constant.
class FoldedNegAbsText<string name, dag value = SourceText<name>.Syntax> {
  defvar magnitude = (first (seq "|", (absolute value), "|"), (seq "abs(", (absolute value), ")"));
  dag Syntax = (first (seq TwoMinusSigns, value),
                      value,
                      (seq (first magnitude,
                                  (seq "-", (negated magnitude)),
                                  (seq "neg(", (negated (first value, magnitude)), ")")),
                           (require (not (is name, AnyRegister)), "this form takes no modifiers on a register")));
}

// A 16-bit source prints the low half of a literal. Where the high half `matters`, it prints both, as lit(0x12345678).
def WideLiteral : Union<[Alt<0x10000, 0xffffffff, Int<32, hex = true, bias = 0x10000>>]>;
class HalfSourceText<string name, dag matters> {
  defvar wide = (seq (prefer matters), "lit(", (fix name, 255), (as WideLiteral, (trailer)), ")");
  dag Syntax = (cond GFX10Plus, (first wide, SourceText<name>.Syntax), SourceText<name>.Syntax);
}

// .l or .h, by the bit at a place.
class HalfSuffix<dag place> {
  dag Syntax = (first (seq (fix place, 0), ".l"), (seq (fix place, 1), ".h"));
}

// A 16-bit operand whose half is in `NAME_hi`. With true16, a vector register is written v1.l or v1.h. A plain v1 is
// still accepted, and leaves the half to op_sel. `suffixed` is added to the first spelling, which is printed if `named`.
class HalfText<string name, dag value = SourceText<name>.Syntax, dag suffixed = (seq), dag named = Always> {
  defvar half = (seq (prefer named), (require (is name, VGPR), "only vector registers have halves"),
                     (operand name), HalfSuffix<(cat name # "_hi")>.Syntax, suffixed);
  dag Syntax = (cond True16, (first half, value), value);
}

// ` label:[a,b,c]`: the low `count` bits of a field. A line may give one to four; those that it leaves out are zero.
// Places that are `unused`, or past `count`, have no effect.
class SourceBitsText<string name, int count, list<int> unused = [], string label = name> {
  defvar anyBit = (seq ",", (first "0", "1"));
  defvar others = !foldl((seq), [3, 2, 1], rest, i,
      !cond(!ge(i, count): (hidden anyBit, rest),
            !not(!empty(!filter(j, unused, !eq(i, j)))): (seq (shown anyBit), rest),
            true: (first (seq ",", (as Int<1>, (slice name, i)), rest), (fix (slice name, i), 0))));
  dag Syntax = (seq " " # label # ":[", (as Int<1>, (slice name, 0)), others, "]");
}

//--- Results

defvar ClampText = NamedBit<"clamp">.Syntax;

// The result is multiplied by 1, 2, 4 or 0.5.
def OutputModifier : Default<Int<2>>;
def OutputFactor  : Union<[Alt<0, 1, Int<1, bias = 1>>, At<2, Int<1, bias = 4>>]>;
def OutputDivisor : Union<[At<0, Int<1, bias = 1>>, At<3, Int<1, bias = 2>>]>;
defvar OmodText = (opt (first (seq " mul:", OutputFactor:$omod), (seq " div:", OutputDivisor:$omod)));

//--- Rules

// Counts `src0`, `src1` and `src2`, and the operand names and registers in `also`.
class ConstantBusRule<dag also = (distinct)>
    : Rule<(le !con((distinct ConstantBus, "src0", "src1", "src2"), also), (cond GFX10Plus, 2, 1)),
           "too many scalar registers and literals: the constant bus carries one before GFX10, and two from then on">;
