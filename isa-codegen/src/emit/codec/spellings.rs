//! Builds the hash table from mnemonics to forms.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::text::TextPacker;
use crate::support::text_rows::{SpellingRow, spelling_hash};

impl TextPacker<'_, '_> {
    pub(super) fn spellings(&mut self) -> Vec<SpellingRow> {
        let bank = self.core.bank;
        let mut spellings: IndexMap<String, (&str, &str, Vec<u16>), FxBuildHasher> = IndexMap::default();
        let mut word = String::new();
        // The forms that a word names outright are tried before those that have it as an alias.
        for aliased in [false, true] {
            for (form, index) in bank.forms.iter().zip(0..=u16::MAX) {
                for stem in if aliased { &form.aliases[..] } else { std::slice::from_ref(&form.mnemonic) } {
                    for suffix in &bank.shapes[form.shape].accepted_suffixes {
                        word.clear();
                        word.extend([stem.as_str(), suffix]);
                        word.make_ascii_lowercase();
                        match spellings.get_mut(&word) {
                            Some((_, _, forms)) if forms.contains(&index) => {}
                            Some((_, _, forms)) => forms.push(index),
                            None => drop(spellings.insert(word.clone(), (stem, suffix, vec![index]))),
                        }
                    }
                }
            }
        }
        let mut table = vec![SpellingRow::default(); (spellings.len() * 4 / 3 + 1).next_power_of_two()];
        let mask = table.len() - 1;
        for (word, (stem, suffix, forms)) in &spellings {
            let mut index = spelling_hash(word.as_bytes()) as usize & mask;
            while table[index].forms.len() != 0 {
                index = (index + 1) & mask;
            }
            let (stem, suffix) = (self.strings.add(stem), self.strings.add(suffix));
            table[index] = SpellingRow { stem, suffix, forms: self.lists.range(forms) };
        }
        table
    }
}
