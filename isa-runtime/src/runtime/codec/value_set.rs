//! Maps between codes and values.

use super::{FloatFormat, Id, KeywordId, OpcodeId, RegFileId, RegisterId, ValueType, ValueTypeId};

/// What kind of value an operand is, with its register file, register count and modifiers: all but its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag(pub u32);

#[allow(missing_docs, reason = "the kinds are those of `Value`")]
impl Tag {
    /// No value: the code is reserved.
    pub const INVALID: Self = Self(0);
    pub const RAW: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const LITERAL: Self = Self(3);
    pub const REG: Self = Self(4);
    pub const FLOAT: Self = Self(5);
    pub const KEYWORD: Self = Self(6);
    pub const OPERATION: Self = Self(7);
    pub const ABSENT: Self = Self(8);
    pub const LIST: Self = Self(9);
    /// An integer that assembly text gives as an address. Only [`SegmentList::kinds`] tells it from others.
    pub const ADDRESS: Self = Self(10);
}

impl Tag {
    const KIND: u32 = 0x7f;
    const AT_LEAST: u32 = 0x80;
    /// A named register that lies in no file.
    pub const NAMED: Self = Self::registers(0, 1);

    /// `count` registers of the file at this index.
    #[inline(always)]
    pub const fn registers(file: usize, count: u8) -> Self {
        Self(Self::REG.0 | (file as u32) << 8 | (count as u32) << 16)
    }

    /// A set of registers of the file at this index.
    #[inline(always)]
    pub const fn list(file: usize) -> Self {
        Self(Self::LIST.0 | (file as u32) << 8)
    }

    /// The kind alone.
    #[inline(always)]
    pub const fn kind(self) -> Self {
        Self(self.0 & Self::KIND)
    }

    /// Whether the kind is [`LITERAL`](Self::LITERAL).
    #[inline(always)]
    pub const fn is_literal(self) -> bool {
        // Only registers have the other bit of the low byte.
        self.0 as u8 == Self::LITERAL.0 as u8
    }

    /// A bit that stands for the kind in a set of kinds.
    #[inline(always)]
    pub const fn bit(self) -> u16 {
        1 << (self.0 & 15)
    }

    /// The index of the register file.
    #[inline(always)]
    pub const fn file(self) -> usize {
        (self.0 >> 8) as u8 as usize
    }

    /// The number of registers.
    #[inline(always)]
    pub const fn count(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The modifiers.
    #[inline(always)]
    pub const fn modifiers(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Whether the number of registers is a minimum.
    #[inline(always)]
    pub const fn is_minimum(self) -> bool {
        self.0 & Self::AT_LEAST != 0
    }

    /// The same, with the number of registers as a minimum or not.
    #[inline(always)]
    pub const fn with_minimum(self, is_minimum: bool) -> Self {
        Self(self.0 & !Self::AT_LEAST | if is_minimum { Self::AT_LEAST } else { 0 })
    }

    /// The same, as another kind.
    #[inline(always)]
    pub const fn with_kind(self, kind: Self) -> Self {
        Self(self.0 & !Self::KIND | kind.0)
    }

    /// The same, with exactly these modifiers.
    #[inline(always)]
    pub const fn with_modifiers(self, modifiers: u8) -> Self {
        Self(self.0 & 0x00ff_ffff | (modifiers as u32) << 24)
    }
}

/// A map between codes and values. A code means what the first segment that holds it says, and is invalid if none
/// does. A value takes its code from the first segment that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueSet {
    /// Its segments.
    pub segments: Id<SegmentList>,
    /// The kind of data that it supplies or receives.
    pub value_type: Option<ValueTypeId>,
    /// Where numbers are compared as bit patterns, their width. Otherwise 0.
    pub pattern_width: u8,
    /// The format of those patterns.
    pub floats: Option<FloatFormat>,
}

/// A value set with these segments.
pub const fn values(segments: Id<SegmentList>) -> ValueSet {
    ValueSet { segments, value_type: None, pattern_width: 0, floats: None }
}

impl ValueSet {
    /// Says what kind of data it is.
    pub const fn holding(self, value_type: ValueTypeId) -> Self {
        Self { value_type: Some(value_type), ..self }
    }

    /// Compares numbers as patterns of `width` bits.
    pub const fn patterns(self, width: u8, floats: Option<FloatFormat>) -> Self {
        Self { pattern_width: width, floats, ..self }
    }
}

/// A list of segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SegmentList {
    /// A [bit](Tag::bit) for each kind of value that it has.
    pub kinds: u16,
}

/// A list with these kinds of value.
pub const fn kinds(mut kinds: &[Tag]) -> SegmentList {
    let mut list = SegmentList { kinds: 0 };
    while let [first, rest @ ..] = kinds {
        (list.kinds, kinds) = (list.kinds | first.bit(), rest);
    }
    list
}

