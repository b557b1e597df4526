// Exports and attribute interpolation.

def EXP : Export, Ops<gfx6 = 0x3e, gfx8 = 0x31, gfx10 = 0x3e, gfx1250 = _>, Since12<"export">;

//--- Interpolation from the local data share

def V_INTERP_P1_F32  : VINTRP,                     Ops<gfx6 = 0, gfx11 = _>;
def V_INTERP_P2_F32  : VINTRP<accumulates = true>, Ops<gfx6 = 1, gfx11 = _>;
def V_INTERP_MOV_F32 : VINTRP<moves = true>,       Ops<gfx6 = 2, gfx11 = _>;

def V_INTERP_P1LL_F16      : Interp16<F32>,                               Ops<gfx8 = 0x274, gfx10 = 0x342, gfx11 = _>;
def V_INTERP_P1LV_F16      : Interp16<F32, [F16]>,                        Ops<gfx8 = 0x275, gfx10 = 0x343, gfx11 = _>;
def V_INTERP_P2_F16        : Interp16<F16, [F32], selects = (expr GFX9)>, Ops<gfx8 = 0x276, gfx9 = 0x277, gfx10 = 0x35a, gfx11 = _>;
def V_INTERP_P2_LEGACY_F16 : Interp16<F16, [F32]>,                        Ops<gfx9 = 0x276, gfx10 = _>;

//--- Loads from the local data share

def LDS_PARAM_LOAD  : LDSDIR<attribute = true>,  Ops<gfx11 = 0, gfx1250 = _>, Since12<"ds_param_load">;
def LDS_DIRECT_LOAD : LDSDIR<attribute = false>, Ops<gfx11 = 1, gfx1250 = _>, Since12<"ds_direct_load">;

//--- Interpolation in registers: the kinds of the result, the attribute and the addend

def V_INTERP_P10_F32         : VINTERP<F32, F32, F32>,                   Ops<gfx11 = 0>;
def V_INTERP_P2_NEW_F32      : VINTERP<F32, F32, F32>,                   Ops<gfx11 = 1>, Since11<"v_interp_p2_f32">;
def V_INTERP_P10_F16_F32     : VINTERP<F32, F16, F16>,                   Ops<gfx11 = 2>;
def V_INTERP_P2_F16_F32      : VINTERP<F16, F16, F32>,                   Ops<gfx11 = 3>;
def V_INTERP_P10_RTZ_F16_F32 : VINTERP<F32, F16, F16, truncates = true>, Ops<gfx11 = 4>;
def V_INTERP_P2_RTZ_F16_F32  : VINTERP<F16, F16, F32, truncates = true>, Ops<gfx11 = 5>;
