// Sub-dword addressing, GFX8 to GFX10: a word after VOP1, VOP2 or VOPC picks a byte or a half of each operand.

def SdwaPart : Default<AnyOf<[Keywords<["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]>,
                              Union<[Alt<0, 6, Int<3>>]>]>, 6>;

// What becomes of the rest of the destination.
def SdwaRest : Default<AnyOf<[Keywords<["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"]>,
                              Union<[Alt<0, 2, Int<2>>]>]>, 2>;

// GFX8 reads vector registers only. Later, the ninth bit makes a source scalar.
class SdwaSource<ValuOperand o, bit gfx8, bit extends> {
  defvar modifiers = !cond(o.Signed: o.Modifiers, extends: [Sext], true: []<Modifier>);
  defvar bare = !if(gfx8, Holding<o.Holds, VReg_32>, ValuSource<o, VReg_32, 0, Never, Never>);
  Type Codes = ValuModified<bare, modifiers>.Result;

  defvar value = (operand o.Name);
  defvar sext = o.Name # "_sext";
  dag Syntax = !if(o.Signed, NegAbsText<o.Name, value>.Syntax,
                             (first (seq (fix sext, 0), value), (seq (fix sext, 1), "sext(", value, ")")));
}

// `control` is bits 15 to 8 of the word, which describe the result.
class SdwaFormat<ValuProfile p, ValuEncoding encoding, bit gfx8> : ValuShortWord<encoding, "_SDWA"> {
  bits<3> src0_sel;
  bits<3> src1_sel;
  bit src0_sext;
  bit src1_sext;
  bits<8> control;
  bits<2> reserved;
  bits<2> scalar_sources = !if(gfx8, reserved, {src1{8}, src0{8}});

  let selector = 0xf9;
  bits<64> Inst = {scalar_sources{1}, 0, src1_abs, src1_neg, src1_sext, src1_sel,
                   scalar_sources{0}, 0, src0_abs, src0_neg, src0_sext, src0_sel, control, src0{7-0}, ShortWord};
  let IgnoredBits = [54, 62];

  list<Type> SourceTypes = !foreach(o, p.Sources, SdwaSource<o, gfx8, !not(p.Unpacks)>.Codes);
  list<dag> SourceTexts = !foreach(o, p.Sources, SdwaSource<o, gfx8, !not(p.Unpacks)>.Syntax);
  dag Parts = !dag(ins, !listsplat(SdwaPart, !size(p.Sources)), !foreach(o, p.Sources, o.Name # "_sel"));
  dag PartsText = (seq !foreach(o, p.Sources, (seq Loose, (shown " " # o.Name # "_sel:", (operand o.Name # "_sel")))));

  let Uses = ValuBus<p>.Uses;
  let InexactOperands = p.InexactOperands;
  let Rules = ValuBus<p>.Rules;
  let Suffix = "_sdwa";
  let AcceptedSuffixes = ["", "_sdwa"];
}

//--- VOP1 and VOP2

defvar SdwaResultText = (seq Loose, (shown " dst_sel:", $dst_sel), Loose, (shown " dst_unused:", $dst_unused));

def SdwaAddendRule : Rule<(eq $dst_sel, 6), "the destination is also the addend, so dst_sel must be DWORD">;

class ValuSdwa<ValuProfile p, ValuEncoding encoding, bit gfx8> : SdwaFormat<p, encoding, gfx8> {
  defvar hasResult = !not(!empty(p.Results));
  defvar hasPart = !and(hasResult, !not(p.Unpacks));

  bits<3> dst_sel;
  bits<2> dst_unused;
  bits<5> result_part = !if(p.Unpacks, 0b00110, {dst_unused, dst_sel});
  let control = {omod, clamp, result_part};
  let IgnoredFields = !listconcat(["reserved", "src0", "dst_sel", "dst_unused"], !if(gfx8, ["omod"], []));

  defvar preserves = !if(hasPart, (and (eq $dst_unused, 2), (ne $dst_sel, 6)), Never);
  defvar operands = ValuShortOperands<p, SourceTypes, SourceTexts, implied = GFX10Plus, kept = preserves>;
  defvar hasOmod = !and(p.FloatResult, !not(gfx8));
  let OutOperandList = operands.Outs;
  let InOperandList = !con(operands.Ins,
                           !if(hasResult, (ins Flag:$clamp), (ins)),
                           !if(hasOmod, (ins OutputModifier:$omod), (ins)),
                           !if(hasPart, (ins SdwaPart:$dst_sel, SdwaRest:$dst_unused), (ins)),
                           Parts);
  let Syntax = (seq operands.Syntax,
                    !if(hasResult, (seq Loose, ClampText), (seq)),
                    !if(hasOmod, (seq Loose, OmodText), (seq)),
                    !if(hasPart, SdwaResultText, (seq)),
                    PartsText);
  let Rules = !listconcat(ValuBus<p>.Rules, !if(p.IsAccumulating, [SdwaAddendRule], []));
}

//--- VOPC

// From GFX9 on, the top bit says that the other seven name the result. Otherwise it goes to VCC.
class SdwaMask<Data data, Register vcc>
    : Holding<data, Union<!listconcat(!foreach(i, !range(128), At<i, vcc>), [Alt<128, 255, ScalarRegs<data.Dwords>>])>>;

class ValuSdwaCompare<ValuProfile p, bit gfx8> : SdwaFormat<p, VOPC, gfx8> {
  defvar namesMask = !and(p.WritesMask, !not(gfx8));

  bits<7> unused;
  let control = !cond(gfx8: {unused{6-5}, clamp, unused{4-0}}, namesMask: sdst, true: {0, unused});
  let IgnoredFields = ["reserved", "unused"];

  defvar operands = ValuShortOperands<p, SourceTypes, SourceTexts, implied = Never, kept = Never>;
  let OutOperandList = !if(namesMask, (outs If<(expr Wave64), SdwaMask<I64, VCC>, SdwaMask<I32, VCC_LO>>:$sdst),
                                      operands.Outs);
  let InOperandList = !con(operands.Ins, !if(gfx8, (ins Flag:$clamp), (ins)), Parts);
  let Syntax = (seq operands.Syntax, !if(gfx8, (seq Loose, ClampText), (seq)), PartsText);
  let Suffix = !if(gfx8, "", "_sdwa");
}
