// The DS instructions. Each row gives an opcode and the oldest mnemonic; formats/DS.td explains the classes.

//--- Loads

def DS_READ_I8       : DS_1A_LOAD<0x39, "ds_read_i8",       VReg_32>,  Since11<"ds_load_i8">;
def DS_READ_U8       : DS_1A_LOAD<0x3a, "ds_read_u8",       VReg_32>,  Since11<"ds_load_u8">;
def DS_READ_I16      : DS_1A_LOAD<0x3b, "ds_read_i16",      VReg_32>,  Since11<"ds_load_i16">;
def DS_READ_U16      : DS_1A_LOAD<0x3c, "ds_read_u16",      VReg_32>,  Since11<"ds_load_u16">;
def DS_READ_B32      : DS_1A_LOAD<0x36, "ds_read_b32",      VReg_32>,  Since11<"ds_load_b32">;
def DS_READ_B64      : DS_1A_LOAD<0x76, "ds_read_b64",      VReg_64>,  Since11<"ds_load_b64">;
def DS_READ_B96      : DS_1A_LOAD<0xfe, "ds_read_b96",      VReg_96>,  Needs<GFX7Plus>, Since11<"ds_load_b96">;
def DS_READ_B128     : DS_1A_LOAD<0xff, "ds_read_b128",     VReg_128>, Needs<GFX7Plus>, Since11<"ds_load_b128">;

def DS_READ2_B32     : DS_2A_LOAD<0x37, "ds_read2_b32",     VReg_32>,  Since11<"ds_load_2addr_b32">;
def DS_READ2_B64     : DS_2A_LOAD<0x77, "ds_read2_b64",     VReg_64>,  Since11<"ds_load_2addr_b64">;
def DS_READ2ST64_B32 : DS_2A_LOAD<0x38, "ds_read2st64_b32", VReg_32>,  Since11<"ds_load_2addr_stride64_b32">;
def DS_READ2ST64_B64 : DS_2A_LOAD<0x78, "ds_read2st64_b64", VReg_64>,  Since11<"ds_load_2addr_stride64_b64">;

// Into half a register.
def DS_READ_U8_D16     : DS_1A_LOAD<_, "ds_read_u8_d16",     VReg_32>, Ops<gfx9 = 0x56, gfx10 = 0xa2>, Since11<"ds_load_u8_d16">;
def DS_READ_U8_D16_HI  : DS_1A_LOAD<_, "ds_read_u8_d16_hi",  VReg_32>, Ops<gfx9 = 0x57, gfx10 = 0xa3>, Since11<"ds_load_u8_d16_hi">;
def DS_READ_I8_D16     : DS_1A_LOAD<_, "ds_read_i8_d16",     VReg_32>, Ops<gfx9 = 0x58, gfx10 = 0xa4>, Since11<"ds_load_i8_d16">;
def DS_READ_I8_D16_HI  : DS_1A_LOAD<_, "ds_read_i8_d16_hi",  VReg_32>, Ops<gfx9 = 0x59, gfx10 = 0xa5>, Since11<"ds_load_i8_d16_hi">;
def DS_READ_U16_D16    : DS_1A_LOAD<_, "ds_read_u16_d16",    VReg_32>, Ops<gfx9 = 0x5a, gfx10 = 0xa6>, Since11<"ds_load_u16_d16">;
def DS_READ_U16_D16_HI : DS_1A_LOAD<_, "ds_read_u16_d16_hi", VReg_32>, Ops<gfx9 = 0x5b, gfx10 = 0xa7>, Since11<"ds_load_u16_d16_hi">;

