//! One instruction: its bytes, and the form that gives them meaning.

use core::{fmt, hash, slice};

use super::{Bits, Form, Id, Isa, MAX_SIZE, Opcode, OpcodeId, Operand, Shape, Slot};

/// An instruction whose operands are all valid. It keeps its exact bytes, and reads operands from them on demand.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Instruction {
    /// Its own bytes, then anything.
    parts: [[u8; 8]; MAX_SIZE / 8],
    opcode: OpcodeId,
    form: u16,
    shape: Id<Shape>,
    profile: u8,
    /// The size with the trailing literal.
    size: u8,
    pub(crate) isa: Isa,
}

impl Instruction {
    #[inline(always)]
    pub(crate) fn new([first, second, third]: [u64; 3], form: Form, opcode: OpcodeId, size: u8) -> Self {
        let parts = [first.to_le_bytes(), second.to_le_bytes(), third.to_le_bytes()];
        Self { parts, opcode, form: form.index(), shape: form.shape, profile: form.profile(), size, isa: form.isa }
    }

    /// The same instruction, field by field, so that the caller need not keep it in memory.
    #[inline(always)]
    pub(crate) fn unpacked(self) -> Self {
        self.with_bits(&self.bits())
    }

    #[inline(always)]
    pub(crate) fn with_bits(self, bits: &Bits) -> Self {
        Self::new(bits.instruction_parts(), self.form(), self.opcode, self.size)
    }

    #[inline(always)]
    pub(crate) fn bits(&self) -> Bits {
        let part = |index: usize| u64::from_le_bytes(self.parts[index]);
        Bits::of_instruction([part(0), part(1), part(2)])
    }

    /// The encoding.
    #[inline(always)]
    pub fn form(&self) -> Form {
        Form::new(self.isa, self.profile, self.form, self.shape)
    }

    /// The operation.
    #[inline(always)]
    pub fn opcode(&self) -> Opcode {
        self.isa.opcode(self.opcode)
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
        Operands { form: self.form(), bits: self.bits(), slots: self.form().slots().iter() }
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

/// The operands of an [`Instruction`].
#[derive(Clone)]
pub struct Operands {
    form: Form,
    bits: Bits,
    slots: slice::Iter<'static, Id<Slot>>,
}

impl Iterator for Operands {
    type Item = Operand;

    #[inline(always)]
    fn next(&mut self) -> Option<Operand> {
        Some(self.form.operand(*self.slots.next()?, &self.bits))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Operand> {
        Some(self.form.operand(*self.slots.nth(skipped)?, &self.bits))
    }
}

impl ExactSizeIterator for Operands {}

impl fmt::Debug for Operands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
