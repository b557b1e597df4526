//! Holds the generated code to llvm-mc 22. `ask_llvm.py` and `ask_llvm_aliases.py` wrote its answers.

use std::collections::BTreeSet;

use rv32imc::{Flow, Opcode, Target};

/// Each row's bytes, and its text unless they are no instruction of RV32IMC.
fn answers() -> impl Iterator<Item = (Vec<u8>, Option<&'static str>)> {
    include_str!("llvm-mc.tsv").lines().map(|row| {
        let (hex, text) = row.split_once('\t').unwrap();
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
        (bytes.collect(), (text != "invalid").then_some(text))
    })
}

fn target() -> Target {
    Target::parse("rv32imc", "").unwrap()
}

#[test]
fn every_opcode_decodes_and_prints_as_in_llvm() {
    let (target, mut seen) = (target(), BTreeSet::new());
    for (bytes, text) in answers() {
        let decoded = target.decode(&bytes);
        assert_eq!(decoded.as_ref().ok().map(|it| format!("{it:#}")).as_deref(), text, "{bytes:02x?}");
        assert_eq!(decoded.as_ref().map_or_else(|error| error.size(), |instruction| instruction.size()), bytes.len());
        seen.extend(decoded.map(|instruction| instruction.opcode()));
    }
    assert_eq!(seen.into_iter().collect::<Vec<_>>(), Opcode::ALL);
}

#[test]
fn its_text_assembles_to_the_same_bytes() {
    let target = target();
    for (bytes, text) in answers().filter_map(|(bytes, text)| Some((bytes, text?))) {
        assert_eq!(target.assemble(text).unwrap_or_else(|error| panic!("{text}: {error}")).bytes(), bytes, "{text}");
    }
}

#[test]
fn aliases_assemble_and_print_as_in_llvm() {
    let target = target();
    for row in include_str!("aliases.tsv").lines() {
        let [line, hex, texts] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let all: Vec<_> = target.expand(line).unwrap_or_else(|error| panic!("{line}: {error}")).collect();
        let bytes: String = all.iter().flat_map(|it| it.bytes()).map(|byte| format!("{byte:02x}")).collect();
        let printed = all.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
        assert_eq!((bytes.as_str(), printed.as_str()), (hex, texts), "{line}");
    }
}

#[test]
fn only_a_jump_that_links_is_a_call() {
    let flows =
        ["jal 8", "j 8", "jalr a0", "jr a0", "ret", "c.jr ra"].map(|line| target().assemble(line).unwrap().flow());
    assert_eq!(flows, [Flow::Call, Flow::Branch, Flow::Call, Flow::Branch, Flow::Return, Flow::Return]);
}

#[test]
fn what_llvm_refuses_is_refused() {
    let lines = [
        "addi a0, a0, 2048",
        "beq a0, a1, 3",
        "slli a0, a0, 32",
        "lw a0, 0(x32)",
        "c.lw a0, 2(a1)",
        "c.lw t0, 0(a1)",
        "c.lwsp zero, 0(sp)",
        "c.lwsp a0, 0(a1)",
        "c.addi4spn a0, sp, 0",
        "c.lui sp, 1",
        "li a0, 0x100000000",
        "sll a0, a0, 32",
    ];
    for line in lines {
        assert!(target().assemble(line).is_err(), "{line}");
    }
}

#[test]
fn extensions_need_their_feature() {
    let base = Target::parse("rv32i", "").unwrap();
    assert!(base.assemble("mul a0, a1, a2").is_err() && base.decode(&[0x01, 0x00]).is_err());
    assert_eq!(
        Target::parse("rv32i", "+m").unwrap().assemble("mul x10, x11, x12").unwrap().bytes(),
        [0x33, 0x85, 0xc5, 0x02]
    );
}

#[test]
fn a_branch_knows_its_target() {
    let branch = target().assemble("c.bnez a0, -6").unwrap();
    assert_eq!((branch.flow(), branch.branch_target(0x100)), (Flow::ConditionalBranch, Some(0xfa)));
}
