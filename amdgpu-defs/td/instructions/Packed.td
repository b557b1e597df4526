// VOP3P: packed arithmetic, mixed precision, dot products, and moves to and from accumulation registers.

//--- Pairs of 16-bit integers

def V_PK_MAD_I16     : Packed<V2S16, 3>,   Ops<gfx9 = 0x00>, Commutes;
def V_PK_MUL_LO_U16  : Packed<V2I16, 2>,   Ops<gfx9 = 0x01>, Commutes;
def V_PK_ADD_I16     : Packed<V2S16, 2>,   Ops<gfx9 = 0x02>, Commutes;
def V_PK_SUB_I16     : Packed<V2S16, 2>,   Ops<gfx9 = 0x03>;
def V_PK_LSHLREV_B16 : PackedShift,        Ops<gfx9 = 0x04>;
def V_PK_LSHRREV_B16 : PackedShift,        Ops<gfx9 = 0x05>;
def V_PK_ASHRREV_I16 : PackedShift<V2S16>, Ops<gfx9 = 0x06>;
def V_PK_MAX_I16     : Packed<V2S16, 2>,   Ops<gfx9 = 0x07>, Commutes;
def V_PK_MIN_I16     : Packed<V2S16, 2>,   Ops<gfx9 = 0x08>, Commutes;
def V_PK_MAD_U16     : Packed<V2I16, 3>,   Ops<gfx9 = 0x09>, Commutes;
def V_PK_ADD_U16     : Packed<V2I16, 2>,   Ops<gfx9 = 0x0a>, Commutes;
def V_PK_SUB_U16     : Packed<V2I16, 2>,   Ops<gfx9 = 0x0b>;
def V_PK_MAX_U16     : Packed<V2I16, 2>,   Ops<gfx9 = 0x0c>, Commutes;
def V_PK_MIN_U16     : Packed<V2I16, 2>,   Ops<gfx9 = 0x0d>, Commutes;

def V_PK_ADD_MAX_I16 : PackedInteger3<V2S16>, Ops<gfx1250 = 0x14>, Commutes;
def V_PK_ADD_MAX_U16 : PackedInteger3<V2I16>, Ops<gfx1250 = 0x15>, Commutes;
def V_PK_ADD_MIN_I16 : PackedInteger3<V2S16>, Ops<gfx1250 = 0x2d>, Commutes;
def V_PK_ADD_MIN_U16 : PackedInteger3<V2I16>, Ops<gfx1250 = 0x2e>, Commutes;
def V_PK_MAX3_I16    : PackedInteger3<V2S16>, Ops<gfx1250 = 0x2f>, Commutes;
def V_PK_MAX3_U16    : PackedInteger3<V2I16>, Ops<gfx1250 = 0x30>, Commutes;
def V_PK_MIN3_I16    : PackedInteger3<V2S16>, Ops<gfx1250 = 0x31>, Commutes;
def V_PK_MIN3_U16    : PackedInteger3<V2I16>, Ops<gfx1250 = 0x32>, Commutes;

//--- Pairs of 16-bit floating-point numbers

def V_PK_FMA_F16      : Packed<V2F16, 3>, Ops<gfx9 = 0x0e>,                            Commutes;
def V_PK_ADD_F16      : Packed<V2F16, 2>, Ops<gfx9 = 0x0f>,                            Commutes;
def V_PK_MUL_F16      : Packed<V2F16, 2>, Ops<gfx9 = 0x10>,                            Commutes;
def V_PK_MIN_F16      : Packed<V2F16, 2>, Ops<gfx9 = 0x11, gfx12 = 0x1b>,              Commutes, Since1170<"v_pk_min_num_f16">;
def V_PK_MAX_F16      : Packed<V2F16, 2>, Ops<gfx9 = 0x12, gfx12 = 0x1c>,              Commutes, Since1170<"v_pk_max_num_f16">;
def V_PK_MINIMUM_F16  : Packed<V2F16, 2>, Ops<gfx1170 = 0x1d, gfx12 = 0x1d>,           Commutes, IgnoresMode;
def V_PK_MAXIMUM_F16  : Packed<V2F16, 2>, Ops<gfx1170 = 0x1e, gfx12 = 0x1e>,           Commutes, IgnoresMode;
def V_PK_MINIMUM3_F16 : Packed<V2F16, 3>, Ops<gfx9 = 0x1b, gfx10 = _, gfx1250 = 0x36>, Needs<(or CDNA4, GFX1250Plus)>;
def V_PK_MAXIMUM3_F16 : Packed<V2F16, 3>, Ops<gfx9 = 0x1c, gfx10 = _, gfx1250 = 0x37>, Needs<(or CDNA4, GFX1250Plus)>;
def V_PK_MIN3_NUM_F16 : Packed<V2F16, 3>, Ops<gfx1250 = 0x38>,                         Commutes;
def V_PK_MAX3_NUM_F16 : Packed<V2F16, 3>, Ops<gfx1250 = 0x39>,                         Commutes;

def V_PK_FMA_BF16     : Packed<V2BF16, 3>, Ops<gfx1250 = 0x11>, Commutes;
def V_PK_ADD_BF16     : Packed<V2BF16, 2>, Ops<gfx1250 = 0x23>, Commutes;
def V_PK_MUL_BF16     : Packed<V2BF16, 2>, Ops<gfx1250 = 0x2a>, Commutes;
def V_PK_MIN_NUM_BF16 : Packed<V2BF16, 2>, Ops<gfx1250 = 0x2b>, Commutes;
def V_PK_MAX_NUM_BF16 : Packed<V2BF16, 2>, Ops<gfx1250 = 0x2c>, Commutes;

