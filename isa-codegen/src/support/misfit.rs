//! Why a value cannot be stored in an operand.

use core::fmt;

use super::Operand;
use super::bank::Bank;
use super::rows::{SegmentRow, TypeRow, tag};

/// Why a value cannot be stored in an operand. It prints as the rest of a sentence that starts with the operand's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misfit {
    /// The integer lies outside this range.
    OutOfRange {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// The integer, or the number of the first register, is not a multiple of this.
    Misaligned(u32),
    /// The number is too wide for a literal of this many bits.
    TooWide(u8),
    /// The number is negative, and the literal is extended with zeros.
    NegativeLiteral,
    /// The floating-point number overflows or underflows.
    FloatRange,
    /// The constant has no code of its own, and the operand cannot be a literal.
    NoLiteral,
    /// Another operand has a different literal.
    SecondLiteral,
    /// The operand takes this many registers.
    RegisterCount(u8),
    /// The operand takes registers, but not this one.
    Register,
    /// The operand cannot be a value of this kind: "a register", "an integer" and so on.
    Kind(&'static str),
    /// The operand must be this keyword.
    Keyword(&'static str),
    /// The operand does not take these modifiers.
    Modifier,
    /// The instruction's other operands call for this one.
    Missing,
    /// The instruction's other operands leave this one out.
    Surplus,
    /// The value needs bits that are given otherwise.
    Conflict,
    /// The field has no code for the value.
    Unencodable,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { min, max } => {
                let count = max.abs_diff(min).wrapping_add(1);
                match (count.trailing_zeros(), count.is_power_of_two() && count > 2) {
                    (bits, true) if min == 0 => write!(f, "must fit {bits} bits (0 to {max})"),
                    (bits, true) if min == !max => write!(f, "must fit {bits} bits, signed ({min} to {max})"),
                    _ if min == max => write!(f, "must be {min}"),
                    _ => write!(f, "must be from {min} to {max}"),
                }
            }
            Self::Misaligned(step) => write!(f, "must be aligned to a multiple of {step}"),
            Self::TooWide(bits) => write!(f, "must fit {bits} bits"),
            Self::NegativeLiteral => f.write_str("cannot be this negative number: its literal is extended with zeros"),
            Self::FloatRange => f.write_str("is too large or too small for its floating-point format"),
            Self::NoLiteral => f.write_str("cannot be a literal, and this is not an inline constant"),
            Self::SecondLiteral => f.write_str("needs a second literal, and an instruction has only one"),
            Self::RegisterCount(1) => f.write_str("must be a single register"),
            Self::RegisterCount(count) => write!(f, "must be {count} registers"),
            Self::Register => f.write_str("cannot be this register"),
            Self::Kind(kind) => write!(f, "cannot be {kind}"),
            Self::Keyword(text) => write!(f, "must be `{text}` here"),
            Self::Modifier => f.write_str("does not take these modifiers"),
            Self::Missing => f.write_str("is missing"),
            Self::Surplus => f.write_str("must be left out with these operands"),
            Self::Conflict => f.write_str("conflicts with another operand"),
            Self::Unencodable => f.write_str("has no encoding for this value"),
        }
    }
}

impl Bank {
    /// Why `operand` has no encoding in the type.
    #[cold]
    pub(super) fn misfit(&'static self, kind: &TypeRow, operand: Operand) -> Misfit {
        let segments = self.segments_of(kind);
        let has = |tag: u32| kind.kinds & 1 << tag != 0;
        let modifiers = operand.tag >> tag::MODIFIER_SHIFT;
        if !segments.clone().any(|segment| segment.tag >> tag::MODIFIER_SHIFT == modifiers) {
            return if modifiers == 0 { Misfit::Unencodable } else { Misfit::Modifier };
        }
        let literal = segments.clone().find(|segment| segment.tag & tag::KIND == tag::LITERAL);
        match (operand.kind(), literal) {
            (tag::ABSENT, _) => Misfit::Missing,
            _ if kind.kinds == 1 << tag::ABSENT => Misfit::Surplus,
            _ if kind.kinds == 1 << tag::KEYWORD && segments.len() == 1 => Misfit::Keyword(
                segments.map(|only| self.string(self.meanings.get(only.meaning).text)).next().unwrap_or(""),
            ),
            (tag::REG, _) if has(tag::REG) => self.register_misfit(kind, operand),
            (tag::INT, Some(literal))
                if operand.number < 0 && self.literals.get(literal.detail as u32).is_zero_extended(kind) =>
            {
                Misfit::NegativeLiteral
            }
            (tag::INT | tag::LITERAL, Some(literal)) => {
                Misfit::TooWide(self.meanings.get(literal.meaning).literal_width)
            }
            (tag::FLOAT, Some(literal)) if self.literals.get(literal.detail as u32).floats[0] != 0 => {
                Misfit::FloatRange
            }
            (tag::INT | tag::FLOAT | tag::LITERAL, _) if has(tag::FLOAT) => Misfit::NoLiteral,
            (tag::INT | tag::RAW, _) if has(tag::INT) || has(tag::RAW) => self.range_misfit(kind, operand.number),
            (tag::RAW, _) => Misfit::Unencodable,
            (tag::REG, _) => Misfit::Kind("a register"),
            (tag::INT, _) => Misfit::Kind("an integer"),
            (tag::FLOAT, _) => Misfit::Kind("a floating-point number"),
            (tag::LITERAL, _) => Misfit::Kind("a literal"),
            (tag::KEYWORD, _) => Misfit::Kind("this keyword"),
            _ => Misfit::Kind("this operation"),
        }
    }

    fn register_misfit(&'static self, kind: &TypeRow, operand: Operand) -> Misfit {
        let count = |tag: u32| (tag >> tag::COUNT_SHIFT) as u8;
        let file = |tag: u32| tag as u16 & !(tag::AT_LEAST as u16);
        let same_file = self.segments_of(kind).filter(|segment| file(segment.tag) == file(operand.tag));
        let Some(first) = same_file.clone().next() else { return Misfit::Register };
        match same_file.clone().find(|segment| count(segment.tag) == count(operand.tag)) {
            None => Misfit::RegisterCount(count(first.tag)),
            Some(segment) if operand.number & i64::from(segment.step_mask) != 0 => {
                Misfit::Misaligned(segment.step_mask.saturating_add(1))
            }
            Some(_) => Misfit::Register,
        }
    }

    fn range_misfit(&'static self, kind: &TypeRow, number: i64) -> Misfit {
        let is_number = |segment: &SegmentRow| matches!(segment.tag & tag::KIND, tag::INT | tag::RAW);
        let (mut min, mut max, mut step) = (i64::MAX, i64::MIN, 1);
        for segment in self.segments_of(kind).filter(is_number) {
            (min, max) = (min.min(segment.lowest), max.max(segment.lowest.saturating_add_unsigned(segment.span)));
            step = step.max(segment.divisor.unsigned_abs().saturating_mul(segment.step_mask.saturating_add(1)));
        }
        if number < min || number > max {
            Misfit::OutOfRange { min, max }
        } else if number % i64::from(step) != 0 {
            Misfit::Misaligned(step)
        } else {
            Misfit::Unencodable
        }
    }
}