// A matrix of 4-, 6-, 8- or 16-bit elements, transposed.
let When = (or CDNA4, GFX1250Plus) in {
  def DS_READ_B64_TR_B4  : DS_1A_LOAD<_, "ds_read_b64_tr_b4", VReg_64>,        Ops<gfx6 = 0xe0, gfx1250 = 0xfa>, TransposedNames<"ds", 64, 4>;
  def DS_READ_B96_TR_B6  : DS_Load<_, "ds_read_b96_tr_b6", DSUnalignedTriple>, Ops<gfx6 = 0xe1, gfx1250 = 0xfb>, TransposedNames<"ds", 96, 6>;
  def DS_READ_B64_TR_B8  : DS_1A_LOAD<_, "ds_read_b64_tr_b8", VReg_64>,        Ops<gfx6 = 0xe2, gfx1250 = 0xfd>, TransposedNames<"ds", 64, 8>;
}
let When = (expr CDNA4) in
def DS_READ_B64_TR_B16 : DS_1A_LOAD<_, "ds_read_b64_tr_b16", VReg_64>, Ops<gfx6 = 0xe3>;
def DS_LOAD_TR16_B128  : DS_1A_LOAD<_, "ds_load_tr16_b128", VReg_128>, Ops<gfx1250 = 0xfc>, TransposedNames<"ds", 128, 16>;

//--- Stores

def DS_WRITE_B8       : DS_1A_STORE<0x1e, "ds_write_b8",       VReg_32>,  Since11<"ds_store_b8">;
def DS_WRITE_B16      : DS_1A_STORE<0x1f, "ds_write_b16",      VReg_32>,  Since11<"ds_store_b16">;
def DS_WRITE_B32      : DS_1A_STORE<0x0d, "ds_write_b32",      VReg_32>,  Since11<"ds_store_b32">;
def DS_WRITE_B64      : DS_1A_STORE<0x4d, "ds_write_b64",      VReg_64>,  Since11<"ds_store_b64">;
def DS_WRITE_B96      : DS_1A_STORE<0xde, "ds_write_b96",      VReg_96>,  Needs<GFX7Plus>, Since11<"ds_store_b96">;
def DS_WRITE_B128     : DS_1A_STORE<0xdf, "ds_write_b128",     VReg_128>, Needs<GFX7Plus>, Since11<"ds_store_b128">;

def DS_WRITE2_B32     : DS_2A_STORE<0x0e, "ds_write2_b32",     VReg_32>,  Since11<"ds_store_2addr_b32">;
def DS_WRITE2_B64     : DS_2A_STORE<0x4e, "ds_write2_b64",     VReg_64>,  Since11<"ds_store_2addr_b64">;
def DS_WRITE2ST64_B32 : DS_2A_STORE<0x0f, "ds_write2st64_b32", VReg_32>,  Since11<"ds_store_2addr_stride64_b32">;
def DS_WRITE2ST64_B64 : DS_2A_STORE<0x4f, "ds_write2st64_b64", VReg_64>,  Since11<"ds_store_2addr_stride64_b64">;

// From the high half of a register.
def DS_WRITE_B8_D16_HI  : DS_1A_STORE<_, "ds_write_b8_d16_hi",  VReg_32>, Ops<gfx9 = 0x54, gfx10 = 0xa0>, Since11<"ds_store_b8_d16_hi">;
def DS_WRITE_B16_D16_HI : DS_1A_STORE<_, "ds_write_b16_d16_hi", VReg_32>, Ops<gfx9 = 0x55, gfx10 = 0xa1>, Since11<"ds_store_b16_d16_hi">;

//--- Loads and stores at an address made of M0 and the lane's number

let Uses = [M0] in {
  def DS_READ_ADDTID_B32  : DS_Load <_, "ds_read_addtid_b32",  DSResultOnly>, Ops<gfx9 = 0xb6, gfx10 = 0xb1>, Since11<"ds_load_addtid_b32">;
  def DS_WRITE_ADDTID_B32 : DS_Store<_, "ds_write_addtid_b32", DSDataOnly>,   Ops<gfx9 = 0x1d, gfx10 = 0xb0>, Since11<"ds_store_addtid_b32">;
}

//--- Integer atomics

