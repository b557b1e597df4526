// What the C++ of LLVM's M68k back end adds to its M68k.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "big"; }
