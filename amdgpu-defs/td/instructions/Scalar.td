// Scalar arithmetic and comparisons.

include "instructions/ScalarControl.td"

//--- Moves

//                                                GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_MOV_B32        : SOP1<I32>,             Ops<0x03, 0x03, 0x00, 0x00, 0x03, 0x00, 0x00>;
def S_MOV_B64        : SOP1<I64>,             Ops<0x04, 0x04, 0x01, 0x01, 0x04, 0x01, 0x01>;
def S_MOVK_I32       : SOPK<SopkMove>,        Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>;

let Uses = [SCC] in {
def S_CMOV_B32       : SOP1_Update<I32>,      Ops<0x05, 0x05, 0x02, 0x02, 0x05, 0x02, 0x02>;
def S_CMOV_B64       : SOP1_Update<I64, I64>, Ops<0x06, 0x06, 0x03, 0x03, 0x06, 0x03, 0x03>;
def S_CMOVK_I32      : SOPK<SopkUpdate>,      Ops<0x02, 0x02, 0x01, 0x01, 0x02, 0x02, 0x02>;
def S_CSELECT_B32    : SOP2<I32>,             Ops<0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x30, 0x30>;
def S_CSELECT_B64    : SOP2<I64>,             Ops<0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x31, 0x31>;
}

def S_MOVRELS_B32    : SOP1_FromIndexed<I32>, Ops<0x2e, 0x2e, 0x2a, 0x2a, 0x2e, 0x40, 0x40>;
def S_MOVRELS_B64    : SOP1_FromIndexed<I64>, Ops<0x2f, 0x2f, 0x2b, 0x2b, 0x2f, 0x41, 0x41>;
def S_MOVRELD_B32    : SOP1_ToIndexed<I32>,   Ops<0x30, 0x30, 0x2c, 0x2c, 0x30, 0x42, 0x42>;
def S_MOVRELD_B64    : SOP1_ToIndexed<I64>,   Ops<0x31, 0x31, 0x2d, 0x2d, 0x31, 0x43, 0x43>;
def S_MOVRELSD_2_B32 : SOP1_BothIndexed<I32>, Ops<   _,    _,    _,    _, 0x49, 0x44, 0x44>;

//--- Integer arithmetic

//                                          GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Defs = [SCC], isCommutable = true in {
def S_ADD_U32       : SOP2<I32>,        Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>, Since12<"s_add_co_u32">;
def S_ADD_I32       : SOP2<S32>,        Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02>, Since12<"s_add_co_i32">;
def S_MIN_I32       : SOP2<S32>,        Ops<0x06, 0x06, 0x06, 0x06, 0x06, 0x12, 0x12>;
def S_MIN_U32       : SOP2<I32>,        Ops<0x07, 0x07, 0x07, 0x07, 0x07, 0x13, 0x13>;
def S_MAX_I32       : SOP2<S32>,        Ops<0x08, 0x08, 0x08, 0x08, 0x08, 0x14, 0x14>;
def S_MAX_U32       : SOP2<I32>,        Ops<0x09, 0x09, 0x09, 0x09, 0x09, 0x15, 0x15>;
}

let Defs = [SCC] in {
def S_SUB_U32       : SOP2<I32>,        Ops<0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01>, Since12<"s_sub_co_u32">;
def S_SUB_I32       : SOP2<S32>,        Ops<0x03, 0x03, 0x03, 0x03, 0x03, 0x03, 0x03>, Since12<"s_sub_co_i32">;
def S_ADDK_I32      : SOPK<SopkUpdate>, Ops<0x0f, 0x0f, 0x0e, 0x0e, 0x0f, 0x0f, 0x0f>, Since12<"s_addk_co_i32">;
def S_ABS_I32       : SOP1<S32>,        Ops<0x34, 0x34, 0x30, 0x30, 0x34, 0x15, 0x15>;
def S_ABSDIFF_I32   : SOP2<S32>,        Ops<0x2c, 0x2c, 0x2a, 0x2a, 0x2c, 0x06, 0x06>;
def S_LSHL1_ADD_U32 : SOP2<I32>,        Ops<   _,    _,    _, 0x2e, 0x2e, 0x0e, 0x0e>;
def S_LSHL2_ADD_U32 : SOP2<I32>,        Ops<   _,    _,    _, 0x2f, 0x2f, 0x0f, 0x0f>;
def S_LSHL3_ADD_U32 : SOP2<I32>,        Ops<   _,    _,    _, 0x30, 0x30, 0x10, 0x10>;
def S_LSHL4_ADD_U32 : SOP2<I32>,        Ops<   _,    _,    _, 0x31, 0x31, 0x11, 0x11>;
}

