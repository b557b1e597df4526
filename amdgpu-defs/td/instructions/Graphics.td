// Exports and attribute interpolation.

//                    GFX6     7     8     9    10    11    12
def EXP : Export, Ops<0x3e, 0x3e, 0x31, 0x31, 0x3e, 0x3e, 0x3e>, Since12<"export">;

//--- Interpolation from the local data share

def V_INTERP_P1_F32  : VINTRP,                     Ops<0, 0, 0, 0, 0, _, _>;
def V_INTERP_P2_F32  : VINTRP<accumulates = true>, Ops<1, 1, 1, 1, 1, _, _>;
def V_INTERP_MOV_F32 : VINTRP<moves = true>,       Ops<2, 2, 2, 2, 2, _, _>;

def V_INTERP_P1LL_F16      : Interp16<F32>,                               Ops<_, _, 0x274, 0x274, 0x342, _, _>;
def V_INTERP_P1LV_F16      : Interp16<F32, [F16]>,                        Ops<_, _, 0x275, 0x275, 0x343, _, _>;
def V_INTERP_P2_F16        : Interp16<F16, [F32], selects = (expr GFX9)>, Ops<_, _, 0x276, 0x277, 0x35a, _, _>;
def V_INTERP_P2_LEGACY_F16 : Interp16<F16, [F32]>,                        Ops<_, _,     _, 0x276,     _, _, _>;

//--- Loads from the local data share

def LDS_PARAM_LOAD  : LDSDIR<attribute = true>,  Ops<_, _, _, _, _, 0, 0>, Since12<"ds_param_load">;
def LDS_DIRECT_LOAD : LDSDIR<attribute = false>, Ops<_, _, _, _, _, 1, 1>, Since12<"ds_direct_load">;

//--- Interpolation in registers: the kinds of the result, the attribute and the addend

def V_INTERP_P10_F32         : VINTERP<F32, F32, F32>,                   Ops<_, _, _, _, _, 0, 0>;
def V_INTERP_P2_NEW_F32      : VINTERP<F32, F32, F32>,                   Ops<_, _, _, _, _, 1, 1>,
                               Since11<"v_interp_p2_f32">;
def V_INTERP_P10_F16_F32     : VINTERP<F32, F16, F16>,                   Ops<_, _, _, _, _, 2, 2>;
def V_INTERP_P2_F16_F32      : VINTERP<F16, F16, F32>,                   Ops<_, _, _, _, _, 3, 3>;
def V_INTERP_P10_RTZ_F16_F32 : VINTERP<F32, F16, F16, truncates = true>, Ops<_, _, _, _, _, 4, 4>;
def V_INTERP_P2_RTZ_F16_F32  : VINTERP<F16, F16, F32, truncates = true>, Ops<_, _, _, _, _, 5, 5>;
