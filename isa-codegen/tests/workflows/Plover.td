// An instruction set with knobs, for the tests of the diff gate. A knob is written `«usual¦other¦other»`.

include "isa/Isa.td"

defvar IsBig = «false¦true»;
def Plover : IsaDefinition {
  let Alignment = «2¦1»;
  let BigEndian = IsBig;
}
def Mul : Feature<"mul", "A multiplier">;
def Extra : Feature<"extra", "On no processor", [«¦Mul»]>;
def Big : Feature<"big", "Other registers"> { let Switchable = «Always¦Never»; }
def : Processor<"p0", [«¦Mul¦Big»]>;
def : Processor<"p1", [«Mul¦¦Mul, Extra»]>;
def : Symbol<«"PAGE", 8¦"PAGE", 16¦"SIZE", 8»>;
def : Length<«4¦6»> { let Pattern{15-12} = «0xf¦0xe»; }

def R : RegisterFile<[«"r"¦"r", "x"¦"x", "r"»], 16>;
def Q : RegisterFile<["q"], 16>;
def SP : NamedSpan<«"sp"¦"fp"¦"PAGE"», R, «15¦14», altNames = [«"stack"¦»]>;
«¦def LR : NamedSpan<"lr", R, 3>;»
def Any : Union<[Alt<0, «13¦12», Regs<R>>, At<15, SP>]>;
def Source : Patterns<32, «Binary32¦BFloat16», Union<[
  Alt<0, 7, Regs<R>>, «At<8, Float<"1.0">>,¦At<8, Float<"1.0", "2.0">>,¦At<8, Float<"1.0">>, At<9, Float<"2.0">>,¦»
  Alt<10, 13, Int<2, «bias = 3¦bias = 4¦bias = 3, hex = true»>>«¦, At<14, Int<1, bias = 8>>¦, At<14, Keywords<["PAGE"]>>»,
  At<15, !if(IsBig, Invalid, Literal<4, floats = Binary32«¦, shift = 8¦, signed = true¦, width = 16»>)>]>>;
def Quad : ValueType<«64¦32»>;

def Move : Format<"Move"> {
  bits<4> op; bits<4> rd; bits<8> value;
  bits<16> Inst = «{op, rd, value}¦{op, value, rd}¦{op, rd, 0b00, value{5-0}}»;
  let OutOperandList = (outs Any:$rd);
  let InOperandList = (ins Default<Int<8, «signed = true¦signed = false¦signed = true, eitherSign = true»>, «0¦1»>:$value);
  let Syntax = (seq " ", $rd, «(opt ", ", $value)¦", ", $value¦(shown ", ", $value)»);
  let AcceptedSuffixes = [""«, ".w"¦»];
}
def Compare : Format<"Compare"> {
  bits<4> op; bits<2> c; bits<4> s; bits<3> t;
  bits<16> Inst = {op, c, s, t, 0b000};
  let IgnoredBits = [«0¦¦0, 1»];
  let InOperandList = (ins Names<[«Name<"eq", 0>, Name<"z", 0>¦Name<"z", 0>, Name<"eq", 0>¦Name<"eq", 0>», Name<"lt", 2>]>:$c,
                           Holding<Quad, Source>:$s, Select<«(eq $c, 2)¦(eq $c, 0)», [Regs<R>, Regs<Q>]>:$t);
  let Rules = [«Rule<(ne $t, 7), "reserved">¦Rule<(ne $t, 1), "reserved">¦»];
}
def Jump : Format<"Jump"> {
  bits<4> op; bits<12> to;
  bits<16> Inst = {op, to};
  let InOperandList = (ins Relative<Int<12, signed = true>, «unit = 2¦unit = 4¦unit = 2, fromEnd = true»>:$to);
}
class Small<string name, Type type> : Format<name> {
  bits<4> op; bits<4> v;
  bits<16> Inst = {op, 0b00000000, v};
  let InOperandList = (ins type:$v);
}
def Narrow : Small<"Narrow", Union<[Alt<0, «7¦15¦3», Int<4>>]>> {
  let Priority = «1¦-1»;
  let Decodable = «true¦false»;
}
def Tiny : Small<"Tiny", Union<[Alt<0, «3¦7», Int<4>>«¦, Alt<8, 11, Regs<R>>»]>> { let Rules = [«Rule<(ne $v, 1), "no">¦»]; }
def Direct : Small<"Direct", If<(and Big), Regs<«Q¦R»>, Regs<R>>> { let OpcodeOffset = 2; }
def Urgent : Small<"Urgent", Int<4>> { let Priority = «2¦-2»; }
def Wide : Format<"Wide"> { bits<4> op; bits<12> v; bits<16> Inst = {op, v}; let InOperandList = (ins Int<12>:$v); }
def Long : Format<"Long"> {
  bits<4> op; bits<28> v;
  bits<32> Inst = !if(IsBig, {op, v}, {v{27-12}, op, v{11-0}});
  let InOperandList = (ins Int<28>:$v);
  let OpcodeOffset = 1;
}
def Either : Format<"Either"> {
  bits<4> op; bits<4> a; bits<4> b;
  bits<16> Inst = {op, 0b0000, a, b};
  let InOperandList = (ins Default<Union<[Alt<0, «3¦7», Int<4>>]>>:$a, Default<Int<4, bias = 4>>:$b);
  let Syntax = (seq " ", (first (seq $a, (fix $b, 0)), (seq $b, (fix $a, 0)), (seq "[", $a, ",", $b, "]")));
}

«¦def ALT : Encoded<Urgent, 4>;¦def ALT : Encoded<Tiny, 13> { let Mnemonic = "sys"; }¦def ALT : Encoded<Urgent, 4> { let When = (and Extra); }»
def CMP : Encoded<Compare, 7>;
def EITHER : Encoded<Either, 3>;
def JMP : Encoded<Jump, «6¦5»> { let Flow = Branch; }
def LI : Encoded<Move, 4> { let Spellings = [«Alias<Always, "mov">¦¦Rename<Always, "mov">»]; }
def MUL : Encoded<Wide, 2> { let When = «(and Mul)¦(and Mul, Extra)¦(or Mul, Extra)¦(and Mul, Big)¦(not Extra)»; }
def POP : Instruction { let Codes = [Code<Always, 0, [Tiny]>, Code<Always, 1, [Wide]>, Code<Always, 9, [Direct]>]; }
def PUSH : Instruction { let Codes = [Code<Always, 9>]; let Formats = [«Wide, Long¦Long, Wide¦Wide¦Long»]; }
def SYS : Encoded<Wide, 8>;
def TRAP : Encoded<Narrow, 8> { let When = «Always¦(and Mul)¦(and Extra)¦(and Big)»; «¦let Mnemonic = "sys";» }
