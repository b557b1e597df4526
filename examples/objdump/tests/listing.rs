//! Runs the example as it is built without `BACK_END`.

use std::{fs, process::Command};

#[test]
fn code_is_listed_with_aliases_and_targets() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [0x10, 0x33, 0x40, 0x2e, 0x23, 0xfe, 0x7f, 0x00]).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_objdump")).arg(file.path()).arg("wren1").output().unwrap();
    let lines: Vec<_> = str::from_utf8(&output.stdout).unwrap().lines().map(str::trim).collect();
    assert_eq!(lines, ["0:\tdouble %r3", "2:\tset %r2, -8", "4:\tbz -4\t-> 0", "6:\t<unknown>"]);
}
