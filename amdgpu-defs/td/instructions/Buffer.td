// The MUBUF and MTBUF instructions. Each row gives the data that moves; formats/Buffer.td explains the classes.

//--- Loads

def BUFFER_LOAD_UBYTE   : MUBUF_LoadOrLds<I32>,                 Ops<gfx6 = 0x08, gfx8 = 0x10, gfx10 = 0x08, gfx11 = 0x10>, Since11<"buffer_load_u8">;
def BUFFER_LOAD_SBYTE   : MUBUF_LoadOrLds<S32>,                 Ops<gfx6 = 0x09, gfx8 = 0x11, gfx10 = 0x09, gfx11 = 0x11>, Since11<"buffer_load_i8">;
def BUFFER_LOAD_USHORT  : MUBUF_LoadOrLds<I32>,                 Ops<gfx6 = 0x0a, gfx8 = 0x12, gfx10 = 0x0a, gfx11 = 0x12>, Since11<"buffer_load_u16">;
def BUFFER_LOAD_SSHORT  : MUBUF_LoadOrLds<S32>,                 Ops<gfx6 = 0x0b, gfx8 = 0x13, gfx10 = 0x0b, gfx11 = 0x13>, Since11<"buffer_load_i16">;
def BUFFER_LOAD_DWORD   : MUBUF_LoadOrLds<I32>,                 Ops<gfx6 = 0x0c, gfx8 = 0x14, gfx10 = 0x0c, gfx11 = 0x14>, Since11<"buffer_load_b32">;
def BUFFER_LOAD_DWORDX2 : MUBUF_Load<I64>,                      Ops<gfx6 = 0x0d, gfx8 = 0x15, gfx10 = 0x0d, gfx11 = 0x15>, Since11<"buffer_load_b64">;
def BUFFER_LOAD_DWORDX3 : MUBUF_LoadOrLds<V3I32, (expr CDNA4)>, Ops<gfx6 = 0x0f, gfx8 = 0x16, gfx10 = 0x0f, gfx11 = 0x16>, Since11<"buffer_load_b96">;
def BUFFER_LOAD_DWORDX4 : MUBUF_LoadOrLds<V4I32, (expr CDNA4)>, Ops<gfx6 = 0x0e, gfx8 = 0x17, gfx10 = 0x0e, gfx11 = 0x17>, Since11<"buffer_load_b128">;

def BUFFER_LOAD_UBYTE_D16    : MUBUF_Load<I16>, Ops<gfx9 = 0x20, gfx11 = 0x1e>, Since11<"buffer_load_d16_u8">;
def BUFFER_LOAD_UBYTE_D16_HI : MUBUF_Load<I16>, Ops<gfx9 = 0x21>,               Since11<"buffer_load_d16_hi_u8">;
def BUFFER_LOAD_SBYTE_D16    : MUBUF_Load<S16>, Ops<gfx9 = 0x22, gfx11 = 0x1f>, Since11<"buffer_load_d16_i8">;
def BUFFER_LOAD_SBYTE_D16_HI : MUBUF_Load<S16>, Ops<gfx9 = 0x23, gfx11 = 0x22>, Since11<"buffer_load_d16_hi_i8">;
def BUFFER_LOAD_SHORT_D16    : MUBUF_Load<I16>, Ops<gfx9 = 0x24, gfx11 = 0x20>, Since11<"buffer_load_d16_b16">;
def BUFFER_LOAD_SHORT_D16_HI : MUBUF_Load<I16>, Ops<gfx9 = 0x25, gfx11 = 0x23>, Since11<"buffer_load_d16_hi_b16">;

//--- Stores

def BUFFER_STORE_BYTE         : MUBUF_Store<I32>,   Ops<gfx6 = 0x18>,                                          Since11<"buffer_store_b8">;
def BUFFER_STORE_SHORT        : MUBUF_Store<I32>,   Ops<gfx6 = 0x1a, gfx11 = 0x19>,                            Since11<"buffer_store_b16">;
def BUFFER_STORE_DWORD        : MUBUF_Store<I32>,   Ops<gfx6 = 0x1c, gfx11 = 0x1a>,                            Since11<"buffer_store_b32">;
def BUFFER_STORE_DWORDX2      : MUBUF_Store<I64>,   Ops<gfx6 = 0x1d, gfx11 = 0x1b>,                            Since11<"buffer_store_b64">;
def BUFFER_STORE_DWORDX3      : MUBUF_Store<V3I32>, Ops<gfx6 = 0x1f, gfx8 = 0x1e, gfx10 = 0x1f, gfx11 = 0x1c>, Since11<"buffer_store_b96">;
def BUFFER_STORE_DWORDX4      : MUBUF_Store<V4I32>, Ops<gfx6 = 0x1e, gfx8 = 0x1f, gfx10 = 0x1e, gfx11 = 0x1d>, Since11<"buffer_store_b128">;
def BUFFER_STORE_BYTE_D16_HI  : MUBUF_Store<I16>,   Ops<gfx9 = 0x19, gfx11 = 0x24>,                            Since11<"buffer_store_d16_hi_b8">;
def BUFFER_STORE_SHORT_D16_HI : MUBUF_Store<I16>,   Ops<gfx9 = 0x1b, gfx11 = 0x25>,                            Since11<"buffer_store_d16_hi_b16">;
def BUFFER_STORE_LDS_DWORD    : MUBUF_StoreFromLds, Ops<gfx8 = 0x3d, gfx10 = _>,                               Needs<(not CDNA3)>;

