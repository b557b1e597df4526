//! Gives the small LLVM-style back end in `tests/back-end` text and effects through a side file.

mod common;

use std::path::Path;

use isa_codegen::{
    ByteOrder, Input,
    accelerate::{Pass, accelerate},
    emit::{self, Layout},
    lower::lower,
    model::Isa,
};
use isa_runtime::{Flow, Instruction, Target, Value};

const TREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/back-end");

fn finch(with_side_file: bool) -> Isa {
    let mut input = Input::new(Path::new(TREE).join("lib/Target/Wren/Finch.td"));
    input.options.side_file = with_side_file.then(|| Path::new(TREE).join("FinchSide.td"));
    input.options.byte_order = (!with_side_file).then_some(ByteOrder::Big);
    let loaded = input.load().unwrap_or_else(|errors| panic!("{errors}"));
    assert!(loaded.warnings.is_empty() && loaded.require_byte_order().is_ok());
    loaded.isa
}

fn target(isa: &Isa, processor: &str) -> Target {
    let mut lowered = lower(isa).unwrap();
    accelerate(&mut lowered, &Pass::ALL).unwrap();
    lowered.load().unwrap().target(processor, "").unwrap()
}

fn hex(instruction: &Instruction) -> String {
    instruction.bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Checks each line's bytes, and how those print.
#[track_caller]
fn check(target: &Target, rows: &[(&str, &str, &str)]) {
    for &(line, bytes, printed) in rows {
        let assembled = target.assemble(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        let decoded = target.decode(assembled.bytes()).unwrap();
        assert_eq!(
            (&*hex(&assembled), &*decoded.to_string(), &*assembled.to_string()),
            (bytes, printed, printed),
            "{line}"
        );
    }
}

#[test]
fn hooks_give_types_and_text() {
    let target = target(&finch(true), "wren1");
    check(
        &target,
        &[
            ("load %r1, -8(%r2)", "c012fffffff8", "load %r1, -8(%r2)"),
            ("roll %r3, right 5", "433d", "roll %r3, right 5"),
            ("paint %r1, raw(9)", "4219", "paint %r1, raw(9)"),
            ("jump %r2, %r11", "4402", "jump %r2, %r11"),
            ("high 17", "4511", "high 17"),
            ("flush", "20ff", "flush"),
        ],
    );
    let roll = target.decode(&[0x43, 0x3d]).unwrap();
    assert_eq!(
        (roll.operand("n").unwrap().int(), format!("{:?}", roll.operand("n.way").unwrap())),
        (Some(5), "Keyword(right)".into())
    );
    assert!(target.decode(&[0x43, 0x0d]).is_err() && target.assemble("roll %r0, left 1").is_err());
    assert!(target.assemble("high 15").is_err() && target.assemble("jump %r2, %r10").is_err());
    assert_eq!(target.decode(&[0x20, 0x12]).unwrap().to_string(), "flush");
}

#[test]
fn aliases_and_compression_work_both_ways() {
    let target = target(&finch(true), "wren1");
    check(
        &target,
        &[
            ("double %r3", "1033", "double %r3"),
            ("plus %r3, %r4", "1034", "add %r3, %r4"),
            ("ticks %r1", "4111", "in %r1, timer"),
            ("peek %r1, %r2", "c01200000000", "load %r1, 0(%r2)"),
            ("set %r2, -8", "402e", "set %r2, -8"),
            ("set.s %r2, 0", "4020", "clear %r2"),
            ("clear %r2", "4020", "clear %r2"),
            ("idle", "c10000000000", "idle"),
            ("set %r2, 6", "c12000000006", "set %r2, 6"),
            ("return", "440a", "return"),
        ],
    );
    let steps: Vec<_> = target.expand("triple %r1, %r2").unwrap().map(|step| hex(&step)).collect();
    assert_eq!(steps, ["1012", "1012"]);
}

#[test]
fn an_instruction_prints_as_its_target_would() {
    let isa = finch(true);
    let (plain, rich) = (target(&isa, "wren1"), target(&isa, "finch"));
    check(&plain, &[("in %r1, 2", "4112", "in %r1, 2"), ("in %r1, 3", "4113", "in %r1, 3")]);
    check(&rich, &[("in %r1, carry", "4112", "in %r1, carry"), ("in %r1, 3", "4113", "overflow %r1")]);
    assert!(plain.assemble("in %r1, carry").is_err() && plain.assemble("overflow %r1").is_err());
    assert_eq!(rich.assemble("in %r1, 0").unwrap().with_operand("n", 2).unwrap().to_string(), "in %r1, carry");
}

#[test]
fn effects_are_those_that_the_side_file_says() {
    let target = target(&finch(true), "wren1");
    let effects = |line| {
        let it = target.assemble(line).unwrap();
        (format!("{:?} {:?}", it.reads(), it.writes()), it.flow(), it.reads().is_complete())
    };
    assert_eq!(effects("jump %r2, %r11"), ("[%r2, %r11, status] []".into(), Flow::Branch, true));
    assert_eq!(effects("return").1, Flow::Return);
    assert_eq!(effects("roll %r3, left 1"), ("[%r3] [%r3]".into(), Flow::Next, true));
    assert!(!effects("paint %r1, raw(9)").2);
    let load = target.assemble("load %r1, 0(%r2)").unwrap();
    assert_eq!(load.memory_accesses().map(|access| access.width).collect::<Vec<_>>(), [Some(32)]);
    assert_eq!(target.assemble("bz -4").unwrap().branch_target(0x100), Some(0xfc));
}

#[test]
fn a_tuple_overlaps_its_parts() {
    let target = target(&finch(true), "wren1");
    let pair = target.decode(&[0x21, 0x00]).unwrap().writes().next().unwrap();
    let written = |line| target.assemble(line).unwrap().writes().next().unwrap();
    assert!(pair.overlaps(written("clear %r1")) && written("clear %r0").overlaps(pair));
    assert!(!pair.overlaps(written("clear %r2")));
}

#[test]
fn without_a_side_file_what_is_not_known_says_so() {
    let target = target(&finch(false), "wren1");
    let (short, jump, add) =
        [[0x40, 0x2e], [0x44, 0x0a], [0x10, 0x12]].map(|bytes| target.decode(&bytes).unwrap()).into();
    assert_eq!(short.operand("n").unwrap().value(), Value::Raw(14));
    assert!(!short.writes().is_exact() && add.writes().is_exact());
    assert_eq!((jump.flow(), add.flow()), (Flow::Unknown, Flow::Next));
    assert_eq!(target.decode(&[0x45, 0x11]).unwrap().operand("n").unwrap().int(), Some(17));
}

#[test]
fn generated_code_has_the_same_text() {
    let directory = tempfile::tempdir().unwrap();
    emit::generate(&finch(true), &Layout::Module, "isagen").unwrap().write(&directory.path().join("finch.rs")).unwrap();
    let program = r#"mod finch { include!("finch.rs"); }
        fn main() {
            for processor in ["wren1", "finch"] {
                let target = finch::Target::parse(processor, "").unwrap();
                for line in ["in %r1, 3", "set %r2, 0", "add %r3, %r3"] {
                    print!("{}; ", target.decode(target.assemble(line).unwrap().bytes()).unwrap());
                }
            }
        }"#;
    let printed = common::run_program(directory.path(), "2021", program);
    assert_eq!(printed, "in %r1, 3; clear %r2; double %r3; overflow %r1; clear %r2; double %r3; ");
}

#[test]
fn every_built_in_side_file_evaluates() {
    let loader =
        llvm_defs::FILES.iter().fold(Input::default().loader(), |loader, &(name, text)| loader.embed(name, text));
    let mut whole = llvm_defs::FILES.iter().filter(|(_, text)| text.contains("def : BackEnd")).peekable();
    assert!(whole.peek().is_some());
    for (name, text) in whole {
        loader.load_text(name, text).unwrap_or_else(|errors| panic!("{errors}"));
    }
}
