// Scalar memory instructions.

//--- Loads

def S_LOAD_DWORD    : SMEM_Load<SmemPointer, I32>,    Ops<gfx6 = 0x00>, Since11<"s_load_b32">;
def S_LOAD_DWORDX2  : SMEM_Load<SmemPointer, I64>,    Ops<gfx6 = 0x01>, Since11<"s_load_b64">;
def S_LOAD_B96      : SMEM_Load<SmemPointer, V3I32>,  Ops<gfx12 = 0x05>;
def S_LOAD_DWORDX4  : SMEM_Load<SmemPointer, V4I32>,  Ops<gfx6 = 0x02>, Since11<"s_load_b128">;
def S_LOAD_DWORDX8  : SMEM_Load<SmemPointer, V8I32>,  Ops<gfx6 = 0x03>, Since11<"s_load_b256">;
def S_LOAD_DWORDX16 : SMEM_Load<SmemPointer, V16I32>, Ops<gfx6 = 0x04>, Since11<"s_load_b512">;
def S_LOAD_I8       : SMEM_Load<SmemPointer, S32>,    Ops<gfx12 = 0x08>;
def S_LOAD_U8       : SMEM_Load<SmemPointer, I32>,    Ops<gfx12 = 0x09>;
def S_LOAD_I16      : SMEM_Load<SmemPointer, S32>,    Ops<gfx12 = 0x0a>;
def S_LOAD_U16      : SMEM_Load<SmemPointer, I32>,    Ops<gfx12 = 0x0b>;

def S_BUFFER_LOAD_DWORD    : SMEM_Load<SmemBuffer, I32>,    Ops<gfx6 = 0x08, gfx12 = 0x10>, Since11<"s_buffer_load_b32">;
def S_BUFFER_LOAD_DWORDX2  : SMEM_Load<SmemBuffer, I64>,    Ops<gfx6 = 0x09, gfx12 = 0x11>, Since11<"s_buffer_load_b64">;
def S_BUFFER_LOAD_B96      : SMEM_Load<SmemBuffer, V3I32>,  Ops<gfx12 = 0x15>;
def S_BUFFER_LOAD_DWORDX4  : SMEM_Load<SmemBuffer, V4I32>,  Ops<gfx6 = 0x0a, gfx12 = 0x12>, Since11<"s_buffer_load_b128">;
def S_BUFFER_LOAD_DWORDX8  : SMEM_Load<SmemBuffer, V8I32>,  Ops<gfx6 = 0x0b, gfx12 = 0x13>, Since11<"s_buffer_load_b256">;
def S_BUFFER_LOAD_DWORDX16 : SMEM_Load<SmemBuffer, V16I32>, Ops<gfx6 = 0x0c, gfx12 = 0x14>, Since11<"s_buffer_load_b512">;
def S_BUFFER_LOAD_I8       : SMEM_Load<SmemBuffer, S32>,    Ops<gfx12 = 0x18>;
def S_BUFFER_LOAD_U8       : SMEM_Load<SmemBuffer, I32>,    Ops<gfx12 = 0x19>;
def S_BUFFER_LOAD_I16      : SMEM_Load<SmemBuffer, S32>,    Ops<gfx12 = 0x1a>;
def S_BUFFER_LOAD_U16      : SMEM_Load<SmemBuffer, I32>,    Ops<gfx12 = 0x1b>;

def S_SCRATCH_LOAD_DWORD   : SMEM_Load<SmemScratch, I32>,   Ops<gfx9 = 0x05, gfx11 = _>;
def S_SCRATCH_LOAD_DWORDX2 : SMEM_Load<SmemScratch, I64>,   Ops<gfx9 = 0x06, gfx11 = _>;
def S_SCRATCH_LOAD_DWORDX4 : SMEM_Load<SmemScratch, V4I32>, Ops<gfx9 = 0x07, gfx11 = _>;

//--- Stores

def S_STORE_DWORD   : SMEM_Store<SmemPointer, I32>,   Ops<gfx8 = 0x10, gfx11 = _>;
def S_STORE_DWORDX2 : SMEM_Store<SmemPointer, I64>,   Ops<gfx8 = 0x11, gfx11 = _>;
def S_STORE_DWORDX4 : SMEM_Store<SmemPointer, V4I32>, Ops<gfx8 = 0x12, gfx11 = _>;

