//! Times `amdgpu-isa` on raw code. It is a program of its own so that it can be built with Cargo's default release
//! profile, which the workspace's is not.

mod timing;
mod workload;

use std::{env, fs};

use amdgpu_isa::{self as isa, Target};
use anyhow::{Context, Result, bail, ensure};

use crate::workload::Workload;

/// Writes the code's text to TEXT. Prints the name of each kind of work, with its least time in nanoseconds.
fn main() -> Result<()> {
    let [cpu, code, text, runs] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: bench-library CPU CODE TEXT RUNS");
    };
    let code = fs::read(code).with_context(|| format!("cannot read {code}"))?;
    let (pieces, runs) = (Workload::pieces(Target::parse(cpu, "")?, &code), runs.parse()?);
    fs::write(text, pieces.iter().map(Workload::text).collect::<String>())
        .with_context(|| format!("cannot write {text}"))?;
    ensure!(pieces.iter().any(|piece| piece.count() != 0), "there is no instruction in the code");
    let time = |name: &str, work: fn(&_) -> u64| println!("{name} {}", timing::fastest(&pieces, runs, work).as_nanos());
    time("decode", Workload::decode);
    time("operands", Workload::decode_operands);
    time("effects", Workload::decode_effects);
    time("print", Workload::print);
    time("encode", Workload::encode);
    time("assemble", Workload::parse);
    Ok(())
}
