//! A shortcut that reads and stores an operand with a few shifts, and without a search.

use super::{
    Bits, FIELD_RUNS, Id, Isa, Linear, Operand, Pattern, Place, Run, Segment, SegmentList, SetIndex, Slot, Table, Tag,
    USUAL_RUNS, ValueSet, less_often, low_bits,
};

/// A slot with one value set, whose code of up to 32 bits is a few runs of one part.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    values: Values,
    index: SetIndex,
    /// The bits of the code that each run holds, and how far right the part is rotated to bring them there.
    masks: [u32; FIELD_RUNS],
    rotations: [u8; FIELD_RUNS],
    part: u8,
}

/// How a field's codes get their values.
#[derive(Clone, Copy, Debug)]
enum Values {
    /// By arithmetic. The field lies in the first part, and has no modifiers.
    Linear(Linear),
    /// By the index. These bits of the first part hold its modifiers; as bytes, they keep a field small.
    Indexed([u8; 8]),
}

impl Field {
    /// Stands for a slot that is not so simple. Its index finds nothing.
    pub const NONE: Self = Self {
        values: Values::Indexed([0; 8]),
        index: SetIndex::NONE,
        masks: [0; FIELD_RUNS],
        rotations: [0; FIELD_RUNS],
        part: 0,
    };

    const fn new(slot: &Slot, place: &Place, runs: &[Run], index: SetIndex, line: Option<Linear>) -> Self {
        // With one run, nothing checks that a code has no other bits.
        let is_gathered = runs.len() <= FIELD_RUNS && (FIELD_RUNS > 1 || matches!(runs, [] | [Run { offset: 0, .. }]));
        if place.constant != 0 || !is_gathered || place.stored > u32::MAX as u64 {
            return Self::NONE;
        }
        let (mut field, mut next, mut of_code, mut of_part) = (Self { index, ..Self::NONE }, 0, 0, 0);
        while next < runs.len() {
            let Run { position, offset, len } = runs[next];
            let (mask, rotation) = (low_bits(len) << offset, position.wrapping_sub(offset) % 64);
            let stored = mask.rotate_left(rotation as u32);
            if position / 64 != runs[0].position / 64 || mask & of_code | stored & of_part != 0 {
                return Self::NONE;
            }
            (field.masks[next], field.rotations[next], field.part) = (mask as u32, rotation, position / 64);
            (next, of_code, of_part) = (next + 1, of_code | mask, of_part | stored);
        }
        let (mut modifiers, mut of_modifiers) = (slot.modifiers.as_slice(), 0_u64);
        while let [(1.., position), rest @ ..] = modifiers {
            if *position >= 64 || field.part == 0 && of_part & 1 << *position != 0 {
                return Self::NONE;
            }
            (of_modifiers, modifiers) = (of_modifiers | 1 << *position, rest);
        }
        field.values = match line {
            Some(line) if field.part == 0 && of_modifiers == 0 => Values::Linear(line),
            _ => Values::Indexed(of_modifiers.to_le_bytes()),
        };
        field
    }

    #[inline(always)]
    fn has_more_runs(&self) -> bool {
        self.masks.get(USUAL_RUNS).is_some_and(|&mask| mask != 0)
    }

    #[inline(always)]
    #[allow(clippy::reversed_empty_ranges, reason = "in some instruction sets all runs are usual")]
    fn read(&self, part: u64) -> u32 {
        let run = |code, run: usize| code | part.rotate_right(self.rotations[run].into()) as u32 & self.masks[run];
        let mut code = 0;
        for next in 0..USUAL_RUNS {
            code = run(code, next);
        }
        if self.has_more_runs() {
            less_often();
            for next in USUAL_RUNS..FIELD_RUNS {
                code = run(code, next);
            }
        }
        code
    }

    /// The bits that hold `code`, if it has no others.
    #[inline(always)]
    fn pattern(&self, code: u64) -> Option<Pattern> {
        let (mut pattern, mut rest) = (Pattern { part: self.part, mask: 0, value: 0 }, code);
        for run in 0..FIELD_RUNS {
            if run == USUAL_RUNS && !self.has_more_runs() {
                break;
            }
            let (mask, rotation) = (u64::from(self.masks[run]), self.rotations[run].into());
            let own = if FIELD_RUNS == 1 { code } else { code & mask };
            pattern.mask |= mask.rotate_left(rotation);
            pattern.value |= own.rotate_left(rotation);
            rest ^= own;
        }
        (rest == 0).then_some(pattern)
    }
}

