// VOP1, VOP2 and VOPC: one word, with a literal or a DPP word after it.

// An encoding, and where its opcodes start among those of VOP3: on GFX8 and GFX9, and on the other generations.
class ValuEncoding<int vop3Base, int vop3BaseGfx8 = vop3Base> {
  int Vop3Base = vop3Base;
  int Vop3BaseGfx8 = vop3BaseGfx8;
}
def VOP1 : ValuEncoding<0x180, 0x140>;
def VOP2 : ValuEncoding<0x100>;
def VOPC : ValuEncoding<0>;
def VOP3 : ValuEncoding<0>;

// `selector` is the field of the first source, or the code that announces an SDWA or DPP word.
class ValuShortWord<ValuEncoding encoding, string variant = ""> : ValuFormat<!cast<string>(encoding) # variant> {
  bits<9> selector = src0;
  bits<32> ShortWord = !cond(!eq(encoding, VOP1): {0b0111111, vdst,     op{7-0},   selector},
                             !eq(encoding, VOP2): {0b0, op{5-0}, vdst,  src1{7-0}, selector},
                             !eq(encoding, VOPC): {0b0111110, op{7-0},  src1{7-0}, selector});
}

def : Length<4> { let Pattern{31} = 0; }
class ValuFollowed<int selector, dag when> : Length<8, when> {
  let Pattern{31} = 0;
  let Pattern{8-0} = selector;
}
def : ValuFollowed<0xff, Always>;     // by a literal
def : ValuFollowed<0xf9, GFX8To10>;   // by an SDWA word
def : ValuFollowed<0xfa, GFX8Plus>;   // by a DPP16 word
def : ValuFollowed<0xe9, GFX10Plus>;  // by a DPP8 word
def : ValuFollowed<0xea, GFX10Plus>;
def : ValuFollowed<0xfe, GFX1250Plus> { let Size = 12; }  // by a long literal

//--- Operands

// From GFX11 on, a 16-bit operand is in one of the first 128 registers, and with true16 the top bit picks its half.
def ValuLowVgpr : Regs<VGPR, limit = 128>;
class ValuHalfVgpr<dag halves> : If<GFX11Plus, Union<[Alt<0, 127, ValuLowVgpr>, Alt<128, 255, Marked<ValuLowVgpr, Hi>, halves>]>,
                                               VReg_32>;

// Whether halves are printed, given all the operands. `src0` has a field of nine bits if it `mayBeScalar`.
class ValuNamedHalves<list<ValuOperand> operands, bit mayBeScalar, bit always = false> {
  dag When = (or always, (and True16, (not ImpliedLow)), !foreach(o, !filter(o, operands, o.Half),
      !if(!and(mayBeScalar, !eq(o.Name, "src0")), (eq (slice o.Name, 8, 7), 3), (slice o.Name, 7))));
}

// An operand in a field of eight bits. It has `halves` where that holds, and they are printed if `named`.
class ValuShortRegister<ValuOperand o, dag named = Always, dag halves = (expr True16)> {
  Type Codes = Holding<o.Holds, !if(o.Half, ValuHalfVgpr<halves>, Vgprs<o.Holds.Dwords>)>;

  dag HalfSyntax = (seq (prefer named), (as ValuLowVgpr, (slice o.Name, 6, 0)), HalfSuffix<(slice o.Name, 7)>.Syntax,
                        ValuNamesHalves);
  defvar whole = (operand o.Name);
  dag Syntax = !if(o.Half, (cond halves, (first HalfSyntax, ValuWholeText<o.Name, whole>.Syntax), whole), whole);
}

// `src0` in a field of nine bits.
class ValuShortSource<ValuOperand o, dag named = Always, dag halves = (expr True16)> {
  Type Codes = !if(o.Half, ValuSource<o, ValuHalfVgpr<halves>, 256, Always, o.LdsDirect>,
                           Source<o.Holds, Always, o.Scalar, o.Scalar, o.Scalar, o.LdsDirect, GFX1250Plus>);

  defvar value = ShortSourceText<o.Name, o.Holds>.Syntax;
  defvar whole = !if(o.Signed, FoldedNegAbsText<o.Name, value>.Syntax, value);
  defvar half = (seq (fix (slice o.Name, 8), 1), ValuShortRegister<o, named>.HalfSyntax);
  dag Syntax = !if(o.Half, (cond halves, (first half, ValuWholeText<o.Name, whole>.Syntax), whole), whole);
}

def ValuVcc : Default<If<(expr Wave64), Holding<I64, VCC>, Holding<I32, VCC_LO>>>;

// The operands of a profile around the given sources, with VCC for lane masks. Text may leave VCC out where `implied`.
class ValuShortOperands<ValuProfile p, list<Type> types, list<dag> texts, dag implied, dag kept, dag named = Always> {
  defvar resultNames = !foreach(o, p.Results, o.Name);
  defvar resultTypes = !foreach(o, p.Results, ValuShortRegister<o>.Codes);
  defvar resultTexts = !foreach(o, p.Results, ValuShortRegister<o, named>.Syntax);

  dag Outs = !con(!dag(outs, resultTypes, resultNames), !if(p.WritesMask, (outs ValuVcc:$sdst), (outs)));
  dag Ins = !con(!dag(ins, types, !foreach(o, p.Sources, o.Name)),
                 !if(p.ReadsMask, (ins ValuVcc:$src2), (ins)),
                 ValuOldResult<p, resultTypes, kept>.Operands);

  defvar plain = ValuOperandText<!listconcat(resultTexts, texts)>.Syntax;
  defvar masked = ValuOperandText<!listconcat(resultTexts, !if(p.WritesMask, [(operand "sdst")], []),
                                              texts, !if(p.ReadsMask, [(operand "src2")], []))>.Syntax;
  dag Syntax = !if(!or(p.WritesMask, p.ReadsMask), (cond implied, (first masked, plain), masked), plain);
}

