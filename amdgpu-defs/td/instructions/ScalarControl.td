// Program control: jumps, waits, messages and the state of a wave.

//--- Jumps and calls

def S_GETPC_B64 : SOP1_Result<I64>, Ops<gfx6 = 0x1f, gfx8 = 0x1c, gfx10 = 0x1f, gfx11 = 0x47>, Since1250<"s_get_pc_i64">;

let Flow = Branch in {
def S_BRANCH     : SOPP<SoppJump>,                 Ops<gfx6 = 0x02, gfx11 = 0x20>;
def S_SETPC_B64  : SOP1_Source<ScalarReg<I64>>,    Ops<gfx6 = 0x20, gfx8 = 0x1d, gfx10 = 0x20, gfx11 = 0x48>, Since1250<"s_set_pc_i64">;
def S_ADD_PC_I64 : SOP1_Source<ScalarSource<S64>>, Ops<gfx1250 = 0x4b>;
}

let Flow = Call in {
def S_SWAPPC_B64 : SOP1<I64>,      Ops<gfx6 = 0x21, gfx8 = 0x1e, gfx10 = 0x21, gfx11 = 0x49>, Since1250<"s_swap_pc_i64">;
def S_CALL_B64   : SOPK<SopkCall>, Ops<gfx9 = 0x15, gfx10 = 0x16, gfx11 = 0x14>,              Since1250<"s_call_i64">;
}

let Flow = Return, hasSideEffects = true in {
def S_RFE_B64         : SOP1_Source<ScalarReg<I64>>, Ops<gfx6 = 0x22, gfx8 = 0x1f, gfx10 = 0x22, gfx11 = 0x4a>, Since1250<"s_rfe_i64">;
def S_RFE_RESTORE_B64 : SOP2_Sources<I64, I32>,      Ops<gfx8 = 0x2b, gfx10 = _>;
}

let Flow = End, hasSideEffects = true in {
def S_ENDPGM                 : SOPP<SoppEnd>,  Ops<gfx6 = 0x01, gfx11 = 0x30>;
def S_ENDPGM_SAVED           : SOPP<SoppBare>, Ops<gfx8 = 0x1b, gfx11 = 0x31>;
def S_ENDPGM_ORDERED_PS_DONE : SOPP<SoppBare>, Ops<gfx9 = 0x1e, gfx11 = 0x32, gfx12 = _>;
def S_CODE_END               : SOPP<SoppBare>, Ops<gfx10 = 0x1f>;
}

//--- Conditional jumps

let Flow = ConditionalBranch, Uses = [SCC] in {
def S_CBRANCH_SCC0 : SOPP<SoppJump>, Ops<gfx6 = 0x04, gfx11 = 0x21>;
def S_CBRANCH_SCC1 : SOPP<SoppJump>, Ops<gfx6 = 0x05, gfx11 = 0x22>;
}

let Flow = ConditionalBranch, Uses = [WaveVcc] in {
def S_CBRANCH_VCCZ  : SOPP<SoppJump>, Ops<gfx6 = 0x06, gfx11 = 0x23>;
def S_CBRANCH_VCCNZ : SOPP<SoppJump>, Ops<gfx6 = 0x07, gfx11 = 0x24>;
}

let Flow = ConditionalBranch, Uses = [WaveExec] in {
def S_CBRANCH_EXECZ  : SOPP<SoppJump>, Ops<gfx6 = 0x08, gfx11 = 0x25>;
def S_CBRANCH_EXECNZ : SOPP<SoppJump>, Ops<gfx6 = 0x09, gfx11 = 0x26>;
}

let Flow = ConditionalBranch in {
def S_CBRANCH_CDBGSYS          : SOPP<SoppJump>, Ops<gfx6 = 0x17, gfx11 = 0x27, gfx12 = _>;
def S_CBRANCH_CDBGUSER         : SOPP<SoppJump>, Ops<gfx6 = 0x18, gfx11 = 0x28, gfx12 = _>;
def S_CBRANCH_CDBGSYS_OR_USER  : SOPP<SoppJump>, Ops<gfx6 = 0x19, gfx11 = 0x29, gfx12 = _>;
def S_CBRANCH_CDBGSYS_AND_USER : SOPP<SoppJump>, Ops<gfx6 = 0x1a, gfx11 = 0x2a, gfx12 = _>;
}

let Flow = ConditionalBranch, Uses = [EXEC], Defs = [EXEC] in {
def S_CBRANCH_I_FORK       : SOPK<SopkFork>,                    Ops<gfx6 = 0x11, gfx8 = 0x10, gfx10 = _>;
def S_CBRANCH_G_FORK       : SOP2_Fork,                         Ops<gfx6 = 0x2b, gfx8 = 0x29, gfx10 = _>;
def S_CBRANCH_JOIN         : SOP1_Source<ScalarRegSource<I32>>, Ops<gfx6 = 0x32, gfx8 = 0x2e, gfx10 = _>;
def S_SUBVECTOR_LOOP_BEGIN : SOPK<SopkLoop>,                    Ops<gfx10 = 0x1b, gfx11 = 0x16, gfx12 = _>;
def S_SUBVECTOR_LOOP_END   : SOPK<SopkLoop>,                    Ops<gfx10 = 0x1c, gfx11 = 0x17, gfx12 = _>;
}

