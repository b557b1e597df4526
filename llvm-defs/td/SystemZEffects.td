// SystemZ's flow, and the registers that its records leave out or get wrong.

defvar ConditionCode = Reg<"CC">;

// Register n, where condition n of `tests` holds. The defs are named like R7D.
class Those<string prefix, string suffix, list<dag> tests> {
  list<Register> Registers = !foreach(i, !range(tests), RegistersIf<tests[i], [Reg<prefix # i # suffix>]>);
}

//--- Branches

// The mask has a bit for each condition code. A branch through register 0 is never taken.
class OnCondition<list<string> names, dag mask, dag hasTarget = Always, dag returns = Never> : InstructionHook<names> {
  let Flows = [FlowIf<(or (eq mask, 0), (not hasTarget)), Next>,
               FlowIf<(and (eq mask, 15), returns), Return>,
               FlowIf<(eq mask, 15), Branch>];
  let NotTouched = ["CC"];
  let Uses = [RegistersIf<(and (ne mask, 0), (ne mask, 15), hasTarget), [ConditionCode]>];
}
def : OnCondition<["AsmCondBranchRR", "FixedCondBranchRR"], (slice $Inst, 7, 4), (ne $R2, 0), (eq $R2, 14)>;
def : OnCondition<["AsmCondBranchRX", "AsmCondBranchRXY", "AsmCondBranchRI", "AsmCondBranchRIL"], (expr $M1)>;

// The mask has bits for equal, low and high, and one that counts for nothing.
def : InstructionHook<["AsmCmpBranchRIEb", "AsmCmpBranchRIEc", "AsmCmpBranchRIS", "AsmCmpBranchRRS"]> {
  let Flows = [FlowIf<(le $M3, 1), Next>, FlowIf<(ge $M3, 14), Branch>];
}

// The records claim the condition code so that the compiler can replace these with several instructions.
def : InstructionHook<["C*J", "C*JAsm*", "BRCT", "BRCTG", "BRX*"]> { let NotTouched = ["CC"]; }

// The limit is in the odd register of the pair that has the increment.
class OnIndex<list<string> names, string suffix> : InstructionHook<names> {
  let Uses = !foreach(i, !range(0, 16, 2), RegistersIf<(eq $R3, i), [Reg<"R" # !add(i, 1) # suffix>]>);
}
def : OnIndex<["BXH", "BXLE", "BRXH", "BRXLE"], "L">;
def : OnIndex<["BXHG", "BXLEG", "BRXHG", "BRXLG"], "D">;

//--- Calls and returns

// The first operand gets the return address. Only `bal` and `balr` look at the condition code, which they may save.
def : InstructionHook<["BAL", "BALR", "BAS", "BASR", "BASSM", "BRAS", "BRASL"]> {
  let Touches = [Reads<"R1", Never>, Writes<"R1">];
  let NotTouched = ["CC"];
}
def : InstructionHook<["BAL", "BALR"]> { let Uses = [ConditionCode]; }

// The first operand gets the addressing mode, unless it is register 0.
def : InstructionHook<["BSM"]> {
  let Touches = [Writes<"R1", (ne $R1, 0)>];
  let Flows = [FlowIf<(eq $R2, 14), Return>];
}

def : InstructionHook<["BAKR", "PC", "TRAP2", "TRAP4"]> { let Flow = Call; }
def : InstructionHook<["PR"]> { let Flow = Return; }
def : InstructionHook<["BSA", "BSG", "PT", "PTI", "RP", "LPSW", "LPSWE", "LPSWEY", "TABORT"]> { let Flow = Branch; }

// With register 0 for a target, these do all but branch.
def : InstructionHook<["BALR", "BASR", "BASSM", "BSM", "BAKR", "BCTR", "BCTGR"]> {
  let Flows = [FlowIf<(eq $R2, 0), Next>];
}

// These trap, and have no target.
def : InstructionHook<["SVC", "DIAG", "MC"]> { let Flow = Next; }

// These run the instruction at their address, whatever it is.
def : InstructionHook<["EX", "EXRL"]> { let Flow = Unknown; }

//--- Ranges of registers

// Those between the first and the last, which are operands. After 15 comes 0.
defvar Between = !foreach(i, !range(16), (and (ne i, $R1), (lt (band (sub i, $R1), 15), (band (sub $R3, $R1), 15))));

multiclass Multiple<list<string> loads, list<string> stores, string prefix, string suffix, list<dag> tests = Between> {
  def : InstructionHook<loads> { let Defs = Those<prefix, suffix, tests>.Registers; }
  def : InstructionHook<stores> { let Uses = Those<prefix, suffix, tests>.Registers; }
}
defm : Multiple<["LM", "LMY"], ["STM", "STMY", "TRACE"], "R", "L">;
defm : Multiple<["LMH"], ["STMH"], "R", "H">;
defm : Multiple<["LMG", "LMD"], ["STMG", "TRACG"], "R", "D">;
defm : Multiple<["LAM", "LAMY"], ["STAM", "STAMY"], "A", "">;
defm : Multiple<["LCTL", "LCTLG"], ["STCTL", "STCTG"], "C", "">;
defm : Multiple<["VLM", "VLMAlign"], ["VSTM", "VSTMAlign"], "V", "",
                !foreach(i, !range(32), (and (lt $V1, i), (lt i, $V3)))>;

//--- Other registers

// The access register of the same number gets that of the base, in the mode that has them.
def : InstructionHook<["LAE", "LAEY"]> {
  let Defs = Those<"A", "", !foreach(i, !range(16), (eq $R1, i))>.Registers;
  let Uses = Those<"A", "", !foreach(i, !range(16), (and (eq $B2, i), (ne i, 0)))>.Registers;
}

// Either register of a floating-point pair stands for both.
def : InstructionHook<["MAY", "MAYR"]> {
  let Uses = Those<"F", "D", !foreach(i, !range(16), (eq (bxor $R1, 2), i))>.Registers;
  let Defs = Uses;
}

// Where they stop goes to register 1, and the byte from the table to the end of register 2.
def : InstructionHook<["TRT", "TRTR"]> {
  let NotTouched = ["R0L"];
  let Uses = [Reg<"R2L">];
  let Defs = [Reg<"R2L">];
}
def : InstructionHook<["EDMK"]> { let Defs = [Reg<"R1D">]; }
def : InstructionHook<["ECTG"]> { let Touches = [Writes<"R3">]; }

// These replace one byte.
def : InstructionHook<["IPM", "IAC"]> { let Touches = [Reads<"R1">]; }

// One flag clears the bits that are not inserted, and another only tests the result.
def : InstructionHook<["RISBG*", "RISBHG*", "RISBLG*"]> { let Touches = [Reads<"R1", (not (slice $Inst, 23))>]; }
def : InstructionHook<["RNSBG*", "ROSBG*", "RXSBG*"]> { let Touches = [Writes<"R1", (not (slice $Inst, 31))>]; }

// Where the mnemonic does not settle it, a flag says whether a vector instruction sets the condition code.
def : InstructionHook<["BinaryVRRbSPairGeneric", "VFCE", "VFCH", "VFCHE", "VFAE", "VFEE", "VFENE", "VISTR", "VSTRC",
                       "QuaternaryVRIf", "QuaternaryVRIg", "TernaryVRIi", "BinaryVRRi", "TernaryVRRi", "VCLZDP"]> {
  let NotTouched = ["CC"];
  let Defs = [RegistersIf<(slice $Inst, 20), [ConditionCode]>];
}

// Binary and decimal floating-point arithmetic notes its exceptions in the control register.
def : InstructionHook<["mayRaiseFPException=1", "*DTR", "*XTR", "*TRA", "C*FTR", "C*GTR", "LDETR", "PFPO"]> {
  let Except = ["CE?TR", "CS?TR", "CU?TR", "E??TR", "IE?TR"];
  let Defs = [Reg<"FPC">];
}

// What these touch depends on a function code, on memory, on the state of the machine, or on a handler.
def : InstructionHook<["EX", "EXRL", "SVC", "DIAG", "SIE", "SIGP", "PLO", "CSST", "BAKR", "PC", "PR", "PT", "PTI", "RP",
                       "BSA", "BSG", "TRAP2", "TRAP4", "EREG", "EREGG", "TBEGIN", "TBEGINC", "TABORT", "SSKE", "IPTE",
                       "IPTEOpt", "EPAR", "EPAIR", "ESAR", "ESAIR", "ESEA", "SSAR", "SSAIR", "LASP"]> {
  let HasUnknownRegisters = true;
}

//--- Memory

foreach bytes = [1, 2, 4, 8, 16] in
  def : Moving<!mul(bytes, 8), ["AccessBytes=" # bytes]>;
// The records give the size of the register, and not of the decimal number.
def : Moving<64, ["CVB", "CVBY", "CVD", "CVDY"]>;
def : Moving<128, ["CVBG", "CVDG"]>;
