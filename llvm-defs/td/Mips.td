// What the C++ of LLVM's Mips back end does.
//
// Source is assembled as under `.set noreorder`: the delay slot of a branch is the next line. `Flow` is what happens
// after that slot.

include "isa/Hooks.td"

defvar Is64Bit = (expr Has<"gp64">);
defvar IsMicro = (expr Has<"micromips">);

def : BackEnd {
  let ByteOrder = "little";
  let IsBiEndian = true;
  let HasText = true;
  let KnowsEffects = true;
  let CommentMarkers = ["#"];
  let StatementSeparators = [";"];
  let WordSize = 4;
  let AlignIsExponent = true;
  let Nops = ["nop"];
  let Directives = [DirectiveAlias<".half", ".short">, DirectiveAlias<".asciiz", ".asciz">];
  let IgnoredStatements = !foreach(mode, ["noreorder", "at", "noat", "macro", "nomacro", "push", "pop"],
                                   ".set " # mode);
}

// The quarters of an address. Each is added with its sign, so the one above makes up for the borrow.
class Quarter<string spelling, int low, int carry>
    : FunctionOperator<spelling, (sign_extend (shr (add $x, carry), low), 16)>;
def : Quarter<"%lo", 0, 0>;
def : Quarter<"%hi", 16, 0x8000>;
def : Quarter<"%higher", 32, 0x80008000>;
def : Quarter<"%highest", 48, 0x800080008000>;

def : Length<4, (not IsMicro)>;

//--- Registers

def : RegisterSpelling<["*"], "$", lowerCase = true>;

class Spelled<list<string> names, list<string> spellings> : RegisterSpelling<names, "$"> {
  let Spellings = spellings;
}

// The def of each general register, and its name in the o32 ABI.
defvar General = ["ZERO", "AT", "V0", "V1", "A0", "A1", "A2", "A3", "T0", "T1", "T2", "T3", "T4", "T5", "T6", "T7",
                  "S0", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "T8", "T9", "K0", "K1", "GP", "SP", "FP", "RA"];
foreach n = 0...31 in {
  defvar name = !tolower(General[n]);
  defvar usual = !if(!or(!eq(n, 0), !ge(n, 28)), [name, "" # n], ["" # n, name]);
  defvar other = !cond(!eq(n, 1): ["AT"], !eq(n, 26): ["kt0"], !eq(n, 27): ["kt1"], !eq(n, 30): ["s8"],
                       !and(!ge(n, 8), !le(n, 11)): ["a" # !sub(n, 4)], true: []<string>);
  def : Spelled<[General[n], General[n] # "_64"], usual # other>;
}

defvar Hardware = ["hwr_cpunum", "hwr_synci_step", "hwr_cc", "hwr_ccres"];
foreach n = 0...3 in def : Spelled<["HWR" # n], [Hardware[n], "" # n]>;
def : Spelled<["HWR29"], ["29", "hwr_ulr"]>;

defvar MsaControl = ["MSAIR", "MSACSR", "MSAAccess", "MSASave", "MSAModify", "MSARequest", "MSAMap", "MSAUnmap"];
foreach n = 0...7 in def : Spelled<[MsaControl[n]], ["" # n, !tolower(MsaControl[n])]>;
// The other control registers are reserved.
def : Hook<["MSACtrl"], Within<Inherited, 0, 7>>;

// A 64-bit processor is taken to use the n32 or n64 ABI, in which $t0 to $t3 are registers 12 to 15.
def NewTemporary : Names<!foreach(n, [0, 1, 2, 3], Name<"$t" # n, !add(n, 12)>)>;
class GeneralText<dag register> {
  dag Renamed = (seq (prefer Never), !con((as NewTemporary), !setdagop(register, as)));
  dag Text = (first (seq (needs Is64Bit), Renamed), register);
}
def : Hook<["GPR32", "GPR64", "DSPR"], syntax = GeneralText<(seq $value)>.Text>;

def Pointer : If<Is64Bit, Members<"GPR64">, Members<"GPR32">>;
def : Hook<["DecodePtrRegisterClass", "ptr_rc", "mips_ptr_rc"], Pointer, GeneralText<(seq $value)>.Text>;

// With 32-bit registers, a double is an even pair. LLVM still lists these loads and stores with an odd register.
def : InstructionHook<["LDC1", "SDC1", "LDC1_MM_D32", "SDC1_MM_D32"]> {
  let Operands = [Operand<["rt"], AnyOf<[Members<"AFGR64">, Members<"FGR64">]>>];
}

// `div` has it as fixed text.
def : FixedText<"$zero", (first "$zero", "$0")>;

//--- Immediates

def : Hook<["printUImm", "printBranchOperand", "printJumpOperand"]>;
def : Hook<["DecodeSImmWithOffsetAndScale"], Signed<>>;
class DecodeUImmWithOffset<int width, int offset> : Hook<[], Int<width, bias = offset>>;
class DecodeUImmWithOffsetAndScale<int width, int offset, int factor>
    : Hook<[], Int<width, scale = factor, bias = offset>>;
def : Hook<["isAnyImm", "uimm16_altrelaxed"], EitherSign<>>;
def : Hook<["uimmz"], Int<0>>;
def : Hook<["uimm5_plus32", "uimm5_plus32_normalize", "uimm5_plus32_normalize_64"], Int<5, bias = 32>>;
def : Hook<["uimm5_plus33"], Int<5, bias = 33>>;
def : Hook<["condcode"], Keywords<["f", "un", "eq", "ueq", "olt", "ult", "ole", "ule",
                                   "sf", "ngle", "seq", "ngl", "lt", "nge", "le", "ngt"]>>;

// These take %hi, which has a sign.
def : InstructionHook<["AUI", "AUI_MMR6", "DAUI", "LUI_MMR6"]> {
  let Operands = [Operand<["imm", "imm16"], EitherSign<>>];
}

// These DSP instructions have a field that is wider than its number.
class Unused<list<string> names, int high, int low> : InstructionHook<names> {
  let Inst = Replace<high, low, (ignored (zeros !add(!sub(high, low), 1)))>.Inst;
}
def : Unused<["SHLL_QB", "SHRL_QB", "SHRA_QB", "SHRA_R_QB", "REPL_QB"], 25, 24>;
def : Unused<["SHLL_PH", "SHLL_S_PH", "SHRL_PH", "SHRA_PH", "SHRA_R_PH"], 25, 25>;
def : Unused<["BALIGN"], 15, 13>;

// A signed number that LLVM prints as the bits of its field.
class PrintedUnsigned<list<string> names, int width>
    : Hook<names, Int<width, signed = true>, (as Int<width, eitherSign = true>, $value)>;
def : PrintedUnsigned<["vsplat_simm5"], 5>;
def : PrintedUnsigned<["vsplat_simm10"], 10>;
def : PrintedUnsigned<["getJumpOffset16OpValue"], 16>;

//--- Addresses

// A branch counts from the instruction after it, but LLVM prints the distance from the branch itself. We read a number
// as it is printed; LLVM's parser counts from the next instruction.
class BranchOffset<int step> : Relative<Scaled<Signed<>, step, 4>>;
def : Hook<["DecodeBranchTarget", "DecodeBranchTarget21", "DecodeBranchTarget26"], BranchOffset<4>>;

// A jump stays in the region of its delay slot.
class InRegion<int step> : Relative<Int<26, scale = step>, offset = 4, align = !shl(step, 26)>;
def : Hook<["getJumpTargetOpValue"], InRegion<4>>;

def : Hook<["DecodeSimm19Lsl2"], Relative<Int<19, signed = true, scale = 4>, align = 4>>;
def : Hook<["DecodeSimm18Lsl3"], Relative<Int<18, signed = true, scale = 8>, align = 8>>;

defvar OffsetAndBase = (first (seq $offset, "(", $base, ")"), (seq "(", $base, ")", (fix $offset, 0)));

// An instruction keeps as many bits of the offset as it has room for. A bare address has the base $zero.
class Memory<list<string> names, Type offset = Signed<>>
    : Hook<names, syntax = (first OffsetAndBase, (seq $offset, (fix $base, 0))),
           parts = (ins (as Pointer, (slice $value, 20, 16)):$base, (as offset, (slice $value, 15, 0)):$offset)>;
class getMemEncoding<int shift = 0> : Memory<[], Scaled<Signed<>, !shl(1, shift)>>;
def : Hook<["printMemOperand"]>;
def : Hook<["printMemOperandEA"], syntax = (seq $base, ", ", $offset)>;

// These decoders only take apart the fields that the records name.
def : InstructionHook<["DecodeMem", "DecodeMemEVA", "DecodeFMem", "DecodeFMem2", "DecodeFMem3", "DecodeFMemCop2R6",
                       "DecodeMSA128Mem", "DecodeSpecial3LlSc", "DecodeCacheOp", "DecodeCacheeOp_CacheOpR6",
                       "DecodeSyncI", "DecodeJumpTarget", "DecodeDAHIDATI", "DecodeINSVE_DF", "DecodeDEXT",
                       "DecodeDINS"]>;

//--- Which instruction the bytes are

// LLVM tries its tables in this order.
defvar Tables = [["COP3_"], ["Mips32r6_64r6_GP64"], ["Mips32r6_64r6_PTR64"],
                 ["Mips32r6_64r6", "Mips32r6_64r6_Ambiguous"], ["Mips32_64_PTR64"], ["CnMips"], ["CnMipsP"], ["Mips64"],
                 ["MipsFP64"], ["Mips", "MipsDSP", "Mips32r6_64r6_BranchZero"]];
foreach n = !range(Tables) in def : InstructionHook<Tables[n]> {
  let Except = ["*_MM*"];
  let When = (not IsMicro);
  let Priority = !sub(!size(Tables), n);
}
def : DecoderTable<["Mips32r6_64r6_GP64"], "+gp64">;

// Later processors reuse the opcodes of coprocessor 3. As with LLVM, its loads and stores still assemble.
defvar ReusesCop3 = (or Has<"mips32">, Has<"mips3">);
def : Alternative<["COP3_"]> { let When = (not ReusesCop3); }
def : Alternative<["COP3_"]> { let When = ReusesCop3; let Decodable = false; }

// Copies of `lw` and `sw` for the compiler.
def : InstructionHook<["MipsDSP", "MicroMipsDSP"]> { let Priority = -1; let Parsed = false; }

// The records of MIPS16 serve only to print the compiler's output, and many have wrong bits.
def : InstructionHook<["MipsInst16_Base"]> { let When = Never; }
def : Hook<["mem16", "mem16sp", "mem16_ea"], parts = (ins $base, $offset)>;

// The result replaces the running checksum.
def : InstructionHook<["DecodeCRC"]> { let Operands = [Operand<["rd"], Computed<Members<"GPR32">, (expr $rt)>>]; }

//--- Compact branches, which share opcodes and differ in how their register fields compare

class Branches<list<string> names, dag valid> : InstructionHook<names> { let Valid = valid; }

def : InstructionHook<["DecodeAddiGroupBranch", "DecodeDaddiGroupBranch", "DecodeBlezlGroupBranch",
                       "DecodeBgtzlGroupBranch", "DecodeBlezGroupBranch", "DecodeBgtzGroupBranch"]>;
def : Branches<["BOVC", "BNVC"], (ge $rs, $rt)>;
def : Branches<["BEQC", "BEQC64", "BEQC_MMR6", "BNEC", "BNEC64", "BNEC_MMR6"], (and $rs, (lt $rs, $rt))>;
def : Branches<["BGEC*", "BLTC*", "BGEUC*", "BLTUC*"], (and $rs, $rt, (ne $rs, $rt))>;
def : Branches<["BEQZALC*", "BNEZALC*", "BLEZALC*", "BGTZALC*", "BLEZC*", "BGTZC*"], (ne $rt, 0)>;
class Twice<list<string> names, int low>
    : Branches<names, (and $rt, (eq (slice $Inst, !add(low, 9), !add(low, 5)), (slice $Inst, !add(low, 4), low)))>;
def : Twice<["BGEZALC*", "BLTZALC*", "BGEZC", "BGEZC64", "BLTZC", "BLTZC64"], 16>;
def : Branches<["BEQZC", "BEQZC64", "BEQZC_MMR6", "BNEZC", "BNEZC64", "BNEZC_MMR6"], (ne $rs, 0)>;
def : InstructionHook<["BEQC64", "BNEC64", "BGEC64", "BLTC64", "BGEUC64", "BLTUC64",
                       "BLEZC64", "BGTZC64", "BGEZC64", "BLTZC64"]> { let Decodable = false; }

//--- Bit fields

// An insertion stores its highest bit, and the text has its size. Where that bit is below the lowest, the rules fail,
// and the size is what LLVM prints.
class InsertSize<dag highest, dag lowest, dag inverse>
    : Computed<Int<7>, (cond (eq (sub highest, lowest), 63), 64, (band (sub (add highest, 1), lowest), 63)), inverse>;

class EndsWithin<int low, int high> : Rule<(and $size, (ge (add $pos, $size), low), (le (add $pos, $size), high)),
                                           "the position plus the size must be from " # low # " to " # high>;

class Insertion<list<string> names, int highestFrom, int lowestFrom> : InstructionHook<names> {
  let Operands = [Operand<["size"], InsertSize<(add $code, highestFrom), (add $pos, lowestFrom),
                                               (band (sub (add $pos, $value), 1), 31)>>];
  let Rules = [EndsWithin<!add(highestFrom, 1), !add(highestFrom, 32)>];
}
def : Insertion<["INS", "INS_MM", "INS_MMR6"], 0, 0>;
def : Insertion<["DINSM"], 32, 0>;
def : Insertion<["DINSU"], 32, 32>;

// `dext` and `dins` stand for three opcodes each. The last bit is clear for a position from 32 up, and the one before
// it for the `m` form. With both clear, they are `ext` and `ins`.
class WideField<string name, Type size> : InstructionHook<[name]> {
  let Inst = (cat (slice $Inst, 31, 2), (slice $size, 5), (slice $pos, 5));
  let Operands = [Operand<["pos"], Union<[Alt<0, 31, Int<5, bias = 32>>, Alt<32, 63, Int<5>>]>>,
                  Operand<["size"], size>];
  let Valid = (ne (slice $Inst, 1, 0), 0);
  let Rules = [EndsWithin<1, 64>];
}
def : WideField<"DEXT", Union<[Alt<0, 31, Int<5, bias = 33>>, Alt<32, 63, Int<5, bias = 1>>]>>;

defvar WideLowest = (bxor $pos, 32);
defvar WideHighest = (sub (add WideLowest, $value), 1);
defvar StoredHighest = (add (slice $code, 4, 0), (cond (and (slice $code, 5), (slice $pos, 5)), 0, 32));
defvar SizeCode = (add (band WideHighest, 31), (cond (and (slice $pos, 5), (ge WideHighest, 32)), 0, 32));
def : WideField<"DINS", InsertSize<StoredHighest, WideLowest, SizeCode>>;

def : InstructionHook<["DEXTM", "DEXTU"]> { let Rules = [EndsWithin<33, 64>]; }
def : InstructionHook<["DEXTM", "DEXTU", "DINSM", "DINSU"]> { let Decodable = false; }
def : AliasHook<["DEXTM", "DEXTU", "DINSM", "DINSU"]> { let Parsed = false; }

//--- What else the assembler refuses

class Demands<list<string> names, dag holds, string message> : InstructionHook<names> {
  let Rules = [Rule<holds, message>];
}

defvar MustDiffer = "the source and the destination must differ";
def : Demands<["JALR_HB", "JALR_HB64"], (ne $rd, $rs), MustDiffer>;
def : Demands<["JALRC_MMR6", "JALRC_HB_MMR6"], (ne $rt, $rs), MustDiffer>;
def : Demands<["DAUI"], (ne $rs, 0), "the source must not be $zero">;
def : Demands<["SYNC"], (or Has<"mips32">, (eq $stype, 0)), "a type of barrier needs MIPS32">;
def : Demands<["MFC0", "MTC0", "MFC2", "MTC2"], (or Has<"mips32">, (eq $sel, 0)), "a selector needs MIPS32">;
def : Demands<["C_COND_FT", "BC1F", "BC1T", "BC1FL", "BC1TL"], (or Has<"mips4_32">, (eq $fcc, 0)),
              "only $fcc0 exists before MIPS IV">;

include "MipsAliases.td"
include "MipsMacros.td"
include "MipsEffects.td"
include "MipsMicro.td"
