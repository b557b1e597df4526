// VOPD3, from GFX12.5 on: a dual instruction of three words. It has no literal, but its destinations are free, its
// sources can be negated, and it has more operations.

class LongDualText<string name> { dag Syntax = NegAbsText<name, (operand name)>.Syntax; }

class LongDualYHalf<list<DualOperation> operations> : DualYChoices<operations> {
  dag Ternary = DualYIs<operations, [DualTernary]>.Holds;
  dag Logic   = DualYIs<operations, [DualLogic]>.Holds;

  // A source has no type if it is negated and Y has no use for that.
  defvar signs = (or Float, Masked);
  defvar source0 = Select<(cond (and $src0y_neg, (not signs)), -1, Firsts.Index),
                        !foreach(data, Firsts.List, Source<data, literal = Never>)>;
  defvar source1 = Select<(cond (and $src1y_neg, (not signs)), -1, SecondIndex), SecondTypes>;
  defvar source2 = Select<(cond Ternary, 1, $src2y_neg, -1, Masked, 2, Logic, 3, 0),
                        [Absent, Holding<F32, VReg_32>, ValuMaskSource, ValuTruthTable.Inner]>;
  defvar destination = Select<Results.Index, !foreach(data, Results.List, Holding<data, VReg_32>)>;

  dag Outs = (outs destination:$vdsty);
  dag Ins = (ins Operations:$opy, AccessedIf<Accumulate, destination>:$vdsty, Modified<source0, [Neg]>:$src0y,
                 Modified<source1, [Neg]>:$src1y, Modified<source2, [Neg]>:$src2y);

  defvar secondText = (seq Comma, LongDualText<"src1y">.Syntax);
  defvar table = (first (seq (prefer $src2y), Loose, " bitop3:", (as ValuTruthTable.Inner, $src2y)), (fix $src2y, 0));
  dag Syntax = (seq Loose, " :: ", $opy, Loose, " ", $vdsty, Comma, LongDualText<"src0y">.Syntax,
      (first !foreach(y, !filter(y, operations, !or(!not(y.Shape.Plain), !eq(y.Shape, DualMasked))),
                      (seq (fix $opy, y.Opcode),
                           !cond(!eq(y.Shape, DualUnary): (seq),
                                 !eq(y.Shape, DualLogic): (seq secondText, table),
                                 true: (seq secondText, Comma, LongDualText<"src2y">.Syntax)))),
             secondText));
}

// A pair of registers takes two of the four banks.
class LongDualBankRule<string which, dag applies, dag x, dag y, bit pair>
    : Rule<(implies applies, !if(pair, (band (bxor x, y), 2), (or (band (bxor x, y), 3), (eq x, y)))),
           "the two " # which # " are in one bank: their register numbers must differ modulo 4">;

class LongDualFormat<DualShape shape, Data result, Data first, Data sources, LongDualYHalf y> : Format<"VOPD3"> {
  bits<6> op;  bits<8> vdst;  bits<9> src0;  bits<8> src1;  bits<8> src2;
  bits<6> opy; bits<8> vdsty; bits<9> src0y; bits<8> src1y; bits<8> src2y;
  bit src0_neg; bit src1_neg; bit src2_neg; bit src0y_neg; bit src1y_neg; bit src2y_neg;
  bit src0_abs; bit src1_abs; bit src2_abs; bit src0y_abs; bit src1y_abs; bit src2y_abs;

  bits<96> Inst;
  let Inst{8-0}   = src0;
  let Inst{17-12} = opy;
  let Inst{23-18} = op;
  let Inst{31-24} = 0b11001111;
  let Inst{40-32} = src0y;
  let Inst{46-41} = {src2y_neg, src1y_neg, src0y_neg, src2_neg, src1_neg, src0_neg};
  let Inst{63-48} = {src2, src1};
  let Inst{95-64} = {vdsty, src2y, src1y, vdst};
  let IgnoredBits = [9, 10, 11, 47];

  defvar unary = !eq(shape, DualUnary);
  defvar accumulates = !eq(shape, DualAccumulate);
  defvar ternary = !eq(shape, DualTernary);
  defvar masked = !eq(shape, DualMasked);
  defvar signs = !if(!or(result.IsFloat, masked), [Neg], []<Modifier>);
  defvar destination = Holding<result, Vgprs<result.Dwords>>;
  defvar register = ValuModified<Holding<sources, Vgprs<sources.Dwords>>, signs>.Result;

  let OutOperandList = !con((outs destination:$vdst), y.Outs);
  let InOperandList = !con(!if(accumulates, (ins destination:$vdst), (ins)),
                           (ins ValuModified<Source<first, literal = Never>, signs>.Result:$src0),
                           !if(unary, (ins), (ins register:$src1)),
                           !cond(ternary: (ins register:$src2), masked: (ins ValuMaskSource:$src2), true: (ins)),
                           y.Ins);
  let Uses = [!if(result.IsFloat, MODE, RegistersIf<y.Float, [MODE]>), EXEC_LO];
  let InexactOperands = DualVgprs;

  defvar pair = !eq(result.Dwords, 2);
  defvar firstSources = (and (is $src0, VGPR), (is $src0y, VGPR), (not (and unary, y.Unary)));
  let Rules = !listconcat(
      [Rule<(le (distinct ConstantBus, "src0", "src2", "src0y", "src2y"), 2),
            "too many scalar registers: the constant bus carries two">,
       Rule<(not (overlap $vdst, $vdsty)), "the two destinations must share no register">,
       LongDualBankRule<"first sources", firstSources, (reg_index $src0), (reg_index $src0y), pair>],
      !if(unary, []<Rule>, [LongDualBankRule<"second sources", (not y.Unary), (expr $src1), (expr $src1y), pair>]),
      !if(!or(ternary, accumulates),
          [LongDualBankRule<"addends", (or y.Ternary, y.Accumulate), !if(ternary, (expr $src2), (expr $vdst)),
                            (cond y.Ternary, $src2y, $vdsty), pair>], []<Rule>));

  let AcceptedSuffixes = ["", "_e32"];
  let Syntax = (seq " ", $vdst, !foreach(name, ["src0", "src1", "src2"], (cond (has name), (seq Comma, LongDualText<name>.Syntax))),
                    y.Syntax);
}

def : Length<12, GFX1250Plus> { let Pattern{31-24} = 0b11001111; }
