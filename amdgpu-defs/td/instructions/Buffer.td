// The MUBUF and MTBUF instructions. Each row gives the data that moves; formats/Buffer.td explains the classes.

//--- Loads

//                                                                       GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_LOAD_UBYTE        : MUBUF_LoadOrLds<I32>,                 Ops<0x08, 0x08, 0x10, 0x10, 0x08, 0x10, 0x10>, Since11<"buffer_load_u8">;
def BUFFER_LOAD_SBYTE        : MUBUF_LoadOrLds<S32>,                 Ops<0x09, 0x09, 0x11, 0x11, 0x09, 0x11, 0x11>, Since11<"buffer_load_i8">;
def BUFFER_LOAD_USHORT       : MUBUF_LoadOrLds<I32>,                 Ops<0x0a, 0x0a, 0x12, 0x12, 0x0a, 0x12, 0x12>, Since11<"buffer_load_u16">;
def BUFFER_LOAD_SSHORT       : MUBUF_LoadOrLds<S32>,                 Ops<0x0b, 0x0b, 0x13, 0x13, 0x0b, 0x13, 0x13>, Since11<"buffer_load_i16">;
def BUFFER_LOAD_DWORD        : MUBUF_LoadOrLds<I32>,                 Ops<0x0c, 0x0c, 0x14, 0x14, 0x0c, 0x14, 0x14>, Since11<"buffer_load_b32">;
def BUFFER_LOAD_DWORDX2      : MUBUF_Load<I64>,                      Ops<0x0d, 0x0d, 0x15, 0x15, 0x0d, 0x15, 0x15>, Since11<"buffer_load_b64">;
def BUFFER_LOAD_DWORDX3      : MUBUF_LoadOrLds<V3I32, (expr CDNA4)>, Ops<0x0f, 0x0f, 0x16, 0x16, 0x0f, 0x16, 0x16>, Since11<"buffer_load_b96">;
def BUFFER_LOAD_DWORDX4      : MUBUF_LoadOrLds<V4I32, (expr CDNA4)>, Ops<0x0e, 0x0e, 0x17, 0x17, 0x0e, 0x17, 0x17>, Since11<"buffer_load_b128">;

def BUFFER_LOAD_UBYTE_D16    : MUBUF_Load<I16>,                      Ops<   _,    _,    _, 0x20, 0x20, 0x1e, 0x1e>, Since11<"buffer_load_d16_u8">;
def BUFFER_LOAD_UBYTE_D16_HI : MUBUF_Load<I16>,                      Ops<   _,    _,    _, 0x21, 0x21, 0x21, 0x21>, Since11<"buffer_load_d16_hi_u8">;
def BUFFER_LOAD_SBYTE_D16    : MUBUF_Load<S16>,                      Ops<   _,    _,    _, 0x22, 0x22, 0x1f, 0x1f>, Since11<"buffer_load_d16_i8">;
def BUFFER_LOAD_SBYTE_D16_HI : MUBUF_Load<S16>,                      Ops<   _,    _,    _, 0x23, 0x23, 0x22, 0x22>, Since11<"buffer_load_d16_hi_i8">;
def BUFFER_LOAD_SHORT_D16    : MUBUF_Load<I16>,                      Ops<   _,    _,    _, 0x24, 0x24, 0x20, 0x20>, Since11<"buffer_load_d16_b16">;
def BUFFER_LOAD_SHORT_D16_HI : MUBUF_Load<I16>,                      Ops<   _,    _,    _, 0x25, 0x25, 0x23, 0x23>, Since11<"buffer_load_d16_hi_b16">;

//--- Stores

