// The data and the address of an image instruction. Their widths follow from its other fields.

//--- Data

// What an instruction does with `vdata`, and which of the optional operands it has.
class ImageAccess<bit d16, bit sampler = false> {
  bit HasD16 = d16;
  bit HasSampler = sampler;
  // Whether GFX12 encodes it as VSAMPLE.
  bit IsSample = sampler;
  bit ReadsData = false;
  bit WritesData = true;
  dag Components = (max (popcount $dmask), 1);
  // Whether `vdata` is a new value and one to compare with, of which the old value replaces the first.
  bit Compares = false;
  CachePolicy Hint = LoadHint;
  list<Rule> Rules = [];
}

class ImageStore<bit d16> : ImageAccess<d16> {
  let ReadsData = true;
  let WritesData = false;
  let Hint = StoreHint;
}

class ImageAtomic<Rule dmask> : ImageAccess<false> {
  let ReadsData = true;
  let Hint = AtomicHint;
  let Rules = [dmask];
}
def ImageUpdate : ImageAtomic<Rule<(one_of $dmask, 0x1, 0x3), "dmask must be 0x1 for 32 bits or 0x3 for 64">>;
// LLVM takes the status register of `tfe` for the value to compare, and assembles that with 0x1.
def ImageCompareSwap : ImageAtomic<Rule<(or (one_of $dmask, 0x3, 0xf), (and (eq $dmask, 0x1), $tfe)),
                                        "dmask must be 0x3 for 32 bits or 0xf for 64">> {
  let Compares = true;
}

// A gather returns one component of four texels.
class ImageOneComponent<dag when>
    : Rule<(implies when, (eq (popcount $dmask), 1)), "dmask must choose one component: 0x1, 0x2, 0x4 or 0x8">;

def ImageGather : ImageAccess<true, sampler = true> {
  let Components = (expr 4);
  let Rules = [ImageOneComponent<Always>];
}

// On GFX10 this loads one sample. Later it gathers four.
def ImageMultisampleLoad : ImageAccess<true> {
  let IsSample = true;
  let Components = (cond GFX10, (max (popcount $dmask), 1), 4);
  let Rules = [ImageOneComponent<GFX11Plus>, Rule<(ge $dim, 6), "dim must be 2D_MSAA or 2D_MSAA_ARRAY">];
}

// Two 16-bit components share a register, and `tfe` adds one for the status.
class ImageData<dag components> : Select<
  (add (cond UnpackedD16, components, (shr (add components, $d16), $d16)), $tfe),
  [Invalid] # !foreach(count, [1, 2, 3, 4, 5], DataRegs<count>)>;

// With `r128`, the text still names eight registers.
def ImageDescriptor : AccessedPart<(cond (and (has "r128"), $r128), 4, 8), Holding<V8I32, Sgprs<8>>>;
// That of a sampler, or of a bounding volume hierarchy.
def ImageShortDescriptor : Holding<V4I32, Sgprs<4>>;

//--- Dimensions

class ImageShape<string name, int coordinates, int axes> {
  string Name = name;
  int Coordinates = coordinates;
  // The coordinates that have derivatives.
  int Axes = axes;
}

// In the order of their codes.
defvar ImageShapes = [
  ImageShape<"1D",            1, 1>,
  ImageShape<"2D",            2, 2>,
  ImageShape<"3D",            3, 3>,
  ImageShape<"CUBE",          3, 2>,
  ImageShape<"1D_ARRAY",      2, 1>,
  ImageShape<"2D_ARRAY",      3, 2>,
  ImageShape<"2D_MSAA",       3, 2>,
  ImageShape<"2D_MSAA_ARRAY", 4, 2>];

class ImageDimNames<string prefix> : Keywords<!foreach(shape, ImageShapes, prefix # shape.Name)>;
def ImageDim : AnyOf<[ImageDimNames<"SQ_RSRC_IMG_">, ImageDimNames<"">]>;

//--- Addresses

defvar ImageAddressNames = ["vaddr"] # !foreach(i, !range(1, 12), "vaddr" # i);

class ImageAddressOperands<list<Type> types> {
  dag Operands = !dag(ins, types, !foreach(i, !range(types), ImageAddressNames[i]));
}

// An address of `count` registers, which lies between `fewest` and `most`.
class ImageAddress<dag count, int fewest, int most> {
  dag Count = count;
  int Fewest = fewest;
  int Most = most;
  // Tuples are accepted up to the next of the sizes that were once the only ones.
  int Roomiest = !cond(!le(most, 4): 4, !le(most, 8): 8, true: most);
}

// In order: `extras` (offset, bias and depth to compare), two derivatives of `derivativeBits` for each axis, the
// coordinates, and a level (mip, LOD or clamp). With `a16`, the coordinates and the level take half a register each.
class ImageTexelAddress<int most, int level, int extras = 0, int derivativeBits = 0> : ImageAddress<
  (lookup (cat $a16, $dim), !listflatten(!foreach(a16, [0, 1], !foreach(shape, ImageShapes,
    !add(extras, !mul(2, !div(!add(!mul(shape.Axes, derivativeBits), 16), 32)),
         !srl(!add(shape.Coordinates, level, a16), a16)))))),
  !add(extras, !if(derivativeBits, 2, 1)), most>;

// The longest is that of a 3D image.
class ImageSampleAddress<int level, int extras, int derivativeBits>
    : ImageTexelAddress<!add(extras, !cond(!eq(derivativeBits, 32): 6, !eq(derivativeBits, 16): 4, true: 0), 3, level),
                        level, extras, derivativeBits>;

def ImageLevelAddress : ImageAddress<(expr 1), 1, 1>;

// Before GFX10 the dimension is in the descriptor, so the bytes give only the least width.
class ImageOpenTuple<ImageAddress address> : AnyOf<
  [Regs<VGPR, address.Fewest, limit = 256, atLeast = true>] #
  !foreach(count, !range(!add(address.Fewest, 1), !add(address.Roomiest, 1)), Vgprs<count>)>;

// The whole address in consecutive registers. Eight are accepted in place of five, six or seven.
class ImageTuple<ImageAddress address> : Select<address.Count, !foreach(count, !range(!add(address.Roomiest, 1)),
  !cond(!lt(count, address.Fewest): Invalid,
        !and(!ge(count, 5), !le(count, 7)): AnyOf<[Vgprs<count>, Vgprs<8>]>,
        true: Vgprs<count>))>;

// The address as a list of up to `slots` single registers. With `spill`, the last slot is a tuple of all that remain.
class ImageList<ImageAddress address, int slots, bit spill> {
  defvar used = !if(!lt(slots, address.Most), slots, address.Most);
  defvar counts = !range(!add(!if(spill, address.Most, used), 1));

  list<Type> Types = !foreach(slot, !range(used),
    !if(!and(!lt(slot, address.Fewest), !or(!lt(!add(slot, 1), used), !eq(address.Most, 1))), VReg_32,
        Select<address.Count, !foreach(count, counts,
          !cond(!le(count, slot): Absent, !lt(!add(slot, 1), used): VReg_32, true: Vgprs<!sub(count, slot)>))>));
}
