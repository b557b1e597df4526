// Matrix multiplications. A mnemonic gives the kind of D, the shape M x N x K, the number of independent blocks if
// there are several, and the kinds of A and B.
// A row gives the opcode, then the kind and the register count of D, then those of A.

//--- MFMA

let When = (expr CDNA1) in {
  def V_MFMA_F32_32X32X1F32  : Mfma<0x40, F32, 32, F32,    1>, SinceCdna3<"v_mfma_f32_32x32x1_2b_f32">;
  def V_MFMA_F32_16X16X1F32  : Mfma<0x41, F32, 16, F32,    1>, SinceCdna3<"v_mfma_f32_16x16x1_4b_f32">;
  def V_MFMA_F32_4X4X1F32    : Mfma<0x42, F32,  4, F32,    1>, SinceCdna3<"v_mfma_f32_4x4x1_16b_f32">;
  def V_MFMA_F32_32X32X2F32  : Mfma<0x44, F32, 16, F32,    1>, SinceCdna3<"v_mfma_f32_32x32x2_f32">;
  def V_MFMA_F32_16X16X4F32  : Mfma<0x45, F32,  4, F32,    1>, SinceCdna3<"v_mfma_f32_16x16x4_f32">;
  def V_MFMA_F32_32X32X4F16  : Mfma<0x48, F32, 32, V2F16,  2>, SinceCdna3<"v_mfma_f32_32x32x4_2b_f16">;
  def V_MFMA_F32_16X16X4F16  : Mfma<0x49, F32, 16, V2F16,  2>, SinceCdna3<"v_mfma_f32_16x16x4_4b_f16">;
  def V_MFMA_F32_4X4X4F16    : Mfma<0x4a, F32,  4, V2F16,  2>, SinceCdna3<"v_mfma_f32_4x4x4_16b_f16">;
  def V_MFMA_F32_32X32X8F16  : Mfma<0x4c, F32, 16, V2F16,  2>, SinceCdna3<"v_mfma_f32_32x32x8_f16">;
  def V_MFMA_F32_16X16X16F16 : Mfma<0x4d, F32,  4, V2F16,  2>, SinceCdna3<"v_mfma_f32_16x16x16_f16">;
  def V_MFMA_I32_32X32X4I8   : Mfma<0x50, S32, 32, V4S8,   1>, SinceCdna3<"v_mfma_i32_32x32x4_2b_i8">;
  def V_MFMA_I32_16X16X4I8   : Mfma<0x51, S32, 16, V4S8,   1>, SinceCdna3<"v_mfma_i32_16x16x4_4b_i8">;
  def V_MFMA_I32_4X4X4I8     : Mfma<0x52, S32,  4, V4S8,   1>, SinceCdna3<"v_mfma_i32_4x4x4_16b_i8">;
}

let When = (and CDNA1, (not CDNA3)) in {
  def V_MFMA_I32_32X32X8I8   : Mfma<0x54, S32, 16, V4S8,   1>;
  def V_MFMA_I32_16X16X16I8  : Mfma<0x55, S32,  4, V4S8,   1>;
  def V_MFMA_F32_32X32X2BF16 : Mfma<0x68, F32, 32, V2BF16, 1>;
  def V_MFMA_F32_16X16X2BF16 : Mfma<0x69, F32, 16, V2BF16, 1>;
  def V_MFMA_F32_4X4X2BF16   : Mfma<0x6b, F32,  4, V2BF16, 1>;
  def V_MFMA_F32_32X32X4BF16 : Mfma<0x6c, F32, 16, V2BF16, 1>;
  def V_MFMA_F32_16X16X8BF16 : Mfma<0x6d, F32,  4, V2BF16, 1>;
}

