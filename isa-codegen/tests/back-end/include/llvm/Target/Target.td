// A small stand-in for the classes that LLVM back ends build on, with only the fields that the tests need.

foreach name = ["outs", "ins", "ops", "variable_ops", "unknown", "sub", "rotl", "decimate", "interleave", "sequence",
                "all_of", "any_of", "not", "set", "node", "instrs", "instregex", "NoItinerary",
                "ascend", "descend", "operand", "slice", "encoder"] in
  def name;

class SubtargetFeature<string flag, list<SubtargetFeature> implied = []> {
  string Name = flag;
  list<SubtargetFeature> Implies = implied;
}
class Processor<string name, list<SubtargetFeature> features> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}
class Predicate<dag formula> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = formula;
}
class HwMode<string features> { string Features = features; }
def DefaultMode : HwMode<"">;

class Register<string name, int number> {
  string AsmName = name;
  bits<16> HWEncoding = number;
}
class RegisterClass<dag members> { dag MemberList = members; }
class RegisterTuples<list<dag> columns> { list<dag> SubRegs = columns; }
class DAGOperand;
class Operand<string kind, dag parts = (ops), string decoder = ""> : DAGOperand {
  string OperandType = kind;
  dag MIOperandInfo = parts;
  string DecoderMethod = decoder;
}

class SDNodeProperty;
def SDNPMayLoad : SDNodeProperty;
def SDNPMayStore : SDNodeProperty;
class SDPatternOperator<list<SDNodeProperty> properties = []> { list<SDNodeProperty> Properties = properties; }
class PatFrags<dag parameters, list<dag> alternatives> : SDPatternOperator {
  dag Operands = parameters;
  list<dag> Fragments = alternatives;
}
class IntrinsicProperty;
def IntrWriteMem : IntrinsicProperty;
class Intrinsic<list<IntrinsicProperty> properties> : SDPatternOperator {
  list<IntrinsicProperty> IntrProperties = properties;
}
class Pattern<dag source, dag result> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = [result];
}
def null_frag : SDPatternOperator;
def add : SDPatternOperator;
def ld : SDPatternOperator<[SDNPMayLoad]>;
def load : PatFrags<(ops node:$address), [(ld node:$address)]>;

class SchedWrite;
class InstRW<dag instructions> { dag Instrs = instructions; }

class InstructionEncoding {
  int Size = 0;
  string DecoderNamespace = "";
  list<Predicate> Predicates = [];
}
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> encodings> {
  list<HwMode> Modes = modes;
  list<InstructionEncoding> Objects = encodings;
}
class Instruction<dag results, dag inputs, string text> : InstructionEncoding {
  string Namespace = "";
  dag OutOperandList = results;
  dag InOperandList = inputs;
  string AsmString = text;
  string Constraints = "";
  EncodingByHwMode EncodingInfos;
  list<dag> Pattern;
  list<SchedWrite> SchedRW;
  list<Register> Defs = [];
  bits<64> TSFlags = 0;
  bit mayLoad;
  bit mayStore;
  bit hasSideEffects;
  bit isPseudo = false;
  bit isBranch = false;
  bit isCodeGenOnly = false;
}
let Namespace = "TargetOpcode", isPseudo = true, hasSideEffects = false in {
  def COPY : Instruction<(outs unknown:$to), (ins unknown:$from), "">;
  def PHI : Instruction<(outs unknown:$to), (ins variable_ops), "">;
}

class InstrInfo { bit guessInstructionProperties = true; }
class Target {
  InstrInfo InstructionSet = InstrInfo<>;
  int AllowRegisterRenaming = 1;
}