//--- Loads and stores that convert by the descriptor's format

def BUFFER_LOAD_FORMAT_X        : MUBUF_LoadOrLds<I32>, Ops<gfx6 = 0x00, gfx1250 = _>;
def BUFFER_LOAD_FORMAT_XY       : MUBUF_Load<V2I32>,    Ops<gfx6 = 0x01, gfx1250 = _>;
def BUFFER_LOAD_FORMAT_XYZ      : MUBUF_Load<V3I32>,    Ops<gfx6 = 0x02, gfx1250 = _>;
def BUFFER_LOAD_FORMAT_XYZW     : MUBUF_Load<V4I32>,    Ops<gfx6 = 0x03, gfx1250 = _>;
def BUFFER_LOAD_FORMAT_D16_X    : MUBUF_Load<I16>,      Ops<gfx8 = 0x08, gfx10 = 0x80, gfx11 = 0x08, gfx1250 = _>, Since11<"buffer_load_d16_format_x">;
def BUFFER_LOAD_FORMAT_D16_XY   : MUBUF_Load<V2I16>,    Ops<gfx8 = 0x09, gfx10 = 0x81, gfx11 = 0x09, gfx1250 = _>, Since11<"buffer_load_d16_format_xy">;
def BUFFER_LOAD_FORMAT_D16_XYZ  : MUBUF_Load<V3I16>,    Ops<gfx8 = 0x0a, gfx10 = 0x82, gfx11 = 0x0a, gfx1250 = _>,
                                  Since11<"buffer_load_d16_format_xyz">;
def BUFFER_LOAD_FORMAT_D16_XYZW : MUBUF_Load<V4I16>,    Ops<gfx8 = 0x0b, gfx10 = 0x83, gfx11 = 0x0b, gfx1250 = _>,
                                  Since11<"buffer_load_d16_format_xyzw">;
def BUFFER_LOAD_FORMAT_D16_HI_X : MUBUF_Load<I16>,      Ops<gfx9 = 0x26, gfx1250 = _>, Since11<"buffer_load_d16_hi_format_x">;

def BUFFER_STORE_FORMAT_X        : MUBUF_Store<I32>,   Ops<gfx6 = 0x04, gfx1250 = _>;
def BUFFER_STORE_FORMAT_XY       : MUBUF_Store<V2I32>, Ops<gfx6 = 0x05, gfx1250 = _>;
def BUFFER_STORE_FORMAT_XYZ      : MUBUF_Store<V3I32>, Ops<gfx6 = 0x06, gfx1250 = _>;
def BUFFER_STORE_FORMAT_XYZW     : MUBUF_Store<V4I32>, Ops<gfx6 = 0x07, gfx1250 = _>;
def BUFFER_STORE_FORMAT_D16_X    : MUBUF_Store<I16>,   Ops<gfx8 = 0x0c, gfx10 = 0x84, gfx11 = 0x0c, gfx1250 = _>, Since11<"buffer_store_d16_format_x">;
def BUFFER_STORE_FORMAT_D16_XY   : MUBUF_Store<V2I16>, Ops<gfx8 = 0x0d, gfx10 = 0x85, gfx11 = 0x0d, gfx1250 = _>, Since11<"buffer_store_d16_format_xy">;
def BUFFER_STORE_FORMAT_D16_XYZ  : MUBUF_Store<V3I16>, Ops<gfx8 = 0x0e, gfx10 = 0x86, gfx11 = 0x0e, gfx1250 = _>,
                                   Since11<"buffer_store_d16_format_xyz">;
def BUFFER_STORE_FORMAT_D16_XYZW : MUBUF_Store<V4I16>, Ops<gfx8 = 0x0f, gfx10 = 0x87, gfx11 = 0x0f, gfx1250 = _>,
                                   Since11<"buffer_store_d16_format_xyzw">;
