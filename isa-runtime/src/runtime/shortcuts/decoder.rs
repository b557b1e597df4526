//! A shortcut from bytes to the few forms that can match them: a decision tree over fixed bits.
//!
//! The next instruction cannot be found before this one's size is known, and that is the end of a long chain of
//! dependent loads. So the root of the tree also gives the likely size. While that guess holds, the processor can
//! overlap several instructions.

use core::hint::black_box;

use super::{Bits, Instruction, Target, Window, less_often, load};

/// The size of most literals.
const USUAL_LITERAL: u8 = 4;

/// Stands where an entry has no form.
pub(crate) const NO_FORM: u16 = u16::MAX;

/// A bank's decision tree. Without one, every slice is empty.
#[derive(Clone, Copy)]
pub struct Decoder {
    /// The first test, which reads the first eight bytes.
    pub root: Node,
    /// Every test.
    pub nodes: &'static [Node],
    /// An entry for each outcome of each test.
    pub entries: &'static [Entry],
    /// The candidates after the first.
    pub links: &'static [Entry],
    /// For each outcome of the first test, what the second is.
    pub branches: &'static [Branch],
}

/// A test of some consecutive bits.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub(crate) position: u8,
    pub(crate) mask: u16,
    /// The entry for the outcome 0.
    pub(crate) first: u32,
    /// While the tree is built, the last form that passed through.
    pub(crate) visitor: u16,
}

/// The best candidate, and one more than the index of the next one's link. With no form, one more than the index of
/// the next test instead. Either may be 0 for none.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(crate) form: u16,
    pub(crate) next: u16,
}

/// The second test, which may read no bits, and the likely size of the instruction.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub(crate) size: u8,
    pub(crate) position: u8,
    pub(crate) mask: u16,
    pub(crate) first: u32,
}

impl Decoder {
    /// No tree.
    pub const NONE: Self = Self { root: Node::EMPTY, nodes: &[], entries: &[], links: &[], branches: &[] };
}

impl Node {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { position: 0, mask: 0, first: 0, visitor: NO_FORM };
}

impl Entry {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { form: NO_FORM, next: 0 };
}

impl Branch {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { size: 0, position: 0, mask: 0, first: 0 };
}

impl Target {
    /// The indices of some forms, among them every decodable one whose fixed bits match.
    #[inline(always)]
    pub(crate) fn candidates(&self, bits: &Bits) -> impl Iterator<Item = u16> + use<> {
        let decoder = &self.bank.decoder;
        let outcome = |node: &Node| {
            let value = bits.part(usize::from(node.position / 64)) >> (node.position % 64);
            decoder.entries.get(node.first as usize + usize::from(value as u16 & node.mask))
        };
        let mut entry = outcome(&decoder.root);
        let mut all = 0..if entry.is_some() { 0 } else { self.bank.forms.len() as u16 };
        while let Some(&Entry { form: NO_FORM, next }) = entry {
            entry = next.checked_sub(1).and_then(|next| outcome(&decoder.nodes[usize::from(next)]));
        }
        core::iter::from_fn(move || {
            let Some(&Entry { form, next }) = entry else { return all.next() };
            entry = decoder.links.get(usize::from(next).wrapping_sub(1));
            Some(form)
        })
    }

    /// The instruction, if two tests find its form as the best candidate, and the shape's check accepts it.
    #[inline(always)]
    pub(crate) fn decode_likeliest(&self, window: &Window) -> Option<Instruction> {
        let (decoder, head) = (&self.bank.decoder, load(window, 0));
        let outcome = |position: u8, mask: u16| usize::from((head >> (position & 63)) as u16 & mask);
        let branch = decoder.branches.get(outcome(decoder.root.position, decoder.root.mask))?;
        let index = decoder.entries.get(branch.first as usize + outcome(branch.position, branch.mask))?.form;
        let row = self.bank.forms.get(usize::from(index))?;
        let (form, check) = self.form(index, row)?;
        let check = self.isa.codec().checks.row(check?);
        if !check.matches(row.head, window) {
            return None;
        }
        let (mut size, answer) = (branch.size, check.answer(self.isa, window));
        let wrong_size = check.size ^ size;
        if answer | wrong_size != 0 {
            // While these branches are guessed right, the next instruction starts before the answer is in.
            less_often();
            size = size.wrapping_add(USUAL_LITERAL);
            if (answer ^ USUAL_LITERAL) | wrong_size != 0 {
                // Otherwise the optimiser sees that this is always right, and drops the guess.
                size = black_box(check.size(answer)?);
            }
        }
        Some(Instruction::new([head, load(window, 8), load(window, 16)], form, row.opcode, size))
    }
}