def DS_ADD_U32   : DS_1A1D_NORET<0x00, "ds_add_u32",   VReg_32>;
def DS_SUB_U32   : DS_1A1D_NORET<0x01, "ds_sub_u32",   VReg_32>;
def DS_RSUB_U32  : DS_1A1D_NORET<0x02, "ds_rsub_u32",  VReg_32>, Spelled<[Alias<GFX12Plus, "ds_subrev_u32">]>;
def DS_INC_U32   : DS_1A1D_NORET<0x03, "ds_inc_u32",   VReg_32>;
def DS_DEC_U32   : DS_1A1D_NORET<0x04, "ds_dec_u32",   VReg_32>;
def DS_MIN_I32   : DS_1A1D_NORET<0x05, "ds_min_i32",   VReg_32>;
def DS_MAX_I32   : DS_1A1D_NORET<0x06, "ds_max_i32",   VReg_32>;
def DS_MIN_U32   : DS_1A1D_NORET<0x07, "ds_min_u32",   VReg_32>;
def DS_MAX_U32   : DS_1A1D_NORET<0x08, "ds_max_u32",   VReg_32>;
def DS_AND_B32   : DS_1A1D_NORET<0x09, "ds_and_b32",   VReg_32>;
def DS_OR_B32    : DS_1A1D_NORET<0x0a, "ds_or_b32",    VReg_32>;
def DS_XOR_B32   : DS_1A1D_NORET<0x0b, "ds_xor_b32",   VReg_32>;
def DS_MSKOR_B32 : DS_1A2D_NORET<0x0c, "ds_mskor_b32", VReg_32>;

def DS_ADD_U64   : DS_1A1D_NORET<0x40, "ds_add_u64",   VReg_64>;
def DS_SUB_U64   : DS_1A1D_NORET<0x41, "ds_sub_u64",   VReg_64>;
def DS_RSUB_U64  : DS_1A1D_NORET<0x42, "ds_rsub_u64",  VReg_64>, Spelled<[Alias<GFX12Plus, "ds_subrev_u64">]>;
def DS_INC_U64   : DS_1A1D_NORET<0x43, "ds_inc_u64",   VReg_64>;
def DS_DEC_U64   : DS_1A1D_NORET<0x44, "ds_dec_u64",   VReg_64>;
def DS_MIN_I64   : DS_1A1D_NORET<0x45, "ds_min_i64",   VReg_64>;
def DS_MAX_I64   : DS_1A1D_NORET<0x46, "ds_max_i64",   VReg_64>;
def DS_MIN_U64   : DS_1A1D_NORET<0x47, "ds_min_u64",   VReg_64>;
def DS_MAX_U64   : DS_1A1D_NORET<0x48, "ds_max_u64",   VReg_64>;
def DS_AND_B64   : DS_1A1D_NORET<0x49, "ds_and_b64",   VReg_64>;
def DS_OR_B64    : DS_1A1D_NORET<0x4a, "ds_or_b64",    VReg_64>;
def DS_XOR_B64   : DS_1A1D_NORET<0x4b, "ds_xor_b64",   VReg_64>;
def DS_MSKOR_B64 : DS_1A2D_NORET<0x4c, "ds_mskor_b64", VReg_64>;

def DS_ADD_RTN_U32   : DS_1A1D_RET<0x20, "ds_add_rtn_u32",   VReg_32, "ds_add_u32">;
def DS_SUB_RTN_U32   : DS_1A1D_RET<0x21, "ds_sub_rtn_u32",   VReg_32, "ds_sub_u32">;
def DS_RSUB_RTN_U32  : DS_1A1D_RET<0x22, "ds_rsub_rtn_u32",  VReg_32, "ds_rsub_u32">,  Spelled<[Alias<GFX12Plus, "ds_subrev_rtn_u32">]>;
def DS_INC_RTN_U32   : DS_1A1D_RET<0x23, "ds_inc_rtn_u32",   VReg_32, "ds_inc_u32">;
def DS_DEC_RTN_U32   : DS_1A1D_RET<0x24, "ds_dec_rtn_u32",   VReg_32, "ds_dec_u32">;
def DS_MIN_RTN_I32   : DS_1A1D_RET<0x25, "ds_min_rtn_i32",   VReg_32, "ds_min_i32">;
def DS_MAX_RTN_I32   : DS_1A1D_RET<0x26, "ds_max_rtn_i32",   VReg_32, "ds_max_i32">;
def DS_MIN_RTN_U32   : DS_1A1D_RET<0x27, "ds_min_rtn_u32",   VReg_32, "ds_min_u32">;
def DS_MAX_RTN_U32   : DS_1A1D_RET<0x28, "ds_max_rtn_u32",   VReg_32, "ds_max_u32">;
def DS_AND_RTN_B32   : DS_1A1D_RET<0x29, "ds_and_rtn_b32",   VReg_32, "ds_and_b32">;
def DS_OR_RTN_B32    : DS_1A1D_RET<0x2a, "ds_or_rtn_b32",    VReg_32, "ds_or_b32">;
def DS_XOR_RTN_B32   : DS_1A1D_RET<0x2b, "ds_xor_rtn_b32",   VReg_32, "ds_xor_b32">;
def DS_MSKOR_RTN_B32 : DS_1A2D_RET<0x2c, "ds_mskor_rtn_b32", VReg_32, "ds_mskor_b32">;
def DS_WRAP_RTN_B32  : DS_1A2D_RET<0x34, "ds_wrap_rtn_b32",  VReg_32>,                 Needs<(and GFX7Plus, GFX6To11)>;

