//! One instruction: its bytes, and the form that gives them meaning.

use core::{fmt, hash};

use super::bank::Bank;
use super::bits::MAX_SIZE;
use super::operands::Values;
use super::rows::{ReaderRow, Rows, ShapeRow};
use super::slot_read::Fields;
use super::target::bank;
use super::{Form, Opcode, Operand, Operands};

/// An instruction whose operands are all valid. It keeps its exact bytes, and reads operands from them on demand.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Instruction {
    /// Its own bytes, then anything.
    parts: [[u8; 8]; MAX_SIZE / 8],
    opcode: Opcode,
    form: u16,
    bank: u8,
    /// The size with the trailing literal.
    size: u8,
}

impl Instruction {
    #[inline(always)]
    pub(super) fn new([first, second, third]: [u64; 3], form: Form, opcode: Opcode, size: u8) -> Self {
        let parts = [first.to_le_bytes(), second.to_le_bytes(), third.to_le_bytes()];
        Self { parts, opcode, form: form.index, bank: form.bank, size }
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
        Fields::after(self.bank(), self.parts(), self.form().row().size)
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
        Operands { values: Values::of(self), readers: self.readers() }
    }

    /// The operand called `name`.
    pub fn operand(&self, name: &str) -> Option<Operand> {
        self.operands().nth(self.form().desc().operand_index(name)?)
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
