//! A shortcut from a word to the strings of a table that may equal it: a hash table with a chain for each bucket.
//!
//! An index starts with a link for each string, and goes on with one for each bucket. A link is one more than the
//! position of a string, or 0.

use super::{Id, Mnemonic, Strings, Table};

/// The number of links for so many strings.
pub const fn word_index_len(strings: usize) -> usize {
    strings + (strings * 3 / 2).next_power_of_two()
}

/// Puts the string at `position`, of `count`, at the start of its chain.
const fn prepend(strings: &Strings, count: usize, position: usize, index: &mut [u16]) {
    let bucket = count + (hash(strings.bytes(position)) & (index.len() - count - 1));
    (index[position], index[bucket]) = (index[bucket], position as u16 + 1);
}

/// Fills `index`, which starts as zeros, with the first `count` strings. Chains are in the order of the strings.
pub const fn fill_word_index(strings: &Strings, count: usize, index: &mut [u16]) {
    let mut position = count;
    while position > 0 {
        position -= 1;
        prepend(strings, count, position, index);
    }
}

/// The same for the mnemonics that spell an operation, whose chains are in the order of those operations.
/// `by_opcode` is working space, with a zero for each.
pub const fn fill_mnemonic_index(mnemonics: &Table<Mnemonic, Id<Mnemonic>>, by_opcode: &mut [u16], index: &mut [u16]) {
    let (mut position, count, mut opcode) = (0, mnemonics.rows.len(), by_opcode.len());
    while position < count {
        if let Mnemonic(Some(id)) = mnemonics.rows[position] {
            let first = &mut by_opcode[id.index()];
            (index[position], *first) = (*first, position as u16 + 1);
        }
        position += 1;
    }
    while opcode > 0 {
        opcode -= 1;
        let mut link = by_opcode[opcode] as usize;
        while link != 0 {
            (position, link) = (link - 1, index[link - 1] as usize);
            prepend(&mnemonics.strings, count, position, index);
        }
    }
}

/// Positions among `count` strings, with all those that equal `word` in any case. An empty index gives every one.
/// Otherwise they may start `after` one that it has given before.
#[inline(always)]
pub fn word_candidates(
    index: &'static [u16],
    count: usize,
    word: &[u8],
    after: Option<usize>,
) -> impl Iterator<Item = usize> + use<> {
    let bucket = || count + (hash(word) & index.len().wrapping_sub(count + 1));
    let (mut link, mut all) = (if index.is_empty() { 0 } else { after.unwrap_or_else(bucket) }, 0..count);
    core::iter::from_fn(move || {
        let Some(&found) = index.get(link) else { return all.next() };
        link = usize::from(found).checked_sub(1)?;
        Some(link)
    })
}

/// A hash that ignores the case of letters.
#[inline]
const fn hash(word: &[u8]) -> usize {
    const fn mix(hash: u64, chunk: u64) -> u64 {
        (hash.rotate_left(29) ^ (chunk | 0x2020_2020_2020_2020)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    let last = match *word {
        [.., a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        [a, b, c, d, ..] => {
            let [.., e, f, g, h] = *word else { unreachable!() };
            u64::from_le_bytes([a, b, c, d, e, f, g, h])
        }
        [first, .., last] => u64::from_le_bytes([first, word[1], last, 0, 0, 0, 0, 0]),
        [only] => only as u64,
        [] => 0,
    };
    let (mut hash, mut rest) = (word.len() as u64, word);
    while let Some((chunk, others)) = rest.split_first_chunk() {
        (hash, rest) = (mix(hash, u64::from_le_bytes(*chunk)), others);
    }
    // Only the top bits of a product depend on the last letters, and mnemonics often differ in nothing else.
    mix(hash, last).swap_bytes() as u32 as usize
}
