// Operations that only VOP3 has.
// The columns are GFX6, GFX7, GFX8, GFX9, GFX10, GFX11 and GFX12.

//--- Floating-point multiply-add

def V_MAD_LEGACY_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x140, 0x140, 0x1c0, 0x1c0, 0x140,     _,     _>, Commutes, Needs<HasMadF32>;
def V_MAD_F32        : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x141, 0x141, 0x1c1, 0x1c1, 0x141,     _,     _>, Commutes, Needs<HasMadF32>;
def V_FMA_F32        : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x14b, 0x14b, 0x1cb, 0x1cb, 0x14b, 0x213, 0x213>, Commutes;
def V_FMA_F64        : Vop3<F64, [F64, F64, F64]>,          ValuOps<0x14c, 0x14c, 0x1cc, 0x1cc, 0x14c, 0x214, 0x214>, Commutes;
def V_MULLIT_F32     : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x150, 0x150,     _,     _, 0x150, 0x218, 0x218>;
def V_MAD_F16        : Vop3<F16, [F16, F16, F16]>,          ValuOps<    _,     _, 0x1ea, 0x203,     _,     _,     _>, Commutes,
                       From<9, F16, [F16, F16, F16], [OpSel]>;
def V_FMA_F16        : Vop3<F16, [F16, F16, F16]>,          ValuOps<    _,     _, 0x1ee, 0x206, 0x34b, 0x248, 0x248>, Commutes,
                       From<9, F16, [F16, F16, F16], [OpSel]>;
def V_MAD_LEGACY_F16 : Vop3<F16, [F16, F16, F16]>,          ValuOps<    _,     _,     _, 0x1ea,     _,     _,     _>, Commutes;
def V_FMA_LEGACY_F16 : Vop3<F16, [F16, F16, F16]>,          ValuOps<    _,     _,     _, 0x1ee,     _,     _,     _>, Commutes;
def V_FMA_LEGACY_F32 : Vop3<F32, [F32, F32, F32], [NoDpp]>, ValuOps<    _,     _,     _,     _, 0x140, 0x209, 0x209>, Commutes, Needs<(expr RDNA2)>,
                       Since11<"v_fma_dx9_zero_f32">;

//--- Division and range reduction

def V_DIV_FIXUP_F32        : Vop3<F32, [F32, F32, F32], [NoDpp]>,           ValuOps<0x15f, 0x15f, 0x1de, 0x1de, 0x15f, 0x227, 0x227>;
def V_DIV_FIXUP_F64        : Vop3<F64, [F64, F64, F64]>,                    ValuOps<0x160, 0x160, 0x1df, 0x1df, 0x160, 0x228, 0x228>;
def V_LDEXP_F64            : Vop3<F64, [F64, S32]>,                         ValuOps<0x168, 0x168, 0x284, 0x284, 0x168, 0x32b, 0x32b>;
def V_DIV_SCALE_F32        : Vop3<F32, [F32, F32, F32], [MaskOut, NoDpp]>,  ValuOps<0x16d, 0x16d, 0x1e0, 0x1e0, 0x16d, 0x2fc, 0x2fc>;
def V_DIV_SCALE_F64        : Vop3<F64, [F64, F64, F64], [MaskOut]>,         ValuOps<0x16e, 0x16e, 0x1e1, 0x1e1, 0x16e, 0x2fd, 0x2fd>;
def V_DIV_FMAS_F32         : Vop3<F32, [F32, F32, F32], [ReadsVcc, NoDpp]>, ValuOps<0x16f, 0x16f, 0x1e2, 0x1e2, 0x16f, 0x237, 0x237>;
def V_DIV_FMAS_F64         : Vop3<F64, [F64, F64, F64], [ReadsVcc]>,        ValuOps<0x170, 0x170, 0x1e3, 0x1e3, 0x170, 0x238, 0x238>;
def V_TRIG_PREOP_F64       : Vop3<F64, [F64, I32]>,                         ValuOps<0x174, 0x174, 0x292, 0x292, 0x174, 0x32f, 0x32f>;
def V_DIV_FIXUP_F16        : Vop3<F16, [F16, F16, F16]>,                    ValuOps<    _,     _, 0x1ef, 0x207, 0x35f, 0x254, 0x254>,
                             From<9, F16, [F16, F16, F16], [OpSel]>;
