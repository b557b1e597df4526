// What the C++ of LLVM's AMDGPU back end adds to its AMDGPU.td.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; let KnowsEffects = true; }

// The codes that announce a DPP8 word (233, 234), an SDWA word (249) or a DPP16 word (250) are no sources, so that the
// longer encoding wins. Registers and constants stay raw.
def InlineSource : Union<[Alt<0, 208, Raw>, Alt<230, 232, Raw>, Alt<235, 248, Raw>, Alt<251, 254, Raw>,
                          Alt<256, 0xffff, Raw>]>;
def : Hook<["decodeSrcReg9"], InlineSource>;

// A code of 255 brings four more bytes, and on some processors 254 brings eight.
def Source : AnyOf<[Union<[At<255, Literal<4>>, At<254, Literal<8>, (expr Has<"64-bit-literals">)>]>, InlineSource]>;
def : Hook<[
  "decodeSrcRegOrImm9", "decodeSrcRegOrImmDeferred9", "decodeOperand_VSrc_f64", "decodeSplitBarrier",
  "decodeOperand_VSrcT16", "decodeOperand_VSrcT16_Lo128",
  "decodeOperand_VSrcT16Deferred", "decodeOperand_VSrcT16_Lo128_Deferred",
], Source>;

// The selector stands where the first source would. Its second code also reads inactive lanes.
def DPP8Selector : Union<[Alt<233, 234, Int<1>>]>;
def : Hook<["decodeDpp8FI"], DPP8Selector>;
def : Hook<["printDppFI"]>;

// v_fmaak, v_fmamk and their kin already end in a constant, which a source of 255 shares.
def : LiteralHolder<["decodeOperand_KImmFP", "decodeOperand_KImmFP64"]>;

// The scattered addresses of an image instruction follow it, four to a word.
def : ExtraSize<"nsa", 4>;

// Some records of these tables have no predicate for their generation.
def : DecoderTable<["GFX8"], "-gfx10-insts">;
def : DecoderTable<["GFX90A"], "-gfx10-insts">;
def : DecoderTable<["GFX12"], "+gfx12-insts">;

// Where two tables have an instruction, these come second.
def : InstructionHook<["*_fake16_*", "V_PK_FMAC_F16_e32_gfx9"]> { let Priority = -1; }

//--- Registers

// Generations differ in the scalar registers from code 102 up, but for vcc and exec.
def : Hook<["SReg_*"], AnyOf<[Within<Inherited, 0, 101>, Within<Inherited, 106, 107>, Within<Inherited, 126, 127>,
                              Union<[Alt<0, 127, Raw>]>]>>;

// An image instruction has an opcode for each width of its data and its address. Those follow from other fields, so
// the decoder gives one of them, and these stay raw.
class OfOpenWidth<list<string> names, list<string> operands> : InstructionHook<names> {
  let Except = ["isAsmParserOnly=1"];
  let Operands = [Operand<operands, Raw>];
}
def : OfOpenWidth<["MIMG"], ["vdata", "vaddr", "vaddr0"]>;
def : OfOpenWidth<["VIMAGE_gfx12", "VSAMPLE_gfx12"], ["vaddr1", "vaddr2", "vaddr3", "vaddr4"]>;

//--- Flow

def : Hook<["decodeSOPPBrTarget"], Relative<Signed<>, unit = 4, fromEnd = true>>;
def : InstructionHook<["S_ENDPGM*", "S_CODE_END*"]> { let Flow = End; }
def : InstructionHook<["S_RFE_*"]> { let Flow = Return; }
def : InstructionHook<["S_SETPC_*", "S_ADD_PC_*"]> { let Flow = Branch; }
def : InstructionHook<["S_CBRANCH_*", "S_SUBVECTOR_LOOP_*"]> { let Flow = ConditionalBranch; }