let Uses = [SCC], Defs = [SCC], isCommutable = true in
def S_ADDC_U32      : SOP2<I32>,        Ops<0x04, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04>, Since12<"s_add_co_ci_u32">;

let Uses = [SCC], Defs = [SCC] in
def S_SUBB_U32      : SOP2<I32>,        Ops<0x05, 0x05, 0x05, 0x05, 0x05, 0x05, 0x05>, Since12<"s_sub_co_ci_u32">;

let isCommutable = true in {
def S_MUL_I32       : SOP2<S32>,        Ops<0x26, 0x26, 0x24, 0x24, 0x26, 0x2c, 0x2c>;
def S_MUL_HI_U32    : SOP2<I32>,        Ops<   _,    _,    _, 0x2c, 0x35, 0x2d, 0x2d>;
def S_MUL_HI_I32    : SOP2<S32>,        Ops<   _,    _,    _, 0x2d, 0x36, 0x2e, 0x2e>;
def S_MUL_U64       : SOP2<I64>,        Ops<   _,    _,    _,    _,    _,    _, 0x55>;
def S_ADD_NC_U64    : SOP2<I64>,        Ops<   _,    _,    _,    _,    _,    _, 0x53>, Spelled<[Alias<Always, "s_add_u64">]>;
}

def S_SUB_NC_U64    : SOP2<I64>,        Ops<   _,    _,    _,    _,    _,    _, 0x54>, Spelled<[Alias<Always, "s_sub_u64">]>;
def S_MULK_I32      : SOPK<SopkUpdate>, Ops<0x10, 0x10, 0x0f, 0x0f, 0x10, 0x10, 0x10>;
def S_SEXT_I32_I8   : SOP1<S32>,        Ops<0x19, 0x19, 0x16, 0x16, 0x19, 0x0e, 0x0e>;
def S_SEXT_I32_I16  : SOP1<S32>,        Ops<0x1a, 0x1a, 0x17, 0x17, 0x1a, 0x0f, 0x0f>;

//--- Logic and shifts

//                                         GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Defs = [SCC], isCommutable = true in {
def S_AND_B32   : SOP2<I32>,           Ops<0x0e, 0x0e, 0x0c, 0x0c, 0x0e, 0x16, 0x16>;
def S_AND_B64   : SOP2<I64>,           Ops<0x0f, 0x0f, 0x0d, 0x0d, 0x0f, 0x17, 0x17>;
def S_OR_B32    : SOP2<I32>,           Ops<0x10, 0x10, 0x0e, 0x0e, 0x10, 0x18, 0x18>;
def S_OR_B64    : SOP2<I64>,           Ops<0x11, 0x11, 0x0f, 0x0f, 0x11, 0x19, 0x19>;
def S_XOR_B32   : SOP2<I32>,           Ops<0x12, 0x12, 0x10, 0x10, 0x12, 0x1a, 0x1a>;
def S_XOR_B64   : SOP2<I64>,           Ops<0x13, 0x13, 0x11, 0x11, 0x13, 0x1b, 0x1b>;
def S_NAND_B32  : SOP2<I32>,           Ops<0x18, 0x18, 0x16, 0x16, 0x18, 0x1c, 0x1c>;
def S_NAND_B64  : SOP2<I64>,           Ops<0x19, 0x19, 0x17, 0x17, 0x19, 0x1d, 0x1d>;
def S_NOR_B32   : SOP2<I32>,           Ops<0x1a, 0x1a, 0x18, 0x18, 0x1a, 0x1e, 0x1e>;
def S_NOR_B64   : SOP2<I64>,           Ops<0x1b, 0x1b, 0x19, 0x19, 0x1b, 0x1f, 0x1f>;
def S_XNOR_B32  : SOP2<I32>,           Ops<0x1c, 0x1c, 0x1a, 0x1a, 0x1c, 0x20, 0x20>;
def S_XNOR_B64  : SOP2<I64>,           Ops<0x1d, 0x1d, 0x1b, 0x1b, 0x1d, 0x21, 0x21>;
}

