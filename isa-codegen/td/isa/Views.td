// What shapes the typed API: views and the builder. They need none of this, so `isa/Isa.td` does not include it.
// Operands go by name, in every format that has one of that name.

#ifndef ISA_VIEWS_TD
#define ISA_VIEWS_TD

include "isa/Machine.td"

class ViewFact;

//--- What changes an operation's meaning

// The operands `controls` change what `operands` mean, unless they are at their defaults. In a format that has none of
// `operands`, they change every operand that has no default.
class Changes<list<string> controls, list<string> operands = []> {
  list<string> Controls = controls;
  list<string> Operands = operands;
}

// Something that a program must say it handles before a view gives it the operands that are changed.
class Qualifier<string name, string description, list<Changes> changes> : ViewFact {
  string Name = name;
  string Description = description;
  list<Changes> Effects = changes;
}

// Each `Modifier` is a qualifier of its operand, except one that only chooses between encodings of the same value.
class CosmeticModifier<Modifier modifier> : ViewFact {
  string Name = modifier.Name;
}

// The operand `operand` is a second operation. Its own operands have their usual names, followed by `suffix`.
class Pairing<string operand, string suffix> : ViewFact {
  string Operand = operand;
  string Suffix = suffix;
}

// Formats do more than encode, as addressing modes do. Views and the builder give the `FormatName` as the operand `name`.
class FormatOperand<string name> : ViewFact {
  string Name = name;
}

//--- Types

// An enum for operands that can be several kinds of thing. Each takes the smallest that has all its kinds.
// `named` stands for the registers that have no number in assembly text.
class OperandEnum<string name, string description, list<RegisterFile> files, bit named = false, bit constants = false>
    : ViewFact {
  string Name = name;
  string Description = description;
  list<RegisterFile> Files = files;
  bit HasNamed = named;
  bit HasConstants = constants;
}

// A variant for the integers from `low` to `high`. If those are several, it holds a number that counts from `first`.
class IntCase<string name, string description, int low, int high = low, int first = 0> {
  string Name = name;
  string Description = description;
  int Low = low;
  int High = high;
  int First = first;
  int Lanes = 0;
  bit IsDefault = false;
}

// One that holds an array: `count` fields of `width` bits, from the lowest up.
class LanesCase<string name, string description, int count, int width, int low = 0>
    : IntCase<name, description, low, !add(low, !shl(1, !mul(count, width)), -1)> {
  let Lanes = count;
}

// One for an operand at its default, whatever number that is.
class DefaultCase<string name, string description> : IntCase<name, description, 0> {
  let IsDefault = true;
}

// An enum for the integer operands `operands`. The first case that applies counts.
class IntEnum<string name, string description, list<string> operands, list<IntCase> cases> : ViewFact {
  string Name = name;
  string Description = description;
  list<string> Operands = operands;
  list<IntCase> Cases = cases;
}

// A keyword that stands where an operand is left out. Views give `None` for it, and the builder takes that.
class AbsentKeyword<string text> : ViewFact {
  string Text = text;
}

//--- Registers

// The number that the hardware knows a register by, or the first of a file, where a condition on features holds.
class HardwareNumber<int number, dag when> : ViewFact {
  int Number = number;
  dag When = when;
}
class RegisterNumber<Register register, int number, dag when = Always> : HardwareNumber<number, when> {
  Register Numbered = register;
}
class FileNumber<RegisterFile file, int number, dag when = Always> : HardwareNumber<number, when> {
  RegisterFile Numbered = file;
}

#endif
