//! Integer expressions over the bits of an instruction: guards, widths and rules.

pub use isa_runtime::BinaryOp;
use isa_runtime::distinct;

use super::{Bank, Bits, Id, Place, PlaceBit};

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

impl Expr {
    /// Visits the expressions that this one is directly made of.
    pub fn for_each_part(&self, mut visit: impl FnMut(Id<Expr>)) {
        match *self {
            Self::Constant(_) | Self::Code(_) => {}
            Self::PopCount(inner) | Self::Map(inner, ..) => visit(inner),
            Self::Binary(_, a, b) => [a, b].into_iter().for_each(visit),
            Self::If(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Self::Distinct(ref parts) => parts.iter().copied().for_each(visit),
        }
    }
}

impl Bank {
    /// The value of an expression, if it has only one.
    pub fn constant(&self, expr: Id<Expr>) -> Option<i64> {
        match self.exprs[expr] {
            Expr::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The value of an expression for an instruction with these bits.
    pub fn evaluate(&self, expr: Id<Expr>, bits: &Bits) -> i64 {
        let value = |part: &Id<Expr>| self.evaluate(*part, bits);
        match &self.exprs[expr] {
            Expr::Constant(value) => *value,
            Expr::Code(place) => self.places[*place].read(bits) as i64,
            Expr::PopCount(inner) => value(inner).count_ones().into(),
            Expr::Binary(operator, a, b) => operator.apply(value(a), value(b)),
            Expr::If(condition, yes, no) => value(if value(condition) != 0 { yes } else { no }),
            Expr::Map(argument, pieces, otherwise) => Piece::apply(pieces, value(argument)).unwrap_or(*otherwise),
            Expr::Distinct(parts) => distinct(&parts.iter().map(value).collect::<Vec<_>>()),
        }
    }

    /// Adds the bits that an expression reads to `mask`.
    pub fn mark_inputs(&self, expr: Id<Expr>, mask: &mut Bits) {
        match &self.exprs[expr] {
            Expr::Code(place) => self.places[*place].write(mask, u64::MAX),
            other => other.for_each_part(|part| self.mark_inputs(part, mask)),
        }
    }

    /// Every setting of the bits that an expression reads, with its value. `None` if they are too many to try.
    pub fn outcomes(&self, expr: Id<Expr>) -> Option<Vec<(Bits, i64)>> {
        const MOST_BITS: usize = 10;
        let mut bits = Bits::ZERO;
        self.mark_inputs(expr, &mut bits);
        let inputs: Vec<PlaceBit> = (0..=u8::MAX).filter(|&position| bits.get(position)).map(PlaceBit::At).collect();
        let inputs = (inputs.len() <= MOST_BITS).then(|| Place::new(&inputs))?;
        let outcomes = (0..1 << inputs.width).map(|code| {
            inputs.write(&mut bits, code);
            (bits, self.evaluate(expr, &bits))
        });
        Some(outcomes.collect())
    }
}

impl Piece {
    /// Maps `argument` to `value`.
    pub fn single(argument: i64, value: i64) -> Self {
        Self { first: argument, last: argument, scale: 0, bias: value }
    }

    /// What the first of `pieces` that holds `argument` maps it to.
    pub fn apply(pieces: &[Self], argument: i64) -> Option<i64> {
        let piece = pieces.iter().find(|piece| (piece.first..=piece.last).contains(&argument))?;
        Some(argument.wrapping_mul(piece.scale).wrapping_add(piece.bias))
    }
}
