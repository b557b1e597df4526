//! The same features in generated code, on the Thumb example.

use std::fs;

use isa_codegen::{
    Input,
    emit::{self, Layout},
};

use super::common::run_program;

const PROGRAM: &str = r#"mod thumb;
fn main() {
    let target = thumb::Target::parse("cortex-m0", "").unwrap();
    for line in ["pop {r4-r5, pc}", "ldm r0!, {r1}", "ldm r1, {r1}", "bl #-8", "hint #3", "ands r1, r2, r1", "bx lr", "adr r0, #8"] {
        let it = target.assemble(line).unwrap();
        assert_eq!(target.decode(it.bytes()), Ok(it));
        println!("{it}: {} {:?} {:?} {:?} {:x?}", it.opcode(), it.reads(), it.writes(), it.flow(), it.branch_target(0x102));
    }
    let list = thumb::RegList::new(thumb::RegFile::R, 0x4001);
    println!("{}", target.build(thumb::Opcode::PUSH, &[("regs", list.into())]).unwrap());
}"#;

const OUTPUT: &str = "pop {r4, r5, pc}: POP [sp] [r4, r5, pc, sp] Return None
ldm r0!, {r1}: LDM [r0] [r0, r1] Next None
ldm r1, {r1}: LDM [r1] [r1] Next None
bl #-8: BL [] [lr] Call Some(fe)
wfi: HINT [] [] Next None
ands r1, r2: ANDS [r1, r2] [r1, apsr] Next None
bx lr: BX [lr] [] Return None
adr r0, #8: ADR [pc] [r0] Next Some(10c)
push {r0, lr}
";

#[test]
fn thumb_compiles_and_tells_its_effects() {
    let isa = Input::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/thumb/Thumb.td")).load().unwrap().isa;
    let (output, directory) = (emit::generate(&isa, &Layout::Module, "").unwrap(), tempfile::tempdir().unwrap());
    fs::write(directory.path().join("thumb.rs"), output.files().next().unwrap().1).unwrap();
    assert_eq!(run_program(directory.path(), "2024", PROGRAM), OUTPUT);
}
