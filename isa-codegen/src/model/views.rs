//! What a description says to shape the typed API. Operands go by name, in every form that has one of that name.

use super::{Condition, Id, Register, RegisterFile};

/// The facts of `isa/Views.td`. Views and the builder need none of them.
#[derive(Clone, Debug, Default)]
pub struct ViewFacts {
    /// What changes the meaning of operations.
    pub qualifiers: Vec<Qualifier>,
    /// The modifiers that only choose between encodings of one value.
    pub cosmetic_modifiers: Vec<String>,
    /// How an instruction holds a second operation.
    pub pairing: Option<Pairing>,
    /// The name under which an instruction's format counts as an operand.
    pub format_operand: Option<String>,
    /// Enums for operands that can be several kinds of thing.
    pub operand_enums: Vec<OperandEnum>,
    /// Enums for integer operands.
    pub int_enums: Vec<IntEnum>,
    /// The keywords that stand where an operand is left out.
    pub absent_keywords: Vec<String>,
    /// The numbers that the hardware knows registers by. The first that applies counts.
    pub hardware_numbers: Vec<HardwareNumber>,
}

/// Something that a program must say it handles before a view gives it the operands that are changed.
#[derive(Clone, Debug)]
pub struct Qualifier {
    /// Its name, in lower case.
    pub name: String,
    /// One line for people.
    pub description: String,
    /// Each operand that turns it on by leaving its default, with the operands that it then changes. In a form that has
    /// none of those, it changes all that have no default.
    pub controls: Vec<(String, Vec<String>)>,
}

/// A second operation in an instruction.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// The operand that names it.
    pub operand: String,
    /// What follows the usual names of its operands.
    pub suffix: String,
}

/// An enum for operands that can be several kinds of thing.
#[derive(Clone, Debug)]
pub struct OperandEnum {
    /// The name of the type.
    pub name: String,
    /// One line for people.
    pub description: String,
    /// The files of numbered registers that it has.
    pub files: Vec<Id<RegisterFile>>,
    /// Whether it has the registers with no number in assembly text.
    pub has_named: bool,
    /// Whether it has constants.
    pub has_constants: bool,
}

/// An enum for integer operands.
#[derive(Clone, Debug)]
pub struct IntEnum {
    /// The name of the type.
    pub name: String,
    /// One line for people.
    pub description: String,
    /// The operands that have it.
    pub operands: Vec<String>,
    /// The variants. The first that applies counts.
    pub cases: Vec<IntCase>,
}

/// A variant of an [`IntEnum`].
#[derive(Clone, Debug)]
pub struct IntCase {
    /// Its name.
    pub name: String,
    /// One line for people.
    pub description: String,
    /// The least and the greatest integer that it stands for, or `None` for an operand's default.
    pub range: Option<(u32, u32)>,
    /// What it holds for the least.
    pub first: u32,
    /// The number of equal fields that it holds as an array, or 0.
    pub lanes: u8,
}

/// The number that the hardware knows a register by.
#[derive(Clone, Debug)]
pub struct HardwareNumber {
    /// The register.
    pub register: Numbered,
    /// Its number.
    pub number: u32,
    /// Where that is so.
    pub when: Condition,
}

/// What has a [`HardwareNumber`].
#[derive(Clone, Copy, Debug)]
pub enum Numbered {
    /// A named register.
    Register(Id<Register>),
    /// The first register of a file. The others follow it.
    File(Id<RegisterFile>),
}
