//! A shortcut from a word to the strings of a table that may equal it: an open-addressed hash table.

use super::Strings;

/// The number of entries for so many strings. Most stay empty, since every search goes on until it meets such a one.
pub const fn word_index_len(strings: usize) -> usize {
    (strings * 5 / 2 + 1).next_power_of_two()
}

/// Fills `index`, which starts as zeros, with one more than the position of each of the first `count` strings.
pub const fn fill_word_index(strings: &Strings, count: usize, index: &mut [u16]) {
    let (mut position, mask) = (0, index.len() - 1);
    while position < count {
        let mut entry = hash(strings.bytes(position));
        while index[entry & mask] != 0 {
            entry += 1;
        }
        position += 1;
        index[entry & mask] = position as u16;
    }
}

/// Positions among `count` strings, with all those that equal `word` in any case. An empty index gives every one.
#[inline(always)]
pub fn word_candidates(index: &'static [u16], count: usize, word: &[u8]) -> impl Iterator<Item = usize> + use<> {
    let (mut entry, mut all) = (hash(word), 0..count);
    core::iter::from_fn(move || {
        let Some(&found) = index.get(entry & index.len().wrapping_sub(1)) else { return all.next() };
        entry += 1;
        usize::from(found).checked_sub(1)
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