def BUFFER_STORE_FORMAT_D16_HI_X : MUBUF_Store<I16>,   Ops<gfx9 = 0x27, gfx1250 = _>, Since11<"buffer_store_d16_hi_format_x">;

//--- Loads and stores that convert by the instruction's format

def TBUFFER_LOAD_FORMAT_X        : MTBUF_Load<I32>,   Ops<gfx6 = 0x00>;
def TBUFFER_LOAD_FORMAT_XY       : MTBUF_Load<V2I32>, Ops<gfx6 = 0x01>;
def TBUFFER_LOAD_FORMAT_XYZ      : MTBUF_Load<V3I32>, Ops<gfx6 = 0x02>;
def TBUFFER_LOAD_FORMAT_XYZW     : MTBUF_Load<V4I32>, Ops<gfx6 = 0x03>;
def TBUFFER_LOAD_FORMAT_D16_X    : MTBUF_Load<I16>,   Ops<gfx8 = 0x08>, Since11<"tbuffer_load_d16_format_x">;
def TBUFFER_LOAD_FORMAT_D16_XY   : MTBUF_Load<V2I16>, Ops<gfx8 = 0x09>, Since11<"tbuffer_load_d16_format_xy">;
def TBUFFER_LOAD_FORMAT_D16_XYZ  : MTBUF_Load<V3I16>, Ops<gfx8 = 0x0a>, Since11<"tbuffer_load_d16_format_xyz">;
def TBUFFER_LOAD_FORMAT_D16_XYZW : MTBUF_Load<V4I16>, Ops<gfx8 = 0x0b>, Since11<"tbuffer_load_d16_format_xyzw">;

def TBUFFER_STORE_FORMAT_X        : MTBUF_Store<I32>,   Ops<gfx6 = 0x04>;
def TBUFFER_STORE_FORMAT_XY       : MTBUF_Store<V2I32>, Ops<gfx6 = 0x05>;
def TBUFFER_STORE_FORMAT_XYZ      : MTBUF_Store<V3I32>, Ops<gfx6 = 0x06>;
def TBUFFER_STORE_FORMAT_XYZW     : MTBUF_Store<V4I32>, Ops<gfx6 = 0x07>;
def TBUFFER_STORE_FORMAT_D16_X    : MTBUF_Store<I16>,   Ops<gfx8 = 0x0c>, Since11<"tbuffer_store_d16_format_x">;
def TBUFFER_STORE_FORMAT_D16_XY   : MTBUF_Store<V2I16>, Ops<gfx8 = 0x0d>, Since11<"tbuffer_store_d16_format_xy">;
def TBUFFER_STORE_FORMAT_D16_XYZ  : MTBUF_Store<V3I16>, Ops<gfx8 = 0x0e>, Since11<"tbuffer_store_d16_format_xyz">;
def TBUFFER_STORE_FORMAT_D16_XYZW : MTBUF_Store<V4I16>, Ops<gfx8 = 0x0f>, Since11<"tbuffer_store_d16_format_xyzw">;

//--- Integer atomics

def BUFFER_ATOMIC_SWAP    : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x30, gfx8 = 0x40, gfx10 = 0x30, gfx11 = 0x33>, Since11<"buffer_atomic_swap_b32">;
def BUFFER_ATOMIC_CMPSWAP : MUBUF_CompareSwap<V2I32>, Ops<gfx6 = 0x31, gfx8 = 0x41, gfx10 = 0x31, gfx11 = 0x34>, Since11<"buffer_atomic_cmpswap_b32">;
def BUFFER_ATOMIC_ADD     : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x32, gfx8 = 0x42, gfx10 = 0x32, gfx11 = 0x35>, Since11<"buffer_atomic_add_u32">;
def BUFFER_ATOMIC_SUB     : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x33, gfx8 = 0x43, gfx10 = 0x33, gfx11 = 0x36>, Since11<"buffer_atomic_sub_u32">;
def BUFFER_ATOMIC_SMIN    : MUBUF_Atomic<S32>,        Ops<gfx6 = 0x35, gfx8 = 0x44, gfx10 = 0x35, gfx11 = 0x38>, Since11<"buffer_atomic_min_i32">;
def BUFFER_ATOMIC_UMIN    : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x36, gfx8 = 0x45, gfx10 = 0x36, gfx11 = 0x39>, Since11<"buffer_atomic_min_u32">;
def BUFFER_ATOMIC_SMAX    : MUBUF_Atomic<S32>,        Ops<gfx6 = 0x37, gfx8 = 0x46, gfx10 = 0x37, gfx11 = 0x3a>, Since11<"buffer_atomic_max_i32">;
def BUFFER_ATOMIC_UMAX    : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x38, gfx8 = 0x47, gfx10 = 0x38, gfx11 = 0x3b>, Since11<"buffer_atomic_max_u32">;
def BUFFER_ATOMIC_AND     : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x39, gfx8 = 0x48, gfx10 = 0x39, gfx11 = 0x3c>, Since11<"buffer_atomic_and_b32">;
def BUFFER_ATOMIC_OR      : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x3a, gfx8 = 0x49, gfx10 = 0x3a, gfx11 = 0x3d>, Since11<"buffer_atomic_or_b32">;
def BUFFER_ATOMIC_XOR     : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x3b, gfx8 = 0x4a, gfx10 = 0x3b, gfx11 = 0x3e>, Since11<"buffer_atomic_xor_b32">;
def BUFFER_ATOMIC_INC     : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x3c, gfx8 = 0x4b, gfx10 = 0x3c, gfx11 = 0x3f>, Since11<"buffer_atomic_inc_u32">;
def BUFFER_ATOMIC_DEC     : MUBUF_Atomic<I32>,        Ops<gfx6 = 0x3d, gfx8 = 0x4c, gfx10 = 0x3d, gfx11 = 0x40>, Since11<"buffer_atomic_dec_u32">;

