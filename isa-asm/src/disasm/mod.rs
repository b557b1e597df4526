//! Prints code as a listing, as source or as JSON.
//!
//! Sections are cut into spans at instruction boundaries. The spans are printed on every core and written in order, so
//! memory does not grow with the output.

mod facts;
mod json;
mod listing;
mod program;
mod source;
mod style;
mod walk;

use std::{io, iter, mem, ops::Range};

pub use facts::{Direction, Extent, Facts, Flow, Operand};
pub use program::{Decoder, File, Mode, Program, Section, Spelled, Symbol, SymbolKind};

use crate::{memo::Memo, parallel};
use style::Style;
use walk::{SPAN_SIZE, Walk};

/// What to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One instruction a line, with its address and its words in a comment, as `llvm-objdump -d` prints for GPUs.
    Listing,
    /// Text that assembles to the same bytes.
    Source,
    /// One JSON object a line.
    Json,
}

/// The bytes that a listing or JSON shows as invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecoded<E> {
    /// How many words there are in all programs.
    pub count: usize,
    /// The index of the program that has the first.
    pub program: usize,
    /// The address of the first.
    pub address: u64,
    /// Why the first is no instruction.
    pub cause: E,
}

impl<E: Copy> Undecoded<E> {
    fn add_to(self, total: &mut Option<Self>) {
        total.get_or_insert(Self { count: 0, ..self }).count += self.count;
    }
}

/// A part of the output.
struct Page<D: Decoder> {
    text: Vec<u8>,
    undecoded: Option<Undecoded<D::DecodeError>>,
}

impl<D: Decoder> Default for Page<D> {
    fn default() -> Self {
        Self { text: Vec::new(), undecoded: None }
    }
}

/// What a thread keeps from span to span.
struct Scratch<D: Decoder> {
    text: D::Text,
    bytes: Vec<u8>,
    memo: Memo<D::Instruction>,
}

/// A way to print programs.
trait Printer<D: Decoder>: Sync {
    /// Prints what comes before the program's sections.
    fn heading(&self, program: &Program<'_, D>, out: &mut Vec<u8>);

    fn span(&self, walk: &Walk<'_, D>, span: Range<usize>, scratch: &mut Scratch<D>, page: &mut Page<D>);
}

enum Job<'a, D> {
    Heading(&'a Program<'a, D>),
    Span(Walk<'a, D>, Range<usize>),
    Trailer(&'a str),
}

/// Prints `programs`, which share one dialect, to `out`, and goes on after bytes that are no instruction.
///
/// It returns a summary of such bytes, except for [`Format::Source`], where they are data like any other.
///
/// # Errors
/// If `out` fails.
pub fn disassemble<D: Decoder>(
    programs: &[Program<'_, D>],
    format: Format,
    out: &mut (dyn io::Write + Send),
) -> io::Result<Option<Undecoded<D::DecodeError>>> {
    let Some(dialect) = programs.first().map(|first| first.isa.dialect()) else { return Ok(None) };
    let style = Style::new(dialect);
    let printer: &dyn Printer<D> = match format {
        Format::Listing => &listing::Listing(&style),
        Format::Json => &json::Json,
        Format::Source => &source::Source::new(programs, &style),
    };
    let jobs = programs.iter().enumerate().flat_map(|(index, program)| {
        let spans =
            Walk::all(index, program, format).flat_map(|walk| walk.spans().map(move |span| Job::Span(walk, span)));
        iter::once(Job::Heading(program)).chain(spans).chain([Job::Trailer(&program.trailer)])
    });
    let size: usize = programs.iter().flat_map(|program| &program.sections).map(|section| section.bytes.len()).sum();
    let new_worker = || {
        let memo = Memo::new(size / dialect.alignment.max(1));
        let mut scratch = Scratch { text: D::Text::default(), bytes: Vec::new(), memo };
        let mut program_index = 0;
        move |job: Job<'_, D>, page: &mut Page<D>| match job {
            Job::Heading(program) => printer.heading(program, &mut page.text),
            Job::Span(walk, span) => {
                // Text can depend on the target, and so can whether it gives the bytes back.
                if mem::replace(&mut program_index, walk.program_index) != walk.program_index {
                    scratch.memo.forget();
                }
                printer.span(&walk, span, &mut scratch, page);
            }
            Job::Trailer(text) => page.text.extend_from_slice(text.as_bytes()),
        }
    };
    let mut undecoded = None;
    parallel::in_order(jobs, size / SPAN_SIZE, new_worker, |page| {
        if let Some(more) = page.undecoded.take() {
            more.add_to(&mut undecoded);
        }
        out.write_all(&page.text).map(|()| page.text.clear())
    })?;
    Ok(undecoded)
}
