// Generations, the features that tell their chips apart, and the processors.
// A feature that only one family of instructions needs is defined with that family, through `ImpliedBy`.

class Gfx<int number, string description> : Generation<"gfx" # number, description> { int Number = number; }

def GFX6  : Gfx<6,  "GCN 1, Southern Islands">;
def GFX7  : Gfx<7,  "GCN 2, Sea Islands">;
def GFX8  : Gfx<8,  "GCN 3 and 4, Volcanic Islands">;
def GFX9  : Gfx<9,  "GCN 5 and CDNA">;
def GFX10 : Gfx<10, "RDNA 1 and 2">;
def GFX11 : Gfx<11, "RDNA 3">;
def GFX12 : Gfx<12, "RDNA 4">;
def GFX1250 : Gfx<1250, "GFX12.5, for compute alone">;

// Each generation has all that the one before it has, unless a row or a condition says otherwise.
defvar Generations = [GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX1250];
defvar FromGFX10   = !filter(gfx, Generations, !ge(gfx.Number, 10));
defvar FromGFX11   = !tail(FromGFX10);
defvar FromGFX12   = !tail(FromGFX11);

defvar GFX6To7   = (or GFX6, GFX7);
defvar GFX6To8   = (or GFX6, GFX7, GFX8);
defvar GFX6To9   = (not (or FromGFX10));
defvar GFX6To10  = (not (or FromGFX11));
defvar GFX6To11  = (not (or FromGFX12));
defvar GFX8To9   = (or GFX8, GFX9);
defvar GFX8To10  = (or GFX8, GFX9, GFX10);
defvar GFX9To10  = (or GFX9, GFX10);
defvar GFX10To11 = (or GFX10, GFX11);
defvar GFX11To12 = (or GFX11, GFX12);
defvar GFX7Plus  = (not GFX6);
defvar GFX8Plus  = (not GFX6To7);
defvar GFX9Plus  = (not GFX6To8);
defvar GFX10Plus = (or FromGFX10);
defvar GFX11Plus = (or FromGFX11);
defvar GFX12Plus = (or FromGFX12);
defvar GFX1250Plus = (or !tail(FromGFX12));

//--- Modes

let Switchable = (or GFX10, GFX11To12) in
def Wave64 : Feature<"wavefrontsize64", "Waves of 64 lanes"> { let ImpliedBy = [GFX6, GFX7, GFX8, GFX9]; }
def Wave32 : Feature<"wavefrontsize32", "Waves of 32 lanes"> {
  let ImpliedBy = FromGFX10;
  let Excludes = [Wave64];
}

let Switchable = GFX11Plus in
def True16 : Feature<"real-true16", "16-bit operands name halves of registers, as in v0.l and v0.h"> {
  let ImpliedBy = [GFX11];
}

// GFX12 starts between the two settings of `True16`: it takes both spellings, and prints halves only where it must.
let Switchable = GFX12Plus in
def ImpliedLow : Feature<"implied-low-halves", "Halves are printed only where whole registers would lose bits", [True16]> {
  let ImpliedBy = FromGFX12;
  let ClearedBy = [True16];
}

// These change no encoding. They are here because code objects and command lines name them.
def Xnack   : Feature<"xnack",   "Memory accesses are replayed after a page fault">;
def SramEcc : Feature<"sramecc", "Error correction is on for on-chip memory">;
def CuMode  : Feature<"cumode",  "A work-group runs on one compute unit">;

//--- Lines of chips

