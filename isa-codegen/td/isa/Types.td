// Operand types. Each gives decoding, encoding, printing and parsing at once.

#ifndef ISA_TYPES_TD
#define ISA_TYPES_TD

include "isa/Machine.td"

//--- Integers

// The value `code * scale + bias`, for every code of `width` bits.
// With `eitherSign`, a value that fits only with the other signedness is accepted too.
class Int<int width, bit signed = false, bit hex = false, int scale = 1, int bias = 0, bit eitherSign = false> : Type {
  int Width = width;
  bit Signed = signed;
  bit Hex = hex;
  int Scale = scale;
  int Bias = bias;
  bit EitherSign = eitherSign;
}

// Stores the last code for a number that does not fit, for syntax that asks for that by name.
class Saturating<Type type> : Type {
  Type Inner = type;
}

// Makes an integer a distance to other code, in steps of `unit` bytes. Assembly text may give a label for it.
// It counts from the instruction's start or end, plus `offset`, rounded down to a multiple of `align`.
class Relative<Type type, int unit = 1, bit fromEnd = false, int offset = 0, int align = 1> : Type {
  Type Inner = type;
  int Unit = unit;
  bit FromEnd = fromEnd;
  int BaseOffset = offset;
  int BaseAlign = align;
}

// A distance from the page of the instruction to that of its target. A label stands for the page that it lies in.
class PageRelative<Type type, int pageSize, int unit = 1> : Relative<type, unit, align = pageSize>;

// Makes an integer an address, in steps of `unit` bytes.
class Absolute<Type type, int unit = 1> : Relative<type, unit>;

// Assembly text has the address that a `Relative` leads to, in place of the distance. Addresses wrap at `width` bits.
class AsAddress<Type type, int width = 64> : Type {
  Type Inner = type;
  int Width = width;
}

//--- Keywords

class Name<string text, int value, dag when = Always> {
  string Text = text;
  int Value = value;
  dag When = when;
}

// Keywords. Where several share a code, the first is printed.
class Names<list<Name> entries> : Type {
  list<Name> Entries = entries;
}

// Keywords for the codes 0, 1, 2 and so on. An empty string leaves a code invalid.
class Keywords<list<string> texts> : Type {
  list<string> Texts = texts;
}

// An operation embedded in an instruction, at code 0: the name of its def, and its mnemonic.
class Operation<string instruction, string mnemonic> : Type {
  string InstructionName = instruction;
  string Mnemonic = mnemonic;
}

//--- Registers

// `count` registers from the one that the code names. The first is a multiple of `align`, and all lie below `limit`.
// Code 0 names register `base`. With `atLeast`, the count is a minimum that the bytes do not refine.
class Regs<RegisterFile file, int count = 1, int align = 1, int limit = file.Size, int base = 0, bit atLeast = false>
    : Type {
  RegisterFile File = file;
  int Count = count;
  int Align = align;
  int Limit = limit;
  int Base = base;
  bit AtLeast = atLeast;
}

// A set of registers: bit n of the code stands for register n. The text has `separator` between them, and takes ranges
// such as `r4-r7`. They are printed only with `ranges`. Braces belong to the format's syntax.
class RegList<RegisterFile file, string separator = ",", bit ranges = false, bit mayBeEmpty = false> : Type {
  RegisterFile File = file;
  string Separator = separator;
  bit Ranges = ranges;
  bit MayBeEmpty = mayBeEmpty;
}

//--- Constants

class FloatFormat<int exponent, int fraction> {
  int Exponent = exponent;
  int Fraction = fraction;
}
def Binary16 : FloatFormat<5, 10>;
def BFloat16 : FloatFormat<8, 7>;
def Binary32 : FloatFormat<8, 23>;
def Binary64 : FloatFormat<11, 52>;
def NoFloats : FloatFormat<0, 0>;

// A kind of data that operands supply or receive. `signed` is for integers in two's complement, and vectors of them.
class ValueType<int width, bit signed = false> {
  int Width = width;
  bit Signed = signed;
}

// Says what kind of data an operand is. A literal of signed data is sign-extended.
class Holding<ValueType valueType, Type type> : Type {
  ValueType Data = valueType;
  Type Inner = type;
}

