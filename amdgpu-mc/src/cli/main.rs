//! The `amdgpu-mc` command.

mod assemble;
mod files;
mod objects;
mod options;
mod report;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use amdgpu_isa::Target;
use amdgpu_mc::{
    disasm::{self, Format, Program},
    lines::{self, Tally},
    module::Source,
    object::FileKind,
};
use annotate_snippets::Level;
use anyhow::{Context, Result, bail, ensure};
use clap::{CommandFactory, Parser};

use objects::Origin;
use options::{Command, Common, Disasm, Features, List};
use report::{Reported, Usage};

fn main() -> ExitCode {
    let outcome = match Command::parse_from(options::with_two_dashes(std::env::args_os())) {
        Command::Asm(options) if options.lines => {
            convert_lines(&options.common, &options.features, lines::assemble_with_warnings)
        }
        Command::Disasm(options) if options.lines => {
            convert_lines(&options.common, &options.features, |target, input, out, _| {
                lines::disassemble(target, input, out)
            })
        }
        Command::Asm(options) => assemble::run(&options),
        Command::Disasm(options) => disassemble(&options),
        Command::List(options) => list(&options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), env!("CARGO_BIN_NAME"), &mut script);
            io::stdout().write_all(&script).context("cannot write standard output")
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.root_cause().downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    } else if !error.is::<Reported>() {
        report::message(Level::ERROR, format_args!("{error:#}"));
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// The target for input that does not name its own.
fn target(common: &Common, features: &Features) -> Result<Target, Usage> {
    let missing = || Usage("the input has no known format; for raw code, give --mcpu".into());
    let processor = common.mcpu.and_then(|id| id.processor()).ok_or_else(missing)?;
    let features = features.joined();
    Target::parse(processor.name(), &features).map_err(|cause| Usage(format!("{processor} with {features}: {cause}")))
}

type Conversion =
    fn(&Target, &[u8], &mut (dyn Write + Send), &mut (dyn FnMut(lines::Warning) + Send)) -> io::Result<Tally>;

fn convert_lines(common: &Common, features: &Features, convert: Conversion) -> Result<()> {
    let (target, (input, mut output)) = (target(common, features)?, files::open(common)?);
    let (mut blocks, mut tally) = (lines::Blocks::new(input.reader()), Tally::default());
    while let Some(block) = blocks.read().with_context(|| format!("cannot read {}", input.name))? {
        let (name, before) = (&input.name, tally.lines);
        let mut warn = |lines::Warning { line, column, cause }| {
            report::message(Level::WARNING, format_args!("{name}:{}:{column}: {cause}", before + line));
        };
        tally += output.write_with(|out| convert(&target, block, out, &mut warn))?;
    }
    output.commit()?;
    ensure!(tally.errors == 0, "{}: {} of {} lines failed", input.name, tally.errors, tally.lines);
    Ok(())
}

fn disassemble(options: &Disasm) -> Result<()> {
    let (input, mut output) = files::open(&options.common)?;
    let (file, name) = (input.contents()?, || input.name.clone());
    let is_raw = options.raw || FileKind::of(&file).is_none() && options.object.is_none() && options.symbol.is_none();
    let members;
    let (origins, programs): (Vec<_>, Vec<_>) = if is_raw {
        (
            vec![Origin { name: name(), file: None }],
            vec![Program::raw(&file, target(&options.common, &options.features)?)],
        )
    } else {
        members = objects::choose_to_disassemble(&input, &output, &file, options).with_context(name)?;
        objects::programs(&input.name, &members, options).with_context(name)?.into_iter().unzip()
    };
    if options.source && programs.len() > 1 {
        let advice = "choose with --mcpu or --object, as `amdgpu-mc list` shows them";
        bail!(Usage(format!("--source takes one code object, and {} has {}; {advice}", input.name, programs.len())));
    }
    if let Some(file) = origins[0].file.filter(|_| options.source && !options.code_only && options.symbol.is_none()) {
        let warn = |text: &str| report::message(Level::WARNING, format_args!("{}: {text}", origins[0].name));
        match Source::of_file(file, programs[0].target()) {
            Ok(source) => {
                source.warnings.iter().for_each(|warning| warn(warning));
                output.write_with(|out| source.write(out))?;
                return Ok(output.commit()?);
            }
            Err(cause) => warn(&format!("only the code is printed: {cause}")),
        }
    }
    let format = match options {
        Disasm { source: true, .. } => Format::Source,
        Disasm { json: true, .. } => Format::Json,
        _ => Format::Listing,
    };
    let undecoded = output.write_with(|out| disasm::disassemble(&programs, format, out))?;
    output.commit()?;
    let Some(first) = undecoded else { return Ok(()) };
    let others = if first.count > 1 {
        format!(" (the first of {} words that do not decode)", first.count)
    } else {
        String::new()
    };
    bail!("{} at {:#x}: {}{others}", origins[first.program].name, first.address, first.cause)
}

fn list(List { common, json }: &List) -> Result<()> {
    let (input, output) = files::open(common)?;
    let file = input.contents()?;
    let table =
        objects::choose(&input, &output, &file, None, common.mcpu).and_then(|members| objects::list(&members, *json));
    Ok(output.commit_with(table.context(input.name)?.as_bytes())?)
}
