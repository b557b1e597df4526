// What runs after PowerPC's instructions, and the registers that their records lack.
// LLVM has no register for the status bits of FPSCR and VSCR. `RM` stands for the control bits of FPSCR.

defvar CTR = Reg<"CTR">;
defvar LR = Reg<"LR">;
defvar XER = Reg<"XER">;
defvar RM = Reg<"RM">;

//--- Branches

// The compiler has calls read the rounding mode, so that nothing moves across them.
def : InstructionHook<["B", "BA", "BC*", "BD*", "BL*", "gBC*"]> { let NotTouched = ["RM"]; }

def : InstructionHook<["BDZ*", "BDNZ*", "BCC", "BCCA", "BCCLR", "BCCCTR", "BCCCTR8", "BCLR", "BCLRn", "BCCTR*"]> {
  let Flow = ConditionalBranch;
}
foreach hint = ["", "m", "p"] in
  def : InstructionHook<!foreach(name, ["BDZL", "BDZLA", "BDZLRL", "BDNZL", "BDNZLA", "BDNZLRL"], name # hint)> {
    let Flow = Call;
    let Defs = [LR];
  }
def : InstructionHook<["BCCTRL*"]> { let Flow = Call; }

// In the general forms, one bit of BO leaves out the test of a condition bit, and another that of the counter.
defvar Tests = (eq (band $BO, 16), 0);
defvar Counts = (eq (band $BO, 4), 0);
class General<list<string> names, ControlFlow taken, list<Register> target = []> : InstructionHook<names> {
  let Flow = taken;
  let Flows = !if(!eq(taken, Call), [], [FlowIf<(or Tests, Counts), ConditionalBranch>]);
  let NotTouched = ["CTR", "LR"];
  let Touches = [Reads<"BI", Tests>];
  let Uses = !listconcat(target, [RegistersIf<Counts, [CTR]>]);
  let Defs = !listconcat(!if(!eq(taken, Call), [LR], []<Register>), [RegistersIf<Counts, [CTR]>]);
}
def : General<["gBC", "gBCA", "gBCat", "gBCAat"], Branch>;
def : General<["gBCL", "gBCLA", "gBCLat", "gBCLAat"], Call>;
def : General<["gBCLR"], Return, [LR]>;
def : General<["gBCLRL"], Call, [LR]>;
def : General<["gBCCTR"], Branch, [CTR]>;
def : General<["gBCCTRL"], Call, [CTR]>;

//--- Traps and the system

def : InstructionHook<["TRAP"]> { let Flow = End; }
// A trap is certain if it takes equal operands, and both orders of them with or without a sign.
def : InstructionHook<["TW", "TWI", "TD", "TDI"]> {
  let Flow = Next;
  let Flows = [FlowIf<(or (eq (band $RST, 28), 28), (eq (band $RST, 7), 7)), End>];
}
def : InstructionHook<["RFI", "RFID", "HRFID", "RFCI", "RFDI", "RFMCI", "RFEBB"]> {
  let Flow = Return;
  let HasUnknownRegisters = true;
}
def : InstructionHook<["SC", "SCV"]> {
  let Flow = Next;
  let HasUnknownRegisters = true;
}
def : InstructionHook<["SCV"]> { let Defs = [LR, CTR]; }

// These move registers that LLVM does not have, or all those of a transaction.
def : InstructionHook<["M?SPR", "M?SPR8", "M?DCR", "M?PMR", "MFTB", "M?MSR", "MTMSRD", "M?SR", "M?SRIN", "M?UDSCR",
                       "M?VSCR", "WRTEE", "WRTEEI", "TLBRE", "TLBWE", "TLBSX", "TBEGIN", "TABORT*", "TRECLAIM",
                       "TRECHKPT"]> {
  let HasUnknownRegisters = true;
}

class Special<int number, string name> : RegistersIf<(eq $SPR, number), [Reg<name>]>;
defvar Specials = [Special<1, "XER">, Special<1, "CARRY">, Special<8, "LR">, Special<9, "CTR">, Special<256, "VRSAVE">,
                   Special<512, "SPEFSCR">];
def : InstructionHook<["MFSPR", "MFSPR8"]> { let Uses = Specials; }
def : InstructionHook<["MTSPR", "MTSPR8"]> { let Defs = Specials; }
def : InstructionHook<["MFVRSAVE"]> { let Uses = [Reg<"VRSAVE">]; }
def : InstructionHook<["MTVRSAVE"]> { let Defs = [Reg<"VRSAVE">]; }

def : InstructionHook<["TLBSX2", "TLBSX2D"]> { let Touches = [Reads<"RST", Never>, Writes<"RST">]; }
def : InstructionHook<["TLBSX2D", "ICBLQ"]> { let Defs = [Reg<"CR0">]; }

//--- Conditions and exceptions

