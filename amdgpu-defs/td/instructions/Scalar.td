// Scalar arithmetic and comparisons.

include "instructions/ScalarControl.td"

//--- Moves

def S_MOV_B32  : SOP1<I32>,      Ops<gfx6 = 0x03, gfx8 = 0x00, gfx10 = 0x03, gfx11 = 0x00>;
def S_MOV_B64  : SOP1<I64>,      Ops<gfx6 = 0x04, gfx8 = 0x01, gfx10 = 0x04, gfx11 = 0x01>;
def S_MOVK_I32 : SOPK<SopkMove>, Ops<gfx6 = 0x00>;

let Uses = [SCC] in {
def S_CMOV_B32    : SOP1_Update<I32>,      Ops<gfx6 = 0x05, gfx8 = 0x02, gfx10 = 0x05, gfx11 = 0x02>;
def S_CMOV_B64    : SOP1_Update<I64, I64>, Ops<gfx6 = 0x06, gfx8 = 0x03, gfx10 = 0x06, gfx11 = 0x03>;
def S_CMOVK_I32   : SOPK<SopkUpdate>,      Ops<gfx6 = 0x02, gfx8 = 0x01, gfx10 = 0x02>;
def S_CSELECT_B32 : SOP2<I32>,             Ops<gfx6 = 0x0a, gfx11 = 0x30>;
def S_CSELECT_B64 : SOP2<I64>,             Ops<gfx6 = 0x0b, gfx11 = 0x31>;
}

def S_MOVRELS_B32    : SOP1_FromIndexed<I32>, Ops<gfx6 = 0x2e, gfx8 = 0x2a, gfx10 = 0x2e, gfx11 = 0x40>;
def S_MOVRELS_B64    : SOP1_FromIndexed<I64>, Ops<gfx6 = 0x2f, gfx8 = 0x2b, gfx10 = 0x2f, gfx11 = 0x41>;
def S_MOVRELD_B32    : SOP1_ToIndexed<I32>,   Ops<gfx6 = 0x30, gfx8 = 0x2c, gfx10 = 0x30, gfx11 = 0x42>;
def S_MOVRELD_B64    : SOP1_ToIndexed<I64>,   Ops<gfx6 = 0x31, gfx8 = 0x2d, gfx10 = 0x31, gfx11 = 0x43>;
def S_MOVRELSD_2_B32 : SOP1_BothIndexed<I32>, Ops<gfx10 = 0x49, gfx11 = 0x44>;

//--- Integer arithmetic

let Defs = [SCC], isCommutable = true in {
def S_ADD_U32 : SOP2<I32>, Ops<gfx6 = 0x00>, Since12<"s_add_co_u32">;
def S_ADD_I32 : SOP2<S32>, Ops<gfx6 = 0x02>, Since12<"s_add_co_i32">;
def S_MIN_I32 : SOP2<S32>, Ops<gfx6 = 0x06, gfx11 = 0x12>;
def S_MIN_U32 : SOP2<I32>, Ops<gfx6 = 0x07, gfx11 = 0x13>;
def S_MAX_I32 : SOP2<S32>, Ops<gfx6 = 0x08, gfx11 = 0x14>;
def S_MAX_U32 : SOP2<I32>, Ops<gfx6 = 0x09, gfx11 = 0x15>;
}

let Defs = [SCC] in {
def S_SUB_U32       : SOP2<I32>,        Ops<gfx6 = 0x01>,                            Since12<"s_sub_co_u32">;
def S_SUB_I32       : SOP2<S32>,        Ops<gfx6 = 0x03>,                            Since12<"s_sub_co_i32">;
def S_ADDK_I32      : SOPK<SopkUpdate>, Ops<gfx6 = 0x0f, gfx8 = 0x0e, gfx10 = 0x0f>, Since12<"s_addk_co_i32">;
def S_ABS_I32       : SOP1<S32>,        Ops<gfx6 = 0x34, gfx8 = 0x30, gfx10 = 0x34, gfx11 = 0x15>;
def S_ABSDIFF_I32   : SOP2<S32>,        Ops<gfx6 = 0x2c, gfx8 = 0x2a, gfx10 = 0x2c, gfx11 = 0x06>;
def S_LSHL1_ADD_U32 : SOP2<I32>,        Ops<gfx9 = 0x2e, gfx11 = 0x0e>;
def S_LSHL2_ADD_U32 : SOP2<I32>,        Ops<gfx9 = 0x2f, gfx11 = 0x0f>;
def S_LSHL3_ADD_U32 : SOP2<I32>,        Ops<gfx9 = 0x30, gfx11 = 0x10>;
def S_LSHL4_ADD_U32 : SOP2<I32>,        Ops<gfx9 = 0x31, gfx11 = 0x11>;
}

