// The FLAT, GLOBAL and SCRATCH instructions. Each row gives the segment and the data that moves; formats/Flat.td
// explains the classes.

//--- FLAT: loads and stores

def FLAT_LOAD_UBYTE        : FLAT_Load<FLAT, I32>,   Ops<gfx7 = 0x08, gfx8 = 0x10, gfx10 = 0x08, gfx11 = 0x10>, Since11<"flat_load_u8">;
def FLAT_LOAD_SBYTE        : FLAT_Load<FLAT, S32>,   Ops<gfx7 = 0x09, gfx8 = 0x11, gfx10 = 0x09, gfx11 = 0x11>, Since11<"flat_load_i8">;
def FLAT_LOAD_USHORT       : FLAT_Load<FLAT, I32>,   Ops<gfx7 = 0x0a, gfx8 = 0x12, gfx10 = 0x0a, gfx11 = 0x12>, Since11<"flat_load_u16">;
def FLAT_LOAD_SSHORT       : FLAT_Load<FLAT, S32>,   Ops<gfx7 = 0x0b, gfx8 = 0x13, gfx10 = 0x0b, gfx11 = 0x13>, Since11<"flat_load_i16">;
def FLAT_LOAD_DWORD        : FLAT_Load<FLAT, I32>,   Ops<gfx7 = 0x0c, gfx8 = 0x14, gfx10 = 0x0c, gfx11 = 0x14>, Since11<"flat_load_b32">;
def FLAT_LOAD_DWORDX2      : FLAT_Load<FLAT, I64>,   Ops<gfx7 = 0x0d, gfx8 = 0x15, gfx10 = 0x0d, gfx11 = 0x15>, Since11<"flat_load_b64">;
def FLAT_LOAD_DWORDX3      : FLAT_Load<FLAT, V3I32>, Ops<gfx7 = 0x0f, gfx8 = 0x16, gfx10 = 0x0f, gfx11 = 0x16>, Since11<"flat_load_b96">;
def FLAT_LOAD_DWORDX4      : FLAT_Load<FLAT, V4I32>, Ops<gfx7 = 0x0e, gfx8 = 0x17, gfx10 = 0x0e, gfx11 = 0x17>, Since11<"flat_load_b128">;
def FLAT_LOAD_UBYTE_D16    : FLAT_Load<FLAT, I16>,   Ops<gfx9 = 0x20, gfx11 = 0x1e>,                            Since11<"flat_load_d16_u8">;
def FLAT_LOAD_UBYTE_D16_HI : FLAT_Load<FLAT, I16>,   Ops<gfx9 = 0x21>,                                          Since11<"flat_load_d16_hi_u8">;
def FLAT_LOAD_SBYTE_D16    : FLAT_Load<FLAT, S16>,   Ops<gfx9 = 0x22, gfx11 = 0x1f>,                            Since11<"flat_load_d16_i8">;
def FLAT_LOAD_SBYTE_D16_HI : FLAT_Load<FLAT, S16>,   Ops<gfx9 = 0x23, gfx11 = 0x22>,                            Since11<"flat_load_d16_hi_i8">;
def FLAT_LOAD_SHORT_D16    : FLAT_Load<FLAT, I16>,   Ops<gfx9 = 0x24, gfx11 = 0x20>,                            Since11<"flat_load_d16_b16">;
def FLAT_LOAD_SHORT_D16_HI : FLAT_Load<FLAT, I16>,   Ops<gfx9 = 0x25, gfx11 = 0x23>,                            Since11<"flat_load_d16_hi_b16">;

def FLAT_STORE_BYTE         : FLAT_Store<FLAT, I32>,   Ops<gfx7 = 0x18>,                                          Since11<"flat_store_b8">;
def FLAT_STORE_SHORT        : FLAT_Store<FLAT, I32>,   Ops<gfx7 = 0x1a, gfx11 = 0x19>,                            Since11<"flat_store_b16">;
def FLAT_STORE_DWORD        : FLAT_Store<FLAT, I32>,   Ops<gfx7 = 0x1c, gfx11 = 0x1a>,                            Since11<"flat_store_b32">;
def FLAT_STORE_DWORDX2      : FLAT_Store<FLAT, I64>,   Ops<gfx7 = 0x1d, gfx11 = 0x1b>,                            Since11<"flat_store_b64">;
def FLAT_STORE_DWORDX3      : FLAT_Store<FLAT, V3I32>, Ops<gfx7 = 0x1f, gfx8 = 0x1e, gfx10 = 0x1f, gfx11 = 0x1c>, Since11<"flat_store_b96">;
def FLAT_STORE_DWORDX4      : FLAT_Store<FLAT, V4I32>, Ops<gfx7 = 0x1e, gfx8 = 0x1f, gfx10 = 0x1e, gfx11 = 0x1d>, Since11<"flat_store_b128">;
def FLAT_STORE_BYTE_D16_HI  : FLAT_Store<FLAT, I16>,   Ops<gfx9 = 0x19, gfx11 = 0x24>,                            Since11<"flat_store_d16_hi_b8">;
def FLAT_STORE_SHORT_D16_HI : FLAT_Store<FLAT, I16>,   Ops<gfx9 = 0x1b, gfx11 = 0x25>,                            Since11<"flat_store_d16_hi_b16">;

