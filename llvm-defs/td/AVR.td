// What the C++ of LLVM's AVR back end adds to its AVR.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
