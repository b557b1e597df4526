// microMIPS, which replaces the standard encodings where its feature is on.

//--- Tables and words

def : InstructionHook<["MicroMipsR6", "MicroMipsR6_Ambiguous"]> { let Priority = 3; }
def : InstructionHook<["MicroMips"]> { let Priority = 2; }
def : InstructionHook<["MicroMipsFP64"]> { let Priority = 1; }

defvar MicroTables = ["MicroMips", "MicroMipsR6", "MicroMipsR6_Ambiguous", "MicroMipsFP64", "MicroMipsDSP"];
def : HighWordFirst<MicroTables>;

#ifndef BIG_ENDIAN
// A few are filed in the standard tables, so their halves must change places here.
def : InstructionHook<["*_MM*"]> {
  let Except = MicroTables;
  let Inst = (cat (slice $Inst, 15, 0), (slice $Inst, 31, 16));
}
defvar StrayHighHalf = 0;
defvar MajorOpcode = 10;
#else
defvar StrayHighHalf = 16;
defvar MajorOpcode = 2;
#endif

// The low three bits of the major opcode are from 1 to 3 in a short instruction.
foreach low = [0, 4, 5, 6, 7] in def : Length<4, IsMicro> { let Pattern{!add(MajorOpcode, 2)...MajorOpcode} = low; }

// It has the bits of the standard `clz`, which here are an `srlv`. CLZ_MM serves release 6 too.
def : InstructionHook<["CLZ_MMR6"]> { let When = Never; }

// Release 6 has no pairs of registers.
def : InstructionHook<["CEIL_W_D_MMR6", "FLOOR_W_D_MMR6"]> { let Operands = [Operand<["fs"], Members<"FGR64">>]; }

def : InstructionHook<["RDHWR_MM"]> { let Operands = [Operand<["sel"], Int<0>>]; }

// These decoders only take apart the fields that the records name.
def : InstructionHook<["DecodeMemMMImm4", "DecodeMemMMImm9", "DecodeMemMMImm12", "DecodeMemMMImm16", "DecodeLoadByte15",
                       "DecodeMemMMSPImm5Lsl2", "DecodeMemMMGPImm7Lsl2", "DecodeMemMMReglistImm4Lsl2", "DecodeFMemMMR2",
                       "DecodeFMemCop2MMR6", "DecodeCacheOpMM", "DecodePrefeOpMM", "DecodeSyncI_MM", "DecodeSynciR6",
                       "DecodeJumpTargetMM", "DecodeJumpTargetXMM"]>;

//--- Immediates

class Numbers<list<int> values> : Union<!foreach(n, !range(values), At<n, Int<0, bias = values[n]>>)>;

def : Hook<["DecodeANDI16Imm"], Numbers<[128, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 255, 32768, 65535]>>;
def : Hook<["DecodeAddiur2Simm7"], Numbers<[1, 4, 8, 12, 16, 20, 24, -1]>>;
def : Hook<["DecodePOOL16BEncodedField"], Numbers<[8, 1, 2, 3, 4, 5, 6, 7]>>;

// The last code is -1.
class OrMinusOne<int width>
    : Union<[Alt<0, !sub(!shl(1, width), 2), Int<width>>, At<!sub(!shl(1, width), 1), Int<0, bias = -1>>]>;
def : Hook<["DecodeLi16Imm"], OrMinusOne<7>>;

// The codes of the steps from -2 to 1 words extend the range at both ends instead.
def : Hook<["DecodeSimm9SP"], Union<[Alt<0, 1, Int<1, scale = 4, bias = 1024>>,
                                     Alt<2, 255, Int<8, scale = 4, bias = 8>>,
                                     Alt<256, 509, Int<8, scale = 4, bias = -1024>>,
                                     Alt<510, 511, Int<1, scale = 4, bias = -1032>>]>>;

def : Touching<["ADDIUSP_MM"], ["SP"], ["SP"]>;
def : Touching<["ADDIUR1SP_MM"], ["SP"]>;
def : Touching<["JRADDIUSP", "JRCADDIUSP_MMR6"], ["SP", "RA"], ["SP"]> { let Flow = Return; }

//--- Branches

def : Hook<["DecodeBranchTargetMM"], BranchOffset<2>>;
def : Hook<["getJumpTargetOpValueMM"], InRegion<2>>;
def : Hook<["DecodeSimm23Lsl2"], Relative<Int<23, signed = true, scale = 4>, align = 4>>;

// For these, LLVM prints the distance from the next instruction.
def : Hook<["DecodeBranchTarget7MM", "DecodeBranchTarget10MM", "DecodeBranchTarget26MM", "DecodeBranchTarget1SImm16"],
           Relative<Scaled<Signed<>, 2>, fromEnd = true>>;

// LLVM counts these offsets of release 6 in words, though code lies at any halfword, and its fixups and its decoder
// disagree on the long one. So their targets stay unknown.
def : Hook<["DecodeBranchTarget21MM", "getBranchTargetOpValueLsl2MMR6"], Raw>;

def : InstructionHook<["DecodePOP35GroupBranchMMR6", "DecodePOP37GroupBranchMMR6", "DecodePOP65GroupBranchMMR6",
                       "DecodePOP75GroupBranchMMR6", "DecodeBlezGroupBranchMMR6", "DecodeBgtzGroupBranchMMR6"]>;
def : Branches<["BOVC_MMR6", "BNVC_MMR6"], (ge $rs, $rt)>;
def : Twice<["BGEZC_MMR6", "BLTZC_MMR6"], StrayHighHalf>;

//--- Memory

