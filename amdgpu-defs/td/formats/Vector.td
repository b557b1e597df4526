// The vector ALU: VOP1, VOP2, VOPC and VOP3. A row gives an operation's types and traits, and its opcodes:
//
//   def V_ADD_U32 : Vop2<I32, [I32, I32], [Clamps]>, ValuOps<gfx9 = 0x34, gfx10 = 0x25>;
//
// From those it gets every form that each generation has for it: e32, e64, SDWA, DPP16, DPP8 and e64 with DPP.

include "formats/Modifiers.td"
include "formats/Dpp.td"
include "formats/vector/Profiles.td"
include "formats/vector/Short.td"
include "formats/vector/Sdwa.td"
include "formats/vector/Vop3.td"
include "formats/vector/Special.td"

// The forms of an operation in one generation, in the order in which the parser tries them.
class ValuForms<ValuProfile p, ValuEncoding encoding, int generation> {
  defvar short = !ne(encoding, VOP3);
  defvar compare = !eq(encoding, VOPC);
  defvar narrow = !eq(p.Dwords, 1);
  defvar gfx8 = !eq(generation, 8);
  defvar layout = !cond(!le(generation, 7): 6, !le(generation, 9): 8, true: 10);
  defvar true16 = !and(p.HasHalves, !ge(generation, 11));
  defvar none = []<Format>;

  defvar sdwa = !and(short, p.AllowsSdwa, !or(narrow, p.Unpacks), !ge(generation, 8), !le(generation, 10),
                     !or(gfx8, !not(p.IsAccumulating)));
  defvar dpp = !and(p.AllowsDpp, !ge(generation, !if(compare, 11, 8)));
  defvar dpp16 = !and(short, dpp, !or(narrow, !eq(layout, 8)));
  defvar dpp8 = !and(short, dpp, narrow, !ge(generation, 10));
  defvar longDpp = !and(p.HasVop3, dpp, narrow, !ge(generation, 11));
  defvar rowShare = !and(p.SharesRows, !ge(generation, 1250));

  list<Format> Formats = !listconcat(
    !if(short,                     [ValuE32<p, encoding>], none),
    !if(p.HasVop3,                 [ValuE64<p, encoding, layout, true16>], none),
    !if(!and(sdwa, !not(compare)), [ValuSdwa<p, encoding, gfx8>], none),
    !if(!and(sdwa, compare),       [ValuSdwaCompare<p, gfx8>], none),
    !if(dpp16,                     [ValuDpp16<p, encoding, true16>], none),
    !if(dpp8,                      [ValuDpp8<p, encoding>], none),
    !if(longDpp,                   [ValuE64Dpp16<p, encoding>, ValuE64Dpp8<p, encoding>], none),
    !if(!and(rowShare, short),     [ValuRowShare<p, encoding>], none),
    !if(rowShare,                  [ValuE64RowShare<p, encoding>], none));
}

// An operation's profile from a generation on.
class ValuChange<int generation, ValuProfile profile> {
  int Generation = generation;
  ValuProfile Profile = profile;
}

class Valu<ValuEncoding encoding, ValuProfile profile> : AmdInstruction {
  ValuProfile Profile = profile;
  // The columns below fill these in.
  list<int> Opcodes;
  int Rdna4mOpcode = Inherited;
  list<ValuChange> Changes = [];
  bit ReadsMode = profile.UsesFloats;
  // Codes for chips that differ from their generation, and formats that no profile gives.
  list<Code> OtherCodes = [];

  let Family = !cast<string>(encoding);
  let Uses = !if(ReadsMode, [MODE], []<Register>);

  // Where RDNA 4m has an opcode of its own, it has the profile and the forms of GFX12.
  defvar opcodes = Opcodes # [Rdna4mOpcode];
  defvar numbers = !foreach(gfx, Generations, gfx.Number) # [12];
  defvar chips = !if(!eq(Rdna4mOpcode, Inherited), WholeGenerations, GenerationsButRdna4m) # [(expr RDNA4m)];
  list<ValuProfile> Profiles = !foreach(number, numbers,
      !foldl(profile, Changes, old, change, !if(!le(change.Generation, number), change.Profile, old)));
  let Codes = !listconcat(
    !foreach(i, !filter(i, !range(numbers), !ge(opcodes[i], 0)),
             Code<chips[i], opcodes[i], ValuForms<Profiles[i], !if(!ge(opcodes[i], 0x100), VOP3, encoding), numbers[i]>.Formats>),
    OtherCodes);
}

class Vop1<Data result, list<Data> sources, list<ValuTrait> traits = []>
    : Valu<VOP1, ValuProfile<[result], sources, traits>>;
class Vop2<Data result, list<Data> sources, list<ValuTrait> traits = []>
    : Valu<VOP2, ValuProfile<[result], sources, traits>>;
class Vop3<Data result, list<Data> sources, list<ValuTrait> traits = []>
    : Valu<VOP3, ValuProfile<[result], sources, traits>>;

// An operation with formats of its own. Its opcodes are given with `Ops`.
class ValuSpecial<ValuEncoding encoding, list<Format> formats, list<Register> uses = []> : AmdInstruction {
  let Family = !cast<string>(encoding);
  let Formats = formats;
  let Uses = uses;
}

//--- Columns

// As `Ops`. An opcode of 0x100 or more is one of VOP3: that generation has no short form.
class ValuOps<int gfx6 = Inherited, int gfx7 = Inherited, int gfx8 = Inherited, int gfx9 = Inherited, int gfx10 = Inherited,
              int gfx11 = Inherited, int gfx12 = Inherited, int gfx1170 = Inherited, int gfx1250 = Inherited>
    : OpcodeHistory<[gfx6, gfx7, gfx8, gfx9, gfx10, gfx11, gfx12, gfx1250], gfx1170>;

// The operation has other types or traits from a generation on.
class From<int generation, Data result, list<Data> sources, list<ValuTrait> traits = []> {
  list<ValuChange> Changes = [ValuChange<generation, ValuProfile<[result], sources, traits>>];
  assert !not(!empty(Changes)), !strconcat("`From` ", LostColumn);
}

// The result does not depend on the rounding and denormal modes, although floating-point numbers are involved.
class Modeless {
  bit ReadsMode = false;
  assert !not(ReadsMode), !strconcat("`Modeless` ", LostColumn);
}