def FLAT_LOAD_MONITOR_B32  : FLAT_LoadAndMonitor<FLAT, I32>,   Ops<gfx1250 = 0x70>;
def FLAT_LOAD_MONITOR_B64  : FLAT_LoadAndMonitor<FLAT, I64>,   Ops<gfx1250 = 0x71>;
def FLAT_LOAD_MONITOR_B128 : FLAT_LoadAndMonitor<FLAT, V4I32>, Ops<gfx1250 = 0x72>;
def FLAT_PREFETCH_B8       : FLAT_Prefetch<FLAT>,              Ops<gfx1250 = 0x5d>;

//--- FLAT: integer atomics

def FLAT_ATOMIC_SWAP    : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x30, gfx8 = 0x40, gfx10 = 0x30, gfx11 = 0x33>, Since11<"flat_atomic_swap_b32">;
def FLAT_ATOMIC_CMPSWAP : FLAT_Atomic<FLAT, I32, V2I32>, Ops<gfx7 = 0x31, gfx8 = 0x41, gfx10 = 0x31, gfx11 = 0x34>, Since11<"flat_atomic_cmpswap_b32">;
def FLAT_ATOMIC_ADD     : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x32, gfx8 = 0x42, gfx10 = 0x32, gfx11 = 0x35>, Since11<"flat_atomic_add_u32">;
def FLAT_ATOMIC_SUB     : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x33, gfx8 = 0x43, gfx10 = 0x33, gfx11 = 0x36>, Since11<"flat_atomic_sub_u32">;
def FLAT_ATOMIC_SMIN    : FLAT_Atomic<FLAT, S32>,        Ops<gfx7 = 0x35, gfx8 = 0x44, gfx10 = 0x35, gfx11 = 0x38>, Since11<"flat_atomic_min_i32">;
def FLAT_ATOMIC_UMIN    : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x36, gfx8 = 0x45, gfx10 = 0x36, gfx11 = 0x39>, Since11<"flat_atomic_min_u32">;
def FLAT_ATOMIC_SMAX    : FLAT_Atomic<FLAT, S32>,        Ops<gfx7 = 0x37, gfx8 = 0x46, gfx10 = 0x37, gfx11 = 0x3a>, Since11<"flat_atomic_max_i32">;
def FLAT_ATOMIC_UMAX    : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x38, gfx8 = 0x47, gfx10 = 0x38, gfx11 = 0x3b>, Since11<"flat_atomic_max_u32">;
def FLAT_ATOMIC_AND     : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x39, gfx8 = 0x48, gfx10 = 0x39, gfx11 = 0x3c>, Since11<"flat_atomic_and_b32">;
def FLAT_ATOMIC_OR      : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x3a, gfx8 = 0x49, gfx10 = 0x3a, gfx11 = 0x3d>, Since11<"flat_atomic_or_b32">;
def FLAT_ATOMIC_XOR     : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x3b, gfx8 = 0x4a, gfx10 = 0x3b, gfx11 = 0x3e>, Since11<"flat_atomic_xor_b32">;
def FLAT_ATOMIC_INC     : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x3c, gfx8 = 0x4b, gfx10 = 0x3c, gfx11 = 0x3f>, Since11<"flat_atomic_inc_u32">;
def FLAT_ATOMIC_DEC     : FLAT_Atomic<FLAT, I32>,        Ops<gfx7 = 0x3d, gfx8 = 0x4c, gfx10 = 0x3d, gfx11 = 0x40>, Since11<"flat_atomic_dec_u32">;

def FLAT_ATOMIC_SWAP_X2    : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x50, gfx8 = 0x60, gfx10 = 0x50, gfx11 = 0x41>, Since11<"flat_atomic_swap_b64">;
def FLAT_ATOMIC_CMPSWAP_X2 : FLAT_Atomic<FLAT, I64, V2I64>, Ops<gfx7 = 0x51, gfx8 = 0x61, gfx10 = 0x51, gfx11 = 0x42>,
                             Since11<"flat_atomic_cmpswap_b64">;
