//! Stores operands in an instruction's bits.

use super::{
    Bits, Detail, Id, Isa, Literal, Misfit, Operand, Pattern, Place, Segment, Slot, Tag, ValueSet, fits, low_bits,
    round_float, sign_extend,
};

/// An instruction that is being put together.
#[derive(Clone, Copy)]
pub(crate) struct Encoder {
    pub(crate) isa: Isa,
    pub(crate) bits: Bits,
    /// The bits that have been stored. Storing one again with another value is a conflict.
    pub(crate) known: Bits,
    /// The size of the fixed part, in bytes.
    pub(crate) size: u8,
    /// Whether to work out why a value does not fit.
    pub(crate) explains: bool,
}

/// A code, with the size and the bits of the literal that goes with it.
#[derive(Clone, Copy)]
struct Coded {
    code: u64,
    literal_size: u8,
    literal: u64,
}

impl Coded {
    fn inline(code: u64) -> Self {
        Self { code, literal_size: 0, literal: 0 }
    }
}

impl Encoder {
    #[inline(always)]
    pub(crate) fn new(isa: Isa, bits: Bits, size: u8) -> Self {
        Self { isa, bits, known: Bits::ZERO, size, explains: true }
    }

    /// Stores a pattern.
    #[inline(always)]
    pub(crate) fn put(&mut self, Pattern { part, mask, value }: Pattern) -> Result<(), Misfit> {
        let (old, known) = (self.bits.part(part.into()), self.known.part(part.into()));
        let changed = (old ^ value) & mask;
        self.bits.set_part(part.into(), old ^ changed);
        self.known.set_part(part.into(), known | mask);
        if changed & known == 0 { Ok(()) } else { Err(Misfit::Conflict) }
    }

    /// Stores the low `len` bits of `value` at `position`, within one part.
    #[inline(always)]
    fn put_at(&mut self, position: u8, len: u8, value: u64) -> Result<(), Misfit> {
        let shift = position & 63;
        self.put(Pattern { part: position >> 6, mask: low_bits(len) << shift, value: value << shift })
    }

    /// Stores `code` at `place`.
    pub(crate) fn store_code(&mut self, place: Id<Place>, code: u64) -> Result<(), Misfit> {
        let places = &self.isa.codec().places;
        if code & !places.row(place).stored != places.row(place).constant {
            return Err(Misfit::Unencodable);
        }
        places.list(place).iter().try_for_each(|run| self.put_at(run.position, run.len, code >> run.offset))
    }

    /// Stores `operand` with all its modifiers. What selects the slot's value set must have been stored.
    #[inline]
    pub(crate) fn store_operand(&mut self, slot: Id<Slot>, mut operand: Operand) -> Result<(), Misfit> {
        for (flag, position) in self.isa.codec().slots.row(slot).modifier_bits() {
            self.put_at(position, 1, u64::from(operand.tag.modifiers() & flag != 0))?;
            operand.tag = operand.tag.with_modifiers(operand.tag.modifiers() & !flag);
        }
        match self.isa.pattern_for(slot, operand) {
            Some((pattern, _)) => self.put(pattern),
            None => self.store(slot, operand, false),
        }
    }

    /// Stores the value of `operand`, with the modifiers that its code carries. With `as_literal`, a number becomes a
    /// literal even if it has a code of its own.
    #[inline(never)]
    pub(crate) fn store(&mut self, slot: Id<Slot>, operand: Operand, as_literal: bool) -> Result<(), Misfit> {
        let (isa, set) = (self.isa, self.isa.value_set(slot, &self.bits).ok_or(Misfit::Unencodable)?);
        let cause = || if self.explains { isa.misfit(set, operand) } else { Misfit::Unencodable };
        let coded = isa.coded(set, operand, as_literal).ok_or_else(cause)?;
        let &Slot { place, formula, .. } = isa.codec().slots.row(slot);
        let code = formula.map_or(Ok(coded.code), |formula| self.invert(formula, place, coded.code))?;
        self.store_code(place, code)?;
        if coded.literal_size == 0 {
            return Ok(());
        }
        let [masks, values] =
            [u64::MAX, coded.literal].map(|bits| isa.with_literal([0; 3], self.size, (coded.literal_size, bits)));
        let mut parts = (0..).zip(masks.into_iter().zip(values));
        parts
            .try_for_each(|(part, (mask, value))| self.put(Pattern { part, mask, value }))
            .or(Err(Misfit::SecondLiteral))
    }
}

