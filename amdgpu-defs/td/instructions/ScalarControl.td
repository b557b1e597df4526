// Program control: jumps, waits, messages and the state of a wave.

//--- Jumps and calls

//                                                              GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_GETPC_B64              : SOP1_Result<I64>,            Ops<0x1f, 0x1f, 0x1c, 0x1c, 0x1f, 0x47, 0x47>;

let Flow = Branch in {
def S_BRANCH                 : SOPP<SoppJump>,              Ops<0x02, 0x02, 0x02, 0x02, 0x02, 0x20, 0x20>;
def S_SETPC_B64              : SOP1_Source<ScalarReg<I64>>, Ops<0x20, 0x20, 0x1d, 0x1d, 0x20, 0x48, 0x48>;
}

let Flow = Call in {
def S_SWAPPC_B64             : SOP1<I64>,                   Ops<0x21, 0x21, 0x1e, 0x1e, 0x21, 0x49, 0x49>;
def S_CALL_B64               : SOPK<SopkCall>,              Ops<   _,    _,    _, 0x15, 0x16, 0x14, 0x14>;
}

let Flow = Return, hasSideEffects = true in {
def S_RFE_B64                : SOP1_Source<ScalarReg<I64>>, Ops<0x22, 0x22, 0x1f, 0x1f, 0x22, 0x4a, 0x4a>;
def S_RFE_RESTORE_B64        : SOP2_Sources<I64, I32>,      Ops<   _,    _, 0x2b, 0x2b,    _,    _,    _>;
}

let Flow = End, hasSideEffects = true in {
def S_ENDPGM                 : SOPP<SoppEnd>,               Ops<0x01, 0x01, 0x01, 0x01, 0x01, 0x30, 0x30>;
def S_ENDPGM_SAVED           : SOPP<SoppBare>,              Ops<   _,    _, 0x1b, 0x1b, 0x1b, 0x31, 0x31>;
def S_ENDPGM_ORDERED_PS_DONE : SOPP<SoppBare>,              Ops<   _,    _,    _, 0x1e, 0x1e, 0x32,    _>;
def S_CODE_END               : SOPP<SoppBare>,              Ops<   _,    _,    _,    _, 0x1f, 0x1f, 0x1f>;
}

//--- Conditional jumps

//                                                                      GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Flow = ConditionalBranch, Uses = [SCC] in {
def S_CBRANCH_SCC0             : SOPP<SoppJump>,                    Ops<0x04, 0x04, 0x04, 0x04, 0x04, 0x21, 0x21>;
def S_CBRANCH_SCC1             : SOPP<SoppJump>,                    Ops<0x05, 0x05, 0x05, 0x05, 0x05, 0x22, 0x22>;
}

let Flow = ConditionalBranch, Uses = [WaveVcc] in {
def S_CBRANCH_VCCZ             : SOPP<SoppJump>,                    Ops<0x06, 0x06, 0x06, 0x06, 0x06, 0x23, 0x23>;
def S_CBRANCH_VCCNZ            : SOPP<SoppJump>,                    Ops<0x07, 0x07, 0x07, 0x07, 0x07, 0x24, 0x24>;
}

let Flow = ConditionalBranch, Uses = [WaveExec] in {
def S_CBRANCH_EXECZ            : SOPP<SoppJump>,                    Ops<0x08, 0x08, 0x08, 0x08, 0x08, 0x25, 0x25>;
def S_CBRANCH_EXECNZ           : SOPP<SoppJump>,                    Ops<0x09, 0x09, 0x09, 0x09, 0x09, 0x26, 0x26>;
}

let Flow = ConditionalBranch in {
def S_CBRANCH_CDBGSYS          : SOPP<SoppJump>,                    Ops<0x17, 0x17, 0x17, 0x17, 0x17, 0x27,    _>;
def S_CBRANCH_CDBGUSER         : SOPP<SoppJump>,                    Ops<0x18, 0x18, 0x18, 0x18, 0x18, 0x28,    _>;
def S_CBRANCH_CDBGSYS_OR_USER  : SOPP<SoppJump>,                    Ops<0x19, 0x19, 0x19, 0x19, 0x19, 0x29,    _>;
def S_CBRANCH_CDBGSYS_AND_USER : SOPP<SoppJump>,                    Ops<0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x2a,    _>;
}