def FLAT_ATOMIC_ADD_X2     : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x52, gfx8 = 0x62, gfx10 = 0x52, gfx11 = 0x43>, Since11<"flat_atomic_add_u64">;
def FLAT_ATOMIC_SUB_X2     : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x53, gfx8 = 0x63, gfx10 = 0x53, gfx11 = 0x44>, Since11<"flat_atomic_sub_u64">;
def FLAT_ATOMIC_SMIN_X2    : FLAT_Atomic<FLAT, S64>,        Ops<gfx7 = 0x55, gfx8 = 0x64, gfx10 = 0x55, gfx11 = 0x45>, Since11<"flat_atomic_min_i64">;
def FLAT_ATOMIC_UMIN_X2    : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x56, gfx8 = 0x65, gfx10 = 0x56, gfx11 = 0x46>, Since11<"flat_atomic_min_u64">;
def FLAT_ATOMIC_SMAX_X2    : FLAT_Atomic<FLAT, S64>,        Ops<gfx7 = 0x57, gfx8 = 0x66, gfx10 = 0x57, gfx11 = 0x47>, Since11<"flat_atomic_max_i64">;
def FLAT_ATOMIC_UMAX_X2    : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x58, gfx8 = 0x67, gfx10 = 0x58, gfx11 = 0x48>, Since11<"flat_atomic_max_u64">;
def FLAT_ATOMIC_AND_X2     : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x59, gfx8 = 0x68, gfx10 = 0x59, gfx11 = 0x49>, Since11<"flat_atomic_and_b64">;
def FLAT_ATOMIC_OR_X2      : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x5a, gfx8 = 0x69, gfx10 = 0x5a, gfx11 = 0x4a>, Since11<"flat_atomic_or_b64">;
def FLAT_ATOMIC_XOR_X2     : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x5b, gfx8 = 0x6a, gfx10 = 0x5b, gfx11 = 0x4b>, Since11<"flat_atomic_xor_b64">;
def FLAT_ATOMIC_INC_X2     : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x5c, gfx8 = 0x6b, gfx10 = 0x5c, gfx11 = 0x4c>, Since11<"flat_atomic_inc_u64">;
def FLAT_ATOMIC_DEC_X2     : FLAT_Atomic<FLAT, I64>,        Ops<gfx7 = 0x5d, gfx8 = 0x6c, gfx10 = 0x5d, gfx11 = 0x4d>, Since11<"flat_atomic_dec_u64">;

def FLAT_ATOMIC_SUB_CLAMP_U32 : FLAT_Atomic<FLAT, I32>, Ops<gfx12 = 0x37>, Spelled<[Alias<Always, "flat_atomic_csub_u32">]>;
def FLAT_ATOMIC_COND_SUB_U32  : FLAT_Atomic<FLAT, I32>, Ops<gfx12 = 0x50>;

//--- FLAT: floating-point atomics

def FLAT_ATOMIC_ADD_F32     : FLAT_Atomic<FLAT, F32>,        Ops<gfx9 = 0x4d, gfx10 = _, gfx11 = 0x56>,   Needs<(implies GFX9, CDNA3)>;
def FLAT_ATOMIC_ADD_F64     : FLAT_Atomic<FLAT, F64>,        Ops<gfx9 = 0x4f, gfx10 = _, gfx1250 = 0x55>, Needs<(or CDNA2, GFX1250Plus)>;
def FLAT_ATOMIC_PK_ADD_F16  : FLAT_Atomic<FLAT, V2F16>,      Ops<gfx9 = 0x4e, gfx10 = _, gfx12 = 0x59>,   Needs<(implies GFX9, CDNA3)>;
def FLAT_ATOMIC_PK_ADD_BF16 : FLAT_Atomic<FLAT, V2BF16>,     Ops<gfx9 = 0x52, gfx10 = _, gfx12 = 0x5a>,   Needs<(implies GFX9, CDNA3)>;
def FLAT_ATOMIC_FMIN        : FLAT_Atomic<FLAT, F32>,        Ops<gfx7 = 0x3f, gfx8 = _, gfx10 = 0x3f, gfx11 = 0x51>,
                              Since11And12<"flat_atomic_min_f32", "flat_atomic_min_num_f32">;
def FLAT_ATOMIC_FMAX        : FLAT_Atomic<FLAT, F32>,        Ops<gfx7 = 0x40, gfx8 = _, gfx10 = 0x40, gfx11 = 0x52>,
                              Since11And12<"flat_atomic_max_f32", "flat_atomic_max_num_f32">;
def FLAT_ATOMIC_FMIN_X2     : FLAT_Atomic<FLAT, F64>,        Ops<gfx7 = 0x5f, gfx8 = _, gfx9 = 0x50, gfx10 = 0x5f, gfx11 = _, gfx1250 = 0x5b>,
                              Needs<(implies GFX9, CDNA2)>, Float64Names<"flat_atomic_min">;
def FLAT_ATOMIC_FMAX_X2     : FLAT_Atomic<FLAT, F64>,        Ops<gfx7 = 0x60, gfx8 = _, gfx9 = 0x51, gfx10 = 0x60, gfx11 = _, gfx1250 = 0x5c>,
                              Needs<(implies GFX9, CDNA2)>, Float64Names<"flat_atomic_max">;
def FLAT_ATOMIC_FCMPSWAP    : FLAT_Atomic<FLAT, F32, V2F32>, Ops<gfx7 = 0x3e, gfx8 = _, gfx10 = 0x3e, gfx11 = 0x50, gfx12 = _>,
                              Since11<"flat_atomic_cmpswap_f32">;
def FLAT_ATOMIC_FCMPSWAP_X2 : FLAT_Atomic<FLAT, F64, V2F64>, Ops<gfx7 = 0x5e, gfx8 = _, gfx10 = 0x5e, gfx11 = _>;