def BUFFER_ATOMIC_SWAP_X2    : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x50, gfx8 = 0x60, gfx10 = 0x50, gfx11 = 0x41>, Since11<"buffer_atomic_swap_b64">;
def BUFFER_ATOMIC_CMPSWAP_X2 : MUBUF_CompareSwap<V2I64>, Ops<gfx6 = 0x51, gfx8 = 0x61, gfx10 = 0x51, gfx11 = 0x42>,
                               Since11<"buffer_atomic_cmpswap_b64">;
def BUFFER_ATOMIC_ADD_X2     : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x52, gfx8 = 0x62, gfx10 = 0x52, gfx11 = 0x43>, Since11<"buffer_atomic_add_u64">;
def BUFFER_ATOMIC_SUB_X2     : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x53, gfx8 = 0x63, gfx10 = 0x53, gfx11 = 0x44>, Since11<"buffer_atomic_sub_u64">;
def BUFFER_ATOMIC_SMIN_X2    : MUBUF_Atomic<S64>,        Ops<gfx6 = 0x55, gfx8 = 0x64, gfx10 = 0x55, gfx11 = 0x45>, Since11<"buffer_atomic_min_i64">;
def BUFFER_ATOMIC_UMIN_X2    : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x56, gfx8 = 0x65, gfx10 = 0x56, gfx11 = 0x46>, Since11<"buffer_atomic_min_u64">;
def BUFFER_ATOMIC_SMAX_X2    : MUBUF_Atomic<S64>,        Ops<gfx6 = 0x57, gfx8 = 0x66, gfx10 = 0x57, gfx11 = 0x47>, Since11<"buffer_atomic_max_i64">;
def BUFFER_ATOMIC_UMAX_X2    : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x58, gfx8 = 0x67, gfx10 = 0x58, gfx11 = 0x48>, Since11<"buffer_atomic_max_u64">;
def BUFFER_ATOMIC_AND_X2     : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x59, gfx8 = 0x68, gfx10 = 0x59, gfx11 = 0x49>, Since11<"buffer_atomic_and_b64">;
def BUFFER_ATOMIC_OR_X2      : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x5a, gfx8 = 0x69, gfx10 = 0x5a, gfx11 = 0x4a>, Since11<"buffer_atomic_or_b64">;
def BUFFER_ATOMIC_XOR_X2     : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x5b, gfx8 = 0x6a, gfx10 = 0x5b, gfx11 = 0x4b>, Since11<"buffer_atomic_xor_b64">;
def BUFFER_ATOMIC_INC_X2     : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x5c, gfx8 = 0x6b, gfx10 = 0x5c, gfx11 = 0x4c>, Since11<"buffer_atomic_inc_u64">;
def BUFFER_ATOMIC_DEC_X2     : MUBUF_Atomic<I64>,        Ops<gfx6 = 0x5d, gfx8 = 0x6c, gfx10 = 0x5d, gfx11 = 0x4d>, Since11<"buffer_atomic_dec_u64">;

def BUFFER_ATOMIC_CSUB         : MUBUF_Atomic<I32>, Ops<gfx10 = 0x34, gfx11 = 0x37>,
                                 Needs<(expr RDNA2)>, Since11And12<"buffer_atomic_csub_u32", "buffer_atomic_sub_clamp_u32">;
