// AArch64's loads and stores of general and scalar registers.

// These functions decode each operand as its type says.
def : InstructionHook<["DecodeUnsignedLdStInstruction", "DecodeSignedLdStInstruction", "DecodePairLdStInstruction",
                       "DecodeExclusiveLdStInstruction", "DecodeAuthLoadInstruction", "DecodePRFMRegInstruction",
                       "fixLoadStoreExclusive"]>;

// The field of a second register should be all ones.
def : InstructionHook<["StoreExclusive"]> { let Inst = Replace<14, 10, (ignored (ones 5))>.Inst; }
// So should that of the status, in a load.
def : InstructionHook<["LoadExclusivePair"]> { let Inst = Replace<20, 16, (ignored (ones 5))>.Inst; }

//--- Addresses

def : Hook<["getLdStUImm12OpValue", "DecodeMemExtend"]>;
class printUImm12Offset<int scale> : printImmScale<scale>;

// Where the address is a register alone, an offset of zero is accepted and not printed.
def : Hook<["GPR64sp0"], syntax = (seq $value, (hidden ", ", Implied<0>.Text))>;
def : AliasHook<["STLR?", "STLLR?", "STILP?", "STL1"]> { let Printed = false; }

// An index register is extended, and may be scaled by the size of the access. For a byte the shift is 0 either way,
// and the bit says only whether it is written.
class printMemExtend<string size, int width> : Hook {
  defvar shift = !logtwo(!div(width, 8));
  defvar isWord = !eq(size, "w");
  defvar amounts = !if(shift, Int<1, scale = !if(shift, shift, 1)>, Union<[At<0, Absent>, At<1, Exactly<0>>]>);
  let Parts = (ins (as Keywords<!if(isWord, ["uxtw", "sxtw"], ["lsl", "sxtx"])>, (slice $value, 1)):$kind,
                   (as amounts, (slice $value, 0)):$amount);
  defvar scaled = (seq (fix $amount, 1), " ", Implied<shift>.Text);
  defvar mayBeBare = (or isWord, $kind);
  let Syntax = (seq (operand "kind"),
                    (first scaled,
                           (seq (fix $amount, 0), (prefer (not mayBeBare)), " ", Implied<0>.Text),
                           (seq (fix $amount, 0), (require mayBeBare, "`lsl` needs an amount"))));
}

//--- Registers that must differ

// With a register in two roles, a copy or a fill of memory is no instruction at all. Other such overlaps, as in
// `ldr x0, [x0], #8`, are only unpredictable: they decode, and unlike LLVM we assemble them, so that listings do.
class AllApart<list<string> names, dag source> : InstructionHook<names> {
  let Valid = (and (ne $Rd, $Rn), (ne $Rd, source), (ne $Rn, source));
}
def : AllApart<["DecodeCPYMemOpInstruction"], (expr $Rs)>;
def : AllApart<["DecodeSETMemOpInstruction"], (expr $Rm)>;
class DecodeSETMemGoOpInstruction : InstructionHook { let Valid = (ne $Rd, $Rn); }

//--- Accesses

// The records also use `mayLoad` and `mayStore` to keep the compiler from moving instructions, and lack a few.
def : Accessing<["LDXR*", "LDXP*", "LDAXR*", "LDAXP*", "LDTXR*", "LDATXR*", "LDAPURS*", "GCSPOPM"], Always, Never>;
def : Accessing<["STXR*", "STXP*", "STLXR*", "STLXP*", "STLTXR*", "ST1_MXIPXX_*", "GCSST*"], Never, Always>;
def : Accessing<["LDTADD*", "LDTCLR*", "LDTSET*", "SWPT*"], Always, Always>;
def : Accessing<["HINT", "CLREX", "DMB", "DSB*", "ISB", "PRF*", "RDFFR*", "WRFFR", "SETFFR", "TSTART", "TCANCEL",
                 "F*", "BF?CVT*", "BFCVT*", "EXTRACT_ZPMXI_*", "MOVA*", "LUTI*"], Never, Never>;

// The width is a letter of the name. Of two defs that match, the later counts, so `LDRSB` is no load of an S register.
defvar Singles = ["LDR%*", "STR%*", "LDUR%*", "STUR%*", "LDTR%*", "STTR%*", "LDAPUR%*", "STLUR%*", "LDAR%", "LDAPR%*",
                  "LDLAR%", "STLR%*", "STLLR%", "LDXR%", "LDAXR%", "STXR%", "STLXR%"];
defvar Atomics = !foreach(stem, ["CAS", "SWP", "LDADD", "LDCLR", "LDEOR", "LDSET", "LDSMAX", "LDSMIN", "LDUMAX",
                                 "LDUMIN"],
                          stem # "*%");
defvar Extending = ["LDRS%*", "LDURS%*", "LDTRS%*", "LDAPURS%*"];
defvar Pairs = ["LDP%*", "STP%*", "LDNP%i", "STNP%i", "LDXP%", "LDAXP%", "STXP%", "STLXP%"];
foreach size = [4, 3, 2, 1, 0] in {
  defvar width = !shl(8, size);
  defvar letter = ["B", "H", "S", "D", "Q"][size];
  def : MovingBy<width, letter, !listconcat(Singles, !if(!lt(size, 2), !listconcat(Atomics, Extending), []))>;
  def : MovingBy<width, !tolower(letter), ["LDAPUR%i", "STLUR%i"]>;
  if !ge(size, 2) then
    def : MovingBy<!mul(width, 2), letter, Pairs>;
}
foreach width = [32, 64] in {
  defvar letter = !if(!eq(width, 32), "W", "X");
  def : MovingBy<width, letter, !listconcat(Singles, Atomics)>;
  def : MovingBy<!mul(width, 2), letter, !listconcat(Pairs, ["CASP*%"])>;
}
def : Moving<32, ["LDAPURi"]>;
def : Moving<64, ["LDRAA*", "LDRAB*"]>;

//--- Prefetches

// A prefetch is only a hint, so every target accepts every name.
class printPrefetchOp<bit isSVE = false> : Hook {
  defvar table = !if(isSVE, Table<"SVEPRFM">, TargetTable<"PRFM">);
  let Syntax = (first (named table, $value), Imm, (as table, $value));
}
def : NameOrNumber<["printRPRFMOperand"], Table<"RPRFM">>;
