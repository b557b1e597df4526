// Memory behind a buffer descriptor: MUBUF, and MTBUF, whose instructions name the format of an element themselves.
// GFX12 lays both out as VBUFFER.

include "formats/BufferElement.td"

//--- Addresses

// `vaddr` holds an index, an offset, both, or with `addr64` a whole address.
def BufferVaddr : Select<(add $idxen, $offen, (mul $addr64, 3)), [
  AddressOff, Holding<I32, VReg_32>, Holding<V2I32, VReg_64>, Holding<I64, VReg_64>]>;

defvar BufferScalarAddress = (ins
  Holding<V4I32, Sgprs<4>>:$srsrc,
  If<GFX12Plus, Holding<I32, ScalarRegs<1>>, ScalarSource<I32, literal = Never>>:$soffset,
  Default<If<GFX12Plus, Int<23>, Int<12>>>:$offset);

defvar BufferAddress = !con((ins BufferVaddr:$vaddr), BufferScalarAddress,
                            (ins Flag:$idxen, Flag:$offen, Only<GFX6To7, Flag>:$addr64));

defvar BufferAddressModifiers = (seq (flag $idxen, " idxen", Loose), (flag $offen, " offen", Loose),
                                     (flag $addr64, " addr64", Loose), NamedValue<"offset">.Syntax);

defvar BufferUntypedText = (seq OperandsInOrder<["vdata", "vaddr", "srsrc", "soffset"]>.Syntax, Loose, BufferAddressModifiers);
defvar BufferTypedText = (seq OperandsInOrder<["vdata", "vaddr", "srsrc"]>.Syntax, Comma,
                              (first (seq $soffset, Loose, ElementText), (seq ElementOlderText, $soffset, Loose)),
                              BufferAddressModifiers);

//--- Data

// The registers for `data`, and `extra` more. Early GFX8 chips give each 16-bit component a register of its own.
class BufferRegs<Data data, int extra = 0> : Holding<data, If<
  (expr UnpackedD16),
  DataRegs<!add(!cond(!eq(data, V2I16): 2, !eq(data, V3I16): 3, !eq(data, V4I16): 4, true: data.Dwords), extra)>,
  DataRegs<!add(data.Dwords, extra)>>>;

// With `tfe`, one more register tells whether the page was resident.
class BufferVdata<Data data, bit typed> {
  Type Regs = !if(typed, BufferRegs<data>, Select<(expr $tfe), [BufferRegs<data>, BufferRegs<data, 1>]>);
}

//--- Shapes: the operands of an instruction, whatever its layout

// `cacheBits` is the cache policy up to GFX11, and `hint` that of GFX12.
class BufferShape<dag results, dag sources, CachePolicy cacheBits = VectorCacheBits, CachePolicy hint = LoadHint> {
  dag When = Always;
  dag Results = results;
  dag Sources = sources;
  CachePolicy Bits = cacheBits;
  CachePolicy Hint = hint;
  // What follows the cache policy.
  OperandGroup Tail = NoOperands;
  // Whether the data is in the local data share, at an address in M0.
  bit Lds = false;
  list<MemoryAccess> Accesses = [];
  // Whether it is MTBUF.
  bit Typed = false;
  // Fields that may hold anything where no operand takes them.
  list<string> Ignored = [];
}

// Loads and stores take either a format or `tfe`.
class BufferTransfer<dag results, dag sources, CachePolicy hint, bit typed, list<Rule> tfeRules = []>
    : BufferShape<results, !con(sources, !if(typed, (ins ElementFormat:$format), (ins))), hint = hint> {
  let Typed = typed;
  let Tail = !if(typed, NoOperands, OperandGroup<(ins Only<(not CDNA2), Flag>:$tfe), (flag $tfe, " tfe"), tfeRules>);
  let Ignored = ["scc"];
}

