// Operations that only VOP3 has.

//--- Floating-point multiply-add

def V_MAD_LEGACY_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x140, gfx8 = 0x1c0, gfx10 = 0x140, gfx11 = _>, Commutes, Needs<HasMadF32>;
def V_MAD_F32        : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x141, gfx8 = 0x1c1, gfx10 = 0x141, gfx11 = _>, Commutes, Needs<HasMadF32>;
def V_FMA_F32        : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x14b, gfx8 = 0x1cb, gfx10 = 0x14b, gfx11 = 0x213>, Commutes;
def V_FMA_F64        : Vop3<F64, [F64, F64, F64]>,          ValuOps<gfx6 = 0x14c, gfx8 = 0x1cc, gfx10 = 0x14c, gfx11 = 0x214>, Commutes;
def V_MULLIT_F32     : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x150, gfx8 = _, gfx10 = 0x150, gfx11 = 0x218>;
def V_MAD_F16        : Vop3<F16, [F16, F16, F16]>,          ValuOps<gfx8 = 0x1ea, gfx9 = 0x203, gfx10 = _>,
                       Commutes, From<9, F16, [F16, F16, F16], [OpSel]>;
def V_FMA_F16        : Vop3<F16, [F16, F16, F16]>,          ValuOps<gfx8 = 0x1ee, gfx9 = 0x206, gfx10 = 0x34b, gfx11 = 0x248>,
                       Commutes, From<9, F16, [F16, F16, F16], [OpSel]>;
def V_MAD_LEGACY_F16 : Vop3<F16, [F16, F16, F16]>,          ValuOps<gfx9 = 0x1ea, gfx10 = _>,                                  Commutes;
def V_FMA_LEGACY_F16 : Vop3<F16, [F16, F16, F16]>,          ValuOps<gfx9 = 0x1ee, gfx10 = _>,                                  Commutes;
def V_FMA_LEGACY_F32 : Vop3<F32, [F32, F32, F32], [NoDpp]>, ValuOps<gfx10 = 0x140, gfx11 = 0x209>,
                       Commutes, Needs<(expr RDNA2)>, Since11<"v_fma_dx9_zero_f32">;

//--- Division and range reduction

def V_DIV_FIXUP_F32        : Vop3<F32, [F32, F32, F32], [NoDpp]>,           ValuOps<gfx6 = 0x15f, gfx8 = 0x1de, gfx10 = 0x15f, gfx11 = 0x227>;
def V_DIV_FIXUP_F64        : Vop3<F64, [F64, F64, F64]>,                    ValuOps<gfx6 = 0x160, gfx8 = 0x1df, gfx10 = 0x160, gfx11 = 0x228>;
def V_LDEXP_F64            : Vop3<F64, [F64, S32]>,                         ValuOps<gfx6 = 0x168, gfx8 = 0x284, gfx10 = 0x168, gfx11 = 0x32b>;
def V_DIV_SCALE_F32        : Vop3<F32, [F32, F32, F32], [MaskOut, NoDpp]>,  ValuOps<gfx6 = 0x16d, gfx8 = 0x1e0, gfx10 = 0x16d, gfx11 = 0x2fc>;
def V_DIV_SCALE_F64        : Vop3<F64, [F64, F64, F64], [MaskOut]>,         ValuOps<gfx6 = 0x16e, gfx8 = 0x1e1, gfx10 = 0x16e, gfx11 = 0x2fd>;
def V_DIV_FMAS_F32         : Vop3<F32, [F32, F32, F32], [ReadsVcc, NoDpp]>, ValuOps<gfx6 = 0x16f, gfx8 = 0x1e2, gfx10 = 0x16f, gfx11 = 0x237>;
def V_DIV_FMAS_F64         : Vop3<F64, [F64, F64, F64], [ReadsVcc]>,        ValuOps<gfx6 = 0x170, gfx8 = 0x1e3, gfx10 = 0x170, gfx11 = 0x238>;
def V_TRIG_PREOP_F64       : Vop3<F64, [F64, I32], [NoRowShare]>,           ValuOps<gfx6 = 0x174, gfx8 = 0x292, gfx10 = 0x174, gfx11 = 0x32f>;
def V_DIV_FIXUP_F16        : Vop3<F16, [F16, F16, F16]>,                    ValuOps<gfx8 = 0x1ef, gfx9 = 0x207, gfx10 = 0x35f, gfx11 = 0x254>,
                             From<9, F16, [F16, F16, F16], [OpSel]>;
