//! The layout of the printer's and the parser's tables.

use super::rows::{Range, Row, rows};

/// What a step of printing does after it has printed its text.
pub mod action {
    pub const NOTHING: u8 = 0;
    /// Prints the slot `target`.
    pub const SLOT: u8 = 1;
    /// Runs the list of steps `target`.
    pub const CALL: u8 = 2;
    /// The same, but the text is a separator: it stays only between two things that print.
    pub const SEPARATED: u8 = 3;
}

/// The kinds of syntax node, and what each keeps in its fields.
pub mod syntax {
    /// `range` is the text.
    pub const TEXT: u8 = 0;
    /// `a` is the slot.
    pub const SLOT: u8 = 1;
    /// `range` lists the parts.
    pub const SEQUENCE: u8 = 2;
    /// `range` lists the alternatives.
    pub const FIRST: u8 = 3;
    /// `a` is the node.
    pub const OPTIONAL: u8 = 4;
    /// `a` is the separator, and `range` lists the items.
    pub const ANY_ORDER: u8 = 5;
    /// `a` is the place, and `b` the index of the code among the constants.
    pub const FIX: u8 = 6;
    /// `b` is the expression, and `range` the message.
    pub const REQUIRE: u8 = 7;
    /// `a` is the slot, and `b` the expression.
    pub const DERIVE: u8 = 8;
    /// `a` is the node, and `b` the change.
    pub const NUMBER: u8 = 9;
}

/// Changes to a parsed number.
pub mod change {
    pub const NEGATE: u8 = 1;
    pub const ABSOLUTE: u8 = 2;
    pub const FORCE_LITERAL: u8 = 4;
}

/// The most checks that one line can put off until it has been read.
pub const MAX_DEFERRED: usize = 32;

/// The bit that stands for `byte` in [`NodeRow::starts`].
#[inline(always)]
pub fn start_bit(byte: u8) -> u64 {
    1 << if byte >= 0x40 { byte & 31 } else { byte }
}

/// Whether `byte` can be part of a word.
#[inline(always)]
pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// A hash of a mnemonic that ignores the case of letters.
#[inline]
pub fn spelling_hash(spelling: &[u8]) -> u32 {
    const CASE: u64 = 0x2020_2020_2020_2020;
    let mix = |hash: u64, chunk: u64| (hash.rotate_left(29) ^ (chunk | CASE)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let last = match spelling.last_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => spelling.iter().fold(0, |chunk, &byte| chunk << 8 | u64::from(byte)),
    };
    let mut hash = spelling.len() as u64;
    for chunk in spelling.as_chunks().0 {
        hash = mix(hash, u64::from_le_bytes(*chunk));
    }
    (mix(hash, last) >> 32) as u32
}

rows! {
    /// How the instructions of a shape are written.
    struct ShapeTextRow {
        /// A list of steps.
        steps: Range,
        node: u16,
        /// The first value of the working space.
        locals: u64,
    }

    /// A step of printing. It is taken if `word & mask == value` differs from `invert`, and the expression is true.
    struct StepRow {
        word: u8,
        invert: u8,
        mask: u32,
        value: u32,
        /// The index of an expression plus one, or 0.
        expr: u16,
        text: Range,
        action: u8,
        target: Range,
        /// 1 if taking it ends its list.
        stop: u8,
    }

    /// A piece of syntax to parse.
    struct NodeRow {
        kind: u8,
        /// 1 if it can match no text at all.
        nullable: u8,
        a: u16,
        b: u16,
        range: Range,
        /// The bytes that a match can start with.
        starts: u64,
    }

    /// An entry of the hash table of mnemonics. An empty list of forms marks a free entry.
    struct SpellingRow {
        stem: Range,
        suffix: Range,
        forms: Range,
    }
}