//--- GLOBAL: loads and stores

def GLOBAL_LOAD_UBYTE        : FLAT_LoadOrLds<GLOBAL>,      Ops<gfx9 = 0x10, gfx10 = 0x08, gfx11 = 0x10>, Since11<"global_load_u8">;
def GLOBAL_LOAD_SBYTE        : FLAT_LoadOrLds<GLOBAL, S32>, Ops<gfx9 = 0x11, gfx10 = 0x09, gfx11 = 0x11>, Since11<"global_load_i8">;
def GLOBAL_LOAD_USHORT       : FLAT_LoadOrLds<GLOBAL>,      Ops<gfx9 = 0x12, gfx10 = 0x0a, gfx11 = 0x12>, Since11<"global_load_u16">;
def GLOBAL_LOAD_SSHORT       : FLAT_LoadOrLds<GLOBAL, S32>, Ops<gfx9 = 0x13, gfx10 = 0x0b, gfx11 = 0x13>, Since11<"global_load_i16">;
def GLOBAL_LOAD_DWORD        : FLAT_LoadOrLds<GLOBAL>,      Ops<gfx9 = 0x14, gfx10 = 0x0c, gfx11 = 0x14>, Since11<"global_load_b32">;
def GLOBAL_LOAD_DWORDX2      : FLAT_Load<GLOBAL, I64>,      Ops<gfx9 = 0x15, gfx10 = 0x0d, gfx11 = 0x15>, Since11<"global_load_b64">;
def GLOBAL_LOAD_DWORDX3      : FLAT_Load<GLOBAL, V3I32>,    Ops<gfx9 = 0x16, gfx10 = 0x0f, gfx11 = 0x16>, Since11<"global_load_b96">;
def GLOBAL_LOAD_DWORDX4      : FLAT_Load<GLOBAL, V4I32>,    Ops<gfx9 = 0x17, gfx10 = 0x0e, gfx11 = 0x17>, Since11<"global_load_b128">;
def GLOBAL_LOAD_UBYTE_D16    : FLAT_Load<GLOBAL, I16>,      Ops<gfx9 = 0x20, gfx11 = 0x1e>,               Since11<"global_load_d16_u8">;
def GLOBAL_LOAD_UBYTE_D16_HI : FLAT_Load<GLOBAL, I16>,      Ops<gfx9 = 0x21>,                             Since11<"global_load_d16_hi_u8">;
def GLOBAL_LOAD_SBYTE_D16    : FLAT_Load<GLOBAL, S16>,      Ops<gfx9 = 0x22, gfx11 = 0x1f>,               Since11<"global_load_d16_i8">;
def GLOBAL_LOAD_SBYTE_D16_HI : FLAT_Load<GLOBAL, S16>,      Ops<gfx9 = 0x23, gfx11 = 0x22>,               Since11<"global_load_d16_hi_i8">;
def GLOBAL_LOAD_SHORT_D16    : FLAT_Load<GLOBAL, I16>,      Ops<gfx9 = 0x24, gfx11 = 0x20>,               Since11<"global_load_d16_b16">;
def GLOBAL_LOAD_SHORT_D16_HI : FLAT_Load<GLOBAL, I16>,      Ops<gfx9 = 0x25, gfx11 = 0x23>,               Since11<"global_load_d16_hi_b16">;

def GLOBAL_STORE_BYTE         : FLAT_Store<GLOBAL, I32>,   Ops<gfx9 = 0x18>,                             Since11<"global_store_b8">;
def GLOBAL_STORE_SHORT        : FLAT_Store<GLOBAL, I32>,   Ops<gfx9 = 0x1a, gfx11 = 0x19>,               Since11<"global_store_b16">;
def GLOBAL_STORE_DWORD        : FLAT_Store<GLOBAL, I32>,   Ops<gfx9 = 0x1c, gfx11 = 0x1a>,               Since11<"global_store_b32">;
def GLOBAL_STORE_DWORDX2      : FLAT_Store<GLOBAL, I64>,   Ops<gfx9 = 0x1d, gfx11 = 0x1b>,               Since11<"global_store_b64">;
def GLOBAL_STORE_DWORDX3      : FLAT_Store<GLOBAL, V3I32>, Ops<gfx9 = 0x1e, gfx10 = 0x1f, gfx11 = 0x1c>, Since11<"global_store_b96">;
def GLOBAL_STORE_DWORDX4      : FLAT_Store<GLOBAL, V4I32>, Ops<gfx9 = 0x1f, gfx10 = 0x1e, gfx11 = 0x1d>, Since11<"global_store_b128">;
def GLOBAL_STORE_BYTE_D16_HI  : FLAT_Store<GLOBAL, I16>,   Ops<gfx9 = 0x19, gfx11 = 0x24>,               Since11<"global_store_d16_hi_b8">;
def GLOBAL_STORE_SHORT_D16_HI : FLAT_Store<GLOBAL, I16>,   Ops<gfx9 = 0x1b, gfx11 = 0x25>,               Since11<"global_store_d16_hi_b16">;

