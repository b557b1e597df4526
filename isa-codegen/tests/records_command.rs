//! `isagen records` in the place of `llvm-tblgen`.
#![cfg(feature = "cli")]

use std::{
    fs,
    path::Path,
    process::{Command, Output},
    time::SystemTime,
};

const ROOT: &str = "include \"my regs.td\"\n#ifdef WIDE\ndef a : R<2>;\n#endif\ndump \"hello\";\n";

fn workspace() -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("inc")).unwrap();
    fs::write(directory.path().join("inc/my regs.td"), "class R<int n> { int v = n; }").unwrap();
    fs::write(directory.path().join("root.td"), ROOT).unwrap();
    directory
}

/// Runs the command with the root file on its standard input.
fn records(directory: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isagen"));
    command.current_dir(directory).arg("records").args(arguments.split(' '));
    command.stdin(fs::File::open(directory.join("root.td")).unwrap()).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn each_action_with_one_dash_or_two() {
    let directory = workspace();
    let printed = records(directory.path(), "root.td -I inc -DWIDE");
    assert!(text(&printed.stdout).ends_with("-\ndef a {\t// R\n  int v = 2;\n}\n"));
    assert!(text(&printed.stderr).starts_with("note: hello\n --> root.td:5:1"));
    assert_eq!(records(directory.path(), "-print-records -I=inc -D WIDE -").stdout, printed.stdout);
    let json = records(directory.path(), "-dump-json -Iinc");
    assert_eq!(text(&json.stdout), "{\"!instanceof\":{\"R\":[]},\"!tablegen_json_version\":1}\n");
    let silent = records(directory.path(), "--null-backend -Iinc root.td");
    assert!(silent.status.success() && silent.stdout.is_empty());
}

#[test]
fn output_and_dependency_files() {
    let directory = workspace();
    let (root, out) = (directory.path(), directory.path().join("out.txt"));
    assert!(records(root, "root.td -Iinc -o out.txt -d out.d").status.success());
    let included = Path::new("inc").join(r"my\ regs.td");
    assert_eq!(fs::read_to_string(root.join("out.d")).unwrap(), format!("out.txt: {}\n", included.display()));

    fs::File::options().write(true).open(&out).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let is_untouched = || fs::metadata(&out).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    assert!(records(root, "root.td -Iinc -o out.txt --write-if-changed").status.success() && is_untouched());
    assert!(records(root, "root.td -o out.txt").status.code() == Some(1) && is_untouched());
    assert!(records(root, "root.td -Iinc -DWIDE -o out.txt -write-if-changed").status.success() && !is_untouched());
}

#[test]
fn refusals() {
    let directory = workspace();
    for (arguments, status, cause) in [
        ("root.td -Iinc -o root.td", 1, "one of the input files"),
        ("missing.td", 1, "cannot read `missing.td`"),
        ("root.td -Iinc -DWIDE=1", 1, "not a macro name"),
        ("root.td -Iinc -DWIDE --limit records=1", 1, "too many records"),
        ("root.td --limit depth=1", 2, "one of nesting"),
        ("root.td -d out.d", 2, "--output"),
        ("root.td --dump-json --null-backend", 2, "cannot be used with"),
    ] {
        let output = records(directory.path(), arguments);
        assert!(
            output.status.code() == Some(status) && text(&output.stderr).contains(cause),
            "{arguments}: {output:?}"
        );
    }
    assert_eq!(fs::read_to_string(directory.path().join("root.td")).unwrap(), ROOT);
}
