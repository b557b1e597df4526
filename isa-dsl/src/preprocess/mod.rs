//! The preprocessor: it obeys directives, and joins the root and its includes into the one text that the parser reads.
//!
//! It walks over tokens, since a `#` or an `include` means nothing in a string or a comment. Text is copied as written.

mod cursor;
mod directives;
mod nesting;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::cursor::{Cursor, LexError, unexpected_character};
pub(crate) use self::directives::is_macro_name;
use self::nesting::Nesting;
use crate::limits::advice;
use crate::resources::with_stack;
use crate::source::{File, FileOffset, Found, Inclusion, SearchPath, Source, is_word};
use crate::{Diagnostic, Limits, Location, Severity};

/// A preprocessed program.
pub(crate) struct Program {
    /// All files, without their directives and the text that those turn off. A [`Location`] is an offset in this.
    pub text: String,
    /// Where each top-level statement starts, and where the last one ends.
    pub boundaries: Vec<usize>,
    pub source: Arc<Source>,
}

pub(crate) fn preprocess(
    root: File,
    search: &SearchPath,
    macros: &[String],
    limits: Limits,
) -> Result<Program, Diagnostic> {
    let mut preprocessor = Preprocessor {
        text: String::new(),
        boundaries: vec![0],
        source: Source { files: vec![root], ..Source::default() },
        search,
        limits,
        macros: macros.iter().cloned().collect(),
        opened: FxHashMap::default(),
        nesting: Nesting::default(),
        bytes_read: 0,
    };
    preprocessor.file(0, None, 0)?;
    let Preprocessor { text, mut boundaries, source, .. } = preprocessor;
    boundaries.push(text.len());
    Ok(Program { text, boundaries, source: Arc::new(source) })
}

struct Preprocessor<'a> {
    text: String,
    boundaries: Vec<usize>,
    source: Source,
    search: &'a SearchPath,
    limits: Limits,
    macros: FxHashSet<String>,
    /// The file that a name stands for, when included from a directory.
    opened: FxHashMap<(String, PathBuf), usize>,
    nesting: Nesting,
    bytes_read: usize,
}

impl Preprocessor<'_> {
    fn file(&mut self, file: usize, included_at: Option<FileOffset>, depth: usize) -> Result<(), Diagnostic> {
        let inclusion = self.source.inclusions.len() as u32;
        self.source.inclusions.push(Inclusion { file, included_at });
        let text = Arc::clone(&self.source.files[file].text);
        let cursor = Cursor { text: &text, offset: 0, nesting_limit: self.limits.nesting };
        with_stack(|| self.tokens(cursor, inclusion, depth)).map_err(|error| match error {
            LexError::Included(diagnostic) => diagnostic,
            LexError::Here { offset, message, help } => {
                let diagnostic = self.source.diagnostic_at(
                    Severity::Error,
                    FileOffset { inclusion, offset: offset as u32 },
                    message,
                );
                help.into_iter().fold(diagnostic, Diagnostic::with_help)
            }
        })
    }

    fn tokens(&mut self, mut cursor: Cursor, inclusion: u32, depth: usize) -> Result<(), LexError> {
        // Even an empty file has a cost, or files that each include the next twice would never end.
        self.bytes_read += cursor.text.len() + 1024;
        if self.bytes_read > self.limits.memory {
            return Err(LexError::with_help(0, "there is too much source text", advice("memory", self.limits.memory)));
        }
        let mut conditionals = Vec::new();
        // The text before `copied` is in the program, or has been left out.
        let (mut copied, mut starts_file) = (0, true);
        loop {
            let starts_line = cursor.skip_whitespace()? | std::mem::take(&mut starts_file);
            let start = cursor.offset;
            let Some(byte) = cursor.peek(0) else { break };
            if is_word(byte) || byte == b'$' {
                cursor.offset += 1;
                cursor.skip_word();
                let word = &cursor.text.as_bytes()[start..cursor.offset];
                if let b"include" = word {
                    self.copy(cursor.text, copied..start, inclusion);
                    self.include(&mut cursor, inclusion, depth)?;
                    copied = cursor.offset;
                } else if self.nesting.word(word) {
                    self.boundaries.push(self.text.len() + start - copied);
                }
            } else if byte == b'"' {
                cursor.skip_string()?;
            } else if byte == b'[' && cursor.peek(1) == Some(b'{') {
                cursor.skip_code()?;
            } else if starts_line && let Some(directive) = cursor.directive() {
                self.copy(cursor.text, copied..start, inclusion);
                self.obey(directive, start, &mut cursor, &mut conditionals)?;
                copied = cursor.offset;
            } else if is_punctuation(byte) {
                self.nesting.punctuation(byte);
                cursor.offset += 1;
            } else {
                return Err(unexpected_character(cursor));
            }
            if self.nesting.depth() > self.limits.nesting {
                return Err(cursor.too_deep(start));
            }
        }
        self.copy(cursor.text, copied..cursor.text.len(), inclusion);
        match conditionals.last() {
            Some(open) => Err(LexError::new(open.offset, "this conditional has no `#endif` in its file")),
            None => Ok(()),
        }
    }

    /// Adds a part of a file to the program. A line break keeps its last token or comment from running on.
    fn copy(&mut self, file: &str, part: Range<usize>, inclusion: u32) {
        self.source
            .segments
            .push((Location(self.text.len() as u32), FileOffset { inclusion, offset: part.start as u32 }));
        self.text.extend([&file[part], "\n"]);
    }

    fn include(&mut self, cursor: &mut Cursor, inclusion: u32, depth: usize) -> Result<(), LexError> {
        let keyword = cursor.offset - "include".len();
        cursor.skip_whitespace()?;
        let start = cursor.offset;
        if cursor.peek(0) != Some(b'"') {
            return Err(LexError::new(keyword, "expected a file name in quotes after `include`"));
        }
        cursor.skip_string()?;
        let name = crate::syntax::unescape(&cursor.text[start..cursor.offset]);
        if depth >= self.limits.nesting {
            let help = format!(
                "a file that includes itself needs an `#ifndef` guard; {}",
                advice("nesting", self.limits.nesting)
            );
            return Err(LexError::with_help(start, "includes are nested too deeply", help));
        }
        let included_at = FileOffset { inclusion, offset: start as u32 };
        let beside = self.source.file(included_at).path.parent().unwrap_or(Path::new("")).to_owned();
        let key = (name.into_owned(), beside);
        let file = match self.opened.get(&key) {
            Some(&file) => file,
            None => {
                let file = self.open(&key.0, &key.1, start)?;
                self.opened.insert(key, file);
                file
            }
        };
        self.file(file, Some(included_at), depth + 1).map_err(LexError::Included)
    }

    fn open(&mut self, name: &str, beside: &Path, offset: usize) -> Result<usize, LexError> {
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
                Err(LexError::with_help(offset, format!("cannot find the file `{name}`"), help))
            }
            Err((path, error)) => Err(LexError::new(offset, format!("cannot read `{}`: {error}", path.display()))),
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
