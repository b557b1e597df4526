// The FLAT, GLOBAL and SCRATCH instructions. Each row gives the segment and the data that moves; formats/Flat.td
// explains the classes.

//--- FLAT: loads and stores

//                                                         GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def FLAT_LOAD_UBYTE         : FLAT_Load<FLAT, I32>,    Ops<   _, 0x08, 0x10, 0x10, 0x08, 0x10, 0x10>, Since11<"flat_load_u8">;
def FLAT_LOAD_SBYTE         : FLAT_Load<FLAT, S32>,    Ops<   _, 0x09, 0x11, 0x11, 0x09, 0x11, 0x11>, Since11<"flat_load_i8">;
def FLAT_LOAD_USHORT        : FLAT_Load<FLAT, I32>,    Ops<   _, 0x0a, 0x12, 0x12, 0x0a, 0x12, 0x12>, Since11<"flat_load_u16">;
def FLAT_LOAD_SSHORT        : FLAT_Load<FLAT, S32>,    Ops<   _, 0x0b, 0x13, 0x13, 0x0b, 0x13, 0x13>, Since11<"flat_load_i16">;
def FLAT_LOAD_DWORD         : FLAT_Load<FLAT, I32>,    Ops<   _, 0x0c, 0x14, 0x14, 0x0c, 0x14, 0x14>, Since11<"flat_load_b32">;
def FLAT_LOAD_DWORDX2       : FLAT_Load<FLAT, I64>,    Ops<   _, 0x0d, 0x15, 0x15, 0x0d, 0x15, 0x15>, Since11<"flat_load_b64">;
def FLAT_LOAD_DWORDX3       : FLAT_Load<FLAT, V3I32>,  Ops<   _, 0x0f, 0x16, 0x16, 0x0f, 0x16, 0x16>, Since11<"flat_load_b96">;
def FLAT_LOAD_DWORDX4       : FLAT_Load<FLAT, V4I32>,  Ops<   _, 0x0e, 0x17, 0x17, 0x0e, 0x17, 0x17>, Since11<"flat_load_b128">;
def FLAT_LOAD_UBYTE_D16     : FLAT_Load<FLAT, I16>,    Ops<   _,    _,    _, 0x20, 0x20, 0x1e, 0x1e>, Since11<"flat_load_d16_u8">;
def FLAT_LOAD_UBYTE_D16_HI  : FLAT_Load<FLAT, I16>,    Ops<   _,    _,    _, 0x21, 0x21, 0x21, 0x21>, Since11<"flat_load_d16_hi_u8">;
def FLAT_LOAD_SBYTE_D16     : FLAT_Load<FLAT, S16>,    Ops<   _,    _,    _, 0x22, 0x22, 0x1f, 0x1f>, Since11<"flat_load_d16_i8">;
def FLAT_LOAD_SBYTE_D16_HI  : FLAT_Load<FLAT, S16>,    Ops<   _,    _,    _, 0x23, 0x23, 0x22, 0x22>, Since11<"flat_load_d16_hi_i8">;
def FLAT_LOAD_SHORT_D16     : FLAT_Load<FLAT, I16>,    Ops<   _,    _,    _, 0x24, 0x24, 0x20, 0x20>, Since11<"flat_load_d16_b16">;
def FLAT_LOAD_SHORT_D16_HI  : FLAT_Load<FLAT, I16>,    Ops<   _,    _,    _, 0x25, 0x25, 0x23, 0x23>, Since11<"flat_load_d16_hi_b16">;

def FLAT_STORE_BYTE         : FLAT_Store<FLAT, I32>,   Ops<   _, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18>, Since11<"flat_store_b8">;
def FLAT_STORE_SHORT        : FLAT_Store<FLAT, I32>,   Ops<   _, 0x1a, 0x1a, 0x1a, 0x1a, 0x19, 0x19>, Since11<"flat_store_b16">;
def FLAT_STORE_DWORD        : FLAT_Store<FLAT, I32>,   Ops<   _, 0x1c, 0x1c, 0x1c, 0x1c, 0x1a, 0x1a>, Since11<"flat_store_b32">;
def FLAT_STORE_DWORDX2      : FLAT_Store<FLAT, I64>,   Ops<   _, 0x1d, 0x1d, 0x1d, 0x1d, 0x1b, 0x1b>, Since11<"flat_store_b64">;
def FLAT_STORE_DWORDX3      : FLAT_Store<FLAT, V3I32>, Ops<   _, 0x1f, 0x1e, 0x1e, 0x1f, 0x1c, 0x1c>, Since11<"flat_store_b96">;
def FLAT_STORE_DWORDX4      : FLAT_Store<FLAT, V4I32>, Ops<   _, 0x1e, 0x1f, 0x1f, 0x1e, 0x1d, 0x1d>, Since11<"flat_store_b128">;
def FLAT_STORE_BYTE_D16_HI  : FLAT_Store<FLAT, I16>,   Ops<   _,    _,    _, 0x19, 0x19, 0x24, 0x24>, Since11<"flat_store_d16_hi_b8">;
def FLAT_STORE_SHORT_D16_HI : FLAT_Store<FLAT, I16>,   Ops<   _,    _,    _, 0x1b, 0x1b, 0x25, 0x25>, Since11<"flat_store_d16_hi_b16">;

