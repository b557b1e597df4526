// What the C++ of LLVM's Hexagon back end adds to its Hexagon.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
