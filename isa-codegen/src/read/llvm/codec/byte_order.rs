//! Decides how the bits of `Inst` lie in memory, which a back end says only in its C++.
//!
//! Where instructions differ in length, the first bytes must tell long ones from short ones. So the end of a long
//! encoding that cannot be mistaken for a short one is the end that comes first.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{candidates::Candidate, encoding::Format};
use crate::model::{Condition, Pool};
use crate::read::llvm::{fields::text_or_empty, machine::features::conjuncts, side::Catalog};
use crate::read::{Result, builder::MemoryOrder};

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

/// The order of bytes and words in a back end's instructions.
pub(crate) struct WordOrder<'a> {
    pub order: ByteOrder,
    /// Whether the order was neither given nor evident.
    pub is_assumed: bool,
    /// The size of a word in bytes: the largest that divides the size of every instruction.
    pub word: u8,
    /// The namespaces and sizes whose most significant word comes first even in little-endian order.
    high_word_first: FxHashSet<(&'a str, u8)>,
}

impl<'a> WordOrder<'a> {
    pub fn infer(
        candidates: &[Candidate<'a>],
        conditions: &Pool<Condition>,
        given: Option<ByteOrder>,
        catalog: &Catalog,
    ) -> Result<Self> {
        let stated = catalog.back_end.map(|def| match text_or_empty(def.record, "ByteOrder") {
            "" => Ok(None),
            "little" => Ok(Some(ByteOrder::Little)),
            "big" => Ok(Some(ByteOrder::Big)),
            _ => Err(def.record.field_error("ByteOrder", "`ByteOrder` must be \"little\", \"big\" or empty")),
        });
        let given = given.or(stated.transpose()?.flatten());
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
                    let parts = |candidate: &Candidate| conjuncts(&conditions[candidate.condition]);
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
            if (high_end * 2 < low_end && low_end * 4 >= samples.len())
                || catalog.high_word_first.matching(namespace).count() > 0
            {
                high_word_first.insert((namespace, size));
            }
        }

        // Sets of 16-bit and 32-bit instructions put the high half first in either byte order, so that proves nothing.
        let looks_big = !some_start_low && high_word_first.iter().any(|&(_, size)| size > 4);
        let is_var_len = candidates.iter().any(|candidate| candidate.encoding.format.is_var_len);
        let is_evident = (some_start_low && high_word_first.is_empty() && !is_var_len) || sizes().all(|size| size == 1);
        let divides_all = |word: &u8| candidates.iter().all(|candidate| candidate.encoding.format.size % word == 0);
        Ok(Self {
            order: given.unwrap_or(if looks_big || is_var_len { ByteOrder::Big } else { ByteOrder::Little }),
            is_assumed: given.is_none() && !is_evident,
            word: (1..=shortest).rev().find(divides_all).unwrap_or(1),
            high_word_first,
        })
    }

    /// How the bits of `format` lie in memory.
    pub fn of(&self, format: &Format) -> MemoryOrder {
        let (size, big_endian) = (format.size, self.order == ByteOrder::Big);
        let is_high_first = big_endian || self.high_word_first.contains(&(format.namespace, size));
        MemoryOrder { size, word: self.word, big_endian, high_word_first: is_high_first && !format.is_var_len }
    }
}

/// Whether the bytes of `long` from `from_byte` up could be an instance of `short`.
fn looks_like(long: &Candidate, from_byte: u8, short: &Candidate) -> bool {
    let (long, short) = (&long.encoding, &short.encoding);
    let fixed = long.format.layout.constant.shifted_down(from_byte * 8) & short.format.layout.constant;
    !fixed.meets(long.ones.shifted_down(from_byte * 8) ^ short.ones)
}

/// Whether `one` rules out something that `other` requires.
fn denies(one: &[Condition], other: &[Condition]) -> bool {
    one.iter().any(|part| matches!(part, Condition::Not(denied) if other.contains(denied)))
}