let Uses = [SCC], Defs = [SCC], isCommutable = true in
def S_ADDC_U32 : SOP2<I32>, Ops<gfx6 = 0x04>, Since12<"s_add_co_ci_u32">;

let Uses = [SCC], Defs = [SCC] in
def S_SUBB_U32 : SOP2<I32>, Ops<gfx6 = 0x05>, Since12<"s_sub_co_ci_u32">;

let isCommutable = true in {
def S_MUL_I32    : SOP2<S32>, Ops<gfx6 = 0x26, gfx8 = 0x24, gfx10 = 0x26, gfx11 = 0x2c>;
def S_MUL_HI_U32 : SOP2<I32>, Ops<gfx9 = 0x2c, gfx10 = 0x35, gfx11 = 0x2d>;
def S_MUL_HI_I32 : SOP2<S32>, Ops<gfx9 = 0x2d, gfx10 = 0x36, gfx11 = 0x2e>;
def S_MUL_U64    : SOP2<I64>, Ops<gfx12 = 0x55>;
def S_ADD_NC_U64 : SOP2<I64>, Ops<gfx12 = 0x53>, Spelled<[Alias<Always, "s_add_u64">]>;
}

def S_SUB_NC_U64   : SOP2<I64>,        Ops<gfx12 = 0x54>, Spelled<[Alias<Always, "s_sub_u64">]>;
def S_MULK_I32     : SOPK<SopkUpdate>, Ops<gfx6 = 0x10, gfx8 = 0x0f, gfx10 = 0x10>;
def S_SEXT_I32_I8  : SOP1<S32>,        Ops<gfx6 = 0x19, gfx8 = 0x16, gfx10 = 0x19, gfx11 = 0x0e>;
def S_SEXT_I32_I16 : SOP1<S32>,        Ops<gfx6 = 0x1a, gfx8 = 0x17, gfx10 = 0x1a, gfx11 = 0x0f>;

//--- Logic and shifts

let Defs = [SCC], isCommutable = true in {
def S_AND_B32  : SOP2<I32>, Ops<gfx6 = 0x0e, gfx8 = 0x0c, gfx10 = 0x0e, gfx11 = 0x16>;
def S_AND_B64  : SOP2<I64>, Ops<gfx6 = 0x0f, gfx8 = 0x0d, gfx10 = 0x0f, gfx11 = 0x17>;
def S_OR_B32   : SOP2<I32>, Ops<gfx6 = 0x10, gfx8 = 0x0e, gfx10 = 0x10, gfx11 = 0x18>;
def S_OR_B64   : SOP2<I64>, Ops<gfx6 = 0x11, gfx8 = 0x0f, gfx10 = 0x11, gfx11 = 0x19>;
def S_XOR_B32  : SOP2<I32>, Ops<gfx6 = 0x12, gfx8 = 0x10, gfx10 = 0x12, gfx11 = 0x1a>;
def S_XOR_B64  : SOP2<I64>, Ops<gfx6 = 0x13, gfx8 = 0x11, gfx10 = 0x13, gfx11 = 0x1b>;
def S_NAND_B32 : SOP2<I32>, Ops<gfx6 = 0x18, gfx8 = 0x16, gfx10 = 0x18, gfx11 = 0x1c>;
def S_NAND_B64 : SOP2<I64>, Ops<gfx6 = 0x19, gfx8 = 0x17, gfx10 = 0x19, gfx11 = 0x1d>;
def S_NOR_B32  : SOP2<I32>, Ops<gfx6 = 0x1a, gfx8 = 0x18, gfx10 = 0x1a, gfx11 = 0x1e>;
def S_NOR_B64  : SOP2<I64>, Ops<gfx6 = 0x1b, gfx8 = 0x19, gfx10 = 0x1b, gfx11 = 0x1f>;
def S_XNOR_B32 : SOP2<I32>, Ops<gfx6 = 0x1c, gfx8 = 0x1a, gfx10 = 0x1c, gfx11 = 0x20>;
def S_XNOR_B64 : SOP2<I64>, Ops<gfx6 = 0x1d, gfx8 = 0x1b, gfx10 = 0x1d, gfx11 = 0x21>;
}

