//! Why a value cannot be stored in an operand.

use core::fmt;

use super::{Id, Isa, Operand, Tag, ValueSet};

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

impl Isa {
    /// Why `operand` has no code in the value set.
    #[cold]
    pub(crate) fn misfit(self, set: Id<ValueSet>, operand: Operand) -> Misfit {
        let (codec, segments, modifiers) = (self.codec(), self.segments(set), operand.tag.modifiers());
        let row = self.kinds(set);
        if !segments.clone().any(|segment| segment.tag.modifiers() == modifiers) {
            return if modifiers == 0 { Misfit::Unencodable } else { Misfit::Modifier };
        }
        let widest = segments.filter_map(|segment| segment.literal()).max_by_key(|literal| literal.width);
        match (operand.tag.kind(), widest, self.segment_ids(set)) {
            (Tag::ABSENT, ..) => Misfit::Missing,
            _ if row.kinds == Tag::ABSENT.bit() => Misfit::Surplus,
            (_, _, &[only]) if row.has(Tag::KEYWORD) => Misfit::Keyword(codec.segments.text(only)),
            (Tag::REG, ..) if row.has(Tag::REG) => self.register_misfit(set, operand),
            (Tag::INT, Some(literal), _) if operand.number < 0 && self.is_zero_extended(set, literal) => {
                Misfit::NegativeLiteral
            }
            (Tag::INT | Tag::LITERAL, Some(literal), _) => Misfit::TooWide(literal.width),
            (Tag::FLOAT, Some(literal), _) if literal.floats.is_some() => Misfit::FloatRange,
            (Tag::INT | Tag::FLOAT | Tag::LITERAL, ..) if row.has(Tag::FLOAT) => Misfit::NoLiteral,
            (Tag::INT | Tag::RAW, ..) if row.has(Tag::INT) || row.has(Tag::RAW) => {
                self.range_misfit(set, operand.number)
            }
            (Tag::RAW, ..) => Misfit::Unencodable,
            (Tag::LIST, ..) if operand.number == 0 => Misfit::Kind("empty"),
            (Tag::LIST, ..) => Misfit::Kind("this set of registers"),
            (Tag::REG, ..) => Misfit::Kind("a register"),
            (Tag::INT, ..) => Misfit::Kind("an integer"),
            (Tag::FLOAT, ..) => Misfit::Kind("a floating-point number"),
            (Tag::LITERAL, ..) => Misfit::Kind("a literal"),
            (Tag::KEYWORD, ..) => Misfit::Kind("this keyword"),
            _ => Misfit::Kind("this operation"),
        }
    }

    fn register_misfit(self, set: Id<ValueSet>, Operand { tag, number, .. }: Operand) -> Misfit {
        let same_file =
            self.segments(set).filter(|segment| segment.tag.kind() == Tag::REG && segment.tag.file() == tag.file());
        let Some(first) = same_file.clone().next() else { return Misfit::Register };
        match same_file.clone().find(|segment| segment.tag.count() == tag.count()) {
            None => Misfit::RegisterCount(first.tag.count()),
            Some(segment) if number % i64::from(segment.spacing()) != 0 => Misfit::Misaligned(segment.spacing()),
            Some(_) => Misfit::Register,
        }
    }

    fn range_misfit(self, set: Id<ValueSet>, number: i64) -> Misfit {
        let (mut min, mut max, mut spacing) = (i64::MAX, i64::MIN, 1);
        for segment in self.segments(set).filter(|segment| matches!(segment.tag.kind(), Tag::INT | Tag::RAW)) {
            (min, max, spacing) =
                (min.min(segment.range().0), max.max(segment.range().1), spacing.max(segment.spacing()));
        }
        if number < min || number > max {
            Misfit::OutOfRange { min, max }
        } else if number % i64::from(spacing) != 0 {
            Misfit::Misaligned(spacing)
        } else {
            Misfit::Unencodable
        }
    }
}
