//! From bytes to instructions.
//!
//! Of the target's forms whose fixed bits match and whose operands are valid, the one of the lowest rank wins.

use core::hint;

use super::{Bits, DecodeError, Form, Id, Instruction, Slot, Target};

impl Form {
    /// The bits that it fixes, and that `bits` give other values.
    #[inline]
    pub(crate) fn mismatch(self, bits: &Bits) -> Bits {
        bits.zip(&self.template(), |a, b| a ^ b).zip(&Bits::of_instruction(self.layout().fixed), |a, b| a & b)
    }

    /// The size of the literal that a slot calls for, or `None` if its code is reserved.
    #[inline]
    fn literal_size(self, slot: Id<Slot>, bits: &Bits) -> Option<u8> {
        let row = |id| self.isa.codec().segments.row(id);
        let quick = self.isa.read_field(slot, bits).filter(|&(code, id)| row(id).holds(code));
        let segment = row(quick.map(|(_, id)| id).or_else(|| Some(self.isa.try_read(slot, bits)?.segment))?);
        Some(segment.literal().map_or(0, |literal| literal.size))
    }

    /// The size of the instruction, if `bits` hold a valid one of this form, whose first eight bytes start as `head`.
    #[inline(always)]
    pub(crate) fn measure(self, head: u64, bits: &Bits) -> Option<u8> {
        let check = self.isa.codec().checks.get(self.shape().check).filter(|check| check.matches(head, &bits.0));
        check.and_then(|check| check.size(check.answer(self.isa, &bits.0))).or_else(|| self.measure_each_operand(bits))
    }

    #[inline(never)]
    fn measure_each_operand(self, bits: &Bits) -> Option<u8> {
        if self.mismatch(bits) != Bits::ZERO {
            return None;
        }
        let literal = self.slots().iter().try_fold(0, |size, &slot| Some(self.literal_size(slot, bits)?.max(size)))?;
        Some(self.layout().size + literal)
    }

    /// The slot of the first operand whose code is reserved.
    pub(crate) fn invalid_slot(self, bits: &Bits) -> Option<Id<Slot>> {
        self.slots().iter().copied().find(|&slot| self.isa.try_read(slot, bits).is_none())
    }

    /// Decodes the start of `bytes` as this form, whether or not another form would win.
    ///
    /// # Errors
    /// If the bytes are not a whole, valid instruction of this form.
    pub fn decode(self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        let (bits, fixed_size, available) = (Bits::starting_with(bytes), self.layout().size, bytes.len());
        if self.mismatch(&bits).0.iter().take(available).any(|&byte| byte != 0) {
            return Err(DecodeError::Unknown { size: self.isa.codec().alignment.min(available) });
        } else if usize::from(fixed_size) > available {
            return Err(DecodeError::Truncated { needed: fixed_size.into(), available });
        }
        let size =
            fixed_size + self.slots().iter().filter_map(|&slot| self.literal_size(slot, &bits)).max().unwrap_or(0);
        match self.invalid_slot(&bits) {
            Some(slot) => {
                let operand = self.isa.codec().slots.text(slot);
                Err(DecodeError::InvalidOperand { form: self, operand, size: available.min(size.into()) })
            }
            None if usize::from(size) > available => Err(DecodeError::Truncated { needed: size.into(), available }),
            None => Ok(Instruction::new(bits.instruction_parts(), self, self.row().opcode, size).in_context([0; 2])),
        }
    }
}

impl Target {
    /// Decodes the instruction at the start of `bytes`. Rules on how operands combine are left to
    /// [`Instruction::validate`].
    ///
    /// # Errors
    /// If the bytes are cut off, are no instruction of this target, or hold a reserved code.
    #[inline(always)]
    pub fn decode(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        match bytes.first_chunk().and_then(|window| self.decode_likeliest(window)) {
            Some(instruction) => Ok(instruction.in_context(self.context)),
            // A copy lets the caller keep the usual result in registers.
            None => match hint::black_box(&self.decode_by_rank(bytes)) {
                Ok(instruction) => Ok(instruction.unpacked().in_context(self.context)),
                Err(error) => Err(*error),
            },
        }
    }

    #[inline(never)]
    fn decode_by_rank(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        let (bits, mut best) = (Bits::starting_with(bytes), None);
        for index in self.candidates(&bits) {
            let row = &self.bank.forms[usize::from(index)];
            let Some(form) = self.form(index, row) else { continue };
            let Some(size) = form.measure(row.head, &bits).filter(|&size| usize::from(size) <= bytes.len()) else {
                continue;
            };
            if let Some(rank) = form.layout().rank.filter(|&rank| best.is_none_or(|(best, _)| (rank, index) < best)) {
                best = Some(((rank, index), Instruction::new(bits.instruction_parts(), form, row.opcode, size)));
            }
        }
        best.map(|(_, instruction)| instruction).ok_or_else(|| self.failure(bytes))
    }

    /// Decodes `code` from start to end, and goes on after bytes that are no instruction.
    pub fn instructions<'a>(&self, code: &'a [u8]) -> Instructions<'a> {
        Instructions { target: *self, rest: code, offset: 0 }
    }
}

/// The instructions in a buffer, each with its offset.
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    target: Target,
    rest: &'a [u8],
    offset: usize,
}

impl Iterator for Instructions<'_> {
    type Item = (usize, Result<Instruction, DecodeError>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let (offset, decoded) = (self.offset, self.target.decode(self.rest));
        let size = decoded.as_ref().map_or_else(DecodeError::size, Instruction::size);
        self.rest = self.rest.get(size..).unwrap_or_default();
        self.offset += size;
        Some((offset, decoded))
    }
}

impl core::iter::FusedIterator for Instructions<'_> {}