//--- Waits

let hasSideEffects = true in {
def S_NOP                 : SOPP<SoppNumber>,               Ops<gfx6 = 0x00>;
def S_SLEEP               : SOPP<SoppNumber>,               Ops<gfx6 = 0x0e, gfx11 = 0x03>;
def S_SLEEP_VAR           : SOP1_Source<ScalarSource<I32>>, Ops<gfx12 = 0x58>;
def S_MONITOR_SLEEP       : SOPP<SoppNumber>,               Ops<gfx1250 = 0x04>;
def S_WAKEUP              : SOPP<SoppBare>,                 Ops<gfx8 = 0x03, gfx11 = 0x34>;
def S_WAITCNT             : SOPP_Waitcnt,                   Ops<gfx6 = 0x0c, gfx11 = 0x09, gfx1250 = _>;
def S_WAITCNT_DEPCTR      : SOPP_Depctr,                    Ops<gfx10 = 0x23, gfx11 = 0x08>, Since12<"s_wait_alu">;
def S_WAITCNT_VSCNT       : SOPK<SopkWait>,                 Ops<gfx10 = 0x17, gfx11 = 0x18, gfx12 = _>;
def S_WAITCNT_VMCNT       : SOPK<SopkWait>,                 Ops<gfx10 = 0x18, gfx11 = 0x19, gfx12 = _>;
def S_WAITCNT_EXPCNT      : SOPK<SopkWait>,                 Ops<gfx10 = 0x19, gfx11 = 0x1a, gfx12 = _>;
def S_WAITCNT_LGKMCNT     : SOPK<SopkWait>,                 Ops<gfx10 = 0x1a, gfx11 = 0x1b, gfx12 = _>;
def S_WAIT_LOADCNT        : SOPP<SoppHex>,                  Ops<gfx12 = 0x40>;
def S_WAIT_STORECNT       : SOPP<SoppHex>,                  Ops<gfx12 = 0x41>;
def S_WAIT_SAMPLECNT      : SOPP<SoppHex>,                  Ops<gfx12 = 0x42, gfx1250 = _>;
def S_WAIT_BVHCNT         : SOPP<SoppHex>,                  Ops<gfx12 = 0x43, gfx1250 = _>;
def S_WAIT_EXPCNT         : SOPP<SoppHex>,                  Ops<gfx12 = 0x44, gfx1250 = _>;
def S_WAIT_DSCNT          : SOPP<SoppHex>,                  Ops<gfx12 = 0x46>;
def S_WAIT_KMCNT          : SOPP<SoppHex>,                  Ops<gfx12 = 0x47>;
def S_WAIT_XCNT           : SOPP<SoppHex>,                  Ops<gfx1250 = 0x45>;
def S_WAIT_ASYNCCNT       : SOPP<SoppHex>,                  Ops<gfx1250 = 0x4a>;
def S_WAIT_TENSORCNT      : SOPP<SoppHex>,                  Ops<gfx1250 = 0x4b>;
def S_WAIT_LOADCNT_DSCNT  : SOPP<SoppHex>,                  Ops<gfx12 = 0x48>;
def S_WAIT_STORECNT_DSCNT : SOPP<SoppHex>,                  Ops<gfx12 = 0x49>;
def S_WAIT_EVENT          : SOPP<SoppHex>,                  Ops<gfx11 = 0x0b, gfx1250 = _>;
def S_WAIT_IDLE           : SOPP<SoppBare>,                 Ops<gfx10 = 0x22, gfx11 = 0x0a>;
}

//--- Hints to the sequencer

def S_DELAY_ALU     : SOPP<SoppDelay>,   Ops<gfx11 = 0x07>;
def S_CLAUSE        : SOPP<SoppHex>,     Ops<gfx10 = 0x21, gfx11 = 0x05>;
def S_INST_PREFETCH : SOPP<SoppHex>,     Ops<gfx10 = 0x20, gfx11 = 0x04, gfx12 = _>, Since11<"s_set_inst_prefetch_distance">;
def S_VERSION       : SOPK<SopkVersion>, Ops<gfx10 = 0x01>;

//--- Barriers

let hasSideEffects = true in {
def S_BARRIER           : SOPP<SoppBare>,             Ops<gfx6 = 0x0a, gfx11 = 0x3d, gfx12 = _>;
def S_BARRIER_SIGNAL    : SOP1_Source<ScalarBarrier>, Ops<gfx12 = 0x4e>;
def S_BARRIER_INIT      : SOP1_Source<ScalarBarrier>, Ops<gfx12 = 0x51>;
def S_BARRIER_JOIN      : SOP1_Source<ScalarBarrier>, Ops<gfx12 = 0x52>;
def S_WAKEUP_BARRIER    : SOP1_Source<ScalarBarrier>, Ops<gfx1250 = 0x57>;
def S_BARRIER_WAIT      : SOPP<SoppNumber>,           Ops<gfx12 = 0x14>;
def S_GET_BARRIER_STATE : SOP1_BarrierState,          Ops<gfx12 = 0x50>;
}

