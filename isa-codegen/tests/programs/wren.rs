//! Decodes and encodes with the module that is generated from `tests/back-end`.

mod wren;

use wren::*;

fn decode(cpu: &str, bytes: &[u8]) -> (Opcode, Vec<Operand>) {
    let target = Target::parse(cpu, "").unwrap();
    let found = target.decode(bytes).unwrap();
    let operands: Vec<Operand> = found.operands().collect();
    assert_eq!(target.encode(found.form(), &operands).unwrap().bytes(), bytes);
    (found.opcode(), operands)
}

fn main() {
    let (wren1, absent) = (Target::parse("wren1", "").unwrap(), Operand::ABSENT);
    assert_eq!(decode("wren1", &[0x10, 0x3b]), (Opcode::ADD, vec![Register::R3.into(), absent, Register::R11.into()]));
    assert_eq!(decode("wren1", &[0x10, 0x00]), (Opcode::NOP, vec![]));
    assert_eq!(decode("wren1", &[0x21, 0x09]), (Opcode::SPLIT, vec![Register::R4_R5.into(), Register::R9.into()]));
    assert_eq!(decode("wren1", &[0x22, 0xfe]), (Opcode::PUSH, vec![Value::Raw(0xfe).into()]));
    assert_eq!(decode("wren1", &[0x23, 0x03]), (Opcode::BZ, vec![6.into()]));
    let load = (Opcode::LOAD, vec![Register::R1.into(), Register::R2.into(), 0x01020304.into()]);
    assert_eq!(decode("wren1", &[0xc0, 0x12, 1, 2, 3, 4]), load);
    assert_eq!(decode("wren1", &[0xc0, 0x10, 0, 0, 0, 0]).1[1], Value::Raw(0).into());

    // Features, hardware modes and bits that only should be zero.
    assert_eq!(decode("wren2", &[0x12, 0x01]).0, Opcode::MUL);
    assert_eq!(["wren1", "wren2"].map(|cpu| decode(cpu, &[0x11, 0x01]).0), [Opcode::SUB, Opcode::SUB_SAT]);
    assert!(matches!(wren1.decode(&[0x12, 0x01]), Err(DecodeError::Unknown { .. })));
    assert_eq!([decode("wren1", &[0x30, 0]).0, decode("wren2", &[0x31, 0]).0], [Opcode::HALT; 2]);
    assert!(wren1.decode(&[0x31, 0]).is_err());
    assert_eq!(wren1.decode(&[0x20, 0x55]).unwrap().opcode(), Opcode::FLUSH);

    // A record for the compiler alone is encoded, and a pseudo instruction is not.
    let cheap = wren1.forms(Opcode::ADD_CHEAP).next().unwrap();
    assert_eq!(wren1.encode(cheap, &[Register::R1.into(), absent, Register::R2.into()]).unwrap().bytes(), [0x10, 0x12]);
    assert_eq!(wren1.forms(Opcode::SPILL).count(), 0);

    assert!(matches!(wren1.decode(&[0xc0, 0x12, 1]), Err(DecodeError::Truncated { needed: 6, .. })));
    assert!(matches!(wren1.decode(&[0x11, 0x0c]), Err(DecodeError::InvalidOperand { operand: "rs", .. })));
    let branch = wren1.forms(Opcode::BZ).next().unwrap();
    for distance in [7, 512] {
        assert!(matches!(wren1.encode(branch, &[distance.into()]), Err(EncodeError::Operand { name: "distance", .. })));
    }
    let split = wren1.forms(Opcode::SPLIT).next().unwrap();
    assert!(wren1.encode(split, &[Register::R0_R1.into(), Register::R1.into()]).is_err());
}
