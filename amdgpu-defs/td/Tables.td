// The columns of an instruction table. A row names its family, then adds what it needs:
//
//   def FLAT_LOAD_DWORD : SomeFamily<...>, Ops<_, 0x0c, 0x14, 0x14, 0x0c, 0x14, 0x14>, Since11<"flat_load_b32">;
//
// The fields that these classes declare again replace those of `Instruction`, so they come after the family.

// In a column of opcodes: the generation does not have the instruction.
defvar _ = -1;

defvar Generations = [(expr GFX6), (expr GFX7), (expr GFX8), (expr GFX9), (expr GFX10), (expr GFX11), (expr GFX12)];

// For a column whose field has another value in the end.
defvar LostColumn = "has no effect here: put it after the family, and do not set its field again";

// An instruction's opcode in each generation. `also` adds codes for chips that differ from their generation.
class Ops<int gfx6, int gfx7, int gfx8, int gfx9, int gfx10, int gfx11, int gfx12, list<Code> also = []> {
  defvar column = [gfx6, gfx7, gfx8, gfx9, gfx10, gfx11, gfx12];
  defvar codes = !listconcat(!foreach(i, !filter(i, [0, 1, 2, 3, 4, 5, 6], !ge(column[i], 0)),
                                      Code<Generations[i], column[i]>), also);
  list<Code> Codes = codes;
  assert !eq(!repr(Codes), !repr(codes)), !strconcat("`Ops` ", LostColumn);
}

// The instruction exists only where the condition holds.
class Needs<dag condition> {
  dag When = condition;
  assert !eq(!repr(When), !repr(condition)), !strconcat("`Needs` ", LostColumn);
}

// Renames and aliases. An older name is still accepted after a rename.
class Spelled<list<Spelling> spellings> {
  list<Spelling> Spellings = spellings;
  assert !eq(!repr(Spellings), !repr(spellings)), !strconcat("a rename or an alias ", LostColumn);
}
class Since11<string mnemonic> : Spelled<[Rename<GFX11Plus, mnemonic>]>;
class Since12<string mnemonic> : Spelled<[Rename<(expr GFX12), mnemonic>]>;
class Since11And12<string gfx11, string gfx12> : Spelled<[Rename<GFX11Plus, gfx11>, Rename<(expr GFX12), gfx12>]>;

class Commutes {
  bit isCommutable = true;
  assert isCommutable, !strconcat("`Commutes` ", LostColumn);
}
