//! The value of an operand.

use core::{fmt, ops};

use super::rows::tag;
use super::{Keyword, Opcode, Reg, RegFile, Register};

/// What an operand is, without its modifiers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The instruction's other operands leave this one out.
    Absent,
    /// The bits of a field whose meaning the description does not give. Encoding takes an integer too.
    Raw(u64),
    /// An integer. Encoding stores it as a literal if it has no code of its own.
    Int(i64),
    /// A floating-point constant. Encoding rounds it, and stores it as a literal if it has no code of its own.
    /// A literal that holds only the high bits drops the others.
    Float(f64),
    /// The bits of the literal that follows the instruction.
    Literal(u64),
    /// One or more registers.
    Reg(Reg),
    /// A keyword.
    Keyword(Keyword),
    /// An operation that is embedded in the instruction.
    Operation(Opcode),
}

/// A [`Value`] with its [`Modifiers`]. Build one with `from` or `into`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand {
    pub(super) number: i64,
    pub(super) tag: u32,
}

impl Operand {
    /// An operand that is left out.
    pub const ABSENT: Self = Self::tagged(tag::ABSENT, 0);

    #[inline(always)]
    pub(super) const fn tagged(tag: u32, number: i64) -> Self {
        Self { number, tag }
    }

    #[inline(always)]
    pub(super) const fn kind(self) -> u32 {
        self.tag & tag::KIND
    }

    /// The same number and modifiers, as another kind of value.
    #[inline(always)]
    pub(super) const fn retagged(self, kind: u32) -> Self {
        Self::tagged(self.tag & !tag::KIND | kind, self.number)
    }

    /// What it is.
    #[inline]
    pub fn value(self) -> Value {
        let index = self.number as usize;
        match self.kind() {
            tag::RAW => Value::Raw(self.number as u64),
            tag::INT => Value::Int(self.number),
            tag::FLOAT => Value::Float(f64::from_bits(self.number as u64)),
            tag::LITERAL => Value::Literal(self.number as u64),
            tag::REG => self.reg().map_or(Value::Absent, Value::Reg),
            tag::KEYWORD => Keyword::ALL.get(index).map_or(Value::Absent, |&keyword| Value::Keyword(keyword)),
            tag::OPERATION => Opcode::ALL.get(index).map_or(Value::Absent, |&opcode| Value::Operation(opcode)),
            _ => Value::Absent,
        }
    }

    /// The registers that it names, if it names any.
    #[inline]
    pub fn reg(self) -> Option<Reg> {
        let file = *RegFile::ALL.get(usize::from((self.tag >> tag::FILE_SHIFT) as u8))?;
        (self.kind() == tag::REG).then_some(Reg::new(file, self.number as u32, (self.tag >> tag::COUNT_SHIFT) as u8))
    }

    /// Its value, if it is an integer.
    #[inline]
    pub fn int(self) -> Option<i64> {
        (self.kind() == tag::INT).then_some(self.number)
    }

    /// Whether the instruction may use more registers than [`reg`](Self::reg) counts: its bytes do not say how many.
    #[inline]
    pub const fn is_minimum_width(self) -> bool {
        self.tag & tag::AT_LEAST != 0
    }

    /// Its modifiers.
    #[inline]
    pub const fn modifiers(self) -> Modifiers {
        Modifiers((self.tag >> tag::MODIFIER_SHIFT) as u8)
    }

    /// The same value with exactly these modifiers.
    #[inline]
    #[must_use]
    pub const fn with_modifiers(self, modifiers: Modifiers) -> Self {
        let bare = self.tag & ((1 << tag::MODIFIER_SHIFT) - 1);
        Self::tagged(bare | (modifiers.0 as u32) << tag::MODIFIER_SHIFT, self.number)
    }
}

impl From<Value> for Operand {
    #[inline(always)]
    fn from(value: Value) -> Self {
        match value {
            Value::Absent => Self::ABSENT,
            Value::Raw(code) => Self::tagged(tag::RAW, code as i64),
            Value::Int(number) => Self::tagged(tag::INT, number),
            Value::Float(number) => Self::tagged(tag::FLOAT, number.to_bits() as i64),
            Value::Literal(bits) => Self::tagged(tag::LITERAL, bits as i64),
            Value::Reg(Reg { file, index, count }) => {
                let shape = (file.index() as u32) << tag::FILE_SHIFT | u32::from(count) << tag::COUNT_SHIFT;
                Self::tagged(tag::REG | shape, index.into())
            }
            Value::Keyword(keyword) => Self::tagged(tag::KEYWORD, keyword.index() as i64),
            Value::Operation(opcode) => Self::tagged(tag::OPERATION, opcode.index() as i64),
        }
    }
}

macro_rules! conversions {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Operand {
            #[inline]
            #[allow(unreachable_code, reason = "an instruction set may have no keywords or no named registers")]
            fn from(value: $source) -> Self {
                Value::$variant(value.into()).into()
            }
        }
    )*};
}

conversions!(i64 => Int, i32 => Int, u32 => Int, bool => Int, f64 => Float, f32 => Float);
conversions!(Reg => Reg, Register => Reg, Keyword => Keyword, Opcode => Operation);

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.value(), f)?;
        self.modifiers().names().try_for_each(|name| write!(f, " {name}"))
    }
}

/// A set of flags that change how an operand is read, such as negation.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(pub(super) u8);

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self(0);

    /// Whether every modifier of `other` is set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The names of those that are set.
    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        Self::NAMED.iter().filter(move |(modifier, _)| self.contains(*modifier)).map(|(_, name)| *name)
    }
}

impl ops::BitOr for Modifiers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
