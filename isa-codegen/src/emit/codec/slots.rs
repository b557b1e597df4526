//! Packs places and slots.

use std::rc::Rc;

use super::{BankPacker, stretches::Projection, types::PackedType};
use crate::{
    model::{Access, Id, Operand, Place, Slot, Type, Typing},
    support::rows::{Hints, MeaningRow, PlaceRow, ReaderRow, RunRow, SlotRow, ValueRow, WriterRow, access, tag},
};

/// The longest list of values.
const MOST_LISTED: usize = 512;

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

    pub(super) fn operand(&mut self, operand: &Operand) -> ReaderRow {
        if let Some(&reader) = self.packed_operands.get(operand) {
            return reader;
        }
        let (read, written) = (self.access(operand.read), self.access(operand.written));
        let mut row = SlotRow { read, written, has_default: operand.has_default.into(), ..SlotRow::default() };
        for (lane, &(modifier, position)) in operand.modifiers.iter().enumerate() {
            (row.modifier_flags[lane], row.modifier_positions[lane]) = (1 << modifier.index(), position);
            row.modifier_mask |= 1_u64.checked_shl(position.into()).unwrap_or(0);
        }
        let row = self.slot_row(operand.slot, row);
        let reader = self.reader(row);
        self.packed_operands.insert(operand.clone(), reader);
        reader
    }

    /// Packs an operand's slot. Its values are listed if it is direct in the first eight bytes.
    fn reader(&mut self, row: SlotRow) -> ReaderRow {
        let SlotRow { shift, modifier_mask, meanings, meaning_shift, .. } = row;
        let (slot, count) = (self.slots.intern(row), (row.mask >> meaning_shift) as usize + 1);
        if row.direct != 1 || row.mask >> 31 != 0 || count > MOST_LISTED {
            return ReaderRow { slot, ..ReaderRow::default() };
        }
        let values = *self.listed.entry((meanings, meaning_shift, count)).or_insert_with(|| {
            let value = |(&meaning, code): (&u16, i64)| {
                let MeaningRow { tag, scale, bias, literal_size, .. } = self.meanings.get(meaning);
                let is_linear = (scale == 1 || meaning_shift == 0)
                    && (literal_size == 0 || (tag, literal_size) == (tag::LITERAL, 4));
                let bias = i32::try_from(code.wrapping_mul(scale - 1).wrapping_add(bias)).ok().filter(|_| is_linear);
                bias.map_or(ValueRow::default(), |bias| ValueRow { tag, bias })
            };
            let table = &self.meaning_of.all()[meanings as usize..][..count];
            self.values.run(&table.iter().zip(0..).map(value).collect::<Vec<_>>())
        });
        ReaderRow { shift, modifier_mask, mask: row.mask as u32, values, value_shift: meaning_shift, slot }
    }

    /// What stores the operand that `reader` reads.
    pub(super) fn writer(&self, ReaderRow { slot, .. }: ReaderRow) -> WriterRow {
        match self.slots.get(slot) {
            SlotRow { direct: 1, shift, others, hints, .. } => WriterRow { shift, others, hints, slot },
            _ => WriterRow { slot, ..WriterRow::default() },
        }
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
    (row.kind, row.meanings, row.meaning_shift) = (kind.index, kind.meanings, kind.meaning_shift);
    if may_be_direct && Projection::direct(place) == Some(kind.projection) && !kind.verdicts.is_empty() {
        let position = place.runs.first().map_or(0, |run| run.position);
        (row.direct, row.shift, row.mask, row.hints) =
            (1 + position / 64, position % 64, kind.projection.highest, kind.hints);
        row.others = !(row.mask << row.shift);
    }
    row
}
