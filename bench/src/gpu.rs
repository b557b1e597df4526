//! `amdgpu-isa` and `amdgpu-mc` against `llvm-objdump` and `llvm-mc`, on a compiled code object.

use std::{fs, path::Path, process::Command, time::Duration};

use amdgpu_mc::object;
use anyhow::{Context, Result};

use crate::{
    measure,
    setup::{Setup, cargo, repository},
    table::{Goal, Table},
};

/// How many more times than a program an in-process loop is timed.
pub const LOOP_RUNS: u32 = 5;
/// Runs of a program on one instruction, for each run on the whole object.
const SHORT_RUNS: u32 = 20;

/// Builds `package` in `directory` as a user's crate would be built, without the workspace's LTO.
fn default_release_build(package: &str, directory: &Path) -> Command {
    let mut command = cargo();
    command.args(["build", "--release", "--config", "profile.release.lto=false", "-p", package, "--target-dir"]);
    command.arg(directory).current_dir(repository());
    command
}

/// Writes the machine code of a code object to `raw`, and gives its processor.
pub fn extract(path: &Path, raw: &Path) -> Result<String> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let member = object::members(&file)?.next().context("the file holds no code object")??;
    let processor = member.target.processor().context("the code object is for an unknown processor")?;
    fs::write(raw, member.parse()?.sections.iter().flat_map(|section| section.bytes()).copied().collect::<Vec<_>>())?;
    Ok(processor.to_string())
}

/// The library's loops, and the programs as whole processes.
pub fn speed(setup: &Setup, path: &Path, table: &mut Table) -> Result<()> {
    let [raw, source, line, small, output] =
        ["all.bin", "all.s", "one.s", "one.o", "out"].map(|name| setup.scratch(name));
    let processor = extract(path, &raw)?;
    let directory = setup.scratch("library");
    measure::cost(&mut default_release_build("bench-library", &directory))?;
    let mut library = Command::new(directory.join("release/bench-library"));
    library.arg(&processor).args([&raw, &source]).arg((setup.runs * LOOP_RUNS).to_string());
    let times = measure::output(&mut library, "")?;
    let text = fs::read_to_string(&source)?;
    fs::write(&line, text.split_inclusive('\n').next().context("the code object holds no instruction")?)?;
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

    let count = text.lines().count() as u64;
    for (name, work, theirs) in [
        ("decode", "`Target::decode`: opcode, size, validity", listing),
        ("operands", "the same, reading every operand", listing),
        ("effects", "the same, with `reads` and `writes`", listing),
        ("print", "decode and print", listing),
        ("encode", "`Target::encode`", assembling),
        ("assemble", "`Target::assemble`", assembling),
    ] {
        let nanoseconds = times.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
        let ours = Duration::from_nanos(nanoseconds.with_context(|| format!("`{name}` was not timed"))?);
        table.speed_of_each(&format!("{work}, {processor}, against LLVM"), [ours, theirs], count, Goal::Any);
    }

    for (arguments, input, theirs, goal) in [
        (&["disasm"][..], path, listing, Goal::AtLeast(40.0)),
        (&["disasm", "--source"], path, listing, Goal::Any),
        (&["disasm", "--json"], path, listing, Goal::Any),
        (&["asm", &cpu], &source, assembling, Goal::AtLeast(40.0)),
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

/// Whole processes on a source file, which may be full of macros. `argument` is its processor, `=` and its path.
pub fn source(setup: &Setup, argument: &str, table: &mut Table) -> Result<()> {
    let (processor, path) = argument.split_once('=').context("a source is given as CPU=FILE")?;
    let (output, folder) = (setup.scratch("source.o"), Path::new(path).with_file_name("."));
    let time = |program: &dyn Fn() -> Command, first: &str| {
        let prepare = || {
            let mut command = program();
            command
                .args([first, "--filetype=obj", "--mcpu", processor, path, "-I"])
                .arg(&folder)
                .arg("-o")
                .arg(&output);
            command
        };
        anyhow::Ok(setup.fastest_of(LOOP_RUNS, prepare)?.time)
    };
    let ours = time(&|| setup.ours("amdgpu-mc"), "asm")?;
    let theirs = time(&|| setup.theirs("llvm-mc"), "--triple=amdgcn-amd-amdhsa")?;
    table.speed(&format!("`amdgpu-mc asm` on {path}"), ours, theirs, Goal::AtLeast(4.0));
    Ok(())
}

/// A release build of `amdgpu-isa` from nothing.
pub fn build(setup: &Setup, table: &mut Table) -> Result<()> {
    let directory = setup.scratch("amdgpu-isa");
    let ours = setup.fastest(|| {
        let _ = fs::remove_dir_all(&directory);
        default_release_build("amdgpu-isa", &directory)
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
