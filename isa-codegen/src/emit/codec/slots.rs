//! Packs places and slots.

use std::rc::Rc;

use super::{BankPacker, stretches::Projection, types::PackedType};
use crate::{
    model::{Access, Id, Operand, Place, Slot, Type, Typing},
    support::rows::{PlaceRow, RunRow, SlotRow, ValueRow, access},
};

/// Operands are listed for fields with at most this many codes.
const MOST_LISTED: u64 = 512;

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
            row.modifier_mask |= 1_u64.checked_shl(position.into()).unwrap_or(0);
        }
        let row = self.slot_row(operand.slot, row);
        let row = self.with_values(row);
        let index = self.slots.intern(row);
        self.packed_operands.insert(operand.clone(), index);
        index
    }

    /// The slot with its operands worked out, if it is direct in the first eight bytes and they are few or count up.
    fn with_values(&mut self, row: SlotRow) -> SlotRow {
        let counts_up = row.plain_tag != 0;
        if row.direct != 1 || !(counts_up || (row.meaning_shift == 0 && row.mask < MOST_LISTED)) {
            return row;
        }
        let key = (row.meanings, row.meaning_shift, if counts_up { 0 } else { row.mask });
        let (values, value_mask) = *self.listed.entry(key).or_insert_with(|| {
            let value = |code: u64| {
                let meaning = self.meanings.get(self.meaning_of.all()[row.meanings as usize + code as usize]);
                let number = i16::try_from((code as i64).wrapping_mul(meaning.scale).wrapping_add(meaning.bias));
                number
                    .ok()
                    .filter(|_| meaning.literal == 0)
                    .map_or(ValueRow::default(), |number| ValueRow { tag: meaning.tag, number })
            };
            (self.values.run(&(0..=key.2).map(value).collect::<Vec<_>>()), key.2 as u16)
        });
        SlotRow { values, value_mask, ..row }
    }

    /// Packs a slot that syntax uses, with what `row` says about it.
    pub(super) fn slot(&mut self, id: Id<Slot>, row: SlotRow) -> u16 {
        let row = self.slot_row(id, row);
        self.slots.intern(row)
    }

    fn slot_row(&mut self, id: Id<Slot>, mut row: SlotRow) -> SlotRow {
        let slot = &self.bank.slots[id];
        let place = &self.bank.places[slot.place];
        (row.name, row.place) = (self.strings.add(&slot.name), self.place(slot.place));
        let may_be_direct = row.modifier_positions.iter().all(|&position| position < 64);
        let types = self.slot_types(slot, may_be_direct);
        let choices: Vec<SlotRow> =
            types.iter().map(|kind| self.with_plain(typed(row, place, kind, may_be_direct), kind)).collect();
        let Typing::Select(selector, _) = slot.typing else { return choices[0] };
        let choices: Vec<u16> = choices.into_iter().map(|choice| self.slots.intern(choice)).collect();
        let (selector, choices) = (self.functions.index(selector), self.lists.range(&choices));
        SlotRow { selector, choices, kind: self.union_type(&types), ..row }
    }

    /// Says so in `row` if its type is one range of codes that count up from zero.
    fn with_plain(&self, row: SlotRow, kind: &PackedType) -> SlotRow {
        let [only] = kind.segments[..] else { return row };
        let segment = self.segments.get(only);
        let meaning = self.meanings.get(segment.meaning);
        let counts_up =
            meaning.scale == 1 && segment.first == 0 && segment.code_step_mask == 0 && meaning.tag == segment.tag;
        match (i32::try_from(meaning.bias), u32::try_from(segment.last)) {
            (Ok(plain_bias), Ok(plain_last)) if counts_up && row.direct == 1 && row.modifier_mask == 0 => {
                SlotRow { plain_tag: meaning.tag, plain_bias, plain_last, ..row }
            }
            _ => row,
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
}

fn typed(mut row: SlotRow, place: &Place, kind: &PackedType, may_be_direct: bool) -> SlotRow {
    (row.kind, row.meanings, row.meaning_shift) = (kind.index, kind.meanings, kind.meaning_shift);
    if may_be_direct && Projection::direct(place) == Some(kind.projection) && !kind.verdicts.is_empty() {
        let position = place.runs.first().map_or(0, |run| run.position);
        (row.direct, row.shift, row.mask, row.hints) =
            (1 + position / 64, position % 64, kind.projection.highest, kind.hints);
        row.others = !(row.mask << row.shift);
    }
    row
}
