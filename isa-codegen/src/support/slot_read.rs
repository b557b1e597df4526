//! Reads operands out of an instruction's bits.

use super::Operand;
use super::bank::Bank;
use super::bits::Bits;
use super::rows::{MeaningRow, SegmentRow, SlotRow, TypeRow, tag};

/// The lowest `width` bits, for a width from 1 to 64.
#[inline(always)]
pub(super) fn low_bits(width: u8) -> u64 {
    u64::MAX >> (64_u8.wrapping_sub(width) & 63)
}

/// The lowest `width` bits of `value`, as a signed number.
#[inline(always)]
pub(super) fn sign_extend(value: u64, width: u8) -> i64 {
    let unused = 64_u8.wrapping_sub(width) & 63;
    ((value << unused) as i64) >> unused
}

impl MeaningRow {
    /// The number that `code` stands for.
    #[inline(always)]
    pub(super) fn number(&self, code: u64) -> i64 {
        let shift = self.sign_shift & 63;
        let steps = ((code.wrapping_sub(self.first) << shift) as i64) >> shift;
        steps.wrapping_mul(self.scale.into()).wrapping_add(self.bias)
    }
}

impl Bank {
    /// The slot that `slot` stands for in this instruction: itself, unless its type is selected.
    #[inline]
    pub(super) fn select(&self, slot: u16, bits: &Bits) -> Option<u16> {
        let row = self.slots.get(slot);
        if row.choices.len() == 0 {
            return Some(slot);
        }
        self.list(row.choices).nth(usize::try_from(self.evaluate(row.selector, bits)).ok()?)
    }

    /// The code in a slot, and the index of its meaning.
    #[inline(always)]
    pub(super) fn code(&self, slot: u16, row: &SlotRow, bits: &Bits) -> (u64, u16) {
        if row.direct == 0 {
            return self.indirect_code(slot, bits);
        }
        let code = (bits.word(row.word) >> (row.shift & 31) & row.mask) << (row.lift & 31) | u32::from(row.constant);
        (code.into(), self.meaning_of.get(row.meanings + (code & u32::from(row.meaning_mask))))
    }

    fn indirect_code(&self, slot: u16, bits: &Bits) -> (u64, u16) {
        let Some(slot) = self.select(slot, bits) else { return (0, 0) };
        let row = self.slots.get(slot);
        if row.direct != 0 {
            return self.code(slot, &row, bits);
        }
        let (code, kind) = (self.read(row.place, bits), self.types.get(row.kind));
        if kind.indexed != 0 {
            return (code, self.meaning_of.get(row.meanings + (code as u32 & u32::from(row.meaning_mask))));
        }
        (code, self.segment_of(&kind, code).map_or(0, |segment| segment.meaning))
    }

    /// The segment that gives `code` its meaning.
    pub(super) fn segment_of(&self, kind: &TypeRow, code: u64) -> Option<SegmentRow> {
        self.segments.slice(kind.segments).find(|segment| {
            let steps = code.wrapping_sub(self.meanings.get(segment.meaning).first);
            steps <= segment.span && steps & u64::from(segment.step_mask) == 0
        })
    }

    /// The meaning of the code in a slot.
    #[inline]
    pub(super) fn meaning(&self, slot: u16, bits: &Bits) -> MeaningRow {
        self.meanings.get(self.code(slot, &self.slots.get(slot), bits).1)
    }

    /// The operand in a slot, and its meaning, for an instruction whose fixed part has `size` bytes.
    #[inline(always)]
    pub(super) fn operand(&self, slot: u16, bits: &Bits, size: u8) -> (Operand, MeaningRow) {
        let row = self.slots.get(slot);
        let (code, meaning) = self.code(slot, &row, bits);
        let meaning = self.meanings.get(meaning);
        let mut operand = Operand::tagged(meaning.tag, meaning.number(code));
        if operand.kind() == tag::LITERAL {
            let trailer = bits.0[usize::from(size)..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
            operand.number = (trailer & low_bits(meaning.literal_size * 8)) as i64;
        }
        if row.modifier_flags[0] != 0 {
            for (flag, position) in row.modifier_flags.into_iter().zip(row.modifier_positions) {
                operand.tag |= (u32::from(flag) << tag::MODIFIER_SHIFT) * bits.field(position, 1) as u32;
            }
        }
        (operand, meaning)
    }
}