//--- FLAT: integer atomics

//                                                              GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def FLAT_ATOMIC_SWAP       : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x30, 0x40, 0x40, 0x30, 0x33, 0x33>, Since11<"flat_atomic_swap_b32">;
def FLAT_ATOMIC_CMPSWAP    : FLAT_Atomic<FLAT, I32, V2I32>, Ops<   _, 0x31, 0x41, 0x41, 0x31, 0x34, 0x34>, Since11<"flat_atomic_cmpswap_b32">;
def FLAT_ATOMIC_ADD        : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x32, 0x42, 0x42, 0x32, 0x35, 0x35>, Since11<"flat_atomic_add_u32">;
def FLAT_ATOMIC_SUB        : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x33, 0x43, 0x43, 0x33, 0x36, 0x36>, Since11<"flat_atomic_sub_u32">;
def FLAT_ATOMIC_SMIN       : FLAT_Atomic<FLAT, S32>,        Ops<   _, 0x35, 0x44, 0x44, 0x35, 0x38, 0x38>, Since11<"flat_atomic_min_i32">;
def FLAT_ATOMIC_UMIN       : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x36, 0x45, 0x45, 0x36, 0x39, 0x39>, Since11<"flat_atomic_min_u32">;
def FLAT_ATOMIC_SMAX       : FLAT_Atomic<FLAT, S32>,        Ops<   _, 0x37, 0x46, 0x46, 0x37, 0x3a, 0x3a>, Since11<"flat_atomic_max_i32">;
def FLAT_ATOMIC_UMAX       : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x38, 0x47, 0x47, 0x38, 0x3b, 0x3b>, Since11<"flat_atomic_max_u32">;
def FLAT_ATOMIC_AND        : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x39, 0x48, 0x48, 0x39, 0x3c, 0x3c>, Since11<"flat_atomic_and_b32">;
def FLAT_ATOMIC_OR         : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x3a, 0x49, 0x49, 0x3a, 0x3d, 0x3d>, Since11<"flat_atomic_or_b32">;
def FLAT_ATOMIC_XOR        : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x3b, 0x4a, 0x4a, 0x3b, 0x3e, 0x3e>, Since11<"flat_atomic_xor_b32">;
def FLAT_ATOMIC_INC        : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x3c, 0x4b, 0x4b, 0x3c, 0x3f, 0x3f>, Since11<"flat_atomic_inc_u32">;
def FLAT_ATOMIC_DEC        : FLAT_Atomic<FLAT, I32>,        Ops<   _, 0x3d, 0x4c, 0x4c, 0x3d, 0x40, 0x40>, Since11<"flat_atomic_dec_u32">;

