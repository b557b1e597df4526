// What the C++ of LLVM's Xtensa back end adds to its Xtensa.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }

// Before LLVM 22, its record has the bits of a `movi.n`.
def : InstructionHook<["BREAK_N"]> { let Inst = Replace<0, 0, (ones 1)>.Inst; }

//--- Operands

class OneOf<list<int> values> : Computed<Int<32, signed = true>, (lookup $code, values)>;
defvar Common = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256];
def : Hook<["b4const"], OneOf<[-1, 1] # Common>>;
def : Hook<["b4constu"], OneOf<[32768, 65536] # Common>>;
def : Hook<["imm1n_15"], OneOf<[-1] # !range(1, 16)>>;
def : Hook<["imm32n_95"], Union<[Alt<0, 95, Int<7>>, Alt<96, 127, Int<5, bias = -32>>]>>;
def : Hook<["uimm4", "uimm5", "entry_imm12"], Within<Inherited, 0>>;
def : Hook<["imm8", "imm8_sh8", "imm12m", "imm8n_7"], Signed<>>;
def : Hook<["imm1_16"], Scaled<Inherited, 1, 1>>;
def : Hook<["imm7_22"], Scaled<Inherited, 1, 7>>;
def : Hook<["imm64n_4n"], Scaled<Inherited, 1, -64>>;
def : Hook<["shimm1_31"], Scaled<Inherited, -1, 32>>;
def : Hook<["MR", "MR01", "MR23"], InOrder<>>;

class Address<list<string> names, int width, int scale>
    : Hook<names, parts = (ins (as Inherited, (slice $value, 3, 0)):$base,
                               (as Int<width, scale = scale>, (slice $value, !add(width, 3), 4)):$offset)>;
def : Address<["mem8"], 8, 1>;
def : Address<["mem16"], 8, 2>;
def : Address<["mem32"], 8, 4>;
def : Address<["mem32n"], 4, 4>;

// Distances count from four bytes past the instruction's address. A literal always lies before its load.
def : Hook<["brtarget", "jumptarget"], Relative<Signed<>, offset = 4>>;
def : Hook<["ltarget"], Relative<Inherited, offset = 4>>;
def : Hook<["pcrel32call"], Relative<Scaled<Signed<>, 4>, offset = 4, align = 4>>;
def : Hook<["L32Rtarget"], Relative<Scaled<Inherited, 4, -262144>, offset = 3, align = 4>>;
def : InstructionHook<["B??Z_N"]> { let Operands = [Operand<["target"], Relative<Int<6>, offset = 4>>]; }

//--- Effects

def : InstructionHook<["BALL", "BANY", "BNALL", "BNONE", "BB?", "BB?I", "LOOPGTZ", "LOOPNEZ"]> {
  let Flow = ConditionalBranch;
}
def : InstructionHook<["MOV??Z", "MOV??Z_S", "MOVF_S", "MOVT_S"]> { let Touches = [Reads<"r">]; }
def : InstructionHook<["L32E"]> { let Touches = [Reads<"t", Never>, Writes<"t">]; }

// The link of a windowed call goes to the register that becomes the callee's a0.
foreach n = [4, 8, 12] in
  def : InstructionHook<["CALL" # n, "CALLX" # n]> { let NotTouched = ["A0"]; let Defs = [Reg<"A" # n>]; }

// The records lack a base that is written back, the rest of a group of flags, and the registers of loops and windows.
def : InstructionHook<["?SIP", "?SXP", "ALL?", "ANY?", "LOOP*", "ENTRY", "ROTW"]> { let HasUnknownRegisters = true; }