let Defs = [SCC], hasSideEffects = true in {
def S_BARRIER_SIGNAL_ISFIRST : SOP1_Source<ScalarBarrier>, Ops<gfx12 = 0x4f>;
def S_BARRIER_LEAVE          : SOPP<SoppBare>,             Ops<gfx12 = 0x15>;
}

//--- Messages, traps and traces

let Uses = [WaveExec, M0], hasSideEffects = true in {
def S_SENDMSG     : SOPP_Message, Ops<gfx6 = 0x10, gfx11 = 0x36>;
def S_SENDMSGHALT : SOPP_Message, Ops<gfx6 = 0x11, gfx11 = 0x37>;
}

let Uses = [M0], hasSideEffects = true in
def S_TTRACEDATA : SOPP<SoppBare>, Ops<gfx6 = 0x16, gfx11 = 0x3a>;

let hasSideEffects = true in {
def S_SENDMSG_RTN_B32 : SOP1_Message<I32>, Ops<gfx11 = 0x4c>;
def S_SENDMSG_RTN_B64 : SOP1_Message<I64>, Ops<gfx11 = 0x4d>;
def S_TRAP            : SOPP<SoppNumber>,  Ops<gfx6 = 0x12, gfx11 = 0x10>;
def S_TTRACEDATA_IMM  : SOPP<SoppHex>,     Ops<gfx10 = 0x28, gfx11 = 0x3b>;
def S_INCPERFLEVEL    : SOPP<SoppNumber>,  Ops<gfx6 = 0x14, gfx11 = 0x38>;
def S_DECPERFLEVEL    : SOPP<SoppNumber>,  Ops<gfx6 = 0x15, gfx11 = 0x39>;
def S_ICACHE_INV      : SOPP<SoppBare>,    Ops<gfx6 = 0x13, gfx11 = 0x3c>;
}

//--- The state of a wave

let hasSideEffects = true in {
def S_SETKILL               : SOPP<SoppNumber>, Ops<gfx6 = 0x0b, gfx11 = 0x01, gfx1250 = _>;
def S_SETHALT               : SOPP<SoppNumber>, Ops<gfx6 = 0x0d, gfx11 = 0x02>;
def S_SETPRIO               : SOPP<SoppNumber>, Ops<gfx6 = 0x0f, gfx11 = 0x35>;
def S_SETPRIO_INC_WG        : SOPP<SoppNumber>, Ops<gfx1250 = 0x3e>;
def S_GET_SHADER_CYCLES_U64 : SOP1_Result<I64>, Ops<gfx1250 = 0x06>;
}

let Defs = [SCC], hasSideEffects = true in
def S_ALLOC_VGPR : SOP1_Source<ScalarSource<I32>>, Ops<gfx12 = 0x53>;

let Uses = [MODE], hasSideEffects = true in
def S_GETREG_B32 : SOPK<SopkGetReg>, Ops<gfx6 = 0x12, gfx8 = 0x11, gfx10 = 0x12, gfx11 = 0x11>;

let Uses = [MODE], Defs = [MODE], hasSideEffects = true in {
def S_SETREG_B32       : SOPK<SopkSetReg>,    Ops<gfx6 = 0x13, gfx8 = 0x12, gfx10 = 0x13, gfx11 = 0x12>;
def S_SETREG_IMM32_B32 : SOPK<SopkSetRegImm>, Ops<gfx6 = 0x15, gfx8 = 0x14, gfx10 = 0x15, gfx11 = 0x13>;
def S_SETVSKIP         : SOPC<I32>,           Ops<gfx6 = 0x10, gfx10 = _>;
def S_SET_GPR_IDX_OFF  : SOPP<SoppBare>,      Ops<gfx8 = 0x1c, gfx10 = _>;
def S_SET_VGPR_MSB     : SOPP<SoppNumber>,    Ops<gfx1250 = 0x06>;
}

let Uses = [MODE], Defs = [MODE] in {
def S_ROUND_MODE  : SOPP<SoppHex>,    Ops<gfx10 = 0x24, gfx11 = 0x11>;
def S_DENORM_MODE : SOPP<SoppNumber>, Ops<gfx10 = 0x25, gfx11 = 0x12>;
}

let Uses = [M0, MODE], Defs = [M0, MODE], hasSideEffects = true in {
def S_SET_GPR_IDX_ON   : SOPC_GprIndex,                  Ops<gfx8 = 0x11, gfx10 = _>;
def S_SET_GPR_IDX_IDX  : SOP1_Source<ScalarSource<I32>>, Ops<gfx8 = 0x32, gfx10 = _>;
def S_SET_GPR_IDX_MODE : SOPP<SoppGprIndex>,             Ops<gfx8 = 0x1d, gfx10 = _>;
}
