// Operations with one source.

//--- Control

class Vop1Bare<list<ValuTrait> traits = [NoSdwa, NoDpp]> : Valu<VOP1, ValuProfile<[], [], traits>>;

def V_NOP       : Vop1Bare<[]>,                   ValuOps<gfx6 = 0x00> {
  let Changes = [ValuChange<11, ValuProfile<[], [], [NoSdwa, NoDpp]>>];
}
def V_CLREXCP   : Vop1Bare,                       ValuOps<gfx6 = 0x41, gfx8 = 0x35, gfx10 = 0x41, gfx11 = _>;
def V_PIPEFLUSH : Vop1Bare,                       ValuOps<gfx10 = 0x1b>;
def V_ILLEGAL   : ValuSpecial<VOP2, [ValuZeros]>, Ops<gfx10 = 0x00>;

//--- Moves

// M0 is added to the number of a register. SDWA and DPP come with GFX10.
class Vop1Relative<list<ValuTrait> traits>
    : Vop1<I32, [I32], !listconcat([ReadsM0, NoSdwa, NoDpp], traits)>, From<10, I32, [I32], !listconcat([ReadsM0], traits)>;

def V_MOV_B32        : Vop1<I32, [I32]>,                                        ValuOps<gfx6 = 0x01>;
def V_MOVRELD_B32    : Vop1Relative<[IndexedResult]>,                           ValuOps<gfx6 = 0x42, gfx8 = 0x36, gfx9 = _, gfx10 = 0x42>;
def V_MOVRELS_B32    : Vop1Relative<[VgprsOnly, IndexedSource]>,                ValuOps<gfx6 = 0x43, gfx8 = 0x37, gfx9 = _, gfx10 = 0x43>;
def V_MOVRELSD_B32   : Vop1Relative<[VgprsOnly, IndexedResult, IndexedSource]>, ValuOps<gfx6 = 0x44, gfx8 = 0x38, gfx9 = _, gfx10 = 0x44>;
def V_MOV_B64        : Vop1<I64, [I64]>,                                        ValuOps<gfx9 = 0x38, gfx10 = _, gfx1250 = 0x1d>,
                       Needs<(or CDNA3, GFX1250Plus)>;
def V_MOVRELSD_2_B32 : Vop1Relative<[VgprsOnly, IndexedResult, IndexedSource]>, ValuOps<gfx10 = 0x48>;
def V_MOV_B16        : Vop1<I16, [I16], [NamesHalves]>,                         ValuOps<gfx11 = 0x1c>, Needs<(expr True16)>;

//--- Swaps, and moves between lanes and register files

class Vop1SwapRows : ValuSpecial<VOP1, [ValuSwapRows, Vop3SwapRows<8>, Vop3SwapRows<10>]>;

def V_READFIRSTLANE_B32   : ValuSpecial<VOP1, [ValuReadFirstLane]>,     Ops<gfx6 = 0x02>;
def V_SWAP_B32            : ValuSpecial<VOP1, [ValuSwap<I32>]>,         Ops<gfx9 = 0x51, gfx10 = 0x65>;
def V_ACCVGPR_MOV_B32     : ValuSpecial<VOP1, [ValuAccumulatorMove]>,   Ops<gfx9 = 0x52, gfx10 = _>,                 Needs<(expr CDNA2)>;
def V_PERMLANE16_SWAP_B32 : Vop1SwapRows,                               Ops<gfx9 = 0x59, gfx10 = _, gfx1250 = 0x49>, Needs<(or CDNA4, GFX1250Plus)>;
def V_PERMLANE32_SWAP_B32 : Vop1SwapRows,                               Ops<gfx9 = 0x5a, gfx10 = _>,                 Needs<(expr CDNA4)>;
def V_SWAPREL_B32         : ValuSpecial<VOP1, [ValuIndexedSwap], [M0]>, Ops<gfx10 = 0x68>;
def V_SWAP_B16            : ValuSpecial<VOP1, [ValuSwap<I16>]>,         Ops<gfx11 = 0x66>,                           Needs<(expr True16)>;
def V_PERMLANE64_B32      : ValuSpecial<VOP1, [ValuRegisterMove]>,      Ops<gfx11 = 0x67>;