def V_DIV_FIXUP_LEGACY_F16 : Vop3<F16, [F16, F16, F16]>,                    ValuOps<    _,     _,     _, 0x1ef,     _,     _,     _>;

//--- Cube maps

def V_CUBEID_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<0x144, 0x144, 0x1c4, 0x1c4, 0x144, 0x20c, 0x20c>;
def V_CUBESC_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<0x145, 0x145, 0x1c5, 0x1c5, 0x145, 0x20d, 0x20d>;
def V_CUBETC_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<0x146, 0x146, 0x1c6, 0x1c6, 0x146, 0x20e, 0x20e>;
def V_CUBEMA_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<0x147, 0x147, 0x1c7, 0x1c7, 0x147, 0x20f, 0x20f>;

//--- Floating-point minimum, maximum and median

def V_MIN3_F32   : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x151, 0x151, 0x1d0, 0x1d0, 0x151, 0x219, 0x229>, Commutes, Since12<"v_min3_num_f32">;
def V_MAX3_F32   : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x154, 0x154, 0x1d3, 0x1d3, 0x154, 0x21c, 0x22a>, Commutes, Since12<"v_max3_num_f32">;
def V_MED3_F32   : Vop3<F32, [F32, F32, F32]>,          ValuOps<0x157, 0x157, 0x1d6, 0x1d6, 0x157, 0x21f, 0x231>, Commutes, Since12<"v_med3_num_f32">;
def V_MIN3_F16   : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<    _,     _,     _, 0x1f4, 0x351, 0x249, 0x22b>, Commutes, Since12<"v_min3_num_f16">;
def V_MAX3_F16   : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<    _,     _,     _, 0x1f7, 0x354, 0x24c, 0x22c>, Commutes, Since12<"v_max3_num_f16">;
def V_MED3_F16   : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<    _,     _,     _, 0x1fa, 0x357, 0x24f, 0x232>, Commutes, Since12<"v_med3_num_f16">;
def V_MAXMIN_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<    _,     _,     _,     _,     _, 0x25e, 0x269>, Commutes, Since12<"v_maxmin_num_f32">;
def V_MINMAX_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<    _,     _,     _,     _,     _, 0x25f, 0x268>, Commutes, Since12<"v_minmax_num_f32">;
def V_MAXMIN_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<    _,     _,     _,     _,     _, 0x260, 0x26b>, Commutes, Since12<"v_maxmin_num_f16">;
def V_MINMAX_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<    _,     _,     _,     _,     _, 0x261, 0x26a>, Commutes, Since12<"v_minmax_num_f16">;

//--- The same, propagating NaN

def V_MINIMUM3_F32       : Vop3<F32, [F32, F32, F32]>,          ValuOps<   _,    _,    _, 0x2a8,    _,    _, 0x22d>, Commutes, Modeless,
                           Needs<(or CDNA4, GFX12)>;
def V_MAXIMUM3_F32       : Vop3<F32, [F32, F32, F32]>,          ValuOps<   _,    _,    _, 0x2a9,    _,    _, 0x22e>, Commutes, Modeless,
                           Needs<(or CDNA4, GFX12)>;