def V_DIV_FIXUP_LEGACY_F16 : Vop3<F16, [F16, F16, F16]>,                    ValuOps<gfx9 = 0x1ef, gfx10 = _>;

//--- Cube maps

def V_CUBEID_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<gfx6 = 0x144, gfx8 = 0x1c4, gfx10 = 0x144, gfx11 = 0x20c>;
def V_CUBESC_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<gfx6 = 0x145, gfx8 = 0x1c5, gfx10 = 0x145, gfx11 = 0x20d>;
def V_CUBETC_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<gfx6 = 0x146, gfx8 = 0x1c6, gfx10 = 0x146, gfx11 = 0x20e>;
def V_CUBEMA_F32 : Vop3<F32, [F32, F32, F32]>, ValuOps<gfx6 = 0x147, gfx8 = 0x1c7, gfx10 = 0x147, gfx11 = 0x20f>;

//--- Floating-point minimum, maximum and median

def V_MIN3_F32   : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x151, gfx8 = 0x1d0, gfx10 = 0x151, gfx11 = 0x219, gfx12 = 0x229>,
                   Commutes, Since1170<"v_min3_num_f32">;
def V_MAX3_F32   : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x154, gfx8 = 0x1d3, gfx10 = 0x154, gfx11 = 0x21c, gfx12 = 0x22a>,
                   Commutes, Since1170<"v_max3_num_f32">;
def V_MED3_F32   : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx6 = 0x157, gfx8 = 0x1d6, gfx10 = 0x157, gfx11 = 0x21f, gfx1170 = 0x231, gfx12 = 0x231>,
                   Commutes, Since1170<"v_med3_num_f32">;
def V_MIN3_F16   : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx9 = 0x1f4, gfx10 = 0x351, gfx11 = 0x249, gfx12 = 0x22b>,
                   Commutes, Since1170<"v_min3_num_f16">;
def V_MAX3_F16   : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx9 = 0x1f7, gfx10 = 0x354, gfx11 = 0x24c, gfx12 = 0x22c>,
                   Commutes, Since1170<"v_max3_num_f16">;
def V_MED3_F16   : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx9 = 0x1fa, gfx10 = 0x357, gfx11 = 0x24f, gfx1170 = 0x232, gfx12 = 0x232>,
                   Commutes, Since1170<"v_med3_num_f16">;
def V_MAXMIN_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx11 = 0x25e, gfx12 = 0x269>, Commutes, Since1170<"v_maxmin_num_f32">;
def V_MINMAX_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx11 = 0x25f, gfx12 = 0x268>, Commutes, Since1170<"v_minmax_num_f32">;
def V_MAXMIN_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx11 = 0x260, gfx12 = 0x26b>, Commutes, Since1170<"v_maxmin_num_f16">;
def V_MINMAX_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx11 = 0x261, gfx12 = 0x26a>, Commutes, Since1170<"v_minmax_num_f16">;

//--- The same, propagating NaN

def V_MINIMUM3_F32       : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx9 = 0x2a8, gfx10 = _, gfx1170 = 0x22d, gfx12 = 0x22d>,
                           Commutes, Modeless, Needs<(or CDNA4, GFX1170Plus)>;
def V_MAXIMUM3_F32       : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx9 = 0x2a9, gfx10 = _, gfx1170 = 0x22e, gfx12 = 0x22e>,
                           Commutes, Modeless, Needs<(or CDNA4, GFX1170Plus)>;
