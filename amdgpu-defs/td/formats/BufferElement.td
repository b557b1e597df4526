// The `format` operand of the typed buffer instructions: how an element lies in memory.
//
// Before GFX10 its code is {numeric format, data format}. From GFX10 on, the code counts the pairs that exist.

//--- The table

// How the bits of a component become a number. The index is the code.
defvar ElementNumerics = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "RESERVED_6", "FLOAT"];

defvar ElementFixed = [0, 1, 2, 3, 4, 5];
defvar ElementAny   = [0, 1, 2, 3, 4, 5, 7];
defvar ElementWide  = [4, 5, 7];

// The widths of the components, and the numeric formats that they take on GFX10 and from GFX11 on.
class ElementLayout<string name, list<int> gfx10, list<int> gfx11 = gfx10> {
  string Name = name;
  list<int> OnGFX10 = gfx10;
  list<int> OnGFX11 = gfx11;
}

// The data formats. The index is the code.
defvar ElementLayouts = [
  ElementLayout<"INVALID",     [0]>,
  ElementLayout<"8",           ElementFixed>,
  ElementLayout<"16",          ElementAny>,
  ElementLayout<"8_8",         ElementFixed>,
  ElementLayout<"32",          ElementWide>,
  ElementLayout<"16_16",       ElementAny>,
  ElementLayout<"10_11_11",    ElementAny,   [7]>,
  ElementLayout<"11_11_10",    ElementAny,   [7]>,
  ElementLayout<"10_10_10_2",  ElementFixed, [0, 1, 4, 5]>,
  ElementLayout<"2_10_10_10",  ElementFixed>,
  ElementLayout<"8_8_8_8",     ElementFixed>,
  ElementLayout<"32_32",       ElementWide>,
  ElementLayout<"16_16_16_16", ElementAny>,
  ElementLayout<"32_32_32",    ElementWide>,
  ElementLayout<"32_32_32_32", ElementWide>,
  ElementLayout<"RESERVED_15", []>,
];

//--- Types

// The pairs that a generation has, from the numeric formats of each data format.
class ElementPairs<list<list<int>> numerics> {
  // For each unified code, the code {numeric, data}.
  list<int> Split = !listflatten(!foreach(data, !range(numerics),
                                          !foreach(numeric, numerics[data], !or(!shl(numeric, 4), data))));
  list<string> Texts = !foreach(pair, Split,
    !strconcat("BUF_FMT_", ElementLayouts[!and(pair, 15)].Name, !if(pair, !strconcat("_", ElementNumerics[!srl(pair, 4)]), "")));
  // The other way; -1 where there is no such pair.
  list<int> Unified = !foreach(pair, !range(128), !head(!filter(i, !range(Split), !eq(Split[i], pair)) # [-1]));
}
def ElementPairsGFX10 : ElementPairs<!foreach(layout, ElementLayouts, layout.OnGFX10)>;
def ElementPairsGFX11 : ElementPairs<!foreach(layout, ElementLayouts, layout.OnGFX11)>;

// Every generation gives the operand the unified names, so that it means the same when it moves between them.
def ElementName : If<GFX11Plus, Keywords<ElementPairsGFX11.Texts>,
                  If<(expr GFX10), Keywords<ElementPairsGFX10.Texts>,
                     Names<!foreach(i, !range(ElementPairsGFX10.Split),
                                    Name<ElementPairsGFX10.Texts[i], ElementPairsGFX10.Split[i]>)>>>;

// The default is BUF_FMT_8_UNORM.
def ElementFormat : Default<AnyOf<[ElementName, Int<7>]>, 1>;

def ElementDataName : Keywords<!foreach(layout, ElementLayouts, "BUF_DATA_FORMAT_" # layout.Name)>;
def ElementNumericName : AnyOf<[
  Names<[Name<"BUF_NUM_FORMAT_SNORM_OGL", 6, GFX6To7>]>,
  Names<!foreach(i, !range(ElementNumerics),
                 Name<!strconcat("BUF_NUM_FORMAT_", ElementNumerics[i]), i, !if(!eq(i, 6), GFX8To9, Always)>)>]>;

//--- Text

// [DATA], [NUMERIC], or both in either order. A half that has its default is not printed.
class ElementHalvesText<dag data, dag numeric> {
  defvar dataName = (as ElementDataName, data);
  defvar numericName = (as ElementNumericName, numeric);
  dag Syntax = (seq "[", (first (seq (prefer (ne data, 1)), dataName, (opt ",", numericName)),
                                (seq numericName, (hidden ",", dataName))), "]");
}

defvar ElementData    = (slice $format, 3, 0);
defvar ElementNumeric = (slice $format, 6, 4);

// From GFX10 on, the halves are read into these, and then looked up.
defvar ElementLocals = (ins Default<Int<4>, 1>:$dfmt, Default<Int<3>>:$nfmt);

class ElementUnifiedText<ElementPairs pairs> {
  defvar unified = (lookup (cat $nfmt, $dfmt), pairs.Unified);
  dag Syntax = (first (seq "[", ElementName:$format, "]"),
                      Int<7>:$format,
                      (seq ElementHalvesText<(cat $dfmt), (cat $nfmt)>.Syntax,
                           (require (ge unified, 0), "this processor has no format with these data and numeric formats"),
                           (derive $format, unified)));
}

defvar ElementText = (opt " format:",
  (cond GFX11Plus, ElementUnifiedText<ElementPairsGFX11>.Syntax,
        GFX10,     ElementUnifiedText<ElementPairsGFX10>.Syntax,
                   (first ElementHalvesText<ElementData, ElementNumeric>.Syntax, Int<7>:$format)),
  Loose);

// The older spelling, which stands before `soffset`.
defvar ElementOlderText = (cond
  GFX10Plus, (seq "format:", Int<7>:$format, Loose),
             (anyorder "", (hidden "dfmt:", (as Int<4>, ElementData), Loose),
                           (hidden "nfmt:", (as Int<3>, ElementNumeric), Loose)));