def FLAT_ATOMIC_SWAP_X2    : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x50, 0x60, 0x60, 0x50, 0x41, 0x41>, Since11<"flat_atomic_swap_b64">;
def FLAT_ATOMIC_CMPSWAP_X2 : FLAT_Atomic<FLAT, I64, V2I64>, Ops<   _, 0x51, 0x61, 0x61, 0x51, 0x42, 0x42>, Since11<"flat_atomic_cmpswap_b64">;
def FLAT_ATOMIC_ADD_X2     : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x52, 0x62, 0x62, 0x52, 0x43, 0x43>, Since11<"flat_atomic_add_u64">;
def FLAT_ATOMIC_SUB_X2     : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x53, 0x63, 0x63, 0x53, 0x44, 0x44>, Since11<"flat_atomic_sub_u64">;
def FLAT_ATOMIC_SMIN_X2    : FLAT_Atomic<FLAT, S64>,        Ops<   _, 0x55, 0x64, 0x64, 0x55, 0x45, 0x45>, Since11<"flat_atomic_min_i64">;
def FLAT_ATOMIC_UMIN_X2    : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x56, 0x65, 0x65, 0x56, 0x46, 0x46>, Since11<"flat_atomic_min_u64">;
def FLAT_ATOMIC_SMAX_X2    : FLAT_Atomic<FLAT, S64>,        Ops<   _, 0x57, 0x66, 0x66, 0x57, 0x47, 0x47>, Since11<"flat_atomic_max_i64">;
def FLAT_ATOMIC_UMAX_X2    : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x58, 0x67, 0x67, 0x58, 0x48, 0x48>, Since11<"flat_atomic_max_u64">;
def FLAT_ATOMIC_AND_X2     : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x59, 0x68, 0x68, 0x59, 0x49, 0x49>, Since11<"flat_atomic_and_b64">;
def FLAT_ATOMIC_OR_X2      : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x5a, 0x69, 0x69, 0x5a, 0x4a, 0x4a>, Since11<"flat_atomic_or_b64">;
def FLAT_ATOMIC_XOR_X2     : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x5b, 0x6a, 0x6a, 0x5b, 0x4b, 0x4b>, Since11<"flat_atomic_xor_b64">;
def FLAT_ATOMIC_INC_X2     : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x5c, 0x6b, 0x6b, 0x5c, 0x4c, 0x4c>, Since11<"flat_atomic_inc_u64">;
def FLAT_ATOMIC_DEC_X2     : FLAT_Atomic<FLAT, I64>,        Ops<   _, 0x5d, 0x6c, 0x6c, 0x5d, 0x4d, 0x4d>, Since11<"flat_atomic_dec_u64">;

//                                                          GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def FLAT_ATOMIC_SUB_CLAMP_U32 : FLAT_Atomic<FLAT, I32>, Ops<   _,    _,    _,    _,    _,    _, 0x37>, Spelled<[Alias<Always, "flat_atomic_csub_u32">]>;
def FLAT_ATOMIC_COND_SUB_U32  : FLAT_Atomic<FLAT, I32>, Ops<   _,    _,    _,    _,    _,    _, 0x50>;

//--- FLAT: floating-point atomics

//                                                               GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def FLAT_ATOMIC_ADD_F32     : FLAT_Atomic<FLAT, F32>,        Ops<   _,    _,    _, 0x4d,    _, 0x56, 0x56>, Needs<(implies GFX9, CDNA3)>;
def FLAT_ATOMIC_ADD_F64     : FLAT_Atomic<FLAT, F64>,        Ops<   _,    _,    _, 0x4f,    _,    _,    _>, Needs<(expr CDNA2)>;
def FLAT_ATOMIC_PK_ADD_F16  : FLAT_Atomic<FLAT, V2F16>,      Ops<   _,    _,    _, 0x4e,    _,    _, 0x59>, Needs<(implies GFX9, CDNA3)>;
def FLAT_ATOMIC_PK_ADD_BF16 : FLAT_Atomic<FLAT, V2BF16>,     Ops<   _,    _,    _, 0x52,    _,    _, 0x5a>, Needs<(implies GFX9, CDNA3)>;
def FLAT_ATOMIC_FMIN        : FLAT_Atomic<FLAT, F32>,        Ops<   _, 0x3f,    _,    _, 0x3f, 0x51, 0x51>,
                              Since11And12<"flat_atomic_min_f32", "flat_atomic_min_num_f32">;
def FLAT_ATOMIC_FMAX        : FLAT_Atomic<FLAT, F32>,        Ops<   _, 0x40,    _,    _, 0x40, 0x52, 0x52>,
                              Since11And12<"flat_atomic_max_f32", "flat_atomic_max_num_f32">;
def FLAT_ATOMIC_FMIN_X2     : FLAT_Atomic<FLAT, F64>,        Ops<   _, 0x5f,    _, 0x50, 0x5f,    _,    _>, Needs<(implies GFX9, CDNA2)>,
                              OnCDNA<"flat_atomic_min_f64">;
def FLAT_ATOMIC_FMAX_X2     : FLAT_Atomic<FLAT, F64>,        Ops<   _, 0x60,    _, 0x51, 0x60,    _,    _>, Needs<(implies GFX9, CDNA2)>,
                              OnCDNA<"flat_atomic_max_f64">;
def FLAT_ATOMIC_FCMPSWAP    : FLAT_Atomic<FLAT, F32, V2F32>, Ops<   _, 0x3e,    _,    _, 0x3e, 0x50,    _>, Since11<"flat_atomic_cmpswap_f32">;
def FLAT_ATOMIC_FCMPSWAP_X2 : FLAT_Atomic<FLAT, F64, V2F64>, Ops<   _, 0x5e,    _,    _, 0x5e,    _,    _>;

