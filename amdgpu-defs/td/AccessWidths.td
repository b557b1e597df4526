// The bits that a memory operation moves for each lane, which its name tells.

// The names that have one of `parts`.
class NamesOfWidth<int width, list<string> parts> {
  int Bits = width;
  list<string> Parts = parts;
}

// The first that applies counts. With 0, the width lies in a descriptor, a mask, a mode or the hardware's own state.
defvar NamedWidths = [
  NamesOfWidth<0,   ["FORMAT", "IMAGE", "_BLOCK", "TENSOR", "GWS", "BVH", "GS_REG", "ORDERED_COUNT", "LOAD_TR_", "EXP",
                     "LDS_PARAM", "LDS_DIRECT", "INTERP"]>,
  NamesOfWidth<128, ["READ2_B64", "WRITE2_B64", "2ST64_B64", "XCHG2_RTN_B64", "2ST64_RTN_B64", "_B128", "DWORDX4"]>,
  NamesOfWidth<512, ["DWORDX16"]>,
  NamesOfWidth<256, ["DWORDX8"]>,
  NamesOfWidth<96,  ["DWORDX3", "_B96"]>,
  NamesOfWidth<64,  ["READ2", "WRITE2", "XCHG2", "DWORDX2", "_X2", "_B64", "_U64", "_I64", "_F64"]>,
  NamesOfWidth<8,   ["BYTE", "_B8", "_U8", "_I8"]>,
  NamesOfWidth<16,  ["SHORT", "_B16", "_U16", "_I16"]>,
  NamesOfWidth<32,  [""]>,
];

class AccessWidthOf<string name> {
  int Bits = !head(!filter(row, NamedWidths, !size(!filter(part, row.Parts, !ge(!find(name, part), 0))))).Bits;
}
