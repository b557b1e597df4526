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

// The result of a transposed load of 6-bit elements: the one tuple that may always start at an odd register.
def UnalignedTriple : Holding<V3I32, Union<[Alt<0, 255, VectorSpan<VGPR, 3>>, Alt<256, 511, Regs<AGPR, 3>>]>>;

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

// From GFX12.5 on, an offset in a register can count elements of the size that is accessed.
defvar ScaleOffset = (ins Only<GFX1250Plus, Flag>:$scale_offset);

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

// A minimum or maximum of 64-bit numbers, which came back with CDNA and with GFX12.5 under names of their own.
class Float64Names<string stem> : Spelled<[Rename<(expr GFX9), stem # "_f64", replaces = true>,
                                           Rename<GFX1250Plus, stem # "_num_f64", replaces = true>,
                                           Alias<GFX1250Plus, stem # "_f64">]>;

// GFX12.5 writes a transposed load as `load_tr8_b64`, for 64 bits in elements of 8, and also takes `load_b64_tr_b8`.
class TransposedNames<string prefix, int size, int element> : Spelled<[
  Rename<GFX1250Plus, prefix # "_load_tr" # element # "_b" # size, replaces = true>,
  Alias<GFX1250Plus, prefix # "_load_b" # size # "_tr_b" # element>] #
  !if(!ge(element, 8), [Alias<GFX1250Plus, prefix # "_load_tr_b" # size>], []<Spelling>)>;

//--- Unknown opcodes

class MemoryLength<bits<6> prefix, int size, dag when = Always> : Length<size, when> {
  let Pattern{31-26} = prefix;
}
