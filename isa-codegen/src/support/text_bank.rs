//! The printer's and the parser's tables for one generation.

use super::bank::Expr;
use super::rows::{Range, Rows, Table};
use super::text_banks::TEXT_BANKS;
use super::text_rows::{NodeRow, SettingRow, ShapeTextRow, SpellingRow, StepRow, spelling_hash};

/// All that prints and parses one generation, beside its `Bank`.
pub(super) struct TextBank {
    /// One for each of the bank's shapes.
    pub(super) shapes: Table<ShapeTextRow>,
    pub(super) steps: Table<StepRow>,
    pub(super) nodes: Table<NodeRow>,
    pub(super) settings: Table<SettingRow>,
    /// An open-addressed hash table whose size is a power of two.
    pub(super) spellings: Table<SpellingRow>,
    pub(super) lists: Table<u16>,
    pub(super) strings: &'static str,
    pub(super) exprs: &'static [Expr],
}

/// The tables of a bank that a form or a target refers to.
#[inline(always)]
pub(super) fn text_bank(index: u8) -> &'static TextBank {
    match TEXT_BANKS[usize::from(index)] {
        Some(bank) => bank,
        None => unreachable!("forms and targets are made only for generations that are compiled in"),
    }
}

impl TextBank {
    #[inline]
    pub(super) fn string(&self, range: Range) -> &'static str {
        &self.strings[range.start()..range.start() + range.len()]
    }

    #[inline(always)]
    pub(super) fn bytes(&self, range: Range) -> &'static [u8] {
        &self.strings.as_bytes()[range.start()..range.start() + range.len()]
    }

    /// The forms that `mnemonic` can stand for, in the order to try them.
    pub(super) fn forms(&self, mnemonic: &[u8]) -> Rows<u16> {
        let mask = self.spellings.iter().len() as u32 - 1;
        let mut index = spelling_hash(mnemonic);
        loop {
            let row = self.spellings.get(index & mask);
            let found = mnemonic.len() == row.stem.len() + row.suffix.len() && {
                let (stem, suffix) = mnemonic.split_at(row.stem.len());
                same(stem, self.bytes(row.stem)) && same(suffix, self.bytes(row.suffix))
            };
            if found || row.forms.len() == 0 {
                return self.lists.slice(row.forms);
            }
            index = index.wrapping_add(1);
        }
    }
}

/// Whether two words of one length differ in case at most.
#[inline(always)]
fn same(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn ends_match<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        (a.first_chunk::<N>() == b.first_chunk()) & (a.last_chunk::<N>() == b.last_chunk())
    }
    let is_equal = match a.len() {
        0 => true,
        4..8 => ends_match::<4>(a, b),
        8..=16 => ends_match::<8>(a, b),
        17..=32 => ends_match::<16>(a, b),
        _ => false,
    };
    is_equal || same_bytewise(a, b)
}

#[inline(never)]
fn same_bytewise(a: &[u8], b: &[u8]) -> bool {
    a.eq_ignore_ascii_case(b)
}
