// The formats and families of image instructions.

include "formats/ImageOperands.td"
include "formats/ImageLayouts.td"

//--- Text

class ImageListText<list<Type> slots> {
  dag Syntax = (seq "[", $vaddr, !foreach(i, !range(1, !size(slots)),
    !setdagop((seq ", ", (operand ImageAddressNames[i])), !if(!isa<Select>(slots[i]), opt, seq))), "]");
}

// From GFX10 on, brackets hold a list of addresses and never spell a tuple.
defvar ImageTupleText = (cond GFX6To9, $vaddr,
  (first (seq (prefer Never), "[", $vaddr, "]"),
         (seq (prefer Never), "[", (require Never, "this list of registers does not match dim and a16")),
         $vaddr));

// LLVM prints two spaces before a sample with non-sequential addresses, and people compare listings.
defvar ImageLeadText = (cond (and GFX10To11, (has "ssamp"), (has "vaddr1")), "  ", " ");

// A sample whose result nobody wants has `off` for its data, and the bytes of v0.
defvar ImageDataText = (cond (and GFX10Plus, (has "ssamp")),
                             (first (seq (prefer Never), "off", (fix $vdata, 0)), $vdata), $vdata);

class ImageFlagText<string name> {
  dag Syntax = (seq Loose, NamedBit<name>.Syntax);
}

class ImageModifierText<dag cachePolicy> {
  dag Syntax = (seq Loose, (opt " dmask:", $dmask),
                    (cond GFX10Plus, (first (seq Loose, " dim:", $dim),
                                            (require Never, "the dimension is missing; add one such as dim:2D"))),
                    ImageFlagText<"unorm">.Syntax,
                    Loose, cachePolicy,
                    (cond (not GFX9), ImageFlagText<"r128">.Syntax),
                    (cond GFX9Plus, ImageFlagText<"a16">.Syntax),
                    !foreach(name, ["tfe", "lwe", "da", "d16"], ImageFlagText<name>.Syntax), Loose);
}

//--- Formats for texels

// The operands and the text, to follow a layout. `flags` are the one-bit operands that the layout has.
class ImageTexelOperands<ImageAccess access, list<Type> address, dag addressText, dag flags,
                         CachePolicy policy = VectorCacheBits> {
  defvar data = ImageData<access.Components>;
  defvar returns = !if(!eq(policy, VectorCacheBits), (expr $glc), HintReturns);
  defvar old = !if(access.Compares, AccessedPart<(cond $tfe, 5, (ceildiv access.Components, 2)), data>, data);

  dag OutOperandList = !cond(!not(access.WritesData): (outs),
                             access.ReadsData: (outs AccessedIf<returns, old>:$vdata),
                             true: (outs data:$vdata));
  dag InOperandList = !con(!if(access.ReadsData, (ins data:$vdata), (ins)),
                           ImageAddressOperands<address>.Operands,
                           (ins ImageDescriptor:$srsrc),
                           !if(access.HasSampler, (ins ImageShortDescriptor:$ssamp), (ins)),
                           (ins Default<Int<4, hex = true>>:$dmask), flags, policy.Operands,
                           !if(access.HasD16, (ins Only<GFX8Plus, Flag>:$d16), (ins)));
  dag Syntax = (seq ImageLeadText, ImageDataText, Comma, addressText, Comma, $srsrc,
                    (cond (has "ssamp"), (seq Comma, $ssamp)), ImageModifierText<policy.Syntax>.Syntax);
  list<Rule> Rules = access.Rules # policy.Rules;
  // The register that `tfe` adds is no source. `lwe` returns a status too, though the text has no register for it.
  list<InexactOperand> InexactOperands = [
    InexactOperand<"vdata", AtMostRegs, !if(access.ReadsData, (expr $tfe), Never)>,
    InexactOperand<"vdata", AtLeastRegs, !if(access.ReadsData, Never, (and $lwe, (not $tfe)))>];
}

class ImageGcn<ImageAccess access, ImageAddress address> : MIMG_GFX6,
    ImageTexelOperands<access, [ImageOpenTuple<address>], ImageTupleText,
                       (ins Flag:$unorm, Only<GFX6To8, Flag>:$r128, Only<(expr GFX9), Flag>:$a16, Flag:$tfe, Flag:$lwe,
                            Flag:$da)> {
  let When = (and GFX6To9, (not CDNA2));
}

class ImageCdna2<ImageAccess access, ImageAddress address> : MIMG_GFX6,
    ImageTexelOperands<access, [ImageOpenTuple<address>], ImageTupleText,
                       (ins Flag:$unorm, Flag:$a16, Flag:$lwe, Flag:$da)> {
  let Inst{16} = vdata{8};
  let When = (and CDNA2, (not CDNA3));
}

