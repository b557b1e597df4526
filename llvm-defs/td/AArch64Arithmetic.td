// AArch64's data processing on general registers: shifts, extensions, wide moves and bit fields.

// These functions decode each operand as its type says.
def : InstructionHook<["DecodeAddSubImmShift", "DecodeThreeAddrSRegInstruction", "DecodeAddSubERegInstruction",
                       "DecodeLogicalImmInstruction", "DecodeMoveImmInstruction", "fixMOVZ"]>;

// They have no addend, and its field should be all ones.
def : InstructionHook<["fixMulHigh"]> { let Inst = Replace<14, 10, (ignored (ones 5))>.Inst; }

//--- Shifted immediates

defvar NoShift = (hidden ", lsl ", Implied<0>.Text);

// Twelve bits, which may be shifted left by twelve. The text may also give the product.
class AddSubImmediate<list<string> names, int sign> : Hook<names> {
  let Parts = (ins (as Int<12, scale = sign>, (slice $value, 11, 0)):$imm,
                   (as Int<1, scale = 12>, (slice $value, 13, 12)):$shift);
  let Syntax = Immediate<(first (seq (operand "imm"), (opt ", lsl ", Immediate<(operand "shift")>.Text)),
                                (seq (as Int<12, scale = !mul(sign, 4096)>, $imm), (fix $shift, 1), NoShift))>.Text;
}
def : Hook<["getAddSubImmOpValue"]>;
def : AddSubImmediate<["printAddSubImm"], 1>;
def : AddSubImmediate<["addsub_shifted_imm32_neg", "addsub_shifted_imm64_neg"], -1>;

//--- Shifted and extended registers

def : Hook<["printShiftedRegister", "printExtendedRegister"], syntax = (seq $part0, $part1)>;
def : Hook<["printShifter"], syntax = (opt ", lsl ", Imm)>;

defvar Amount = Immediate<(operand "amount")>.Text;

def ArithmeticShift : Keywords<["lsl", "lsr", "asr"]>;
def LogicalShift : Keywords<["lsl", "lsr", "asr", "ror"]>;
class Shifter<int width, Type kinds> : Hook {
  let Parts = (ins (as Int<!logtwo(width)>, (slice $value, 5, 0)):$amount, (as kinds, (slice $value, 7, 6)):$kind);
  let Syntax = (opt ", ", (operand "kind"), " ", Amount);
}
class isArithmeticShifter<int width> : Shifter<width, ArithmeticShift>;
class isLogicalShifter<int width> : Shifter<width, LogicalShift>;

def Extension : Keywords<["uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"]>;
def WordExtension : Keywords<["uxtb", "uxth", "uxtw", "", "sxtb", "sxth", "sxtw"]>;

// Beside the stack pointer, the extension that changes nothing, whose code is `idle`, is written as a shift.
class Extending<list<string> names, Type kinds, int idle = -1> : InstructionHook<names> {
  defvar hasStack = (or (eq $Rn, 31), (and (eq $Rd, 31), (not (slice $Inst, 29))));
  defvar named = (seq ", ", (operand "kind"), (opt " ", Amount));
  defvar either = (first (seq (prefer (not (and (eq $kind, idle), hasStack))), named),
                         (seq (fix $kind, idle), (opt ", lsl ", Amount),
                              (require hasStack, "without the stack pointer, this needs an extension")));
  let Operands = [Operand<["extend", "ext"], syntax = !if(!lt(idle, 0), named, either),
                          parts = (ins (as Within<Int<3>, 0, 4>, (slice $Inst, 12, 10)):$amount,
                                       (as kinds, (slice $Inst, 15, 13)):$kind)>];
}
def : Extending<["ADDWrx", "ADDSWrx", "SUBWrx", "SUBSWrx"], Extension, 2>;
def : Extending<["ADDXrx", "SUBXrx"], WordExtension>;
def : Extending<["ADDSXrx", "SUBSXrx"], Extension>;
def : Extending<["ADDXrx64", "ADDSXrx64", "SUBXrx64", "SUBSXrx64"], Extension, 3>;

//--- Wide moves

def : Hook<["getMoveWideImmOpValue"]>;
def : Hook<["movimm32_shift"], Within<Inherited, 0, 16>>;

// `mov` stands for the first of `movz`, `movn` and `orr` that can load the value, with the smallest shift.
class MovedValue<int width, int shift, int flip, dag valid>
    : Computed<Int<width, signed = true, eitherSign = true>, (bxor (shl $code, shift), flip),
               (shr (bxor $value, flip), shift), (and (or !eq(shift, 0), $code), valid)>;
class isMOVZMovAlias<int width, int shift> : Hook<[], !if(shift, MovedValue<width, shift, 0, Always>, Int<16>)>;
class isMOVNMovAlias<int width, int shift>
    : Hook<[], MovedValue<width, shift, -1, (or !eq(width, 64), (ne $code, 0xffff))>>;
def : AliasHook<["mov? $dst, $imm"]> { let Printed = false; }

