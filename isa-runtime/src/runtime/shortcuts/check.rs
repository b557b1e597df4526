//! A shortcut that tells, from four look-ups, that the operands of a shape are valid and whether a literal follows.

use super::{Id, Isa};

/// How many bits a probe looks at.
pub const PROBE_BITS: u8 = 9;
/// The number of probes in a check. The last counts bit positions from this byte, and the others from the first.
pub const PROBES: usize = 4;
/// See [`PROBES`].
pub const LAST_PROBE_BYTE: usize = 4;

/// The bytes of an instruction, with enough after them for every load.
pub(crate) type Window = [u8; 32];

/// The eight bytes from `start`.
#[inline(always)]
pub(crate) fn load(window: &Window, start: usize) -> u64 {
    window[start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// What each value of some bits says about an operand: the size of its literal as a digit, or `?` if it may be invalid.
/// These characters combine with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Probe(pub [u8; 1 << PROBE_BITS]);

/// A probe that repeats `answers`, because its high bits do not matter.
pub const fn probe(answers: &str) -> Probe {
    let mut all = [0; 1 << PROBE_BITS];
    let mut free: &mut [u8] = &mut all;
    while let Some((some, rest)) = free.split_at_mut_checked(answers.len()) {
        some.copy_from_slice(answers.as_bytes());
        free = rest;
    }
    Probe(all)
}

impl Probe {
    /// How many of the low bits matter.
    pub fn width(&self) -> u32 {
        let repeats = |&width: &u32| self.0.chunks(1 << width).all(|chunk| self.0.starts_with(chunk));
        (0..PROBE_BITS.into()).find(repeats).unwrap_or(PROBE_BITS.into())
    }
}

/// All that it takes to accept most instructions of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Check {
    /// The fixed bits of the first eight bytes.
    pub mask: u64,
    /// Those of the next four, and their values. The shape has no others.
    pub tail: (u32, u32),
    /// The size without a literal.
    pub size: u8,
    /// Probes, which cover every operand that can be invalid or a literal.
    pub probes: [Id<Probe>; PROBES],
    /// The position of each.
    pub positions: [u8; PROBES],
}

/// A check of a shape with no fixed bits past its first eight bytes. A probe that is not needed repeats the first.
pub const fn check(size: u8, mask: u64, probes: &[(Id<Probe>, u8)], last: (Id<Probe>, u8)) -> Check {
    let [a, b, c] = match *probes {
        [a, b, c] => [a, b, c],
        [a, b] => [a, b, a],
        [a] => [a; 3],
        _ => panic!("a check has one to three probes before its last"),
    };
    Check { mask, tail: (0, 0), size, probes: [a.0, b.0, c.0, last.0], positions: [a.1, b.1, c.1, last.1] }
}

impl Check {
    /// Gives it fixed bits in the four bytes after the first eight.
    pub const fn tail(self, mask: u32, value: u32) -> Self {
        Self { tail: (mask, value), ..self }
    }

    /// Whether `window` has the fixed bits of the form whose first eight bytes start as `head`.
    #[inline(always)]
    pub(crate) fn matches(&self, head: u64, window: &Window) -> bool {
        (load(window, 0) ^ head) & self.mask | u64::from(load(window, 8) as u32 & self.tail.0 ^ self.tail.1) == 0
    }

    /// The size of the literal if that is 0 or a power of two. Any other number says nothing.
    #[inline(always)]
    pub(crate) fn answer(&self, isa: Isa, window: &Window) -> u8 {
        let ask = |probe: usize, byte: usize| {
            let bits = load(window, byte) >> (self.positions[probe] & 63);
            isa.codec().probes.row(self.probes[probe]).0[bits as usize % (1 << PROBE_BITS)]
        };
        (ask(0, 0) | ask(1, 0) | ask(2, 0) | ask(3, LAST_PROBE_BYTE)) - b'0'
    }

    /// The size of an instruction that matches, if its operands are sure to be valid.
    #[inline(always)]
    pub(crate) fn size(&self, isa: Isa, window: &Window) -> Option<u8> {
        let literal = self.answer(isa, window);
        (literal & literal.wrapping_sub(1) == 0).then_some(self.size + literal)
    }
}
