//! Regenerating, build scripts, diffs and inspection, run as a user does.
#![cfg(feature = "cli")]

mod build_script;
mod code;
#[path = "../common/mod.rs"]
mod common;
mod diff_examples;
mod diff_gate;
mod diff_kinds;
mod diff_sides;
mod inspect;
mod lock;
mod outputs;
mod round_trip;
mod select;
#[cfg(unix)]
mod tutorial;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const LARK: &str = include_str!("Lark.td");
const WREN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/back-end/lib/Target/Wren/Wren.td");

/// `LARK` with `old` replaced by `new`.
fn lark_with(old: &str, new: &str) -> String {
    assert!(LARK.contains(old), "{old}");
    LARK.replace(old, new)
}

/// A directory that starts with `Lark.td` in it.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("Lark.td", LARK);
        project
    }

    fn root(&self) -> &Path {
        self.0.path()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `isagen` with the words of `line`, in which `WREN` stands for the LLVM back end. Returns all that it printed.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> String {
        let arguments: Vec<&str> = line.split(' ').map(|word| if word == "WREN" { WREN } else { word }).collect();
        let (found, output, errors) = common::isagen(self.root(), &arguments);
        assert_eq!(found, status, "isagen {line}\n{output}{errors}");
        output + &errors
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.exits(0, line)
    }

    /// Asserts the exit status, and that `expected` is printed.
    #[track_caller]
    fn says(&self, status: i32, line: &str, expected: &str) {
        let printed = self.exits(status, line);
        assert!(printed.contains(expected), "isagen {line}\nexpected: {expected}\nfound: {printed}");
    }

    fn git(&self, line: &str) {
        let settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        common::run(Command::new("git").current_dir(self.root()).args(settings).args(line.split(' ')));
    }
}
