// The vocabulary for describing an instruction set. Definitions start with `include "isa/Isa.td"`.

#ifndef ISA_ISA_TD
#define ISA_ISA_TD

include "isa/Operators.td"
include "isa/Dialect.td"
include "isa/Machine.td"
include "isa/Types.td"
include "isa/Instructions.td"
include "isa/Aliases.td"

// The instruction set as a whole. Define exactly one; the def's name is the set's name.
class IsaDefinition : AssemblyDialect {
  // Every instruction's size is a multiple of this many bytes.
  int Alignment = 1;
  // Whether the highest bits of `Inst` come first in memory.
  bit BigEndian = false;

  // What the manifest of a generated crate says, where set.
  string Version = "";
  string Description = "";
  string License = "";
}

#endif