def DS_ADD_RTN_U64   : DS_1A1D_RET<0x60, "ds_add_rtn_u64",   VReg_64, "ds_add_u64">;
def DS_SUB_RTN_U64   : DS_1A1D_RET<0x61, "ds_sub_rtn_u64",   VReg_64, "ds_sub_u64">;
def DS_RSUB_RTN_U64  : DS_1A1D_RET<0x62, "ds_rsub_rtn_u64",  VReg_64, "ds_rsub_u64">,  Spelled<[Alias<GFX12Plus, "ds_subrev_rtn_u64">]>;
def DS_INC_RTN_U64   : DS_1A1D_RET<0x63, "ds_inc_rtn_u64",   VReg_64, "ds_inc_u64">;
def DS_DEC_RTN_U64   : DS_1A1D_RET<0x64, "ds_dec_rtn_u64",   VReg_64, "ds_dec_u64">;
def DS_MIN_RTN_I64   : DS_1A1D_RET<0x65, "ds_min_rtn_i64",   VReg_64, "ds_min_i64">;
def DS_MAX_RTN_I64   : DS_1A1D_RET<0x66, "ds_max_rtn_i64",   VReg_64, "ds_max_i64">;
def DS_MIN_RTN_U64   : DS_1A1D_RET<0x67, "ds_min_rtn_u64",   VReg_64, "ds_min_u64">;
def DS_MAX_RTN_U64   : DS_1A1D_RET<0x68, "ds_max_rtn_u64",   VReg_64, "ds_max_u64">;
def DS_AND_RTN_B64   : DS_1A1D_RET<0x69, "ds_and_rtn_b64",   VReg_64, "ds_and_b64">;
def DS_OR_RTN_B64    : DS_1A1D_RET<0x6a, "ds_or_rtn_b64",    VReg_64, "ds_or_b64">;
def DS_XOR_RTN_B64   : DS_1A1D_RET<0x6b, "ds_xor_rtn_b64",   VReg_64, "ds_xor_b64">;
def DS_MSKOR_RTN_B64 : DS_1A2D_RET<0x6c, "ds_mskor_rtn_b64", VReg_64, "ds_mskor_b64">;

let When = GFX12Plus in {
  def DS_COND_SUB_U32      : DS_1A1D_NORET<0x98, "ds_cond_sub_u32",      VReg_32>;
  def DS_SUB_CLAMP_U32     : DS_1A1D_NORET<0x99, "ds_sub_clamp_u32",     VReg_32>;
  def DS_COND_SUB_RTN_U32  : DS_1A1D_RET  <0xa8, "ds_cond_sub_rtn_u32",  VReg_32, "ds_cond_sub_u32">;
  def DS_SUB_CLAMP_RTN_U32 : DS_1A1D_RET  <0xa9, "ds_sub_clamp_rtn_u32", VReg_32, "ds_sub_clamp_u32">;
}

//--- Floating-point atomics

