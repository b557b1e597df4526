// What the C++ of LLVM's Lanai back end adds to its Lanai.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "big"; }

def : Hook<["GPR"], Union<!foreach(n, !range(32), At<n, Reg<!cond(
  !eq(n, 2): "PC", !eq(n, 4): "SP", !eq(n, 5): "FP", !eq(n, 8): "RV", !eq(n, 10): "RR1", !eq(n, 11): "RR2",
  !eq(n, 15): "RCA", true: "R" # n)>>)>>;
def : Hook<["MEMrr"], parts = (ins (as Raw, $value):$address, Absent:$index)>;
def : Hook<["decodeShiftImm"], Signed<>>;
def : Hook<["BrTarget"], Absolute<Inherited>>;

// A result in r2, the program counter, is a jump. So is an address that is written back to it.
def : InstructionHook<["InstRI", "InstRR", "InstRM", "InstRRM", "InstSLS", "InstSLI", "InstSPLS", "InstSpecial"]> {
  let Except = ["BRIND_*", "JR", "RET"];
  let Flow = Next;
  let Flows = [FlowIf<(eq (slice $Inst, 27, 23), 2), Unknown>];
}
def : InstructionHook<["InstRM", "InstRRM", "InstSPLS"]> {
  let Except = ["RET"];
  let Flows = [FlowIf<(eq (slice $Inst, 22, 18), 2), Unknown>];
}

// The records make these barriers, whatever the condition.
def : InstructionHook<["BRCC", "BRIND_*", "BRR"]> {
  let Flow = ConditionalBranch;
  let Flows = [FlowIf<(eq $DDDI, 0), Branch>];
}
def : InstructionHook<["BRR"]> { let Operands = [Operand<["imm16"], Raw>]; }

// Any condition but the first reads the flags.
def : InstructionHook<["*_R"]> { let Uses = [RegistersIf<(ne $DDDI, 0), [Reg<"SR">]>]; }
