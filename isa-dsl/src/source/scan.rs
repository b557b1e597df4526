//! The preprocessor's pass over each file: it drops comments and white space, and splices in includes.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::{Cursor, Problem, unexpected_character};
use super::outline::Outline;
use super::{File, Found, Inclusion, Piece, Scanned, SearchPath, Source, Spot, is_word, kind};
use crate::limits::advice;
use crate::{Diagnostic, Limits, Location, Severity};

/// The most text between anchors, which bounds the work of finding a position.
const ANCHOR_SPACING: usize = 256;
/// Room for this much text is taken at the start, which saves a small program all copying.
const SMALL_PROGRAM: usize = 512 << 10;
/// A [`Piece`] ends with the statement that takes it to this size. The first are smaller, to start the evaluator sooner.
const PIECE_BYTES: u32 = 4096;
/// Enough for most pieces.
const PIECE_TOKENS: usize = 1024;

/// Makes the text of the program, and hands it to `take` piece by piece on the way.
pub(crate) fn preprocess(
    root: File,
    search: &SearchPath,
    macros: &[String],
    limits: Limits,
    take: &mut dyn FnMut(Piece),
) -> Scanned {
    let mut scanner = Scanner {
        source: Source { files: vec![root], ..Source::default() },
        search,
        limits,
        macros: macros.iter().cloned().collect(),
        opened: FxHashMap::default(),
        outline: Outline::default(),
        bytes_read: 0,
        take,
        piece: Piece::default(),
    };
    scanner.source.text.reserve(SMALL_PROGRAM);
    let error = scanner.file(0, None, 0).map(|()| scanner.end_statement(true)).err();
    Scanned { source: scanner.source, error }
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
    /// The piece being made, still without its text.
    piece: Piece,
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
                }
                let kind = if byte == b'$' { kind::of_label(word.as_bytes()) } else { kind::of_word(word.as_bytes()) };
                if self.outline.word(kind) {
                    self.end_statement(false);
                }
                self.piece.push_word(kind, word.as_bytes(), at);
                self.source.text.push_str(word);
                self.source.text.push(' ');
            } else if byte == b'"' || (byte == b'[' && cursor.peek(1) == Some(b'{')) {
                if byte == b'"' {
                    cursor.skip_string()?
                } else {
                    cursor.skip_code()?
                }
                if byte != b'"' || !self.source.text.ends_with('"') {
                    self.piece.push(kind::TEXT, at);
                }
                self.source.text.push_str(&cursor.text[start..cursor.offset]);
            } else if byte == b'#'
                && may_be_directive
                && let Some(directive) = cursor.directive()
            {
                self.obey(directive, start, &mut cursor, &mut conditionals)?;
                next_anchor = 0;
            } else if is_punctuation(byte) {
                self.piece.push_punctuation(byte, at);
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
        let (tokens, end) = (self.piece.kinds.len(), self.source.text.len() as u32);
        self.piece.statements.push(tokens);
        if is_last || end - self.piece.start >= PIECE_BYTES.min(self.piece.start) {
            let (kinds, bounds) = (Vec::with_capacity(PIECE_TOKENS), Vec::with_capacity(PIECE_TOKENS));
            let mut piece = std::mem::replace(&mut self.piece, Piece { start: end, kinds, bounds, ..Piece::default() });
            piece.text = self.source.text[piece.start as usize..].into();
            piece.bounds.push(end);
            (self.take)(piece);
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