//--- GLOBAL: loads and stores

//                                                                  GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_LOAD_UBYTE         : FLAT_LoadOrLds<GLOBAL>,         Ops<   _,    _,    _, 0x10, 0x08, 0x10, 0x10>, Since11<"global_load_u8">;
def GLOBAL_LOAD_SBYTE         : FLAT_LoadOrLds<GLOBAL, S32>,    Ops<   _,    _,    _, 0x11, 0x09, 0x11, 0x11>, Since11<"global_load_i8">;
def GLOBAL_LOAD_USHORT        : FLAT_LoadOrLds<GLOBAL>,         Ops<   _,    _,    _, 0x12, 0x0a, 0x12, 0x12>, Since11<"global_load_u16">;
def GLOBAL_LOAD_SSHORT        : FLAT_LoadOrLds<GLOBAL, S32>,    Ops<   _,    _,    _, 0x13, 0x0b, 0x13, 0x13>, Since11<"global_load_i16">;
def GLOBAL_LOAD_DWORD         : FLAT_LoadOrLds<GLOBAL>,         Ops<   _,    _,    _, 0x14, 0x0c, 0x14, 0x14>, Since11<"global_load_b32">;
def GLOBAL_LOAD_DWORDX2       : FLAT_Load<GLOBAL, I64>,         Ops<   _,    _,    _, 0x15, 0x0d, 0x15, 0x15>, Since11<"global_load_b64">;
def GLOBAL_LOAD_DWORDX3       : FLAT_Load<GLOBAL, V3I32>,       Ops<   _,    _,    _, 0x16, 0x0f, 0x16, 0x16>, Since11<"global_load_b96">;
def GLOBAL_LOAD_DWORDX4       : FLAT_Load<GLOBAL, V4I32>,       Ops<   _,    _,    _, 0x17, 0x0e, 0x17, 0x17>, Since11<"global_load_b128">;
def GLOBAL_LOAD_UBYTE_D16     : FLAT_Load<GLOBAL, I16>,         Ops<   _,    _,    _, 0x20, 0x20, 0x1e, 0x1e>, Since11<"global_load_d16_u8">;
def GLOBAL_LOAD_UBYTE_D16_HI  : FLAT_Load<GLOBAL, I16>,         Ops<   _,    _,    _, 0x21, 0x21, 0x21, 0x21>, Since11<"global_load_d16_hi_u8">;
def GLOBAL_LOAD_SBYTE_D16     : FLAT_Load<GLOBAL, S16>,         Ops<   _,    _,    _, 0x22, 0x22, 0x1f, 0x1f>, Since11<"global_load_d16_i8">;
def GLOBAL_LOAD_SBYTE_D16_HI  : FLAT_Load<GLOBAL, S16>,         Ops<   _,    _,    _, 0x23, 0x23, 0x22, 0x22>, Since11<"global_load_d16_hi_i8">;
def GLOBAL_LOAD_SHORT_D16     : FLAT_Load<GLOBAL, I16>,         Ops<   _,    _,    _, 0x24, 0x24, 0x20, 0x20>, Since11<"global_load_d16_b16">;
def GLOBAL_LOAD_SHORT_D16_HI  : FLAT_Load<GLOBAL, I16>,         Ops<   _,    _,    _, 0x25, 0x25, 0x23, 0x23>, Since11<"global_load_d16_hi_b16">;

def GLOBAL_STORE_BYTE         : FLAT_Store<GLOBAL, I32>,   Ops<   _,    _,    _, 0x18, 0x18, 0x18, 0x18>, Since11<"global_store_b8">;
def GLOBAL_STORE_SHORT        : FLAT_Store<GLOBAL, I32>,   Ops<   _,    _,    _, 0x1a, 0x1a, 0x19, 0x19>, Since11<"global_store_b16">;
def GLOBAL_STORE_DWORD        : FLAT_Store<GLOBAL, I32>,   Ops<   _,    _,    _, 0x1c, 0x1c, 0x1a, 0x1a>, Since11<"global_store_b32">;
def GLOBAL_STORE_DWORDX2      : FLAT_Store<GLOBAL, I64>,   Ops<   _,    _,    _, 0x1d, 0x1d, 0x1b, 0x1b>, Since11<"global_store_b64">;
def GLOBAL_STORE_DWORDX3      : FLAT_Store<GLOBAL, V3I32>, Ops<   _,    _,    _, 0x1e, 0x1f, 0x1c, 0x1c>, Since11<"global_store_b96">;
def GLOBAL_STORE_DWORDX4      : FLAT_Store<GLOBAL, V4I32>, Ops<   _,    _,    _, 0x1f, 0x1e, 0x1d, 0x1d>, Since11<"global_store_b128">;
def GLOBAL_STORE_BYTE_D16_HI  : FLAT_Store<GLOBAL, I16>,   Ops<   _,    _,    _, 0x19, 0x19, 0x24, 0x24>, Since11<"global_store_d16_hi_b8">;
def GLOBAL_STORE_SHORT_D16_HI : FLAT_Store<GLOBAL, I16>,   Ops<   _,    _,    _, 0x1b, 0x1b, 0x25, 0x25>, Since11<"global_store_d16_hi_b16">;

