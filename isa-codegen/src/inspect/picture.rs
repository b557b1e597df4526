//! All that is shown of a form apart from its fixed bits, its mnemonic and its effects.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::context::Context;
use crate::{
    model::{Meaning, Origin, Slot, Syntax},
    snapshot::{self, Field, Form, Owner, Span},
};

/// What the bits of a [`Cell`] are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    /// They have the value of the form's pattern, or 0 where that has an operand.
    Fixed,
    /// The same, in the opcode field.
    Opcode,
    Ignored,
    Operand,
}

/// Neighbouring bits with one purpose. A cell never crosses a 32-bit word.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Cell {
    pub high: usize,
    pub low: usize,
    pub role: Role,
    /// The operand, with the bits of its code where this is not all of it.
    pub label: String,
}

/// A row of the table of operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Operand {
    pub name: String,
    pub bits: String,
    pub usage: String,
    /// Lines.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    pub format: String,
    pub origin: Origin,
    /// The lowest first.
    pub cells: Vec<Cell>,
    /// The operands, then the parts of them that the text gives by keywords.
    pub operands: Vec<Operand>,
    pub suffix: String,
    /// What follows the mnemonic, the suffix included.
    pub syntax: Option<String>,
    pub rules: Vec<String>,
}

impl Context<'_> {
    /// `form` has this shape.
    pub fn picture(self, form: &Form) -> Picture {
        let fields: Vec<Field> = form.layout.fields.iter().zip(self.slots()).map(|it| self.used_part(it)).collect();
        let operands = fields.iter().zip(self.slots()).map(|(field, slot)| Operand {
            name: field.name.clone(),
            bits: field.position(),
            usage: field.usage(),
            values: self.values(slot),
        });
        let mut operands: Vec<Operand> = operands.collect();
        self.add_keyword_parts(&mut operands);
        Picture {
            format: self.shape.name.clone(),
            origin: self.shape.origin,
            cells: self.cells(form, &fields),
            operands,
            suffix: self.shape.suffix.clone(),
            syntax: self.syntax(),
            rules: self.shape.rules.iter().map(|rule| rule.message.clone()).collect(),
        }
    }

    /// `field` without the high bits that none of its values sets, such as those of registers that a processor lacks.
    fn used_part(self, (field, slot): (&Field, &Slot)) -> Field {
        let width = self.used_width(slot) as u8;
        let used = field.bits.iter().filter(|span| span.1 < width);
        let bits = used.map(|&Span(position, offset, len)| Span(position, offset, len.min(width - offset))).collect();
        Field { bits, ..field.clone() }
    }

    /// Adds the other values in the syntax that have keywords, such as the name of a message.
    fn add_keyword_parts(self, operands: &mut Vec<Operand>) {
        let (mut seen, mut pending) = (FxHashSet::default(), Vec::from_iter(self.shape.syntax));
        while let Some(id) = pending.pop() {
            let start = pending.len();
            self.bank.syntax[id].for_each_part(|part| pending.extend(seen.insert(part).then_some(part)));
            pending[start..].reverse();
            let Syntax::Slot(slot) = self.bank.syntax[id] else { continue };
            let slot = &self.bank.slots[slot];
            let has_keywords = self.bank.segments(slot).any(|segment| matches!(segment.meaning, Meaning::Name(_)));
            let stored = self.bank.places[slot.place].stored_bits().map(|(_, position)| self.bit_number(position));
            let mut bits: Vec<usize> = stored.filter(|&bit| bit < usize::from(self.shape.size) * 8).collect();
            if has_keywords && !bits.is_empty() && self.slots().all(|own| own != slot) {
                bits.sort_unstable();
                let (name, bits, usage) = (slot.name.clone(), snapshot::bit_ranges(&bits), "in text".to_owned());
                let values = self.values(slot);
                if !operands.iter().any(|known| known.name == name && known.values == values) {
                    operands.push(Operand { name, bits, usage, values });
                }
            }
        }
    }

    /// `fields` are the used parts of the operands of `form`.
    fn cells(self, form: &Form, fields: &[Field]) -> Vec<Cell> {
        let used = |field: &Field| fields.iter().find(|used| used.name == field.name).map_or(0, Field::stored);
        let bits = form.owners().into_iter().enumerate().map(|(bit, owner)| {
            let role = match owner {
                // Numbering bits is its own inverse.
                Owner::Fixed(_) if self.shape.opcode_field.get(self.bit_number(bit as u8) as u8) => Role::Opcode,
                Owner::Operand(field, offset) if used(field) >> offset & 1 == 0 => Role::Fixed,
                Owner::Fixed(_) => Role::Fixed,
                Owner::Ignored(_) => Role::Ignored,
                Owner::Operand(..) | Owner::Modifier(..) => Role::Operand,
            };
            (bit, role, owner)
        });
        let bits: Vec<_> = bits.collect();
        let runs = bits.chunk_by(|&(_, role, low), &(bit, next_role, high)| match (role, low, high) {
            _ if bit % 32 == 0 || role != next_role => false,
            (Role::Operand, Owner::Operand(a, low), Owner::Operand(b, high)) => a.name == b.name && low + 1 == high,
            _ => role != Role::Operand,
        });
        let cells = runs.map(|run| {
            let (low, role, owner) = run[0];
            let label = match owner {
                Owner::Modifier(field, modifier) => format!("{} {modifier}", field.name),
                Owner::Operand(field, offset) if role == Role::Operand => match (offset, run.len()) {
                    (0, len) if used(field).count_ones() as usize == len => field.name.clone(),
                    (_, 1) => format!("{}[{offset}]", field.name),
                    (_, len) => format!("{}[{}:{offset}]", field.name, usize::from(offset) + len - 1),
                },
                _ => String::new(),
            };
            Cell { high: low + run.len() - 1, low, role, label }
        });
        cells.collect()
    }
}
