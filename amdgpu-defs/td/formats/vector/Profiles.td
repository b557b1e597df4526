// Profiles: what a vector operation reads and writes, apart from how it is encoded. Each form takes its operands, text
// and rules from the profile.

// Sixteen bits that are no floating-point number, but whose constants are written as one.
def B16 : Data<16, Binary16>;

def V6I32   : Data<192, Binary32>;
def V8F16   : FloatData<128, Binary16>;
def V8BF16  : FloatData<128, BFloat16>;
def V8F32   : FloatData<256, Binary32>;
def V16F16  : FloatData<256, Binary16>;
def V16BF16 : FloatData<256, BFloat16>;
def V16F32  : FloatData<512, Binary32>;
def V32F32  : FloatData<1024, Binary32>;
def V32F16  : FloatData<512, Binary16>;
def V32BF16 : FloatData<512, BFloat16>;

//--- Traits: how an operation differs from what its types suggest
// By default, floating-point sources take neg and abs, and a floating-point result takes clamp and omod. Any other
// result takes clamp if the first source is floating-point.

class ValuTrait;

def Clamps      : ValuTrait;  // The integer result takes clamp, from GFX8 on.
def Scales      : ValuTrait;  // The integer result takes omod.
def Exact       : ValuTrait;  // The result takes neither, unless it also `Clamps`.
def Signs       : ValuTrait;  // Integer sources take neg and abs.
def OpSel       : ValuTrait;  // op_sel picks a half of each operand, with or without true16.
def OpSel16     : ValuTrait;  // The same, but only of the 16-bit operands.

def Accumulates : ValuTrait;  // The destination is also the addend.
def Merges      : ValuTrait;  // The result depends on the destination in some other way.
def MaskOut     : ValuTrait;  // It writes a lane mask, `sdst`. That is VCC in the short forms.
def MaskIn      : ValuTrait;  // It reads a lane mask, `src2`. That is VCC in the short forms.

def Reversed    : ValuTrait;  // The sources are swapped, so the first cannot be lds_direct.
def VgprsOnly   : ValuTrait;  // Sources are vector registers.
def VgprFirst   : ValuTrait;  // The first source is.
def NoInline    : ValuTrait;  // Every constant is a literal.
def OneScalar   : ValuTrait;  // The constant bus carries one value in every generation.

def NoVop3      : ValuTrait;  // There is no e64 form, so the short one is printed without _e32.
def NoSdwa      : ValuTrait;
def NoDpp       : ValuTrait;
def SdwaUnpacks : ValuTrait;  // SDWA selects from the source, and does nothing else.
def NamesHalves : ValuTrait;  // It has no spelling with whole registers.
def NamesWholes : ValuTrait;  // It has no spelling with halves.
def Unsuffixed  : ValuTrait;  // Neither _e32 nor _e64 is printed.

// With `WideDpp`, the double-precision unit has DPP's row_share. By default, it runs what has a 64-bit operand.
def RowShare    : ValuTrait;
def NoRowShare  : ValuTrait;

// M0 is added to the numbers of these registers.
class ValuIndexed<string name> : ValuTrait { string Name = name; }
def IndexedResult : ValuIndexed<"vdst">;
def IndexedSource : ValuIndexed<"src0">;

// A register that is read over the constant bus without being an operand. `counted` is what it counts as there.
class ValuReads<Register register, Register counted = register> : ValuTrait {
  Register Read = register;
  Register Counted = counted;
}
def ReadsM0  : ValuReads<M0>;
def ReadsVcc : ValuReads<WaveVcc, VCC>;

// An operand of the VOP3 forms, which lies in the bits of modifiers that the operation does not have.
class ValuOption<dag operands, dag text, bit afterOpSel = false> : ValuTrait {
  dag Operands = operands;
  dag Text = text;
  bit AfterOpSel = afterOpSel;
}

// An op_sel whose meaning is the operation's own: most often a byte or a pair of bytes.
class ValuSelector<int width>
    : ValuOption<(ins Default<Int<width>>:$op_sel), (opt SourceBitsText<"op_sel", width>.Syntax)>;
def Selector3 : ValuSelector<3>;
def Selector4 : ValuSelector<4>;

// The byte that holds an 8-bit number.
class ValuByteSelector : ValuOption<(ins Default<Int<2>>:$byte_sel), (opt " byte_sel:", $byte_sel), afterOpSel = true>;
def SourceByte : ValuByteSelector;
def ResultByte : ValuByteSelector;

// Which lanes, and which bytes of a source, hold the scales.
def ScaleSelector : ValuOption<(ins Default<Int<4>>:$scale_sel), (opt " scale_sel:", $scale_sel)>;

// The result's bit for each of the eight values of three source bits.
def ValuTruthTable : Default<Union<[Alt<0, 10, Int<4>>, Alt<11, 255, Int<8, hex = true, bias = 11>>]>>;
def TruthTable : ValuOption<(ins ValuTruthTable:$bitop3), (opt " bitop3:", $bitop3)>;

//--- Operands

