//! A position in a line of assembly text, and the tokens that follow it.

use super::{Isa, ParseError, ParseErrorKind, Symbols, is_word};

/// Tests of eight bytes at once. Each sets the top bit of the bytes that pass, and no other bit.
pub(crate) mod class {
    pub const ONES: u64 = u64::MAX / 0xff;
    pub const TOPS: u64 = ONES << 7;

    #[inline(always)]
    pub fn between(bytes: u64, low: u8, high: u8) -> u64 {
        let reaches = |limit: u8| (bytes & !TOPS) + ONES * u64::from(0x80 - limit);
        reaches(low) & !reaches(high + 1) & !bytes & TOPS
    }

    #[inline(always)]
    pub fn digits(bytes: u64) -> u64 {
        between(bytes, b'0', b'9')
    }

    /// Letters and underscores.
    #[inline(always)]
    pub fn letters(bytes: u64) -> u64 {
        between(bytes | (ONES * 0x20), b'a', b'z') | between(bytes, b'_', b'_')
    }

    #[inline(always)]
    pub fn word(bytes: u64) -> u64 {
        letters(bytes) | digits(bytes)
    }
}

/// A position in a line.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) isa: Isa,
    pub(crate) text: &'a str,
    pub(crate) at: usize,
    pub(crate) symbols: Symbols<'a>,
}

impl<'a> Cursor<'a> {
    /// The byte `ahead` of the position, or 0 past the end.
    #[inline(always)]
    pub(crate) fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Skips spaces, and gives the next byte.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> u8 {
        loop {
            let byte = self.byte(0);
            if byte > b' ' || !matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                return byte;
            }
            self.at += 1;
        }
    }

    /// Skips spaces, and `byte` if it comes next.
    #[inline(always)]
    pub(crate) fn eat(&mut self, byte: u8) -> bool {
        self.peek();
        self.take(byte)
    }

    /// Skips `byte` if it comes next.
    #[inline(always)]
    pub(crate) fn take(&mut self, byte: u8) -> bool {
        // Rust 1.95 miscompiles the shorter `self.at += usize::from(found)` when the caller branches on `found`.
        let found = self.byte(0) == byte;
        if found {
            self.at += 1;
        }
        found
    }

    /// Takes the longest run of ASCII bytes that pass `test`.
    #[inline(always)]
    pub(crate) fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let len = rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    pub(crate) fn error(&self, kind: ParseErrorKind) -> ParseError {
        ParseError::new(self.at, kind)
    }

    pub(crate) fn expect(&mut self, text: &'static str) -> Result<(), ParseError> {
        if self.eat(text.as_bytes()[0]) { Ok(()) } else { Err(self.error(ParseErrorKind::Expected(text))) }
    }

    /// The next eight bytes, with zeros past the end.
    #[inline(always)]
    fn window(&self) -> u64 {
        let text = self.text.as_bytes();
        let Some(last) = text.len().checked_sub(8) else { return padded(self.rest()) };
        let from = self.at.min(last);
        let bytes = text[from..].first_chunk().map_or(0, |chunk| u64::from_le_bytes(*chunk));
        bytes.checked_shr(8 * (self.at - from) as u32).unwrap_or(0)
    }

    /// Takes the longest run of bytes of a [`class`]. Unlike a loop over bytes, it seldom branches on the length.
    #[inline(always)]
    pub(crate) fn take_class(&mut self, class: impl Fn(u64) -> u64) -> &'a [u8] {
        let start = self.at;
        loop {
            let others = !class(self.window()) & class::TOPS;
            if others != 0 {
                self.at += others.trailing_zeros() as usize / 8;
                return self.text.as_bytes().get(start..self.at).unwrap_or_default();
            }
            self.at += 8;
        }
    }

    /// Takes a word of one to seven decimal digits, if one comes next.
    #[inline(always)]
    pub(crate) fn short_decimal(&mut self) -> Option<u32> {
        let bytes = self.window();
        let len = (!class::digits(bytes) & class::TOPS).trailing_zeros() / 8;
        if !(1..8).contains(&len) || is_word((bytes >> (8 * len)) as u8) {
            return None;
        }
        self.at += len as usize;
        // Each product joins neighbours: digits to pairs, pairs to fours, and those to the number.
        let digits = bytes << (64 - 8 * len) & (class::ONES * 0x0f);
        let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32)
    }

    /// Takes the words and punctuation of `text`, with any spacing between them.
    #[inline(always)]
    pub(crate) fn take_text(&mut self, text: &[u8]) -> bool {
        let mut same = 0;
        while let Some(chunk) = text[same..].first_chunk().zip(self.rest().first_chunk()) {
            let len = (u64::from_le_bytes(*chunk.0) ^ u64::from_le_bytes(*chunk.1)).trailing_zeros() as usize / 8;
            (self.at, same) = (self.at + len, same + len);
            if len < 8 {
                break;
            }
        }
        let mut previous = text[..same].last().copied().unwrap_or(b' ');
        for &wanted in &text[same..] {
            if self.isa.same_text(&[self.byte(0)], &[wanted]) {
                self.at += 1;
            } else if wanted != b' ' {
                // A word is one token, and so is a doubled sign such as `::`.
                if wanted == previous
                    || is_word(previous) && is_word(wanted)
                    || !self.isa.same_text(&[self.peek()], &[wanted])
                {
                    return false;
                }
                self.at += 1;
            }
            previous = wanted;
        }
        true
    }

    /// Skips `text` if it comes next, in any case.
    #[inline(always)]
    pub(crate) fn take_in_any_case(&mut self, text: &[u8]) -> bool {
        let found = self.rest().get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text));
        if found {
            self.at += text.len();
        }
        found
    }

    /// Whether the position is inside a word, before a byte that passes `test`.
    #[inline(always)]
    pub(crate) fn continues_word(&self, test: impl Fn(u8) -> bool) -> bool {
        let before = self.text.as_bytes().get(self.at.wrapping_sub(1));
        before.is_some_and(|&byte| is_word(byte)) && is_word(self.byte(0)) && test(self.byte(0))
    }
}

impl Isa {
    /// Whether the dialect reads two texts alike.
    #[inline(always)]
    pub(crate) fn same_text(self, a: &[u8], b: &[u8]) -> bool {
        if self.dialect().ignores_case { a.eq_ignore_ascii_case(b) } else { a.len() == b.len() && a.iter().eq(b) }
    }
}

/// Whether `byte` is one of `signs`.
#[inline(always)]
pub(crate) fn is_among(byte: u8, signs: &str) -> bool {
    signs.bytes().any(|sign| sign == byte)
}

#[cold]
fn padded(short: &[u8]) -> u64 {
    short.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte))
}
