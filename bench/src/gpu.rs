//! `amdgpu-isa` and `amdgpu-mc` against `llvm-objdump` and `llvm-mc`, on a compiled code object.

use std::{fs, path::Path, time::Duration};

use amdgpu_isa::Target;
use amdgpu_mc::object;
use anyhow::{Context, Result};

use crate::{
    library::Workload,
    setup::{Setup, cargo, repository},
    table::{Goal, Table},
};

/// How many more times than a program an in-process loop is timed.
const LOOP_RUNS: u32 = 5;
/// Runs of a program on one instruction, for each run on the whole object.
const SHORT_RUNS: u32 = 20;

/// The library in this process, and the programs as whole processes.
pub fn speed(setup: &Setup, path: &Path, table: &mut Table) -> Result<()> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let member = object::members(&file)?.next().context("the file holds no code object")??;
    let processor = member.target.processor().context("the code object is for an unknown processor")?;
    let code: Vec<u8> = member.parse()?.sections.iter().flat_map(|section| section.bytes()).copied().collect();
    let workload = Workload::new(Target::of(processor)?, &code);

    let [source, line, small, output] = ["all.s", "one.s", "one.o", "out"].map(|name| setup.scratch(name));
    fs::write(&source, workload.text())?;
    fs::write(&line, workload.text().split_inclusive('\n').next().context("the code object holds no instruction")?)?;
    let cpu = format!("--mcpu={processor}");
    let llvm_mc = |source: &Path, output: &Path| {
        let mut command = setup.theirs("llvm-mc");
        command.args(["--triple=amdgcn-amd-amdhsa", &cpu, "--filetype=obj", "-o"]).args([output, source]);
        command
    };
    let objdump = |object: &Path| {
        let mut command = setup.theirs("llvm-objdump");
        command.arg("-d").arg(object);
        command
    };
    let ours = |arguments: &[&str], input: &Path| {
        let mut command = setup.ours("amdgpu-mc");
        command.args(arguments).arg(input);
        command
    };
    let assembling = setup.fastest(|| llvm_mc(&source, &output))?.time;
    let listing = setup.fastest(|| objdump(path))?.time;

    let count = u32::try_from(workload.len())?;
    let mut library = |work: &str, run: fn(&Workload) -> u64, theirs: Duration, goal| {
        let ours = workload.fastest(setup.runs * LOOP_RUNS, run);
        let each = ours.as_secs_f64() * 1e9 / f64::from(count);
        table.speed(&format!("{work}, {processor} ({each:.1} ns each)"), ours, theirs, goal);
    };
    library("`Target::decode`: opcode, size, validity", |workload| workload.decode(), listing, Goal::AtLeast(420.0));
    library("the same, reading every operand", |workload| workload.decode_operands(), listing, Goal::AtLeast(150.0));
    library("the same, with `reads` and `writes`", |workload| workload.decode_effects(), listing, Goal::Any);
    library("decode and print", |workload| workload.print(), listing, Goal::Any);
    library("`Target::encode`", |workload| workload.encode(), assembling, Goal::AtLeast(150.0));
    library("`Target::assemble`", |workload| workload.parse(), assembling, Goal::Any);

    for (arguments, input, theirs, goal) in [
        (&["disasm"][..], path, listing, Goal::AtLeast(30.0)),
        (&["disasm", "--source"], path, listing, Goal::Any),
        (&["disasm", "--json"], path, listing, Goal::Any),
        (&["asm", &cpu], &source, assembling, Goal::AtLeast(15.0)),
    ] {
        let work = format!("`amdgpu-mc {}`, {count} instructions", arguments.join(" "));
        table.speed(&work, setup.fastest_of(LOOP_RUNS, || ours(arguments, input))?.time, theirs, goal);
    }
    let theirs = setup.fastest_of(SHORT_RUNS, || llvm_mc(&line, &small))?.time;
    let time = setup.fastest_of(SHORT_RUNS, || ours(&["asm", &cpu], &line))?.time;
    table.speed("`amdgpu-mc asm`, one instruction", time, theirs, Goal::AtLeast(3.0));
    let theirs = setup.fastest_of(SHORT_RUNS, || objdump(&small))?.time;
    let time = setup.fastest_of(SHORT_RUNS, || ours(&["disasm"], &small))?.time;
    table.speed("`amdgpu-mc disasm`, one instruction", time, theirs, Goal::AtLeast(3.0));
    Ok(())
}

/// A release build of `amdgpu-isa` from nothing.
pub fn build(setup: &Setup, table: &mut Table) -> Result<()> {
    let directory = setup.scratch("amdgpu-isa");
    let ours = setup.fastest(|| {
        let _ = fs::remove_dir_all(&directory);
        let mut command = cargo();
        command
            .args(["build", "--release", "-p", "amdgpu-isa", "--target-dir"])
            .arg(&directory)
            .current_dir(repository());
        command
    })?;
    let theirs = setup.fastest(|| setup.tblgen("AMDGPU", "--null-backend"))?.time;
    table.time(
        "release build of amdgpu-isa, all features, against `--null-backend`",
        ours.time,
        theirs,
        Goal::AtMost(3.0),
    );
    Ok(())
}
