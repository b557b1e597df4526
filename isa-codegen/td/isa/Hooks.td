// The vocabulary of side files, which say what the C++ of an LLVM back end does.
// A side file is evaluated by itself, so it names the back end's records and functions in strings. In a list of names,
// `*` stands for any text, `?` for one character, and `Field=Value` for the defs that have that value.

#ifndef ISA_HOOKS_TD
#define ISA_HOOKS_TD

include "isa/Operators.td"
include "isa/Dialect.td"
include "isa/Types.td"
include "isa/Instructions.td"
include "isa/Aliases.td"

// For a dag that says nothing.
defvar Unsaid = (expr);

//--- The back end

// The back end as a whole. That of a user's file replaces the built-in one.
class BackEnd : AssemblyDialect {
  // "little" or "big": the order where the user gives none. Otherwise LITTLE_ENDIAN or BIG_ENDIAN is defined for #ifdef.
  string ByteOrder = "";
  // Whether code has the byte order of its object file, which `isagen disasm` then takes.
  bit IsBiEndian = false;
  // Whether to make a printer and a parser.
  bit HasText = false;
  // The syntax variants of `AsmString`s that are read too, beside the one that is printed.
  list<int> ParsedVariants = [];
  // Whether the records and this file give all flow, and all registers that no operand names.
  bit KnowsEffects = false;
}

// The back end's feature with this flag. In a release without it, it is never on.
class Has<string flag> : Feature<flag, "">;

// The back end's register with this def name. Any other `Register` stands for the one that its own def is named like.
class Reg<string name> : Register<""> {
  string DefName = name;
}

// The back end's instruction with this def name, for the steps of a `PseudoInst`.
class Op<string name> : Instruction {
  string DefName = name;
}

// How registers are written, by the names of their defs or of the classes that those derive from: `prefix`, then
// `AsmName`, or the entry of `AltNames` at the index `altName`. The other names are accepted too. The last def counts.
class RegisterSpelling<list<string> names, string prefix = "", int altName = -1, bit lowerCase = false> {
  list<string> Names = names;
  string Prefix = prefix;
  int AltName = altName;
  bit LowerCase = lowerCase;
  // If there are any, these replace the register's own names. The first is printed.
  list<string> Spellings = [];
}

// Wherever `text` stands in the fixed part of an `AsmString`, it is printed and read as `syntax`.
class FixedText<string text, dag syntax> {
  string Text = text;
  dag Syntax = syntax;
}

//--- Types

// Codes whose meaning is left open. It keeps the rest of a `Union` valid.
def Raw : Type;

// The type that the operand has so far. At first that is its register class, or an integer with no sign.
def Inherited : Type;

// Changes the integers of a type, and keeps only those from `Low` to `High`. Other values are kept by their codes.
class AdjustedType<Type type> : Type {
  Type Inner = type;
  bit MakeSigned = false;
  bit MakeHex = false;
  bit MakeEitherSign = false;
  int Factor = 1;
  int Addend = 0;
  int Low = ?;
  int High = ?;
}
class Signed<Type type = Inherited> : AdjustedType<type> { let MakeSigned = true; }
class Hex<Type type = Inherited> : AdjustedType<type> { let MakeHex = true; }
class EitherSign<Type type = Inherited> : AdjustedType<type> { let MakeEitherSign = true; }
class Scaled<Type type, int scale, int bias = 0> : AdjustedType<type> { let Factor = scale; let Addend = bias; }
class Within<Type type, int low, int high = 0x7fffffffffffffff> : AdjustedType<type> { let Low = low; let High = high; }
class NonZero<Type type = Inherited> : AnyOf<[Within<type, 1>, Within<type, 0x8000000000000000, -1>]>;

// The registers of a class of the back end, or with "" of the operand's own: by the low `width` bits of their
// `HWEncoding`, or else with the codes 0, 1, 2 and so on in the order of the class.
class ClassMembers<string name, int width, bit inOrder> : Type {
  string ClassName = name;
  int Width = width;
  bit IsInOrder = inOrder;
}
class Members<string name = "", int width = 16> : ClassMembers<name, width, false>;
class InOrder<string name = ""> : ClassMembers<name, 0, true>;

// Rows of a `Table` whose field has this value exist only `when`. With `last`, other names of their codes come first.
class RowsWith<string fieldName, string value, dag when = Never, bit last = false> {
  string FieldName = fieldName;
  string Value = value;
  dag When = when;
  bit Last = last;
}

// Keywords from the defs of one of the back end's classes, as in a searchable table. Only in the syntax
// `(named Table, place)` do features count: it prints and reads the names that the target has.
class Table<string className, list<RowsWith> rows = [], string nameField = "Name", string codeField = "Encoding",
            string featuresField = ""> : Type {
  string ClassName = className;
  list<RowsWith> Rows = rows;
  string NameField = nameField;
  string CodeField = codeField;
  // A field whose text names the defs of the features that a row needs, unless `Regardless` holds.
  string FeaturesField = featuresField;
  dag Regardless = Never;
  bit LowerCase = false;
}
def named : Operator;

// In syntax, `(needs condition)` holds only on targets with those features. Unlike other uses of them, it adds no form.
def needs : Operator;

//--- Operands

// The text of `${operand:modifier}`.
class ForModifier<string modifier, dag syntax> {
  string Modifier = modifier;
  dag Syntax = syntax;
}

