//! Decoders from LLVM's back ends against `llvm-mc --show-inst`, on compiled code.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    decoding::Decoder,
    measure,
    setup::Setup,
    table::{Goal, Table},
};

/// For each format that `llvm-objdump` names: the back end, the byte order, the triple, the processor and the features.
const MACHINES: &[(&str, [&str; 5])] = &[
    ("elf64-littleriscv", ["RISCV", "little", "riscv64", "generic-rv64", "+m,+a,+f,+d,+c,+v,+zba,+zbb,+zbs,+zifencei"]),
    ("elf64-littleaarch64", ["AArch64", "little", "aarch64", "neoverse-v2", ""]),
    ("elf32-mips", ["Mips", "little", "mipsel", "mips32r2", ""]),
    ("elf64-mips", ["Mips", "big", "mips64", "mips64r2", ""]),
    ("elf64-powerpc", ["PowerPC", "big", "powerpc64", "pwr10", ""]),
    ("elf64-powerpcle", ["PowerPC", "little", "powerpc64le", "pwr10", ""]),
    ("elf64-s390", ["SystemZ", "big", "s390x", "z16", ""]),
    ("elf64-sparc", ["Sparc", "big", "sparcv9", "niagara4", ""]),
];

/// The row of [`MACHINES`] for an ELF file.
pub fn machine(setup: &Setup, path: &Path) -> Result<[&'static str; 5]> {
    let headers = measure::output(setup.theirs("llvm-objdump").arg("-f").arg(path), "")?;
    let format = headers.split("file format ").nth(1).and_then(|rest| rest.lines().next()).unwrap_or_default();
    let known = MACHINES.iter().find(|(name, _)| *name == format);
    Ok(known.with_context(|| format!("no back end is listed for `{format}`"))?.1)
}

pub fn compare(setup: &Setup, files: &[PathBuf], table: &mut Table) -> Result<()> {
    for path in files {
        let [target, order, triple, cpu, features] = machine(setup, path)?;
        let machine = [format!("--triple={triple}"), format!("--mcpu={cpu}"), format!("--mattr={features}")];

        let counts = instructions(setup, path, &machine)?;
        let lines: String = counts.keys().map(|bytes| format!("[0x{}]\n", bytes.join(" 0x"))).collect();
        let listing =
            measure::output(setup.theirs("llvm-mc").args(["--disassemble", "--show-inst"]).args(&machine), &lines)?;
        let expected: Vec<&str> = listing.lines().filter_map(opcode_in).collect();
        ensure!(expected.len() == counts.len(), "llvm-mc and llvm-objdump disagree on {}", path.display());

        let decoder = Decoder::build(setup, target, &["--byte-order".as_ref(), order.as_ref()])?;
        let decoded = decoder.decode(cpu, features, counts.keys().map(|bytes| bytes.concat()))?;
        let mut wrong = Vec::new();
        for (((bytes, &count), opcode), found) in counts.iter().zip(expected).zip(decoded) {
            if found.opcode != opcode || found.size != bytes.len() || !found.same_bytes {
                wrong.extend(std::iter::repeat_n(format!("{} is {opcode}, not {found:?}", bytes.concat()), count));
            }
        }
        let work = format!("{} for {triple}: opcode and re-encoding", path.file_name().unwrap_or_default().display());
        table.agreement(&work, counts.values().sum(), &wrong, Goal::AtLeast(99.5));
    }
    Ok(())
}

/// The name in a line such as `# <MCInst #12 ADD`.
fn opcode_in(line: &str) -> Option<&str> {
    line.split_once("<MCInst #")?.1.split([' ', '>']).nth(1)
}

/// How often each instruction that LLVM can decode occurs in the file, as its bytes in hex.
fn instructions(setup: &Setup, path: &Path, machine: &[String]) -> Result<BTreeMap<Vec<String>, usize>> {
    let listing = measure::output(setup.theirs("llvm-objdump").arg("-d").args(machine).arg(path), "")?;
    let mut counts = BTreeMap::new();
    for line in listing.lines().filter(|line| line.starts_with(' ')) {
        let Some((words, text)) = line.split_once(':').and_then(|(_, rest)| rest.split_once('\t')) else { continue };
        // Some targets print little-endian words instead of bytes.
        let bytes = words
            .split_whitespace()
            .flat_map(|word| (0..word.len() / 2).rev().map(|at| word[at * 2..][..2].to_owned()));
        if !text.starts_with(['<', '.']) {
            *counts.entry(bytes.collect()).or_default() += 1;
        }
    }
    Ok(counts)
}
