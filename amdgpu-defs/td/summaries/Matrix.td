// What the names of dot products and matrix multiplications mean.

//--- Dot products

foreach count = [["2", "two"], ["4", "four"], ["8", "eight"]] in
  foreach sum = ["F32", "F16", "BF16", "I32", "U32"] in {
    defvar text = "Add the dot product of " # count[1] # " pairs of <type>s to ";
    defm DOT#count[0]#"_"#sum  : VectorOp<text # "a " # !cast<NameType>("Suffix_" # sum).Noun>;
    defm DOT#count[0]#"C_"#sum : VectorOp<text # "the destination">;
  }

defm DOT2ACC_F32    : VectorOp<"Add the dot product of two pairs of <type>s to the destination">;
defm V_DOT4_I32_IU8 : Means<"Add the dot product of four pairs of signed or unsigned bytes to a signed 32-bit integer">;
defm V_DOT8_I32_IU4 : Means<"Add the dot product of eight pairs of signed or unsigned 4-bit integers to a signed 32-bit integer">;
defm V_DOT4_F32_FP8 : Means<"Add the dot product of four fp8 (E4M3) values and four <type>s to a 32-bit float">;
defm V_DOT4_F32_BF8 : Means<"Add the dot product of four bf8 (E5M2) values and four <type>s to a 32-bit float">;

//--- Matrices

// The name gives the kind of D, the shape M x N x K, and the kinds of A and B. `results` is the number of elements of D
// in all the lanes, where that can be several blocks.
class MatrixSummary<string name, int results = 0> {
  defvar lower = !subst("_1k", "", !tolower(name));
  defvar start = !find(lower, "_", !sub(!find(lower, "x"), 3));
  defvar result = !foldl(!substr(lower, 0, start), ["v_mfma_", "v_smfmac_", "v_wmma_", "v_swmmac_", "scale16_", "scale_"],
                         rest, word, !subst(word, "", rest));
  defvar tail = !substr(lower, !add(start, 1));
  defvar shape = !foldl(tail, ["f8f6f4", "xf32", "bf16", "f16", "f32", "f64", "bf8", "fp8", "iu8", "iu4", "i8", "f4", "_"],
                        rest, word, !subst(word, "", rest));
  defvar factors = !subst("_", " by ", !subst(shape, "", !subst(shape # "_", "", tail)));
  defvar blocks = !div(results, !cond(!eq(!find(shape, "4x4"), 0): 16, !eq(!find(shape, "16x16"), 0): 256, true: 1024));
  defvar kind = !cond(!ge(!find(name, "MAC_"), 0): "sparse ", !ge(!find(name, "_SCALE"), 0): "scaled ", true: "");
  string Text = "Multiply and accumulate " # kind # "matrices: " # !if(!gt(blocks, 1), blocks # " blocks of ", "")
                # shape # ", " # !subst("f8f6f4", "8-, 6- or 4-bit floats", factors)
                # " into " # !subst("bf16f32", "bf16 with an f32 addend", result);
}

defm V_MFMA_LD_SCALE          : Means<"Load the scales of A and B for the next matrix multiplication">;
defm V_WMMA_LD_SCALE_PAIRED   : Means<"Load the scales of A and B for the next matrix multiplication, one for 32 elements">;
defm V_WMMA_LD_SCALE16_PAIRED : Means<"Load the scales of A and B for the next matrix multiplication, one for 16 elements">;
