//! The hash table of words.

use isa_runtime::*;

#[test]
fn a_word_is_a_candidate_in_any_case_with_and_without_the_index() {
    const WORDS: &[&str] = &["a", "add", "add.w", "a_very_long_mnemonic_1", "a_very_long_mnemonic_2", "ADD"];
    static BOUNDS: ([u16; Bounds::lengths(6, 56).0], [u16; 0]) = bounds(WORDS);
    let text = Box::leak(Box::new(&*WORDS.concat().leak()));
    let strings = Strings { text, bounds: Bounds { low: &BOUNDS.0, high: &BOUNDS.1 } };
    let index = vec![0; word_index_len(WORDS.len())].leak();
    fill_word_index(&strings, WORDS.len(), index);
    for index in [&*index, &[]] {
        for (position, word) in WORDS.iter().enumerate() {
            let mut candidates = word_candidates(index, WORDS.len(), word.to_uppercase().as_bytes(), None);
            assert!(candidates.any(|found| found == position), "{word}");
        }
    }
}