/// Fills `fields` with one for each of `slots`. `indexes` has one for each of `lists`.
pub const fn fill_fields(
    slots: &Table<Slot, Id<ValueSet>>,
    places: &Table<Place, Run>,
    sets: &[ValueSet],
    (lists, segments): (&Table<SegmentList, Id<Segment>>, &[Segment]),
    indexes: &[SetIndex],
    fields: &mut [Field],
) {
    let (mut next, count) = (0, fields.len());
    while next < count {
        let (start, end) = slots.bounds.range(next);
        if let (slot @ Slot { selector: None, formula: None, .. }, 1) = (&slots.rows[next], end - start) {
            let (place, list) = (places.row(slot.place), sets[slots.items[start].index()].segments);
            let is_mixed = lists.row(list).kinds.count_ones() > 2 || place.stored > u32::MAX as u64;
            let line = if is_mixed { None } else { Linear::of(segments, lists.list(list), place.stored as u32) };
            fields[next] = Field::new(slot, place, places.list(slot.place), indexes[list.index()], line);
        }
        next += 1;
    }
}

impl Isa {
    /// A slot's code, and the first segment that holds it if any does. Otherwise that may be any.
    #[inline(always)]
    pub(crate) fn read_field(self, slot: Id<Slot>, bits: &Bits) -> Option<(u64, Id<Segment>)> {
        let (codec, field) = (self.codec(), self.codec().shortcuts.fields.get(slot.index())?);
        let code = field.read(bits.part(field.part.into())).into();
        let id = codec.shortcuts.by_code(&field.index, code);
        codec.segments.get(id).and(id).map(|id| (code, id))
    }

    /// An operand of a valid instruction, if it lies in these first eight bytes, is no literal and has no modifier bit.
    #[inline(always)]
    pub(crate) fn plain_operand(self, slot: Id<Slot>, head: u64) -> Option<Operand> {
        let (codec, field) = (self.codec(), self.codec().shortcuts.fields.get(slot.index())?);
        let code = field.read(head);
        let (tag, number) = match &field.values {
            Values::Linear(line) => line.value(code),
            Values::Indexed(modifiers) => {
                let segment = codec.segments.get(codec.shortcuts.by_code(&field.index, code.into()))?;
                let is_modified = !codec.modifiers.is_empty() && head & u64::from_le_bytes(*modifiers) != 0;
                if field.part != 0 || codec.has_literals && segment.tag.is_literal() || is_modified {
                    return None;
                }
                (segment.tag, segment.number(code.into()))
            }
        };
        Some(Operand::new(self, tag, number))
    }

    /// The bits that give a slot exactly this value, and the bits of its modifiers, where the shortcut finds them. They
    /// are valid, and call for no literal.
    #[inline(always)]
    pub(crate) fn pattern_for(self, slot: Id<Slot>, Operand { tag, number, .. }: Operand) -> Option<(Pattern, u64)> {
        let (codec, field) = (self.codec(), self.codec().shortcuts.fields.get(slot.index())?);
        let modifiers = match &field.values {
            Values::Linear(line) => match line.code(tag, number) {
                Some(code) => return Some((Pattern { part: 0, ..field.pattern(code)? }, 0)),
                None => 0,
            },
            Values::Indexed(modifiers) => u64::from_le_bytes(*modifiers),
        };
        let segment = codec.segments.get(codec.shortcuts.by_value(&field.index, tag, number))?;
        if tag != segment.tag || tag == Tag::LITERAL {
            return None;
        }
        Some((field.pattern(segment.code_for(number)?)?, modifiers))
    }

    /// The same for a [literal](super::Value::Literal), with its size.
    #[inline(always)]
    pub(crate) fn pattern_for_literal(self, slot: Id<Slot>, operand: Operand) -> Option<(Pattern, u64, u8)> {
        let (codec, field) = (self.codec(), self.codec().shortcuts.fields.get(slot.index())?);
        let Values::Indexed(modifiers) = field.values else { return None };
        let id = codec.shortcuts.by_value(&field.index, Tag::LITERAL, 0).filter(|_| operand.tag == Tag::LITERAL);
        let segment = codec.segments.get(id)?;
        let size = segment.literal().filter(|literal| operand.number as u64 <= low_bits(8 * literal.size))?.size;
        let is_meant = codec.shortcuts.by_code(&field.index, segment.first) == id;
        Some((field.pattern(segment.first).filter(|_| is_meant)?, u64::from_le_bytes(modifiers), size))
    }
}
