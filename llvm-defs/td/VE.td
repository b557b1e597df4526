// What the C++ of LLVM's VE back end adds to its VE.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
