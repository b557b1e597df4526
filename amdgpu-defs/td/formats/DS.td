// DS: the local and global data shares, and exchanges between lanes.

include "formats/Swizzle.td"

//--- Offsets

def DSOffset : OperandGroup<(ins Default<Int<16>>:$offset), NamedValue<"offset">.Syntax>;

// Two addresses from one register. These offsets count elements, not bytes.
def DSOffsetPair : OperandGroup<(ins Default<Int<8>>:$offset0, Default<Int<8>>:$offset1),
                                (seq NamedValue<"offset0">.Syntax, NamedValue<"offset1">.Syntax)>;

//--- The choice of data share

defvar HasGDS = (not (or CDNA2, GFX12Plus));

// M0 holds the bounds of the global data share, and before GFX9 of the local one too.
class DSShare<dag operands, dag syntax, list<Register> uses> : OperandGroup<operands, syntax> {
  list<Register> Uses = uses;
  bit Gds = ?;
}
def DSEitherShare : DSShare<
  (ins Only<HasGDS, Flag>:$gds),
  (cond HasGDS, (seq NamedBit<"gds">.Syntax, Loose), Mistake<(seq "gds"), "this processor has no global data share">.Syntax),
  [RegistersIf<(or GFX6To8, (and HasGDS, $gds)), [M0]>]>;
// For an exchange between lanes, which has no address to check.
def DSUnboundedShare : DSShare<DSEitherShare.Operands, DSEitherShare.Syntax, []>;
let Gds = 0 in def DSLocalShare  : DSShare<(ins), (seq), []>;
let Gds = 1 in def DSGlobalShare : DSShare<(ins), Demanded<(seq " gds"), "this instruction needs gds">.Syntax, [M0]>;

//--- Shapes: the operands of an instruction, whatever its layout

class DSShape<dag results, dag sources, OperandGroup offset = DSOffset, DSShare share = DSEitherShare> {
  dag Results = results;
  dag Sources = !con(sources, offset.Operands, share.Operands);
  dag Syntax = (seq OperandsInOrder<["vdst", "addr", "data0", "data1"]>.Syntax, Loose, offset.Syntax, share.Syntax);
  DSShare Share = share;
  list<Rule> Rules = [];
  // Whether `data0` takes the place of `addr` in the instruction.
  bit DataInAddr = false;
}

def DSAddress : Holding<I32, VReg_32>;

// The result of an instruction with two addresses.
class DSDataPair<Data data> : MemoryData<!if(!eq(data.Dwords, 1), V2I32, V2I64)>;

// An address and up to two data operands.
class DSSources<Data data, int count> {
  dag Operands = !con((ins DSAddress:$addr), !if(!ge(count, 1), (ins MemoryData<data>:$data0), (ins)),
                                             !if(!ge(count, 2), (ins MemoryData<data>:$data1), (ins)));
}

class DSWithoutResult<Data data, int count> : DSShape<(outs), DSSources<data, count>.Operands>;
class DSWithResult<Data data, int count>
    : DSShape<(outs MemoryData<data>:$vdst),
              !con(DSSources<data, count>.Operands, KeptByLoad<data, (outs MemoryData<data>:$vdst)>.Operands)>;

class DSPairWithoutResult<Data data> : DSShape<(outs), DSSources<data, 2>.Operands, DSOffsetPair>;
class DSPairWithResult<Data data, int count>
    : DSShape<(outs DSDataPair<data>:$vdst), DSSources<data, count>.Operands, DSOffsetPair>;

// The shapes of single instructions and small groups.
def DSResultOnly : DSShape<(outs MemoryData<I32>:$vdst), (ins)>;
def DSDataOnly   : DSShape<(outs), (ins MemoryData<I32>:$data0)>;
def DSNothing    : DSShape<(outs), (ins), NoOperands, DSLocalShare>;
def DSPermute    : DSShape<(outs MemoryData<I32>:$vdst), DSSources<I32, 1>.Operands, share = DSLocalShare>;
def DSSwizzle    : DSShape<(outs MemoryData<I32>:$vdst), DSSources<I32, 0>.Operands, SwizzleOffset, DSUnboundedShare>;
def DSOrdered    : DSShape<(outs MemoryData<I32>:$vdst), DSSources<I32, 0>.Operands, share = DSGlobalShare>;
def DSStreamOut  : DSShape<(outs MemoryData<I64>:$vdst), (ins MemoryData<I32>:$data0), share = DSGlobalShare>;
def DSSignal     : DSShape<(outs), (ins), share = DSGlobalShare>;

