// Memory by address. GLOBAL and SCRATCH name their segment; with FLAT, the address decides.
// GFX12 lays them out as VFLAT, VGLOBAL and VSCRATCH.

//--- Addresses

// In `saddr`: no scalar base.
def FlatOff : Keywords<["off"]>;
def FlatNoBase : Union<[At<127, FlatOff, (expr GFX9)>, At<125, FlatOff, (expr GFX10)>, At<124, FlatOff, GFX11Plus>]>;

// Where `null` is taken, it is another way to write `off`.
class GlobalBase<bit execAndNull> : Holding<I64, AnyOf<[FlatNoBase, ScalarRegs<2, exec = execAndNull, null = execAndNull>]>>;
def ScratchBase : Holding<I32, AnyOf<[FlatNoBase, Union<[Alt<0, 126, ScalarRegs<1, null = false>>]>,  // Not exec_hi.
                                      If<GFX11Plus, NullReg>]>>;

def FlatVaddr64 : Holding<I64, VReg_64>;
def FlatVaddr32 : Holding<I32, VReg_32>;

// Before GFX12, only GLOBAL and SCRATCH take a negative offset.
class FlatOffsets<Type gfx10, Type others> : Default<If<GFX12Plus, Int<24, signed = true>, If<(expr GFX10), gfx10, others>>>;
def FlatOffset    : FlatOffsets<Int<11>, Int<12>>;
def SegmentOffset : FlatOffsets<Int<12, signed = true>, Int<13, signed = true>>;

// One way to form an address. `segment` is the code of the field `seg`.
class FlatAddress<string family, int segment, dag when, dag operands> {
  string Family = family;
  int Segment = segment;
  dag When = when;
  dag Operands = operands;
  bit HasSaddr = true;
  // Whether a ninth bit of `vaddr` says that it is used.
  bit HasSve = false;
  list<Rule> Rules = [];
}

def FlatPointer : FlatAddress<"FLAT", 0, Always, (ins FlatVaddr64:$vaddr, Only<GFX9Plus, FlatOffset>:$offset)> {
  let HasSaddr = false;
}

// From GFX12.5 on, FLAT can count from a scalar base too.
def FlatFromBase : FlatAddress<"FLAT", 0, GFX1250Plus,
  !con((ins FlatVaddr32:$vaddr, Holding<I64, ScalarRegs<2, null = false>>:$saddr, FlatOffset:$offset), ScaleOffset)>;

// `vaddr` is a whole address, or an offset from `saddr`.
class GlobalPointer<bit execAndNull> : FlatAddress<"GLOBAL", 2, GFX9Plus,
  !con((ins Select<(is $saddr, AnyName), [FlatVaddr32, FlatVaddr64]>:$vaddr,
            GlobalBase<execAndNull>:$saddr, SegmentOffset:$offset), ScaleOffset)> {
  let Rules = [Rule<(implies (and GFX1250Plus, $scale_offset), (not (is $saddr, AnyName))), "scale_offset needs a scalar base">];
}

// The lane's number takes the place of `vaddr`.
def GlobalByLane : FlatAddress<"GLOBAL", 2, Always, (ins GlobalBase<true>:$saddr, SegmentOffset:$offset)>;

def GlobalNoAddress : FlatAddress<"GLOBAL", 2, Always, (ins)> { let HasSaddr = false; }

class ScratchAddress<dag when, Type vaddr, Type saddr = ScratchBase>
    : FlatAddress<"SCRATCH", 1, when, !con((ins vaddr:$vaddr, saddr:$saddr, SegmentOffset:$offset), ScaleOffset)>;

// At first, a scratch address has exactly one of `vaddr` and `saddr`. RDNA 2 adds a code for neither.
def ScratchEither : ScratchAddress<(and GFX9To10, (not CDNA3)), Select<(is $saddr, AnyName), [AddressOff, FlatVaddr32]>>;
class ScratchNeither<dag when = (expr RDNA2)> : ScratchAddress<when, AddressOff, Union<[At<127, FlatOff>]>>;

// From CDNA 3 and GFX11 on, each is there or not by itself.
def ScratchAny : ScratchAddress<(or CDNA3, GFX11Plus),
                                Holding<I32, Union<[Alt<256, 511, VReg_32>, Alt<0, 255, AddressOff>]>>> {
  let HasSve = true;
  let Rules = [Rule<(implies (and GFX1250Plus, $scale_offset), $sve), "scale_offset needs an address in a vector register">];
}

//--- Segments: the addresses of each layout

class FlatSegment<MemorySpace space, list<FlatAddress> gfx7, list<FlatAddress> gfx10 = gfx7, list<FlatAddress> gfx11 = gfx7> {
  MemorySpace Space = space;
  string Family = !head(gfx7).Family;
  list<FlatAddress> OnGFX7 = gfx7;
  list<FlatAddress> OnGFX10 = gfx10;
  list<FlatAddress> OnGFX11 = gfx11;
}

