// Features, processors and registers.

#ifndef ISA_MACHINE_TD
#define ISA_MACHINE_TD

include "isa/Operators.td"

// Something that a processor may have. `flag` is its name in a feature string such as "+flag,-other".
class Feature<string spelling, string description, list<Feature> implied = []> {
  string Flag = spelling;
  string Description = description;
  list<Feature> Implies = implied;
  // The reverse of `Implies`, for adding a feature to processors that are defined elsewhere.
  list<Feature> ImpliedBy = [];
  // Features that cannot be on together with this one. Naming it on one side is enough.
  list<Feature> Excludes = [];
  // Features that turn this one off when a user switches them on, though a processor may start with both.
  // A default that also implies such a feature holds only until the user chooses either way.
  list<Feature> ClearedBy = [];
  // For a feature that formats depend on: the processors on which users may switch it.
  dag Switchable = Never;
}

// A feature of which every processor has exactly one. Each generation gets its own tables and Cargo feature.
class Generation<string spelling, string description, list<Feature> implied = []>
    : Feature<spelling, description, implied>;

// `machineId` is the number that object files know the processor by.
class Processor<string name, list<Feature> features, list<string> aliases = [], int machineId = -1> {
  string Name = name;
  list<Feature> Features = features;
  list<string> Aliases = aliases;
  int MachineId = machineId;
}

// An address space that instructions load from or store to.
class MemorySpace<string description> {
  string Description = description;
}

// A load or a store that happens when an expression is true.
class MemoryAccess<MemorySpace space, bit stores, dag when> {
  MemorySpace Space = space;
  bit IsStore = stores;
  dag When = when;
}
class LoadFrom<MemorySpace space, dag when = Always> : MemoryAccess<space, false, when>;
class StoreTo<MemorySpace space, dag when = Always> : MemoryAccess<space, true, when>;

// A map between the codes of a field and values. Types.td has the kinds.
class Type;

// Registers written as a prefix and a number: v7, or v[4:7] for several. The first prefix is printed.
// A prefix, like the name of a register, may start with a sign: $4, %r1.
class RegisterFile<list<string> prefixes, int size, int width = 32> {
  list<string> Prefixes = prefixes;
  int Size = size;
  int Width = width;
}

// A register with a name of its own. As a type, it has the one code 0.
class Register<string name, list<string> altNames = []> : Type {
  string AsmName = name;
  list<string> AltNames = altNames;
  RegisterFile File = ?;
  int Index = 0;
  int Count = 1;
  // It holds nothing, so it is never among the registers that an instruction reads or writes.
  bit IsNull = false;
  // For a name that stands for a computed value: what an operand that reads it also reads, and loads.
  list<Register> Uses = [];
  list<MemoryAccess> Accesses = [];
}

// A name for `count` registers of a file.
class NamedSpan<string name, RegisterFile file, int index, int count = 1, list<string> altNames = []>
    : Register<name, altNames> {
  let File = file;
  let Index = index;
  let Count = count;
}

#endif
