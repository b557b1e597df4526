//! What the description says about named registers and their classes.

use super::{Id, Isa, Register, RegisterClass, RegisterList, RegisterRow};

impl Isa {
    #[inline]
    pub(crate) fn register_list(self, id: Id<RegisterList>) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.description().register_lists.list(id).iter().map(move |&id| self.register(id))
    }
}

impl Register {
    #[inline(always)]
    const fn row(self) -> &'static RegisterRow {
        &self.isa().description().registers[self.index()]
    }

    /// The spelling in assembly text.
    #[inline]
    pub const fn asm_name(self) -> &'static str {
        self.isa().description().register_spellings.get(self.index())
    }

    /// Other spellings.
    pub fn alt_names(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.row().alt_names.unwrap_or_default().iter().copied()
    }

    /// The number that the hardware knows it by: LLVM's `HWEncoding`.
    #[inline]
    pub const fn encoding(self) -> u64 {
        self.row().encoding
    }

    /// The registers that it is directly made of.
    pub fn sub_registers(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.isa().register_list(self.row().sub_registers)
    }
}

impl RegisterClass {
    /// The members, in the order of the definition.
    pub fn members(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.isa().register_list(self.isa().description().classes[self.index()])
    }

    /// Whether `register` is a member.
    pub fn contains(self, register: Register) -> bool {
        self.members().any(|member| member == register)
    }
}
