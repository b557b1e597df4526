// VOP3: two words, with three full sources and their modifiers. From GFX10 on a literal may follow, and from GFX11 on
// a DPP word.

// Decoding passes over the fields of sources that an operation does not have, and over op_sel where it has none.
defvar Vop3SpareFields = ["reserved", "src0", "src1", "src2"];
defvar Vop3OpSelFields = ["src0_hi", "src1_hi", "src2_hi", "vdst_hi"];

// `layout` is the first generation of those that agree: 6, 8 or 10. In VOP3B, a lane mask that the operation writes
// takes the place of op_sel and abs.
class Vop3Words<int layout, bit vop3b = false, string variant = "">
    : ValuFormat<!if(vop3b, "VOP3B", "VOP3") # variant> {
  bits<9> selector = src0;
  bits<8> destination = vdst;
  bits<3> abs_bits = {src2_abs, src1_abs, src0_abs};
  bits<3> neg_bits = {src2_neg, src1_neg, src0_neg};
  bits<7> middle = !cond(vop3b: sdst{6-0},
                         !eq(layout, 6): {vdst_hi, src2_hi, src1_hi, clamp, abs_bits},
                         true: {vdst_hi, src2_hi, src1_hi, src0_hi, abs_bits});
  bits<2> reserved;
  bits<17> opcode = !cond(!eq(layout, 6): {0b110100, op{8-0}, reserved},
                          !eq(layout, 8): {0b110100, op, clamp},
                          true:           {0b110101, op, clamp});
  bits<64> LongWords = {neg_bits, omod, src2, src1, selector, opcode, middle, destination};

  let When = !cond(!eq(layout, 6): GFX6To7, !eq(layout, 8): GFX8To9, true: GFX10Plus);
  let IgnoredFields = !listconcat(Vop3SpareFields, Vop3OpSelFields);
  let AcceptedSuffixes = ["", "_e64"];
}

def : Length<8, GFX6To9>   { let Pattern{31-26} = 0b110100; }
def : Length<8, GFX10Plus> { let Pattern{31-26} = 0b110101; }

//--- Operands

// A lane mask as a source.
def ValuMaskSource : If<(expr Wave64), Source<I64, vector = Never, inline = Never, literal = Never>,
                                       Source<I32, vector = Never, inline = Never, literal = Never>>;

// Where there are no inline constants, the integers that would have one are still printed in decimal.
class SmallLiteralText<string name> {
  defvar small = Union<[Alt<0, 64, Int<7>>, Alt<0xfffffff0, 0xffffffff, Int<4, bias = -16>>]>;
  dag Syntax = (first (seq (fix name, 255), (as small, (trailer))), SourceText<name>.Syntax);
}

// `halved` is where the operand has the `Hi` modifier: 0 nowhere, 1 with true16, 2 everywhere.
// Its half is printed if `halfNamed`. With `wideLiteral`, another operand takes all of the literal.
class Vop3Operand<ValuOperand o, int halved, bit dpp, dag halfNamed = Always, dag wideLiteral = Never> {
  defvar inRegister = !or(!eq(o.Name, "vdst"), !and(dpp, !eq(o.Name, "src0")));
  defvar literal = !if(dpp, Never, (and o.Scalar, GFX10Plus));
  defvar bare = !if(inRegister, Holding<o.Holds, Vgprs<o.Holds.Dwords>>,
                    Source<o.Holds, Always, o.Scalar, o.Inline, literal, o.LdsDirect>);
  defvar whole = ValuModified<bare, o.Modifiers>.Result;
  defvar half = Modified<bare, !listconcat(o.Modifiers, [Hi])>;
  Type Codes = !cond(!eq(halved, 0): whole, !eq(halved, 1): If<(expr True16), half, whole>, true: half);

