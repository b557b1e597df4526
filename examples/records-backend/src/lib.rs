//! A TableGen back end on the records API: it turns `Register` records into a C header.

use isa_dsl::{Diagnostic, Record, Records};

/// The width of every register.
const REGISTER_BITS: i64 = 32;

/// A `#define` for the offset of each register, and for the mask of each of its fields.
///
/// # Errors
/// If a record lacks a field or its bits are wrong. The error shows the line, and the `defm` that led there.
pub fn header(records: &Records) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for register in records.derived_from("Register") {
        text += &format!("#define {} {:#04x}\n", register.name(), register.int("Offset")?);
        let mut taken = 0;
        for (value, name) in register.dag("Fields")?.args() {
            let (Some(field), Some(name)) = (value.as_record(), name) else {
                return Err(register.error(format!("expected `Field<...>:$NAME`, found `{value}`")));
            };
            let mask = mask(field)?;
            if taken & mask != 0 {
                return Err(register.error(format!("`{name}` overlaps an earlier field of `{}`", register.name())));
            }
            taken |= mask;
            text += &format!("#define {}_{name} {mask:#010x}\n", register.name());
        }
    }
    Ok(text)
}

fn mask(field: Record) -> Result<u64, Diagnostic> {
    let (low, width) = (field.int("Low")?, field.int("Width")?);
    if !(0..REGISTER_BITS).contains(&low) || !(1..=REGISTER_BITS - low).contains(&width) {
        return Err(field.error(format!("{width} bits from bit {low} do not fit {REGISTER_BITS} bits")));
    }
    Ok(((1 << width) - 1) << low)
}