//                                                      GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_STORE_BYTE         : MUBUF_Store<I32>,   Ops<0x18, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18>, Since11<"buffer_store_b8">;
def BUFFER_STORE_SHORT        : MUBUF_Store<I32>,   Ops<0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x19, 0x19>, Since11<"buffer_store_b16">;
def BUFFER_STORE_DWORD        : MUBUF_Store<I32>,   Ops<0x1c, 0x1c, 0x1c, 0x1c, 0x1c, 0x1a, 0x1a>, Since11<"buffer_store_b32">;
def BUFFER_STORE_DWORDX2      : MUBUF_Store<I64>,   Ops<0x1d, 0x1d, 0x1d, 0x1d, 0x1d, 0x1b, 0x1b>, Since11<"buffer_store_b64">;
def BUFFER_STORE_DWORDX3      : MUBUF_Store<V3I32>, Ops<0x1f, 0x1f, 0x1e, 0x1e, 0x1f, 0x1c, 0x1c>, Since11<"buffer_store_b96">;
def BUFFER_STORE_DWORDX4      : MUBUF_Store<V4I32>, Ops<0x1e, 0x1e, 0x1f, 0x1f, 0x1e, 0x1d, 0x1d>, Since11<"buffer_store_b128">;
def BUFFER_STORE_BYTE_D16_HI  : MUBUF_Store<I16>,   Ops<   _,    _,    _, 0x19, 0x19, 0x24, 0x24>, Since11<"buffer_store_d16_hi_b8">;
def BUFFER_STORE_SHORT_D16_HI : MUBUF_Store<I16>,   Ops<   _,    _,    _, 0x1b, 0x1b, 0x25, 0x25>, Since11<"buffer_store_d16_hi_b16">;
def BUFFER_STORE_LDS_DWORD    : MUBUF_StoreFromLds, Ops<   _,    _, 0x3d, 0x3d,    _,    _,    _>, Needs<(not CDNA3)>;

//--- Loads and stores that convert by the descriptor's format

//                                                           GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_LOAD_FORMAT_X         : MUBUF_LoadOrLds<I32>, Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>;
def BUFFER_LOAD_FORMAT_XY        : MUBUF_Load<V2I32>,    Ops<0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01>;
def BUFFER_LOAD_FORMAT_XYZ       : MUBUF_Load<V3I32>,    Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02>;
def BUFFER_LOAD_FORMAT_XYZW      : MUBUF_Load<V4I32>,    Ops<0x03, 0x03, 0x03, 0x03, 0x03, 0x03, 0x03>;
def BUFFER_LOAD_FORMAT_D16_X     : MUBUF_Load<I16>,      Ops<   _,    _, 0x08, 0x08, 0x80, 0x08, 0x08>, Since11<"buffer_load_d16_format_x">;
def BUFFER_LOAD_FORMAT_D16_XY    : MUBUF_Load<V2I16>,    Ops<   _,    _, 0x09, 0x09, 0x81, 0x09, 0x09>, Since11<"buffer_load_d16_format_xy">;
def BUFFER_LOAD_FORMAT_D16_XYZ   : MUBUF_Load<V3I16>,    Ops<   _,    _, 0x0a, 0x0a, 0x82, 0x0a, 0x0a>, Since11<"buffer_load_d16_format_xyz">;
def BUFFER_LOAD_FORMAT_D16_XYZW  : MUBUF_Load<V4I16>,    Ops<   _,    _, 0x0b, 0x0b, 0x83, 0x0b, 0x0b>, Since11<"buffer_load_d16_format_xyzw">;
def BUFFER_LOAD_FORMAT_D16_HI_X  : MUBUF_Load<I16>,      Ops<   _,    _,    _, 0x26, 0x26, 0x26, 0x26>, Since11<"buffer_load_d16_hi_format_x">;

