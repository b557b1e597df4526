//! The layout of the printer's and the parser's tables.

use super::table::{Range, Row, rows};

/// What a step of printing does after it has printed its text.
pub mod action {
    pub const NOTHING: u8 = 0;
    /// Prints the slot `index`.
    pub const SLOT: u8 = 1;
    /// The same if the guard holds; otherwise it runs the list `steps`. The text is printed either way.
    pub const USUAL: u8 = 2;
    /// Runs the list `steps`.
    pub const CALL: u8 = 3;
    /// Runs those of `steps` whose bits are set in the expression `index`. The text stands only between two that print.
    pub const JOIN: u8 = 4;
}

/// The kinds of syntax node, and what each keeps in its fields.
pub mod syntax {
    /// `range` is the text.
    pub const TEXT: u8 = 0;
    /// `a` is the slot, and `b` the empty setting.
    pub const SLOT: u8 = 1;
    /// `range` lists the parts.
    pub const SEQUENCE: u8 = 2;
    /// `range` lists the alternatives.
    pub const FIRST: u8 = 3;
    /// `a` is the node.
    pub const OPTIONAL: u8 = 4;
    /// `a` is the separator, and `range` lists the items.
    pub const ANY_ORDER: u8 = 5;
    /// `b` is the setting.
    pub const FIX: u8 = 6;
    /// `b` is the expression, and `range` the message.
    pub const REQUIRE: u8 = 7;
    /// `a` is the slot, and `b` the expression.
    pub const DERIVE: u8 = 8;
    /// `a` is the node, and `b` the change.
    pub const NUMBER: u8 = 9;
    /// The node `range`, with the path that it takes at a letter or a digit: the setting `b`, and the slot `a`.
    pub const USUAL: u8 = 10;
    /// The same, after an optional comma.
    pub const USUAL_AFTER_COMMA: u8 = 11;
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

/// The bit that stands for a run of letters and underscores in [`NodeRow::words`].
#[inline(always)]
pub fn word_bit(letters: &[u8]) -> u32 {
    1 << (spelling_hash(letters) >> 27)
}

/// Whether `byte` can be part of a word.
#[inline(always)]
pub fn is_word(byte: u8) -> bool {
    const WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    WORD[usize::from(byte)]
}

/// A hash of a mnemonic that ignores the case of letters.
#[inline]
pub const fn spelling_hash(spelling: &[u8]) -> u32 {
    const fn mix(hash: u64, chunk: u64) -> u64 {
        (hash.rotate_left(29) ^ (chunk | 0x2020_2020_2020_2020)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    let last = match *spelling {
        [.., a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        [a, b, c, d, ..] => {
            let [.., e, f, g, h] = *spelling else { unreachable!() };
            u64::from_le_bytes([a, b, c, d, e, f, g, h])
        }
        [first, .., last] => u64::from_le_bytes([first, spelling[1], last, 0, 0, 0, 0, 0]),
        [only] => only as u64,
        [] => 0,
    };
    let (mut hash, mut rest) = (spelling.len() as u64, spelling);
    while let Some((chunk, others)) = rest.split_first_chunk() {
        (hash, rest) = (mix(hash, u64::from_le_bytes(*chunk)), others);
    }
    (mix(hash, last) >> 32) as u32
}

rows! {
    /// How the instructions of a shape are written.
    struct ShapeTextRow {
        /// A list of steps.
        steps: Range,
        /// A list of nodes.
        nodes: Range,
        /// The first value of the working space.
        locals: u64,
    }

    /// A step of printing. Its guard holds if `part & mask == value` differs from `invert`, and the expressions are true.
    struct StepRow {
        part: u8,
        invert: u8,
        mask: u64,
        value: u64,
        /// The index of an expression plus one, or 0. The second can be false only if the slot holds a literal.
        expr: u16,
        literal_expr: u16,
        text: Range,
        action: u8,
        index: u16,
        steps: Range,
        /// 1 if taking it ends its list.
        stop: u8,
    }

    /// A piece of syntax to parse.
    struct NodeRow {
        kind: u8,
        /// 1 if it can match no text at all.
        nullable: u8,
        /// 1 if it matches, and does nothing, at any byte that it cannot start with.
        idle: u8,
        a: u16,
        b: u16,
        range: Range,
        /// The bytes that a match can start with.
        starts: u64,
        /// The runs of letters that a match can start with.
        words: u32,
    }

    /// Values for some bits of one part of an instruction.
    struct SettingRow {
        part: u8,
        mask: u64,
        value: u64,
    }

    /// An entry of the hash table of mnemonics. An empty list of forms marks a free entry.
    struct SpellingRow {
        stem: Range,
        suffix: Range,
        forms: Range,
    }
}
