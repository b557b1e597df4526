// What the names of conversions mean. The type of the result comes before that of the source.

//--- To floating-point numbers

multiclass ToFloats<string text> {
  foreach result = ["F64", "F32", "F16", "BF16", "FP8", "BF8", "FP6", "BF6", "FP4"] in
    defm NAME # "_" # result : Means<!subst("<result>", !cast<NameType>("Suffix_" # result).Noun, text)>;
}

multiclass Rounded<string prefix, string text> {
  defm NAME # prefix         : ToFloats<text>;
  defm NAME # "_SR" # prefix : ToFloats<text # ", rounding stochastically">;
}

defm V_CVT          : Rounded<"", "Convert a <type> to a <result>">;
defm V_CVT          : Rounded<"_PK", "Convert two <type>s to <result>s">;
defm V_CVT_SCALEF32 : Rounded<"", "Scale and convert a <type> to a <result>">;
defm V_CVT_SCALEF32 : Rounded<"_PK", "Scale and convert two <type>s to <result>s">;
foreach count = [["8", "eight"], ["16", "sixteen"], ["32", "thirty-two"]] in {
  defvar text = "Scale and convert " # count[1] # " <type>s to <result>s";
  defm V_CVT_SCALEF32          : Rounded<"_PK" # count[0], text>;
  defm V_CVT_SCALE_PK#count[0] : ToFloats<text>;
}
defm V_CVT_SCALEF32_2XPK16 : ToFloats<"Scale and convert two sets of sixteen <type>s to <result>s">;

defm V_CVT_PKRTZ_F16 : Means<"Convert two <type>s to 16-bit floats, rounding toward 0">;
defm V_CVT_OFF_F32   : Means<"Convert a <type> to a 32-bit float, in sixteenths">;
foreach byte = 0...3 in
  defm V_CVT_F32_UBYTE#byte : Means<"Convert the unsigned byte " # byte # " of a register to a 32-bit float">;

defm S_CVT            : ToFloats<"Convert a <type> to a <result>, in scalar registers">;
defm S_CVT_HI_F32     : Means<"Convert the 16-bit float in the high half of a scalar register to a 32-bit float">;
defm S_CVT_PK_RTZ_F16 : Means<"Convert two <type>s to 16-bit floats, rounding toward 0, in scalar registers">;

//--- To integers

foreach result = ["I16", "U16", "I32", "U32"] in {
  defvar noun = !cast<NameType>("Suffix_" # result).Noun;
  defm CVT_#result          : Op<"Convert a <type> to a " # noun # ", rounding toward 0">;
  defm V_CVT_PK_#result     : Means<"Convert two <type>s to " # noun # "s, saturating">;
  defm V_CVT_NORM_#result   : Means<"Convert a <type> to a normalized " # noun>;
  defm V_CVT_PKNORM_#result : Means<"Convert two <type>s to normalized " # noun # "s">;
}

defm V_CVT_I32_I16    : Means<"Sign-extend 16 bits to 32">;
defm V_CVT_U32_U16    : Means<"Zero-extend 16 bits to 32">;
defm V_CVT_FLR_I32    : Means<"Convert a <type> to a signed 32-bit integer, rounding down">;
defm V_CVT_RPI_I32    : Means<"Convert a <type> to the nearest signed 32-bit integer, ties upward">;
defm V_CVT_PK_U8      : Means<"Convert a <type> to an unsigned byte, and insert it into src2 as byte src1">;
defm V_CVT_PKACCUM_U8 : Means<"Convert a <type> to an unsigned byte, and insert it into the destination as byte src1">;
defm V_SAT_PK_U8      : Means<"Saturate two <type>s to unsigned bytes">;
defm V_SAT_PK4_I4     : Means<"Saturate four <type>s to signed 4-bit ones">;
defm V_SAT_PK4_U4     : Means<"Saturate four <type>s to unsigned 4-bit ones">;
defm V_ASHR_PK_I8     : Means<"Shift two <type>s right, and saturate them to signed bytes">;
defm V_ASHR_PK_U8     : Means<"Shift two <type>s right, and saturate them to unsigned bytes">;
defm V_PACK_B32       : Means<"Pack two <type>s into one register">;
