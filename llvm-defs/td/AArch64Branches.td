// AArch64's conditions, distances and flow.

// These functions decode each operand as its type says.
def : InstructionHook<["DecodeUnconditionalBranch", "DecodeTestAndBranch", "DecodeAdrInstruction"]>;

//--- Conditions

// With `flip` 1, each name stands for the code of its opposite. "Always" has none.
class Conditions<int flip> : Names<[]> {
  defvar texts = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"];
  // SVE names conditions by what its tests of predicates mean.
  defvar others = [Name<"cs", 2>, Name<"cc", 3>, Name<"none", 0>, Name<"any", 1>, Name<"nlast", 2>, Name<"last", 3>,
                   Name<"first", 4>, Name<"nfrst", 5>, Name<"pmore", 8>, Name<"plast", 9>, Name<"tcont", 10>,
                   Name<"tstop", 11>];
  let Entries = !foreach(i, !range(!if(flip, 14, 16)), Name<texts[!xor(i, flip)], i>) #
                !foreach(other, others, Name<other.Text, !xor(other.Value, flip)>);
}
def Condition : Conditions<0>;
def OppositeCondition : Conditions<1>;
def : Hook<["printCondCode"], Condition>;
def : Hook<["printInverseCondCode"], OppositeCondition>;

// The dot may be left out, as in `beq`.
def : Respelling<["Bcc"], "b", (seq $cond, " ", $target)> { let Printed = false; }

//--- Distances

defvar Distance = (as_target Imm);
def : Hook<["getBranchTargetOpValue", "getTestBranchTargetOpValue", "DecodePCRelLabel19", "DecodePCRelLabel9",
            "getAdrLabelOpValue"], Signed<>>;
// The instruction that signed a return address lies before the one that checks it.
def : Hook<["DecodePCRelLabel16"], Scaled<Inherited, -1>>;
def : Hook<["printAlignedLabel"], Relative<Scaled<Inherited, 4>>, Distance>;
def : Hook<["adrlabel"], Relative<Inherited>, Distance>;
def : Hook<["adrplabel"], PageRelative<Scaled<Inherited, 4096>, 4096>, (seq (hidden ":pg_hi21:"), Distance)>;

//--- Tests and comparisons

// The opcode has the top bit of the bit's number.
def : Hook<["tbz_imm32_63"], Int<5, bias = 32>>;

// `cbge` and `cbhs` are the strict comparison with one less, and `cble` and `cbls` that with one more.
def : Hook<["uimm6p1_*"], Int<6, bias = 1>>;
def : Hook<["uimm6m1_*"], Int<6, bias = -1>>;

//--- Flow

def : InstructionHook<["Bcc", "BCcc"]> { let Flows = [FlowIf<(ge $cond, 14), Branch>]; }

// A call leaves the stack alone: the records speak of the callee.
def : InstructionHook<["BL", "BLR", "BLRA*"]> { let NotTouched = ["SP"]; }

// An exception returns through a system register.
def : InstructionHook<["ERETA?"]> { let NotTouched = ["LR"]; }

def : InstructionHook<["BRK", "UDF"]> { let Flow = End; }

// Their handlers take arguments and give results by conventions of their own.
def : InstructionHook<["SVC", "HVC", "SMC", "HLT"]> { let HasUnknownRegisters = true; }

// It goes back to the start of the transaction, and restores all registers.
def : InstructionHook<["TCANCEL"]> { let Flow = Unknown; let HasUnknownRegisters = true; }
