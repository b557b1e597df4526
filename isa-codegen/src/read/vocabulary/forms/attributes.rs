//! Reads what an instruction says about all its forms: its spellings and its own effects.

use isa_dsl::Record;

use crate::model::{Id, MemoryAccess, Opcode, Register};
use crate::read::vocabulary::{context::Context, fields::is_word};
use crate::read::{Result, builder::Effects};

/// The most entries in one `Uses` or `Defs`, those inside `RegistersIf` included.
const MOST_ENTRIES: usize = 10_000;

/// What an instruction says about all its forms, in one profile.
#[derive(PartialEq)]
pub(crate) struct Attributes<'a> {
    pub mnemonic: &'a str,
    pub aliases: Vec<&'a str>,
    pub effects: Effects,
}

pub(crate) fn read<'a>(cx: &Context<'a>, instruction: Record<'a>) -> Result<Attributes<'a>> {
    let (mut mnemonic, mut aliases, mut superseded) = (instruction.string("Mnemonic")?, Vec::new(), Vec::new());
    for spelling in instruction.records("Spellings")? {
        if !cx.applies(spelling)? {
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
    if let Some(text) =
        aliases.iter().chain((!mnemonic.is_empty()).then_some(&mnemonic)).find(|text| text.is_empty() || !is_word(text))
    {
        return Err(instruction.error(format!("{text:?} cannot be a mnemonic: use letters, digits, `_` and `.`")));
    }
    let memory = MemoryAccess::of(&cx.isa.opcodes[cx.machine.id::<Opcode>(instruction)]);
    let effects =
        Effects { uses: implicit(cx, instruction, "Uses")?, defs: implicit(cx, instruction, "Defs")?, memory };
    Ok(Attributes { mnemonic, aliases, effects })
}

fn implicit<'a>(cx: &Context<'a>, instruction: Record<'a>, field: &str) -> Result<Vec<Id<Register>>> {
    let (mut found, mut pending) = (Vec::new(), instruction.records(field)?);
    pending.reverse();
    for _ in 0..=MOST_ENTRIES {
        match pending.pop() {
            None => return Ok(found),
            Some(choice) if choice.is_a("RegistersIf") => pending.extend(cx.chosen(choice)?.into_iter().rev()),
            Some(register) => found.push(cx.machine.id(register)),
        }
    }
    Err(instruction.field_error(field, format!("`{field}` has more than {MOST_ENTRIES} entries")))
}
