// What the C++ of LLVM's ARM back end adds to its ARM.td. The feature `thumb-mode` chooses the instruction set.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; let KnowsEffects = true; }

//--- Tables and sizes

defvar Thumb = Has<"thumb-mode">;
def : DecoderTable<["ARM", "CoProc"], "-thumb-mode">;
def : DecoderTable<["Thumb*", "MVE"], "+thumb-mode">;
def : HighWordFirst<["Thumb*", "MVE"]>;

def : Length<4, (not Thumb)>;
def : Length<2, (expr Thumb)>;
foreach start = [0b11101, 0b11110, 0b11111] in def : Length<4, (expr Thumb)> { let Pattern{15-11} = start; }

// The records of VFP and NEON have the ARM encoding. That of Thumb has another top byte, and its high half comes first.
class InThumb<list<string> names, dag top> : Alternative<names> {
  defvar high = (cat top, (slice $Inst, 23, 16));
  defvar low = (slice $Inst, 15, 0);
  let When = (expr Thumb);
#ifdef BIG_ENDIAN
  let Inst = (cat high, low);
#else
  let Inst = (cat low, high);
#endif
}
def : Alternative<["VFP", "VFPV8", "NEONDup", "NEONData", "NEONLoadStore", "v8NEON", "v8Crypto"]> {
  let When = (not Thumb);
}
def : InThumb<["VFP", "NEONDup", "BF16_VCVT?"], (cat 1, 1, 1, 0, (slice $Inst, 27, 24))>;
def : InThumb<["VFPV8"], (slice $Inst, 31, 24)> { let Except = ["BF16_VCVT?"]; }
def : InThumb<["NEONData", "v8NEON", "v8Crypto"], (cat (ones 3), (slice $Inst, 24), (ones 4))>;
def : InThumb<["NEONLoadStore"], (cat (ones 5), 0, 0, 1)>;

//--- Operands

class Numbered<list<string> names, int step = 1> : Union<!foreach(n, !range(names), At<!mul(n, step), Reg<names[n]>>)>;