let Defs = [SCC] in {
def S_NOT_B32   : SOP1<I32>,           Ops<gfx6 = 0x07, gfx8 = 0x04, gfx10 = 0x07, gfx11 = 0x1e>;
def S_NOT_B64   : SOP1<I64>,           Ops<gfx6 = 0x08, gfx8 = 0x05, gfx10 = 0x08, gfx11 = 0x1f>;
def S_ANDN2_B32 : SOP2<I32>,           Ops<gfx6 = 0x14, gfx8 = 0x12, gfx10 = 0x14, gfx11 = 0x22>, Since11<"s_and_not1_b32">;
def S_ANDN2_B64 : SOP2<I64>,           Ops<gfx6 = 0x15, gfx8 = 0x13, gfx10 = 0x15, gfx11 = 0x23>, Since11<"s_and_not1_b64">;
def S_ORN2_B32  : SOP2<I32>,           Ops<gfx6 = 0x16, gfx8 = 0x14, gfx10 = 0x16, gfx11 = 0x24>, Since11<"s_or_not1_b32">;
def S_ORN2_B64  : SOP2<I64>,           Ops<gfx6 = 0x17, gfx8 = 0x15, gfx10 = 0x17, gfx11 = 0x25>, Since11<"s_or_not1_b64">;
def S_LSHL_B32  : SOP2<I32>,           Ops<gfx6 = 0x1e, gfx8 = 0x1c, gfx10 = 0x1e, gfx11 = 0x08>;
def S_LSHL_B64  : SOP2<I64, I64, I32>, Ops<gfx6 = 0x1f, gfx8 = 0x1d, gfx10 = 0x1f, gfx11 = 0x09>;
def S_LSHR_B32  : SOP2<I32>,           Ops<gfx6 = 0x20, gfx8 = 0x1e, gfx10 = 0x20, gfx11 = 0x0a>;
def S_LSHR_B64  : SOP2<I64, I64, I32>, Ops<gfx6 = 0x21, gfx8 = 0x1f, gfx10 = 0x21, gfx11 = 0x0b>;
def S_ASHR_I32  : SOP2<S32, S32, I32>, Ops<gfx6 = 0x22, gfx8 = 0x20, gfx10 = 0x22, gfx11 = 0x0c>;
def S_ASHR_I64  : SOP2<S64, S64, I32>, Ops<gfx6 = 0x23, gfx8 = 0x21, gfx10 = 0x23, gfx11 = 0x0d>;
}

//--- Bits and fields

let Defs = [SCC] in {
def S_BFE_U32       : SOP2<I32>,           Ops<gfx6 = 0x27, gfx8 = 0x25, gfx10 = 0x27, gfx11 = 0x26>;
def S_BFE_I32       : SOP2<S32, S32, I32>, Ops<gfx6 = 0x28, gfx8 = 0x26, gfx10 = 0x28, gfx11 = 0x27>;
def S_BFE_U64       : SOP2<I64, I64, I32>, Ops<gfx6 = 0x29, gfx8 = 0x27, gfx10 = 0x29, gfx11 = 0x28>;
def S_BFE_I64       : SOP2<S64, S64, I32>, Ops<gfx6 = 0x2a, gfx8 = 0x28, gfx10 = 0x2a, gfx11 = 0x29>;
def S_BCNT0_I32_B32 : SOP1<S32, I32>,      Ops<gfx6 = 0x0d, gfx8 = 0x0a, gfx10 = 0x0d, gfx11 = 0x16>;
def S_BCNT0_I32_B64 : SOP1<S32, I64>,      Ops<gfx6 = 0x0e, gfx8 = 0x0b, gfx10 = 0x0e, gfx11 = 0x17>;
def S_BCNT1_I32_B32 : SOP1<S32, I32>,      Ops<gfx6 = 0x0f, gfx8 = 0x0c, gfx10 = 0x0f, gfx11 = 0x18>;
def S_BCNT1_I32_B64 : SOP1<S32, I64>,      Ops<gfx6 = 0x10, gfx8 = 0x0d, gfx10 = 0x10, gfx11 = 0x19>;
def S_WQM_B32       : SOP1<I32>,           Ops<gfx6 = 0x09, gfx8 = 0x06, gfx10 = 0x09, gfx11 = 0x1c>;
def S_WQM_B64       : SOP1<I64>,           Ops<gfx6 = 0x0a, gfx8 = 0x07, gfx10 = 0x0a, gfx11 = 0x1d>;
def S_QUADMASK_B32  : SOP1<I32>,           Ops<gfx6 = 0x2c, gfx8 = 0x28, gfx10 = 0x2c, gfx11 = 0x1a>;
def S_QUADMASK_B64  : SOP1<I64>,           Ops<gfx6 = 0x2d, gfx8 = 0x29, gfx10 = 0x2d, gfx11 = 0x1b>;
}