let Defs = [SCC] in {
def S_NOT_B32   : SOP1<I32>,           Ops<0x07, 0x07, 0x04, 0x04, 0x07, 0x1e, 0x1e>;
def S_NOT_B64   : SOP1<I64>,           Ops<0x08, 0x08, 0x05, 0x05, 0x08, 0x1f, 0x1f>;
def S_ANDN2_B32 : SOP2<I32>,           Ops<0x14, 0x14, 0x12, 0x12, 0x14, 0x22, 0x22>, Since11<"s_and_not1_b32">;
def S_ANDN2_B64 : SOP2<I64>,           Ops<0x15, 0x15, 0x13, 0x13, 0x15, 0x23, 0x23>, Since11<"s_and_not1_b64">;
def S_ORN2_B32  : SOP2<I32>,           Ops<0x16, 0x16, 0x14, 0x14, 0x16, 0x24, 0x24>, Since11<"s_or_not1_b32">;
def S_ORN2_B64  : SOP2<I64>,           Ops<0x17, 0x17, 0x15, 0x15, 0x17, 0x25, 0x25>, Since11<"s_or_not1_b64">;
def S_LSHL_B32  : SOP2<I32>,           Ops<0x1e, 0x1e, 0x1c, 0x1c, 0x1e, 0x08, 0x08>;
def S_LSHL_B64  : SOP2<I64, I64, I32>, Ops<0x1f, 0x1f, 0x1d, 0x1d, 0x1f, 0x09, 0x09>;
def S_LSHR_B32  : SOP2<I32>,           Ops<0x20, 0x20, 0x1e, 0x1e, 0x20, 0x0a, 0x0a>;
def S_LSHR_B64  : SOP2<I64, I64, I32>, Ops<0x21, 0x21, 0x1f, 0x1f, 0x21, 0x0b, 0x0b>;
def S_ASHR_I32  : SOP2<S32, S32, I32>, Ops<0x22, 0x22, 0x20, 0x20, 0x22, 0x0c, 0x0c>;
def S_ASHR_I64  : SOP2<S64, S64, I32>, Ops<0x23, 0x23, 0x21, 0x21, 0x23, 0x0d, 0x0d>;
}

//--- Bits and fields

//                                                    GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Defs = [SCC] in {
def S_BFE_U32              : SOP2<I32>,           Ops<0x27, 0x27, 0x25, 0x25, 0x27, 0x26, 0x26>;
def S_BFE_I32              : SOP2<S32, S32, I32>, Ops<0x28, 0x28, 0x26, 0x26, 0x28, 0x27, 0x27>;
def S_BFE_U64              : SOP2<I64, I64, I32>, Ops<0x29, 0x29, 0x27, 0x27, 0x29, 0x28, 0x28>;
def S_BFE_I64              : SOP2<S64, S64, I32>, Ops<0x2a, 0x2a, 0x28, 0x28, 0x2a, 0x29, 0x29>;
def S_BCNT0_I32_B32        : SOP1<S32, I32>,      Ops<0x0d, 0x0d, 0x0a, 0x0a, 0x0d, 0x16, 0x16>;
def S_BCNT0_I32_B64        : SOP1<S32, I64>,      Ops<0x0e, 0x0e, 0x0b, 0x0b, 0x0e, 0x17, 0x17>;
def S_BCNT1_I32_B32        : SOP1<S32, I32>,      Ops<0x0f, 0x0f, 0x0c, 0x0c, 0x0f, 0x18, 0x18>;
def S_BCNT1_I32_B64        : SOP1<S32, I64>,      Ops<0x10, 0x10, 0x0d, 0x0d, 0x10, 0x19, 0x19>;
def S_WQM_B32              : SOP1<I32>,           Ops<0x09, 0x09, 0x06, 0x06, 0x09, 0x1c, 0x1c>;
def S_WQM_B64              : SOP1<I64>,           Ops<0x0a, 0x0a, 0x07, 0x07, 0x0a, 0x1d, 0x1d>;
def S_QUADMASK_B32         : SOP1<I32>,           Ops<0x2c, 0x2c, 0x28, 0x28, 0x2c, 0x1a, 0x1a>;
def S_QUADMASK_B64         : SOP1<I64>,           Ops<0x2d, 0x2d, 0x29, 0x29, 0x2d, 0x1b, 0x1b>;
}

