//! Finds the forms that compete for the same bytes, or for the same mnemonic.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Definitions, Form, Instruction, Snapshot, layout::renumber};

/// A form, with what surrounds it.
#[derive(Clone, Copy)]
pub(crate) struct Encoding<'a> {
    pub side: &'a Snapshot,
    pub instruction: &'a Instruction,
    pub form: &'a Form,
}

/// What two forms compete for.
#[derive(Clone, Copy)]
pub(crate) enum Contest<'a> {
    /// Bytes that have the fixed bits of both.
    Bytes,
    /// The lines that start with this word, in lower case.
    Word(&'a str),
}

impl Encoding<'_> {
    /// Tells it from all others.
    pub fn key(self) -> *const Form {
        self.form
    }

    /// Orders the forms of a side as their bank does.
    pub fn position(self) -> (u32, *const Form) {
        (self.instruction.number, self.key())
    }

    /// Where a bit of `Inst` lies in the first sixteen bytes, as a mask.
    pub fn in_memory(self, bit: usize) -> u128 {
        let is_big = self.side.definitions.as_ref().and_then(Definitions::is_big_endian) == Some(true);
        1_u128.checked_shl(renumber(is_big, self.form.size(), bit) as u32).unwrap_or(0)
    }

    /// The fixed bits in the first sixteen bytes, and those of them that are set.
    pub fn fixed(self) -> (u128, u128) {
        let bits = |wanted: fn(u8) -> bool| {
            let found = self.form.pattern.bytes().rev().take(self.form.size() * 8).enumerate();
            found.fold(0_u128, |mask, (bit, it)| mask | u128::from(wanted(it)).checked_shl(bit as u32).unwrap_or(0))
        };
        let masks = [bits(|it| it == b'0' || it == b'1'), bits(|it| it == b'1')];
        match (self.in_memory(0), self.form.size()) {
            (1, _) => masks.into(),
            (_, size @ 1..=16) => masks.map(|mask| mask.swap_bytes() >> (128 - 8 * size)).into(),
            _ => (0, 0),
        }
    }

    /// The words that the parser tries it for, each with whether it is an alias.
    fn words(self) -> impl Iterator<Item = (String, bool)> {
        let Form { mnemonic, aliases, layout, .. } = self.form;
        let stems = [(mnemonic, false)].into_iter().chain(aliases.iter().map(|alias| (alias, true)));
        // Version 1 does not know the suffixes, so it gets the usual ones.
        let is_guessed = layout.suffixes.is_empty() && layout.syntax.is_some();
        let guessed = ["", &layout.suffix].into_iter().filter(move |_| is_guessed);
        let suffixes = layout.suffixes.iter().map(String::as_str).chain(guessed);
        stems.flat_map(move |(stem, is_alias)| {
            suffixes.clone().map(move |suffix| (format!("{stem}{suffix}").to_ascii_lowercase(), is_alias))
        })
    }

    /// When it is tried, the lowest first; `None` if never.
    pub fn turn(self, contest: Contest) -> Option<(i32, (u32, *const Form))> {
        let class = match contest {
            Contest::Bytes => self.form.rank?,
            Contest::Word(word) => self.words().find(|(own, _)| own == word)?.1.into(),
        };
        Some((class, self.position()))
    }
}

impl Snapshot {
    pub(crate) fn encodings(&self) -> impl Iterator<Item = Encoding<'_>> {
        self.instructions.iter().flat_map(move |instruction| {
            instruction.known_forms().iter().map(move |form| Encoding { side: self, instruction, form })
        })
    }

    /// Visits each two forms that compete in some profile, with the one that is tried first in front.
    pub(crate) fn rivals<'a>(&'a self, mut visit: impl FnMut(Contest, Encoding<'a>, Encoding<'a>)) {
        let mut meet = |contest: Contest, a: Encoding<'a>, b: Encoding<'a>| {
            if a.key() != b.key() && (a.form.profiles & b.form.profiles != 0 || self.definitions.is_none()) {
                visit(contest, a, b);
            }
        };
        let mut words: IndexMap<_, Vec<_>, FxBuildHasher> = IndexMap::default();
        let mut generations: IndexMap<_, Vec<_>, FxBuildHasher> = IndexMap::default();
        for encoding in self.encodings() {
            let generation = &encoding.form.generation;
            encoding
                .words()
                .for_each(|(word, is_alias)| words.entry((generation, word)).or_default().push((is_alias, encoding)));
            if encoding.form.rank.is_some() {
                generations.entry(generation).or_default().push((encoding.fixed(), encoding));
            }
        }
        for ((_, word), mut forms) in words {
            forms.sort_by_key(|&(is_alias, _)| is_alias);
            forms.dedup_by_key(|(_, encoding)| encoding.key());
            for (index, &(_, later)) in forms.iter().enumerate() {
                forms[..index].iter().for_each(|&(_, earlier)| meet(Contest::Word(&word), earlier, later));
            }
        }
        // A bit that all of a group fix, and not all alike, splits it. Failing that, its loosest pattern leaves.
        let mut pending: Vec<_> = generations.into_values().collect();
        while let Some(mut group) = pending.pop() {
            let Some(&((_, sample), _)) = group.first() else { continue };
            let (shared, differing) = group.iter().fold((!0, 0), |all, (it, _)| (all.0 & it.0, all.1 | it.1 ^ sample));
            if shared & differing != 0 {
                group.sort_by_key(|((_, ones), _)| ones & shared);
                pending.extend(group.chunk_by(|a, b| (a.0.1 ^ b.0.1) & shared == 0).map(<[_]>::to_vec));
                continue;
            }
            let loosest = (0..group.len()).min_by_key(|&index| group[index].0.0.count_ones()).unwrap_or(0);
            let ((fixed, ones), a) = group.swap_remove(loosest);
            for &(_, b) in group.iter().filter(|(other, _)| (ones ^ other.1) & fixed & other.0 == 0) {
                let (a, b) = if a.turn(Contest::Bytes) < b.turn(Contest::Bytes) { (a, b) } else { (b, a) };
                meet(Contest::Bytes, a, b);
            }
            pending.push(group);
        }
    }
}