let When = (expr CDNA2) in {
  def V_MFMA_F32_32X32X4BF16_1K  : Mfma<0x63, F32, 32, V2BF16, 2>, MovedInCdna3<0x5d, "v_mfma_f32_32x32x4_2b_bf16">;
  def V_MFMA_F32_16X16X4BF16_1K  : Mfma<0x64, F32, 16, V2BF16, 2>, MovedInCdna3<0x5e, "v_mfma_f32_16x16x4_4b_bf16">;
  def V_MFMA_F32_4X4X4BF16_1K    : Mfma<0x65, F32,  4, V2BF16, 2>, MovedInCdna3<0x5f, "v_mfma_f32_4x4x4_16b_bf16">;
  def V_MFMA_F32_32X32X8BF16_1K  : Mfma<0x66, F32, 16, V2BF16, 2>, MovedInCdna3<0x60, "v_mfma_f32_32x32x8_bf16">;
  def V_MFMA_F32_16X16X16BF16_1K : Mfma<0x67, F32,  4, V2BF16, 2>, MovedInCdna3<0x61, "v_mfma_f32_16x16x16_bf16">;
  def V_MFMA_F64_16X16X4F64      : Mfma<0x6e, F64,  8, F64,    2>, SinceCdna3<"v_mfma_f64_16x16x4_f64">;
  def V_MFMA_F64_4X4X4F64        : Mfma<0x6f, F64,  2, F64,    2>, SinceCdna3<"v_mfma_f64_4x4x4_4b_f64">;
}

let When = (expr CDNA3) in {
  def V_MFMA_I32_32X32X16_I8 : Mfma<0x56, S32, 16, V4S8,   2>, AlsoUnspaced;
  def V_MFMA_I32_16X16X32_I8 : Mfma<0x57, S32,  4, V4S8,   2>, AlsoUnspaced;
}

let When = (expr Xf32) in {
  def V_MFMA_F32_16X16X8_XF32 : Mfma<0x3e, F32,  4, F32,    2>, AlsoUnspaced;
  def V_MFMA_F32_32X32X4_XF32 : Mfma<0x3f, F32, 16, F32,    2>, AlsoUnspaced;
}

let When = (expr Fp8) in {
  def V_MFMA_F32_16X16X32_BF8_BF8 : Mfma<0x70, F32,  4, V4F8,   2>;
  def V_MFMA_F32_16X16X32_BF8_FP8 : Mfma<0x71, F32,  4, V4F8,   2>;
  def V_MFMA_F32_16X16X32_FP8_BF8 : Mfma<0x72, F32,  4, V4F8,   2>;
  def V_MFMA_F32_16X16X32_FP8_FP8 : Mfma<0x73, F32,  4, V4F8,   2>;
  def V_MFMA_F32_32X32X16_BF8_BF8 : Mfma<0x74, F32, 16, V4F8,   2>;
  def V_MFMA_F32_32X32X16_BF8_FP8 : Mfma<0x75, F32, 16, V4F8,   2>;
  def V_MFMA_F32_32X32X16_FP8_BF8 : Mfma<0x76, F32, 16, V4F8,   2>;
  def V_MFMA_F32_32X32X16_FP8_FP8 : Mfma<0x77, F32, 16, V4F8,   2>;
}

let When = (expr CDNA4) in {
  def V_MFMA_F32_16X16X32_F16  : Mfma<0x54, F32,  4, V2F16,  4>, AlsoUnspaced;
  def V_MFMA_F32_32X32X16_F16  : Mfma<0x55, F32, 16, V2F16,  4>, AlsoUnspaced;
  def V_MFMA_F32_16X16X32_BF16 : Mfma<0x35, F32,  4, V2BF16, 4>, AlsoUnspaced;
  def V_MFMA_F32_32X32X16_BF16 : Mfma<0x37, F32, 16, V2BF16, 4>, AlsoUnspaced;
  def V_MFMA_I32_16X16X64_I8   : Mfma<0x36, S32,  4, V4S8,   4>, AlsoUnspaced;
  def V_MFMA_I32_32X32X32_I8   : Mfma<0x38, S32, 16, V4S8,   4>, AlsoUnspaced;

  def V_MFMA_F32_16X16X128_F8F6F4       : NarrowMfma<0x2d,  4>;
  def V_MFMA_F32_32X32X64_F8F6F4        : NarrowMfma<0x2e, 16>;
  def V_MFMA_SCALE_F32_16X16X128_F8F6F4 : ScaledMfma<0x2d,  4>;
  def V_MFMA_SCALE_F32_32X32X64_F8F6F4  : ScaledMfma<0x2e, 16>;
  def V_MFMA_LD_SCALE_B32 : VOP3P<[MfmaLoadScale]>, Ops<gfx9 = 0x2c, gfx10 = _>;
}

//--- SMFMAC

