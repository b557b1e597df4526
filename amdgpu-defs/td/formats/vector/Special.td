// Formats for the operations that no profile describes: most move data between lanes or register files.

def ValuWord       : Holding<I32, VReg_32>;
def ValuVgprSource : Source<I32, scalar = Never, inline = Never, literal = Never>;

// A short instruction that has no other form.
class ValuSingle<ValuEncoding encoding, dag results, dag sources> : ValuShortWord<encoding> {
  bits<32> Inst = ShortWord;
  let OutOperandList = results;
  let InOperandList = sources;
  let AcceptedSuffixes = ["", "_e32"];
}

// The same for VOP3.
class Vop3Single<int layout, dag results, dag sources> : Vop3Words<layout> {
  bits<64> Inst = LongWords;
  let OutOperandList = results;
  let InOperandList = sources;
}

// The operands of these names, with commas between them.
class ValuNamedText<list<string> names> : ValuOperandText<!foreach(name, names, SourceText<name>.Syntax)>;

// A word of zeros.
def ValuZeros : ValuSingle<VOP2, (outs), (ins)> {
  let Syntax = (seq);
  let Uses = [];
}

//--- Multiply-add with a constant in the instruction

// vdst = src0 * imm + src1 for a constant `factor`, and otherwise src0 * src1 + imm.
class ValuConstantMad<Data data, bit factor> : ValuSingle<VOP2, (outs), (ins)> {
  defvar operands = [ValuOperand<"vdst", data>, ValuOperand<"src0", data, scalar = true, ldsDirect = true>,
                     ValuOperand<"src1", data>];
  defvar named = ValuNamedHalves<operands, true>.When;
  defvar result = ValuShortRegister<operands[0], named>;
  defvar source0 = ValuShortSource<operands[1], named>;
  defvar source1 = ValuShortRegister<operands[2], named>;
  defvar constant = Holding<data, Patterns<data.ConstantBits, data.Floats,
                                           Literal<4, data.Width, data.Floats, stored = 32, relative = true>>>;

  let OutOperandList = (outs result.Codes:$vdst);
  let InOperandList = !con(!if(factor, (ins source0.Codes:$src0, constant:$imm, source1.Codes:$src1),
                                       (ins source0.Codes:$src0, source1.Codes:$src1, constant:$imm)),
                           !if(!eq(data.Width, 16), (ins AccessedIf<GFX9Plus, result.Codes>:$vdst), (ins)));
  defvar imm = SourceText<"imm">.Syntax;
  let Syntax = ValuOperandText<!if(factor, [result.Syntax, source0.Syntax, imm, source1.Syntax],
                                           [result.Syntax, source0.Syntax, source1.Syntax, imm])>.Syntax;
  let Rules = [ConstantBusRule<(distinct "imm")>];
}

// With 64-bit numbers the literal is always long. An integer of 32 bits is its high half, as in a short literal.
class ValuLongConstantText<string name, dag selected> {
  defvar isNoShortNegative = (or (ne LiteralHighHalf, 0xffffffff), (lt LiteralLowHalf, 0x80000000));
  dag Syntax = (first (seq selected, (prefer LiteralHighHalf), (fix LiteralLowHalf, 0),
                           (as Int<32, hex = true, eitherSign = true>, LiteralHighHalf)),
                      (seq (prefer (and LiteralHighHalf, isNoShortNegative)), (operand name)),
                      (seq (first "lit64(", "lit("), (forced_literal (operand name)), ")"));
}

class ValuLongConstantMad<bit factor> : ValuSingle<VOP2, (outs Holding<F64, VReg_64>:$vdst), (ins)> {
  defvar noLiteral = Source<F64, literal = Never>;
  defvar source0 = Holding<F64, Patterns<64, Binary64, AnyOf<[!cast<Patterns>(noLiteral.Inner).Inner,
                                                            Union<[At<254, LongLiteral<F64>>]>]>>>;
  defvar source1 = Holding<F64, VReg_64>;
  defvar constant = Holding<F64, Patterns<64, Binary64, LongLiteral<F64>>>;
  let InOperandList = !if(factor, (ins source0:$src0, constant:$imm, source1:$src1),
                                  (ins source0:$src0, source1:$src1, constant:$imm));