def XnackMask   : Feature<"xnack-support",     "The xnack_mask register">;
def UnpackedD16 : Feature<"unpacked-d16-vmem", "16-bit buffer and image data takes a register for each component">;
def MadMix      : Feature<"mad-mix-insts",     "Mixed-precision multiply-add, unfused">;
def FmaMix      : Feature<"fma-mix-insts",     "Mixed-precision multiply-add, fused"> { let ImpliedBy = FromGFX10; }
def Vega20      : Feature<"gfx906-insts",      "The additions of Vega 20", [FmaMix]>;
def CDNA1       : Feature<"mai-insts",         "CDNA 1: matrix instructions and accumulation registers", [Vega20]>;
def CDNA2       : Feature<"gfx90a-insts",      "CDNA 2: aligned register tuples, and accumulation registers in memory instructions", [CDNA1]>;
def CDNA3       : Feature<"gfx940-insts",      "The additions of CDNA 3", [CDNA2]>;
def CDNA4       : Feature<"gfx950-insts",      "The additions of CDNA 4", [CDNA3]>;
def Fp8         : Feature<"fp8-insts",         "Matrix instructions on 8-bit floating-point numbers">;
def Xf32        : Feature<"xf32-insts",        "Matrix instructions on reduced-precision 32-bit numbers">;
def Navi12      : Feature<"gfx1011-insts",     "The dot products of Navi 12 and 14">;
def RayTracing  : Feature<"gfx10_a-encoding",  "Ray intersection and multisample loads">;
def RDNA2       : Feature<"gfx10-3-insts",     "The additions of RDNA 2", [RayTracing]> { let ImpliedBy = FromGFX11; }
def RDNA3_5     : Feature<"salu-float",        "RDNA 3.5: scalar floating point, and scalar second sources with DPP"> {
  let ImpliedBy = FromGFX12;
}
def RDNA4m      : Feature<"gfx11-7-insts",     "RDNA 4m: GFX11 with the 8-bit numbers, matrices, minima and maxima of GFX12", [RDNA3_5]>;
def WideDpp     : Feature<"dpp-64bit",         "DPP in the double-precision unit of GFX12.5">;

defvar GFX1170Plus = (or RDNA4m, GFX12Plus);

//--- What a generic processor's code runs on. Each flag is the name of that processor.

class RunsGeneric<string name> : Feature<name, "Runs code that was built for " # name>;
def Generic9    : RunsGeneric<"gfx9-generic">;
def Generic9_4  : RunsGeneric<"gfx9-4-generic">;
def Generic10_1 : RunsGeneric<"gfx10-1-generic">;
def Generic10_3 : RunsGeneric<"gfx10-3-generic">;
def Generic11   : RunsGeneric<"gfx11-generic"> { let ImpliedBy = [GFX11]; }
def Generic11_7 : RunsGeneric<"gfx11-7-generic"> { let Excludes = [Generic11]; }
def Generic12   : RunsGeneric<"gfx12-generic"> { let ImpliedBy = [GFX12]; }

//--- Processors: name, features, code names, and the number in an ELF header's flags

def : Processor<"gfx600",  [GFX6], ["tahiti"], 0x20>;
def : Processor<"gfx601",  [GFX6], ["pitcairn", "verde"], 0x21>;
def : Processor<"gfx602",  [GFX6], ["hainan", "oland"], 0x3a>;

def : Processor<"gfx700",  [GFX7], ["kaveri"], 0x22>;
def : Processor<"gfx701",  [GFX7], ["hawaii"], 0x23>;
def : Processor<"gfx702",  [GFX7], [], 0x24>;
def : Processor<"gfx703",  [GFX7], ["kabini", "mullins"], 0x25>;
def : Processor<"gfx704",  [GFX7], ["bonaire"], 0x26>;
def : Processor<"gfx705",  [GFX7], [], 0x3b>;

def : Processor<"gfx801",  [GFX8, UnpackedD16, XnackMask], ["carrizo"], 0x28>;
def : Processor<"gfx802",  [GFX8, UnpackedD16], ["iceland", "tonga"], 0x29>;
def : Processor<"gfx803",  [GFX8, UnpackedD16], ["fiji", "polaris10", "polaris11"], 0x2a>;
def : Processor<"gfx805",  [GFX8, UnpackedD16], ["tongapro"], 0x3c>;
def : Processor<"gfx810",  [GFX8, XnackMask], ["stoney"], 0x2b>;

