// The offset of ds_swizzle_b32, which tells each lane which other lane to read.
//
//   bit 15 14 13 12 11 10  9  8  7  6  5  4  3  2  1  0
//        0 |     xor      |      or      |     and      |   lane = (lane & and | or) ^ xor, in groups of 32
//        1  0  0  0  0  0  0  0 |  3  |  2  |  1  |  0  |   a source for each lane of a group of four
//        1  1  0  0  0 |r |    lanes     | 0  0  0  0  0    rotate left, or right with r (GFX9 on)
//        1  1  1  0  0  0  0  0  0  0  0 |     mask     |   the exchange of a fast Fourier transform (GFX9 on)

defvar SwizzleByMasks = (fix (slice $offset, 15), 0);
defvar SwizzleXor     = (slice $offset, 14, 10);
defvar SwizzleOr      = (slice $offset, 9, 5);
defvar SwizzleAnd     = (slice $offset, 4, 0);
defvar SwizzleOnlyXor = (seq SwizzleByMasks, (fix SwizzleOr, 0), (fix SwizzleAnd, 31));

// Neighbouring groups of lanes change places.
defvar SwizzleSwap = (seq
  SwizzleOnlyXor, "SWAP,", (as Int<5>, SwizzleXor),
  (require (eq (popcount SwizzleXor), 1), "the group size must be 1, 2, 4, 8 or 16"));

// Each group of lanes is reversed.
defvar SwizzleReverse = (seq
  SwizzleOnlyXor, "REVERSE,", (as Int<5, bias = 1>, SwizzleXor),
  (require (one_of (add SwizzleXor, 1), 2, 4, 8, 16, 32), "the group size must be 2, 4, 8, 16 or 32"));

// Each group of lanes reads one of them.
defvar SwizzleBroadcast = (seq
  SwizzleByMasks, (fix SwizzleXor, 0),
  "BROADCAST,", (as Int<5, scale = -1, bias = 32>, SwizzleAnd), ",", (as Int<5>, SwizzleOr),
  (require (one_of (sub 32, SwizzleAnd), 2, 4, 8, 16, 32), "the group size must be 2, 4, 8, 16 or 32"),
  (require (lt SwizzleOr, (sub 32, SwizzleAnd)), "the lane must be less than the group size"));

// A character for each bit of the lane's number, the highest first: clear, set, preserve or invert it.
def SwizzleBitAction : Names<[Name<"0", 0b000>, Name<"1", 0b010>, Name<"p", 0b001>, Name<"i", 0b101>]>;

defvar SwizzleBitmask = (seq
  SwizzleByMasks, "BITMASK_PERM,\"",
  !foreach(i, [4, 3, 2, 1, 0], (as SwizzleBitAction, (cat (slice SwizzleXor, i), (slice SwizzleOr, i), (slice SwizzleAnd, i)))),
  "\"");

defvar SwizzleQuad = (seq
  (fix (slice $offset, 15, 8), 0x80), "QUAD_PERM",
  !foreach(low, [0, 2, 4, 6], (seq ",", (as Int<2>, (slice $offset, !add(low, 1), low)))));

defvar SwizzleRotate = (seq
  (fix (slice $offset, 15, 11), 0b11000), (fix (slice $offset, 4, 0), 0),
  "ROTATE,", (as Int<1>, (slice $offset, 10)), ",", (as Int<5>, (slice $offset, 9, 5)));

defvar SwizzleFft = (seq (fix (slice $offset, 15, 5), 0b11100000000), "FFT,", (as Int<5>, (slice $offset, 4, 0)));

// An offset that no pattern gives exactly is printed as a number.
class SwizzleText<list<dag> patterns> {
  dag Syntax = !con(!dag(first, !foreach(pattern, patterns, (seq "swizzle(", pattern, ")")), ?), (first $offset));
}

defvar SwizzlePatterns = [SwizzleSwap, SwizzleReverse, SwizzleBroadcast, SwizzleBitmask, SwizzleQuad];

def SwizzleOffset : OperandGroup<
  (ins Default<Int<16>>:$offset),
  (opt " offset:", (cond GFX9Plus, SwizzleText<SwizzlePatterns # [SwizzleRotate, SwizzleFft]>.Syntax,
                                   SwizzleText<SwizzlePatterns>.Syntax), Loose)>;
