// What the C++ of LLVM's ARC back end adds to its ARC.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }

// An instruction comes first and then its long immediate, each with its high half first.
def : HighWordFirst<["*"]>;
def : InstructionHook<["Size=6"]> { let Inst = (cat (slice $Inst, 15, 0), (slice $Inst, 47, 16)); }
def : InstructionHook<["Size=8"]> { let Inst = (cat (slice $Inst, 31, 0), (slice $Inst, 63, 32)); }

// The records have these two the wrong way round.
def : InstructionHook<["POP_S_r"]> { let Inst = Replace<5, 5, (zeros 1)>.Inst; }
def : InstructionHook<["PUSH_S_r"]> { let Inst = Replace<5, 5, (ones 1)>.Inst; }

//--- Registers

// Of the higher codes, 62 announces a long immediate. In a field of five bits, 30 does.
def : Hook<["GPR32"], Within<Inherited, 0, 31>>;
def : Hook<["MEMrs9"], parts = (ins (as Inherited, (slice $value, 14, 9)):$base,
                                    (as Int<9, signed = true>, (slice $value, 8, 0)):$offset)>;
def FiveBits : AnyOf<[Within<Members<"GPR32">, 0, 29>, Within<Members<"GPR32">, 31, 31>]>;

// A field of three bits has r0 to r3 and r12 to r15.
def ThreeBits : InOrder<"GPR_S">;
def : InstructionHook<["Size=2"]> {
  let Operands = [Operand<["a", "b", "c", "b3"], ThreeBits>, Operand<["h"], FiveBits>];
}
def : InstructionHook<["*_S_rr", "*_S_NE_rr", "*_S_rlimm", "*_S_NE_rlimm"]> {
  let Operands = [Operand<["b_s3"], ThreeBits>];
}

// The records leave the destination's bits open.
class Move<int at> {
  dag Inst = Replace<!add(at, 10), !add(at, 3),
                     (cat (slice $g, 2, 0), (slice $Inst, !add(at, 7), !add(at, 5)), (slice $g, 4, 3))>.Inst;
}
def : InstructionHook<["COMPACT_MOV_S_hreg"]> { let Inst = Move<0>.Inst; let Operands = [Operand<["g"], FiveBits>]; }
def : InstructionHook<["COMPACT_MOV_S_limm"]> {
  let Inst = Move<32>.Inst;
  let Operands = [Operand<["g"], FiveBits>, Operand<["h"], Absent>];
}

//--- Numbers and effects

def : Hook<["DecodeSignedOperand"], Signed<>>;
def : Hook<["DecodeFromCyclicRange"], Union<[Alt<0, 6, Int<3>>, At<7, Int<1, bias = -1>>]>>;
def : Hook<["DecodeBranchTargetS"], Relative<Signed<>, align = 4>>;
def : InstructionHook<["J_LImm", "JL_LImm"]> { let Operands = [Operand<["LImm"], Absolute<Inherited>>]; }

def : InstructionHook<["GEN_JEQ_S", "GEN_JNE_S"]> { let Flow = ConditionalBranch; }

// The records of the short instructions lack flags, implicit bases, and the reading of their destinations.
def : InstructionHook<["Size=2", "Size=6"]> { let HasUnknownRegisters = true; }
def : InstructionHook<["CMP_S_*"]> {
  let Touches = !listflatten(!foreach(name, ["b", "b_s3", "h"], [Reads<name>, Writes<name, Never>]));
}
