//! The preprocessor's pass over each file: it drops comments and white space, and splices in includes.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::Outline;
use super::{File, Found, Inclusion, Piece, SearchPath, Source, Spot, is_word};
use crate::limits::advice;
use crate::{Diagnostic, Limits, Location, Severity};

/// The most text between anchors, which bounds the work of finding a position.
const ANCHOR_SPACING: usize = 256;
/// Room for this much text is taken at the start, which saves a small program all copying.
const SMALL_PROGRAM: usize = 512 << 10;
/// A [`Piece`] ends with the statement that takes it to this size.
const PIECE_BYTES: u32 = 4096;

/// Makes the text of the program, and hands it to `take` piece by piece on the way.
pub(crate) fn preprocess(
    root: File,
    search: &SearchPath,
    macros: &[String],
    limits: Limits,
    take: &mut dyn FnMut(Piece),
) -> Result<Source, Diagnostic> {
    let mut scanner = Scanner {
        source: Source { files: vec![root], ..Source::default() },
        search,
        limits,
        macros: macros.iter().cloned().collect(),
        opened: FxHashMap::default(),
        outline: Outline::default(),
        bytes_read: 0,
        take,
        piece_start: 0,
        statements: Vec::new(),
    };
    scanner.source.text.reserve(SMALL_PROGRAM);
    scanner.file(0, None, 0)?;
    scanner.end_statement(true);
    Ok(scanner.source)
}

pub(super) struct Scanner<'a> {
    source: Source,
    search: &'a SearchPath,
    limits: Limits,
    pub macros: FxHashSet<String>,
    /// The file that a name stands for, when included from a directory.
    opened: FxHashMap<(String, PathBuf), usize>,
    outline: Outline,
    bytes_read: usize,
    take: &'a mut dyn FnMut(Piece),
    piece_start: u32,
    /// Where each statement since `piece_start` ends.
    statements: Vec<u32>,
}

/// An error in the file being scanned, or one already placed in a file that it includes.
pub(super) enum Problem {
    Here { offset: usize, message: String, help: Option<String> },
    Included(Diagnostic),
}

