// What the names mean that the scalar, vector, packed and dual units have in common.

multiclass VectorOp<string text> {
  defm V_#NAME      : Means<text>;
  defm V_PK_#NAME   : Means<text # ", for each half of a pair">;
  defm V_DUAL_#NAME : Means<text # ", beside a second operation">;
  defm V_S_#NAME    : Means<text # ", in scalar registers">;
}

multiclass Op<string text> {
  defm ""      : VectorOp<text>;
  defm S_#NAME : Means<text # ", in scalar registers">;
}

multiclass LogicOp<string text> {
  defm ""      : VectorOp<text>;
  defm S_#NAME : Means<text # "; set SCC if the result is not 0">;
}

//--- Sums and products

defm MOV    : Op<"Copy a <type>">;
defm ADD    : Op<"Add two <type>s">;
defm ADD_NC : Op<"Add two <type>s">;
defm SUB    : Op<"Subtract <type>s: src0 - src1">;
defm SUB_NC : Op<"Subtract <type>s: src0 - src1">;
defm SUBREV : Op<"Subtract <type>s: src1 - src0">;
defm MUL    : Op<"Multiply two <type>s">;
defm MUL_LO : Op<"Multiply two <type>s, keeping the low half">;
defm MUL_HI : Op<"Multiply two <type>s, keeping the high half">;

foreach kind = [["MAD", "MAC", "Multiply and add <type>s: "], ["FMA", "FMAC", "Fused multiply-add of <type>s: "]] in {
  defm kind[0]        : Op<kind[2] # "src0 * src1 + src2">;
  defm kind[1]        : Op<kind[2] # "add src0 * src1 to the destination">;
  defm kind[0] # "AK" : Op<kind[2] # "src0 * src1 + a literal">;
  defm kind[0] # "MK" : Op<kind[2] # "src0 * a literal + src1">;

  defm kind[0] # "_LEGACY"     : VectorOp<kind[2] # "src0 * src1 + src2; GFX8's version, without op_sel">;
  defm kind[0] # "_LEGACY_F32" : VectorOp<kind[2] # "src0 * src1 + src2, where 0 times anything is 0">;
  defm kind[1] # "_LEGACY"     : VectorOp<kind[2] # "add src0 * src1 to the destination, where 0 times anything is 0">;

  defvar mixed = !subst("<type>s: ", "32-bit floats or ", kind[2]);
  defm kind[0] # "_MIX"          : VectorOp<mixed # "16-bit floats, into a 32-bit float">;
  defm kind[0] # "_MIX_F32_BF16" : VectorOp<mixed # "<type>s, into a 32-bit float">;
  defm kind[0] # "_MIXLO"        : VectorOp<mixed # "<type>s, into the low half of a register">;
  defm kind[0] # "_MIXHI"        : VectorOp<mixed # "<type>s, into the high half of a register">;
}

defm MUL_LEGACY   : VectorOp<"Multiply two <type>s, where 0 times anything is 0">;
defm MUL_DX9_ZERO : VectorOp<"Multiply two <type>s, where 0 times anything is 0">;

//--- Minima and maxima

foreach kind = [["MIN", "minimum"], ["MAX", "maximum"]] in {
  foreach count = [["", "two"], ["3", "three"]] in {
    defvar text = "Take the " # kind[1] # " of " # count[1] # " <type>s";
    defm kind[0] # count[0]          : Op<text>;
    defm kind[0] # count[0] # "_NUM" : Op<text # ", ignoring NaN">;
    defm kind[0] # "IMUM" # count[0] : Op<text # ", propagating NaN">;
  }
  defm ADD_#kind[0] : VectorOp<"Take the " # kind[1] # " of <type>s src0 + src1 and src2">;
}

defm MED3           : VectorOp<"Take the median of three <type>s">;
defm MINMAX         : VectorOp<"Compute max(min(src0, src1), src2) of <type>s">;
defm MAXMIN         : VectorOp<"Compute min(max(src0, src1), src2) of <type>s">;
defm MINIMUMMAXIMUM : VectorOp<"Compute max(min(src0, src1), src2) of <type>s, propagating NaN">;
defm MAXIMUMMINIMUM : VectorOp<"Compute min(max(src0, src1), src2) of <type>s, propagating NaN">;
defm MIN_LEGACY     : VectorOp<"Take the minimum of two <type>s, or src1 if either is NaN">;
defm MAX_LEGACY     : VectorOp<"Take the maximum of two <type>s, or src1 if either is NaN">;

