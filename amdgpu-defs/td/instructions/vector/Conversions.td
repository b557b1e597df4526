// Conversions between types.

//--- One value

def V_CVT_I32_F64      : Vop1<S32, [F64], [Scales]>, ValuOps<gfx6 = 0x03>;
def V_CVT_F64_I32      : Vop1<F64, [S32]>,           ValuOps<gfx6 = 0x04>;
def V_CVT_F32_I32      : Vop1<F32, [S32]>,           ValuOps<gfx6 = 0x05>;
def V_CVT_F32_U32      : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x06>;
def V_CVT_U32_F32      : Vop1<I32, [F32], [Scales]>, ValuOps<gfx6 = 0x07>;
def V_CVT_I32_F32      : Vop1<S32, [F32], [Scales]>, ValuOps<gfx6 = 0x08>;
def V_CVT_F16_F32      : Vop1<F16, [F32]>,           ValuOps<gfx6 = 0x0a>;
def V_CVT_F32_F16      : Vop1<F32, [F16]>,           ValuOps<gfx6 = 0x0b>;
def V_CVT_RPI_I32_F32  : Vop1<S32, [F32]>,           ValuOps<gfx6 = 0x0c>,            Modeless, Since11<"v_cvt_nearest_i32_f32">;
def V_CVT_FLR_I32_F32  : Vop1<S32, [F32]>,           ValuOps<gfx6 = 0x0d>,            Modeless, Since11<"v_cvt_floor_i32_f32">;
def V_CVT_OFF_F32_I4   : Vop1<F32, [S32]>,           ValuOps<gfx6 = 0x0e>,            Modeless;
def V_CVT_F32_F64      : Vop1<F32, [F64]>,           ValuOps<gfx6 = 0x0f>;
def V_CVT_F64_F32      : Vop1<F64, [F32]>,           ValuOps<gfx6 = 0x10>;
def V_CVT_F32_UBYTE0   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x11>,            Modeless;
def V_CVT_F32_UBYTE1   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x12>,            Modeless;
def V_CVT_F32_UBYTE2   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x13>,            Modeless;
def V_CVT_F32_UBYTE3   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x14>,            Modeless;
def V_CVT_U32_F64      : Vop1<I32, [F64], [Scales]>, ValuOps<gfx6 = 0x15>;
def V_CVT_F64_U32      : Vop1<F64, [I32]>,           ValuOps<gfx6 = 0x16>;
def V_CVT_F16_U16      : Vop1<F16, [I16]>,           ValuOps<gfx8 = 0x39, gfx10 = 0x50>;
def V_CVT_F16_I16      : Vop1<F16, [S16]>,           ValuOps<gfx8 = 0x3a, gfx10 = 0x51>;
def V_CVT_U16_F16      : Vop1<I16, [F16], [Scales]>, ValuOps<gfx8 = 0x3b, gfx10 = 0x52>;
def V_CVT_I16_F16      : Vop1<S16, [F16], [Scales]>, ValuOps<gfx8 = 0x3c, gfx10 = 0x53>;
def V_CVT_NORM_I16_F16 : Vop1<S16, [F16], [Scales]>, ValuOps<gfx9 = 0x4d, gfx10 = 0x63>;
def V_CVT_NORM_U16_F16 : Vop1<I16, [F16], [Scales]>, ValuOps<gfx9 = 0x4e, gfx10 = 0x64>;
def V_CVT_F32_BF16     : Vop1<F32, [BF16]>,          ValuOps<gfx9 = 0x5b, gfx10 = _>, Needs<(expr CDNA4)>;
def V_CVT_I32_I16      : Vop1<S32, [S16]>,           ValuOps<gfx11 = 0x6a>;
def V_CVT_U32_U16      : Vop1<I32, [I16]>,           ValuOps<gfx11 = 0x6b>;

//--- Packing

def V_CVT_PKACCUM_U8_F32 : Vop2<I32, [F32, I32], [Merges]>,  ValuOps<gfx6 = 0x2c, gfx8 = 0x1f0, gfx10 = _>;
def V_CVT_PKNORM_I16_F32 : Vop2<V2S16, [F32, F32]>,          ValuOps<gfx6 = 0x2d, gfx8 = 0x294, gfx10 = 0x368, gfx11 = 0x321>,
                           Modeless, Since11<"v_cvt_pk_norm_i16_f32">;
def V_CVT_PKNORM_U16_F32 : Vop2<V2I16, [F32, F32]>,          ValuOps<gfx6 = 0x2e, gfx8 = 0x295, gfx10 = 0x369, gfx11 = 0x322>,
                           Modeless, Since11<"v_cvt_pk_norm_u16_f32">;