// Makes a type treat numbers as bit patterns of `width` bits: an integer must fit, signed or unsigned, and a
// floating-point number is rounded to `floats`. A pattern takes the first code that stands for it.
class Patterns<int width, FloatFormat floats, Type type> : Type {
  int Width = width;
  FloatFormat Floats = floats;
  Type Inner = type;
}

// A floating-point constant at code 0. It needs an enclosing `Patterns`.
// Its bit pattern is that of `value`, and `text` selects it even where that would round to another pattern.
class Float<string text, string value = text> : Type {
  string Text = text;
  string Value = value;
}

// At code 0: the value is in `size` more bytes after the instruction. An instruction's literals share those bytes.
// An integer must fit `width` bits, signed or unsigned; that many are printed, and `stored` are kept.
// The operand's value is the stored bits, sign-extended if `signed`, shifted left by `shift`. A literal that is
// zero-extended to a wider operand takes no negative number. If `relative`, a label is stored as its distance from the
// literal's first byte.
class Literal<int size = 4, int width = !mul(size, 8), FloatFormat floats = NoFloats, int shift = 0, bit signed = false,
              int stored = width, bit relative = false> : Type {
  int Size = size;
  int Width = width;
  FloatFormat Floats = floats;
  int Shift = shift;
  bit Signed = signed;
  int Stored = stored;
  bit IsRelative = relative;
}

//--- Combinations

// Gives the codes from `low` to `high` the meaning that `type` gives to 0 and up.
class Alt<int low, int high, Type type, dag when = Always> {
  int Low = low;
  int High = high;
  Type Inner = type;
  dag When = when;
}
class At<int position, Type type, dag when = Always> : Alt<position, position, type, when>;

// Alternatives by range of codes. Where ranges overlap, the first gives a code its meaning and the others are only
// accepted. Codes that none covers are invalid.
class Union<list<Alt> alts> : Type {
  list<Alt> Alts = alts;
}

// Several types over the same codes, in the manner of `Union`.
class AnyOf<list<Type> types> : Type {
  list<Type> Types = types;
}
def Invalid : AnyOf<[]>;

// The operand is left out: it has no text, and its code is ignored.
def Absent : Type;

// Like `Absent`, but a keyword stands in the operand's place.
class Placeholder<string text> : Type {
  string Text = text;
}

// One of two types, by a condition on features.
class If<dag when, Type yes, Type no = Invalid> : Type {
  dag When = when;
  Type Yes = yes;
  Type No = no;
}

// The type at the index that an expression over the instruction's other fields gives. Other indices are invalid.
class Select<dag index, list<Type> types> : Type {
  dag Index = index;
  list<Type> Types = types;
}

// The field holds its value in a roundabout way. `value` gives the code that `type` sees, from the field's own `$code`,
// which is invalid unless `valid` holds. `inverse` gives the field's code from that `$value`; without it, the encoder
// takes the lowest code that has the value. All three may use other fields.
class Computed<Type type, dag value, dag inverse = (expr), dag valid = Always> : Type {
  Type Inner = type;
  dag Value = value;
  dag Inverse = inverse;
  dag Valid = valid;
}

//--- Properties of an operand

// A flag that operands can carry, such as negation. An instruction set has at most eight.
class Modifier<string name, string description> {
  string Name = name;
  string Description = description;
}

// The operand `x` carries each modifier `m` in the one-bit field `x_m`.
class Modified<Type type, list<Modifier> modifiers> : Type {
  Type Inner = type;
  list<Modifier> Modifiers = modifiers;
}

// These codes carry a modifier by themselves.
class Marked<Type type, Modifier modifier> : Type {
  Type Inner = type;
  Modifier Mark = modifier;
}

// The operand may be left out, and then has this code.
class Default<Type type, int value = 0> : Type {
  Type Inner = type;
  int Value = value;
}
def Flag : Default<Int<1>>;

// The operand exists only where a condition on features holds.
class Only<dag when, Type type> : Type {
  dag When = when;
  Type Inner = type;
}

// In `outs` the operand is written, and in `ins` read, only when the expression is true.
class AccessedIf<dag when, Type type> : Type {
  dag When = when;
  Type Inner = type;
}

// In `outs` the operand is written, and in `ins` read, only in as many of its first registers as the expression gives.
class AccessedPart<dag count, Type type> : Type {
  dag Count = count;
  Type Inner = type;
}

#endif
