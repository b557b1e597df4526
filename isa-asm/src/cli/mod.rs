//! The parts that the commands of every assembler and disassembler have in common.

mod files;
pub mod report;

use std::{
    fmt::Display,
    io::{self, Write},
};

use annotate_snippets::Level;
use anyhow::{Context, Result, bail, ensure};
use isa_output::Output;

pub use self::files::{Contents, Input, Paths};
use self::report::{Reported, Usage};
use crate::{
    Assembly,
    disasm::{Format, Undecoded},
    lines::{Blocks, Tally, Warning},
};

/// The options that choose what a disassembler prints.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Formats {
    /// Print text that assembles back to the same bytes
    #[arg(long)]
    pub source: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Answer each line, which holds one instruction in hexadecimal, with its text or `error: cause`
    #[arg(long)]
    pub lines: bool,
}

impl Formats {
    /// The format, unless it is `--lines`.
    pub fn format(&self) -> Format {
        match self {
            Self { source: true, .. } => Format::Source,
            Self { json: true, .. } => Format::Json,
            _ => Format::Listing,
        }
    }
}

/// Reads the `NAME=VALUE` of `--defsym`. `evaluate` gives the number that a text starts with, and its length.
///
/// # Errors
/// What is wrong with it.
pub fn definition<E: Display>(
    text: &str,
    evaluate: impl Fn(&str) -> Result<(i64, usize), E>,
) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    match evaluate(value).map_err(|error| error.to_string())? {
        (number, len) if value[len..].trim().is_empty() => Ok((name.trim().to_owned(), number)),
        _ => Err("expected a number after the `=`".into()),
    }
}

/// Answers the lines of `input` as they arrive, with one of the functions of [`lines`](crate::lines).
///
/// # Errors
/// If a file fails, or any line did.
pub fn convert_lines(
    (input, mut output): (Input, Output),
    convert: impl Fn(&[u8], &mut (dyn Write + Send), &mut (dyn FnMut(Warning) + Send)) -> io::Result<Tally>,
) -> Result<()> {
    let (mut blocks, mut tally) = (Blocks::new(input.reader()), Tally::default());
    while let Some(block) = blocks.read().with_context(|| format!("cannot read {}", input.name))? {
        let (name, before) = (&input.name, tally.lines);
        let mut warn = |Warning { line, column, cause }| {
            report::message(Level::WARNING, format_args!("{name}:{}:{column}: {cause}", before + line));
        };
        tally += output.write_with(|out| convert(block, out, &mut warn))?;
    }
    output.commit()?;
    ensure!(tally.errors == 0, "{}: {} of {} lines failed", input.name, tally.errors, tally.lines);
    Ok(())
}

/// Keeps machine code off a terminal.
///
/// # Errors
/// If `output` is one.
pub fn refuse_terminal(output: &Output) -> Result<()> {
    ensure!(
        !output.is_terminal(),
        Usage("machine code is not for a terminal; give -o, or --lines for hexadecimal".into())
    );
    Ok(())
}

/// Shows all that `assembly` has to say, and gives its result.
///
/// # Errors
/// If it has none, or `output` is a file that it included.
pub fn result_of<T>(assembly: Assembly<impl Display, T>, output: &Output) -> Result<T> {
    report::assembly(&assembly);
    output.refuse(&assembly.files.iter().collect())?;
    Ok(assembly.result.map_err(|_| Reported)?)
}

/// Ends a disassembly of programs, each of which has a `name`.
///
/// # Errors
/// If some bytes were no instruction.
pub fn all_decoded<'a>(undecoded: Option<Undecoded<impl Display>>, name: impl Fn(usize) -> &'a str) -> Result<()> {
    let Some(Undecoded { count, program, address, cause }) = undecoded else { return Ok(()) };
    let others = if count > 1 { format!(" (the first of {count} words that do not decode)") } else { String::new() };
    bail!("{} at {address:#x}: {cause}{others}", name(program))
}