let When = (expr CDNA3) in {
  def V_SMFMAC_F32_16X16X32_F16  : Smfmac<0x62, F32,  4, V2F16,  2>;
  def V_SMFMAC_F32_32X32X16_F16  : Smfmac<0x64, F32, 16, V2F16,  2>;
  def V_SMFMAC_F32_16X16X32_BF16 : Smfmac<0x66, F32,  4, V2BF16, 2>;
  def V_SMFMAC_F32_32X32X16_BF16 : Smfmac<0x68, F32, 16, V2BF16, 2>;
  def V_SMFMAC_I32_16X16X64_I8   : Smfmac<0x6a, S32,  4, V4S8,   2>;
  def V_SMFMAC_I32_32X32X32_I8   : Smfmac<0x6c, S32, 16, V4S8,   2>;
}

let When = (expr Fp8) in {
  def V_SMFMAC_F32_16X16X64_BF8_BF8 : Smfmac<0x78, F32,  4, V4F8,   2>;
  def V_SMFMAC_F32_16X16X64_BF8_FP8 : Smfmac<0x79, F32,  4, V4F8,   2>;
  def V_SMFMAC_F32_16X16X64_FP8_BF8 : Smfmac<0x7a, F32,  4, V4F8,   2>;
  def V_SMFMAC_F32_16X16X64_FP8_FP8 : Smfmac<0x7b, F32,  4, V4F8,   2>;
  def V_SMFMAC_F32_32X32X32_BF8_BF8 : Smfmac<0x7c, F32, 16, V4F8,   2>;
  def V_SMFMAC_F32_32X32X32_BF8_FP8 : Smfmac<0x7d, F32, 16, V4F8,   2>;
  def V_SMFMAC_F32_32X32X32_FP8_BF8 : Smfmac<0x7e, F32, 16, V4F8,   2>;
  def V_SMFMAC_F32_32X32X32_FP8_FP8 : Smfmac<0x7f, F32, 16, V4F8,   2>;
}

let When = (expr CDNA4) in {
  def V_SMFMAC_F32_16X16X64_F16      : Smfmac<0x5a, F32,  4, V2F16,  4>;
  def V_SMFMAC_F32_32X32X32_F16      : Smfmac<0x5b, F32, 16, V2F16,  4>;
  def V_SMFMAC_F32_16X16X64_BF16     : Smfmac<0x39, F32,  4, V2BF16, 4>;
  def V_SMFMAC_F32_32X32X32_BF16     : Smfmac<0x46, F32, 16, V2BF16, 4>;
  def V_SMFMAC_I32_16X16X128_I8      : Smfmac<0x3a, S32,  4, V4S8,   4>;
  def V_SMFMAC_I32_32X32X64_I8       : Smfmac<0x47, S32, 16, V4S8,   4>;
  def V_SMFMAC_F32_16X16X128_BF8_BF8 : Smfmac<0x3b, F32,  4, V4F8,   4>;
  def V_SMFMAC_F32_16X16X128_BF8_FP8 : Smfmac<0x3c, F32,  4, V4F8,   4>;
  def V_SMFMAC_F32_16X16X128_FP8_BF8 : Smfmac<0x3d, F32,  4, V4F8,   4>;
  def V_SMFMAC_F32_16X16X128_FP8_FP8 : Smfmac<0x43, F32,  4, V4F8,   4>;
  def V_SMFMAC_F32_32X32X64_BF8_BF8  : Smfmac<0x4b, F32, 16, V4F8,   4>;
  def V_SMFMAC_F32_32X32X64_BF8_FP8  : Smfmac<0x4e, F32, 16, V4F8,   4>;
  def V_SMFMAC_F32_32X32X64_FP8_BF8  : Smfmac<0x4f, F32, 16, V4F8,   4>;
  def V_SMFMAC_F32_32X32X64_FP8_FP8  : Smfmac<0x53, F32, 16, V4F8,   4>;
}

//--- WMMA