// A field holds the number of the first `d` register.
def : Hook<["QPR"], Numbered<!foreach(n, !range(16), "Q" # n), 2>>;
def : Hook<["DPair"],
           Numbered<!foreach(n, !range(31), !if(!and(n, 1), "D" # n # "_D" # !add(n, 1), "Q" # !srl(n, 1)))>>;
def Spaced : Numbered<!foreach(n, !range(30), "D" # n # "_D" # !add(n, 2))>;
def : Hook<["DPairSpc"], Spaced>;
def : InstructionHook<["VLD2b*", "VST2b*"]> { let Operands = [Operand<["Vd"], Spaced>]; }

// The smaller floating-point units end at d15.
def : InstructionHook<["VFP", "VFPV8"]> {
  let Operands = [Operand<["Dd", "Dn", "Dm"], If<(expr Has<"d32">), Inherited, Within<Inherited, 0, 15>>>];
}

// An earlier `vpt` decides these.
def : Hook<["vpred_n", "vpred_r"], parts = (ins Absent:$kind, Absent:$mask, Absent:$count)>;

// Distances count from two instructions further on.
class Distance<int width, int scale, int offset, int align = 1>
    : Relative<Int<width, signed = true, scale = scale>, offset = offset, align = align>;
def : Hook<["arm_br_target", "arm_bl_target"], Distance<24, 4, 8>>;
def : Hook<["arm_blx_target"], Distance<25, 2, 8>>;
def : Hook<["thumb_bcc_target"], Distance<8, 2, 4>>;
def : Hook<["t_brtarget"], Distance<11, 2, 4>>;
def : Hook<["brtarget"], Distance<21, 1, 4>>;
def : Hook<["thumb_cb_target", "wlslabel_u11"], Relative<Scaled<Inherited, 2>, offset = 4>>;
def : Hook<["lelabel_u11"], Relative<Scaled<Inherited, -2>, offset = 4>>;

// Two bits of a positive distance are stored inverted.
class Far<int align> : Computed<Distance<24, 2, 4, align>, (bxor $code, (cond (slice $code, 23), 0, 0x600000)),
                                (bxor $value, (cond (slice $value, 23), 0, 0x600000))>;
def : Hook<["thumb_br_target", "thumb_bl_target"], Far<1>>;
def : Hook<["thumb_blx_target"], Far<4>>;

//--- Bits that belong to other instructions, or to none

def : InstructionHook<["ARM", "CoProc", "VFP", "NEONDup"]> { let Valid = (implies (has "p"), (ne $p, 15)); }
def : InstructionHook<["tBcc", "t2Bcc"]> { let Valid = (lt $p, 14); }
def : InstructionHook<["t2CSEL", "t2CSINC", "t2CSINV", "t2CSNEG"]> { let Valid = (lt $fcond, 14); }
def : InstructionHook<["t2BF"]> { let Valid = (and (ne $b_label, 0), (implies (has "bcond"), (lt $bcond, 14))); }
def : InstructionHook<["MVE_VCMPf*", "MVE_VPTv?f*"]> { let Valid = (not (one_of $fc, 2, 3)); }
def : InstructionHook<["MVE_LCTP"]> { let Inst = (cat (ones 4), (zeros 8), (ones 7), (zeros 12), 1); }
def : InstructionHook<["t2LDR*i8", "t2STR*i8"]> { let Except = ["t2???Di8"]; let Valid = (not (slice $Inst, 9)); }
def : InstructionHook<["*CPS2p", "*CPS3p"]> { let Valid = (ge $imod, 2); }
def : InstructionHook<["MSR", "MSRi", "t2MSR_AR"]> { let Valid = (ne $mask, 0); }
def : InstructionHook<["LDRD*", "STRD*"]> { let Valid = (ne (slice $Inst, 15, 12), 15); }
def : InstructionHook<["tLDMIA", "tSTMIA_UPD", "tPUSH", "tPOP"]> { let Valid = (ne $regs, 0); }
def : InstructionHook<["t2ADR"]> { let Valid = (eq (slice $Inst, 21), (slice $Inst, 23)); }
def : InstructionHook<["VCVT?2x*", "VCVTx*"]> { let Valid = (expr (slice $SIMM, 5)); }
def : InstructionHook<["t2???rs", "t2CMNzrs", "t2MVNs"]> { let Valid = (ne (band $Inst, 0x70f0), 0); }
def : InstructionHook<["BX_RET"]> { let Priority = 1; }

// This is `add` or `sub` from pc, and its record would take in `and` and `sbc` too.
def : InstructionHook<["ADR"]> { let Decodable = false; }

// With pc as their base, these loads are literal loads and these stores are undefined.
def : InstructionHook<["t2LDR*", "t2STR*", "t2PL*"]> {
  let Except = ["*pci", "t2???D*", "t2???EX*"];
  let Valid = (ne (slice $Inst, 19, 16), 15);
}

// Coprocessors 10 and 11 are the floating-point unit, and later architectures take more numbers.
def : Hook<["p_imm"], Computed<Int<4>, (expr $code), (expr $value), (and
  (not (one_of $code, 10, 11)),
  (implies Has<"v8">, (ge $code, 14)),
  (implies Has<"v8.1m.main">, (not (one_of $code, 8, 9, 14, 15))),
  (implies Has<"cde">, (ge $code, 8)))>>;
def : InstructionHook<["*LDC*", "*STC*"]> { let Valid = (implies Has<"v8">, (eq $cop, 14)); }

// A feature for each coprocessor says whether it has these or the usual instructions.
def : InstructionHook<["Thumb2CDE"]> { let Decodable = false; let Operands = [Operand<["coproc"], Int<3>>]; }

//--- Effects

// Conditions, addresses and register lists are raw, and an earlier `it` decides whether Thumb code uses the flags.
def : InstructionHook<["*"]> { let HasUnknownRegisters = true; }
def : InstructionHook<["isCall=1"]> { let NotTouched = ["SP"]; }

// Exceptions, and branches that take effect later.
def : InstructionHook<["*SVC", "*HVC", "SMC", "t2SMC", "*UDF", "*BKPT", "*HLT", "*TRAP*", "t__brkdiv0", "t2BF"]> {
  let Flow = Unknown;
}

// These jump where `when` holds. In ARM code that may be under a condition.
class Jumps<list<string> names, dag when = Always, dag returns = Never> : InstructionHook<names> {
  let Flows = [FlowIf<(and when, (lt (slice $Inst, 31, 28), 14)), ConditionalBranch>,
               FlowIf<(and when, returns), Return>, FlowIf<when, Branch>];
}
defvar LoadsPC = (eq (slice $Inst, 15, 12), 15);
defvar ListsPC = (expr (slice $Inst, 15));
defvar FromStack = (eq (slice $Inst, 19, 16), 13);
def : Jumps<["Bcc", "BX", "BX_pred", "BXJ"]>;
def : Jumps<["BX_RET", "MOVPCLR", "ERET", "RFE*"], returns = Always>;
def : Jumps<["ARM"], (and (has "Rd"), (eq $Rd, 15))>;
def : Jumps<["LDR*"], LoadsPC>;
def : Jumps<["LDR_POST_IMM"], LoadsPC, FromStack>;
def : Jumps<["LDM*", "sysLDM*"], ListsPC, (and FromStack, (slice $Inst, 21))>;

// In Thumb-2, the bytes do not tell whether an `it` makes the jump conditional.
class ThumbJumps<list<string> names, dag when = Always, dag returns = Never> : InstructionHook<names> {
  let Flows = [FlowIf<(and when, Has<"thumb2">), Unknown>, FlowIf<(and when, returns), Return>, FlowIf<when, Branch>];
}
def : ThumbJumps<["tB", "t2B", "t2BXJ", "t2BXAUT", "t2TB?", "t2RFE*", "t2SUBS_PC_LR"]>;
def : ThumbJumps<["tBX", "tBXNS"], returns = (eq $Rm, 14)>;
def : ThumbJumps<["tMOVr"], (eq $Rd, 15), (eq $Rm, 14)>;
def : ThumbJumps<["tADDhirr", "tADDrSP"], (eq (band $Inst, 0x87), 0x87)>;
def : ThumbJumps<["tPOP"], (expr (slice $regs, 15)), Always>;
def : ThumbJumps<["t2LDR*"], LoadsPC>;
def : ThumbJumps<["t2LDM*"], ListsPC>;
