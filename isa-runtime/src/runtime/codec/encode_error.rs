//! Why there is no instruction with some operands.

use core::fmt;

use super::{Form, Misfit, Opcode, UnknownName};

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
    /// A named operand is not one of the form's, or is given twice.
    UnknownOperand(UnknownOperand),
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
            Self::UnknownOperand(unknown) => unknown.fmt(f),
            Self::NoCounterpart(name) => write!(f, "{name} has no counterpart on the target"),
            Self::Operand { name, cause } => write!(f, "{name} {cause}"),
            Self::Rule(message) => f.write_str(message),
            Self::NotABranch => f.write_str("the instruction has no branch target"),
        }
    }
}

impl core::error::Error for EncodeError {}

impl EncodeError {
    /// Lets an unknown operand list those of all the `forms` that were tried, and not only of the closest.
    pub(crate) fn among(self, forms: &mut dyn Iterator<Item = Form>) -> Self {
        let Self::UnknownOperand(mut unknown) = self else { return self };
        let Some(first) = forms.next().filter(|_| !unknown.first.is_alias()) else { return self };
        let bit = |form: Form| 1_u64.checked_shl((form.index() - first.index()).into()).unwrap_or(0);
        (unknown.first, unknown.forms) = (first, forms.fold(1, |all, form| all | bit(form)));
        Self::UnknownOperand(unknown)
    }
}

/// A name that is no operand's, or that is given twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnknownOperand {
    first: Form,
    /// A bit for each form that was tried, by its distance from the first.
    forms: u64,
    index: u8,
    name: UnknownName<21>,
}

impl UnknownOperand {
    pub(crate) fn new(form: Form, index: usize, name: &str) -> Self {
        Self { first: form, forms: 1, index: index as u8, name: UnknownName::new(name) }
    }

    /// Its position among the named operands that were given.
    pub fn index(&self) -> usize {
        self.index.into()
    }

    /// The names that are valid, each once.
    pub fn valid_names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let Self { first, forms, .. } = *self;
        let steps = (0..u64::BITS as u16).filter(move |step| forms >> step & 1 == 1);
        let target = first.isa.target_in(first.profile().into(), |_| true);
        let all =
            steps.filter_map(move |step| target?.form_at(first.index() + step)).flat_map(|it| it.desc().operands());
        let names = all.map(|operand| operand.name());
        let is_new = names.clone();
        names.enumerate().filter(move |&(at, name)| is_new.clone().take(at).all(|it| it != name)).map(|(_, name)| name)
    }
}

impl fmt::Display for UnknownOperand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mnemonic, name, mut valid) = (self.first.mnemonic(), self.name.as_str(), self.valid_names());
        if valid.clone().any(|valid| valid == name) {
            return write!(f, "`{name}` is given twice, or no form of {mnemonic} has it with the other operands");
        }
        write!(f, "{mnemonic} has no operand `{name}`; it has {}", valid.next().unwrap_or("none"))?;
        valid.try_for_each(|name| write!(f, ", {name}"))
    }
}

impl fmt::Debug for UnknownOperand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnknownOperand").field("index", &self.index).field("name", &self.name).finish_non_exhaustive()
    }
}