  defvar source = FoldedNegAbsText<"src0", (first (as noLiteral, $src0), ValuLongConstantText<"src0", (fix $src0, 254)>.Syntax)>;
  defvar imm = ValuLongConstantText<"imm", (seq)>;
  let Syntax = ValuOperandText<!if(factor, [(seq $vdst), source.Syntax, imm.Syntax, (seq $src1)],
                                           [(seq $vdst), source.Syntax, (seq $src1), imm.Syntax])>.Syntax;
}

//--- Packed multiply-add from GFX11 on

// An inline floating-point constant fills both halves here, while a number in text is the low half alone. So these
// codes are written as the bits that they stand for.
class ValuBothHalves<int position, int half> : At<position, Int<1, hex = true, bias = !mul(half, 0x10001)>>;

def ValuPackedSource : Holding<V2F16, Patterns<32, Binary16, Union<[
  Alt<256, 511, VReg_32>, Alt<0, 127, ScalarRegs<1>>, Alt<0, 255, InlineInts>, Alt<0, 255, ReadOnlyRegs<1>>,
  ValuBothHalves<240, 0x3800>, ValuBothHalves<241, 0xb800>, ValuBothHalves<242, 0x3c00>, ValuBothHalves<243, 0xbc00>,
  ValuBothHalves<244, 0x4000>, ValuBothHalves<245, 0xc000>, ValuBothHalves<246, 0x4400>, ValuBothHalves<247, 0xc400>,
  ValuBothHalves<248, 0x3118>, At<255, V2F16.Trailing>]>>>;

def ValuPackedWord : Holding<V2F16, VReg_32>;

def ValuPackedFmac : ValuSingle<VOP2, (outs ValuPackedWord:$vdst),
                                      (ins ValuPackedSource:$src0, ValuPackedWord:$src1, ValuPackedWord:$vdst)> {
  let Syntax = ValuNamedText<["vdst", "src0", "src1"]>.Syntax;
}

//--- Moves and swaps

def ValuRegisterMove : ValuSingle<VOP1, (outs ValuWord:$vdst), (ins ValuVgprSource:$src0)> {
  let Syntax = ValuNamedText<["vdst", "src0"]>.Syntax;
}

def ValuAccumulatorMove : ValuSingle<VOP1, (outs Holding<I32, Agprs<1>>:$vdst), (ins Holding<I32, Agprs<1>>:$src0)> {
  let selector = {1, src0{7-0}};
  let Syntax = ValuNamedText<["vdst", "src0"]>.Syntax;
}

class ValuSwap<Data data> : ValuSingle<VOP1, (outs), (ins)> {
  defvar left = ValuShortRegister<ValuOperand<"vdst", data>>;
  defvar right = ValuShortRegister<ValuOperand<"src0", data>>;
  let selector = {1, src0{7-0}};
  let OutOperandList = (outs left.Codes:$vdst, right.Codes:$src0);
  let InOperandList = (ins left.Codes:$vdst, right.Codes:$src0);
  let Syntax = ValuOperandText<[left.Syntax, right.Syntax]>.Syntax;
}

def ValuIndexedSwap : ValuSwap<I32> {
  let InexactOperands = [InexactOperand<"vdst", IndexedRegs>, InexactOperand<"src0", IndexedRegs>];
}

//--- Single lanes

def ValuLaneValue  : Holding<I32, ScalarRegs<1, m0 = false>>;
def ValuLaneSource : Source<I32, scalar = Never, inline = Never, literal = Never, ldsDirect = Always>;
def ValuLaneNumber : ScalarSource<I32, literal = Never>;

def ValuReadFirstLane : ValuSingle<VOP1, (outs ValuLaneValue:$sdst), (ins ValuLaneSource:$src0)> {
  let vdst = sdst;
  let Syntax = ValuNamedText<["sdst", "src0"]>.Syntax;
}

// These two pay no heed to EXEC. They are VOP2 on GFX6 and GFX7, and keep its suffix afterwards.
defvar ValuReadLaneOuts = (outs ValuLaneValue:$sdst);
defvar ValuReadLaneIns = (ins ValuLaneSource:$src0, ValuLaneNumber:$src1);
defvar ValuWriteLaneIns = (ins Source<I32, vector = Never, literal = (not GFX8To9), ldsDirect = (not GFX8To9)>:$src0,
                               ValuLaneNumber:$src1, ValuWord:$vdst);

