//! Runs a statically linked RV32IMC program, and exits with its status.
//!
//! ```text
//! cargo run -p rv32-emulator -- examples/rv32-emulator/primes.elf
//! ```

use std::{env, fs, io, process::ExitCode};

use anyhow::{Context, Result, ensure};
use object::{Architecture, Object, ObjectSegment};
use rv32_emulator::Machine;

fn main() -> Result<ExitCode> {
    let path = env::args_os().nth(1).context("usage: rv32-emulator FILE")?;
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let file = object::File::parse(&*bytes).with_context(|| format!("{} is no ELF file", path.display()))?;
    ensure!(file.architecture() == Architecture::Riscv32, "{} is not for 32-bit RISC-V", path.display());

    let mut machine = Machine::new(file.entry() as u32)?;
    for segment in file.segments() {
        machine.store(segment.address() as u32, segment.data()?)?;
    }
    Ok(machine.run(&mut io::stdout().lock())?.into())
}
