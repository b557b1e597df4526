// The operations of VOPD and VOPD3. Each is an instruction, as X, and a choice for Y in all of them.

// An operation whose opcode does not fit four bits can be X only in VOPD3.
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
  DualOperation<"V_DUAL_ADD_NC_U32",       0x10, DualBinary,     I32>,
  DualOperation<"V_DUAL_LSHLREV_B32",      0x11, DualBinary,     I32>,
];

// Only as Y, and only before GFX12.5.
defvar DualAnd = [DualOperation<"V_DUAL_AND_B32", 0x12, DualBinary, I32>];

//--- From GFX12.5 on

defvar DualIntegers = [
  DualOperation<"V_DUAL_SUB_NC_U32",  0x14, DualBinary, I32>,
  DualOperation<"V_DUAL_LSHRREV_B32", 0x15, DualBinary, I32>,
  DualOperation<"V_DUAL_ASHRREV_I32", 0x16, DualBinary, S32, first = I32>,
];

// Only as Y.
defvar DualLimits = [
  DualOperation<"V_DUAL_MAX_I32", 0x17, DualBinary, S32>,
  DualOperation<"V_DUAL_MIN_I32", 0x18, DualBinary, S32>,
];

// Only in VOPD3: as Y, as either, and as X.
defvar DualBitop = [DualOperation<"V_DUAL_BITOP2_B32", 0x12, DualLogic, I32>];
defvar DualFma   = [DualOperation<"V_DUAL_FMA_F32", 0x13, DualTernary, F32>];
defvar DualDoubles = [
  DualOperation<"V_DUAL_FMA_F64",     0x20, DualTernary, F64>,
  DualOperation<"V_DUAL_ADD_F64",     0x21, DualBinary,  F64>,
  DualOperation<"V_DUAL_MUL_F64",     0x22, DualBinary,  F64>,
  DualOperation<"V_DUAL_MAX_NUM_F64", 0x23, DualBinary,  F64>,
  DualOperation<"V_DUAL_MIN_NUM_F64", 0x24, DualBinary,  F64>,
];

//--- The instructions

defvar DualLongEither = !filter(x, DualOperations, !and(!ne(x.Shape, DualAddK), !ne(x.Shape, DualMultiplyK)))
                        # DualIntegers # DualFma;

def DualY     : DualYHalf<DualOperations # DualAnd>;
def DualY1250 : DualYHalf<DualOperations # DualIntegers # DualLimits>;
def LongDualY : LongDualYHalf<DualLongEither # DualLimits # DualBitop>;

class VOPD<DualOperation x> : AmdInstruction {
  let Family = "VOPD";
  let When = (and GFX11Plus, (not Wave64));
  let Spellings = !if(!empty(x.NewName), [], [Rename<GFX1170Plus, x.NewName, replaces = true>]);

  defvar short = !if(!ge(x.Opcode, 16), []<Code>,
                     [Code<GFX11To12,   x.Opcode, [DualFormat<x.Shape, x.Result, x.Sources, DualY>]>,
                      Code<GFX1250Plus, x.Opcode, [DualFormat<x.Shape, x.Result, x.Sources, DualY1250>]>]);
  defvar long = !if(!empty(!filter(other, DualLongEither # DualDoubles, !eq(other, x))), []<Code>,
                    [Code<GFX1250Plus, x.Opcode, [LongDualFormat<x.Shape, x.Result, x.First, x.Sources, LongDualY>]>]);
  // The assembler takes the shorter form if it can, with one exception that LLVM makes too.
  let Codes = !if(!eq(x.Sources, V2BF16), !listconcat(long, short), !listconcat(short, long));
}

foreach x = DualOperations # DualAnd # DualIntegers # DualLimits # DualBitop # DualFma # DualDoubles in
  def x.DefName : VOPD<x>;
