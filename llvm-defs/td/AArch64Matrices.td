// AArch64's Scalable Matrix Extension: the array ZA, its tiles, and their slices.

//--- Tiles

def : Hook<["DecodeMatrixTile", "DecodeMPRRegisterClass", "DecodeZTRRegisterClass"]>;

// ZA has as many tiles as an element has bytes. `direction` is `h` or `v` for a slice of one.
class TileNames<int width, string direction = ""> {
  list<string> All = !foreach(i, !range(!div(width, 8)), "za" # i # direction # Element<width>.Suffix);
}

// The printers do not know the width, so the parser's predicate gives the text.
def : Hook<["printMatrix", "printMatrixTile", "printMatrixTileVector"]>;
class isMatrixRegOperand<string kind, int width, string className> : Hook {
  defvar direction = !cond(!eq(kind, "Row"): "h", !eq(kind, "Col"): "v", true: "");
  let Syntax = !if(!eq(kind, "Array"), (seq $value, Element<width>.Suffix),
                                       (as Keywords<TileNames<width, direction>.All>, $value));
}

// `zero` has a bit for each 64-bit tile. A tile of narrower elements is made of every second or fourth of those.
class ListedTile<int width, int index> {
  defvar bytes = !div(width, 8);
  defvar fixes = !foreach(i, !range(index, 8, bytes), (fix (slice $value, i), 1));
  string Name = TileNames<width>.All[index];
  dag Text = !if(!eq(width, 64), (flag (slice $value, index), Name), (hidden Name, fixes));
}
defvar ListedTiles = !listflatten(!foreach(width, [64, 32, 16, 8],
                                           !foreach(i, !range(!div(width, 8)), ListedTile<width, i>.Text)));
def : Hook<["DecodeMatrixTileListRegisterClass"]>;
def : Hook<["printMatrixTileList"], syntax = (seq "{", (anyorder ", ", ListedTiles), "}")>;
def : InstructionHook<["ZERO_M"]> {
  let Defs = !foreach(i, !range(8), RegistersIf<(slice $imm, i), [Reg<"ZAD" # i>]>);
}

//--- Slices

def : Hook<["encodeMatrixIndexGPR32"], InOrder<>>;
class printMatrixIndex<int scale = 1> : Hook<[], Scaled<Inherited, scale>, (seq $value)>;
class printImmRangeScale<int scale, int extent>
    : Hook<[], Scaled<Inherited, scale>, (seq $value, ":", (as Scaled<Inherited, 1, extent>, $value))>;

// One field is both the offset of the slice and that of the address.
def : InstructionHook<["LDR_ZA", "STR_ZA", "DecodeSMESpillFillInstruction"]> {
  let Syntax = (seq " ", $ZAt, "[", $Rv, ", ", $imm4, "], [", $Rn,
                    (first (seq (prefer $imm4), ", ", Immediate<(operand "imm4")>.Text, ", mul vl"), (seq)), "]");
}
def : AliasHook<["LDR_ZA", "STR_ZA"]> { let Printed = false; let Parsed = false; }

// What writes one slice or entry keeps the others.
def : InstructionHook<["LDR_ZA", "LD1_MXIPXX_*"]> { let Touches = [Reads<"ZAt">]; }
def : InstructionHook<["MOVT_TIX", "MOVT_TIZ"]> { let Touches = [Reads<"ZTt">]; }
