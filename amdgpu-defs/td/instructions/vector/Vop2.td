// Operations with two sources that have a short form in some generation.

//--- Selection

def V_CNDMASK_B32 : Vop2<I32, [I32, I32], [Signs, MaskIn]>, ValuOps<gfx6 = 0x00, gfx10 = 0x01>;
def V_CNDMASK_B16 : Vop3<I16, [I16, I16], [Signs, MaskIn]>, ValuOps<gfx11 = 0x25d>;

//--- Single lanes

class ValuLaneOps<int gfx6, int gfx8, int gfx10, Format short, Format long8, Format long10> : AmdInstruction {
  let Family = "VOP3";
  let Codes = [Code<GFX6To7, gfx6, [short]>, Code<GFX8To9, gfx8, [long8]>, Code<GFX10Plus, gfx10, [long10]>];
}

def V_READLANE_B32  : ValuLaneOps<0x01, 0x289, 0x360, ValuReadLane,  Vop3ReadLane<8>,  Vop3ReadLane<10>>;
def V_WRITELANE_B32 : ValuLaneOps<0x02, 0x28a, 0x361, ValuWriteLane, Vop3WriteLane<8>, Vop3WriteLane<10>>;

//--- Single precision

def V_ADD_F32        : Vop2<F32, [F32, F32]>,             ValuOps<gfx6 = 0x03, gfx8 = 0x01, gfx10 = 0x03>, Commutes;
def V_SUB_F32        : Vop2<F32, [F32, F32]>,             ValuOps<gfx6 = 0x04, gfx8 = 0x02, gfx10 = 0x04>;
def V_SUBREV_F32     : Vop2<F32, [F32, F32], [Reversed]>, ValuOps<gfx6 = 0x05, gfx8 = 0x03, gfx10 = 0x05>;
def V_MUL_LEGACY_F32 : Vop2<F32, [F32, F32]>,             ValuOps<gfx6 = 0x07, gfx8 = 0x04, gfx9 = _, gfx10 = 0x07>,
                       Commutes, Since11<"v_mul_dx9_zero_f32"> {
  // CDNA 2 gave the short opcode to V_FMAC_F64.
  let OtherCodes = [Code<(and GFX9, (not CDNA2)), 0x04, ValuForms<Profile, VOP2, 9>.Formats>,
                    Code<(expr CDNA2), 0x2a1, ValuForms<Profile, VOP3, 9>.Formats>];
}
def V_MUL_F32        : Vop2<F32, [F32, F32]>, ValuOps<gfx6 = 0x08, gfx8 = 0x05, gfx10 = 0x08>,               Commutes;
def V_MIN_LEGACY_F32 : Vop2<F32, [F32, F32]>, ValuOps<gfx6 = 0x0d, gfx8 = _>;
def V_MAX_LEGACY_F32 : Vop2<F32, [F32, F32]>, ValuOps<gfx6 = 0x0e, gfx8 = _>;
def V_MIN_F32        : Vop2<F32, [F32, F32]>, ValuOps<gfx6 = 0x0f, gfx8 = 0x0a, gfx10 = 0x0f, gfx12 = 0x15>, Commutes, Since1170<"v_min_num_f32">;
def V_MAX_F32        : Vop2<F32, [F32, F32]>, ValuOps<gfx6 = 0x10, gfx8 = 0x0b, gfx10 = 0x10, gfx12 = 0x16>, Commutes, Since1170<"v_max_num_f32">;
def V_LDEXP_F32      : Vop2<F32, [F32, S32]>, ValuOps<gfx6 = 0x2b, gfx8 = 0x288, gfx10 = 0x362, gfx11 = 0x31c>;

//--- Double precision

def V_ADD_F64 : Vop2<F64, [F64, F64]>, ValuOps<gfx6 = 0x164, gfx8 = 0x280, gfx10 = 0x164, gfx11 = 0x327, gfx12 = 0x02>, Commutes;
def V_MUL_F64 : Vop2<F64, [F64, F64]>, ValuOps<gfx6 = 0x165, gfx8 = 0x281, gfx10 = 0x165, gfx11 = 0x328, gfx12 = 0x06>, Commutes;
def V_MIN_F64 : Vop2<F64, [F64, F64]>, ValuOps<gfx6 = 0x166, gfx8 = 0x282, gfx10 = 0x166, gfx11 = 0x329, gfx12 = 0x0d>,
                Commutes, Since1170<"v_min_num_f64">;
def V_MAX_F64 : Vop2<F64, [F64, F64]>, ValuOps<gfx6 = 0x167, gfx8 = 0x283, gfx10 = 0x167, gfx11 = 0x32a, gfx12 = 0x0e>,
                Commutes, Since1170<"v_max_num_f64">;

