// AMD's GPUs, and a chip of our own that has one more atomic.

include "AMDGPU.td"

def Nand : Feature<"lds-nand", "Atomic NAND on local memory">;
def : Processor<"gfx900-nand", [GFX9, XnackMask, MadMix, Nand]>;

def DS_NAND_B32 : DS_1A1D_NORET<0x1c, "ds_nand_b32", VReg_32>, Needs<(and GFX9, Nand)>;
