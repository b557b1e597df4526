//! Why there is no instruction with some operands.

use core::fmt;

use super::{Misfit, Opcode};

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
