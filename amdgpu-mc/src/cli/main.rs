//! The `amdgpu-mc` command.

mod assemble;
mod objects;
mod options;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use amdgpu_isa::Target;
use amdgpu_mc::{
    disasm::{self, Program},
    lines,
    module::Source,
    object::FileKind,
};
use annotate_snippets::Level;
use anyhow::{Context, Result, bail};
use clap::{CommandFactory, Parser};
use isa_asm::cli::{
    self,
    report::{self, Usage},
};
use isa_output::Folders;

use objects::Origin;
use options::{Command, Common, Disasm, Features, List};

fn main() -> ExitCode {
    let outcome = match Command::parse_from(options::with_two_dashes(std::env::args_os())) {
        Command::Asm(options) if options.lines => {
            convert_lines(&options.common, &options.features, lines::assemble_with_warnings)
        }
        Command::Disasm(options) if options.formats.lines => {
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
    report::exit_status(&error, |error| report::message(Level::ERROR, format_args!("{error:#}")))
}

/// The target for input that does not name its own.
fn target(common: &Common, features: &Features) -> Result<Target, Usage> {
    let missing = || Usage("the input has no known format; for raw code, give --mcpu".into());
    let processor = common.mcpu.and_then(|id| id.processor()).ok_or_else(missing)?;
    let features = features.joined();
    Target::parse(processor.name(), &features).map_err(|cause| Usage(format!("{processor} with {features}: {cause}")))
}

type Conversion =
    fn(&Target, &[u8], &mut (dyn Write + Send), &mut (dyn FnMut(lines::Warning) + Send)) -> io::Result<lines::Tally>;

fn convert_lines(common: &Common, features: &Features, convert: Conversion) -> Result<()> {
    let target = target(common, features)?;
    cli::convert_lines(common.paths.open(Folders::Existing)?, |input, out, warn| convert(&target, input, out, warn))
}

fn disassemble(options: &Disasm) -> Result<()> {
    let (input, mut output) = options.common.paths.open(Folders::Existing)?;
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
    if options.formats.source && programs.len() > 1 {
        let advice = "choose with --mcpu or --object, as `amdgpu-mc list` shows them";
        bail!(Usage(format!("--source takes one code object, and {} has {}; {advice}", input.name, programs.len())));
    }
    if let Some(file) =
        origins[0].file.filter(|_| options.formats.source && !options.code_only && options.symbol.is_none())
    {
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
    let undecoded = output.write_with(|out| disasm::disassemble(&programs, options.formats.format(), out))?;
    output.commit()?;
    cli::all_decoded(undecoded, |program| &origins[program].name)
}

fn list(List { common, json }: &List) -> Result<()> {
    let (input, output) = common.paths.open(Folders::Existing)?;
    let file = input.contents()?;
    let table =
        objects::choose(&input, &output, &file, None, common.mcpu).and_then(|members| objects::list(&members, *json));
    Ok(output.commit_with(table.context(input.name)?.as_bytes())?)
}
