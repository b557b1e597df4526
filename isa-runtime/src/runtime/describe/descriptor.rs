//! What the description says about each operation, whatever its encoding.

use core::fmt;

use super::{
    Description, Flags, Flow, Id, Isa, MemorySpace, Opcode, OpcodeRow, OperandRow, OperandType, Register,
    RegisterClass, SchedClass,
};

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
    #[inline(always)]
    const fn tables(self) -> &'static Description {
        self.0.isa().description()
    }

    #[inline(always)]
    const fn row(self) -> &'static OpcodeRow {
        &self.tables().opcodes[self.0.index()]
    }

    /// The operation described.
    #[inline]
    pub const fn opcode(self) -> Opcode {
        self.0
    }

    /// The mnemonic, or an empty string. An encoding may be spelled differently.
    pub const fn mnemonic(self) -> &'static str {
        self.tables().mnemonics.get(self.0.index())
    }

    /// For an LLVM record, its assembly text with `$name` for each operand. Otherwise an empty string.
    pub const fn asm_string(self) -> &'static str {
        self.tables().asm_strings.get(self.0.index())
    }

    /// One line for people, or an empty string.
    pub const fn summary(self) -> &'static str {
        self.0.isa().summaries().get(self.0.index())
    }

    /// The family of instructions, or an empty string.
    pub const fn family(self) -> &'static str {
        self.tables().families.text(self.row().family)
    }

    /// The size in bytes, or 0 where it is unknown or differs between encodings.
    #[inline]
    pub const fn size(self) -> usize {
        self.row().size as usize
    }

    /// How many of the operands are results. They come first.
    #[inline]
    pub const fn definitions(self) -> usize {
        self.row().definitions as usize
    }

    /// The operands, with sub-operands flattened. Where encodings differ in theirs, it has those of them all.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = OperandInfo> + Clone {
        self.tables().operand_lists.list(self.row().operands).iter().map(move |&id| OperandInfo(id, self.0.isa()))
    }

    /// The position among [`operands`](Self::operands) of the one called `name`, without its `$`.
    /// For an operand with parts, that of the first part.
    pub fn operand_index(self, name: &str) -> Option<usize> {
        self.operands().position(|operand| operand.name() == name || operand.parent() == Some(name))
    }

    /// The target-independent flags.
    #[inline]
    pub const fn flags(self) -> Flags {
        self.row().flags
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
        self.row().target_flags
    }

    /// The registers that it reads without naming them.
    #[inline]
    pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.0.isa().register_list(self.row().uses)
    }

    /// The registers that it writes without naming them.
    #[inline]
    pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.0.isa().register_list(self.row().defs)
    }

    /// The scheduling class.
    #[inline]
    pub const fn sched_class(self) -> SchedClass {
        self.0.isa().sched_class(self.row().sched_class)
    }

    /// What runs next.
    #[inline]
    pub const fn flow(self) -> Flow {
        self.row().flow
    }

    /// The memory that it touches, where the description says.
    #[inline]
    pub fn memory_space(self) -> Option<MemorySpace> {
        self.row().memory_space.map(|id| self.0.isa().memory_space(id))
    }

    /// The bits that it loads or stores, for each lane if it has lanes, where the description says.
    #[inline]
    pub const fn access_width(self) -> Option<u32> {
        if self.row().access_width == 0 { None } else { Some(self.row().access_width as u32) }
    }

    /// Whether the description says that it reads and writes memory in one indivisible step.
    #[inline]
    pub const fn is_atomic(self) -> bool {
        self.row().is_atomic
    }

    /// For an atomic that returns the old value, the one that does not.
    pub fn plain_form(self) -> Option<Opcode> {
        self.row().plain_form.map(|id| self.0.isa().opcode(id))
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
pub struct OperandInfo(Id<OperandRow>, Isa);

impl OperandInfo {
    #[inline(always)]
    const fn row(self) -> &'static OperandRow {
        self.1.description().operands.row(self.0)
    }

    /// The name, without `$`. A part of an operand that has no name of its own is called `operand.part`.
    pub const fn name(self) -> &'static str {
        self.1.description().operands.text(self.0)
    }

    /// The name of the operand that this one is a part of.
    pub fn parent(self) -> Option<&'static str> {
        self.row().parent
    }

    /// The registers that it may name.
    #[inline]
    pub fn register_class(self) -> Option<RegisterClass> {
        self.row().class.map(|id| self.1.register_class(id))
    }

    /// The operand type.
    #[inline]
    pub const fn operand_type(self) -> OperandType {
        self.1.operand_type(self.row().operand_type)
    }

    /// The position of the operand that must hold the same register.
    #[inline]
    pub const fn tied_to(self) -> Option<usize> {
        if let Some(index) = self.row().tied_to { Some(index as usize) } else { None }
    }

    /// Whether it is written before all inputs are read.
    #[inline]
    pub const fn is_early_clobber(self) -> bool {
        self.row().is_early_clobber
    }

    /// Whether it is part of the condition under which the instruction runs.
    #[inline]
    pub const fn is_predicate(self) -> bool {
        self.row().is_predicate
    }

    /// Whether it is a result that may be left out.
    #[inline]
    pub const fn is_optional_def(self) -> bool {
        self.row().is_optional_def
    }
}

impl fmt::Debug for OperandInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OperandInfo")
            .field("name", &self.name())
            .field("register_class", &self.register_class())
            .field("operand_type", &self.row().operand_type)
            .field("tied_to", &self.tied_to())
            .finish_non_exhaustive()
    }
}
