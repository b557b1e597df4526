// What the families of memory instructions share.

//--- Data

def V2I32  : Data<64,   Binary32, 32>;
def V3I32  : Data<96,   Binary32>;
def V4I32  : Data<128,  Binary32>;
def V8I32  : Data<256,  Binary32>;
def V32I32 : Data<1024, Binary32>;
def V3I16  : Data<48,   Binary32, 32>;
def V4I16  : Data<64,   Binary32, 32>;
def V2I64  : Data<128,  Binary64, 64>;
def V2F64  : FloatData<128, Binary64, 64>;

// The registers that an instruction loads into or stores from.
class MemoryData<Data data> : Holding<data, DataRegs<data.Dwords>>;

// The inputs of a load. One that fills half a register keeps the other half, so it reads its destination.
class KeptByLoad<Data data, dag results> {
  dag Operands = !if(!eq(data.Width, !mul(data.Dwords, 32)), (ins), !setdagop(results, ins));
}

// Where an atomic puts the old value, among the `regs` of its data. One that `compares` has a new value and then one
// to compare with, and replaces only the first.
class OldValue<Data data, Type regs, bit compares> {
  Type Regs = !if(compares, AccessedPart<(expr !div(data.Dwords, 2)), regs>, regs);
}

//--- Addresses

// A part of an address that is not used. Its field is ignored.
def AddressOff : Placeholder<"off">;

//--- Groups

// A group of operands that a format adds to its own, with their text and rules.
class OperandGroup<dag operands, dag syntax, list<Rule> rules = []> {
  dag Operands = operands;
  dag Syntax = syntax;
  list<Rule> Rules = rules;
}
def NoOperands : OperandGroup<(ins), (seq)>;

//--- Text

// Those of the named operands that a format has, with commas between them.
class OperandsInOrder<list<string> names> {
  dag Syntax = (seq !foreach(i, !range(names),
    (cond (has names[i]), (seq (cond (or !foreach(j, !range(i), (has names[j]))), Comma, " "), (operand names[i])))));
}

// `name:value`, unless the operand has its default or the format lacks it.
class NamedValue<string name> {
  dag Syntax = (cond (has name), (opt " " # name # ":", (operand name), Loose));
}

// Text that is recognised only to say why it is wrong here.
class Mistake<dag text, string message> {
  dag Syntax = (hidden text, (require Never, message));
}

// Text that must be there, with the error for a line that lacks it.
class Demanded<dag text, string message> {
  dag Syntax = (first text, (require Never, message));
}

//--- Spellings

// GFX9 has the operation only on CDNA, and only under this name.
class OnCDNA<string mnemonic> : Spelled<[Rename<(expr GFX9), mnemonic, replaces = true>]>;

//--- Unknown opcodes

class MemoryLength<bits<6> prefix, int size, dag when = Always> : Length<size, when> {
  let Pattern{31-26} = prefix;
}
