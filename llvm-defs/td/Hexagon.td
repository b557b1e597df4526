// What the C++ of LLVM's Hexagon back end adds to its Hexagon.td.
// Words are decoded one by one. Immediates and targets stay raw, since other words of the packet can change them.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }

// Two bits give a word's place in its packet. 3 ends the packet, and 2 may also end a loop. 0 marks a duplex, whose two
// halves make no single instruction.
def : InstructionHook<["InstHexagon"]> {
  let Except = ["SUBINSN_*", "SA1_*", "SL?_*", "SS?_*"];
  let Inst = Replace<15, 14, (slice $parse, 1, 0)>.Inst;
  let Operands = [Operand<["parse"], Default<Within<Int<2>, 1>, 3>>];
  let Flows = [FlowIf<(eq $parse, 2), Unknown>];
}
def : InstructionHook<["SA1_*", "SL?_*", "SS?_*"]> { let When = Never; }

// After a constant extender, an address is absolute and does not count from gp. Both have the same bits.
def : InstructionHook<["PS_load*abs", "PS_store*abs"]> { let Decodable = false; }
def : InstructionHook<["L2_load*gp", "S2_store*gp"]> { let NotTouched = ["GP"]; let HasUnknownRegisters = true; }

// A new value is named by the distance to the word that makes it.
def : InstructionHook<["isNewValue=1"]> { let Operands = [Operand<["Ns8", "Nt8", "Os8"], Raw>]; }

// Short fields have r0 to r7 and r16 to r23.
def : Hook<["GeneralSubRegs"], Union<!foreach(n, !range(16), At<n, Reg<"R" # !if(!lt(n, 8), n, !add(n, 8))>>)>>;

def : InstructionHook<["L4_return_*"]> { let Flow = ConditionalBranch; }
def : InstructionHook<["J2_jumprh"]> { let Flow = Branch; }
