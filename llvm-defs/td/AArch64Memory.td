// AArch64's loads and stores of general and scalar registers.

// These functions decode each operand as its type says.
def : InstructionHook<["DecodeUnsignedLdStInstruction", "DecodeSignedLdStInstruction", "DecodePairLdStInstruction",
                       "DecodeExclusiveLdStInstruction", "DecodeAuthLoadInstruction", "DecodePRFMRegInstruction",
                       "fixLoadStoreExclusive"]>;

// The field of a second register should be all ones.
def : InstructionHook<["StoreExclusive"]> { let Inst = Replace<14, 10, (ignored (ones 5))>.Inst; }

//--- Addresses

def : Hook<["getLdStUImm12OpValue", "DecodeMemExtend"]>;
class printUImm12Offset<int scale> : printImmScale<scale>;

def : Hook<["GPR64sp0"], syntax = (seq $value, (hidden ", ", Implied<0>.Text))>;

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

// The architecture leaves these cases unpredictable. They decode, but are not assembled.
class Apart<dag register, string message> : Rule<(or (ne register, $Rn), (eq $Rn, 31)), message>;
defvar BaseIsData = "the base register is written back, so it cannot be transferred too";

foreach mode = ["pre", "post"] in {
  def : InstructionHook<!foreach(name, ["LDRBB", "LDRHH", "LDRS?W", "LDRS?X", "LDRSW", "LDRW", "LDRX",
                                        "STRBB", "STRHH", "STRW", "STRX"], name # mode)> {
    let Rules = [Apart<(expr $Rt), BaseIsData>];
  }
  def : InstructionHook<!foreach(name, ["LDPW", "LDPX", "LDPSW", "STPW", "STPX"], name # mode)> {
    let Rules = [Apart<(expr $Rt), BaseIsData>, Apart<(expr $Rt2), BaseIsData>];
  }
}
def : InstructionHook<["LDRA?writeback"]> { let Rules = [Apart<(expr $Rt), BaseIsData>]; }
def : InstructionHook<["LDP?i", "LDP?pre", "LDP?post", "LDPSW*"]> {
  let Rules = [Rule<(ne $Rt, $Rt2), "the two loaded registers must differ">];
}

defvar StatusIsSource = "the status register cannot be a source too";
def : InstructionHook<["StoreExclusive", "StoreExclusivePair"]> {
  let Rules = [Rule<(ne $Ws, $Rt), StatusIsSource>, Apart<(expr $Ws), StatusIsSource>];
}
def : InstructionHook<["StoreExclusivePair"]> { let Rules = [Rule<(ne $Ws, $Rt2), StatusIsSource>]; }

// With a register in two roles, a copy or a fill of memory is no instruction at all.
class AllApart<list<string> names, dag source> : InstructionHook<names> {
  let Valid = (and (ne $Rd, $Rn), (ne $Rd, source), (ne $Rn, source));
}
def : AllApart<["DecodeCPYMemOpInstruction"], (expr $Rs)>;
def : AllApart<["DecodeSETMemOpInstruction"], (expr $Rm)>;

//--- Prefetches

class printPrefetchOp<bit isSVE = false> : NameOrNumber<[], !if(isSVE, Table<"SVEPRFM">, TargetTable<"PRFM">)>;
def : NameOrNumber<["printRPRFMOperand"], Table<"RPRFM">>;
