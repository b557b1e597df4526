//! Prints the control-flow graph and the register use of the kernels in a file.
//!
//! ```text
//! cargo run -p kernel-cfg -- examples/kernel-cfg/sum.hsaco [NAME]
//! ```
//!
//! `amdgpu_mc::object` finds the kernels, and `amdgpu_isa` says what each instruction reads, writes and jumps to.

mod graph;

use std::{
    env, fs,
    io::{self, Write},
};

use amdgpu_isa::{Reg, RegFile};
use amdgpu_mc::object::{self, SymbolKind, WaveSize};
use anyhow::{Context, Result, ensure};

use graph::{Block, Registers};

fn main() -> Result<()> {
    match run(&mut io::stdout().lock()) {
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => Ok(()),
        outcome => outcome,
    }
}

fn run(out: &mut impl Write) -> Result<()> {
    let mut arguments = env::args_os().skip(1);
    let (path, wanted) = (arguments.next().context("usage: kernel-cfg FILE [NAME]")?, arguments.next());
    let file = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut found = false;
    for member in object::members(&file)? {
        let member = member?;
        let processor = member.target.processor().with_context(|| format!("cannot decode for {}", member.target))?;
        for section in member.parse()?.sections {
            for symbol in section.symbols() {
                let is_wanted = wanted.as_ref().map_or(symbol.kind == SymbolKind::Kernel, |name| *name == *symbol.name);
                if let Some(code) = is_wanted.then(|| section.part(symbol)).flatten() {
                    let blocks =
                        graph::blocks(&WaveSize::target(symbol.wave_size, processor, "")?, &code, symbol.header_size)?;
                    writeln!(out, "{} on {}", symbol.name.escape_debug(), member.target)?;
                    print(&blocks, out)?;
                    found = true;
                }
            }
        }
    }
    ensure!(found, "{} has no such kernel", path.display());
    Ok(())
}

fn print(blocks: &[Block], out: &mut impl Write) -> io::Result<()> {
    let used: Registers = blocks.iter().flat_map(|block| block.reads.union(&block.writes)).copied().collect();
    writeln!(out, "  uses   {}", spell(&used))?;
    for (index, block) in blocks.iter().enumerate() {
        let successors: Vec<_> = block.successors.iter().map(usize::to_string).collect();
        let successors = if successors.is_empty() { "exit".into() } else { successors.join(", ") };
        writeln!(out, "\nblock {index} at {:#x} -> {successors}", block.address)?;
        writeln!(out, "  live   {}\n  writes {}", spell(&block.live), spell(&block.writes))?;
        block.instructions.iter().try_for_each(|instruction| writeln!(out, "    {instruction}"))?;
    }
    writeln!(out)
}

/// Lists `registers`, with neighbours joined into ranges.
fn spell(registers: &Registers) -> String {
    let singles: Vec<_> = registers.iter().collect();
    let runs = singles.chunk_by(|a, b| a.file == b.file && a.file != RegFile::Named && a.index + 1 == b.index);
    let ranges = runs.flat_map(|run| run.chunks(u8::MAX.into())).map(|run| Reg { count: run.len() as u8, ..*run[0] });
    let names: Vec<_> = ranges.map(|range| range.to_string()).collect();
    if names.is_empty() { "nothing".into() } else { names.join(" ") }
}