//--- Half precision

def V_ADD_F16    : Vop2<F16, [F16, F16]>,             ValuOps<gfx8 = 0x1f, gfx10 = 0x32>,               Commutes;
def V_SUB_F16    : Vop2<F16, [F16, F16]>,             ValuOps<gfx8 = 0x20, gfx10 = 0x33>;
def V_SUBREV_F16 : Vop2<F16, [F16, F16], [Reversed]>, ValuOps<gfx8 = 0x21, gfx10 = 0x34>;
def V_MUL_F16    : Vop2<F16, [F16, F16]>,             ValuOps<gfx8 = 0x22, gfx10 = 0x35>,               Commutes;
def V_MAX_F16    : Vop2<F16, [F16, F16]>,             ValuOps<gfx8 = 0x2d, gfx10 = 0x39, gfx12 = 0x31>, Commutes, Since1170<"v_max_num_f16">;
def V_MIN_F16    : Vop2<F16, [F16, F16]>,             ValuOps<gfx8 = 0x2e, gfx10 = 0x3a, gfx12 = 0x30>, Commutes, Since1170<"v_min_num_f16">;
def V_LDEXP_F16  : Vop2<F16, [F16, B16]>,             ValuOps<gfx8 = 0x33, gfx10 = 0x3b>;

//--- Multiply-add into the destination

def V_MAC_LEGACY_F32  : Vop2<F32, [F32, F32], [Accumulates, NoDpp]>, ValuOps<gfx6 = 0x06, gfx8 = _, gfx10 = 0x06, gfx11 = _>,
                        Commutes, Needs<HasMadF32>;
def V_MAC_F32         : Vop2<F32, [F32, F32], [Accumulates]>,        ValuOps<gfx6 = 0x1f, gfx8 = 0x16, gfx10 = 0x1f, gfx11 = _>,
                        Commutes, Needs<HasMadF32>;
def V_MAC_F16         : Vop2<F16, [F16, F16], [Accumulates]>,        ValuOps<gfx8 = 0x23, gfx10 = _>,    Commutes;
def V_FMAC_F64        : Vop2<F64, [F64, F64], [Accumulates]>,        ValuOps<gfx9 = 0x04, gfx10 = _, gfx1250 = 0x17>,
                        Commutes, Needs<(or CDNA2, GFX1250Plus)>;
def V_FMAC_F32        : Vop2<F32, [F32, F32], [Accumulates]>,        ValuOps<gfx9 = 0x3b, gfx10 = 0x2b>, Commutes, Needs<(or Vega20, GFX10Plus)>;
def V_PK_FMAC_F16     : Vop2<V2F16, [V2F16, V2F16], [Merges]>,       ValuOps<gfx9 = 0x3c, gfx11 = _>,
                        Commutes, Needs<(or CDNA1, GFX10Plus)>, From<10, V2F16, [V2F16, V2F16], [Merges, NoVop3, NoSdwa]> {
  let OtherCodes = [Code<GFX11Plus, 0x3c, [ValuPackedFmac]>];
}
def V_FMAC_LEGACY_F32 : Vop2<F32, [F32, F32], [Accumulates, NoDpp]>, ValuOps<gfx10 = 0x06, gfx12 = _>,
                        Commutes, Needs<(expr RDNA2)>, Since11<"v_fmac_dx9_zero_f32">;
def V_FMAC_F16        : Vop2<F16, [F16, F16], [Accumulates]>,        ValuOps<gfx10 = 0x36>,              Commutes;

//--- Multiply-add with a constant

class Vop2ConstantFactor<Data data> : ValuSpecial<VOP2, [ValuConstantMad<data, true>], [MODE]>;
class Vop2ConstantAddend<Data data> : ValuSpecial<VOP2, [ValuConstantMad<data, false>], [MODE]>;

