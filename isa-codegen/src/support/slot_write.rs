//! Stores operands in an instruction's bits.

use super::bank::Bank;
use super::bits::Bits;
use super::rows::{MeaningRow, SegmentRow, SlotRow, TypeRow, tag};
use super::slot_read::{low_bits, sign_extend};
use super::{Misfit, Operand, float};

/// An instruction that is being put together.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub(super) bits: Bits,
    /// The bits that have been stored. Storing one again with another value is a conflict.
    pub(super) known: Bits,
    /// The size of the fixed part, in bytes.
    pub(super) size: u8,
}

/// A code, with the size and bits of the literal that goes with it.
#[derive(Clone, Copy)]
struct Encoding {
    code: u64,
    literal_size: u8,
    literal: u64,
}

impl Encoding {
    #[inline(always)]
    fn of(code: u64) -> Self {
        Self { code, literal_size: 0, literal: 0 }
    }
}

/// Whether `number` fits `width` bits, signed or unsigned.
#[inline(always)]
pub(super) fn fits(number: i64, width: u8) -> bool {
    sign_extend(number as u64, width) == number || number as u64 & !low_bits(width) == 0
}

impl Draft {
    #[inline(always)]
    pub(super) fn new(bits: Bits, size: u8) -> Self {
        Self { bits, known: Bits::ZERO, size }
    }

    /// Stores the bits `mask` of one word. False on a conflict.
    #[inline(always)]
    fn put(&mut self, word: u8, mask: u32, value: u32) -> bool {
        let (old, known) = (self.bits.word(word), self.known.word(word));
        let changed = (old ^ value) & mask;
        self.bits.set_word(word, old ^ changed);
        self.known.set_word(word, known | mask);
        changed & known == 0
    }

    /// Stores `code` at `place`.
    pub(super) fn store_code(&mut self, bank: &Bank, place: u16, code: u64) -> Result<(), Misfit> {
        let place = bank.places.get(place);
        if code & !place.stored != place.constant {
            return Err(Misfit::Unencodable);
        }
        let agrees = bank.runs.slice(place.runs).all(|run| {
            let shift = run.position & 31;
            self.put(run.position >> 5, (low_bits(run.len) as u32) << shift, ((code >> run.offset) as u32) << shift)
        });
        if agrees { Ok(()) } else { Err(Misfit::Conflict) }
    }

    /// Stores the value of `operand`, with the modifiers that its code carries, in a slot whose type is not selected.
    #[inline(always)]
    pub(super) fn store(&mut self, bank: &Bank, row: &SlotRow, operand: Operand, literal: bool) -> Result<(), Misfit> {
        let kind = bank.types.get(row.kind);
        let Some(encoding) = bank.encoding(&kind, operand, literal) else {
            return Err(bank.misfit(&kind, operand));
        };
        let (lift, shift) = (row.lift & 31, row.shift & 31);
        if row.direct == 0 || encoding.code & !(u64::from(row.mask) << lift) != u64::from(row.constant) {
            self.store_code(bank, row.place, encoding.code)?;
        } else if !self.put(row.word, row.mask << shift, ((encoding.code >> lift) as u32) << shift) {
            return Err(Misfit::Conflict);
        }
        if encoding.literal_size == 0 { Ok(()) } else { self.store_literal(encoding) }
    }

    fn store_literal(&mut self, encoding: Encoding) -> Result<(), Misfit> {
        let mut agrees = true;
        for (at, byte) in (self.size..self.size + encoding.literal_size).zip(encoding.literal.to_le_bytes()) {
            agrees &= self.put(at / 4, 0xff << (at % 4 * 8), u32::from(byte) << (at % 4 * 8));
        }
        if agrees { Ok(()) } else { Err(Misfit::SecondLiteral) }
    }

    /// Stores the modifiers that have a bit of their own, and returns the operand without them.
    #[inline(always)]
    pub(super) fn store_modifiers(&mut self, row: &SlotRow, mut operand: Operand) -> Result<Operand, Misfit> {
        if row.modifier_flags[0] == 0 {
            return Ok(operand);
        }
        let mut agrees = true;
        for (flag, position) in row.modifier_flags.into_iter().zip(row.modifier_positions) {
            let (flag, shift) = (u32::from(flag) << tag::MODIFIER_SHIFT, position & 31);
            agrees &=
                self.put(position >> 5, u32::from(flag != 0) << shift, u32::from(operand.tag & flag != 0) << shift);
            operand.tag &= !flag;
        }
        if agrees { Ok(operand) } else { Err(Misfit::Conflict) }
    }
}

