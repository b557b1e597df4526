// Conversions between types.
// The columns are GFX6, GFX7, GFX8, GFX9, GFX10, GFX11 and GFX12.

//--- One value

def V_CVT_I32_F64      : Vop1<S32, [F64], [Scales]>, ValuOps<0x03, 0x03, 0x03, 0x03, 0x03, 0x03, 0x03>;
def V_CVT_F64_I32      : Vop1<F64, [S32]>,           ValuOps<0x04, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04>;
def V_CVT_F32_I32      : Vop1<F32, [S32]>,           ValuOps<0x05, 0x05, 0x05, 0x05, 0x05, 0x05, 0x05>;
def V_CVT_F32_U32      : Vop1<F32, [I32]>,           ValuOps<0x06, 0x06, 0x06, 0x06, 0x06, 0x06, 0x06>;
def V_CVT_U32_F32      : Vop1<I32, [F32], [Scales]>, ValuOps<0x07, 0x07, 0x07, 0x07, 0x07, 0x07, 0x07>;
def V_CVT_I32_F32      : Vop1<S32, [F32], [Scales]>, ValuOps<0x08, 0x08, 0x08, 0x08, 0x08, 0x08, 0x08>;
def V_CVT_F16_F32      : Vop1<F16, [F32]>,           ValuOps<0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a>;
def V_CVT_F32_F16      : Vop1<F32, [F16]>,           ValuOps<0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b>;
def V_CVT_RPI_I32_F32  : Vop1<S32, [F32]>,           ValuOps<0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c>, Modeless, Since11<"v_cvt_nearest_i32_f32">;
def V_CVT_FLR_I32_F32  : Vop1<S32, [F32]>,           ValuOps<0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d>, Modeless, Since11<"v_cvt_floor_i32_f32">;
def V_CVT_OFF_F32_I4   : Vop1<F32, [S32]>,           ValuOps<0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e>, Modeless;
def V_CVT_F32_F64      : Vop1<F32, [F64]>,           ValuOps<0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f>;
def V_CVT_F64_F32      : Vop1<F64, [F32]>,           ValuOps<0x10, 0x10, 0x10, 0x10, 0x10, 0x10, 0x10>;
def V_CVT_F32_UBYTE0   : Vop1<F32, [I32]>,           ValuOps<0x11, 0x11, 0x11, 0x11, 0x11, 0x11, 0x11>, Modeless;
def V_CVT_F32_UBYTE1   : Vop1<F32, [I32]>,           ValuOps<0x12, 0x12, 0x12, 0x12, 0x12, 0x12, 0x12>, Modeless;
def V_CVT_F32_UBYTE2   : Vop1<F32, [I32]>,           ValuOps<0x13, 0x13, 0x13, 0x13, 0x13, 0x13, 0x13>, Modeless;
def V_CVT_F32_UBYTE3   : Vop1<F32, [I32]>,           ValuOps<0x14, 0x14, 0x14, 0x14, 0x14, 0x14, 0x14>, Modeless;
def V_CVT_U32_F64      : Vop1<I32, [F64], [Scales]>, ValuOps<0x15, 0x15, 0x15, 0x15, 0x15, 0x15, 0x15>;
def V_CVT_F64_U32      : Vop1<F64, [I32]>,           ValuOps<0x16, 0x16, 0x16, 0x16, 0x16, 0x16, 0x16>;
def V_CVT_F16_U16      : Vop1<F16, [I16]>,           ValuOps<   _,    _, 0x39, 0x39, 0x50, 0x50, 0x50>;
def V_CVT_F16_I16      : Vop1<F16, [S16]>,           ValuOps<   _,    _, 0x3a, 0x3a, 0x51, 0x51, 0x51>;
def V_CVT_U16_F16      : Vop1<I16, [F16], [Scales]>, ValuOps<   _,    _, 0x3b, 0x3b, 0x52, 0x52, 0x52>;
def V_CVT_I16_F16      : Vop1<S16, [F16], [Scales]>, ValuOps<   _,    _, 0x3c, 0x3c, 0x53, 0x53, 0x53>;
def V_CVT_NORM_I16_F16 : Vop1<S16, [F16], [Scales]>, ValuOps<   _,    _,    _, 0x4d, 0x63, 0x63, 0x63>;
def V_CVT_NORM_U16_F16 : Vop1<I16, [F16], [Scales]>, ValuOps<   _,    _,    _, 0x4e, 0x64, 0x64, 0x64>;
def V_CVT_F32_BF16     : Vop1<F32, [BF16]>,          ValuOps<   _,    _,    _, 0x5b,    _,    _,    _>, Needs<(expr CDNA4)>;
def V_CVT_I32_I16      : Vop1<S32, [S16]>,           ValuOps<   _,    _,    _,    _,    _, 0x6a, 0x6a>;
def V_CVT_U32_U16      : Vop1<I32, [I16]>,           ValuOps<   _,    _,    _,    _,    _, 0x6b, 0x6b>;

