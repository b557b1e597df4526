// What the C++ of LLVM's ARC back end adds to its ARC.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