def V_MINIMUM3_F16       : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx1170 = 0x22f, gfx12 = 0x22f>, Commutes, Modeless;
def V_MAXIMUM3_F16       : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx1170 = 0x230, gfx12 = 0x230>, Commutes, Modeless;
def V_MINIMUMMAXIMUM_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx1170 = 0x26c, gfx12 = 0x26c>, Commutes, Modeless;
def V_MAXIMUMMINIMUM_F32 : Vop3<F32, [F32, F32, F32]>,          ValuOps<gfx1170 = 0x26d, gfx12 = 0x26d>, Commutes, Modeless;
def V_MINIMUMMAXIMUM_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx1170 = 0x26e, gfx12 = 0x26e>, Commutes, Modeless;
def V_MAXIMUMMINIMUM_F16 : Vop3<F16, [F16, F16, F16], [OpSel]>, ValuOps<gfx1170 = 0x26f, gfx12 = 0x26f>, Commutes, Modeless;
def V_MINIMUM_F64        : Vop3<F64, [F64, F64]>,               ValuOps<gfx1170 = 0x341, gfx12 = 0x341>, Commutes, Modeless;
def V_MAXIMUM_F64        : Vop3<F64, [F64, F64]>,               ValuOps<gfx1170 = 0x342, gfx12 = 0x342>, Commutes, Modeless;
def V_MINIMUM_F32        : Vop3<F32, [F32, F32]>,               ValuOps<gfx1170 = 0x365, gfx12 = 0x365>, Commutes, Modeless;
def V_MAXIMUM_F32        : Vop3<F32, [F32, F32]>,               ValuOps<gfx1170 = 0x366, gfx12 = 0x366>, Commutes, Modeless;
def V_MINIMUM_F16        : Vop3<F16, [F16, F16], [OpSel]>,      ValuOps<gfx1170 = 0x367, gfx12 = 0x367>, Commutes, Modeless;
def V_MAXIMUM_F16        : Vop3<F16, [F16, F16], [OpSel]>,      ValuOps<gfx1170 = 0x368, gfx12 = 0x368>, Commutes, Modeless;

//--- Integer minimum, maximum and median

