// Flow, registers and memory accesses of Mips instructions, where the records lack them or speak for the compiler.

class Touching<list<string> names, list<string> uses, list<string> defs = []> : InstructionHook<names> {
  let Uses = !foreach(name, uses, Reg<name>);
  let Defs = !foreach(name, defs, Reg<name>);
}

//--- Flow

class Goes<list<string> names, ControlFlow flow, list<FlowIf> flows = []> : InstructionHook<names> {
  let Flow = flow;
  let Flows = flows;
}

// The compiler keeps $at free at a branch, in case it must make it longer.
def : InstructionHook<["B*", "J*"]> { let NotTouched = ["AT"]; }

def : Goes<["BEQ", "BEQ64", "BEQL", "BEQ_MM"], ConditionalBranch, [FlowIf<(eq $rs, $rt), Branch>]>;
def : Goes<["BGEZ", "BGEZ64", "BGEZL", "BGEZ_MM", "BLEZ", "BLEZ64", "BLEZL", "BLEZ_MM", "BEQZC_MM"], ConditionalBranch,
           [FlowIf<(eq $rs, 0), Branch>]>;
def : Goes<["BAL", "BALC*", "B??ZALC*", "JIALC*"], Call>;

// With $zero the condition never holds, and they only read the program counter.
def : Goes<["BLTZAL", "BLTZAL_MM", "BLTZALS_MM"], Call, [FlowIf<(eq $rs, 0), Next>]>;
def : Goes<["NAL"], Next>;

def : Goes<["JR", "JR64", "JR_*", "JR16_MM", "JRC16_*"], Branch, [FlowIf<(eq $rs, 31), Return>]>;
def : Goes<["JIC", "JIC64", "JIC_MMR6"], Branch, [FlowIf<(and (eq $rt, 31), (eq $offset, 0)), Return>]>;
def : Goes<["ERET*", "DERET*"], Return>;

// The return address goes to an operand. With $zero there, it is a plain jump.
class LinksTo<list<string> names, dag link>
    : Goes<names, Call, [FlowIf<(ne link, 0), Call>, FlowIf<(eq $rs, 31), Return>, FlowIf<Always, Branch>]> {
  let NotTouched = ["RA"];
}
def : LinksTo<["JALR", "JALR64", "JALR_HB", "JALR_HB64", "JALR_MM", "JALRS_MM"], (expr $rd)>;
def : LinksTo<["JALRC_MMR6", "JALRC_HB_MMR6"], (expr $rt)>;

//--- Registers

// A handler, another thread or the system's own state is involved.
def : InstructionHook<["SYSCALL*", "BREAK*", "SDBBP*", "HYPCALL*", "SIGRIE*", "ERET*", "DERET*", "TLB*", "CACHE*",
                       "GINVT*", "DI", "DI_MM*", "EI", "EI_MM*", "DVP*", "EVP*", "DMT", "EMT", "FORK", "YIELD", "MFTR",
                       "MTTR", "RDPGPR*", "WRPGPR*", "DM?C2_OCTEON"]> { let HasUnknownRegisters = true; }

def : InstructionHook<["FORK"]> { let Touches = [Reads<"rs">, Writes<"rs", Never>]; }
def : InstructionHook<["DMTC2_OCTEON"]> { let Touches = [Reads<"rt">, Writes<"rt", Never>]; }
def : InstructionHook<["CTCMSA"]> { let Touches = [Reads<"cd", Never>, Writes<"cd">]; }

