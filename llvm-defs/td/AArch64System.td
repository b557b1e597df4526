// AArch64's system registers, maintenance operations, barriers and hints.

//--- System registers

// `S3_0_C15_C2_0` is one word, which only keywords of one character can be part of.
def Digit : Keywords<!foreach(i, !range(10), !cast<string>(i))>;
class ControlNumber<dag place> {
  dag Text = (first (seq "_C1", (as Union<[Alt<10, 15, Digit>]>, place)), (seq "_C", (as Digit, place)));
}
class UnnamedRegister<dag place> {
  dag Text = (seq "S", (as Digit, (slice place, 15, 14)), "_", (as Digit, (slice place, 13, 11)),
                  ControlNumber<(slice place, 10, 7)>.Text, ControlNumber<(slice place, 6, 3)>.Text,
                  "_", (as Digit, (slice place, 2, 0)));
}

// The registers whose field `access` is set. Two codes have a second name that is only accepted where both exist.
class SystemRegister<list<string> names, string access> : Hook<names> {
  defvar table = TargetTable<"SysReg", [RowsWith<access, "0">, RowsWith<"Name", "TRCEXTINSELR0", Always, last = true>,
                                        RowsWith<"Name", "VSCTLR_EL2", Always, last = true>]>;
  let Syntax = (first (named table, $value), UnnamedRegister<(cat $value)>.Text);
}
def : Hook<["DecodeMRSSystemRegister", "DecodeMSRSystemRegister"]>;
def : SystemRegister<["printMRSSystemRegister"], "Readable">;
def : SystemRegister<["printMSRSystemRegister"], "Writeable">;

// The system registers that other instructions use too. The records have every access clobber the flags.
class IfAccessed<int encoding, string name> : RegistersIf<(eq $systemreg, encoding), [Reg<name>]>;
defvar AccessedRegisters = [IfAccessed<0xda10, "NZCV">, IfAccessed<0xda20, "FPCR">, IfAccessed<0xda21, "FPSR">];
def : InstructionHook<["MRS"]> { let NotTouched = ["NZCV"]; let Uses = AccessedRegisters; }
def : InstructionHook<["MSR"]> { let Defs = AccessedRegisters; }
// This one stands apart, since LLVM 19 lacks it.
def : InstructionHook<["MRS"]> { let Uses = [IfAccessed<0xda22, "FPMR">]; }
def : InstructionHook<["MSR"]> { let Defs = [IfAccessed<0xda22, "FPMR">]; }

//--- Fields of the processor's state

// On a target without the field, the same bytes are written as an access to an unnamed register.
class StateField<string name, string decoder, string className> : InstructionHook<[name, decoder]> {
  let Operands = [Operand<["pstatefield"], Table<className>>];
  let Syntax = (first (seq " ", (named TargetTable<className>, $pstatefield), ", ", $imm),
                      (seq " ", UnnamedRegister<(slice $Inst, 20, 5)>.Text, ", xzr"));
  let NotTouched = ["NZCV"];
}
def : StateField<"MSRpstateImm4", "DecodeSystemPStateImm0_15Instruction", "PStateImm0_15">;
def : StateField<"MSRpstateImm1", "DecodeSystemPStateImm0_1Instruction", "PStateImm0_1">;

def : Hook<["DecodeSVCROp"], Table<"SVCR">>;
def : Hook<["printSVCROp"]>;
// A change of the streaming mode clears the vectors and the predicates, and enabling ZA clears that.
def : InstructionHook<["MSRpstatesvcrImm1"]> { let NotTouched = ["NZCV"]; let HasUnknownRegisters = true; }

//--- `sys` and the operations that it stands for

def : Hook<["printSysCROperand"], syntax = (seq "c", $value)>;
def : Hook<["printSyspXzrPair"], Reg<"XZR">, (seq $value, ", ", $value)>;
def : InstructionHook<["DecodeSyspXzrInstruction"]>;
def : InstructionHook<["SYSLxt"]> { let Touches = [Reads<"Rt", Never>, Writes<"Rt">]; }

defvar SystemOperation = (slice $Inst, 18, 5);
class OperationName<string className, list<RowsWith> rows = []> : TargetTable<className, rows> {
  let FeaturesField = !if(!eq(className, "TLBIEntry"), "RequiresStr", "Requires");
  let LowerCase = true;
}
class SystemAlias<string mnemonic, Table table, dag rest = (seq ", ", $Rt)>
    : Respelling<["SYSxt"], mnemonic, (seq " ", (named table, SystemOperation), rest)>;

