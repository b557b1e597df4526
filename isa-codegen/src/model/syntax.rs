//! Assembly syntax. One tree drives both the printer and the parser.

use super::{Expr, Id, Place, Slot};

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
}
