//! Assembly syntax. One tree drives both the printer and the parser.

use super::{Bank, Expr, Id, Place, Slot};

/// A piece of the text after a mnemonic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Syntax {
    /// Printed as it is. Parsed token by token, with any spacing.
    Text(String),
    /// A value.
    Slot(Id<Slot>),
    /// The parts in order.
    Sequence(Vec<Id<Syntax>>),
    /// Prints the first alternative whose expression is true; parses the first that matches.
    First(Vec<(Id<Expr>, Id<Syntax>)>),
    /// May be left out when parsing. Printed if the expression is true.
    Optional(Id<Expr>, Id<Syntax>),
    /// Items with a separator between those that are present. Each parses at most once, in any order.
    AnyOrder {
        /// What stands between two items.
        separator: Id<Syntax>,
        /// The items, in the order of printing.
        items: Vec<Id<Syntax>>,
    },
    /// Parsing stores the code.
    Fix(Id<Place>, u64),
    /// Parsing checks the expression once the line is read, and fails with the message.
    Require(Id<Expr>, String),
    /// Once the line is read, parsing stores the expression's value in the slot's place.
    Derive(Id<Slot>, Id<Expr>),
    /// Changes the number that is parsed inside.
    Number(NumberChange, Id<Syntax>),
}

/// A change to a parsed number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberChange {
    /// Flips the sign bit.
    Negate,
    /// Clears the sign bit.
    Absolute,
    /// Stores it as a literal, even where a shorter code exists.
    ForceLiteral,
    /// Leaves it as it is, but its text has a sign even if it is positive.
    Signed,
    /// The same, with a blank after the sign.
    SignedApart,
    /// None, but a listing replaces all the text with the name of the target.
    Target,
}

impl Syntax {
    /// Visits the pieces that this one is directly made of.
    pub fn for_each_part(&self, mut visit: impl FnMut(Id<Self>)) {
        match self {
            Self::Text(_) | Self::Slot(_) | Self::Fix(..) | Self::Require(..) | Self::Derive(..) => {}
            Self::Sequence(parts) => parts.iter().copied().for_each(visit),
            Self::First(alternatives) => alternatives.iter().for_each(|&(_, part)| visit(part)),
            Self::Optional(_, inner) | Self::Number(_, inner) => visit(*inner),
            Self::AnyOrder { separator, items } => [separator].into_iter().chain(items).copied().for_each(visit),
        }
    }
}

impl Bank {
    /// Whether a piece of syntax prints the same for every instruction.
    pub fn prints_fixed_text(&self, id: Id<Syntax>) -> bool {
        let first_is_fixed = |alternatives: &[(Id<Expr>, Id<Syntax>)]| {
            let taken = alternatives.iter().find(|&&(guard, _)| self.constant(guard) != Some(0));
            taken.is_none_or(|&(guard, inner)| self.constant(guard).is_some() && self.prints_fixed_text(inner))
        };
        match &self.syntax[id] {
            Syntax::Text(_) | Syntax::Fix(..) | Syntax::Require(..) | Syntax::Derive(..) => true,
            Syntax::Slot(_) | Syntax::AnyOrder { .. } => false,
            Syntax::Sequence(parts) => parts.iter().all(|&part| self.prints_fixed_text(part)),
            Syntax::First(alternatives) => first_is_fixed(alternatives),
            &Syntax::Optional(shown, inner) => first_is_fixed(&[(shown, inner)]),
            Syntax::Number(_, inner) => self.prints_fixed_text(*inner),
        }
    }
}