def DS_MIN_F32     : DS_1A1D_NORET<0x12, "ds_min_f32",     VReg_32>,               Since12<"ds_min_num_f32">;
def DS_MAX_F32     : DS_1A1D_NORET<0x13, "ds_max_f32",     VReg_32>,               Since12<"ds_max_num_f32">;
def DS_MIN_F64     : DS_1A1D_NORET<0x52, "ds_min_f64",     VReg_64>,               Since12<"ds_min_num_f64">;
def DS_MAX_F64     : DS_1A1D_NORET<0x53, "ds_max_f64",     VReg_64>,               Since12<"ds_max_num_f64">;
def DS_MIN_RTN_F32 : DS_1A1D_RET  <0x32, "ds_min_rtn_f32", VReg_32, "ds_min_f32">, Since12<"ds_min_num_rtn_f32">;
def DS_MAX_RTN_F32 : DS_1A1D_RET  <0x33, "ds_max_rtn_f32", VReg_32, "ds_max_f32">, Since12<"ds_max_num_rtn_f32">;
def DS_MIN_RTN_F64 : DS_1A1D_RET  <0x72, "ds_min_rtn_f64", VReg_64, "ds_min_f64">, Since12<"ds_min_num_rtn_f64">;
def DS_MAX_RTN_F64 : DS_1A1D_RET  <0x73, "ds_max_rtn_f64", VReg_64, "ds_max_f64">, Since12<"ds_max_num_rtn_f64">;

def DS_ADD_F32     : DS_1A1D_NORET<_, "ds_add_f32",     VReg_32>,               Ops<gfx8 = 0x15>;
def DS_ADD_RTN_F32 : DS_1A1D_RET  <_, "ds_add_rtn_f32", VReg_32, "ds_add_f32">, Ops<gfx8 = 0x35, gfx10 = 0x55, gfx11 = 0x79>;
def DS_ADD_F64     : DS_1A1D_NORET<_, "ds_add_f64",     VReg_64>,               Ops<gfx9 = 0x5c, gfx10 = _, gfx1250 = 0x54>,
                     Needs<(or CDNA2, GFX1250Plus)>;
def DS_ADD_RTN_F64 : DS_1A1D_RET  <_, "ds_add_rtn_f64", VReg_64, "ds_add_f64">, Ops<gfx9 = 0x7c, gfx10 = _, gfx1250 = 0x74>,
                     Needs<(or CDNA2, GFX1250Plus)>;

let When = (or CDNA3, GFX12Plus) in {
  def DS_PK_ADD_F16      : DS_1A1D_NORET<_, "ds_pk_add_f16",      VReg_32>,                   Ops<gfx9 = 0x17, gfx10 = _, gfx12 = 0x9a>;
  def DS_PK_ADD_BF16     : DS_1A1D_NORET<_, "ds_pk_add_bf16",     VReg_32>,                   Ops<gfx9 = 0x18, gfx10 = _, gfx12 = 0x9b>;
  def DS_PK_ADD_RTN_F16  : DS_1A1D_RET  <_, "ds_pk_add_rtn_f16",  VReg_32, "ds_pk_add_f16">,  Ops<gfx9 = 0xb7, gfx10 = _, gfx12 = 0xaa>;
  def DS_PK_ADD_RTN_BF16 : DS_1A1D_RET  <_, "ds_pk_add_rtn_bf16", VReg_32, "ds_pk_add_bf16">, Ops<gfx9 = 0xb8, gfx10 = _, gfx12 = 0xab>;
}

//--- Exchanges

def DS_WRXCHG_RTN_B32      : DS_1A1D_RET<0x2d, "ds_wrxchg_rtn_b32",      VReg_32>, Since11<"ds_storexchg_rtn_b32">;
def DS_WRXCHG_RTN_B64      : DS_1A1D_RET<0x6d, "ds_wrxchg_rtn_b64",      VReg_64>, Since11<"ds_storexchg_rtn_b64">;
def DS_WRXCHG2_RTN_B32     : DS_2A2D_RET<0x2e, "ds_wrxchg2_rtn_b32",     VReg_32>, Since11<"ds_storexchg_2addr_rtn_b32">;
def DS_WRXCHG2_RTN_B64     : DS_2A2D_RET<0x6e, "ds_wrxchg2_rtn_b64",     VReg_64>, Since11<"ds_storexchg_2addr_rtn_b64">;
def DS_WRXCHG2ST64_RTN_B32 : DS_2A2D_RET<0x2f, "ds_wrxchg2st64_rtn_b32", VReg_32>, Since11<"ds_storexchg_2addr_stride64_rtn_b32">;
def DS_WRXCHG2ST64_RTN_B64 : DS_2A2D_RET<0x6f, "ds_wrxchg2st64_rtn_b64", VReg_64>, Since11<"ds_storexchg_2addr_stride64_rtn_b64">;
def DS_CONDXCHG32_RTN_B64  : DS_1A1D_RET<0x7e, "ds_condxchg32_rtn_b64",  VReg_64>, Needs<GFX7Plus>;

