//! The lexical rules of source text: lines, statements, comments and names.

use std::{borrow::Cow, iter, ops::Range};

use memchr::{memchr, memchr2, memchr2_iter, memchr3, memmem, memrchr2};

use crate::{Dialect, InstructionSet};

/// How much text makes one job for a thread.
pub(crate) const CHUNK_SIZE: usize = 128 << 10;

/// A file may start with this.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Cuts `text` into runs of whole lines.
pub(crate) fn chunks(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let least = (start + CHUNK_SIZE).min(text.len());
        let chunk = start..memchr(b'\n', &text[least..]).map_or(text.len(), |end| least + end + 1);
        start = chunk.end;
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// The lines of `text` without their ends, which may be LF, CRLF or CR.
#[inline]
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + line_len(rest);
        start = line.end + 1 + usize::from(text[line.end..].starts_with(b"\r\n"));
        Some(line)
    })
}

#[inline]
pub(crate) fn line_len(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

pub(crate) fn count_line_ends(text: &str) -> usize {
    memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n")).count()
}

/// Where `part`, which is a slice of `whole`, starts in it.
#[inline]
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The length of the string or character constant that `text` starts with, or else 1.
pub(crate) fn token_len(text: &[u8]) -> usize {
    match text {
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', plain, b'\'', ..] if !matches!(plain, b'\n' | b'\r') => 3,
        [b'"', ..] => {
            let mut len = 1;
            loop {
                match &text[len..] {
                    [] | [b'\n' | b'\r', ..] => return len,
                    [b'"', ..] => return len + 1,
                    [b'\\', b'"' | b'\\', ..] => len += 2,
                    _ => len += 1,
                }
            }
        }
        _ => 1,
    }
}

/// Whether `name` is that of a numeric label.
pub(crate) fn is_numeric(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// The numeric label that `1b` or `1f` refers to, and whether it lies ahead.
pub(crate) fn numeric_reference(word: &str) -> Option<(&str, bool)> {
    word.strip_suffix(['b', 'f']).filter(|name| is_numeric(name)).map(|name| (name, word.ends_with('f')))
}

/// What ends a statement before its line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marker {
    Comment,
    BlockComment,
    Separator,
}

/// A [`Dialect`]'s lexical rules, ready for use.
#[derive(Clone, Debug)]
pub(crate) struct Lexer {
    /// The longest come first.
    markers: Vec<(String, Marker)>,
    /// The first bytes of the markers that remain once block comments are blanked.
    starts: Vec<u8>,
    line_comments: Vec<String>,
    is_name: [bool; 256],
}

impl Lexer {
    /// The rules of `dialect`.
    pub(crate) fn new(dialect: &Dialect) -> Self {
        let tagged = |texts: &[String], marker| -> Vec<_> {
            texts.iter().filter(|text| !text.is_empty()).map(|text| (text.clone(), marker)).collect()
        };
        let mut markers =
            [tagged(&dialect.comments, Marker::Comment), tagged(&dialect.separators, Marker::Separator)].concat();
        let mut starts: Vec<_> = markers.iter().map(|(text, _)| text.as_bytes()[0]).collect();
        starts.sort_unstable();
        starts.dedup();
        markers.extend(dialect.block_comments.then(|| ("/*".into(), Marker::BlockComment)));
        markers.sort_by_key(|(text, _)| usize::MAX - text.len());
        let is_name = std::array::from_fn(|byte| {
            let c = char::from(byte as u8);
            c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || c.is_ascii() && dialect.name_signs.contains(c)
        });
        let line_comments = dialect.line_comments.iter().filter(|text| !text.is_empty()).cloned().collect();
        Self { markers, starts, line_comments, is_name }
    }

    /// Whether names may have this byte.
    #[inline]
    pub(crate) fn is_name_byte(&self, byte: u8) -> bool {
        self.is_name[usize::from(byte)]
    }

