//! Generates Rust from models built by hand, then compiles and runs it.

mod common;

use isa_codegen::{
    emit::{self, Layout},
    model::*,
};

fn toy() -> Isa {
    let feature = |name: &str, implies: &[usize], excludes: &[usize]| Feature {
        name: name.into(),
        flag: name.to_lowercase(),
        description: "<b>[text]</b>".into(),
        implies: implies.iter().map(|&index| Id::new(index)).collect(),
        excludes: excludes.iter().map(|&index| Id::new(index)).collect(),
    };
    let dst = OperandInfo {
        name: "dst".into(),
        class: Some(Id::new(0)),
        operand_type: "OPERAND_REGISTER".into(),
        early_clobber: true,
        ..OperandInfo::default()
    };
    let base = OperandInfo {
        name: "addr.base".into(),
        parent: Some("addr".into()),
        operand_type: "OPERAND_MEMORY".into(),
        tied_to: Some(0),
        ..OperandInfo::default()
    };
    let add = Opcode {
        name: "add.w".into(),
        number: 1,
        mnemonic: "add".into(),
        summary: " Adds \"*/\n```\u{202e}".into(),
        family: "ALU".into(),
        size: 4,
        definitions: 1,
        operands: [dst, base].into(),
        flags: Flags::MAY_LOAD | Flags::VARIADIC_OPS_ARE_DEFS,
        target_flags: u64::MAX,
        implicit_uses: vec![Id::new(1)],
        flow: Flow::Call,
        memory_space: Some(Id::new(0)),
        atomic: true,
        plain_form: Some(Id::new(0)),
        ..Opcode::default()
    };
    let plain = |name: &str, number| Opcode { name: name.into(), number, ..Opcode::default() };
    Isa {
        features: vec![feature("Base", &[], &[]), feature("Narrow", &[0], &[2]), feature("Wide", &[0], &[1])],
        processors: vec![Processor {
            name: "toy1.1".into(),
            aliases: vec!["kite".into()],
            features: vec![Id::new(0), Id::new(1)],
            machine_id: Some(0),
        }],
        registers: vec![
            Register { name: "R0".into(), ..Register::default() },
            Register {
                name: "R1".into(),
                asm_name: "r1".into(),
                alt_names: vec!["sp".into()],
                encoding: 0x1234,
                sub_registers: vec![Id::new(0)],
                ..Register::default()
            },
        ],
        register_classes: vec![RegisterClass { name: "ALL".into(), members: vec![Id::new(1), Id::new(0)] }],
        memory_spaces: vec![MemorySpace { name: "Global".into(), description: "All of it.".into() }],
        opcodes: vec![plain("NOP", 0), add, plain("COUNT", 300)],
        ..Isa::new("Toy")
    }
}

#[test]
fn a_module_says_what_the_model_says_in_both_editions() {
    let directory = tempfile::tempdir().unwrap();
    emit::generate(&toy(), &Layout::Module, "isagen").unwrap().write(&directory.path().join("toy.rs")).unwrap();
    for edition in ["2021", "2024"] {
        common::run_program(directory.path(), edition, include_str!("programs/descriptors.rs"));
    }
}

#[test]
fn crates_compile_without_warnings_even_when_empty() {
    for isa in [toy(), Isa { sched_classes: Vec::new(), ..Isa::new("") }] {
        let directory = tempfile::tempdir().unwrap();
        let layout = Layout::Crate("toy".parse().unwrap());
        emit::generate(&isa, &layout, "isagen").unwrap().write(directory.path()).unwrap();
        common::run(common::rustc(directory.path(), "2024").args(["--crate-type=lib", "-Dmissing-docs", "src/lib.rs"]));
    }
}