def : Processor<"gfx900",  [GFX9, XnackMask, MadMix, Generic9], [], 0x2c>;
def : Processor<"gfx902",  [GFX9, XnackMask, MadMix, Generic9], [], 0x2d>;
def : Processor<"gfx904",  [GFX9, XnackMask, FmaMix, Generic9], [], 0x2e>;
def : Processor<"gfx906",  [GFX9, XnackMask, Vega20, Generic9], [], 0x2f>;
def : Processor<"gfx908",  [GFX9, XnackMask, CDNA1], [], 0x30>;
def : Processor<"gfx909",  [GFX9, XnackMask, MadMix, Generic9], [], 0x31>;
def : Processor<"gfx90a",  [GFX9, XnackMask, CDNA2], [], 0x3f>;
def : Processor<"gfx90c",  [GFX9, XnackMask, MadMix, Generic9], [], 0x32>;
def : Processor<"gfx940",  [GFX9, XnackMask, CDNA3, Fp8, Xf32, Generic9_4], [], 0x40>;
def : Processor<"gfx941",  [GFX9, XnackMask, CDNA3, Fp8, Xf32, Generic9_4], [], 0x4b>;
def : Processor<"gfx942",  [GFX9, XnackMask, CDNA3, Fp8, Xf32, Generic9_4], [], 0x4c>;
def : Processor<"gfx950",  [GFX9, XnackMask, CDNA4, Fp8, Generic9_4], [], 0x4f>;

def : Processor<"gfx1010", [GFX10, XnackMask, Generic10_1], [], 0x33>;
def : Processor<"gfx1011", [GFX10, XnackMask, Navi12, Generic10_1], [], 0x34>;
def : Processor<"gfx1012", [GFX10, XnackMask, Navi12, Generic10_1], [], 0x35>;
def : Processor<"gfx1013", [GFX10, XnackMask, RayTracing, Generic10_1], [], 0x42>;
def : Processor<"gfx1030", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x36>;
def : Processor<"gfx1031", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x37>;
def : Processor<"gfx1032", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x38>;
def : Processor<"gfx1033", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x39>;
def : Processor<"gfx1034", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x3e>;
def : Processor<"gfx1035", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x3d>;
def : Processor<"gfx1036", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x45>;

def : Processor<"gfx1100", [GFX11], [], 0x41>;
def : Processor<"gfx1101", [GFX11], [], 0x46>;
def : Processor<"gfx1102", [GFX11], [], 0x47>;
def : Processor<"gfx1103", [GFX11], [], 0x44>;
def : Processor<"gfx1150", [GFX11, RDNA3_5], [], 0x43>;
def : Processor<"gfx1151", [GFX11, RDNA3_5], [], 0x4a>;
def : Processor<"gfx1152", [GFX11, RDNA3_5], [], 0x55>;
def : Processor<"gfx1153", [GFX11, RDNA3_5], [], 0x58>;
def : Processor<"gfx1154", [GFX11, RDNA3_5], [], 0x57>;
def : Processor<"gfx1170", [GFX11, RDNA4m, Generic11_7], [], 0x5d>;
def : Processor<"gfx1171", [GFX11, RDNA4m, Generic11_7], [], 0x5e>;
def : Processor<"gfx1172", [GFX11, RDNA4m, Generic11_7], [], 0x5c>;

def : Processor<"gfx1200", [GFX12], [], 0x48>;
def : Processor<"gfx1201", [GFX12], [], 0x4e>;

def : Processor<"gfx1250", [GFX1250, XnackMask], [], 0x49>;
def : Processor<"gfx1251", [GFX1250, XnackMask, WideDpp], [], 0x5a>;

// A generic processor has what all the chips of its line share.
def : Processor<"gfx9-generic",    [GFX9, XnackMask, Generic9], [], 0x51>;
def : Processor<"gfx9-4-generic",  [GFX9, XnackMask, CDNA3, Generic9_4], [], 0x5f>;
def : Processor<"gfx10-1-generic", [GFX10, XnackMask, Generic10_1], [], 0x52>;
def : Processor<"gfx10-3-generic", [GFX10, Navi12, RDNA2, Generic10_3], [], 0x53>;
def : Processor<"gfx11-generic",   [GFX11], [], 0x54>;
def : Processor<"gfx11-7-generic", [GFX11, RDNA4m, Generic11_7], [], 0x62>;
def : Processor<"gfx12-generic",   [GFX12], [], 0x59>;
