//! Packs places and slots.

use std::rc::Rc;

use super::{BankPacker, stretches::Projection, types::PackedType};
use crate::{
    model::{Access, Id, Modifier, Operand, Place, Slot, Type, Typing},
    support::rows::{ModifierRow, PlaceRow, RunRow, SlotRow, access},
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
        row.modifiers = self.modifiers(&operand.modifiers);
        let index = self.slot(operand.slot, row);
        self.packed_operands.insert(operand.clone(), index);
        index
    }

    /// Packs a slot, with what `row` says about it as an operand.
    pub(super) fn slot(&mut self, id: Id<Slot>, mut row: SlotRow) -> u16 {
        let slot = &self.bank.slots[id];
        let place = &self.bank.places[slot.place];
        (row.name, row.place) = (self.strings.add(&slot.name), self.place(slot.place));
        let lanes = self.modifier_rows.get(row.modifiers);
        let is_gathered = lanes.flags[0] == 0 || lanes.multiplier != 0;
        let types = self.slot_types(slot, is_gathered);
        let choices: Vec<u16> =
            types.iter().map(|kind| self.slots.intern(typed(row, place, kind, is_gathered))).collect();
        match slot.typing {
            Typing::Static(_) => choices[0],
            Typing::Select(selector, _) => {
                (row.selector, row.choices) = (self.functions.index(selector), self.lists.range(&choices));
                row.kind = self.union_type(&types);
                self.slots.intern(row)
            }
        }
    }

    /// The slot's types: for its place's only run, where `may_be_direct` and the codes of that have a table.
    pub(super) fn slot_types(&mut self, slot: &Slot, may_be_direct: bool) -> Vec<Rc<PackedType>> {
        let place = &self.bank.places[slot.place];
        let pack = |&id: &Id<Type>| {
            let direct = Projection::direct(place).filter(|_| may_be_direct).map(|direct| self.packed_type(id, direct));
            direct
                .filter(|kind| !kind.verdicts.is_empty())
                .unwrap_or_else(|| self.packed_type(id, Projection::whole(place)))
        };
        slot.typing.types().iter().map(pack).collect()
    }

    /// The row for these modifiers and their positions.
    pub(super) fn modifiers(&mut self, modifiers: &[(Id<Modifier>, u8)]) -> u16 {
        if let Some(&index) = self.packed_modifiers.get(modifiers) {
            return index;
        }
        let mut row = ModifierRow::default();
        for (lane, &(modifier, position)) in modifiers.iter().enumerate() {
            (row.flags[lane], row.positions[lane]) = (1 << modifier.index(), position);
            row.mask |= 1_u64.checked_shl(position.into()).unwrap_or(0);
        }
        (row.multiplier, row.sets) = gathering(&row, modifiers.len()).unwrap_or_default();
        let index = self.modifier_rows.intern(row);
        self.packed_modifiers.insert(modifiers.to_vec(), index);
        index
    }
}

/// A multiplier that sends each setting of the modifiers' bits to its own top four bits, and the flags for each of those.
fn gathering(row: &ModifierRow, count: usize) -> Option<(u64, [u8; 16])> {
    let lanes = || row.flags.into_iter().zip(row.positions).take(count).zip(0..);
    let sets_for = |multiplier: u64| {
        let (mut sets, mut taken) = ([0; 16], 0_u16);
        for setting in 0..1_u8 << count {
            let on = lanes().filter(|(_, lane)| setting >> lane & 1 == 1);
            let (flags, bits) =
                on.fold((0, 0_u64), |(flags, bits), ((flag, position), _)| (flags | flag, bits | 1 << position));
            let index = bits.wrapping_mul(multiplier) >> 60;
            (sets[index as usize], taken) = (flags, taken | 1 << index);
        }
        (taken.count_ones() == 1 << count).then_some((multiplier, sets))
    };
    // Each choice sends each bit to one of the top four.
    let multiplier = |choice: u32| {
        lanes().try_fold(0_u64, |sum, ((_, position), lane)| {
            Some(sum | 1 << (60 + (choice >> (2 * lane) & 3)).checked_sub(position.into())?)
        })
    };
    (0..1 << (2 * count)).filter_map(multiplier).find_map(sets_for)
}

fn typed(mut row: SlotRow, place: &Place, kind: &PackedType, is_gathered: bool) -> SlotRow {
    (row.kind, row.meanings, row.meaning_shift) = (kind.index, kind.meanings, kind.meaning_shift);
    if is_gathered && Projection::direct(place) == Some(kind.projection) && !kind.verdicts.is_empty() {
        let position = place.runs.first().map_or(0, |run| run.position);
        (row.direct, row.part, row.shift, row.mask) = (1, position >> 6, position & 63, kind.projection.highest);
    }
    row
}