def S_BFM_B32              : SOP2<I32>,           Ops<0x24, 0x24, 0x22, 0x22, 0x24, 0x2a, 0x2a>;
def S_BFM_B64              : SOP2<I64, I32>,      Ops<0x25, 0x25, 0x23, 0x23, 0x25, 0x2b, 0x2b>;
def S_BREV_B32             : SOP1<I32>,           Ops<0x0b, 0x0b, 0x08, 0x08, 0x0b, 0x04, 0x04>;
def S_BREV_B64             : SOP1<I64>,           Ops<0x0c, 0x0c, 0x09, 0x09, 0x0c, 0x05, 0x05>;
def S_FF0_I32_B32          : SOP1<S32, I32>,      Ops<0x11, 0x11, 0x0e, 0x0e, 0x11,    _,    _>;
def S_FF0_I32_B64          : SOP1<S32, I64>,      Ops<0x12, 0x12, 0x0f, 0x0f, 0x12,    _,    _>;
def S_FF1_I32_B32          : SOP1<S32, I32>,      Ops<0x13, 0x13, 0x10, 0x10, 0x13, 0x08, 0x08>, Since11<"s_ctz_i32_b32">;
def S_FF1_I32_B64          : SOP1<S32, I64>,      Ops<0x14, 0x14, 0x11, 0x11, 0x14, 0x09, 0x09>, Since11<"s_ctz_i32_b64">;
def S_FLBIT_I32_B32        : SOP1<S32, I32>,      Ops<0x15, 0x15, 0x12, 0x12, 0x15, 0x0a, 0x0a>, Since11<"s_clz_i32_u32">;
def S_FLBIT_I32_B64        : SOP1<S32, I64>,      Ops<0x16, 0x16, 0x13, 0x13, 0x16, 0x0b, 0x0b>, Since11<"s_clz_i32_u64">;
def S_FLBIT_I32            : SOP1<S32>,           Ops<0x17, 0x17, 0x14, 0x14, 0x17, 0x0c, 0x0c>, Since11<"s_cls_i32">;
def S_FLBIT_I32_I64        : SOP1<S32, S64>,      Ops<0x18, 0x18, 0x15, 0x15, 0x18, 0x0d, 0x0d>, Since11<"s_cls_i32_i64">;
def S_BITSET0_B32          : SOP1_Update<I32>,    Ops<0x1b, 0x1b, 0x18, 0x18, 0x1b, 0x10, 0x10>;
def S_BITSET0_B64          : SOP1_Update<I64>,    Ops<0x1c, 0x1c, 0x19, 0x19, 0x1c, 0x11, 0x11>;
def S_BITSET1_B32          : SOP1_Update<I32>,    Ops<0x1d, 0x1d, 0x1a, 0x1a, 0x1d, 0x12, 0x12>;
def S_BITSET1_B64          : SOP1_Update<I64>,    Ops<0x1e, 0x1e, 0x1b, 0x1b, 0x1e, 0x13, 0x13>;
def S_BITREPLICATE_B64_B32 : SOP1<I64, I32>,      Ops<   _,    _,    _, 0x37, 0x3b, 0x14, 0x14>;
def S_PACK_LL_B32_B16      : SOP2<I32>,           Ops<   _,    _,    _, 0x32, 0x32, 0x32, 0x32>;
def S_PACK_LH_B32_B16      : SOP2<I32>,           Ops<   _,    _,    _, 0x33, 0x33, 0x33, 0x33>;
def S_PACK_HH_B32_B16      : SOP2<I32>,           Ops<   _,    _,    _, 0x34, 0x34, 0x34, 0x34>;
def S_PACK_HL_B32_B16      : SOP2<I32>,           Ops<   _,    _,    _,    _,    _, 0x35, 0x35>;

