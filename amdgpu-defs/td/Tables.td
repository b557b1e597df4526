// The columns of an instruction table. A row names its family, then adds what it needs:
//
//   def FLAT_LOAD_DWORD : SomeFamily<...>, Ops<gfx7 = 0x0c, gfx8 = 0x14>, Since11<"flat_load_b32">;
//
// The fields that these classes declare again replace those of `Instruction`, so they come after the family.

// In place of an opcode: the generation does not have the instruction.
defvar _ = -1;
// What a generation has that a row does not name: the same as the one before it.
defvar Inherited = -2;

// For a column whose field has another value in the end.
defvar LostColumn = "has no effect here: put it after the family, and do not set its field again";

// The opcode in each of `Generations`, from those that a row gives. A row that gives all of the first seven is a
// whole table, and leaves nothing to inherit. RDNA 4m is a branch off GFX11, from which GFX12 does not inherit.
class OpcodeHistory<list<int> given, int rdna4m> {
  defvar whole = !empty(!filter(op, given[0...6], !eq(op, Inherited)));
  list<int> Opcodes = !tail(!foldl([_], given, earlier, op,
      earlier # [!cond(!ne(op, Inherited): op, whole: _, true: earlier[!sub(!size(earlier), 1)])]));
  int Rdna4mOpcode = rdna4m;
}

// The chips that have the opcode of each generation, in a row without one for RDNA 4m and in a row with one.
defvar WholeGenerations = !foreach(gfx, Generations, (expr gfx));
defvar GenerationsButRdna4m = !foreach(gfx, Generations, !if(!eq(gfx, GFX11), (and GFX11, (not RDNA4m)), (expr gfx)));

// The generations that add an instruction, move it to another opcode, or drop it with `_`.
class Ops<int gfx6 = Inherited, int gfx7 = Inherited, int gfx8 = Inherited, int gfx9 = Inherited, int gfx10 = Inherited,
          int gfx11 = Inherited, int gfx12 = Inherited, int gfx1170 = Inherited, int gfx1250 = Inherited> {
  defvar opcodes = OpcodeHistory<[gfx6, gfx7, gfx8, gfx9, gfx10, gfx11, gfx12, gfx1250], gfx1170>.Opcodes # [gfx1170];
  defvar chips = !if(!eq(gfx1170, Inherited), WholeGenerations, GenerationsButRdna4m) # [(and GFX11, RDNA4m)];
  defvar codes = !foreach(i, !filter(i, !range(opcodes), !ge(opcodes[i], 0)), Code<chips[i], opcodes[i]>);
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
class Since1170<string mnemonic> : Spelled<[Rename<GFX1170Plus, mnemonic>]>;
class Since12<string mnemonic> : Spelled<[Rename<GFX12Plus, mnemonic>]>;
class Since1250<string mnemonic> : Spelled<[Rename<GFX1250Plus, mnemonic>]>;
class Since11And12<string gfx11, string gfx12> : Spelled<[Rename<GFX11Plus, gfx11>, Rename<GFX12Plus, gfx12>]>;

class Commutes {
  bit isCommutable = true;
  assert isCommutable, !strconcat("`Commutes` ", LostColumn);
}
