//! Reads what an instruction says about itself, whatever its encodings.

use std::collections::BTreeMap;

use isa_dsl::{Diagnostic, Record};
use rustc_hash::FxHashMap;

use super::{index::Machine, operands};
use crate::model::{Codec, Flags, Flow, Id, Isa, Opcode, Shape};
use crate::read::{
    Result,
    origins::Origins,
    vocabulary::fields::{bounded, named},
};

/// Fills in the opcodes, and returns warnings about them.
pub(crate) fn read(machine: &Machine, isa: &mut Isa, origins: &mut Origins) -> Result<Vec<Diagnostic>> {
    let mut by_name = FxHashMap::default();
    for (index, (record, name)) in named(&machine.instructions, "Mnemonic").into_iter().enumerate() {
        if record.is_anonymous() {
            return Err(record.error("an instruction needs a name, which becomes its opcode's"));
        }
        let flow = flow(record)?;
        isa.opcodes.push(Opcode {
            name: record.name().to_owned(),
            derived_name: (name != record.name()).then_some(name),
            number: index as u32,
            mnemonic: record.string("Mnemonic")?.to_owned(),
            summary: record.string("Summary")?.to_owned(),
            family: record.string("Family")?.to_owned(),
            flags: flags(record, flow)?,
            flow,
            memory_space: record.optional_record("Space")?.map(|space| machine.id(space)),
            access_width: bounded(record, "AccessWidth", 0..=u16::MAX.into())?,
            atomic: record.bit("isAtomic")?,
            origin: origins.of(record),
            ..Opcode::default()
        });
        by_name.entry(record.string("Mnemonic")?).or_insert(index);
        by_name.insert(record.name(), index);
    }
    let mut warnings = Vec::new();
    for (opcode, record) in isa.opcodes.iter_mut().zip(&machine.instructions) {
        let plain = record.string("PlainForm")?;
        opcode.plain_form = by_name.get(plain).filter(|_| !plain.is_empty()).map(|&index| Id::new(index));
        if opcode.plain_form.is_none() && !plain.is_empty() {
            warnings.push(record.warning(format!("the plain form of {}, `{plain}`, is not defined", opcode.name)));
        }
    }
    Ok(warnings)
}

pub(crate) fn flow(record: Record) -> Result<Flow> {
    let flow = record.record("Flow")?;
    let known = Flow::ALL.into_iter().chain([Flow::Unknown]).find(|known| format!("{known:?}") == flow.name());
    known.ok_or_else(|| record.error(format!("`{}` is not one of the vocabulary's kinds of control flow", flow.name())))
}

fn flags(record: Record, flow: Flow) -> Result<Flags> {
    let mut flags = match flow {
        Flow::Next | Flow::Unknown => Flags::default(),
        Flow::Branch => Flags::BRANCH | Flags::TERMINATOR | Flags::BARRIER,
        Flow::ConditionalBranch => Flags::BRANCH | Flags::TERMINATOR,
        Flow::Call => Flags::CALL,
        Flow::Return | Flow::End => Flags::RETURN | Flags::TERMINATOR | Flags::BARRIER,
    };
    for (field, flag) in [
        ("mayLoad", Flags::MAY_LOAD),
        ("mayStore", Flags::MAY_STORE),
        ("hasSideEffects", Flags::UNMODELED_SIDE_EFFECTS),
        ("isCommutable", Flags::COMMUTABLE),
    ] {
        if record.bit(field)? {
            flags |= flag;
        }
    }
    Ok(flags)
}

/// Names each operation after its renames too. A name that several have had goes to the one that has it in the latest
/// generation, unless a `def` is called so.
fn add_other_names(opcodes: &mut [Opcode], codec: &Codec) {
    let mut owners = BTreeMap::new();
    for bank in &codec.banks {
        let mut own = BTreeMap::new();
        for form in bank.forms.iter().filter(|form| form.mnemonic != opcodes[form.opcode.index()].mnemonic) {
            let owner = own.entry(form.mnemonic.to_ascii_uppercase().replace('.', "_")).or_insert(Some(form.opcode));
            owner.take_if(|owner| *owner != form.opcode);
        }
        owners.append(&mut own);
    }
    for opcode in opcodes.iter() {
        owners.remove(opcode.public_name());
    }
    for (name, owner) in owners {
        owner.into_iter().for_each(|owner| opcodes[owner.index()].other_names.push(name.clone()));
    }
}

/// Gives each opcode its other names, the size and the implicit registers on which all its forms agree, and the operands
/// that any has. Returns a warning for each instruction whose codes came to nothing.
pub(crate) fn summarise_forms(machine: &Machine, isa: &mut Isa, codec: &Codec) -> Vec<Diagnostic> {
    add_other_names(&mut isa.opcodes, codec);
    let mut seen = vec![false; isa.opcodes.len()];
    for (bank, form) in codec.banks.iter().flat_map(|bank| bank.forms.iter().map(move |form| (bank, form))) {
        let (opcode, Shape { size, uses, defs, .. }) =
            (&mut isa.opcodes[form.opcode.index()], &bank.shapes[form.shape]);
        if !std::mem::replace(&mut seen[form.opcode.index()], true) {
            (opcode.size, opcode.implicit_uses, opcode.implicit_defs) = ((*size).into(), uses.clone(), defs.clone());
        }
        if opcode.size != u32::from(*size) {
            opcode.size = 0;
        }
        opcode.implicit_uses.retain(|register| uses.contains(register));
        opcode.implicit_defs.retain(|register| defs.contains(register));
    }
    operands::describe(isa, codec);
    let has_codes = |record: &Record| record.list("Codes").is_ok_and(|codes| !codes.is_empty());
    let lost = machine.instructions.iter().zip(seen).filter(|(record, seen)| !seen && has_codes(record));
    let warning = |(record, _): (&Record, _)| {
        record
            .warning(format!("{record} has no encoding on any processor"))
            .with_help("it needs a format whose condition holds with its own, and whose operands all have valid codes")
    };
    lost.map(warning).collect()
}