def V_CVT_PKRTZ_F16_F32  : Vop2<V2F16, [F32, F32]>,          ValuOps<gfx6 = 0x2f, gfx8 = 0x296, gfx10 = 0x2f>, Since11<"v_cvt_pk_rtz_f16_f32">;
def V_CVT_PK_U16_U32     : Vop2<V2I16, [I32, I32]>,          ValuOps<gfx6 = 0x30, gfx8 = 0x297, gfx10 = 0x36a, gfx11 = 0x323>;
def V_CVT_PK_I16_I32     : Vop2<V2S16, [S32, S32]>,          ValuOps<gfx6 = 0x31, gfx8 = 0x298, gfx10 = 0x36b, gfx11 = 0x324>;
def V_CVT_PK_U8_F32      : Vop3<I32, [F32, I32, I32]>,       ValuOps<gfx6 = 0x15e, gfx8 = 0x1dd, gfx10 = 0x15e, gfx11 = 0x226>;
def V_CVT_PK_F16_F32     : Vop3<V2F16, [F32, F32]>,          ValuOps<gfx9 = 0x267, gfx10 = _>,                 Modeless, Needs<(expr CDNA4)>;
def V_CVT_PK_BF16_F32    : Vop3<V2BF16, [F32, F32]>,         ValuOps<gfx9 = 0x268, gfx10 = _>,                 Modeless, Needs<(expr CDNA4)>;
def V_CVT_PKNORM_I16_F16 : Vop3<V2S16, [F16, F16], [OpSel]>, ValuOps<gfx9 = 0x299, gfx10 = 0x312>,             Since11<"v_cvt_pk_norm_i16_f16">;
def V_CVT_PKNORM_U16_F16 : Vop3<V2I16, [F16, F16], [OpSel]>, ValuOps<gfx9 = 0x29a, gfx10 = 0x313>,             Since11<"v_cvt_pk_norm_u16_f16">;
def V_CVT_PK_I16_F32     : Vop3<V2S16, [F32, F32]>,          ValuOps<gfx11 = 0x306>;
def V_CVT_PK_U16_F32     : Vop3<V2I16, [F32, F32]>,          ValuOps<gfx11 = 0x307>;

//--- Stochastic rounding

def V_CVT_SR_F16_F32  : Vop3<F16, [F32, I32], [Exact, OpSel, Merges]>,  ValuOps<gfx9 = 0x2a6, gfx10 = _>, Needs<(expr CDNA4)>;
def V_CVT_SR_BF16_F32 : Vop3<BF16, [F32, I32], [Exact, OpSel, Merges]>, ValuOps<gfx9 = 0x2a7, gfx10 = _>, Needs<(expr CDNA4)>;

//--- 8-bit floating-point numbers

def V_CVT_F32_FP8    : Vop1<F32, [I32], [SdwaUnpacks]>,                   ValuOps<gfx9 = 0x54, gfx10 = _, gfx12 = 0x6c>,
                       Needs<(or Fp8, GFX12Plus)>, From<12, F32, [I32], [Exact, SourceByte]>;
def V_CVT_F32_BF8    : Vop1<F32, [I32], [SdwaUnpacks]>,                   ValuOps<gfx9 = 0x55, gfx10 = _, gfx12 = 0x6d>,
                       Needs<(or Fp8, GFX12Plus)>, From<12, F32, [I32], [Exact, SourceByte]>;
def V_CVT_PK_F32_FP8 : Vop1<V2F32, [I32], [SdwaUnpacks]>,                 ValuOps<gfx9 = 0x56, gfx10 = _, gfx12 = 0x6e>,
                       Needs<(or Fp8, GFX12Plus)>, From<12, V2F32, [B16], [Exact, OpSel]>;
def V_CVT_PK_F32_BF8 : Vop1<V2F32, [I32], [SdwaUnpacks]>,                 ValuOps<gfx9 = 0x57, gfx10 = _, gfx12 = 0x6f>,
                       Needs<(or Fp8, GFX12Plus)>, From<12, V2F32, [B16], [Exact, OpSel]>;
def V_CVT_PK_FP8_F32 : Vop3<I16, [F32, F32], [Exact, OpSel, Merges]>,     ValuOps<gfx9 = 0x2a2, gfx10 = _, gfx12 = 0x369>, Needs<(or Fp8, GFX12Plus)>;
def V_CVT_PK_BF8_F32 : Vop3<I16, [F32, F32], [Exact, OpSel, Merges]>,     ValuOps<gfx9 = 0x2a3, gfx10 = _, gfx12 = 0x36a>, Needs<(or Fp8, GFX12Plus)>;
def V_CVT_SR_FP8_F32 : Vop3<I32, [F32, I32], [Exact, Selector4, Merges]>, ValuOps<gfx9 = 0x2a4, gfx10 = _, gfx12 = 0x36b>,
                       Needs<(or Fp8, GFX12Plus)>, From<12, I32, [F32, I32], [Exact, Merges, ResultByte]>;
def V_CVT_SR_BF8_F32 : Vop3<I32, [F32, I32], [Exact, Selector4, Merges]>, ValuOps<gfx9 = 0x2a5, gfx10 = _, gfx12 = 0x36c>,
                       Needs<(or Fp8, GFX12Plus)>, From<12, I32, [F32, I32], [Exact, Merges, ResultByte]>;

//--- Conversions with a scale, on CDNA 4

// The last source is the scale.
class Vop3Scaled<int opcode, Data result, list<Data> sources, list<ValuTrait> traits = []>
    : Vop3<result, !listconcat(sources, [F32]), !listconcat([Exact], traits)>, ValuOps<gfx9 = opcode, gfx10 = _>,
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