// At `saddr` plus four times the lane's number.
//                                                                GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_LOAD_DWORD_ADDTID  : FLAT_Load<GLOBAL_LANE, I32>,  Ops<   _,    _,    _,    _, 0x16, 0x28, 0x28>, Needs<(expr RDNA2)>,
                                Since11<"global_load_addtid_b32">;
def GLOBAL_STORE_DWORD_ADDTID : FLAT_Store<GLOBAL_LANE, I32>, Ops<   _,    _,    _,    _, 0x17, 0x29, 0x29>, Needs<(expr RDNA2)>,
                                Since11<"global_store_addtid_b32">;

// A matrix of 8- or 16-bit elements, transposed.
//                                                             GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_LOAD_TR_B64  : FLAT_LoadTransposed<I64, I32>,   Ops<   _,    _,    _,    _,    _,    _, 0x58>;
def GLOBAL_LOAD_TR_B128 : FLAT_LoadTransposed<V4I32, I64>, Ops<   _,    _,    _,    _,    _,    _, 0x57>;

// Blocks of registers.
//                                                    GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_LOAD_BLOCK  : FLAT_LoadBlock<GLOBAL>,  Ops<   _,    _,    _,    _,    _,    _, 0x53>;
def GLOBAL_STORE_BLOCK : FLAT_StoreBlock<GLOBAL>, Ops<   _,    _,    _,    _,    _,    _, 0x54>;

// Into the local data share.
//                                                      GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_LOAD_LDS_UBYTE   : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x26,    _,    _,    _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_SBYTE   : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x27,    _,    _,    _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_USHORT  : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x28,    _,    _,    _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_SSHORT  : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x29,    _,    _,    _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_DWORD   : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x2a,    _,    _,    _>, Needs<(expr CDNA3)>;
def GLOBAL_LOAD_LDS_DWORDX3 : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x7e,    _,    _,    _>, Needs<(expr CDNA4)>;
def GLOBAL_LOAD_LDS_DWORDX4 : FLAT_LoadLds<GLOBAL>, Ops<   _,    _,    _, 0x7d,    _,    _,    _>, Needs<(expr CDNA4)>;

//--- GLOBAL: integer atomics

//                                                                  GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_ATOMIC_SWAP       : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x40, 0x30, 0x33, 0x33>, Since11<"global_atomic_swap_b32">;
def GLOBAL_ATOMIC_CMPSWAP    : FLAT_Atomic<GLOBAL, I32, V2I32>, Ops<   _,    _,    _, 0x41, 0x31, 0x34, 0x34>, Since11<"global_atomic_cmpswap_b32">;
def GLOBAL_ATOMIC_ADD        : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x42, 0x32, 0x35, 0x35>, Since11<"global_atomic_add_u32">;
def GLOBAL_ATOMIC_SUB        : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x43, 0x33, 0x36, 0x36>, Since11<"global_atomic_sub_u32">;
def GLOBAL_ATOMIC_SMIN       : FLAT_Atomic<GLOBAL, S32>,        Ops<   _,    _,    _, 0x44, 0x35, 0x38, 0x38>, Since11<"global_atomic_min_i32">;
def GLOBAL_ATOMIC_UMIN       : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x45, 0x36, 0x39, 0x39>, Since11<"global_atomic_min_u32">;
def GLOBAL_ATOMIC_SMAX       : FLAT_Atomic<GLOBAL, S32>,        Ops<   _,    _,    _, 0x46, 0x37, 0x3a, 0x3a>, Since11<"global_atomic_max_i32">;
def GLOBAL_ATOMIC_UMAX       : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x47, 0x38, 0x3b, 0x3b>, Since11<"global_atomic_max_u32">;
def GLOBAL_ATOMIC_AND        : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x48, 0x39, 0x3c, 0x3c>, Since11<"global_atomic_and_b32">;
def GLOBAL_ATOMIC_OR         : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x49, 0x3a, 0x3d, 0x3d>, Since11<"global_atomic_or_b32">;
def GLOBAL_ATOMIC_XOR        : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x4a, 0x3b, 0x3e, 0x3e>, Since11<"global_atomic_xor_b32">;
def GLOBAL_ATOMIC_INC        : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x4b, 0x3c, 0x3f, 0x3f>, Since11<"global_atomic_inc_u32">;
def GLOBAL_ATOMIC_DEC        : FLAT_Atomic<GLOBAL, I32>,        Ops<   _,    _,    _, 0x4c, 0x3d, 0x40, 0x40>, Since11<"global_atomic_dec_u32">;

