//! Operand types: what each code of a field means.

pub use isa_runtime::{FloatFormat, Literal, Relative};

use super::{Bank, Expr, Id, Opcode, Place, Register, RegisterFile};

/// A code and its meaning: a place in the instruction, with a type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// The name that errors give.
    pub name: String,
    /// Where the code lies.
    pub place: Id<Place>,
    /// What the code means.
    pub typing: Typing,
    /// Set where the type sees another code than the place holds.
    pub formula: Option<Formula>,
}

/// Leads from an instruction's bits to the code that a slot's type sees, and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    /// Gives that code.
    pub value: Id<Expr>,
    /// Gives the code for the place, when the bits past [`MAX_SIZE`](super::MAX_SIZE) hold the one that is wanted.
    /// Without it, the encoder takes the lowest code that has the value.
    pub inverse: Option<Id<Expr>>,
    /// What must be true for the bits to mean anything.
    pub valid: Option<Id<Expr>>,
}

impl Bank {
    /// The segments of every type that `slot` can have.
    pub fn segments<'a>(&'a self, slot: &'a Slot) -> impl Iterator<Item = &'a Segment> + Clone {
        slot.typing.types().iter().flat_map(|&kind| &self.types[kind].segments)
    }
}

/// The type of a slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Typing {
    /// Always this type.
    Static(Id<Type>),
    /// The type at the index that the expression gives. An index past the end is invalid.
    Select(Id<Expr>, Vec<Id<Type>>),
}

impl Typing {
    /// Every type that the slot can have.
    pub fn types(&self) -> &[Id<Type>] {
        match self {
            Self::Static(only) => std::slice::from_ref(only),
            Self::Select(_, types) => types,
        }
    }
}

/// A map between codes and values. A code means what the first segment that holds it says, and is invalid if none
/// does. A value takes its code from the first segment that can express it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type {
    /// A name for people, which other types may share: that of the nearest named record or user's class. In an LLVM
    /// back end, that of the operand record, or of the C++ function whose code it leaves raw.
    pub name: String,
    /// The ranges of codes.
    pub segments: Vec<Segment>,
    /// The kind of data that the operand supplies or receives.
    pub value_type: Option<Id<ValueType>>,
    /// Set where numbers are bit patterns.
    pub patterns: Option<Patterns>,
}

/// How numbers become the bit patterns that a type's constants are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Patterns {
    /// The bits that an integer must fit, signed or unsigned.
    pub width: u8,
    /// The format that floating-point numbers are rounded to; `None` refuses them.
    pub floats: Option<FloatFormat>,
}

impl Type {
    /// A type whose every code of `width` bits has the one `meaning`.
    pub fn uniform(name: &str, width: u8, meaning: Meaning) -> Self {
        let last = u64::MAX.checked_shr(64 - u32::from(width)).unwrap_or(0);
        Self { name: name.to_owned(), segments: vec![Segment::new(0, last, meaning)], ..Self::default() }
    }

    /// The index of the segment that gives `code` its meaning.
    pub fn segment_of(&self, code: u64) -> Option<usize> {
        self.segments.iter().position(|segment| segment.holds(code))
    }
}

/// The codes `first`, `first + step` and so on up to `last`, with one kind of meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// The lowest code.
    pub first: u64,
    /// The highest code.
    pub last: u64,
    /// The distance between codes: a power of two.
    pub step: u8,
    /// The modifiers that these codes carry, a bit for each of [`Codec::modifiers`](super::Codec::modifiers).
    pub modifiers: u8,
    /// What the codes mean.
    pub meaning: Meaning,
}

impl Segment {
    /// Every code from `first` to `last`.
    pub fn new(first: u64, last: u64, meaning: Meaning) -> Self {
        Self { first, last, step: 1, modifiers: 0, meaning }
    }

    /// Whether `code` is one of this segment's.
    pub fn holds(&self, code: u64) -> bool {
        self.first <= code && code <= self.last && (code - self.first) & u64::from(self.step - 1) == 0
    }
}

/// What the codes of a segment stand for. Below, `n` is the code less the segment's first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// The operand is not there. Its code is ignored, and written as the first.
    Absent,
    /// Bits whose meaning lies outside the description.
    Raw,
    /// An integer.
    Int(Int),
    /// The named register `n` after this one.
    Register(Id<Register>),
    /// `count` registers of a file, from number `index + n`.
    Registers {
        /// The file.
        file: Id<RegisterFile>,
        /// The register that the first code names.
        index: u32,
        /// How many registers.
        count: u8,
        /// Whether the instruction may use more: the bytes do not say how many.
        at_least: bool,
    },
    /// Registers of a file, with a bit for each in `n`, or in `n + 1` if the set cannot be empty.
    List {
        /// The file.
        file: Id<RegisterFile>,
        /// Whether the first code stands for no register.
        may_be_empty: bool,
        /// The sign between two.
        separator: u8,
        /// Whether consecutive ones are printed as a range.
        ranges: bool,
    },
    /// A keyword.
    Name(String),
    /// An embedded operation, and its mnemonic.
    Operation(Id<Opcode>, String),
    /// A floating-point constant.
    Float {
        /// How it is printed.
        text: String,
        /// Its value, as the bits of an `f64`.
        value: u64,
        /// The bits that the instruction computes with.
        pattern: u64,
    },
    /// A value that follows the instruction.
    Literal(Literal),
}

/// The integer `n * scale + bias`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    /// Whether `n` is in two's complement. The segment then spans a power of two.
    pub signed: bool,
    /// Whether a value that fits only with the other signedness is accepted too.
    pub either_sign: bool,
    /// Whether a value that does not fit takes the last code.
    pub saturates: bool,
    /// The factor; never 0.
    pub scale: i32,
    /// The addend.
    pub bias: i64,
    /// Whether it is printed in hexadecimal.
    pub hex: bool,
    /// Set where the value is a distance to other code.
    pub relative: Option<Relative>,
}

impl Int {
    /// The code itself, printed in decimal.
    pub const PLAIN: Self =
        Self { signed: false, either_sign: false, saturates: false, scale: 1, bias: 0, hex: false, relative: None };
}

/// A kind of data, such as `f32`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValueType {
    /// The record's name, or one from its content if it has none.
    pub name: String,
    /// Its width in bits.
    pub bits: u32,
    /// Whether it is an integer in two's complement, or a vector of those.
    pub signed: bool,
}
