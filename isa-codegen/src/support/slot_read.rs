//! Reads operands out of an instruction's bits.

use super::Operand;
use super::bank::Bank;
use super::bits::Bits;
use super::rows::{MeaningRow, ModifierRow, Row, SegmentRow, SlotRow, tag};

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

impl SegmentRow {
    #[inline]
    pub(super) fn holds(&self, code: u64) -> bool {
        (self.first..=self.last).contains(&code) && (code - self.first) & u64::from(self.code_step_mask) == 0
    }
}

/// What a slot holds.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) code: u64,
    pub(super) meaning: u16,
    pub(super) modifiers: u8,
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

    #[inline(always)]
    pub(super) fn reading(&'static self, slot: u16, bits: &Bits) -> Reading {
        let row = self.slots.get(slot);
        if row.direct == 0 {
            return self.indirect_reading(slot, bits);
        }
        let (code, modifiers) =
            (bits.part(row.part.into()) >> (row.shift & 63) & row.mask, self.modifiers.get(row.modifiers));
        let set = (bits.part(0) & modifiers.mask).wrapping_mul(modifiers.multiplier) >> 60;
        let modifiers = self.modifiers.byte(row.modifiers, ModifierRow::SIZE - 16 + set as usize);
        Reading { code, meaning: self.indexed_meaning(&row, code), modifiers }
    }

    #[inline(always)]
    fn indexed_meaning(&self, row: &SlotRow, code: u64) -> u16 {
        self.meaning_of.get(row.meanings.wrapping_add((code >> (row.meaning_shift & 63)) as u32))
    }

    #[inline(never)]
    fn indirect_reading(&'static self, slot: u16, bits: &Bits) -> Reading {
        let Some(slot) = self.select(slot, bits) else { return Reading { code: 0, meaning: 0, modifiers: 0 } };
        let row = self.slots.get(slot);
        if row.direct != 0 {
            return self.reading(slot, bits);
        }
        let (code, kind, lanes) =
            (self.read(row.place, bits), self.types.get(row.kind), self.modifiers.get(row.modifiers));
        let meaning = match kind.indexed {
            0 => self
                .segments_of(&kind)
                .find(|segment| segment.meaning != 0 && segment.holds(code))
                .map_or(0, |found| found.meaning),
            _ => self.indexed_meaning(&row, code),
        };
        let set =
            lanes.flags.into_iter().zip(lanes.positions).map(|(flag, position)| flag * u8::from(bits.get(position)));
        Reading { code, meaning, modifiers: set.sum() }
    }

    /// The meaning of the code in a slot.
    #[inline]
    pub(super) fn meaning(&'static self, slot: u16, bits: &Bits) -> MeaningRow {
        self.meanings.get(self.reading(slot, bits).meaning)
    }
}

/// An instruction, laid out for reading its operands.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) bank: &'static Bank,
    pub(super) bits: Bits,
    /// What follows the fixed part.
    pub(super) trailer: u64,
}

impl Fields {
    /// The operand in a slot, and its meaning.
    #[inline(always)]
    pub(super) fn operand(&self, slot: u16) -> (Operand, MeaningRow) {
        let Reading { code, meaning, modifiers } = self.bank.reading(slot, &self.bits);
        let meaning = self.bank.meanings.get(meaning);
        let number = (code as i64).wrapping_mul(meaning.scale).wrapping_add(meaning.bias)
            | (self.trailer & meaning.literal) as i64;
        (Operand::tagged(meaning.tag | u32::from(modifiers) << tag::MODIFIER_SHIFT, number), meaning)
    }
}