foreach width = [32, 64] in {
  // A wide move can load a mask that does not repeat, if its ones or its zeros lie within one half-word.
  defvar repeats = !if(!eq(width, 64), (not (slice $imm, 12)), (slice $imm, 5));
  defvar length = (add (slice $imm, 5, 0), 1);
  defvar start = (sub width, (slice $imm, 11, 6));
  defvar isWide = (or (le (add (band start, 15), length), 16),
                      (le (add (band (add start, length), 15), (sub width, length)), 16));
  def : Respelling<[!if(!eq(width, 64), "ORRXri", "ORRWri")], "mov",
                   (seq (fix $Rn, 31), (prefer (or repeats, (not isWide))),
                        " ", $Rd, ", #", (as BitMask<width, signed = true>, $imm))> {
    let Parsed = false;
  }
}

// `:abs_g1:address` gives a half-word of the address and also its shift, which no operator could. So the records'
// aliases for it give way to respellings.
def : Hook<["movw_symbol_g?"], Raw>;
foreach mnemonic = ["movz", "movk"] in
  foreach group = 0...3 in {
    defvar name = ":abs_g" # group;
    defvar shift = !mul(group, 16);
    defvar fits = !if(!eq(group, 3), (expr 1), (eq (shr $address, !add(shift, 16)), 0));
    def : Respelling<[!toupper(mnemonic) # !if(!lt(group, 2), "?i", "Xi")], mnemonic,
                     (seq " ", $Rd, ", ", (shown "#"),
                          (first (seq name # ":", (require fits, "the address has higher bits")), name # "_nc:"),
                          $address, (fix $shift, shift), (derive $imm, (band (shr $address, shift), 0xffff)))> {
      let Locals = (ins Int<64, eitherSign = true>:$address);
      let Printed = false;
    }
  }

//--- Bit fields

// `sbfm`, `ubfm` and `bfm` are always printed as one of these, the first that fits.
def : AliasHook<["SBFM?ri", "UBFM?ri"]> { let Printed = false; let Parsed = false; }

defvar WordSource = (as InOrder<"GPR32">, $Rn);
class Extend<list<string> names, string mnemonic, int bitCount, dag operands = (seq $Rd, ", ", WordSource)>
    : Respelling<names, mnemonic, (seq (fix $immr, 0), (fix $imms, !sub(bitCount, 1)), " ", operands)>;
defvar EitherSource = (seq $Rd, ", ", (first WordSource, $Rn));
def : Extend<["SBFM?ri"], "sxtb", 8, EitherSource>;
def : Extend<["SBFM?ri"], "sxth", 16, EitherSource>;
def : Extend<["SBFMXri"], "sxtw", 32, EitherSource>;
// Writing a word clears the upper half, so the destination may have either name.
defvar EitherResult = (seq (first $Rd, (as InOrder<"GPR64">, $Rd)), ", ", $Rn);
def : Extend<["UBFMWri"], "uxtb", 8, EitherResult>;
def : Extend<["UBFMWri"], "uxth", 16, EitherResult>;
def : Extend<["UBFMXri"], "uxtw", 32, EitherSource> { let Printed = false; }

foreach width = [32, 64] in {
  defvar form = !if(!eq(width, 64), "BFMXri", "BFMWri");
  defvar top = !sub(width, 1);
  defvar index = Int<!logtwo(width)>;
  defvar registers = (seq " ", $Rd, ", ", $Rn, ", ");

  def : Respelling<["U" # form], "lsr", (seq (fix $imms, top), registers, $immr)>;
  def : Respelling<["S" # form], "asr", (seq (fix $imms, top), registers, $immr)>;
  def : Respelling<["U" # form], "lsl", (seq (prefer (eq (add $imms, 1), $immr)), registers,
                                             Immediate<(as Scaled<index, -1, top>, $imms)>.Text,
                                             (derive $immr, (band (add $imms, 1), top)))>;

  // An insertion rotates the field right by the complement of its position.
  defvar position = Union<[At<0, Exactly<0>>, Alt<1, top, Scaled<index, -1, top>>]>;
  defvar inserted = (seq Immediate<(as position, $immr)>.Text, ", ", Immediate<(as Scaled<index, 1, 1>, $imms)>.Text,
                         (require (or (lt $imms, $immr), (eq $immr, 0)), "the field does not fit the register"));
  defvar cleared = (seq (fix $Rn, 31), " ", $Rd, ", ", inserted);
  def : Respelling<[form], "bfc", cleared> { let When = (expr Has<"v8.2a">); let Parsed = false; }
  def : Respelling<[form], "bfc", cleared> { let Printed = false; }
  foreach pair = [["S", "sbfiz"], ["U", "ubfiz"], ["", "bfi"]] in
    def : Respelling<[pair[0] # form], pair[1], (seq (prefer (lt $imms, $immr)), registers, inserted)>;

  defvar length = Computed<Int<7>, (add (sub $code, $immr), 1), (add $value, $immr, -1), valid = (ge $code, $immr)>;
  foreach pair = [["S", "sbfx"], ["U", "ubfx"], ["", "bfxil"]] in
    def : Respelling<[pair[0] # form], pair[1], (seq registers, $immr, ", ", Immediate<(as length, $imms)>.Text)>;
}
