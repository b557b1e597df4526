// What the C++ of LLVM's MSP430 back end adds to its MSP430.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; let KnowsEffects = true; }

defvar SP = Reg<"SP">;

//--- Operands

// As a source, r3 in any mode and r2 in the indirect ones give a constant. Those modes of r0 are for immediates.
class Constant<int at, int value> : At<at, Int<1, bias = value>>;
def : Hook<["DecodeCGImm"], Union<[Constant<0x03, 0>, Constant<0x13, 1>, Constant<0x22, 4>, Constant<0x23, 2>,
                                   Constant<0x32, 8>, Constant<0x33, -1>]>>;
def : InstructionHook<["I8rr", "I16rr", "I8mr", "I16mr", "I8rm", "I16rm", "I8mm", "I16mm"]> {
  let Valid = (ne (slice $Inst, 11, 8), 3);
}
def : InstructionHook<["II8m", "II16m", "PUSH16r"]> { let Valid = (ne (slice $Inst, 3, 0), 3); }
def : Hook<["indreg", "postreg"], Union<[At<1, SP>] # !foreach(n, !range(4, 16), At<n, Reg<"R" # n>>)>>;

// With r2 as its base an address is absolute, so the base is 0.
def Base : Union<[At<0, Reg<"PC">>, At<1, SP>, At<2, Int<1>>, At<3, Reg<"CG">>]
                 # !foreach(n, !range(4, 16), At<n, Reg<"R" # n>>)>;
def : Hook<["memsrc", "memdst"], parts = (ins (as Base, (slice $value, 3, 0)):$base,
                                              (as Int<16, signed = true>, (slice $value, 19, 4)):$offset)>;

def : Hook<["jmptarget"], Relative<Signed<>, unit = 2, fromEnd = true>>;
def : Hook<["cc"], Keywords<["ne", "eq", "lo", "hs", "n", "ge", "l"]>>;
def : InstructionHook<["Bi", "CALLi"]> { let Operands = [Operand<["imm"], Absolute<Inherited>>]; }

//--- Effects

// r0 is the program counter.
def : InstructionHook<["*8r?", "*16r?", "*8r", "*16r"]> {
  let Except = ["CMP*", "BIT*", "PUSH*"];
  let Flows = [FlowIf<(eq (slice $Inst, 3, 0), 0), Branch>];
}

def : InstructionHook<["*8?p", "*16?p", "*8p", "*16p", "CALLp"]> { let Touches = [Writes<"rs">]; }

// The records list what the callee may change.
def : InstructionHook<["CALL?"]> { let NotTouched = ["R1?", "SR"]; let Defs = [SP]; }
def : InstructionHook<["RET", "RETI"]> { let Uses = [SP]; let Defs = [SP]; }
def : InstructionHook<["RETI"]> { let Defs = [Reg<"SR">]; }