// At `saddr` plus four times the lane's number.
def GLOBAL_LOAD_DWORD_ADDTID  : FLAT_Load<GLOBAL_LANE, I32>,  Ops<gfx10 = 0x16, gfx11 = 0x28>, Needs<(expr RDNA2)>, Since11<"global_load_addtid_b32">;
def GLOBAL_STORE_DWORD_ADDTID : FLAT_Store<GLOBAL_LANE, I32>, Ops<gfx10 = 0x17, gfx11 = 0x29>, Needs<(expr RDNA2)>, Since11<"global_store_addtid_b32">;

// A matrix of 4-, 6-, 8- or 16-bit elements, transposed.
def GLOBAL_LOAD_TR_B64  : FLAT_LoadTransposed<I64, I32>,                        Ops<gfx12 = 0x58>,   TransposedNames<"global", 64, 8>;
def GLOBAL_LOAD_TR_B128 : FLAT_LoadTransposed<V4I32, I64>,                      Ops<gfx12 = 0x57>,   TransposedNames<"global", 128, 16>;
def GLOBAL_LOAD_TR4_B64 : FLAT_Load<GLOBAL, I64>,                               Ops<gfx1250 = 0x73>, TransposedNames<"global", 64, 4>;
def GLOBAL_LOAD_TR6_B96 : FlatInstruction<GLOBAL, FlatLoadTriple, true, false>, Ops<gfx1250 = 0x74>, TransposedNames<"global", 96, 6>;

// Blocks of registers.
def GLOBAL_LOAD_BLOCK  : FLAT_LoadBlock<GLOBAL>,  Ops<gfx12 = 0x53>;
def GLOBAL_STORE_BLOCK : FLAT_StoreBlock<GLOBAL>, Ops<gfx12 = 0x54>;

// Into the local data share.
def GLOBAL_LOAD_LDS_UBYTE   : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x26, gfx10 = _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_SBYTE   : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x27, gfx10 = _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_USHORT  : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x28, gfx10 = _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_SSHORT  : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x29, gfx10 = _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_DWORD   : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x2a, gfx10 = _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_DWORDX3 : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x7e, gfx10 = _>, Needs<(expr CDNA4)>;
def GLOBAL_LOAD_LDS_DWORDX4 : FLAT_LoadLds<GLOBAL>, Ops<gfx9 = 0x7d, gfx10 = _>, Needs<(expr CDNA4)>;

// Between global memory and the local data share, in the background.
def GLOBAL_LOAD_ASYNC_TO_LDS_B8      : FLAT_AsyncLoad,  Ops<gfx1250 = 0x5f>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B32     : FLAT_AsyncLoad,  Ops<gfx1250 = 0x60>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B64     : FLAT_AsyncLoad,  Ops<gfx1250 = 0x61>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B128    : FLAT_AsyncLoad,  Ops<gfx1250 = 0x62>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B8   : FLAT_AsyncStore, Ops<gfx1250 = 0x63>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B32  : FLAT_AsyncStore, Ops<gfx1250 = 0x64>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B64  : FLAT_AsyncStore, Ops<gfx1250 = 0x65>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B128 : FLAT_AsyncStore, Ops<gfx1250 = 0x66>;

def GLOBAL_LOAD_MONITOR_B32  : FLAT_LoadAndMonitor<GLOBAL, I32>,   Ops<gfx1250 = 0x70>;
def GLOBAL_LOAD_MONITOR_B64  : FLAT_LoadAndMonitor<GLOBAL, I64>,   Ops<gfx1250 = 0x71>;
def GLOBAL_LOAD_MONITOR_B128 : FLAT_LoadAndMonitor<GLOBAL, V4I32>, Ops<gfx1250 = 0x72>;
def GLOBAL_PREFETCH_B8       : FLAT_Prefetch<GLOBAL_TO_LDS>,       Ops<gfx1250 = 0x5d>;

// One load for those work-groups of a cluster that a mask in M0 selects.
let Uses = [M0] in {
  def CLUSTER_LOAD_B32               : FLAT_Load<GLOBAL, I32>,   Ops<gfx1250 = 0x67>;
  def CLUSTER_LOAD_B64               : FLAT_Load<GLOBAL, I64>,   Ops<gfx1250 = 0x68>;
  def CLUSTER_LOAD_B128              : FLAT_Load<GLOBAL, V4I32>, Ops<gfx1250 = 0x69>;
  def CLUSTER_LOAD_ASYNC_TO_LDS_B8   : FLAT_AsyncLoad,           Ops<gfx1250 = 0x6a>;
  def CLUSTER_LOAD_ASYNC_TO_LDS_B32  : FLAT_AsyncLoad,           Ops<gfx1250 = 0x6b>;
  def CLUSTER_LOAD_ASYNC_TO_LDS_B64  : FLAT_AsyncLoad,           Ops<gfx1250 = 0x6c>;
  def CLUSTER_LOAD_ASYNC_TO_LDS_B128 : FLAT_AsyncLoad,           Ops<gfx1250 = 0x6d>;
}

