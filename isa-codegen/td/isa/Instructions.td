// Formats, which lay out bits and text, and instructions, which give formats an opcode and a mnemonic.

#ifndef ISA_INSTRUCTIONS_TD
#define ISA_INSTRUCTIONS_TD

include "isa/Types.td"

// A condition that legal instructions meet. Encoding and parsing enforce it; decoding leaves it to `validate`.
class Rule<dag holds, string message> {
  dag Holds = holds;
  string Message = message;
}

// For `Uses` and `Defs`: registers that depend on features, or in a format on an expression too.
class RegistersIf<dag when, list<Register> yes, list<Register> no = []> : Register<""> {
  dag When = when;
  list<Register> Yes = yes;
  list<Register> No = no;
}

// How the registers that an instruction touches can differ from those that an operand names.
class RegisterExtent;
def AtLeastRegs : RegisterExtent;       // Those, and perhaps the ones after them.
def AtMostRegs : RegisterExtent;        // Some of those.
def IndexedRegs : RegisterExtent;       // As many, at a distance that is known only when it runs.
def MaybeIndexedRegs : RegisterExtent;  // The same, if the processor is in a mode that asks for it.

// When the expression is true, the bytes do not tell which registers the operand `name` stands for.
class InexactOperand<string name, RegisterExtent extent, dag when = Always> {
  string Name = name;
  RegisterExtent How = extent;
  dag When = when;
}

// What runs after an instruction.
class ControlFlow;
def Next : ControlFlow;
def Branch : ControlFlow;
def ConditionalBranch : ControlFlow;
def Call : ControlFlow;
def Return : ControlFlow;
def End : ControlFlow;

// What runs after an instruction when an expression is true.
class FlowIf<dag when, ControlFlow flow> {
  dag When = when;
  ControlFlow Flow = flow;
}

// A layout. A subclass declares `bits<N> Inst`, and fills it with constants and with fields that it leaves unset:
// `op` takes the opcode, the fields named in the operand lists take operands, and any other must be zero.
class Format<string name> {
  string FormatName = name;
  // The size in bytes; 0 takes it from `Inst`. Bits past the size are not part of the instruction.
  int Size = 0;
  // If set, `Inst` lies in memory as words of this many bytes, the highest word first.
  int ParcelSize = 0;
  // Where the format exists.
  dag When = Always;
  // Added to an instruction's opcode.
  int OpcodeOffset = 0;

  // Operands that are written, then those that are read. One that is both appears in both.
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  list<Register> Uses = [];
  list<Register> Defs = [];
  list<Rule> Rules = [];
  // If there are any, they replace what the instruction's `Space`, `mayLoad` and `mayStore` say.
  list<MemoryAccess> Accesses = [];
  // The first entry that can apply to an operand counts. Names that are no operands here are passed over.
  list<InexactOperand> InexactOperands = [];
  // The first entry that applies replaces the instruction's `Flow`.
  list<FlowIf> Flows = [];

  // Bits of `Inst`, and fields that are not operands, which decoding accepts with any value.
  list<int> IgnoredBits = [];
  list<string> IgnoredFields = [];
  // Formats may overlap if their priorities differ. Decoding tries the higher first.
  int Priority = 0;
  // False for another way to write what some other format decodes.
  bit Decodable = true;

  // The text after the mnemonic. Unset, it is the operands with commas between them.
  // What comes before its first blank is part of the mnemonic's word.
  dag Syntax = ?;
  // Values that exist only while a line is parsed, as `(ins Int<4>:$name)`; 64 bits in all.
  dag Locals = (ins);
  // Printed straight after the mnemonic.
  string Suffix = "";
  // Accepted straight after the mnemonic.
  list<string> AcceptedSuffixes = ["", Suffix];
}

// An opcode, and where it applies. `formats` replaces the instruction's own there.
class Code<dag when, int value, list<Format> formats = []> {
  dag When = when;
  int Value = value;
  list<Format> Formats = formats;
}

// Another mnemonic, where a condition holds. Of the renames that apply the last is printed; the names before it are
// still accepted unless it `replaces` them.
class Spelling<dag when, string mnemonic, bit printed, bit replaces> {
  dag When = when;
  string Mnemonic = mnemonic;
  bit Printed = printed;
  bit Replaces = replaces;
}
class Rename<dag when, string mnemonic, bit replaces = false> : Spelling<when, mnemonic, true, replaces>;
class Alias<dag when, string mnemonic> : Spelling<when, mnemonic, false, false>;

// An operation. It has a form for each code and format whose conditions hold together with its own.
// The parser tries them in that order.
class Instruction {
  // If it is empty, the format's `Syntax` is the whole line.
  string Mnemonic = !tolower(NAME);
  list<Spelling> Spellings = [];
  string Summary = "";
  string Family = "";

  dag When = Always;
  list<Code> Codes = [];
  list<Format> Formats = [];

  // These add to those of the format.
  list<Register> Uses = [];
  list<Register> Defs = [];

  ControlFlow Flow = Next;
  bit mayLoad = false;
  bit mayStore = false;
  bit isAtomic = false;
  bit hasSideEffects = false;
  bit isCommutable = false;
  MemorySpace Space = ?;
  // The bits that it loads or stores, for each lane if it has lanes; 0 if the bytes do not tell.
  int AccessWidth = 0;
  // For an atomic that returns the old value: the def name or mnemonic of the one that does not.
  string PlainForm = "";
}

// An instruction with one opcode in one format.
class Encoded<Format format, int opcode> : Instruction {
  let Codes = [Code<Always, opcode>];
  let Formats = [format];
}

// The size of unknown instructions whose first four bytes, as a little-endian word, match `pattern`, in which `?` is
// any bit. A subclass or body sets the pattern. Where several match, the one with the most bits wins.
class Length<int size, dag when = Always> {
  bits<32> Pattern;
  int Size = size;
  dag When = when;
}

#endif
