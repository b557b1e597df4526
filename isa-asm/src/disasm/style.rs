//! How a dialect writes comments and data.

use crate::{Dialect, buffer::Buffer, source::lexer::Lexer};

pub(super) struct Style<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) lexer: Lexer,
    pub(super) listing_comment: &'a str,
    /// The size of the numbers that code is shown in.
    pub(super) word: usize,
}

impl<'a> Style<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> Self {
        let listing_comment = dialect.comments.last().map_or("#", String::as_str);
        let word = if matches!(dialect.alignment, 2 | 4 | 8) { dialect.alignment } else { 1 };
        Self { dialect, lexer: Lexer::new(dialect), listing_comment, word }
    }

    /// Ends a line of source with what `write` appends, as a comment. A dialect without comments gets nothing.
    pub(super) fn comment<'o>(
        &self,
        write: impl FnOnce(&mut Vec<u8>) -> &mut Vec<u8>,
        out: &'o mut Vec<u8>,
    ) -> &'o mut Vec<u8> {
        let starts_line = out.last().is_none_or(|&byte| byte == b'\n');
        match self.dialect.comments.first().or(self.dialect.line_comments.first().filter(|_| starts_line)) {
            Some(marker) => write(out.put(marker).put(" ")),
            None => out,
        }
    }

    /// Appends a number with at least `digits` hexadecimal digits.
    pub(super) fn number<'o>(&self, value: u64, digits: usize, out: &'o mut Vec<u8>) -> &'o mut Vec<u8> {
        let (prefix, suffix) = &self.dialect.hex;
        let start = out.put(prefix).len();
        // Without a prefix, only a decimal digit tells a number from a name.
        if out.hex(value, digits)[start].is_ascii_alphabetic() && prefix.is_empty() {
            out.insert(start, b'0');
        }
        out.put(suffix)
    }

    /// Appends an indented directive that gives `bytes`: as words if they are whole ones.
    pub(super) fn data<'o>(&self, bytes: &[u8], out: &'o mut Vec<u8>) -> &'o mut Vec<u8> {
        let width = if bytes.len().is_multiple_of(self.word) { self.word } else { 1 };
        let directive = ["\t.byte ", "\t.short ", "\t.long ", "\t.quad "][width.ilog2() as usize];
        for (index, unit) in bytes.chunks(width).enumerate() {
            let separator = if index == 0 { directive } else { ", " };
            self.number(self.dialect.byte_order.read(unit), 2 * width, out.put(separator));
        }
        out
    }
}
