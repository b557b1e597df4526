//! Runs the examples that are only a description, and holds them to the answers of other assemblers.
//!
//! Each row of a folder's `answers.tsv` has a line of source, its bytes at address 0 or none if it must be refused,
//! and the text of those bytes or none if that is open. A row with no source has bytes that print so, or that are no
//! instruction. Each `NAME.s` must give the bytes in `NAME.hex`.
#![cfg(feature = "cli")]

mod common;

use std::{fs, path::Path};

use common::isagen;

fn check(folder: &str, root: &str) {
    let (folder, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(folder), tempfile::tempdir().unwrap());
    let root = folder.join(root);
    let run = |command: &str, input: &[u8], options: &[&str]| {
        fs::write(scratch.path().join("in"), input).unwrap();
        let (_, _, errors) =
            isagen(scratch.path(), &[&[command, root.to_str().unwrap(), "in", "-o", "out"], options].concat());
        let output = fs::read(scratch.path().join("out")).unwrap_or_else(|_| panic!("{errors}"));
        fs::remove_file(scratch.path().join("out")).unwrap();
        output
    };
    let (status, _, errors) = isagen(&folder, &["check", root.to_str().unwrap(), "--fail-on", "any"]);
    assert_eq!(status, 0, "{errors}");

    let answers = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = answers.lines().skip(1).map(|row| row.split('\t').chain([""; 2]).collect()).collect();
    let [bytes, texts] = [("asm", 0), ("disasm", 1)].map(|(command, column)| {
        let input: String = rows.iter().flat_map(|row| [row[column], "\n"]).collect();
        String::from_utf8(run(command, input.as_bytes(), &["--lines"])).unwrap()
    });
    assert!(rows.len() > 100 && bytes.lines().count() == rows.len() && texts.lines().count() == rows.len());
    let is_error = |answer: &str| answer.starts_with("error: ");
    let wrong = rows.iter().zip(bytes.lines().zip(texts.lines())).filter(|&(row, (bytes, text))| match row[..3] {
        [_, "", _] => !is_error(bytes),
        ["", _, ""] => !is_error(text),
        [source, code, printed] => {
            !source.is_empty() && bytes != code || is_error(text) || !printed.is_empty() && text != printed
        }
        _ => unreachable!("a row has three columns"),
    });
    let wrong: Vec<_> = wrong.map(|(row, found)| format!("{:?} gives {found:?}", &row[..3])).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "s")).collect();
    assert!(!programs.is_empty(), "the example needs a program");
    for program in programs {
        let code = run("asm", &fs::read(&program).unwrap(), &[]);
        let hex: String = code.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, fs::read_to_string(program.with_extension("hex")).unwrap().trim(), "{program:?}");
        assert_eq!(run("asm", &run("disasm", &code, &["--source"]), &[]), code, "{program:?}");
    }
}

#[test]
fn the_6502_agrees_with_ca65() {
    check("6502", "6502.td");
}

#[test]
fn ebpf_agrees_with_llvm() {
    check("ebpf", "eBPF.td");
}

#[test]
fn thumb_agrees_with_llvm() {
    check("thumb", "Thumb.td");
}

#[test]
fn thumb_refuses_the_modes_that_it_does_not_describe() {
    let (root, scratch) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/thumb/Thumb.td"), tempfile::tempdir().unwrap());
    fs::write(scratch.path().join("in"), ".SYNTAX\tunified @ the usual\n.code 16\n.syntax divided\n.code 32\n")
        .unwrap();
    let (status, _, errors) = isagen(scratch.path(), &["asm", root, "in", "-o", "out"]);
    let refused: Vec<&str> =
        errors.lines().filter_map(|line| line.strip_prefix("error: unsupported directive ")).collect();
    assert_eq!((status, refused), (1, vec!["`.syntax divided`", "`.code 32`"]), "{errors}");
}

#[test]
fn what_a_compiler_writes_for_debuggers_adds_no_code() {
    let scratch = tempfile::tempdir().unwrap();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/ebpf/eBPF.td");
    let source = ".file \"a.c\"\n.cfi_startproc\n.loc 1 2 3\nr1 += r2\n.cfi_endproc\n.addrsig\n";
    fs::write(scratch.path().join("a.s"), source).unwrap();
    let (status, _, errors) = isagen(scratch.path(), &["asm", root, "a.s", "-o", "a.bin"]);
    assert_eq!(status, 0, "{errors}");
    assert_eq!(fs::read(scratch.path().join("a.bin")).unwrap(), [0x0f, 0x21, 0, 0, 0, 0, 0, 0]);
}
