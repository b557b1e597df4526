//! A shortcut that tells, from a few look-ups, that the operands of a shape are valid and whether a literal follows.

use core::ops::Range;

use super::{Id, Isa, out_of_table};

/// How many bits a probe looks at.
pub const PROBE_BITS: u8 = 9;
/// The most probes in a check. All but the last of so many see only the first eight bytes.
pub const PROBES: usize = 4;
/// What a probe says of an operand that is valid, and no literal.
pub const VALID: u8 = b'0';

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
    /// The fixed bits of the first eight bytes, and those that operands need to be as the form has them.
    pub mask: u64,
    /// The size without a literal.
    pub size: u8,
    /// How many probes it needs. They cover the other fixed bits, and every operand that can be invalid or a literal.
    pub count: u8,
    /// Where each starts in their table, in bytes.
    starts: [u32; PROBES],
    /// The position of each.
    positions: [u8; PROBES],
    /// The byte that the position of the last counts from.
    last_byte: u8,
}

/// A check with these probes, each with its position. There must be one at least.
pub const fn check(size: u8, mask: u64, probes: &[(Id<Probe>, u8)]) -> Check {
    let (mut starts, mut positions, mut next) = ([0; PROBES], [0; PROBES], 0);
    while next < PROBES {
        // A probe that is not needed repeats the first.
        let (probe, position) = probes[if next < probes.len() { next } else { 0 }];
        (starts[next], positions[next]) = ((probe.index() << PROBE_BITS) as u32, position);
        next += 1;
    }
    let last_byte = positions[PROBES - 1] / 8;
    positions[PROBES - 1] %= 8;
    Check { mask, size, count: probes.len() as u8, starts, positions, last_byte }
}

impl Check {
    /// Says that its one probe accepts everything.
    pub const fn idle(self) -> Self {
        Self { count: 0, ..self }
    }

    /// Each probe, with its position.
    pub fn probes(&self) -> impl Iterator<Item = (Id<Probe>, u8)> {
        let ids = self.starts.map(|start| Id::new(start as usize >> PROBE_BITS));
        let mut positions = self.positions;
        positions[PROBES - 1] += self.last_byte * 8;
        ids.into_iter().zip(positions).take(self.count.max(1).into())
    }

    /// Whether the first eight bytes are, under its mask, those of the form that starts as `head`.
    #[inline(always)]
    pub(crate) fn matches(&self, head: u64, window: &Window) -> bool {
        (load(window, 0) ^ head) & self.mask == 0
    }

    /// The size of the literal if that is 0 or a power of two. Any other number says nothing.
    #[inline(always)]
    pub(crate) fn answer(&self, isa: Isa, window: &Window) -> u8 {
        let usual = isa.codec().usual_probes;
        let mut answer = self.ask(isa, window, 0..usual);
        if usual < PROBES && usize::from(self.count) > usual {
            answer |= self.ask_the_rest(isa, window);
        }
        answer ^ VALID
    }

    #[inline(always)]
    fn ask(&self, isa: Isa, window: &Window, probes: Range<usize>) -> u8 {
        let (all, mut answer) = (isa.codec().probes.rows.as_flattened(), VALID);
        for probe in probes {
            let bits = load(window, if probe == PROBES - 1 { usize::from(self.last_byte % 16) } else { 0 });
            let seen = (bits >> (self.positions[probe] & 63)) as u32 % (1 << PROBE_BITS);
            answer |= all.get(seen.wrapping_add(self.starts[probe]) as usize).unwrap_or_else(|| out_of_table());
        }
        answer
    }

    #[cold]
    #[inline(never)]
    fn ask_the_rest(&self, isa: Isa, window: &Window) -> u8 {
        self.ask(isa, window, isa.codec().usual_probes..PROBES)
    }

    /// The size of an instruction that matches, if the probes' `answer` is sure that it is valid.
    #[inline(always)]
    pub(crate) fn size(&self, answer: u8) -> Option<u8> {
        (answer & answer.wrapping_sub(1) == 0).then_some(self.size + answer)
    }
}
