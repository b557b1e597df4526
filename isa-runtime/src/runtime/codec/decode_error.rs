//! Why bytes are not an instruction.

use core::fmt;

use super::{Bits, Form, MAX_SIZE, Target};

/// Why bytes are not an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// The bytes end inside an instruction.
    Truncated {
        /// How many bytes it needs at least.
        needed: usize,
        /// How many there are.
        available: usize,
    },
    /// No instruction of the target starts with these bytes.
    Unknown {
        /// The size that its format gives it, or else the alignment of instructions.
        size: usize,
    },
    /// The bytes have the fixed bits of a form, but the code of an operand is reserved there.
    InvalidOperand {
        /// The form.
        form: Form,
        /// The operand's name.
        operand: &'static str,
        /// The size of the instruction, as far as the rest of it tells.
        size: usize,
    },
}

impl DecodeError {
    /// How many bytes to skip before decoding again. It is 0 only for no bytes at all.
    pub fn size(&self) -> usize {
        match *self {
            Self::Truncated { available, .. } => available,
            Self::Unknown { size } | Self::InvalidOperand { size, .. } => size,
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated { needed, available } => {
                write!(f, "the instruction is cut off: it needs {needed} bytes, and there are {available}")
            }
            Self::Unknown { .. } => f.write_str("unknown instruction"),
            Self::InvalidOperand { form, operand, .. } => write!(f, "invalid {operand} in {}", form.mnemonic()),
        }
    }
}

impl core::error::Error for DecodeError {}

impl Target {
    /// Why `bytes` do not decode.
    #[cold]
    pub(crate) fn failure(&self, bytes: &[u8]) -> DecodeError {
        let (bits, available) = (Bits::starting_with(bytes), bytes.len());
        let forms = self.candidates(&bits).filter_map(|index| self.form_at(index));
        let matching = forms.filter(|form| form.layout().rank.is_some() && form.mismatch(&bits) == Bits::ZERO);
        // A form with more fixed bits is the likelier meaning of the bytes.
        let closest =
            matching.filter_map(|form| Some((form, form.decode(bytes).err()?))).min_by_key(|(form, error)| {
                let open_bits = form.layout().fixed.iter().map(|part| part.count_zeros()).sum::<u32>();
                (
                    if matches!(error, DecodeError::Truncated { .. }) { 0 } else { open_bits + 1 },
                    form.layout().rank,
                    form.index(),
                )
            });
        let applies = |index: u8| self.context[usize::from(index / 64)] >> (index % 64) & 1 == 1;
        let mut lengths = self.bank.lengths.iter().filter(|length| length.when.is_none_or(applies));
        let length = lengths.find(|length| bits.word(0) & length.mask == length.value);
        let size = length.map_or(self.isa.codec().alignment, |length| length.size.into());
        match closest {
            Some((_, DecodeError::InvalidOperand { form, operand, size: own })) => {
                DecodeError::InvalidOperand { form, operand, size: own.max(size).min(available) }
            }
            Some((_, error)) => error,
            None if size > available => DecodeError::Truncated { needed: size, available },
            None if length.is_some() || available >= MAX_SIZE => DecodeError::Unknown { size },
            None => {
                // The bytes may start a form that has fixed ones past their end.
                let forms = (0..self.bank.forms.len() as u16).filter_map(|index| self.form_at(index));
                let mut errors =
                    forms.filter(|form| form.desc().size() > available).filter_map(|form| form.decode(bytes).err());
                errors
                    .find(|error| matches!(error, DecodeError::Truncated { .. }))
                    .unwrap_or(DecodeError::Unknown { size })
            }
        }
    }
}
