//! Reads the types of a side file, for use in an LLVM back end.

use isa_dsl::{Record, Records};

use super::{context::Context, machine, types::Types};
use crate::model::{Bank, Codec, Id, Isa, Meaning, Type};
use crate::read::{Result, origins::Origins};

/// The meaning of each of `types` in `back_end`. One that no def or class of the side file names has an empty name.
/// The side file's register files and kinds of data go to `codec`.
pub(crate) fn read_types<'a>(
    records: &'a Records,
    types: &[Record<'a>],
    back_end: &Isa,
    codec: &mut Codec,
) -> Result<Vec<Type>> {
    if let Some(def) = ["Feature", "Instruction"].iter().find_map(|class| records.derived_from(class).next()) {
        return Err(def.error("a side file cannot define features or instructions: they are the back end's"));
    }
    let mut own = Isa::new("");
    let machine = machine::read(records, &mut own, codec, &mut Origins::new(records))?;
    let cx = Context::new(&machine, &own, codec);
    let mut reader = Types::new(&cx);
    let read = |&record: &Record<'a>| {
        let resolved = reader.resolve(record, 0)?;
        if resolved.needs_format() {
            let message = "`Select`, `Computed`, `Modified`, `AccessedIf` and `AccessedPart` need a format, which a hook does not have";
            return Err(record.error(message));
        }
        resolved.intern(record, &mut Bank::default())?;
        let mut kind = resolved.choices[0].clone();
        if !resolved.is_named[0] {
            kind.name.clear();
        }
        for segment in &mut kind.segments {
            if let Meaning::Register(register) = &mut segment.meaning {
                let name = &own.registers[*register].name;
                let theirs = back_end.registers.iter().position(|theirs| theirs.name == *name);
                *register = Id::new(
                    theirs.ok_or_else(|| record.error(format!("`{}` has no register `{name}`", back_end.name)))?,
                );
            }
        }
        Ok(kind)
    };
    types.iter().map(read).collect()
}