impl Problem {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self::Here { offset, message: message.into(), help: None }
    }

    fn with_help(offset: usize, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Here { offset, message: message.into(), help: Some(help.into()) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub offset: usize,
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
    fn skip_word(&mut self) {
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

    pub fn skip_block_comment(&mut self) -> Result<(), Problem> {
        let (start, mut depth) = (self.offset, 0_usize);
        loop {
            match self.rest() {
                [b'/', b'*', ..] => (depth, self.offset) = (depth + 1, self.offset + 2),
                [b'*', b'/', ..] => (depth, self.offset) = (depth - 1, self.offset + 2),
                [_, ..] => self.offset += 1,
                [] => {
                    return Err(Problem::with_help(
                        start,
                        "this comment is never closed",
                        "comments nest: each `/*` needs its own `*/`",
                    ));
                }
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn skip_string(&mut self) -> Result<(), Problem> {
        let start = self.offset;
        self.offset += 1;
        loop {
            self.offset += memchr::memchr3(b'"', b'\\', b'\n', self.rest()).unwrap_or(self.rest().len());
            match self.rest() {
                [b'"', ..] => break,
                [b'\\', b'\\' | b'\'' | b'"' | b't' | b'n', ..] => self.offset += 2,
                [b'\\', next, ..] if *next != b'\n' => {
                    return Err(Problem::with_help(
                        self.offset,
                        "unknown escape in a string",
                        r#"the escapes are \\, \', \", \t and \n"#,
                    ));
                }
                _ => {
                    return Err(Problem::with_help(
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

    fn skip_code(&mut self) -> Result<(), Problem> {
        let start = self.offset;
        let body = &self.rest()[2..];
        let end = memchr::memchr_iter(b'}', body).find(|&end| body.get(end + 1) == Some(&b']'));
        self.offset += 4 + end.ok_or_else(|| Problem::new(start, "this `[{` has no `}]`"))?;
        self.check_encoding(start)
    }

    fn check_encoding(&self, start: usize) -> Result<(), Problem> {
        let literal = &self.text[start..self.offset];
        match if literal.is_ascii() { None } else { literal.find(char::REPLACEMENT_CHARACTER) } {
            Some(bad) => Err(Problem::with_help(start + bad, "this text is not valid UTF-8", "save the file as UTF-8")),
            None => Ok(()),
        }
    }

    /// Passes up to eight spaces without a branch for each.
    #[inline(always)]
    fn skip_indent(&mut self) {
        if let Some(&bytes) = self.rest().first_chunk() {
            self.offset += (u64::from_le_bytes(bytes) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8;
        }
    }

    /// Passes white space and comments. Tells whether there was a line break, and whether a comment.
    #[inline(always)]
    fn skip_gap(&mut self) -> Result<(bool, bool), Problem> {
        let (mut line_break, mut comment) = (false, false);
        self.offset += usize::from(self.peek(0) == Some(b' '));
        loop {
            match self.peek(0) {
                Some(b' ' | b'\t' | 0) => self.offset += 1,
                Some(b'\n') => {
                    (line_break, self.offset) = (true, self.offset + 1);
                    self.skip_indent();
                }
                Some(b'/') => {
                    match self.peek(1) {
                        Some(b'/') => self.skip_line(),
                        Some(b'*') => self.skip_block_comment()?,
                        _ => break,
                    }
                    comment = true;
                }
                _ => break,
            }
        }
        Ok((line_break, comment))
    }
}

impl Scanner<'_> {
    fn file(&mut self, file: usize, included_at: Option<Spot>, depth: usize) -> Result<(), Diagnostic> {
        let inclusion = self.source.inclusions.len() as u32;
        self.source.inclusions.push(Inclusion { file, included_at });
        let text = self.source.files[file].text.clone();
        self.tokens(Cursor { text: &text, offset: 0 }, inclusion, depth).map_err(|problem| match problem {
            Problem::Included(diagnostic) => diagnostic,
            Problem::Here { offset, message, help } => {
                let diagnostic =
                    self.source.diagnostic_at(Severity::Error, Spot { inclusion, offset: offset as u32 }, message);
                help.into_iter().fold(diagnostic, Diagnostic::with_help)
            }
        })
    }

    fn tokens(&mut self, mut cursor: Cursor, inclusion: u32, depth: usize) -> Result<(), Problem> {
        // Even an empty file has a cost, or files that each include the next twice would never end.
        self.bytes_read += cursor.text.len() + 1024;
        if self.bytes_read > self.limits.memory {
            return Err(Problem::with_help(0, "there is too much source text", advice("memory", self.limits.memory)));
        }
        let mut conditionals = Vec::new();
        let (mut next_anchor, mut starts_line) = (0, true);
        loop {
            let (line_break, comment) = cursor.skip_gap()?;
            let (start, at) = (cursor.offset, self.source.text.len() as u32);
            let Some(byte) = cursor.peek(0) else { break };
            if comment || start >= next_anchor {
                self.source.anchors.push((Location(at), Spot { inclusion, offset: start as u32 }));
                next_anchor = start + ANCHOR_SPACING;
            }
            let may_be_directive = std::mem::replace(&mut starts_line, false) || line_break;

            if is_word(byte) || byte == b'$' {
                cursor.offset += 1;
                cursor.skip_word();
                let word = &cursor.text[start..cursor.offset];
                if let b"include" = word.as_bytes() {
                    self.include(&mut cursor, inclusion, depth)?;
                    next_anchor = 0;
                    continue;
                } else if self.outline.word(word.as_bytes()) {
                    self.end_statement(false);
                }
                self.source.text.push_str(word);
                self.source.text.push(' ');
            } else if byte == b'"' || (byte == b'[' && cursor.peek(1) == Some(b'{')) {
                if byte == b'"' {
                    cursor.skip_string()?
                } else {
                    cursor.skip_code()?
                }
                self.source.text.push_str(&cursor.text[start..cursor.offset]);
            } else if byte == b'#'
                && may_be_directive
                && let Some(directive) = cursor.directive()
            {
                self.obey(directive, start, &mut cursor, &mut conditionals)?;
                next_anchor = 0;
            } else if is_punctuation(byte) {
                if byte == b'{' && self.source.text.ends_with('[') {
                    self.source.text.push(' ');
                }
                self.outline.punctuation(byte);
                self.source.text.push(byte as char);
                cursor.offset += 1;
            } else {
                return Err(unexpected_character(cursor));
            }
            if self.outline.depth() > self.limits.nesting {
                return Err(Problem::with_help(
                    start,
                    "this is nested too deeply",
                    advice("nesting", self.limits.nesting),
                ));
            }
        }
        match conditionals.last() {
            Some(open) => Err(Problem::new(open.offset, "this conditional has no `#endif` in its file")),
            None => Ok(()),
        }
    }

    fn end_statement(&mut self, is_last: bool) {
        let (start, end) = (self.piece_start, self.source.text.len() as u32);
        self.statements.push(end);
        if is_last || end - start >= PIECE_BYTES {
            let (text, statements) = (self.source.text[start as usize..].into(), self.statements.clone());
            (self.take)(Piece { start, text, statements });
            self.statements.clear();
            self.piece_start = end;
        }
    }

    fn include(&mut self, cursor: &mut Cursor, inclusion: u32, depth: usize) -> Result<(), Problem> {
        let keyword = cursor.offset - "include".len();
        cursor.skip_gap()?;
        let start = cursor.offset;
        if cursor.peek(0) != Some(b'"') {
            return Err(Problem::new(keyword, "expected a file name in quotes after `include`"));
        }
        cursor.skip_string()?;
        let name = crate::syntax::unescape(&cursor.text[start + 1..cursor.offset - 1]);
        if depth >= self.limits.nesting {
            let help = format!(
                "a file that includes itself needs an `#ifndef` guard; {}",
                advice("nesting", self.limits.nesting)
            );
            return Err(Problem::with_help(start, "includes are nested too deeply", help));
        }
        let spot = Spot { inclusion, offset: start as u32 };
        let beside = self.source.file(spot).path.parent().unwrap_or(Path::new("")).to_owned();
        let key = (name.into_owned(), beside);
        let file = match self.opened.get(&key) {
            Some(&file) => file,
            None => {
                let file = self.open(&key.0, &key.1, start)?;
                self.opened.insert(key, file);
                file
            }
        };
        self.file(file, Some(spot), depth + 1).map_err(Problem::Included)
    }

    fn open(&mut self, name: &str, beside: &Path, offset: usize) -> Result<usize, Problem> {
        match self.search.open(Path::new(name), Some(beside), &self.source.files) {
            Ok(Some(Found::Known(file))) => Ok(file),
            Ok(Some(Found::New(file))) => {
                Ok(self.source.files.iter().position(|known| known.path == file.path).unwrap_or_else(|| {
                    self.source.files.push(file);
                    self.source.files.len() - 1
                }))
            }
            Ok(None) => {
                let mut places = Vec::new();
                for directory in self.search.directories.iter().map(PathBuf::as_path).chain([beside, Path::new("")]) {
                    let place = if directory.as_os_str().is_empty() {
                        "`.`".into()
                    } else {
                        format!("`{}`", directory.display())
                    };
                    if !places.contains(&place) {
                        places.push(place);
                    }
                }
                let help = format!(
                    "looked in {}; add the directory that holds it to the include path (`-I`)",
                    places.join(", ")
                );
                Err(Problem::with_help(offset, format!("cannot find the file `{name}`"), help))
            }
            Err((path, error)) => Err(Problem::new(offset, format!("cannot read `{}`: {error}", path.display()))),
        }
    }
}

#[inline(always)]
#[rustfmt::skip]
fn is_punctuation(byte: u8) -> bool {
    matches!(
        byte,
        b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b';' | b',' | b':' | b'=' | b'.' | b'?' | b'#' | b'!'
            | b'-' | b'+'
    )
}

#[cold]
fn unexpected_character(cursor: Cursor) -> Problem {
    match cursor.text[cursor.offset..].chars().next().unwrap_or_default() {
        char::REPLACEMENT_CHARACTER => {
            Problem::with_help(cursor.offset, "this text is not valid UTF-8", "save the file as UTF-8")
        }
        c @ ('\'' | '\u{201c}' | '\u{201d}') => Problem::with_help(
            cursor.offset,
            format!("unexpected character `{c}`"),
            "strings go in plain double quotes",
        ),
        c if c.is_ascii_graphic() => Problem::new(cursor.offset, format!("unexpected character `{c}`")),
        c => Problem::new(cursor.offset, format!("unexpected character U+{:04X}", c as u32)),
    }
}