def : SystemAlias<"at", OperationName<"AT">>;
def : SystemAlias<"dc", OperationName<"DC">>;
foreach pair = [["ic", "IC"], ["tlbi", "TLBIEntry"]] in {
  def : SystemAlias<pair[0], OperationName<pair[1], [RowsWith<"NeedsReg", "0">]>>;
  def : SystemAlias<pair[0], OperationName<pair[1], [RowsWith<"NeedsReg", "1">]>, (fix $Rt, 31)>;
}

// Before LLVM 22 there are no tables for these, so each is consulted only with its own feature.
class NewOperation<string mnemonic, string feature, dag syntax, string name = "SYSxt">
    : Respelling<[name], mnemonic, (cond Has<feature>, (seq " ", syntax), (prefer Never))> {
  let When = (expr Has<feature>);
}

// The name of an operation, but for the rows whose field has this value.
class NamesBut<string className, string fieldName, string value> {
  dag Name = (named OperationName<className, [RowsWith<fieldName, value>]>, SystemOperation);
}
foreach row = [["mlbi", "mpamv2", "MLBI"], ["gic", "gcie", "GIC"], ["plbi", "poe2", "PLBIEntry"]] in {
  def : NewOperation<row[0], row[1], (seq NamesBut<row[2], "NeedsReg", "0">.Name, ", ", $Rt)>;
  def : NewOperation<row[0], row[1], (seq NamesBut<row[2], "NeedsReg", "1">.Name, (fix $Rt, 31))>;
}
def : NewOperation<"gsb", "gcie", (seq (named OperationName<"GSB">, SystemOperation), (fix $Rt, 31))>;
def : NewOperation<"gicr", "gcie", (seq $Rt, ", ", (named OperationName<"GICR">, SystemOperation)), "SYSLxt">;
foreach pair = [["tlbi", "TLBIEntry"], ["plbi", "PLBIEntry"]] in
  def : NewOperation<pair[0], "tlbid", (seq NamesBut<pair[1], "OptionalReg", "0">.Name, ", ", $Rt)>;

// LLVM prints the names that end in `nxs` only with that very feature, and not for `+all`.
class PairInvalidation<string name, dag pair>
    : Respelling<[name], "tlbip", (seq (prefer (or (not (slice $Cn, 0)), Has<"xs">)),
                                       " ", (named OperationName<"TLBIEntry">, SystemOperation), ", ", pair)>;
def : PairInvalidation<"SYSPxt", (seq $Rt)>;
def : PairInvalidation<"SYSPxt_XZR", (seq $xzr_pair)>;

class RestrictPrediction<string mnemonic, int op2, string feature>
    : Respelling<["SYSxt"], mnemonic,
                 (seq (fix $op1, 3), (fix $Cn, 7), (fix $Cm, 3), (fix $op2, op2), " rctx, ", $Rt)> {
  let When = (or Has<feature>, Has<"all">);
}
def : RestrictPrediction<"cfp", 4, "predres">;
def : RestrictPrediction<"dvp", 5, "predres">;
def : RestrictPrediction<"cosp", 6, "specres2">;
def : RestrictPrediction<"cpp", 7, "predres">;

//--- Barriers and hints

def : NameOrNumber<["printBarrierOption"], Table<"DB">>;
def : InstructionHook<["ISB"]> {
  let Operands = [Operand<["CRm"], syntax = (first (named Table<"ISB">, $value), Imm)>];
}
def : InstructionHook<["TSB"]> { let AsmString = "tsb csync"; }

// As numbers, these options continue those of the plain `dsb`.
def : Hook<["printBarriernXSOption"], Table<"DBnXS">,
           (first $value, Immediate<(as Int<2, scale = 4, bias = 16>, (slice $value, 3, 2))>.Text)>;

def : NameOrNumber<["printPHintOp"], Table<"PHint">>;
class OneBitHint<string name> : Hook<[], syntax = (first (seq name, (fix $value, 1)), Imm)>;
class printCMHPriorityHintOp : OneBitHint<"ph">;
class printTIndexHintOp : OneBitHint<"nb">;
def : Hook<["printPSBHintOp"], Table<"PSB">>;
def : Hook<["printBTIHintOp"], Union<[Alt<32, 39, Table<"BTI">>]>>;
