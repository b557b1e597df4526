// AArch64's integers, bit masks and floating-point constants.

//--- Integers

def : Hook<["printImm", "printSImm"], syntax = Imm>;
def : Hook<["printImmHex"], Hex<>, (first (seq (fix $value, 0), Implied<0>.Text), Imm)>;
def : Hook<["DecodeSImm", "isSImmScaled"], Signed<>>;
class printImmScale<int scale> : Hook<[], Scaled<Inherited, scale>, Imm>;

// The number of fraction bits is stored as 64 minus it. For a 32-bit integer, the field's top bit is fixed to 1.
def : Hook<["DecodeFixedPointScaleImm32", "DecodeFixedPointScaleImm64"], Int<6, scale = -1, bias = 64>>;

//--- Bit masks

// A mask is stored as N:immr:imms. It is a run of ones, rotated within an element that repeats to fill 64 bits.
defvar MaskPeriod = (shr 64, (clz (bor (shl (shr $code, 12), 6), (bxor (slice $code, 5, 0), 0x3f)), 7));
defvar MaskLength = (add (band (slice $code, 5, 0), (sub MaskPeriod, 1)), 1);
defvar MaskElement =
    (rotr (sub (shl 1, MaskLength), 1), (band (slice $code, 11, 6), (sub MaskPeriod, 1)), MaskPeriod);
// By the logarithm of an element's size, the factor that repeats it.
defvar Repeaters = [0, 0x5555555555555555, 0x1111111111111111, 0x0101010101010101, 0x0001000100010001,
                    0x0000000100000001, 1];

// The low `width` bits of a mask that repeats within them. `flip` is -1 for the aliases that take its complement.
class BitMask<int width, bit signed = false, int flip = 0, dag valid = Always>
    : Computed<Int<width, signed = signed, hex = !not(signed), eitherSign = true>, Unsaid> {
  defvar mask = (mul MaskElement, (lookup (ctz MaskPeriod, 7), Repeaters));
  let Value = !if(flip, (bxor mask, flip), mask);
  let Valid = (and (lt MaskLength, MaskPeriod), !if(!eq(width, 64), (expr 1), (le MaskPeriod, width)), valid);

  // Each element has one run, and so one bit at which a run starts.
  defvar wanted = (bxor (mul $value, Repeaters[!logtwo(width)]), flip);
  defvar starts = (band wanted, (bxor (rotl wanted, 1, 64), -1));
  defvar period = (div 64, (popcount starts));
  let Inverse = (bor (shl (eq period, 64), 12),
                     (shl (rem (sub period, (ctz starts, 64)), period), 6),
                     (band (bor (mul period, -2), (sub (div (popcount wanted), (popcount starts)), 1)), 0x3f));
}