  defvar value = !cond(!or(inRegister, dpp): (operand o.Name),
                       o.Half: HalfSourceText<o.Name, (or o.Name # "_hi", wideLiteral)>.Syntax,
                       o.AlwaysLiteral: SmallLiteralText<o.Name>.Syntax,
                       !eq(o.Holds.ConstantBits, 64): SourceText<o.Name, (seq "lit(")>.Syntax,
                       true: SourceText<o.Name>.Syntax);
  defvar halfText = HalfText<o.Name, ValuWholeText<o.Name, value>.Syntax, ValuNamesHalves, halfNamed>.Syntax;
  defvar named = !if(!and(o.Half, !ne(halved, 0)), (cond True16, halfText, value), value);
  dag Syntax = !if(o.Signed, NegAbsText<o.Name, named>.Syntax, named);
}

// For an operation that reads a lane mask, whose text has no op_sel.
def Vop3HalfRule : Rule<(and (implies $src0_hi, (is $src0, VGPR)), (implies $src1_hi, (is $src1, VGPR))),
                        "only a vector register can be read by halves here">;

//--- Forms

// `true16` says that the operation has 16-bit operands, in a generation with that mode.
class Vop3Form<ValuProfile p, ValuEncoding encoding, int layout, bit true16,
               string variant, dag control, dag controlText, dag kept = Never>
    : Vop3Words<layout, !and(p.WritesMask, !not(!empty(p.Results))), variant> {
  defvar dpp = !not(!empty(variant));
  defvar compare = !eq(encoding, VOPC);
  let OpcodeOffset = !if(!eq(layout, 8), encoding.Vop3BaseGfx8, encoding.Vop3Base);

  // A comparison that writes only EXEC names that register, though the hardware does not look.
  let destination = !cond(!not(compare): vdst, p.WritesMask: sdst, true: 0b01111110);
  let IgnoredBits = !if(!and(compare, !not(p.WritesMask)), !range(8), []<int>);

  // op_sel lists the sources, then the result. Outside DPP, a comparison's lane mask has an entry too.
  defvar slots = !if(!or(p.IsAccumulating, p.HasSelector4), 3, !size(p.Sources));
  defvar entries = !if(!and(compare, !or(dpp, !not(p.WritesMask))), slots, !add(slots, 1));
  // The bits that pick a byte are no part of it.
  bits<4> op_sel = !cond(p.SelectsSource: {0, 0, vdst_hi, 0},
                         p.SelectsResult: {0, 0, src1_hi, src0_hi},
                         !eq(slots, 3): {vdst_hi, src2_hi, src1_hi, src0_hi},
                         !eq(slots, 2): {0, vdst_hi, src1_hi, src0_hi},
                         true:          {0, 0, vdst_hi, src0_hi});
  defvar opSel = (seq Loose, (opt SourceBitsText<"op_sel", entries, !if(p.IsAccumulating, [2], [])>.Syntax));

  // The fields of the other `ValuOption`s.
  bits<2> byte_sel = !if(p.SelectsSource, {src0_hi, src1_hi}, {vdst_hi, src2_hi});
  bits<4> scale_sel = {vdst_hi, src2_hi, src1_hi, src0_hi};
  bits<8> bitop3 = {omod, abs_bits, neg_bits};

  defvar halved = !cond(p.HasOpSel: 2, true16: 1, true: 0);
  defvar halfBits = !foreach(o, !filter(o, p.Results # p.Sources, o.Half), o.Name # "_hi");
  // Where op_sel exists without true16, it says all that halves would.
  defvar named = !if(true16, (or p.AlwaysNamed, (not ImpliedLow), !if(p.HasOpSel, []<string>, halfBits)), Always);
  defvar results = !foreach(o, p.Results, Vop3Operand<o, !if(p.SelectsResult, 0, halved), false, named>);
  defvar wide = (or !foreach(o, !filter(o, p.Sources, !and(p.HasHalves, !not(o.Half))), (is o.Name, AnyLiteral)));
  defvar sources = !foreach(o, p.Sources,
                            Vop3Operand<o, !if(!and(p.HasOpSel16, !not(o.Half)), 0, halved), dpp, named, wide>);
  defvar resultTypes = !foreach(o, results, o.Codes);
  defvar resultNames = !foreach(o, p.Results, o.Name);
  // GFX6 and GFX7 clamp only floating-point results, and their VOP3B has no bit for it.
  defvar hasClamp = !and(p.HasClamp, !or(!ne(layout, 6), !and(p.FloatResult, !not(p.WritesMask))));

  let OutOperandList = !con(!dag(outs, resultTypes, resultNames), !if(p.WritesMask, (outs LaneMask<>:$sdst), (outs)));
  let InOperandList = !con(!dag(ins, !foreach(o, sources, o.Codes), !foreach(o, p.Sources, o.Name)),
                           !if(p.ReadsMask, (ins ValuMaskSource:$src2), (ins)),
                           ValuOldResult<p, resultTypes, (or p.KeepsHalf, kept)>.Operands,
                           !foldl((ins), p.Options, rest, option, !con(rest, option.Operands)),
                           !if(hasClamp, (ins Flag:$clamp), (ins)),
                           !if(p.HasOmod, (ins OutputModifier:$omod), (ins)),
                           control);

  defvar texts = !listconcat(!foreach(o, results, o.Syntax), !if(p.WritesMask, [(operand "sdst")], []),
                             !foreach(o, sources, o.Syntax), !if(p.ReadsMask, [(operand "src2")], []));
  let Syntax = (seq ValuOperandText<texts>.Syntax,
                    !foreach(o, !filter(o, p.Options, !not(o.AfterOpSel)), (seq Loose, o.Text)),
                    !cond(!or(!eq(halved, 0), p.ReadsMask): (seq), !eq(halved, 1): (cond True16, opSel), true: opSel),
                    !foreach(o, !filter(o, p.Options, o.AfterOpSel), (seq Loose, o.Text)),
                    !if(hasClamp, (seq Loose, ClampText), (seq)),
                    !if(p.HasOmod, (seq Loose, OmodText), (seq)),
                    controlText);

  let Uses = ValuBus<p>.Uses;
  let InexactOperands = p.InexactOperands;
  list<Rule> CommonRules = !listconcat(ValuBus<p>.Rules, !if(!and(p.ReadsMask, p.HasHalves), [Vop3HalfRule], []));
  // Without true16, text cannot name a high half, so bytes that select one do not decode.
  list<string> CommonIgnored = !listconcat(
      Vop3SpareFields, ValuSpareSigns<p, true16>.Fields,
      !cond(p.HasOpSel16: ["src0_hi", "src1_hi"], p.HasOpSel: []<string>,
            true16: !listremove(Vop3OpSelFields, halfBits), true: Vop3OpSelFields));
  let Rules = CommonRules;
  let IgnoredFields = CommonIgnored;
}

class ValuE64<ValuProfile p, ValuEncoding encoding, int layout, bit true16>
    : Vop3Form<p, encoding, layout, true16, "", (ins), (seq)> {
  bits<64> Inst = LongWords;
  let Suffix = !if(!or(!eq(encoding, VOP3), !not(p.HasSuffix)), "", "_e64");
}

def Vop3DppSourceRule : Rule<(or RDNA3_5, (not (has "src1")), (is $src1, VGPR)),
                             "with DPP, the second source must be a vector register before RDNA 3.5">;

class Vop3Dpp<ValuProfile p, ValuEncoding encoding, string variant, dag control, dag controlText, dag kept = Never>
    : Vop3Form<p, encoding, 10, p.HasHalves, variant, control, controlText, kept> {
  let When = GFX11Plus;
  let Rules = !listconcat(CommonRules, [Vop3DppSourceRule]);
  let Suffix = "_e64_dpp";
  let AcceptedSuffixes = ["", "_e64_dpp"];
}

class ValuE64Dpp16<ValuProfile p, ValuEncoding encoding>
    : Vop3Dpp<p, encoding, "_DPP16", Dpp16Operands, Dpp16Text, Dpp16Keeps>, Dpp16Word {
  let selector = DppSelector;
  let dpp_src0 = src0{7-0};
  bits<96> Inst = {DppWord, LongWords};
  let IgnoredFields = !listconcat(CommonIgnored, Dpp16Ignored);
}

class ValuE64RowShare<ValuProfile p, ValuEncoding encoding> : ValuE64Dpp16<p, encoding> {
  let When = (expr WideDpp);
  let Rules = CommonRules # [RowShareRule];
}

class ValuE64Dpp8<ValuProfile p, ValuEncoding encoding>
    : Vop3Dpp<p, encoding, "_DPP8", Dpp8Operands, Dpp8Text>, Dpp8Word {
  let selector = DppSelector;
  let dpp_src0 = src0{7-0};
  bits<96> Inst = {DppWord, LongWords};
}
