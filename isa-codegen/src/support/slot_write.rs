//! Stores operands in an instruction's bits.

use super::bank::Bank;
use super::bits::Bits;
use super::rows::{Hints, LiteralRow, SegmentRow, SlotRow, TypeRow, hint_key, tag};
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
    /// The slot and the column of a number in the text whose low bits its literal has dropped.
    pub(super) truncated: Option<(u16, u32)>,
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
        Self { bits, known: Bits::ZERO, size, truncated: None }
    }

    /// Stores the bits `mask` of one part.
    #[inline(always)]
    pub(super) fn put(&mut self, part: usize, mask: u64, value: u64) -> Result<(), Misfit> {
        let (old, known) = (self.bits.part(part), self.known.part(part));
        let changed = (old ^ value) & mask;
        self.bits.set_part(part, old ^ changed);
        self.known.set_part(part, known | mask);
        if changed & known == 0 { Ok(()) } else { Err(Misfit::Conflict) }
    }

    /// Stores the low `len` bits of `value` at `position`, within one part.
    #[inline(always)]
    fn put_at(&mut self, position: u8, len: u8, value: u64) -> Result<(), Misfit> {
        self.put(usize::from(position >> 6), low_bits(len) << (position & 63), value << (position & 63))
    }

    /// Stores `code` at `place`.
    pub(super) fn store_code(&mut self, bank: &Bank, place: u16, code: u64) -> Result<(), Misfit> {
        let place = bank.places.get(place);
        if code & !place.stored != place.constant {
            return Err(Misfit::Unencodable);
        }
        bank.runs.slice(place.runs).try_for_each(|run| self.put_at(run.position, run.len, code >> run.offset))
    }

    #[inline(always)]
    pub(super) fn put_direct(&mut self, row: &SlotRow, code: u64) -> Result<(), Misfit> {
        self.put(usize::from(row.direct >> 1), !row.others, code << (row.shift & 63))
    }

    #[inline(always)]
    fn put_code(&mut self, bank: &Bank, row: &SlotRow, code: u64) -> Result<(), Misfit> {
        if row.direct == 0 { self.store_code(bank, row.place, code) } else { self.put_direct(row, code) }
    }

    /// Stores `operand` with all its modifiers in a slot whose type is not selected.
    #[inline(always)]
    pub(super) fn store_operand(&mut self, bank: &'static Bank, slot: u16, mut operand: Operand) -> Result<(), Misfit> {
        if bank.slots.get(slot).modifiers.flags[0] != 0 {
            operand = self.store_modifiers(bank, slot, operand)?;
        }
        self.store(bank, slot, operand, false)
    }

    /// Stores the value of `operand`, with the modifiers that its code carries, in a slot whose type is not selected.
    /// With `literal`, a number becomes a literal even if it has a code of its own.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        bank: &'static Bank,
        slot: u16,
        operand: Operand,
        literal: bool,
    ) -> Result<(), Misfit> {
        let row = bank.slots.get(slot);
        match bank.hinted_code(&row.hints, operand) {
            Some(code) if !literal => self.put_code(bank, &row, code),
            _ => self.search_and_store(bank, slot, operand, literal),
        }
    }

    #[inline(never)]
    fn search_and_store(
        &mut self,
        bank: &'static Bank,
        slot: u16,
        operand: Operand,
        literal: bool,
    ) -> Result<(), Misfit> {
        let row = bank.slots.get(slot);
        let (kind, operand) = (bank.types.get(row.kind), Operand::tagged(operand.tag & !tag::AT_LEAST, operand.number));
        let Encoding { code, literal_size, literal } =
            bank.encoding(&kind, operand, literal).ok_or_else(|| bank.misfit(&kind, operand))?;
        self.put_code(bank, &row, code)?;
        let (mut position, mut left, mut bits) = (self.size * 8, literal_size * 8, literal);
        while left != 0 {
            let len = left.min(64 - position % 64);
            self.put_at(position, len, bits).map_err(|_| Misfit::SecondLiteral)?;
            (position, left, bits) = (position + len, left - len, bits >> (len & 63));
        }
        Ok(())
    }

    /// Stores the modifiers that have a bit of their own, and returns the operand without them.
    #[inline]
    fn store_modifiers(&mut self, bank: &Bank, slot: u16, mut operand: Operand) -> Result<Operand, Misfit> {
        for (flag, position) in bank.slots.get(slot).modifiers.iter() {
            let flag = u32::from(flag) << tag::MODIFIER_SHIFT;
            self.put_at(position, 1, u64::from(operand.tag & flag != 0))?;
            operand.tag &= !flag;
        }
        Ok(operand)
    }
}

impl SegmentRow {
    /// The code for `operand`, if the segment has one.
    #[inline]
    fn code(&self, operand: Operand) -> Option<u64> {
        let (distance, divisor) =
            (operand.number.wrapping_sub(self.lowest) as u64, u64::from(self.divisor.unsigned_abs()));
        if operand.tag != self.tag || distance > self.span || distance & u64::from(self.step_mask) != 0 {
            return None;
        }
        let code = match self.divisor {
            1 => return Some(self.first + (distance >> (self.lift & 63))),
            0 => return Some(self.first),
            2.. => self.first + distance / divisor,
            _ => self.last - distance / divisor,
        };
        (distance % divisor == 0 && self.holds(code)).then_some(code)
    }
}

impl LiteralRow {
    /// Whether zeros extend it to the width of an operand of the type, so that it cannot hold a negative number.
    pub(super) fn is_zero_extended(&self, kind: &TypeRow) -> bool {
        self.signed == 0 && self.shift == 0 && kind.constant_width().is_some_and(|width| self.stored < width)
    }
}

