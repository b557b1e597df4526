// What the C++ of LLVM's RISC-V back end does.

include "isa/Hooks.td"
include "isa/Views.td"

def : BackEnd {
  let ByteOrder = "little";
  let HasText = true;
  let KnowsEffects = true;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let AlignIsExponent = true;
  let Nops = ["nop"];
}
def : RegisterSpelling<["Register"], altName = 0>;

def : FunctionOperator<"%hi", (band (shr (add $x, 0x800), 12), 0xfffff)>;
def : FunctionOperator<"%lo", (sign_extend $x, 12)>;

// The low bits give the length.
def : Length<2> { let Pattern{1} = 0; }
def : Length<2> { let Pattern{1-0} = 0b10; }
def : Length<4> { let Pattern{1-0} = 0b11; }
def : Length<6> { let Pattern{5-0} = 0b011111; }
def : Length<8> { let Pattern{6-0} = 0b0111111; }

defvar RV64 = Has<"64bit">;
defvar Embedded = Has<"e">;
class X<int number> : Reg<"X" # number>;

def : Qualifier<"mask", "Only the elements that have their bit in v0 take part", [Changes<["vm"], ["vd", "vs3"]>]>;
def : Qualifier<"rounding", "The instruction has a rounding mode of its own", [Changes<["frm"], ["rd"]>]>;

//--- Registers

def : Hook<["DecodeGPRRegisterClass", "DecodeGPRPairRegisterClass", "getVMaskReg"]>;
// The embedded base has 16 registers. Only the parser refuses the others: a type would double every form.
defvar Exists = (hidden (needs Embedded), (require (lt $value, 16), "this processor has only x0 to x15"));
def : Hook<["GPRRegisterClass"], syntax = (seq $value, Exists)>;
def : Hook<["SR07"], InOrder<>>;
def : Hook<["printZeroOffsetMemOp"], syntax = (seq (hidden "0"), "(", $value, Exists, ")")>;
def : Hook<["printRegReg"], syntax = (seq $offset, "(", $base, ")"), parts = (ins $base, $offset)>;
class decodeRegReg : Hook<[], parts = (ins (as Inherited, (slice $value, 9, 5)):$base,
                                           (as Inherited, (slice $value, 4, 0)):$offset)>;
def : Hook<["decodeVMaskReg"], Default<Union<[At<0, Reg<"V0">>, At<1, Absent>]>, 1>>;
def : Hook<["printVMaskReg"], syntax = (opt (fix $value, 0), ", v0.t")>;

//--- Integers

// On RV32, a negative number may be written as its 32 bits.
class SignedNumber<Type type> : Hook<[], type> {
  defvar wrapped = Scaled<Within<Inherited, -2147483648, -1>, 1, 0x100000000>;
  let Syntax = (first $value, (seq (needs (not RV64)), (as wrapped, $value)));
}
class decodeUImmOperand<int width, int bias = 0> : Hook<[], Scaled<Inherited, 1, bias>>;
class decodeSImmOperand<int width> : SignedNumber<Signed<>>;
class decodeUImmNonZeroOperand<int width> : Hook<[], NonZero<>>;
class decodeSImmNonZeroOperand<int width> : SignedNumber<NonZero<Signed<>>>;
class decodeSImmOperandAndLslN<int width, int shift> : SignedNumber<Scaled<Signed<>, !shl(1, shift)>>;
class decodeSImmOperandAndLsl1<int width> : decodeSImmOperandAndLslN<width, 1>;
class decodeUImmOperandGE<int width, int least> : Hook<[], Within<Inherited, least>>;
class decodeUImmPlus1Operand<int width> : Hook<[], Scaled<Inherited, 1, 1>>;
class decodeUImmPlus1OperandGE<int width, int least> : Hook<[], Within<Scaled<Inherited, 1, 1>, least>>;
def : Hook<["decodeUImmSlistOperand"], Computed<Int<5>, (lookup $code, [0, 1, 2, 4, 8, 16, 15, 31])>>;
class decodeImmZibiOperand : Hook<[], Union<[At<0, Int<0, bias = -1>>, Alt<1, 31, Int<5, bias = 1>>]>>;
def : Hook<["printBranchOperand"], Relative<Inherited>>;