def V_MINIMUM3_F16       : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<   _,    _,    _,     _,    _,    _, 0x22f>, Commutes, Modeless;
def V_MAXIMUM3_F16       : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<   _,    _,    _,     _,    _,    _, 0x230>, Commutes, Modeless;
def V_MINIMUMMAXIMUM_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<   _,    _,    _,     _,    _,    _, 0x26c>, Commutes, Modeless;
def V_MAXIMUMMINIMUM_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<   _,    _,    _,     _,    _,    _, 0x26d>, Commutes, Modeless;
def V_MINIMUMMAXIMUM_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<   _,    _,    _,     _,    _,    _, 0x26e>, Commutes, Modeless;
def V_MAXIMUMMINIMUM_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<   _,    _,    _,     _,    _,    _, 0x26f>, Commutes, Modeless;
def V_MINIMUM_F64        : Vop3<F64, [F64, F64]>,               ValuOps<   _,    _,    _,     _,    _,    _, 0x341>, Commutes, Modeless;
def V_MAXIMUM_F64        : Vop3<F64, [F64, F64]>,               ValuOps<   _,    _,    _,     _,    _,    _, 0x342>, Commutes, Modeless;
def V_MINIMUM_F32        : Vop3<F32, [F32, F32]>,               ValuOps<   _,    _,    _,     _,    _,    _, 0x365>, Commutes, Modeless;
def V_MAXIMUM_F32        : Vop3<F32, [F32, F32]>,               ValuOps<   _,    _,    _,     _,    _,    _, 0x366>, Commutes, Modeless;
def V_MINIMUM_F16        : Vop3<F16, [F16, F16], [OpSel]>,      ValuOps<   _,    _,    _,     _,    _,    _, 0x367>, Commutes, Modeless;
def V_MAXIMUM_F16        : Vop3<F16, [F16, F16], [OpSel]>,      ValuOps<   _,    _,    _,     _,    _,    _, 0x368>, Commutes, Modeless;

//--- Integer minimum, maximum and median

def V_MIN3_I32   : Vop3<S32, [S32, S32, S32]>,                  ValuOps<0x152, 0x152, 0x1d1, 0x1d1, 0x152, 0x21a, 0x21a>, Commutes;
def V_MIN3_U32   : Vop3<I32, [I32, I32, I32]>,                  ValuOps<0x153, 0x153, 0x1d2, 0x1d2, 0x153, 0x21b, 0x21b>, Commutes;
def V_MAX3_I32   : Vop3<S32, [S32, S32, S32]>,                  ValuOps<0x155, 0x155, 0x1d4, 0x1d4, 0x155, 0x21d, 0x21d>, Commutes;
def V_MAX3_U32   : Vop3<I32, [I32, I32, I32]>,                  ValuOps<0x156, 0x156, 0x1d5, 0x1d5, 0x156, 0x21e, 0x21e>, Commutes;
def V_MED3_I32   : Vop3<S32, [S32, S32, S32]>,                  ValuOps<0x158, 0x158, 0x1d7, 0x1d7, 0x158, 0x220, 0x220>, Commutes;
def V_MED3_U32   : Vop3<I32, [I32, I32, I32]>,                  ValuOps<0x159, 0x159, 0x1d8, 0x1d8, 0x159, 0x221, 0x221>, Commutes;
def V_MIN3_I16   : Vop3<S16, [S16, S16, S16], [Clamps, OpSel]>, ValuOps<    _,     _,     _, 0x1f5, 0x352, 0x24a, 0x24a>, Commutes;
def V_MIN3_U16   : Vop3<I16, [I16, I16, I16], [Clamps, OpSel]>, ValuOps<    _,     _,     _, 0x1f6, 0x353, 0x24b, 0x24b>, Commutes;
def V_MAX3_I16   : Vop3<S16, [S16, S16, S16], [Clamps, OpSel]>, ValuOps<    _,     _,     _, 0x1f8, 0x355, 0x24d, 0x24d>, Commutes;
def V_MAX3_U16   : Vop3<I16, [I16, I16, I16], [Clamps, OpSel]>, ValuOps<    _,     _,     _, 0x1f9, 0x356, 0x24e, 0x24e>, Commutes;
def V_MED3_I16   : Vop3<S16, [S16, S16, S16], [Clamps, OpSel]>, ValuOps<    _,     _,     _, 0x1fb, 0x358, 0x250, 0x250>, Commutes;
def V_MED3_U16   : Vop3<I16, [I16, I16, I16], [Clamps, OpSel]>, ValuOps<    _,     _,     _, 0x1fc, 0x359, 0x251, 0x251>, Commutes;
def V_MAXMIN_U32 : Vop3<I32, [I32, I32, I32]>,                  ValuOps<    _,     _,     _,     _,     _, 0x262, 0x262>, Commutes;
def V_MINMAX_U32 : Vop3<I32, [I32, I32, I32]>,                  ValuOps<    _,     _,     _,     _,     _, 0x263, 0x263>, Commutes;
def V_MAXMIN_I32 : Vop3<S32, [S32, S32, S32]>,                  ValuOps<    _,     _,     _,     _,     _, 0x264, 0x264>, Commutes;
def V_MINMAX_I32 : Vop3<S32, [S32, S32, S32]>,                  ValuOps<    _,     _,     _,     _,     _, 0x265, 0x265>, Commutes;

