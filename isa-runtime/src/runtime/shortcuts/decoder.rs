//! A shortcut from bytes to the few forms that can match them: a decision tree over fixed bits.
//!
//! The next instruction cannot be found before this one's size is known, and that is the end of a long chain of
//! dependent loads. So the root of the tree also gives the likely size. While that guess holds, the processor can
//! overlap several instructions.

use super::{Bits, Check, Form, Instruction, Switch, Target, Window, less_often, load};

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
    /// For each entry, one more than the index of the link with its second candidate, or 0.
    pub seconds: &'static [u16],
    /// The candidates after the first.
    pub links: &'static [Link],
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

/// The best candidate, with the index of its format, so that the decoder need not wait for its row. With no form, one
/// more than the index of the next test instead, or 0.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Entry {
    pub(crate) form: u16,
    pub(crate) next: u16,
}

/// A candidate, and one more than the index of the next one's link, or 0.
#[derive(Clone, Copy, Debug)]
pub struct Link {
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
    pub const NONE: Self =
        Self { root: Node::EMPTY, nodes: &[], entries: &[], seconds: &[], links: &[], branches: &[] };
}

impl Node {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { position: 0, mask: 0, first: 0, visitor: NO_FORM };
}

impl Entry {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { form: NO_FORM, next: 0 };
}

impl Link {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { form: NO_FORM, next: 0 };
}

impl Branch {
    /// What arrays are filled with before the tree is built.
    pub const EMPTY: Self = Self { size: 0, position: 0, mask: 0, first: 0 };
}

/// Inline, the optimiser would see that this is always right, and drop the guess.
#[cold]
#[inline(never)]
fn unexpected_size(check: &Check, answer: u8) -> Option<u8> {
    check.size(answer)
}

impl Target {
    /// The indices of some forms, among them every decodable one whose fixed bits match.
    #[inline(always)]
    pub(crate) fn candidates(&self, bits: &Bits) -> impl Iterator<Item = u16> + use<> {
        let decoder = &self.bank.decoder;
        let outcome = |node: &Node| {
            let value = bits.part(usize::from(node.position / 64)) >> (node.position % 64);
            node.first as usize + usize::from(value as u16 & node.mask)
        };
        let mut at = outcome(&decoder.root);
        while let Some(&Entry { form: NO_FORM, next: next @ 1.. }) = decoder.entries.get(at) {
            at = outcome(&decoder.nodes[usize::from(next) - 1]);
        }
        let best = decoder.entries.get(at).filter(|entry| entry.form != NO_FORM);
        let mut link = best.zip(decoder.seconds.get(at)).map(|(best, &next)| Link { form: best.form, next });
        let mut all = 0..if decoder.entries.is_empty() { self.bank.forms.len() as u16 } else { 0 };
        core::iter::from_fn(move || {
            let Some(Link { form, next }) = link else { return all.next() };
            link = decoder.links.get(usize::from(next).wrapping_sub(1)).copied();
            Some(form)
        })
    }

    /// The instruction, if tests of the first eight bytes find its form as the best candidate, and the shape's check accepts it.
    #[inline(always)]
    pub(crate) fn decode_likeliest(&self, window: &Window) -> Option<Instruction> {
        let (decoder, head) = (&self.bank.decoder, load(window, 0));
        let outcome = |position: u8, mask: u16| ((head >> (position & 63)) as u32 & u32::from(mask)) as usize;
        let branch = decoder.branches.get(match self.isa.codec().first_test {
            Some(Switch { position, len }) => outcome(position, (1 << len) - 1),
            None => outcome(decoder.root.position, decoder.root.mask),
        })?;
        let mut entry = decoder.entries.get(branch.first as usize + outcome(branch.position, branch.mask))?;
        let row = loop {
            if let Some(row) = self.bank.forms.get(usize::from(entry.form)) {
                break row;
            }
            less_often();
            let node = decoder.nodes.get(usize::from(entry.next).wrapping_sub(1)).filter(|node| node.position < 64)?;
            entry = decoder.entries.get(node.first as usize + outcome(node.position, node.mask))?;
        };
        let variant = self.variant(entry.next.into())?;
        let check = self.isa.codec().checks.get(variant.check)?;
        if !self.is_available(row) || !check.matches(row.head, window) {
            return None;
        }
        let (mut size, answer) = (branch.size, check.answer(self.isa, window));
        let wrong_size = check.size ^ size;
        if let Some(only) = self.isa.codec().only_size {
            size = (answer == 0).then_some(only)?;
        } else if answer | wrong_size != 0 {
            // While these branches are guessed right, the next instruction starts before the answer is in.
            less_often();
            size = size.wrapping_add(USUAL_LITERAL);
            if (answer ^ USUAL_LITERAL) | wrong_size != 0 {
                size = unexpected_size(check, answer)?;
            }
        }
        let form = Form::new(self.isa, self.profile, entry.form, variant.shape);
        Some(Instruction::new([head, load(window, 8), load(window, 16)], form, row.opcode, size))
    }
}