defvar ImageRdnaFlags = (ins ImageDim:$dim, Flag:$unorm, Flag:$r128, Flag:$a16, Flag:$tfe, Flag:$lwe);

class ImageTupleOperands<ImageAccess access, ImageAddress address>
    : ImageTexelOperands<access, [ImageTuple<address>], ImageTupleText, ImageRdnaFlags>;

class ImageTuple10<ImageAccess access, ImageAddress address> : MIMG_GFX10<0>, ImageTupleOperands<access, address>;
class ImageTuple11<ImageAccess access, ImageAddress address> : MIMG_GFX11<0>, ImageTupleOperands<access, address>;

// The list must have more than `shorter` registers, which a shorter form holds.
class ImageNsaOperands<ImageAccess access, ImageAddress address, list<Type> slots, int shorter>
    : ImageTexelOperands<access, slots, ImageListText<slots>.Syntax, ImageRdnaFlags> {
  let Rules = access.Rules # [Rule<(gt address.Count, shorter), "the address fits a shorter form of the instruction">];
}

class ImageNsa10<ImageAccess access, ImageAddress address, int words> : MIMG_GFX10<words>,
    ImageNsaOperands<access, address, ImageList<address, !add(!mul(words, 4), 1), false>.Types,
                     !sub(!mul(words, 4), 3)>;
class ImageNsa11<ImageAccess access, ImageAddress address> : MIMG_GFX11<1>,
    ImageNsaOperands<access, address, ImageList<address, 5, true>.Types, 1>;

class ImageList12<ImageAccess access, ImageAddress address, list<Type> slots = ImageList<address, 4, true>.Types>
    : VIMAGE_GFX12<access.IsSample>,
      ImageTexelOperands<access, slots,
                         (first (seq (prefer (gt address.Count, 1)), ImageListText<slots>.Syntax), $vaddr),
                         !if(access.IsSample, ImageRdnaFlags, (ins ImageDim:$dim, Flag:$r128, Flag:$a16, Flag:$tfe)),
                         access.Hint>;

class ImageRdnaFormats<ImageAccess access, ImageAddress address> {
  defvar nsaWords = !range(1, !add(!div(!add(address.Most, 2), 4), 1));
  list<Format> Formats = !listconcat(
    !foreach(words, nsaWords, !cast<Format>(ImageNsa10<access, address, words>)), [ImageTuple10<access, address>],
    !if(!empty(nsaWords), []<Format>, [ImageNsa11<access, address>]), [ImageTuple11<access, address>],
    [ImageList12<access, address>]);
}

//--- Formats for rays

// An address is a node of the bounding volume hierarchy, then a ray: its extent, origin, direction and inverse
// direction. With `a16` the last two share three registers.
class ImageRayAddress<int node> : ImageAddress<(sub !add(node, 10), (mul $a16, 3)), !add(node, 7), !add(node, 10)> {
  list<Type> Groups = [Vgprs<node>, VReg_32, VReg_96, VReg_96, Select<(expr $a16), [VReg_96, Absent]>];
}

// To follow a layout.
class ImageRayOperands<list<Type> address> {
  bits<4> dmask = 0xf;
  bit unorm = 1;
  bit r128 = 1;

  dag OutOperandList = (outs VReg_128:$vdata);
  dag InOperandList = !con(ImageAddressOperands<address>.Operands, (ins ImageShortDescriptor:$srsrc, Flag:$a16));
  dag Syntax = (seq " ", $vdata, Comma,
                    !if(!eq(!size(address), 1), ImageTupleText, ImageListText<address>.Syntax),
                    Comma, $srsrc, (cond (has "a16"), ImageFlagText<"a16">.Syntax), Loose);
}

class ImageRay10<list<Type> address, int words> : MIMG_GFX10<words>, ImageRayOperands<address> {
  let Rules = !if(!eq(words, 3), [Rule<(not $a16), "with a16 the address fits a shorter form of the instruction">], []);
}
class ImageRay11<list<Type> address, bit nsa> : MIMG_GFX11<nsa>, ImageRayOperands<address>;
class ImageRay12<list<Type> address> : VIMAGE_GFX12<false>, ImageRayOperands<address>;

// The address is the hierarchy's base, an extent with a mask of instances, the origin, the direction, and the nodes.
// The ray comes back transformed to the space of the instance that it entered.
class ImageInstanceRay<int nodes> : ImageRay12<[VReg_64, VReg_64, VReg_96, VReg_96, Vgprs<nodes>]> {
  let OutOperandList = (outs Vgprs<10>:$vdata, VReg_96:$vaddr2, VReg_96:$vaddr3);
  let InOperandList = (ins VReg_64:$vaddr, VReg_64:$vaddr1, VReg_96:$vaddr2, VReg_96:$vaddr3, Vgprs<nodes>:$vaddr4,
                           ImageShortDescriptor:$srsrc);
}