def V_WMMA_F32_16X16X16_F16     : Wmma<0x40, F32,    8, V2F16,  4, gfx11 = [F32]>;
def V_WMMA_F32_16X16X16_BF16    : Wmma<0x41, F32,    8, V2BF16, 4, gfx11 = [F32]>;
def V_WMMA_F16_16X16X16_F16     : Wmma<0x42, V2F16,  4, V2F16,  4, gfx11 = [F16]>;
def V_WMMA_BF16_16X16X16_BF16   : Wmma<0x43, V2BF16, 4, V2BF16, 4, gfx11 = [BF16]>;
def V_WMMA_I32_16X16X16_IU8     : Wmma<0x44, S32,    8, V4I8,   2, gfx11 = [S32]>;
def V_WMMA_I32_16X16X16_IU4     : Wmma<0x45, S32,    8, V8I4,   1, gfx11 = [S32]>;
def V_WMMA_F32_16X16X16_FP8_FP8 : Wmma<0x46, F32,    8, V4F8,   2>;
def V_WMMA_F32_16X16X16_FP8_BF8 : Wmma<0x47, F32,    8, V4F8,   2>;
def V_WMMA_F32_16X16X16_BF8_FP8 : Wmma<0x48, F32,    8, V4F8,   2>;
def V_WMMA_F32_16X16X16_BF8_BF8 : Wmma<0x49, F32,    8, V4F8,   2>;
def V_WMMA_I32_16X16X32_IU4     : Wmma<0x4a, S32,    8, V8I4,   2>;

//--- SWMMAC

def V_SWMMAC_F32_16X16X32_F16     : Swmmac<0x50, F32,    8, V2F16,  4>;
def V_SWMMAC_F32_16X16X32_BF16    : Swmmac<0x51, F32,    8, V2BF16, 4>;
def V_SWMMAC_F16_16X16X32_F16     : Swmmac<0x52, V2F16,  4, V2F16,  4>;
def V_SWMMAC_BF16_16X16X32_BF16   : Swmmac<0x53, V2BF16, 4, V2BF16, 4>;
def V_SWMMAC_I32_16X16X32_IU8     : Swmmac<0x54, S32,    8, V4I8,   2>;
def V_SWMMAC_I32_16X16X32_IU4     : Swmmac<0x55, S32,    8, V8I4,   1, wideKeyBits = 1>;
def V_SWMMAC_I32_16X16X64_IU4     : Swmmac<0x56, S32,    8, V8I4,   2, keyBits = 0, wideKeyBits = 1>;
def V_SWMMAC_F32_16X16X32_FP8_FP8 : Swmmac<0x57, F32,    8, V4F8,   2>;
def V_SWMMAC_F32_16X16X32_FP8_BF8 : Swmmac<0x58, F32,    8, V4F8,   2>;
def V_SWMMAC_F32_16X16X32_BF8_FP8 : Swmmac<0x59, F32,    8, V4F8,   2>;
def V_SWMMAC_F32_16X16X32_BF8_BF8 : Swmmac<0x5a, F32,    8, V4F8,   2>;

//--- WMMA from GFX12.5 on

def V_WMMA_F32_16X16X4_F32       : WideWmma<0x5d, F32,    8, F32,     2>;
def V_WMMA_F32_16X16X32_F16      : WideWmma<0x60, F32,    8, V2F16,   8>;
def V_WMMA_F16_16X16X32_F16      : WideWmma<0x61, V2F16,  4, V2F16,   8>;
def V_WMMA_F32_16X16X32_BF16     : WideWmma<0x62, F32,    8, V2BF16,  8>;
def V_WMMA_BF16_16X16X32_BF16    : WideWmma<0x63, V2BF16, 4, V2BF16,  8>;
def V_WMMA_BF16F32_16X16X32_BF16 : WideWmma<0x64, V2BF16, 4, V2BF16,  8, addend = F32, addendCount = 8>;
def V_WMMA_F32_16X16X64_FP8_FP8  : WideWmma<0x6a, F32,    8, V4F8,    8>;
def V_WMMA_F32_16X16X64_FP8_BF8  : WideWmma<0x6b, F32,    8, V4F8,    8>;
def V_WMMA_F32_16X16X64_BF8_FP8  : WideWmma<0x6c, F32,    8, V4F8,    8>;
def V_WMMA_F32_16X16X64_BF8_BF8  : WideWmma<0x6d, F32,    8, V4F8,    8>;
def V_WMMA_F16_16X16X64_FP8_FP8  : WideWmma<0x6e, V2F16,  4, V4F8,    8>;
def V_WMMA_F16_16X16X64_FP8_BF8  : WideWmma<0x6f, V2F16,  4, V4F8,    8>;
def V_WMMA_F16_16X16X64_BF8_FP8  : WideWmma<0x70, V2F16,  4, V4F8,    8>;
def V_WMMA_F16_16X16X64_BF8_BF8  : WideWmma<0x71, V2F16,  4, V4F8,    8>;
def V_WMMA_I32_16X16X64_IU8      : WideWmma<0x72, S32,    8, V4I8,    8>;
def V_WMMA_F32_16X16X128_FP8_FP8 : WideWmma<0x80, F32,    8, V4F8,   16>;
def V_WMMA_F32_16X16X128_FP8_BF8 : WideWmma<0x81, F32,    8, V4F8,   16>;
def V_WMMA_F32_16X16X128_BF8_FP8 : WideWmma<0x82, F32,    8, V4F8,   16>;
def V_WMMA_F32_16X16X128_BF8_BF8 : WideWmma<0x83, F32,    8, V4F8,   16>;
def V_WMMA_F16_16X16X128_FP8_FP8 : WideWmma<0x84, V2F16,  4, V4F8,   16>;
def V_WMMA_F16_16X16X128_FP8_BF8 : WideWmma<0x85, V2F16,  4, V4F8,   16>;
def V_WMMA_F16_16X16X128_BF8_FP8 : WideWmma<0x86, V2F16,  4, V4F8,   16>;
def V_WMMA_F16_16X16X128_BF8_BF8 : WideWmma<0x87, V2F16,  4, V4F8,   16>;

