// What the C++ of LLVM's MSP430 back end adds to its MSP430.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }
