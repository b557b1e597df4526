//! A shortcut that reads and stores an operand with a few shifts, and without a search.

use super::{
    Bits, Encoder, Form, FormRow, Id, Isa, Operand, Pattern, Place, Run, Segment, SetIndex, Slot, Table, Tag, ValueSet,
};

/// A slot with one value set, whose code of up to 32 bits is one run.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    position: u8,
    mask: u32,
    pub(crate) index: SetIndex,
    /// The bits of its modifiers, which lie in the first part.
    pub(crate) modifier_mask: u64,
}

impl Field {
    /// Stands for a slot that is not so simple. Its index finds nothing.
    pub const NONE: Self = Self { position: 0, mask: 0, index: SetIndex::NONE, modifier_mask: 0 };

    const fn new(slot: &Slot, place: &Place, runs: &[Run], index: SetIndex) -> Self {
        let mut field = match *runs {
            _ if slot.selector.is_some() || slot.formula.is_some() || place.constant != 0 => return Self::NONE,
            [] => Self { index, ..Self::NONE },
            [Run { position, offset: 0, len: ..=32 }] => {
                Self { position, mask: place.stored as u32, index, modifier_mask: 0 }
            }
            _ => return Self::NONE,
        };
        let mut modifiers = slot.modifiers.as_slice();
        while let [(1.., position), rest @ ..] = modifiers {
            if *position >= 64 || (field.position < 64 && (field.mask as u64) << field.position & 1 << *position != 0) {
                return Self::NONE;
            }
            (field.modifier_mask, modifiers) = (field.modifier_mask | 1 << *position, rest);
        }
        field
    }

    #[inline(always)]
    pub(crate) fn read(&self, bits: &Bits) -> u64 {
        ((bits.part((self.position >> 6).into()) >> (self.position & 63)) as u32 & self.mask).into()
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
        let (part, shift) = (field.position >> 6, field.position & 63);
        let pattern = Pattern { part, mask: u64::from(field.mask) << shift, value: code << shift };
        // A literal needs bytes of its own, and a modifier may have a bit of its own.
        (tag != Tag::LITERAL && tag.modifiers() == 0).then_some((pattern, field.modifier_mask))
    }
}

impl Form {
    /// The bits of the instruction with these operands. `None` leaves it to the rule to say what is wrong.
    #[inline(always)]
    pub(crate) fn store_by_shortcuts(self, row: &FormRow, operands: &[Operand]) -> Option<Bits> {
        let (mut head, mut known, mut conflicts, mut missed) = (row.head, 0, 0, 0);
        for (index, (&slot, &operand)) in self.slots().iter().zip(operands).enumerate() {
            match self.isa.pattern_for(slot, operand) {
                Some((Pattern { part: 0, mask, value }, modifiers)) => {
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
