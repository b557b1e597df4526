// RISC-V's 32-bit base instructions, with multiplication (M) and compressed instructions (C).
// The text is that of `llvm-mc`, but compressed instructions keep their own names, and are used only when named.

include "isa/Isa.td"

def RV32 : IsaDefinition {
  let Alignment = 2;
  let CommentMarkers = ["#"];
}

def M : Feature<"m", "Integer multiplication and division">;
def C : Feature<"c", "Compressed instructions">;

def : Processor<"rv32i",   []>;
def : Processor<"rv32im",  [M]>;
def : Processor<"rv32imc", [M, C]>;

def Memory : MemorySpace<"The one address space">;

// The lowest two bits give the size, even of an instruction that we do not know.
def : Length<2> { let Pattern{1} = 0; }
def : Length<2> { let Pattern{1-0} = 0b10; }
def : Length<4> { let Pattern{1-0} = 0b11; }

include "Operands.td"
include "Base.td"
include "Compressed.td"
include "Aliases.td"