def BUFFER_STORE_FORMAT_X        : MUBUF_Store<I32>,     Ops<0x04, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04>;
def BUFFER_STORE_FORMAT_XY       : MUBUF_Store<V2I32>,   Ops<0x05, 0x05, 0x05, 0x05, 0x05, 0x05, 0x05>;
def BUFFER_STORE_FORMAT_XYZ      : MUBUF_Store<V3I32>,   Ops<0x06, 0x06, 0x06, 0x06, 0x06, 0x06, 0x06>;
def BUFFER_STORE_FORMAT_XYZW     : MUBUF_Store<V4I32>,   Ops<0x07, 0x07, 0x07, 0x07, 0x07, 0x07, 0x07>;
def BUFFER_STORE_FORMAT_D16_X    : MUBUF_Store<I16>,     Ops<   _,    _, 0x0c, 0x0c, 0x84, 0x0c, 0x0c>, Since11<"buffer_store_d16_format_x">;
def BUFFER_STORE_FORMAT_D16_XY   : MUBUF_Store<V2I16>,   Ops<   _,    _, 0x0d, 0x0d, 0x85, 0x0d, 0x0d>, Since11<"buffer_store_d16_format_xy">;
def BUFFER_STORE_FORMAT_D16_XYZ  : MUBUF_Store<V3I16>,   Ops<   _,    _, 0x0e, 0x0e, 0x86, 0x0e, 0x0e>, Since11<"buffer_store_d16_format_xyz">;
def BUFFER_STORE_FORMAT_D16_XYZW : MUBUF_Store<V4I16>,   Ops<   _,    _, 0x0f, 0x0f, 0x87, 0x0f, 0x0f>, Since11<"buffer_store_d16_format_xyzw">;
def BUFFER_STORE_FORMAT_D16_HI_X : MUBUF_Store<I16>,     Ops<   _,    _,    _, 0x27, 0x27, 0x27, 0x27>, Since11<"buffer_store_d16_hi_format_x">;

//--- Loads and stores that convert by the instruction's format

//                                                          GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def TBUFFER_LOAD_FORMAT_X         : MTBUF_Load<I32>,    Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>;
def TBUFFER_LOAD_FORMAT_XY        : MTBUF_Load<V2I32>,  Ops<0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01>;
def TBUFFER_LOAD_FORMAT_XYZ       : MTBUF_Load<V3I32>,  Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02>;
def TBUFFER_LOAD_FORMAT_XYZW      : MTBUF_Load<V4I32>,  Ops<0x03, 0x03, 0x03, 0x03, 0x03, 0x03, 0x03>;
def TBUFFER_LOAD_FORMAT_D16_X     : MTBUF_Load<I16>,    Ops<   _,    _, 0x08, 0x08, 0x08, 0x08, 0x08>, Since11<"tbuffer_load_d16_format_x">;
def TBUFFER_LOAD_FORMAT_D16_XY    : MTBUF_Load<V2I16>,  Ops<   _,    _, 0x09, 0x09, 0x09, 0x09, 0x09>, Since11<"tbuffer_load_d16_format_xy">;
def TBUFFER_LOAD_FORMAT_D16_XYZ   : MTBUF_Load<V3I16>,  Ops<   _,    _, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a>, Since11<"tbuffer_load_d16_format_xyz">;
def TBUFFER_LOAD_FORMAT_D16_XYZW  : MTBUF_Load<V4I16>,  Ops<   _,    _, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b>, Since11<"tbuffer_load_d16_format_xyzw">;

def TBUFFER_STORE_FORMAT_X        : MTBUF_Store<I32>,   Ops<0x04, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04>;
def TBUFFER_STORE_FORMAT_XY       : MTBUF_Store<V2I32>, Ops<0x05, 0x05, 0x05, 0x05, 0x05, 0x05, 0x05>;
def TBUFFER_STORE_FORMAT_XYZ      : MTBUF_Store<V3I32>, Ops<0x06, 0x06, 0x06, 0x06, 0x06, 0x06, 0x06>;
def TBUFFER_STORE_FORMAT_XYZW     : MTBUF_Store<V4I32>, Ops<0x07, 0x07, 0x07, 0x07, 0x07, 0x07, 0x07>;
def TBUFFER_STORE_FORMAT_D16_X    : MTBUF_Store<I16>,   Ops<   _,    _, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c>, Since11<"tbuffer_store_d16_format_x">;
def TBUFFER_STORE_FORMAT_D16_XY   : MTBUF_Store<V2I16>, Ops<   _,    _, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d>, Since11<"tbuffer_store_d16_format_xy">;
def TBUFFER_STORE_FORMAT_D16_XYZ  : MTBUF_Store<V3I16>, Ops<   _,    _, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e>, Since11<"tbuffer_store_d16_format_xyz">;
def TBUFFER_STORE_FORMAT_D16_XYZW : MTBUF_Store<V4I16>, Ops<   _,    _, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f>, Since11<"tbuffer_store_d16_format_xyzw">;

