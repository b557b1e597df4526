//! Prints code as a listing, as source or as JSON.
//!
//! Sections are cut into spans at instruction boundaries. The spans are printed on every core and written in order, so
//! memory does not grow with the output.

mod json;
mod listing;
mod source;
mod walk;

use std::{io, iter, ops::Range};

use amdgpu_isa::{ALIGNMENT, DecodeError, Instruction, Processor, Target, TargetError, Text};

use crate::{
    memo::Memo,
    object::{CodeObject, Section, TargetId, WaveSize},
    parallel,
};
use walk::{SPAN_SIZE, Walk};

/// What to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The lines of `llvm-objdump -d`.
    Listing,
    /// Text that assembles to the same bytes.
    Source,
    /// One JSON object a line.
    Json,
}

/// Code, with the targets to decode it for.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// The name and the target ID of a code object. Raw code has none.
    origin: Option<(String, TargetId)>,
    sections: Vec<Section<'a>>,
    target: Target,
    /// For kernels whose wave size is known.
    wave32: Target,
    wave64: Target,
}

impl<'a> Program<'a> {
    /// Raw code at address 0.
    pub fn raw(code: &'a [u8], target: Target) -> Self {
        Self { origin: None, sections: vec![Section::raw(code)], target, wave32: target, wave64: target }
    }

    /// A code object, to be called `name`. `features` are changes in the syntax of `-mattr`; unless they give a wave
    /// size, each kernel has the one that the file gives it.
    ///
    /// # Errors
    /// If `features` are unknown, or impossible on `processor`.
    pub fn object(
        name: String,
        object: CodeObject<'a>,
        processor: Processor,
        features: &str,
    ) -> Result<Self, TargetError> {
        let target = |size| WaveSize::target(size, processor, features);
        Ok(Self {
            origin: Some((name, object.target)),
            sections: object.sections,
            target: target(object.wave_size)?,
            wave32: target(Some(WaveSize::Wave32))?,
            wave64: target(Some(WaveSize::Wave64))?,
        })
    }
}

/// The bytes that a listing or JSON shows as invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecoded {
    /// How many words there are in all programs.
    pub count: usize,
    /// The index of the program that has the first.
    pub program: usize,
    /// The address of the first.
    pub address: u64,
    /// Why the first is no instruction.
    pub cause: DecodeError,
}

impl Undecoded {
    fn add_to(self, total: &mut Option<Self>) {
        total.get_or_insert(Self { count: 0, ..self }).count += self.count;
    }
}

/// A part of the output.
#[derive(Default)]
struct Page {
    text: Vec<u8>,
    undecoded: Option<Undecoded>,
}

/// What a thread keeps from span to span.
struct Scratch {
    text: Text,
    memo: Memo<Instruction>,
    /// The program that `memo` holds lines for, where they depend on it.
    program_index: usize,
}

/// A way to print programs.
trait Printer: Sync {
    /// Prints what comes before the program's sections.
    fn heading(&self, program: &Program<'_>, out: &mut Vec<u8>);

    fn span(&self, walk: &Walk<'_>, span: Range<usize>, scratch: &mut Scratch, page: &mut Page);
}

enum Job<'a> {
    Heading(&'a Program<'a>),
    Span(Walk<'a>, Range<usize>),
}

/// Prints `programs` to `out`, and goes on after bytes that are no instruction.
///
/// It returns a summary of such bytes, except for [`Format::Source`], where they are data like any other.
///
/// # Errors
/// If `out` fails.
pub fn disassemble(
    programs: &[Program<'_>],
    format: Format,
    out: &mut (dyn io::Write + Send),
) -> io::Result<Option<Undecoded>> {
    let printer: &dyn Printer = match format {
        Format::Listing => &listing::Listing,
        Format::Json => &json::Json,
        Format::Source => &source::Source::new(programs),
    };
    let jobs = programs.iter().enumerate().flat_map(|(index, program)| {
        let spans =
            Walk::all(index, program, format).flat_map(|walk| walk.spans().map(move |span| Job::Span(walk, span)));
        iter::once(Job::Heading(program)).chain(spans)
    });
    let size: usize = programs.iter().flat_map(|program| &program.sections).map(|section| section.bytes().len()).sum();
    let new_worker = || {
        let mut scratch = Scratch { text: Text::new(), memo: Memo::new(size / ALIGNMENT), program_index: 0 };
        move |job: Job<'_>, page: &mut Page| match job {
            Job::Heading(program) => printer.heading(program, &mut page.text),
            Job::Span(walk, span) => printer.span(&walk, span, &mut scratch, page),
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
