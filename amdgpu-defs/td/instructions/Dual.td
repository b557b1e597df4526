// The operations of VOPD. Each is an instruction, as X, and a choice for Y in all of them.

defvar DualOperations = [
  //            name                       op    shape           result, sources
  DualOperation<"V_DUAL_FMAC_F32",         0x00, DualAccumulate, F32>,
  DualOperation<"V_DUAL_FMAAK_F32",        0x01, DualAddK,       F32>,
  DualOperation<"V_DUAL_FMAMK_F32",        0x02, DualMultiplyK,  F32>,
  DualOperation<"V_DUAL_MUL_F32",          0x03, DualBinary,     F32>,
  DualOperation<"V_DUAL_ADD_F32",          0x04, DualBinary,     F32>,
  DualOperation<"V_DUAL_SUB_F32",          0x05, DualBinary,     F32>,
  DualOperation<"V_DUAL_SUBREV_F32",       0x06, DualBinary,     F32>,
  DualOperation<"V_DUAL_MUL_DX9_ZERO_F32", 0x07, DualBinary,     F32>,
  DualOperation<"V_DUAL_MOV_B32",          0x08, DualUnary,      I32>,
  DualOperation<"V_DUAL_CNDMASK_B32",      0x09, DualMasked,     I32>,
  DualOperation<"V_DUAL_MAX_F32",          0x0a, DualBinary,     F32, gfx12 = "v_dual_max_num_f32">,
  DualOperation<"V_DUAL_MIN_F32",          0x0b, DualBinary,     F32, gfx12 = "v_dual_min_num_f32">,
  DualOperation<"V_DUAL_DOT2ACC_F32_F16",  0x0c, DualAccumulate, F32, V2F16>,
  DualOperation<"V_DUAL_DOT2ACC_F32_BF16", 0x0d, DualAccumulate, F32, V2BF16>,
  // Only as Y.
  DualOperation<"V_DUAL_ADD_NC_U32",       0x10, DualBinary,     I32>,
  DualOperation<"V_DUAL_LSHLREV_B32",      0x11, DualBinary,     I32>,
  DualOperation<"V_DUAL_AND_B32",          0x12, DualBinary,     I32>,
];

def DualY : DualYHalf<DualOperations>;

foreach x = DualOperations in def x.DefName : VOPD<x, DualY>;
