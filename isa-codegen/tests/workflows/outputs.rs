//! Where `-o` and `-d` may lead.
#![cfg(unix)]

use std::{os::unix::fs::symlink, process::Command};

use crate::{LARK, Project};

/// Runs a line of shell in which `isagen` is the program under test, and returns its exit status.
fn shell(project: &Project, line: &str) -> i32 {
    let mut command = Command::new("sh");
    command.args(["-c", &line.replace("isagen", "\"$0\""), env!("CARGO_BIN_EXE_isagen")]);
    command.current_dir(project.root()).output().unwrap().status.code().unwrap()
}

#[test]
fn a_descriptor_keeps_what_came_before_and_after() {
    let project = Project::new();
    for command in ["records", "gen --parts enum", "docs"] {
        let text = project.run(&format!("{command} Lark.td -o -"));
        project.write("log", "a\n");
        assert_eq!(shell(&project, &format!("isagen {command} Lark.td -o /dev/stdout >> log")), 0);
        assert_eq!(project.read("log"), format!("a\n{text}"), "{command}");
        let line = format!("{{ echo a >&3; isagen {command} Lark.td -o /dev/fd/3; echo b >&3; }} 3> log");
        assert_eq!(shell(&project, &line), 0);
        assert_eq!(project.read("log"), format!("a\n{text}b\n"), "{command}");
        project.run(&format!("{command} Lark.td -o /dev/null"));
    }
    project.write("log", "a\n");
    assert_eq!(shell(&project, "isagen records Lark.td -o out -d /dev/stderr 2>> log"), 0);
    assert_eq!(project.read("log"), "a\nout:\n");
    project.says(2, "gen Lark.td -o /dev/null --check", "is a stream");
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let project = Project::new();
    project.write("Empty.td", "");
    project.write("Mine.td", "include \"Lark.td\"\ninclude \"Empty.td\"");
    std::fs::hard_link(project.path("Lark.td"), project.path("hard")).unwrap();
    for line in [
        "records -o Lark.td < Lark.td",
        "records -o out -d Lark.td < Lark.td",
        "records Mine.td -o hard",
        "records Mine.td >> Lark.td",
        "records Mine.td -o out -d ./out",
        "records Mine.td -o out -d Lark.td/below",
        "gen Mine.td -o Empty.td",
        "gen Mine.td -o - >> Lark.td",
    ] {
        assert_eq!(shell(&project, &format!("isagen {line}")), 1, "{line}");
    }
    assert_eq!(["Lark.td", "hard", "Empty.td"].map(|name| project.read(name)), [LARK, LARK, ""]);
    assert!(!project.path("out").exists());
}

#[test]
fn dangling_links_are_written_through() {
    let project = Project::new();
    for (link, line, written) in [
        ("text", "records Lark.td -o text", "real-text"),
        ("rule", "records Lark.td -o out -d rule", "real-rule"),
        ("module", "gen Lark.td --parts enum -o module", "real-module"),
        ("crate", "gen Lark.td --parts enum --crate lark -o crate", "real-crate/src/lib.rs"),
        ("page", "docs Lark.td -o page", "real-page/index.html"),
        ("Lark.lock", "lock Lark.td", "real-Lark.lock"),
    ] {
        symlink(format!("real-{link}"), project.path(link)).unwrap();
        project.run(line);
        assert!(project.path(link).is_symlink() && project.path(written).is_file(), "{line}");
    }
}
