// Registers and immediates.

def X : RegisterFile<["x"], 32>;

defvar AbiNames = [
  "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
  "a6",   "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];
foreach i = 0...31 in
  def "X" # i : NamedSpan<AbiNames[i], X, i, altNames = !listconcat(["x" # i], !if(!eq(i, 8), ["fp"], []))>;

// The listed registers, each at its own number less `base`.
class OneOf<list<int> numbers, int base = 0> : Union<!foreach(i, numbers, At<!sub(i, base), !cast<Register>("X" # i)>)>;

def AnyX     : OneOf<!range(32)>;
def NotZero  : OneOf<!range(1, 32)>;
def NotSp    : OneOf<!listremove(!range(32), [2])>;
def PopularX : OneOf<!range(8, 16), base = 8>;

class Signed<int width> : Int<width, signed = true>;
class Target<int width> : Relative<Signed<width>>;

// Numbers of `width` bits other than zero. The upper half of the codes starts at the value `upper`.
class NonZero<int width, int upper> : Union<[
  Alt<1, !sub(!shl(1, !sub(width, 1)), 1), Int<width, bias = 1>>,
  Alt<!shl(1, !sub(width, 1)), !sub(!shl(1, width), 1), Int<width, bias = upper>>,
]>;

// Device input, device output, memory reads and memory writes. Each set comes before those that start it.
defvar FenceTexts = ["0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"];
def FenceSet : Names<!foreach(i, !range(15, -1, -1), Name<FenceTexts[i], i>)>;
