// What the C++ of LLVM's Xtensa back end adds to its Xtensa.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
