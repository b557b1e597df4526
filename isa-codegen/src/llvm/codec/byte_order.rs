//! Decides how the bits of `Inst` lie in memory, which a back end says only in its C++.
//!
//! Where instructions differ in length, the first bytes must tell long ones from short ones. So the end of a long
//! encoding that cannot be mistaken for a short one is the end that comes first.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Candidate, conjuncts, encoding::Format, hooks::Hooks};
use crate::model::{Availability, Bits, Condition, Pool};

/// How many encodings of each namespace and size are examined.
const SAMPLES: usize = 48;

/// The order of the bytes in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ByteOrder {
    /// The least significant byte comes first.
    Little,
    /// The most significant byte comes first.
    Big,
}

/// Maps the bits of `Inst` to memory.
pub(super) struct Arrangement<'a> {
    pub order: ByteOrder,
    /// Whether the order was neither given nor evident.
    pub is_assumed: bool,
    /// The size of a word in bytes: the largest that divides the size of every instruction.
    pub word: u8,
    /// The namespaces and sizes whose most significant word comes first even in little-endian order.
    high_word_first: FxHashSet<(&'a str, u8)>,
}

impl<'a> Arrangement<'a> {
    pub fn infer(
        candidates: &[Candidate<'a>],
        conditions: &Pool<Availability>,
        given: Option<ByteOrder>,
        hooks: &Hooks,
    ) -> Self {
        let mut groups: IndexMap<(&str, u8), Vec<&Candidate>, FxBuildHasher> = IndexMap::default();
        for candidate in candidates.iter().filter(|candidate| candidate.is_decoded) {
            let format = &candidate.encoding.format;
            groups.entry((format.namespace, format.size)).or_default().push(candidate);
        }
        let sizes = || groups.keys().map(|&(_, size)| size);
        let shortest = sizes().min().unwrap_or(1);
        let short: Vec<&Candidate> =
            groups.iter().filter(|(key, _)| key.1 == shortest).flat_map(|(_, all)| all.clone()).collect();

        let (mut high_word_first, mut some_start_low) = (FxHashSet::default(), false);
        for (&(namespace, size), long) in groups.iter().filter(|(key, _)| key.1 > shortest) {
            let samples = long.iter().step_by(long.len().div_ceil(SAMPLES));
            let mistakable = |is_rival: fn(&[Condition], &[Condition]) -> bool| {
                [0, size - shortest].map(|from_byte| {
                    let parts = |candidate: &Candidate| conjuncts(&conditions[candidate.availability].condition);
                    let is_mistakable = |long: &&&Candidate| {
                        short
                            .iter()
                            .any(|short| looks_like(long, from_byte, short) && is_rival(parts(long), parts(short)))
                    };
                    samples.clone().filter(is_mistakable).count()
                })
            };
            let [low_end, high_end] = mistakable(|long, short| !denies(long, short) && !denies(short, long));
            some_start_low |= low_end * 2 < high_end;
            // Moving words needs stronger evidence: short encodings that exist wherever the long one does, and that
            // a fair share of the long ones would be mistaken for.
            let [low_end, high_end] = mistakable(|long, short| short.iter().all(|part| long.contains(part)));
            if (high_end * 2 < low_end && low_end * 4 >= samples.len()) || hooks.has_high_word_first(namespace) {
                high_word_first.insert((namespace, size));
            }
        }

        // Sets of 16-bit and 32-bit instructions put the high half first in either byte order, so that proves nothing.
        let looks_big = !some_start_low && high_word_first.iter().any(|&(_, size)| size > 4);
        let is_pieced = candidates.iter().any(|candidate| candidate.encoding.format.is_pieced);
        let is_evident = (some_start_low && high_word_first.is_empty() && !is_pieced) || sizes().all(|size| size == 1);
        let divides_all = |word: &u8| candidates.iter().all(|candidate| candidate.encoding.format.size % word == 0);
        Self {
            order: given.unwrap_or(if looks_big || is_pieced { ByteOrder::Big } else { ByteOrder::Little }),
            is_assumed: given.is_none() && !is_evident,
            word: (1..=shortest).rev().find(divides_all).unwrap_or(1),
            high_word_first,
        }
    }

    /// The position in memory of the bit at `position` of `format`.
    pub fn position(&self, format: &Format, position: u8) -> u8 {
        self.byte_mapping(format)(position / 8) * 8 + position % 8
    }

    /// `bits` of `format`, in memory order.
    pub fn bits(&self, format: &Format, bits: &Bits) -> Bits {
        let (mut moved, mapping) = (Bits::ZERO, self.byte_mapping(format));
        (0..format.size).for_each(|byte| moved.0[usize::from(mapping(byte))] = bits.0[usize::from(byte)]);
        moved
    }

    fn byte_mapping(&self, format: &Format) -> impl Fn(u8) -> u8 {
        let (size, word, is_big) = (format.size, self.word, self.order == ByteOrder::Big);
        let is_high_first = !format.is_pieced && (is_big || self.high_word_first.contains(&(format.namespace, size)));
        move |byte| {
            let (start, within) = (byte / word * word, byte % word);
            (if is_high_first { size - word - start } else { start }) + if is_big { word - 1 - within } else { within }
        }
    }
}

/// Whether the bytes of `long` from `from_byte` up could be an instance of `short`.
fn looks_like(long: &Candidate, from_byte: u8, short: &Candidate) -> bool {
    let (ours, theirs) = (&long.encoding, &short.encoding);
    (0..usize::from(theirs.format.size)).zip(usize::from(from_byte)..).all(|(low, high)| {
        (ours.bits.0[high] ^ theirs.bits.0[low]) & ours.format.fixed.0[high] & theirs.format.fixed.0[low] == 0
    })
}

/// Whether `one` rules out something that `other` requires.
fn denies(one: &[Condition], other: &[Condition]) -> bool {
    one.iter().any(|part| matches!(part, Condition::Not(denied) if other.contains(denied)))
}
