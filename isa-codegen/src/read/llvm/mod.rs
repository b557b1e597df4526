//! Reads the records of an unmodified LLVM back end into the model.
//!
//! Fields that only some releases have are optional, so one reader serves LLVM 14 and later.

mod codec;
mod fields;
mod instructions;
mod machine;
mod sets;
mod side;

use isa_dsl::{Diagnostic, Record, Records};

pub use self::codec::ByteOrder;
use self::instructions::{numbering, opcodes, patterns, schedule};
use self::machine::{features::Features, registers::Registers};
use self::side::Catalog;
pub(crate) use self::{
    instructions::numbering::fixed_opcodes_file,
    side::{SideFile, load as load_side_file},
};
use super::{Result, names, origins::Origins, vocabulary};
use crate::{
    model::{Codec, Isa, Opcode, Source},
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

/// What a back end leaves to its C++, and others may know.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub byte_order: Option<ByteOrder>,
    pub side_files: &'a [SideFile],
}

/// A back end that has been read.
pub(crate) struct Read {
    pub isa: Isa,
    pub warnings: Vec<Diagnostic>,
    /// The byte order that its encodings were given, where nothing settles that.
    pub assumed_order: Option<ByteOrder>,
}

/// Whether these files say that code has the byte order of the object file that holds it.
pub(crate) fn is_bi_endian(side_files: &[SideFile]) -> Result<bool> {
    Ok(Catalog::new(side_files)?.says("IsBiEndian"))
}

/// Reads the back end that `target` describes.
pub(crate) fn read<'a>(records: &'a Records, target: Record<'a>, options: Options<'a>) -> Result<Read> {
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

    let catalog = Catalog::new(options.side_files)?;
    catalog.check(records, &mut warnings)?;
    side::respell(&catalog, registers.defined(), &mut isa)?;
    let mut codec = Codec { has_text: catalog.says("HasText"), ..Codec::default() };
    if let Some(def) = catalog.back_end.filter(|_| codec.has_text) {
        let own = def.record.owner();
        (codec.dialect, codec.symbols) = (vocabulary::read_dialect(own, def.record)?, vocabulary::symbols(own)?);
    }
    let origin = origins.of(target);
    let machines =
        catalog.files.iter().map(|file| vocabulary::bind([&file.records, records], &mut isa, &mut codec, origin));
    let machines = machines.collect::<Result<Vec<_>>>()?;
    if codec.has_text {
        codec.dialect.sigils = vocabulary::sigils(&isa, &codec);
    }

    let back_end = codec::BackEnd {
        records,
        target,
        isa: &isa,
        features: &features,
        registers: &registers,
        instructions: &instructions,
        selected: &inferred,
        operand_lists: &operand_lists,
    };
    let encodings =
        codec::read(&back_end, (&catalog, &machines), (codec, options.byte_order), &mut origins, &mut warnings)?;
    let assumed_order = encodings.as_ref().ok().and_then(|it| it.assumed_order);
    for &(opcode, flow, access_width) in encodings.iter().flat_map(|it| &it.effects) {
        let opcode = &mut isa.opcodes[opcode.index()];
        (opcode.flow, opcode.access_width) = (flow, access_width);
    }
    (isa.codec, isa.files) = (encodings.map(|it| it.codec), origins.into_files());
    Ok(Read { isa, warnings, assumed_order })
}
