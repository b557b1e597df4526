//! Operations and their descriptors.

use super::{Id, Origin, Register, RegisterClass};

/// One operation: a variant of the generated `Opcode` enum.
#[derive(Clone, Debug)]
pub struct Opcode {
    /// The record's name.
    pub name: String,
    /// Its number. Numbers ascend, and have gaps only where a lock file retires one.
    pub number: u32,
    /// The mnemonic, or an empty string. A form may have another.
    pub mnemonic: String,
    /// One line for people, or an empty string.
    pub summary: String,
    /// The family that users select it by, or an empty string.
    pub family: String,
    /// The size in bytes, or 0 where it is unknown or differs between forms.
    pub size: u32,
    /// How many of the operands are results. They come first.
    pub definitions: u32,
    /// The operands, with sub-operands flattened. Empty where each form has its own.
    pub operands: Vec<OperandInfo>,
    /// Target-independent flags.
    pub flags: Flags,
    /// `TSFlags`.
    pub target_flags: u64,
    /// Registers read but not named.
    pub implicit_uses: Vec<Id<Register>>,
    /// Registers written but not named.
    pub implicit_defs: Vec<Id<Register>>,
    /// The scheduling class.
    pub sched_class: Id<SchedClass>,
    /// What runs next.
    pub flow: Flow,
    /// The memory that it touches, where the description says.
    pub memory_space: Option<Id<MemorySpace>>,
    /// Whether it reads and writes memory in one indivisible step.
    pub atomic: bool,
    /// For an atomic that returns the old value, the one that does not.
    pub plain_form: Option<Id<Opcode>>,
    /// Where it was defined.
    pub origin: Origin,
}

/// What a descriptor says about one operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OperandInfo {
    /// The name, without `$`.
    pub name: String,
    /// The register class, for a register operand.
    pub class: Option<Id<RegisterClass>>,
    /// The operand type, such as `OPERAND_REGISTER`.
    pub operand_type: String,
    /// The operand that must hold the same register.
    pub tied_to: Option<u32>,
    /// Whether it is written before all inputs are read.
    pub early_clobber: bool,
}

/// A set of target-independent instruction flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(pub u64);

/// What runs after an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Flow {
    /// The next instruction.
    #[default]
    Next,
    /// Its target.
    Branch,
    /// Its target, or the next instruction.
    ConditionalBranch,
    /// Its target, which comes back to the next instruction.
    Call,
    /// The caller.
    Return,
    /// Nothing: the program ends.
    End,
}

/// Instructions that are scheduled alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SchedClass {
    /// The name of the enum variant.
    pub name: String,
}

/// An address space.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemorySpace {
    /// The name of the enum variant.
    pub name: String,
    /// One line for people.
    pub description: String,
}
