//! The value of an operand.

use core::{fmt, ops};

use super::{Isa, Keyword, Opcode, Reg, RegList, Register, Tag};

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
    /// A set of registers.
    RegList(RegList),
    /// A keyword.
    Keyword(Keyword),
    /// An operation that is embedded in the instruction.
    Operation(Opcode),
}

/// A [`Value`] with its [`Modifiers`]. Build one with `from` or `into`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand {
    pub(crate) number: i64,
    pub(crate) tag: Tag,
    isa: Isa,
}

impl Operand {
    /// An operand that is left out.
    pub const ABSENT: Self = Self::new(Isa::DEFAULT, Tag::ABSENT, 0);

    #[inline(always)]
    pub(crate) const fn new(isa: Isa, tag: Tag, number: i64) -> Self {
        Self { number, tag, isa }
    }

    /// What it is.
    #[inline]
    pub fn value(self) -> Value {
        let index = self.number as usize;
        match self.tag.kind() {
            Tag::RAW => Value::Raw(self.number as u64),
            Tag::INT => Value::Int(self.number),
            Tag::FLOAT => Value::Float(f64::from_bits(self.number as u64)),
            Tag::LITERAL => Value::Literal(self.number as u64),
            Tag::REG => self.reg().map_or(Value::Absent, Value::Reg),
            Tag::LIST => self.reg_list().map_or(Value::Absent, Value::RegList),
            Tag::KEYWORD => self.isa.keyword_at(index).map_or(Value::Absent, Value::Keyword),
            Tag::OPERATION => self.isa.opcode_at(index).map_or(Value::Absent, Value::Operation),
            _ => Value::Absent,
        }
    }

    /// The registers that it names, if it names any.
    #[inline]
    pub fn reg(self) -> Option<Reg> {
        let file = self.isa.reg_file_at(self.tag.file())?;
        (self.tag.kind() == Tag::REG).then_some(Reg::new(file, self.number as u32, self.tag.count()))
    }

    /// The set of registers that it is, if it is one.
    #[inline]
    pub fn reg_list(self) -> Option<RegList> {
        let file = self.isa.reg_file_at(self.tag.file())?;
        (self.tag.kind() == Tag::LIST).then_some(RegList::new(file, self.number as u64))
    }

    /// Its value, if it is an integer.
    #[inline]
    pub fn int(self) -> Option<i64> {
        (self.tag.kind() == Tag::INT).then_some(self.number)
    }

    /// Whether the instruction may use more registers than [`reg`](Self::reg) counts: its bytes do not say how many.
    #[inline]
    pub const fn is_minimum_width(self) -> bool {
        self.tag.is_minimum()
    }

    /// Its modifiers.
    #[inline]
    pub const fn modifiers(self) -> Modifiers {
        Modifiers(self.tag.modifiers(), self.isa)
    }

    /// The same value with exactly these modifiers.
    #[inline]
    #[must_use]
    pub const fn with_modifiers(self, modifiers: Modifiers) -> Self {
        Self::new(self.isa.or(modifiers.1), self.tag.with_modifiers(modifiers.0), self.number)
    }
}

impl From<Value> for Operand {
    #[inline(always)]
    fn from(value: Value) -> Self {
        match value {
            Value::Absent => Self::ABSENT,
            Value::Raw(code) => Self::new(Isa::DEFAULT, Tag::RAW, code as i64),
            Value::Int(number) => Self::new(Isa::DEFAULT, Tag::INT, number),
            Value::Float(number) => Self::new(Isa::DEFAULT, Tag::FLOAT, number.to_bits() as i64),
            Value::Literal(bits) => Self::new(Isa::DEFAULT, Tag::LITERAL, bits as i64),
            Value::Reg(Reg { file, index, count }) => {
                Self::new(file.isa(), Tag::registers(file.index(), count), index.into())
            }
            Value::RegList(RegList { file, mask }) => Self::new(file.isa(), Tag::list(file.index()), mask as i64),
            Value::Keyword(keyword) => Self::new(keyword.isa(), Tag::KEYWORD, keyword.index() as i64),
            Value::Operation(opcode) => Self::new(opcode.isa(), Tag::OPERATION, opcode.index() as i64),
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
conversions!(Reg => Reg, Register => Reg, RegList => RegList, Keyword => Keyword, Opcode => Operation);

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.value(), f)?;
        self.modifiers().names().try_for_each(|name| write!(f, " {name}"))
    }
}

/// A set of flags that change how an operand is read, such as negation.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(pub(crate) u8, pub(crate) Isa);

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self(0, Isa::DEFAULT);

    /// Whether every modifier of `other` is set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The names of those that are set.
    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(move |bit| self.1.codec().modifiers[bit])
    }
}

impl ops::BitOr for Modifiers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1.or(other.1))
    }
}

impl fmt::Debug for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