// Store `data1` if memory holds `data0`.
let When = GFX6To10 in {
  def DS_CMPST_B32     : DS_1A2D_NORET<0x10, "ds_cmpst_b32",     VReg_32>;
  def DS_CMPST_B64     : DS_1A2D_NORET<0x50, "ds_cmpst_b64",     VReg_64>;
  def DS_CMPST_F32     : DS_1A2D_NORET<0x11, "ds_cmpst_f32",     VReg_32>;
  def DS_CMPST_F64     : DS_1A2D_NORET<0x51, "ds_cmpst_f64",     VReg_64>;
  def DS_CMPST_RTN_B32 : DS_1A2D_RET  <0x30, "ds_cmpst_rtn_b32", VReg_32, "ds_cmpst_b32">;
  def DS_CMPST_RTN_B64 : DS_1A2D_RET  <0x70, "ds_cmpst_rtn_b64", VReg_64, "ds_cmpst_b64">;
  def DS_CMPST_RTN_F32 : DS_1A2D_RET  <0x31, "ds_cmpst_rtn_f32", VReg_32, "ds_cmpst_f32">;
  def DS_CMPST_RTN_F64 : DS_1A2D_RET  <0x71, "ds_cmpst_rtn_f64", VReg_64, "ds_cmpst_f64">;
}

// The other way round: store `data0` if memory holds `data1`.
def DS_CMPSTORE_B32     : DS_1A2D_NORET<0x10, "ds_cmpstore_b32",     VReg_32>,                    Needs<GFX11Plus>;
def DS_CMPSTORE_B64     : DS_1A2D_NORET<0x50, "ds_cmpstore_b64",     VReg_64>,                    Needs<GFX11Plus>;
def DS_CMPSTORE_F32     : DS_1A2D_NORET<0x11, "ds_cmpstore_f32",     VReg_32>,                    Needs<(expr GFX11)>;
def DS_CMPSTORE_F64     : DS_1A2D_NORET<0x51, "ds_cmpstore_f64",     VReg_64>,                    Needs<(expr GFX11)>;
def DS_CMPSTORE_RTN_B32 : DS_1A2D_RET  <0x30, "ds_cmpstore_rtn_b32", VReg_32, "ds_cmpstore_b32">, Needs<GFX11Plus>;
def DS_CMPSTORE_RTN_B64 : DS_1A2D_RET  <0x70, "ds_cmpstore_rtn_b64", VReg_64, "ds_cmpstore_b64">, Needs<GFX11Plus>;
def DS_CMPSTORE_RTN_F32 : DS_1A2D_RET  <0x31, "ds_cmpstore_rtn_f32", VReg_32, "ds_cmpstore_f32">, Needs<(expr GFX11)>;
def DS_CMPSTORE_RTN_F64 : DS_1A2D_RET  <0x71, "ds_cmpstore_rtn_f64", VReg_64, "ds_cmpstore_f64">, Needs<(expr GFX11)>;

//--- Atomics with both operands in the data share

defvar HasDSSrc2 = (not (or CDNA2, RDNA2));

