//! From operands to instructions.

use super::{Bits, EncodeError, Encoder, Form, FormRow, Id, Instruction, Isa, Misfit, Operand, Rule, Slot, Target};

impl Isa {
    #[cold]
    pub(crate) fn operand_error(self, slot: Id<Slot>, cause: Misfit) -> EncodeError {
        EncodeError::Operand { name: self.codec().slots.text(slot), cause }
    }
}

impl Form {
    /// Turns finished bits into an instruction, if its operands are valid and legal together.
    #[inline(always)]
    pub(crate) fn finish(self, row: &FormRow, bits: &Bits) -> Result<Instruction, EncodeError> {
        let size = self.measure(row.head, bits).ok_or_else(|| match self.invalid_slot(bits) {
            Some(slot) => self.isa.operand_error(slot, Misfit::Unencodable),
            None => EncodeError::NotOnTarget(self.opcode()),
        })?;
        self.check_rules(bits)?;
        Ok(Instruction::new(bits.instruction_parts(), self, row.opcode, size))
    }

    #[inline(always)]
    fn check_rules(self, bits: &Bits) -> Result<(), EncodeError> {
        let codec = self.isa.codec();
        for &rule in self.shape().rules.map_or(&[][..], |rules| codec.rule_lists.list(rules)) {
            let &Rule(holds, message) = codec.rules.row(rule);
            if self.isa.compute(holds, bits) == 0 {
                return Err(EncodeError::Rule(message));
            }
        }
        Ok(())
    }

    /// Stores those of `operands` whose bits are set in `wanted`. Operands whose value sets are selected depend on the
    /// others, so they come last.
    #[inline(never)]
    pub(crate) fn store(self, encoder: &mut Encoder, operands: &[Operand], mut wanted: u64) -> Result<(), EncodeError> {
        let (slots, mut selected) = (self.slots(), 0);
        let take = |indices: &mut u64| {
            let index = indices.trailing_zeros() as usize;
            *indices &= indices.wrapping_sub(1);
            Some((index, *slots.get(index)?, *operands.get(index)?))
        };
        let mut store =
            |slot, operand| encoder.store_operand(slot, operand).map_err(|cause| self.isa.operand_error(slot, cause));
        while let Some((index, slot, operand)) = take(&mut wanted) {
            match self.isa.codec().slots.row(slot).selector {
                Some(_) => selected |= 1 << index,
                None => store(slot, operand)?,
            }
        }
        while let Some((_, slot, operand)) = take(&mut selected) {
            store(slot, operand)?;
        }
        Ok(())
    }

    /// The instruction with the `wanted` ones of `operands` stored over `bits`.
    #[inline(never)]
    pub(crate) fn encode_over(self, bits: Bits, operands: &[Operand], wanted: u64) -> Result<Instruction, EncodeError> {
        let mut encoder = Encoder::new(self.isa, bits, self.layout().size);
        self.store(&mut encoder, operands, wanted)?;
        self.finish(self.row(), &encoder.bits)
    }
}

impl Target {
    /// Encodes `form` with these operands, which are in the order of its [descriptor](super::FormDesc::operands).
    ///
    /// # Errors
    /// If the target lacks the form, a value does not fit, or the operands break a rule.
    #[inline]
    pub fn encode(&self, form: Form, operands: &[Operand]) -> Result<Instruction, EncodeError> {
        let Some(form) = self.own(form) else { return Err(EncodeError::NotOnTarget(form.opcode())) };
        let (row, slots) = (&self.bank.forms[usize::from(form.index())], form.slots());
        if slots.len() != operands.len() {
            return Err(EncodeError::OperandCount { expected: slots.len(), found: operands.len() });
        }
        match form.store_by_shortcuts(row, operands) {
            Some(bits) => form.finish(row, &bits),
            None => form.encode_over(form.template(), operands, u64::MAX),
        }
    }
}

impl Instruction {
    /// Checks the rules on how operands may combine, which decoding does not.
    ///
    /// # Errors
    /// [`EncodeError::Rule`], for the first rule that is broken.
    pub fn validate(&self) -> Result<(), EncodeError> {
        self.form().check_rules(&self.bits())
    }
}
