//! Builds expressions, and folds what is known at once.

use super::bit_set::BitSet;
use crate::model::{Bank, BinaryOp, Bits, Expr, Id, Piece, Place};

impl Bank {
    pub(crate) fn number(&mut self, value: i64) -> Id<Expr> {
        self.exprs.intern(Expr::Constant(value))
    }

    pub(crate) fn code(&mut self, place: Id<Place>) -> Id<Expr> {
        match &self.places[place] {
            Place { runs, constant, .. } if runs.is_empty() => self.number(*constant as i64),
            _ => self.exprs.intern(Expr::Code(place)),
        }
    }

    pub(crate) fn not(&mut self, value: Id<Expr>) -> Id<Expr> {
        self.with_constant(BinaryOp::Eq, value, 0)
    }

    pub(crate) fn and(&mut self, a: Id<Expr>, b: Id<Expr>) -> Id<Expr> {
        self.binary(BinaryOp::And, a, b)
    }

    pub(crate) fn or(&mut self, a: Id<Expr>, b: Id<Expr>) -> Id<Expr> {
        self.binary(BinaryOp::Or, a, b)
    }

    /// `value`, the operator and `constant`, in that order.
    pub(crate) fn with_constant(&mut self, operator: BinaryOp, value: Id<Expr>, constant: i64) -> Id<Expr> {
        let constant = self.number(constant);
        self.binary(operator, value, constant)
    }

    /// The bits that an expression reads.
    pub(crate) fn inputs(&self, expr: Id<Expr>) -> BitSet {
        let mut inputs = Bits::ZERO;
        self.mark_inputs(expr, &mut inputs);
        BitSet::from(&inputs)
    }

    /// Whether the expression is always 0 or 1.
    fn is_truth(&self, value: Id<Expr>) -> bool {
        use BinaryOp::{And, Eq, Le, Lt, Ne, Or};
        match &self.exprs[value] {
            Expr::Binary(Eq | Ne | Lt | Le | And | Or, ..) | Expr::Constant(0 | 1) => true,
            Expr::Code(place) => self.places[*place].width <= 1,
            Expr::Map(_, pieces, 0 | 1) => pieces.iter().all(|piece| piece.scale == 0 && matches!(piece.bias, 0 | 1)),
            _ => false,
        }
    }

    pub(crate) fn binary(&mut self, operator: BinaryOp, a: Id<Expr>, b: Id<Expr>) -> Id<Expr> {
        use BinaryOp::{Add, And, BitAnd, BitOr, BitXor, Div, Eq, Le, Max, Min, Mul, Ne, Or, Shl, Shr, Sub};
        let commutes = matches!(operator, Add | Mul | Min | Max | BitAnd | BitOr | BitXor | Eq | Ne | And | Or);
        let known = match (self.constant(a), self.constant(b)) {
            (Some(a), Some(b)) => return self.number(operator.apply(a, b)),
            (Some(_), None) if commutes => return self.binary(operator, b, a),
            (_, known) => known,
        };
        let never_equal = |code: i64| match self.exprs[a] {
            Expr::Code(place) => code as u64 & !self.places[place].stored() != self.places[place].constant,
            _ => false,
        };
        match (operator, known) {
            (Add | Sub | BitOr | BitXor | Shl | Shr, Some(0)) | (Mul | Div, Some(1)) => a,
            (Min, Some(i64::MAX)) | (Max, Some(i64::MIN)) | (BitAnd, Some(-1)) => a,
            (Mul | BitAnd | And, Some(0)) => b,
            (Ne, Some(0)) | (Eq, Some(1)) if self.is_truth(a) => a,
            (Or, Some(0)) | (And, Some(_)) => self.with_constant(Ne, a, 0),
            (Or, Some(_)) => self.number(1),
            (Le, Some(limit)) if self.upper_bound(a).is_some_and(|bound| bound <= limit) => self.number(1),
            (Eq | Ne, Some(code)) if never_equal(code) => self.number((operator == Ne).into()),
            _ => self.exprs.intern(Expr::Binary(operator, a, b)),
        }
    }

