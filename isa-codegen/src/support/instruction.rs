//! One instruction: its bytes, and the form that gives them meaning.

use core::{fmt, hash};

use super::bank::Bank;
use super::bits::MAX_SIZE;
use super::rows::{FormRow, ReaderRow, Rows, ShapeRow};
use super::slot_read::Fields;
use super::target::bank;
use super::{Form, Opcode, Operand};

/// An instruction whose operands are all valid. It keeps its exact bytes, and reads operands from them on demand.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Instruction {
    /// Its own bytes, then anything.
    parts: [[u8; 8]; MAX_SIZE / 8],
    opcode: Opcode,
    form: u16,
    bank: u8,
    /// The size without the trailing literal, and with it.
    fixed_size: u8,
    size: u8,
}

impl Instruction {
    #[inline(always)]
    pub(super) fn new([first, second, third]: [u64; 3], form: Form, row: &FormRow, size: u8) -> Self {
        let parts = [first.to_le_bytes(), second.to_le_bytes(), third.to_le_bytes()];
        Self {
            parts,
            opcode: Opcode::ALL[row.opcode as usize],
            form: form.index,
            bank: form.bank,
            fixed_size: row.size,
            size,
        }
    }

    #[inline(always)]
    pub(super) fn bank(&self) -> &'static Bank {
        bank(self.bank)
    }

    #[inline(always)]
    pub(super) fn shape(&self) -> ShapeRow {
        self.bank().shapes.get(self.form().row().shape)
    }

    #[inline(always)]
    pub(super) fn readers(&self) -> Rows<ReaderRow> {
        self.bank().readers.slice(self.form().row().operands)
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> [u64; 3] {
        [u64::from_le_bytes(self.parts[0]), u64::from_le_bytes(self.parts[1]), u64::from_le_bytes(self.parts[2])]
    }

    #[inline(always)]
    pub(super) fn fields(&self) -> Fields {
        Fields::after(self.bank(), self.parts(), self.fixed_size)
    }

    /// The encoding.
    #[inline(always)]
    pub fn form(&self) -> Form {
        Form { bank: self.bank, index: self.form }
    }

    /// The operation.
    #[inline(always)]
    pub fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The mnemonic on the instruction's generation, without a [suffix](super::FormDesc::suffix) for the form.
    #[inline]
    pub fn mnemonic(&self) -> &'static str {
        self.form().mnemonic()
    }

    /// The size in bytes, with the trailing literal.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The bytes, unused bits included.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.parts.as_flattened()[..self.size().min(MAX_SIZE)]
    }

    /// The operands, in the order of the form's [descriptor](super::FormDesc::operands).
    #[inline(always)]
    pub fn operands(&self) -> Operands {
        Operands { fields: self.fields(), readers: self.readers() }
    }

    /// The operand called `name`.
    pub fn operand(&self, name: &str) -> Option<Operand> {
        self.operands().nth(self.form().desc().operand_index(name)?)
    }
}

/// The operands of an [`Instruction`].
#[derive(Clone)]
pub struct Operands {
    fields: Fields,
    readers: Rows<ReaderRow>,
}

impl Iterator for Operands {
    type Item = Operand;

    #[inline(always)]
    fn next(&mut self) -> Option<Operand> {
        /// Takes the parts one by one, so that the caller can keep them in registers.
        #[cold]
        #[inline(never)]
        fn read(bank: &'static Bank, first: u64, second: u64, third: u64, trailer: u64, slot: u16) -> Operand {
            Fields { bank, parts: [first, second, third], trailer }.operand(slot)
        }
        let (row, Fields { bank, parts: [first, second, third], trailer }) = (self.readers.next()?, self.fields);
        let Some(mut operand) = bank.listed_operand(&row, first, trailer as u32) else {
            return Some(read(bank, first, second, third, trailer, row.slot));
        };
        if first & row.modifier_mask != 0 {
            operand.tag |= bank.modifiers(row.slot, first, second, third);
        }
        Some(operand)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.readers.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Operand> {
        if let Some(last_skipped) = skipped.checked_sub(1) {
            self.readers.nth(last_skipped);
        }
        self.next()
    }
}

impl ExactSizeIterator for Operands {}

impl fmt::Debug for Operands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl PartialEq for Instruction {
    fn eq(&self, other: &Self) -> bool {
        self.form() == other.form() && self.bytes() == other.bytes()
    }
}

impl Eq for Instruction {}

impl hash::Hash for Instruction {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.form(), self.bytes()).hash(state);
    }
}

impl fmt::Debug for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(self.opcode().name());
        for (info, operand) in self.form().desc().operands().zip(self.operands()) {
            fields.field(info.name(), &operand);
        }
        fields.finish()
    }
}