class BufferLoad<Data data, bit typed, dag results = (outs BufferVdata<data, typed>.Regs:$vdata)>
    : BufferTransfer<results, !con(KeptByLoad<data, results>.Operands, BufferAddress), LoadHint, typed>;

class BufferStore<Data data, bit typed>
    : BufferTransfer<(outs), !con((ins BufferVdata<data, typed>.Regs:$vdata), BufferAddress), StoreHint, typed,
                     [Rule<(not $tfe), "tfe has no meaning for a store; leave it out">]>;

class BufferLoadToLds<dag when> : BufferShape<(outs), BufferAddress> {
  let When = when;
  let Lds = true;
  let Accesses = [LoadFrom<Buffer>, StoreTo<Local>];
  let Tail = OperandGroup<(ins), (seq " lds")>;
  let Ignored = ["scc", "vdata_index"];
}

// Here `lds` comes before the cache policy.
def BufferStoreFromLds : BufferShape<
  (outs), BufferScalarAddress, CachePolicy<VectorCacheBits.Operands, (seq " lds", Loose, VectorCacheBits.Syntax)>> {
  let Lds = true;
  let Accesses = [LoadFrom<Local>, StoreTo<Buffer>];
  let Ignored = ["scc", "vdata_index", "vaddr"];
}

// The old value replaces `vdata` if the cache policy asks for it.
class BufferAtomic<Data data, bit compares = false> : BufferShape<
  (outs AccessedIf<(cond GFX12Plus, HintReturns, $glc), OldValue<data, MemoryData<data>, compares>.Regs>:$vdata),
  !con((ins MemoryData<data>:$vdata), BufferAddress),
  CacheBits<glc = !if(data.IsFloat, CacheBit<"glc", FloatAtomicsReturn, "sc0">, GlcBit),
            dlc = CacheBit<"dlc", (expr GFX11)>,
            scc = !if(data.IsFloat, FloatAtomicSccBit, SccBit)>,
  AtomicHint> {
  let Ignored = ["scc"];
}

class BufferCacheControl<CachePolicy cacheBits, list<string> ignored> : BufferShape<(outs), (ins), cacheBits> {
  let Ignored = ["vdata_index", "vaddr", "srsrc", "soffset", "offset", "slc"] # ignored;
}
def BufferWholeCache : BufferCacheControl<CachePolicy<(ins), (seq)>, []>;
// On CDNA 3, sc0 and sc1 give the scope.
def BufferScopedCache : BufferCacheControl<CacheBits<CacheBit<"glc", (expr CDNA3), "sc0">, NoOperands, NoOperands, SccOnCDNA3>,
                                           ["glc", "scc"]>;

//--- Layouts

class BufferFormat<string name, dag when, BufferShape shape, CachePolicy policy = shape.Bits> : Format<name> {
  let When = (and when, shape.When);
  let OutOperandList = shape.Results;
  let InOperandList = !con(shape.Sources, policy.Operands, shape.Tail.Operands);
  let Syntax = (seq !if(shape.Typed, BufferTypedText, BufferUntypedText), policy.Syntax, Loose, shape.Tail.Syntax);
  let Locals = !if(shape.Typed, ElementLocals, (ins));
  let Rules = policy.Rules # shape.Tail.Rules;
  let Uses = !if(shape.Lds, [WaveExec, M0], [WaveExec]);
  let Accesses = shape.Accesses;
  let InexactOperands = BankedVgprs<["vdata", "vaddr"]>.List;
  let IgnoredFields = shape.Ignored;

  bits<8> op;
  bit acc;
  bits<8> vdata_index;
  bits<9> vdata = {acc, vdata_index};
  bits<8> vaddr;
  bits<7> srsrc;
  bits<8> soffset;
  bits<23> offset;
  bits<7> format;
  bit idxen;
  bit offen;
  bit addr64;
  bit tfe;
  bit glc;
  bit slc;
  bit dlc;
  bit scc;
  bits<3> th;
  bits<2> scope;
  bit nv;
}

