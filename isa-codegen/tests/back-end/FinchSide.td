// The side file for lib/Target/Wren/Finch.td. It leaves `printColour` unexplained.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "big"; let HasText = true; let KnowsEffects = true; }
def : RegisterSpelling<["R*"], "%">;

class decodeSigned<int width> : Hook<[], Signed<>>;
class printScaled<int scale> : Hook<[], Scaled<Inherited, scale>>;
def : Hook<["printPort"], syntax = (first (named Table<"Port", featuresField = "Requires">, $value), $value)>;
def : Hook<["printShift"], syntax = (seq $way, " ", $count),
           parts = (ins (as Int<3>, (slice $value, 2, 0)):$count, (as Keywords<["left", "right"]>, (slice $value, 3)):$way)>;
def : Hook<["address"], syntax = (seq $offset, "(", $base, ")"), parts = (ins $base, Signed<>:$offset)>;

def : InstructionHook<["BZ"]> { let Operands = [Operand<["distance"], Relative<Signed<>>>]; }
def : InstructionHook<["JUMP"]> { let Flow = Branch; let Flows = [FlowIf<(eq $to, 10), Return>]; let Uses = [Reg<"STATUS">]; }
def : InstructionHook<["ROLL"]> { let Valid = (ne $rd, 0); let Touches = [Reads<"rd">]; }
def : InstructionHook<["FLUSH"]> { let Inst = Replace<7, 0, (ignored (ones 8))>.Inst; }
def : InstructionHook<["LOAD"]> { let Accesses = [LoadFrom<?>]; let AccessWidth = 32; }

def : Respelling<["JUMP"], "return", (fix $to, 10)>;
def : PseudoInst<"triple", (ins Members<"GPR">:$rd, Members<"GPR">:$rs),
                 [Expansion<[(Op<"ADD"> $rd, ?, $rs), (Op<"ADD"> $rd, ?, $rs)]>]>;
