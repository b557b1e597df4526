// What the C++ of LLVM's LoongArch back end does.

include "isa/Hooks.td"

def : BackEnd {
  let ByteOrder = "little";
  let HasText = true;
  let KnowsEffects = true;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let AlignIsExponent = true;
  let Nops = ["nop"];
  let Directives = [DirectiveAlias<".half", ".short">];
}
def : RegisterSpelling<["Register"], prefix = "$", altName = 0>;

//--- Operands

class decodeUImmOperand<int width, int bias = 0> : Hook<[], Scaled<Inherited, 1, bias>>;
class decodeSImmOperand<int width, int shift = 0> : Hook<[], Scaled<Signed<>, !shl(1, shift)>>;

def : Hook<["simm16_lsl2_br", "simm21_lsl2", "simm26_b", "simm26_symbol"], Relative<Inherited>>;
def : InstructionHook<["PCADDI"]> { let Operands = [Operand<["imm20"], Relative<Inherited, unit = 4>>]; }

// The address of an atomic operation may have an offset, if that is 0.
def : Hook<["printAtomicMemOp"], syntax = (seq $value, (hidden ", ", (as Int<1>, (zeros 1))))>;

// `ud` is an `amswap.w` that the rule below forbids, with one number in the fields of two registers.
class DecodeAMOrUDInstruction : InstructionHook {
  let Valid = (implies (has "imm5"), (eq (slice $Inst, 9, 5), (slice $Inst, 4, 0)));
}

def : InstructionHook<["AM*"]> {
  let Rules = [Rule<(or (eq $rd, 0), (and (ne $rd, $rj), (ne $rd, $rk))),
                    "the result needs a register other than those of the address and the value">];
}

class BitField<list<string> names, dag holds> : InstructionHook<names> {
  let Rules = [Rule<holds, "the highest bit must not be below the lowest">];
}
def : BitField<["BSTRINS_W", "BSTRPICK_W"], (ge $msbw, $lsbw)>;
def : BitField<["BSTRINS_D", "BSTRPICK_D"], (ge $msbd, $lsbd)>;

//--- Flow

def : InstructionHook<["JIRL"]> {
  let Flow = Branch;
  let Flows = [FlowIf<(ne $rd, 0), Call>, FlowIf<(and (eq $rj, 1), (eq $imm16, 0)), Return>];
}
def : InstructionHook<["ERTN"]> { let Flow = Return; }

// These count from a scratch register, and not from the instruction.
foreach i = [0, 1] in
  def : InstructionHook<["JISCR" # i]> {
    let Operands = [Operand<["imm21"], Int<21, signed = true, scale = 4>>];
    let Flow = Branch;
    let Uses = [Reg<"SCR" # i>];
    let HasUnknownRegisters = true;
  }

//--- Registers that are read and written

// What a trap handler does is not ours to know.
def : InstructionHook<["SYSCALL", "BREAK", "DBCL", "HVCL", "UD"]> { let HasUnknownRegisters = true; }

// The records have no registers for the flags and the stack top of binary translation.
def : InstructionHook<["X86*", "ARM*", "SETX86*", "SETARMJ", "ADC_*", "SBC_*", "RCR_*", "RCRI_*"]> {
  let HasUnknownRegisters = true;
}
def : InstructionHook<["X86MTFLAG", "ARMMTFLAG"]> { let Touches = [Reads<"rd">, Writes<"rd", Never>]; }

// These keep some or all of the old value.
def : InstructionHook<["LDL_?", "LDR_?", "ARMMOVE", "X86SETTAG"]> { let Touches = [Reads<"rd">]; }

// Floating-point arithmetic finds its rounding mode and its enabled traps in fcsr0, and notes exceptions there.
def : InstructionHook<["F*", "VF*", "XVF*"]> {
  let Except = ["FLD*", "FST*", "FMOV_*", "FSEL_*", "FABS_*", "FNEG_*", "FCOPYSIGN_*", "*FCLASS_*", "*VFRSTP*"];
  let Uses = [Reg<"FCSR0">];
  let Defs = [Reg<"FCSR0">];
}

// The width of an access is a letter of its name.
foreach size = !range(4) in
  def : MovingBy<!shl(8, size), ["B", "H", "W", "D"][size],
                 ["LD_%*", "LDX_%*", "ST_%", "STX_%", "LDGT_%", "LDLE_%", "STGT_%", "STLE_%", "??PTR_%", "LL*_%",
                  "SC_%", "SCREL_%", "AM*_%", "AM*_%U", "*VLDREPL_%", "*VSTELM_%"]>;
def : MovingBy<32, "S", ["FLD*_%", "FST*_%"]>;
def : MovingBy<64, "D", ["FLD*_%", "FST*_%"]>;
def : Moving<128, ["VLD", "VLDX", "VST", "VSTX", "SC_Q"]>;
def : Moving<256, ["XVLD", "XVLDX", "XVST", "XVSTX"]>;

include "LoongArchPseudos.td"
