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
def V_CVT_RPI_I32_F32  : Vop1<S32, [F32]>,           ValuOps<gfx6 = 0x0c>, Modeless, Since11<"v_cvt_nearest_i32_f32">;
def V_CVT_FLR_I32_F32  : Vop1<S32, [F32]>,           ValuOps<gfx6 = 0x0d>, Modeless, Since11<"v_cvt_floor_i32_f32">;
def V_CVT_OFF_F32_I4   : Vop1<F32, [S32]>,           ValuOps<gfx6 = 0x0e>, Modeless;
def V_CVT_F32_F64      : Vop1<F32, [F64]>,           ValuOps<gfx6 = 0x0f>;
def V_CVT_F64_F32      : Vop1<F64, [F32]>,           ValuOps<gfx6 = 0x10>;
def V_CVT_F32_UBYTE0   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x11>, Modeless;
def V_CVT_F32_UBYTE1   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x12>, Modeless;
def V_CVT_F32_UBYTE2   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x13>, Modeless;
def V_CVT_F32_UBYTE3   : Vop1<F32, [I32]>,           ValuOps<gfx6 = 0x14>, Modeless;
def V_CVT_U32_F64      : Vop1<I32, [F64], [Scales]>, ValuOps<gfx6 = 0x15>;
def V_CVT_F64_U32      : Vop1<F64, [I32]>,           ValuOps<gfx6 = 0x16>;
def V_CVT_F16_U16      : Vop1<F16, [I16]>,           ValuOps<gfx8 = 0x39, gfx10 = 0x50>;
def V_CVT_F16_I16      : Vop1<F16, [S16]>,           ValuOps<gfx8 = 0x3a, gfx10 = 0x51>;
def V_CVT_U16_F16      : Vop1<I16, [F16], [Scales]>, ValuOps<gfx8 = 0x3b, gfx10 = 0x52>;
def V_CVT_I16_F16      : Vop1<S16, [F16], [Scales]>, ValuOps<gfx8 = 0x3c, gfx10 = 0x53>;
def V_CVT_NORM_I16_F16 : Vop1<S16, [F16], [Scales]>, ValuOps<gfx9 = 0x4d, gfx10 = 0x63>;
def V_CVT_NORM_U16_F16 : Vop1<I16, [F16], [Scales]>, ValuOps<gfx9 = 0x4e, gfx10 = 0x64>;
def V_CVT_F32_BF16     : Vop1<F32, [BF16]>,          ValuOps<gfx9 = 0x5b, gfx10 = _, gfx1250 = 0x72>,
                         Needs<(or CDNA4, GFX1250Plus)>, From<1250, F32, [BF16], [Exact, OpSel]>;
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
def V_CVT_PK_F16_F32     : Vop3<V2F16, [F32, F32]>,          ValuOps<gfx9 = 0x267, gfx10 = _, gfx1250 = 0x36f>,
                           Modeless, Needs<(or CDNA4, GFX1250Plus)>;
def V_CVT_PK_BF16_F32    : Vop3<V2BF16, [F32, F32]>,         ValuOps<gfx9 = 0x268, gfx10 = _, gfx1250 = 0x36d>,
                           Modeless, Needs<(or CDNA4, GFX1250Plus)>;
def V_CVT_PKNORM_I16_F16 : Vop3<V2S16, [F16, F16], [OpSel]>, ValuOps<gfx9 = 0x299, gfx10 = 0x312>,             Since11<"v_cvt_pk_norm_i16_f16">;
def V_CVT_PKNORM_U16_F16 : Vop3<V2I16, [F16, F16], [OpSel]>, ValuOps<gfx9 = 0x29a, gfx10 = 0x313>,             Since11<"v_cvt_pk_norm_u16_f16">;
def V_CVT_PK_I16_F32     : Vop3<V2S16, [F32, F32]>,          ValuOps<gfx11 = 0x306>;
def V_CVT_PK_U16_F32     : Vop3<V2I16, [F32, F32]>,          ValuOps<gfx11 = 0x307>;

//--- Stochastic rounding

def V_CVT_SR_F16_F32     : Vop3<F16, [F32, I32], [Exact, OpSel, Merges]>,  ValuOps<gfx9 = 0x2a6, gfx10 = _>, Needs<(expr CDNA4)>;
def V_CVT_SR_BF16_F32    : Vop3<BF16, [F32, I32], [Exact, OpSel, Merges]>, ValuOps<gfx9 = 0x2a7, gfx10 = _>, Needs<(expr CDNA4)>;
def V_CVT_SR_PK_F16_F32  : Vop3<V2F16, [F32, F32, I32]>,                   ValuOps<gfx1250 = 0x370>,         Modeless;
def V_CVT_SR_PK_BF16_F32 : Vop3<V2BF16, [F32, F32, I32]>,                  ValuOps<gfx1250 = 0x36e>,         Modeless;

