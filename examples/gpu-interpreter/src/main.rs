//! Adds numbers with the kernel `sum` of a code object, and with the same kernel from the builder.
//!
//! ```text
//! cargo run -p gpu-interpreter -- examples/kernel-cfg/sum.hsaco 1 2 39
//! ```

use std::{env, fs};

use amdgpu_isa::Target;
use amdgpu_mc::object;
use anyhow::{Context, Result};
use gpu_interpreter::{build_sum, run_sum};

fn main() -> Result<()> {
    let mut arguments = env::args_os().skip(1);
    let path = arguments.next().context("usage: gpu-interpreter FILE [NUMBER]...")?;
    let number = |text: std::ffi::OsString| {
        text.to_str().and_then(|text| text.parse().ok()).with_context(|| format!("{} is no number", text.display()))
    };
    let numbers = arguments.map(number).collect::<Result<Vec<i32>>>()?;

    let file = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let member = object::members(&file)?.next().context("the file has no code object")??;
    let (target, object) = (Target::parse(&member.target.to_string(), "")?, member.parse()?);
    let mut kernels = object
        .sections
        .iter()
        .filter_map(|section| section.part(section.symbols().iter().find(|symbol| symbol.name == "sum")?));
    let compiled = kernels.next().context("the file has no kernel `sum`")?;

    let built = build_sum(&target)?;
    println!("compiled: {}", run_sum(target, compiled.bytes(), &numbers)?[0]);
    println!("built: {}", run_sum(target, &built, &numbers)?[0]);
    println!("the two are {}", if built == compiled.bytes() { "the same bytes" } else { "different bytes" });
    Ok(())
}