def : Memory<["getMemEncodingMMImm9", "getMemEncodingMMImm11", "getMemEncodingMMImm12", "getMemEncodingMMImm16"]>;

class ShortAddress<Type offset> {
  dag Parts = (ins (as InOrder<"GPRMM16">, (slice $value, 6, 4)):$base, (as offset, (slice $value, 3, 0)):$offset);
}
def : Hook<["getMemEncodingMMImm4"], syntax = OffsetAndBase, parts = ShortAddress<Int<4>>.Parts>;
def : Hook<["getMemEncodingMMImm4Lsl1"], syntax = OffsetAndBase, parts = ShortAddress<Int<4, scale = 2>>.Parts>;
def : Hook<["getMemEncodingMMImm4Lsl2"], syntax = OffsetAndBase, parts = ShortAddress<Int<4, scale = 4>>.Parts>;
def : InstructionHook<["LBU16_MM"]> {
  let Operands = [Operand<["addr"], syntax = OffsetAndBase, parts = ShortAddress<OrMinusOne<4>>.Parts>];
}

// The signs are those of LLVM's assembler. Its disassembler gets the first two wrong.
class FixedBase<string name, string base, Type offset>
    : Hook<[name], syntax = OffsetAndBase, parts = (ins Reg<base>:$base, (as offset, $value):$offset)>;
def : FixedBase<"getMemEncodingMMGPImm7Lsl2", "GP", Int<7, signed = true, scale = 4>>;
def : FixedBase<"getMemEncodingMMImm4sp", "SP", Int<4, scale = 4>>;
def : FixedBase<"getMemEncodingMMSPImm5Lsl2", "SP", Int<5, scale = 4>>;

// The parser takes a short form where one fits.
def : AliasHook<["SWSP_MM"]> { let Early = true; }
def : Accepted<["SWSP_MMR6"], "sw"> { let Early = true; }
def : Accepted<["LWGP_MM", "LWSP_MM"], "lw"> { let Early = true; }

def : InstructionHook<["LWP_MM", "SWP_MM"]> {
  let Operands = [Operand<["rt2"], Computed<Members<"GPR32">, (add $rt, 1)>>];
}

//--- Several registers

// The text of general registers that have no bits of their own.
class Listed<list<int> numbers, string separator = ", "> {
  list<dag> Each = !foreach(n, numbers, (as Reg<General[n]>, (zeros 1)));
  dag Text = !foldl(!head(Each), !tail(Each), text, next, (seq text, separator, next));
}

// `lwm` and `swm` take the first few of these, and perhaps $ra. Bit n of the operand's value stands for register n.
defvar Saved = [16, 17, 18, 19, 20, 21, 22, 23, 30];
class SavedList<int stored, int count, bit hasReturn> {
  defvar Last = !if(hasReturn, [31], []<int>);
  list<int> Numbers = !foreach(n, !range(count), Saved[n]) # Last;
  int Code = stored;
  int Mask = !foldl(0, Numbers, mask, n, !or(mask, !shl(1, n)));

  // It may also be written with a range, as in `$16-$18, $ra`.
  defvar Range = Listed<[16, !add(15, !if(!gt(count, 8), 8, count))], "-">.Text;
  defvar Rest = !foreach(n, !filter(n, Numbers, !ge(n, 30)), (seq ", ", Listed<[n]>.Text));
  defvar All = Listed<Numbers>.Text;
  dag Text = (seq (fix $value, stored), !if(!gt(count, 1), (first All, (seq Range, Rest)), All));
}

// The longest of `lists` comes first.
class SavedRegisters<string name, list<SavedList> lists>
    : Hook<[name], Union<!foreach(it, lists, At<it.Code, Int<0, hex = true, bias = it.Mask>>)>,
           !dag(first, !foreach(it, lists, it.Text), ?)>;
def : Hook<["printRegisterList"]>;
def : SavedRegisters<"DecodeRegListOperand16", !foreach(n, [3, 2, 1, 0], SavedList<n, !add(n, 1), true>)>;
def : SavedRegisters<"DecodeRegListOperand", !foreach(n, !range(9, -1, -1), SavedList<!add(n, 16), n, true>) #
                                             !foreach(n, !range(9, 0, -1), SavedList<n, n, false>)>;

defvar InList = !foreach(n, Saved # [31], RegistersIf<(band $rt, !shl(1, n)), [Reg<General[n]>]>);
def : InstructionHook<["LWM16_MM*", "LWM32_MM"]> { let Defs = InList; }
def : InstructionHook<["SWM16_MM*", "SWM32_MM"]> { let Uses = InList; }
def : Accepted<["LWM32_MM"], "lwm">;
def : Accepted<["SWM32_MM"], "swm">;

// Three bits choose both destinations of `movep`.
defvar Pairs = [[5, 6], [5, 7], [6, 7], [4, 21], [4, 22], [4, 5], [4, 6], [4, 7]];
class OfPair<int index> : Computed<Members<"GPR32">, (lookup $pair, !foreach(pair, Pairs, pair[index]))>;
def : Hook<["GPRMM16OpndMoveP"], InOrder<>>;
def : InstructionHook<["DecodeMovePOperands"]> {
  let Inst = Replace<9, 7, (slice $pair, 2, 0)>.Inst;
  let Operands = [Operand<["pair"], Int<3>>, Operand<["rd1"], OfPair<0>>, Operand<["rd2"], OfPair<1>>];
  let Syntax = (seq " ", !dag(first, !foreach(n, !range(Pairs), (seq (fix $pair, n), Listed<Pairs[n]>.Text)), ?),
                    ", ", $rs, ", ", $rt);
}
