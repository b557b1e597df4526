//! Reads operands out of an instruction's bits.

use super::Operand;
use super::bank::Bank;
use super::bits::Bits;
use super::rows::{MeaningRow, SegmentRow, SlotRow};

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
    fn indexed_meaning(&self, row: &SlotRow, code: u64) -> u16 {
        self.meaning_of.get(row.meanings.wrapping_add((code >> (row.meaning_shift & 63)) as u32))
    }

    /// The code in a slot and the index of its meaning, given the instruction's three parts.
    #[inline(always)]
    fn code(&'static self, slot: u16, row: &SlotRow, [first, second, third]: [u64; 3]) -> (u64, u16) {
        if row.direct == 0 {
            return self.indirect_code(slot, first, second, third);
        }
        let code = core::hint::select_unpredictable(row.direct == 1, first, second) >> (row.shift & 63) & row.mask;
        (code, self.indexed_meaning(row, code))
    }

    /// Takes the parts one by one, so that callers can keep them in registers.
    #[inline(never)]
    fn indirect_code(&'static self, slot: u16, first: u64, second: u64, third: u64) -> (u64, u16) {
        let bits = Bits::of_instruction([first, second, third]);
        let Some(slot) = self.select(slot, &bits) else { return (0, 0) };
        let row = self.slots.get(slot);
        if row.direct != 0 {
            return self.code(slot, &row, [first, second, third]);
        }
        let (code, kind) = (self.read(row.place, &bits), self.types.get(row.kind));
        let searched = || self.segments_of(&kind).find(|segment| segment.meaning != 0 && segment.holds(code));
        (
            code,
            if kind.indexed == 0 {
                searched().map_or(0, |found| found.meaning)
            } else {
                self.indexed_meaning(&row, code)
            },
        )
    }

    /// The meaning of the code in a slot.
    #[inline]
    pub(super) fn meaning(&'static self, slot: u16, bits: &Bits) -> MeaningRow {
        Fields::new(self, bits, 0).value(slot).1
    }
}

/// An instruction, laid out for reading its operands.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) bank: &'static Bank,
    pub(super) parts: [u64; 3],
    /// What follows the fixed part.
    pub(super) trailer: u64,
}

impl Fields {
    #[inline(always)]
    pub(super) fn new(bank: &'static Bank, bits: &Bits, trailer: u64) -> Self {
        Self { bank, parts: bits.instruction_parts(), trailer }
    }

    /// The fields of an instruction whose fixed part has `size` bytes.
    #[inline(always)]
    pub(super) fn after(bank: &'static Bank, parts: [u64; 3], size: u8) -> Self {
        // A load across two parts would have to wait for the stores that have just written them.
        let (low, high) = match size {
            ..16 => core::hint::select_unpredictable(size < 8, (parts[0], parts[1]), (parts[1], parts[2])),
            _ => (parts[2], 0),
        };
        Self { bank, parts, trailer: ((u128::from(high) << 64 | u128::from(low)) >> (size % 8 * 8)) as u64 }
    }

    #[inline(always)]
    pub(super) fn bits(&self) -> Bits {
        Bits::of_instruction(self.parts)
    }

    /// The code in a slot.
    pub(super) fn code(&self, slot: u16) -> u64 {
        self.bank.code(slot, &self.bank.slots.get(slot), self.parts).0
    }

    /// The operand in a slot without the modifiers that have a bit of their own, and its meaning.
    #[inline(always)]
    pub(super) fn value(&self, slot: u16) -> (Operand, MeaningRow) {
        let (code, meaning) = self.bank.code(slot, &self.bank.slots.get(slot), self.parts);
        let meaning = self.bank.meanings.get(meaning);
        let number = (code as i64).wrapping_mul(meaning.scale).wrapping_add(meaning.bias);
        (Operand::tagged(meaning.tag, number | (self.trailer & meaning.literal) as i64), meaning)
    }

    /// The operand in a slot.
    #[inline]
    pub(super) fn operand(&self, slot: u16) -> Operand {
        let (operand, bits) = (self.value(slot).0, self.bits());
        Operand::tagged(
            operand.tag | self.bank.slots.get(slot).modifiers.tag(|position| bits.get(position)),
            operand.number,
        )
    }
}