def S_BFM_B32              : SOP2<I32>,        Ops<gfx6 = 0x24, gfx8 = 0x22, gfx10 = 0x24, gfx11 = 0x2a>;
def S_BFM_B64              : SOP2<I64, I32>,   Ops<gfx6 = 0x25, gfx8 = 0x23, gfx10 = 0x25, gfx11 = 0x2b>;
def S_BREV_B32             : SOP1<I32>,        Ops<gfx6 = 0x0b, gfx8 = 0x08, gfx10 = 0x0b, gfx11 = 0x04>;
def S_BREV_B64             : SOP1<I64>,        Ops<gfx6 = 0x0c, gfx8 = 0x09, gfx10 = 0x0c, gfx11 = 0x05>;
def S_FF0_I32_B32          : SOP1<S32, I32>,   Ops<gfx6 = 0x11, gfx8 = 0x0e, gfx10 = 0x11, gfx11 = _>;
def S_FF0_I32_B64          : SOP1<S32, I64>,   Ops<gfx6 = 0x12, gfx8 = 0x0f, gfx10 = 0x12, gfx11 = _>;
def S_FF1_I32_B32          : SOP1<S32, I32>,   Ops<gfx6 = 0x13, gfx8 = 0x10, gfx10 = 0x13, gfx11 = 0x08>, Since11<"s_ctz_i32_b32">;
def S_FF1_I32_B64          : SOP1<S32, I64>,   Ops<gfx6 = 0x14, gfx8 = 0x11, gfx10 = 0x14, gfx11 = 0x09>, Since11<"s_ctz_i32_b64">;
def S_FLBIT_I32_B32        : SOP1<S32, I32>,   Ops<gfx6 = 0x15, gfx8 = 0x12, gfx10 = 0x15, gfx11 = 0x0a>, Since11<"s_clz_i32_u32">;
def S_FLBIT_I32_B64        : SOP1<S32, I64>,   Ops<gfx6 = 0x16, gfx8 = 0x13, gfx10 = 0x16, gfx11 = 0x0b>, Since11<"s_clz_i32_u64">;
def S_FLBIT_I32            : SOP1<S32>,        Ops<gfx6 = 0x17, gfx8 = 0x14, gfx10 = 0x17, gfx11 = 0x0c>, Since11<"s_cls_i32">;
def S_FLBIT_I32_I64        : SOP1<S32, S64>,   Ops<gfx6 = 0x18, gfx8 = 0x15, gfx10 = 0x18, gfx11 = 0x0d>, Since11<"s_cls_i32_i64">;
def S_BITSET0_B32          : SOP1_Update<I32>, Ops<gfx6 = 0x1b, gfx8 = 0x18, gfx10 = 0x1b, gfx11 = 0x10>;
def S_BITSET0_B64          : SOP1_Update<I64>, Ops<gfx6 = 0x1c, gfx8 = 0x19, gfx10 = 0x1c, gfx11 = 0x11>;
def S_BITSET1_B32          : SOP1_Update<I32>, Ops<gfx6 = 0x1d, gfx8 = 0x1a, gfx10 = 0x1d, gfx11 = 0x12>;
def S_BITSET1_B64          : SOP1_Update<I64>, Ops<gfx6 = 0x1e, gfx8 = 0x1b, gfx10 = 0x1e, gfx11 = 0x13>;
def S_BITREPLICATE_B64_B32 : SOP1<I64, I32>,   Ops<gfx9 = 0x37, gfx10 = 0x3b, gfx11 = 0x14>;
def S_PACK_LL_B32_B16      : SOP2<I32>,        Ops<gfx9 = 0x32>;
def S_PACK_LH_B32_B16      : SOP2<I32>,        Ops<gfx9 = 0x33>;
def S_PACK_HH_B32_B16      : SOP2<I32>,        Ops<gfx9 = 0x34>;
def S_PACK_HL_B32_B16      : SOP2<I32>,        Ops<gfx11 = 0x35>;

