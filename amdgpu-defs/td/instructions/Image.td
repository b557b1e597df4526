// Image instructions.

//--- Loads and stores. mip: at a given level; pck: without conversion; sgn: sign-extended

defm IMAGE_LOAD             : MIMG_NoSampler, Ops<gfx6 = 0x00>;
defm IMAGE_LOAD_MIP         : MIMG_NoSampler, Ops<gfx6 = 0x01>;
defm IMAGE_LOAD_PCK         : MIMG_NoSampler, Ops<gfx6 = 0x02>;
defm IMAGE_LOAD_PCK_SGN     : MIMG_NoSampler, Ops<gfx6 = 0x03>;
defm IMAGE_LOAD_MIP_PCK     : MIMG_NoSampler, Ops<gfx6 = 0x04>;
defm IMAGE_LOAD_MIP_PCK_SGN : MIMG_NoSampler, Ops<gfx6 = 0x05>;
defm IMAGE_STORE            : MIMG_Store,     Ops<gfx6 = 0x08, gfx11 = 0x06>;
defm IMAGE_STORE_MIP        : MIMG_Store,     Ops<gfx6 = 0x09, gfx11 = 0x07>;
defm IMAGE_STORE_PCK        : MIMG_Store,     Ops<gfx6 = 0x0a, gfx11 = 0x08>;
defm IMAGE_STORE_MIP_PCK    : MIMG_Store,     Ops<gfx6 = 0x0b, gfx11 = 0x09>;

def IMAGE_MSAA_LOAD : MIMG_Multisample, Ops<gfx10 = 0x80, gfx11 = 0x18>;

//--- Queries

defm IMAGE_GET_RESINFO : MIMG_NoSampler, Ops<gfx6 = 0x0e, gfx11 = 0x17>;
defm IMAGE_GET_LOD     : MIMG_Sampler,   Ops<gfx6 = 0x60, gfx11 = 0x38>;

//--- Atomics

defm IMAGE_ATOMIC_SWAP        : MIMG_Atomic, Ops<gfx6 = 0x0f, gfx8 = 0x10, gfx10 = 0x0f, gfx11 = 0x0a>;
defm IMAGE_ATOMIC_CMPSWAP     : MIMG_Atomic, Ops<gfx6 = 0x10, gfx8 = 0x11, gfx10 = 0x10, gfx11 = 0x0b>;
defm IMAGE_ATOMIC_ADD         : MIMG_Atomic, Ops<gfx6 = 0x11, gfx8 = 0x12, gfx10 = 0x11, gfx11 = 0x0c>, Since12<"image_atomic_add_uint">;
defm IMAGE_ATOMIC_SUB         : MIMG_Atomic, Ops<gfx6 = 0x12, gfx8 = 0x13, gfx10 = 0x12, gfx11 = 0x0d>, Since12<"image_atomic_sub_uint">;
defm IMAGE_ATOMIC_RSUB        : MIMG_Atomic, Ops<gfx6 = 0x13, gfx8 = _>;
defm IMAGE_ATOMIC_SMIN        : MIMG_Atomic, Ops<gfx6 = 0x14, gfx11 = 0x0e>,                            Since12<"image_atomic_min_int">;
defm IMAGE_ATOMIC_UMIN        : MIMG_Atomic, Ops<gfx6 = 0x15, gfx11 = 0x0f>,                            Since12<"image_atomic_min_uint">;
defm IMAGE_ATOMIC_SMAX        : MIMG_Atomic, Ops<gfx6 = 0x16, gfx11 = 0x10>,                            Since12<"image_atomic_max_int">;
defm IMAGE_ATOMIC_UMAX        : MIMG_Atomic, Ops<gfx6 = 0x17, gfx11 = 0x11>,                            Since12<"image_atomic_max_uint">;
defm IMAGE_ATOMIC_AND         : MIMG_Atomic, Ops<gfx6 = 0x18, gfx11 = 0x12>;
defm IMAGE_ATOMIC_OR          : MIMG_Atomic, Ops<gfx6 = 0x19, gfx11 = 0x13>;
defm IMAGE_ATOMIC_XOR         : MIMG_Atomic, Ops<gfx6 = 0x1a, gfx11 = 0x14>;
defm IMAGE_ATOMIC_INC         : MIMG_Atomic, Ops<gfx6 = 0x1b, gfx11 = 0x15>,                            Since12<"image_atomic_inc_uint">;
defm IMAGE_ATOMIC_DEC         : MIMG_Atomic, Ops<gfx6 = 0x1c, gfx11 = 0x16>,                            Since12<"image_atomic_dec_uint">;
defm IMAGE_ATOMIC_FCMPSWAP    : MIMG_Atomic, Ops<gfx6 = 0x1d, gfx8 = _, gfx10 = 0x1d, gfx11 = _>;
defm IMAGE_ATOMIC_FMIN        : MIMG_Atomic, Ops<gfx6 = 0x1e, gfx8 = _, gfx10 = 0x1e, gfx11 = _, gfx12 = 0x84>,
                                Spelled<[Alias<GFX12Plus, "image_atomic_min_num_flt">, Rename<GFX12Plus, "image_atomic_min_flt">]>;
