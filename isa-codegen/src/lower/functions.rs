//! Lowers expressions: to patterns where they only compare bits with constants, and otherwise to functions.

use isa_runtime::{self as rt, Guard, Pattern};

use super::{Entry, LimitError, shapes::Lowering};
use crate::model::{Bank, BinaryOp, Bits, Expr, Id, Place};

/// The bits that storing `code` at `place` gives, part by part, if it can be stored.
pub(super) fn patterns(place: &Place, code: u64) -> Option<Vec<Pattern>> {
    let (mask, mut bits) = (place.mask(), Bits::ZERO);
    place.write(&mut bits, code);
    let pattern = |part: u8| Pattern { part, mask: mask.part(part.into()), value: bits.part(part.into()) };
    (place.read(&bits) == code).then(|| (0..4).map(pattern).filter(|pattern| pattern.mask != 0).collect())
}

/// Both patterns as one, if they are of one part and agree.
pub(crate) fn join(a: Pattern, b: Pattern) -> Option<Pattern> {
    let part = if a.mask == 0 { b.part } else { a.part };
    let joins = (b.mask == 0 || part == b.part) && (a.value ^ b.value) & a.mask & b.mask == 0;
    joins.then_some(Pattern { part, mask: a.mask | b.mask, value: a.value | b.value })
}

/// Whether an instruction matches a pattern, or if `inverted` does not. The default always holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Test {
    pattern: Pattern,
    inverted: bool,
}

impl Test {
    fn inverse(self) -> Self {
        let Self { pattern, inverted } = self;
        if pattern.mask.is_power_of_two() && !inverted {
            Self { pattern: Pattern { value: pattern.value ^ pattern.mask, ..pattern }, inverted }
        } else {
            Self { pattern, inverted: !inverted }
        }
    }

    fn and(self, other: Self) -> Option<Self> {
        if self == Self::default() || other == Self::default() {
            return Some(if self == Self::default() { other } else { self });
        }
        let pattern = join(self.pattern, other.pattern).filter(|_| !self.inverted && !other.inverted)?;
        Some(Self { pattern, inverted: false })
    }

    /// The test for `expr`, if it compares bits of one part with constants.
    fn of(bank: &Bank, expr: Id<Expr>) -> Option<Self> {
        let equals = |left: Id<Expr>, code: i64| match bank.exprs[left] {
            Expr::Code(place) => match patterns(&bank.places[place], code as u64)?[..] {
                [pattern] => Some(Self { pattern, inverted: false }),
                _ => None,
            },
            _ => (code == 0).then(|| Self::of(bank, left))?.map(Self::inverse),
        };
        let inverse = |part| Self::of(bank, part).map(Self::inverse);
        match bank.exprs[expr] {
            Expr::Constant(value) => Some(Self { inverted: value == 0, ..Self::default() }),
            Expr::Code(_) => equals(expr, 0).map(Self::inverse),
            Expr::Binary(BinaryOp::Eq, left, right) => equals(left, bank.constant(right)?),
            Expr::Binary(BinaryOp::Ne, left, right) => equals(left, bank.constant(right)?).map(Self::inverse),
            Expr::Binary(BinaryOp::And, left, right) => Self::of(bank, left)?.and(Self::of(bank, right)?),
            Expr::Binary(BinaryOp::Or, left, right) => inverse(left)?.and(inverse(right)?).map(Self::inverse),
            _ => None,
        }
    }

    /// A condition as a test, and what remains of it.
    fn split(bank: &Bank, whole: Id<Expr>) -> (Self, Option<Id<Expr>>) {
        let parts = Self::of(bank, whole).map(|test| (test, None)).or_else(|| match bank.exprs[whole] {
            Expr::Binary(BinaryOp::And, first, rest) => Some((Self::of(bank, first)?, Some(rest))),
            _ => None,
        });
        parts.unwrap_or((Self::default(), Some(whole)))
    }
}

impl Lowering<'_, '_> {
    pub(super) fn function(
        &mut self,
        expr: Id<Expr>,
        stem: impl FnOnce() -> String,
    ) -> Result<rt::Id<rt::Function>, LimitError> {
        let function = rt::Function(self.import(expr).index() as u32);
        self.out.tables.functions.intern(self.user, Entry::new(function), stem)
    }

    pub(super) fn text_function(
        &mut self,
        expr: Id<Expr>,
        stem: impl FnOnce() -> String,
    ) -> Result<rt::Id<rt::Function>, LimitError> {
        let function = rt::Function(self.import(expr).index() as u32);
        self.out.tables.text_functions.intern(self.user, Entry::new(function), stem)
    }

    /// The guard for `condition`, which says when `what` is printed.
    pub(super) fn guard(&mut self, condition: Id<Expr>, what: &str) -> Result<Guard, LimitError> {
        let (Test { pattern, inverted }, rest) = Test::split(self.bank, condition);
        let pattern = (pattern.mask != 0).then(|| self.pattern(pattern)).transpose()?;
        Ok(Guard {
            pattern,
            inverted,
            function: rest.map(|rest| self.text_function(rest, || format!("shows {what}"))).transpose()?,
        })
    }

    pub(super) fn pattern(&mut self, pattern: Pattern) -> Result<rt::Id<Pattern>, LimitError> {
        self.out.tables.patterns.intern(self.user, Entry::new(pattern), || {
            let (base, low) = (u32::from(pattern.part) * 64, pattern.mask.trailing_zeros());
            match (base + low, base + pattern.mask.ilog2(), pattern.value >> low) {
                (low, high, value) if low == high => format!("bit {low} is {value}"),
                (low, high, value) => format!("bits {high} {low} are {value:x}"),
            }
        })
    }

    /// The same expression among those of all generations.
    fn import(&mut self, expr: Id<Expr>) -> Id<Expr> {
        if let Some(&known) = self.memory.exprs.get(&expr) {
            return known;
        }
        let imported = match &self.bank.exprs[expr] {
            &Expr::Constant(value) => Expr::Constant(value),
            &Expr::Code(place) => Expr::Code(self.out.exprs.places.intern(self.bank.places[place].clone())),
            &Expr::PopCount(inner) => Expr::PopCount(self.import(inner)),
            &Expr::Binary(operator, a, b) => Expr::Binary(operator, self.import(a), self.import(b)),
            &Expr::If(condition, yes, no) => Expr::If(self.import(condition), self.import(yes), self.import(no)),
            Expr::Map(argument, pieces, otherwise) => Expr::Map(self.import(*argument), pieces.clone(), *otherwise),
            Expr::Distinct(parts) => Expr::Distinct(parts.iter().map(|&part| self.import(part)).collect()),
        };
        let id = self.out.exprs.exprs.intern(imported);
        self.memory.exprs.insert(expr, id);
        id
    }
}