//--- The execution mask

//                                        GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Uses = [EXEC], Defs = [EXEC, SCC] in {
def S_AND_SAVEEXEC_B64   : SOP1<I64>, Ops<0x24, 0x24, 0x20, 0x20, 0x24, 0x21, 0x21>;
def S_OR_SAVEEXEC_B64    : SOP1<I64>, Ops<0x25, 0x25, 0x21, 0x21, 0x25, 0x23, 0x23>;
def S_XOR_SAVEEXEC_B64   : SOP1<I64>, Ops<0x26, 0x26, 0x22, 0x22, 0x26, 0x25, 0x25>;
def S_ANDN2_SAVEEXEC_B64 : SOP1<I64>, Ops<0x27, 0x27, 0x23, 0x23, 0x27, 0x31, 0x31>, Since11<"s_and_not1_saveexec_b64">;
def S_ORN2_SAVEEXEC_B64  : SOP1<I64>, Ops<0x28, 0x28, 0x24, 0x24, 0x28, 0x33, 0x33>, Since11<"s_or_not1_saveexec_b64">;
def S_NAND_SAVEEXEC_B64  : SOP1<I64>, Ops<0x29, 0x29, 0x25, 0x25, 0x29, 0x27, 0x27>;
def S_NOR_SAVEEXEC_B64   : SOP1<I64>, Ops<0x2a, 0x2a, 0x26, 0x26, 0x2a, 0x29, 0x29>;
def S_XNOR_SAVEEXEC_B64  : SOP1<I64>, Ops<0x2b, 0x2b, 0x27, 0x27, 0x2b, 0x2b, 0x2b>;
def S_ANDN1_SAVEEXEC_B64 : SOP1<I64>, Ops<   _,    _,    _, 0x33, 0x37, 0x2d, 0x2d>, Since11<"s_and_not0_saveexec_b64">;
def S_ORN1_SAVEEXEC_B64  : SOP1<I64>, Ops<   _,    _,    _, 0x34, 0x38, 0x2f, 0x2f>, Since11<"s_or_not0_saveexec_b64">;
def S_ANDN1_WREXEC_B64   : SOP1<I64>, Ops<   _,    _,    _, 0x35, 0x39, 0x35, 0x35>, Since11<"s_and_not0_wrexec_b64">;
def S_ANDN2_WREXEC_B64   : SOP1<I64>, Ops<   _,    _,    _, 0x36, 0x3a, 0x37, 0x37>, Since11<"s_and_not1_wrexec_b64">;
}

let Uses = [EXEC_LO], Defs = [EXEC_LO, SCC] in {
def S_AND_SAVEEXEC_B32   : SOP1<I32>, Ops<   _,    _,    _,    _, 0x3c, 0x20, 0x20>;
def S_OR_SAVEEXEC_B32    : SOP1<I32>, Ops<   _,    _,    _,    _, 0x3d, 0x22, 0x22>;
def S_XOR_SAVEEXEC_B32   : SOP1<I32>, Ops<   _,    _,    _,    _, 0x3e, 0x24, 0x24>;
def S_ANDN2_SAVEEXEC_B32 : SOP1<I32>, Ops<   _,    _,    _,    _, 0x3f, 0x30, 0x30>, Since11<"s_and_not1_saveexec_b32">;
def S_ORN2_SAVEEXEC_B32  : SOP1<I32>, Ops<   _,    _,    _,    _, 0x40, 0x32, 0x32>, Since11<"s_or_not1_saveexec_b32">;
def S_NAND_SAVEEXEC_B32  : SOP1<I32>, Ops<   _,    _,    _,    _, 0x41, 0x26, 0x26>;
def S_NOR_SAVEEXEC_B32   : SOP1<I32>, Ops<   _,    _,    _,    _, 0x42, 0x28, 0x28>;
def S_XNOR_SAVEEXEC_B32  : SOP1<I32>, Ops<   _,    _,    _,    _, 0x43, 0x2a, 0x2a>;
def S_ANDN1_SAVEEXEC_B32 : SOP1<I32>, Ops<   _,    _,    _,    _, 0x44, 0x2c, 0x2c>, Since11<"s_and_not0_saveexec_b32">;
def S_ORN1_SAVEEXEC_B32  : SOP1<I32>, Ops<   _,    _,    _,    _, 0x45, 0x2e, 0x2e>, Since11<"s_or_not0_saveexec_b32">;
def S_ANDN1_WREXEC_B32   : SOP1<I32>, Ops<   _,    _,    _,    _, 0x46, 0x34, 0x34>, Since11<"s_and_not0_wrexec_b32">;
def S_ANDN2_WREXEC_B32   : SOP1<I32>, Ops<   _,    _,    _,    _, 0x47, 0x36, 0x36>, Since11<"s_and_not1_wrexec_b32">;
}

