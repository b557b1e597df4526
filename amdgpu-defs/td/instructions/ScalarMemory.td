// Scalar memory instructions.

//--- Loads

//                                                               GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_LOAD_DWORD           : SMEM_Load<SmemPointer, I32>,    Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>, Since11<"s_load_b32">;
def S_LOAD_DWORDX2         : SMEM_Load<SmemPointer, I64>,    Ops<0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01>, Since11<"s_load_b64">;
def S_LOAD_B96             : SMEM_Load<SmemPointer, V3I32>,  Ops<   _,    _,    _,    _,    _,    _, 0x05>;
def S_LOAD_DWORDX4         : SMEM_Load<SmemPointer, V4I32>,  Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02>, Since11<"s_load_b128">;
def S_LOAD_DWORDX8         : SMEM_Load<SmemPointer, V8I32>,  Ops<0x03, 0x03, 0x03, 0x03, 0x03, 0x03, 0x03>, Since11<"s_load_b256">;
def S_LOAD_DWORDX16        : SMEM_Load<SmemPointer, V16I32>, Ops<0x04, 0x04, 0x04, 0x04, 0x04, 0x04, 0x04>, Since11<"s_load_b512">;
def S_LOAD_I8              : SMEM_Load<SmemPointer, S32>,    Ops<   _,    _,    _,    _,    _,    _, 0x08>;
def S_LOAD_U8              : SMEM_Load<SmemPointer, I32>,    Ops<   _,    _,    _,    _,    _,    _, 0x09>;
def S_LOAD_I16             : SMEM_Load<SmemPointer, S32>,    Ops<   _,    _,    _,    _,    _,    _, 0x0a>;
def S_LOAD_U16             : SMEM_Load<SmemPointer, I32>,    Ops<   _,    _,    _,    _,    _,    _, 0x0b>;

def S_BUFFER_LOAD_DWORD    : SMEM_Load<SmemBuffer, I32>,     Ops<0x08, 0x08, 0x08, 0x08, 0x08, 0x08, 0x10>, Since11<"s_buffer_load_b32">;
def S_BUFFER_LOAD_DWORDX2  : SMEM_Load<SmemBuffer, I64>,     Ops<0x09, 0x09, 0x09, 0x09, 0x09, 0x09, 0x11>, Since11<"s_buffer_load_b64">;
def S_BUFFER_LOAD_B96      : SMEM_Load<SmemBuffer, V3I32>,   Ops<   _,    _,    _,    _,    _,    _, 0x15>;
def S_BUFFER_LOAD_DWORDX4  : SMEM_Load<SmemBuffer, V4I32>,   Ops<0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x12>, Since11<"s_buffer_load_b128">;
def S_BUFFER_LOAD_DWORDX8  : SMEM_Load<SmemBuffer, V8I32>,   Ops<0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x13>, Since11<"s_buffer_load_b256">;
def S_BUFFER_LOAD_DWORDX16 : SMEM_Load<SmemBuffer, V16I32>,  Ops<0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x14>, Since11<"s_buffer_load_b512">;
def S_BUFFER_LOAD_I8       : SMEM_Load<SmemBuffer, S32>,     Ops<   _,    _,    _,    _,    _,    _, 0x18>;
def S_BUFFER_LOAD_U8       : SMEM_Load<SmemBuffer, I32>,     Ops<   _,    _,    _,    _,    _,    _, 0x19>;
def S_BUFFER_LOAD_I16      : SMEM_Load<SmemBuffer, S32>,     Ops<   _,    _,    _,    _,    _,    _, 0x1a>;
def S_BUFFER_LOAD_U16      : SMEM_Load<SmemBuffer, I32>,     Ops<   _,    _,    _,    _,    _,    _, 0x1b>;

def S_SCRATCH_LOAD_DWORD   : SMEM_Load<SmemScratch, I32>,    Ops<   _,    _,    _, 0x05, 0x05,    _,    _>;
def S_SCRATCH_LOAD_DWORDX2 : SMEM_Load<SmemScratch, I64>,    Ops<   _,    _,    _, 0x06, 0x06,    _,    _>;
def S_SCRATCH_LOAD_DWORDX4 : SMEM_Load<SmemScratch, V4I32>,  Ops<   _,    _,    _, 0x07, 0x07,    _,    _>;

//--- Stores

//                                                                GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_STORE_DWORD           : SMEM_Store<SmemPointer, I32>,   Ops<   _,    _, 0x10, 0x10, 0x10,    _,    _>;
def S_STORE_DWORDX2         : SMEM_Store<SmemPointer, I64>,   Ops<   _,    _, 0x11, 0x11, 0x11,    _,    _>;
def S_STORE_DWORDX4         : SMEM_Store<SmemPointer, V4I32>, Ops<   _,    _, 0x12, 0x12, 0x12,    _,    _>;

