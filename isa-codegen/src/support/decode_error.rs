//! Why bytes are not an instruction.

use core::fmt;

use super::banks::ALIGNMENT;
use super::bits::{Bits, MAX_SIZE};
use super::{Form, Target};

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
    pub(super) fn failure(&self, bytes: &[u8]) -> DecodeError {
        let (bank, bits, available) = (self.bank, Bits::starting_with(bytes), bytes.len());
        let error = |index| {
            let form = self.form(index);
            self.has(form).then(|| form.decode(bytes).err())?
        };
        // A form with more fixed bits is the likelier meaning of the bytes.
        let closest = self.candidates(&bits).filter_map(error).min_by_key(|error| match error {
            DecodeError::Truncated { .. } => 0,
            DecodeError::InvalidOperand { form, .. } => {
                1 + form.desc().fixed_bits().iter().map(|byte| byte.count_zeros()).sum::<u32>()
            }
            DecodeError::Unknown { .. } => u32::MAX,
        });
        let word = bits.word(0);
        let length = bank.lengths.iter().find(|length| word & length.mask == length.value);
        let size = length.map_or(ALIGNMENT, |length| length.size.into());
        match closest {
            Some(error @ DecodeError::Truncated { .. }) => return error,
            Some(DecodeError::InvalidOperand { form, operand, size: own }) => {
                return DecodeError::InvalidOperand { form, operand, size: own.max(size).min(available) };
            }
            _ => {}
        }
        if size > available {
            return DecodeError::Truncated { needed: size, available };
        }
        // The tree may have tested padding, and so missed a form that these bytes start.
        let longer =
            bank.forms.iter().zip(0..).take(if length.is_none() && available < MAX_SIZE { usize::MAX } else { 0 });
        let longer = longer.filter(|(row, _)| usize::from(row.size) > available);
        let mut errors = longer.filter_map(|(_, index)| error(index));
        errors.find(|error| matches!(error, DecodeError::Truncated { .. })).unwrap_or(DecodeError::Unknown { size })
    }
}
