//! The facts that shape the typed API. A change to one breaks programs, and no bytes or text.

use super::{Condition, Definitions, Digest, Topic};
use crate::model::{
    HardwareNumber, IntCase, IntEnum, Isa, Numbered, OperandEnum, Pairing, Qualifier, RegisterFile, ViewFacts,
};

pub(super) fn add(all: &mut Definitions, isa: &Isa, register_files: &[RegisterFile], facts: &ViewFacts) {
    let ViewFacts {
        qualifiers,
        cosmetic_modifiers,
        pairing,
        format_operand,
        operand_enums,
        int_enums,
        absent_keywords,
        hardware_numbers,
    } = facts;
    let mut item = |name: String, digest: Digest| all.add(Topic::Item, name, format!("#{digest}"));
    for Qualifier { name, description: _, controls } in qualifiers {
        item(format!("Qualifiers::{}", name.to_uppercase()), Digest::of_data(controls));
    }
    for OperandEnum { name, description: _, files, has_named, has_constants } in operand_enums {
        let files: Vec<_> = files.iter().map(|file| &register_files[file.index()].name).collect();
        item(format!("operand::{name}"), Digest::of_data(&(files, has_named, has_constants)));
    }
    for IntEnum { name, description: _, operands, cases } in int_enums {
        let cases =
            cases.iter().map(|IntCase { name, description: _, range, first, lanes }| (name, range, first, lanes));
        item(format!("operand::{name}"), Digest::of_data(&(operands, cases.collect::<Vec<_>>())));
    }
    if let Some(Pairing { operand, suffix }) = pairing {
        item("Instruction::split".to_owned(), Digest::of_data(&(operand, suffix)));
    }
    let lists = [
        ("cosmetic modifier", &cosmetic_modifiers[..]),
        ("absent keyword", absent_keywords),
        ("format operand", format_operand.as_slice()),
    ];
    for (what, names) in lists {
        names.iter().for_each(|name| item(format!("{what} {name}"), Digest::default()));
    }
    for HardwareNumber { register, number, when } in hardware_numbers {
        let name = match *register {
            Numbered::Register(id) => &isa.registers[id].name,
            Numbered::File(id) => &register_files[id.index()].name,
        };
        item(format!("hardware number {number} of {name}"), Digest::of_data(&Condition::of(isa, when, &|_| None)));
    }
}
