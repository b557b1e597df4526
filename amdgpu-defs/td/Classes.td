// The processors, registers, formats and families of AMD's GPUs, without any instruction.

#ifndef AMDGPU_CLASSES_TD
#define AMDGPU_CLASSES_TD

include "isa/Isa.td"

def AMDGPU : IsaDefinition {
  let Alignment = 4;
  let CommentMarkers = [";", "//"];
  let IntegerSuffixes = ["u", "l", "ll", "ul", "ull"];
  let RegisterRange = "[:]";
  let RegisterList = "[,]";
  let OperandQuotes = "|";
  let Nops = ["s_nop 0"];
  let Description = "Opcodes, encoder, decoder and assembly text for AMD's GPUs, GFX6 to GFX12.5";
  let License = "MIT OR Apache-2.0";
}

def MaxOperator : FoldOperator<"max", (max $x, $y)>;
def OrOperator  : FoldOperator<"or", (bor $x, $y)>;

include "Processors.td"
include "Registers.td"
include "Operands.td"
include "Tables.td"
include "AccessWidths.td"
include "Summaries.td"

include "formats/Memory.td"
include "formats/DS.td"
include "formats/CachePolicy.td"
include "formats/Buffer.td"
include "formats/Flat.td"
include "formats/Image.td"
include "formats/Tensor.td"

include "formats/Scalar.td"
include "formats/ScalarMemory.td"

include "formats/Vector.td"
include "formats/Packed.td"
include "formats/Matrix.td"
include "formats/WideMatrix.td"
include "formats/Dual.td"
include "formats/LongDual.td"
include "formats/Graphics.td"

include "Views.td"

#endif