impl Isa {
    /// `parts`, which end with zeros from the byte `start`, with a literal of some size there.
    #[inline(always)]
    pub(crate) fn with_literal(self, parts: [u64; 3], start: u8, (size, bits): (u8, u64)) -> [u64; 3] {
        let swapped = bits.swap_bytes() >> (64_u8.wrapping_sub(8 * size) & 63);
        let bytes = if self.codec().big_endian { swapped } else { bits & low_bits(8 * size) };
        let moved = u128::from(bytes) << (start % 8 * 8);
        let (low, high) = (moved as u64, (moved >> 64) as u64);
        let added = match start / 8 {
            0 => [low, high, 0],
            1 => [0, low, high],
            _ => [0, 0, low],
        };
        [parts[0] | added[0], parts[1] | added[1], parts[2] | added[2]]
    }

    /// The width of the constants that a value set supplies, where the description gives one.
    pub(crate) fn constant_width(self, set: Id<ValueSet>) -> Option<u8> {
        let row = self.codec().value_sets.row(set);
        let data = row.value_type.map_or(0, |id| self.codec().value_types[id.index()].width.min(64) as u8);
        [data, row.pattern_width].into_iter().filter(|&width| width != 0).min()
    }

    /// Whether zeros extend the literal to the operand's width, so that it cannot hold a negative number.
    pub(crate) fn is_zero_extended(self, set: Id<ValueSet>, literal: &Literal) -> bool {
        let widest_literal = || self.segments(set).filter_map(Segment::literal).map(|other| other.stored).max();
        let width = || self.constant_width(set).or_else(widest_literal);
        !literal.signed && literal.shift == 0 && width().is_some_and(|width| literal.stored < width)
    }

