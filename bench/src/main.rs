//! Compares isagen and its output with LLVM and with other crates, side by side, and prints a Markdown table.

mod compiler;
mod decoding;
mod gpu;
mod instr_info;
mod measure;
mod objects;
mod peers;
mod setup;
mod table;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::{setup::Setup, table::Table};

/// Compares isagen and its output with LLVM and with other crates. Exits with 3 if a goal is missed.
#[derive(Parser)]
struct Options {
    /// The `llvm` directory of an LLVM source tree; its .td files and TargetOpcodes.def are enough
    llvm: PathBuf,
    /// The directory with llvm-tblgen, llvm-mc, llvm-objdump and llvm-objcopy of the same release [default: search PATH]
    #[arg(long, value_name = "DIR")]
    tools: Option<PathBuf>,
    /// The comparisons to run [default: all whose inputs are given]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Suite>,
    /// The back ends to compare records, descriptors and builds on, or `all`
    #[arg(long, value_delimiter = ',', default_value = "AMDGPU")]
    targets: Vec<String>,
    /// How often to time each command; the fastest run counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// AMDGPU test vectors: a line `# --mcpu=CPU [--mattr=LIST]`, then rows of input, hex and text, with tabs between
    #[arg(long, value_name = "FILE", num_args = 1..)]
    vectors: Vec<PathBuf>,
    /// ELF files with compiled code for other targets
    #[arg(long, value_name = "FILE", num_args = 1..)]
    objects: Vec<PathBuf>,
    /// AMDGPU code objects to time amdgpu-isa and amdgpu-mc on
    #[arg(long, value_name = "FILE", num_args = 1..)]
    kernels: Vec<PathBuf>,
    /// AMDGPU source files to time amdgpu-mc on, each with its processor
    #[arg(long, value_name = "CPU=FILE", num_args = 1..)]
    sources: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Suite {
    /// `isagen records` against llvm-tblgen: the same records, time and memory
    Records,
    /// Descriptors against --gen-instr-info, field by field
    InstrInfo,
    /// The time of `isagen gen`, and of building its output
    Gen,
    /// The decoder from LLVM's AMDGPU.td, on --vectors
    Vectors,
    /// The decoders from LLVM's other back ends against llvm-mc, on --objects
    Objects,
    /// amdgpu-isa and amdgpu-mc against llvm-objdump and llvm-mc, on --kernels
    Kernels,
    /// amdgpu-mc against llvm-mc, on --sources
    Sources,
    /// Generated crates against hand-written ones, on --objects, and against the first release, on --kernels
    Peers,
    /// The time of building amdgpu-isa
    Build,
    /// The first build of a crate with a build script, against the first release
    FirstBuild,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let is_named = |suite| options.only.contains(&suite);
    let suites = Suite::value_variants()
        .iter()
        .filter(|&&suite| is_named(suite) || (options.only.is_empty() && options.has_input(suite)));
    let (setup, mut table) = (Setup::new(&options)?, Table::start());
    for &suite in suites {
        anyhow::ensure!(options.has_input(suite), "a chosen comparison has no input files; see --help");
        match suite {
            Suite::Records => compiler::records(&setup, &mut table)?,
            Suite::InstrInfo => instr_info::compare(&setup, &mut table)?,
            Suite::Gen => compiler::generate(&setup, &mut table)?,
            Suite::Vectors => decoding::vectors(&setup, &options.vectors, &mut table)?,
            Suite::Kernels => options.kernels.iter().try_for_each(|path| gpu::speed(&setup, path, &mut table))?,
            Suite::Sources => options.sources.iter().try_for_each(|source| gpu::source(&setup, source, &mut table))?,
            Suite::Peers => peers::compare(&setup, &options.objects, &options.kernels, &mut table)?,
            Suite::FirstBuild => peers::first_build(&setup, &mut table)?,
            Suite::Build => gpu::build(&setup, &mut table)?,
            Suite::Objects => objects::compare(&setup, &options.objects, &mut table)?,
        }
    }
    Ok(if table.all_met() { ExitCode::SUCCESS } else { ExitCode::from(3) })
}

impl Options {
    fn has_input(&self, suite: Suite) -> bool {
        match suite {
            Suite::Vectors => !self.vectors.is_empty(),
            Suite::Objects => !self.objects.is_empty(),
            Suite::Kernels => !self.kernels.is_empty(),
            Suite::Sources => !self.sources.is_empty(),
            Suite::Peers => !self.objects.is_empty() || !self.kernels.is_empty(),
            _ => true,
        }
    }
}