impl MeaningRow {
    /// The code that stands for `number`, if the segment has one.
    #[inline(always)]
    fn code(&self, segment: &SegmentRow, number: i64) -> Option<u64> {
        let distance = number.checked_sub(self.bias)?;
        let steps = match self.scale {
            1 => distance,
            0 => (distance == 0).then_some(0)?,
            scale => distance.checked_div(scale.into()).filter(|steps| steps * i64::from(scale) == distance)?,
        };
        let fitting = if self.either_sign != 0 {
            fits(steps, segment.span.count_ones() as u8)
        } else if self.sign_shift != 0 {
            sign_extend(steps as u64, 64 - self.sign_shift) == steps
        } else {
            steps as u64 <= segment.span
        };
        if !fitting && self.saturates != 0 {
            return Some(self.first.wrapping_add(segment.span));
        }
        let steps = if steps < 0 { steps as u64 & segment.span } else { steps as u64 };
        (fitting && steps & u64::from(segment.step_mask) == 0).then_some(self.first.wrapping_add(steps))
    }
}

impl Bank {
    #[inline(always)]
    fn encoding(&self, kind: &TypeRow, operand: Operand, literal: bool) -> Option<Encoding> {
        match operand.kind() {
            tag::REG | tag::KEYWORD | tag::OPERATION | tag::ABSENT => self.exact_code(kind, operand).map(Encoding::of),
            tag::INT if kind.kinds == 1 << tag::INT && kind.pattern_width == 0 => {
                self.exact_code(kind, operand).map(Encoding::of)
            }
            _ => self.number_encoding(kind, operand, literal),
        }
    }

    /// The code of the first segment that has exactly this operand.
    #[inline(always)]
    fn exact_code(&self, kind: &TypeRow, operand: Operand) -> Option<u64> {
        let wanted = operand.tag & !tag::AT_LEAST;
        for segment in self.segments.slice(kind.segments) {
            if segment.tag == wanted {
                let code = self.meanings.get(segment.meaning).code(&segment, operand.number);
                if code.is_some() {
                    return code;
                }
            }
        }
        None
    }

    /// Encodes a number, which several kinds of segment may hold. With `literal`, codes of its own are passed over.
    fn number_encoding(&self, kind: &TypeRow, operand: Operand, literal: bool) -> Option<Encoding> {
        let retagged = |tag, number| Operand::tagged(operand.tag & !tag::KIND | tag, number);
        if operand.kind() == tag::RAW || (operand.kind() == tag::INT && kind.kinds & 1 << tag::RAW != 0) {
            return self.raw_encoding(kind, operand);
        }
        if let Some(code) = (operand.kind() == tag::FLOAT && !literal).then(|| self.exact_code(kind, operand)).flatten()
        {
            return Some(Encoding::of(code));
        }
        let inline = |pattern: u64| {
            let width = if kind.pattern_width == 0 { 64 } else { kind.pattern_width };
            let code = self.exact_code(kind, retagged(tag::INT, sign_extend(pattern, width))).or_else(|| {
                let wanted = (retagged(tag::FLOAT, 0).tag, pattern & low_bits(width));
                let found = self.segments.slice(kind.segments).find(|segment| (segment.tag, segment.detail) == wanted);
                found.map(|segment| self.meanings.get(segment.meaning).first)
            });
            code.map(Encoding::of)
        };
        let value = f64::from_bits(operand.number as u64);
        let pattern = match operand.kind() {
            tag::INT if kind.pattern_width == 0 || fits(operand.number, kind.pattern_width) => {
                Some(operand.number as u64)
            }
            tag::FLOAT if kind.floats[0] != 0 => float::round(value, kind.floats),
            _ => None,
        };
        let trailing = || self.segments.slice(kind.segments).find(|row| row.tag == retagged(tag::LITERAL, 0).tag);
        let literal = literal && trailing().is_some();
        if let Some(encoding) = pattern.filter(|_| !literal).and_then(inline) {
            return Some(encoding);
        }

        let segment = trailing()?;
        let (meaning, row) = (self.meanings.get(segment.meaning), self.literals.get(segment.detail as u32));
        let bits = match operand.kind() {
            tag::LITERAL if operand.number as u64 <= low_bits(meaning.literal_size * 8) => operand.number as u64,
            tag::INT if fits(operand.number, meaning.literal_width) => operand.number as u64 & low_bits(row.stored),
            tag::FLOAT if row.floats[0] != 0 => float::round(value, row.floats)? >> row.shift & low_bits(row.stored),
            _ => return None,
        };
        // Once shifted into place, the literal may turn out to have a code of its own.
        let shortened = (row.shift != 0 && !literal && operand.kind() == tag::INT).then(|| inline(bits << row.shift));
        shortened.flatten().or(Some(Encoding {
            code: meaning.first,
            literal_size: meaning.literal_size,
            literal: bits,
        }))
    }

    /// A code is its own encoding, if it is valid and needs no literal.
    fn raw_encoding(&self, kind: &TypeRow, operand: Operand) -> Option<Encoding> {
        let code = operand.number as u64;
        let segment = self.segment_of(kind, code)?;
        let plain = segment.tag & tag::KIND != tag::LITERAL && operand.modifiers().0 == 0;
        plain.then_some(Encoding::of(code))
    }
}