//--- The execution mask

let Uses = [EXEC], Defs = [EXEC, SCC] in {
def S_AND_SAVEEXEC_B64   : SOP1<I64>, Ops<gfx6 = 0x24, gfx8 = 0x20, gfx10 = 0x24, gfx11 = 0x21>;
def S_OR_SAVEEXEC_B64    : SOP1<I64>, Ops<gfx6 = 0x25, gfx8 = 0x21, gfx10 = 0x25, gfx11 = 0x23>;
def S_XOR_SAVEEXEC_B64   : SOP1<I64>, Ops<gfx6 = 0x26, gfx8 = 0x22, gfx10 = 0x26, gfx11 = 0x25>;
def S_ANDN2_SAVEEXEC_B64 : SOP1<I64>, Ops<gfx6 = 0x27, gfx8 = 0x23, gfx10 = 0x27, gfx11 = 0x31>, Since11<"s_and_not1_saveexec_b64">;
def S_ORN2_SAVEEXEC_B64  : SOP1<I64>, Ops<gfx6 = 0x28, gfx8 = 0x24, gfx10 = 0x28, gfx11 = 0x33>, Since11<"s_or_not1_saveexec_b64">;
def S_NAND_SAVEEXEC_B64  : SOP1<I64>, Ops<gfx6 = 0x29, gfx8 = 0x25, gfx10 = 0x29, gfx11 = 0x27>;
def S_NOR_SAVEEXEC_B64   : SOP1<I64>, Ops<gfx6 = 0x2a, gfx8 = 0x26, gfx10 = 0x2a, gfx11 = 0x29>;
def S_XNOR_SAVEEXEC_B64  : SOP1<I64>, Ops<gfx6 = 0x2b, gfx8 = 0x27, gfx10 = 0x2b>;
def S_ANDN1_SAVEEXEC_B64 : SOP1<I64>, Ops<gfx9 = 0x33, gfx10 = 0x37, gfx11 = 0x2d>,              Since11<"s_and_not0_saveexec_b64">;
def S_ORN1_SAVEEXEC_B64  : SOP1<I64>, Ops<gfx9 = 0x34, gfx10 = 0x38, gfx11 = 0x2f>,              Since11<"s_or_not0_saveexec_b64">;
def S_ANDN1_WREXEC_B64   : SOP1<I64>, Ops<gfx9 = 0x35, gfx10 = 0x39, gfx11 = 0x35>,              Since11<"s_and_not0_wrexec_b64">;
def S_ANDN2_WREXEC_B64   : SOP1<I64>, Ops<gfx9 = 0x36, gfx10 = 0x3a, gfx11 = 0x37>,              Since11<"s_and_not1_wrexec_b64">;
}