def S_BUFFER_STORE_DWORD    : SMEM_Store<SmemBuffer, I32>,    Ops<   _,    _, 0x18, 0x18, 0x18,    _,    _>;
def S_BUFFER_STORE_DWORDX2  : SMEM_Store<SmemBuffer, I64>,    Ops<   _,    _, 0x19, 0x19, 0x19,    _,    _>;
def S_BUFFER_STORE_DWORDX4  : SMEM_Store<SmemBuffer, V4I32>,  Ops<   _,    _, 0x1a, 0x1a, 0x1a,    _,    _>;

def S_SCRATCH_STORE_DWORD   : SMEM_Store<SmemScratch, I32>,   Ops<   _,    _,    _, 0x15, 0x15,    _,    _>;
def S_SCRATCH_STORE_DWORDX2 : SMEM_Store<SmemScratch, I64>,   Ops<   _,    _,    _, 0x16, 0x16,    _,    _>;
def S_SCRATCH_STORE_DWORDX4 : SMEM_Store<SmemScratch, V4I32>, Ops<   _,    _,    _, 0x17, 0x17,    _,    _>;

//--- Atomics. With glc they return the old value

//                                                                         GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_ATOMIC_SWAP              : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x80, 0x80,    _,    _>;
def S_ATOMIC_CMPSWAP           : SMEM_CompareSwap<SmemPointer, V2I32>, Ops<   _,    _,    _, 0x81, 0x81,    _,    _>;
def S_ATOMIC_ADD               : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x82, 0x82,    _,    _>;
def S_ATOMIC_SUB               : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x83, 0x83,    _,    _>;
def S_ATOMIC_SMIN              : SMEM_Atomic<SmemPointer, S32>,        Ops<   _,    _,    _, 0x84, 0x84,    _,    _>;
def S_ATOMIC_UMIN              : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x85, 0x85,    _,    _>;
def S_ATOMIC_SMAX              : SMEM_Atomic<SmemPointer, S32>,        Ops<   _,    _,    _, 0x86, 0x86,    _,    _>;
def S_ATOMIC_UMAX              : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x87, 0x87,    _,    _>;
def S_ATOMIC_AND               : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x88, 0x88,    _,    _>;
def S_ATOMIC_OR                : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x89, 0x89,    _,    _>;
def S_ATOMIC_XOR               : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x8a, 0x8a,    _,    _>;
def S_ATOMIC_INC               : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x8b, 0x8b,    _,    _>;
def S_ATOMIC_DEC               : SMEM_Atomic<SmemPointer, I32>,        Ops<   _,    _,    _, 0x8c, 0x8c,    _,    _>;
def S_ATOMIC_SWAP_X2           : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa0, 0xa0,    _,    _>;
def S_ATOMIC_CMPSWAP_X2        : SMEM_CompareSwap<SmemPointer, V2I64>, Ops<   _,    _,    _, 0xa1, 0xa1,    _,    _>;
def S_ATOMIC_ADD_X2            : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa2, 0xa2,    _,    _>;
def S_ATOMIC_SUB_X2            : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa3, 0xa3,    _,    _>;
def S_ATOMIC_SMIN_X2           : SMEM_Atomic<SmemPointer, S64>,        Ops<   _,    _,    _, 0xa4, 0xa4,    _,    _>;
def S_ATOMIC_UMIN_X2           : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa5, 0xa5,    _,    _>;
def S_ATOMIC_SMAX_X2           : SMEM_Atomic<SmemPointer, S64>,        Ops<   _,    _,    _, 0xa6, 0xa6,    _,    _>;
def S_ATOMIC_UMAX_X2           : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa7, 0xa7,    _,    _>;
def S_ATOMIC_AND_X2            : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa8, 0xa8,    _,    _>;
def S_ATOMIC_OR_X2             : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xa9, 0xa9,    _,    _>;
def S_ATOMIC_XOR_X2            : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xaa, 0xaa,    _,    _>;
def S_ATOMIC_INC_X2            : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xab, 0xab,    _,    _>;
def S_ATOMIC_DEC_X2            : SMEM_Atomic<SmemPointer, I64>,        Ops<   _,    _,    _, 0xac, 0xac,    _,    _>;