//--- The plain form

// Without true16, a comparison's source is the low half, and text may say so. On GFX12.5 it may be either half.
defvar ValuImpliedLowText = (cond (and GFX11To12, (not True16)), (hidden ".l"));

class ValuE32<ValuProfile p, ValuEncoding encoding> : ValuShortWord<encoding> {
  bits<32> Inst = ShortWord;

  defvar named = ValuNamedHalves<p.Results # p.Sources, true, p.AlwaysNamed>.When;
  defvar halves = !if(!eq(encoding, VOPC), (or True16, GFX1250Plus), (expr True16));
  defvar types = !foreach(o, p.Sources, !if(!eq(o.Name, "src0"), ValuShortSource<o, named, halves>.Codes,
                                                                 ValuShortRegister<o, named, halves>.Codes));
  defvar texts = !foreach(o, p.Sources,
      (seq !if(!eq(o.Name, "src0"), ValuShortSource<o, named, halves>.Syntax, ValuShortRegister<o, named, halves>.Syntax),
           !if(!and(o.Half, !eq(encoding, VOPC)), ValuImpliedLowText, (seq))));
  defvar implied = !cond(!or(!empty(p.Results), !not(p.WritesMask)): Always, p.ReadsMask: GFX10Plus, true: (expr GFX9));
  defvar operands = ValuShortOperands<p, types, texts, implied, p.KeepsHalf, named>;

  let OutOperandList = operands.Outs;
  let InOperandList = operands.Ins;
  let Syntax = (seq operands.Syntax, Loose);
  let Uses = ValuBus<p>.Uses;
  let InexactOperands = p.InexactOperands;
  let Rules = ValuBus<p>.OneSourceRules;
  let Suffix = !if(!and(p.HasVop3, p.HasSuffix, !not(!empty(p.Sources))), "_e32", "");
  let AcceptedSuffixes = ["", "_e32"];

  // Without a source, the field may hold anything that announces no SDWA or DPP word.
  let IgnoredFields = ["src0"];
  let Priority = !if(!empty(p.Sources), -1, 0);
}

//--- DPP

// DPP16 has bits for neg and abs, and DPP8 does not.
class ValuShortDpp<ValuProfile p, ValuEncoding encoding, string variant, bit signs, dag control, dag controlText,
                   dag kept = Never>
    : ValuShortWord<encoding, variant> {
  defvar named = ValuNamedHalves<p.Results # p.Sources, false, p.AlwaysNamed>.When;
  defvar operands = ValuShortOperands<p,
    !foreach(o, p.Sources, ValuModified<ValuShortRegister<o>.Codes, !if(signs, o.Modifiers, []<Modifier>)>.Result),
    !foreach(o, p.Sources, !if(!and(signs, o.Signed), NegAbsText<o.Name, ValuShortRegister<o, named>.Syntax>.Syntax,
                                                      ValuShortRegister<o, named>.Syntax)),
    implied = GFX10Plus, kept = (or p.KeepsHalf, kept), named = named>;
  let OutOperandList = operands.Outs;
  let InOperandList = !con(operands.Ins, control);
  let Syntax = (seq operands.Syntax, controlText);
  let Uses = ValuBus<p>.Uses;
  let InexactOperands = p.InexactOperands;
  let Suffix = !if(!empty(p.Results), "", "_dpp");
  let AcceptedSuffixes = ["", "_dpp"];
}

// Decoding passes over the neg and abs bits of integer sources, if the operation has any use for such bits.
// `true16` says that it has 16-bit operands, in a generation with that mode.
class ValuSpareSigns<ValuProfile p, bit true16> {
  defvar used = !or(true16, p.ReadsResult, !not(!empty(!filter(o, p.Sources, o.Signed))));
  list<string> Fields = !listflatten(!foreach(o, !filter(o, p.Sources, !and(used, !not(o.Signed))),
                                              [o.Name # "_neg", o.Name # "_abs"]));
}

def ValuWideDppRule : Rule<(implies CDNA2, (eq (shr $dpp_ctrl, 4), 0x15)),
                           "with 64-bit operands, DPP has only row_newbcast">;

class ValuDpp16<ValuProfile p, ValuEncoding encoding, bit true16>
    : ValuShortDpp<p, encoding, "_DPP16", true, Dpp16Operands, Dpp16Text, Dpp16Keeps>, Dpp16Word {
  let selector = DppSelector;
  let dpp_src0 = src0{7-0};
  let dpp_modifiers = {src1_abs, src1_neg, src0_abs, src0_neg};
  bits<64> Inst = {DppWord, ShortWord};
  let IgnoredFields = !listconcat(["dpp_reserved", "fi", "src0"], ValuSpareSigns<p, true16>.Fields);
  let When = !if(!gt(p.SourceDwords, 1), (expr CDNA2), GFX8Plus);
  let Rules = !if(!gt(p.Dwords, 1), [ValuWideDppRule], []);
}

def RowShareRule : Rule<(eq (shr $dpp_ctrl, 4), 0x15), "in the double-precision unit, DPP has only row_share">;

class ValuRowShare<ValuProfile p, ValuEncoding encoding> : ValuDpp16<p, encoding, false> {
  let When = (expr WideDpp);
  let Rules = [RowShareRule];
}

class ValuDpp8<ValuProfile p, ValuEncoding encoding>
    : ValuShortDpp<p, encoding, "_DPP8", false, Dpp8Operands, Dpp8Text>, Dpp8Word {
  let selector = DppSelector;
  let dpp_src0 = src0{7-0};
  bits<64> Inst = {DppWord, ShortWord};
  let IgnoredFields = ["src0"];
}
