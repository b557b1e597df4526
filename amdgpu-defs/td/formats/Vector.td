// The vector ALU: VOP1, VOP2, VOPC and VOP3.

include "formats/Modifiers.td"
include "formats/Dpp.td"
