//! From operands to instructions.

use core::fmt;

use super::bank::Bank;
use super::bits::Bits;
use super::rows::{FormRow, Range, tag};
use super::slot_write::Draft;
use super::target::bank;
use super::{Form, Instruction, Misfit, Modifiers, Opcode, Operand, Target};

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
        let matcher = self.matchers.get(row.matcher);
        let Some(size) = self.measure(row, &matcher, &bits.0) else {
            return Err(match self.literal_size(row, bits) {
                Err(Some(slot)) => self.operand_error(slot, Misfit::Unencodable),
                _ => EncodeError::NotOnTarget(form.opcode()),
            });
        };
        self.check_rules(row.rules, bits)?;
        Ok(Instruction::new(bits.instruction_parts(), form, row, size))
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
}

impl Form {
    /// Stores the operands whose bits are set in `wanted` over `parts`, in which they have no modifier set.
    /// Selected types depend on the other operands, so they come last.
    #[inline(never)]
    pub(super) fn complete(
        self,
        parts: [u64; 3],
        operands: &[Operand],
        wanted: u64,
    ) -> Result<Instruction, EncodeError> {
        let (bank, form) = (bank(self.bank), self.row());
        let bits = Bits::from_parts([parts[0], parts[1], parts[2], 0]);
        let (mut draft, mut passes) = (Draft::new(bits, bank.matchers.get(form.matcher).size), [wanted, 0]);
        for pass in 0..2 {
            while passes[pass] != 0 {
                let index = passes[pass].trailing_zeros() as usize;
                passes[pass] &= passes[pass] - 1;
                let Some((slot, &operand)) = bank.operand_slots(form.operands).nth(index).zip(operands.get(index))
                else {
                    break;
                };
                if pass == 0 && bank.slots.get(slot).choices.len() != 0 {
                    passes[1] |= 1 << index;
                    continue;
                }
                let stored = bank.select(slot, &draft.bits).ok_or(Misfit::Unencodable).and_then(|chosen| {
                    let row = bank.slots.get(chosen);
                    let operand = draft.store_modifiers(&row, operand)?;
                    draft.store(bank, &row, operand, false)
                });
                stored.map_err(|cause| bank.operand_error(slot, cause))?;
            }
        }
        bank.finish(self, &form, &draft.bits)
    }
}

/// What is left to do once the operands that need no search have been stored in the first eight bytes.
#[derive(Default)]
struct Pending {
    /// The second eight bytes.
    second: u64,
    /// A bit for each operand that is a literal of four bytes, and their value.
    literals: u64,
    literal: u32,
    /// A bit for each operand that has not been stored.
    missed: u64,
}

impl Pending {
    /// Stores the operand at `index` if its slot is direct, and gives the first eight bytes back.
    #[cold]
    #[inline(never)]
    fn store(&mut self, bank: &'static Bank, slot: u16, operand: &Operand, index: usize, first: u64) -> u64 {
        let (mut operand, bit) = (*operand, 1 << (index & 63));
        let (row, mut modifiers) = (bank.slots.get(slot), 0);
        let kind = bank.types.get(row.kind);
        if operand.modifiers() != Modifiers::NONE {
            for (flag, position) in row.modifier_bits() {
                modifiers |= u64::from(operand.tag & flag != 0) << (position & 63);
                operand.tag &= !flag;
            }
        }
        let code = match operand.tag {
            _ if row.direct == 0 => None,
            tag::LITERAL => {
                let segment = bank.segments.get(kind.literal);
                let fits = segment.tag == tag::LITERAL && bank.meanings.get(segment.meaning).literal_size == 4;
                let value = u32::try_from(operand.number)
                    .ok()
                    .filter(|&value| fits && (self.literals == 0 || self.literal == value));
                value.map(|value| (self.literals, self.literal) = (self.literals | bit, value)).map(|()| segment.first)
            }
            _ => bank.hinted_code(&row.hints, operand).or_else(|| bank.exact_code(&kind, operand)),
        };
        let Some(code) = code else {
            self.missed |= bit;
            return first;
        };
        let place = |part: u64| part & row.others | code << (row.shift & 63);
        if row.direct == 1 {
            return place(first) | modifiers;
        }
        self.second = place(self.second);
        first | modifiers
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
        let (mut first, mut third, mut pending) = (row.head, 0, Pending::default());
        if row.is_simple == 0 {
            [_, pending.second, third] = bank.template(&row).instruction_parts();
            pending.missed = u64::MAX;
        } else {
            // Operands with bits of their own cannot conflict, so those that need no search go straight in.
            let mut rest = operands.iter();
            for writer in bank.writers.slice(row.operands) {
                let Some(operand) = rest.next() else { break };
                first = match bank.hinted_code(&writer.hints, *operand) {
                    Some(code) => first & writer.others | code << (writer.shift & 63),
                    None => pending.store(bank, writer.slot, operand, operands.len() - rest.len() - 1, first),
                };
            }
        }
        let (mut parts, mut size) = ([first, pending.second, third], row.size);
        if pending.missed != 0 || (pending.literals != 0 && !matches!(size, 4 | 8 | 12)) {
            let instruction = form.complete(parts, operands, pending.missed | pending.literals)?;
            (parts, size) = (instruction.parts(), instruction.size() as u8);
        } else {
            if pending.literals != 0 {
                let literal = u128::from(pending.literal) << (size % 16 * 8);
                (parts[0], parts[1], size) = (parts[0] | literal as u64, parts[1] | (literal >> 64) as u64, size + 4);
            }
            if row.rules.len() != 0 {
                bank.check_rules(row.rules, &Bits::from_parts([parts[0], parts[1], parts[2], 0]))?;
            }
        }
        Ok(Instruction::new(parts, form, &row, size))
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
