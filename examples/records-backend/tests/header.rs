//! Runs the back end on good and bad input.

use std::process::Command;

use isa_dsl::Loader;

#[test]
fn the_program_prints_offsets_and_masks() {
    let output = Command::new(env!("CARGO_BIN_EXE_records-backend")).arg("Uart.td").output().unwrap();
    let header = String::from_utf8(output.stdout).unwrap();
    assert!(
        header.ends_with(
            "#define TX_STATUS 0x14\n#define TX_STATUS_READY 0x00000001\n#define TX_STATUS_LEVEL 0x00000070\n"
        )
    );
    assert_eq!(header.lines().count(), 10);
}

#[test]
fn an_error_shows_the_definition_and_the_defm() {
    let text = include_str!("../Uart.td").replace("Field<4, 3>", "Field<0, 3>");
    let records = Loader::new().load_text("Uart.td", &text).unwrap();
    let error = records_backend::header(&records).unwrap_err().to_string();
    for part in ["`LEVEL` overlaps an earlier field of `RX_STATUS`", "def _STATUS", "defm RX"] {
        assert!(error.contains(part), "{error}");
    }
}
