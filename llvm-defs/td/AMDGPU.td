// What the C++ of LLVM's AMDGPU back end adds to its AMDGPU.td, as far as the size of an instruction depends on it.

include "isa/Hooks.td"

def : BackEnd { let ByteOrder = "little"; }

// The codes that announce a DPP8 word (233, 234), an SDWA word (249) or a DPP16 word (250) are no sources, so that the
// longer encoding wins. Registers and constants stay raw.
def InlineSource : Union<[Alt<0, 232, Raw>, Alt<235, 248, Raw>, Alt<251, 254, Raw>, Alt<256, 0xffff, Raw>]>;
def : Hook<["decodeSrcReg9"], InlineSource>;

// A code of 255 brings four more bytes.
def Source : AnyOf<[InlineSource, Union<[At<255, Literal<4>>]>]>;
def : Hook<[
  "decodeSrcRegOrImm9", "decodeSrcRegOrImmDeferred9", "decodeOperand_VSrc_f64", "decodeSplitBarrier",
  "decodeOperand_VSrcT16", "decodeOperand_VSrcT16_Lo128",
  "decodeOperand_VSrcT16Deferred", "decodeOperand_VSrcT16_Lo128_Deferred",
], Source>;

// The selector stands where the first source would. Its second code also reads inactive lanes.
def DPP8Selector : Union<[Alt<233, 234, Int<1>>]>;
def : Hook<["decodeDpp8FI"], DPP8Selector>;

// v_fmaak, v_fmamk and their kin already end in a constant, which a source of 255 shares.
def : LiteralHolder<["decodeOperand_KImmFP", "decodeOperand_KImmFP64"]>;

// The scattered addresses of an image instruction follow it, four to a word.
def : ExtraSize<"nsa", 4>;

// Some records of these tables have no predicate for their generation.
def : DecoderTable<["GFX8"], "-gfx10-insts">;
def : DecoderTable<["GFX12"], "+gfx12-insts">;
