//! `isagen` and the `build.rs` API in a tight container: little address space, a small stack, or no second thread.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod common;

use std::{
    env, fs,
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    path::Path,
    process::Command,
};

use common::run;
use tempfile::TempDir;

const NO_THREADS: &str = "ulimit -u 1";
const SMALL_STACK: &str = "ulimit -s 64";
/// 24 MB beside the program itself, which is large when it is not optimised.
const LITTLE_MEMORY: &str = r#"ulimit -v $((24000 + $(wc -c < "$0") / 1024))"#;

/// An instruction set that nests nearly as deeply as the vocabulary allows, in enough text for a parser's thread.
fn deep_description() -> String {
    let nested = |open: &str, middle: &str| [open.repeat(190), middle.into(), ")".repeat(190)].concat();
    let (rule, syntax, when) =
        (nested("(add 1, ", "$rd"), nested("(seq \"@\", ", "$rd"), nested("(and Wide, ", "Wide"));
    format!(
        r#"include "isa/Isa.td"
        def Toy : IsaDefinition;
        def Wide : Feature<"wide", "">;
        def : Processor<"toy", [Wide]>;
        def F : Format<"F"> {{
          bits<4> op; bits<12> rd; bits<16> Inst = {{op, rd}};
          let InOperandList = (ins Int<12>:$rd);
          let Rules = [Rule<(ne 200, {rule}), "">];
          let Syntax = (seq " ", {syntax});
        }}
        def ADD : Encoded<F, 1> {{ let When = {when}; }}
        // {}
        "#,
        "padding ".repeat(10_000)
    )
}

/// A directory with inputs and a copy of `program`, which any user can work in.
fn workspace(program: impl AsRef<Path>) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::set_permissions(&directory, fs::Permissions::from_mode(0o777)).unwrap();
    fs::write(directory.path().join("Toy.td"), deep_description()).unwrap();
    // If this process wrote the copy, a child of another test could hold it open, and it would not run.
    run(Command::new("cp").arg(program.as_ref()).arg(directory.path().join("program")));
    let back_end = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/back-end");
    run(Command::new("cp").arg("-r").arg(back_end).arg(directory.path()));
    run(Command::new("chmod").args(["-R", "a+rwX"]).arg(directory.path()));
    directory
}

/// Runs `program` under the shell's `limits`, and not as root, who has no limit on threads.
fn confined(directory: &TempDir, limits: &str, program: &str) -> Command {
    let mut command = Command::new("bash");
    command.current_dir(directory).args(["-c", &format!(r#"{limits} && exec "$0" "$@""#), program]);
    if fs::metadata(directory).unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    command
}

#[test]
fn every_command_gives_the_same_output() {
    let wren = "back-end/lib/Target/Wren/Wren.td";
    let outputs = ["true", NO_THREADS, SMALL_STACK, LITTLE_MEMORY].map(|limits| {
        let directory = workspace(env!("CARGO_BIN_EXE_isagen"));
        let isagen = |line: &str| run(confined(&directory, limits, "./program").args(line.split(' ')));
        let mut printed = isagen("completions bash") + &isagen("explain Toy.td ADD");
        for root in ["Toy.td", wren] {
            for line in ["records @ --dump-json", "check @", "list @ --json", "diff @ @", "docs @ -o docs", "lock @"] {
                printed += &isagen(&line.replace('@', root));
            }
            isagen(&format!("gen {root} -o isa.rs{}", if root == wren { " --byte-order=big" } else { "" }));
            printed += &fs::read_to_string(directory.path().join("isa.rs")).unwrap();
            fs::remove_dir_all(directory.path().join("docs")).unwrap();
        }
        printed
    });
    assert!(outputs[0].contains("ADD") && outputs.iter().all(|output| *output == outputs[0]));
}

#[test]
fn the_limit_on_threads_holds() {
    let directory = workspace("/bin/true");
    assert!(confined(&directory, "true", "timeout").args(["9", "true"]).output().unwrap().status.success());
    assert!(!confined(&directory, NO_THREADS, "timeout").args(["9", "true"]).output().unwrap().status.success());
}

#[test]
fn the_build_api_works() {
    const IS_CHILD: &str = "ISAGEN_TEST_CONFINED";
    if env::var_os(IS_CHILD).is_some() {
        let generate = || isa_codegen::Build::new("Toy.td").out_dir(".").generate("isa.rs").unwrap();
        stacker::grow(64 << 10, generate);
        return;
    }
    for limits in [NO_THREADS, LITTLE_MEMORY] {
        let directory = workspace(env::current_exe().unwrap());
        let mut child = confined(&directory, limits, "./program");
        // The test harness, unlike a build script, may call from a second thread, which must not get a heap of its own.
        run(child.args(["--exact", "the_build_api_works"]).env(IS_CHILD, "1").env("MALLOC_ARENA_MAX", "1"));
        assert!(fs::read_to_string(directory.path().join("isa.rs")).unwrap().contains("ADD"));
    }
}
