//! `isagen asm` and `isagen disasm`, which run a description from tables in memory.

mod elf;
mod notes;
mod textless;

use anyhow::{Context, Result, bail, ensure};
use isa_asm::{
    Assembler, Options,
    cli::{self, Formats, Paths, report::Usage},
    disasm::{self, Decoder, Program},
    lines,
};
use isa_codegen::{
    ByteOrder, Input, Loaded,
    accelerate::{Pass, accelerate},
    lower::lower,
    model::Source,
};
use isa_output::{Folders, Output};
use isa_runtime::ParseErrorKind;

use self::{notes::Notes, textless::Textless};
use crate::terminal;

isa_asm::instruction_set!(struct Described for isa_runtime);
isa_asm::decoder!(Described for isa_runtime);

const NO_TEXT: &str = "it is an LLVM back end, and no side file says how its C++ reads and prints operands";

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    paths: Paths,
    /// The processor. It may be left out where there is only one
    #[arg(long, value_name = "CPU")]
    mcpu: Option<String>,
    /// Features to turn on or off, such as +m,-c
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Vec<String>,
    /// The address of the first byte of raw code [default: 0]
    #[arg(long, value_name = "ADDRESS", conflicts_with = "lines")]
    origin: Option<String>,
}

/// All that both commands start from.
struct Job {
    isa: Described,
    has_text: bool,
    origin: u64,
    /// The command that assembles what `--source` prints.
    command: String,
    files: (cli::Input, Output),
}

impl Common {
    /// `stated` is the byte order that the input says it has.
    fn start(&self, files: (cli::Input, Output), stated: Option<ByteOrder>) -> Result<Job> {
        let mut input = self.input.clone();
        input.options.object_order = stated;
        let loaded = terminal::load(&input)?;
        input.options.byte_order = input.options.byte_order.or(loaded.object_order);
        loaded.require_byte_order()?;
        files.1.refuse(&loaded.files.iter().collect())?;
        let (cpu, features) = (self.processor(&loaded)?, self.mattr.join(","));
        let mut lowered = lower(&loaded.isa)?;
        accelerate(&mut lowered, &Pass::ALL)?;
        let running = lowered.load()?;
        let target = running.target(cpu, &features).map_err(|cause| Usage(cause.to_string()))?;
        for nop in target.dialect().nops {
            let fault =
                target.assemble(nop).err().filter(|it| !matches!(it.kind(), ParseErrorKind::NotOnTarget { .. }));
            fault.map_or(Ok(()), Err).with_context(|| format!("{}: `{nop}` in `Nops`", self.input.root.display()))?;
        }
        let mut isa = Described::new(target);
        if loaded.isa.source == Source::Llvm {
            // Some processors of a back end lack its shortest instructions.
            let opcodes = (0..).map_while(|index| running.opcode_at(index));
            let sizes = opcodes.flat_map(|opcode| target.forms(opcode)).fold(0, |all, form| all | form.desc().size());
            isa.dialect.alignment = isa.dialect.alignment.max(sizes & sizes.wrapping_neg());
        }
        isa.skips_whole = true;
        let origin = self.origin.as_ref().map(|text| isa.definition("--origin", &format!("={text}"))).transpose()?;
        let has_text = loaded.isa.codec.as_ref().is_ok_and(|codec| codec.has_text);
        let origin = origin.map_or(0, |(_, address)| address as u64);
        Ok(Job { isa, has_text, origin, command: self.command(&input), files })
    }

    fn processor<'a>(&'a self, loaded: &'a Loaded) -> Result<&'a str, Usage> {
        match (&self.mcpu, &loaded.isa.processors[..]) {
            (Some(name), _) => Ok(name),
            (None, []) => Ok(""),
            (None, [only]) => Ok(&only.name),
            (None, all) => {
                let names: Vec<_> = all.iter().map(|processor| &*processor.name).collect();
                Err(Usage(format!(
                    "{} has several processors; give --mcpu one of {}",
                    loaded.isa.name,
                    names.join(", ")
                )))
            }
        }
    }

    fn command(&self, input: &Input) -> String {
        let mut command = format!("isagen asm {}", input.arguments(|path| path));
        command.extend(self.mcpu.iter().map(|name| format!(" --mcpu={name}")));
        command.extend(self.mattr.iter().map(|features| format!(" --mattr={features}")));
        command
    }
}