// A value that an operation reads or writes. `modifiers` are those of neg and abs that it takes.
class ValuOperand<string name, Data data, list<Modifier> modifiers = [], bit scalar = false, bit ldsDirect = false,
                  bit inline = scalar, bit halves = true> {
  string Name = name;
  Data Holds = data;
  list<Modifier> Modifiers = modifiers;
  bit Signed = !not(!empty(modifiers));
  bit Half = !and(halves, !eq(data.Width, 16));
  // Where it may be something other than a vector register.
  dag Scalar = !if(scalar, Always, Never);
  bit AlwaysLiteral = !and(scalar, !not(inline));
  dag Inline = !if(inline, Scalar, Never);
  dag LdsDirect = !if(ldsDirect, Always, Never);
}

class ValuModified<Type type, list<Modifier> modifiers> {
  Type Result = !if(!empty(modifiers), type, Modified<type, modifiers>);
}

// A source whose vector registers, at `vectorBase`, have a type of their own. The scalar codes take the other half.
class ValuSource<ValuOperand operand, Type vectors, int vectorBase, dag literal, dag ldsDirect>
    : Holding<operand.Holds, Patterns<operand.Holds.ConstantBits, operand.Holds.Floats, Union<[
  Alt<vectorBase, !add(vectorBase, 255), vectors>,
  Alt<!sub(256, vectorBase), !sub(511, vectorBase),
      !cast<Patterns>(Source<operand.Holds, vector = Never, literal = literal, ldsDirect = ldsDirect>.Inner).Inner,
      operand.Scalar>]>>>;

// Operands with commas between them.
class ValuOperandText<list<dag> operands> {
  dag Syntax = (seq !foreach(i, !range(operands), (seq !if(!eq(i, 0), (seq " "), Comma), operands[i])));
}

// With true16, a line gives .l or .h to all its 16-bit vector registers, or to none.
defvar ValuLocals = (ins Int<1>:$names_halves);
defvar ValuNamesHalves = (derive $names_halves, 1);
class ValuWholeText<string name, dag value> {
  dag Syntax = (seq value, (require (or ImpliedLow, (not (and $names_halves, (is name, VGPR)))),
                                    "give .l or .h to every 16-bit vector register, or to none"));
}

//--- Profiles

// `results` is empty for an operation without `vdst`.
class ValuProfile<list<Data> results, list<Data> sources, list<ValuTrait> traits = []> {
  defvar count = !size(traits);
  bit IsAccumulating = !gt(count, !size(!listremove(traits, [Accumulates])));
  bit ReadsResult    = !gt(count, !size(!listremove(traits, [Accumulates, Merges])));
  bit WritesMask     = !gt(count, !size(!listremove(traits, [MaskOut])));
  bit ReadsMask      = !gt(count, !size(!listremove(traits, [MaskIn])));
  bit HasOpSel       = !gt(count, !size(!listremove(traits, [OpSel, OpSel16])));
  bit HasOpSel16     = !gt(count, !size(!listremove(traits, [OpSel16])));
  bit HasOneScalar   = !gt(count, !size(!listremove(traits, [OneScalar])));
  bit Unpacks        = !gt(count, !size(!listremove(traits, [SdwaUnpacks])));
  bit SelectsSource  = !gt(count, !size(!listremove(traits, [SourceByte])));
  bit SelectsResult  = !gt(count, !size(!listremove(traits, [ResultByte])));
  bit HasSelector4   = !gt(count, !size(!listremove(traits, [Selector4])));
  bit AlwaysNamed    = !gt(count, !size(!listremove(traits, [NamesHalves])));
  defvar clamps      = !gt(count, !size(!listremove(traits, [Clamps])));
  defvar scales      = !gt(count, !size(!listremove(traits, [Scales])));
  defvar exact       = !gt(count, !size(!listremove(traits, [Exact])));
  defvar signs       = !gt(count, !size(!listremove(traits, [Signs])));
  defvar reversed    = !gt(count, !size(!listremove(traits, [Reversed])));
  defvar vgprsOnly   = !gt(count, !size(!listremove(traits, [VgprsOnly])));
  defvar vgprFirst   = !gt(count, !size(!listremove(traits, [VgprFirst])));
  defvar rowShare    = !gt(count, !size(!listremove(traits, [RowShare])));
  defvar noRowShare  = !gt(count, !size(!listremove(traits, [NoRowShare])));
  defvar inline      = !eq(count, !size(!listremove(traits, [NoInline])));
  defvar halves      = !eq(count, !size(!listremove(traits, [NamesWholes])));
  bit HasSuffix      = !eq(count, !size(!listremove(traits, [Unsuffixed])));
  bit HasVop3        = !eq(count, !size(!listremove(traits, [NoVop3])));
  bit AllowsSdwa     = !eq(count, !size(!listremove(traits, [NoSdwa])));
  bit AllowsDpp      = !eq(count, !size(!listremove(traits, [NoDpp])));
  list<ValuOption> Options = !foreach(t, !filter(t, traits, !isa<ValuOption>(t)), !cast<ValuOption>(t));
  list<ValuReads> Implicit = !foreach(t, !filter(t, traits, !isa<ValuReads>(t)), !cast<ValuReads>(t));
  list<InexactOperand> InexactOperands = !foreach(t, !filter(t, traits, !isa<ValuIndexed>(t)),
      InexactOperand<!cast<ValuIndexed>(t).Name, IndexedRegs>) # VgprIndexing;