//--- Integer atomics

//                                                           GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_ATOMIC_SWAP       : MUBUF_Atomic<I32>,        Ops<0x30, 0x30, 0x40, 0x40, 0x30, 0x33, 0x33>, Since11<"buffer_atomic_swap_b32">;
def BUFFER_ATOMIC_CMPSWAP    : MUBUF_CompareSwap<V2I32>, Ops<0x31, 0x31, 0x41, 0x41, 0x31, 0x34, 0x34>, Since11<"buffer_atomic_cmpswap_b32">;
def BUFFER_ATOMIC_ADD        : MUBUF_Atomic<I32>,        Ops<0x32, 0x32, 0x42, 0x42, 0x32, 0x35, 0x35>, Since11<"buffer_atomic_add_u32">;
def BUFFER_ATOMIC_SUB        : MUBUF_Atomic<I32>,        Ops<0x33, 0x33, 0x43, 0x43, 0x33, 0x36, 0x36>, Since11<"buffer_atomic_sub_u32">;
def BUFFER_ATOMIC_SMIN       : MUBUF_Atomic<S32>,        Ops<0x35, 0x35, 0x44, 0x44, 0x35, 0x38, 0x38>, Since11<"buffer_atomic_min_i32">;
def BUFFER_ATOMIC_UMIN       : MUBUF_Atomic<I32>,        Ops<0x36, 0x36, 0x45, 0x45, 0x36, 0x39, 0x39>, Since11<"buffer_atomic_min_u32">;
def BUFFER_ATOMIC_SMAX       : MUBUF_Atomic<S32>,        Ops<0x37, 0x37, 0x46, 0x46, 0x37, 0x3a, 0x3a>, Since11<"buffer_atomic_max_i32">;
def BUFFER_ATOMIC_UMAX       : MUBUF_Atomic<I32>,        Ops<0x38, 0x38, 0x47, 0x47, 0x38, 0x3b, 0x3b>, Since11<"buffer_atomic_max_u32">;
def BUFFER_ATOMIC_AND        : MUBUF_Atomic<I32>,        Ops<0x39, 0x39, 0x48, 0x48, 0x39, 0x3c, 0x3c>, Since11<"buffer_atomic_and_b32">;
def BUFFER_ATOMIC_OR         : MUBUF_Atomic<I32>,        Ops<0x3a, 0x3a, 0x49, 0x49, 0x3a, 0x3d, 0x3d>, Since11<"buffer_atomic_or_b32">;
def BUFFER_ATOMIC_XOR        : MUBUF_Atomic<I32>,        Ops<0x3b, 0x3b, 0x4a, 0x4a, 0x3b, 0x3e, 0x3e>, Since11<"buffer_atomic_xor_b32">;
def BUFFER_ATOMIC_INC        : MUBUF_Atomic<I32>,        Ops<0x3c, 0x3c, 0x4b, 0x4b, 0x3c, 0x3f, 0x3f>, Since11<"buffer_atomic_inc_u32">;
def BUFFER_ATOMIC_DEC        : MUBUF_Atomic<I32>,        Ops<0x3d, 0x3d, 0x4c, 0x4c, 0x3d, 0x40, 0x40>, Since11<"buffer_atomic_dec_u32">;