    /// Splits `text` after the run of name characters that it starts with.
    #[inline]
    pub(crate) fn split_name<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        text.split_at(text.bytes().position(|byte| !self.is_name_byte(byte)).unwrap_or(text.len()))
    }

    /// The runs of name characters in `text`, each with the text after it.
    #[inline]
    pub(crate) fn words<'a>(&self, mut text: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        iter::from_fn(move || {
            let word;
            (word, text) = self.split_name(&text[text.bytes().position(|byte| self.is_name_byte(byte))?..]);
            Some((word, text))
        })
    }

    /// The label that `statement` starts with, if any, and the statement after it.
    #[inline]
    pub(crate) fn split_label<'a>(&self, statement: &'a str) -> Option<(&'a str, &'a str)> {
        let (name, rest) = self.split_name(statement);
        let rest = rest.trim_ascii_start().strip_prefix(':').filter(|_| !name.is_empty())?.trim_ascii_start();
        Some((name, if self.is_line_comment(rest.as_bytes()) { &rest[..0] } else { rest }))
    }

    /// `statement` without its labels.
    pub(crate) fn skip_labels<'a>(&self, mut statement: &'a str) -> &'a str {
        while let Some((_, rest)) = self.split_label(statement) {
            statement = rest;
        }
        statement
    }

    /// Whether a label or a constant may be called `name`: expressions take it for a symbol, and have no value for it.
    pub(crate) fn is_free_name<E>(&self, name: &str, isa: &dyn InstructionSet<Error = E>) -> bool {
        !matches!(name.as_bytes(), [] | [b'.'] | [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
            && name != isa.dialect().here
            && name.bytes().all(|byte| self.is_name_byte(byte))
            && isa.evaluate(name, &|_| None).is_err()
    }

    #[inline]
    fn is_line_comment(&self, text: &[u8]) -> bool {
        let opens = |marker: &[u8]| text.first() == marker.first() && text.starts_with(marker);
        self.line_comments.iter().any(|marker| opens(marker.as_bytes()))
    }

    /// Where the first marker or line end in `text` is, outside strings, and which marker that is, with its length.
    fn find_marker(&self, text: &[u8]) -> (usize, Option<(Marker, usize)>) {
        let mut at = 0;
        while let Some(&byte) = text.get(at).filter(|byte| !matches!(byte, b'\n' | b'\r')) {
            let opens = |marker: &[u8]| marker[0] == byte && text[at..].starts_with(marker);
            if let Some((found, marker)) = self.markers.iter().find(|(marker, _)| opens(marker.as_bytes())) {
                return (at, Some((*marker, found.len())));
            }
            at += if matches!(byte, b'"' | b'\'') { token_len(&text[at..]) } else { 1 };
        }
        (at, None)
    }

    /// The first statement of `line`, and where the next starts if a separator ends it.
    #[inline]
    fn first_statement<'a>(&self, line: &'a str) -> (&'a str, Option<usize>) {
        let text = line.trim_ascii_start();
        let bytes = text.as_bytes();
        let is_plain = match self.starts[..] {
            _ if self.is_line_comment(bytes) => return (&text[..0], None),
            [] => true,
            [a] => memchr(a, bytes).is_none(),
            [a, b] => memchr2(a, b, bytes).is_none(),
            [a, b, c] => memchr3(a, b, c, bytes).is_none(),
            _ => false,
        };
        let (end, marker) = if is_plain { (text.len(), None) } else { self.find_marker(bytes) };
        let separator = marker.filter(|(marker, _)| *marker == Marker::Separator);
        (text[..end].trim_ascii_end(), separator.map(|(_, len)| offset_in(line, text) + end + len))
    }

    /// `line` without its comment and the spaces around it. Block comments must have been
    /// [blanked](Self::blank_comments).
    #[inline]
    pub(crate) fn code<'a>(&self, line: &'a str) -> &'a str {
        let (first, mut next) = self.first_statement(line);
        let (start, mut end) = (offset_in(line, first), offset_in(line, first) + first.len());
        while let Some(from) = next {
            let (statement, after) = self.first_statement(&line[from..]);
            end = if statement.is_empty() { end } else { offset_in(line, statement) + statement.len() };
            next = after.map(|after| from + after);
        }
        &line[start..end]
    }

    /// Replaces `/* */` comments with spaces, so that every other byte keeps its offset and its line.
    ///
    /// # Errors
    /// The offset of a comment that never ends.
    pub(crate) fn blank_comments<'a>(&self, source: &'a str) -> Result<Cow<'a, str>, usize> {
        let (text, opener) = (source.as_bytes(), memmem::Finder::new("/*"));
        let (mut blanked, mut at, mut starts_statement) = (String::new(), 0, true);
        let mut found = opener.find(text);
        while let Some(next) = found {
            // Only the start of its line tells whether this lies in a string or in another comment.
            if let Some(end) = memrchr2(b'\n', b'\r', &text[at..next]) {
                (at, starts_statement) = (at + end + 1, true);
            }
            at = loop {
                let is_comment = starts_statement && self.is_line_comment(text[at..].trim_ascii_start());
                let (len, marker) = if is_comment { (0, None) } else { self.find_marker(&text[at..]) };
                let start = at + len;
                starts_statement = matches!(marker, Some((Marker::Separator, _)));
                match marker {
                    Some((Marker::Separator, len)) => at = start + len,
                    Some((Marker::BlockComment, _)) => {
                        let end = start + 4 + memmem::find(&text[start + 2..], b"*/").ok_or(start)?;
                        let blank = |&byte: &u8| if matches!(byte, b'\n' | b'\r') { byte.into() } else { ' ' };
                        blanked.push_str(&source[blanked.len()..start]);
                        blanked.extend(text[start..end].iter().map(blank));
                        break end;
                    }
                    _ => break start + line_len(&text[start..]),
                }
            };
            found = opener.find(&text[at..]).map(|offset| at + offset);
        }
        let rest = &source[blanked.len()..];
        Ok(if blanked.is_empty() { source.into() } else { (blanked + rest).into() })
    }
}

/// A position between the statements of a text whose block comments are blanked.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: usize,
    /// The end of the line that holds `at`, if it lies ahead.
    line_end: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0, line_end: 0 }
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text
    }

    pub(crate) fn offset(&self) -> usize {
        self.at
    }

    /// Goes on to `offset`, the end of a later statement.
    pub(crate) fn skip_to(&mut self, offset: usize) {
        self.at = self.at.max(offset);
    }

    /// The next statement that is not empty, with its labels.
    #[inline]
    pub(crate) fn next(&mut self, lexer: &Lexer) -> Option<&'a str> {
        while self.at < self.text.len() {
            let bytes = self.text.as_bytes();
            if self.line_end <= self.at {
                self.line_end = self.at + line_len(&bytes[self.at..]);
            }
            let (statement, next) = lexer.first_statement(&self.text[self.at..self.line_end]);
            self.at = match next {
                Some(next) => self.at + next,
                None => (self.line_end + 1 + usize::from(bytes[self.line_end..].starts_with(b"\r\n"))).min(bytes.len()),
            };
            if !statement.is_empty() {
                return Some(statement);
            }
        }
        None
    }
}
