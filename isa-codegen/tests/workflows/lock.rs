//! Opcode numbers stay put.

use crate::{LARK, Project, common, lark_with};

/// Each number and name that `list` prints.
fn numbers(project: &Project, root: &str) -> String {
    let table = project.run(&format!("list {root}"));
    table.lines().flat_map(|line| line.split_whitespace().take(2)).collect::<Vec<_>>().join(" ")
}

#[test]
fn new_opcodes_get_new_numbers_and_old_ones_are_retired() {
    let project = Project::new();
    project.run("gen Lark.td -o lark.rs");
    assert!(!project.path("Lark.lock").exists());
    project.says(0, "lock Lark.td", "added 6 opcodes");
    project.run("gen Lark.td -o lark.rs --check");
    let first = project.read("Lark.lock");

    project.write("Lark.td", &lark_with("def POW", "def ABS"));
    project.says(3, "gen Lark.td -o lark.rs --check", "Lark.lock lacks 1 opcode (ABS)");
    assert_eq!(project.read("Lark.lock"), first);
    project.run("gen Lark.td -o lark.rs");
    assert_eq!(project.read("Lark.lock"), first + "6 ABS\n");
    assert_eq!(numbers(&project, "Lark.td"), "0 ADD 1 LOAD 2 MUL 4 SUB 5 TWICE 6 ABS");
    project.run("gen Lark.td -o lark.rs --check");

    let program = r#"include!("lark.rs");
        fn main() {
            let target = Target::parse("lark1", "+extra").unwrap();
            for line in ["abs r1, r2", "sub r1, r2", "twice sub"] {
                let instruction = target.decode(target.assemble(line).unwrap().bytes()).unwrap();
                println!("{} {instruction} {:?}", instruction.opcode().number(), instruction.operand("first").map(|it| it.value()));
            }
        }"#;
    let printed = common::run_program(project.root(), "2024", program);
    assert_eq!(printed, "6 abs r1, r2 None\n4 sub r1, r2 None\n5 twice sub Some(Operation(SUB))\n");
}

#[test]
fn a_root_that_includes_another_inherits_its_numbers_and_never_edits_them() {
    let project = Project::new();
    project.write("Lark.lock", include_str!("../stored/lock-1.lock"));
    project.write("mine/Mine.td", "include \"Lark.td\"\ndef AAA : Encoded<RR, 9>;");
    let expected = "0 TWICE 2 SUB 3 POW 4 MUL 5 LOAD 6 ADD 10000 AAA";
    assert_eq!(numbers(&project, "mine/Mine.td -I."), expected);
    project.run("lock mine/Mine.td -I.");
    assert!(project.read("mine/Mine.lock").ends_with("version 1\n10000 AAA\n"));
    assert_eq!(project.read("Lark.lock"), include_str!("../stored/lock-1.lock"));

    project.write("Lark.td", &format!("{LARK}def NEW : Encoded<RR, 10>;"));
    project.run("lock Lark.td");
    assert_eq!(numbers(&project, "mine/Mine.td -I."), expected.replace("10000", "7 NEW 10000"));
}

#[test]
fn two_branches_can_each_add_an_opcode() {
    let project = Project::new();
    project.run("lock Lark.td");
    project.write("Lark.td", &format!("{LARK}def OURS : Encoded<RR, 9>;\ndef THEIRS : Encoded<RR, 10>;"));
    let base = project.read("Lark.lock");
    project.write("Lark.lock", &format!("{base}<<<<<<< HEAD\n6 OURS\n=======\n6 THEIRS\n>>>>>>> branch\n"));
    project.says(1, "gen Lark.td -o lark.rs", "Lark.lock:10: the lock file is damaged: it holds a merge conflict");
    assert!(!project.path("lark.rs").exists());
    project.run("lock Lark.td --merge");
    assert_eq!(project.read("Lark.lock"), base + "6 OURS\n7 THEIRS\n");
}

#[test]
fn a_selection_locks_every_opcode() {
    let project = Project::new();
    project.write("Lark.lock", "version 1\n");
    project.run("gen Lark.td -o lark.rs --family Memory");
    project.says(0, "lock Lark.td", "is up to date");
}