def BUFFER_ATOMIC_SWAP_X2    : MUBUF_Atomic<I64>,        Ops<0x50, 0x50, 0x60, 0x60, 0x50, 0x41, 0x41>, Since11<"buffer_atomic_swap_b64">;
def BUFFER_ATOMIC_CMPSWAP_X2 : MUBUF_CompareSwap<V2I64>, Ops<0x51, 0x51, 0x61, 0x61, 0x51, 0x42, 0x42>, Since11<"buffer_atomic_cmpswap_b64">;
def BUFFER_ATOMIC_ADD_X2     : MUBUF_Atomic<I64>,        Ops<0x52, 0x52, 0x62, 0x62, 0x52, 0x43, 0x43>, Since11<"buffer_atomic_add_u64">;
def BUFFER_ATOMIC_SUB_X2     : MUBUF_Atomic<I64>,        Ops<0x53, 0x53, 0x63, 0x63, 0x53, 0x44, 0x44>, Since11<"buffer_atomic_sub_u64">;
def BUFFER_ATOMIC_SMIN_X2    : MUBUF_Atomic<S64>,        Ops<0x55, 0x55, 0x64, 0x64, 0x55, 0x45, 0x45>, Since11<"buffer_atomic_min_i64">;
def BUFFER_ATOMIC_UMIN_X2    : MUBUF_Atomic<I64>,        Ops<0x56, 0x56, 0x65, 0x65, 0x56, 0x46, 0x46>, Since11<"buffer_atomic_min_u64">;
def BUFFER_ATOMIC_SMAX_X2    : MUBUF_Atomic<S64>,        Ops<0x57, 0x57, 0x66, 0x66, 0x57, 0x47, 0x47>, Since11<"buffer_atomic_max_i64">;
def BUFFER_ATOMIC_UMAX_X2    : MUBUF_Atomic<I64>,        Ops<0x58, 0x58, 0x67, 0x67, 0x58, 0x48, 0x48>, Since11<"buffer_atomic_max_u64">;
def BUFFER_ATOMIC_AND_X2     : MUBUF_Atomic<I64>,        Ops<0x59, 0x59, 0x68, 0x68, 0x59, 0x49, 0x49>, Since11<"buffer_atomic_and_b64">;
def BUFFER_ATOMIC_OR_X2      : MUBUF_Atomic<I64>,        Ops<0x5a, 0x5a, 0x69, 0x69, 0x5a, 0x4a, 0x4a>, Since11<"buffer_atomic_or_b64">;
def BUFFER_ATOMIC_XOR_X2     : MUBUF_Atomic<I64>,        Ops<0x5b, 0x5b, 0x6a, 0x6a, 0x5b, 0x4b, 0x4b>, Since11<"buffer_atomic_xor_b64">;
def BUFFER_ATOMIC_INC_X2     : MUBUF_Atomic<I64>,        Ops<0x5c, 0x5c, 0x6b, 0x6b, 0x5c, 0x4c, 0x4c>, Since11<"buffer_atomic_inc_u64">;
def BUFFER_ATOMIC_DEC_X2     : MUBUF_Atomic<I64>,        Ops<0x5d, 0x5d, 0x6c, 0x6c, 0x5d, 0x4d, 0x4d>, Since11<"buffer_atomic_dec_u64">;

//                                                      GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_ATOMIC_CSUB         : MUBUF_Atomic<I32>, Ops<   _,    _,    _,    _, 0x34, 0x37, 0x37>, Needs<(expr RDNA2)>,
                                 Since11And12<"buffer_atomic_csub_u32", "buffer_atomic_sub_clamp_u32">;
def BUFFER_ATOMIC_COND_SUB_U32 : MUBUF_Atomic<I32>, Ops<   _,    _,    _,    _,    _,    _, 0x50>;

//--- Floating-point atomics