    /// The first segment that can have a value, where a shortcut knows it.
    #[inline(always)]
    fn likely_segment(self, set: Id<ValueSet>, tag: Tag, number: i64) -> Option<&'static Segment> {
        Some(self.codec().segments.row(self.codec().shortcuts.by_value(self.set_index(set)?, tag, number)?))
    }

    /// The code of the first segment that has exactly this value.
    pub(crate) fn exact_code(self, set: Id<ValueSet>, tag: Tag, number: i64) -> Option<u64> {
        let likely = self.likely_segment(set, tag, number).and_then(|segment| segment.code(tag, number));
        likely.or_else(|| self.segments(set).find_map(|segment| segment.code(tag, number)))
    }

    #[inline]
    fn coded(self, set: Id<ValueSet>, operand: Operand, as_literal: bool) -> Option<Coded> {
        let (row, Operand { tag, number, .. }) = (self.kinds(set), operand);
        match tag.kind() {
            Tag::LITERAL => self.literal_code(set, operand, true),
            Tag::INT | Tag::FLOAT if as_literal && row.has(Tag::LITERAL) && !row.has(Tag::RAW) => {
                self.literal_code(set, operand, true)
            }
            Tag::INT | Tag::FLOAT => {
                let as_raw = || self.exact_code(set, tag.with_kind(Tag::RAW), number);
                match self.inline_code(set, tag, number) {
                    Some(code) => Some(Coded::inline(code)),
                    None if tag.kind() == Tag::INT && row.has(Tag::RAW) => as_raw().map(Coded::inline),
                    None => self.literal_code(set, operand, false),
                }
            }
            _ => self.exact_code(set, tag, number).map(Coded::inline),
        }
    }

    /// The code of its own that a number has: by its value, or else by its bit pattern.
    pub(crate) fn inline_code(self, set: Id<ValueSet>, tag: Tag, number: i64) -> Option<u64> {
        let row = self.codec().value_sets.row(set);
        let width = row.pattern_width;
        let pattern = match tag.kind() {
            _ if width == 0 => return self.exact_code(set, tag, number),
            Tag::INT => fits(number, width).then_some(number as u64 & low_bits(width)),
            _ => row.floats.and_then(|format| round_float(f64::from_bits(number as u64), format)),
        };
        let (int, float) = (tag.with_kind(Tag::INT), tag.with_kind(Tag::FLOAT));
        let mut alike = None;
        for segment in self.segments(set) {
            if segment.tag == float {
                if tag == float && segment.code_for(number).is_some() {
                    return segment.code_for(number);
                }
                let is_alike = matches!(segment.detail, Detail::Float(own) if Some(u64::from_le_bytes(own)) == pattern);
                alike = alike.or(is_alike.then_some(segment.first));
            } else if segment.tag == int {
                if let Some(code) = segment.code(tag, number) {
                    return Some(code);
                }
                // The number itself has just been tried.
                let code = |other: i64| (other != number || tag != int).then(|| segment.code(int, other))?;
                alike = alike.or_else(|| code(sign_extend(pattern?, width)).or_else(|| code(pattern? as i64)));
            }
        }
        alike
    }

    /// Stores a number in the first literal that can hold it. Unless `forced`, a literal of another size may suit it
    /// better, and what is left of it may turn out to have a code of its own.
    fn literal_code(self, set: Id<ValueSet>, operand: Operand, forced: bool) -> Option<Coded> {
        let (tag, number) = (operand.tag.with_kind(Tag::LITERAL), operand.number);
        let stored_in = |segment: &'static Segment| {
            let literal = segment.literal().filter(|_| segment.tag == tag)?;
            let bits = match operand.tag.kind() {
                Tag::LITERAL => (number as u64 <= low_bits(8 * literal.size)).then_some(number as u64)?,
                Tag::INT if !fits(number, literal.width) || number < 0 && self.is_zero_extended(set, literal) => None?,
                Tag::INT => number as u64 & low_bits(literal.stored),
                _ => {
                    let rounded = round_float(f64::from_bits(number as u64), literal.floats?)?;
                    rounded >> literal.shift & low_bits(literal.stored)
                }
            };
            Some((Coded { code: segment.first, literal_size: literal.size, literal: bits }, literal))
        };
        let likely = self.likely_segment(set, tag, 0).and_then(stored_in);
        let (mut coded, mut literal) = likely.or_else(|| self.segments(set).find_map(stored_in))?;
        if forced {
            return Some(coded);
        } else if !self.is_exact(set, literal, operand) {
            let longer = self.segments(set).filter_map(stored_in).find(|(_, other)| other.size > literal.size);
            (coded, literal) = longer.unwrap_or((coded, literal));
        }
        Some(match literal {
            Literal { shift: 0, size: 8, .. } => self.high_bits_code(set, tag, coded.literal).unwrap_or(coded),
            Literal { shift: 0, .. } => coded,
            Literal { shift, .. } => {
                let inline = self.inline_code(set, tag.with_kind(Tag::INT), (coded.literal << shift) as i64);
                inline.map_or(coded, Coded::inline)
            }
        })
    }

    /// Whether a literal that can hold a number drops none of its bits, and gives the same with either extension.
    pub(crate) fn is_exact(self, set: Id<ValueSet>, literal: &Literal, Operand { tag, number, .. }: Operand) -> bool {
        match tag.kind() {
            Tag::FLOAT if literal.shift != 0 => {
                let rounded = literal.floats.and_then(|format| round_float(f64::from_bits(number as u64), format));
                rounded.is_none_or(|bits| bits & low_bits(literal.shift) == 0)
            }
            Tag::INT if literal.shift == 0 && number as u64 > low_bits(literal.width) >> 1 => {
                self.constant_width(set).is_none_or(|width| literal.stored >= width)
            }
            _ => true,
        }
    }

    /// The code for all the `bits` of a value in a literal that holds only the high ones, if the others are zero.
    fn high_bits_code(self, set: Id<ValueSet>, tag: Tag, bits: u64) -> Option<Coded> {
        self.segments(set).filter(|segment| segment.tag == tag).find_map(|segment| {
            let &Literal { size, stored, shift, .. } = segment.literal()?;
            let literal = bits >> shift & low_bits(stored);
            (shift != 0 && literal << shift == bits).then_some(Coded {
                code: segment.first,
                literal_size: size,
                literal,
            })
        })
    }
}