def V_MADMK_F32 : Vop2ConstantFactor<F32>, Ops<gfx6 = 0x20, gfx8 = 0x17, gfx10 = 0x20, gfx11 = _>, Needs<HasMadF32>;
def V_MADAK_F32 : Vop2ConstantAddend<F32>, Ops<gfx6 = 0x21, gfx8 = 0x18, gfx10 = 0x21, gfx11 = _>, Needs<HasMadF32>;
def V_MADMK_F16 : Vop2ConstantFactor<F16>, Ops<gfx8 = 0x24, gfx10 = _>;
def V_MADAK_F16 : Vop2ConstantAddend<F16>, Ops<gfx8 = 0x25, gfx10 = _>;
def V_FMAMK_F32 : Vop2ConstantFactor<F32>, Ops<gfx9 = 0x17, gfx10 = 0x2c>,                         Needs<(or CDNA3, GFX10Plus)>;
def V_FMAAK_F32 : Vop2ConstantAddend<F32>, Ops<gfx9 = 0x18, gfx10 = 0x2d>,                         Needs<(or CDNA3, GFX10Plus)>;
def V_FMAMK_F16 : Vop2ConstantFactor<F16>, Ops<gfx10 = 0x37>;
def V_FMAAK_F16 : Vop2ConstantAddend<F16>, Ops<gfx10 = 0x38>;

def V_FMAMK_F64 : ValuSpecial<VOP2, [ValuLongConstantMad<true>], [MODE]>,  Ops<gfx1250 = 0x23>;
def V_FMAAK_F64 : ValuSpecial<VOP2, [ValuLongConstantMad<false>], [MODE]>, Ops<gfx1250 = 0x24>;

//--- Dot products that add to the destination

def V_DOT2C_F32_BF16 : Vop2<F32, [V2BF16, V2BF16], [Accumulates]>,   ValuOps<gfx9 = 0x16, gfx10 = _>, Commutes, Needs<(expr CDNA4)>;
def V_DOT2C_F32_F16  : Vop2<F32, [V2F16, V2F16], [Accumulates]>,     ValuOps<gfx9 = 0x37, gfx10 = 0x02, gfx1170 = _, gfx12 = _>,
                       Commutes, Needs<(or CDNA1, Navi12, GFX11)>, Since11<"v_dot2acc_f32_f16">, From<10, F32, [V2F16, V2F16], [Accumulates, NoVop3]>;
def V_DOT2C_I32_I16  : Vop2<S32, [S32, S32], [Accumulates, Clamps]>, ValuOps<gfx9 = 0x38, gfx10 = _>, Commutes, Needs<(expr CDNA1)>;
def V_DOT4C_I32_I8   : Vop2<S32, [S32, S32], [Accumulates, Clamps]>, ValuOps<gfx9 = 0x39, gfx10 = 0x0d, gfx11 = _>,
                       Commutes, Needs<(or CDNA1, Navi12)>, From<10, S32, [S32, S32], [Accumulates, Clamps, NoVop3]>;
def V_DOT8C_I32_I4   : Vop2<S32, [S32, S32], [Accumulates, Clamps]>, ValuOps<gfx9 = 0x3a, gfx10 = _>, Commutes, Needs<(expr CDNA1)>;

//--- Integer addition

def V_ADD_U16    : Vop2<I16, [I16, I16], [Clamps]>,           ValuOps<gfx8 = 0x26, gfx10 = _>,    Commutes;
def V_SUB_U16    : Vop2<I16, [I16, I16], [Clamps]>,           ValuOps<gfx8 = 0x27, gfx10 = _>;
def V_SUBREV_U16 : Vop2<I16, [I16, I16], [Clamps, Reversed]>, ValuOps<gfx8 = 0x28, gfx10 = _>;
def V_ADD_U32    : Vop2<I32, [I32, I32], [Clamps]>,           ValuOps<gfx9 = 0x34, gfx10 = 0x25>,
                   Commutes, ValuCarrylessNames<"v_add_u32", "v_add_nc_u32">;
def V_SUB_U32    : Vop2<I32, [I32, I32], [Clamps]>,           ValuOps<gfx9 = 0x35, gfx10 = 0x26>, ValuCarrylessNames<"v_sub_u32", "v_sub_nc_u32">;
def V_SUBREV_U32 : Vop2<I32, [I32, I32], [Clamps, Reversed]>, ValuOps<gfx9 = 0x36, gfx10 = 0x27>, ValuCarrylessNames<"v_subrev_u32", "v_subrev_nc_u32">;

def V_ADD_NC_U64 : Vop2<I64, [I64, I64], [Clamps]>, ValuOps<gfx1250 = 0x28>, Commutes;
def V_SUB_NC_U64 : Vop2<I64, [I64, I64], [Clamps]>, ValuOps<gfx1250 = 0x29>;

//--- Integer addition with a carry