defm IMAGE_ATOMIC_FMAX        : MIMG_Atomic, Ops<gfx6 = 0x1f, gfx8 = _, gfx10 = 0x1f, gfx11 = _, gfx12 = 0x85>,
                                Spelled<[Alias<GFX12Plus, "image_atomic_max_num_flt">, Rename<GFX12Plus, "image_atomic_max_flt">]>;
defm IMAGE_ATOMIC_ADD_FLT     : MIMG_Atomic, Ops<gfx12 = 0x83>;
defm IMAGE_ATOMIC_PK_ADD_F16  : MIMG_Atomic, Ops<gfx12 = 0x86>;
defm IMAGE_ATOMIC_PK_ADD_BF16 : MIMG_Atomic, Ops<gfx12 = 0x87>;

//--- Samples
//
//   c   compare with a depth     l   at a given LOD     d    with derivatives
//   o   with texel offsets       lz  at LOD zero        cd   with coarse derivatives
//   b   with a LOD bias          cl  clamp the LOD      g16  the derivatives have 16 bits

defm IMAGE_SAMPLE               : MIMG_Sampler, Ops<gfx6 = 0x20, gfx11 = 0x1b>;
defm IMAGE_SAMPLE_CL            : MIMG_Sampler, Ops<gfx6 = 0x21, gfx11 = 0x40>;
defm IMAGE_SAMPLE_D             : MIMG_Sampler, Ops<gfx6 = 0x22, gfx11 = 0x1c>;
defm IMAGE_SAMPLE_D_CL          : MIMG_Sampler, Ops<gfx6 = 0x23, gfx11 = 0x41>;
defm IMAGE_SAMPLE_L             : MIMG_Sampler, Ops<gfx6 = 0x24, gfx11 = 0x1d>;
defm IMAGE_SAMPLE_B             : MIMG_Sampler, Ops<gfx6 = 0x25, gfx11 = 0x1e>;
defm IMAGE_SAMPLE_B_CL          : MIMG_Sampler, Ops<gfx6 = 0x26, gfx11 = 0x42>;
defm IMAGE_SAMPLE_LZ            : MIMG_Sampler, Ops<gfx6 = 0x27, gfx11 = 0x1f>;
defm IMAGE_SAMPLE_C             : MIMG_Sampler, Ops<gfx6 = 0x28, gfx11 = 0x20>;
defm IMAGE_SAMPLE_C_CL          : MIMG_Sampler, Ops<gfx6 = 0x29, gfx11 = 0x43>;
defm IMAGE_SAMPLE_C_D           : MIMG_Sampler, Ops<gfx6 = 0x2a, gfx11 = 0x21>;
defm IMAGE_SAMPLE_C_D_CL        : MIMG_Sampler, Ops<gfx6 = 0x2b, gfx11 = 0x44>;
defm IMAGE_SAMPLE_C_L           : MIMG_Sampler, Ops<gfx6 = 0x2c, gfx11 = 0x22>;
defm IMAGE_SAMPLE_C_B           : MIMG_Sampler, Ops<gfx6 = 0x2d, gfx11 = 0x23>;
defm IMAGE_SAMPLE_C_B_CL        : MIMG_Sampler, Ops<gfx6 = 0x2e, gfx11 = 0x45>;
defm IMAGE_SAMPLE_C_LZ          : MIMG_Sampler, Ops<gfx6 = 0x2f, gfx11 = 0x24>;
defm IMAGE_SAMPLE_O             : MIMG_Sampler, Ops<gfx6 = 0x30, gfx11 = 0x25>;
defm IMAGE_SAMPLE_CL_O          : MIMG_Sampler, Ops<gfx6 = 0x31, gfx11 = 0x46>;
defm IMAGE_SAMPLE_D_O           : MIMG_Sampler, Ops<gfx6 = 0x32, gfx11 = 0x26>;
defm IMAGE_SAMPLE_D_CL_O        : MIMG_Sampler, Ops<gfx6 = 0x33, gfx11 = 0x47>;
defm IMAGE_SAMPLE_L_O           : MIMG_Sampler, Ops<gfx6 = 0x34, gfx11 = 0x27>;
defm IMAGE_SAMPLE_B_O           : MIMG_Sampler, Ops<gfx6 = 0x35, gfx11 = 0x28>;
defm IMAGE_SAMPLE_B_CL_O        : MIMG_Sampler, Ops<gfx6 = 0x36, gfx11 = 0x48>;
defm IMAGE_SAMPLE_LZ_O          : MIMG_Sampler, Ops<gfx6 = 0x37, gfx11 = 0x29>;
defm IMAGE_SAMPLE_C_O           : MIMG_Sampler, Ops<gfx6 = 0x38, gfx11 = 0x2a>;
defm IMAGE_SAMPLE_C_CL_O        : MIMG_Sampler, Ops<gfx6 = 0x39, gfx11 = 0x49>;
defm IMAGE_SAMPLE_C_D_O         : MIMG_Sampler, Ops<gfx6 = 0x3a, gfx11 = 0x2b>;
defm IMAGE_SAMPLE_C_D_CL_O      : MIMG_Sampler, Ops<gfx6 = 0x3b, gfx11 = 0x4a>;
defm IMAGE_SAMPLE_C_L_O         : MIMG_Sampler, Ops<gfx6 = 0x3c, gfx11 = 0x2c>;
defm IMAGE_SAMPLE_C_B_O         : MIMG_Sampler, Ops<gfx6 = 0x3d, gfx11 = 0x2d>;
defm IMAGE_SAMPLE_C_B_CL_O      : MIMG_Sampler, Ops<gfx6 = 0x3e, gfx11 = 0x4b>;
defm IMAGE_SAMPLE_C_LZ_O        : MIMG_Sampler, Ops<gfx6 = 0x3f, gfx11 = 0x2e>;
defm IMAGE_SAMPLE_CD            : MIMG_Sampler, Ops<gfx6 = 0x68, gfx11 = _>;
defm IMAGE_SAMPLE_CD_CL         : MIMG_Sampler, Ops<gfx6 = 0x69, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD          : MIMG_Sampler, Ops<gfx6 = 0x6a, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_CL       : MIMG_Sampler, Ops<gfx6 = 0x6b, gfx11 = _>;
defm IMAGE_SAMPLE_CD_O          : MIMG_Sampler, Ops<gfx6 = 0x6c, gfx11 = _>;
defm IMAGE_SAMPLE_CD_CL_O       : MIMG_Sampler, Ops<gfx6 = 0x6d, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_O        : MIMG_Sampler, Ops<gfx6 = 0x6e, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_CL_O     : MIMG_Sampler, Ops<gfx6 = 0x6f, gfx11 = _>;
defm IMAGE_SAMPLE_D_G16         : MIMG_Sampler, Ops<gfx10 = 0xa2, gfx11 = 0x39>;
defm IMAGE_SAMPLE_D_CL_G16      : MIMG_Sampler, Ops<gfx10 = 0xa3, gfx11 = 0x5f>;
defm IMAGE_SAMPLE_C_D_G16       : MIMG_Sampler, Ops<gfx10 = 0xaa, gfx11 = 0x3a>;
defm IMAGE_SAMPLE_C_D_CL_G16    : MIMG_Sampler, Ops<gfx10 = 0xab, gfx11 = 0x54>;
defm IMAGE_SAMPLE_D_O_G16       : MIMG_Sampler, Ops<gfx10 = 0xb2, gfx11 = 0x3b>;
defm IMAGE_SAMPLE_D_CL_O_G16    : MIMG_Sampler, Ops<gfx10 = 0xb3, gfx11 = 0x55>;
defm IMAGE_SAMPLE_C_D_O_G16     : MIMG_Sampler, Ops<gfx10 = 0xba, gfx11 = 0x3c>;
defm IMAGE_SAMPLE_C_D_CL_O_G16  : MIMG_Sampler, Ops<gfx10 = 0xbb, gfx11 = 0x56>;
defm IMAGE_SAMPLE_CD_G16        : MIMG_Sampler, Ops<gfx10 = 0xe8, gfx11 = _>;
defm IMAGE_SAMPLE_CD_CL_G16     : MIMG_Sampler, Ops<gfx10 = 0xe9, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_G16      : MIMG_Sampler, Ops<gfx10 = 0xea, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_CL_G16   : MIMG_Sampler, Ops<gfx10 = 0xeb, gfx11 = _>;
defm IMAGE_SAMPLE_CD_O_G16      : MIMG_Sampler, Ops<gfx10 = 0xec, gfx11 = _>;
defm IMAGE_SAMPLE_CD_CL_O_G16   : MIMG_Sampler, Ops<gfx10 = 0xed, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_O_G16    : MIMG_Sampler, Ops<gfx10 = 0xee, gfx11 = _>;
defm IMAGE_SAMPLE_C_CD_CL_O_G16 : MIMG_Sampler, Ops<gfx10 = 0xef, gfx11 = _>;

