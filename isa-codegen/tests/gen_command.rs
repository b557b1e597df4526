//! Runs `isagen gen` and `isagen list` as a user does.
#![cfg(feature = "cli")]

mod common;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use common::isagen;

const WREN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/back-end/lib/Target/Wren/Wren.td");

#[test]
fn check_reports_stale_output_and_writes_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let generate = |more: &[&str]| {
        isagen(directory.path(), &[&["gen", WREN, "--byte-order=big", "--crate", "wren", "-o", "out"], more].concat())
    };
    assert_eq!(generate(&["--check"]).0, 3);
    assert!(!directory.path().join("out").exists());
    assert_eq!((generate(&[]).0, generate(&["--check"]).0), (0, 0));

    let path = directory.path().join("out/src/isa/enums/opcode.rs");
    let edited = fs::read_to_string(&path).unwrap().replace("ADD = 3", "ADD = 99");
    fs::write(&path, &edited).unwrap();
    let (status, _, errors) = generate(&["--check"]);
    assert!(status == 3 && errors.contains("opcode.rs is stale from line"), "{errors}");
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}

#[test]
fn bad_input_and_bad_usage_leave_old_output_alone() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path();
    assert_eq!(isagen(root, &["gen", WREN, "--byte-order=big", "-o", "wren.rs"]).0, 0);
    let before = fs::read_to_string(root.join("wren.rs")).unwrap();
    assert_eq!(isagen(root, &["gen", WREN, "--byte-order=big", "-o", "-"]).1, before);

    fs::write(root.join("Bad.td"), "\ndef A : Missing;").unwrap();
    let (status, _, errors) = isagen(root, &["gen", "Bad.td", "-o", "wren.rs"]);
    assert!(status == 1 && errors.contains("Bad.td:2:"), "{errors}");
    assert_eq!(isagen(root, &["gen", "Absent.td", "-o", "wren.rs"]).0, 1);
    assert_eq!(isagen(root, &["gen", WREN, "--byte-order=big", "-o", "Bad.td"]).0, 1);
    assert_eq!(isagen(root, &["gen", WREN, "--byte-order=big", "-o", "wren.rs", "--crate", "no way"]).0, 2);
    assert_eq!(fs::read_to_string(root.join("wren.rs")).unwrap(), before);
}

#[test]
fn list_prints_a_line_for_each_instruction() {
    let (_, table, _) = isagen(Path::new("."), &["list", WREN]);
    assert_eq!(table.lines().nth(3), Some(" 3  ADD        add $rd, $rs"));
    assert_eq!(isagen(Path::new("."), &["list", WREN, "--json"]).1.lines().count(), table.lines().count());
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_isagen"));
    let output =
        command.args(["list", WREN, "--byte-order=big"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