  // The width of the widest operand, and of the widest source, in registers.
  defvar all = !listconcat(results, sources);
  defvar widest = !foldl(1, all, most, data, !if(!gt(data.Dwords, most), data.Dwords, most));
  int Dwords = widest;
  int SourceDwords = !foldl(1, sources, most, data, !if(!gt(data.Dwords, most), data.Dwords, most));
  bit SharesRows = !or(rowShare, !and(!eq(widest, 2), !not(noRowShare), !not(!empty(results))));
  bit HasHalves = !not(!empty(!filter(data, all, !eq(data.Width, 16))));

  // A lane mask takes the place of the abs bits. Operations on long vectors have no modifiers.
  defvar modifiers = !cond(!gt(widest, 2): []<Modifier>, WritesMask: !if(!empty(results), [Neg, Abs], [Neg]),
                           true: [Neg, Abs]);
  list<ValuOperand> Results = !foreach(data, results, ValuOperand<"vdst", data, halves = halves>);
  // A source that is wider than a constant, other than a pair of words, is in vector registers.
  list<ValuOperand> Sources = !foreach(i, !range(sources), ValuOperand<
      "src" # i, sources[i], !if(!or(signs, sources[i].IsFloat), modifiers, []<Modifier>),
      scalar = !and(!not(vgprsOnly), !not(!and(vgprFirst, !eq(i, 0))),
                    !or(!le(sources[i].Width, sources[i].ConstantBits), !eq(sources[i], V2I32))),
      inline = inline,
      ldsDirect = !and(!eq(i, 0), !eq(sources[i].Dwords, 1), !not(!or(reversed, vgprsOnly)))>);

  defvar floatResult = !not(!empty(!filter(data, results, data.IsFloat)));
  defvar floatSource = !not(!empty(!filter(data, sources, data.IsFloat)));
  bit FloatResult = floatResult;
  bit UsesFloats = !or(floatResult, floatSource);
  bit HasClamp = !or(clamps, !and(!not(exact), !or(floatResult, floatSource)));
  bit HasOmod = !and(!not(exact), !or(scales, floatResult));

  // Where a 16-bit result leaves the other half of its register alone. Elsewhere it clears the high half.
  dag KeepsHalf = !cond(!empty(!filter(data, results, !eq(data.Width, 16))): Never, HasOpSel: Always, true: GFX10Plus);
}

// The destination as an input: always if the operation reads it, and otherwise where a part of it is `kept`.
class ValuOldResult<ValuProfile p, list<Type> types, dag kept> {
  dag Operands = !dag(ins, !if(p.ReadsResult, types, !foreach(type, types, !cast<Type>(AccessedIf<kept, type>))),
                           !foreach(o, p.Results, o.Name));
}

//--- What all forms have

// The fields that operands and their modifiers can take. Each format lays out those that it has.
class ValuFormat<string name> : Format<name> {
  bits<10> op;
  bits<8> vdst;
  bits<8> sdst;
  bits<9> src0;
  bits<9> src1;
  bits<9> src2;
  bit src0_neg;  bit src1_neg;  bit src2_neg;
  bit src0_abs;  bit src1_abs;  bit src2_abs;
  bit src0_hi;   bit src1_hi;   bit src2_hi;   bit vdst_hi;
  bit clamp;
  bits<2> omod;

  let Uses = [WaveExec];
  let InexactOperands = VgprIndexing;
  let Locals = ValuLocals;
}

// What a profile's forms read besides their operands, and the rules of the constant bus.
class ValuBus<ValuProfile p> {
  list<Register> Uses = !listconcat([WaveExec], !foreach(read, p.Implicit, read.Read));

  defvar counted = !foldl((distinct), p.Implicit, rest, read, !con(rest, (distinct read.Counted)));
  defvar values = !con((distinct ConstantBus, "src0", "src1", "src2"), counted);

  // A literal that is read both as 32 and as 64 bits counts twice.
  defvar narrow = !foreach(o, !filter(o, p.Sources, !eq(o.Holds.Dwords, 1)), (is o.Name, AnyLiteral));
  defvar wide = !foreach(o, !filter(o, p.Sources, !eq(o.Holds.Dwords, 2)), (is o.Name, AnyLiteral));
  defvar load = (add values, (and (or narrow), (or wide)));

  list<Rule> Rules = !cond(
    p.HasOneScalar: [Rule<(le load, 1), "a 64-bit shift can read only one scalar register or literal">],
    !or(!empty(narrow), !empty(wide)): [ConstantBusRule<counted>],
    true: [ConstantBusRule<counted>,
           Rule<(le load, 2), "a literal in sources of two widths fills the constant bus; use a vector register">]);

  // For forms in which only `src0` can be scalar.
  list<Rule> OneSourceRules = !if(!or(p.ReadsMask, !not(!empty(p.Implicit))), Rules, []<Rule>);
}