let When = HasDSSrc2 in {
  def DS_ADD_SRC2_U32   : DS_2A0D_NORET<0x80, "ds_add_src2_u32">;
  def DS_SUB_SRC2_U32   : DS_2A0D_NORET<0x81, "ds_sub_src2_u32">;
  def DS_RSUB_SRC2_U32  : DS_2A0D_NORET<0x82, "ds_rsub_src2_u32">;
  def DS_INC_SRC2_U32   : DS_2A0D_NORET<0x83, "ds_inc_src2_u32">;
  def DS_DEC_SRC2_U32   : DS_2A0D_NORET<0x84, "ds_dec_src2_u32">;
  def DS_MIN_SRC2_I32   : DS_2A0D_NORET<0x85, "ds_min_src2_i32">;
  def DS_MAX_SRC2_I32   : DS_2A0D_NORET<0x86, "ds_max_src2_i32">;
  def DS_MIN_SRC2_U32   : DS_2A0D_NORET<0x87, "ds_min_src2_u32">;
  def DS_MAX_SRC2_U32   : DS_2A0D_NORET<0x88, "ds_max_src2_u32">;
  def DS_AND_SRC2_B32   : DS_2A0D_NORET<0x89, "ds_and_src2_b32">;
  def DS_OR_SRC2_B32    : DS_2A0D_NORET<0x8a, "ds_or_src2_b32">;
  def DS_XOR_SRC2_B32   : DS_2A0D_NORET<0x8b, "ds_xor_src2_b32">;
  def DS_WRITE_SRC2_B32 : DS_2A0D_NORET<0x8d, "ds_write_src2_b32">;
  def DS_MIN_SRC2_F32   : DS_2A0D_NORET<0x92, "ds_min_src2_f32">;
  def DS_MAX_SRC2_F32   : DS_2A0D_NORET<0x93, "ds_max_src2_f32">;

  def DS_ADD_SRC2_U64   : DS_2A0D_NORET<0xc0, "ds_add_src2_u64">;
  def DS_SUB_SRC2_U64   : DS_2A0D_NORET<0xc1, "ds_sub_src2_u64">;
  def DS_RSUB_SRC2_U64  : DS_2A0D_NORET<0xc2, "ds_rsub_src2_u64">;
  def DS_INC_SRC2_U64   : DS_2A0D_NORET<0xc3, "ds_inc_src2_u64">;
  def DS_DEC_SRC2_U64   : DS_2A0D_NORET<0xc4, "ds_dec_src2_u64">;
  def DS_MIN_SRC2_I64   : DS_2A0D_NORET<0xc5, "ds_min_src2_i64">;
  def DS_MAX_SRC2_I64   : DS_2A0D_NORET<0xc6, "ds_max_src2_i64">;
  def DS_MIN_SRC2_U64   : DS_2A0D_NORET<0xc7, "ds_min_src2_u64">;
  def DS_MAX_SRC2_U64   : DS_2A0D_NORET<0xc8, "ds_max_src2_u64">;
  def DS_AND_SRC2_B64   : DS_2A0D_NORET<0xc9, "ds_and_src2_b64">;
  def DS_OR_SRC2_B64    : DS_2A0D_NORET<0xca, "ds_or_src2_b64">;
  def DS_XOR_SRC2_B64   : DS_2A0D_NORET<0xcb, "ds_xor_src2_b64">;
  def DS_WRITE_SRC2_B64 : DS_2A0D_NORET<0xcd, "ds_write_src2_b64">;
  def DS_MIN_SRC2_F64   : DS_2A0D_NORET<0xd2, "ds_min_src2_f64">;
  def DS_MAX_SRC2_F64   : DS_2A0D_NORET<0xd3, "ds_max_src2_f64">;
}
def DS_ADD_SRC2_F32 : DS_2A0D_NORET<0x95, "ds_add_src2_f32">, Needs<(and HasDSSrc2, GFX8Plus)>;

//--- Counters at an address in M0

let Uses = [M0] in {
  def DS_CONSUME       : DS_Atomic <_, "ds_consume",       DSResultOnly>, Ops<gfx6 = 0x3d, gfx8 = 0xbd, gfx10 = 0x3d>;
  def DS_APPEND        : DS_Atomic <_, "ds_append",        DSResultOnly>, Ops<gfx6 = 0x3e, gfx8 = 0xbe, gfx10 = 0x3e>;
  def DS_ORDERED_COUNT : DS_Ordered<_, "ds_ordered_count", DSOrdered>,    Ops<gfx6 = 0x3f, gfx8 = 0xbf, gfx10 = 0x3f, gfx12 = _>, Needs<HasGDS>;
}

//--- Global wave sync: semaphores and barriers across work-groups