//--- GLOBAL: integer atomics

def GLOBAL_ATOMIC_SWAP    : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x40, gfx10 = 0x30, gfx11 = 0x33>, Since11<"global_atomic_swap_b32">;
def GLOBAL_ATOMIC_CMPSWAP : FLAT_Atomic<GLOBAL, I32, V2I32>, Ops<gfx9 = 0x41, gfx10 = 0x31, gfx11 = 0x34>, Since11<"global_atomic_cmpswap_b32">;
def GLOBAL_ATOMIC_ADD     : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x42, gfx10 = 0x32, gfx11 = 0x35>, Since11<"global_atomic_add_u32">;
def GLOBAL_ATOMIC_SUB     : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x43, gfx10 = 0x33, gfx11 = 0x36>, Since11<"global_atomic_sub_u32">;
def GLOBAL_ATOMIC_SMIN    : FLAT_Atomic<GLOBAL, S32>,        Ops<gfx9 = 0x44, gfx10 = 0x35, gfx11 = 0x38>, Since11<"global_atomic_min_i32">;
def GLOBAL_ATOMIC_UMIN    : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x45, gfx10 = 0x36, gfx11 = 0x39>, Since11<"global_atomic_min_u32">;
def GLOBAL_ATOMIC_SMAX    : FLAT_Atomic<GLOBAL, S32>,        Ops<gfx9 = 0x46, gfx10 = 0x37, gfx11 = 0x3a>, Since11<"global_atomic_max_i32">;
def GLOBAL_ATOMIC_UMAX    : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x47, gfx10 = 0x38, gfx11 = 0x3b>, Since11<"global_atomic_max_u32">;
def GLOBAL_ATOMIC_AND     : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x48, gfx10 = 0x39, gfx11 = 0x3c>, Since11<"global_atomic_and_b32">;
def GLOBAL_ATOMIC_OR      : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x49, gfx10 = 0x3a, gfx11 = 0x3d>, Since11<"global_atomic_or_b32">;
def GLOBAL_ATOMIC_XOR     : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x4a, gfx10 = 0x3b, gfx11 = 0x3e>, Since11<"global_atomic_xor_b32">;
def GLOBAL_ATOMIC_INC     : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x4b, gfx10 = 0x3c, gfx11 = 0x3f>, Since11<"global_atomic_inc_u32">;
def GLOBAL_ATOMIC_DEC     : FLAT_Atomic<GLOBAL, I32>,        Ops<gfx9 = 0x4c, gfx10 = 0x3d, gfx11 = 0x40>, Since11<"global_atomic_dec_u32">;

def GLOBAL_ATOMIC_SWAP_X2    : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x60, gfx10 = 0x50, gfx11 = 0x41>, Since11<"global_atomic_swap_b64">;
def GLOBAL_ATOMIC_CMPSWAP_X2 : FLAT_Atomic<GLOBAL, I64, V2I64>, Ops<gfx9 = 0x61, gfx10 = 0x51, gfx11 = 0x42>, Since11<"global_atomic_cmpswap_b64">;
def GLOBAL_ATOMIC_ADD_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x62, gfx10 = 0x52, gfx11 = 0x43>, Since11<"global_atomic_add_u64">;
def GLOBAL_ATOMIC_SUB_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x63, gfx10 = 0x53, gfx11 = 0x44>, Since11<"global_atomic_sub_u64">;
def GLOBAL_ATOMIC_SMIN_X2    : FLAT_Atomic<GLOBAL, S64>,        Ops<gfx9 = 0x64, gfx10 = 0x55, gfx11 = 0x45>, Since11<"global_atomic_min_i64">;
def GLOBAL_ATOMIC_UMIN_X2    : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x65, gfx10 = 0x56, gfx11 = 0x46>, Since11<"global_atomic_min_u64">;
def GLOBAL_ATOMIC_SMAX_X2    : FLAT_Atomic<GLOBAL, S64>,        Ops<gfx9 = 0x66, gfx10 = 0x57, gfx11 = 0x47>, Since11<"global_atomic_max_i64">;
def GLOBAL_ATOMIC_UMAX_X2    : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x67, gfx10 = 0x58, gfx11 = 0x48>, Since11<"global_atomic_max_u64">;
def GLOBAL_ATOMIC_AND_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x68, gfx10 = 0x59, gfx11 = 0x49>, Since11<"global_atomic_and_b64">;
def GLOBAL_ATOMIC_OR_X2      : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x69, gfx10 = 0x5a, gfx11 = 0x4a>, Since11<"global_atomic_or_b64">;
def GLOBAL_ATOMIC_XOR_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x6a, gfx10 = 0x5b, gfx11 = 0x4b>, Since11<"global_atomic_xor_b64">;
def GLOBAL_ATOMIC_INC_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x6b, gfx10 = 0x5c, gfx11 = 0x4c>, Since11<"global_atomic_inc_u64">;
def GLOBAL_ATOMIC_DEC_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<gfx9 = 0x6c, gfx10 = 0x5d, gfx11 = 0x4d>, Since11<"global_atomic_dec_u64">;