impl Described {
    /// Reads `NAME=VALUE`. Numbers are those of the dialect, or start with `0x`, which a shell leaves alone.
    fn definition(&self, option: &str, text: &str) -> Result<(String, i64), Usage> {
        let evaluate = |value: &str| match value.strip_prefix("0x").map(|digits| u64::from_str_radix(digits, 16)) {
            Some(Ok(number)) => Ok((number as i64, value.len())),
            _ => self.target.evaluate(value, &|_| None).map(|(number, len)| (number.value(), len)),
        };
        cli::definition(text, evaluate)
            .map_err(|cause| Usage(format!("{option} {}: {cause}", text.trim_start_matches('='))))
    }
}

/// Assemble source text to raw code. `.include` also looks in the -I directories
#[derive(clap::Args)]
pub struct Asm {
    #[command(flatten)]
    common: Common,
    /// Answer each line, which holds one instruction, with its bytes in hexadecimal or `error: cause`
    #[arg(long, conflicts_with = "defsym")]
    lines: bool,
    /// Give a symbol a value before the source starts
    #[arg(long, value_name = "NAME=VALUE")]
    defsym: Vec<String>,
}

impl Asm {
    pub fn run(self) -> Result<()> {
        let Job { isa, has_text, origin, files, .. } =
            self.common.start(self.common.paths.open(Folders::Create)?, None)?;
        ensure!(has_text, "{} has no assembler: {NO_TEXT}", self.common.input.root.display());
        if self.lines {
            return cli::convert_lines(files, |input, out, warn| lines::assemble(&isa, input, out, warn));
        }
        let ((input, output), mut options) = (files, Options::default());
        cli::refuse_terminal(&output)?;
        (options.path, options.origin) = (Some(input.name.clone().into()), origin);
        options.include_dirs = Some(self.common.input.options.include_dirs);
        options.symbols = self.defsym.iter().map(|text| isa.definition("--defsym", text)).collect::<Result<_, _>>()?;
        let source = input.contents()?;
        let assembled = Assembler::new(&isa).options(options).extension(&mut Notes).assemble_bytes(&source);
        let object = cli::result_of(assembled, &output)?;
        Ok(output.commit_with(&object.into_image())?)
    }
}

/// Disassemble raw code, or the code sections of an ELF file
#[derive(clap::Args)]
pub struct Disasm {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    formats: Formats,
    /// Take the input as raw code, whatever its first bytes are
    #[arg(long)]
    raw: bool,
}

impl Disasm {
    pub fn run(self) -> Result<()> {
        let files = self.common.paths.open(Folders::Create)?;
        let bytes = (!self.formats.lines).then(|| files.0.contents()).transpose()?;
        let stated = bytes.as_deref().filter(|_| !self.raw).and_then(elf::byte_order);
        let Job { isa, has_text, origin, command, files } = self.common.start(files, stated)?;
        if has_text {
            return self.print(isa, (origin, command), files, bytes);
        }
        ensure!(!self.formats.source, "{} has no source text: {NO_TEXT}", self.common.input.root.display());
        self.print(Textless(isa), (origin, command), files, bytes)
    }

    fn print(
        &self,
        isa: impl Decoder,
        (origin, command): (u64, String),
        files: (cli::Input, Output),
        bytes: Option<cli::Contents>,
    ) -> Result<()> {
        let Some(bytes) = bytes else {
            return cli::convert_lines(files, |input, out, _| lines::disassemble(&isa, input, out));
        };
        let (input, mut output) = files;
        let mut program = Program::raw(isa, &bytes, origin, command);
        if !self.raw && bytes.starts_with(elf::MAGIC) {
            ensure!(
                self.common.origin.is_none(),
                Usage("an ELF file gives its own addresses; leave out --origin".into())
            );
            elf::read(&input.name, &bytes, &mut program).with_context(|| input.name.clone())?;
        } else if origin.checked_add(bytes.len() as u64).is_none() {
            bail!(Usage("from that --origin, the code runs past the last address".into()));
        }
        let undecoded = output.write_with(|out| disasm::disassemble(&[program], self.formats.format(), out))?;
        output.commit()?;
        cli::all_decoded(undecoded, |_| &input.name)
    }
}
