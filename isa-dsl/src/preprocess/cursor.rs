//! A position in one file, and the lexical rules for moving it on.

use crate::Diagnostic;
use crate::limits::advice;
use crate::source::is_word;

/// An error in the file being scanned, or one already placed in a file that it includes.
pub(super) enum LexError {
    Here { offset: usize, message: String, help: Option<String> },
    Included(Diagnostic),
}

impl LexError {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self::Here { offset, message: message.into(), help: None }
    }

    pub fn with_help(offset: usize, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Here { offset, message: message.into(), help: Some(help.into()) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub nesting_limit: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn peek(&self, ahead: usize) -> Option<u8> {
        let bytes = self.text.as_bytes();
        if self.offset + ahead < bytes.len() { Some(bytes[self.offset + ahead]) } else { None }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    #[inline(always)]
    pub fn skip_word(&mut self) {
        let bytes = self.text.as_bytes();
        while self.offset < bytes.len() && is_word(bytes[self.offset]) {
            self.offset += 1;
        }
    }

    pub fn word(&mut self) -> &'a str {
        let start = self.offset;
        self.skip_word();
        &self.text[start..self.offset]
    }

    /// Moves to the end of the line.
    pub fn skip_line(&mut self) {
        self.offset += memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
    }

    pub fn skip_block_comment(&mut self) -> Result<(), LexError> {
        let (start, mut depth) = (self.offset, 0_usize);
        loop {
            match self.rest() {
                [b'/', b'*', ..] => (depth, self.offset) = (depth + 1, self.offset + 2),
                [b'*', b'/', ..] => (depth, self.offset) = (depth - 1, self.offset + 2),
                [_, ..] => self.offset += 1,
                [] => {
                    return Err(LexError::with_help(
                        start,
                        "this comment is never closed",
                        "comments nest: each `/*` needs its own `*/`",
                    ));
                }
            }
            if depth == 0 {
                return Ok(());
            } else if depth > self.nesting_limit.max(1) {
                return Err(self.too_deep(self.offset - 2));
            }
        }
    }

    #[cold]
    pub fn too_deep(&self, offset: usize) -> LexError {
        LexError::with_help(offset, "this is nested too deeply", advice("nesting", self.nesting_limit))
    }

    pub fn skip_string(&mut self) -> Result<(), LexError> {
        let start = self.offset;
        self.offset += 1;
        loop {
            self.offset += memchr::memchr3(b'"', b'\\', b'\n', self.rest()).unwrap_or(self.rest().len());
            match self.rest() {
                [b'"', ..] => break,
                [b'\\', b'\\' | b'\'' | b'"' | b't' | b'n', ..] => self.offset += 2,
                [b'\\', next, ..] if *next != b'\n' => {
                    return Err(LexError::with_help(
                        self.offset,
                        "unknown escape in a string",
                        r#"the escapes are \\, \', \", \t and \n"#,
                    ));
                }
                _ => {
                    return Err(LexError::with_help(
                        start,
                        "this string is not closed on its line",
                        "text of several lines goes in `[{ ... }]`",
                    ));
                }
            }
        }
        self.offset += 1;
        self.check_encoding(start)
    }

    pub fn skip_code(&mut self) -> Result<(), LexError> {
        let start = self.offset;
        let body = &self.rest()[2..];
        let end = memchr::memchr_iter(b'}', body).find(|&end| body.get(end + 1) == Some(&b']'));
        self.offset += 4 + end.ok_or_else(|| LexError::new(start, "this `[{` has no `}]`"))?;
        self.check_encoding(start)
    }

    fn check_encoding(&self, start: usize) -> Result<(), LexError> {
        let literal = &self.text[start..self.offset];
        match if literal.is_ascii() { None } else { literal.find(char::REPLACEMENT_CHARACTER) } {
            Some(bad) => {
                Err(LexError::with_help(start + bad, "this text is not valid UTF-8", "save the file as UTF-8"))
            }
            None => Ok(()),
        }
    }

    /// Passes white space and comments, and tells whether that ended a line.
    #[inline(always)]
    pub fn skip_whitespace(&mut self) -> Result<bool, LexError> {
        let mut line_break = false;
        loop {
            match self.peek(0) {
                Some(b' ' | b'\t' | 0) => self.offset += 1,
                Some(b'\n') => (line_break, self.offset) = (true, self.offset + 1),
                Some(b'/') if self.peek(1) == Some(b'/') => self.skip_line(),
                Some(b'/') if self.peek(1) == Some(b'*') => self.skip_block_comment()?,
                _ => return Ok(line_break),
            }
        }
    }
}

#[cold]
pub(super) fn unexpected_character(cursor: Cursor) -> LexError {
    match cursor.text[cursor.offset..].chars().next().unwrap_or_default() {
        char::REPLACEMENT_CHARACTER => {
            LexError::with_help(cursor.offset, "this text is not valid UTF-8", "save the file as UTF-8")
        }
        c @ ('\'' | '\u{201c}' | '\u{201d}') => LexError::with_help(
            cursor.offset,
            format!("unexpected character `{c}`"),
            "strings go in plain double quotes",
        ),
        c if c.is_ascii_graphic() => LexError::new(cursor.offset, format!("unexpected character `{c}`")),
        c => LexError::new(cursor.offset, format!("unexpected character U+{:04X}", c as u32)),
    }
}
