//! From operands to instructions.

use core::fmt;

use super::bank::Bank;
use super::bits::Bits;
use super::rows::{FormRow, Range, USUAL_LITERAL, tag};
use super::slot_write::Draft;
use super::{Form, Instruction, Misfit, Opcode, Operand, Target};

/// Why there is no instruction with these operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncodeError {
    /// The target does not have the operation, or does not have this form of it.
    NotOnTarget(Opcode),
    /// The form takes another number of operands.
    OperandCount {
        /// How many it takes.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// The named operand at this position in the argument is not one of the form's, or is given twice.
    UnknownOperand(usize),
    /// The target's form has no place for this operand, which is not at its default.
    NoCounterpart(&'static str),
    /// A value does not fit its operand.
    Operand {
        /// The operand.
        name: &'static str,
        /// What is wrong.
        cause: Misfit,
    },
    /// The operands break a rule, which this message states.
    Rule(&'static str),
    /// The instruction has no operand that names an address.
    NotABranch,
}

impl fmt::Display for EncodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOnTarget(opcode) => write!(f, "the target has no such encoding of {opcode}"),
            Self::OperandCount { expected, found } => write!(f, "the form takes {expected} operands, not {found}"),
            Self::UnknownOperand(index) => write!(f, "named operand {index} is unknown or is given twice"),
            Self::NoCounterpart(name) => write!(f, "{name} has no counterpart on the target"),
            Self::Operand { name, cause } => write!(f, "{name} {cause}"),
            Self::Rule(message) => f.write_str(message),
            Self::NotABranch => f.write_str("the instruction has no branch target"),
        }
    }
}

impl core::error::Error for EncodeError {}

impl Bank {
    #[cold]
    pub(super) fn operand_error(&self, slot: u16, cause: Misfit) -> EncodeError {
        EncodeError::Operand { name: self.string(self.slots.get(slot).name), cause }
    }

    /// Turns finished bits into an instruction, if its operands are valid and legal together.
    #[inline(always)]
    pub(super) fn finish(&'static self, form: Form, row: &FormRow, bits: &Bits) -> Result<Instruction, EncodeError> {
        let size = self.valid_size(row, bits)?;
        self.check_rules(row.rules, bits)?;
        Ok(Instruction::new(bits.instruction_parts(), form, row.opcode(), size))
    }

    #[inline(always)]
    fn valid_size(&'static self, row: &FormRow, bits: &Bits) -> Result<u8, EncodeError> {
        self.measure(row, bits).ok_or_else(|| match self.invalid_slot(row, bits) {
            Some(slot) => self.operand_error(slot, Misfit::Unencodable),
            None => EncodeError::NotOnTarget(row.opcode()),
        })
    }

    #[inline(always)]
    fn check_rules(&self, rules: Range, bits: &Bits) -> Result<(), EncodeError> {
        for rule in self.list(rules) {
            let rule = self.rules.get(rule);
            if self.evaluate(rule.holds, bits) == 0 {
                return Err(EncodeError::Rule(self.string(rule.message)));
            }
        }
        Ok(())
    }

    /// Stores the operands whose bits are set in `wanted` in `draft`, in which they have no modifier set.
    /// Selected types depend on the other operands, so they come last.
    #[inline(always)]
    pub(super) fn store_all(
        &'static self,
        draft: &mut Draft,
        row: &FormRow,
        operands: &[Operand],
        wanted: u64,
    ) -> Result<(), EncodeError> {
        let (readers, mut rest, mut postponed) = (self.readers.slice(row.operands), wanted, 0);
        let take = |indices: &mut u64| {
            let index = indices.trailing_zeros() as usize;
            *indices &= indices.wrapping_sub(1);
            Some((index, readers.clone().nth(index)?.slot, *operands.get(index)?))
        };
        while let Some((index, slot, operand)) = take(&mut rest) {
            if self.slots.get(slot).choices.len() == 0 {
                draft.store_operand(self, slot, operand).map_err(|cause| self.operand_error(slot, cause))?;
            } else {
                postponed |= 1 << index;
            }
        }
        while let Some((_, slot, operand)) = take(&mut postponed) {
            let chosen = self.select(slot, &draft.bits).ok_or(Misfit::Unencodable);
            let stored = chosen.and_then(|chosen| draft.store_operand(self, chosen, operand));
            stored.map_err(|cause| self.operand_error(slot, cause))?;
        }
        Ok(())
    }

    /// Adds what the writers have left out to the first eight bytes in `draft`, and gives the instruction's size.
    #[inline(never)]
    fn store_missed(
        &'static self,
        draft: &mut Draft,
        form: u16,
        operands: &[Operand],
        missed: u64,
    ) -> Result<u8, EncodeError> {
        let row = self.forms.get(form);
        if row.has_tail != 0 {
            let [_, second, third] = self.template(&row).instruction_parts();
            draft.bits = Bits::of_instruction([draft.bits.part(0), second, third]);
        }
        self.store_all(draft, &row, operands, missed)?;
        self.valid_size(&row, &draft.bits)
    }
}

impl Target {
    /// Encodes `form` with these operands, which are in the order of its [descriptor](super::FormDesc::operands).
    ///
    /// # Errors
    /// If the target lacks the form, a value does not fit, or the operands break a rule.
    #[inline]
    pub fn encode(&self, form: Form, operands: &[Operand]) -> Result<Instruction, EncodeError> {
        if !self.has(form) {
            return Err(EncodeError::NotOnTarget(form.opcode()));
        }
        let (bank, row) = (self.bank, self.bank.forms.get(form.index));
        if row.operands.len() != operands.len() {
            return Err(EncodeError::OperandCount { expected: row.operands.len(), found: operands.len() });
        }
        // Operands with bits of their own cannot conflict, so those that need no search go straight in.
        let (mut first, mut missed, mut literals, mut literal) = (row.head, 0, 0, 0);
        for (index, (writer, operand)) in bank.writers.slice(row.operands).zip(operands).enumerate() {
            let code = bank.hinted_code(&writer.hints, *operand).or_else(|| {
                let value = u32::try_from(operand.number).ok().filter(|&value| literals == 0 || value == literal);
                let code = writer.literal_code.checked_sub(1).filter(|_| operand.tag == tag::LITERAL)?;
                (literal, literals) = (value?, literals | 1 << (index & 63));
                Some(code.into())
            });
            match code {
                Some(code) => first = first & writer.others | code << (writer.shift & 63),
                None => missed |= 1 << (index & 63),
            }
        }
        let (mut parts, mut size) = ([first, 0, 0], row.size);
        if missed != 0 || row.has_tail != 0 {
            let mut draft = Draft::new(Bits::of_instruction([first, 0, 0]), size);
            size = bank.store_missed(&mut draft, form.index, operands, missed | literals)?;
            parts = draft.bits.instruction_parts();
        } else if literals != 0 {
            let trailer = u128::from(literal) << (size % 16 * 8);
            (parts, size) = ([first | trailer as u64, (trailer >> 64) as u64, 0], size + USUAL_LITERAL);
        }
        if row.rules.len() != 0 {
            bank.check_rules(row.rules, &Bits::of_instruction(parts))?;
        }
        Ok(Instruction::new(parts, form, row.opcode(), size))
    }
}

impl Instruction {
    /// Checks the rules on how operands may combine, which decoding does not.
    ///
    /// # Errors
    /// [`EncodeError::Rule`], for the first rule that is broken.
    pub fn validate(&self) -> Result<(), EncodeError> {
        self.bank().check_rules(self.form().row().rules, &self.fields().bits())
    }
}