impl SegmentList {
    /// Whether it has a value of this kind.
    #[inline(always)]
    pub const fn has(&self, kind: Tag) -> bool {
        self.kinds & kind.bit() != 0
    }
}

/// The format with these bits of exponent and of fraction.
pub const fn floats(exponent: u8, fraction: u8) -> Option<FloatFormat> {
    Some(FloatFormat { exponent, fraction })
}

/// A kind of data.
#[derive(Clone, Copy, Debug)]
pub struct ValueTypeRow {
    /// Its width in bits.
    pub width: u32,
    /// Whether it is an integer in two's complement, or a vector of those.
    pub is_signed: bool,
}

impl ValueType {
    /// The width in bits.
    pub const fn width(self) -> u32 {
        self.isa().codec().value_types[self.index()].width
    }

    /// Whether it is an integer in two's complement, or a vector of those.
    pub const fn is_signed(self) -> bool {
        self.isa().codec().value_types[self.index()].is_signed
    }
}

/// The codes `first`, `first + step` and so on up to `last`, each of which stands for `code * scale + bias`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// The lowest code.
    pub first: u64,
    /// The highest code.
    pub last: u64,
    /// The factor.
    pub scale: i64,
    /// The addend.
    pub bias: i64,
    /// What the numbers are.
    pub tag: Tag,
    /// A power of two.
    pub step: u8,
    /// In which directions it applies.
    pub role: Role,
    /// What else there is to say about its kind.
    pub detail: Detail,
}

/// In which directions a segment applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// From codes to values, and back.
    Both,
    /// Its numbers are accepted, but its codes mean something else.
    Accepted,
    /// Every number is accepted, and takes its first code.
    Saturating,
}

/// What only some kinds of segment have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// Nothing.
    None,
    /// For integers: whether they are printed in hexadecimal, and how they name an address.
    Int(bool, Option<Relative>),
    /// For integers of 64 bits that have no sign: whether they are printed in hexadecimal.
    Unsigned(bool),
    /// For sets of registers: the sign between two, and whether consecutive ones are printed as a range.
    List(u8, bool),
    /// The segment's text is a prefix, and the registers' numbers follow it.
    Numbered,
    /// The bits that a floating-point constant supplies, in little-endian order. Bytes keep a segment small.
    Float([u8; 8]),
    /// How numbers become the literal.
    Literal(Literal),
}

/// How an integer names a code address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relative {
    /// Bytes for each unit of the value.
    pub unit: u8,
    /// Whether the distance counts from the instruction's end instead of its start.
    pub from_end: bool,
    /// What is added to that address.
    pub offset: i8,
    /// How many low bits of the sum are cleared. With all 64, the value is an address.
    pub cleared_bits: u8,
    /// Whether those bits of a target are dropped too.
    pub by_pages: bool,
    /// Where assembly text has the address in place of the distance, the bits of an address.
    pub address_width: Option<u8>,
}

/// A value stored after the instruction's fixed part. All literals of one instruction share those bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// The bytes that it adds.
    pub size: u8,
    /// The bits that an integer must fit, signed or unsigned, and that are printed.
    pub width: u8,
    /// The bits of a number that are kept.
    pub stored: u8,
    /// How far left the stored bits are shifted to give the operand's value.
    pub shift: u8,
    /// Whether the stored bits are sign-extended to give the operand's value.
    pub signed: bool,
    /// Whether a label is stored as its distance from the literal's first byte, and not as its address.
    pub relative: bool,
    /// The format that floating-point numbers are stored in; `None` refuses them.
    pub floats: Option<FloatFormat>,
}

/// The codes from `first` to `last`, of which the first stands for `start`, and each next one for `scale` more.
pub const fn segment(first: u64, last: u64, tag: Tag, start: i64, scale: i64) -> Segment {
    // A lone code has no use for a scale, and the encoder is quickest with 1.
    let scale = if first == last { 1 } else { scale };
    let bias = start.wrapping_sub((first as i64).wrapping_mul(scale));
    Segment { first, last, scale, bias, tag, step: 1, role: Role::Both, detail: Detail::None }
}

/// Codes that are ignored, since the operand is not there.
pub const fn absent(first: u64, last: u64) -> Segment {
    segment(first, last, Tag::ABSENT, 0, 0)
}

/// Codes whose meaning lies outside the description.
pub const fn raw(first: u64, last: u64, start: i64, scale: i64) -> Segment {
    segment(first, last, Tag::RAW, start, scale)
}

/// Integers from `start` on.
pub const fn ints(first: u64, last: u64, start: i64, scale: i64) -> Segment {
    segment(first, last, Tag::INT, start, scale).detail(Detail::Int(false, None))
}

/// `count` registers of a file, from number `start` on.
pub const fn registers(first: u64, last: u64, file: RegFileId, start: i64, scale: i64, count: u8) -> Segment {
    segment(first, last, Tag::registers(file.index(), count), start, scale)
}