//--- Gathers, with the same suffixes. h: four texels in a row

defm IMAGE_GATHER4          : MIMG_Gather, Ops<gfx6 = 0x40, gfx11 = 0x2f>;
defm IMAGE_GATHER4_CL       : MIMG_Gather, Ops<gfx6 = 0x41, gfx11 = 0x60>;
defm IMAGE_GATHER4_L        : MIMG_Gather, Ops<gfx6 = 0x44, gfx11 = 0x30>;
defm IMAGE_GATHER4_B        : MIMG_Gather, Ops<gfx6 = 0x45, gfx11 = 0x31>;
defm IMAGE_GATHER4_B_CL     : MIMG_Gather, Ops<gfx6 = 0x46, gfx11 = 0x61>;
defm IMAGE_GATHER4_LZ       : MIMG_Gather, Ops<gfx6 = 0x47, gfx11 = 0x32>;
defm IMAGE_GATHER4_C        : MIMG_Gather, Ops<gfx6 = 0x48, gfx11 = 0x33>;
defm IMAGE_GATHER4_C_CL     : MIMG_Gather, Ops<gfx6 = 0x49, gfx11 = 0x62>;
defm IMAGE_GATHER4_C_L      : MIMG_Gather, Ops<gfx6 = 0x4c, gfx11 = 0x63>;
defm IMAGE_GATHER4_C_B      : MIMG_Gather, Ops<gfx6 = 0x4d, gfx11 = 0x64>;
defm IMAGE_GATHER4_C_B_CL   : MIMG_Gather, Ops<gfx6 = 0x4e, gfx11 = 0x65>;
defm IMAGE_GATHER4_C_LZ     : MIMG_Gather, Ops<gfx6 = 0x4f, gfx11 = 0x34>;
defm IMAGE_GATHER4_O        : MIMG_Gather, Ops<gfx6 = 0x50, gfx11 = 0x35>;
defm IMAGE_GATHER4_CL_O     : MIMG_Gather, Ops<gfx6 = 0x51, gfx11 = _>;
defm IMAGE_GATHER4_L_O      : MIMG_Gather, Ops<gfx6 = 0x54, gfx11 = _>;
defm IMAGE_GATHER4_B_O      : MIMG_Gather, Ops<gfx6 = 0x55, gfx11 = _>;
defm IMAGE_GATHER4_B_CL_O   : MIMG_Gather, Ops<gfx6 = 0x56, gfx11 = _>;
defm IMAGE_GATHER4_LZ_O     : MIMG_Gather, Ops<gfx6 = 0x57, gfx11 = 0x36>;
defm IMAGE_GATHER4_C_O      : MIMG_Gather, Ops<gfx6 = 0x58, gfx11 = _>;
defm IMAGE_GATHER4_C_CL_O   : MIMG_Gather, Ops<gfx6 = 0x59, gfx11 = _>;
defm IMAGE_GATHER4_C_L_O    : MIMG_Gather, Ops<gfx6 = 0x5c, gfx11 = _>;
defm IMAGE_GATHER4_C_B_O    : MIMG_Gather, Ops<gfx6 = 0x5d, gfx11 = _>;
defm IMAGE_GATHER4_C_B_CL_O : MIMG_Gather, Ops<gfx6 = 0x5e, gfx11 = _>;
defm IMAGE_GATHER4_C_LZ_O   : MIMG_Gather, Ops<gfx6 = 0x5f, gfx11 = 0x37>;
defm IMAGE_GATHER4H         : MIMG_Gather, Ops<gfx9 = 0x42, gfx10 = 0x61, gfx11 = 0x90>;

//--- Ray intersection

def IMAGE_BVH_INTERSECT_RAY      : MIMG_Ray<1>,         Ops<gfx10 = 0xe6, gfx11 = 0x19>, Spelled<[Alias<GFX12Plus, "bvh_intersect_ray">]>;
def IMAGE_BVH64_INTERSECT_RAY    : MIMG_Ray<2>,         Ops<gfx10 = 0xe7, gfx11 = 0x1a>, Spelled<[Alias<GFX12Plus, "bvh64_intersect_ray">]>;
def IMAGE_BVH_DUAL_INTERSECT_RAY : MIMG_InstanceRay<2>, Ops<gfx12 = 0x80>,               Spelled<[Alias<GFX12Plus, "bvh_dual_intersect_ray">]>;
def IMAGE_BVH8_INTERSECT_RAY     : MIMG_InstanceRay<1>, Ops<gfx12 = 0x81>,               Spelled<[Alias<GFX12Plus, "bvh8_intersect_ray">]>;