def S_BUFFER_ATOMIC_SWAP       : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x40, 0x40,    _,    _>;
def S_BUFFER_ATOMIC_CMPSWAP    : SMEM_CompareSwap<SmemBuffer, V2I32>, Ops<   _,    _,    _, 0x41, 0x41,    _,    _>;
def S_BUFFER_ATOMIC_ADD        : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x42, 0x42,    _,    _>;
def S_BUFFER_ATOMIC_SUB        : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x43, 0x43,    _,    _>;
def S_BUFFER_ATOMIC_SMIN       : SMEM_Atomic<SmemBuffer, S32>,        Ops<   _,    _,    _, 0x44, 0x44,    _,    _>;
def S_BUFFER_ATOMIC_UMIN       : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x45, 0x45,    _,    _>;
def S_BUFFER_ATOMIC_SMAX       : SMEM_Atomic<SmemBuffer, S32>,        Ops<   _,    _,    _, 0x46, 0x46,    _,    _>;
def S_BUFFER_ATOMIC_UMAX       : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x47, 0x47,    _,    _>;
def S_BUFFER_ATOMIC_AND        : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x48, 0x48,    _,    _>;
def S_BUFFER_ATOMIC_OR         : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x49, 0x49,    _,    _>;
def S_BUFFER_ATOMIC_XOR        : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x4a, 0x4a,    _,    _>;
def S_BUFFER_ATOMIC_INC        : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x4b, 0x4b,    _,    _>;
def S_BUFFER_ATOMIC_DEC        : SMEM_Atomic<SmemBuffer, I32>,        Ops<   _,    _,    _, 0x4c, 0x4c,    _,    _>;
def S_BUFFER_ATOMIC_SWAP_X2    : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x60, 0x60,    _,    _>;
def S_BUFFER_ATOMIC_CMPSWAP_X2 : SMEM_CompareSwap<SmemBuffer, V2I64>, Ops<   _,    _,    _, 0x61, 0x61,    _,    _>;
def S_BUFFER_ATOMIC_ADD_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x62, 0x62,    _,    _>;
def S_BUFFER_ATOMIC_SUB_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x63, 0x63,    _,    _>;
def S_BUFFER_ATOMIC_SMIN_X2    : SMEM_Atomic<SmemBuffer, S64>,        Ops<   _,    _,    _, 0x64, 0x64,    _,    _>;
def S_BUFFER_ATOMIC_UMIN_X2    : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x65, 0x65,    _,    _>;
def S_BUFFER_ATOMIC_SMAX_X2    : SMEM_Atomic<SmemBuffer, S64>,        Ops<   _,    _,    _, 0x66, 0x66,    _,    _>;
def S_BUFFER_ATOMIC_UMAX_X2    : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x67, 0x67,    _,    _>;
def S_BUFFER_ATOMIC_AND_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x68, 0x68,    _,    _>;
def S_BUFFER_ATOMIC_OR_X2      : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x69, 0x69,    _,    _>;
def S_BUFFER_ATOMIC_XOR_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x6a, 0x6a,    _,    _>;
def S_BUFFER_ATOMIC_INC_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x6b, 0x6b,    _,    _>;
def S_BUFFER_ATOMIC_DEC_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<   _,    _,    _, 0x6c, 0x6c,    _,    _>;

//--- Caches

//                                                           GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_DCACHE_INV           : SMEM_Control,               Ops<0x1f, 0x1f, 0x20, 0x20, 0x20, 0x21, 0x21>;
def S_DCACHE_WB            : SMEM_Control,               Ops<   _,    _, 0x21, 0x21, 0x21,    _,    _>, Needs<SmemWritable>;
def S_DCACHE_INV_VOL       : SMEM_Control,               Ops<   _, 0x1d, 0x22, 0x22,    _,    _,    _>;
def S_DCACHE_WB_VOL        : SMEM_Control,               Ops<   _,    _, 0x23, 0x23,    _,    _,    _>;
def S_GL1_INV              : SMEM_Control,               Ops<   _,    _,    _,    _, 0x1f, 0x20,    _>;
def S_DCACHE_DISCARD       : SMEM_Discard,               Ops<   _,    _,    _, 0x28, 0x28,    _,    _>;
def S_DCACHE_DISCARD_X2    : SMEM_Discard,               Ops<   _,    _,    _, 0x29, 0x29,    _,    _>;
def S_ATC_PROBE            : SMEM_Probe<SmemPointer>,    Ops<   _,    _, 0x26, 0x26, 0x26, 0x22, 0x22>;
def S_ATC_PROBE_BUFFER     : SMEM_Probe<SmemBuffer>,     Ops<   _,    _, 0x27, 0x27, 0x27, 0x23, 0x23>;
def S_PREFETCH_INST        : SMEM_Prefetch<SmemPointer>, Ops<   _,    _,    _,    _,    _,    _, 0x24>;
def S_PREFETCH_DATA        : SMEM_Prefetch<SmemPointer>, Ops<   _,    _,    _,    _,    _,    _, 0x26>;
def S_BUFFER_PREFETCH_DATA : SMEM_Prefetch<SmemBuffer>,  Ops<   _,    _,    _,    _,    _,    _, 0x27>;
def S_PREFETCH_INST_PC_REL : SMEM_PrefetchNearby,        Ops<   _,    _,    _,    _,    _,    _, 0x25>;
def S_PREFETCH_DATA_PC_REL : SMEM_PrefetchNearby,        Ops<   _,    _,    _,    _,    _,    _, 0x28>;

//--- Clocks and identity

//                                                  GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_MEMTIME                 : SMEM_Read<I64>, Ops<0x1e, 0x1e, 0x24, 0x24, 0x24,    _,    _>;
def S_MEMREALTIME             : SMEM_Read<I64>, Ops<   _,    _, 0x25, 0x25, 0x25,    _,    _>;
def S_GET_WAVEID_IN_WORKGROUP : SMEM_Read<I32>, Ops<   _,    _,    _,    _, 0x2a,    _,    _>, Needs<(not RDNA2)>;