class OperandFacts<list<string> names, Type type, dag syntax, dag parts> {
  list<string> Names = names;
  Type Meaning = type;
  // Its text, in which `$value` is the operand.
  dag Syntax = syntax;
  list<ForModifier> Modifiers = [];
  // Names for the parts in `MIOperandInfo`, in order: `$name`, `Type:$name`, or `(as Type, place):$name` for one that
  // lies within `$value`, the operand's whole field. Further entries become operands after the instruction's own.
  dag Parts = parts;
  list<Rule> Rules = [];
}

// Explains operands. Each name is that of a C++ function, with or without its template arguments, or of a record or
// one of its classes. A class that derives from this and is named like a function explains that, and gets its arguments.
class Hook<list<string> names = [], Type type = Inherited, dag syntax = Unsaid, dag parts = (ins)>
    : OperandFacts<names, type, syntax, parts>;

// The same for one instruction, by the names of its operands. It comes last, and also sees `$Inst` and its fields.
class Operand<list<string> names, Type type = Inherited, dag syntax = Unsaid, dag parts = (ins)>
    : OperandFacts<names, type, syntax, parts>;

// These operands hold an instruction's literal within `Inst`, so no other operand of it adds one. Names are as above.
class LiteralHolder<list<string> names> {
  list<string> Names = names;
}

//--- Instructions

// When the registers of an operand are read, or written, in place of what `ins` and `outs` say.
class OperandAccess<string name, bit writes, dag when> {
  string Name = name;
  bit IsWrite = writes;
  dag When = when;
}
class Reads<string name, dag when = Always> : OperandAccess<name, false, when>;
class Writes<string name, dag when = Always> : OperandAccess<name, true, when>;

// Each name is that of an instruction, a class, a `DecoderNamespace`, or a `DecoderMethod` or `PostEncoderMethod`.
class InstructionChoice<list<string> names> {
  list<string> Names = names;
  list<string> Except = [];
  // What they need, beside their `Predicates`.
  dag When = Always;
  // Their text after the mnemonic, in which `$name` is an operand with its own text, and `(operand "name")` its value.
  dag Syntax = Unsaid;
  dag Locals = (ins);
  list<Rule> Rules = [];
  bit Parsed = ?;
}

// Explains or corrects instructions. All that match apply: lists add up, and for other fields the last def counts.
// A class that derives from this and is named like a C++ function explains that, and gets its arguments.
class InstructionHook<list<string> names = []> : InstructionChoice<names> {
  // The encoding, from places over `$Inst` and the operands' fields, and `(ignored place)` for constant bits that
  // decoding takes with any value. A slice of `$Inst` ends where that does.
  dag Inst = Unsaid;
  list<Operand> Operands = [];
  // Bytes for which this is false do not decode as these instructions.
  dag Valid = Always;
  // From -100 to 100. Of the forms that match, a higher one wins.
  int Priority = ?;
  bit Decodable = ?;
  string AsmString = ?;

  // The effects are those of a `Format`. They add to the records', but for the registers in `NotTouched`.
  ControlFlow Flow = ?;
  list<FlowIf> Flows = [];
  list<Register> Uses = [];
  list<Register> Defs = [];
  list<string> NotTouched = [];
  list<OperandAccess> Touches = [];
  list<InexactOperand> InexactOperands = [];
  list<MemoryAccess> Accesses = [];
  int AccessWidth = ?;
  // Whether they touch registers that all this does not give.
  bit HasUnknownRegisters = false;
}

// These load and store under those conditions, whatever their `mayLoad` and `mayStore` say.
class Accessing<list<string> names, dag loads, dag stores> : InstructionHook<names> {
  let Accesses = [LoadFrom<?, loads>, StoreTo<?, stores>];
}

// These load or store so many bits.
class Moving<int width, list<string> names> : InstructionHook<names> { let AccessWidth = width; }

// The same, where `%` in each name stands for `letter`.
class MovingBy<int width, string letter, list<string> names> : Moving<width, !foreach(name, names, !subst("%", letter, name))>;

// An instruction that some of these match has one encoding for each, in place of its own.
class Alternative<list<string> names> : InstructionHook<names>;

def Unknown : ControlFlow;
def ignored : Operator;

// An `Inst` with other bits from `high` down to `low`.
class Replace<int high, int low, dag place> {
  dag Inst = !if(!eq(low, 0), (cat (slice $Inst, 191, !add(high, 1)), place),
                              (cat (slice $Inst, 191, !add(high, 1)), place, (slice $Inst, !sub(low, 1), 0)));
}

// Another way to write instructions, over their own operands. It is printed where the conditions of its syntax hold.
class Respelling<list<string> names, string mnemonic, dag syntax = Unsaid> : InstructionChoice<names> {
  string Mnemonic = mnemonic;
  let Syntax = syntax;
  bit Printed = true;
  // Aliases are tried from the highest down. The back end's own have their `EmitPriority`.
  int Priority = 100;
  // Whether the parser tries it before the instructions of that mnemonic.
  bit Early = false;
}

// Changes the back end's `InstAlias`es. Each name is the text of one, or the name of its instruction.
class AliasHook<list<string> names> {
  list<string> Names = names;
  dag When = Always;
  bit Printed = ?;
  bit Parsed = ?;
  int Priority = ?;
  bit Early = ?;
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