def GLOBAL_ATOMIC_SWAP_X2    : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x60, 0x50, 0x41, 0x41>, Since11<"global_atomic_swap_b64">;
def GLOBAL_ATOMIC_CMPSWAP_X2 : FLAT_Atomic<GLOBAL, I64, V2I64>, Ops<   _,    _,    _, 0x61, 0x51, 0x42, 0x42>, Since11<"global_atomic_cmpswap_b64">;
def GLOBAL_ATOMIC_ADD_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x62, 0x52, 0x43, 0x43>, Since11<"global_atomic_add_u64">;
def GLOBAL_ATOMIC_SUB_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x63, 0x53, 0x44, 0x44>, Since11<"global_atomic_sub_u64">;
def GLOBAL_ATOMIC_SMIN_X2    : FLAT_Atomic<GLOBAL, S64>,        Ops<   _,    _,    _, 0x64, 0x55, 0x45, 0x45>, Since11<"global_atomic_min_i64">;
def GLOBAL_ATOMIC_UMIN_X2    : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x65, 0x56, 0x46, 0x46>, Since11<"global_atomic_min_u64">;
def GLOBAL_ATOMIC_SMAX_X2    : FLAT_Atomic<GLOBAL, S64>,        Ops<   _,    _,    _, 0x66, 0x57, 0x47, 0x47>, Since11<"global_atomic_max_i64">;
def GLOBAL_ATOMIC_UMAX_X2    : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x67, 0x58, 0x48, 0x48>, Since11<"global_atomic_max_u64">;
def GLOBAL_ATOMIC_AND_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x68, 0x59, 0x49, 0x49>, Since11<"global_atomic_and_b64">;
def GLOBAL_ATOMIC_OR_X2      : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x69, 0x5a, 0x4a, 0x4a>, Since11<"global_atomic_or_b64">;
def GLOBAL_ATOMIC_XOR_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x6a, 0x5b, 0x4b, 0x4b>, Since11<"global_atomic_xor_b64">;
def GLOBAL_ATOMIC_INC_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x6b, 0x5c, 0x4c, 0x4c>, Since11<"global_atomic_inc_u64">;
def GLOBAL_ATOMIC_DEC_X2     : FLAT_Atomic<GLOBAL, I64>,        Ops<   _,    _,    _, 0x6c, 0x5d, 0x4d, 0x4d>, Since11<"global_atomic_dec_u64">;

//                                                                GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_ATOMIC_CSUB            : FLAT_Atomic<GLOBAL, I32>, Ops<   _,    _,    _,    _, 0x34, 0x37, 0x37>, Needs<(expr RDNA2)>,
                                    Since11And12<"global_atomic_csub_u32", "global_atomic_sub_clamp_u32">;
def GLOBAL_ATOMIC_COND_SUB_U32    : FLAT_Atomic<GLOBAL, I32>, Ops<   _,    _,    _,    _,    _,    _, 0x50>;
def GLOBAL_ATOMIC_ORDERED_ADD_B64 : FLAT_Atomic<GLOBAL, I64>, Ops<   _,    _,    _,    _,    _,    _, 0x73>;

//--- GLOBAL: floating-point atomics

