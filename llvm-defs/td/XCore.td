// What the C++ of LLVM's XCore back end adds to its XCore.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
