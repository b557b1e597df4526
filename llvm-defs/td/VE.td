// What the C++ of LLVM's VE back end adds to its VE.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }

def : Hook<["simm7"], Signed<>>;
def : Hook<["brtarget32"], Relative<Signed<>>>;

// An address has a base, perhaps an index, and a displacement. Where there is no base, its bits are ignored.
def : InstructionHook<["DecodeLoadI32", "DecodeLoadI64", "DecodeLoadF32", "DecodeLoadASI64", "DecodeStoreI32",
                       "DecodeStoreI64", "DecodeStoreF32", "DecodeStoreASI64", "DecodeASX", "DecodeCall",
                       "DecodeTS1AMI64", "DecodeCASI64", "DecodeBranchCondition", "DecodeBranchConditionAlways"]>;
defvar Scalar = Members<"I64">;
defvar Disp = Int<32, signed = true>;
def : Hook<["MEMrri"], parts = (ins Scalar:$base, Scalar:$index, Disp:$disp)>;
def : Hook<["MEMrii"], parts = (ins Scalar:$base, Signed<>:$index, Disp:$disp)>;
def : Hook<["MEMzri"], parts = (ins Absent:$base, Scalar:$index, Disp:$disp)>;
def : Hook<["MEMzii"], parts = (ins Absent:$base, Signed<>:$index, Disp:$disp)>;
def : Hook<["MEMriASX", "MEMriRRM", "MEMriHM"], parts = (ins Scalar:$base, Disp:$disp)>;
def : Hook<["MEMziASX", "MEMziRRM", "MEMziHM"], parts = (ins Absent:$base, Disp:$disp)>;

// These have the condition "never".
def : InstructionHook<["BCF?na*", "BRCF?na*"]> { let Flow = Next; }