def S_BUFFER_STORE_DWORD   : SMEM_Store<SmemBuffer, I32>,   Ops<gfx8 = 0x18, gfx11 = _>;
def S_BUFFER_STORE_DWORDX2 : SMEM_Store<SmemBuffer, I64>,   Ops<gfx8 = 0x19, gfx11 = _>;
def S_BUFFER_STORE_DWORDX4 : SMEM_Store<SmemBuffer, V4I32>, Ops<gfx8 = 0x1a, gfx11 = _>;

def S_SCRATCH_STORE_DWORD   : SMEM_Store<SmemScratch, I32>,   Ops<gfx9 = 0x15, gfx11 = _>;
def S_SCRATCH_STORE_DWORDX2 : SMEM_Store<SmemScratch, I64>,   Ops<gfx9 = 0x16, gfx11 = _>;
def S_SCRATCH_STORE_DWORDX4 : SMEM_Store<SmemScratch, V4I32>, Ops<gfx9 = 0x17, gfx11 = _>;

//--- Atomics. With glc they return the old value

def S_ATOMIC_SWAP       : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x80, gfx11 = _>;
def S_ATOMIC_CMPSWAP    : SMEM_CompareSwap<SmemPointer, V2I32>, Ops<gfx9 = 0x81, gfx11 = _>;
def S_ATOMIC_ADD        : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x82, gfx11 = _>;
def S_ATOMIC_SUB        : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x83, gfx11 = _>;
def S_ATOMIC_SMIN       : SMEM_Atomic<SmemPointer, S32>,        Ops<gfx9 = 0x84, gfx11 = _>;
def S_ATOMIC_UMIN       : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x85, gfx11 = _>;
def S_ATOMIC_SMAX       : SMEM_Atomic<SmemPointer, S32>,        Ops<gfx9 = 0x86, gfx11 = _>;
def S_ATOMIC_UMAX       : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x87, gfx11 = _>;
def S_ATOMIC_AND        : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x88, gfx11 = _>;
def S_ATOMIC_OR         : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x89, gfx11 = _>;
def S_ATOMIC_XOR        : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x8a, gfx11 = _>;
def S_ATOMIC_INC        : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x8b, gfx11 = _>;
def S_ATOMIC_DEC        : SMEM_Atomic<SmemPointer, I32>,        Ops<gfx9 = 0x8c, gfx11 = _>;
def S_ATOMIC_SWAP_X2    : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa0, gfx11 = _>;
def S_ATOMIC_CMPSWAP_X2 : SMEM_CompareSwap<SmemPointer, V2I64>, Ops<gfx9 = 0xa1, gfx11 = _>;
def S_ATOMIC_ADD_X2     : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa2, gfx11 = _>;
def S_ATOMIC_SUB_X2     : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa3, gfx11 = _>;
def S_ATOMIC_SMIN_X2    : SMEM_Atomic<SmemPointer, S64>,        Ops<gfx9 = 0xa4, gfx11 = _>;
def S_ATOMIC_UMIN_X2    : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa5, gfx11 = _>;
def S_ATOMIC_SMAX_X2    : SMEM_Atomic<SmemPointer, S64>,        Ops<gfx9 = 0xa6, gfx11 = _>;
def S_ATOMIC_UMAX_X2    : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa7, gfx11 = _>;
def S_ATOMIC_AND_X2     : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa8, gfx11 = _>;
def S_ATOMIC_OR_X2      : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xa9, gfx11 = _>;
def S_ATOMIC_XOR_X2     : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xaa, gfx11 = _>;
def S_ATOMIC_INC_X2     : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xab, gfx11 = _>;
def S_ATOMIC_DEC_X2     : SMEM_Atomic<SmemPointer, I64>,        Ops<gfx9 = 0xac, gfx11 = _>;

