//! From operands to instructions.

use super::{
    Bits, EncodeError, Encoder, Form, FormRow, Id, Instruction, Isa, Misfit, Operand, Pattern, Rule, Slot, Target,
    less_often,
};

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

    /// Takes the lowest of a set of `indices`, and gives it with its slot and its operand.
    #[inline(always)]
    fn take(self, indices: &mut u64, operands: &[Operand]) -> Option<(usize, Id<Slot>, Operand)> {
        let index = indices.trailing_zeros() as usize;
        *indices &= indices.wrapping_sub(1);
        let operand = *operands.get(index)?;
        Some((index, *self.slots().get(index)?, operand))
    }

    /// Stores those of `operands` whose bits are set in `wanted`. Operands whose value sets are selected depend on the
    /// others, so they come last.
    fn store(self, encoder: &mut Encoder, operands: &[Operand], mut wanted: u64) -> Result<(), EncodeError> {
        let mut selected = 0;
        let mut store =
            |slot, operand| encoder.store_operand(slot, operand).map_err(|cause| self.isa.operand_error(slot, cause));
        while let Some((index, slot, operand)) = self.take(&mut wanted, operands) {
            match self.isa.codec().slots.row(slot).selector {
                Some(_) => selected |= 1 << index,
                None => store(slot, operand)?,
            }
        }
        while let Some((_, slot, operand)) = self.take(&mut selected, operands) {
            store(slot, operand)?;
        }
        Ok(())
    }

    /// The instruction with the `wanted` ones of `operands` stored over `bits`.
    pub(crate) fn encode_over(self, bits: Bits, operands: &[Operand], wanted: u64) -> Result<Instruction, EncodeError> {
        self.complete(&mut Encoder::new(self.isa, bits, self.layout().size), operands, wanted)
    }

    #[inline(never)]
    fn complete(self, encoder: &mut Encoder, operands: &[Operand], wanted: u64) -> Result<Instruction, EncodeError> {
        self.store(encoder, operands, wanted)?;
        self.finish(self.row(), &encoder.bits)
    }

    /// Stores the `missed` ones of `operands`. The others have given the bits `known` of `head`. If that fails, all are
    /// stored in order, so that the error is about the first that is wrong.
    #[inline(never)]
    fn encode_missed(
        self,
        (head, known): (u64, u64),
        operands: &[Operand],
        missed: u64,
    ) -> Result<Instruction, EncodeError> {
        let mut encoder = Encoder::new(self.isa, self.template(), self.layout().size);
        encoder.bits.set_part(0, head);
        encoder.known.set_part(0, known);
        self.complete(&mut encoder, operands, missed).or_else(|_| self.encode_over(self.template(), operands, u64::MAX))
    }
}

impl Target {
    /// Encodes `form` with these operands, which are in the order of its [descriptor](super::FormDesc::operands).
    ///
    /// # Errors
    /// If the target lacks the form, a value does not fit, or the operands break a rule.
    #[inline]
    pub fn encode(&self, form: Form, operands: &[Operand]) -> Result<Instruction, EncodeError> {
        let Some((form, row)) = self.own(form) else { return Err(EncodeError::NotOnTarget(form.opcode())) };
        let (slots, layout) = (form.slots(), form.layout());
        if slots.len() != operands.len() {
            return Err(EncodeError::OperandCount { expected: slots.len(), found: operands.len() });
        }
        // Most operands have bits of their own among the first eight bytes.
        let (mut values, mut known, mut missed) = (0, layout.fixed[0], 0_u64);
        for (index, (&slot, &operand)) in slots.iter().zip(operands).enumerate() {
            match self.isa.pattern_for(slot, operand) {
                Some((Pattern { part: 0, mask, value }, modifiers)) if known & (mask | modifiers) == 0 => {
                    (values, known) = (values | value, known | mask | modifiers);
                }
                _ => missed |= 1 << (index & 63),
            }
        }
        let head = |values: u64, known: u64| row.head & !(known ^ layout.fixed[0]) | values;
        let (mut parts, mut size) = ([head(values, known), layout.tail[0], layout.tail[1]], layout.size);
        if missed != 0 {
            less_often();
            let last = missed.ilog2() as usize;
            let is_alone = self.isa.codec().has_literals && missed.is_power_of_two();
            match if is_alone { self.isa.pattern_for_literal(slots[last], operands[last]) } else { None } {
                Some((Pattern { part: 0, mask, value }, modifiers, bytes)) if known & (mask | modifiers) == 0 => {
                    parts[0] = head(values | value, known | mask | modifiers);
                    (parts, size) =
                        (self.isa.with_literal(parts, size, (bytes, operands[last].number as u64)), size + bytes);
                }
                _ => return self.adopt(form.encode_missed((parts[0], known ^ layout.fixed[0]), operands, missed)),
            }
        }
        if form.shape().rules.is_some() {
            form.check_rules(&Bits::of_instruction(parts))?;
        }
        self.adopt(Ok(Instruction::new(parts, form, row.opcode, size)))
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