//--- Packing

def V_CVT_PKACCUM_U8_F32 : Vop2<I32, [F32, I32], [Merges]>,  ValuOps< 0x2c,  0x2c, 0x1f0, 0x1f0,     _,     _,     _>;
def V_CVT_PKNORM_I16_F32 : Vop2<V2S16, [F32, F32]>,          ValuOps< 0x2d,  0x2d, 0x294, 0x294, 0x368, 0x321, 0x321>, Modeless,
                           Since11<"v_cvt_pk_norm_i16_f32">;
def V_CVT_PKNORM_U16_F32 : Vop2<V2I16, [F32, F32]>,          ValuOps< 0x2e,  0x2e, 0x295, 0x295, 0x369, 0x322, 0x322>, Modeless,
                           Since11<"v_cvt_pk_norm_u16_f32">;
def V_CVT_PKRTZ_F16_F32  : Vop2<V2F16, [F32, F32]>,          ValuOps< 0x2f,  0x2f, 0x296, 0x296,  0x2f,  0x2f,  0x2f>, Since11<"v_cvt_pk_rtz_f16_f32">;
def V_CVT_PK_U16_U32     : Vop2<V2I16, [I32, I32]>,          ValuOps< 0x30,  0x30, 0x297, 0x297, 0x36a, 0x323, 0x323>;
def V_CVT_PK_I16_I32     : Vop2<V2S16, [S32, S32]>,          ValuOps< 0x31,  0x31, 0x298, 0x298, 0x36b, 0x324, 0x324>;
def V_CVT_PK_U8_F32      : Vop3<I32, [F32, I32, I32]>,       ValuOps<0x15e, 0x15e, 0x1dd, 0x1dd, 0x15e, 0x226, 0x226>;
def V_CVT_PK_F16_F32     : Vop3<V2F16, [F32, F32]>,          ValuOps<    _,     _,     _, 0x267,     _,     _,     _>, Modeless, Needs<(expr CDNA4)>;
def V_CVT_PK_BF16_F32    : Vop3<V2BF16, [F32, F32]>,         ValuOps<    _,     _,     _, 0x268,     _,     _,     _>, Modeless, Needs<(expr CDNA4)>;
def V_CVT_PKNORM_I16_F16 : Vop3<V2S16, [F16, F16], [OpSel]>, ValuOps<    _,     _,     _, 0x299, 0x312, 0x312, 0x312>, Since11<"v_cvt_pk_norm_i16_f16">;
def V_CVT_PKNORM_U16_F16 : Vop3<V2I16, [F16, F16], [OpSel]>, ValuOps<    _,     _,     _, 0x29a, 0x313, 0x313, 0x313>, Since11<"v_cvt_pk_norm_u16_f16">;
def V_CVT_PK_I16_F32     : Vop3<V2S16, [F32, F32]>,          ValuOps<    _,     _,     _,     _,     _, 0x306, 0x306>;
def V_CVT_PK_U16_F32     : Vop3<V2I16, [F32, F32]>,          ValuOps<    _,     _,     _,     _,     _, 0x307, 0x307>;

//--- Stochastic rounding

def V_CVT_SR_F16_F32  : Vop3<F16, [F32, I32], [Exact, OpSel, Merges]>,  ValuOps<   _,    _,    _, 0x2a6,    _,    _,    _>, Needs<(expr CDNA4)>;
def V_CVT_SR_BF16_F32 : Vop3<BF16, [F32, I32], [Exact, OpSel, Merges]>, ValuOps<   _,    _,    _, 0x2a7,    _,    _,    _>, Needs<(expr CDNA4)>;

//--- 8-bit floating-point numbers

def V_CVT_F32_FP8    : Vop1<F32, [I32], [SdwaUnpacks]>,                   ValuOps<   _,    _,    _,  0x54,    _,    _,  0x6c>, Needs<(or Fp8, GFX12)>,
                       From<12, F32, [I32], [Exact, SourceByte]>;