def GLOBAL_ATOMIC_CSUB            : FLAT_Atomic<GLOBAL, I32>, Ops<gfx10 = 0x34, gfx11 = 0x37>,
                                    Needs<(expr RDNA2)>, Since11And12<"global_atomic_csub_u32", "global_atomic_sub_clamp_u32">;
def GLOBAL_ATOMIC_COND_SUB_U32    : FLAT_Atomic<GLOBAL, I32>, Ops<gfx12 = 0x50>;
def GLOBAL_ATOMIC_ORDERED_ADD_B64 : FLAT_Atomic<GLOBAL, I64>, Ops<gfx12 = 0x73, gfx1250 = _>;

//--- GLOBAL: floating-point atomics

def GLOBAL_ATOMIC_ADD_F32     : FLAT_Atomic<GLOBAL, F32>,        Ops<gfx9 = 0x4d, gfx10 = _, gfx11 = 0x56>,   Needs<(implies GFX9, CDNA1)>;
def GLOBAL_ATOMIC_ADD_F64     : FLAT_Atomic<GLOBAL, F64>,        Ops<gfx9 = 0x4f, gfx10 = _, gfx1250 = 0x55>, Needs<(or CDNA2, GFX1250Plus)>;
def GLOBAL_ATOMIC_PK_ADD_F16  : FLAT_Atomic<GLOBAL, V2F16>,      Ops<gfx9 = 0x4e, gfx10 = _, gfx12 = 0x59>,   Needs<(implies GFX9, CDNA1)>;
def GLOBAL_ATOMIC_PK_ADD_BF16 : FLAT_Atomic<GLOBAL, V2BF16>,     Ops<gfx9 = 0x52, gfx10 = _, gfx12 = 0x5a>,   Needs<(implies GFX9, CDNA3)>;
def GLOBAL_ATOMIC_FMIN        : FLAT_Atomic<GLOBAL, F32>,        Ops<gfx10 = 0x3f, gfx11 = 0x51>,
                                Since11And12<"global_atomic_min_f32", "global_atomic_min_num_f32">;
def GLOBAL_ATOMIC_FMAX        : FLAT_Atomic<GLOBAL, F32>,        Ops<gfx10 = 0x40, gfx11 = 0x52>,
                                Since11And12<"global_atomic_max_f32", "global_atomic_max_num_f32">;
def GLOBAL_ATOMIC_FMIN_X2     : FLAT_Atomic<GLOBAL, F64>,        Ops<gfx9 = 0x50, gfx10 = 0x5f, gfx11 = _, gfx1250 = 0x5b>,
                                Needs<(implies GFX9, CDNA2)>, Float64Names<"global_atomic_min">;
def GLOBAL_ATOMIC_FMAX_X2     : FLAT_Atomic<GLOBAL, F64>,        Ops<gfx9 = 0x51, gfx10 = 0x60, gfx11 = _, gfx1250 = 0x5c>,
                                Needs<(implies GFX9, CDNA2)>, Float64Names<"global_atomic_max">;
def GLOBAL_ATOMIC_FCMPSWAP    : FLAT_Atomic<GLOBAL, F32, V2F32>, Ops<gfx10 = 0x3e, gfx11 = 0x50, gfx12 = _>,  Since11<"global_atomic_cmpswap_f32">;
def GLOBAL_ATOMIC_FCMPSWAP_X2 : FLAT_Atomic<GLOBAL, F64, V2F64>, Ops<gfx10 = 0x5e, gfx11 = _>;

//--- GLOBAL: cache control

def GLOBAL_INV   : FLAT_CacheControl, Ops<gfx12 = 0x2b>;
def GLOBAL_WB    : FLAT_CacheControl, Ops<gfx12 = 0x2c>;
def GLOBAL_WBINV : FLAT_CacheControl, Ops<gfx12 = 0x4f>;

//--- SCRATCH: loads and stores

