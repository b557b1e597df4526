//! Finds the parts of a condition that the printer can settle without calling a function.

use crate::{
    model::{Bank, BinaryOp, Bits, Expr, Id, Meaning, Place, Slot},
    support::text_rows::SettingRow,
};

/// The bits that storing `code` at `place` gives, part by part, if it can be stored.
pub(super) fn settings(place: &Place, code: u64) -> Option<Vec<SettingRow>> {
    let (mask, mut bits) = (place.mask(), Bits::ZERO);
    place.write(&mut bits, code);
    let setting = |part: u8| SettingRow { part, mask: mask.part(part.into()), value: bits.part(part.into()) };
    (place.read(&bits) == code).then(|| (0..4).map(setting).filter(|setting| setting.mask != 0).collect())
}

/// Both settings as one, if they are of one part and agree.
pub(super) fn join(a: SettingRow, b: SettingRow) -> Option<SettingRow> {
    let part = if a.mask == 0 { b.part } else { a.part };
    let joins = (b.mask == 0 || part == b.part) && (a.value ^ b.value) & a.mask & b.mask == 0;
    joins.then_some(SettingRow { part, mask: a.mask | b.mask, value: a.value | b.value })
}

/// Whether an instruction has a setting, or with `invert` lacks it. The default always holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Test {
    pub setting: SettingRow,
    pub invert: bool,
}

impl Test {
    pub fn inverse(self) -> Self {
        let Self { setting, invert } = self;
        if setting.mask.is_power_of_two() && !invert {
            Self { setting: SettingRow { value: setting.value ^ setting.mask, ..setting }, invert }
        } else {
            Self { setting, invert: !invert }
        }
    }

    pub fn and(self, other: Self) -> Option<Self> {
        if self == Self::default() || other == Self::default() {
            return Some(if self == Self::default() { other } else { self });
        }
        let setting = join(self.setting, other.setting).filter(|_| !self.invert && !other.invert)?;
        Some(Self { setting, invert: false })
    }

    pub fn or(self, other: Self) -> Option<Self> {
        self.inverse().and(other.inverse()).map(Self::inverse)
    }

    /// The test for `expr`, if it compares bits of one part with constants.
    fn of(bank: &Bank, expr: Id<Expr>) -> Option<Self> {
        let equals = |left: Id<Expr>, code: i64| match bank.exprs[left] {
            Expr::Code(place) => match settings(&bank.places[place], code as u64)?[..] {
                [setting] => Some(Self { setting, invert: false }),
                _ => None,
            },
            _ => (code == 0).then(|| Self::of(bank, left))?.map(Self::inverse),
        };
        match bank.exprs[expr] {
            Expr::Code(_) => equals(expr, 0).map(Self::inverse),
            Expr::Binary(BinaryOp::Eq, left, right) => equals(left, bank.constant(right)?),
            Expr::Binary(BinaryOp::Ne, left, right) => equals(left, bank.constant(right)?).map(Self::inverse),
            Expr::Binary(BinaryOp::And, left, right) => Self::of(bank, left)?.and(Self::of(bank, right)?),
            Expr::Binary(BinaryOp::Or, left, right) => Self::of(bank, left)?.or(Self::of(bank, right)?),
            _ => None,
        }
    }
}

/// A condition as a test, and what remains of it.
pub(super) fn split(bank: &Bank, condition: Option<Id<Expr>>) -> (Test, Option<Id<Expr>>) {
    let Some(whole) = condition else { return (Test::default(), None) };
    let parts = Test::of(bank, whole).map(|test| (test, None)).or_else(|| match bank.exprs[whole] {
        Expr::Binary(BinaryOp::And, first, rest) => Some((Test::of(bank, first)?, Some(rest))),
        _ => None,
    });
    parts.unwrap_or((Test::default(), condition))
}

/// Whether `condition` is sure to be true while `slot` holds anything but a literal.
pub(super) fn only_literals_fail(bank: &Bank, condition: Id<Expr>, slot: &Slot) -> bool {
    matches!(bank.exprs[condition], Expr::Binary(BinaryOp::Eq, left, right)
        if bank.constant(right) == Some(0) && only_literals_pass(bank, left, slot))
}

fn only_literals_pass(bank: &Bank, condition: Id<Expr>, slot: &Slot) -> bool {
    let is_code = |expr: Id<Expr>| bank.exprs[expr] == Expr::Code(slot.place);
    let is_literal = |code: i64| {
        slot.typing.types().iter().all(|&kind| {
            let mut segments = bank.types[kind].segments.iter();
            let holder = segments.find(|segment| (segment.first..=segment.last).contains(&(code as u64)));
            holder.is_some_and(|segment| matches!(segment.meaning, Meaning::Literal(_)))
        })
    };
    let passes = |part: Id<Expr>| only_literals_pass(bank, part, slot);
    match bank.exprs[condition] {
        Expr::Constant(value) => value == 0,
        Expr::Binary(BinaryOp::And, left, right) => passes(left) || passes(right),
        Expr::Binary(BinaryOp::Or, left, right) => passes(left) && passes(right),
        Expr::Binary(BinaryOp::Eq, left, right) => is_code(left) && bank.constant(right).is_some_and(is_literal),
        Expr::If(test, yes, no) => (passes(test) || passes(yes)) && passes(no),
        Expr::Map(argument, ref pieces, 0) => {
            is_code(argument) && pieces.iter().all(|piece| (piece.first..=piece.last).all(is_literal))
        }
        _ => false,
    }
}