def FLAT        : FlatSegment<Flat, [FlatPointer], gfx11 = [FlatPointer, FlatFromBase]>;
def GLOBAL      : FlatSegment<Global, [GlobalPointer<false>]>;
def GLOBAL_LANE : FlatSegment<Global, [GlobalByLane]>;
def SCRATCH     : FlatSegment<Scratch, [ScratchEither, ScratchAny], [ScratchEither, ScratchNeither<>], [ScratchAny]>;

// Loads to the local data share take a few more addresses.
def GLOBAL_TO_LDS  : FlatSegment<Global, [GlobalPointer<true>]>;
def SCRATCH_TO_LDS : FlatSegment<Scratch, [ScratchEither, ScratchAny], [ScratchEither, ScratchNeither<Always>], [ScratchAny]>;

class FlatToLds<FlatSegment segment> { FlatSegment Segment = !if(!eq(segment, GLOBAL), GLOBAL_TO_LDS, SCRATCH_TO_LDS); }

//--- Shapes: the operands besides the address

// `cacheBits` is the cache policy up to GFX11, and `hint` that of GFX12.
class FlatShape<dag results, dag sources, CachePolicy cacheBits = VectorCacheBits, CachePolicy hint = LoadHint> {
  dag When = Always;
  dag Results = results;
  dag Sources = sources;
  CachePolicy Bits = cacheBits;
  CachePolicy Hint = hint;
  // For an atomic, whether it returns the old value. That fixes `glc`, or the lowest bit of `th`.
  bit Returns = ?;
  // Whether the data goes to the local data share, at an address in M0; and whether the `lds` bit says so.
  bit ToLds = false;
  bit Lds = false;
  list<MemoryAccess> Accesses = [];
  list<InexactOperand> InexactOperands = [];
}

def FlatNoData     : FlatShape<(outs), (ins)>;
def FlatStoreState : FlatShape<(outs), (ins), hint = StoreHint>;
def FlatLoadTriple : FlatShape<(outs UnalignedTriple:$vdst), (ins)>;

class FlatLoad<Data data, dag results = (outs MemoryData<data>:$vdst)> : FlatShape<results, KeptByLoad<data, results>.Operands>;
class FlatStore<Data data> : FlatShape<(outs), (ins MemoryData<data>:$vdata), hint = StoreHint>;

let ToLds = true in {
  def FlatCopyToLds : FlatShape<(outs), (ins)>;
  def FlatLoadToLds : FlatShape<(outs), (ins)> {
    let When = (and GFX9To10, (not CDNA3));
    let Lds = true;
  }
}

// Copies that go on in the background. The register in place of the data holds an address in the local data share.
def FlatAsyncLoad : FlatShape<(outs), (ins MemoryData<I32>:$vdst)> { let Accesses = [LoadFrom<Global>, StoreTo<Local>]; }
def FlatAsyncStore : FlatStore<I32> { let Accesses = [LoadFrom<Local>, StoreTo<Global>]; }

// The registers that the mask leaves out keep their values.
let InexactOperands = [InexactOperand<"vdst", AtMostRegs>, InexactOperand<"vdata", AtMostRegs>] in {
  def FlatLoadBlock  : FlatShape<(outs MemoryData<V32I32>:$vdst), (ins MemoryData<V32I32>:$vdst)>;
  def FlatStoreBlock : FlatStore<V32I32>;
}

// A wave of 64 lanes holds a matrix in half as many registers.
class FlatLoadTransposed<Data wave32, Data wave64>
    : FlatShape<(outs If<(expr Wave64), MemoryData<wave64>, MemoryData<wave32>>:$vdst), (ins)>;

class FlatAtomicBits<Data data, dag glc>
    : CacheBits<glc = OperandGroup<(ins), glc>, scc = !if(data.IsFloat, FloatAtomicSccBit, SccBit)>;

