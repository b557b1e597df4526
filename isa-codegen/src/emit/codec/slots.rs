//! Packs places and slots.

use std::rc::Rc;

use super::{BankPacker, stretches::Projection, types::PackedType};
use crate::{
    model::{Id, Operand, Place, Slot, Type, Typing},
    support::rows::{Hints, PlaceRow, ReaderRow, RunRow, SlotRow, USUAL_LITERAL, WriterRow, tag},
};

impl BankPacker<'_> {
    pub(super) fn place(&mut self, id: Id<Place>) -> u16 {
        let place = &self.bank.places[id];
        let runs: Vec<RunRow> =
            place.runs.iter().map(|run| RunRow { position: run.position, offset: run.offset, len: run.len }).collect();
        let runs = self.runs.range(&runs);
        self.places.intern(PlaceRow { runs, stored: place.stored(), constant: place.constant })
    }

    /// Packs an operand's slot, and gives its reader for instructions of `size` bytes.
    pub(super) fn operand(&mut self, operand: &Operand, size: u8) -> ReaderRow {
        let slot = self.operand_slot(operand);
        let bit = |&(_, position): &(_, u8)| 1_u64.checked_shl(position.into());
        match operand.modifiers.iter().map(bit).sum() {
            Some(modifier_mask) => ReaderRow {
                slot,
                modifier_mask,
                modifiers: self.slots.get(slot).modifiers,
                ..self.listing(operand.slot, size)
            },
            None => ReaderRow { slot, ..ReaderRow::default() },
        }
    }

    pub(super) fn operand_slot(&mut self, operand: &Operand) -> u16 {
        if let Some(&slot) = self.packed_operands.get(operand) {
            return slot;
        }
        let (read, written) = (self.access(operand.read), self.access(operand.written));
        let mut row = SlotRow { read, written, has_default: operand.has_default.into(), ..SlotRow::default() };
        for (lane, &(modifier, position)) in operand.modifiers.iter().enumerate() {
            (row.modifiers.flags[lane], row.modifiers.positions[lane]) = (1 << modifier.index(), position);
        }
        let slot = self.slot(operand.slot, row);
        self.packed_operands.insert(operand.clone(), slot);
        slot
    }

    /// What stores the operand in `slot`, which shares no bit with another, in instructions of `size` bytes.
    pub(super) fn writer(&self, slot: u16, size: u8) -> WriterRow {
        let SlotRow { direct: 1, shift, others, hints, kind, .. } = self.slots.get(slot) else {
            return WriterRow::default();
        };
        let literal = self.segments.get(self.types.get(kind).literal);
        let is_usual = literal.tag == tag::LITERAL && self.meanings.get(literal.meaning).literal_size == USUAL_LITERAL;
        let literal_code = u16::try_from(literal.first + 1).ok().filter(|_| is_usual && size <= 16 - USUAL_LITERAL);
        WriterRow { shift, others, hints, literal_code: literal_code.unwrap_or(0) }
    }

    /// Packs a slot, with what `row` says about it.
    pub(super) fn slot(&mut self, id: Id<Slot>, mut row: SlotRow) -> u16 {
        let slot = &self.bank.slots[id];
        let place = &self.bank.places[slot.place];
        (row.name, row.place) = (self.strings.add(&slot.name), self.place(slot.place));
        let may_be_direct = row.modifiers.positions.iter().all(|&position| position < 64);
        let types = self.slot_types(slot, may_be_direct);
        let choices: Vec<SlotRow> =
            types.iter().map(|kind| self.with_plain(typed(row, place, kind, may_be_direct), kind)).collect();
        let Typing::Select(selector, _) = slot.typing else { return self.slots.intern(choices[0]) };
        let choices: Vec<u16> = choices.into_iter().map(|choice| self.slots.intern(choice)).collect();
        let (selector, choices) = (self.functions.index(selector), self.lists.range(&choices));
        let kind = self.union_type(&types);
        self.slots.intern(SlotRow { selector, choices, kind, ..row })
    }

    /// Says so in `row` if its type is one range of codes that count up from zero.
    fn with_plain(&self, row: SlotRow, kind: &PackedType) -> SlotRow {
        let [only] = kind.segments[..] else { return row };
        let segment = self.segments.get(only);
        let meaning = self.meanings.get(segment.meaning);
        let counts_up =
            meaning.scale == 1 && segment.first == 0 && segment.code_step_mask == 0 && meaning.tag == segment.tag;
        match (i32::try_from(meaning.bias), u32::try_from(segment.last)) {
            (Ok(plain_bias), Ok(plain_last)) if counts_up && row.direct != 0 => {
                SlotRow { hints: Hints { plain_tag: meaning.tag, plain_bias, plain_last, ..row.hints }, ..row }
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
    (row.kind, row.meanings, row.meaning_shift, row.hints) =
        (kind.index, kind.meanings, kind.meaning_shift, kind.hints);
    if may_be_direct && Projection::direct(place) == Some(kind.projection) && !kind.verdicts.is_empty() {
        let position = place.runs.first().map_or(0, |run| run.position);
        (row.direct, row.shift, row.mask) = (1 + position / 64, position % 64, kind.projection.highest);
        row.others = !(row.mask << row.shift);
    }
    row
}