//--- Floating point

//                                                   GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let When = (expr RDNA3_5), Uses = [MODE] in {
def S_CVT_PK_RTZ_F16_F32 : SOP2<V2F16, F32>,     Ops<   _,    _,    _,    _,    _, 0x48, 0x48>;
def S_CVT_F32_I32        : SOP1<F32, S32>,       Ops<   _,    _,    _,    _,    _, 0x64, 0x64>;
def S_CVT_F32_U32        : SOP1<F32, I32>,       Ops<   _,    _,    _,    _,    _, 0x65, 0x65>;
def S_CVT_I32_F32        : SOP1<S32, F32>,       Ops<   _,    _,    _,    _,    _, 0x66, 0x66>;
def S_CVT_U32_F32        : SOP1<I32, F32>,       Ops<   _,    _,    _,    _,    _, 0x67, 0x67>;
def S_CVT_F16_F32        : SOP1<F16, F32>,       Ops<   _,    _,    _,    _,    _, 0x68, 0x68>;
def S_CVT_F32_F16        : SOP1_FromHalf<F32>,   Ops<   _,    _,    _,    _,    _, 0x69, 0x69>;
def S_CVT_HI_F32_F16     : SOP1_FromHighHalf,    Ops<   _,    _,    _,    _,    _, 0x6a, 0x6a>;
def S_CEIL_F32           : SOP1<F32>,            Ops<   _,    _,    _,    _,    _, 0x60, 0x60>;
def S_FLOOR_F32          : SOP1<F32>,            Ops<   _,    _,    _,    _,    _, 0x61, 0x61>;
def S_TRUNC_F32          : SOP1<F32>,            Ops<   _,    _,    _,    _,    _, 0x62, 0x62>;
def S_RNDNE_F32          : SOP1<F32>,            Ops<   _,    _,    _,    _,    _, 0x63, 0x63>;
def S_CEIL_F16           : SOP1_FromHalf<F16>,   Ops<   _,    _,    _,    _,    _, 0x6b, 0x6b>;
def S_FLOOR_F16          : SOP1_FromHalf<F16>,   Ops<   _,    _,    _,    _,    _, 0x6c, 0x6c>;
def S_TRUNC_F16          : SOP1_FromHalf<F16>,   Ops<   _,    _,    _,    _,    _, 0x6d, 0x6d>;
def S_RNDNE_F16          : SOP1_FromHalf<F16>,   Ops<   _,    _,    _,    _,    _, 0x6e, 0x6e>;
def S_SUB_F32            : SOP2<F32>,            Ops<   _,    _,    _,    _,    _, 0x41, 0x41>;
def S_SUB_F16            : SOP2<F16>,            Ops<   _,    _,    _,    _,    _, 0x4a, 0x4a>;
def S_FMAMK_F32          : SOP2_LiteralFactor,   Ops<   _,    _,    _,    _,    _, 0x46, 0x46>;
}