let Uses = [EXEC_LO], Defs = [EXEC_LO, SCC] in {
def S_AND_SAVEEXEC_B32   : SOP1<I32>, Ops<gfx10 = 0x3c, gfx11 = 0x20>;
def S_OR_SAVEEXEC_B32    : SOP1<I32>, Ops<gfx10 = 0x3d, gfx11 = 0x22>;
def S_XOR_SAVEEXEC_B32   : SOP1<I32>, Ops<gfx10 = 0x3e, gfx11 = 0x24>;
def S_ANDN2_SAVEEXEC_B32 : SOP1<I32>, Ops<gfx10 = 0x3f, gfx11 = 0x30>, Since11<"s_and_not1_saveexec_b32">;
def S_ORN2_SAVEEXEC_B32  : SOP1<I32>, Ops<gfx10 = 0x40, gfx11 = 0x32>, Since11<"s_or_not1_saveexec_b32">;
def S_NAND_SAVEEXEC_B32  : SOP1<I32>, Ops<gfx10 = 0x41, gfx11 = 0x26>;
def S_NOR_SAVEEXEC_B32   : SOP1<I32>, Ops<gfx10 = 0x42, gfx11 = 0x28>;
def S_XNOR_SAVEEXEC_B32  : SOP1<I32>, Ops<gfx10 = 0x43, gfx11 = 0x2a>;
def S_ANDN1_SAVEEXEC_B32 : SOP1<I32>, Ops<gfx10 = 0x44, gfx11 = 0x2c>, Since11<"s_and_not0_saveexec_b32">;
def S_ORN1_SAVEEXEC_B32  : SOP1<I32>, Ops<gfx10 = 0x45, gfx11 = 0x2e>, Since11<"s_or_not0_saveexec_b32">;
def S_ANDN1_WREXEC_B32   : SOP1<I32>, Ops<gfx10 = 0x46, gfx11 = 0x34>, Since11<"s_and_not0_wrexec_b32">;
def S_ANDN2_WREXEC_B32   : SOP1<I32>, Ops<gfx10 = 0x47, gfx11 = 0x36>, Since11<"s_and_not1_wrexec_b32">;
}

//--- Floating point

let When = (expr RDNA3_5), Uses = [MODE] in {
def S_CVT_PK_RTZ_F16_F32 : SOP2<V2F16, F32>,   Ops<gfx11 = 0x48>;
def S_CVT_F32_I32        : SOP1<F32, S32>,     Ops<gfx11 = 0x64>;
def S_CVT_F32_U32        : SOP1<F32, I32>,     Ops<gfx11 = 0x65>;
def S_CVT_I32_F32        : SOP1<S32, F32>,     Ops<gfx11 = 0x66>;
def S_CVT_U32_F32        : SOP1<I32, F32>,     Ops<gfx11 = 0x67>;
def S_CVT_F16_F32        : SOP1<F16, F32>,     Ops<gfx11 = 0x68>;
def S_CVT_F32_F16        : SOP1_FromHalf<F32>, Ops<gfx11 = 0x69>;
def S_CVT_HI_F32_F16     : SOP1_FromHighHalf,  Ops<gfx11 = 0x6a>;
def S_CEIL_F32           : SOP1<F32>,          Ops<gfx11 = 0x60>;
def S_FLOOR_F32          : SOP1<F32>,          Ops<gfx11 = 0x61>;
def S_TRUNC_F32          : SOP1<F32>,          Ops<gfx11 = 0x62>;
def S_RNDNE_F32          : SOP1<F32>,          Ops<gfx11 = 0x63>;
def S_CEIL_F16           : SOP1_FromHalf<F16>, Ops<gfx11 = 0x6b>;
def S_FLOOR_F16          : SOP1_FromHalf<F16>, Ops<gfx11 = 0x6c>;
def S_TRUNC_F16          : SOP1_FromHalf<F16>, Ops<gfx11 = 0x6d>;
def S_RNDNE_F16          : SOP1_FromHalf<F16>, Ops<gfx11 = 0x6e>;
def S_SUB_F32            : SOP2<F32>,          Ops<gfx11 = 0x41>;
def S_SUB_F16            : SOP2<F16>,          Ops<gfx11 = 0x4a>;
def S_FMAMK_F32          : SOP2_LiteralFactor, Ops<gfx11 = 0x46>;
}

let When = (expr RDNA3_5), Uses = [MODE], isCommutable = true in {
def S_ADD_F32   : SOP2<F32>,            Ops<gfx11 = 0x40>;
def S_MUL_F32   : SOP2<F32>,            Ops<gfx11 = 0x44>;
def S_ADD_F16   : SOP2<F16>,            Ops<gfx11 = 0x49>;
def S_MUL_F16   : SOP2<F16>,            Ops<gfx11 = 0x4d>;
def S_FMAAK_F32 : SOP2_LiteralAddend,   Ops<gfx11 = 0x45>;
def S_FMAC_F32  : SOP2_Accumulate<F32>, Ops<gfx11 = 0x47>;
def S_FMAC_F16  : SOP2_Accumulate<F16>, Ops<gfx11 = 0x4e>;
def S_MIN_F32   : SOP2<F32>,            Ops<gfx11 = 0x42>, Since12<"s_min_num_f32">;
def S_MAX_F32   : SOP2<F32>,            Ops<gfx11 = 0x43>, Since12<"s_max_num_f32">;
def S_MIN_F16   : SOP2<F16>,            Ops<gfx11 = 0x4b>, Since12<"s_min_num_f16">;
def S_MAX_F16   : SOP2<F16>,            Ops<gfx11 = 0x4c>, Since12<"s_max_num_f16">;
}

