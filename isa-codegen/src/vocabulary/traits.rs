//! Reads what an instruction says about all its forms: its spellings and its own implicit registers.

use isa_dsl::Record;

use super::{Result, is_word, reader::Reader};
use crate::model::{Id, Register};

/// The most entries in one `Uses` or `Defs`, those inside `RegistersIf` included.
const MOST_ENTRIES: usize = 10_000;

/// Registers that an instruction reads and writes, besides those of its format.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Implicit {
    pub uses: Vec<Id<Register>>,
    pub defs: Vec<Id<Register>>,
}

/// What an instruction says about all its forms, in one profile.
#[derive(PartialEq)]
pub(super) struct Traits<'a> {
    pub mnemonic: &'a str,
    pub aliases: Vec<&'a str>,
    pub implicit: Implicit,
}

impl<'a> Reader<'a> {
    pub(super) fn traits(&mut self, instruction: Record<'a>) -> Result<Traits<'a>> {
        let (mut mnemonic, mut aliases, mut superseded) = (instruction.string("Mnemonic")?, Vec::new(), Vec::new());
        for spelling in instruction.records("Spellings")? {
            if !self.applies(spelling)? {
                continue;
            }
            let text = spelling.string("Mnemonic")?;
            if !spelling.bit("Printed")? {
                aliases.push(text);
            } else if spelling.bit("Replaces")? {
                superseded.clear();
                mnemonic = text;
            } else {
                superseded.push(std::mem::replace(&mut mnemonic, text));
            }
        }
        aliases.extend(superseded);
        aliases.retain(|&alias| alias != mnemonic);
        if let Some(text) = aliases.iter().chain([&mnemonic]).find(|text| text.is_empty() || !is_word(text)) {
            return Err(instruction.error(format!("{text:?} cannot be a mnemonic: use letters, digits, `_` and `.`")));
        }
        let implicit =
            Implicit { uses: self.implicit(instruction, "Uses")?, defs: self.implicit(instruction, "Defs")? };
        Ok(Traits { mnemonic, aliases, implicit })
    }

    fn implicit(&mut self, instruction: Record<'a>, field: &str) -> Result<Vec<Id<Register>>> {
        let (mut found, mut pending) = (Vec::new(), instruction.records(field)?);
        pending.reverse();
        for _ in 0..=MOST_ENTRIES {
            match pending.pop() {
                None => return Ok(found),
                Some(choice) if choice.is_a("RegistersIf") => pending.extend(self.chosen(choice)?.into_iter().rev()),
                Some(register) => found.push(self.machine.id(register)),
            }
        }
        Err(instruction.field_error(field, format!("`{field}` has more than {MOST_ENTRIES} entries")))
    }

    /// What a `RegistersIf` stands for in the profile.
    pub(super) fn chosen(&mut self, choice: Record<'a>) -> Result<Vec<Record<'a>>> {
        choice.records(if self.applies(choice)? { "Yes" } else { "No" })
    }
}