def ShiftAmount : If<(expr RV64), Int<6>, Int<5>>;
def : Hook<["uimmlog2xlen"], ShiftAmount>;
def : Hook<["uimmlog2xlennonzero"], NonZero<ShiftAmount>>;

// `c.lui` extends the sign of six bits to the twenty that `lui` has.
def : Hook<["decodeCLUIImmOperand"], Union<[Alt<1, 31, Int<5, bias = 1>>, Alt<32, 63, Int<5, bias = 0xfffe0>>]>>;
def : Hook<["rnum"], Within<Inherited, 0, 10>>;

// These have no bits.
def : Hook<["immzero"], Int<0>>;
def : Hook<["immthree"], Int<0, bias = 3>>;
def : Hook<["immfour"], Int<0, bias = 4>>;

//--- Keywords

defvar ControlRegisters = Table<"SysReg", [
  RowsWith<"isRV32Only", "1", (not RV64)>,
  RowsWith<"isAltName", "1", Always, last = true>,
  RowsWith<"isDeprecatedName", "1", Always, last = true>,
], featuresField = "FeaturesRequired">;
def : Hook<["printCSRSystemRegister"], syntax = (first (named ControlRegisters, $value), $value)>;

def FenceSet
    : Keywords<["0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"]>;
def : Hook<["printFenceArg"], FenceSet>;

def RoundingMode : Keywords<["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"]>;
def : Hook<["decodeFRMArg"], RoundingMode>;
def : Hook<["decodeRTZArg"], Within<RoundingMode, 1, 1>>;
def : Hook<["printFRMArg"], syntax = (opt ", ", $value)>;
def : Hook<["frmarg"], Default<Inherited, 7>>;
def : Hook<["rtzarg"], syntax = (seq ", ", $value)>;
def : Hook<["printFRMArgLegacy"], Default<Inherited, 0>, (opt ", ", $value)>;

// What `fli` loads. Code 1 is the smallest normal number of the format, and has only a name.
defvar Constants = ["-1.0", "", "1.52587890625e-05", "3.0517578125e-05", "0.00390625", "0.0078125", "0.0625", "0.125",
                    "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25", "1.5", "1.75",
                    "2.0", "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0", "65536.0"];
def LoadedConstant : Patterns<32, Binary32, Union<!listconcat(
  !foreach(index, !filter(index, !range(30), !ne(index, 1)), At<index, Float<Constants[index]>>),
  [At<1, Keywords<["min"]>>, At<30, Keywords<["inf"]>>, At<31, Keywords<["nan"]>>,
   At<30, Keywords<["INF"]>>, At<31, Keywords<["NAN"]>>])>>;
def : Hook<["printFPImmOperand"], LoadedConstant>;

class VectorTypeField<list<string> words, int high, int low> {
  dag Text = (as Keywords<words>, (slice $value, high, low));
}
defvar ElementWidth = VectorTypeField<["e8", "e16", "e32", "e64"], 5, 3>.Text;
defvar GroupSize = VectorTypeField<["m1", "m2", "m4", "m8", "", "mf8", "mf4", "mf2"], 2, 0>.Text;
defvar TailPolicy = VectorTypeField<["tu", "ta"], 6, 6>.Text;
defvar MaskPolicy = VectorTypeField<["mu", "ma"], 7, 7>.Text;

// Some extensions use bit 8 for another floating-point format of the same width.
defvar HasOtherFormats = (or Has<"experimental-zvfbfa">, Has<"experimental-zvfofp8min">, Has<"xsfvfbfexp16e">);
defvar OtherFormat = (seq (needs HasOtherFormats), (prefer (and (lt $value, 512), (ne (slice $value, 2, 0), 4))),
                          VectorTypeField<["e8alt", "e16alt", "e32alt",
                                           "e64alt"], 5, 3>.Text, (fix (slice $value, 8), 1));
defvar IsReserved = (or (gt $value, 255), (slice $value, 5), (eq (slice $value, 2, 0), 4));
defvar AfterWidth = (seq (shown ", ", GroupSize), (shown ", ", TailPolicy), (shown ", ", MaskPolicy));