// An atomic says `glc`, or on CDNA 3 `sc0`, exactly when it has a destination.
class FlatReturnText<string glc> {
  dag Plain = (hidden (first " no" # glc, (seq glc, NoDestination)));
  dag Returning = Demanded<(seq " " # glc), "an atomic with a destination needs " # glc>.Syntax;
}
defvar FlatPlainText     = (cond CDNA3, FlatReturnText<"sc0">.Plain, FlatReturnText<"glc">.Plain);
defvar FlatReturningText = (cond CDNA3, FlatReturnText<"sc0">.Returning, FlatReturnText<"glc">.Returning);

class FlatPlainAtomic<Data data> : FlatShape<
  (outs), (ins MemoryData<data>:$vdata), FlatAtomicBits<data, FlatPlainText>, AtomicHint> {
  let Returns = false;
}

class FlatReturningAtomic<Data result, Data data> : FlatShape<
  (outs MemoryData<result>:$vdst), (ins MemoryData<data>:$vdata), FlatAtomicBits<data, FlatReturningText>,
  ReturningAtomicHint> {
  let When = !if(data.IsFloat, FloatAtomicsReturn, Always);
  let Returns = true;
}

//--- Layouts

defvar FlatOffsetName = (first " offset:", " inst_offset:");

defvar FlatAddressText = (seq
  OperandsInOrder<["vdst", "vaddr", "vdata", "saddr"]>.Syntax, Loose,
  (cond (has "offset"), (opt FlatOffsetName, $offset, Loose),
        (has "vaddr"),  (hidden FlatOffsetName, Int<32, eitherSign = true>:$no_offset, Loose,
                                (require (eq $no_offset, 0), "flat instructions take an offset only from GFX9 on"))));

// Fields that may hold anything where no operand takes them.
defvar FlatIgnored = ["vdst_index", "vdata_index", "vaddr_index", "offset", "nv", "scale_offset"];

class FlatFormat<string name, dag when, FlatAddress address, FlatShape shape, CachePolicy policy = shape.Bits> : Format<name> {
  let When = (and when, address.When, shape.When);
  let OutOperandList = shape.Results;
  let InOperandList = !con(shape.Sources, address.Operands, policy.Operands);
  let Syntax = (seq FlatAddressText, policy.Syntax, Loose, !if(shape.Lds, " lds", ""));
  let Locals = (ins Int<32>:$no_offset);
  let Rules = policy.Rules # address.Rules;
  let Uses = !if(shape.ToLds, [WaveExec, M0], [WaveExec]) # !if(!eq(address.Family, "GLOBAL"), []<Register>, [FLAT_SCRATCH]);
  let Accesses = !if(shape.ToLds, [LoadFrom<!if(!eq(address.Family, "GLOBAL"), Global, Scratch)>, StoreTo<Local>],
                     shape.Accesses);
  let InexactOperands = BankedVgprs<["vdst", "vaddr", "vdata"]>.List # shape.InexactOperands;
  let IgnoredFields = FlatIgnored;

  bits<2> seg = address.Segment;
  bit sve = !if(address.HasSve, ?, 0);
  bits<8> vaddr_index;
  bits<9> vaddr = {sve, vaddr_index};
  bits<7> saddr;
  bits<24> offset;
  bit scale_offset;
  bit nv;

  // One bit chooses accumulation registers for both data operands.
  bit acc;
  bits<8> vdst_index;
  bits<8> vdata_index;
  bits<9> vdst = {acc, vdst_index};
  bits<9> vdata = {acc, vdata_index};
}

// What stays in place from GFX7 to GFX11. `noSaddr` fills the field where there is no such operand.
class FlatFormat64<dag when, FlatAddress address, FlatShape shape, bits<7> noSaddr>
    : FlatFormat<address.Family, when, address, shape> {
  bits<7> op;
  bit glc = shape.Returns;
  bit slc;
  bit dlc;
  bit scc;

  bits<64> Inst;
  let Inst{24-18} = op;
  let Inst{31-26} = 0b110111;
  let Inst{39-32} = vaddr_index;
  let Inst{47-40} = vdata_index;
  let Inst{54-48} = !if(address.HasSaddr, saddr, noSaddr);
  let Inst{63-56} = vdst_index;
}

class FLAT_GFX7<FlatAddress address, FlatShape shape> : FlatFormat64<(or GFX7, GFX8To9), address, shape, 0> {
  let Inst{12-0}  = offset{12-0};
  let Inst{13}    = !if(address.HasSve, sve, shape.Lds);
  let Inst{15-14} = seg;
  let Inst{16}    = glc;
  let Inst{17}    = slc;
  let Inst{25}    = scc;
  let Inst{55}    = acc;
  let IgnoredFields = FlatIgnored # ["scc"];
}

class FLAT_GFX10<FlatAddress address, FlatShape shape> : FlatFormat64<(expr GFX10), address, shape, 125> {
  let Inst{11-0}  = offset{11-0};
  let Inst{12}    = dlc;
  let Inst{13}    = shape.Lds;
  let Inst{15-14} = seg;
  let Inst{16}    = glc;
  let Inst{17}    = slc;
  let Inst{55}    = 0;
  let IgnoredBits = [25];
}

class FLAT_GFX11<FlatAddress address, FlatShape shape> : FlatFormat64<(expr GFX11), address, shape, 124> {
  let Inst{12-0}  = offset{12-0};
  let Inst{13}    = dlc;
  let Inst{14}    = glc;
  let Inst{15}    = slc;
  let Inst{17-16} = seg;
  let Inst{55}    = sve;
  let IgnoredBits = [25];
}

class VFLAT<FlatAddress address, FlatShape shape> : FlatFormat<"V" # address.Family, GFX12Plus, address, shape, shape.Hint> {
  bits<8> op;
  bit th_low = shape.Returns;
  bits<2> th_high;
  bits<3> th = {th_high, th_low};
  bits<2> scope;

  bits<96> Inst;
  let Inst{6-0}   = !if(address.HasSaddr, saddr, 124);
  let Inst{7}     = nv;
  let Inst{21-14} = op;
  let Inst{25-24} = seg;
  let Inst{31-26} = 0b111011;
  let Inst{39-32} = vdst_index;
  let Inst{48}    = scale_offset;
  let Inst{49}    = sve;
  let Inst{51-50} = scope;
  let Inst{54-52} = th;
  let Inst{62-55} = vdata_index;
  let Inst{71-64} = vaddr_index;
  let Inst{95-72} = offset;
  let IgnoredBits = !range(8, 14) # [22, 23] # !range(40, 48) # [63];
}

def : MemoryLength<0b110111, 8, (and GFX7Plus, GFX6To11)>;
def : MemoryLength<0b111011, 12, GFX12Plus>;

class FlatLayouts<FlatSegment segment, FlatShape shape> {
  list<Format> UpToGFX10 = !listconcat(!foreach(address, segment.OnGFX7, !cast<Format>(FLAT_GFX7<address, shape>)),
                                       !foreach(address, segment.OnGFX10, !cast<Format>(FLAT_GFX10<address, shape>)));
  list<Format> All = UpToGFX10 # !listflatten(!foreach(address, segment.OnGFX11,
                                                       [FLAT_GFX11<address, shape>, VFLAT<address, shape>]));
}

