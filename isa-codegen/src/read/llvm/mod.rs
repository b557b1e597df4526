//! Reads the records of an unmodified LLVM back end into the model.
//!
//! Fields that only some releases have are optional, so one reader serves LLVM 14 and later.

mod codec;
mod fields;
mod instructions;
mod machine;
mod sets;

use isa_dsl::{Diagnostic, Record, Records};

pub use self::codec::ByteOrder;
use self::instructions::{numbering, opcodes, patterns, schedule};
use self::machine::{features::Features, registers::Registers};
pub(crate) use self::{codec::Options, instructions::numbering::fixed_opcodes_file};
use super::{Result, names, origins::Origins};
use crate::{
    model::{Isa, Opcode, Source},
    parallel,
};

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
pub(crate) fn read<'a>(records: &'a Records, target: Record<'a>, options: Options) -> Result<(Isa, Vec<Diagnostic>)> {
    let mut isa = Isa { source: Source::Llvm, ..Isa::new(&names::of_isa(target)) };
    let mut origins = Origins::new(records);
    let mut warnings = Vec::new();
    let instructions = numbering::instructions(records, target)?;

    let names = opcodes::names(&instructions);
    let (machine, behaviour) = parallel::join(
        || Ok((Features::read(records, &mut isa)?, Registers::read(records, &mut isa)?)),
        || Ok((patterns::infer(records)?, schedule::classes(records, &instructions, &names)?)),
    );
    let ((features, registers), (inferred, (sched_classes, class_of))) = (machine?, behaviour?);
    isa.sched_classes = sched_classes;

    let mut reader = opcodes::Reader::new(records, target, &registers, &inferred)?;
    let mut operand_lists = Vec::with_capacity(instructions.len());
    for (number, ((&record, name), sched_class)) in instructions.iter().zip(names).zip(class_of).enumerate() {
        let derived_name = (name != record.name()).then_some(name);
        let (opcode, operands) = reader.opcode(record, &mut origins)?;
        isa.opcodes.push(Opcode { number: number as u32, derived_name, sched_class, ..opcode });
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
    };
    isa.codec = codec::read(&back_end, options, &mut origins, &mut warnings)?;
    isa.files = origins.into_files();
    Ok((isa, warnings))
}