let Flow = ConditionalBranch, Uses = [EXEC], Defs = [EXEC] in {
def S_CBRANCH_I_FORK           : SOPK<SopkFork>,                    Ops<0x11, 0x11, 0x10, 0x10,    _,    _,    _>;
def S_CBRANCH_G_FORK           : SOP2_Fork,                         Ops<0x2b, 0x2b, 0x29, 0x29,    _,    _,    _>;
def S_CBRANCH_JOIN             : SOP1_Source<ScalarRegSource<I32>>, Ops<0x32, 0x32, 0x2e, 0x2e,    _,    _,    _>;
def S_SUBVECTOR_LOOP_BEGIN     : SOPK<SopkLoop>,                    Ops<   _,    _,    _,    _, 0x1b, 0x16,    _>;
def S_SUBVECTOR_LOOP_END       : SOPK<SopkLoop>,                    Ops<   _,    _,    _,    _, 0x1c, 0x17,    _>;
}

//--- Waits

//                                                              GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let hasSideEffects = true in {
def S_NOP                 : SOPP<SoppNumber>,               Ops<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>;
def S_SLEEP               : SOPP<SoppNumber>,               Ops<0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x03, 0x03>;
def S_SLEEP_VAR           : SOP1_Source<ScalarSource<I32>>, Ops<   _,    _,    _,    _,    _,    _, 0x58>;
def S_WAKEUP              : SOPP<SoppBare>,                 Ops<   _,    _, 0x03, 0x03, 0x03, 0x34, 0x34>;
def S_WAITCNT             : SOPP_Waitcnt,                   Ops<0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x09, 0x09>;
def S_WAITCNT_DEPCTR      : SOPP_Depctr,                    Ops<   _,    _,    _,    _, 0x23, 0x08, 0x08>, Since12<"s_wait_alu">;
def S_WAITCNT_VSCNT       : SOPK<SopkWait>,                 Ops<   _,    _,    _,    _, 0x17, 0x18,    _>;
def S_WAITCNT_VMCNT       : SOPK<SopkWait>,                 Ops<   _,    _,    _,    _, 0x18, 0x19,    _>;
def S_WAITCNT_EXPCNT      : SOPK<SopkWait>,                 Ops<   _,    _,    _,    _, 0x19, 0x1a,    _>;
def S_WAITCNT_LGKMCNT     : SOPK<SopkWait>,                 Ops<   _,    _,    _,    _, 0x1a, 0x1b,    _>;
def S_WAIT_LOADCNT        : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x40>;
def S_WAIT_STORECNT       : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x41>;
def S_WAIT_SAMPLECNT      : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x42>;
def S_WAIT_BVHCNT         : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x43>;
def S_WAIT_EXPCNT         : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x44>;
def S_WAIT_DSCNT          : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x46>;
def S_WAIT_KMCNT          : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x47>;
def S_WAIT_LOADCNT_DSCNT  : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x48>;
def S_WAIT_STORECNT_DSCNT : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _,    _, 0x49>;
def S_WAIT_EVENT          : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _,    _, 0x0b, 0x0b>;
def S_WAIT_IDLE           : SOPP<SoppBare>,                 Ops<   _,    _,    _,    _, 0x22, 0x0a, 0x0a>;
}

//--- Hints to the sequencer

//                                           GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
def S_DELAY_ALU     : SOPP<SoppDelay>,   Ops<   _,    _,    _,    _,    _, 0x07, 0x07>;
def S_CLAUSE        : SOPP<SoppHex>,     Ops<   _,    _,    _,    _, 0x21, 0x05, 0x05>;
def S_INST_PREFETCH : SOPP<SoppHex>,     Ops<   _,    _,    _,    _, 0x20, 0x04,    _>, Since11<"s_set_inst_prefetch_distance">;
def S_VERSION       : SOPK<SopkVersion>, Ops<   _,    _,    _,    _, 0x01, 0x01, 0x01>;

//--- Barriers

//                                                             GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let hasSideEffects = true in {
def S_BARRIER                : SOPP<SoppBare>,             Ops<0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x3d,    _>;
def S_BARRIER_SIGNAL         : SOP1_Source<ScalarBarrier>, Ops<   _,    _,    _,    _,    _,    _, 0x4e>;
def S_BARRIER_INIT           : SOP1_Source<ScalarBarrier>, Ops<   _,    _,    _,    _,    _,    _, 0x51>;
def S_BARRIER_JOIN           : SOP1_Source<ScalarBarrier>, Ops<   _,    _,    _,    _,    _,    _, 0x52>;
def S_BARRIER_WAIT           : SOPP<SoppNumber>,           Ops<   _,    _,    _,    _,    _,    _, 0x14>;
def S_GET_BARRIER_STATE      : SOP1_BarrierState,          Ops<   _,    _,    _,    _,    _,    _, 0x50>;
}