//--- Pairs of 32-bit values

let When = (or CDNA2, GFX1250Plus) in {
  def V_PK_FMA_F32 : Packed<V2F32, 3>, Ops<gfx9 = 0x30, gfx10 = _, gfx1250 = 0x1f>, Commutes;
  def V_PK_MUL_F32 : Packed<V2F32, 2>, Ops<gfx9 = 0x31, gfx10 = _, gfx1250 = 0x28>, Commutes;
  def V_PK_ADD_F32 : Packed<V2F32, 2>, Ops<gfx9 = 0x32, gfx10 = _, gfx1250 = 0x29>, Commutes;
  def V_PK_MOV_B32 : Packed<V2I32, 2>, Ops<gfx9 = 0x33, gfx10 = _>;
}

//--- Multiply-add of sources that each have 16 or 32 bits

let When = (expr MadMix) in {
  def V_MAD_MIX_F32   : Mix<F32>, Ops<gfx9 = 0x20, gfx10 = _>, Commutes;
  def V_MAD_MIXLO_F16 : Mix<F16>, Ops<gfx9 = 0x21, gfx10 = _>, Commutes;
  def V_MAD_MIXHI_F16 : Mix<F16>, Ops<gfx9 = 0x22, gfx10 = _>, Commutes;
}

let When = (expr FmaMix) in {
  def V_FMA_MIX_F32   : Mix<F32>, Ops<gfx9 = 0x20>, Commutes;
  def V_FMA_MIXLO_F16 : Mix<F16>, Ops<gfx9 = 0x21>, Commutes;
  def V_FMA_MIXHI_F16 : Mix<F16>, Ops<gfx9 = 0x22>, Commutes;
}

def V_FMA_MIX_F32_BF16 : Mix<F32, BF16>,  Ops<gfx1250 = 0x3d>, Commutes;
def V_FMA_MIXLO_BF16   : Mix<BF16, BF16>, Ops<gfx1250 = 0x3e>, Commutes;
def V_FMA_MIXHI_BF16   : Mix<BF16, BF16>, Ops<gfx1250 = 0x3f>, Commutes;

//--- Dot products

let When = (or Vega20, Navi12, GFX11Plus) in {
  def V_DOT2_F32_F16 : Dot2<F32, V2F16>,      Ops<gfx9 = 0x23, gfx10 = 0x13, gfx1250 = _>;
  def V_DOT2_I32_I16 : Dot2<S32, V2S16>,      Ops<gfx9 = 0x26, gfx10 = 0x14, gfx11 = _>;
  def V_DOT2_U32_U16 : Dot2<I32, V2I16>,      Ops<gfx9 = 0x27, gfx10 = 0x15, gfx11 = _>;
  def V_DOT4_I32_I8  : IntegerDot<V4S8, S32>, Ops<gfx9 = 0x28, gfx10 = 0x16, gfx11 = _>;
  def V_DOT4_I32_IU8 : IntegerDot<V4I8, S32>, Ops<gfx11 = 0x16>, AlsoSpelled<"v_dot4_i32_i8">;
  def V_DOT4_U32_U8  : IntegerDot<V4I8>,      Ops<gfx9 = 0x29, gfx10 = 0x17>;
  def V_DOT8_I32_I4  : IntegerDot<V8S4, S32>, Ops<gfx9 = 0x2a, gfx10 = 0x18, gfx11 = _>;
  def V_DOT8_I32_IU4 : IntegerDot<V8I4, S32>, Ops<gfx11 = 0x18>, AlsoSpelled<"v_dot8_i32_i4">;
  def V_DOT8_U32_U4  : IntegerDot<V8I4>,      Ops<gfx9 = 0x2b, gfx10 = 0x19>;
}

def V_DOT2_F32_BF16    : Dot2<F32, V2BF16>, Ops<gfx9 = 0x1a, gfx10 = _, gfx11 = 0x1a, gfx1250 = _>, Needs<(or CDNA4, GFX11Plus)>;
def V_DOT4_F32_FP8_BF8 : Float8Dot,         Ops<gfx1170 = 0x24, gfx12 = 0x24, gfx1250 = _>;
def V_DOT4_F32_BF8_FP8 : Float8Dot,         Ops<gfx1170 = 0x25, gfx12 = 0x25, gfx1250 = _>;
def V_DOT4_F32_FP8_FP8 : Float8Dot,         Ops<gfx1170 = 0x26, gfx12 = 0x26, gfx1250 = _>;
def V_DOT4_F32_BF8_BF8 : Float8Dot,         Ops<gfx1170 = 0x27, gfx12 = 0x27, gfx1250 = _>;

//--- Accumulation registers

let When = (expr CDNA1) in {
  def V_ACCVGPR_READ_B32  : AccumulatorRead,  Ops<gfx9 = 0x58, gfx10 = _>, AlsoSpelled<"v_accvgpr_read">;
  def V_ACCVGPR_WRITE_B32 : AccumulatorWrite, Ops<gfx9 = 0x59, gfx10 = _>, AlsoSpelled<"v_accvgpr_write">;
}
