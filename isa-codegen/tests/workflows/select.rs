//! Choosing processors, families and parts.

use crate::{Project, common};

/// Generates with `options`, and returns what the statements `body` print.
fn printed(options: &str, body: &str) -> String {
    let project = Project::new();
    project.run(&format!("gen Lark.td -o lark.rs {options}"));
    assert!(project.read("lark.rs").contains(&format!("To regenerate: isagen gen Lark.td {options} -o FILE")));
    common::run_program(project.root(), "2024", &format!("include!(\"lark.rs\"); fn main() {{ {body} }}"))
}

const OPCODES: &str = r#"for opcode in Opcode::ALL { print!("{opcode}={} ", opcode.number()); }"#;

#[test]
fn a_processor_keeps_its_own_encodings_and_numbers() {
    let body =
        r#"print!("{:?} {}", Processor::ALL, Target::parse("lark2", "").unwrap().decode(&[0x12, 0x11]).unwrap());"#;
    assert_eq!(
        printed("--processor skylark", &format!("{OPCODES}{body}")),
        "ADD=0 LOAD=1 SUB=4 TWICE=5 [lark2] add r1, r2"
    );
    assert_eq!(printed("--processor two --feature extra", OPCODES), "ADD=0 LOAD=1 MUL=2 POW=3 SUB=4 TWICE=5 ");
}

#[test]
fn a_family_keeps_the_operations_that_it_embeds() {
    let body = r#"print!("{:?}", Target::parse("lark1", "").unwrap().assemble("twice sub").unwrap().operand("first").unwrap().value());"#;
    assert_eq!(printed("--family meta", &format!("{OPCODES}{body}")), "ADD=0 SUB=4 TWICE=5 Operation(SUB)");
    assert_eq!(printed("--family Memory --parts enum", OPCODES), "LOAD=1 ");
}

#[test]
fn each_part_adds_to_the_one_before() {
    assert_eq!(printed("--parts tables", r#"print!("{}", Opcode::LOAD.desc().may_load());"#), "true");
    let body = r#"print!("{}", Target::parse("lark1", "").unwrap().decode(&[0x12, 0x01]).unwrap().opcode());"#;
    assert_eq!(printed("--parts codec", body), "ADD");

    let project = Project::new();
    let items = ["pub enum Opcode", "pub struct OpcodeDesc", "pub struct Target", "pub fn assemble"];
    for (index, parts) in ["enum", "tables", "codec", "all"].into_iter().enumerate() {
        let code = project.run(&format!("gen Lark.td -o - --parts {parts}"));
        assert_eq!(items.map(|item| code.contains(item)), [0, 1, 2, 3].map(|item| item <= index), "{parts}");
    }
}

#[test]
fn unknown_names_are_errors() {
    let project = Project::new();
    project.says(
        1,
        "gen Lark.td -o - --processor lark3",
        "no processor `lark3`; there are lark1, lark2, skylark, lark2m, one, two",
    );
    project.says(1, "gen Lark.td -o - --family FPU", "no family `FPU`; there are ALU, Memory, Meta");
    project.says(1, "gen Lark.td -o - --processor one --feature turbo", "no feature `turbo`");
}
