//! Generated crates against the fastest hand-written ones, and this tree against its first release.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result};

use crate::{
    gpu::{self, LOOP_RUNS},
    measure, objects,
    setup::{Setup, cargo, repository},
    table::{Goal, Table},
};

/// The commit that later ones are set against.
const RELEASE: &str = "ed3e7b9";

/// For each kind of work that a program in `bench/peers` times: the program, its name there, what it is, and how many
/// times as fast as the peer we should be.
const ROWS: &[(&str, &str, &str, Goal)] = &[
    ("riscv", "operands", "decode with every operand, against riscv-isa", Goal::AtLeast(2.0)),
    ("riscv", "floor", "decode and only count the operands, against the same", Goal::Any),
    ("riscv", "print", "decode and print, against riscv-isa", Goal::AtLeast(2.0)),
    ("aarch64", "decode", "decode, against disarm64", Goal::AtLeast(2.0)),
    ("aarch64", "operands", "decode with every operand, against yaxpeax-arm", Goal::AtLeast(2.0)),
    ("aarch64", "floor", "decode and only count the operands, against the same", Goal::Any),
    ("aarch64", "print", "decode and print, against disarm64", Goal::AtLeast(2.0)),
    ("amdgpu", "decode", "decode, against the release", Goal::AtLeast(1.0)),
    ("amdgpu", "operands", "decode with every operand, against the release", Goal::AtLeast(1.5)),
    ("amdgpu", "views", "decode with every operand by view, against the same", Goal::AtLeast(1.5)),
    ("amdgpu", "floor", "decode and only count the operands, against the same", Goal::Any),
    ("amdgpu", "effects", "decode with `reads` and `writes`, against the release", Goal::AtLeast(0.8)),
    ("amdgpu", "print", "decode and print, against the release", Goal::AtLeast(0.8)),
    ("amdgpu", "encode", "encode, against the release", Goal::AtLeast(1.0)),
    ("amdgpu", "assemble", "assemble, against the release", Goal::AtLeast(0.8)),
];

/// Times each of the files that has a peer.
pub fn compare(setup: &Setup, objects: &[PathBuf], kernels: &[PathBuf], table: &mut Table) -> Result<()> {
    let (programs, raw) = (build(setup)?, setup.scratch("code.bin"));
    let mut time = |path: &Path, program: &str, cpu: &str, features: &str| {
        let mut command = Command::new(programs.join(program));
        command.args([cpu, features]).arg(&raw).arg((setup.runs * LOOP_RUNS).to_string());
        let (output, file) = (measure::output(&mut command, "")?, path.file_name().unwrap_or_default().display());
        for &(_, name, work, goal) in ROWS.iter().filter(|row| row.0 == program) {
            let line = output.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
            let numbers: Vec<u64> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
            let [ours, theirs, count] = numbers.try_into().ok().with_context(|| format!("`{name}` was not timed"))?;
            let times = [ours, theirs].map(Duration::from_nanos);
            table.speed_of_each(&format!("{cpu}, {file}: {work}"), times, count, goal);
        }
        anyhow::Ok(())
    };
    for path in objects {
        let [target, _, _, cpu, features] = objects::machine(setup, path)?;
        let program = target.to_lowercase();
        if ROWS.iter().any(|row| row.0 == program) {
            measure::cost(setup.theirs("llvm-objcopy").args(["-O", "binary", "-j", ".text"]).args([path, &raw]))?;
            time(path, &program, cpu, features)?;
        }
    }
    kernels.iter().try_for_each(|path| time(path, "amdgpu", &gpu::extract(path, &raw)?, ""))
}

/// Writes the crates that `bench/peers` depends on, builds its programs, and says where they are.
fn build(setup: &Setup) -> Result<PathBuf> {
    let directory = repository().join("bench/peers");
    let crates = directory.join("target/crates");
    for target in ["RISCV", "AArch64"] {
        measure::cost(&mut setup.generate_crate(target, &target.to_lowercase(), &crates.join(target)))?;
    }
    let manifest = crates.join("generated/Cargo.toml");
    if !manifest.exists() {
        unpack_release(setup, "generated", &crates)?;
        // Cargo takes one package of a name and a version.
        fs::write(&manifest, fs::read_to_string(&manifest)?.replacen("\"amdgpu-isa\"", "\"amdgpu-isa-released\"", 1))?;
    }
    measure::cost(cargo().args(["build", "--release", "--target-dir", "target"]).current_dir(&directory))?;
    Ok(directory.join("target/release"))
}

fn unpack_release(setup: &Setup, part: &str, directory: &Path) -> Result<()> {
    let archive = setup.scratch("release.tar");
    measure::cost(
        Command::new("git").args(["archive", "-o"]).arg(&archive).args([RELEASE, part]).current_dir(repository()),
    )?;
    fs::create_dir_all(directory)?;
    measure::cost(Command::new("tar").arg("-xf").arg(&archive).current_dir(directory)).map(drop)
}

/// The first build of a crate whose build script generates code. It is long enough to be timed once.
pub fn first_build(setup: &Setup, table: &mut Table) -> Result<()> {
    let release = setup.scratch("release");
    unpack_release(setup, ".", &release)?;
    let build = |tree: &Path, name| {
        measure::cost(cargo().arg("fetch").current_dir(tree))?;
        let mut command = cargo();
        command.args(["build", "--package", "kite", "--target-dir"]).arg(setup.scratch(name)).current_dir(tree);
        anyhow::Ok(measure::cost(&mut command)?.cpu_time)
    };
    let work = "CPU time of the first build of `examples/kite`, against the release";
    table.speed(work, build(repository(), "first")?, build(&release, "first-released")?, Goal::AtLeast(1.3));
    Ok(())
}
