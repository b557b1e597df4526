// What the C++ of LLVM's CSKY back end adds to its CSKY.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