let isCommutable = true in {
def S_MINIMUM_F32 : SOP2<F32>, Ops<gfx12 = 0x4f>;
def S_MAXIMUM_F32 : SOP2<F32>, Ops<gfx12 = 0x50>;
def S_MINIMUM_F16 : SOP2<F16>, Ops<gfx12 = 0x51>;
def S_MAXIMUM_F16 : SOP2<F16>, Ops<gfx12 = 0x52>;
}

//--- Comparisons

let Defs = [SCC], isCommutable = true in {
def S_CMP_EQ_I32 : SOPC<S32>, Ops<gfx6 = 0x00>;
def S_CMP_LG_I32 : SOPC<S32>, Ops<gfx6 = 0x01>;
def S_CMP_EQ_U32 : SOPC<I32>, Ops<gfx6 = 0x06>;
def S_CMP_LG_U32 : SOPC<I32>, Ops<gfx6 = 0x07>;
def S_CMP_EQ_U64 : SOPC<I64>, Ops<gfx8 = 0x12, gfx11 = 0x10>;
def S_CMP_LG_U64 : SOPC<I64>, Ops<gfx8 = 0x13, gfx11 = 0x11>;
}

let Defs = [SCC] in {
def S_CMP_GT_I32  : SOPC<S32>,          Ops<gfx6 = 0x02>;
def S_CMP_GE_I32  : SOPC<S32>,          Ops<gfx6 = 0x03>;
def S_CMP_LT_I32  : SOPC<S32>,          Ops<gfx6 = 0x04>;
def S_CMP_LE_I32  : SOPC<S32>,          Ops<gfx6 = 0x05>;
def S_CMP_GT_U32  : SOPC<I32>,          Ops<gfx6 = 0x08>;
def S_CMP_GE_U32  : SOPC<I32>,          Ops<gfx6 = 0x09>;
def S_CMP_LT_U32  : SOPC<I32>,          Ops<gfx6 = 0x0a>;
def S_CMP_LE_U32  : SOPC<I32>,          Ops<gfx6 = 0x0b>;
def S_BITCMP0_B32 : SOPC<I32>,          Ops<gfx6 = 0x0c>;
def S_BITCMP1_B32 : SOPC<I32>,          Ops<gfx6 = 0x0d>;
def S_BITCMP0_B64 : SOPC<I64, I32>,     Ops<gfx6 = 0x0e>;
def S_BITCMP1_B64 : SOPC<I64, I32>,     Ops<gfx6 = 0x0f>;
def S_CMPK_EQ_I32 : SOPK<SopkSigned>,   Ops<gfx6 = 0x03, gfx8 = 0x02, gfx10 = 0x03, gfx12 = _>;
def S_CMPK_LG_I32 : SOPK<SopkSigned>,   Ops<gfx6 = 0x04, gfx8 = 0x03, gfx10 = 0x04, gfx12 = _>;
def S_CMPK_GT_I32 : SOPK<SopkSigned>,   Ops<gfx6 = 0x05, gfx8 = 0x04, gfx10 = 0x05, gfx12 = _>;
def S_CMPK_GE_I32 : SOPK<SopkSigned>,   Ops<gfx6 = 0x06, gfx8 = 0x05, gfx10 = 0x06, gfx12 = _>;
def S_CMPK_LT_I32 : SOPK<SopkSigned>,   Ops<gfx6 = 0x07, gfx8 = 0x06, gfx10 = 0x07, gfx12 = _>;
def S_CMPK_LE_I32 : SOPK<SopkSigned>,   Ops<gfx6 = 0x08, gfx8 = 0x07, gfx10 = 0x08, gfx12 = _>;
def S_CMPK_EQ_U32 : SOPK<SopkUnsigned>, Ops<gfx6 = 0x09, gfx8 = 0x08, gfx10 = 0x09, gfx12 = _>;
def S_CMPK_LG_U32 : SOPK<SopkUnsigned>, Ops<gfx6 = 0x0a, gfx8 = 0x09, gfx10 = 0x0a, gfx12 = _>;
def S_CMPK_GT_U32 : SOPK<SopkUnsigned>, Ops<gfx6 = 0x0b, gfx8 = 0x0a, gfx10 = 0x0b, gfx12 = _>;
def S_CMPK_GE_U32 : SOPK<SopkUnsigned>, Ops<gfx6 = 0x0c, gfx8 = 0x0b, gfx10 = 0x0c, gfx12 = _>;
def S_CMPK_LT_U32 : SOPK<SopkUnsigned>, Ops<gfx6 = 0x0d, gfx8 = 0x0c, gfx10 = 0x0d, gfx12 = _>;
def S_CMPK_LE_U32 : SOPK<SopkUnsigned>, Ops<gfx6 = 0x0e, gfx8 = 0x0d, gfx10 = 0x0e, gfx12 = _>;
}

