//! The command line.

use std::path::PathBuf;

use amdgpu_isa::{FeatureSet, TargetError};
use amdgpu_mc::object::TargetId;
use clap::{Args, Parser};

/// Assembler and disassembler for AMD GPUs, GFX6 to GFX12.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 success, 1 bad input, 2 bad usage.")]
pub enum Command {
    /// Assemble source text to raw code
    Asm(Asm),
    /// Disassemble raw code, a code object, an offload bundle, or a library or program that carries them
    Disasm(Disasm),
    /// List the code objects in a file
    List(List),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Common {
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    /// The output, which is replaced only when it is complete [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The processor, such as gfx1100 or gfx90a:xnack-. Among several code objects, it chooses those that it runs
    #[arg(long, value_name = "CPU")]
    pub mcpu: Option<TargetId>,
}

#[derive(Args)]
pub struct Features {
    /// Features to turn on or off, such as +wavefrontsize64,-real-true16
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true, value_parser = known_features)]
    mattr: Vec<String>,
}

impl Features {
    pub fn joined(&self) -> String {
        self.mattr.join(",")
    }
}

fn known_features(changes: &str) -> Result<String, TargetError> {
    FeatureSet::EMPTY.apply(changes).map(|_| changes.to_owned())
}

#[derive(Args)]
#[command(mut_arg("mcpu", |mcpu| mcpu.required(true).help("The processor, such as gfx1100")))]
pub struct Asm {
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub features: Features,
    /// Answer each line, which holds one instruction, with its bytes in hexadecimal or `error: cause`
    #[arg(long, conflicts_with_all = ["include_dirs", "defsym"])]
    pub lines: bool,
    /// A folder in which `.include` and `.incbin` look
    #[arg(short = 'I', value_name = "FOLDER")]
    pub include_dirs: Vec<PathBuf>,
    /// Give a symbol a value before the source starts
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    pub defsym: Vec<(String, i64)>,
}

fn definition(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    match amdgpu_isa::evaluate(value, &|_| None).map_err(|error| error.to_string())? {
        (number, len) if value[len..].trim().is_empty() => Ok((name.trim().to_owned(), number.value())),
        _ => Err("expected a number after the `=`".into()),
    }
}

#[derive(Args)]
pub struct Disasm {
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub features: Features,
    /// Print text that assembles back to the same bytes
    #[arg(long, group = "format")]
    pub source: bool,
    /// Print one JSON object a line
    #[arg(long, group = "format")]
    pub json: bool,
    /// Answer each line, which holds one instruction in hexadecimal, with its text or `error: cause`
    #[arg(long, group = "format", requires = "mcpu", conflicts_with_all = ["object", "symbol"])]
    pub lines: bool,
    /// Take only the code object with this number in `list`
    #[arg(long, value_name = "NUMBER")]
    pub object: Option<usize>,
    /// Take only the kernel or function with this name
    #[arg(long, value_name = "NAME")]
    pub symbol: Option<String>,
    /// Take the input as raw code, whatever its first bytes are
    #[arg(long, requires = "mcpu", conflicts_with_all = ["object", "symbol"])]
    pub raw: bool,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pub common: Common,
    /// Print one JSON object a line, with the names of the kernels
    #[arg(long)]
    pub json: bool,
}
