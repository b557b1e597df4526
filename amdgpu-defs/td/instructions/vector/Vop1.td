// Operations with one source.
// The columns are GFX6, GFX7, GFX8, GFX9, GFX10, GFX11 and GFX12.

//--- Control

class Vop1Bare<list<ValuTrait> traits = [NoSdwa, NoDpp]> : Valu<VOP1, ValuProfile<[], [], traits>>;

def V_NOP       : Vop1Bare<[]>,               ValuOps<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00> {
  let Changes = [ValuChange<11, ValuProfile<[], [], [NoSdwa, NoDpp]>>];
}
def V_CLREXCP   : Vop1Bare,                   ValuOps<0x41, 0x41, 0x35, 0x35, 0x41,    _,    _>;
def V_PIPEFLUSH : Vop1Bare,                   ValuOps<   _,    _,    _,    _, 0x1b, 0x1b, 0x1b>;
def V_ILLEGAL   : ValuSpecial<VOP2, [ValuZeros]>, Ops<   _,    _,    _,    _, 0x00, 0x00, 0x00>;

//--- Moves

// M0 is added to the number of a register. SDWA and DPP come with GFX10.
class Vop1Relative<list<ValuTrait> traits>
    : Vop1<I32, [I32], !listconcat([ReadsM0, NoSdwa, NoDpp], traits)>, From<10, I32, [I32], !listconcat([ReadsM0], traits)>;

def V_MOV_B32        : Vop1<I32, [I32]>,                                        ValuOps<0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01>;
def V_MOVRELD_B32    : Vop1Relative<[IndexedResult]>,                           ValuOps<0x42, 0x42, 0x36,    _, 0x42, 0x42, 0x42>;
def V_MOVRELS_B32    : Vop1Relative<[VgprsOnly, IndexedSource]>,                ValuOps<0x43, 0x43, 0x37,    _, 0x43, 0x43, 0x43>;
def V_MOVRELSD_B32   : Vop1Relative<[VgprsOnly, IndexedResult, IndexedSource]>, ValuOps<0x44, 0x44, 0x38,    _, 0x44, 0x44, 0x44>;
def V_MOV_B64        : Vop1<I64, [I64]>,                                        ValuOps<   _,    _,    _, 0x38,    _,    _,    _>, Needs<(expr CDNA3)>;
def V_MOVRELSD_2_B32 : Vop1Relative<[VgprsOnly, IndexedResult, IndexedSource]>, ValuOps<   _,    _,    _,    _, 0x48, 0x48, 0x48>;
def V_MOV_B16        : Vop1<I16, [I16], [NamesHalves]>,                         ValuOps<   _,    _,    _,    _,    _, 0x1c, 0x1c>, Needs<(expr True16)>;

//--- Swaps, and moves between lanes and register files

def V_READFIRSTLANE_B32   : ValuSpecial<VOP1, [ValuReadFirstLane]>,          Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02>;
def V_SWAP_B32            : ValuSpecial<VOP1, [ValuSwap<I32>]>,              Ops<   _,    _,    _, 0x51, 0x65, 0x65, 0x65>;
def V_ACCVGPR_MOV_B32     : ValuSpecial<VOP1, [ValuAccumulatorMove]>,        Ops<   _,    _,    _, 0x52,    _,    _,    _>, Needs<(expr CDNA2)>;
def V_PERMLANE16_SWAP_B32 : ValuSpecial<VOP1, [ValuSwapRows, Vop3SwapRows]>, Ops<   _,    _,    _, 0x59,    _,    _,    _>, Needs<(expr CDNA4)>;
def V_PERMLANE32_SWAP_B32 : ValuSpecial<VOP1, [ValuSwapRows, Vop3SwapRows]>, Ops<   _,    _,    _, 0x5a,    _,    _,    _>, Needs<(expr CDNA4)>;
def V_SWAPREL_B32         : ValuSpecial<VOP1, [ValuIndexedSwap], [M0]>,      Ops<   _,    _,    _,    _, 0x68, 0x68, 0x68>;
def V_SWAP_B16            : ValuSpecial<VOP1, [ValuSwap<I16>]>,              Ops<   _,    _,    _,    _,    _, 0x66, 0x66>, Needs<(expr True16)>;
def V_PERMLANE64_B32      : ValuSpecial<VOP1, [ValuRegisterMove]>,           Ops<   _,    _,    _,    _,    _, 0x67, 0x67>;

//--- Bits

