//! One instruction: its bytes, and the form that gives them meaning.

use core::{fmt, hash};

use super::bank::Bank;
use super::bits::{Bits, MAX_SIZE};
use super::rows::{Rows, ShapeRow};
use super::target::bank;
use super::{Form, Opcode, Operand};

/// An instruction whose operands are all valid. It keeps its exact bytes, and reads operands from them on demand.
#[derive(Clone, Copy)]
pub struct Instruction {
    /// The bytes, then anything, and in the working space the indices and sizes that `new` takes.
    pub(super) bits: Bits,
}

const _: () = assert!(size_of::<Instruction>() == 32);

impl Instruction {
    /// `fixed_size` leaves out the trailing literal, and `size` counts it.
    #[inline(always)]
    pub(super) fn new(bits: &Bits, form: Form, shape: u16, fixed_size: u8, size: u8) -> Self {
        let indices = u64::from(form.index) | u64::from(shape) << 16 | u64::from(form.bank) << 32;
        let last = indices | u64::from(fixed_size) << 40 | u64::from(size) << 48;
        Self { bits: Bits::from_parts([bits.part(0), bits.part(1), bits.part(2), last]) }
    }

    #[inline(always)]
    pub(super) fn bank(&self) -> &'static Bank {
        bank(self.form().bank)
    }

    #[inline(always)]
    pub(super) fn shape_index(&self) -> u16 {
        (self.bits.part(3) >> 16) as u16
    }

    #[inline(always)]
    pub(super) fn shape(&self) -> ShapeRow {
        self.bank().shapes.get(self.shape_index())
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> Rows<u16> {
        self.bank().list(self.shape().operands)
    }

    #[inline(always)]
    pub(super) fn fixed_size(&self) -> u8 {
        (self.bits.part(3) >> 40) as u8
    }

    /// The encoding.
    #[inline(always)]
    pub fn form(&self) -> Form {
        Form { bank: (self.bits.part(3) >> 32) as u8, index: self.bits.part(3) as u16 }
    }

    /// The operation.
    #[inline]
    pub fn opcode(&self) -> Opcode {
        self.form().opcode()
    }

    /// The mnemonic on the instruction's generation, without a [suffix](super::FormDesc::suffix) for the form.
    #[inline]
    pub fn mnemonic(&self) -> &'static str {
        self.form().mnemonic()
    }

    /// The size in bytes, with the trailing literal.
    #[inline(always)]
    pub fn size(&self) -> usize {
        usize::from((self.bits.part(3) >> 48) as u8)
    }

    /// The bytes, unused bits included.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bits.0[..self.size().min(MAX_SIZE)]
    }

    /// The operands, in the order of the form's [descriptor](super::FormDesc::operands).
    #[inline(always)]
    pub fn operands(&self) -> Operands {
        Operands { instruction: *self, bank: self.bank(), slots: self.slots() }
    }

    /// The operand called `name`.
    pub fn operand(&self, name: &str) -> Option<Operand> {
        self.operands().nth(self.form().desc().operand_index(name)?)
    }
}

/// The operands of an [`Instruction`].
#[derive(Clone)]
pub struct Operands {
    instruction: Instruction,
    bank: &'static Bank,
    slots: Rows<u16>,
}

impl Iterator for Operands {
    type Item = Operand;

    #[inline(always)]
    fn next(&mut self) -> Option<Operand> {
        Some(self.bank.operand(self.slots.next()?, &self.instruction.bits, self.instruction.fixed_size()).0)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Operand> {
        if let Some(last_skipped) = skipped.checked_sub(1) {
            self.slots.nth(last_skipped);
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
