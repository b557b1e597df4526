//! Reads operands out of an instruction's bits.

use super::{
    Bits, Form, Id, Isa, Operand, Place, Role, Segment, SegmentList, SetIndex, Slot, Tag, ValueSet, less_often,
    low_bits,
};

/// A code, and the segment that gives it its meaning.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) code: u64,
    pub(crate) segment: Id<Segment>,
}

impl Isa {
    /// The code that `bits` hold at `place`.
    #[inline]
    pub(crate) fn code_at(self, place: Id<Place>, bits: &Bits) -> u64 {
        let places = &self.codec().places;
        let runs = places.list(place).iter();
        runs.fold(places.row(place).constant, |code, run| {
            code | (bits.field(run.position, run.len) as u64) << run.offset
        })
    }

    /// The value set that a slot has in the instruction with these bits.
    #[inline]
    pub(crate) fn value_set(self, slot: Id<Slot>, bits: &Bits) -> Option<Id<ValueSet>> {
        let slots = &self.codec().slots;
        let choice = slots.row(slot).selector.map_or(0, |selector| self.compute(selector, bits));
        slots.list(slot).get(usize::try_from(choice).ok()?).copied()
    }

    /// The kinds of value that a set has.
    #[inline(always)]
    pub(crate) fn kinds(self, set: Id<ValueSet>) -> &'static SegmentList {
        self.codec().segment_lists.row(self.codec().value_sets.row(set).segments)
    }

    /// The identifiers of the segments of a value set, in order.
    #[inline(always)]
    pub(crate) fn segment_ids(self, set: Id<ValueSet>) -> &'static [Id<Segment>] {
        self.codec().segment_lists.list(self.codec().value_sets.row(set).segments)
    }

    /// The shortcut into a set's segments.
    #[inline(always)]
    pub(crate) fn set_index(self, set: Id<ValueSet>) -> Option<&'static SetIndex> {
        self.codec().shortcuts.sets.get(self.codec().value_sets.row(set).segments.index())
    }

    /// The segments of a value set, in order.
    #[inline(always)]
    pub(crate) fn segments(self, set: Id<ValueSet>) -> impl ExactSizeIterator<Item = &'static Segment> + Clone {
        self.segment_ids(set).iter().map(move |&segment| self.codec().segments.row(segment))
    }

    /// What a slot holds, or `None` if its code is reserved.
    #[inline(never)]
    pub(crate) fn try_read(self, slot: Id<Slot>, bits: &Bits) -> Option<Reading> {
        let (codec, set) = (self.codec(), self.value_set(slot, bits)?);
        let code = match *codec.slots.row(slot) {
            Slot { formula: Some(formula), .. } => self.computed_code(formula, bits)?,
            Slot { place, .. } => self.code_at(place, bits),
        };
        let means = |&id: &Id<Segment>| codec.segments.row(id).role == Role::Both && codec.segments.row(id).holds(code);
        let guess = self.set_index(set).and_then(|index| codec.shortcuts.by_code(index, code));
        let segment = guess.filter(means).or_else(|| self.segment_ids(set).iter().copied().find(means))?;
        Some(Reading { code, segment })
    }

    /// What an operand of a valid instruction holds, and the bits of its modifiers, where a shortcut can tell.
    #[inline(always)]
    fn read_field(self, slot: Id<Slot>, bits: &Bits) -> Option<(Reading, u64)> {
        let shortcuts = &self.codec().shortcuts;
        let field = shortcuts.fields.get(slot.index())?;
        let code = field.read(bits);
        Some((Reading { code, segment: shortcuts.by_code(&field.index, code)? }, field.modifier_mask))
    }

    /// What an operand of a valid instruction holds.
    #[inline(always)]
    pub(crate) fn read(self, slot: Id<Slot>, bits: &Bits) -> Option<Reading> {
        self.read_field(slot, bits).map(|(reading, _)| reading).or_else(|| {
            less_often();
            self.try_read(slot, bits)
        })
    }

    /// The `size` bytes that start at `start`, as a number.
    #[inline]
    pub(crate) fn literal_at(self, bits: &Bits, start: u8, size: u8) -> u64 {
        let bytes = bits.0[usize::from(start).min(24)..].first_chunk().copied().unwrap_or_default();
        if self.codec().big_endian {
            u64::from_be_bytes(bytes) >> (64_u8.wrapping_sub(8 * size) & 63)
        } else {
            u64::from_le_bytes(bytes) & low_bits(8 * size)
        }
    }
}

impl Form {
    /// An operand of a valid instruction of this form.
    #[inline(always)]
    pub(crate) fn operand(self, slot: Id<Slot>, bits: &Bits) -> Operand {
        let quick = self.isa.read_field(slot, bits);
        if let Some((Reading { code, segment }, modifiers)) = quick {
            let segment = self.isa.codec().segments.row(segment);
            if (segment.tag.kind() != Tag::LITERAL) & (bits.part(0) & modifiers == 0) {
                return Operand::new(self.isa, segment.tag, segment.number(code));
            }
        }
        less_often();
        self.whole_operand(slot, bits)
    }

    /// The same, with its literal and its modifiers.
    #[inline(never)]
    fn whole_operand(self, slot: Id<Slot>, bits: &Bits) -> Operand {
        let Some(Reading { code, segment }) = self.isa.read(slot, bits) else { return Operand::ABSENT };
        let (codec, segment) = (self.isa.codec(), self.isa.codec().segments.row(segment));
        let number = match segment.literal() {
            Some(literal) => self.isa.literal_at(bits, self.layout().size, literal.size) as i64,
            None => segment.number(code),
        };
        let flags = codec.slots.row(slot).modifiers.map(|(flag, position)| flag * u8::from(bits.get(position)));
        let modifiers = flags.into_iter().fold(segment.tag.modifiers(), |all, flag| all | flag);
        Operand::new(self.isa, segment.tag.with_modifiers(modifiers), number)
    }
}