// What stays in place from GFX6 to GFX11.
class BufferFormat64<dag when, BufferShape shape> : BufferFormat<!if(shape.Typed, "MTBUF", "MUBUF"), when, shape> {
  bits<64> Inst;
  let Inst{11-0}  = offset{11-0};
  let Inst{14}    = glc;
  let Inst{31-26} = !if(shape.Typed, 0b111010, 0b111000);
  let Inst{39-32} = vaddr;
  let Inst{47-40} = vdata_index;
  let Inst{52-48} = srsrc{6-2};
  let Inst{63-56} = soffset;
}

class MUBUF_GFX6<BufferShape shape> : BufferFormat64<GFX6To7, shape> {
  let Inst{12}    = offen;
  let Inst{13}    = idxen;
  let Inst{15}    = addr64;
  let Inst{16}    = shape.Lds;
  let Inst{24-18} = op{6-0};
  let Inst{54}    = slc;
  let Inst{55}    = tfe;
  let IgnoredBits = [17, 25, 53];
}

// CDNA 2 gives the bit of `tfe` to `acc`.
class MUBUF_GFX8<BufferShape shape, bit cdna2> : BufferFormat64<!if(cdna2, (expr CDNA2), (and GFX8To9, (not CDNA2))), shape> {
  let Inst{12}    = offen;
  let Inst{13}    = idxen;
  let Inst{15}    = scc;
  let Inst{16}    = shape.Lds;
  let Inst{17}    = slc;
  let Inst{24-18} = op{6-0};
  let Inst{55}    = !if(cdna2, acc, tfe);
  let IgnoredBits = [25, 53, 54];
}

class MUBUF_GFX10<BufferShape shape> : BufferFormat64<(expr GFX10), shape> {
  let Inst{12}    = offen;
  let Inst{13}    = idxen;
  let Inst{15}    = dlc;
  let Inst{16}    = shape.Lds;
  let Inst{25-18} = op;
  let Inst{54}    = slc;
  let Inst{55}    = tfe;
  let IgnoredBits = [17, 53];
}

class MUBUF_GFX11<BufferShape shape> : BufferFormat64<(expr GFX11), shape> {
  let Inst{12}    = slc;
  let Inst{13}    = dlc;
  let Inst{25-18} = op;
  let Inst{53}    = tfe;
  let Inst{54}    = offen;
  let Inst{55}    = idxen;
  let IgnoredBits = [15, 16, 17];
}

class MTBUF_GFX6<BufferShape shape> : BufferFormat64<GFX6To7, shape> {
  let Inst{12}    = offen;
  let Inst{13}    = idxen;
  let Inst{15}    = addr64;
  let Inst{18-16} = op{2-0};
  let Inst{25-19} = format;
  let Inst{54}    = slc;
  let Inst{55}    = 0;
  let IgnoredBits = [53];
}

class MTBUF_GFX8<BufferShape shape> : BufferFormat64<GFX8To9, shape> {
  let Inst{12}    = offen;
  let Inst{13}    = idxen;
  let Inst{18-15} = op{3-0};
  let Inst{25-19} = format;
  let Inst{53}    = scc;
  let Inst{54}    = slc;
  let Inst{55}    = acc;
}

class MTBUF_GFX10<BufferShape shape> : BufferFormat64<(expr GFX10), shape> {
  let Inst{12}    = offen;
  let Inst{13}    = idxen;
  let Inst{15}    = dlc;
  let Inst{18-16} = op{2-0};
  let Inst{25-19} = format;
  let Inst{53}    = op{3};
  let Inst{54}    = slc;
  let Inst{55}    = 0;
}

class MTBUF_GFX11<BufferShape shape> : BufferFormat64<(expr GFX11), shape> {
  let Inst{12}    = slc;
  let Inst{13}    = dlc;
  let Inst{18-15} = op{3-0};
  let Inst{25-19} = format;
  let Inst{53}    = 0;
  let Inst{54}    = offen;
  let Inst{55}    = idxen;
}

