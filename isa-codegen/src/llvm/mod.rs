//! Reads the records of an unmodified LLVM back end into the model.
//!
//! Fields that only some releases have are optional, so one reader serves LLVM 14 and later.

mod asm_string;
mod codec;
mod features;
mod instructions;
mod numbering;
mod operands;
mod patterns;
mod registers;
mod schedule;
mod sets;

use isa_dsl::{Diagnostic, FieldName, Record, Records};

pub use codec::ByteOrder;
pub(crate) use numbering::fixed_opcodes_file;

use self::{features::Features, registers::Registers};
use crate::{
    model::{Isa, Source},
    origins::Origins,
    parallel,
};

type Result<T> = std::result::Result<T, Diagnostic>;

/// What a back end leaves to its C++, and the user may know.
#[derive(Clone, Copy, Default)]
pub(crate) struct Knowledge<'a> {
    pub byte_order: Option<ByteOrder>,
    pub side_file: Option<&'a Records>,
}

/// The def that describes the back end as a whole, if the records are those of one.
pub(crate) fn target(records: &Records) -> Result<Option<Record<'_>>> {
    let mut targets = records.derived_from("Target");
    match (targets.next(), targets.next()) {
        (Some(first), Some(second)) => {
            Err(second.error("a back end has only one `Target`").with_related(first.error("the other is here")))
        }
        (only, _) => Ok(only),
    }
}

/// Reads the back end that `target` describes. Returns it with its warnings.
pub(crate) fn read<'a>(
    records: &'a Records,
    target: Record<'a>,
    knowledge: Knowledge,
) -> Result<(Isa, Vec<Diagnostic>)> {
    let mut isa = Isa { source: Source::Llvm, ..Isa::new(target.name()) };
    let mut origins = Origins::new(records);
    let mut warnings = Vec::new();
    let instructions = numbering::instructions(records, target)?;

    let (machine, behaviour) = parallel::join(
        || Ok((Features::read(records, &mut isa)?, Registers::read(records, &mut isa)?)),
        || Ok((patterns::infer(records)?, schedule::classes(records, &instructions)?)),
    );
    let ((features, registers), (inferred, (sched_classes, class_of))) = (machine?, behaviour?);
    isa.sched_classes = sched_classes;

    let mut reader = instructions::Reader::new(records, target, &registers, &inferred)?;
    let mut operand_lists = Vec::with_capacity(instructions.len());
    for (number, (&record, sched_class)) in instructions.iter().zip(class_of).enumerate() {
        let (opcode, operands) = reader.opcode(record, &mut origins)?;
        isa.opcodes.push(crate::model::Opcode { number: number as u32, sched_class, ..opcode });
        operand_lists.push(operands);
    }

    let back_end = codec::BackEnd {
        records,
        target,
        isa: &isa,
        features: &features,
        registers: &registers,
        instructions: &instructions,
        operand_lists: &operand_lists,
        knowledge,
    };
    isa.codec = codec::read(&back_end, &mut origins, &mut warnings)?;
    isa.files = origins.into_files();
    Ok((isa, warnings))
}

/// A string field that may be missing or unset, and is then empty.
fn text_or_empty<'a>(record: Record<'a>, field: impl FieldName) -> &'a str {
    record.get(field).and_then(|value| value.as_str()).unwrap_or_default()
}

/// An integer field that may be missing or unset.
fn optional_int(record: Record, field: impl FieldName) -> Option<i64> {
    record.get(field)?.as_int()
}

/// Whether a bit field is there, and set to one.
fn is_on(record: Record, field: impl FieldName) -> bool {
    optional_int(record, field).is_some_and(|bit| bit != 0)
}

/// A record field that may be missing or unset.
fn optional_record<'a>(record: Record<'a>, field: impl FieldName) -> Option<Record<'a>> {
    record.get(field)?.as_record()
}

/// The records in a list field that may be missing or unset, and is then empty.
fn records_or_none<'a>(record: Record<'a>, field: impl FieldName) -> impl Iterator<Item = Record<'a>> {
    let list = record.get(field).and_then(|value| value.as_list());
    list.into_iter().flat_map(|list| list.iter()).filter_map(|value| value.as_record())
}
