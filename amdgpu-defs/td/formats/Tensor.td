// The tensor mover of GFX12.5, which copies tiles between global memory and the local data share in the background.
// It has the encoding of VIMAGE, with scalar registers for addresses: two or four groups that describe the tensor.

class TensorFormat<bit fourGroups, CachePolicy hint, MemorySpace from, MemorySpace to>
    : Format<!if(fourGroups, "TENSOR4", "TENSOR2")> {
  bits<8> op;
  bits<7> group0; bits<7> group1; bits<7> group2; bits<7> group3;
  bits<3> th; bits<2> scope; bit nv;
  defvar null = 124;

  bits<96> Inst = 0;
  let Inst{2-0}   = 1;
  let Inst{7}     = nv;
  let Inst{21-14} = op;
  let Inst{25-22} = 1;
  let Inst{31-26} = 0b110100;
  let Inst{51-50} = scope;
  let Inst{54-52} = th;
  let Inst{63-56} = null;
  let Inst{70-64} = group0;
  let Inst{78-72} = group1;
  let Inst{86-80} = !if(fourGroups, group2, null);
  let Inst{94-88} = !if(fourGroups, group3, null);
  let IgnoredBits = [3] # !range(8, 14) # [40];

  defvar quad = Holding<V4I32, Sgprs<4>>;
  let InOperandList = !con((ins quad:$group0, Holding<V8I32, Sgprs<8>>:$group1),
                           !if(fourGroups, (ins quad:$group2, quad:$group3), (ins)), hint.Operands);
  let Syntax = (seq OperandsInOrder<["group0", "group1", "group2", "group3"]>.Syntax, Loose, hint.Syntax);
  let Rules = hint.Rules;
  let Accesses = [LoadFrom<from>, StoreTo<to>];
}

class TensorCopy<CachePolicy hint, MemorySpace from, MemorySpace to> : AmdInstruction {
  let Family = "TENSOR";
  let Formats = [TensorFormat<false, hint, from, to>, TensorFormat<true, hint, from, to>];
  let mayLoad = true;
  let mayStore = true;
}

// LLVM prints two spaces before its cache policy, and people compare listings.
def TensorStopFormat : VFLAT<GlobalNoAddress, FlatStoreState> {
  let Syntax = (seq (opt_if (or $th, $scope, $nv), " "), StoreHint.Syntax);
}
class TensorStop : FLAT_CacheControl { let Formats = [TensorStopFormat]; }

def TensorState : FlatAddress<"GLOBAL", 2, Always, (ins Holding<I64, ScalarRegs<2>>:$saddr, SegmentOffset:$offset)>;
class TensorSave : FlatInstruction<FlatSegment<Global, [TensorState]>, FlatStoreState, false, true>;
