//! Packs places and slots.

use std::rc::Rc;

use super::{BankPacker, types::PackedType};
use crate::{
    model::{Access, Id, Operand, Place, Slot, Typing},
    support::rows::{PlaceRow, RunRow, SlotRow, access},
};

impl BankPacker<'_> {
    pub(super) fn place(&mut self, id: Id<Place>) -> u16 {
        let place = &self.bank.places[id];
        let runs: Vec<RunRow> =
            place.runs.iter().map(|run| RunRow { position: run.position, offset: run.offset, len: run.len }).collect();
        let runs = self.runs.range(&runs);
        self.places.intern(PlaceRow { runs, stored: place.stored(), constant: place.constant })
    }

    pub(super) fn access(&mut self, when: Access) -> u16 {
        match when {
            Access::Never => access::NEVER,
            Access::Always => access::ALWAYS,
            Access::When(expr) => access::WHEN.saturating_add(self.functions.index(expr)),
        }
    }

    pub(super) fn operand(&mut self, operand: &Operand) -> u16 {
        if let Some(&index) = self.packed_operands.get(operand) {
            return index;
        }
        let (read, written) = (self.access(operand.read), self.access(operand.written));
        let mut row = SlotRow { read, written, has_default: operand.has_default.into(), ..SlotRow::default() };
        for (lane, &(modifier, position)) in operand.modifiers.iter().enumerate() {
            (row.modifier_flags[lane], row.modifier_positions[lane]) = (1 << modifier.index(), position);
        }
        let index = self.slot(operand.slot, row);
        self.packed_operands.insert(operand.clone(), index);
        index
    }

    /// Packs a slot, with what `row` says about it as an operand.
    pub(super) fn slot(&mut self, id: Id<Slot>, mut row: SlotRow) -> u16 {
        let slot = &self.bank.slots[id];
        let place = &self.bank.places[slot.place];
        (row.name, row.place) = (self.strings.add(&slot.name), self.place(slot.place));
        let types: Vec<Rc<PackedType>> = slot.typing.types().iter().map(|&id| self.packed_type(id, place)).collect();
        let choices: Vec<u16> = types.iter().map(|kind| self.slots.intern(typed(row, place, kind))).collect();
        match slot.typing {
            Typing::Static(_) => choices[0],
            Typing::Select(selector, _) => {
                (row.selector, row.choices) = (self.functions.index(selector), self.lists.range(&choices));
                row.kind = self.union_type(&types);
                self.slots.intern(row)
            }
        }
    }
}

fn typed(mut row: SlotRow, place: &Place, kind: &PackedType) -> SlotRow {
    (row.kind, row.meanings, row.meaning_mask) = (kind.index, kind.meanings, kind.meaning_mask);
    let fits = place.stored() >> 32 == 0 && place.constant >> 16 == 0;
    if place.runs.len() <= 1 && fits && !kind.verdicts.is_empty() {
        (row.direct, row.constant) = (1, place.constant as u16);
        if let Some(run) = place.runs.first() {
            (row.word, row.shift, row.lift) = (run.position >> 5, run.position & 31, run.offset);
            row.mask = u32::MAX >> (32 - run.len);
        }
    }
    row
}
