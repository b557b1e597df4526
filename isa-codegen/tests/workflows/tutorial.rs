//! Follows the tutorial: writes its files, runs its commands, and expects what it shows. `examples/kite` has its Rust.

use std::{env, fs, path::Path, process::Command};

use crate::Project;

/// Whether `printed` is `shown`, in which a line of three dots stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn every_command_prints_what_the_tutorial_shows() {
    let tutorial = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tutorial.md")).unwrap();
    let (project, mut description, mut commands) = (Project::new(), String::new(), 0);
    let programs = Path::new(env!("CARGO_BIN_EXE_isagen")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    for block in tutorial.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("tablegen", text) => {
                description += text;
                project.write("Kite.td", &description);
            }
            ("asm", text) => project.write("factorial.s", text),
            ("console", text) => {
                for step in format!("\n{text}").split("\n$ ").skip(1) {
                    let (command, shown) = step.trim_end().split_once('\n').unwrap_or((step, ""));
                    let mut shell = Command::new("sh");
                    shell.current_dir(project.root()).env("PATH", &path).args(["-c", &format!("exec 2>&1; {command}")]);
                    let output = shell.output().unwrap();
                    let printed = String::from_utf8(output.stdout).unwrap();
                    let [shown_lines, lines] = [shown, printed.trim_end()].map(|text| Vec::from_iter(text.lines()));
                    assert!(matches(&shown_lines, &lines), "$ {command}\n{printed}");
                    assert_eq!(output.status.success(), !shown.starts_with("error"), "$ {command}\n{printed}");
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    assert!(commands > 10, "only {commands} commands were found");
    assert_eq!(fs::read(project.path("factorial.bin")).unwrap(), b"\x05\x41\x01\x42\x01\x43\x21\x32\x13\x21\xfe\x61");
}
