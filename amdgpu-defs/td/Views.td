// The typed API: what changes an operation's meaning, the enums of operands, and the hardware's register numbers.

include "isa/Views.td"

//--- Qualifiers

defvar ValuResults = ["vdst", "sdst"];
defvar ValuSources = ["src0", "src1", "src2"];

def : Qualifier<"dpp", "Lanes read the first source from other lanes, and some may keep their old result",
                [Changes<["dpp_ctrl", "dpp8", "row_mask", "bank_mask", "bound_ctrl", "fi"], ["src0"] # ValuResults>]>;
def : Qualifier<"sdwa", "Only a byte or a half of the register is used",
                [Changes<["src0_sel"], ["src0"]>, Changes<["src1_sel"], ["src1"]>,
                 Changes<["dst_sel", "dst_unused"], ["vdst"]>]>;
def : Qualifier<"clamp", "The result is saturated", [Changes<["clamp"], ValuResults>]>;
def : Qualifier<"omod", "The result is scaled", [Changes<["omod"], ["vdst"]>]>;
def : Qualifier<"op_sel", "Other halves or bytes of the registers are used than the usual ones",
                [Changes<["op_sel", "op_sel_hi", "byte_sel", "high", "scale_sel"]>]>;
def : Qualifier<"packed_neg", "Halves of packed sources are negated", [Changes<["neg_lo", "neg_hi"], ValuSources>]>;
def : Qualifier<"matrix_layout", "Blocks or lanes of a matrix are broadcast or permuted, or its format is another",
                [Changes<["cbsz", "abid", "blgp", "index_key", "matrix_a_fmt", "matrix_b_fmt"], ValuSources>]>;
def : Qualifier<"gds", "The global data share takes the place of the local one",
                [Changes<["gds"], ["addr"]>]>;
def : Qualifier<"scale_offset", "The offset in the register counts in units of the data's size",
                [Changes<["scale_offset"], ["vaddr", "soffset"]>]>;
def : Qualifier<"status", "One more register is written, which tells whether the access succeeded",
                [Changes<["tfe", "lwe"], ["vdata"]>]>;

def : CosmeticModifier<Wide>;
def : Pairing<"opy", "y">;

//--- Types

def : AbsentKeyword<"off">;

def : OperandEnum<"Scalar", "Scalar registers", [SGPR, TTMP], named = true>;
def : OperandEnum<"ScalarSource", "Scalar registers, or a constant", [SGPR, TTMP], named = true, constants = true>;
def : OperandEnum<"Source", "Vector or scalar registers, or a constant", [VGPR, SGPR, TTMP], named = true, constants = true>;
def : OperandEnum<"Vector", "Vector or accumulation registers", [VGPR, AGPR]>;
def : OperandEnum<"MatrixSource", "Registers of any file, or a constant", [VGPR, AGPR, SGPR, TTMP], named = true,
                  constants = true>;

def : IntEnum<"DppCtrl", "The lane that each lane reads from. A row is 16 lanes", ["dpp_ctrl"], [
  LanesCase<"QuadPerm", "Lane n of each four reads the one that element n names", 4, 2>,
  IntCase<"RowShl", "The lane so many higher in its row", 0x101, 0x10f, first = 1>,
  IntCase<"RowShr", "The lane so many lower in its row", 0x111, 0x11f, first = 1>,
  IntCase<"RowRor", "The lane so many lower, around its row", 0x121, 0x12f, first = 1>,
  IntCase<"WaveShl", "The next lane", 0x130>,
  IntCase<"WaveRol", "The next lane, around the wave", 0x134>,
  IntCase<"WaveShr", "The lane before", 0x138>,
  IntCase<"WaveRor", "The lane before, around the wave", 0x13c>,
  IntCase<"RowMirror", "Its row in reverse", 0x140>,
  IntCase<"RowHalfMirror", "Its eight lanes in reverse", 0x141>,
  IntCase<"RowBcast15", "The last lane of the row before", 0x142>,
  IntCase<"RowBcast31", "Lane 31, for the upper two rows", 0x143>,
  IntCase<"RowShare", "This lane of its row. CDNA writes it row_newbcast", 0x150, 0x15f>,
  IntCase<"RowXmask", "The lane of its row whose number differs in these bits", 0x160, 0x16f>]>;

def : IntEnum<"Dpp8", "The lane that each lane reads from", ["dpp8"],
              [LanesCase<"Lanes", "Lane n of each eight reads the one that element n names", 8, 3>]>;

def : IntEnum<"OutputScale", "What a floating-point result is multiplied by", ["omod"],
              [IntCase<"One", "1", 0>, IntCase<"Two", "2", 1>, IntCase<"Four", "4", 2>, IntCase<"Half", "0.5", 3>]>;

// A counter's largest value means no wait, and that value differs between generations.
def : IntEnum<"WaitCount", "What a wave waits for in one counter",
              ["vmcnt", "expcnt", "lgkmcnt", "sa_sdst", "va_vdst", "va_sdst", "va_ssrc", "va_vcc", "vm_vsrc", "hold_cnt"],
              [DefaultCase<"NoWait", "Nothing">, IntCase<"AtMost", "Until at most so many are outstanding", 0, 255>]>;

//--- Hardware numbers: the codes of scalar operands

def : FileNumber<VCC_PAIR, 106>;
def : FileNumber<EXEC_PAIR, 126>;
def : FileNumber<TTMP, 112, GFX6To8>;
def : FileNumber<TTMP, 108, GFX9Plus>;
def : FileNumber<FLAT_SCRATCH_PAIR, 104, (expr GFX7)>;
def : FileNumber<FLAT_SCRATCH_PAIR, 102, GFX8To9>;
def : FileNumber<XNACK_MASK_PAIR, 104, (and GFX8To9, XnackMask)>;
def : FileNumber<TBA_PAIR, 108, GFX6To8>;
def : FileNumber<TMA_PAIR, 110, GFX6To8>;

def : RegisterNumber<M0, 124, GFX6To10>;
def : RegisterNumber<M0, 125, GFX11Plus>;
def : RegisterNumber<NULL, 125, (expr GFX10)>;
def : RegisterNumber<NULL, 124, GFX11Plus>;
def : RegisterNumber<FLAT_SCRATCH_BASE_LO, 230, GFX1250Plus>;
def : RegisterNumber<FLAT_SCRATCH_BASE_HI, 231, GFX1250Plus>;
def : RegisterNumber<SHARED_BASE, 235, GFX9Plus>;
def : RegisterNumber<SHARED_LIMIT, 236, GFX9Plus>;
def : RegisterNumber<PRIVATE_BASE, 237, GFX9Plus>;
def : RegisterNumber<PRIVATE_LIMIT, 238, GFX9Plus>;
def : RegisterNumber<POPS_EXITING_WAVE_ID, 239, GFX9To10>;
def : RegisterNumber<VCCZ, 251, GFX6To10>;
def : RegisterNumber<EXECZ, 252, GFX6To10>;
def : RegisterNumber<SCC, 253>;
def : RegisterNumber<LDS_DIRECT, 254, (and GFX6To10, (not CDNA2))>;
