//! The types of operands that every instruction set has, and how typed values become plain operands and back.

use core::{fmt, ops::RangeInclusive};

use super::{
    Id, Instruction, Misfit, Modifiers, Opcode, Operand, RegList, Register, Relative, Slot, Tag, Value, low_bits,
};

/// An operand on its way to a type.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    /// The instruction.
    pub instruction: &'a Instruction,
    /// Its slot, unless the form lacks it.
    pub slot: Option<Id<Slot>>,
    /// Its value.
    pub operand: Operand,
}

impl Found<'_> {
    /// Whether it is at its default, or left out.
    pub fn is_default(self) -> bool {
        self.slot.is_none_or(|slot| self.instruction.is_at_default(slot))
    }

    #[inline(always)]
    fn is(self, kind: Tag) -> bool {
        self.operand.tag.kind() == kind
    }

    #[inline]
    fn relative(self) -> Option<Relative> {
        let isa = self.instruction.isa;
        isa.codec().segments.row(isa.read(self.slot?, &self.instruction.bits())?.segment).relative()
    }
}

/// A type that operands are read as.
pub trait FromOperand: Sized {
    /// Whether the operand is of this kind. An enum asks its kinds from the most particular down.
    #[inline(always)]
    fn accepts(_: Found<'_>) -> bool {
        true
    }

    /// The operand, which must be of this kind.
    fn read(found: Found<'_>) -> Self;
}

/// What the builder is given for an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A value. One that is absent stands for the keyword that says so, too.
    Operand(Operand),
    /// The distance to the label at this position in the builder's storage.
    Label(usize),
    /// The distance to this address.
    Address(u64),
    /// The operand's default.
    Default,
    /// No operand, but the name that the form's format must have.
    Format(&'static str),
    /// A value that no form has a code for.
    Misfit(Misfit),
}

impl Argument {
    /// The same with `modifiers` added.
    pub fn with(self, modifiers: Modifiers) -> Self {
        match self {
            Self::Operand(operand) => Self::Operand(operand.with_modifiers(operand.modifiers() | modifiers)),
            _ if modifiers == Modifiers::NONE => self,
            _ => Self::Misfit(Misfit::Modifier),
        }
    }

    /// The integer for a variant that holds `number`, if that is in `range`. The least stands for `low`.
    pub fn counted(number: i64, range: RangeInclusive<i64>, low: i64) -> Self {
        let (min, max) = (*range.start(), *range.end());
        if range.contains(&number) {
            (low + number - min).into()
        } else {
            Self::Misfit(Misfit::OutOfRange { min, max })
        }
    }

    /// The integer for a variant that holds `lanes` of `width` bits. All zeros stand for `low`.
    pub fn packed(lanes: &[u8], width: u8, low: i64) -> Self {
        let max = low_bits(width) as i64;
        if lanes.iter().any(|&lane| i64::from(lane) > max) {
            return Self::Misfit(Misfit::OutOfRange { min: 0, max });
        }
        (low + lanes.iter().rfold(0, |all, &lane| all << width | i64::from(lane))).into()
    }
}

/// The fields of `width` bits in `number`, from the lowest up.
#[inline]
pub fn unpack_lanes<const N: usize>(number: i64, width: u8) -> [u8; N] {
    core::array::from_fn(|lane| (number as u64 >> (lane * usize::from(width)) & low_bits(width)) as u8)
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl FromOperand for $int {
            #[inline(always)]
            fn accepts(found: Found<'_>) -> bool {
                found.is(Tag::INT) || found.is(Tag::LITERAL)
            }

            #[inline(always)]
            fn read(found: Found<'_>) -> Self {
                match found.slot {
                    Some(slot) if found.is(Tag::LITERAL) => found.instruction.supplied(slot, found.operand).unwrap_or(0) as Self,
                    _ => found.operand.number as Self,
                }
            }
        }

        impl From<$int> for Argument {
            #[inline]
            fn from(number: $int) -> Self {
                Self::Operand((number as i64).into())
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 i8 i16 i32 i64);

macro_rules! arguments {
    ($($source:ty)*) => {$(
        impl From<$source> for Argument {
            #[inline]
            #[allow(unreachable_code, reason = "an instruction set may have no named registers")]
            fn from(value: $source) -> Self {
                Self::Operand(value.into())
            }
        }
    )*};
}

arguments!(bool f32 f64 Register RegList Opcode);

impl FromOperand for bool {
    #[inline(always)]
    fn read(found: Found<'_>) -> Self {
        found.operand.number != 0
    }
}

macro_rules! from_value {
    ($($kind:ident: $tag:ident, $value:pat => $result:expr;)*) => {$(
        impl FromOperand for $kind {
            #[inline(always)]
            fn accepts(found: Found<'_>) -> bool {
                found.is(Tag::$tag)
            }

            #[inline]
            fn read(found: Found<'_>) -> Self {
                let read = if let $value = found.operand.value() { $result } else { None };
                read.expect("views have the types that operands can have")
            }
        }
    )*};
}

from_value! {
    Register: REG, Value::Reg(reg) => reg.named();
    RegList: LIST, Value::RegList(list) => Some(list);
    Opcode: OPERATION, Value::Operation(opcode) => Some(opcode);
    RawBits: RAW, Value::Raw(bits) => Some(RawBits(bits));
}

impl<T: FromOperand> FromOperand for Option<T> {
    #[inline(always)]
    fn read(found: Found<'_>) -> Self {
        let mut keywords = found.instruction.isa.views().absent_keywords.iter();
        let says_so = found.is(Tag::KEYWORD) && keywords.any(|id| id.index() as i64 == found.operand.number);
        if found.is(Tag::ABSENT) || says_so { None } else { Some(T::read(found)) }
    }
}

impl<T: Into<Self>> From<Option<T>> for Argument {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Operand(Operand::ABSENT), T::into)
    }
}

/// The bits of a field whose meaning the description does not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawBits(pub u64);

impl From<RawBits> for Argument {
    #[inline]
    fn from(RawBits(bits): RawBits) -> Self {
        Self::Operand(Value::Raw(bits).into())
    }
}

/// A number that an instruction computes with, whether it has a code of its own or is a literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Constant {
    bits: u64,
    operand: Operand,
}