def DS_GWS_SEMA_RELEASE_ALL : DS_Ordered<_, "ds_gws_sema_release_all", DSSignal>,          Ops<gfx7 = 0x18, gfx8 = 0x98, gfx10 = 0x18, gfx12 = _>;
def DS_GWS_INIT             : DS_Ordered<_, "ds_gws_init",             DSSignalWithCount>, Ops<gfx6 = 0x19, gfx8 = 0x99, gfx10 = 0x19, gfx12 = _>;
def DS_GWS_SEMA_V           : DS_Ordered<_, "ds_gws_sema_v",           DSSignal>,          Ops<gfx6 = 0x1a, gfx8 = 0x9a, gfx10 = 0x1a, gfx12 = _>;
def DS_GWS_SEMA_BR          : DS_Ordered<_, "ds_gws_sema_br",          DSSignalWithCount>, Ops<gfx6 = 0x1b, gfx8 = 0x9b, gfx10 = 0x1b, gfx12 = _>;
def DS_GWS_SEMA_P           : DS_Ordered<_, "ds_gws_sema_p",           DSSignal>,          Ops<gfx6 = 0x1c, gfx8 = 0x9c, gfx10 = 0x1c, gfx12 = _>;
def DS_GWS_BARRIER          : DS_Ordered<_, "ds_gws_barrier",          DSSignalWithCount>, Ops<gfx6 = 0x1d, gfx8 = 0x9d, gfx10 = 0x1d, gfx12 = _>;

//--- Barriers in the local data share. The first arrives once the wave's background copies are done

def DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64 : DS_Ordered<_, "ds_atomic_async_barrier_arrive_b64", DSWithoutResult<I64, 0>>, Ops<gfx1250 = 0x56>;
def DS_ATOMIC_BARRIER_ARRIVE_RTN_B64   : DS_Ordered<_, "ds_atomic_barrier_arrive_rtn_b64", DSWithResult<I64, 1>>,      Ops<gfx1250 = 0x75>;

//--- The stream-out counters of geometry shaders

def DS_ADD_GS_REG_RTN : DS_Ordered<0x7a, "ds_add_gs_reg_rtn", DSStreamOut>, Needs<(expr GFX11)>;
def DS_SUB_GS_REG_RTN : DS_Ordered<0x7b, "ds_sub_gs_reg_rtn", DSStreamOut>, Needs<(expr GFX11)>;

//--- The stack of a walk through a bounding volume hierarchy

def DS_BVH_STACK_RTN_B32 : DS_Ordered<_, "ds_bvh_stack_rtn_b32", DSStack<I32, V4I32>>, Ops<gfx11 = 0xad, gfx12 = 0xe0, gfx1250 = _>,
                           Since12<"ds_bvh_stack_push4_pop1_rtn_b32">;

let When = (expr GFX12) in {
  def DS_BVH_STACK_PUSH8_POP1_RTN_B32 : DS_Ordered<0xe1, "ds_bvh_stack_push8_pop1_rtn_b32", DSStack<I32, V8I32>>;
  def DS_BVH_STACK_PUSH8_POP2_RTN_B64 : DS_Ordered<0xe2, "ds_bvh_stack_push8_pop2_rtn_b64", DSStack<V2I32, V8I32>>;
}

//--- Exchanges between lanes, which touch no memory

def DS_SWIZZLE_B32     : DS_Instruction<_, "ds_swizzle_b32",     DSSwizzle>, Ops<gfx6 = 0x35, gfx8 = 0x3d, gfx10 = 0x35>;
def DS_PERMUTE_B32     : DS_Instruction<_, "ds_permute_b32",     DSPermute>, Ops<gfx8 = 0x3e, gfx10 = 0xb2>;
def DS_BPERMUTE_B32    : DS_Instruction<_, "ds_bpermute_b32",    DSPermute>, Ops<gfx8 = 0x3f, gfx10 = 0xb3>;
def DS_BPERMUTE_FI_B32 : DS_Instruction<_, "ds_bpermute_fi_b32", DSPermute>, Ops<gfx12 = 0xcd>;

let hasSideEffects = true in
def DS_NOP : DS_Instruction<0x14, "ds_nop", DSNothing>, Needs<GFX7Plus>;