//                                                            GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_ATOMIC_ADD_F32     : MUBUF_Atomic<F32>,        Ops<   _,    _,    _, 0x4d,    _, 0x56, 0x56>, Needs<(implies GFX9, CDNA1)>;
def BUFFER_ATOMIC_ADD_F64     : MUBUF_Atomic<F64>,        Ops<   _,    _,    _, 0x4f,    _,    _,    _>, Needs<(expr CDNA2)>;
def BUFFER_ATOMIC_PK_ADD_F16  : MUBUF_Atomic<V2F16>,      Ops<   _,    _,    _, 0x4e,    _,    _, 0x59>, Needs<(implies GFX9, CDNA1)>;
def BUFFER_ATOMIC_PK_ADD_BF16 : MUBUF_Atomic<V2BF16>,     Ops<   _,    _,    _, 0x52,    _,    _, 0x5a>, Needs<(implies GFX9, CDNA4)>;
def BUFFER_ATOMIC_FMIN        : MUBUF_Atomic<F32>,        Ops<0x3f, 0x3f,    _,    _, 0x3f, 0x51, 0x51>,
                                Since11And12<"buffer_atomic_min_f32", "buffer_atomic_min_num_f32">;
def BUFFER_ATOMIC_FMAX        : MUBUF_Atomic<F32>,        Ops<0x40, 0x40,    _,    _, 0x40, 0x52, 0x52>,
                                Since11And12<"buffer_atomic_max_f32", "buffer_atomic_max_num_f32">;
def BUFFER_ATOMIC_FMIN_X2     : MUBUF_Atomic<F64>,        Ops<0x5f, 0x5f,    _, 0x50, 0x5f,    _,    _>, Needs<(implies GFX9, CDNA2)>,
                                OnCDNA<"buffer_atomic_min_f64">;
def BUFFER_ATOMIC_FMAX_X2     : MUBUF_Atomic<F64>,        Ops<0x60, 0x60,    _, 0x51, 0x60,    _,    _>, Needs<(implies GFX9, CDNA2)>,
                                OnCDNA<"buffer_atomic_max_f64">;
def BUFFER_ATOMIC_FCMPSWAP    : MUBUF_CompareSwap<V2F32>, Ops<0x3e, 0x3e,    _,    _, 0x3e, 0x50,    _>, Since11<"buffer_atomic_cmpswap_f32">;
def BUFFER_ATOMIC_FCMPSWAP_X2 : MUBUF_CompareSwap<V2F64>, Ops<0x5e, 0x5e,    _,    _, 0x5e,    _,    _>;

//--- Cache control

//                                                                  GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def BUFFER_WBINVL1     : MUBUF_CacheControl,                    Ops<0x71, 0x71, 0x3e, 0x3e,    _,    _,    _>, Needs<(not CDNA3)>;
def BUFFER_WBINVL1_SC  : MUBUF_CacheControl,                    Ops<0x70,    _,    _,    _,    _,    _,    _>;
def BUFFER_WBINVL1_VOL : MUBUF_CacheControl,                    Ops<   _, 0x70, 0x3f, 0x3f,    _,    _,    _>, Needs<(not CDNA3)>;
def BUFFER_GL0_INV     : MUBUF_CacheControl,                    Ops<   _,    _,    _,    _, 0x71, 0x2b,    _>;
def BUFFER_GL1_INV     : MUBUF_CacheControl,                    Ops<   _,    _,    _,    _, 0x72, 0x2c,    _>;
def BUFFER_INVL2       : MUBUF_CacheControl,                    Ops<   _,    _,    _, 0x29,    _,    _,    _>, Needs<(and CDNA2, (not CDNA3))>;
def BUFFER_WBL2        : MUBUF_CacheControl<BufferScopedCache>, Ops<   _,    _,    _, 0x28,    _,    _,    _>, Needs<(expr CDNA2)>;
def BUFFER_INV         : MUBUF_CacheControl<BufferScopedCache>, Ops<   _,    _,    _, 0x29,    _,    _,    _>, Needs<(expr CDNA3)>;
