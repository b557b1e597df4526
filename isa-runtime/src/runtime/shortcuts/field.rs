//! A shortcut that reads and stores an operand with a few shifts, and without a search.

use super::{
    Bits, Encoder, Form, FormRow, Id, Isa, Operand, Pattern, Place, Run, Segment, SetIndex, Slot, Table, Tag, ValueSet,
    low_bits,
};

/// A slot with one value set, whose code of up to 32 bits lies in at most two runs of one part.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    part: u8,
    /// For each run, how far it lies to the left of its bits of the code, and those bits.
    rotations: [u8; 2],
    masks: [u32; 2],
    pub(crate) index: SetIndex,
    /// The bits of its modifiers, which lie in the first part.
    pub(crate) modifier_mask: u64,
}

impl Field {
    /// Stands for a slot that is not so simple. Its index finds nothing.
    pub const NONE: Self = Self { part: 0, rotations: [0; 2], masks: [0; 2], index: SetIndex::NONE, modifier_mask: 0 };

    const fn new(slot: &Slot, place: &Place, runs: &[Run], index: SetIndex) -> Self {
        let is_plain = slot.selector.is_none() && slot.formula.is_none();
        if !is_plain || place.constant != 0 || place.stored > u32::MAX as u64 || runs.len() > 2 {
            return Self::NONE;
        }
        let (mut field, mut next) = (Self { index, ..Self::NONE }, 0);
        while next < runs.len() {
            let Run { position, offset, len } = runs[next];
            if next > 0 && (position / 64 != field.part || field.masks[0] as u64 & low_bits(len) << offset != 0) {
                return Self::NONE;
            }
            field.part = position / 64;
            (field.rotations[next], field.masks[next]) =
                (position.wrapping_sub(offset) % 64, (low_bits(len) << offset) as u32);
            next += 1;
        }
        let mut modifiers = slot.modifiers.as_slice();
        while let [(1.., position), rest @ ..] = modifiers {
            if *position >= 64 {
                return Self::NONE;
            }
            (field.modifier_mask, modifiers) = (field.modifier_mask | 1 << *position, rest);
        }
        field
    }

    #[inline(always)]
    pub(crate) fn read(&self, bits: &Bits) -> u64 {
        let part = bits.part(self.part.into());
        let run = |run: usize| part.rotate_right(self.rotations[run].into()) as u32 & self.masks[run];
        (run(0) | run(1)).into()
    }

    /// Where the bits of `code` lie in the part.
    #[inline(always)]
    fn spread(&self, code: u32) -> u64 {
        let run = |run: usize| u64::from(code & self.masks[run]).rotate_left(self.rotations[run].into());
        run(0) | run(1)
    }
}

/// Fills `fields` with one for each of `slots`. `indexes` has one for each list of segments.
pub const fn fill_fields(
    slots: &Table<Slot, Id<ValueSet>>,
    places: &Table<Place, Run>,
    sets: &[ValueSet],
    indexes: &[SetIndex],
    fields: &mut [Field],
) {
    let mut next = 0;
    while next < fields.len() {
        if let (slot, [set]) = (&slots.rows[next], slots.list_at(next)) {
            fields[next] = Field::new(
                slot,
                places.row(slot.place),
                places.list(slot.place),
                indexes[sets[set.index()].segments.index()],
            );
        }
        next += 1;
    }
}

impl Isa {
    /// The bits that give a slot exactly this value, and the bits of its modifiers, where the shortcut finds them.
    #[inline(always)]
    pub(crate) fn pattern_for(self, slot: Id<Slot>, Operand { tag, number, .. }: Operand) -> Option<(Pattern, u64)> {
        let codec = self.codec();
        let field = codec.shortcuts.fields.get(slot.index())?;
        let segment: &Segment = codec.segments.row(codec.shortcuts.by_value(&field.index, tag, number)?);
        let code = segment.code(tag, number)?;
        let is_whole = code & !u64::from(field.masks[0] | field.masks[1]) == 0;
        // A literal needs bytes of its own, and a modifier may have a bit of its own.
        let is_all = (tag != Tag::LITERAL) & (tag.modifiers() == 0);
        let pattern = Pattern { part: field.part, mask: field.spread(u32::MAX), value: field.spread(code as u32) };
        (is_whole & is_all).then_some((pattern, field.modifier_mask))
    }
}

impl Form {
    /// The bits of the instruction with these operands. `None` leaves it to the rule to say what is wrong.
    #[inline(always)]
    pub(crate) fn store_by_shortcuts(self, row: &FormRow, operands: &[Operand]) -> Option<Bits> {
        let (mut head, mut known, mut conflicts, mut missed) = (row.head, 0, 0, 0);
        for (index, (&slot, &operand)) in self.slots().iter().zip(operands).enumerate() {
            match self.isa.pattern_for(slot, operand) {
                Some((Pattern { part: 0, mask, value }, modifiers)) if mask & modifiers == 0 => {
                    let changed = (head ^ value) & (mask | modifiers);
                    (head, conflicts, known) = (head ^ changed, conflicts | changed & known, known | mask | modifiers);
                }
                _ => missed |= 1 << (index & 63),
            }
        }
        let layout = self.layout();
        let bits = Bits::of_instruction([head, layout.tail[0], layout.tail[1]]);
        if missed == 0 {
            return (conflicts == 0).then_some(bits);
        }
        let mut encoder =
            Encoder { isa: self.isa, bits, known: Bits::of_instruction([known, 0, 0]), size: layout.size };
        (conflicts == 0 && self.store(&mut encoder, operands, missed).is_ok()).then_some(encoder.bits)
    }
}