//--- Integer addition

def V_XAD_U32      : Vop3<I32, [I32, I32, I32]>,             ValuOps<   _,    _,    _, 0x1f3, 0x345, 0x245, 0x245>, Commutes,
                     Spelled<[Alias<GFX11Plus, "v_xor_add_u32">]>;
def V_LSHL_ADD_U32 : Vop3<I32, [I32, I32, I32]>,             ValuOps<   _,    _,    _, 0x1fd, 0x346, 0x246, 0x246>;
def V_ADD_LSHL_U32 : Vop3<I32, [I32, I32, I32]>,             ValuOps<   _,    _,    _, 0x1fe, 0x347, 0x247, 0x247>, Commutes;
def V_ADD3_U32     : Vop3<I32, [I32, I32, I32]>,             ValuOps<   _,    _,    _, 0x1ff, 0x36d, 0x255, 0x255>, Commutes,
                     Spelled<[Alias<GFX11Plus, "v_add3_nc_u32">]>;
def V_LSHL_ADD_U64 : Vop3<I64, [I64, I32, I64]>,             ValuOps<   _,    _,    _, 0x208,     _,     _,     _>, Needs<(expr CDNA3)>;
def V_ADD_I32      : Vop3<S32, [S32, S32], [Clamps]>,        ValuOps<   _,    _,    _, 0x29c, 0x37f, 0x326, 0x326>, Commutes,
                     ValuCarrylessNames<"v_add_i32", "v_add_nc_i32">;
def V_SUB_I32      : Vop3<S32, [S32, S32], [Clamps]>,        ValuOps<   _,    _,    _, 0x29d, 0x376, 0x325, 0x325>,
                     ValuCarrylessNames<"v_sub_i32", "v_sub_nc_i32">;
def V_ADD_I16      : Vop3<S16, [S16, S16], [Clamps, OpSel]>, ValuOps<   _,    _,    _, 0x29e, 0x30d, 0x30d, 0x30d>, Commutes,
                     Spelled<[Rename<GFX10Plus, "v_add_nc_i16", true>]>;
def V_SUB_I16      : Vop3<S16, [S16, S16], [Clamps, OpSel]>, ValuOps<   _,    _,    _, 0x29f, 0x30e, 0x30e, 0x30e>,
                     Spelled<[Rename<GFX10Plus, "v_sub_nc_i16", true>]>;
def V_ADD_NC_U16   : Vop3<I16, [I16, I16], [Clamps, OpSel]>, ValuOps<   _,    _,    _,     _, 0x303, 0x303, 0x303>, Commutes;
def V_SUB_NC_U16   : Vop3<I16, [I16, I16], [Clamps, OpSel]>, ValuOps<   _,    _,    _,     _, 0x304, 0x304, 0x304>;

//--- Integer multiplication

def V_MAD_I32_I24    : Vop3<S32, [S32, S32, S32], [Clamps]>,          ValuOps<0x142, 0x142, 0x1c2, 0x1c2, 0x142, 0x20a, 0x20a>, Commutes;
def V_MAD_U32_U24    : Vop3<I32, [I32, I32, I32], [Clamps]>,          ValuOps<0x143, 0x143, 0x1c3, 0x1c3, 0x143, 0x20b, 0x20b>, Commutes;
def V_MUL_LO_U32     : Vop3<I32, [I32, I32], [NoDpp]>,                ValuOps<0x169, 0x169, 0x285, 0x285, 0x169, 0x32c, 0x32c>, Commutes,
                       Spelled<[Alias<GFX8To9, "v_mul_lo_i32">]>;
