//! Uses the custom instruction beside AMD's own.

use custom_instruction::{Opcode, Target};

const NAND: [u8; 8] = [0x10, 0x00, 0x38, 0xd8, 0x01, 0x02, 0x00, 0x00];

#[test]
fn the_custom_processor_has_the_custom_instruction() {
    let target = Target::parse("gfx900-nand", "").unwrap();
    let instruction = target.decode(&NAND).unwrap();
    assert_eq!(
        (instruction.opcode(), &*instruction.to_string()),
        (Opcode::DS_NAND_B32, "ds_nand_b32 v1, v2 offset:16")
    );
    assert_eq!(target.assemble("ds_nand_b32 v1, v2 offset:16").unwrap().bytes(), NAND);
    assert_eq!(target.assemble("ds_add_u32 v1, v2").unwrap().opcode(), Opcode::DS_ADD_U32);
}

#[test]
fn the_stock_processor_lacks_it() {
    assert!(Target::parse("gfx900", "").unwrap().decode(&NAND).is_err());
}

#[test]
fn what_was_not_chosen_is_left_out() {
    assert!(Target::parse("gfx1100", "").is_err());
    assert!(Opcode::ALL.iter().all(|opcode| opcode.desc().family() == "DS"));
}