def V_CVT_F32_BF8    : Vop1<F32, [I32], [SdwaUnpacks]>,                   ValuOps<   _,    _,    _,  0x55,    _,    _,  0x6d>, Needs<(or Fp8, GFX12)>,
                       From<12, F32, [I32], [Exact, SourceByte]>;
def V_CVT_PK_F32_FP8 : Vop1<V2F32, [I32], [SdwaUnpacks]>,                 ValuOps<   _,    _,    _,  0x56,    _,    _,  0x6e>, Needs<(or Fp8, GFX12)>,
                       From<12, V2F32, [B16], [Exact, OpSel]>;
def V_CVT_PK_F32_BF8 : Vop1<V2F32, [I32], [SdwaUnpacks]>,                 ValuOps<   _,    _,    _,  0x57,    _,    _,  0x6f>, Needs<(or Fp8, GFX12)>,
                       From<12, V2F32, [B16], [Exact, OpSel]>;
def V_CVT_PK_FP8_F32 : Vop3<I16, [F32, F32], [Exact, OpSel, Merges]>,     ValuOps<   _,    _,    _, 0x2a2,    _,    _, 0x369>, Needs<(or Fp8, GFX12)>;
def V_CVT_PK_BF8_F32 : Vop3<I16, [F32, F32], [Exact, OpSel, Merges]>,     ValuOps<   _,    _,    _, 0x2a3,    _,    _, 0x36a>, Needs<(or Fp8, GFX12)>;
def V_CVT_SR_FP8_F32 : Vop3<I32, [F32, I32], [Exact, Selector4, Merges]>, ValuOps<   _,    _,    _, 0x2a4,    _,    _, 0x36b>, Needs<(or Fp8, GFX12)>,
                       From<12, I32, [F32, I32], [Exact, Merges, ResultByte]>;
def V_CVT_SR_BF8_F32 : Vop3<I32, [F32, I32], [Exact, Selector4, Merges]>, ValuOps<   _,    _,    _, 0x2a5,    _,    _, 0x36c>, Needs<(or Fp8, GFX12)>,
                       From<12, I32, [F32, I32], [Exact, Merges, ResultByte]>;

//--- Conversions with a scale, on CDNA 4

// The last source is the scale.
class Vop3Scaled<int opcode, Data result, list<Data> sources, list<ValuTrait> traits = []>
    : Vop3<result, !listconcat(sources, [F32]), !listconcat([Exact], traits)>, ValuOps<_, _, _, opcode, _, _, _>,
      Needs<(expr CDNA4)>;