//                                                                   GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_ATOMIC_ADD_F32     : FLAT_Atomic<GLOBAL, F32>,        Ops<   _,    _,    _, 0x4d,    _, 0x56, 0x56>, Needs<(implies GFX9, CDNA1)>;
def GLOBAL_ATOMIC_ADD_F64     : FLAT_Atomic<GLOBAL, F64>,        Ops<   _,    _,    _, 0x4f,    _,    _,    _>, Needs<(expr CDNA2)>;
def GLOBAL_ATOMIC_PK_ADD_F16  : FLAT_Atomic<GLOBAL, V2F16>,      Ops<   _,    _,    _, 0x4e,    _,    _, 0x59>, Needs<(implies GFX9, CDNA1)>;
def GLOBAL_ATOMIC_PK_ADD_BF16 : FLAT_Atomic<GLOBAL, V2BF16>,     Ops<   _,    _,    _, 0x52,    _,    _, 0x5a>, Needs<(implies GFX9, CDNA3)>;
def GLOBAL_ATOMIC_FMIN        : FLAT_Atomic<GLOBAL, F32>,        Ops<   _,    _,    _,    _, 0x3f, 0x51, 0x51>,
                                Since11And12<"global_atomic_min_f32", "global_atomic_min_num_f32">;
def GLOBAL_ATOMIC_FMAX        : FLAT_Atomic<GLOBAL, F32>,        Ops<   _,    _,    _,    _, 0x40, 0x52, 0x52>,
                                Since11And12<"global_atomic_max_f32", "global_atomic_max_num_f32">;
def GLOBAL_ATOMIC_FMIN_X2     : FLAT_Atomic<GLOBAL, F64>,        Ops<   _,    _,    _, 0x50, 0x5f,    _,    _>, Needs<(implies GFX9, CDNA2)>,
                                OnCDNA<"global_atomic_min_f64">;
def GLOBAL_ATOMIC_FMAX_X2     : FLAT_Atomic<GLOBAL, F64>,        Ops<   _,    _,    _, 0x51, 0x60,    _,    _>, Needs<(implies GFX9, CDNA2)>,
                                OnCDNA<"global_atomic_max_f64">;
def GLOBAL_ATOMIC_FCMPSWAP    : FLAT_Atomic<GLOBAL, F32, V2F32>, Ops<   _,    _,    _,    _, 0x3e, 0x50,    _>, Since11<"global_atomic_cmpswap_f32">;
def GLOBAL_ATOMIC_FCMPSWAP_X2 : FLAT_Atomic<GLOBAL, F64, V2F64>, Ops<   _,    _,    _,    _, 0x5e,    _,    _>;

//--- GLOBAL: cache control

//                                        GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def GLOBAL_INV   : FLAT_CacheControl, Ops<   _,    _,    _,    _,    _,    _, 0x2b>;
def GLOBAL_WB    : FLAT_CacheControl, Ops<   _,    _,    _,    _,    _,    _, 0x2c>;
def GLOBAL_WBINV : FLAT_CacheControl, Ops<   _,    _,    _,    _,    _,    _, 0x4f>;

//--- SCRATCH: loads and stores

//                                                                    GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def SCRATCH_LOAD_UBYTE         : FLAT_LoadOrLds<SCRATCH>,         Ops<   _,    _,    _, 0x10, 0x08, 0x10, 0x10>, Since11<"scratch_load_u8">;
def SCRATCH_LOAD_SBYTE         : FLAT_LoadOrLds<SCRATCH, S32>,    Ops<   _,    _,    _, 0x11, 0x09, 0x11, 0x11>, Since11<"scratch_load_i8">;
def SCRATCH_LOAD_USHORT        : FLAT_LoadOrLds<SCRATCH>,         Ops<   _,    _,    _, 0x12, 0x0a, 0x12, 0x12>, Since11<"scratch_load_u16">;
def SCRATCH_LOAD_SSHORT        : FLAT_LoadOrLds<SCRATCH, S32>,    Ops<   _,    _,    _, 0x13, 0x0b, 0x13, 0x13>, Since11<"scratch_load_i16">;
def SCRATCH_LOAD_DWORD         : FLAT_LoadOrLds<SCRATCH>,         Ops<   _,    _,    _, 0x14, 0x0c, 0x14, 0x14>, Since11<"scratch_load_b32">;
def SCRATCH_LOAD_DWORDX2       : FLAT_Load<SCRATCH, I64>,         Ops<   _,    _,    _, 0x15, 0x0d, 0x15, 0x15>, Since11<"scratch_load_b64">;
def SCRATCH_LOAD_DWORDX3       : FLAT_Load<SCRATCH, V3I32>,       Ops<   _,    _,    _, 0x16, 0x0f, 0x16, 0x16>, Since11<"scratch_load_b96">;
def SCRATCH_LOAD_DWORDX4       : FLAT_Load<SCRATCH, V4I32>,       Ops<   _,    _,    _, 0x17, 0x0e, 0x17, 0x17>, Since11<"scratch_load_b128">;
def SCRATCH_LOAD_UBYTE_D16     : FLAT_Load<SCRATCH, I16>,         Ops<   _,    _,    _, 0x20, 0x20, 0x1e, 0x1e>, Since11<"scratch_load_d16_u8">;
def SCRATCH_LOAD_UBYTE_D16_HI  : FLAT_Load<SCRATCH, I16>,         Ops<   _,    _,    _, 0x21, 0x21, 0x21, 0x21>, Since11<"scratch_load_d16_hi_u8">;
def SCRATCH_LOAD_SBYTE_D16     : FLAT_Load<SCRATCH, S16>,         Ops<   _,    _,    _, 0x22, 0x22, 0x1f, 0x1f>, Since11<"scratch_load_d16_i8">;
def SCRATCH_LOAD_SBYTE_D16_HI  : FLAT_Load<SCRATCH, S16>,         Ops<   _,    _,    _, 0x23, 0x23, 0x22, 0x22>, Since11<"scratch_load_d16_hi_i8">;
def SCRATCH_LOAD_SHORT_D16     : FLAT_Load<SCRATCH, I16>,         Ops<   _,    _,    _, 0x24, 0x24, 0x20, 0x20>, Since11<"scratch_load_d16_b16">;
def SCRATCH_LOAD_SHORT_D16_HI  : FLAT_Load<SCRATCH, I16>,         Ops<   _,    _,    _, 0x25, 0x25, 0x23, 0x23>, Since11<"scratch_load_d16_hi_b16">;