def V_NOT_B32                  : Vop1<I32, [I32]>, ValuOps<0x37, 0x37, 0x2b, 0x2b, 0x37, 0x37, 0x37>;
def V_BFREV_B32                : Vop1<I32, [I32]>, ValuOps<0x38, 0x38, 0x2c, 0x2c, 0x38, 0x38, 0x38>;
def V_FFBH_U32                 : Vop1<S32, [I32]>, ValuOps<0x39, 0x39, 0x2d, 0x2d, 0x39, 0x39, 0x39>, Since11<"v_clz_i32_u32">;
def V_FFBL_B32                 : Vop1<S32, [I32]>, ValuOps<0x3a, 0x3a, 0x2e, 0x2e, 0x3a, 0x3a, 0x3a>, Since11<"v_ctz_i32_b32">;
def V_FFBH_I32                 : Vop1<S32, [S32]>, ValuOps<0x3b, 0x3b, 0x2f, 0x2f, 0x3b, 0x3b, 0x3b>, Since11<"v_cls_i32">;
def V_SCREEN_PARTITION_4SE_B32 : Vop1<I32, [I32]>, ValuOps<   _,    _,    _, 0x37,    _,    _,    _>;
def V_SAT_PK_U8_I16            : Vop1<I16, [S32]>, ValuOps<   _,    _,    _, 0x4f, 0x62, 0x62, 0x62>;
def V_PRNG_B32                 : Vop1<I32, [I32]>, ValuOps<   _,    _,    _, 0x58,    _,    _,    _>, Needs<(expr CDNA4)>;
def V_NOT_B16                  : Vop1<I16, [I16]>, ValuOps<   _,    _,    _,    _,    _, 0x69, 0x69>;

//--- Single precision

def V_FRACT_F32         : Vop1<F32, [F32]>, ValuOps<0x20, 0x20, 0x1b, 0x1b, 0x20, 0x20, 0x20>;
def V_TRUNC_F32         : Vop1<F32, [F32]>, ValuOps<0x21, 0x21, 0x1c, 0x1c, 0x21, 0x21, 0x21>;
def V_CEIL_F32          : Vop1<F32, [F32]>, ValuOps<0x22, 0x22, 0x1d, 0x1d, 0x22, 0x22, 0x22>;
def V_RNDNE_F32         : Vop1<F32, [F32]>, ValuOps<0x23, 0x23, 0x1e, 0x1e, 0x23, 0x23, 0x23>;
def V_FLOOR_F32         : Vop1<F32, [F32]>, ValuOps<0x24, 0x24, 0x1f, 0x1f, 0x24, 0x24, 0x24>;
def V_EXP_F32           : Vop1<F32, [F32]>, ValuOps<0x25, 0x25, 0x20, 0x20, 0x25, 0x25, 0x25>;
def V_LOG_CLAMP_F32     : Vop1<F32, [F32]>, ValuOps<0x26, 0x26,    _,    _,    _,    _,    _>;
def V_LOG_F32           : Vop1<F32, [F32]>, ValuOps<0x27, 0x27, 0x21, 0x21, 0x27, 0x27, 0x27>;
def V_RCP_CLAMP_F32     : Vop1<F32, [F32]>, ValuOps<0x28, 0x28,    _,    _,    _,    _,    _>;
def V_RCP_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<0x29, 0x29,    _,    _,    _,    _,    _>;
def V_RCP_F32           : Vop1<F32, [F32]>, ValuOps<0x2a, 0x2a, 0x22, 0x22, 0x2a, 0x2a, 0x2a>;
def V_RCP_IFLAG_F32     : Vop1<F32, [F32]>, ValuOps<0x2b, 0x2b, 0x23, 0x23, 0x2b, 0x2b, 0x2b>;
def V_RSQ_CLAMP_F32     : Vop1<F32, [F32]>, ValuOps<0x2c, 0x2c,    _,    _,    _,    _,    _>;
def V_RSQ_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<0x2d, 0x2d,    _,    _,    _,    _,    _>;
def V_RSQ_F32           : Vop1<F32, [F32]>, ValuOps<0x2e, 0x2e, 0x24, 0x24, 0x2e, 0x2e, 0x2e>;
def V_SQRT_F32          : Vop1<F32, [F32]>, ValuOps<0x33, 0x33, 0x27, 0x27, 0x33, 0x33, 0x33>;
def V_SIN_F32           : Vop1<F32, [F32]>, ValuOps<0x35, 0x35, 0x29, 0x29, 0x35, 0x35, 0x35>;
def V_COS_F32           : Vop1<F32, [F32]>, ValuOps<0x36, 0x36, 0x2a, 0x2a, 0x36, 0x36, 0x36>;
def V_FREXP_EXP_I32_F32 : Vop1<S32, [F32]>, ValuOps<0x3f, 0x3f, 0x33, 0x33, 0x3f, 0x3f, 0x3f>;
def V_FREXP_MANT_F32    : Vop1<F32, [F32]>, ValuOps<0x40, 0x40, 0x34, 0x34, 0x40, 0x40, 0x40>;
def V_LOG_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<   _, 0x45, 0x4c, 0x4c,    _,    _,    _>;
def V_EXP_LEGACY_F32    : Vop1<F32, [F32]>, ValuOps<   _, 0x46, 0x4b, 0x4b,    _,    _,    _>;