def V_MUL_HI_U32     : Vop3<I32, [I32, I32], [NoDpp]>,                ValuOps<0x16a, 0x16a, 0x286, 0x286, 0x16a, 0x32d, 0x32d>, Commutes;
def V_MUL_LO_I32     : Vop3<S32, [S32, S32]>,                         ValuOps<0x16b, 0x16b,     _,     _, 0x16b,     _,     _>, Commutes, Needs<(not RDNA2)>;
def V_MUL_HI_I32     : Vop3<S32, [S32, S32], [NoDpp]>,                ValuOps<0x16c, 0x16c, 0x287, 0x287, 0x16c, 0x32e, 0x32e>, Commutes;
def V_MAD_U64_U32    : Vop3<I64, [I32, I32, I64], [Clamps, MaskOut]>, ValuOps<    _, 0x176, 0x1e8, 0x1e8, 0x176, 0x2fe, 0x2fe>, Commutes,
                       Since12<"v_mad_co_u64_u32">;
def V_MAD_I64_I32    : Vop3<S64, [S32, S32, S64], [Clamps, MaskOut]>, ValuOps<    _, 0x177, 0x1e9, 0x1e9, 0x177, 0x2ff, 0x2ff>, Commutes,
                       Since12<"v_mad_co_i64_i32">;
def V_MAD_U16        : Vop3<I16, [I16, I16, I16], [Clamps]>,          ValuOps<    _,     _, 0x1eb, 0x204, 0x340, 0x241, 0x241>, Commutes,
                       From<9, I16, [I16, I16, I16], [Clamps, OpSel]>;
def V_MAD_I16        : Vop3<S16, [S16, S16, S16], [Clamps]>,          ValuOps<    _,     _, 0x1ec, 0x205, 0x35e, 0x253, 0x253>, Commutes,
                       From<9, S16, [S16, S16, S16], [Clamps, OpSel]>;
def V_MAD_LEGACY_U16 : Vop3<I16, [I16, I16, I16], [Clamps]>,          ValuOps<    _,     _,     _, 0x1eb,     _,     _,     _>, Commutes;
def V_MAD_LEGACY_I16 : Vop3<S16, [S16, S16, S16], [Clamps]>,          ValuOps<    _,     _,     _, 0x1ec,     _,     _,     _>, Commutes;
def V_MAD_U32_U16    : Vop3<I32, [I16, I16, I32], [Clamps, OpSel]>,   ValuOps<    _,     _,     _, 0x1f1, 0x373, 0x259, 0x259>, Commutes;
def V_MAD_I32_I16    : Vop3<S32, [S16, S16, S32], [Clamps, OpSel]>,   ValuOps<    _,     _,     _, 0x1f2, 0x375, 0x25a, 0x25a>, Commutes;

//--- Sums of absolute differences, and averages