let When = (expr RDNA3_5), Uses = [MODE], isCommutable = true in {
def S_ADD_F32            : SOP2<F32>,            Ops<   _,    _,    _,    _,    _, 0x40, 0x40>;
def S_MUL_F32            : SOP2<F32>,            Ops<   _,    _,    _,    _,    _, 0x44, 0x44>;
def S_ADD_F16            : SOP2<F16>,            Ops<   _,    _,    _,    _,    _, 0x49, 0x49>;
def S_MUL_F16            : SOP2<F16>,            Ops<   _,    _,    _,    _,    _, 0x4d, 0x4d>;
def S_FMAAK_F32          : SOP2_LiteralAddend,   Ops<   _,    _,    _,    _,    _, 0x45, 0x45>;
def S_FMAC_F32           : SOP2_Accumulate<F32>, Ops<   _,    _,    _,    _,    _, 0x47, 0x47>;
def S_FMAC_F16           : SOP2_Accumulate<F16>, Ops<   _,    _,    _,    _,    _, 0x4e, 0x4e>;
def S_MIN_F32            : SOP2<F32>,            Ops<   _,    _,    _,    _,    _, 0x42, 0x42>, Since12<"s_min_num_f32">;
def S_MAX_F32            : SOP2<F32>,            Ops<   _,    _,    _,    _,    _, 0x43, 0x43>, Since12<"s_max_num_f32">;
def S_MIN_F16            : SOP2<F16>,            Ops<   _,    _,    _,    _,    _, 0x4b, 0x4b>, Since12<"s_min_num_f16">;
def S_MAX_F16            : SOP2<F16>,            Ops<   _,    _,    _,    _,    _, 0x4c, 0x4c>, Since12<"s_max_num_f16">;
}

let isCommutable = true in {
def S_MINIMUM_F32        : SOP2<F32>,            Ops<   _,    _,    _,    _,    _,    _, 0x4f>;
def S_MAXIMUM_F32        : SOP2<F32>,            Ops<   _,    _,    _,    _,    _,    _, 0x50>;
def S_MINIMUM_F16        : SOP2<F16>,            Ops<   _,    _,    _,    _,    _,    _, 0x51>;
def S_MAXIMUM_F16        : SOP2<F16>,            Ops<   _,    _,    _,    _,    _,    _, 0x52>;
}

//--- Comparisons

//                                          GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Defs = [SCC], isCommutable = true in {
def S_CMP_EQ_I32  : SOPC<S32>,          Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>;
def S_CMP_LG_I32  : SOPC<S32>,          Ops<0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01>;
def S_CMP_EQ_U32  : SOPC<I32>,          Ops<0x06, 0x06, 0x06, 0x06, 0x06, 0x06, 0x06>;
def S_CMP_LG_U32  : SOPC<I32>,          Ops<0x07, 0x07, 0x07, 0x07, 0x07, 0x07, 0x07>;
def S_CMP_EQ_U64  : SOPC<I64>,          Ops<   _,    _, 0x12, 0x12, 0x12, 0x10, 0x10>;
def S_CMP_LG_U64  : SOPC<I64>,          Ops<   _,    _, 0x13, 0x13, 0x13, 0x11, 0x11>;
}