//--- Double precision

def V_RCP_F64           : Vop1<F64, [F64]>,           ValuOps<0x2f, 0x2f, 0x25, 0x25, 0x2f, 0x2f, 0x2f>;
def V_RCP_CLAMP_F64     : Vop1<F64, [F64]>,           ValuOps<0x30, 0x30,    _,    _,    _,    _,    _>;
def V_RSQ_F64           : Vop1<F64, [F64]>,           ValuOps<0x31, 0x31, 0x26, 0x26, 0x31, 0x31, 0x31>;
def V_RSQ_CLAMP_F64     : Vop1<F64, [F64]>,           ValuOps<0x32, 0x32,    _,    _,    _,    _,    _>;
def V_SQRT_F64          : Vop1<F64, [F64]>,           ValuOps<0x34, 0x34, 0x28, 0x28, 0x34, 0x34, 0x34>;
def V_FREXP_EXP_I32_F64 : Vop1<S32, [F64], [Scales]>, ValuOps<0x3c, 0x3c, 0x30, 0x30, 0x3c, 0x3c, 0x3c>;
def V_FREXP_MANT_F64    : Vop1<F64, [F64]>,           ValuOps<0x3d, 0x3d, 0x31, 0x31, 0x3d, 0x3d, 0x3d>;
def V_FRACT_F64         : Vop1<F64, [F64]>,           ValuOps<0x3e, 0x3e, 0x32, 0x32, 0x3e, 0x3e, 0x3e>;
def V_TRUNC_F64         : Vop1<F64, [F64]>,           ValuOps<   _, 0x17, 0x17, 0x17, 0x17, 0x17, 0x17>;
def V_CEIL_F64          : Vop1<F64, [F64]>,           ValuOps<   _, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18>;
def V_RNDNE_F64         : Vop1<F64, [F64]>,           ValuOps<   _, 0x19, 0x19, 0x19, 0x19, 0x19, 0x19>;
def V_FLOOR_F64         : Vop1<F64, [F64]>,           ValuOps<   _, 0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x1a>;

//--- Half precision

def V_RCP_F16           : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x3d, 0x3d, 0x54, 0x54, 0x54>;
def V_SQRT_F16          : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x3e, 0x3e, 0x55, 0x55, 0x55>;
def V_RSQ_F16           : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x3f, 0x3f, 0x56, 0x56, 0x56>;
def V_LOG_F16           : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x40, 0x40, 0x57, 0x57, 0x57>;
def V_EXP_F16           : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x41, 0x41, 0x58, 0x58, 0x58>;
def V_FREXP_MANT_F16    : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x42, 0x42, 0x59, 0x59, 0x59>;
def V_FREXP_EXP_I16_F16 : Vop1<S16, [F16], [Scales]>, ValuOps<   _,    _, 0x43, 0x43, 0x5a, 0x5a, 0x5a>;
def V_FLOOR_F16         : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x44, 0x44, 0x5b, 0x5b, 0x5b>;
def V_CEIL_F16          : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x45, 0x45, 0x5c, 0x5c, 0x5c>;
def V_TRUNC_F16         : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x46, 0x46, 0x5d, 0x5d, 0x5d>;
def V_RNDNE_F16         : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x47, 0x47, 0x5e, 0x5e, 0x5e>;
def V_FRACT_F16         : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x48, 0x48, 0x5f, 0x5f, 0x5f>;
def V_SIN_F16           : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x49, 0x49, 0x60, 0x60, 0x60>;
def V_COS_F16           : Vop1<F16, [F16]>,           ValuOps<   _,    _, 0x4a, 0x4a, 0x61, 0x61, 0x61>;
