// How a memory access uses the caches. A format declares the fields, and adds a policy's operands, syntax and rules
// to its own.

class CachePolicy<dag operands, dag syntax, list<Rule> rules = []> : OperandGroup<operands, syntax, rules>;

//--- GFX6 to GFX11: single bits

class CacheBit<string name, dag when, string onCDNA3 = name> : OperandGroup<
  !dag(ins, [Only<when, Flag>], [name]),
  (cond (not when), Mistake<(seq name), "this instruction has no " # name # " bit on this processor">.Syntax,
        CDNA3,      NamedBit<name, onCDNA3>.Syntax,
                    NamedBit<name>.Syntax)>;

def GlcBit : CacheBit<"glc", Always, "sc0">;        // Globally coherent. On an atomic: return the old value.
def SlcBit : CacheBit<"slc", Always, "nt">;         // System-level coherent, or non-temporal.
def DlcBit : CacheBit<"dlc", GFX10To11>;            // Device-level coherent.
def SccBit : CacheBit<"scc", (expr CDNA2), "sc1">;  // Coherent with the system's caches.

// The floating-point atomics of CDNA 2 have no `scc` bit. Assembly text may name it all the same.
defvar SccOnCDNA3 = CacheBit<"scc", (expr CDNA3), "sc1">;
def FloatAtomicSccBit : OperandGroup<SccOnCDNA3.Operands,
                                     (cond (and CDNA2, (not CDNA3)), (hidden " scc"), SccOnCDNA3.Syntax)>;

// After text that asks for the old value, in an atomic that has nowhere to put it.
defvar NoDestination = (require Never, "to return the old value, name a destination first");

// The floating-point atomics of CDNA 1 cannot return a value.
defvar FloatAtomicsReturn = (implies GFX9, CDNA2);

class CacheBits<OperandGroup glc = GlcBit, OperandGroup slc = SlcBit, OperandGroup dlc = DlcBit, OperandGroup scc = SccBit>
    : CachePolicy<!con(glc.Operands, slc.Operands, dlc.Operands, scc.Operands),
                  (anyorder "", glc.Syntax, slc.Syntax, dlc.Syntax, scc.Syntax)>;

def VectorCacheBits : CacheBits;
def ScalarCacheBits : CacheBits<glc = CacheBit<"glc", Always>, slc = NoOperands, scc = NoOperands>;

//--- GFX12: a temporal hint and a scope

def CacheScope : Keywords<["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"]>;

// The fields are `th`, of `width` bits, and `scope`, of two. With `returns`, the hint must ask for the old value.
// GFX12.5 adds `nv`, for memory that is not volatile. A format's `scale_offset` is written among these too.
class HintAndScope<dag hint, list<Rule> rules = [], int width = 3, bit returns = false> : CachePolicy<
  (ins Default<Int<width>, returns>:$th, Default<CacheScope>:$scope, Only<GFX1250Plus, Flag>:$nv),
  (anyorder "", (cond (has "scale_offset"), NamedBit<"scale_offset">.Syntax),
                !if(returns, Demanded<(seq " th:", hint), "an atomic with a destination needs th:TH_ATOMIC_RETURN">.Syntax,
                             (opt " th:", hint)),
                (opt " scope:", (first $scope, Int<2>:$scope)),
                (cond GFX1250Plus, NamedBit<"nv">.Syntax)),
  rules>;

defvar ScopeDevice = 2;
defvar ScopeSystem = 3;

// Any instruction takes any name of the regular hint.
class HintNames<list<Name> names> : Names<names # [
  Name<"TH_DEFAULT", 0>, Name<"TH_LOAD_RT", 0>, Name<"TH_STORE_RT", 0>, Name<"TH_ATOMIC_RT", 0>]>;

// Hint 3 bypasses the caches at system scope, and has another meaning at the smaller ones.
class BypassHint<string bypass, string otherwise> {
  dag Syntax = (first
    (seq (fix $th, 3), (require (eq $scope, ScopeSystem), bypass # " needs scope:SCOPE_SYS"), bypass),
    (seq (fix $th, 3), (require (ne $scope, ScopeSystem), "at scope:SCOPE_SYS this hint is " # bypass), otherwise));
}

// RT is regular, NT non-temporal, HT high-priority, LU last use and WB write-back. Of a pair, the first is for the
// near caches and the second for the far ones.
def LoadHint : HintAndScope<
  (first HintNames<[Name<"TH_LOAD_NT", 1>, Name<"TH_LOAD_HT", 2>, Name<"TH_LOAD_NT_RT", 4>, Name<"TH_LOAD_RT_NT", 5>,
                    Name<"TH_LOAD_NT_HT", 6>]>:$th,
         (seq (fix $th, 7), "0x7"),
         BypassHint<"TH_LOAD_BYPASS", "TH_LOAD_LU">.Syntax),
  [Rule<(ne $th, 7), "hint 7 is reserved for loads; use one of the TH_LOAD names">]>;

def ScalarLoadHint : HintAndScope<
  (first HintNames<[Name<"TH_LOAD_NT", 1>, Name<"TH_LOAD_HT", 2>]>:$th,
         BypassHint<"TH_LOAD_BYPASS", "TH_LOAD_LU">.Syntax),
  width = 2>;

def StoreHint : HintAndScope<
  (first HintNames<[Name<"TH_STORE_NT", 1>, Name<"TH_STORE_HT", 2>, Name<"TH_STORE_NT_RT", 4>, Name<"TH_STORE_RT_NT", 5>,
                    Name<"TH_STORE_NT_HT", 6>, Name<"TH_STORE_NT_WB", 7>]>:$th,
         BypassHint<"TH_STORE_BYPASS", "TH_STORE_WB">.Syntax)>;

// An atomic's hint is three flags: return the old value, non-temporal, and cascade. Cascading has no effect below
// device scope, where the hint is printed as a number.
defvar HintReturns = (slice $th, 0);

class AtomicHints<bit returns> : HintAndScope<
  (first HintNames<[Name<"TH_ATOMIC_RETURN", 1>, Name<"TH_ATOMIC_RT_RETURN", 1>, Name<"TH_ATOMIC_NT", 2>,
                    Name<"TH_ATOMIC_NT_RETURN", 3>]>:$th,
         (seq (prefer (ge $scope, ScopeDevice)),
              Names<[Name<"TH_ATOMIC_CASCADE_RT", 4>, Name<"TH_ATOMIC_CASCADE_NT", 6>]>:$th),
         Names<!foreach(i, [4, 5, 6, 7], Name<"TH_ATOMIC_0x" # i, i>)>:$th,
         // Reached where the format fixes the lowest bit to 0.
         (seq (first "TH_ATOMIC_RETURN", "TH_ATOMIC_NT_RETURN"), NoDestination)),
  [Rule<(not (one_of $th, 5, 7)), "a cascading atomic cannot return a value">],
  returns = returns>;

def AtomicHint          : AtomicHints<false>;
def ReturningAtomicHint : AtomicHints<true>;