let Defs = [SCC] in {
def S_CMP_GT_I32  : SOPC<S32>,          Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02>;
def S_CMP_GE_I32  : SOPC<S32>,          Ops<0x03, 0x03, 0x03, 0x03, 0x03, 0x03, 0x03>;
def S_CMP_LT_I32  : SOPC<S32>,          Ops<0x04, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04>;
def S_CMP_LE_I32  : SOPC<S32>,          Ops<0x05, 0x05, 0x05, 0x05, 0x05, 0x05, 0x05>;
def S_CMP_GT_U32  : SOPC<I32>,          Ops<0x08, 0x08, 0x08, 0x08, 0x08, 0x08, 0x08>;
def S_CMP_GE_U32  : SOPC<I32>,          Ops<0x09, 0x09, 0x09, 0x09, 0x09, 0x09, 0x09>;
def S_CMP_LT_U32  : SOPC<I32>,          Ops<0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a>;
def S_CMP_LE_U32  : SOPC<I32>,          Ops<0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b>;
def S_BITCMP0_B32 : SOPC<I32>,          Ops<0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c>;
def S_BITCMP1_B32 : SOPC<I32>,          Ops<0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d>;
def S_BITCMP0_B64 : SOPC<I64, I32>,     Ops<0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e>;
def S_BITCMP1_B64 : SOPC<I64, I32>,     Ops<0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f>;
def S_CMPK_EQ_I32 : SOPK<SopkSigned>,   Ops<0x03, 0x03, 0x02, 0x02, 0x03, 0x03,    _>;
def S_CMPK_LG_I32 : SOPK<SopkSigned>,   Ops<0x04, 0x04, 0x03, 0x03, 0x04, 0x04,    _>;
def S_CMPK_GT_I32 : SOPK<SopkSigned>,   Ops<0x05, 0x05, 0x04, 0x04, 0x05, 0x05,    _>;
def S_CMPK_GE_I32 : SOPK<SopkSigned>,   Ops<0x06, 0x06, 0x05, 0x05, 0x06, 0x06,    _>;
def S_CMPK_LT_I32 : SOPK<SopkSigned>,   Ops<0x07, 0x07, 0x06, 0x06, 0x07, 0x07,    _>;
def S_CMPK_LE_I32 : SOPK<SopkSigned>,   Ops<0x08, 0x08, 0x07, 0x07, 0x08, 0x08,    _>;
def S_CMPK_EQ_U32 : SOPK<SopkUnsigned>, Ops<0x09, 0x09, 0x08, 0x08, 0x09, 0x09,    _>;
def S_CMPK_LG_U32 : SOPK<SopkUnsigned>, Ops<0x0a, 0x0a, 0x09, 0x09, 0x0a, 0x0a,    _>;
def S_CMPK_GT_U32 : SOPK<SopkUnsigned>, Ops<0x0b, 0x0b, 0x0a, 0x0a, 0x0b, 0x0b,    _>;
def S_CMPK_GE_U32 : SOPK<SopkUnsigned>, Ops<0x0c, 0x0c, 0x0b, 0x0b, 0x0c, 0x0c,    _>;
def S_CMPK_LT_U32 : SOPK<SopkUnsigned>, Ops<0x0d, 0x0d, 0x0c, 0x0c, 0x0d, 0x0d,    _>;
def S_CMPK_LE_U32 : SOPK<SopkUnsigned>, Ops<0x0e, 0x0e, 0x0d, 0x0d, 0x0e, 0x0e,    _>;
}

let When = (expr RDNA3_5), Uses = [MODE], Defs = [SCC], isCommutable = true in {
def S_CMP_EQ_F32  : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x42, 0x42>;
def S_CMP_LG_F32  : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x45, 0x45>;
def S_CMP_O_F32   : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x47, 0x47>;
def S_CMP_U_F32   : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x48, 0x48>;
def S_CMP_NLG_F32 : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x4a, 0x4a>;
def S_CMP_NEQ_F32 : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x4d, 0x4d>;
def S_CMP_EQ_F16  : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x52, 0x52>;
def S_CMP_LG_F16  : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x55, 0x55>;
def S_CMP_O_F16   : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x57, 0x57>;
def S_CMP_U_F16   : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x58, 0x58>;
def S_CMP_NLG_F16 : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x5a, 0x5a>;
def S_CMP_NEQ_F16 : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x5d, 0x5d>;
}

let When = (expr RDNA3_5), Uses = [MODE], Defs = [SCC] in {
def S_CMP_LT_F32  : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x41, 0x41>;
def S_CMP_LE_F32  : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x43, 0x43>;
def S_CMP_GT_F32  : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x44, 0x44>;
def S_CMP_GE_F32  : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x46, 0x46>;
def S_CMP_NGE_F32 : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x49, 0x49>;
def S_CMP_NGT_F32 : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x4b, 0x4b>;
def S_CMP_NLE_F32 : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x4c, 0x4c>;
def S_CMP_NLT_F32 : SOPC<F32>,          Ops<   _,    _,    _,    _,    _, 0x4e, 0x4e>;
def S_CMP_LT_F16  : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x51, 0x51>;
def S_CMP_LE_F16  : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x53, 0x53>;
def S_CMP_GT_F16  : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x54, 0x54>;
def S_CMP_GE_F16  : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x56, 0x56>;
def S_CMP_NGE_F16 : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x59, 0x59>;
def S_CMP_NGT_F16 : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x5b, 0x5b>;
def S_CMP_NLE_F16 : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x5c, 0x5c>;
def S_CMP_NLT_F16 : SOPC_Half,          Ops<   _,    _,    _,    _,    _, 0x5e, 0x5e>;
}