def SCRATCH_STORE_BYTE         : FLAT_Store<SCRATCH, I32>,   Ops<   _,    _,    _, 0x18, 0x18, 0x18, 0x18>, Since11<"scratch_store_b8">;
def SCRATCH_STORE_SHORT        : FLAT_Store<SCRATCH, I32>,   Ops<   _,    _,    _, 0x1a, 0x1a, 0x19, 0x19>, Since11<"scratch_store_b16">;
def SCRATCH_STORE_DWORD        : FLAT_Store<SCRATCH, I32>,   Ops<   _,    _,    _, 0x1c, 0x1c, 0x1a, 0x1a>, Since11<"scratch_store_b32">;
def SCRATCH_STORE_DWORDX2      : FLAT_Store<SCRATCH, I64>,   Ops<   _,    _,    _, 0x1d, 0x1d, 0x1b, 0x1b>, Since11<"scratch_store_b64">;
def SCRATCH_STORE_DWORDX3      : FLAT_Store<SCRATCH, V3I32>, Ops<   _,    _,    _, 0x1e, 0x1f, 0x1c, 0x1c>, Since11<"scratch_store_b96">;
def SCRATCH_STORE_DWORDX4      : FLAT_Store<SCRATCH, V4I32>, Ops<   _,    _,    _, 0x1f, 0x1e, 0x1d, 0x1d>, Since11<"scratch_store_b128">;
def SCRATCH_STORE_BYTE_D16_HI  : FLAT_Store<SCRATCH, I16>,   Ops<   _,    _,    _, 0x19, 0x19, 0x24, 0x24>, Since11<"scratch_store_d16_hi_b8">;
def SCRATCH_STORE_SHORT_D16_HI : FLAT_Store<SCRATCH, I16>,   Ops<   _,    _,    _, 0x1b, 0x1b, 0x25, 0x25>, Since11<"scratch_store_d16_hi_b16">;

// Blocks of registers.
//                                                      GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def SCRATCH_LOAD_BLOCK  : FLAT_LoadBlock<SCRATCH>,  Ops<   _,    _,    _,    _,    _,    _, 0x53>;
def SCRATCH_STORE_BLOCK : FLAT_StoreBlock<SCRATCH>, Ops<   _,    _,    _,    _,    _,    _, 0x54>;

// Into the local data share.
//                                                       GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def SCRATCH_LOAD_LDS_UBYTE  : FLAT_LoadLds<SCRATCH>, Ops<   _,    _,    _, 0x26,    _,    _,    _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_SBYTE  : FLAT_LoadLds<SCRATCH>, Ops<   _,    _,    _, 0x27,    _,    _,    _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_USHORT : FLAT_LoadLds<SCRATCH>, Ops<   _,    _,    _, 0x28,    _,    _,    _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_SSHORT : FLAT_LoadLds<SCRATCH>, Ops<   _,    _,    _, 0x29,    _,    _,    _>, Needs<(expr CDNA3)>;
def SCRATCH_LOAD_LDS_DWORD  : FLAT_LoadLds<SCRATCH>, Ops<   _,    _,    _, 0x2a,    _,    _,    _>, Needs<(expr CDNA3)>;