def V_LERP_U8         : Vop3<I32, [I32, I32, I32]>,               ValuOps<0x14d, 0x14d, 0x1cd, 0x1cd, 0x14d, 0x215, 0x215>;
def V_SAD_U8          : Vop3<I32, [I32, I32, I32], [Clamps]>,     ValuOps<0x15a, 0x15a, 0x1d9, 0x1d9, 0x15a, 0x222, 0x222>, Commutes;
def V_SAD_HI_U8       : Vop3<I32, [I32, I32, I32], [Clamps]>,     ValuOps<0x15b, 0x15b, 0x1da, 0x1da, 0x15b, 0x223, 0x223>, Commutes;
def V_SAD_U16         : Vop3<I32, [I32, I32, I32], [Clamps]>,     ValuOps<0x15c, 0x15c, 0x1db, 0x1db, 0x15c, 0x224, 0x224>, Commutes;
def V_SAD_U32         : Vop3<I32, [I32, I32, I32], [Clamps]>,     ValuOps<0x15d, 0x15d, 0x1dc, 0x1dc, 0x15d, 0x225, 0x225>, Commutes;
def V_MSAD_U8         : Vop3<I32, [I32, I32, I32], [Clamps]>,     ValuOps<0x171, 0x171, 0x1e4, 0x1e4, 0x171, 0x239, 0x239>;
def V_MQSAD_PK_U16_U8 : Vop3<I64, [I64, I32, I64], [Clamps]>,     ValuOps<0x173, 0x173, 0x1e6, 0x1e6, 0x173, 0x23b, 0x23b>;
def V_QSAD_PK_U16_U8  : Vop3<I64, [I64, I32, I64], [Clamps]>,     ValuOps<    _, 0x172, 0x1e5, 0x1e5, 0x172, 0x23a, 0x23a>;
def V_MQSAD_U32_U8    : Vop3<V4I32, [I64, I32, V4I32], [Clamps]>, ValuOps<    _, 0x175, 0x1e7, 0x1e7, 0x175, 0x23d, 0x23d>;

//--- Dot products

def V_DOT2_F16_F16   : Vop3<F16, [V2F16, V2F16, F16], [Exact, OpSel16]>,     ValuOps<   _,    _,    _,    _,    _, 0x266, 0x266>, Commutes;
def V_DOT2_BF16_BF16 : Vop3<BF16, [V2BF16, V2BF16, BF16], [Exact, OpSel16]>, ValuOps<   _,    _,    _,    _,    _, 0x267, 0x267>, Commutes;

//--- Funnel shifts

// From GFX11 on, the shift is a 16-bit operand.
class Vop3Align : Vop3<I32, [I32, I32, I32]> {
  let Changes = [ValuChange<9,  ValuProfile<[I32], [I32, I32, I32], [Clamps, OpSel]>>,
                 ValuChange<11, ValuProfile<[I32], [I32, I32, I16], [Clamps, OpSel]>>];
}

def V_ALIGNBIT_B32  : Vop3Align, ValuOps<0x14e, 0x14e, 0x1ce, 0x1ce, 0x14e, 0x216, 0x216>;
def V_ALIGNBYTE_B32 : Vop3Align, ValuOps<0x14f, 0x14f, 0x1cf, 0x1cf, 0x14f, 0x217, 0x217>;

//--- Bit fields and logic

