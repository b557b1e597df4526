//! The tables behind descriptors, registers, features and processors.

use super::{
    FeatureId, Flags, Flow, Id, MemorySpaceId, OpcodeId, OperandTypeId, RegisterClassId, RegisterId, SchedClassId,
    Strings, Table,
};

/// What is known of an instruction set apart from its encodings. Slices are in the order of the enums.
pub struct Description {
    /// The descriptors.
    pub opcodes: &'static [OpcodeRow],
    /// The mnemonic of each opcode.
    pub mnemonics: Strings,
    /// The `AsmString` of each opcode.
    pub asm_strings: Strings,
    /// The names of families.
    pub families: Table<Family>,
    /// The operands of descriptors.
    pub operand_lists: Table<OperandList, Id<OperandRow>>,
    /// Operands, with their names.
    pub operands: Table<OperandRow>,
    /// Implicit registers, sub-registers and the members of classes.
    pub register_lists: Table<RegisterList, RegisterRun>,
    /// The named registers.
    pub registers: &'static [RegisterRow],
    /// The spelling of each.
    pub register_spellings: Strings,
    /// The members of each register class.
    pub classes: &'static [Id<RegisterList>],
    /// The features.
    pub features: &'static [FeatureRow],
    /// The processors.
    pub processors: &'static [ProcessorRow],
}

/// A family of instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family;

/// A list of operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OperandList;

/// A list of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterList;

/// Part of such a list: its first register, how many there are, and how far apart they stand among all registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterRun(pub RegisterId, pub u16, pub u16);

/// A descriptor. [`OpcodeDesc`](super::OpcodeDesc) has a method for each field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct OpcodeRow {
    pub size: u32,
    pub definitions: u16,
    pub operands: Id<OperandList>,
    pub uses: Id<RegisterList>,
    pub defs: Id<RegisterList>,
    pub flags: Flags,
    pub target_flags: u64,
    pub sched_class: SchedClassId,
    pub family: Id<Family>,
    pub flow: Flow,
    pub memory_space: Option<MemorySpaceId>,
    pub access_width: u16,
    pub is_atomic: bool,
    pub plain_form: Option<OpcodeId>,
}

/// The descriptor of an operation after which the next one runs.
#[allow(clippy::too_many_arguments, reason = "a row is one line")]
pub const fn descriptor(
    size: u32,
    definitions: u16,
    operands: Id<OperandList>,
    uses: Id<RegisterList>,
    defs: Id<RegisterList>,
    flags: Flags,
    target_flags: u64,
    sched_class: SchedClassId,
    family: Id<Family>,
) -> OpcodeRow {
    OpcodeRow {
        size,
        definitions,
        operands,
        uses,
        defs,
        flags,
        target_flags,
        sched_class,
        family,
        flow: Flow::Next,
        memory_space: None,
        access_width: 0,
        is_atomic: false,
        plain_form: None,
    }
}

impl OpcodeRow {
    /// Says what runs next.
    pub const fn then(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    /// Says which memory it touches.
    pub const fn touches(self, space: MemorySpaceId) -> Self {
        Self { memory_space: Some(space), ..self }
    }

    /// Says how many bits it loads or stores.
    pub const fn moves(self, access_width: u16) -> Self {
        Self { access_width, ..self }
    }

    /// Makes it atomic.
    pub const fn atomic(self) -> Self {
        Self { is_atomic: true, ..self }
    }

    /// Names the atomic that does not return the old value.
    pub const fn plain(self, opcode: OpcodeId) -> Self {
        Self { plain_form: Some(opcode), ..self }
    }
}

/// An operand of a descriptor. [`OperandInfo`](super::OperandInfo) has a method for each field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct OperandRow {
    pub operand_type: OperandTypeId,
    pub class: Option<RegisterClassId>,
    pub parent: Option<&'static str>,
    pub tied_to: Option<u16>,
    pub is_early_clobber: bool,
    pub is_predicate: bool,
    pub is_optional_def: bool,
}

/// An operand with a type, and perhaps a register class.
pub const fn operand_info(operand_type: OperandTypeId, class: Option<RegisterClassId>) -> OperandRow {
    OperandRow {
        operand_type,
        class,
        parent: None,
        tied_to: None,
        is_early_clobber: false,
        is_predicate: false,
        is_optional_def: false,
    }
}

impl OperandRow {
    /// Makes it a part of the operand `parent`.
    pub const fn part_of(self, parent: &'static str) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Ties it to the operand at `index`.
    pub const fn tied(self, index: u16) -> Self {
        Self { tied_to: Some(index), ..self }
    }

    /// Says that it is written before all inputs are read.
    pub const fn early_clobber(self) -> Self {
        Self { is_early_clobber: true, ..self }
    }

    /// Makes it part of the instruction's condition.
    pub const fn predicate(self) -> Self {
        Self { is_predicate: true, ..self }
    }

    /// Makes it a result that may be left out.
    pub const fn optional_def(self) -> Self {
        Self { is_optional_def: true, ..self }
    }
}

/// A register with a name.
#[derive(Clone, Copy, Debug)]
pub struct RegisterRow {
    /// The number that the hardware knows it by.
    pub encoding: u64,
    /// The registers that it is directly made of.
    pub sub_registers: Id<RegisterList>,
    /// Other spellings. Few have any, and `None` needs no relocation.
    pub alt_names: Option<&'static [&'static str]>,
}

/// A register with one spelling.
pub const fn register(encoding: u64, sub_registers: Id<RegisterList>) -> RegisterRow {
    RegisterRow { encoding, sub_registers, alt_names: None }
}

impl RegisterRow {
    /// Gives it other spellings.
    pub const fn also(self, names: &'static [&'static str]) -> Self {
        Self { alt_names: Some(names), ..self }
    }
}

/// A feature.
#[derive(Clone, Copy, Debug)]
pub struct FeatureRow {
    /// The spelling in `-mattr`.
    pub flag: &'static str,
    /// One line for people.
    pub description: &'static str,
    /// What turning it on turns on, directly.
    pub implies: &'static [FeatureId],
    /// What turning it on turns off.
    pub excludes: &'static [FeatureId],
}

/// A processor.
#[derive(Clone, Copy, Debug)]
pub struct ProcessorRow {
    /// Other spellings.
    pub aliases: &'static [&'static str],
    /// The number that object files know it by.
    pub machine_id: Option<u32>,
    /// Its features, implied ones included.
    pub features: &'static [FeatureId],
}
