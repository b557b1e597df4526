// The vocabulary of side files, which say what the C++ of an LLVM back end does: `isagen gen ROOT --with FILE`.
// A side file is evaluated by itself, so it names the back end's records and functions in strings.

#ifndef ISA_HOOKS_TD
#define ISA_HOOKS_TD

include "isa/Operators.td"
include "isa/Types.td"

// Codes whose meaning is left open. It keeps the rest of a `Union` valid.
def Raw : Type;

// Gives operands a type. Each name is that of an operand record, or of a `DecoderMethod` or `EncoderMethod` without
// its template arguments. A record's own name comes first. A `Register` stands for the back end's of the same name.
class Hook<list<string> names, Type type> {
  list<string> Names = names;
  Type Meaning = type;
}

// These operands hold an instruction's literal within `Inst`, so no other operand of it adds one. Names are as above.
class LiteralHolder<list<string> names> {
  list<string> Names = names;
}

// C++ adds `bytesEach` bytes to an instruction for each unit in this field of its record. They become raw operands.
class ExtraSize<string fieldName, int bytesEach> {
  string FieldName = fieldName;
  int BytesEach = bytesEach;
}

// The encodings of these `DecoderNamespace`s exist only with `features`, a list such as "+one,-other".
class DecoderTable<list<string> names, string features> {
  list<string> Names = names;
  string Features = features;
}

// In little-endian order, the encodings of these `DecoderNamespace`s still have their most significant word first.
class HighWordFirst<list<string> names> {
  list<string> Names = names;
}

#endif
