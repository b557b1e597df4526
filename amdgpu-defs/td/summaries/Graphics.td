// What the names of image, export and interpolation instructions mean.

//--- Images

foreach level = [["", ""], ["_MIP", " at a mip level"]] in {
  defm IMAGE_LOAD#level[0]            : Means<"Load a texel" # level[1] # ", converting by the image's format">;
  defm IMAGE_LOAD#level[0]#"_PCK"     : Means<"Load a texel" # level[1] # " without conversion">;
  defm IMAGE_LOAD#level[0]#"_PCK_SGN" : Means<"Load a texel" # level[1] # " without conversion, sign-extended">;
  defm IMAGE_STORE#level[0]           : Means<"Store a texel" # level[1] # ", converting by the image's format">;
  defm IMAGE_STORE#level[0]#"_PCK"    : Means<"Store a texel" # level[1] # " without conversion">;
}

// Each part of a name, with its words.
foreach verb = [["SAMPLE", "Sample an image"], ["GATHER4", "Gather one component of 2x2 texels"]] in
  foreach compare = [["", ""], ["_C", "a depth comparison"]] in
    foreach lod = [["", ""], ["_L", "a given LOD"], ["_LZ", "LOD 0"], ["_B", "a LOD bias"], ["_D", "derivatives"],
                   ["_CD", "coarse derivatives"]] in
      foreach clamp = [["", ""], ["_CL", "a LOD clamp"]] in
        foreach offset = [["", ""], ["_O", "texel offsets"]] in {
          defvar parts = !filter(part, [compare[1], lod[1], clamp[1], offset[1]], !not(!empty(part)));
          defvar text = !foldl(verb[1], !range(parts), start, i,
              start # !cond(!eq(i, 0): " with ", !eq(i, !sub(!size(parts), 1)): " and ", true: ", ") # parts[i]);
          defvar name = "IMAGE_" # verb[0] # compare[0] # lod[0] # clamp[0] # offset[0];
          defm name : Means<text>;
          if !ge(!find(lod[1], "derivatives"), 0) then
            defm name # "_G16" : Means<!subst("derivatives", "16-bit derivatives", text)>;
        }

defm IMAGE_GATHER4H    : Means<"Gather one component of four texels in a row">;
defm IMAGE_MSAA_LOAD   : Means<"Load one component of up to four samples of a multisampled image">;
defm IMAGE_GET_RESINFO : Means<"Get an image's size at a mip level, and its number of levels">;
defm IMAGE_GET_LOD     : Means<"Get the LOD that sampling at these coordinates would use">;

defm IMAGE_BVH_INTERSECT_RAY      : Means<"Intersect a ray with a BVH node, given by a 32-bit pointer">;
defm IMAGE_BVH64_INTERSECT_RAY    : Means<"Intersect a ray with a BVH node, given by a 64-bit pointer">;
defm IMAGE_BVH_DUAL_INTERSECT_RAY : Means<"Intersect a ray with two BVH nodes">;
defm IMAGE_BVH8_INTERSECT_RAY     : Means<"Intersect a ray with a BVH node of eight children">;

//--- Exports and attributes

defm EXP             : Means<"Export up to four components to a render target, a position or a parameter">;
defm LDS_PARAM_LOAD  : Means<"Load an attribute's P0, P10 and P20 from LDS into the lanes of each quad">;
defm LDS_DIRECT_LOAD : Means<"Load the value in LDS that M0 points to into every active lane">;

defm V_INTERP_MOV         : Means<"Load P0, P10 or P20 of an attribute from LDS">;
defm V_INTERP_P1          : Means<"Interpolate an attribute in LDS, step 1: P10 * i + P0">;
defm V_INTERP_P1LL        : Means<"Interpolate a 16-bit attribute in LDS, step 1: P10 * i + P0">;
defm V_INTERP_P1LV        : Means<"Interpolate a 16-bit attribute in LDS, step 1: P10 * i + P0, with P0 in a register">;
defm V_INTERP_P2          : Means<"Interpolate a <bits>-bit attribute in LDS, step 2: add P20 * j">;
defm V_INTERP_P2_LEGACY   : Means<"Interpolate a 16-bit attribute in LDS, step 2: add P20 * j; GFX8's version, without op_sel">;
defm V_INTERP_P10         : Means<"Interpolate an attribute in registers, step 1: P10 * i + P0">;
defm V_INTERP_P10_F16     : Means<"Interpolate a 16-bit attribute in registers, step 1: P10 * i + P0">;
defm V_INTERP_P10_RTZ_F16 : Means<"Interpolate a 16-bit attribute in registers, step 1: P10 * i + P0, rounding toward 0">;
defm V_INTERP_P2_NEW      : Means<"Interpolate an attribute in registers, step 2: add P20 * j">;
defm V_INTERP_P2_F16_F32  : Means<"Interpolate a 16-bit attribute in registers, step 2: add P20 * j">;
defm V_INTERP_P2_RTZ_F16  : Means<"Interpolate a 16-bit attribute in registers, step 2: add P20 * j, rounding toward 0">;

defm V_CUBEID : Means<"Find the face of a cube map that a direction points at">;
defm V_CUBESC : Means<"Find the S coordinate of a direction on its face of a cube map">;
defm V_CUBETC : Means<"Find the T coordinate of a direction on its face of a cube map">;
defm V_CUBEMA : Means<"Find twice the major axis of a direction, for a cube map">;
defm V_MULLIT : Means<"Multiply two <type>s, with the special cases of lighting">;

defm V_SCREEN_PARTITION_4SE : Means<"Find which of four shader engines a rectangle on the screen touches">;