def BUFFER_ATOMIC_COND_SUB_U32 : MUBUF_Atomic<I32>, Ops<gfx12 = 0x50>;

//--- Floating-point atomics

def BUFFER_ATOMIC_ADD_F32     : MUBUF_Atomic<F32>,        Ops<gfx9 = 0x4d, gfx10 = _, gfx11 = 0x56>,   Needs<(implies GFX9, CDNA1)>;
def BUFFER_ATOMIC_ADD_F64     : MUBUF_Atomic<F64>,        Ops<gfx9 = 0x4f, gfx10 = _, gfx1250 = 0x55>, Needs<(or CDNA2, GFX1250Plus)>;
def BUFFER_ATOMIC_PK_ADD_F16  : MUBUF_Atomic<V2F16>,      Ops<gfx9 = 0x4e, gfx10 = _, gfx12 = 0x59>,   Needs<(implies GFX9, CDNA1)>;
def BUFFER_ATOMIC_PK_ADD_BF16 : MUBUF_Atomic<V2BF16>,     Ops<gfx9 = 0x52, gfx10 = _, gfx12 = 0x5a>,   Needs<(implies GFX9, CDNA4)>;
def BUFFER_ATOMIC_FMIN        : MUBUF_Atomic<F32>,        Ops<gfx6 = 0x3f, gfx8 = _, gfx10 = 0x3f, gfx11 = 0x51>,
                                Since11And12<"buffer_atomic_min_f32", "buffer_atomic_min_num_f32">;
def BUFFER_ATOMIC_FMAX        : MUBUF_Atomic<F32>,        Ops<gfx6 = 0x40, gfx8 = _, gfx10 = 0x40, gfx11 = 0x52>,
                                Since11And12<"buffer_atomic_max_f32", "buffer_atomic_max_num_f32">;
def BUFFER_ATOMIC_FMIN_X2     : MUBUF_Atomic<F64>,        Ops<gfx6 = 0x5f, gfx8 = _, gfx9 = 0x50, gfx10 = 0x5f, gfx11 = _, gfx1250 = 0x5b>,
                                Needs<(implies GFX9, CDNA2)>, Float64Names<"buffer_atomic_min">;
def BUFFER_ATOMIC_FMAX_X2     : MUBUF_Atomic<F64>,        Ops<gfx6 = 0x60, gfx8 = _, gfx9 = 0x51, gfx10 = 0x60, gfx11 = _, gfx1250 = 0x5c>,
                                Needs<(implies GFX9, CDNA2)>, Float64Names<"buffer_atomic_max">;
def BUFFER_ATOMIC_FCMPSWAP    : MUBUF_CompareSwap<V2F32>, Ops<gfx6 = 0x3e, gfx8 = _, gfx10 = 0x3e, gfx11 = 0x50, gfx12 = _>,
                                Since11<"buffer_atomic_cmpswap_f32">;
def BUFFER_ATOMIC_FCMPSWAP_X2 : MUBUF_CompareSwap<V2F64>, Ops<gfx6 = 0x5e, gfx8 = _, gfx10 = 0x5e, gfx11 = _>;

//--- Cache control

def BUFFER_WBINVL1     : MUBUF_CacheControl,                    Ops<gfx6 = 0x71, gfx8 = 0x3e, gfx10 = _>, Needs<(not CDNA3)>;
def BUFFER_WBINVL1_SC  : MUBUF_CacheControl,                    Ops<gfx6 = 0x70, gfx7 = _>;
def BUFFER_WBINVL1_VOL : MUBUF_CacheControl,                    Ops<gfx7 = 0x70, gfx8 = 0x3f, gfx10 = _>, Needs<(not CDNA3)>;
def BUFFER_GL0_INV     : MUBUF_CacheControl,                    Ops<gfx10 = 0x71, gfx11 = 0x2b, gfx12 = _>;
def BUFFER_GL1_INV     : MUBUF_CacheControl,                    Ops<gfx10 = 0x72, gfx11 = 0x2c, gfx12 = _>;
def BUFFER_INVL2       : MUBUF_CacheControl,                    Ops<gfx9 = 0x29, gfx10 = _>,              Needs<(and CDNA2, (not CDNA3))>;
def BUFFER_WBL2        : MUBUF_CacheControl<BufferScopedCache>, Ops<gfx9 = 0x28, gfx10 = _>,              Needs<(expr CDNA2)>;
def BUFFER_INV         : MUBUF_CacheControl<BufferScopedCache>, Ops<gfx9 = 0x29, gfx10 = _>,              Needs<(expr CDNA3)>;