def : InstructionHook<["MFCR", "MFCR8"]> { let Uses = !foreach(i, !range(8), Reg<"CR" # i>); }
def : InstructionHook<["MTCRF", "MTCRF8"]> {
  let Defs = !foreach(i, !range(8), RegistersIf<(band $FXM, !srl(0x80, i)), [Reg<"CR" # i>]>);
}

// An integer result that goes to a condition field takes the summary of overflows with it.
def : InstructionHook<!listconcat(
    !foreach(stem, ["ADD", "AND", "CNT", "CP_PASTE", "DIV", "EQV", "EXTS", "MUL", "NAND", "NEG", "NOR", "OR", "RL",
                    "SL", "SR", "SUB", "XOR"], stem # "*_rec"),
    ["CMPW", "CMPWI", "CMPLW", "CMPLWI", "CMPD", "CMPDI", "CMPLD", "CMPLDI", "ST?CX", "TLBSX2D"])> {
  let Uses = [XER];
}
// That summary is sticky.
def : InstructionHook<["ADD*O", "SUBF*O", "MULL*O", "DIV*O", "NEG*O"]> { let Uses = [XER]; }
def : InstructionHook<["MCRXRX"]> { let Uses = [XER, Reg<"CARRY">]; }
def : InstructionHook<["ADDEX", "ADDEX8"]> { let Uses = [XER]; let Defs = [XER]; }
def : InstructionHook<["EXTSWSLI*"]> { let NotTouched = ["CARRY"]; }

//--- Floating point and vectors

def : InstructionHook<["DQUAI_rec", "DQUAIQ_rec"]> { let NotTouched = ["CR0"]; let Defs = [Reg<"CR1">]; }
def : InstructionHook<["MTFSF_rec", "MTFSFI_rec", "MFFSC*"]> { let Defs = [RM]; }
def : InstructionHook<!listconcat(
    !foreach(stem, ["ADD", "SUB", "MUL", "DIV", "SQRT"], "XS" # stem # "?P*"),
    ["XS*MADD*", "XS*MSUB*", "XSRSP", "XSRQP*", "XSCV?XDSP", "XSCV?QQP", "XSCVQPDP", "XSCVDPHP", "XVCVSPHP",
     "XVCVSPBF16", "*XVF??GER*", "*XVBF16GER*", "DADD*", "DSUB*", "DMUL*", "DDIV*", "DQUA*", "DRRND*", "DRINT*",
     "DRSP*", "DRDPQ*", "DC?FIX*", "MCRFS"])> {
  let Uses = [RM];
}

// These replace one element, and keep the others.
def : InstructionHook<["VINSERTW", "VINSERTD"]> { let Touches = [Reads<"VD">]; }

def : InstructionHook<["EF*", "EVFS*", "EVDIVW?"]> {
  let Except = ["*ABS", "*NEG", "*TST??"];
  let Uses = [Reg<"SPEFSCR">];
  let Defs = [Reg<"SPEFSCR">];
}
// LLVM has no register for SPE's accumulator.
def : InstructionHook<["EVM*A", "EV*AAW", "EVM*AN", "EVM*ANW", "EVM*SSF"]> { let HasUnknownRegisters = true; }

// The record prints the name of its condition field in place of the field, which the text needs.
def : InstructionHook<["EVSEL"]> { let AsmString = "evsel $RT, $RA, $RB, $crD"; }

//--- Several registers

defvar UpToLast = !foreach(i, !range(32), RegistersIf<(lt $RST, i), [Reg<"R" # i>]>);
def : InstructionHook<["LMW"]> { let Defs = UpToLast; }
def : InstructionHook<["STMW"]> { let Uses = UpToLast; }

// The `count` registers after RST, where r0 follows r31.
class Following<string prefix, dag count> {
  list<Register> All = !foreach(i, !range(32),
                                RegistersIf<(lt (band (sub !sub(i, 1), $RST), 31), count), [Reg<prefix # i>]>);
}

// A string has up to 32 bytes, for which the count is 0.
defvar String = Following<"R", (shr (band (sub $RB, 1), 31), 2)>.All;
def : InstructionHook<["LSWI"]> { let Defs = String; }
def : InstructionHook<["STSWI"]> { let Uses = String; }

// An atomic load has one argument, two to compare and swap, and none to count.
defvar Arguments = (cond (lt $RB, 16), 1, (eq $RB, 16), 2, 0);
def : InstructionHook<["LWAT"]> { let Uses = Following<"R", Arguments>.All; }
def : InstructionHook<["LDAT"]> { let Uses = Following<"X", Arguments>.All; }

// Their records have a plain register as the base.
def : InstructionHook<["L*CIX", "ST*CIX", "LSWI", "STSWI", "L?AT", "ST?AT", "CP_COPY*", "CP_PASTE*", "TLBSX*",
                       "TLBIVAX", "TLBILX"]> {
  let Touches = [Reads<"RA", (ne $RA, 0)>];
}

//--- Memory

// The records also use `mayLoad` and `mayStore` to keep the compiler from moving instructions, and lack some.
def : Accessing<["DARN", "DCBT", "DCBTST", "ICBT", "DSS*", "DST*", "ISYNC", "SYNC", "NOP", "MFFSL", "MFSPR", "MTSPR",
                 "MTMSR", "TABORT*", "TEND", "TRECHKPT", "TRECLAIM", "TSR"], Never, Never>;
def : Accessing<["EVL*", "L*EPX", "L*CIX", "LSWI"], Always, Never>;
def : Accessing<["EVST*", "ST*EPX", "ST*CIX", "STSWI", "DCBZ*"], Never, Always>;

foreach size = !range(5) in
  def : MovingBy<!shl(8, size), ["B", "H", "W", "D", "Q"][size],
                 ["L%*", "PL%*", "ST%*", "PST%*", "LVE%X", "STVE%X", "LXSI%*", "STXSI%*", "LXVR%X", "STXVR%X",
                  "LXV%SX"]>;
def : Moving<32, ["LFS*", "PLFS*", "STFS*", "PSTFS*", "LFIW*", "STFIWX", "*LXSSP*", "*STXSSP*", "SPELWZ*", "SPESTW*"]>;
def : Moving<64, ["LFD*", "PLFD*", "STFD*", "PSTFD*", "*LXSD*", "*STXSD*", "EVLD*", "EVSTD*", "HASH*"]>;
foreach verb = ["L", "ST"] in
  def : MovingBy<128, verb, ["%VX", "%VXL", "%XV", "%XVX", "%XVB16X", "%XVH8X", "%XVW4X", "%XVD2X", "P%XV", "P%XVpc"]>;
// Some of their functions take two neighbours.
def : Moving<0, ["L?AT", "ST?AT"]>;
