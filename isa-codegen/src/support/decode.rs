//! From bytes to instructions.
//!
//! A decision tree over the fixed bits gives a few candidate forms. For each, table look-ups on a few bits settle
//! whether most operands are valid and whether a literal follows; only where they cannot are the operands read.

use core::fmt;

use super::bank::Bank;
use super::banks::ALIGNMENT;
use super::bits::{Bits, MAX_SIZE};
use super::rows::{FormRow, MatcherRow, NO_FORM, node, tag, verdict};
use super::target::bank;
use super::{Form, Instruction, Target};

/// The bytes to decode, with enough after them for every load.
type Window = [u8; 32];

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
    },
}

impl DecodeError {
    /// How many bytes to skip before decoding again. It is 0 only for no bytes at all.
    pub fn size(&self) -> usize {
        match *self {
            Self::Truncated { available, .. } => available,
            Self::Unknown { size } => size,
            Self::InvalidOperand { form, .. } => form.desc().size(),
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
            Self::InvalidOperand { form, operand } => write!(f, "invalid {operand} in {}", form.mnemonic()),
        }
    }
}

impl core::error::Error for DecodeError {}

#[inline(always)]
fn load<const N: usize>(window: &Window, at: usize) -> [u8; N] {
    window[at..].first_chunk().copied().unwrap_or([0; N])
}

/// At least 25 bits from `position` up.
#[inline(always)]
fn bits_from(window: &Window, position: u8) -> u32 {
    u32::from_le_bytes(load(window, usize::from(position >> 3).min(MAX_SIZE))) >> (position & 7)
}

fn padded(bytes: &[u8]) -> Window {
    let (mut window, len) = ([0; 32], bytes.len().min(32));
    window[..len].copy_from_slice(&bytes[..len]);
    window
}

impl Bank {
    /// Where the candidates for `window` start.
    #[inline(always)]
    fn leaf(&self, mut entry: u32, window: &Window) -> u32 {
        while entry & node::TEST != 0 {
            let (len, first) = (entry >> node::LEN_SHIFT & 15, entry & ((1 << node::LEN_SHIFT) - 1));
            let index = bits_from(window, (entry >> node::POSITION_SHIFT) as u8) & ((1 << len) - 1);
            entry = self.nodes.get(first * 2 + index);
        }
        entry
    }

    /// The size of the instruction, if `window` holds a valid one of this form.
    #[inline(always)]
    pub(super) fn measure(&self, form: &FormRow, matcher: &MatcherRow, window: &Window) -> Option<u8> {
        let differing = (u64::from_le_bytes(load(window, 0)) ^ form.head) & matcher.masks[0]
            | (u64::from_le_bytes(load(window, 8)) ^ matcher.second) & matcher.masks[1];
        let mut found = matcher.verdict | u8::from(differing != 0);
        for (position, table) in matcher.glance_positions.into_iter().zip(matcher.glance_tables) {
            let glance = bits_from(window, position) & ((1 << verdict::WINDOW) - 1);
            found |= self.verdicts.get(u32::from(table) << verdict::WINDOW | glance);
        }
        if found & !verdict::LITERAL == 0 && found != verdict::LITERAL {
            Some(matcher.size + found)
        } else if found & verdict::INVALID != 0 {
            None
        } else {
            self.literal_size(form.shape, &Bits(*window)).ok().map(|literal| matcher.size + literal)
        }
    }

    /// The size of the literal after an instruction of `shape`, or the slot of its first invalid operand, if any.
    #[inline(never)]
    pub(super) fn literal_size(&self, shape: u16, bits: &Bits) -> Result<u8, Option<u16>> {
        let shape = self.shapes.get(shape);
        if (bits.part(2) ^ shape.third) & shape.third_mask != 0 {
            return Err(None);
        }
        self.list(shape.operands).try_fold(0, |size, slot| match self.meaning(slot, bits) {
            meaning if meaning.tag == tag::INVALID => Err(Some(slot)),
            meaning => Ok(size.max(meaning.literal_size)),
        })
    }

