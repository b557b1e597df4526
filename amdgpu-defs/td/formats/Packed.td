// VOP3P: operations on several narrow values in a register, from GFX9 on.

def V4I8  : Data<32, Binary32>;
def V8I4  : Data<32, Binary32>;
def V4S8  : SignedData<V4I8>;
def V8S4  : SignedData<V8I4>;
// Four 8-bit floating-point numbers. The mnemonic says which kind: fp8 has four exponent bits, and bf8 five.
def V4F8  : Data<32, Binary32>;

//--- Modifiers with a bit for each source

// The sources that a modifier applies to.
class SourceSet<bits<3> mask, Type values> {
  bits<3> Mask = mask;
  Type Values = values;
}
def NoSources    : SourceSet<0b000, Invalid>;
def TwoSources   : SourceSet<0b011, Int<2>>;
def ThreeSources : SourceSet<0b111, Int<3>>;
def ThirdSource  : SourceSet<0b100, Union<[At<0, Int<1>>, At<4, Int<1, bias = 4>>]>>;

class SourceBits<string name, SourceSet sources, int count, int initial = 0> {
  dag Operands = !if(!eq(sources, NoSources), (ins), !dag(ins, [Default<sources.Values, initial>], [name]));
  list<dag> Syntax = !if(!eq(sources, NoSources), []<dag>, [Loose, (opt SourceBitsText<name, count>.Syntax)]);
}

// `op_sel` and `op_sel_hi` pick the half of each source for the low and the high half of the result, and `neg_lo` and
// `neg_hi` negate it. The bits of `op_sel_hi` that are not in use are ones.
class PackedModifiers<int count, SourceSet selected, SourceSet negLo, SourceSet negHi, bit clamps,
                      int selectHigh = selected.Mask> {
  defvar lists = [SourceBits<"op_sel", selected, count>, SourceBits<"op_sel_hi", selected, count, selectHigh>,
                  SourceBits<"neg_lo", negLo, count>, SourceBits<"neg_hi", negHi, count>];
  bits<3> Selected = selected.Mask;
  list<int> UnusedBits = !cond(!eq(selected, NoSources): [14, 59, 60], !eq(selected, TwoSources): [14], true: []<int>);
  dag Operands = !con(!foldl((ins), lists, all, one, !con(all, one.Operands)), !if(clamps, (ins Flag:$clamp), (ins)));
  dag Syntax = (seq !listflatten(!foreach(one, lists, one.Syntax)), !if(clamps, [Loose, ClampText], []<dag>));
}

def NoPackedModifiers    : PackedModifiers<1, NoSources, NoSources, NoSources, clamps = false>;
def PackedTwoModifiers   : PackedModifiers<2, TwoSources, TwoSources, TwoSources, clamps = true>;
def PackedThreeModifiers : PackedModifiers<3, ThreeSources, ThreeSources, ThreeSources, clamps = true>;
def PackedPlainModifiers : PackedModifiers<3, ThreeSources, NoSources, NoSources, clamps = true>;
// For integers whose sign the mnemonic leaves open, `neg_lo` says which sources are signed.
def WholeSourceModifiers : PackedModifiers<3, NoSources, ThreeSources, ThreeSources, clamps = true>;
// `neg_lo` negates the addend, and `neg_hi` takes its absolute value.
def AddendModifiers      : PackedModifiers<3, NoSources, ThirdSource, ThirdSource, clamps = false>;
// `op_sel_hi` makes a source a 16-bit number, and `op_sel` picks its half.
def MixModifiers         : PackedModifiers<3, ThreeSources, NoSources, NoSources, clamps = true, selectHigh = 0>;

//--- The layout

class Vop3pLayout<string name, bit gfx9, PackedModifiers modifiers> : Format<name> {
  bits<8> op;
  bits<8> vdst;
  bits<9> src0;
  bits<9> src1;
  bits<9> src2;
  bits<3> op_sel;
  bits<3> op_sel_hi;
  bits<3> neg_lo;
  bits<3> neg_hi;
  bit clamp;

  bits<96> Inst;
  let Inst{7-0}   = vdst;
  let Inst{10-8}  = neg_hi;
  let Inst{13-11} = op_sel;
  let Inst{14}    = !if(modifiers.Selected{2}, op_sel_hi{2}, 1);
  let Inst{15}    = clamp;
  let Inst{22-16} = op{6-0};
  let Inst{31-23} = !if(gfx9, 0b110100111, {0b11001100, op{7}});
  let Inst{40-32} = src0;
  let Inst{49-41} = src1;
  let Inst{58-50} = src2;
  let Inst{59}    = !if(modifiers.Selected{0}, op_sel_hi{0}, 1);
  let Inst{60}    = !if(modifiers.Selected{1}, op_sel_hi{1}, 1);
  let Inst{63-61} = neg_lo;

  let Size = 8;
  let When = !if(gfx9, (expr GFX9), GFX10Plus);
  let InexactOperands = VgprIndexing;
  let IgnoredBits = modifiers.UnusedBits;
  let IgnoredFields = ["src1", "src2"];
  let AcceptedSuffixes = ["", "_e64"];
}

