// An invented processor with instructions of 2 and 6 bytes, described as an LLVM back end would describe it.
// The top two bits are 11 in the long ones.

include "llvm/Target/Target.td"

def FeatureMul : SubtargetFeature<"mul">;
def FeatureWide : SubtargetFeature<"wide", [FeatureMul]>;
def : Processor<"wren1", []>;
def : Processor<"wren2", [FeatureWide]>;
def HasMul : Predicate<(all_of FeatureMul)>;
def WideMode : HwMode<"+wide">;

foreach n = 0...11 in
  def R#n : Register<"r"#n, n>;
def STATUS : Register<"status", 0>;
def GPR : RegisterClass<(sequence "R%u", 0, 11)>;
def HighGPR : RegisterClass<(sub GPR, (sequence "R%i", 7, 0))>;
def Base : RegisterClass<(sub GPR, R0)>;
def Pairs : RegisterTuples<[(decimate GPR, 2), (decimate (rotl GPR, 1), 2)]>;
def Pair : RegisterClass<(add Pairs)>;

def imm : Operand<"OPERAND_IMMEDIATE">;
def source : Operand<"OPERAND_SOURCE", decoder = "decodeSource<8>">;
def address : Operand<"OPERAND_MEMORY", (ops Base:$base, imm:$offset)>;
def WriteALU : SchedWrite;
def int_flush : Intrinsic<[IntrWriteMem]>;

class Short<bits<8> opcode, dag results, dag inputs, string text> : Instruction<results, inputs, text> {
  bits<16> Inst;
  let Size = 2;
  let Inst{15-8} = opcode;
}

class Binary<bits<8> opcode, string name, SDPatternOperator operation = null_frag>
    : Short<opcode, (outs GPR:$rd), (ins GPR:$old, GPR:$rs), name # "\t{$rd, $rs|$rs, $rd}"> {
  bits<4> rd;
  bits<4> rs;
  let Inst{7-4} = rd;
  let Inst{3-0} = rs;
  let Constraints = "$old = $rd";
  let Pattern = [(set GPR:$rd, (operation GPR:$old, GPR:$rs))];
  let SchedRW = [WriteALU];
  let Defs = [STATUS];
}

def ADD : Binary<0x10, "add", add>;
def SUB : Binary<0x11, "sub">;
let Predicates = [HasMul], TSFlags = 0x80 in
  def MUL : Binary<0x12, "mul">;
let isCodeGenOnly = true in
  def ADD_CHEAP : Binary<0x10, "add">;
def : InstRW<(instregex "M.L$")>;

// The same bits as `sub`, on the processors that have more.
let Predicates = [HasMul] in
  def SUB_SAT : Binary<0x11, "sub.sat">;

// The same bits as `add r0, r0`, with more of them fixed.
def NOP : Short<0x10, (outs), (ins), "nop"> { let Inst{7-0} = 0; }

// Its low byte should be zero, and is not checked.
def FLUSH : Short<0x20, (outs), (ins), "flush"> {
  bits<16> SoftFail = 0xff;
  let Inst{7-0} = 0;
}
def : Pattern<(int_flush), (FLUSH)>;

def SPLIT : Short<0x21, (outs Pair:$pair), (ins HighGPR:$rs), "split $pair, $rs"> {
  bits<4> pair;
  bits<2> rs;
  let Inst{4-0} = {pair{3-1}, rs};
  let Constraints = "@earlyclobber $pair";
}

def PUSH : Short<0x22, (outs), (ins source:$value), "push $value"> {
  bits<8> value;
  let Inst{7-0} = value;
}

let isBranch = true in
  def BZ : Short<0x23, (outs), (ins imm:$distance), "bz $distance"> {
    bits<9> distance;
    let Inst{7-0} = distance{8-1};
  }

def LOAD : Instruction<(outs GPR:$rd), (ins (address $base, $offset):$from), "load $rd, $from"> {
  bits<4> rd;
  bits<4> base;
  bits<32> offset;
  bits<48> Inst = {0b11000000, rd, base, offset};
  let Size = 6;
  let DecoderNamespace = "Long";
  let Pattern = [(set GPR:$rd, (load address:$from))];
}

class Halt<bits<16> bits_> : InstructionEncoding {
  bits<16> Inst = bits_;
  let Size = 2;
}
def HALT : Instruction<(outs), (ins), "halt"> {
  let EncodingInfos = EncodingByHwMode<[DefaultMode, WideMode], [Halt<0x3000>, Halt<0x3100>]>;
}

let isPseudo = true in
  def SPILL : Instruction<(outs), (ins address:$to, GPR:$rs), "">;

def Wren : Target;
