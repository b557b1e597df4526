// Data-parallel primitives: a word after the instruction makes each lane read its first source from another lane.
// A format inherits `Dpp16Word` or `Dpp8Word`, puts `DppSelector` where `src0` would be and `DppWord` at its end, and
// adds the matching operands, text and ignored fields to its own. `dpp_src0` holds the register of `src0`.

//--- DPP16: a pattern within rows of 16 lanes

// Codes that stand for themselves.
class DppCodes<int low, int high, dag when = Always> : Alt<low, high, Int<8, bias = low>, when>;

def DppControl : Union<[
  DppCodes<0x000, 0x0ff>, DppCodes<0x101, 0x10f>, DppCodes<0x111, 0x11f>, DppCodes<0x121, 0x12f>,
  DppCodes<0x130, 0x130, GFX8To9>, DppCodes<0x134, 0x134, GFX8To9>,
  DppCodes<0x138, 0x138, GFX8To9>, DppCodes<0x13c, 0x13c, GFX8To9>,
  DppCodes<0x140, 0x141>, DppCodes<0x142, 0x143, GFX8To9>,
  DppCodes<0x150, 0x15f, (or CDNA2, GFX10Plus)>, DppCodes<0x160, 0x16f, GFX10Plus>]>;

def DppMask : Default<Int<4, hex = true>, 0xf>;

// [a,b,...]: `count` lane numbers of `width` bits, from the low end of a field.
class DppLanes<string name, int count, int width> {
  defvar lanes = !foreach(low, !range(0, !mul(count, width), width),
      (seq !if(!eq(low, 0), "[", ","), (as Int<width>, (slice name, !add(low, width, -1), low))));
  dag Syntax = (seq lanes, "]");
}

// A pattern with a number: the codes from `base` + `low` to `base` + `high` are written `low` to `high`.
class DppPattern<string text, int base, int low, int high> {
  dag Syntax = (seq " " # text # ":",
                    (as Union<[Alt<!add(base, low), !add(base, high), Int<4, bias = low>>]>, $dpp_ctrl));
}

defvar DppControlText = (first
  (seq (fix (slice $dpp_ctrl, 8), 0), " quad_perm:", DppLanes<"dpp_ctrl", 4, 2>.Syntax),
  DppPattern<"row_shl", 0x100, 1, 15>.Syntax,
  DppPattern<"row_shr", 0x110, 1, 15>.Syntax,
  DppPattern<"row_ror", 0x120, 1, 15>.Syntax,
  (seq (fix $dpp_ctrl, 0x140), " row_mirror"),
  (seq (fix $dpp_ctrl, 0x141), " row_half_mirror"),
  (cond GFX10Plus,
        (first DppPattern<"row_share", 0x150, 0, 15>.Syntax,
               DppPattern<"row_xmask", 0x160, 0, 15>.Syntax),
        (first DppPattern<"wave_shl", 0x12f, 1, 1>.Syntax,
               DppPattern<"wave_rol", 0x133, 1, 1>.Syntax,
               DppPattern<"wave_shr", 0x137, 1, 1>.Syntax,
               DppPattern<"wave_ror", 0x13b, 1, 1>.Syntax,
               (seq " row_bcast:", (as Union<[Alt<0x142, 0x143, Int<1, scale = 16, bias = 15>>]>, $dpp_ctrl)),
               DppPattern<"row_newbcast", 0x150, 0, 15>.Syntax)));

// Before GFX11, bound_ctrl:0 sets the bit too: the 0 names what an out-of-range lane reads.
defvar DppBoundText = (cond GFX11Plus, (opt " bound_ctrl:", $bound_ctrl),
                                       (flag $bound_ctrl, " bound_ctrl:", (first "1", "0")));

defvar DppFetchInactiveText = (cond GFX10Plus, (opt " fi:", $fi));

defvar Dpp16Text = (seq Loose, DppControlText, Loose, (shown " row_mask:", $row_mask), Loose,
                        (shown " bank_mask:", $bank_mask), Loose, DppBoundText, Loose, DppFetchInactiveText);

// VOP1, VOP2 and VOPC set `dpp_modifiers` to {src1_abs, src1_neg, src0_abs, src0_neg}; longer formats ignore it.
class Dpp16Word {
  bits<8> dpp_src0;
  bits<9> dpp_ctrl;
  bit dpp_reserved;
  bit fi;
  bit bound_ctrl;
  bits<4> dpp_modifiers;
  bits<4> bank_mask;
  bits<4> row_mask;

  bits<9> DppSelector = 0xfa;
  bits<32> DppWord = {row_mask, bank_mask, dpp_modifiers, bound_ctrl, fi, dpp_reserved, dpp_ctrl, dpp_src0};
}

defvar Dpp16Operands = (ins DppControl:$dpp_ctrl, DppMask:$row_mask, DppMask:$bank_mask, Flag:$bound_ctrl,
                            Only<GFX10Plus, Flag>:$fi);
// A lane keeps its old value if a mask leaves it out, or if its source is invalid and `bound_ctrl` is off.
defvar Dpp16Keeps = (or (ne (cat $row_mask, $bank_mask), 0xff), (not $bound_ctrl));
defvar Dpp16Ignored = ["dpp_reserved", "fi", "dpp_modifiers"];

//--- DPP8: any permutation within groups of 8 lanes, from GFX10 on

// The selector is 0xe9, or 0xea to fetch from inactive lanes.
class Dpp8Word {
  bits<8> dpp_src0;
  bits<24> dpp8;
  bits<2> fi;

  bits<9> DppSelector = {0b0111010, fi};
  bits<32> DppWord = {dpp8, dpp_src0};
}

defvar Dpp8Operands = (ins Int<24, hex = true>:$dpp8, Default<Union<[Alt<1, 2, Int<1>>]>, 1>:$fi);
defvar Dpp8Text = (seq Loose, " dpp8:", DppLanes<"dpp8", 8, 3>.Syntax, Loose, DppFetchInactiveText);
