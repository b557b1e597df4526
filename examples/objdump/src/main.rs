//! Lists the code of an ELF file, or a file of raw code, with the target of each branch.
//!
//! ```sh
//! BACK_END=$PWD/llvm/lib/Target/RISCV/RISCV.td cargo run --release -p objdump -- libc.so.6 generic-rv64 +m,+a,+d,+c
//! ```

use std::io::{self, BufWriter, Write};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use object::{Object, ObjectSection, SectionKind};

mod isa {
    include!(concat!(env!("OUT_DIR"), "/isa.rs"));
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (path, target) = match &arguments[..] {
        [path, processor] => (path, isa::Target::parse(processor, "")?),
        [path, processor, features] => (path, isa::Target::parse(processor, features)?),
        _ => bail!("usage: objdump FILE PROCESSOR [FEATURES]"),
    };
    let bytes = fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let mut out = BufWriter::new(io::stdout().lock());
    if bytes.starts_with(&object::elf::ELFMAG) {
        let file = object::File::parse(&*bytes).with_context(|| format!("{path} is damaged"))?;
        for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
            list(&target, section.address(), section.data()?, &mut out)?;
        }
    } else {
        list(&target, 0, &bytes, &mut out)?;
    }
    Ok(out.flush()?)
}

/// Writes a line for each instruction of `code`, which lies at `start`.
fn list(target: &isa::Target, start: u64, code: &[u8], out: &mut impl Write) -> io::Result<()> {
    let mut text = isa::Text::new();
    for (offset, decoded) in target.instructions(code) {
        let address = start.wrapping_add(offset as u64);
        let Ok(instruction) = decoded else {
            writeln!(out, "{address:8x}:\t<unknown>")?;
            continue;
        };
        instruction.print_at(address, &mut text);
        match instruction.branch_target(address) {
            Some(to) => writeln!(out, "{address:8x}:\t{}\t-> {to:x}", text.as_str())?,
            None => writeln!(out, "{address:8x}:\t{}", text.as_str())?,
        }
    }
    Ok(())
}
