//! From bytes to instructions.
//!
//! A decision tree over the fixed bits gives a few candidate forms. For each, table look-ups on a few bits settle
//! whether most operands are valid and whether a literal follows; only where they cannot are the operands read.
//!
//! That is a long chain of dependent loads, and the next instruction cannot be found before it ends. So the tree's first
//! test also gives the likely size and the bits to look at, and a filter that the compiler derives from the same
//! look-ups passes the instructions for which that size is right. The processor can then overlap several.

use core::fmt;

use super::bank::Bank;
use super::banks::{ALIGNMENT, FIRST_TEST};
use super::bits::{Bits, MAX_SIZE};
use super::rows::{BranchRow, FormRow, Lanes, MatcherRow, NO_FORM, Row, node, tag, verdict};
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

#[inline(always)]
fn load<const N: usize>(window: &Window, at: usize) -> [u8; N] {
    window[at..].first_chunk().copied().unwrap_or([0; N])
}

#[inline(always)]
fn head(window: &Window) -> u64 {
    u64::from_le_bytes(load(window, 0))
}

#[inline(always)]
fn parts(window: &Window) -> [u64; 3] {
    [head(window), u64::from_le_bytes(load(window, 8)), u64::from_le_bytes(load(window, 16))]
}

#[cold]
#[inline]
fn keep_as_branch() {}

impl Lanes {
    /// The value of one glance.
    #[inline(always)]
    fn read(&self, lane: usize, window: &Window) -> usize {
        let (bits, shift) = match lane {
            0 => (head(window), self.first),
            1 => (head(window), self.second),
            2 => (head(window), self.third),
            _ => (u64::from_le_bytes(load(window, usize::from(self.last_byte & 15))), self.last),
        };
        (bits >> (shift & 63)) as usize % (1 << verdict::WINDOW)
    }
}

impl BranchRow {
    /// The likely size of the instruction.
    #[inline(always)]
    fn guess(&self, head: u64) -> u8 {
        if (head.wrapping_add(self.lowest) ^ head) & self.highest == 0 {
            return self.size;
        }
        // A branch that is guessed right lets the next instruction start before these bits are compared.
        keep_as_branch();
        self.size.wrapping_add(self.extra)
    }

    /// The index of the entry that the second test leads to.
    #[inline(always)]
    fn entry(&self, head: u64) -> u32 {
        self.first.wrapping_add((head >> (self.shift & 63)) as u32 & self.mask)
    }
}

fn padded(bytes: &[u8]) -> Window {
    let (mut window, len) = ([0; 32], bytes.len().min(32));
    window[..len].copy_from_slice(&bytes[..len]);
    window
}

impl Bank {
    /// The size of the instruction, if `window` holds a valid one of this form.
    #[inline]
    pub(super) fn measure(&'static self, form: &FormRow, matcher: &MatcherRow, window: &Window) -> Option<u8> {
        let [first, second, _] = parts(window);
        if (first ^ form.head) & matcher.masks[0] | (second ^ matcher.second) & matcher.masks[1] != 0 {
            return None;
        }
        let glance = |lane| self.verdicts.get(matcher.glance_tables[lane] + matcher.lanes.read(lane, window) as u32);
        match matcher.verdict | glance(0) | glance(1) | glance(2) | glance(3) {
            literal @ ..verdict::UNSURE => Some(matcher.size + literal),
            ..verdict::INVALID => self.literal_size(form, &Bits(*window)).ok().map(|literal| matcher.size + literal),
            _ => None,
        }
    }