// GFX12.5 converts no formats.
class VBUFFER<BufferShape shape> : BufferFormat<"VBUFFER", !if(shape.Typed, (expr GFX12), GFX12Plus), shape, shape.Hint> {
  bits<96> Inst;
  let Inst{6-0}   = soffset{6-0};
  let Inst{7}     = nv;
  let Inst{21-14} = op;
  let Inst{22}    = tfe;
  let Inst{31-26} = 0b110001;
  let Inst{39-32} = vdata_index;
  let Inst{47-41} = srsrc;
  let Inst{49-48} = 0;
  let Inst{51-50} = scope;
  let Inst{54-52} = th;
  // Untyped instructions ignore the format. It is written as 1, since tools show 0 as BUF_FMT_INVALID.
  let Inst{61-55} = !if(shape.Typed, format, 1);
  let Inst{62}    = offen;
  let Inst{63}    = idxen;
  let Inst{71-64} = vaddr;
  let Inst{94-72} = offset;
  let Inst{95}    = 0;
  let IgnoredFields = shape.Ignored # ["nv"];
  let IgnoredBits = !range(8, 14) # [23, 24, 25, 40] # !if(shape.Typed, []<int>, !range(55, 62));
  let OpcodeOffset = !if(shape.Typed, 0x80, 0);
}

def : MemoryLength<0b111000, 8, GFX6To11>;
def : MemoryLength<0b111010, 8, GFX6To11>;
def : MemoryLength<0b110001, 12, GFX12Plus>;

class MUBUFLayouts<BufferShape shape> {
  list<Format> UpToGFX10 = [MUBUF_GFX6<shape>, MUBUF_GFX8<shape, false>, MUBUF_GFX8<shape, true>, MUBUF_GFX10<shape>];
  list<Format> All = UpToGFX10 # [MUBUF_GFX11<shape>, VBUFFER<shape>];
}
class MTBUFLayouts<BufferShape shape> {
  list<Format> All = [MTBUF_GFX6<shape>, MTBUF_GFX8<shape>, MTBUF_GFX10<shape>, MTBUF_GFX11<shape>, VBUFFER<shape>];
}

//--- Instructions

class BufferInstruction<BufferShape shape, bit loads, bit stores> : AmdInstruction {
  let Family = !if(shape.Typed, "MTBUF", "MUBUF");
  let Formats = !if(shape.Typed, MTBUFLayouts<shape>.All, MUBUFLayouts<shape>.All);
  let Space = Buffer;
  let mayLoad = loads;
  let mayStore = stores;
}

class MUBUF_Load<Data data>   : BufferInstruction<BufferLoad<data, false>, true, false>;
class MTBUF_Load<Data data>   : BufferInstruction<BufferLoad<data, true>, true, false>;
class MUBUF_Store<Data data>  : BufferInstruction<BufferStore<data, false>, false, true>;
class MTBUF_Store<Data data>  : BufferInstruction<BufferStore<data, true>, false, true>;
class MUBUF_Atomic<Data data> : BufferInstruction<BufferAtomic<data>, true, true> { let isAtomic = true; }
class MUBUF_CompareSwap<Data pair> : BufferInstruction<BufferAtomic<pair, true>, true, true> { let isAtomic = true; }

// A load that can go to the local data share instead, up to GFX10 and where `when` holds.
class MUBUF_LoadOrLds<Data data, dag when = Always> : MUBUF_Load<data> {
  let Formats = MUBUFLayouts<BufferLoad<data, false>>.All # MUBUFLayouts<BufferLoadToLds<when>>.UpToGFX10;
}
class MUBUF_StoreFromLds : BufferInstruction<BufferStoreFromLds, true, true> { let Space = ?; }

class MUBUF_CacheControl<BufferShape shape = BufferWholeCache> : BufferInstruction<shape, false, false> {
  let hasSideEffects = true;
}