// The bits above a narrow mask may be all ones, as `~0xfe000000` leaves them.
class Logical<list<string> names, int width, int flip> : Hook<names, BitMask<width, flip = flip>> {
  defvar own = BitMask<width, flip = flip>;
  defvar ones = !if(!lt(width, 64), !shl(-1, width), 0);
  defvar filled = Computed<Int<width, bias = ones>, own.Value, own.Inverse, own.Valid>;
  let Syntax = !if(!lt(width, 64), Immediate<(first $value, (as filled, $value))>.Text, Imm);
}
class printLogicalImm<string type> : Logical<[], CType<type>.Width, 0>;
foreach width = [8, 16, 32, 64] in
  def : Logical<["logical_imm" # width # "_not", "sve_logical_imm" # width # "_not"], width, -1>;

// `dupm` is written `mov` for the masks that `dup` cannot load: those that are no signed byte, shifted by 0 or 8.
class printSVELogicalImm<string type> : Hook {
  defvar width = CType<type>.Width;
  defvar element = (sar (shl MaskElement, (sub 64, MaskPeriod)), (sub 64, MaskPeriod));
  defvar fitsDup = (eq element, (cond (band element, 0xff), (sign_extend element, 8), (sign_extend element, 16)));
  let Meaning = BitMask<width, signed = true, valid = (not fitsDup)>;
  let Syntax = Immediate<(first (seq (prefer (and (ge $value, -32768), (le $value, 65535))), $value),
                                (as BitMask<width, valid = (not fitsDup)>, $value))>.Text;
}

//--- Byte masks

defvar HexDigits = "0123456789abcdef";

// Each bit of the code stands for a byte of ones.
defvar MaskBytes = !foreach(i, !range(8), (mul (slice $code, i), !shl(0xff, !mul(i, 8))));
def ByteMask : Computed<Int<64, hex = true>, (bor MaskBytes),
                        (shr (mul (band $value, 0x0101010101010101), 0x0102040810204080), 56)>;

// The text is padded to 16 characters, which matters for the masks whose top two bytes are clear.
def PaddedByteMask : Keywords<!foreach(mask, !range(64),
    !foldl(!if(mask, "0x00", "0000"), !range(5, -1, -1), text, i, text # !if(!and(!srl(mask, i), 1), "ff", "00")))>;
def : Hook<["printSIMDType10Operand"], ByteMask, Immediate<(first (as PaddedByteMask, $value), $value)>.Text>;

//--- Floating-point constants

// The constant with this 8-bit code: a sign, an exponent from -3 to 4, and four bits of fraction.
class SmallFloat<int bits8> {
  // In units of 10^-8, which are exact.
  int Magnitude = !shl(!mul(!add(16, !and(bits8, 15)), 781250), !xor(!and(!srl(bits8, 4), 7), 4));
  int Whole = !div(Magnitude, 100000000);
  int Fraction = !sub(Magnitude, !mul(Whole, 100000000));
  int Sign = !if(!ge(bits8, 128), -1, 1);
  string Text = !if(!lt(Sign, 0), "-", "") # Whole # "." # !substr(!cast<string>(!add(Fraction, 100000000)), 1);
}

// A whole number may be written without a point.
class FloatChoice<list<Alt> floats, list<Alt> wholes> : Patterns<64, Binary64, Union<floats # wholes>>;

def FloatImm : FloatChoice<
    !foreach(i, !range(256), At<i, Float<SmallFloat<i>.Text>>),
    !foreach(i, !filter(j, !range(256), !eq(SmallFloat<j>.Fraction, 0)),
             At<i, Exactly<!mul(SmallFloat<i>.Sign, SmallFloat<i>.Whole)>>)>;

// A hexadecimal number is the code itself, so only its spelling tells it from a whole number.
def FloatCode : Names<
    !foreach(i, !range(256), Name<"0x" # !substr(HexDigits, !srl(i, 4), 1) # !substr(HexDigits, !and(i, 15), 1), i>) #
    !foreach(i, !range(16), Name<"0x" # !substr(HexDigits, i, 1), i>)>;
def : Hook<["printFPImmOperand"], FloatImm, Immediate<(first (seq Unprinted, (as FloatCode, $value)), $value)>.Text>;

def : FixedText<"#0.0", Immediate<(as FloatChoice<[At<0, Float<"0.0">>], []>, (zeros 1))>.Text>;

// SVE's choice of two constants, by the names of LLVM's `ExactFPImm`s.
class NamedFloat<int position, string name> {
  int Whole = !cond(!eq(name, "one"): 1, !eq(name, "two"): 2, true: 0);
  Alt AsFloat = At<position, Float<!if(!eq(name, "half"), "0.5", Whole # ".0")>>;
  list<Alt> AsWhole = !if(Whole, [At<position, Exactly<Whole>>], []<Alt>);
}
class printExactFPImm<string clear, string set> : Hook<[], syntax = Imm> {
  let Meaning = FloatChoice<[NamedFloat<0, clear>.AsFloat, NamedFloat<1, set>.AsFloat],
                            NamedFloat<0, clear>.AsWhole # NamedFloat<1, set>.AsWhole>;
}