// Any of the four may be left out.
def : Hook<["printVTypeI"]> {
  let Syntax = (first (seq OtherFormat, AfterWidth),
                      (seq (prefer IsReserved), $value),
                      (seq ElementWidth, AfterWidth),
                      (seq GroupSize, (shown ", ", TailPolicy), (shown ", ", MaskPolicy)),
                      (seq TailPolicy, (shown ", ", MaskPolicy)), MaskPolicy);
}
def : Hook<["printXSfmmVType"]> {
  let Syntax = (seq (as Names<[Name<"e8", 0>, Name<"e16", 1>, Name<"e32", 2>, Name<"e64", 3>, Name<"e16alt", 9>]>,
                        (cat (slice $value, 8), (slice $value, 5, 3))), ", ",
                    VectorTypeField<["", "w1", "w2", "w4"], 10, 9>.Text,
                    (fix (cat (slice $value, 7, 6), (slice $value, 2, 0)), 0));
}

//--- Push and pop

// The code counts the saved registers from 4, but for the last, which takes both s10 and s11.
defvar Saved = [1, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27];
class SavedList<int least> : Hook<[], Within<Inherited, least>> {
  defvar lastName = Keywords<!listsplat("", 6) # !foreach(n, [1, 2, 3, 4, 5, 6, 7, 8, 9, 11], "s" # n)>;
  defvar lastNumber = Keywords<!listsplat("", 8) # !foreach(n, [19, 20, 21, 22, 23, 24, 25, 27], "x" # n)>;
  let Syntax = (seq "{", (first "ra", "x1"), (first
    (seq ", s0-", (as lastName, $value)),
    (seq (prefer Never), ", x8-x9, ", (first (seq "x18-", (as lastNumber, $value)), (seq "x18", (fix $value, 7)))),
    (seq (prefer Never), ", x8-x9", (fix $value, 6)),
    (seq ", ", (first "s0", "x8"), (fix $value, 5)),
    (fix $value, 4)), "}");
}
class decodeZcmpRlist : SavedList<4>;
class decodeXqccmpRlistS0 : SavedList<5>;
def : Hook<["printRegList", "printRlist"]>;

// The stack moves by the saved registers, rounded up to 16 bytes, and by as many more of those as the field says.
defvar SavedBytes = (mul 16, (ceildiv (mul (cond (eq $rlist, 15), 13, (sub $rlist, 3)), (cond RV64, 8, 4)), 16));
class SavesRegisters<list<string> names, int sign> : InstructionHook<names> {
  let Operands = [Operand<["stackadj"], Computed<Int<9, signed = true>, (mul sign, (add SavedBytes, $code))>>];
  list<Register> Listed = !foreach(index, !range(Saved),
      RegistersIf<(ge $rlist, !if(!eq(index, 12), 15, !add(index, 4))), [X<Saved[index]>]>);
}
def : SavesRegisters<["*CM_PUSH", "*CM_PUSHFP"], -1> { let Uses = Listed; }
def : SavesRegisters<["*CM_POP", "*CM_POPRET", "*CM_POPRETZ"], 1> { let Defs = Listed; }

//--- Decoding

// These decoders only take apart the fields that the records name.
def : InstructionHook<["decodeRVCInstrRdRs1ImmZero", "decodeRVCInstrRdRs1Rs2", "decodeRVCInstrRdSImm6",
                       "decodeRVCInstrRdSImm", "decodeRVCInstrRdCLUIImm", "decodeRVCInstrRdRs2",
                       "decodeRVCInstrRdRs1UImmLog2XLenNonZero", "decodeRVCInstrRdRs1UImm", "decodeCSSPushPopchk",
                       "decodeXTHeadMemPair"]>;

// Vendors' extensions take codes from the standard, and these take those that it leaves.
def : InstructionHook<["XVentana", "XTHead", "XSfvector", "XSfsystem", "XSfcease", "Xmipslsp", "Xmipscmov", "Xmipscbop",
                       "XMIPS", "XSMT", "XAndes", "XCV", "Xqci", "XRivos", "Xqccmp", "Xwchc", "Zicfiss"]> {
  let Priority = 1;
}
def : InstructionHook<["RV32Only", "RISCV32Only_", "Zfinx", "RVZfinx", "ZdinxRV32Only", "RV32Zdinx", "ZcOverlap"]> {
  let Priority = -1;
}

// This one is for symbols alone.
def : AliasHook<["qc.e.li $rd, $sym"]> { let When = Never; }

//--- Rules

