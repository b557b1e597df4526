// What the C++ of LLVM's Lanai back end adds to its Lanai.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "big"; }
