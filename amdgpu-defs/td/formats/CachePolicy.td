// How a memory access uses the caches. A format declares the fields, and adds a policy's operands, syntax and rules
// to its own.

class CachePolicy<dag operands, dag syntax, list<Rule> rules = []> {
  dag Operands = operands;
  dag Syntax = syntax;
  list<Rule> Rules = rules;
}

//--- GFX6 to GFX11: single bits

// Fields: glc (globally coherent; on an atomic, return the old value), slc (system-level coherent), dlc (device-level
// coherent) and scc (system cache coherent). CDNA 3 writes glc, slc and scc as sc0, nt and sc1.
def VectorCacheBits : CachePolicy<
  (ins Flag:$glc, Flag:$slc, Only<GFX10To11, Flag>:$dlc, Only<(expr CDNA2), Flag>:$scc),
  (cond CDNA3,     (anyorder "", NamedBit<"glc", "sc0">.Syntax, NamedBit<"slc", "nt">.Syntax, NamedBit<"scc", "sc1">.Syntax),
        CDNA2,     (anyorder "", NamedBit<"glc">.Syntax, NamedBit<"slc">.Syntax, NamedBit<"scc">.Syntax),
        GFX10Plus, (anyorder "", NamedBit<"glc">.Syntax, NamedBit<"slc">.Syntax, NamedBit<"dlc">.Syntax),
                   (anyorder "", NamedBit<"glc">.Syntax, NamedBit<"slc">.Syntax))>;

// Fields: glc and dlc.
def ScalarCacheBits : CachePolicy<
  (ins Flag:$glc, Only<GFX10To11, Flag>:$dlc),
  (cond GFX10Plus, (anyorder "", NamedBit<"glc">.Syntax, NamedBit<"dlc">.Syntax), NamedBit<"glc">.Syntax)>;

//--- GFX12: a temporal hint and a scope

// Fields: th (`width` bits) and scope (two bits).
class HintAndScope<dag hint, list<Rule> rules = [], int width = 3> : CachePolicy<
  (ins Default<Int<width>>:$th, Default<Keywords<["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"]>>:$scope),
  (anyorder "", (opt " th:", hint), (opt " scope:", (first $scope, Int<2>:$scope))),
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

def AtomicHint : HintAndScope<
  (first HintNames<[Name<"TH_ATOMIC_RETURN", 1>, Name<"TH_ATOMIC_RT_RETURN", 1>, Name<"TH_ATOMIC_NT", 2>,
                    Name<"TH_ATOMIC_NT_RETURN", 3>]>:$th,
         (seq (prefer (ge $scope, ScopeDevice)),
              Names<[Name<"TH_ATOMIC_CASCADE_RT", 4>, Name<"TH_ATOMIC_CASCADE_NT", 6>]>:$th),
         Names<!foreach(i, [4, 5, 6, 7], Name<"TH_ATOMIC_0x" # i, i>)>:$th),
  [Rule<(not (one_of $th, 5, 7)), "a cascading atomic cannot return a value">]>;