def V_CVT_SCALEF32_PK_FP8_F32       : Vop3Scaled<0x235, V2I16, [F32, F32], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_BF8_F32       : Vop3Scaled<0x236, V2I16, [F32, F32], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_FP8_F32       : Vop3Scaled<0x237, I32, [F32, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_BF8_F32       : Vop3Scaled<0x238, I32, [F32, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_F32_FP8       : Vop3Scaled<0x239, V2F32, [I32], [Selector3]>;
def V_CVT_SCALEF32_PK_F32_BF8       : Vop3Scaled<0x23a, V2F32, [I32], [Selector3]>;
def V_CVT_SCALEF32_F32_FP8          : Vop3Scaled<0x23b, F32, [I32], [Selector3]>;
def V_CVT_SCALEF32_F32_BF8          : Vop3Scaled<0x23c, F32, [I32], [Selector3]>;
def V_CVT_SCALEF32_PK_FP4_F32       : Vop3Scaled<0x23d, I32, [F32, F32], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_PK_FP4_F32    : Vop3Scaled<0x23e, I32, [V2F32, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_F32_FP4       : Vop3Scaled<0x23f, V2F32, [I32], [Selector3]>;
def V_CVT_SCALEF32_PK_FP8_F16       : Vop3Scaled<0x240, V2I16, [V2F16], [Selector3, Merges]>;
def V_CVT_SCALEF32_PK_BF8_F16       : Vop3Scaled<0x241, V2I16, [V2F16], [Selector3, Merges]>;
def V_CVT_SCALEF32_SR_FP8_F16       : Vop3Scaled<0x242, I32, [F16, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_BF8_F16       : Vop3Scaled<0x243, I32, [F16, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_FP8_BF16      : Vop3Scaled<0x244, V2I16, [V2BF16], [Selector3, Merges]>;
def V_CVT_SCALEF32_PK_BF8_BF16      : Vop3Scaled<0x245, V2I16, [V2BF16], [Selector3, Merges]>;
def V_CVT_SCALEF32_SR_FP8_BF16      : Vop3Scaled<0x246, I32, [BF16, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_BF8_BF16      : Vop3Scaled<0x247, I32, [BF16, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_F16_FP8       : Vop3Scaled<0x248, V2F16, [I32], [Selector3]>;
def V_CVT_SCALEF32_PK_F16_BF8       : Vop3Scaled<0x249, V2F16, [I32], [Selector3]>;
def V_CVT_SCALEF32_F16_FP8          : Vop3Scaled<0x24a, V2F16, [I32], [Selector3, Merges]>;
def V_CVT_SCALEF32_F16_BF8          : Vop3Scaled<0x24b, V2F16, [I32], [Selector3, Merges]>;
def V_CVT_SCALEF32_PK_FP4_F16       : Vop3Scaled<0x24c, I32, [V2F16], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_FP4_BF16      : Vop3Scaled<0x24d, I32, [V2BF16], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_PK_FP4_F16    : Vop3Scaled<0x24e, I32, [V2F16, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_SR_PK_FP4_BF16   : Vop3Scaled<0x24f, I32, [V2BF16, I32], [Selector4, Merges]>;
def V_CVT_SCALEF32_PK_F16_FP4       : Vop3Scaled<0x250, V2F16, [I32], [Selector3]>;
def V_CVT_SCALEF32_PK_BF16_FP4      : Vop3Scaled<0x251, V2BF16, [I32], [Selector3]>;
def V_CVT_SCALEF32_2XPK16_FP6_F32   : Vop3Scaled<0x252, V6I32, [V16F32, V16F32]>;
def V_CVT_SCALEF32_2XPK16_BF6_F32   : Vop3Scaled<0x253, V6I32, [V16F32, V16F32]>;
def V_CVT_SCALEF32_SR_PK32_FP6_F32  : Vop3Scaled<0x254, V6I32, [V32F32, I32]>;
def V_CVT_SCALEF32_SR_PK32_BF6_F32  : Vop3Scaled<0x255, V6I32, [V32F32, I32]>;
def V_CVT_SCALEF32_PK32_F32_FP6     : Vop3Scaled<0x256, V32F32, [V6I32]>;
def V_CVT_SCALEF32_PK32_F32_BF6     : Vop3Scaled<0x257, V32F32, [V6I32]>;
def V_CVT_SCALEF32_PK32_FP6_F16     : Vop3Scaled<0x258, V6I32, [V32F16]>;
def V_CVT_SCALEF32_PK32_FP6_BF16    : Vop3Scaled<0x259, V6I32, [V32BF16]>;
def V_CVT_SCALEF32_PK32_BF6_F16     : Vop3Scaled<0x25a, V6I32, [V32F16]>;
def V_CVT_SCALEF32_PK32_BF6_BF16    : Vop3Scaled<0x25b, V6I32, [V32BF16]>;
def V_CVT_SCALEF32_SR_PK32_FP6_F16  : Vop3Scaled<0x25c, V6I32, [V32F16, I32]>;
def V_CVT_SCALEF32_SR_PK32_FP6_BF16 : Vop3Scaled<0x25d, V6I32, [V32BF16, I32]>;
def V_CVT_SCALEF32_SR_PK32_BF6_F16  : Vop3Scaled<0x25e, V6I32, [V32F16, I32]>;
def V_CVT_SCALEF32_SR_PK32_BF6_BF16 : Vop3Scaled<0x25f, V6I32, [V32BF16, I32]>;
def V_CVT_SCALEF32_PK32_F16_FP6     : Vop3Scaled<0x260, V32F16, [V6I32]>;
def V_CVT_SCALEF32_PK32_BF16_FP6    : Vop3Scaled<0x261, V32BF16, [V6I32]>;
def V_CVT_SCALEF32_PK32_F16_BF6     : Vop3Scaled<0x262, V32F16, [V6I32]>;
def V_CVT_SCALEF32_PK32_BF16_BF6    : Vop3Scaled<0x263, V32BF16, [V6I32]>;
def V_CVT_SCALEF32_PK_BF16_FP8      : Vop3Scaled<0x269, V2BF16, [I32], [Selector3]>;
def V_CVT_SCALEF32_PK_BF16_BF8      : Vop3Scaled<0x26a, V2BF16, [I32], [Selector3]>;