def DSSignalWithCount : DSShape<(outs), (ins MemoryData<I32>:$data0), share = DSGlobalShare> {
  let DataInAddr = true;
  let Rules = [Rule<(implies CDNA2, (eq (slice $data0, 0), 0)), "the register must have an even number">];
}

def DSUnalignedTriple : DSShape<(outs UnalignedTriple:$vdst), (ins DSAddress:$addr)>;

// `addr` is the stack pointer, `data0` the node visited last, and `data1` the nodes to push.
class DSStack<Data popped, Data pushed> : DSShape<
  (outs MemoryData<popped>:$vdst, DSAddress:$addr),
  (ins DSAddress:$addr, MemoryData<I32>:$data0, MemoryData<pushed>:$data1), share = DSLocalShare>;

//--- Layouts

class DSFormat<dag when, DSShape shape, list<MemoryAccess> accesses> : Format<"DS"> {
  let When = when;
  let OutOperandList = shape.Results;
  let InOperandList = shape.Sources;
  let Syntax = shape.Syntax;
  let Rules = shape.Rules;
  let Uses = [WaveExec] # shape.Share.Uses;
  let Accesses = accesses;
  let InexactOperands = BankedVgprs<["vdst", "addr", "data0", "data1"]>.List;

  bits<8> op;
  bit gds = shape.Share.Gds;
  bits<8> offset0;
  bits<8> offset1;
  bits<16> offset = {offset1, offset0};
  bits<8> addr;

  // One bit chooses accumulation registers for all three data operands.
  bit acc;
  bits<8> vdst_index;
  bits<8> data0_index;
  bits<8> data1_index;
  bits<9> vdst = {acc, vdst_index};
  bits<9> data0 = {acc, data0_index};
  bits<9> data1 = {acc, data1_index};

  bits<64> Inst;
  let Inst{15-0}  = offset;
  let Inst{31-26} = 0b110110;
  let Inst{39-32} = !if(shape.DataInAddr, data0_index, addr);
  let Inst{47-40} = !if(shape.DataInAddr, 0, data0_index);
  let Inst{55-48} = data1_index;
  let Inst{63-56} = vdst_index;
}

// GFX6, GFX7, and again from GFX10 on.
class DS_GFX6<DSShape shape, list<MemoryAccess> accesses = []> : DSFormat<(not GFX8To9), shape, accesses> {
  let Inst{17}    = gds;
  let Inst{25-18} = op;
  let IgnoredBits = [16];
}

class DS_GFX8<DSShape shape, list<MemoryAccess> accesses = []> : DSFormat<GFX8To9, shape, accesses> {
  let Inst{16}    = gds;
  let Inst{24-17} = op;
  let Inst{25}    = acc;
  let IgnoredFields = !if(!initialized(shape.Share.Gds), [], ["gds"]);
}

def : MemoryLength<0b110110, 8>;

//--- Instructions

// Most operations have the one opcode `op` in every generation. The others put `_` there, and add `Ops`.
class DS_Instruction<int op, string mnemonic, DSShape shape, list<MemoryAccess> accesses = []> : AmdInstruction {
  let Family = "DS";
  let Mnemonic = mnemonic;
  let Codes = [Code<Always, op>];
  let Formats = [DS_GFX6<shape, accesses>, DS_GFX8<shape, accesses>];
}

class DSAccesses<bit happens, bit stores> {
  list<MemoryAccess> List = !if(happens, [MemoryAccess<Local, stores, (not $gds)>,
                                          MemoryAccess<GlobalShare, stores, (expr $gds)>], []);
}

