// Memory spaces, register files and special registers.

def Local       : MemorySpace<"The local data share">;
def Global      : MemorySpace<"Global memory, by address">;
def Scratch     : MemorySpace<"Memory that is private to a lane">;
def Flat        : MemorySpace<"Global, local or scratch memory, as the address selects">;
def Buffer      : MemorySpace<"Memory behind a buffer descriptor">;
def Image       : MemorySpace<"Memory behind an image descriptor">;
def Constant    : MemorySpace<"Global memory, by address, through the scalar cache">;
def GlobalShare : MemorySpace<"The global data share">;
def Exports     : MemorySpace<"Render targets and the later stages of the graphics pipeline">;

def SGPR : RegisterFile<["s"], 106>;
def VGPR : RegisterFile<["v"], 1024>;  // A field names one of 256. GFX12.5 has the others.
def AGPR : RegisterFile<["a", "acc"], 256>;
def TTMP : RegisterFile<["ttmp"], 16>;

// A 64-bit register whose halves have names too.
multiclass RegisterPair<string name> {
  def _PAIR : RegisterFile<[], 2>;
  defvar file = !cast<RegisterFile>(NAME # "_PAIR");
  def ""  : NamedSpan<name, file, 0, 2>;
  def _LO : NamedSpan<name # "_lo", file, 0>;
  def _HI : NamedSpan<name # "_hi", file, 1>;
}

defm VCC          : RegisterPair<"vcc">;
defm EXEC         : RegisterPair<"exec">;
defm FLAT_SCRATCH : RegisterPair<"flat_scratch">;
defm XNACK_MASK   : RegisterPair<"xnack_mask">;
defm TBA          : RegisterPair<"tba">;
defm TMA          : RegisterPair<"tma">;

def M0   : Register<"m0">;
def NULL : Register<"null"> { let IsNull = true; }
def MODE : Register<"mode">;
def SCC  : Register<"src_scc", ["scc"]>;

// For `Uses` and `Defs`: the part of a mask that a wave of the current size has.
def WaveExec : RegistersIf<(expr Wave64), [EXEC], [EXEC_LO]>;
def WaveVcc  : RegistersIf<(expr Wave64), [VCC], [VCC_LO]>;

// Values that can only be read.
def VCCZ                 : Register<"src_vccz", ["vccz"]> { let Uses = [WaveVcc]; }
def EXECZ                : Register<"src_execz", ["execz"]> { let Uses = [WaveExec]; }
def SHARED_BASE          : Register<"src_shared_base", ["shared_base"]>;
def SHARED_LIMIT         : Register<"src_shared_limit", ["shared_limit"]>;
def PRIVATE_BASE         : Register<"src_private_base", ["private_base"]>;
def PRIVATE_LIMIT        : Register<"src_private_limit", ["private_limit"]>;
def POPS_EXITING_WAVE_ID : Register<"src_pops_exiting_wave_id", ["pops_exiting_wave_id"]>;
def FLAT_SCRATCH_BASE_LO : Register<"src_flat_scratch_base_lo">;
def FLAT_SCRATCH_BASE_HI : Register<"src_flat_scratch_base_hi">;

// The dword of the local data share at the address in M0.
def LDS_DIRECT : Register<"src_lds_direct", ["lds_direct"]> {
  let Uses = [M0];
  let Accesses = [LoadFrom<Local>];
}
