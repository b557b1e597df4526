//! An instruction's operands, taken from lists of values that the compiler has worked out.

use core::fmt;

use super::rows::{ReaderRow, Rows, Table, ValueRow, tag};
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

#[cold]
#[inline]
fn less_often() {}

// These take the parts one by one, so that the caller can keep them in registers.

#[cold]
#[inline(never)]
fn unlisted(form: Form, slot: u16, first: u64, second: u64, third: u64) -> Operand {
    Fields::after(bank(form.bank), [first, second, third], form.row().size).operand(slot)
}

#[cold]
#[inline(never)]
fn modifiers(form: Form, slot: u16, first: u64) -> u32 {
    bank(form.bank).slots.get(slot).modifiers([first, 0, 0])
}

impl Values {
    #[inline(always)]
    pub(super) fn of(instruction: &Instruction) -> Self {
        Self { form: instruction.form(), parts: instruction.parts(), list: instruction.bank().values.clone() }
    }

    /// The operand that `reader` finds.
    #[inline(always)]
    pub(super) fn read(&self, reader: &ReaderRow) -> Operand {
        let [first, second, third] = self.parts;
        let index = reader.values.wrapping_add((first >> (reader.shift & 63)) as u32 & reader.mask);
        let value = self.list.try_get(index).unwrap_or(ValueRow { tag: tag::WIDE, number: 0 });
        let mut operand = Operand::tagged(value.tag, value.number.into());
        if operand.tag & tag::WIDE != 0 {
            less_often();
            if operand.tag == tag::WIDE {
                return unlisted(self.form, reader.slot, first, second, third);
            }
            let part = core::hint::select_unpredictable(reader.wide_position < 64, first, second);
            let above = ((part >> (reader.wide_position & 63)) as u32).wrapping_sub(value.number as u32);
            operand = Operand::tagged(operand.tag ^ tag::WIDE, operand.number + i64::from(above & reader.wide_mask));
        }
        if first & reader.modifier_mask != 0 {
            operand.tag |= modifiers(self.form, reader.slot, first);
        }
        operand
    }
}

impl Iterator for Operands {
    type Item = Operand;

    #[inline(always)]
    fn next(&mut self) -> Option<Operand> {
        let reader = self.readers.next()?;
        Some(self.values.read(&reader))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.readers.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Operand> {
        let reader = self.readers.nth(skipped)?;
        Some(self.values.read(&reader))
    }
}

impl ExactSizeIterator for Operands {}

impl fmt::Debug for Operands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
