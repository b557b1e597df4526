// Gives each operation its summary. The files in summaries/ say what a name means:
//
//   defm V_CNDMASK : Means<"Select one of two <type>s by a lane mask">;
//
// That serves V_CNDMASK and each name that adds one type to it, such as V_CNDMASK_B32, unless the longer name has a
// meaning of its own. `<type>` and `<bits>` stand for the type that the name ends with.

class NameMeaning<string text> { string Text = text; }
multiclass Means<string text> { def _Meaning : NameMeaning<text>; }

class NameType<int width, string noun> {
  int Bits = width;
  string Noun = noun;
}

foreach width = [4, 8, 16, 24, 32, 64, 96, 128] in {
  def Suffix_B#width : NameType<width, width # "-bit value">;
  def Suffix_I#width : NameType<width, "signed " # width # "-bit integer">;
  def Suffix_U#width : NameType<width, "unsigned " # width # "-bit integer">;
}
foreach width = [16, 32, 64] in
  def Suffix_F#width : NameType<width, width # "-bit float">;

def Suffix_BF16 : NameType<16, "bfloat16 value">;
def Suffix_FP8  : NameType<8, "fp8 (E4M3) value">;
def Suffix_BF8  : NameType<8, "bf8 (E5M2) value">;
def Suffix_FP6  : NameType<6, "fp6 (E2M3) value">;
def Suffix_BF6  : NameType<6, "bf6 (E3M2) value">;
def Suffix_FP4  : NameType<4, "fp4 (E2M1) value">;
// The older names of atomics end with X2 or with no type.
def Suffix_X2   : NameType<64, "64-bit integer">;
def Suffix_     : NameType<32, "32-bit integer">;

// The base of every family. A row whose name has no meaning has no summary, unless it sets `Summary`.
class AmdInstruction : Instruction {
  let AccessWidth = !if(!or(mayLoad, mayStore), AccessWidthOf<NAME>.Bits, 0);

  // No type has more than four characters.
  defvar found = !find(NAME, "_", !if(!lt(!size(NAME), 5), 0, !sub(!size(NAME), 5)));
  defvar end = !if(!lt(found, 0), !size(NAME), found);
  defvar suffix = "Suffix" # !substr(NAME, end);
  defvar type = !cast<NameType>(!if(!exists<NameType>(suffix), suffix, "Suffix_"));
  defvar stem = !if(!exists<NameType>(suffix), !substr(NAME, 0, end), NAME);
  defvar key = !if(!exists<NameMeaning>(NAME # "_Meaning"), NAME, stem) # "_Meaning";
  defvar text = !if(!exists<NameMeaning>(key), !cast<NameMeaning>(key).Text, "");
  let Summary = !subst(" a 8", " an 8", !subst(" a unsigned", " an unsigned", !subst(" a fp", " an fp",
                !subst("<bits>", !cast<string>(type.Bits), !subst("<type>", type.Noun, text)))));
}

include "summaries/Memory.td"
include "summaries/Graphics.td"
include "summaries/Arithmetic.td"
include "summaries/Conversions.td"
include "summaries/Scalar.td"
include "summaries/Vector.td"
include "summaries/Matrix.td"