//--- Functions of a float

defm CEIL  : Op<"Round a <type> up to a whole number">;
defm FLOOR : Op<"Round a <type> down to a whole number">;
defm TRUNC : Op<"Round a <type> toward 0 to a whole number">;
defm RNDNE : Op<"Round a <type> to the nearest whole number, ties to even">;
defm FRACT : VectorOp<"Compute x - floor(x) of a <type>">;
defm SQRT  : VectorOp<"Approximate the square root of a <type>">;
defm SIN   : VectorOp<"Approximate the sine of a <type>, given in turns">;
defm COS   : VectorOp<"Approximate the cosine of a <type>, given in turns">;
defm TANH  : VectorOp<"Approximate the hyperbolic tangent of a <type>">;

foreach function = [["RCP", "the reciprocal", "giving 0 in place of infinity"],
                    ["RSQ", "the reciprocal square root", "giving 0 in place of infinity"],
                    ["EXP", "2 to the power", "with legacy precision"],
                    ["LOG", "the base-2 logarithm", "with legacy precision"]] in {
  defvar text = "Approximate " # function[1] # " of a <type>";
  defm function[0]             : VectorOp<text>;
  defm function[0] # "_CLAMP"  : VectorOp<text # ", keeping the result finite">;
  defm function[0] # "_LEGACY" : VectorOp<text # ", " # function[2]>;
}

//--- Bits

defm NOT   : LogicOp<"Invert the bits of a <type>">;
defm ANDN2 : LogicOp<"Bitwise AND of <type>s src0 and NOT src1">;
defm ORN2  : LogicOp<"Bitwise OR of <type>s src0 and NOT src1">;
foreach name = ["AND", "OR", "XOR", "NAND", "NOR", "XNOR"] in {
  defm name       : LogicOp<"Bitwise " # name # " of two <type>s">;
  defm name # "3" : VectorOp<"Bitwise " # name # " of three <type>s">;
}

foreach shift = [["LSHL", "left"], ["LSHR", "right"], ["ASHR", "right"]] in {
  defm shift[0]         : LogicOp<"Shift the <type> src0 " # shift[1] # " by src1">;
  defm shift[0] # "REV" : VectorOp<"Shift the <type> src1 " # shift[1] # " by src0">;
}

defm BFM : Op<"Make a <bits>-bit mask of src0 ones, shifted left by src1">;

//--- Comparisons

foreach test = [["LT", "src0 < src1"], ["LE", "src0 <= src1"], ["GT", "src0 > src1"], ["GE", "src0 >= src1"],
                ["EQ", "src0 == src1"], ["NE", "src0 != src1"], ["LG", "src0 < src1 or src0 > src1"],
                ["NLT", "!(src0 < src1)"], ["NLE", "!(src0 <= src1)"], ["NGT", "!(src0 > src1)"],
                ["NGE", "!(src0 >= src1)"], ["NEQ", "!(src0 == src1)"], ["NLG", "equal or either is NaN"],
                ["O", "neither is NaN"], ["U", "either is NaN"],
                ["F", "always false"], ["T", "always true"], ["TRU", "always true"]] in {
  defm V_CMP_#test[0]   : Means<"Compare <type>s into a lane mask: " # test[1]>;
  defm V_CMPX_#test[0]  : Means<"Compare <type>s into EXEC: " # test[1]>;
  defm V_CMPS_#test[0]  : Means<"Compare <type>s into a lane mask, signalling on NaN: " # test[1]>;
  defm V_CMPSX_#test[0] : Means<"Compare <type>s into EXEC, signalling on NaN: " # test[1]>;
  defm S_CMP_#test[0]   : Means<"Compare <type>s into SCC: " # test[1]>;
  defm S_CMPK_#test[0]  : Means<"Compare a <type> with a 16-bit constant into SCC: "
                                # !subst("src0", "register", !subst("src1", "constant", test[1]))>;
}

defm V_CMP_CLASS  : Means<"Test into a lane mask whether a <type> is in one of the classes that src1 selects">;
defm V_CMPX_CLASS : Means<"Test into EXEC whether a <type> is in one of the classes that src1 selects">;
