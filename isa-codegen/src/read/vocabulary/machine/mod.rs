//! Reads what every generation shares.

mod features;
mod index;
mod namespace;
pub(crate) mod opcodes;
mod operands;
pub(super) mod profiles;
mod registers;

use isa_dsl::{Record, Records};

pub(crate) use self::{index::Machine, namespace::Namespace};
use super::fields::{bounded, named};
use crate::model::{Codec, Isa, MemorySpace, Modifier, ValueType};
use crate::read::{Result, names, origins::Origins};

const MOST_MODIFIERS: usize = 8;

/// Reads all that types can refer to.
pub(super) fn read<'a>(
    records: &'a Records,
    isa: &mut Isa,
    codec: &mut Codec,
    origins: &mut Origins,
) -> Result<Machine<'a>> {
    let mut machine = Machine::new(records, origins)?;
    features::read(&machine, isa)?;
    read_kinds(&mut machine, isa, codec)?;
    let named_registers = machine.number_as_defined("Register", 0)?;
    isa.registers = registers::read(&machine, &named_registers, codec)?;
    for register in named_registers {
        if !register.list("Uses")?.is_empty() || !register.list("Accesses")?.is_empty() {
            machine.computed.push(register);
        }
    }
    Ok(machine)
}

/// Adds register files, memory spaces, kinds of data and modifiers.
pub(super) fn read_kinds(machine: &mut Machine, isa: &mut Isa, codec: &mut Codec) -> Result<()> {
    let files = machine.number_as_defined("RegisterFile", codec.register_files.len())?;
    codec.register_files.extend(registers::read_files(&files, codec.dialect.ignores_case)?);
    for (space, name) in named(&machine.number_as_defined("MemorySpace", isa.memory_spaces.len())?, "Description") {
        let description = space.string("Description")?.to_owned();
        isa.memory_spaces.push(MemorySpace { name, description });
    }
    let kinds = machine.number_as_defined("ValueType", codec.value_types.len())?;
    let stem = |kind: Record| {
        format!("{}{}", if kind.bit("Signed").unwrap_or(false) { 'I' } else { 'B' }, kind.int("Width").unwrap_or(0))
    };
    for (kind, name) in kinds.iter().copied().zip(names::of(&kinds, |index| stem(kinds[index]))) {
        let bits = bounded(kind, "Width", 1..=0xffff)?;
        codec.value_types.push(ValueType { name, bits, signed: kind.bit("Signed")? });
    }
    let mut names = Namespace::new("a modifier");
    for modifier in machine.number_as_defined("Modifier", codec.modifiers.len())? {
        if codec.modifiers.len() == MOST_MODIFIERS {
            return Err(modifier.error(format!("an instruction set can have at most {MOST_MODIFIERS} modifiers")));
        }
        let name = names.claim(modifier, modifier.string("Name")?)?;
        codec.modifiers.push(Modifier { name, description: modifier.string("Description")?.to_owned() });
    }
    Ok(())
}
