// What the C++ of LLVM's M68k back end adds to its M68k.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "big"; }

defvar SP = Reg<"SP">;

// Their records lack the words that hold the address.
def : InstructionHook<["CASAL*", "CASARID*", "CASARII*"]> { let When = Never; }

// A fourth bit tells address registers from data registers.
class AnyRegister<string data, string address, string stack>
    : Union<!foreach(n, !range(16), At<n, Reg<!cond(
        !lt(n, 8): data # n, !lt(n, 15): address # !sub(n, 8), true: stack)>>)>;
def : Hook<["XR16"], AnyRegister<"WD", "WA", "WSP">>;
def : Hook<["XR32"], AnyRegister<"D", "A", "SP">>;

// Distances count from the end of the first word. In that word, 0 and -1 announce a longer one. The records have the
// low half of 32 bits first, and memory the high half.
class Distance<int width> : Relative<Int<width, signed = true>, offset = 2>;
def : Hook<["MxBrTarget8"], Computed<Distance<8>, (expr $code), (expr $value), (not (one_of $code, 0, 0xff))>>;
def : Hook<["MxBrTarget16"], Distance<16>>;
def : Hook<["MxBrTarget32"], Computed<Distance<32>, (rotl $code, 16, 32), (rotl $value, 16, 32)>>;

def : InstructionHook<["BSR*", "CALL?"]> { let Flow = Call; let Uses = [SP]; let Defs = [SP]; }
def : InstructionHook<["RTS", "RTE"]> { let Uses = [SP]; let Defs = [SP]; }

// The letters after the size are the modes of the destination and the source. `o` and `e` step their register.
def : InstructionHook<["MOV8o?", "MOV8e?", "MOV??o?", "MOV??e?", "B???8o?", "B???8e?"]> {
  let Touches = [Writes<"dst">];
}
def : InstructionHook<["MOV8?o", "MOV8?e", "MOV???o", "MOV???e"]> { let Touches = [Writes<"src">]; }

def : InstructionHook<["BCHG32d?", "BCLR32d?", "BSET32d?"]> { let Touches = [Writes<"dst">]; }
def : InstructionHook<["LINK*", "UNLK"]> { let Touches = [Writes<"src">]; }
def : InstructionHook<["MOVM*"]> { let HasUnknownRegisters = true; }

// A result in an address register leaves the flags alone.
def : InstructionHook<["MOV16a?", "MOV32a?", "ADD32a?", "SUB32a?"]> { let NotTouched = ["CCR"]; }
