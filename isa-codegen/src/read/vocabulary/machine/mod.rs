//! Reads what every generation shares.

mod features;
mod index;
mod namespace;
pub(super) mod opcodes;
pub(super) mod profiles;
mod registers;

use isa_dsl::Records;

pub(super) use self::{index::Machine, namespace::Namespace};
use super::fields::bounded;
use crate::model::{Codec, Isa, MemorySpace, Modifier, ValueType};
use crate::read::{Result, origins::Origins};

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

    codec.register_files = registers::read_files(&machine.number_as_defined("RegisterFile")?)?;
    let named = machine.number_as_defined("Register")?;
    isa.registers = registers::read(&machine, &named, &codec.register_files)?;
    for register in named {
        if !register.list("Uses")?.is_empty() || !register.list("Accesses")?.is_empty() {
            machine.computed.push(register);
        }
    }

    for space in machine.number_as_defined("MemorySpace")? {
        let description = space.string("Description")?.to_owned();
        isa.memory_spaces.push(MemorySpace { name: space.name().to_owned(), description });
    }
    for kind in machine.number_as_defined("ValueType")? {
        let bits = bounded(kind, "Width", 1..=0xffff)?;
        codec.value_types.push(ValueType { name: kind.name().to_owned(), bits, signed: kind.bit("Signed")? });
    }
    let mut names = Namespace::new("a modifier");
    for modifier in machine.number_as_defined("Modifier")? {
        if codec.modifiers.len() == MOST_MODIFIERS {
            return Err(modifier.error(format!("an instruction set can have at most {MOST_MODIFIERS} modifiers")));
        }
        let name = names.claim(modifier, modifier.string("Name")?)?;
        codec.modifiers.push(Modifier { name, description: modifier.string("Description")?.to_owned() });
    }
    Ok(machine)
}