//--- Bits

def V_NOT_B32                  : Vop1<I32, [I32]>,  ValuOps<gfx6 = 0x37, gfx8 = 0x2b, gfx10 = 0x37>;
def V_BFREV_B32                : Vop1<I32, [I32]>,  ValuOps<gfx6 = 0x38, gfx8 = 0x2c, gfx10 = 0x38>;
def V_FFBH_U32                 : Vop1<S32, [I32]>,  ValuOps<gfx6 = 0x39, gfx8 = 0x2d, gfx10 = 0x39>, Since11<"v_clz_i32_u32">;
def V_FFBL_B32                 : Vop1<S32, [I32]>,  ValuOps<gfx6 = 0x3a, gfx8 = 0x2e, gfx10 = 0x3a>, Since11<"v_ctz_i32_b32">;
def V_FFBH_I32                 : Vop1<S32, [S32]>,  ValuOps<gfx6 = 0x3b, gfx8 = 0x2f, gfx10 = 0x3b>, Since11<"v_cls_i32">;
def V_SCREEN_PARTITION_4SE_B32 : Vop1<I32, [I32]>,  ValuOps<gfx9 = 0x37, gfx10 = _>;
def V_SAT_PK_U8_I16            : Vop1<I16, [S32]>,  ValuOps<gfx9 = 0x4f, gfx10 = 0x62>;
def V_SAT_PK4_I4_I8            : Vop1<I16, [V4S8]>, ValuOps<gfx1250 = 0x73>;
def V_SAT_PK4_U4_U8            : Vop1<I16, [V4I8]>, ValuOps<gfx1250 = 0x74>;
def V_PRNG_B32                 : Vop1<I32, [I32]>,  ValuOps<gfx9 = 0x58, gfx10 = _, gfx1250 = 0x4b>, Needs<(or CDNA4, GFX1250Plus)>;
def V_NOT_B16                  : Vop1<I16, [I16]>,  ValuOps<gfx11 = 0x69>;

//--- Single precision

def V_FRACT_F32         : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x20, gfx8 = 0x1b, gfx10 = 0x20>;
def V_TRUNC_F32         : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x21, gfx8 = 0x1c, gfx10 = 0x21>;
def V_CEIL_F32          : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x22, gfx8 = 0x1d, gfx10 = 0x22>;
def V_RNDNE_F32         : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x23, gfx8 = 0x1e, gfx10 = 0x23>;
def V_FLOOR_F32         : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x24, gfx8 = 0x1f, gfx10 = 0x24>;
def V_EXP_F32           : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x25, gfx8 = 0x20, gfx10 = 0x25>;
def V_LOG_CLAMP_F32     : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x26, gfx8 = _>;
def V_LOG_F32           : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x27, gfx8 = 0x21, gfx10 = 0x27>;
def V_RCP_CLAMP_F32     : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x28, gfx8 = _>;
def V_RCP_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x29, gfx8 = _>;
def V_RCP_F32           : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x2a, gfx8 = 0x22, gfx10 = 0x2a>;
def V_RCP_IFLAG_F32     : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x2b, gfx8 = 0x23, gfx10 = 0x2b>;
def V_RSQ_CLAMP_F32     : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x2c, gfx8 = _>;
def V_RSQ_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x2d, gfx8 = _>;
def V_RSQ_F32           : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x2e, gfx8 = 0x24, gfx10 = 0x2e>;
def V_SQRT_F32          : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x33, gfx8 = 0x27, gfx10 = 0x33>;
def V_SIN_F32           : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x35, gfx8 = 0x29, gfx10 = 0x35>;
def V_COS_F32           : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x36, gfx8 = 0x2a, gfx10 = 0x36>;
def V_TANH_F32          : Vop1<F32, [F32]>, ValuOps<gfx1250 = 0x1e>;
def V_FREXP_EXP_I32_F32 : Vop1<S32, [F32]>, ValuOps<gfx6 = 0x3f, gfx8 = 0x33, gfx10 = 0x3f>;
def V_FREXP_MANT_F32    : Vop1<F32, [F32]>, ValuOps<gfx6 = 0x40, gfx8 = 0x34, gfx10 = 0x40>;
def V_LOG_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<gfx7 = 0x45, gfx8 = 0x4c, gfx10 = _>;
def V_EXP_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<gfx7 = 0x46, gfx8 = 0x4b, gfx10 = _>;