// The oldest names of these went to the operations without a carry.
class ValuCarryNames<string verb>
    : Spelled<[Rename<GFX6To7, "v_" # verb # "_i32">, Rename<(expr GFX8), "v_" # verb # "_u32", true>]>;
class ValuCarryInNames<string gfx9, string gfx10>
    : Spelled<[Rename<(expr GFX9), gfx9, true>, Rename<GFX10Plus, gfx10, true>]>;

def V_ADD_CO_U32    : Vop2<I32, [I32, I32], [Clamps, MaskOut]>,                   ValuOps<gfx6 = 0x25, gfx8 = 0x19, gfx10 = 0x30f, gfx11 = 0x300>,
                      Commutes, ValuCarryNames<"add">;
def V_SUB_CO_U32    : Vop2<I32, [I32, I32], [Clamps, MaskOut]>,                   ValuOps<gfx6 = 0x26, gfx8 = 0x1a, gfx10 = 0x310, gfx11 = 0x301>,
                      ValuCarryNames<"sub">;
def V_SUBREV_CO_U32 : Vop2<I32, [I32, I32], [Clamps, MaskOut, Reversed]>,         ValuOps<gfx6 = 0x27, gfx8 = 0x1b, gfx10 = 0x319, gfx11 = 0x302>,
                      ValuCarryNames<"subrev">;
def V_ADDC_U32      : Vop2<I32, [I32, I32], [Clamps, MaskOut, MaskIn]>,           ValuOps<gfx6 = 0x28, gfx8 = 0x1c, gfx10 = 0x28, gfx11 = 0x20>,
                      Commutes, ValuCarryInNames<"v_addc_co_u32", "v_add_co_ci_u32">;
def V_SUBB_U32      : Vop2<I32, [I32, I32], [Clamps, MaskOut, MaskIn]>,           ValuOps<gfx6 = 0x29, gfx8 = 0x1d, gfx10 = 0x29, gfx11 = 0x21>,
                      ValuCarryInNames<"v_subb_co_u32", "v_sub_co_ci_u32">;
def V_SUBBREV_U32   : Vop2<I32, [I32, I32], [Clamps, MaskOut, MaskIn, Reversed]>, ValuOps<gfx6 = 0x2a, gfx8 = 0x1e, gfx10 = 0x2a, gfx11 = 0x22>,
                      ValuCarryInNames<"v_subbrev_co_u32", "v_subrev_co_ci_u32">;

//--- Integer multiplication, minimum and maximum

def V_MUL_I32_I24    : Vop2<S32, [S32, S32], [Clamps]>,     ValuOps<gfx6 = 0x09, gfx8 = 0x06, gfx10 = 0x09>, Commutes;
def V_MUL_HI_I32_I24 : Vop2<S32, [S32, S32]>,               ValuOps<gfx6 = 0x0a, gfx8 = 0x07, gfx10 = 0x0a>, Commutes;
def V_MUL_U32_U24    : Vop2<I32, [I32, I32], [Clamps]>,     ValuOps<gfx6 = 0x0b, gfx8 = 0x08, gfx10 = 0x0b>, Commutes;
def V_MUL_HI_U32_U24 : Vop2<I32, [I32, I32]>,               ValuOps<gfx6 = 0x0c, gfx8 = 0x09, gfx10 = 0x0c>, Commutes;
def V_MUL_U64        : Vop2<I64, [I64, I64], [NoRowShare]>, ValuOps<gfx1250 = 0x2a>,                         Commutes;
def V_MIN_I32        : Vop2<S32, [S32, S32]>,               ValuOps<gfx6 = 0x11, gfx8 = 0x0c, gfx10 = 0x11>, Commutes;
def V_MAX_I32        : Vop2<S32, [S32, S32]>,               ValuOps<gfx6 = 0x12, gfx8 = 0x0d, gfx10 = 0x12>, Commutes;
def V_MIN_U32        : Vop2<I32, [I32, I32]>,               ValuOps<gfx6 = 0x13, gfx8 = 0x0e, gfx10 = 0x13>, Commutes;
def V_MAX_U32        : Vop2<I32, [I32, I32]>,               ValuOps<gfx6 = 0x14, gfx8 = 0x0f, gfx10 = 0x14>, Commutes;

//--- Bits

def V_AND_B32          : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x1b, gfx8 = 0x13, gfx10 = 0x1b>, Commutes;
def V_OR_B32           : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x1c, gfx8 = 0x14, gfx10 = 0x1c>, Commutes;
def V_XOR_B32          : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x1d, gfx8 = 0x15, gfx10 = 0x1d>, Commutes;
def V_BFM_B32          : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x1e, gfx8 = 0x293, gfx10 = 0x363, gfx11 = 0x31d>;
def V_BCNT_U32_B32     : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x22, gfx8 = 0x28b, gfx10 = 0x364, gfx11 = 0x31e>;
def V_MBCNT_LO_U32_B32 : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x23, gfx8 = 0x28c, gfx10 = 0x365, gfx11 = 0x31f>;
def V_MBCNT_HI_U32_B32 : Vop2<I32, [I32, I32]>, ValuOps<gfx6 = 0x24, gfx8 = 0x28d, gfx10 = 0x366, gfx11 = 0x320>;
def V_XNOR_B32         : Vop2<I32, [I32, I32]>, ValuOps<gfx9 = 0x3d, gfx10 = 0x1e>,              Commutes, Needs<(or Vega20, GFX10Plus)>;

//--- Shifts

def V_LSHR_B32    : Vop2<I32, [I32, I32]>,                        ValuOps<gfx6 = 0x15, gfx8 = _>;
def V_LSHRREV_B32 : Vop2<I32, [I32, I32], [Reversed]>,            ValuOps<gfx6 = 0x16, gfx8 = 0x10, gfx10 = 0x16, gfx11 = 0x19>;
def V_ASHR_I32    : Vop2<S32, [S32, I32]>,                        ValuOps<gfx6 = 0x17, gfx8 = _>;
def V_ASHRREV_I32 : Vop2<S32, [I32, S32], [Reversed]>,            ValuOps<gfx6 = 0x18, gfx8 = 0x11, gfx10 = 0x18, gfx11 = 0x1a>;
def V_LSHL_B32    : Vop2<I32, [I32, I32]>,                        ValuOps<gfx6 = 0x19, gfx8 = _>;
def V_LSHLREV_B32 : Vop2<I32, [I32, I32], [Reversed]>,            ValuOps<gfx6 = 0x1a, gfx8 = 0x12, gfx10 = 0x1a, gfx11 = 0x18>;
def V_LSHL_B64    : Vop3<I64, [I64, I32]>,                        ValuOps<gfx6 = 0x161, gfx8 = _>;
def V_LSHR_B64    : Vop3<I64, [I64, I32]>,                        ValuOps<gfx6 = 0x162, gfx8 = _>;
def V_ASHR_I64    : Vop3<S64, [S64, I32]>,                        ValuOps<gfx6 = 0x163, gfx8 = _>;
def V_LSHLREV_B64 : Vop2<I64, [I32, I64], [Reversed, OneScalar]>, ValuOps<gfx8 = 0x28f, gfx10 = 0x2ff, gfx11 = 0x33c, gfx12 = 0x1f>;
def V_LSHRREV_B64 : Vop3<I64, [I32, I64], [Reversed, OneScalar]>, ValuOps<gfx8 = 0x290, gfx10 = 0x300, gfx11 = 0x33d>,
                    From<1250, I64, [I32, I64], [Reversed]>;
def V_ASHRREV_I64 : Vop3<S64, [I32, S64], [Reversed, OneScalar]>, ValuOps<gfx8 = 0x291, gfx10 = 0x301, gfx11 = 0x33e>,
                    From<1250, S64, [I32, S64], [Reversed]>;

//--- 16-bit integers that moved to VOP3

// On GFX10 alone they take clamp, and op_sel without true16.
class Vop2Short<list<ValuTrait> traits = [], Data data = I16, Data first = data>
    : Vop2<data, [first, data], traits> {
  let Changes = [ValuChange<10, ValuProfile<[data], [first, data], !listconcat([Clamps, OpSel], traits)>>,
                 ValuChange<11, Profile>];
}

def V_MUL_LO_U16  : Vop2Short<>,                     ValuOps<gfx8 = 0x29, gfx10 = 0x305>, Commutes;
def V_LSHLREV_B16 : Vop2Short<[Reversed]>,           ValuOps<gfx8 = 0x2a, gfx10 = 0x314, gfx11 = 0x338>;
def V_LSHRREV_B16 : Vop2Short<[Reversed]>,           ValuOps<gfx8 = 0x2b, gfx10 = 0x307, gfx11 = 0x339>;
def V_ASHRREV_I16 : Vop2Short<[Reversed], S16, I16>, ValuOps<gfx8 = 0x2c, gfx10 = 0x308, gfx11 = 0x33a>;
def V_MAX_U16     : Vop2Short<>,                     ValuOps<gfx8 = 0x2f, gfx10 = 0x309>, Commutes;
def V_MAX_I16     : Vop2Short<[], S16>,              ValuOps<gfx8 = 0x30, gfx10 = 0x30a>, Commutes;
def V_MIN_U16     : Vop2Short<>,                     ValuOps<gfx8 = 0x31, gfx10 = 0x30b>, Commutes;
def V_MIN_I16     : Vop2Short<[], S16>,              ValuOps<gfx8 = 0x32, gfx10 = 0x30c>, Commutes;
