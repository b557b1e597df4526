// What runs after Sparc's instructions, and the registers that their records lack.
// The flow of a jump is what follows its delay slot.

defvar ICC = Reg<"ICC">;
defvar FSR = Reg<"FSR">;
defvar GSR = Reg<"ASR19">;
defvar CWP = Reg<"CWP">;

//--- Jumps

// Condition 8 is "always", and 0 "never".
def : InstructionHook<["BCOND*", "BP?CC*", "FBCOND*", "CPBCOND*", "CBCOND*", "C?BCOND??"]> {
  let Flow = ConditionalBranch;
  let Flows = [FlowIf<(eq $cond, 8), Branch>, FlowIf<(eq $cond, 0), Next>];
}
// "Never" with the annul bit skips the next instruction, which no other flow says.
def : InstructionHook<["BCONDA", "BP?CCA*", "FBCONDA*", "CPBCONDA", "CBCONDA"]> {
  let Flows = [FlowIf<(eq $cond, 0), Unknown>];
}
def : InstructionHook<["CPBCOND*", "CBCOND*"]> { let Uses = [Reg<"CPSR">]; }
def : InstructionHook<["BPR*"]> { let Flow = ConditionalBranch; }

def : InstructionHook<["CALL*", "TLS_CALL"]> { let NotTouched = ["O6"]; let Defs = [Reg<"O7">]; }

// A function returns past its call and the delay slot, and past one more word if its result is a structure.
def : InstructionHook<["JMPLri"]> {
  let Flow = Branch;
  let Flows = [FlowIf<(ne $rd, 0), Call>, FlowIf<(and (one_of $rs1, 15, 31), (one_of $simm13, 8, 12)), Return>];
}
def : InstructionHook<["JMPLrr"]> { let Flow = Branch; let Flows = [FlowIf<(ne $rd, 0), Call>]; }

//--- Traps and the system

// The handler of a trap may change any register, and usually comes back.
def : InstructionHook<["TRAP??", "T?CCr?", "TA1", "TA3", "TA5"]> { let Flow = Next; let HasUnknownRegisters = true; }
def : InstructionHook<["UNIMP", "SIR", "SHUTDOWN"]> { let Flow = End; }
def : InstructionHook<["DONE", "RETRY"]> { let Flow = Return; let HasUnknownRegisters = true; }

// Moving the window gives 24 names to other registers.
def : InstructionHook<["SAVE??", "RESTOREr?", "RETT??"]> {
  let Uses = [CWP];
  let Defs = [CWP];
  let HasUnknownRegisters = true;
}
def : InstructionHook<["FLUSHW", "SAVED", "RESTORED", "ALLCLEAN", "OTHERW", "NORMALW", "INVALW", "*WRPSR??"]> {
  let HasUnknownRegisters = true;
}

// The condition codes are part of PSR, and on V9 a state register.
def : InstructionHook<["RDPSR"]> { let Uses = [ICC]; }
def : InstructionHook<["*WRPSR??"]> { let Defs = [ICC]; }
def : InstructionHook<["RDASR"]> { let Uses = [RegistersIf<(and V9, (eq $rs1, 2)), [ICC]>]; }
def : InstructionHook<["WRASR??"]> { let Defs = [RegistersIf<(and V9, (eq $rd, 2)), [ICC]>]; }

def : InstructionHook<["?DIVr?", "?DIVCCr?"]> { let NotTouched = ["Y"]; let Uses = [Reg<"Y">]; }
def : InstructionHook<["STDFQ??"]> { let Uses = [Reg<"FQ">]; }

//--- Floating point and VIS

class Conditions<int count> { list<Register> All = !foreach(i, !range(count), Reg<"FCC" # i>); }
def : InstructionHook<["LDFSR??"]> { let Defs = Conditions<1>.All; }
def : InstructionHook<["STFSR??"]> { let Uses = Conditions<1>.All; }
def : InstructionHook<["LDXFSR??"]> { let Defs = Conditions<4>.All; }
def : InstructionHook<["STXFSR??"]> { let Uses = Conditions<4>.All; }

// FSR has the rounding mode, and collects exceptions.
def : InstructionHook<["FADD?", "FSUB?", "FMUL?", "FDIV?", "FSQRT?", "F?MUL?", "F?TO?", "FMADD?", "FMSUB?", "FNMADD?",
                       "FNMSUB?", "FNADD?", "FHADD?", "FHSUB?", "FNHADD?", "FNSMULD", "V9FCMP*"]> {
  let Uses = [FSR];
  let Defs = [FSR];
}

def : InstructionHook<["ALIGNADDR*", "BMASK", "CMASK*", "SIAM"]> { let Defs = [GSR]; }
def : InstructionHook<["FALIGNADATA", "FALIGNDATA", "BSHUFFLE", "FPACK*"]> { let Uses = [GSR]; }
def : InstructionHook<["EDGE*"]> { let Except = ["*N"]; let Defs = [ICC]; }
def : InstructionHook<["PDIST"]> { let Touches = [Reads<"rd">]; }

// Some ASIs move a block of eight double registers, and long multiplications reach into other windows.
def : InstructionHook<["LDDFA??", "STDFA??", "MONTMUL", "MONTSQR", "MPMUL"]> { let HasUnknownRegisters = true; }

//--- Memory

// The records have the flags only where the compiler selects the instruction.
def : Accessing<["LD*Ar?", "LDCSRr?", "LDFSRr?", "LDXFSRr?"], Always, Never> { let Except = ["LDSTUB*"]; }
def : Accessing<["ST*Ar?"], Never, Always>;
def : Accessing<["LDSTUB*", "SWAPA*", "CAS*"], Always, Always>;

// With an address space, a floating-point register can stand for a block or for a part.
foreach verb = ["LD", "ST"] in {
  def : MovingBy<32, verb, ["%r?", "%Ar?", "%Fr?", "%Cr?", "%FSRr?", "%CSRr?"]>;
  def : MovingBy<64, verb, ["%Xr?", "%XAr?", "%Dr?", "%DAr?", "%DFr?", "%DCr?", "%XFSRr?"]>;
  def : MovingBy<128, verb, ["%QFr?"]>;
}
def : Moving<8, ["LD?Br?", "LD?BAr?", "STBr?", "STBAr?", "LDSTUB*"]>;
def : Moving<16, ["LD?H*", "STH*"]>;
def : Moving<32, ["LDSW*", "SWAP*", "CASA*"]>;
def : Moving<64, ["CASXA*"]>;
