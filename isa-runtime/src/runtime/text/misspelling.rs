//! Finds the mnemonic that an unknown word was meant to be.

use core::{fmt, num::NonZeroU8};

use super::{Isa, Target};

/// Longer words get no suggestion, which keeps errors small.
const LONGEST: usize = 30;

/// An unknown mnemonic. The search waits until someone asks, since assemblers also offer labels and macros as such.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Misspelling {
    word: [u8; LONGEST],
    len: NonZeroU8,
    profile: u8,
    isa: Isa,
}

impl Misspelling {
    pub(crate) fn new(target: &Target, word: &[u8]) -> Option<Self> {
        let stems = target.isa.assembly().endings.iter().filter_map(|ending| word.strip_suffix(ending.text.as_bytes()));
        let (stem, mut word) = (stems.min_by_key(|stem| stem.len()).unwrap_or(word), [0; LONGEST]);
        word.get_mut(..stem.len())?.copy_from_slice(stem);
        Some(Self { word, len: NonZeroU8::new(stem.len() as u8)?, profile: target.profile, isa: target.isa })
    }

    /// The first of the generation's nearest mnemonics, if a third of the word or less must change.
    pub(crate) fn nearest(&self) -> Option<&'static str> {
        let (word, isa) = (&self.word[..self.len.get().into()], self.isa);
        let most = (word.len() / 3).min(3);
        // A closure that held a reference into the codec would have every table linked.
        let all = isa.profile(self.profile).1.forms.iter().map(|form| isa.codec().mnemonics.text(form.mnemonic));
        let near = all
            .filter(|known| known.len().abs_diff(word.len()) <= most)
            .map(|known| (edits(word, known.as_bytes()), known));
        near.filter(|&(edits, _)| edits <= most).min_by_key(|&(edits, _)| edits).map(|(_, known)| known)
    }
}

impl fmt::Debug for Misspelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.word[..self.len.get().into()].escape_ascii())
    }
}

/// How many letters must be added, dropped, changed or swapped with a neighbour to make `word` into `known`.
fn edits(word: &[u8], known: &[u8]) -> usize {
    let same = |at: usize, other: usize| word[at].eq_ignore_ascii_case(&known[other]);
    let mut last: [usize; LONGEST + 1] = core::array::from_fn(|len| len);
    let mut before = last;
    for other in 0..known.len() {
        let mut row = [other + 1; LONGEST + 1];
        for at in 0..word.len() {
            row[at + 1] = (last[at] + usize::from(!same(at, other))).min(last[at + 1] + 1).min(row[at] + 1);
            if at > 0 && other > 0 && same(at, other - 1) && same(at - 1, other) {
                row[at + 1] = row[at + 1].min(before[at - 1] + 1);
            }
        }
        (before, last) = (last, row);
    }
    last[word.len()]
}