def : Length<8, (expr GFX9)> { let Pattern{31-23} = 0b110100111; }
def : Length<8, GFX10Plus>   { let Pattern{31-24} = 0b11001100; }

//--- Profiles: what an operation reads and writes, in any of its forms

class PackedProfile<Data result, list<Data> sources, PackedModifiers modifiers> {
  Type Result = Holding<result, Vgprs<result.Dwords>>;
  list<Data> Sources = sources;
  PackedModifiers Modifiers = modifiers;
  list<Rule> Rules = [ConstantBusRule<>];

  // The result goes to one half of a register, and the other half stays.
  bit KeepsHalf = false;
  // Each source has `neg` and `abs` in place of `neg_lo` and `neg_hi`.
  bit NegAbs = false;
  // A source is a 32-bit number unless its bit of `op_sel_hi` is set.
  bit Mixed = false;
  // Where the first source may be `lds_direct`.
  dag LdsDirect = Always;
  // With DPP: where each source may be a scalar register or a constant.
  list<dag> DppScalars = [Never, Always, Always];
  // The unused bits of `op_sel_hi` must be ones.
  bit Strict = false;
  // Fields that may hold anything.
  list<string> Ignored = [];
}

class PackedArithmetic<Data data, int count>
    : PackedProfile<data, !listsplat(data, count), !if(!eq(count, 2), PackedTwoModifiers, PackedThreeModifiers)> {
  // GFX12.5 reads one register of a scalar pair, for both halves.
  defvar lowOnly = !foreach(i, !range(count), (implies (is "src" # i, !listremove(ConstantBus, [TTMP, AnyLiteral])),
                                                       (not (or (slice "op_sel", i), (slice "op_sel_hi", i)))));
  let Rules = [ConstantBusRule<>] # !if(!eq(data.Dwords, 1), []<Rule>,
      [Rule<(implies GFX1250Plus, (and lowOnly)), "a scalar register needs 0 in op_sel and in op_sel_hi">]);
}

class PackedWithoutSigns<Data data> : PackedProfile<data, [data, data, data], PackedPlainModifiers> {
  let Ignored = ["neg_lo", "neg_hi"];
}

// The shift count comes first.
class PackedReversed<Data data> : PackedProfile<data, [V2I16, data], PackedTwoModifiers> { let LdsDirect = Never; }

class PackedMix<Data result, Data half> : PackedProfile<result, [half, half, half], MixModifiers> {
  let KeepsHalf = !eq(result, half);
  let NegAbs = true;
  let Mixed = true;
  let DppScalars = [Never, Never, Always];
}

class PackedDot2<Data result, Data factors> : PackedProfile<result, [factors, factors, result], PackedThreeModifiers> {
  let Rules = [ConstantBusRule<>,
               Rule<(implies CDNA3, (and (eq $op_sel, 0), (eq $op_sel_hi, 7))),
                    "dot products take no op_sel or op_sel_hi from CDNA 3 on">];
}

class PackedIntegerDot<Data factors, Data sum> : PackedProfile<sum, [factors, factors, sum], WholeSourceModifiers>;

def PackedFloat8Dot : PackedProfile<F32, [V4F8, V4F8, F32], AddendModifiers> {
  let DppScalars = [Never, Never, Never];
  let Strict = true;
}

//--- Forms

defvar PackedSourceNames = ["src0", "src1", "src2"];

class PackedSource<PackedProfile profile, int i, dag scalar = Always, dag literal = Never, dag ldsDirect = Never> {
  defvar own = Source<profile.Sources[i], Always, scalar, scalar, literal, ldsDirect>;
  Type Codes = !if(profile.Mixed,
                   Select<(slice "op_sel_hi", i), [Source<F32, Always, scalar, scalar, literal, ldsDirect>, own]>, own);
}

class PackedOperandsText<PackedProfile profile> {
  defvar values = !foreach(i, !range(profile.Sources),
      !if(profile.Mixed, HalfSourceText<PackedSourceNames[i], (slice "op_sel_hi", i)>.Syntax,
                         SourceText<PackedSourceNames[i]>.Syntax));
  dag Syntax = (seq " ", $vdst, !foreach(i, !range(values), (seq Comma,
      !if(profile.NegAbs, NegAbsText<PackedSourceNames[i], values[i]>.Syntax, values[i]))));
}

class Vop3pForm<string name, bit gfx9, PackedProfile profile, list<Type> sources, dag moreOperands = (ins),
                list<dag> moreText = []>
    : Vop3pLayout<name, gfx9, profile.Modifiers> {
  bit src0_neg; bit src1_neg; bit src2_neg;
  bit src0_abs; bit src1_abs; bit src2_abs;
  let Inst{10-8}  = !if(profile.NegAbs, {src2_abs, src1_abs, src0_abs}, neg_hi);
  let Inst{63-61} = !if(profile.NegAbs, {src2_neg, src1_neg, src0_neg}, neg_lo);

  let OutOperandList = (outs profile.Result:$vdst);
  let InOperandList = !con(
      !if(profile.KeepsHalf, (ins profile.Result:$vdst), (ins)),
      !dag(ins, !foreach(type, sources, !if(profile.NegAbs, Modified<type, [Neg, Abs]>, type)),
                !foreach(i, !range(sources), PackedSourceNames[i])),
      profile.Modifiers.Operands, moreOperands);
  let Rules = profile.Rules;
  let IgnoredFields = ["src1", "src2"] # profile.Ignored;
  let IgnoredBits = !if(profile.Strict, [], profile.Modifiers.UnusedBits);
  let Syntax = (seq PackedOperandsText<profile>.Syntax, profile.Modifiers.Syntax, moreText);
}

