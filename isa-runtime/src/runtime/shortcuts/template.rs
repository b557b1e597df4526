//! A shortcut of the printer: all the text of a shape, as a few steps that need no other table of syntax.

use super::{Function, Id, Mnemonic, Slot};

/// Up to seven bytes of text, and then their number. They are copied in one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Snippet(pub(crate) [u8; 8]);

/// `text`, which must [fit](Snippet::CAPACITY).
pub const fn snippet(text: &str) -> Snippet {
    let text = text.as_bytes();
    let (mut bytes, mut end) = ([0; 8], text.len());
    assert!(end <= Snippet::CAPACITY);
    bytes[Snippet::CAPACITY] = end as u8;
    while end > 0 {
        end -= 1;
        bytes[end] = text[end];
    }
    Snippet(bytes)
}

impl Snippet {
    /// The most bytes.
    pub const CAPACITY: usize = 7;

    /// The text.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.0[..usize::from(self.0[Self::CAPACITY]) & Self::CAPACITY]
    }
}

/// What an instruction prints as if its first eight bytes match. Its list has the pieces that follow the mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    /// The bits that matter.
    pub mask: u64,
    /// Their values.
    pub value: u64,
    /// What must be true as well.
    pub function: Option<Id<Function>>,
    /// The template to try if not. Without one, the syntax decides.
    pub otherwise: Option<Id<Template>>,
    /// The mnemonic of an alias, in place of the form's.
    pub mnemonic: Option<Id<Mnemonic>>,
    /// The text after the last piece.
    pub end: Snippet,
}

impl Template {
    /// One that always applies, and has no text of its own.
    pub const PLAIN: Self =
        Self { mask: 0, value: 0, function: None, otherwise: None, mnemonic: None, end: Snippet([0; 8]) };

    /// Limits it to instructions whose bits `mask` are `value`.
    pub const fn when(self, mask: u64, value: u64) -> Self {
        Self { mask, value, ..self }
    }

    /// Limits it to instructions for which `function` is true.
    pub const fn provided(self, function: Id<Function>) -> Self {
        Self { function: Some(function), ..self }
    }

    /// Gives it a template for other instructions.
    pub const fn or(self, otherwise: Id<Template>) -> Self {
        Self { otherwise: Some(otherwise), ..self }
    }

    /// Gives it a mnemonic.
    pub const fn spelled(self, mnemonic: Id<Mnemonic>) -> Self {
        Self { mnemonic: Some(mnemonic), ..self }
    }

    /// Gives it text after the last piece.
    pub const fn ending(self, text: &str) -> Self {
        Self { end: snippet(text), ..self }
    }
}

/// Some text, and the value that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub Snippet, pub Blank);

/// How a piece of a template prints its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    /// The bits from this position up choose one of these names.
    Name(u8, Id<Spellings>),
    /// The slot holds an integer, which is printed in decimal.
    Number(Id<Slot>),
    /// The same, but a listing replaces it with the name of a target, and so many bytes before it too.
    Distance(Id<Slot>, u8),
    /// The slot holds any other value.
    Value(Id<Slot>),
    /// No template fits: the syntax prints the whole instruction.
    Syntax,
}

/// The text of each value of some bits.
pub type Spellings = [Snippet; 1 << SPELLING_BITS];

/// How many bits choose one of [`Spellings`].
pub const SPELLING_BITS: u8 = 5;

/// Spellings that repeat `texts`, because their high bits do not matter.
pub const fn spellings(texts: &[&str]) -> Spellings {
    let (mut all, mut next, count) = ([Template::PLAIN.end; 1 << SPELLING_BITS], 0, texts.len());
    while next < 1 << SPELLING_BITS {
        all[next] = if next < count { snippet(texts[next]) } else { all[next - count] };
        next += 1;
    }
    all
}
