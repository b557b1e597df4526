// AArch64's vectors: Advanced SIMD and SVE.

// These functions decode each operand as its type says.
def : InstructionHook<["DecodeModImmInstruction", "DecodeModImmTiedInstruction", "DecodeFMOVLaneInstruction",
                       "DecodeSVELogicalImmInstruction", "fixOneOperandFPComparison"]>;

//--- Registers

// `v3` is the text of D3 or Q3 as a vector. It is no name of those registers, or `ldr v3, [x0]` would assemble.
def V : RegisterFile<["v"], 32>;
foreach letter = ["d", "q"] in
  foreach i = 0...31 in
    def : RegisterSpelling<[!toupper(letter) # i]> { let Spellings = [letter # i]; }
def : Hook<["printVRegOperand"], syntax = (as Regs<V>, $value)>;

class printSVERegOp<string letter = ""> : Hook<[], syntax = (seq $value, !if(!empty(letter), "", "." # letter))>;
class printPredicateAsCounter<int width> : Hook<[], syntax = (seq $value, Element<width>.Suffix)>;
class printZPRasFPR<int width> : SeenAs<[], "FPR" # width>;

def : Hook<["PPRorPNR"], AnyOf<[InOrder<"PPR">, InOrder<"PNR">]>>;
def : Hook<["DecodeZK", "ZPR3", "DecodeZPRMul2_MinMax", "DecodeZPR2Mul2RegisterClass", "DecodeZPR4Mul4RegisterClass",
            "DecodePPR2Mul2RegisterClass"], InOrder<>>;

// The index of a gather or a scatter, with the extension and the scale that its opcode implies.
class printRegWithShiftExtend<bit isSigned, int width, string size, string letter> : Hook {
  defvar shift = !logtwo(!div(width, 8));
  defvar isShift = !and(!not(isSigned), !eq(size, "x"));
  defvar kind = !if(isShift, ", lsl", !if(isSigned, ", sxt", ", uxt") # size);
  defvar amount = (seq " ", Implied<shift>.Text);
  let Syntax = (seq $value, !if(!eq(letter, "0"), "", "." # letter),
                    !cond(!ne(shift, 0): (seq kind, amount),
                          isShift: (hidden kind, amount),
                          true: (seq kind, (hidden amount))));
}

//--- Lists of registers

// The register that lies `distance` after the first of a list, whose number is `firsts[code]`. Numbers wrap around.
class ListMember<string kind, list<int> firsts, int distance> {
  defvar isPredicate = !eq(kind, "SVEPredicateVector");
  defvar numbers = !foreach(number, firsts, !and(!add(number, distance), !if(isPredicate, 15, 31)));
  Type Scalable = Union<!foreach(i, !range(firsts), At<i, Reg<!if(isPredicate, "P", "Z") # numbers[i]>>)>;
  Type Fixed = Union<[Alt<0, !sub(31, distance), Regs<V, base = distance>>] #
                     !if(distance, [Alt<!sub(32, distance), 31, Regs<V>>], []<Alt>)>;
  dag Text = (as !if(!eq(kind, "NeonVector"), Fixed, Scalable), $value);
}

// Neighbours may be written as a range. That is how more than two of SVE's are printed, unless they wrap around.
class VectorList<string kind, int count, string suffix, list<int> firsts, int stride = 1> : Hook {
  defvar members = !foreach(i, !range(count), (seq ListMember<kind, firsts, !mul(i, stride)>.Text, suffix));
  defvar listed = !foreach(member, !tail(members), (seq ", ", member));
  defvar isRange = (and !ne(kind, "NeonVector"), !gt(count, 2), (le $value, !sub(32, count)));
  defvar either = (first (seq (prefer isRange), " - ", members[!sub(count, 1)]), (seq listed));
  let Syntax = (seq "{ ", members[0], !if(!and(!gt(count, 1), !eq(stride, 1)), either, (seq listed)), " }");
}

// The printers know only the suffix, so the parser's predicates give the text.
def : Hook<["printTypedVectorList", "printImplicitlyTypedVectorList"]>;
class isTypedVectorList<string kind, int count, int lanes, int width>
    : VectorList<kind, count, Element<width, lanes>.Suffix, !range(!if(!eq(kind, "SVEPredicateVector"), 16, 32))>;
class isImplicitlyTypedVectorList<string kind, int count, bit isConsecutive = false>
    : VectorList<kind, count, "", !range(32)>;

// The first register is a multiple of the count, and for some classes in one half of the file.
class isTypedVectorListMultiple<string kind, int count, int lanes, int width, string className = "">
    : VectorList<kind, count, Element<width, lanes>.Suffix,
                 !range(!if(!ge(!find(className, "_Hi"), 0), 16, 0),
                        !if(!or(!ge(!find(className, "_Lo"), 0), !eq(kind, "SVEPredicateVector")), 16, 32), count)>;

// The registers are spread evenly over one half of the file.
class isTypedVectorListStrided<string kind, int count, int stride, int width>
    : VectorList<kind, count, Element<width>.Suffix, !range(stride) # !range(16, !add(16, stride)), stride>;

// In place of the zero register, the base advances by the bytes that were transferred.
class printPostIncOperand<int bytes>
    : Hook<[], Union<[Alt<0, 30, Inherited>, At<31, Exactly<bytes>>]>,
           (seq (opt_if (eq (cat $value), 31), "#"), $value)>;

// The records would let these be printed, but LLVM never does: `sxtl` and its kin, and the bitwise operations with
// elements other than `.d`.
def : AliasHook<["?SHLLv*", "AND_ZZZ", "BIC_ZZZ", "EOR_ZZZ", "orr?$Zd, $Zn, $Zm", "BCAX_ZZZZ",
                 "EOR3_ZZZZ", "*BSL*_ZZZZ"]> {
  let Printed = false;
}

//--- Lanes

class printVectorIndex<int scale = 1> : Hook<[], Scaled<Inherited, scale>, (seq "[", $value, "]")>;
def : Hook<["VectorIndex0", "DecodeZeroImm"], Exactly<0>>;
def : Hook<["VectorIndex1"], Exactly<1>>;

// It keeps the lower half.
def : InstructionHook<["FMOVXDHighr"]> { let Touches = [Reads<"Rd">]; }

//--- Immediates

// A right shift is stored as what it lacks of the element's width, which is that of the result if it narrows.
foreach width = [8, 16, 32, 64] in {
  def : Hook<["DecodeVecShiftL" # width # "Imm"]>;
  def : Hook<["DecodeVecShiftR" # width # "Imm", "DecodeVecShiftR" # !mul(width, 2) # "ImmNarrow"],
             Scaled<Inherited, -1, width>>;
}

def : Hook<["getVecShifterOpValue"], Scaled<Inherited, 8>>;
def : Hook<["move_vec_shift"], Int<1, scale = 8, bias = 8>, (seq ", msl ", Imm)>;

class printComplexRotationOp<int step, int lowest> : Hook<[], Scaled<Inherited, step, lowest>, Imm>;

// SVE's byte that may be shifted left by eight. The text gives the product, unless that would hide the shift.
class printImm8OptLsl<string type> : Hook {
  defvar width = CType<type>.Width;
  defvar signed = CType<type>.IsSigned;
  defvar byte = Int<8, signed = signed>;
  let Parts = (ins (as byte, (slice $value, 7, 0)):$imm,
                   (as Int<!if(!eq(width, 8), 0, 1), scale = 8>, (slice $value, 8)):$shift);

  // A negative element may be written as its bit pattern too.
  defvar wrap = !if(!and(signed, !lt(width, 64)), !shl(1, width), 0);
  defvar views = !foreach(scale, [1, 256], AnyOf<[Scaled<byte, scale>] #
      !if(wrap, [Union<[Alt<128, 255, Int<7, scale = scale, bias = !sub(wrap, !mul(128, scale))>>]>], []<Type>)>);
  defvar plain = (seq (fix $shift, 0), (as views[0], $imm), NoShift);
  defvar unshifted = !if(!eq(width, 16), Int<8, signed = signed, eitherSign = signed>, byte);
  let Syntax = Immediate<!if(!eq(width, 8), plain,
      (first (seq (fix $shift, 1), (prefer (eq $imm, 0)), (as unshifted, $imm), ", lsl ", Implied<8>.Text),
             plain,
             (seq (fix $shift, 1), (as views[1], $imm), NoShift)))>.Text;
}
def : Hook<["DecodeImm8OptLsl"]>;

def : Hook<["DecodeSVEIncDecImm"], Scaled<Inherited, 1, 1>>;
def : NameOrNumber<["printSVEPattern"], Table<"SVEPREDPAT">>;
def : Hook<["printSVEVecLenSpecifier"], Table<"SVEVECLENSPECIFIER">>;

//--- Flags

// Floating-point arithmetic obeys FPCR. Its exceptions add to the flags in FPSR, unless its result goes to ZA.
defvar Status = Reg<"FPSR">;
class FloatArithmetic<list<string> except = []> : InstructionHook<["F*", "BF*", "?CVTF*"]> {
  let Except = ["FMOV*", "FABS*", "FNEG*", "FCSEL*", "FDUP*", "FCPY*", "FEXPA*", "FTSSEL*", "FIRSTP*",
                "BFM?ri"] # except;
}
def : FloatArithmetic { let Uses = [Reg<"FPCR">]; }
def : FloatArithmetic<["*_M*"]> { let Uses = [Status]; let Defs = [Status]; }

// So does saturation, but not in SVE.
def : InstructionHook<["SQ*", "UQ*", "SUQADD*", "USQADD*"]> {
  let Except = ["*_*Z*", "?QINC*", "?QDEC*"];
  let Uses = [Status];
  let Defs = [Status];
}

// Whether the loop goes on depends on the carry too.
def : InstructionHook<["CTERM*"]> { let Uses = [Reg<"NZCV">]; }