impl Constant {
    /// The bits that it supplies, at the width of the operand's data: `1.0` is `0x3f80_0000` in 32 bits.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.bits
    }

    /// How it is encoded: as an integer, a floating-point number or a literal.
    #[inline]
    pub fn value(self) -> Value {
        self.operand.value()
    }
}

impl FromOperand for Constant {
    #[inline(always)]
    fn accepts(found: Found<'_>) -> bool {
        found.is(Tag::INT) || found.is(Tag::FLOAT) || found.is(Tag::LITERAL)
    }

    #[inline(always)]
    fn read(Found { instruction, slot, operand }: Found<'_>) -> Self {
        let cosmetic = Modifiers(operand.modifiers().0 & instruction.isa.views().cosmetic_modifiers, instruction.isa);
        let bits = slot.and_then(|slot| instruction.constant_in(slot, operand)).unwrap_or(0);
        Self { bits, operand: operand.with_modifiers(cosmetic) }
    }
}

impl From<Constant> for Argument {
    #[inline]
    fn from(constant: Constant) -> Self {
        Self::Operand(constant.operand)
    }
}

impl fmt::Debug for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.bits)
    }
}

/// An operand that names an address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Distance {
    value: i64,
    relative: Relative,
    size: u8,
}

impl Distance {
    /// The number, in the instruction's own units and from its own base.
    #[inline]
    pub const fn value(self) -> i64 {
        self.value
    }

    /// The address that it names, if the instruction lies at `address`.
    #[inline]
    pub fn target(self, address: u64) -> u64 {
        self.relative.target(address, self.size.into(), self.value)
    }
}

impl FromOperand for Distance {
    #[inline]
    fn accepts(found: Found<'_>) -> bool {
        found.relative().is_some()
    }

    #[inline]
    fn read(found: Found<'_>) -> Self {
        let relative = found.relative().expect("views have the types that operands can have");
        Self { value: found.operand.number, relative, size: found.instruction.size() as u8 }
    }
}

impl From<Distance> for Argument {
    #[inline]
    fn from(distance: Distance) -> Self {
        distance.value.into()
    }
}

impl fmt::Debug for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+}", self.value)
    }
}

/// The number of one register, or those of several: `4` or `4..=7`.
pub trait RegisterNumbers {
    /// The first, and how many there are. An operand takes no more than 255, so more count as none.
    fn first_and_count(self) -> (u32, u8);
}

impl RegisterNumbers for u32 {
    #[inline]
    fn first_and_count(self) -> (u32, u8) {
        (self, 1)
    }
}

impl RegisterNumbers for RangeInclusive<u32> {
    #[inline]
    fn first_and_count(self) -> (u32, u8) {
        (*self.start(), u8::try_from(self.size_hint().0).unwrap_or(0))
    }
}