/// Named registers that lie in no file, from `start` on.
pub const fn named(first: u64, last: u64, start: RegisterId, scale: i64) -> Segment {
    segment(first, last, Tag::NAMED, start.index() as i64, scale)
}

/// Sets of registers of a file, from the mask `start` on.
pub const fn lists(first: u64, last: u64, file: RegFileId, start: i64, scale: i64) -> Segment {
    segment(first, last, Tag::list(file.index()), start, scale)
}

/// A keyword.
pub const fn keyword(first: u64, last: u64, keyword: KeywordId) -> Segment {
    segment(first, last, Tag::KEYWORD, keyword.index() as i64, 0)
}

/// An embedded operation.
pub const fn operation(first: u64, last: u64, opcode: OpcodeId) -> Segment {
    segment(first, last, Tag::OPERATION, opcode.index() as i64, 0)
}

/// The floating-point number whose bits as an `f64` are `value`, and which supplies `pattern`.
pub const fn float(first: u64, last: u64, value: u64, pattern: u64) -> Segment {
    segment(first, last, Tag::FLOAT, value as i64, 0).detail(Detail::Float(pattern.to_le_bytes()))
}

/// Codes that call for a literal.
pub const fn literal(first: u64, last: u64, literal: Literal) -> Segment {
    segment(first, last, Tag::LITERAL, 0, 0).detail(Detail::Literal(literal))
}

impl Segment {
    /// Keeps only every so many codes.
    pub const fn step(self, step: u8) -> Self {
        Self { step, ..self }
    }

    /// Changes its role.
    pub const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Changes its detail.
    pub const fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Makes its codes carry these modifiers.
    pub const fn marked(self, modifiers: u8) -> Self {
        Self { tag: self.tag.with_modifiers(modifiers), ..self }
    }

    /// Makes its count of registers a minimum.
    pub const fn at_least(self) -> Self {
        Self { tag: self.tag.with_minimum(true), ..self }
    }

    /// Whether `code` is one of its codes.
    #[inline(always)]
    pub const fn holds(&self, code: u64) -> bool {
        let distance = code.wrapping_sub(self.first);
        (distance <= self.last - self.first) & (distance & (self.step as u64 - 1) == 0)
    }

    /// The number that `code` stands for.
    #[inline(always)]
    pub const fn number(&self, code: u64) -> i64 {
        (code as i64).wrapping_mul(self.scale).wrapping_add(self.bias)
    }

    /// The least and the greatest number that it accepts.
    pub const fn range(&self) -> (i64, i64) {
        let (first, last) = (self.number(self.first), self.number(self.last));
        match self.role {
            Role::Saturating => (i64::MIN, i64::MAX),
            _ if self.scale < 0 => (last, first),
            _ => (first, last),
        }
    }

    /// The distance between its numbers, or 1 if it has only one.
    pub fn spacing(&self) -> u32 {
        let spacing =
            if self.first == self.last { 1 } else { self.scale.unsigned_abs().saturating_mul(self.step.into()) };
        u32::try_from(spacing.max(1)).unwrap_or(u32::MAX)
    }

    /// The code for the value with this tag and number, if the segment has one.
    #[inline(always)]
    pub fn code(&self, tag: Tag, number: i64) -> Option<u64> {
        if tag.with_minimum(false) != self.tag.with_minimum(false) {
            return None;
        }
        if self.role == Role::Saturating { Some(self.first) } else { self.code_for(number) }
    }

    /// The code that stands for `number`, if there is one.
    #[inline(always)]
    pub(crate) fn code_for(&self, number: i64) -> Option<u64> {
        let code = if self.scale == 1 { number.wrapping_sub(self.bias) as u64 } else { self.scaled_code(number)? };
        self.holds(code).then_some(code)
    }

    #[inline(never)]
    fn scaled_code(&self, number: i64) -> Option<u64> {
        let (start, size) = (self.number(self.first), self.scale.unsigned_abs());
        let distance = if self.scale < 0 { start.wrapping_sub(number) } else { number.wrapping_sub(start) } as u64;
        match size {
            _ if distance == 0 => Some(self.first),
            0 => None,
            _ if size.is_power_of_two() => {
                (distance & (size - 1) == 0).then(|| self.first.checked_add(distance >> size.ilog2()))?
            }
            _ => distance.is_multiple_of(size).then(|| self.first.checked_add(distance / size))?,
        }
    }

    /// How numbers become its literal, if it calls for one.
    #[inline(always)]
    pub const fn literal(&self) -> Option<&Literal> {
        if let Detail::Literal(literal) = &self.detail { Some(literal) } else { None }
    }

    /// How its integers name an address, if they do.
    #[inline(always)]
    pub const fn relative(&self) -> Option<Relative> {
        if let Detail::Int(_, relative) = self.detail { relative } else { None }
    }
}
