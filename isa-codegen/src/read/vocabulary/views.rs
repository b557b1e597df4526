//! Reads the facts that shape the typed API.

use isa_dsl::{Diagnostic, Record};
use rustc_hash::FxHashSet;

use super::{
    fields::{bounded, owned},
    machine::{Machine, Namespace},
};
use crate::model::{Codec, HardwareNumber, IntCase, IntEnum, Numbered, OperandEnum, Pairing, Qualifier};
use crate::read::Result;

/// A set of qualifiers has 64 bits, of which modifiers take eight, and a pairing and LLVM's predicates one each.
const MOST_QUALIFIERS: usize = 54;
const MOST: i64 = u32::MAX as i64;

/// Adds the facts among `machine`'s records to `codec`. Warns of controls and integers that no format has.
pub(crate) fn read(machine: &Machine, codec: &mut Codec, warnings: &mut Vec<Diagnostic>) -> Result<()> {
    let mut records: Vec<_> = machine.records.derived_from("ViewFact").collect();
    records.sort_by_key(|record| record.id());
    let (facts, mut mentioned) = (&mut codec.views, Vec::new());
    let (mut controls, mut ints) = (Namespace::new("a control"), Namespace::new("an operand with an `IntEnum`"));
    for record in records {
        let text = |field| Ok::<_, Diagnostic>(record.string(field)?.to_owned());
        let is_second = if record.is_a("Qualifier") {
            let mut own = Vec::new();
            for change in record.records("Effects")? {
                let operands = owned(&change.strings("Operands")?);
                for control in change.strings("Controls")? {
                    own.push((controls.claim(record, control)?, operands.clone()));
                    mentioned.push((record, control));
                }
            }
            facts.qualifiers.push(Qualifier { name: text("Name")?, description: text("Description")?, controls: own });
            if facts.qualifiers.len() > MOST_QUALIFIERS {
                return Err(record.error(format!("there can be at most {MOST_QUALIFIERS} qualifiers")));
            }
            false
        } else if record.is_a("Pairing") {
            let pairing =
                Pairing { operand: controls.claim(record, record.string("Operand")?)?, suffix: text("Suffix")? };
            if pairing.suffix.is_empty() {
                return Err(record.error("the operands of the second operation need a suffix"));
            }
            mentioned.push((record, record.string("Operand")?));
            facts.pairing.replace(pairing).is_some()
        } else if record.is_a("FormatOperand") {
            facts.format_operand.replace(text("Name")?).is_some()
        } else {
            if record.is_a("IntEnum") {
                mentioned.extend(record.strings("Operands")?.into_iter().map(|name| (record, name)));
                facts.int_enums.push(IntEnum {
                    name: text("Name")?,
                    description: text("Description")?,
                    operands: ints.claim_all(record, "Operands")?,
                    cases: record.records("Cases")?.into_iter().map(case).collect::<Result<_>>()?,
                });
            } else if record.is_a("OperandEnum") {
                facts.operand_enums.push(OperandEnum {
                    name: text("Name")?,
                    description: text("Description")?,
                    files: machine.ids(record, "Files")?,
                    has_named: record.bit("HasNamed")?,
                    has_constants: record.bit("HasConstants")?,
                });
            } else if record.is_a("CosmeticModifier") {
                facts.cosmetic_modifiers.push(text("Name")?);
            } else if record.is_a("AbsentKeyword") {
                facts.absent_keywords.push(text("Text")?);
            } else {
                facts.hardware_numbers.push(hardware_number(machine, record)?);
            }
            false
        };
        if is_second {
            return Err(record.error("a description can have only one def of this class"));
        }
    }
    let slots = codec.banks.iter().filter(|_| !mentioned.is_empty()).flat_map(|bank| bank.slots.iter());
    let known: FxHashSet<&str> = slots.map(|slot| &*slot.name).collect();
    // An included file may state facts for formats that the root makes no use of.
    let is_in_root =
        |record: Record| machine.records.files().next() == Some(&machine.records.position(record.location()).file);
    let unknown = mentioned.into_iter().filter(|&(record, name)| !known.contains(name) && is_in_root(record));
    warnings.extend(unknown.map(|(record, name)| record.warning(format!("no format has an operand `{name}`"))));
    Ok(())
}

fn case(record: Record) -> Result<IntCase> {
    let low: u32 = bounded(record, "Low", 0..=MOST)?;
    let high: u32 = bounded(record, "High", low.into()..=MOST)?;
    let (lanes, count): (u8, _) = (bounded(record, "Lanes", 0..=32)?, u64::from(high - low) + 1);
    let fills_lanes = |width| 1_u64.checked_shl(width * u32::from(lanes)) == Some(count);
    if lanes != 0 && !(1..=8).any(fills_lanes) {
        return Err(record.error("a lane must have from 1 to 8 bits"));
    }
    Ok(IntCase {
        name: record.string("Name")?.to_owned(),
        description: record.string("Description")?.to_owned(),
        range: (!record.bit("IsDefault")?).then_some((low, high)),
        first: bounded(record, "First", 0..=MOST - i64::from(high - low))?,
        lanes,
    })
}

fn hardware_number<'a>(machine: &Machine<'a>, record: Record<'a>) -> Result<HardwareNumber> {
    let numbered = record.record("Numbered")?;
    let register = match numbered.is_a("Register") {
        true => machine.find(numbered).map(Numbered::Register),
        false => machine.find(numbered).map(Numbered::File),
    };
    Ok(HardwareNumber {
        register: register.ok_or_else(|| record.error("this must name one register of the instruction set"))?,
        number: bounded(record, "Number", 0..=i32::MAX.into())?,
        when: machine.condition(record.dag("When")?, record)?,
    })
}
