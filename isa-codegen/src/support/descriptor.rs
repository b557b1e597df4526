//! What the description says about each operation, whatever its encoding.

use core::fmt;

use super::descriptor_tables as tables;
use super::{Flags, Flow, MemorySpace, Opcode, OperandType, Register, RegisterClass, SchedClass};

impl Opcode {
    /// The descriptor.
    #[inline]
    pub const fn desc(self) -> OpcodeDesc {
        OpcodeDesc(self)
    }
}

/// The descriptor of an operation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OpcodeDesc(Opcode);

impl OpcodeDesc {
    /// Operations with equal descriptors share a row of the tables.
    #[inline]
    const fn row(self) -> usize {
        tables::ROW.get(self.0.index())
    }

    /// The operation described.
    #[inline]
    pub const fn opcode(self) -> Opcode {
        self.0
    }

    /// The mnemonic, or an empty string. An encoding may be spelled differently.
    pub const fn mnemonic(self) -> &'static str {
        tables::TEXT.get(tables::MNEMONIC.get(self.0.index()))
    }

    /// For an LLVM record, its assembly text with `$name` for each operand. Otherwise an empty string.
    pub const fn asm_string(self) -> &'static str {
        tables::TEXT.get(tables::ASM_STRING.get(self.0.index()))
    }

    /// One line for people, or an empty string.
    pub const fn summary(self) -> &'static str {
        tables::TEXT.get(tables::SUMMARY.get(self.0.index()))
    }

    /// The family of instructions, or an empty string.
    pub const fn family(self) -> &'static str {
        tables::TEXT.get(tables::FAMILY.get(self.row()))
    }

    /// The size in bytes, or 0 where it is unknown or differs between encodings.
    #[inline]
    pub const fn size(self) -> usize {
        tables::SIZE.get(self.row())
    }

    /// How many of the operands are results. They come first.
    #[inline]
    pub const fn definitions(self) -> usize {
        tables::DEFINITIONS.get(self.row())
    }

    /// The operands, with sub-operands flattened. Empty where each encoding has its own.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = OperandInfo> + Clone {
        tables::OPERAND_LISTS.get(tables::OPERANDS.get(self.row())).map(OperandInfo)
    }

    /// The position among [`operands`](Self::operands) of the one called `name`, without its `$`.
    /// For an operand with parts, that of the first part.
    pub fn operand_index(self, name: &str) -> Option<usize> {
        self.operands().position(|operand| operand.name() == name || operand.parent() == Some(name))
    }

    /// The target-independent flags.
    #[inline]
    pub const fn flags(self) -> Flags {
        Flags(tables::FLAGS.wide(self.row()))
    }

    /// Whether it may read memory.
    #[inline]
    pub const fn may_load(self) -> bool {
        self.flags().contains(Flags::MAY_LOAD)
    }

    /// Whether it may write memory.
    #[inline]
    pub const fn may_store(self) -> bool {
        self.flags().contains(Flags::MAY_STORE)
    }

    /// Whether it exists only inside a compiler.
    #[inline]
    pub const fn is_pseudo(self) -> bool {
        self.flags().contains(Flags::PSEUDO)
    }

    /// The target's own flags: LLVM's `TSFlags`.
    #[inline]
    pub const fn target_flags(self) -> u64 {
        tables::TARGET_FLAGS.wide(self.row())
    }

    /// The registers that it reads without naming them.
    #[inline]
    pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        tables::REGISTER_LISTS.get(tables::IMPLICIT_USES.get(self.row())).map(|index| Register::ALL[index])
    }

    /// The registers that it writes without naming them.
    #[inline]
    pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        tables::REGISTER_LISTS.get(tables::IMPLICIT_DEFS.get(self.row())).map(|index| Register::ALL[index])
    }

    /// The scheduling class.
    #[inline]
    pub const fn sched_class(self) -> SchedClass {
        SchedClass::ALL[tables::SCHED_CLASS.get(self.row())]
    }

    /// What runs next.
    #[inline]
    pub const fn flow(self) -> Flow {
        Flow::ALL[tables::FLOW.get(self.row())]
    }

    /// The memory that it touches, where the description says.
    #[inline]
    pub fn memory_space(self) -> Option<MemorySpace> {
        tables::MEMORY_SPACE.optional(self.row()).map(|index| MemorySpace::ALL[index])
    }

    /// Whether the description says that it reads and writes memory in one indivisible step.
    #[inline]
    pub const fn is_atomic(self) -> bool {
        tables::ATOMIC.get(self.row()) != 0
    }

    /// For an atomic that returns the old value, the one that does not.
    pub fn plain_form(self) -> Option<Opcode> {
        tables::PLAIN_FORM.optional(self.0.index()).map(|index| Opcode::ALL[index])
    }
}

impl fmt::Debug for OpcodeDesc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpcodeDesc")
            .field("opcode", &self.0)
            .field("mnemonic", &self.mnemonic())
            .field("size", &self.size())
            .field("flags", &self.flags())
            .finish_non_exhaustive()
    }
}

/// What a descriptor says about one operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OperandInfo(usize);

impl OperandInfo {
    /// The name, without `$`. A part of an operand that has no name of its own is called `operand.part`.
    pub const fn name(self) -> &'static str {
        tables::TEXT.get(tables::OPERAND_NAME.get(self.0))
    }

    /// The name of the operand that this one is a part of.
    pub fn parent(self) -> Option<&'static str> {
        tables::OPERAND_PARENT.optional(self.0).map(|index| tables::TEXT.get(index))
    }

    /// The registers that it may name.
    #[inline]
    pub fn register_class(self) -> Option<RegisterClass> {
        tables::OPERAND_CLASS.optional(self.0).map(|index| RegisterClass::ALL[index])
    }

    /// The operand type.
    #[inline]
    pub const fn operand_type(self) -> OperandType {
        OperandType::ALL[tables::OPERAND_TYPE.get(self.0)]
    }

    /// The position of the operand that must hold the same register.
    #[inline]
    pub const fn tied_to(self) -> Option<usize> {
        tables::OPERAND_TIED_TO.optional(self.0)
    }

    /// Whether it is written before all inputs are read.
    #[inline]
    pub const fn is_early_clobber(self) -> bool {
        tables::OPERAND_EARLY_CLOBBER.get(self.0) != 0
    }

    /// Whether it is part of the condition under which the instruction runs.
    #[inline]
    pub const fn is_predicate(self) -> bool {
        tables::OPERAND_PREDICATE.get(self.0) != 0
    }

    /// Whether it is a result that may be left out.
    #[inline]
    pub const fn is_optional_def(self) -> bool {
        tables::OPERAND_OPTIONAL_DEF.get(self.0) != 0
    }
}

impl fmt::Debug for OperandInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OperandInfo")
            .field("name", &self.name())
            .field("register_class", &self.register_class())
            .field("operand_type", &self.operand_type())
            .field("tied_to", &self.tied_to())
            .finish_non_exhaustive()
    }
}