class DS_Access<int op, string mnemonic, DSShape shape, bit loads, bit stores>
    : DS_Instruction<op, mnemonic, shape, DSAccesses<loads, false>.List # DSAccesses<stores, true>.List> {
  let Space = !if(!eq(shape.Share, DSGlobalShare), GlobalShare, Local);
  let mayLoad = loads;
  let mayStore = stores;
  let isAtomic = !and(loads, stores);
}
class DS_Load<int op, string mnemonic, DSShape shape>   : DS_Access<op, mnemonic, shape, true, false>;
class DS_Store<int op, string mnemonic, DSShape shape>  : DS_Access<op, mnemonic, shape, false, true>;
class DS_Atomic<int op, string mnemonic, DSShape shape, string plain = ""> : DS_Access<op, mnemonic, shape, true, true> {
  let PlainForm = plain;
}

// An atomic on state that the hardware keeps, such as a counter, a semaphore or a stack.
class DS_Ordered<int op, string mnemonic, DSShape shape> : DS_Atomic<op, mnemonic, shape> {
  let hasSideEffects = true;
}

// The kind of data in `regs`, which the mnemonic tells.
class DSData<string mnemonic, Vgprs regs> {
  defvar name = !tolower(mnemonic);
  defvar integers = [I32, I64, V3I32, V4I32];
  defvar signed = !size(!filter(type, ["_i8", "_i16", "_i32"], !ge(!find(name, type), 0)));
  Data Kind = !cond(!ge(!find(name, "_f32"), 0):  F32,
                    !ge(!find(name, "_f64"), 0):  F64,
                    !ge(!find(name, "_f16"), 0):  V2F16,
                    !ge(!find(name, "_bf16"), 0): V2BF16,
                    !ge(!find(name, "_i8_d"), 0): S16,
                    !ge(!find(name, "_d16"), 0):  I16,
                    !ge(!find(name, "_i64"), 0):  S64,
                    !gt(signed, 0):               S32,
                    true:                         integers[!sub(regs.Dwords, 1)]);
}

// These classes are named for how many addresses (A) and data operands (D) they take. `regs` holds one element.
class DS_1A_LOAD<int op, string mnemonic, Vgprs regs>
    : DS_Load<op, mnemonic, DSWithResult<DSData<mnemonic, regs>.Kind, 0>>;
class DS_2A_LOAD<int op, string mnemonic, Vgprs regs>
    : DS_Load<op, mnemonic, DSPairWithResult<DSData<mnemonic, regs>.Kind, 0>>;
class DS_1A_STORE<int op, string mnemonic, Vgprs regs>
    : DS_Store<op, mnemonic, DSWithoutResult<DSData<mnemonic, regs>.Kind, 1>>;
class DS_2A_STORE<int op, string mnemonic, Vgprs regs>
    : DS_Store<op, mnemonic, DSPairWithoutResult<DSData<mnemonic, regs>.Kind>>;

// Atomics. RET returns the old value, and `plain` names the same operation without that.
class DS_1A1D_NORET<int op, string mnemonic, Vgprs regs>
    : DS_Atomic<op, mnemonic, DSWithoutResult<DSData<mnemonic, regs>.Kind, 1>>;
class DS_1A2D_NORET<int op, string mnemonic, Vgprs regs>
    : DS_Atomic<op, mnemonic, DSWithoutResult<DSData<mnemonic, regs>.Kind, 2>>;
class DS_1A1D_RET<int op, string mnemonic, Vgprs regs, string plain = "">
    : DS_Atomic<op, mnemonic, DSWithResult<DSData<mnemonic, regs>.Kind, 1>, plain>;
class DS_1A2D_RET<int op, string mnemonic, Vgprs regs, string plain = "">
    : DS_Atomic<op, mnemonic, DSWithResult<DSData<mnemonic, regs>.Kind, 2>, plain>;
class DS_2A2D_RET<int op, string mnemonic, Vgprs regs>
    : DS_Atomic<op, mnemonic, DSPairWithResult<DSData<mnemonic, regs>.Kind, 2>>;

// The second operand is in the data share too, at a distance that the offset gives.
class DS_2A0D_NORET<int op, string mnemonic> : DS_Atomic<op, mnemonic, DSWithoutResult<I32, 0>>;