def V_WMMA_F32_16X16X128_F8F6F4         : UnscaledWmma<0x33, WmmaF8F6F4>;
def V_WMMA_F32_32X16X128_F4             : UnscaledWmma<0x88, WmmaF4>;
def V_WMMA_SCALE_F32_16X16X128_F8F6F4   : ScaledWmma<0x33, WmmaF8F6F4>;
def V_WMMA_SCALE_F32_32X16X128_F4       : ScaledWmma<0x88, WmmaF4>;
def V_WMMA_SCALE16_F32_16X16X128_F8F6F4 : Scaled16Wmma<0x33, WmmaF8F6F4>;
def V_WMMA_SCALE16_F32_32X16X128_F4     : Scaled16Wmma<0x88, WmmaF4>;

def V_WMMA_LD_SCALE_PAIRED_B32   : VOP3P<[WmmaLoadScale<I32>]>, Ops<gfx1250 = 0x35>;
def V_WMMA_LD_SCALE16_PAIRED_B64 : VOP3P<[WmmaLoadScale<I64>]>, Ops<gfx1250 = 0x3a>;

//--- SWMMAC from GFX12.5 on

def V_SWMMAC_F32_16X16X64_F16      : WideSwmmac<0x65, F32,    8, V2F16>;
def V_SWMMAC_F32_16X16X64_BF16     : WideSwmmac<0x66, F32,    8, V2BF16>;
def V_SWMMAC_F16_16X16X64_F16      : WideSwmmac<0x67, V2F16,  4, V2F16>;
def V_SWMMAC_BF16_16X16X64_BF16    : WideSwmmac<0x68, V2BF16, 4, V2BF16>;
def V_SWMMAC_BF16F32_16X16X64_BF16 : WideSwmmac<0x69, F32,    8, V2BF16>;
def V_SWMMAC_F32_16X16X128_FP8_FP8 : WideSwmmac<0x73, F32,    8, V4F8>;
def V_SWMMAC_F32_16X16X128_FP8_BF8 : WideSwmmac<0x74, F32,    8, V4F8>;
def V_SWMMAC_F32_16X16X128_BF8_FP8 : WideSwmmac<0x75, F32,    8, V4F8>;
def V_SWMMAC_F32_16X16X128_BF8_BF8 : WideSwmmac<0x76, F32,    8, V4F8>;
def V_SWMMAC_F16_16X16X128_FP8_FP8 : WideSwmmac<0x77, V2F16,  4, V4F8>;
def V_SWMMAC_F16_16X16X128_FP8_BF8 : WideSwmmac<0x78, V2F16,  4, V4F8>;
def V_SWMMAC_F16_16X16X128_BF8_FP8 : WideSwmmac<0x79, V2F16,  4, V4F8>;
def V_SWMMAC_F16_16X16X128_BF8_BF8 : WideSwmmac<0x7a, V2F16,  4, V4F8>;
def V_SWMMAC_I32_16X16X128_IU8     : WideSwmmac<0x7b, S32,    8, V4I8>;