    /// The size of the literal after an instruction of `form`, or the slot of its first invalid operand, if any.
    #[inline(never)]
    pub(super) fn literal_size(&'static self, form: &FormRow, bits: &Bits) -> Result<u8, Option<u16>> {
        let shape = self.shapes.get(form.shape);
        if (bits.part(2) ^ shape.third) & shape.third_mask != 0 {
            return Err(None);
        }
        self.operand_slots(form.operands).try_fold(0, |size, slot| match self.meaning(slot, bits) {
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
        let meanings = bank.operand_slots(row.operands).map(|slot| (slot, bank.meaning(slot, &bits)));
        let literal = meanings.clone().map(|(_, meaning)| meaning.literal_size).max().unwrap_or(0);
        let size = fixed_size + if usize::from(fixed_size) <= available { literal } else { 0 };
        match meanings.clone().find(|(_, meaning)| meaning.tag == tag::INVALID) {
            Some((slot, _)) if usize::from(fixed_size) <= available => {
                let operand = bank.string(bank.slots.get(slot).name);
                Err(DecodeError::InvalidOperand { form: self, operand, size: available.min(size.into()) })
            }
            _ if usize::from(size) > available => Err(DecodeError::Truncated { needed: size.into(), available }),
            _ => Ok(Instruction::new(bits.instruction_parts(), self, &row, size)),
        }
    }
}

impl Target {
    /// Decodes the instruction at the start of `bytes`. Rules on how operands combine are left to
    /// [`Instruction::validate`].
    ///
    /// # Errors
    /// If the bytes are cut off, are no instruction of this target, or hold a reserved code.
    #[inline(always)]
    pub fn decode(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        match bytes.first_chunk().and_then(|window| self.likeliest(window)) {
            Some(instruction) => Ok(instruction),
            // Built afresh, so that the caller need not keep the instruction in memory.
            None => self.try_candidates(bytes).map(|found| {
                let (form, size) = (found.form(), found.size() as u8);
                Instruction::new(found.parts(), form, &form.row(), size)
            }),
        }
    }

    /// The branch that the first test leads to.
    #[inline(always)]
    fn branch(&self, window: &Window) -> BranchRow {
        BranchRow::read(&self.branches[((head(window) >> FIRST_TEST.0) as usize) % FIRST_TEST.1])
    }

    /// The instruction, if two tests find its form first, and the form's filter passes it.
    #[inline(always)]
    fn likeliest(&self, window: &Window) -> Option<Instruction> {
        let (bank, branch) = (self.bank, self.branch(window));
        let entry = bank.nodes.try_get(branch.entry(head(window)))?;
        let form = Form { bank: self.bank_index, index: entry as u16 };
        let row = bank
            .forms
            .try_get(entry & (node::TEST | u32::from(NO_FORM)))
            .filter(|row| self.allows(row.availability))?;
        let filter = bank.filters.try_get(row.filter)?;
        let passes = |lane| {
            u64::from_le_bytes(self.classes[(lane << verdict::WINDOW) + branch.lanes.read(lane, window)])
                & filter.refused[lane]
                == 0
        };
        let is_sure = (head(window) ^ row.head) & filter.mask == 0 && passes(0) && passes(1) && passes(2) && passes(3);
        is_sure.then(|| Instruction::new(parts(window), form, &row, branch.guess(head(window))))
    }

    /// The forms that the decision tree leaves for `window`, best first.
    #[inline]
    fn candidates(&self, window: &Window) -> impl Iterator<Item = u16> + use<> {
        let bank = self.bank;
        let mut entry = bank.nodes.get(self.branch(window).entry(head(window)));
        while entry & node::TEST != 0 {
            let (len, first) = (entry >> node::LEN_SHIFT & 15, entry & ((1 << node::LEN_SHIFT) - 1));
            entry = bank
                .nodes
                .get(first * 2 + Bits(*window).field((entry >> node::POSITION_SHIFT) as u8, len as u8) as u32);
        }
        Some(entry as u16)
            .filter(|&first| first != NO_FORM)
            .into_iter()
            .chain(bank.list(bank.candidates.get(entry >> 16)))
    }

    #[inline(never)]
    fn try_candidates(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        let (bank, window) = (self.bank, bytes.first_chunk().copied().unwrap_or_else(|| padded(bytes)));
        for index in self.candidates(&window) {
            let row = bank.forms.get(index);
            let matcher = bank.matchers.get(row.matcher);
            match bank.measure(&row, &matcher, &window) {
                Some(size) if self.allows(row.availability) && usize::from(size) <= bytes.len() => {
                    let form = Form { bank: self.bank_index, index };
                    return Ok(Instruction::new(parts(&window), form, &row, size));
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
        // A form with more fixed bits is the likelier meaning of the bytes.
        let closest = self.candidates(&window).filter_map(error).min_by_key(|error| match error {
            DecodeError::Truncated { .. } => 0,
            DecodeError::InvalidOperand { form, .. } => {
                1 + form.desc().fixed_bits().iter().map(|byte| byte.count_zeros()).sum::<u32>()
            }
            DecodeError::Unknown { .. } => u32::MAX,
        });
        let word = u32::from_le_bytes(load(&window, 0));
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

    #[inline(always)]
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
