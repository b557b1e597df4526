//! Source files, and the map from places in the preprocessed program back to them.

mod files;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use self::files::{Found, Reader, SearchPath};
use crate::diagnostic::Excerpt;
use crate::{Diagnostic, Position, Severity};

/// A place in the source. [`Records::position`](crate::Records::position) gives its file, line and column.
///
/// Locations are ordered as the text is read, with included files in place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location(pub(crate) u32);

pub(crate) struct File {
    pub path: PathBuf,
    /// Read through the file reader, not embedded or given as text.
    pub on_disk: bool,
    pub text: Arc<String>,
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    /// Old files have Latin-1 in their comments, so bad UTF-8 is an error only where it would reach a value.
    pub fn new(path: PathBuf, bytes: Vec<u8>, on_disk: bool) -> Self {
        let mut text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { path, on_disk, text: Arc::new(text), line_starts: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of the line that holds `offset`, and where that line starts.
    fn line(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|end| end as u32 + 1))
                .collect()
        });
        let number = starts.partition_point(|&start| start as usize <= offset);
        (number, starts[number - 1] as usize)
    }
}

/// A byte of one reading of a file.
#[derive(Clone, Copy)]
pub(crate) struct FileOffset {
    pub inclusion: u32,
    pub offset: u32,
}

/// One reading of a file.
pub(crate) struct Inclusion {
    pub file: usize,
    pub included_at: Option<FileOffset>,
}

/// The files of a program, and where each part of it comes from.
#[derive(Default)]
pub(crate) struct Source {
    /// The root file first.
    pub files: Vec<File>,
    pub inclusions: Vec<Inclusion>,
    /// From each of these places on, the program is a copy of one file. The first is the start of both.
    pub segments: Vec<(Location, FileOffset)>,
}

impl Source {
    pub fn file(&self, file_offset: FileOffset) -> &File {
        &self.files[self.inclusions[file_offset.inclusion as usize].file]
    }

    fn file_offset(&self, at: Location) -> FileOffset {
        let (start, file_offset) = self.segments[self.segments.partition_point(|(start, _)| *start <= at) - 1];
        // A caller may hand us the location of another program.
        let text = self.file(file_offset).text();
        let offset = (file_offset.offset as usize + (at.0 - start.0) as usize).min(text.len());
        FileOffset { offset: offset as u32, ..file_offset }
    }

    pub fn file_and_line(&self, at: Location) -> (&Path, usize) {
        let file_offset = self.file_offset(at);
        let file = self.file(file_offset);
        (&file.path, file.line(file_offset.offset as usize).0)
    }

    pub fn position(&self, at: Location) -> Position {
        self.position_of(self.file_offset(at))
    }

    fn position_of(&self, file_offset: FileOffset) -> Position {
        let file = self.file(file_offset);
        let (line, start) = file.line(file_offset.offset as usize);
        let starts_character = |byte: &&u8| **byte & 0xc0 != 0x80;
        let column =
            file.text.as_bytes()[start..file_offset.offset as usize].iter().filter(starts_character).count() + 1;
        Position { file: file.path.clone(), line, column }
    }

    /// The line of `file_offset`, with the token there underlined.
    fn excerpt(&self, file_offset: FileOffset) -> Excerpt {
        let position = self.position_of(file_offset);
        let file = self.file(file_offset);
        let line = file.text[file.line(file_offset.offset as usize).1..].split('\n').next().unwrap_or_default();
        let line: String = line.chars().take(position.column + 200).collect();
        let start = line.char_indices().nth(position.column - 1).map_or(line.len(), |(offset, _)| offset);
        let mut rest = line[start..].chars();
        let length = match rest.next() {
            Some('"') => rest.as_str().find('"').map_or(1, |end| end + 2),
            Some(first) if first.is_ascii() && (is_word(first as u8) || "!$#-".contains(first)) => {
                1 + rest.as_str().bytes().take_while(|&byte| is_word(byte)).count()
            }
            first => first.map_or(0, char::len_utf8),
        };
        Excerpt { position, line, span: start..start + length }
    }

    /// A diagnostic at `at`, with the includes that led there.
    pub fn diagnostic(&self, severity: Severity, at: Location, message: impl Display) -> Diagnostic {
        self.diagnostic_at(severity, self.file_offset(at), message)
    }

    /// A further place to show under a diagnostic.
    pub fn note(&self, at: Location, message: impl Display) -> Diagnostic {
        Diagnostic::new(Severity::Note, message, Some(self.excerpt(self.file_offset(at))))
    }

    pub fn diagnostic_at(&self, severity: Severity, file_offset: FileOffset, message: impl Display) -> Diagnostic {
        const SHOWN: usize = 8;
        let including = |file_offset: &FileOffset| self.inclusions[file_offset.inclusion as usize].included_at;
        let chain: Vec<_> = std::iter::successors(including(&file_offset), including).collect();
        let mut diagnostic = Diagnostic::new(severity, message, Some(self.excerpt(file_offset)));
        for &file_offset in chain.iter().take(SHOWN) {
            diagnostic = diagnostic.with_note(format_args!("included from {}", self.position_of(file_offset)));
        }
        match chain.len().saturating_sub(SHOWN) {
            0 => diagnostic,
            more => diagnostic.with_note(format_args!("and through {more} more includes")),
        }
    }
}

/// Whether `byte` can be part of a name, keyword or number.
#[inline(always)]
pub(crate) fn is_word(byte: u8) -> bool {
    static WORD_BYTES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    WORD_BYTES[byte as usize]
}
