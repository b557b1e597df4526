// What the C++ of LLVM's XCore back end adds to its XCore.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }

def : Hook<["GRRegs", "RRegs"], InOrder<>>;
def : Hook<["brtarget", "pcrel_imm"], Relative<Inherited, unit = 2, fromEnd = true>>;
def : Hook<["brtarget_neg", "pcrel_imm_neg"], Relative<Scaled<Inherited, -1>, unit = 2, fromEnd = true>>;

//--- Packed operands

// Two or three operands from 0 to 11 share a word. Each has its low two bits to itself, and the rest is a digit of a
// number in base 3, in bits 10 to 6. Numbers below 27 have three digits. The others, with bit 5, have two.
// The shared bits become the raw operand `packed`, from which the others follow.
class Word<int at> {
  dag Number = (slice $Inst, !add(at, 10), !add(at, 6));
  dag Rest = (add Number, (mul (slice $Inst, !add(at, 5)), 5), -27);
  dag HasThree = (lt Number, 27);
  dag HasTwo = (and (ge Number, 27), (lt Rest, 9));
  list<dag> Three = !foreach(n, [0, 1, 2], (add (mul (rem (div Number, [1, 3, 9][n]), 3), 4),
                                                (band (shr $Inst, !add(at, [4, 2, 0][n])), 3)));
  list<dag> Two = !foreach(n, [0, 1], (add (mul (rem (div Rest, [1, 3][n]), 3), 4),
                                           (band (shr $Inst, !add(at, [2, 0][n])), 3)));
}
def Low : Word<0>;
def High : Word<16>;

class Packed<list<string> names, dag number> : Operand<names, Computed<InOrder<"GRRegs">, number>>;
class Small<list<string> names, dag number> : Operand<names, Computed<Int<4>, number>>;
class BitCount<list<string> names, dag number>
    : Operand<names, Computed<Int<6>, (lookup number, [32, 1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 32])>>;

class WithThree<list<string> names, list<Operand> operands> : InstructionHook<names> {
  let Inst = Replace<10, 0, (slice $packed, 10, 0)>.Inst;
  let Valid = Low.HasThree;
  let Operands = operands;
}
defvar First = Packed<["dst", "val", "a", "src1"], Low.Three[0]>;
defvar Second = Packed<["b", "addr", "src2"], Low.Three[1]>;
def : WithThree<["Decode3RInstruction", "DecodeL3RInstruction", "DecodeL3RSrcDstInstruction"],
                [First, Second, Packed<["c", "offset", "src3"], Low.Three[2]>]>;
def : WithThree<["Decode2RUSInstruction", "DecodeL2RUSInstruction"],
                [First, Second, Small<["c", "offset"], Low.Three[2]>]>;
def : WithThree<["Decode2RUSBitpInstruction", "DecodeL2RUSBitpInstruction"],
                [First, Second, BitCount<["c"], Low.Three[2]>]>;
def : WithThree<["TSETR_3r"], [Small<["a"], Low.Three[0]>, Second, Packed<["c"], Low.Three[2]>]>;

def : WithThree<["*_l4r"], [Packed<["c"], Low.Three[1]>, Packed<["d"], Low.Three[2]>]> {
  let Inst = (cat (slice $Inst, 31, 20), (slice $packed, 14, 11), (slice $Inst, 15, 11), (slice $packed, 10, 0));
}
defvar Fourth = (slice $Inst, 19, 16);
def : InstructionHook<["CRC8_l4r"]> { let Operands = [Packed<["a"], Low.Three[0]>, Packed<["b", "e"], Fourth>]; }
def : InstructionHook<["MACC?_l4r"]> { let Operands = [Packed<["a", "e"], Low.Three[0]>, Packed<["b", "f"], Fourth>]; }

def : WithThree<["*_l5r", "*_l6r"],
                [Packed<["dst1"], Low.Three[0]>, Packed<["src1"], Low.Three[1]>, Packed<["src2"], Low.Three[2]>]>;
def : InstructionHook<["*_l5r"]> {
  let Inst = Replace<26, 16, (cat (slice $packed, 21, 16), (slice $Inst, 20), (slice $packed, 14, 11))>.Inst;
  let Valid = High.HasTwo;
  let Operands = [Packed<["dst2"], High.Two[0]>, Packed<["src3"], High.Two[1]>];
}
def : InstructionHook<["*_l6r"]> {
  let Inst = Replace<26, 16, (slice $packed, 21, 11)>.Inst;
  let Valid = High.HasThree;
  let Operands = [Packed<["dst2"], High.Three[0]>, Packed<["src3"], High.Three[1]>, Packed<["src4"], High.Three[2]>];
}

// The records name these operands in many ways.
class WithTwo<list<string> names, list<string> first, Operand second, list<string> except = []>
    : InstructionHook<names> {
  let Except = except;
  let Inst = Replace<10, 0, (cat (slice $packed, 10, 5), (slice $Inst, 4), (slice $packed, 3, 0))>.Inst;
  let Valid = Low.HasTwo;
  let Operands = [Packed<first, Low.Two[0]>, second];
}
defvar WithNoResult = ["CHKCT_2r", "OUTCT_2r", "SETC_l2r", "INIT*", "EE?_2r"];
def : WithTwo<["Decode2RInstruction", "DecodeL2RInstruction"], ["dst"],
              Packed<["src", "r", "b", "size"], Low.Two[1]>, WithNoResult>;
def : WithTwo<WithNoResult, ["r", "src", "a"], Packed<["val", "t", "b"], Low.Two[1]>>;
def : WithTwo<["Decode2RSrcDstInstruction"], ["dst", "src", "src1"], Packed<["r", "src2"], Low.Two[1]>>;
def : WithTwo<["DecodeR2RInstruction", "DecodeLR2RInstruction"], ["val", "src2"], Packed<["r", "src1"], Low.Two[1]>>;
def : WithTwo<["DecodeRUSInstruction"], ["dst", "r"], Small<["type", "val"], Low.Two[1]>>;
def : WithTwo<["DecodeRUSBitpInstruction", "DecodeRUSSrcDstBitpInstruction"], ["dst", "r", "src1"],
              BitCount<["val", "size", "src2"], Low.Two[1]>>;
def : WithTwo<["TSETMR_2r"], [], Packed<["b"], Low.Two[1]>> {
  let Operands = [Small<["a"], Low.Two[0]>, Packed<["b"], Low.Two[1]>];
}

//--- Effects

// The records list what the callee may change.
def : InstructionHook<["BL*"]> { let NotTouched = ["R*", "SP"]; let Defs = [Reg<"LR">]; }
def : InstructionHook<["BLAT_*"]> { let Uses = [Reg<"R11">]; }
def : InstructionHook<["*DP_*u6"]> { let Uses = [Reg<"DP">]; }
def : InstructionHook<["*CP_*u6", "*CP_*u10"]> { let Uses = [Reg<"CP">]; }