    /// Rotates the low `width` bits of `value` by `count`, which is from 0 to `width`.
    pub(crate) fn rotate(&mut self, left: bool, value: Id<Expr>, count: Id<Expr>, width: Id<Expr>) -> Id<Expr> {
        let (one, rest) = (self.number(1), self.binary(BinaryOp::Sub, width, count));
        let limit = self.binary(BinaryOp::Shl, one, width);
        let mask = self.binary(BinaryOp::Sub, limit, one);
        let value = self.binary(BinaryOp::BitAnd, value, mask);
        let (up, down) = if left { (count, rest) } else { (rest, count) };
        let (high, low) = (self.binary(BinaryOp::Shl, value, up), self.binary(BinaryOp::Shr, value, down));
        let both = self.binary(BinaryOp::BitOr, high, low);
        self.binary(BinaryOp::BitAnd, both, mask)
    }

    pub(crate) fn pop_count(&mut self, value: Id<Expr>) -> Id<Expr> {
        match self.constant(value) {
            Some(known) => self.number(known.count_ones().into()),
            None => self.exprs.intern(Expr::PopCount(value)),
        }
    }

    pub(crate) fn choose(&mut self, condition: Id<Expr>, yes: Id<Expr>, no: Id<Expr>) -> Id<Expr> {
        match self.constant(condition) {
            Some(0) => no,
            None if yes != no => self.exprs.intern(Expr::If(condition, yes, no)),
            _ => yes,
        }
    }

    /// Maps `argument` through the first of `pieces` that holds it.
    pub(crate) fn map(&mut self, argument: Id<Expr>, pieces: &[Piece], otherwise: i64) -> Id<Expr> {
        if let Some(known) = self.constant(argument) {
            return self.number(Piece::apply(pieces, known).unwrap_or(otherwise));
        }
        let disjoint = disjoint(pieces, otherwise);
        if disjoint.is_empty() {
            self.number(otherwise)
        } else {
            self.exprs.intern(Expr::Map(argument, disjoint, otherwise))
        }
    }

    pub(crate) fn distinct(&mut self, mut values: Vec<Id<Expr>>) -> Id<Expr> {
        values.retain(|&value| self.constant(value) != Some(0));
        match values[..] {
            [] => self.number(0),
            [only] => self.with_constant(BinaryOp::Ne, only, 0),
            _ => self.exprs.intern(Expr::Distinct(values)),
        }
    }

    /// The greatest value that a count can have, where its form shows one.
    fn upper_bound(&self, value: Id<Expr>) -> Option<i64> {
        match &self.exprs[value] {
            Expr::Distinct(values) => Some(values.len() as i64),
            _ => self.is_truth(value).then_some(1),
        }
    }
}

/// Ascending pieces that map as `pieces` do, with none that overlap or that give `otherwise`.
fn disjoint(pieces: &[Piece], otherwise: i64) -> Vec<Piece> {
    let bounds_of = |piece: &Piece| [i128::from(piece.first), i128::from(piece.last) + 1];
    let mut bounds: Vec<i128> = pieces.iter().flat_map(bounds_of).collect();
    bounds.sort();
    bounds.dedup();
    // The piece that decides from each bound to the next.
    let mut deciding = vec![None; bounds.len()];
    for piece in pieces.iter().rev().filter(|piece| piece.first <= piece.last) {
        let [start, end] = bounds_of(piece).map(|wanted| bounds.partition_point(|&bound| bound < wanted));
        deciding[start..end].fill(Some(piece));
    }
    let mut disjoint: Vec<Piece> = Vec::new();
    for (range, piece) in bounds.windows(2).zip(deciding) {
        let Some(piece) = piece.filter(|piece| (piece.scale, piece.bias) != (0, otherwise)) else { continue };
        let next = Piece { first: range[0] as i64, last: (range[1] - 1) as i64, ..*piece };
        match disjoint.last_mut() {
            Some(before) if before.last + 1 == next.first && (before.scale, before.bias) == (next.scale, next.bias) => {
                before.last = next.last;
            }
            _ => disjoint.push(next),
        }
    }
    disjoint
}
