//! `isagen` against `llvm-tblgen`.

use std::{collections::HashSet, fs, time::Duration};

use anyhow::{Context, Result};

use crate::{
    measure,
    setup::{Setup, cargo},
    table::{Goal, Table},
};

/// The back end for which the goals are set.
const LARGEST: &str = "AMDGPU";
/// The runs of `llvm-tblgen` that `isagen gen` stands for.
const GENERATORS: [&str; 3] = ["--gen-instr-info", "--gen-emitter", "--gen-disassembler"];

/// Evaluation alone.
pub fn records(setup: &Setup, table: &mut Table) -> Result<()> {
    for target in &setup.targets {
        let isagen = |action| {
            let mut command = setup.ours("isagen");
            command.args(["records", action]).arg(setup.root(target));
            command
        };
        let ours = setup.fastest_of(3, || isagen("--null-backend"))?;
        let theirs = setup.fastest(|| setup.tblgen(target, "--null-backend"))?;
        let (speed, memory) = if target == LARGEST { (15.0, Goal::AtMost(0.5)) } else { (3.0, Goal::Any) };
        table.speed(&format!("`records --null-backend`, {target}"), ours.time, theirs.time, Goal::AtLeast(speed));
        table.memory("the same, memory", ours.memory, Some(theirs.memory), memory);

        if target == LARGEST {
            let json = setup.fastest(|| isagen("--dump-json"))?;
            table.time("`records --dump-json`, against `--null-backend`", json.time, theirs.time, Goal::AtMost(0.7));
            table.memory("the same, memory", json.memory, None, Goal::AtMost(1.0));
        }

        let ours = measure::output(&mut isagen("--print-records"), "")?;
        let theirs = measure::output(&mut setup.tblgen(target, "--print-records"), "")?;
        let (ours, theirs): (HashSet<&str>, HashSet<&str>) = (defs(&ours)?.collect(), defs(&theirs)?.collect());
        let differing = theirs.symmetric_difference(&ours).map(|def| def.split(' ').next().unwrap_or(def).to_owned());
        table.agreement("the same, equal records", theirs.len(), &differing.collect::<Vec<_>>(), Goal::AtLeast(100.0));
    }
    Ok(())
}

fn defs(printed: &str) -> Result<impl Iterator<Item = &str>> {
    Ok(printed.split_once("- Defs -").context("the output has no defs")?.1.split("\ndef ").skip(1))
}

/// Generation, and the build of what it writes.
pub fn generate(setup: &Setup, table: &mut Table) -> Result<()> {
    for target in &setup.targets {
        let directory = setup.scratch(target);
        let ours = setup.fastest(|| {
            let _ = fs::remove_dir_all(&directory);
            setup.generate(target, &directory)
        })?;
        let build = setup.fastest(|| {
            let _ = fs::remove_dir_all(directory.join("target"));
            let mut command = cargo();
            command
                .args(["build", "--release", "--target-dir", "target"])
                .env("RUSTFLAGS", "-Dwarnings")
                .current_dir(&directory);
            command
        })?;
        let evaluation = setup.fastest(|| setup.tblgen(target, "--null-backend"))?.time;

        // Many back ends lack one of the generators.
        if target == LARGEST {
            let times = GENERATORS.iter().map(|action| Ok(setup.fastest(|| setup.tblgen(target, action))?.time));
            table.speed(&format!("`gen`, {target}"), ours.time, times.sum::<Result<Duration>>()?, Goal::AtLeast(12.0));
        }
        let work = format!("release build of the {target} crate with no warning, against `--null-backend`");
        table.time(&work, build.time, evaluation, if target == LARGEST { Goal::AtMost(3.0) } else { Goal::Any });
        table.memory("the same, memory", build.memory, None, Goal::AtMost(2.0));
    }
    Ok(())
}
