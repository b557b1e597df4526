//! The command line.

use std::{ffi::OsString, path::PathBuf};

use amdgpu_isa::{FeatureSet, TargetError};
use amdgpu_mc::{module::System, object::TargetId};
use clap::{Args, CommandFactory, Parser, ValueEnum};
use isa_asm::cli::{self, Formats, Paths};

/// Assembler and disassembler for AMD GPUs, GFX6 to GFX12.5.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 success, 1 bad input, 2 bad usage.")]
pub enum Command {
    /// Assemble source text to raw code, an ELF object or a loadable code object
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
    #[command(flatten)]
    pub paths: Paths,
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

/// A feature of LLVM's that is only the default of a descriptor's field.
const TG_SPLIT: &str = "tgsplit";

fn without_tg_split(changes: &str) -> String {
    changes.split(',').filter(|change| change.trim_start_matches(['+', '-']) != TG_SPLIT).collect::<Vec<_>>().join(",")
}

impl Features {
    /// The changes to the instruction set.
    pub fn joined(&self) -> String {
        without_tg_split(&self.mattr.join(","))
    }

    /// Whether the last mention of a feature turns it on.
    pub fn setting(&self, name: &str) -> Option<bool> {
        let mut changes = self.mattr.iter().flat_map(|changes| changes.split(','));
        changes.rfind(|change| change.trim_start_matches(['+', '-']) == name).map(|change| !change.starts_with('-'))
    }
}

fn known_features(changes: &str) -> Result<String, TargetError> {
    FeatureSet::EMPTY.apply(&without_tg_split(changes)).map(|_| changes.to_owned())
}

/// `arguments`, with a second dash for each long option that has one, as `llvm-mc` allows.
pub fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (command, mut are_options) = (Command::command(), true);
    let options = || command.get_subcommands().flat_map(|command| command.get_arguments());
    // `-object` and `-output` are `-o` with a name.
    let is_long = |name: &str| !name.starts_with('o') && options().any(|option| option.get_long() == Some(name));
    let respell = |argument: OsString| {
        are_options &= argument != "--";
        match argument.to_str().filter(|text| {
            are_options && text.strip_prefix('-').and_then(|it| it.split('=').next()).is_some_and(is_long)
        }) {
            Some(text) => format!("-{text}").into(),
            None => argument,
        }
    };
    arguments.map(respell).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FileType {
    /// The code and data as they lie in memory
    Raw,
    /// A relocatable ELF object
    Obj,
    /// A linked code object that ROCm can load
    Hsaco,
}

#[derive(Args)]
#[command(mut_arg("mcpu", |mcpu| mcpu.required(true).help("The processor, such as gfx1100")))]
pub struct Asm {
    #[command(flatten)]
    pub common: Common,
    /// More sources or objects, to be linked with the first
    #[arg(value_name = "MORE")]
    pub more: Vec<PathBuf>,
    #[command(flatten)]
    pub features: Features,
    /// What to write [default: obj if OUT ends in .o, hsaco if in .co or .hsaco, and else raw]
    #[arg(long, value_name = "TYPE")]
    pub filetype: Option<FileType>,
    /// The system that loads the code
    #[arg(long, value_name = "TRIPLE", default_value = "amdgcn-amd-amdhsa", value_parser = system)]
    pub triple: System,
    /// The version of the code object, unless the source gives one
    #[arg(long, value_name = "VERSION", default_value_t = 6, value_parser = clap::value_parser!(u8).range(4..=6))]
    pub amdhsa_code_object_version: u8,
    /// When linking, leave undefined symbols to the loader
    #[arg(long)]
    pub allow_undefined: bool,
    /// As in llvm-mc; it changes nothing
    #[arg(long, hide = true, value_parser = ["amdgcn"])]
    arch: Option<String>,
    /// Answer each line, which holds one instruction, with its bytes in hexadecimal or `error: cause`
    #[arg(long, conflicts_with_all = ["include_dirs", "defsym", "more", "filetype"])]
    pub lines: bool,
    /// A folder in which `.include` and `.incbin` look
    #[arg(short = 'I', value_name = "FOLDER")]
    pub include_dirs: Vec<PathBuf>,
    /// Give a symbol a value before the source starts
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    pub defsym: Vec<(String, i64)>,
}

fn system(triple: &str) -> Result<System, &'static str> {
    System::of_triple(triple).ok_or("expected amdgcn-amd-amdhsa, amdgcn-amd-amdpal, amdgcn-mesa-mesa3d or amdgcn")
}

fn definition(text: &str) -> Result<(String, i64), String> {
    cli::definition(text, |value| amdgpu_isa::evaluate(value, &|_| None).map(|(number, len)| (number.value(), len)))
}

#[derive(Args)]
#[command(mut_arg("lines", |lines| lines.requires("mcpu").conflicts_with_all(["object", "symbol"])))]
pub struct Disasm {
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub features: Features,
    #[command(flatten)]
    pub formats: Formats,
    /// Leave out the descriptors, metadata, relocations and data of a code object
    #[arg(long)]
    pub code_only: bool,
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
