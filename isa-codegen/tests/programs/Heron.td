// An invented instruction set, for the constructs of the vocabulary that AMD's GPUs have no use for.

include "isa/Isa.td"

def Heron : IsaDefinition { let Alignment = 2; }
def : Processor<"heron1", []>;
def R : RegisterFile<["r"], 16>;
def Quad : ValueType<64>;

class Half<string name> : Format<name> {
  bits<4> op; bits<4> rd; bits<8> imm;
  bits<16> Inst = {imm, op, rd};
  let OutOperandList = (outs Regs<R>:$rd);
}
class WithImm<string name, Type type> : Half<name> { let InOperandList = (ins type:$imm); }

//--- Literals of four and eight bytes, the shorter of them signed

def Constant : Holding<Quad, Patterns<64, Binary64, Union<[
  Alt<0, 15, Int<4>>, At<16, Float<"0.5">>, At<255, Literal<8, floats = Binary64>>]>>>;

def LDQ : Encoded<WithImm<"Quad", Constant>, 2>;
def LDS : Encoded<WithImm<"Signed", Holding<Quad, Union<[At<0, Literal<4, signed = true>>]>>>, 3>;

// Questions about an operand's kind and its trailing bytes.
def Divisor : WithImm<"Divisor", Constant> {
  let Rules = [Rule<(not (is $imm, AnyFloat)), "the divisor is an integer">,
               Rule<(implies (is $imm, AnyInt), (int_value $imm)), "division by zero">,
               Rule<(implies (is $imm, AnyLiteral), (ne (trailer 8), 0x100)), "use a shift">];
}
def DIVQ : Encoded<Divisor, 4>;

//--- Scale and bias, and a distance that counts from the start

def STEP : Encoded<WithImm<"Scaled", Int<8, signed = true, scale = 3, bias = 100>>, 5>;

def Jump : Half<"Jump"> {
  let OutOperandList = (outs);
  let InOperandList = (ins Relative<Int<8, signed = true>, 2>:$imm);
}
def JUMP : Encoded<Jump, 6> { let Flow = Branch; }

//--- Locals: a mask that can be written by its lowest bit and its width

def Mask : WithImm<"Mask", Int<8, hex = true>> {
  let Locals = (ins Int<3>:$low, Default<Int<4>, 1>:$width);
  let Syntax = (seq " ", $rd, ", ", (first
    (seq (fix $imm, 0xff), "all"),
    (seq (fix (cat (slice $imm, 3, 0)), 0), "high(", (as Int<8, hex = true>, (cat (zeros 4), (slice $imm, 7, 4))), ")"),
    (seq (prefer Never), "bits(", $low, (hidden ",", $width), ")",
         (require (le (add $low, $width), 8), "the bits must lie in one byte"),
         (derive $imm, (band (shl (sub (shl 1, $width), 1), $low), 0xff))),
    $imm));
}
def KEEP : Encoded<Mask, 7>;

//--- Arithmetic: a register count from a number of bytes, and an operand that comes and goes

def Block : Half<"Block"> {
  bits<4> bytes; bits<4> spill;
  let imm = {bytes, spill};
  let OutOperandList = (outs Select<(min (ceildiv $bytes, 4), 3), [Invalid, Regs<R>, Regs<R, 2>, Regs<R, 3>]>:$rd,
                             Select<(div $bytes, 13), [Absent, Regs<R>]>:$spill);
  let InOperandList = (ins Int<4>:$bytes);
  let Syntax = (seq " ", $rd, ", ", $bytes, (opt ", ", $spill));
}
def POP : Encoded<Block, 8>;

def Logic : WithImm<"Logic", Int<8>> {
  let Rules = [Rule<(ne (band $imm, 3), 3), "band">, Rule<(ne (bor $imm, 1), 0x11), "bor">,
               Rule<(ne (bxor $imm, $rd), 0x40), "bxor">, Rule<(ne (cat (ones 1), $imm), 0x180), "ones">,
               Rule<(and (eq (reg_count $rd), 1), (not (is $rd, Missing))), "never broken">];
}
def MIX : Encoded<Logic, 9>;

//--- Another way to write what a different format decodes

def Clear : Half<"Clear"> { let Decodable = false; }
def CLEAR : Encoded<Clear, 2>;