def SCRATCH_LOAD_UBYTE        : FLAT_LoadOrLds<SCRATCH>,      Ops<gfx9 = 0x10, gfx10 = 0x08, gfx11 = 0x10>, Since11<"scratch_load_u8">;
def SCRATCH_LOAD_SBYTE        : FLAT_LoadOrLds<SCRATCH, S32>, Ops<gfx9 = 0x11, gfx10 = 0x09, gfx11 = 0x11>, Since11<"scratch_load_i8">;
def SCRATCH_LOAD_USHORT       : FLAT_LoadOrLds<SCRATCH>,      Ops<gfx9 = 0x12, gfx10 = 0x0a, gfx11 = 0x12>, Since11<"scratch_load_u16">;
def SCRATCH_LOAD_SSHORT       : FLAT_LoadOrLds<SCRATCH, S32>, Ops<gfx9 = 0x13, gfx10 = 0x0b, gfx11 = 0x13>, Since11<"scratch_load_i16">;
def SCRATCH_LOAD_DWORD        : FLAT_LoadOrLds<SCRATCH>,      Ops<gfx9 = 0x14, gfx10 = 0x0c, gfx11 = 0x14>, Since11<"scratch_load_b32">;
def SCRATCH_LOAD_DWORDX2      : FLAT_Load<SCRATCH, I64>,      Ops<gfx9 = 0x15, gfx10 = 0x0d, gfx11 = 0x15>, Since11<"scratch_load_b64">;
def SCRATCH_LOAD_DWORDX3      : FLAT_Load<SCRATCH, V3I32>,    Ops<gfx9 = 0x16, gfx10 = 0x0f, gfx11 = 0x16>, Since11<"scratch_load_b96">;
def SCRATCH_LOAD_DWORDX4      : FLAT_Load<SCRATCH, V4I32>,    Ops<gfx9 = 0x17, gfx10 = 0x0e, gfx11 = 0x17>, Since11<"scratch_load_b128">;
def SCRATCH_LOAD_UBYTE_D16    : FLAT_Load<SCRATCH, I16>,      Ops<gfx9 = 0x20, gfx11 = 0x1e>,               Since11<"scratch_load_d16_u8">;
def SCRATCH_LOAD_UBYTE_D16_HI : FLAT_Load<SCRATCH, I16>,      Ops<gfx9 = 0x21>,                             Since11<"scratch_load_d16_hi_u8">;
def SCRATCH_LOAD_SBYTE_D16    : FLAT_Load<SCRATCH, S16>,      Ops<gfx9 = 0x22, gfx11 = 0x1f>,               Since11<"scratch_load_d16_i8">;
def SCRATCH_LOAD_SBYTE_D16_HI : FLAT_Load<SCRATCH, S16>,      Ops<gfx9 = 0x23, gfx11 = 0x22>,               Since11<"scratch_load_d16_hi_i8">;
def SCRATCH_LOAD_SHORT_D16    : FLAT_Load<SCRATCH, I16>,      Ops<gfx9 = 0x24, gfx11 = 0x20>,               Since11<"scratch_load_d16_b16">;
def SCRATCH_LOAD_SHORT_D16_HI : FLAT_Load<SCRATCH, I16>,      Ops<gfx9 = 0x25, gfx11 = 0x23>,               Since11<"scratch_load_d16_hi_b16">;

def SCRATCH_STORE_BYTE         : FLAT_Store<SCRATCH, I32>,   Ops<gfx9 = 0x18>,                             Since11<"scratch_store_b8">;
def SCRATCH_STORE_SHORT        : FLAT_Store<SCRATCH, I32>,   Ops<gfx9 = 0x1a, gfx11 = 0x19>,               Since11<"scratch_store_b16">;
def SCRATCH_STORE_DWORD        : FLAT_Store<SCRATCH, I32>,   Ops<gfx9 = 0x1c, gfx11 = 0x1a>,               Since11<"scratch_store_b32">;
def SCRATCH_STORE_DWORDX2      : FLAT_Store<SCRATCH, I64>,   Ops<gfx9 = 0x1d, gfx11 = 0x1b>,               Since11<"scratch_store_b64">;
def SCRATCH_STORE_DWORDX3      : FLAT_Store<SCRATCH, V3I32>, Ops<gfx9 = 0x1e, gfx10 = 0x1f, gfx11 = 0x1c>, Since11<"scratch_store_b96">;
def SCRATCH_STORE_DWORDX4      : FLAT_Store<SCRATCH, V4I32>, Ops<gfx9 = 0x1f, gfx10 = 0x1e, gfx11 = 0x1d>, Since11<"scratch_store_b128">;
def SCRATCH_STORE_BYTE_D16_HI  : FLAT_Store<SCRATCH, I16>,   Ops<gfx9 = 0x19, gfx11 = 0x24>,               Since11<"scratch_store_d16_hi_b8">;
def SCRATCH_STORE_SHORT_D16_HI : FLAT_Store<SCRATCH, I16>,   Ops<gfx9 = 0x1b, gfx11 = 0x25>,               Since11<"scratch_store_d16_hi_b16">;

// Blocks of registers.
def SCRATCH_LOAD_BLOCK  : FLAT_LoadBlock<SCRATCH>,  Ops<gfx12 = 0x53>;
def SCRATCH_STORE_BLOCK : FLAT_StoreBlock<SCRATCH>, Ops<gfx12 = 0x54>;

// Into the local data share.
def SCRATCH_LOAD_LDS_UBYTE  : FLAT_LoadLds<SCRATCH>, Ops<gfx9 = 0x26, gfx10 = _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_SBYTE  : FLAT_LoadLds<SCRATCH>, Ops<gfx9 = 0x27, gfx10 = _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_USHORT : FLAT_LoadLds<SCRATCH>, Ops<gfx9 = 0x28, gfx10 = _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_SSHORT : FLAT_LoadLds<SCRATCH>, Ops<gfx9 = 0x29, gfx10 = _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_DWORD  : FLAT_LoadLds<SCRATCH>, Ops<gfx9 = 0x2a, gfx10 = _>, Needs<(expr CDNA3)>;
