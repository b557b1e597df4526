//! From bytes to instructions.
//!
//! A decision tree over the fixed bits gives a few candidate forms. For each, glances at a few bits settle whether most
//! operands are valid and whether a literal follows; only where they cannot is an operand read.
//!
//! That is a long chain of dependent loads, and the next instruction cannot be found before it ends. So the tree's first
//! test also gives the likely size, and its second leads to a filter that makes the first candidate's glances without a
//! loop. The processor can then overlap several instructions.

use super::bank::{Bank, less_often};
use super::banks::{ALIGNMENT, FILTER_REACH, FIRST_TEST, LAST_GLANCE_BYTE};
use super::bits::Bits;
use super::rows::{BranchRow, FilterTerms, FormRow, Lane, NO_FORM, Row, USUAL_LITERAL, node, tag, verdict};
use super::target::bank;
use super::{DecodeError, Form, Instruction, Opcode, Target};

/// The bytes to decode, with enough after them for every load.
type Window = [u8; 32];

/// The eight bytes from `start`.
#[inline(always)]
fn load(window: &Window, start: usize) -> u64 {
    window[start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

impl BranchRow {
    /// The index of the twig that the second test leads to.
    #[inline(always)]
    fn twig(&self, head: u64) -> u32 {
        self.first.wrapping_add((head >> (self.shift & 63)) as u32 & u32::from(self.mask))
    }
}

impl Bank {
    /// The verdict in the table that starts at `table`, on the low bits of `bits`. Tables are aligned.
    #[inline(always)]
    fn glance(&self, table: usize, bits: u64) -> u8 {
        self.verdicts[table | (bits as usize % (1 << verdict::WINDOW))]
    }

    /// The size of the instruction, if `bits` hold a valid one of this form.
    #[inline]
    pub(super) fn measure(&'static self, form: &FormRow, bits: &Bits) -> Option<u8> {
        let matcher = self.matchers.get(form.matcher);
        if (bits.part(0) ^ form.head) & matcher.masks[0] | (bits.part(1) ^ matcher.second) & matcher.masks[1] != 0 {
            return None;
        }
        let verdict = self.glances.slice(matcher.glances).fold(matcher.verdict, |verdict, glance| {
            verdict | self.glance(glance.table as usize, bits.field(glance.position, verdict::WINDOW) as u64)
        });
        let literal = match verdict {
            ..verdict::UNSURE => verdict,
            verdict::UNSURE..verdict::INVALID => self.doubtful_literal(form, bits)?.max(verdict - verdict::UNSURE),
            _ => return None,
        };
        Some(form.size + literal)
    }

    /// The size of the literal that the form's doubtful operands call for, if all that glances leave open is valid.
    #[inline(never)]
    fn doubtful_literal(&'static self, form: &FormRow, bits: &Bits) -> Option<u8> {
        let shape = self.shapes.get(form.shape);
        if (bits.part(2) ^ shape.third) & shape.third_mask != 0 {
            return None;
        }
        self.list(self.matchers.get(form.matcher).doubtful).try_fold(0, |size, slot| {
            let meaning = self.meaning(slot, bits);
            (meaning.tag != tag::INVALID).then_some(meaning.literal_size.max(size))
        })
    }

    /// The slot of the first operand whose code is reserved.
    pub(super) fn invalid_slot(&'static self, form: &FormRow, bits: &Bits) -> Option<u16> {
        self.operand_slots(form.operands).find(|&slot| self.meaning(slot, bits).tag == tag::INVALID)
    }

    /// Whether the first `len` bytes have the fixed bits of `form`.
    fn starts_like(&self, form: &FormRow, bits: &Bits, len: usize) -> bool {
        let (masks, template) = (self.matchers.get(form.matcher).masks, self.template(form));
        let mask = Bits::of_instruction([masks[0], masks[1], self.shapes.get(form.shape).third_mask]);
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
        let (bank, row, bits) = (bank(self.bank), self.row(), Bits::starting_with(bytes));
        let (fixed_size, available) = (row.size, bytes.len());
        if !bank.starts_like(&row, &bits, available) {
            return Err(DecodeError::Unknown { size: ALIGNMENT.min(available) });
        }
        let literals = bank.operand_slots(row.operands).map(|slot| bank.meaning(slot, &bits).literal_size);
        let size = fixed_size + if usize::from(fixed_size) <= available { literals.max().unwrap_or(0) } else { 0 };
        match bank.invalid_slot(&row, &bits) {
            Some(slot) if usize::from(fixed_size) <= available => {
                let operand = bank.string(bank.slots.get(slot).name);
                Err(DecodeError::InvalidOperand { form: self, operand, size: available.min(size.into()) })
            }
            _ if usize::from(size) > available => Err(DecodeError::Truncated { needed: size.into(), available }),
            _ => Ok(Instruction::new(bits.instruction_parts(), self, self.opcode(), size)),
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
                Instruction::new(found.parts(), self.form(found.form().index), found.opcode(), found.size() as u8)
            }),
        }
    }

    /// The branch that the first test leads to.
    #[inline(always)]
    fn branch(&self, head: u64) -> BranchRow {
        BranchRow::read(&self.branches[((head >> FIRST_TEST.0) as usize) % FIRST_TEST.1])
    }

    /// The instruction, if two tests find its form first, and the filter there passes it.
    #[inline(always)]
    fn likeliest(&self, window: &Window) -> Option<Instruction> {
        let (bank, head) = (self.bank, load(window, 0));
        let branch = self.branch(head);
        let twig = bank.twigs.try_get(branch.twig(head))?;
        let filter = bank.filters.bytes(twig.filter)?;
        let terms = FilterTerms::read(&filter[<[Lane; 4]>::SIZE..]);
        if head & terms.mask != terms.value || !self.allows(terms.availability) {
            return None;
        }
        // Read all at once, the lanes would not fit in registers.
        let glance = |lane: usize, bits: u64| {
            let Lane { shift, table } = Lane::read(&filter[lane * Lane::SIZE..]);
            bank.glance(usize::from(table) % FILTER_REACH, bits >> (shift & 63))
        };
        let verdict = glance(0, head) | glance(1, head) | glance(2, head) | glance(3, load(window, LAST_GLANCE_BYTE));
        let (mut size, excess) = (branch.size, verdict.wrapping_sub(terms.expected.cast_unsigned()));
        if excess != 0 {
            // While these branches are guessed right, the next instruction starts before the verdict is in.
            less_often();
            size = size.wrapping_add(USUAL_LITERAL);
            if excess != USUAL_LITERAL {
                return None;
            }
        }
        let (parts, opcode) = ([head, load(window, 8), load(window, 16)], Opcode::ALL.get(usize::from(twig.opcode))?);
        Some(Instruction::new(parts, self.form(twig.entry as u16), *opcode, size))
    }

    /// The forms that the decision tree leaves for `bits`, best first.
    #[inline(always)]
    pub(super) fn candidates(&self, bits: &Bits) -> impl Iterator<Item = u16> + use<> {
        let bank = self.bank;
        let mut entry = bank.twigs.get(self.branch(bits.part(0)).twig(bits.part(0))).entry;
        while entry & node::TEST != 0 {
            let (len, first) = (entry >> node::LEN_SHIFT & 15, entry & ((1 << node::LEN_SHIFT) - 1));
            entry = bank.nodes.get(first * 2 + bits.field((entry >> node::POSITION_SHIFT) as u8, len as u8) as u32);
        }
        let (mut first, mut others) = (entry as u16, bank.list(bank.candidates.get(entry >> 16)));
        core::iter::from_fn(move || match core::mem::replace(&mut first, NO_FORM) {
            NO_FORM => others.next(),
            first => Some(first),
        })
    }

    #[inline(never)]
    fn try_candidates(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        let (bank, bits) = (self.bank, Bits::starting_with(bytes));
        for index in self.candidates(&bits) {
            let row = bank.forms.get(index);
            match bank.measure(&row, &bits) {
                Some(size) if self.allows(row.availability) && usize::from(size) <= bytes.len() => {
                    return Ok(Instruction::new(bits.instruction_parts(), self.form(index), row.opcode(), size));
                }
                _ => {}
            }
        }
        Err(self.failure(bytes))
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