def S_BUFFER_ATOMIC_SWAP       : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x40, gfx11 = _>;
def S_BUFFER_ATOMIC_CMPSWAP    : SMEM_CompareSwap<SmemBuffer, V2I32>, Ops<gfx9 = 0x41, gfx11 = _>;
def S_BUFFER_ATOMIC_ADD        : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x42, gfx11 = _>;
def S_BUFFER_ATOMIC_SUB        : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x43, gfx11 = _>;
def S_BUFFER_ATOMIC_SMIN       : SMEM_Atomic<SmemBuffer, S32>,        Ops<gfx9 = 0x44, gfx11 = _>;
def S_BUFFER_ATOMIC_UMIN       : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x45, gfx11 = _>;
def S_BUFFER_ATOMIC_SMAX       : SMEM_Atomic<SmemBuffer, S32>,        Ops<gfx9 = 0x46, gfx11 = _>;
def S_BUFFER_ATOMIC_UMAX       : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x47, gfx11 = _>;
def S_BUFFER_ATOMIC_AND        : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x48, gfx11 = _>;
def S_BUFFER_ATOMIC_OR         : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x49, gfx11 = _>;
def S_BUFFER_ATOMIC_XOR        : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x4a, gfx11 = _>;
def S_BUFFER_ATOMIC_INC        : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x4b, gfx11 = _>;
def S_BUFFER_ATOMIC_DEC        : SMEM_Atomic<SmemBuffer, I32>,        Ops<gfx9 = 0x4c, gfx11 = _>;
def S_BUFFER_ATOMIC_SWAP_X2    : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x60, gfx11 = _>;
def S_BUFFER_ATOMIC_CMPSWAP_X2 : SMEM_CompareSwap<SmemBuffer, V2I64>, Ops<gfx9 = 0x61, gfx11 = _>;
def S_BUFFER_ATOMIC_ADD_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x62, gfx11 = _>;
def S_BUFFER_ATOMIC_SUB_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x63, gfx11 = _>;
def S_BUFFER_ATOMIC_SMIN_X2    : SMEM_Atomic<SmemBuffer, S64>,        Ops<gfx9 = 0x64, gfx11 = _>;
def S_BUFFER_ATOMIC_UMIN_X2    : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x65, gfx11 = _>;
def S_BUFFER_ATOMIC_SMAX_X2    : SMEM_Atomic<SmemBuffer, S64>,        Ops<gfx9 = 0x66, gfx11 = _>;
def S_BUFFER_ATOMIC_UMAX_X2    : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x67, gfx11 = _>;
def S_BUFFER_ATOMIC_AND_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x68, gfx11 = _>;
def S_BUFFER_ATOMIC_OR_X2      : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x69, gfx11 = _>;
def S_BUFFER_ATOMIC_XOR_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x6a, gfx11 = _>;
def S_BUFFER_ATOMIC_INC_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x6b, gfx11 = _>;
def S_BUFFER_ATOMIC_DEC_X2     : SMEM_Atomic<SmemBuffer, I64>,        Ops<gfx9 = 0x6c, gfx11 = _>;

//--- Caches

def S_DCACHE_INV           : SMEM_Control,               Ops<gfx6 = 0x1f, gfx8 = 0x20, gfx11 = 0x21>;
def S_DCACHE_WB            : SMEM_Control,               Ops<gfx8 = 0x21, gfx11 = _>, Needs<SmemWritable>;
def S_DCACHE_INV_VOL       : SMEM_Control,               Ops<gfx7 = 0x1d, gfx8 = 0x22, gfx10 = _>;
def S_DCACHE_WB_VOL        : SMEM_Control,               Ops<gfx8 = 0x23, gfx10 = _>;
def S_GL1_INV              : SMEM_Control,               Ops<gfx10 = 0x1f, gfx11 = 0x20, gfx12 = _>;
def S_DCACHE_DISCARD       : SMEM_Discard,               Ops<gfx9 = 0x28, gfx11 = _>;
def S_DCACHE_DISCARD_X2    : SMEM_Discard,               Ops<gfx9 = 0x29, gfx11 = _>;
def S_ATC_PROBE            : SMEM_Probe<SmemPointer>,    Ops<gfx8 = 0x26, gfx11 = 0x22>;
def S_ATC_PROBE_BUFFER     : SMEM_Probe<SmemBuffer>,     Ops<gfx8 = 0x27, gfx11 = 0x23>;
def S_PREFETCH_INST        : SMEM_Prefetch<SmemPointer>, Ops<gfx12 = 0x24>;
def S_PREFETCH_DATA        : SMEM_Prefetch<SmemPointer>, Ops<gfx12 = 0x26>;
def S_BUFFER_PREFETCH_DATA : SMEM_Prefetch<SmemBuffer>,  Ops<gfx12 = 0x27>;
def S_PREFETCH_INST_PC_REL : SMEM_PrefetchNearby,        Ops<gfx12 = 0x25>;
def S_PREFETCH_DATA_PC_REL : SMEM_PrefetchNearby,        Ops<gfx12 = 0x28>;

//--- Clocks and identity

def S_MEMTIME                 : SMEM_Read<I64>, Ops<gfx6 = 0x1e, gfx8 = 0x24, gfx11 = _>;
def S_MEMREALTIME             : SMEM_Read<I64>, Ops<gfx8 = 0x25, gfx11 = _>;
def S_GET_WAVEID_IN_WORKGROUP : SMEM_Read<I32>, Ops<gfx10 = 0x2a, gfx11 = _>, Needs<(not RDNA2)>;