let Defs = [SCC], hasSideEffects = true in {
def S_BARRIER_SIGNAL_ISFIRST : SOP1_Source<ScalarBarrier>, Ops<   _,    _,    _,    _,    _,    _, 0x4f>;
def S_BARRIER_LEAVE          : SOPP<SoppBare>,             Ops<   _,    _,    _,    _,    _,    _, 0x15>;
}

//--- Messages, traps and traces

//                                             GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let Uses = [WaveExec, M0], hasSideEffects = true in {
def S_SENDMSG         : SOPP_Message,      Ops<0x10, 0x10, 0x10, 0x10, 0x10, 0x36, 0x36>;
def S_SENDMSGHALT     : SOPP_Message,      Ops<0x11, 0x11, 0x11, 0x11, 0x11, 0x37, 0x37>;
}

let Uses = [M0], hasSideEffects = true in
def S_TTRACEDATA      : SOPP<SoppBare>,    Ops<0x16, 0x16, 0x16, 0x16, 0x16, 0x3a, 0x3a>;

let hasSideEffects = true in {
def S_SENDMSG_RTN_B32 : SOP1_Message<I32>, Ops<   _,    _,    _,    _,    _, 0x4c, 0x4c>;
def S_SENDMSG_RTN_B64 : SOP1_Message<I64>, Ops<   _,    _,    _,    _,    _, 0x4d, 0x4d>;
def S_TRAP            : SOPP<SoppNumber>,  Ops<0x12, 0x12, 0x12, 0x12, 0x12, 0x10, 0x10>;
def S_TTRACEDATA_IMM  : SOPP<SoppHex>,     Ops<   _,    _,    _,    _, 0x28, 0x3b, 0x3b>;
def S_INCPERFLEVEL    : SOPP<SoppNumber>,  Ops<0x14, 0x14, 0x14, 0x14, 0x14, 0x38, 0x38>;
def S_DECPERFLEVEL    : SOPP<SoppNumber>,  Ops<0x15, 0x15, 0x15, 0x15, 0x15, 0x39, 0x39>;
def S_ICACHE_INV      : SOPP<SoppBare>,    Ops<0x13, 0x13, 0x13, 0x13, 0x13, 0x3c, 0x3c>;
}

//--- The state of a wave

//                                                           GFX6  GFX7  GFX8  GFX9 GFX10 GFX11 GFX12
let hasSideEffects = true in {
def S_SETKILL          : SOPP<SoppNumber>,               Ops<0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x01, 0x01>;
def S_SETHALT          : SOPP<SoppNumber>,               Ops<0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x02, 0x02>;
def S_SETPRIO          : SOPP<SoppNumber>,               Ops<0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x35, 0x35>;
}

let Defs = [SCC], hasSideEffects = true in
def S_ALLOC_VGPR       : SOP1_Source<ScalarSource<I32>>, Ops<   _,    _,    _,    _,    _,    _, 0x53>;

let Uses = [MODE], hasSideEffects = true in
def S_GETREG_B32       : SOPK<SopkGetReg>,               Ops<0x12, 0x12, 0x11, 0x11, 0x12, 0x11, 0x11>;

let Uses = [MODE], Defs = [MODE], hasSideEffects = true in {
def S_SETREG_B32       : SOPK<SopkSetReg>,               Ops<0x13, 0x13, 0x12, 0x12, 0x13, 0x12, 0x12>;
def S_SETREG_IMM32_B32 : SOPK<SopkSetRegImm>,            Ops<0x15, 0x15, 0x14, 0x14, 0x15, 0x13, 0x13>;
def S_SETVSKIP         : SOPC<I32>,                      Ops<0x10, 0x10, 0x10, 0x10,    _,    _,    _>;
def S_SET_GPR_IDX_OFF  : SOPP<SoppBare>,                 Ops<   _,    _, 0x1c, 0x1c,    _,    _,    _>;
}

let Uses = [MODE], Defs = [MODE] in {
def S_ROUND_MODE       : SOPP<SoppHex>,                  Ops<   _,    _,    _,    _, 0x24, 0x11, 0x11>;
def S_DENORM_MODE      : SOPP<SoppNumber>,               Ops<   _,    _,    _,    _, 0x25, 0x12, 0x12>;
}

let Uses = [M0, MODE], Defs = [M0, MODE], hasSideEffects = true in {
def S_SET_GPR_IDX_ON   : SOPC_GprIndex,                  Ops<   _,    _, 0x11, 0x11,    _,    _,    _>;
def S_SET_GPR_IDX_IDX  : SOP1_Source<ScalarSource<I32>>, Ops<   _,    _, 0x32, 0x32,    _,    _,    _>;
def S_SET_GPR_IDX_MODE : SOPP<SoppGprIndex>,             Ops<   _,    _, 0x1d, 0x1d,    _,    _,    _>;
}