class Vop3p<PackedProfile profile, bit gfx9>
    : Vop3pForm<"VOP3P", gfx9, profile, !foreach(i, !range(profile.Sources),
          PackedSource<profile, i, literal = GFX10Plus, ldsDirect = !if(i, Never, profile.LdsDirect)>.Codes)>;

class Vop3pDpp<string name, PackedProfile profile, dag operands, dag text>
    : Vop3pForm<name, false, profile, !foreach(i, !range(profile.Sources),
          PackedSource<profile, i, profile.DppScalars[i]>.Codes),
                operands, [text]> {
  let Size = 12;
  let When = GFX11Plus;
  let Rules = [Rule<(or RDNA3_5, (is $src1, VGPR)),
                    "with DPP, the second source is a vector register before RDNA 3.5">];
  let Suffix = "_e64_dpp";
  let AcceptedSuffixes = ["", Suffix];
}

class Vop3pDpp16<PackedProfile profile>
    : Vop3pDpp<"VOP3P_DPP16", profile,
               !con(Dpp16Operands, !if(profile.KeepsHalf, (ins), (ins AccessedIf<Dpp16Keeps, profile.Result>:$vdst))),
               Dpp16Text>,
      Dpp16Word {
  let src0 = {1, dpp_src0};
  let Inst{40-32} = DppSelector;
  let Inst{95-64} = DppWord;
  let IgnoredFields = Dpp16Ignored;
}

class Vop3pDpp8<PackedProfile profile> : Vop3pDpp<"VOP3P_DPP8", profile, Dpp8Operands, Dpp8Text>, Dpp8Word {
  let src0 = {1, dpp_src0};
  let Inst{40-32} = DppSelector;
  let Inst{95-64} = DppWord;
}

class AccumulatorMove<Type to, Type from> : Vop3pLayout<"VOP3P", true, NoPackedModifiers> {
  let OutOperandList = (outs Holding<I32, to>:$vdst);
  let InOperandList = (ins from:$src0);
  let IgnoredFields = ["src1", "src2", "clamp"];
  let Syntax = (seq " ", $vdst, Comma, $src0);
}
def FromAccumulator : AccumulatorMove<VReg_32, Holding<I32, Union<[Alt<256, 511, Agprs<1>>]>>>;
def ToAccumulator   : AccumulatorMove<Agprs<1>, Source<I32, literal = Never, ldsDirect = Always>> {
  let Rules = [Rule<(or CDNA2, (not (is $src0, ConstantBus))),
                    "before CDNA 2, the source is a vector register or an inline constant">];
}

//--- Families

class VOP3P<list<Format> formats, bit usesMode = false> : AmdInstruction {
  let Family = "VOP3P";
  let Formats = formats;
  let Uses = !if(usesMode, [MODE, WaveExec], [WaveExec]);
}

// `dpp` adds the DPP forms that GFX11 brought.
class PackedFamily<PackedProfile profile, bit usesMode, bit dpp = false>
    : VOP3P<!listconcat([Vop3p<profile, true>, Vop3p<profile, false>],
                        !if(dpp, [Vop3pDpp16<profile>, Vop3pDpp8<profile>], []<Format>)), usesMode>;

class Packed<Data data, int sources> : PackedFamily<PackedArithmetic<data, sources>, data.IsFloat>;
class PackedShift<Data data = V2I16> : PackedFamily<PackedReversed<data>, usesMode = false>;
class PackedInteger3<Data data> : PackedFamily<PackedWithoutSigns<data>, usesMode = false>;
class Mix<Data result, Data half = F16> : PackedFamily<PackedMix<result, half>, usesMode = true, dpp = true>;
class Dot2<Data result, Data factors> : PackedFamily<PackedDot2<result, factors>, result.IsFloat, dpp = result.IsFloat>;
class IntegerDot<Data factors, Data sum = I32> : PackedFamily<PackedIntegerDot<factors, sum>, usesMode = false>;
class Float8Dot : PackedFamily<PackedFloat8Dot, usesMode = true, dpp = true>;
class AccumulatorRead : VOP3P<[FromAccumulator]>;
class AccumulatorWrite : VOP3P<[ToAccumulator]>;


class IgnoresMode {
  list<Register> Uses = [WaveExec];
  assert !eq(!size(Uses), 1), !strconcat("`IgnoresMode` ", LostColumn);
}
class AlsoSpelled<string mnemonic> : Spelled<[Alias<Always, mnemonic>]>;
