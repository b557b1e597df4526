// The vector ALU. formats/Vector.td says how to read a row.

// CDNA 3 and RDNA 2 dropped the unfused multiply-add in single precision.
defvar HasMadF32 = (not (or CDNA3, RDNA2));

// GFX10 wrote "no carry" into these names, and GFX11 takes the old ones again.
class ValuCarrylessNames<string old, string new> : Spelled<[Rename<GFX10Plus, new, true>, Alias<GFX11Plus, old>]>;

include "instructions/vector/Vop1.td"
include "instructions/vector/Vop2.td"
include "instructions/vector/Vop3.td"
include "instructions/vector/Conversions.td"
include "instructions/vector/Comparisons.td"
