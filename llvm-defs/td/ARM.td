// What the C++ of LLVM's ARM back end adds to its ARM.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