def V_MIN3_I32   : Vop3<S32, [S32, S32, S32]>,                  ValuOps<gfx6 = 0x152, gfx8 = 0x1d1, gfx10 = 0x152, gfx11 = 0x21a>, Commutes;
def V_MIN3_U32   : Vop3<I32, [I32, I32, I32]>,                  ValuOps<gfx6 = 0x153, gfx8 = 0x1d2, gfx10 = 0x153, gfx11 = 0x21b>, Commutes;
def V_MAX3_I32   : Vop3<S32, [S32, S32, S32]>,                  ValuOps<gfx6 = 0x155, gfx8 = 0x1d4, gfx10 = 0x155, gfx11 = 0x21d>, Commutes;
def V_MAX3_U32   : Vop3<I32, [I32, I32, I32]>,                  ValuOps<gfx6 = 0x156, gfx8 = 0x1d5, gfx10 = 0x156, gfx11 = 0x21e>, Commutes;
def V_MED3_I32   : Vop3<S32, [S32, S32, S32]>,                  ValuOps<gfx6 = 0x158, gfx8 = 0x1d7, gfx10 = 0x158, gfx11 = 0x220>, Commutes;
def V_MED3_U32   : Vop3<I32, [I32, I32, I32]>,                  ValuOps<gfx6 = 0x159, gfx8 = 0x1d8, gfx10 = 0x159, gfx11 = 0x221>, Commutes;
def V_MIN3_I16   : Vop3<S16, [S16, S16, S16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x1f5, gfx10 = 0x352, gfx11 = 0x24a>,               Commutes;
def V_MIN3_U16   : Vop3<I16, [I16, I16, I16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x1f6, gfx10 = 0x353, gfx11 = 0x24b>,               Commutes;
def V_MAX3_I16   : Vop3<S16, [S16, S16, S16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x1f8, gfx10 = 0x355, gfx11 = 0x24d>,               Commutes;
def V_MAX3_U16   : Vop3<I16, [I16, I16, I16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x1f9, gfx10 = 0x356, gfx11 = 0x24e>,               Commutes;
def V_MED3_I16   : Vop3<S16, [S16, S16, S16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x1fb, gfx10 = 0x358, gfx11 = 0x250>,               Commutes;
def V_MED3_U16   : Vop3<I16, [I16, I16, I16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x1fc, gfx10 = 0x359, gfx11 = 0x251>,               Commutes;
def V_MAXMIN_U32 : Vop3<I32, [I32, I32, I32]>,                  ValuOps<gfx11 = 0x262>,                                            Commutes;
def V_MINMAX_U32 : Vop3<I32, [I32, I32, I32]>,                  ValuOps<gfx11 = 0x263>,                                            Commutes;
def V_MAXMIN_I32 : Vop3<S32, [S32, S32, S32]>,                  ValuOps<gfx11 = 0x264>,                                            Commutes;
def V_MINMAX_I32 : Vop3<S32, [S32, S32, S32]>,                  ValuOps<gfx11 = 0x265>,                                            Commutes;
def V_MIN_U64    : Vop3<I64, [I64, I64]>,                       ValuOps<gfx1250 = 0x318>,                                          Commutes;
def V_MAX_U64    : Vop3<I64, [I64, I64]>,                       ValuOps<gfx1250 = 0x319>,                                          Commutes;
def V_MIN_I64    : Vop3<S64, [S64, S64]>,                       ValuOps<gfx1250 = 0x31a>,                                          Commutes;
def V_MAX_I64    : Vop3<S64, [S64, S64]>,                       ValuOps<gfx1250 = 0x31b>,                                          Commutes;

def V_ADD_MAX_I32 : Vop3<S32, [S32, S32, S32], [Clamps]>, ValuOps<gfx1250 = 0x25e>, Commutes;
def V_ADD_MAX_U32 : Vop3<I32, [I32, I32, I32], [Clamps]>, ValuOps<gfx1250 = 0x25f>, Commutes;
def V_ADD_MIN_I32 : Vop3<S32, [S32, S32, S32], [Clamps]>, ValuOps<gfx1250 = 0x260>, Commutes;
def V_ADD_MIN_U32 : Vop3<I32, [I32, I32, I32], [Clamps]>, ValuOps<gfx1250 = 0x261>, Commutes;

//--- Integer addition

def V_XAD_U32      : Vop3<I32, [I32, I32, I32]>,             ValuOps<gfx9 = 0x1f3, gfx10 = 0x345, gfx11 = 0x245>,
                     Commutes, Spelled<[Alias<GFX11Plus, "v_xor_add_u32">]>;
def V_LSHL_ADD_U32 : Vop3<I32, [I32, I32, I32]>,             ValuOps<gfx9 = 0x1fd, gfx10 = 0x346, gfx11 = 0x246>;
def V_ADD_LSHL_U32 : Vop3<I32, [I32, I32, I32]>,             ValuOps<gfx9 = 0x1fe, gfx10 = 0x347, gfx11 = 0x247>, Commutes;
def V_ADD3_U32     : Vop3<I32, [I32, I32, I32]>,             ValuOps<gfx9 = 0x1ff, gfx10 = 0x36d, gfx11 = 0x255>,
                     Commutes, Spelled<[Alias<GFX11Plus, "v_add3_nc_u32">]>;
def V_LSHL_ADD_U64 : Vop3<I64, [I64, I32, I64]>,             ValuOps<gfx9 = 0x208, gfx10 = _, gfx1250 = 0x252>,   Needs<(or CDNA3, GFX1250Plus)>;
def V_ADD_I32      : Vop3<S32, [S32, S32], [Clamps]>,        ValuOps<gfx9 = 0x29c, gfx10 = 0x37f, gfx11 = 0x326>,
                     Commutes, ValuCarrylessNames<"v_add_i32", "v_add_nc_i32">;
def V_SUB_I32      : Vop3<S32, [S32, S32], [Clamps]>,        ValuOps<gfx9 = 0x29d, gfx10 = 0x376, gfx11 = 0x325>,
                     ValuCarrylessNames<"v_sub_i32", "v_sub_nc_i32">;
def V_ADD_I16      : Vop3<S16, [S16, S16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x29e, gfx10 = 0x30d>,
                     Commutes, Spelled<[Rename<GFX10Plus, "v_add_nc_i16", true>]>;
def V_SUB_I16      : Vop3<S16, [S16, S16], [Clamps, OpSel]>, ValuOps<gfx9 = 0x29f, gfx10 = 0x30e>, Spelled<[Rename<GFX10Plus, "v_sub_nc_i16", true>]>;
def V_ADD_NC_U16   : Vop3<I16, [I16, I16], [Clamps, OpSel]>, ValuOps<gfx10 = 0x303>,                              Commutes;
def V_SUB_NC_U16   : Vop3<I16, [I16, I16], [Clamps, OpSel]>, ValuOps<gfx10 = 0x304>;

//--- Integer multiplication

def V_MAD_I32_I24    : Vop3<S32, [S32, S32, S32], [Clamps]>,          ValuOps<gfx6 = 0x142, gfx8 = 0x1c2, gfx10 = 0x142, gfx11 = 0x20a>, Commutes;
def V_MAD_U32_U24    : Vop3<I32, [I32, I32, I32], [Clamps]>,          ValuOps<gfx6 = 0x143, gfx8 = 0x1c3, gfx10 = 0x143, gfx11 = 0x20b>, Commutes;
def V_MUL_LO_U32     : Vop3<I32, [I32, I32], [NoDpp, RowShare]>,      ValuOps<gfx6 = 0x169, gfx8 = 0x285, gfx10 = 0x169, gfx11 = 0x32c>,
                       Commutes, Spelled<[Alias<GFX8To9, "v_mul_lo_i32">]>;
def V_MUL_HI_U32     : Vop3<I32, [I32, I32], [NoDpp, RowShare]>,      ValuOps<gfx6 = 0x16a, gfx8 = 0x286, gfx10 = 0x16a, gfx11 = 0x32d>, Commutes;
def V_MUL_LO_I32     : Vop3<S32, [S32, S32]>,                         ValuOps<gfx6 = 0x16b, gfx8 = _, gfx10 = 0x16b, gfx11 = _>,
                       Commutes, Needs<(not RDNA2)>;
def V_MUL_HI_I32     : Vop3<S32, [S32, S32], [NoDpp, RowShare]>,      ValuOps<gfx6 = 0x16c, gfx8 = 0x287, gfx10 = 0x16c, gfx11 = 0x32e>, Commutes;
def V_MAD_U64_U32    : Vop3<I64, [I32, I32, I64], [Clamps, MaskOut]>, ValuOps<gfx7 = 0x176, gfx8 = 0x1e8, gfx10 = 0x176, gfx11 = 0x2fe>,
                       Commutes, Since12<"v_mad_co_u64_u32">;
def V_MAD_I64_I32    : Vop3<S64, [S32, S32, S64], [Clamps, MaskOut]>, ValuOps<gfx7 = 0x177, gfx8 = 0x1e9, gfx10 = 0x177, gfx11 = 0x2ff>,
                       Commutes, Since12<"v_mad_co_i64_i32">;
def V_MAD_U16        : Vop3<I16, [I16, I16, I16], [Clamps]>,          ValuOps<gfx8 = 0x1eb, gfx9 = 0x204, gfx10 = 0x340, gfx11 = 0x241>,
                       Commutes, From<9, I16, [I16, I16, I16], [Clamps, OpSel]>;
def V_MAD_I16        : Vop3<S16, [S16, S16, S16], [Clamps]>,          ValuOps<gfx8 = 0x1ec, gfx9 = 0x205, gfx10 = 0x35e, gfx11 = 0x253>,
                       Commutes, From<9, S16, [S16, S16, S16], [Clamps, OpSel]>;
def V_MAD_LEGACY_U16 : Vop3<I16, [I16, I16, I16], [Clamps]>,          ValuOps<gfx9 = 0x1eb, gfx10 = _>,                                  Commutes;
def V_MAD_LEGACY_I16 : Vop3<S16, [S16, S16, S16], [Clamps]>,          ValuOps<gfx9 = 0x1ec, gfx10 = _>,                                  Commutes;
def V_MAD_U32_U16    : Vop3<I32, [I16, I16, I32], [Clamps, OpSel]>,   ValuOps<gfx9 = 0x1f1, gfx10 = 0x373, gfx11 = 0x259>,               Commutes;
def V_MAD_I32_I16    : Vop3<S32, [S16, S16, S32], [Clamps, OpSel]>,   ValuOps<gfx9 = 0x1f2, gfx10 = 0x375, gfx11 = 0x25a>,               Commutes;
def V_MAD_U32        : Vop3<I32, [I32, I32, I32], [NoDpp, RowShare]>, ValuOps<gfx1250 = 0x235>,                                          Commutes;
def V_MAD_NC_U64_U32 : Vop3<I64, [I32, I32, I64], [Clamps]>,          ValuOps<gfx1250 = 0x2fa>,                                          Commutes;
def V_MAD_NC_I64_I32 : Vop3<S64, [S32, S32, S64], [Clamps]>,          ValuOps<gfx1250 = 0x2fb>,                                          Commutes;

//--- Sums of absolute differences, and averages

def V_LERP_U8         : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx6 = 0x14d, gfx8 = 0x1cd, gfx10 = 0x14d, gfx11 = 0x215>;
def V_SAD_U8          : Vop3<I32, [I32, I32, I32], [Clamps]>,             ValuOps<gfx6 = 0x15a, gfx8 = 0x1d9, gfx10 = 0x15a, gfx11 = 0x222>, Commutes;
def V_SAD_HI_U8       : Vop3<I32, [I32, I32, I32], [Clamps]>,             ValuOps<gfx6 = 0x15b, gfx8 = 0x1da, gfx10 = 0x15b, gfx11 = 0x223>, Commutes;
def V_SAD_U16         : Vop3<I32, [I32, I32, I32], [Clamps]>,             ValuOps<gfx6 = 0x15c, gfx8 = 0x1db, gfx10 = 0x15c, gfx11 = 0x224>, Commutes;
def V_SAD_U32         : Vop3<I32, [I32, I32, I32], [Clamps]>,             ValuOps<gfx6 = 0x15d, gfx8 = 0x1dc, gfx10 = 0x15d, gfx11 = 0x225>, Commutes;
def V_MSAD_U8         : Vop3<I32, [I32, I32, I32], [Clamps]>,             ValuOps<gfx6 = 0x171, gfx8 = 0x1e4, gfx10 = 0x171, gfx11 = 0x239>;
def V_MQSAD_PK_U16_U8 : Vop3<I64, [I64, I32, I64], [Clamps, NoRowShare]>, ValuOps<gfx6 = 0x173, gfx8 = 0x1e6, gfx10 = 0x173, gfx11 = 0x23b>;
def V_QSAD_PK_U16_U8  : Vop3<I64, [I64, I32, I64], [Clamps, NoRowShare]>, ValuOps<gfx7 = 0x172, gfx8 = 0x1e5, gfx10 = 0x172, gfx11 = 0x23a>;
def V_MQSAD_U32_U8    : Vop3<V4I32, [I64, I32, V4I32], [Clamps]>,         ValuOps<gfx7 = 0x175, gfx8 = 0x1e7, gfx10 = 0x175, gfx11 = 0x23d>;

//--- Dot products

def V_DOT2_F16_F16   : Vop3<F16, [V2F16, V2F16, F16], [Exact, OpSel16]>,     ValuOps<gfx11 = 0x266, gfx1250 = _>, Commutes;
def V_DOT2_BF16_BF16 : Vop3<BF16, [V2BF16, V2BF16, BF16], [Exact, OpSel16]>, ValuOps<gfx11 = 0x267, gfx1250 = _>, Commutes;

//--- Funnel shifts

// From GFX11 on, the shift is a 16-bit operand.
class Vop3Align : Vop3<I32, [I32, I32, I32]> {
  let Changes = [ValuChange<9,  ValuProfile<[I32], [I32, I32, I32], [Clamps, OpSel]>>,
                 ValuChange<11, ValuProfile<[I32], [I32, I32, I16], [Clamps, OpSel]>>];
}

def V_ALIGNBIT_B32  : Vop3Align, ValuOps<gfx6 = 0x14e, gfx8 = 0x1ce, gfx10 = 0x14e, gfx11 = 0x216>;
def V_ALIGNBYTE_B32 : Vop3Align, ValuOps<gfx6 = 0x14f, gfx8 = 0x1cf, gfx10 = 0x14f, gfx11 = 0x217>;

//--- Bit fields and logic

def V_BFE_U32        : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx6 = 0x148, gfx8 = 0x1c8, gfx10 = 0x148, gfx11 = 0x210>;
def V_BFE_I32        : Vop3<S32, [S32, I32, I32]>,                       ValuOps<gfx6 = 0x149, gfx8 = 0x1c9, gfx10 = 0x149, gfx11 = 0x211>;
def V_BFI_B32        : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx6 = 0x14a, gfx8 = 0x1ca, gfx10 = 0x14a, gfx11 = 0x212>;
def V_PERM_B32       : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx8 = 0x1ed, gfx10 = 0x344, gfx11 = 0x244>;
def V_LSHL_OR_B32    : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx9 = 0x200, gfx10 = 0x36f, gfx11 = 0x256>;
def V_AND_OR_B32     : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx9 = 0x201, gfx10 = 0x371, gfx11 = 0x257>, Commutes;
def V_OR3_B32        : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx9 = 0x202, gfx10 = 0x372, gfx11 = 0x258>, Commutes;
def V_BITOP3_B16     : Vop3<I16, [I16, I16, I16], [OpSel, TruthTable]>,  ValuOps<gfx9 = 0x233, gfx10 = _, gfx1250 = 0x233>,
                       Needs<(or CDNA4, GFX1250Plus)>;
def V_BITOP3_B32     : Vop3<I32, [I32, I32, I32], [TruthTable]>,         ValuOps<gfx9 = 0x234, gfx10 = _, gfx1250 = 0x234>,
                       Needs<(or CDNA4, GFX1250Plus)>;
def V_ASHR_PK_I8_I32 : Vop3<S16, [S32, S32, I32], [OpSel, NamesWholes]>, ValuOps<gfx9 = 0x265, gfx10 = _, gfx1250 = 0x290>,
                       Needs<(or CDNA4, GFX1250Plus)>;
def V_ASHR_PK_U8_I32 : Vop3<I16, [S32, S32, I32], [OpSel, NamesWholes]>, ValuOps<gfx9 = 0x266, gfx10 = _, gfx1250 = 0x291>,
                       Needs<(or CDNA4, GFX1250Plus)>;
def V_PACK_B32_F16   : Vop3<I32, [F16, F16], [OpSel]>,                   ValuOps<gfx9 = 0x2a0, gfx10 = 0x311>;
def V_XOR3_B32       : Vop3<I32, [I32, I32, I32]>,                       ValuOps<gfx10 = 0x178, gfx11 = 0x240>,               Commutes;
def V_AND_B16        : Vop3<I16, [I16, I16]>,                            ValuOps<gfx11 = 0x362>,                              Commutes;
def V_OR_B16         : Vop3<I16, [I16, I16]>,                            ValuOps<gfx11 = 0x363>,                              Commutes;
def V_XOR_B16        : Vop3<I16, [I16, I16]>,                            ValuOps<gfx11 = 0x364>,                              Commutes;

//--- Sixteen look-ups in a table: the first two sources hold its entries, and the third the 4-bit indices

def V_PERM_PK16_B4_U4 : Vop3<V2I32, [I32, I32, V2I32], [NoRowShare]>, ValuOps<gfx1250 = 0x23f>;
def V_PERM_PK16_B6_U4 : Vop3<V3I32, [I32, I64, V2I32]>,               ValuOps<gfx1250 = 0x242>;
def V_PERM_PK16_B8_U4 : Vop3<V4I32, [I64, I64, V2I32]>,               ValuOps<gfx1250 = 0x243>;

//--- Permutations of lanes

def V_PERMLANE16_B32       : ValuSpecial<VOP3, [Vop3PermuteByScalars]>, Ops<gfx10 = 0x377, gfx11 = 0x25b>;
def V_PERMLANEX16_B32      : ValuSpecial<VOP3, [Vop3PermuteByScalars]>, Ops<gfx10 = 0x378, gfx11 = 0x25c>;
def V_PERMLANE16_VAR_B32   : ValuSpecial<VOP3, [Vop3PermuteByVector]>,  Ops<gfx12 = 0x30f>;
def V_PERMLANEX16_VAR_B32  : ValuSpecial<VOP3, [Vop3PermuteByVector]>,  Ops<gfx12 = 0x310>;
def V_PERMLANE_BCAST_B32   : ValuSpecial<VOP3, [Vop3LaneGroups<3>]>,    Ops<gfx1250 = 0x270>;
def V_PERMLANE_UP_B32      : ValuSpecial<VOP3, [Vop3LaneGroups<3>]>,    Ops<gfx1250 = 0x271>;
def V_PERMLANE_DOWN_B32    : ValuSpecial<VOP3, [Vop3LaneGroups<3>]>,    Ops<gfx1250 = 0x272>;
def V_PERMLANE_XOR_B32     : ValuSpecial<VOP3, [Vop3LaneGroups<3>]>,    Ops<gfx1250 = 0x273>;
def V_PERMLANE_IDX_GEN_B32 : ValuSpecial<VOP3, [Vop3LaneGroups<2>]>,    Ops<gfx1250 = 0x314>;

//--- Transcendental functions of a scalar

class Vop3OfScalar<Data data> : ValuSpecial<VOP3, [Vop3Scalar<data>], [MODE]>;

def V_S_EXP_F32  : Vop3OfScalar<F32>, Ops<gfx12 = 0x280>;
def V_S_EXP_F16  : Vop3OfScalar<F16>, Ops<gfx12 = 0x281>;
def V_S_LOG_F32  : Vop3OfScalar<F32>, Ops<gfx12 = 0x282>;
def V_S_LOG_F16  : Vop3OfScalar<F16>, Ops<gfx12 = 0x283>;
def V_S_RCP_F32  : Vop3OfScalar<F32>, Ops<gfx12 = 0x284>;
def V_S_RCP_F16  : Vop3OfScalar<F16>, Ops<gfx12 = 0x285>;
def V_S_RSQ_F32  : Vop3OfScalar<F32>, Ops<gfx12 = 0x286>;
def V_S_RSQ_F16  : Vop3OfScalar<F16>, Ops<gfx12 = 0x287>;
def V_S_SQRT_F32 : Vop3OfScalar<F32>, Ops<gfx12 = 0x288>;
def V_S_SQRT_F16 : Vop3OfScalar<F16>, Ops<gfx12 = 0x289>;
