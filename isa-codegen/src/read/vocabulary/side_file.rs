//! Binds the records of a side file to the LLVM back end that it is about.

use isa_dsl::{Record, Records};

use super::machine::{self, Machine};
use crate::model::{Codec, Isa, Origin};
use crate::read::{Result, origins::Origins};

/// What the defs of the side file `records` stand for in `isa`, which was read from `back_end`. The file's own register
/// files and kinds of data go to `codec`. Its aliases are said to come from `origin`.
pub(crate) fn bind<'a>(
    [records, back_end]: [&'a Records; 2],
    isa: &mut Isa,
    codec: &mut Codec,
    origin: Origin,
) -> Result<Machine<'a>> {
    let mut machine = Machine::new(records, &mut Origins::new(records))?;
    machine.format_origins.values_mut().for_each(|own| *own = origin);
    machine.back_end = Some(back_end);
    machine::read_kinds(&mut machine, isa, codec)?;
    let name = |record: Record<'a>| record.string("DefName").unwrap_or(record.name());
    for register in records.derived_from("Register").filter(|it| !it.is_a("RegistersIf")) {
        machine.renumber(register, isa.registers.iter().position(|theirs| theirs.name == name(register)));
    }
    for instruction in records.derived_from("Instruction") {
        machine.renumber(instruction, isa.opcodes.iter().position(|theirs| theirs.name == name(instruction)));
    }
    for feature in records.derived_from("Feature") {
        let flag = feature.string("Flag")?;
        machine.renumber(feature, isa.features.iter().position(|theirs| theirs.flag.eq_ignore_ascii_case(flag)));
    }
    Ok(machine)
}
