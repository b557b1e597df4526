// What the C++ of LLVM's AVR back end adds to its AVR.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; let KnowsEffects = true; }
def : HighWordFirst<["*"]>;

defvar X = Reg<"R27R26">;
defvar Y = Reg<"R29R28">;
defvar Z = Reg<"R31R30">;
defvar SP = Reg<"SP">;
defvar SREG = Reg<"SREG">;

//--- Operands

// These decoders take the fields as they are.
def : InstructionHook<["decodeFIOARr", "decodeFIORdA", "decodeFIOBIT", "decodeFRd", "decodeFLPMX", "decodeFFMULRdRr",
                       "decodeFWRdK", "decodeFMUL2RdRr", "decodeFBRk", "decodeCondBranch"]>;
def : InstructionHook<["MOVWRdRr", "decodeFMOVWRdRr"]> {
  let Operands = [Operand<["rd", "rr"], Members<"DREGSMOVW">>];
}
def : Hook<["imm_ldi8"], EitherSign<>>;
def : Hook<["imm_arith6", "imm_port5", "imm_port6", "imm16"], Within<Inherited, 0>>;

// Code addresses are stored in words.
def : Hook<["call_target"], Absolute<Scaled<Inherited, 2>>>;
def : Hook<["relbrtarget_7", "brtarget_13", "rcalltarget_13"], Relative<Scaled<Signed<>, 2>, fromEnd = true>>;

def : Hook<["memri"], parts = (ins (as Union<[At<0, Z>, At<1, Y>]>, (slice $value, 6)):$base,
                                   (as Int<6>, (slice $value, 5, 0)):$offset)>;

// The records leave the pointer's bits open. Bit 12 is clear only for a plain Y or Z, which is also `ldd` or `std`
// with no offset.
def : InstructionHook<["decodeLoadStore", "loadStorePostEncoder"]> {
  let Inst = (cat 1, 0, 0, (slice $ptrreg, 2), (slice $Inst, 11, 4), (slice $ptrreg, 1, 0), (slice $Inst, 1, 0));
}
def : InstructionHook<["LDRdPtr", "STPtrRr"]> {
  let Operands = [Operand<["ptrreg"], Union<[At<0, Z>, At<2, Y>, At<7, X>]>>];
  let Priority = -1;
}
def : InstructionHook<["LDRdPtrP?", "STPtrP?Rr"]> {
  let Operands = [Operand<["ptrreg"], Union<[At<4, Z>, At<6, Y>, At<7, X>]>>];
}

//--- Effects

// A skip has no target of its own: that depends on the size of the next instruction.
def : InstructionHook<["CPSE", "SBI?Ab", "SBR?RrB"]> { let Flow = ConditionalBranch; let NotTouched = ["SREG"]; }

def : InstructionHook<["*CALL", "*CALLk", "RET", "RETI"]> { let Uses = [SP]; let Defs = [SP]; }
def : InstructionHook<["RETI"]> { let Defs = [SREG]; }
def : InstructionHook<["LA?ZRd", "XCHZRd"]> { let Touches = [Reads<"rd">]; }
def : InstructionHook<["SPMZPi"]> { let Uses = [Z]; }
def : InstructionHook<["DESK"]> { let Uses = !foreach(n, !range(16), Reg<"R" # n>) # [SREG]; }

// The last three ports are the stack pointer and the flags.
defvar Ports = [RegistersIf<(eq $A, 0x3d), [Reg<"SPL">]>, RegistersIf<(eq $A, 0x3e), [Reg<"SPH">]>,
                RegistersIf<(eq $A, 0x3f), [SREG]>];
def : InstructionHook<["INRdA"]> { let Uses = Ports; }
def : InstructionHook<["OUTARr"]> { let Defs = Ports; }
