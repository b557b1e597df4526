// AMD's GPU instruction sets, GFX6 to GFX12.5: every instruction.

#ifndef AMDGPU_TD
#define AMDGPU_TD

include "Classes.td"

include "instructions/DS.td"
include "instructions/Buffer.td"
include "instructions/Flat.td"
include "instructions/Image.td"
include "instructions/Tensor.td"

include "instructions/Scalar.td"
include "instructions/ScalarMemory.td"

include "instructions/Vector.td"
include "instructions/Packed.td"
include "instructions/Matrix.td"
include "instructions/Dual.td"
include "instructions/Graphics.td"

#endif
