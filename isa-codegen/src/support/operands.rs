//! An instruction's operands, taken from lists of values that the compiler has worked out.

use core::fmt;

use super::bank::less_often;
use super::rows::{ReaderRow, Row, Rows, Table, UNLISTED, ValueRow, tag};
use super::slot_read::Fields;
use super::target::bank;
use super::{Form, Instruction, Operand};

/// The operands of an [`Instruction`].
#[derive(Clone)]
pub struct Operands {
    pub(super) values: Values,
    pub(super) readers: Rows<ReaderRow>,
}

/// An instruction, laid out for readers.
#[derive(Clone)]
pub(super) struct Values {
    form: Form,
    pub(super) parts: [u64; 3],
    list: Table<ValueRow>,
}

/// Takes the parts one by one, so that the caller can keep them in registers.
#[cold]
#[inline(never)]
fn unlisted(form: Form, slot: u16, first: u64, second: u64, third: u64) -> Operand {
    Fields::after(bank(form.bank), [first, second, third], form.row().size).operand(slot)
}

impl Values {
    #[inline(always)]
    pub(super) fn of(instruction: &Instruction) -> Self {
        Self { form: instruction.form(), parts: instruction.parts(), list: instruction.bank().values.clone() }
    }

    /// The operand that a reader finds. Each case reads that afresh, or the fields of all would be loaded every time.
    #[inline(always)]
    pub(super) fn read(&self, reader: impl Fn() -> ReaderRow) -> Operand {
        let ([first, second, third], ReaderRow { values, shift, mask, .. }) = (self.parts, reader());
        let index = values.wrapping_add((first >> (shift & 63)) as u32 & mask);
        let ValueRow { mut tag, mut number } = self.list.try_get(index).unwrap_or(UNLISTED);
        if tag & tag::WIDE != 0 {
            less_often();
            if tag == UNLISTED.tag {
                return unlisted(self.form, reader().slot, first, second, third);
            }
            let ReaderRow { wide_position, wide_mask, .. } = reader();
            let wide = core::hint::select_unpredictable(wide_position < 64, first, second) >> (wide_position & 63);
            number += i64::from((wide as u32).wrapping_sub(number as u32) & wide_mask);
            tag ^= tag::WIDE;
        }
        if first & reader().modifier_mask != 0 {
            less_often();
            tag |= reader().modifiers.tag(|position| first >> (position & 63) & 1 == 1);
        }
        Operand::tagged(tag, number)
    }
}

impl Iterator for Operands {
    type Item = Operand;

    #[inline(always)]
    fn next(&mut self) -> Option<Operand> {
        let bytes = self.readers.next_bytes()?;
        Some(self.values.read(|| ReaderRow::read(bytes)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.readers.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Operand> {
        let reader = self.readers.nth(skipped)?;
        Some(self.values.read(|| reader))
    }
}

impl ExactSizeIterator for Operands {}

impl fmt::Debug for Operands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
