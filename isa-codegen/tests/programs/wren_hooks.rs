//! Decodes with the module that is generated from `tests/back-end` and a side file, in little-endian order.

mod wren;

use wren::*;

fn main() {
    let (wren1, wren2) = (Target::parse("wren1", "").unwrap(), Target::parse("wren2", "").unwrap());
    let pushed = |code| wren1.decode(&[code, 0x22, 1, 2, 3, 4]).map(|found| (found.size(), found.operand("value").unwrap()));
    assert_eq!(pushed(0), Ok((2, Register::R3.into())));
    assert_eq!(pushed(31), Ok((2, (-1).into())));
    assert_eq!(pushed(40), Ok((2, Value::Raw(40).into())));
    assert_eq!(pushed(255), Ok((6, Value::Literal(0x04030201).into())));
    assert!(matches!(pushed(100), Err(DecodeError::InvalidOperand { .. })));

    let branch = wren1.decode(&[1, 0x23, 5, 6]).unwrap();
    assert_eq!((branch.size(), branch.operand("unassigned0")), (4, Some(Value::Raw(0x0605).into())));

    let load = [0x12, 0xc0, 0, 0, 0, 0];
    assert!(wren1.decode(&load).is_err() && wren2.decode(&load).is_ok());
}