    /// Whether the first `len` bytes have the fixed bits of `form`.
    fn starts_like(&self, form: &FormRow, bits: &Bits, len: usize) -> bool {
        let (masks, template) = (self.matchers.get(form.matcher).masks, self.template(form));
        let mask = Bits::from_parts([masks[0], masks[1], self.shapes.get(form.shape).third_mask, 0]);
        let differing = bits.zip(&template, |a, b| a ^ b).zip(&mask, |a, b| a & b);
        differing.0.iter().take(len).all(|&byte| byte == 0)
    }
}

impl Form {
    /// Decodes the start of `bytes` as this form, whether or not another form would win.
    ///
    /// # Errors
    /// If the bytes are not a whole, valid instruction of this form.
    pub fn decode(self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        let (bank, row, bits) = (bank(self.bank), self.row(), Bits(padded(bytes)));
        let (fixed_size, available) = (bank.matchers.get(row.matcher).size, bytes.len());
        if !bank.starts_like(&row, &bits, available) {
            return Err(DecodeError::Unknown { size: ALIGNMENT.min(available) });
        }
        let size = match bank.literal_size(row.shape, &bits) {
            Ok(literal) if usize::from(fixed_size) <= available => fixed_size + literal,
            Err(Some(slot)) if usize::from(fixed_size) <= available => {
                return Err(DecodeError::InvalidOperand {
                    form: self,
                    operand: bank.string(bank.slots.get(slot).name),
                });
            }
            _ => fixed_size,
        };
        if usize::from(size) > available {
            return Err(DecodeError::Truncated { needed: size.into(), available });
        }
        Ok(Instruction::new(&bits, self, row.shape, fixed_size, size))
    }
}

impl Target {
    /// Decodes the instruction at the start of `bytes`. Rules on how operands combine are left to
    /// [`Instruction::validate`].
    ///
    /// # Errors
    /// If the bytes are cut off, are no instruction of this target, or hold a reserved code.
    #[inline]
    pub fn decode(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        let copy;
        let window = match bytes.first_chunk() {
            Some(window) => window,
            None => {
                copy = padded(bytes);
                &copy
            }
        };
        let bank = self.bank;
        for at in bank.leaf(self.root, window).. {
            let index = bank.candidates.get(at);
            if index == NO_FORM {
                break;
            }
            let row = bank.forms.get(index);
            let matcher = bank.matchers.get(row.matcher);
            match bank.measure(&row, &matcher, window) {
                Some(size) if self.allows(row.availability) && usize::from(size) <= bytes.len() => {
                    let form = Form { bank: self.bank_index, index };
                    return Ok(Instruction::new(&Bits(*window), form, row.shape, matcher.size, size));
                }
                _ => {}
            }
        }
        Err(self.failure(bytes))
    }

    /// Why `bytes` do not decode.
    #[cold]
    fn failure(&self, bytes: &[u8]) -> DecodeError {
        let (bank, window, available) = (self.bank, padded(bytes), bytes.len());
        let error = |index| {
            let form = Form { bank: self.bank_index, index };
            self.has(form).then(|| form.decode(bytes).err())?
        };
        let candidates = (bank.leaf(self.root, &window)..).map(|at| bank.candidates.get(at));
        let errors = candidates.take_while(|&index| index != NO_FORM).filter_map(error);
        let closest = errors.min_by_key(|error| match error {
            DecodeError::Truncated { .. } => 0,
            DecodeError::InvalidOperand { .. } => 1,
            DecodeError::Unknown { .. } => 2,
        });
        if let Some(error @ (DecodeError::Truncated { .. } | DecodeError::InvalidOperand { .. })) = closest {
            return error;
        }
        let word = u32::from_le_bytes(load(&window, 0));
        let length = bank.lengths.iter().find(|length| word & length.mask == length.value);
        let size = length.map_or(ALIGNMENT, |length| length.size.into());
        if size > available {
            return DecodeError::Truncated { needed: size, available };
        }
        // The tree may have tested padding, and so missed a form that these bytes start.
        let longer =
            bank.forms.iter().zip(0..).take(if length.is_none() && available < MAX_SIZE { usize::MAX } else { 0 });
        let longer = longer.filter(|(row, _)| usize::from(bank.matchers.get(row.matcher).size) > available);
        let mut errors = longer.filter_map(|(_, index)| error(index));
        errors.find(|error| matches!(error, DecodeError::Truncated { .. })).unwrap_or(DecodeError::Unknown { size })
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

    #[inline]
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