class Apart<string name> : Rule<(implies (has name), (ne $vd, name)), "the result must not overlap `" # name # "`">;
class Constrained<list<string> kinds> : InstructionHook<!foreach(kind, kinds, "RVVConstraint=" # kind)> {
  let Except = ["SF_VC_*"];
}
def : Constrained<["VS2Constraint", "WidenVNoMask", "WidenV", "WidenCvt", "Iota", "SlideUp", "Vrgather", "Vcompress",
                   "Sha2Constraint"]> { let Rules = [Apart<"vs2">]; }
def : Constrained<["VS1Constraint", "WidenVNoMask", "WidenV", "WidenW", "Vrgather", "Vcompress", "Sha2Constraint"]> {
  let Rules = [Apart<"vs1">];
}
def : Constrained<["VMConstraint", "WidenV", "WidenW", "WidenCvt", "Iota", "SlideUp", "Vrgather"]> {
  let Rules = [Rule<(implies (and (has "vm"), (has "vd")), (or (ne $vd, 0), (ne $vm, 0))),
                    "the result must not overlap the mask">];
}
def : InstructionHook<["TH_LDD", "TH_LWD", "TH_LWUD"]> {
  let Rules = [Rule<(and (ne $rd, $rs2), (ne $rd, $rs1), (ne $rs1, $rs2)), "the three registers must differ">];
}
def : InstructionHook<["*CM_MVSA01"]> { let Rules = [Rule<(ne $rs1, $rs2), "the two registers must differ">]; }

// These fields are wider than their numbers.
class Below<list<string> names, string name, int limit> : InstructionHook<names> {
  let Rules = [Rule<(lt name, limit), "`" # name # "` must be from 0 to " # !sub(limit, 1)>];
}
def : Below<["CV_SLL_SCI_B", "CV_SR?_SCI_B"], "imm6", 8>;
def : Below<["CV_SLL_SCI_H", "CV_SR?_SCI_H"], "imm6", 16>;
def : Below<["CV_BITREV"], "is3", 4>;

//--- Effects

// By convention, ra and t0 hold return addresses.
defvar ThroughLink = (one_of $rs1, 1, 5);
def : InstructionHook<["JAL"]> { let Flow = Call; let Flows = [FlowIf<(eq $rd, 0), Branch>]; }
def : InstructionHook<["JALR"]> {
  let Flow = Call;
  let Flows = [FlowIf<(and (eq $rd, 0), ThroughLink, (eq $imm12, 0)), Return>, FlowIf<(eq $rd, 0), Branch>];
}
def : InstructionHook<["C_JR"]> { let Flow = Branch; let Flows = [FlowIf<ThroughLink, Return>]; }
def : InstructionHook<["CM_JT"]> { let Flow = Branch; }
def : InstructionHook<["CM_JALT"]> { let Flow = Call; }
def : InstructionHook<["MNRET"]> { let Flow = Return; }

// What a system call touches is up to the system, and these take as many registers as an operand says.
def : InstructionHook<["ECALL", "QC_LWM*", "QC_SWM*"]> { let HasUnknownRegisters = true; }

// A vector operand is the first of a group, whose size `vtype` gives.
def : InstructionHook<["RVInstVV", "RVInstVX", "RVInstV2", "RVInstIVI", "RVInstV", "RVInstVLU", "RVInstVLS",
                       "RVInstVLX", "RVInstVSU", "RVInstVSS", "RVInstVSX"]> {
  let Except = ["VWholeLoad", "VWholeStore", "VMV?R_V"];
  let InexactOperands = !foreach(name, ["vd", "vs1", "vs2", "vs3"], InexactOperand<name, AtLeastRegs>);
}

// The width of an access is a letter of its name.
defvar SizedNames = ["L%", "L%U", "L%_*", "S%", "S%_*", "FL%", "FS%", "C_L%*", "C_S%", "C_S%SP*", "C_S%_*", "C_FL%*",
                     "C_FS%*", "LR_%*", "SC_%*", "*AMO*_%", "*AMO*_%_*", "HLV*_%*", "HSV_%", "CV_L%*", "CV_S%_r*",
                     "QC_E_L%*", "QC_E_S%"];
foreach size = !range(5) in
  def : MovingBy<!shl(8, size), ["B", "H", "W", "D", "Q"][size], SizedNames>;

include "RISCVPseudos.td"