//--- Double precision

def V_RCP_F64           : Vop1<F64, [F64], [NoRowShare]>, ValuOps<gfx6 = 0x2f, gfx8 = 0x25, gfx10 = 0x2f>;
def V_RCP_CLAMP_F64     : Vop1<F64, [F64]>,               ValuOps<gfx6 = 0x30, gfx8 = _>;
def V_RSQ_F64           : Vop1<F64, [F64], [NoRowShare]>, ValuOps<gfx6 = 0x31, gfx8 = 0x26, gfx10 = 0x31>;
def V_RSQ_CLAMP_F64     : Vop1<F64, [F64]>,               ValuOps<gfx6 = 0x32, gfx8 = _>;
def V_SQRT_F64          : Vop1<F64, [F64], [NoRowShare]>, ValuOps<gfx6 = 0x34, gfx8 = 0x28, gfx10 = 0x34>;
def V_FREXP_EXP_I32_F64 : Vop1<S32, [F64], [Scales]>,     ValuOps<gfx6 = 0x3c, gfx8 = 0x30, gfx10 = 0x3c>;
def V_FREXP_MANT_F64    : Vop1<F64, [F64]>,               ValuOps<gfx6 = 0x3d, gfx8 = 0x31, gfx10 = 0x3d>;
def V_FRACT_F64         : Vop1<F64, [F64]>,               ValuOps<gfx6 = 0x3e, gfx8 = 0x32, gfx10 = 0x3e>;
def V_TRUNC_F64         : Vop1<F64, [F64]>,               ValuOps<gfx7 = 0x17>;
def V_CEIL_F64          : Vop1<F64, [F64]>,               ValuOps<gfx7 = 0x18>;
def V_RNDNE_F64         : Vop1<F64, [F64]>,               ValuOps<gfx7 = 0x19>;
def V_FLOOR_F64         : Vop1<F64, [F64]>,               ValuOps<gfx7 = 0x1a>;

//--- Half precision

def V_RCP_F16           : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x3d, gfx10 = 0x54>;
def V_SQRT_F16          : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x3e, gfx10 = 0x55>;
def V_RSQ_F16           : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x3f, gfx10 = 0x56>;
def V_LOG_F16           : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x40, gfx10 = 0x57>;
def V_EXP_F16           : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x41, gfx10 = 0x58>;
def V_FREXP_MANT_F16    : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x42, gfx10 = 0x59>;
def V_FREXP_EXP_I16_F16 : Vop1<S16, [F16], [Scales]>, ValuOps<gfx8 = 0x43, gfx10 = 0x5a>;
def V_FLOOR_F16         : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x44, gfx10 = 0x5b>;
def V_CEIL_F16          : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x45, gfx10 = 0x5c>;
def V_TRUNC_F16         : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x46, gfx10 = 0x5d>;
def V_RNDNE_F16         : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x47, gfx10 = 0x5e>;
def V_FRACT_F16         : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x48, gfx10 = 0x5f>;
def V_SIN_F16           : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x49, gfx10 = 0x60>;
def V_COS_F16           : Vop1<F16, [F16]>,           ValuOps<gfx8 = 0x4a, gfx10 = 0x61>;
def V_TANH_F16          : Vop1<F16, [F16]>,           ValuOps<gfx1250 = 0x1f>;

//--- BFloat16

def V_TANH_BF16 : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x4a>;
def V_RCP_BF16  : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x79>;
def V_SQRT_BF16 : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x7a>;
def V_RSQ_BF16  : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x7b>;
def V_LOG_BF16  : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x7c>;
def V_EXP_BF16  : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x7d>;
def V_SIN_BF16  : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x7e>;
def V_COS_BF16  : Vop1<BF16, [BF16], [Exact]>, ValuOps<gfx1250 = 0x7f>;