//--- 8-bit floating-point numbers

// These differ on CDNA and on RDNA. From GFX12.5 on, `clamp` makes those of fp8 use a format without a sign: E5M3.
class Float8Changes<Data result, list<Data> sources, list<ValuTrait> traits, bit e5m3 = false> {
  list<ValuChange> Changes = [ValuChange<12, ValuProfile<[result], sources, traits>>,
                              ValuChange<1250, ValuProfile<[result], sources, traits # !if(e5m3, [Clamps], []<ValuTrait>)>>];
}

class FromFloat8<bit e5m3> : Vop1<F32, [I32], [SdwaUnpacks]>, Float8Changes<F32, [I32], [Exact, SourceByte], e5m3>;
class FromFloat8Pair : Vop1<V2F32, [I32], [SdwaUnpacks]>, Float8Changes<V2F32, [B16], [Exact, OpSel, NoRowShare]>;
class ToFloat8Pair<bit e5m3>
    : Vop3<I16, [F32, F32], [Exact, OpSel, Merges]>, Float8Changes<I16, [F32, F32], [Exact, OpSel, Merges], e5m3>;
class ToFloat8<bit e5m3>
    : Vop3<I32, [F32, I32], [Exact, Selector4, Merges]>, Float8Changes<I32, [F32, I32], [Exact, Merges, ResultByte], e5m3>;

let When = (or Fp8, GFX1170Plus) in {
  def V_CVT_F32_FP8    : FromFloat8<true>,    ValuOps<gfx9 = 0x54, gfx10 = _, gfx1170 = 0x6c, gfx12 = 0x6c>;
  def V_CVT_F32_BF8    : FromFloat8<false>,   ValuOps<gfx9 = 0x55, gfx10 = _, gfx1170 = 0x6d, gfx12 = 0x6d>;
  def V_CVT_PK_F32_FP8 : FromFloat8Pair,      ValuOps<gfx9 = 0x56, gfx10 = _, gfx1170 = 0x6e, gfx12 = 0x6e>;
  def V_CVT_PK_F32_BF8 : FromFloat8Pair,      ValuOps<gfx9 = 0x57, gfx10 = _, gfx1170 = 0x6f, gfx12 = 0x6f>;
  def V_CVT_PK_FP8_F32 : ToFloat8Pair<true>,  ValuOps<gfx9 = 0x2a2, gfx10 = _, gfx1170 = 0x369, gfx12 = 0x369>;
  def V_CVT_PK_BF8_F32 : ToFloat8Pair<false>, ValuOps<gfx9 = 0x2a3, gfx10 = _, gfx1170 = 0x36a, gfx12 = 0x36a>;
  def V_CVT_SR_FP8_F32 : ToFloat8<true>,      ValuOps<gfx9 = 0x2a4, gfx10 = _, gfx1170 = 0x36b, gfx12 = 0x36b>;
  def V_CVT_SR_BF8_F32 : ToFloat8<false>,     ValuOps<gfx9 = 0x2a5, gfx10 = _, gfx1170 = 0x36c, gfx12 = 0x36c>;
}

def V_CVT_F16_FP8    : Vop1<F16, [I32], [Exact, OpSel16, SourceByte]>,            ValuOps<gfx1250 = 0x77>;
def V_CVT_F16_BF8    : Vop1<F16, [I32], [Exact, OpSel16, SourceByte]>,            ValuOps<gfx1250 = 0x78>;
def V_CVT_PK_F16_FP8 : Vop1<V2F16, [I16], [Exact, OpSel, Unsuffixed]>,            ValuOps<gfx1250 = 0x75>;
def V_CVT_PK_F16_BF8 : Vop1<V2F16, [I16], [Exact, OpSel, Unsuffixed]>,            ValuOps<gfx1250 = 0x76>;
def V_CVT_PK_FP8_F16 : Vop3<I16, [V2F16], [OpSel, NoInline]>,                     ValuOps<gfx1250 = 0x372>, Modeless;
def V_CVT_PK_BF8_F16 : Vop3<I16, [V2F16], [OpSel, NoInline]>,                     ValuOps<gfx1250 = 0x373>, Modeless;
def V_CVT_SR_FP8_F16 : Vop3<I32, [F16, I32], [Exact, OpSel, Merges, ResultByte]>, ValuOps<gfx1250 = 0x374>, Modeless;
def V_CVT_SR_BF8_F16 : Vop3<I32, [F16, I32], [Exact, OpSel, Merges, ResultByte]>, ValuOps<gfx1250 = 0x375>, Modeless;

//--- Conversions with a scale, on CDNA 4

// The last source is the scale.
class Vop3Scaled<int opcode, Data result, list<Data> sources, list<ValuTrait> traits = []>
    : Vop3<result, !listconcat(sources, [F32]), !listconcat([Exact], traits)>,
      ValuOps<gfx9 = opcode, gfx10 = _>, Needs<(expr CDNA4)>;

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

//--- Conversions of 8 or 16 numbers with a scale, from GFX12.5 on

class ScaledUnpack<Data result, Data packed> : Vop3<result, [packed, I32], [Exact, VgprFirst, ScaleSelector]>, Modeless;
class ScaledPack<Data packed, Data source> : Vop3<packed, [source, F32], [Exact]>;
// The second source is a random number, for rounding.
class ScaledRandomPack<Data packed, Data source> : Vop3<packed, [source, I32, F32], [Exact]>;

def V_CVT_SCALE_PK8_BF16_BF8  : ScaledUnpack<V8BF16, V2I32>,  ValuOps<gfx1250 = 0x2ac>;
def V_CVT_SCALE_PK8_BF16_FP4  : ScaledUnpack<V8BF16, I32>,    ValuOps<gfx1250 = 0x2a0>;
def V_CVT_SCALE_PK8_BF16_FP8  : ScaledUnpack<V8BF16, V2I32>,  ValuOps<gfx1250 = 0x2a9>;
def V_CVT_SCALE_PK8_F16_BF8   : ScaledUnpack<V8F16, V2I32>,   ValuOps<gfx1250 = 0x2ab>;
def V_CVT_SCALE_PK8_F16_FP4   : ScaledUnpack<V8F16, I32>,     ValuOps<gfx1250 = 0x29f>;
def V_CVT_SCALE_PK8_F16_FP8   : ScaledUnpack<V8F16, V2I32>,   ValuOps<gfx1250 = 0x2a8>;
def V_CVT_SCALE_PK8_F32_BF8   : ScaledUnpack<V8F32, V2I32>,   ValuOps<gfx1250 = 0x2ad>;
def V_CVT_SCALE_PK8_F32_FP4   : ScaledUnpack<V8F32, I32>,     ValuOps<gfx1250 = 0x2a1>;
def V_CVT_SCALE_PK8_F32_FP8   : ScaledUnpack<V8F32, V2I32>,   ValuOps<gfx1250 = 0x2aa>;
def V_CVT_SCALE_PK16_BF16_BF6 : ScaledUnpack<V16BF16, V3I32>, ValuOps<gfx1250 = 0x2cb>;
def V_CVT_SCALE_PK16_BF16_FP6 : ScaledUnpack<V16BF16, V3I32>, ValuOps<gfx1250 = 0x2c8>;
def V_CVT_SCALE_PK16_F16_BF6  : ScaledUnpack<V16F16, V3I32>,  ValuOps<gfx1250 = 0x2ca>;
def V_CVT_SCALE_PK16_F16_FP6  : ScaledUnpack<V16F16, V3I32>,  ValuOps<gfx1250 = 0x2c7>;
def V_CVT_SCALE_PK16_F32_BF6  : ScaledUnpack<V16F32, V3I32>,  ValuOps<gfx1250 = 0x2cc>;
def V_CVT_SCALE_PK16_F32_FP6  : ScaledUnpack<V16F32, V3I32>,  ValuOps<gfx1250 = 0x2c9>;

def V_CVT_SCALEF32_PK8_BF8_BF16  : ScaledPack<V2I32, V8BF16>,  ValuOps<gfx1250 = 0x2b5>;
def V_CVT_SCALEF32_PK8_BF8_F16   : ScaledPack<V2I32, V8F16>,   ValuOps<gfx1250 = 0x2c6>;
def V_CVT_SCALEF32_PK8_BF8_F32   : ScaledPack<V2I32, V8F32>,   ValuOps<gfx1250 = 0x2c5>;
def V_CVT_SCALEF32_PK8_FP4_BF16  : ScaledPack<I32, V8BF16>,    ValuOps<gfx1250 = 0x2b8>;
def V_CVT_SCALEF32_PK8_FP4_F16   : ScaledPack<I32, V8F16>,     ValuOps<gfx1250 = 0x2b3>;
def V_CVT_SCALEF32_PK8_FP4_F32   : ScaledPack<I32, V8F32>,     ValuOps<gfx1250 = 0x2b0>;
def V_CVT_SCALEF32_PK8_FP8_BF16  : ScaledPack<V2I32, V8BF16>,  ValuOps<gfx1250 = 0x2b4>;
def V_CVT_SCALEF32_PK8_FP8_F16   : ScaledPack<V2I32, V8F16>,   ValuOps<gfx1250 = 0x2c4>;
def V_CVT_SCALEF32_PK8_FP8_F32   : ScaledPack<V2I32, V8F32>,   ValuOps<gfx1250 = 0x2c3>;
def V_CVT_SCALEF32_PK16_BF6_BF16 : ScaledPack<V3I32, V16BF16>, ValuOps<gfx1250 = 0x2d2>;
def V_CVT_SCALEF32_PK16_BF6_F16  : ScaledPack<V3I32, V16F16>,  ValuOps<gfx1250 = 0x2d0>;
def V_CVT_SCALEF32_PK16_BF6_F32  : ScaledPack<V3I32, V16F32>,  ValuOps<gfx1250 = 0x2ce>;
def V_CVT_SCALEF32_PK16_FP6_BF16 : ScaledPack<V3I32, V16BF16>, ValuOps<gfx1250 = 0x2d1>;
def V_CVT_SCALEF32_PK16_FP6_F16  : ScaledPack<V3I32, V16F16>,  ValuOps<gfx1250 = 0x2cf>;
def V_CVT_SCALEF32_PK16_FP6_F32  : ScaledPack<V3I32, V16F32>,  ValuOps<gfx1250 = 0x2cd>;

def V_CVT_SCALEF32_SR_PK8_BF8_BF16  : ScaledRandomPack<V2I32, V8BF16>,  ValuOps<gfx1250 = 0x2c2>;
def V_CVT_SCALEF32_SR_PK8_BF8_F16   : ScaledRandomPack<V2I32, V8F16>,   ValuOps<gfx1250 = 0x2c1>;
def V_CVT_SCALEF32_SR_PK8_BF8_F32   : ScaledRandomPack<V2I32, V8F32>,   ValuOps<gfx1250 = 0x299>;
def V_CVT_SCALEF32_SR_PK8_FP4_BF16  : ScaledRandomPack<I32, V8BF16>,    ValuOps<gfx1250 = 0x2bc>;
def V_CVT_SCALEF32_SR_PK8_FP4_F16   : ScaledRandomPack<I32, V8F16>,     ValuOps<gfx1250 = 0x2b9>;
def V_CVT_SCALEF32_SR_PK8_FP4_F32   : ScaledRandomPack<I32, V8F32>,     ValuOps<gfx1250 = 0x297>;
def V_CVT_SCALEF32_SR_PK8_FP8_BF16  : ScaledRandomPack<V2I32, V8BF16>,  ValuOps<gfx1250 = 0x2c0>;
def V_CVT_SCALEF32_SR_PK8_FP8_F16   : ScaledRandomPack<V2I32, V8F16>,   ValuOps<gfx1250 = 0x2bf>;
def V_CVT_SCALEF32_SR_PK8_FP8_F32   : ScaledRandomPack<V2I32, V8F32>,   ValuOps<gfx1250 = 0x298>;
def V_CVT_SCALEF32_SR_PK16_BF6_BF16 : ScaledRandomPack<V3I32, V16BF16>, ValuOps<gfx1250 = 0x2d8>;
def V_CVT_SCALEF32_SR_PK16_BF6_F16  : ScaledRandomPack<V3I32, V16F16>,  ValuOps<gfx1250 = 0x2d6>;
def V_CVT_SCALEF32_SR_PK16_BF6_F32  : ScaledRandomPack<V3I32, V16F32>,  ValuOps<gfx1250 = 0x2d4>;
def V_CVT_SCALEF32_SR_PK16_FP6_BF16 : ScaledRandomPack<V3I32, V16BF16>, ValuOps<gfx1250 = 0x2d7>;
def V_CVT_SCALEF32_SR_PK16_FP6_F16  : ScaledRandomPack<V3I32, V16F16>,  ValuOps<gfx1250 = 0x2d5>;
def V_CVT_SCALEF32_SR_PK16_FP6_F32  : ScaledRandomPack<V3I32, V16F32>,  ValuOps<gfx1250 = 0x2d3>;
