//! Compiles and runs programs against generated code.
#![allow(dead_code, reason = "each test program uses a part")]

use std::{env, fs, path::Path, process::Command};

/// Runs `command`, and returns its standard output. Panics with all that it printed if it fails.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{command:?} failed\n{stdout}{}", String::from_utf8_lossy(&output.stderr));
    stdout
}

/// The compiler, set to refuse every warning.
pub fn rustc(directory: &Path, edition: &str) -> Command {
    let mut command = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.current_dir(directory).args(["--edition", edition, "-Dwarnings"]);
    command
}

/// Compiles and runs `program` in `directory`, where it finds the generated files that it includes.
pub fn run_program(directory: &Path, edition: &str, program: &str) -> String {
    fs::write(directory.join("main.rs"), program).unwrap();
    run(rustc(directory, edition).arg("main.rs"));
    run(&mut Command::new(directory.join("main")))
}

/// Runs `isagen`. Returns the exit status, standard output and standard error.
#[cfg(feature = "cli")]
pub fn isagen(directory: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_isagen")).current_dir(directory).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}
