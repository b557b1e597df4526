//! Tables name the variants of huge enums by position, and the API stays the same.
#![cfg(feature = "cli")]

mod common;

use std::fs;

const DESCRIPTION: &str = r#"
include "isa/Isa.td"
def Huge : IsaDefinition { let Alignment = 4; }
def : Processor<"p", []>;
def R : RegisterFile<["r"], 16>;
def SP : NamedSpan<"sp", R, 15>;
foreach i = 0...4099 in def C#i : Register<"c" # i>;
def Pair : Format<"Pair"> {
  bits<24> op; bits<4> rd; bits<4> rs;
  bits<32> Inst = {op, rd, rs};
  let OutOperandList = (outs Regs<R>:$rd);
  let InOperandList = (ins Regs<R>:$rs);
}
foreach i = 0...4099 in def OP#i : Encoded<Pair, i> { let Uses = [C4000, SP]; }
"#;

const PROGRAM: &str = r#"
#[allow(dead_code, unused_imports)]
mod isa { include!("huge.rs"); }
use isa::{Opcode, Register, Target};

fn main() {
    let target = Target::parse("p", "").unwrap();
    let instruction = target.assemble("op4099 r1, sp").unwrap();
    assert_eq!(instruction.bytes(), [0x1f, 0x03, 0x10, 0]);
    assert_eq!(target.decode(instruction.bytes()).unwrap().opcode(), Opcode::OP4099);
    assert_eq!(target.forms(Opcode::OP77).map(|form| form.mnemonic()).collect::<Vec<_>>(), ["op77"]);
    assert_eq!((Opcode::from_name("OP42"), Register::from_name("C999")), (Some(Opcode::OP42), Some(Register::C999)));
    println!("{instruction}: {:?}", instruction.reads().map(|reg| reg.to_string()).collect::<Vec<_>>());
}
"#;

#[test]
fn thousands_of_opcodes_and_registers() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("Huge.td"), DESCRIPTION).unwrap();
    let (status, _, errors) = common::isagen(directory.path(), &["gen", "Huge.td", "-o", "huge.rs"]);
    assert_eq!(status, 0, "{errors}");
    let source = fs::read_to_string(directory.path().join("huge.rs")).unwrap();
    assert!(source.contains("/* OP4099 */") && source.contains("/* C4000 */"));
    let printed = common::run_program(directory.path(), "2024", PROGRAM);
    assert_eq!(printed, "op4099 r1, sp: [\"sp\", \"c4000\", \"sp\"]\n");
}
