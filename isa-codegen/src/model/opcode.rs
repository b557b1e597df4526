//! Operations and their descriptors.

use std::sync::Arc;

use super::{Id, Origin, Register, RegisterClass};
pub use isa_runtime::{Direction, Extent, Flags, Flow};

/// One operation: a variant of the generated `Opcode` enum.
#[derive(Clone, Debug, Default)]
pub struct Opcode {
    /// The record's name, which lock files and snapshots know it by.
    pub name: String,
    /// A name from its content, where the record's holds a number that TableGen gave, as `anonymous_814` does.
    pub derived_name: Option<String>,
    /// Its other printed mnemonics in upper case, which generated code knows it by too. No other operation has them.
    pub other_names: Vec<String>,
    /// Its number. Numbers ascend, and have gaps only where a lock file retires one.
    pub number: u32,
    /// The mnemonic, or an empty string. A form may have another.
    pub mnemonic: String,
    /// The assembly text with `$name` for each operand, where the description has no syntax of its own.
    pub asm_string: String,
    /// One line for people, or an empty string.
    pub summary: String,
    /// The family that users select it by, or an empty string.
    pub family: String,
    /// The size in bytes, or 0 where it is unknown or differs between forms.
    pub size: u32,
    /// How many of the operands are results. They come first.
    pub definitions: u32,
    /// The operands, with sub-operands flattened. In our vocabulary, those that any of its forms has.
    pub operands: Arc<[OperandInfo]>,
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
    /// The bits that it loads or stores, or 0 where the description does not say.
    pub access_width: u16,
    /// Whether it reads and writes memory in one indivisible step.
    pub atomic: bool,
    /// For an atomic that returns the old value, the one that does not.
    pub plain_form: Option<Id<Opcode>>,
    /// Where it was defined.
    pub origin: Origin,
}

impl Opcode {
    /// What generated code calls it. No two operations share one.
    pub fn public_name(&self) -> &str {
        self.derived_name.as_deref().unwrap_or(&self.name)
    }
}

/// What a descriptor says about one operand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OperandInfo {
    /// The name, without `$`. A part of an operand that has no name of its own is called `operand.part`.
    pub name: String,
    /// The name of the operand that this one is a part of.
    pub parent: Option<String>,
    /// The register class, for a register operand.
    pub class: Option<Id<RegisterClass>>,
    /// The operand type, such as `OPERAND_REGISTER`.
    pub operand_type: String,
    /// The operand that must hold the same register.
    pub tied_to: Option<u32>,
    /// Whether it is written before all inputs are read.
    pub early_clobber: bool,
    /// Whether it is part of the condition under which the instruction runs.
    pub predicate: bool,
    /// Whether it is a result that may be left out.
    pub optional_def: bool,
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
