//! Assembles the plain statements of a file ahead of the reader, on every core.
//!
//! Most statements of a large file depend on neither a symbol nor an address. The scan finds the runs of those. It
//! knows nothing of macros or conditions, so the reader takes a run only where it would have made the same bytes.

use std::{cell::Cell, convert::Infallible, mem, ops::Range};

use super::{
    arguments::Arguments,
    lexer::{self, Cursor, offset_in},
};
use crate::{memo::Memo, parallel, program::Language, read::Kind};

const USUAL_LINE_LEN: usize = 32;

/// Once this many more instructions name symbols than do not, the rest of a chunk is left to the reader, which knows them.
const PATIENCE: isize = 32;

/// Plain instructions in a row, or plain data.
struct Run {
    is_code: bool,
    text: Range<usize>,
    bytes: Range<usize>,
}

/// The runs in one chunk of the file.
#[derive(Default)]
struct Part {
    bytes: Vec<u8>,
    runs: Vec<Run>,
    /// The text that was not looked at.
    skipped: Range<usize>,
    labels: usize,
}

/// The runs that the reader has not passed yet.
pub(crate) struct Scan {
    /// The last comes first.
    parts: Vec<Part>,
    run: usize,
    /// How many labels there are.
    pub(crate) labels: usize,
}

/// What the scan found at a statement.
pub(crate) enum Found<'a> {
    /// A run starts there, and ends at the offset `end`.
    Run { end: usize, bytes: &'a [u8], is_code: bool },
    /// It lies inside a run, or was not looked at.
    Plain,
    /// It is not plain.
    Other,
}

impl Scan {
    pub(crate) fn new<'a, E>(language: Language<'a, E>, source: &'a str) -> Self {
        let new_worker = || {
            let mut memo = Memo::new(source.len() / USUAL_LINE_LEN);
            move |chunk: &'a str, part: &mut Part| part.scan(language, chunk, offset_in(source, chunk), &mut memo)
        };
        let mut parts = Vec::new();
        let chunks = lexer::chunks(source.as_bytes()).map(|chunk| &source[chunk]);
        let Ok(()) = parallel::in_order(chunks, source.len() / lexer::CHUNK_SIZE, new_worker, |part| {
            parts.push(mem::take(part));
            Ok::<(), Infallible>(())
        });
        parts.reverse();
        Self { labels: parts.iter().map(|part| part.labels).sum(), parts, run: 0 }
    }

    /// Looks at the statement at `offset`, which lies after all that were asked about.
    pub(crate) fn find(&mut self, offset: usize) -> Found<'_> {
        while let Some(part) = self.parts.last() {
            match part.runs.get(self.run) {
                Some(run) if run.text.end > offset => break,
                Some(_) => self.run += 1,
                None if offset < part.skipped.start => return Found::Other,
                None if offset < part.skipped.end => return Found::Plain,
                None => (_, self.run) = (self.parts.pop(), 0),
            }
        }
        match self.parts.last().map(|part| (&part.runs[self.run], &part.bytes)) {
            Some((run, bytes)) if run.text.start == offset => {
                Found::Run { end: run.text.end, bytes: &bytes[run.bytes.clone()], is_code: run.is_code }
            }
            Some((run, _)) if run.text.start < offset => Found::Plain,
            _ => Found::Other,
        }
    }
}

impl Part {
    fn scan<'a, E>(&mut self, language: Language<'a, E>, chunk: &'a str, base: usize, memo: &mut Memo<&'a str>) {
        let (mut cursor, mut is_open, mut misses) = (Cursor::new(chunk), false, 0);
        self.bytes.reserve(chunk.len() / 4);
        while let Some(mut statement) = cursor.next(language.lexer) {
            if misses > PATIENCE {
                self.skipped = base + offset_in(chunk, statement)..base + chunk.len();
                return;
            }
            while !statement.is_empty() {
                let (start, before) = (base + offset_in(chunk, statement), self.bytes.len());
                // Nearly every line is an instruction, and no other statement can pass for one.
                let is_code = !statement.starts_with('.');
                let is_plain = if !is_code {
                    store_data(language, statement, &mut self.bytes)
                } else {
                    let assemble = |out: &mut _| language.isa.assemble_plain(statement, &|_| None, out);
                    !statement.ends_with(':') && memo.append(statement, &mut self.bytes, assemble)
                };
                let (end, after) = (start + statement.len(), self.bytes.len());
                match (mem::replace(&mut is_open, is_plain), is_plain, self.runs.last_mut()) {
                    (true, true, Some(run)) if run.is_code == is_code => (run.text.end, run.bytes.end) = (end, after),
                    (_, true, _) => self.runs.push(Run { is_code, text: start..end, bytes: before..after }),
                    (_, false, _) => {
                        if let Some((_, rest)) = language.lexer.split_label(statement) {
                            (statement, self.labels) = (rest, self.labels + 1);
                            continue;
                        }
                    }
                }
                misses += if is_plain { -1 } else { isize::from(is_code) };
                break;
            }
        }
    }
}

/// Appends the data that `statement` gives, if it is a data directive that names no symbol.
fn store_data<'a, E>(language: Language<'a, E>, statement: &'a str, out: &mut Vec<u8>) -> bool {
    let (name, rest) = language.lexer.split_name(statement);
    let Some(Kind::Data(data)) = Kind::named(name, language.dialect) else { return false };
    // A symbol may hide a name that the instruction set predefines, or a number such as `1b`.
    let (asked, start) = (Cell::new(false), out.len());
    let no_symbols = |_: &str| {
        asked.set(true);
        None
    };
    let evaluate = |text, _| language.evaluate(text, &no_symbols);
    let is_plain = data.store(Arguments::new(rest, language), &evaluate, out).is_ok() && !asked.get();
    out.truncate(if is_plain { out.len() } else { start });
    is_plain
}
