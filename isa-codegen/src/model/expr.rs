//! Integer expressions over the bits of an instruction: guards, widths and rules.

use super::{Id, Place};

/// An expression. Zero is false, and comparisons give 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// A constant.
    Constant(i64),
    /// The code at a place.
    Code(Id<Place>),
    /// The number of set bits.
    PopCount(Id<Expr>),
    /// An operator on two values.
    Binary(BinaryOp, Id<Expr>, Id<Expr>),
    /// The second expression if the first is true, otherwise the third.
    If(Id<Expr>, Id<Expr>, Id<Expr>),
    /// The value of the first piece that holds the argument, or the last field if none does.
    Map(Id<Expr>, Vec<Piece>, i64),
    /// How many different values other than zero the expressions have.
    Distinct(Vec<Id<Expr>>),
}

/// Maps each `x` from `first` to `last` to `x * scale + bias`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The lowest argument.
    pub first: i64,
    /// The highest argument.
    pub last: i64,
    /// The factor.
    pub scale: i64,
    /// The addend.
    pub bias: i64,
}

pub use crate::support::operator::BinaryOp;