//--- Instructions

class FlatInstruction<FlatSegment segment, FlatShape shape, bit loads, bit stores> : AmdInstruction {
  let Family = segment.Family;
  let Formats = FlatLayouts<segment, shape>.All;
  let Space = segment.Space;
  let mayLoad = loads;
  let mayStore = stores;
}

class FLAT_Load<FlatSegment segment, Data data>  : FlatInstruction<segment, FlatLoad<data>, true, false>;
class FLAT_Store<FlatSegment segment, Data data> : FlatInstruction<segment, FlatStore<data>, false, true>;

// A load of up to a dword. On GFX9 and GFX10, `lds` sends it to the local data share instead.
class FLAT_LoadOrLds<FlatSegment segment, Data data = I32> : FLAT_Load<segment, data> {
  let Formats = FlatLayouts<segment, FlatLoad<data>>.All # FlatLayouts<FlatToLds<segment>.Segment, FlatLoadToLds>.UpToGFX10;
}

// CDNA 3 has opcodes of their own for that.
class FLAT_LoadLds<FlatSegment segment> : FlatInstruction<FlatToLds<segment>.Segment, FlatCopyToLds, true, true> {
  let Space = ?;
}

// Those of 32 registers that a mask in M0 selects.
let Uses = [M0] in {
  class FLAT_LoadBlock<FlatSegment segment>  : FlatInstruction<segment, FlatLoadBlock, true, false>;
  class FLAT_StoreBlock<FlatSegment segment> : FlatInstruction<segment, FlatStoreBlock, false, true>;
}

class FLAT_LoadTransposed<Data wave32, Data wave64> : FlatInstruction<GLOBAL, FlatLoadTransposed<wave32, wave64>, true, false>;

// One form returns the old value and the other does not. A compare-and-swap has `data` of twice the result's size.
class FLAT_Atomic<FlatSegment segment, Data result, Data data = result>
    : FlatInstruction<segment, FlatPlainAtomic<data>, true, true> {
  let Formats = FlatLayouts<segment, FlatPlainAtomic<data>>.All # FlatLayouts<segment, FlatReturningAtomic<result, data>>.All;
  let isAtomic = true;
}

let Space = ? in {
  class FLAT_AsyncLoad  : FlatInstruction<GLOBAL_TO_LDS, FlatAsyncLoad, true, true>;
  class FLAT_AsyncStore : FlatInstruction<GLOBAL_TO_LDS, FlatAsyncStore, true, true>;
}

let hasSideEffects = true in {
  class FLAT_Prefetch<FlatSegment segment> : FlatInstruction<segment, FlatNoData, false, false>;
  // It also watches the address, so that a store to it ends s_monitor_sleep.
  class FLAT_LoadAndMonitor<FlatSegment segment, Data data> : FLAT_Load<segment, data>;
}

class FLAT_CacheControl : AmdInstruction {
  let Family = "GLOBAL";
  let Formats = [VFLAT<GlobalNoAddress, FlatNoData>];
  let Space = Global;
  let hasSideEffects = true;
}