let When = (expr RDNA3_5), Uses = [MODE], Defs = [SCC], isCommutable = true in {
def S_CMP_EQ_F32  : SOPC<F32>, Ops<gfx11 = 0x42>;
def S_CMP_LG_F32  : SOPC<F32>, Ops<gfx11 = 0x45>;
def S_CMP_O_F32   : SOPC<F32>, Ops<gfx11 = 0x47>;
def S_CMP_U_F32   : SOPC<F32>, Ops<gfx11 = 0x48>;
def S_CMP_NLG_F32 : SOPC<F32>, Ops<gfx11 = 0x4a>;
def S_CMP_NEQ_F32 : SOPC<F32>, Ops<gfx11 = 0x4d>;
def S_CMP_EQ_F16  : SOPC_Half, Ops<gfx11 = 0x52>;
def S_CMP_LG_F16  : SOPC_Half, Ops<gfx11 = 0x55>;
def S_CMP_O_F16   : SOPC_Half, Ops<gfx11 = 0x57>;
def S_CMP_U_F16   : SOPC_Half, Ops<gfx11 = 0x58>;
def S_CMP_NLG_F16 : SOPC_Half, Ops<gfx11 = 0x5a>;
def S_CMP_NEQ_F16 : SOPC_Half, Ops<gfx11 = 0x5d>;
}

let When = (expr RDNA3_5), Uses = [MODE], Defs = [SCC] in {
def S_CMP_LT_F32  : SOPC<F32>, Ops<gfx11 = 0x41>;
def S_CMP_LE_F32  : SOPC<F32>, Ops<gfx11 = 0x43>;
def S_CMP_GT_F32  : SOPC<F32>, Ops<gfx11 = 0x44>;
def S_CMP_GE_F32  : SOPC<F32>, Ops<gfx11 = 0x46>;
def S_CMP_NGE_F32 : SOPC<F32>, Ops<gfx11 = 0x49>;
def S_CMP_NGT_F32 : SOPC<F32>, Ops<gfx11 = 0x4b>;
def S_CMP_NLE_F32 : SOPC<F32>, Ops<gfx11 = 0x4c>;
def S_CMP_NLT_F32 : SOPC<F32>, Ops<gfx11 = 0x4e>;
def S_CMP_LT_F16  : SOPC_Half, Ops<gfx11 = 0x51>;
def S_CMP_LE_F16  : SOPC_Half, Ops<gfx11 = 0x53>;
def S_CMP_GT_F16  : SOPC_Half, Ops<gfx11 = 0x54>;
def S_CMP_GE_F16  : SOPC_Half, Ops<gfx11 = 0x56>;
def S_CMP_NGE_F16 : SOPC_Half, Ops<gfx11 = 0x59>;
def S_CMP_NGT_F16 : SOPC_Half, Ops<gfx11 = 0x5b>;
def S_CMP_NLE_F16 : SOPC_Half, Ops<gfx11 = 0x5c>;
def S_CMP_NLT_F16 : SOPC_Half, Ops<gfx11 = 0x5e>;
}
