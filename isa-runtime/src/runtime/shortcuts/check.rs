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
pub type Probe = [u8; 1 << PROBE_BITS];

/// A probe that repeats `answers`, because its high bits do not matter.
pub const fn probe(answers: &str) -> Probe {
    let mut all = [0; 1 << PROBE_BITS];
    let mut free: &mut [u8] = &mut all;
    while let Some((some, rest)) = free.split_at_mut_checked(answers.len()) {
        some.copy_from_slice(answers.as_bytes());
        free = rest;
    }
    all
}

/// How many of the low bits matter to a probe.
pub fn probe_width(probe: &Probe) -> u32 {
    let repeats = |&width: &u32| probe.chunks(1 << width).all(|chunk| probe.starts_with(chunk));
    (0..PROBE_BITS.into()).find(repeats).unwrap_or(PROBE_BITS.into())
}

/// All that it takes to accept most instructions of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Check {
    /// The fixed bits of the first eight bytes.
    pub mask: u64,
    /// The size without a literal.
    pub size: u8,
    /// Where each probe starts in their table, in bytes. They cover the other fixed bits, and every operand that can be
    /// invalid or a literal.
    starts: [u32; PROBES],
    /// The position of each.
    positions: [u8; PROBES],
}

/// A check with one to three probes, and then the last, each with its position.
pub const fn check(size: u8, mask: u64, probes: &[(Id<Probe>, u8)], last: (Id<Probe>, u8)) -> Check {
    let mut check =
        Check { mask, size, starts: [(last.0.index() << PROBE_BITS) as u32; PROBES], positions: [last.1; PROBES] };
    let mut next = 0;
    while next < PROBES - 1 {
        // A probe that is not needed repeats the first.
        let (probe, position) = probes[if next < probes.len() { next } else { 0 }];
        (check.starts[next], check.positions[next]) = ((probe.index() << PROBE_BITS) as u32, position);
        next += 1;
    }
    check
}

impl Check {
    /// Each probe, with its position.
    pub fn probes(&self) -> [(Id<Probe>, u8); PROBES] {
        core::array::from_fn(|probe| (Id::new(self.starts[probe] as usize >> PROBE_BITS), self.positions[probe]))
    }

    /// Whether the first eight bytes have the fixed bits of the form that starts as `head`.
    #[inline(always)]
    pub(crate) fn matches(&self, head: u64, window: &Window) -> bool {
        (load(window, 0) ^ head) & self.mask == 0
    }

    #[inline(always)]
    fn ask(&self, isa: Isa, probe: usize, bits: u64) -> u8 {
        let seen = (bits >> (self.positions[probe] & 63)) as u32 % (1 << PROBE_BITS);
        isa.codec().probes.rows.as_flattened()[seen.wrapping_add(self.starts[probe]) as usize]
    }

    /// The size of the literal if that is 0 or a power of two. Any other number says nothing.
    #[inline(always)]
    pub(crate) fn answer(&self, isa: Isa, window: &Window) -> u8 {
        let (head, later) = (load(window, 0), load(window, LAST_PROBE_BYTE));
        (self.ask(isa, 0, head) | self.ask(isa, 1, head) | self.ask(isa, 2, head) | self.ask(isa, 3, later)) ^ b'0'
    }

    /// The size of an instruction that matches, if the probes' `answer` is sure that it is valid.
    #[inline(always)]
    pub(crate) fn size(&self, answer: u8) -> Option<u8> {
        (answer & answer.wrapping_sub(1) == 0).then_some(self.size + answer)
    }
}
