//! Reads operands out of an instruction's bits.

use super::{
    Bits, Form, Id, Isa, Operand, Place, Role, Segment, SegmentList, SetIndex, Slot, ValueSet, less_often, low_bits,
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

    /// What an operand of a valid instruction holds.
    #[inline(always)]
    pub(crate) fn read(self, slot: Id<Slot>, bits: &Bits) -> Option<Reading> {
        if let Some((code, segment)) = self.read_field(slot, bits) {
            return Some(Reading { code, segment });
        }
        less_often();
        self.try_read(slot, bits)
    }

    /// The `size` bytes that start at `start`, as a number.
    #[inline]
    pub(crate) fn literal_at(self, bits: &Bits, start: u8, size: u8) -> u64 {
        // A load across two parts would have to wait for the stores that have just written them.
        let part = usize::from(start / 8);
        let bytes = ((u128::from(bits.part(part + 1)) << 64 | u128::from(bits.part(part))) >> (start % 8 * 8)) as u64;
        if self.codec().big_endian {
            bytes.swap_bytes() >> (64_u8.wrapping_sub(8 * size) & 63)
        } else {
            bytes & low_bits(8 * size)
        }
    }
}

impl Form {
    /// An operand of a valid instruction of this form.
    #[inline(always)]
    pub(crate) fn operand(self, slot: Id<Slot>, bits: &Bits) -> Operand {
        let [first, second, third] = bits.instruction_parts();
        self.isa.plain_operand(slot, first).unwrap_or_else(|| {
            less_often();
            self.whole_operand(slot, first, second, third)
        })
    }

    /// The same, with its literal and its modifiers. It takes the parts one by one, so that callers need not keep them
    /// in memory.
    #[inline(never)]
    fn whole_operand(self, slot: Id<Slot>, first: u64, second: u64, third: u64) -> Operand {
        let bits = &Bits::of_instruction([first, second, third]);
        let Some(Reading { code, segment }) = self.isa.read(slot, bits) else { return Operand::ABSENT };
        let (codec, segment) = (self.isa.codec(), self.isa.codec().segments.row(segment));
        let number = match segment.literal() {
            Some(literal) => self.isa.literal_at(bits, self.layout().size, literal.size) as i64,
            None => segment.number(code),
        };
        let flags = codec.slots.row(slot).modifier_bits().map(|(flag, position)| flag * u8::from(bits.get(position)));
        let modifiers = flags.fold(segment.tag.modifiers(), |all, flag| all | flag);
        Operand::new(self.isa, segment.tag.with_modifiers(modifiers), number)
    }
}
