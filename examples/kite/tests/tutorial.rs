//! Holds the tutorial to this crate: its code is ours, and so is its output.

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// The tutorial's code blocks in `language`.
fn blocks(language: &str) -> Vec<String> {
    let tutorial = std::fs::read_to_string("../../docs/tutorial.md").unwrap().replace("\r\n", "\n");
    let fenced = tutorial.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

/// `source` without the comment at its start.
fn code(source: &str) -> String {
    source.replace("\r\n", "\n").split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn the_tutorial_shows_this_code() {
    assert_eq!(blocks("tablegen").join("\n"), code(include_str!("../Kite.td")));
    assert_eq!(blocks("rust"), [code(include_str!("../build.rs")), code(include_str!("../src/main.rs"))]);
}

#[test]
fn the_disassembler_prints_what_the_tutorial_shows() {
    let mut kite =
        Command::new(env!("CARGO_BIN_EXE_kite")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    kite.stdin.take().unwrap().write_all(b"\x05\x41\x01\x42\x01\x43\x21\x32\x13\x21\xfe\x61").unwrap();
    let printed = String::from_utf8(kite.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(Some(&printed), blocks("text").last());
}