let Uses = []<Register>, AcceptedSuffixes = ["", "_e32"] in {
  let Syntax = ValuNamedText<["sdst", "src0", "src1"]>.Syntax in {
    def ValuReadLane : ValuSingle<VOP2, ValuReadLaneOuts, ValuReadLaneIns> { let vdst = sdst; }
    class Vop3ReadLane<int layout> : Vop3Single<layout, ValuReadLaneOuts, ValuReadLaneIns> { let vdst = sdst; }
  }

  let Syntax = ValuNamedText<["vdst", "src0", "src1"]>.Syntax,
      Rules = [Rule<(or GFX10Plus, (is $src1, M0), (le (distinct ConstantBus, $src0, $src1), 1)),
                    "with a scalar value, the lane must be a constant or m0 before GFX10">] in {
    def ValuWriteLane : ValuSingle<VOP2, (outs ValuWord:$vdst), ValuWriteLaneIns>;
    class Vop3WriteLane<int layout> : Vop3Single<layout, (outs ValuWord:$vdst), ValuWriteLaneIns>;
  }
}

//--- Permutations of rows

// The first two bits of op_sel act as in DPP.
class Vop3Permutation<int layout, dag results, dag sources>
    : Vop3Single<layout, results, !con(sources, (ins Flag:$fi, Flag:$bound_ctrl))> {
  bits<1> fi = {src0_hi};
  bits<1> bound_ctrl = {src1_hi};
  let IgnoredFields = !listconcat(Vop3SpareFields, ["src2_hi", "vdst_hi"]);
}

// `lanes` are the operands that say which lane each lane reads.
class Vop3PermuteLanes<list<Type> lanes>
    : Vop3Permutation<10, (outs ValuWord:$vdst), (ins)> {
  defvar names = !foreach(i, !range(lanes), "src" # !add(i, 1));
  let InOperandList = !con((ins ValuVgprSource:$src0), !dag(ins, lanes, names),
                           (ins ValuWord:$vdst, Flag:$fi, Flag:$bound_ctrl));
  let Syntax = (seq ValuNamedText<!listconcat(["vdst", "src0"], names)>.Syntax, Loose,
                    (opt " op_sel:[", $fi, (shown ",", $bound_ctrl), (hidden ",", "0"), (hidden ",", "0"), "]"));
}
def Vop3PermuteByScalars : Vop3PermuteLanes<[ScalarSource<I32>, ScalarSource<I32>]>;
def Vop3PermuteByVector  : Vop3PermuteLanes<[ValuVgprSource]>;

def ValuSwapRows : ValuSwap<I32> { let Suffix = "_e32"; }

class Vop3SwapRows<int layout> : Vop3Permutation<layout, (outs ValuWord:$vdst, ValuVgprSource:$src0),
                                                         (ins ValuWord:$vdst, ValuVgprSource:$src0)> {
  let OpcodeOffset = !if(!eq(layout, 8), VOP1.Vop3BaseGfx8, VOP1.Vop3Base);
  let Syntax = (seq ValuNamedText<["vdst", "src0"]>.Syntax, Loose, DppBoundText, Loose, (opt " fi:", $fi));
  let Suffix = "_e64";
}

// Scalars give the size of a group of lanes, and with three sources a lane or a distance within it.
class Vop3LaneGroups<int count> : Vop3Single<10, (outs ValuWord:$vdst), (ins)> {
  defvar names = !foreach(i, !range(1, count), "src" # i);
  let InOperandList = !con((ins ValuVgprSource:$src0), !dag(ins, !foreach(name, names, ScalarSource<I32>), names));
  let Syntax = ValuNamedText<["vdst", "src0"] # names>.Syntax;
}

//--- Transcendental functions of a scalar

class Vop3Scalar<Data data>
    : Vop3Single<10, (outs Holding<data, ScalarRegs<1, exec = false>>:$sdst),
                     (ins Modified<ScalarSource<data>, [Neg, Abs]>:$src0, Flag:$clamp, OutputModifier:$omod)> {
  let vdst = sdst;
  let Syntax = (seq " ", $sdst, Comma, NegAbsText<"src0">.Syntax, Loose, ClampText, Loose, OmodText);
}