impl Bank {
    /// How numbers become the type's first literal, if it has one.
    pub(super) fn literal_of(&self, kind: &TypeRow) -> Option<LiteralRow> {
        (kind.kinds & 1 << tag::LITERAL != 0).then(|| self.literals.get(self.segments.get(kind.literal).detail as u32))
    }

    /// Whether storing the floating-point `operand` drops bits of its format, for which the literal has no room.
    pub(super) fn truncates(&'static self, kind: &TypeRow, operand: Operand, literal: bool) -> bool {
        let Some(row) = self.literal_of(kind).filter(|row| row.shift != 0 && row.floats[0] != 0) else { return false };
        let bits = float::round(f64::from_bits(operand.number as u64), row.floats).unwrap_or(0);
        bits & low_bits(row.shift) != 0 && (literal || self.inline_code(kind, operand).is_none())
    }

    /// The code for `operand`, if its hint is right, as is nearly always so.
    #[inline(always)]
    pub(super) fn hinted_code(&self, hints: &Hints, operand: Operand) -> Option<u64> {
        if hints.plain_tag != 0 {
            let code = operand.number.wrapping_sub(hints.plain_bias.into()) as u64;
            return (operand.tag == hints.plain_tag && code <= hints.plain_last.into()).then_some(code);
        }
        let hash = hint_key(operand.tag, operand.number).wrapping_mul(hints.multiplier) >> (hints.shift & 63);
        let hint = self.hints.try_get(hints.start.wrapping_add(hash as u32))?;
        let distance = (operand.number ^ i64::from(hint.flip)).wrapping_sub(hint.lowest) as u64;
        let holds =
            operand.tag == hint.tag && distance <= hint.span.into() && distance & u64::from(hint.step_mask) == 0;
        holds.then(|| u64::from(hint.first) + (distance >> (hint.lift & 63)))
    }

    /// The code of the first segment that has exactly this operand.
    fn exact_code(&'static self, kind: &TypeRow, operand: Operand) -> Option<u64> {
        self.segments_of(kind).find_map(|segment| segment.code(operand))
    }

    #[inline]
    fn encoding(&'static self, kind: &TypeRow, operand: Operand, literal: bool) -> Option<Encoding> {
        match operand.kind() {
            tag::INT if kind.kinds & 1 << tag::RAW != 0 => {
                self.exact_code(kind, operand.retagged(tag::RAW)).map(Encoding::of)
            }
            tag::INT | tag::FLOAT if kind.kinds & 1 << tag::LITERAL == 0 => {
                self.inline_code(kind, operand).map(Encoding::of)
            }
            tag::INT | tag::FLOAT if !literal => self
                .inline_code(kind, operand)
                .map(Encoding::of)
                .or_else(|| self.literal_encoding(kind, operand, false)),
            tag::INT | tag::FLOAT | tag::LITERAL => self.literal_encoding(kind, operand, true),
            _ => self.exact_code(kind, operand).map(Encoding::of),
        }
    }

    /// The code of its own that a number has: by its value, or by its bit pattern.
    fn inline_code(&'static self, kind: &TypeRow, operand: Operand) -> Option<u64> {
        let (width, number) = (kind.pattern_width, operand.number);
        let pattern = match operand.kind() {
            _ if width == 0 => return self.exact_code(kind, operand),
            tag::INT => fits(number, width).then_some(number as u64 & low_bits(width)),
            _ => (kind.floats[0] != 0).then(|| float::round(f64::from_bits(number as u64), kind.floats)).flatten(),
        };
        let as_int = |number| Operand::tagged(operand.retagged(tag::INT).tag, number);
        let float_tag = operand.retagged(tag::FLOAT).tag;
        self.list(kind.constants).find_map(|segment| match self.segments.get(segment) {
            float if float.tag == float_tag => {
                (Some(float.detail) == pattern || float.code(operand).is_some()).then_some(float.first)
            }
            other => other.code(as_int(sign_extend(pattern?, width))).or_else(|| other.code(as_int(pattern? as i64))),
        })
    }

    /// Stores a number after the instruction. Unless `forced`, its value there may turn out to have a code of its own.
    fn literal_encoding(&'static self, kind: &TypeRow, operand: Operand, forced: bool) -> Option<Encoding> {
        let segment = match self.segments.get(kind.literal) {
            first if first.tag == operand.retagged(tag::LITERAL).tag => first,
            _ => self.segments_of(kind).find(|segment| segment.tag == operand.retagged(tag::LITERAL).tag)?,
        };
        let (meaning, row) = (self.meanings.get(segment.meaning), self.literals.get(segment.detail as u32));
        let (number, value) = (operand.number as u64, f64::from_bits(operand.number as u64));
        let bits = match operand.kind() {
            tag::LITERAL if number <= meaning.literal => number,
            tag::INT if operand.number < 0 && row.is_zero_extended(kind) => return None,
            tag::INT if fits(operand.number, meaning.literal_width) => number & low_bits(row.stored),
            tag::FLOAT if row.floats[0] != 0 => float::round(value, row.floats)? >> row.shift & low_bits(row.stored),
            _ => return None,
        };
        let shifted = Operand::tagged(operand.retagged(tag::INT).tag, (bits << row.shift) as i64);
        let shortened = (row.shift != 0 && !forced).then(|| self.inline_code(kind, shifted));
        let trailing = Encoding { code: segment.first, literal_size: meaning.literal_size, literal: bits };
        Some(shortened.flatten().map_or(trailing, Encoding::of))
    }
}