def V_BFE_U32        : Vop3<I32, [I32, I32, I32]>,                      ValuOps<0x148, 0x148, 0x1c8, 0x1c8, 0x148, 0x210, 0x210>;
def V_BFE_I32        : Vop3<S32, [S32, I32, I32]>,                      ValuOps<0x149, 0x149, 0x1c9, 0x1c9, 0x149, 0x211, 0x211>;
def V_BFI_B32        : Vop3<I32, [I32, I32, I32]>,                      ValuOps<0x14a, 0x14a, 0x1ca, 0x1ca, 0x14a, 0x212, 0x212>;
def V_PERM_B32       : Vop3<I32, [I32, I32, I32]>,                      ValuOps<    _,     _, 0x1ed, 0x1ed, 0x344, 0x244, 0x244>;
def V_LSHL_OR_B32    : Vop3<I32, [I32, I32, I32]>,                      ValuOps<    _,     _,     _, 0x200, 0x36f, 0x256, 0x256>;
def V_AND_OR_B32     : Vop3<I32, [I32, I32, I32]>,                      ValuOps<    _,     _,     _, 0x201, 0x371, 0x257, 0x257>, Commutes;
def V_OR3_B32        : Vop3<I32, [I32, I32, I32]>,                      ValuOps<    _,     _,     _, 0x202, 0x372, 0x258, 0x258>, Commutes;
def V_BITOP3_B16     : Vop3<I16, [I16, I16, I16], [OpSel, TruthTable]>, ValuOps<    _,     _,     _, 0x233,     _,     _,     _>, Needs<(expr CDNA4)>;
def V_BITOP3_B32     : Vop3<I32, [I32, I32, I32], [TruthTable]>,        ValuOps<    _,     _,     _, 0x234,     _,     _,     _>, Needs<(expr CDNA4)>;
def V_ASHR_PK_I8_I32 : Vop3<S16, [S32, S32, I32], [OpSel]>,             ValuOps<    _,     _,     _, 0x265,     _,     _,     _>, Needs<(expr CDNA4)>;
def V_ASHR_PK_U8_I32 : Vop3<I16, [S32, S32, I32], [OpSel]>,             ValuOps<    _,     _,     _, 0x266,     _,     _,     _>, Needs<(expr CDNA4)>;
def V_PACK_B32_F16   : Vop3<I32, [F16, F16], [OpSel]>,                  ValuOps<    _,     _,     _, 0x2a0, 0x311, 0x311, 0x311>;
def V_XOR3_B32       : Vop3<I32, [I32, I32, I32]>,                      ValuOps<    _,     _,     _,     _, 0x178, 0x240, 0x240>, Commutes;
def V_AND_B16        : Vop3<I16, [I16, I16]>,                           ValuOps<    _,     _,     _,     _,     _, 0x362, 0x362>, Commutes;
def V_OR_B16         : Vop3<I16, [I16, I16]>,                           ValuOps<    _,     _,     _,     _,     _, 0x363, 0x363>, Commutes;
def V_XOR_B16        : Vop3<I16, [I16, I16]>,                           ValuOps<    _,     _,     _,     _,     _, 0x364, 0x364>, Commutes;

//--- Permutations of lanes

def V_PERMLANE16_B32      : ValuSpecial<VOP3, [Vop3PermuteByScalars]>, Ops<   _,    _,    _,    _, 0x377, 0x25b, 0x25b>;
def V_PERMLANEX16_B32     : ValuSpecial<VOP3, [Vop3PermuteByScalars]>, Ops<   _,    _,    _,    _, 0x378, 0x25c, 0x25c>;
def V_PERMLANE16_VAR_B32  : ValuSpecial<VOP3, [Vop3PermuteByVector]>,  Ops<   _,    _,    _,    _,     _,     _, 0x30f>;
def V_PERMLANEX16_VAR_B32 : ValuSpecial<VOP3, [Vop3PermuteByVector]>,  Ops<   _,    _,    _,    _,     _,     _, 0x310>;

//--- Transcendental functions of a scalar

class Vop3OfScalar<Data data> : ValuSpecial<VOP3, [Vop3Scalar<data>], [MODE]>;

def V_S_EXP_F32  : Vop3OfScalar<F32>, Ops<   _,    _,    _,    _,    _,    _, 0x280>;
def V_S_EXP_F16  : Vop3OfScalar<F16>, Ops<   _,    _,    _,    _,    _,    _, 0x281>;
def V_S_LOG_F32  : Vop3OfScalar<F32>, Ops<   _,    _,    _,    _,    _,    _, 0x282>;
def V_S_LOG_F16  : Vop3OfScalar<F16>, Ops<   _,    _,    _,    _,    _,    _, 0x283>;
def V_S_RCP_F32  : Vop3OfScalar<F32>, Ops<   _,    _,    _,    _,    _,    _, 0x284>;
def V_S_RCP_F16  : Vop3OfScalar<F16>, Ops<   _,    _,    _,    _,    _,    _, 0x285>;
def V_S_RSQ_F32  : Vop3OfScalar<F32>, Ops<   _,    _,    _,    _,    _,    _, 0x286>;
def V_S_RSQ_F16  : Vop3OfScalar<F16>, Ops<   _,    _,    _,    _,    _,    _, 0x287>;
def V_S_SQRT_F32 : Vop3OfScalar<F32>, Ops<   _,    _,    _,    _,    _,    _, 0x288>;
def V_S_SQRT_F16 : Vop3OfScalar<F16>, Ops<   _,    _,    _,    _,    _,    _, 0x289>;