// Each reads one half of the accumulator.
foreach half = ["HI", "LO"] in def : InstructionHook<["MF" # half, "MF" # half # "_MM", "MF" # half # "16_MM"]> {
  let NotTouched = ["AC0"];
  let Uses = [RegistersIf<Is64Bit, [Reg<half # "0_64">], [Reg<half # "0">]>];
}

// Octeon's wide multiplications.
def : Touching<["VMULU", "VMM0"], ["MPL0", "P0"]>;
def : Touching<["VMM0"], [], ["MPL1", "MPL2"]>;
def : Touching<["V3MULU"], ["MPL0", "MPL1", "MPL2", "P0", "P1", "P2"]>;

// Floating-point arithmetic takes its modes from the control register, and leaves its exception flags there.
def : Touching<["FADD_S*", "FADD_D??*", "FADD_PS*", "FSUB_S*", "FSUB_D??*", "FSUB_PS*", "FMUL_S*", "FMUL_D??*",
                "FMUL_PS*", "FDIV_S*", "FDIV_D??*", "FSQRT_S*", "FSQRT_D??*", "ADDR_PS*", "MULR_PS*", "RECIP_*",
                "RSQRT_*", "RINT_*", "MADD_S*", "MADD_D32*", "MADD_D64", "MSUB_S*", "MSUB_D32*", "MSUB_D64", "NMADD_*",
                "NMSUB_*", "MADDF_*", "MSUBF_*", "MAX_?", "MAX_?_MMR6", "MAXA_*", "MIN_?", "MIN_?_MMR6", "MINA_*",
                "CVT_*", "CEIL_*", "FLOOR_*", "ROUND_*", "TRUNC_*", "C_COND_FT", "FCMP_*", "CMP_*_S", "CMP_*_D",
                "CMP_*_MMR6"], ["FCR31"], ["FCR31"]>;

// The same for MSA.
def : Touching<["MSA_3RF_FMT", "MSA_2RF_FMT"], ["MSACSR"], ["MSACSR"]> { let Except = ["M*_Q_?", "FCLASS_?"]; }

// Control registers 25, 26 and 28 are views of register 31. The condition codes are in 25 and 31.
defvar FloatStatus = [RegistersIf<(one_of $fs, 25, 26, 28), [Reg<"FCR31">]>,
                      RegistersIf<(one_of $fs, 25, 31), !foreach(n, !range(8), Reg<"FCC" # n>)>];
def : InstructionHook<["CFC1", "CFC1_MM"]> { let Uses = FloatStatus; }
def : InstructionHook<["CTC1", "CTC1_MM"]> { let Defs = FloatStatus; }

// Each bit of the mask chooses a field of the DSP's control register.
defvar DspFields = ["DSPPos", "DSPSCount", "DSPCarry", "DSPOutFlag", "DSPCCond", "DSPEFI"];
defvar DspMasked = !foreach(n, !range(DspFields), RegistersIf<(band $mask, !shl(1, n)), [Reg<DspFields[n]>]>);
def : InstructionHook<["RDDSP", "RDDSP_MM"]> { let Uses = DspMasked; }
def : InstructionHook<["WRDSP", "WRDSP_MM"]> { let Defs = DspMasked; }
def : Touching<["BPOSGE32*", "MTHLIP*"], ["DSPPos"]>;

//--- Memory

// The compiler orders uses of the DSP's control register by calling them loads and stores.
def : InstructionHook<["DSPInst", "MMDSPInst"]> {
  let Except = ["LBUX*", "LHX*", "LWX*"];
  let Accesses = [LoadFrom<?, Never>];
}

// No selection pattern tells of these.
def : Accessing<["LWPC*", "LWUPC", "LDPC", "LUXC1*", "LWXS_MM"], Always, Never>;
def : Accessing<["SUXC1*"], Never, Always>;
def : Accessing<["SAA", "SAAD"], Always, Always>;

// Those that take part of a word, or several registers, have no one width.
def : Moving<8, ["LB*", "SB", "SB16*", "SB64", "SB_*", "SBE*"]>;
def : Moving<16, ["LH*", "SH", "SH16*", "SH64", "SH_*", "SHE*"]>;
def : Moving<32, ["LW", "LW16*", "LW64", "LW_*", "LWC*", "LWE*", "LWGP*", "LWSP*", "LWU*", "LWu", "LWX*", "LWPC*", "SW",
                  "SW16*", "SW64", "SW_*", "SWC*", "SWE*", "SWSP*", "SWXC1*", "LL", "LL_*", "LL64*", "LLE*", "SC",
                  "SC_*", "SC64*", "SCE*", "SAA"]>;
def : Moving<64, ["LD", "LDC*", "LDXC1*", "LDPC", "LUXC1*", "LLD*", "SD", "SDC*", "SDXC1*", "SUXC1*", "SCD*", "SAAD"]>;
def : Moving<128, ["LD_?", "ST_?"]>;