//--- Families

class ImageInstruction<list<Format> formats> : AmdInstruction {
  let Family = "MIMG";
  let Formats = formats;
  let Space = Image;
  let mayLoad = true;
}

// `op` is the opcode from GFX6 to GFX10, for a row without `Ops`.
class ImageTexels<int op, string mnemonic, ImageAccess access, ImageAddress address, bit gcn = true, bit cdna2 = true>
    : ImageInstruction<!listconcat(!if(gcn, [ImageGcn<access, address>], []<Format>),
                                   !if(cdna2, [ImageCdna2<access, address>], []<Format>),
                                   ImageRdnaFormats<access, address>.Formats)> {
  let Codes = !if(!eq(op, _), [], [Code<GFX6To10, op>]);
  let Mnemonic = mnemonic;
}

// A mnemonic spells out the operands, so the families read them from it.
class ImageWords<string mnemonic, list<string> words> {
  int Count = !size(!filter(word, words, !ge(!find(!tolower(mnemonic) # "_", "_" # word # "_"), 0)));
}

class ImageMnemonic<string mnemonic> {
  // Queries read only the descriptors. Neither they nor packed accesses convert data to 16 bits.
  bit IsQuery = ImageWords<mnemonic, ["get"]>.Count;
  bit HasD16 = !not(ImageWords<mnemonic, ["get", "pck"]>.Count);
  bit HasG16 = ImageWords<mnemonic, ["g16"]>.Count;

  defvar level = ImageWords<mnemonic, ["mip", "l", "cl"]>.Count;
  defvar extras = ImageWords<mnemonic, ["o", "b", "c"]>.Count;
  defvar derivatives = ImageWords<mnemonic, ["d", "cd"]>.Count;
  ImageAddress Texel = ImageTexelAddress<4, level>;
  ImageAddress Sample = ImageSampleAddress<level, extras, !mul(derivatives, !if(HasG16, 16, 32))>;
}

multiclass MIMG_NoSampler<int op = _, string mnemonic = !tolower(NAME)> {
  defvar name = ImageMnemonic<mnemonic>;
  let mayLoad = !not(name.IsQuery) in
  def "" : ImageTexels<op, mnemonic, ImageAccess<name.HasD16>, !if(name.IsQuery, ImageLevelAddress, name.Texel)>;
}

multiclass MIMG_Store<int op = _, string mnemonic = !tolower(NAME)> {
  defvar name = ImageMnemonic<mnemonic>;
  let mayLoad = false, mayStore = true in
  def "" : ImageTexels<op, mnemonic, ImageStore<name.HasD16>, name.Texel>;
}

multiclass MIMG_Atomic<int op = _, string mnemonic = !tolower(NAME)> {
  defvar compares = ImageWords<mnemonic, ["cmpswap", "fcmpswap"]>.Count;
  let mayStore = true, isAtomic = true in
  def "" : ImageTexels<op, mnemonic, !if(compares, ImageCompareSwap, ImageUpdate), ImageTexelAddress<4, 0>>;
}

// Of the instructions with a sampler, CDNA 2 has only the plainest.
multiclass MIMG_Sampler<int op = _, string mnemonic = !tolower(NAME)> {
  defvar name = ImageMnemonic<mnemonic>;
  let mayLoad = !not(name.IsQuery) in
  def "" : ImageTexels<op, mnemonic, ImageAccess<name.HasD16, sampler = true>, name.Sample,
                       gcn = !not(name.HasG16), cdna2 = !eq(!tolower(mnemonic), "image_sample")>;
}

multiclass MIMG_Gather<int op = _, string mnemonic = !tolower(NAME)> {
  def "" : ImageTexels<op, mnemonic, ImageGather, ImageMnemonic<mnemonic>.Sample, cdna2 = false>;
}

class MIMG_Multisample : ImageInstruction<ImageRdnaFormats<ImageMultisampleLoad, ImageTexelAddress<4, 0>>.Formats> {
  let When = (expr RayTracing);
}

// `node` is how many registers point to the node.
class MIMG_Ray<int node, ImageRayAddress address = ImageRayAddress<node>> : ImageInstruction<[
  ImageRay10<ImageList<address, 9, false>.Types, 2>, ImageRay10<ImageList<address, 13, false>.Types, 3>,
  ImageRay10<[ImageTuple<address>], 0>, ImageRay11<address.Groups, 1>, ImageRay11<[ImageTuple<address>], 0>,
  ImageRay12<address.Groups>]> {
  let When = (expr RayTracing);
}

class MIMG_InstanceRay<int nodes> : ImageInstruction<[ImageInstanceRay<nodes>]>;
