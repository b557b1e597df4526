//! From operands to instructions.

use super::{
    Bits, EncodeError, Encoder, Form, FormRow, Id, Instruction, Isa, Misfit, Operand, Pattern, Rule, Slot, Target,
    less_often, pattern,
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

    /// Stores those of `operands` whose bits are set in `wanted`. Operands whose value sets are selected depend on the
    /// others, so they come last.
    fn store(self, encoder: &mut Encoder, operands: &[Operand], mut wanted: u64) -> Result<(), EncodeError> {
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
    pub(crate) fn encode_over(self, bits: Bits, operands: &[Operand], wanted: u64) -> Result<Instruction, EncodeError> {
        self.complete(&mut Encoder::new(self.isa, bits, self.layout().size), operands, wanted)
    }

    #[inline(never)]
    fn complete(self, encoder: &mut Encoder, operands: &[Operand], wanted: u64) -> Result<Instruction, EncodeError> {
        self.store(encoder, operands, wanted)?;
        self.finish(self.row(), &encoder.bits)
    }

    /// Stores the operands that the shortcut knows, and then the others. If that fails, all are stored in order, so
    /// that the error is about the first that is wrong.
    #[inline(never)]
    fn encode_unusual(self, operands: &[Operand]) -> Result<Instruction, EncodeError> {
        let (mut encoder, mut missed) = (Encoder::new(self.isa, self.template(), self.layout().size), 0);
        let is_stored = self.slots().iter().zip(operands).enumerate().all(|(index, (&slot, &operand))| {
            let found = self.isa.pattern_for(slot, operand);
            missed |= u64::from(found.is_none()) << (index & 63);
            found.is_none_or(|(own, modifiers)| encoder.put(own).and(encoder.put(pattern(0, modifiers, 0))).is_ok())
        });
        let quick = is_stored.then(|| self.complete(&mut encoder, operands, missed).ok()).flatten();
        quick.map_or_else(|| self.encode_over(self.template(), operands, u64::MAX), Ok)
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
        let (mut values, mut known, mut literal) = (0, layout.fixed[0], (0, 0));
        for (&slot, &operand) in slots.iter().zip(operands) {
            let found = self.isa.pattern_for(slot, operand).or_else(|| {
                less_often();
                let (own, modifiers, size) = self.isa.pattern_for_literal(slot, operand).filter(|_| literal.0 == 0)?;
                literal = (size, operand.number as u64);
                Some((own, modifiers))
            });
            match found {
                Some((Pattern { part: 0, mask, value }, modifiers)) if known & (mask | modifiers) == 0 => {
                    (values, known) = (values | value, known | mask | modifiers);
                }
                _ => return self.adopt(form.encode_unusual(operands)),
            }
        }
        let mut parts = [row.head & !(known ^ layout.fixed[0]) | values, layout.tail[0], layout.tail[1]];
        if literal.0 != 0 {
            less_often();
            parts = self.isa.with_literal(parts, layout.size, literal);
        }
        if form.shape().rules.is_some() {
            form.check_rules(&Bits::of_instruction(parts))?;
        }
        self.adopt(Ok(Instruction::new(parts, form, row.opcode, layout.size + literal.0)))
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
