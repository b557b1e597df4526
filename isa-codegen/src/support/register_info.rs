//! What the description says about named registers and their classes.

use super::register_tables as tables;
use super::{Register, RegisterClass};

impl Register {
    /// The spelling in assembly text.
    #[inline]
    pub const fn asm_name(self) -> &'static str {
        tables::ASM_NAMES.get(self.index())
    }

    /// Other spellings.
    pub fn alt_names(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        tables::ALT_NAME_LISTS.get(self.index()).map(|index| tables::ALT_NAMES.get(index))
    }

    /// The number that the hardware knows it by: LLVM's `HWEncoding`.
    #[inline]
    pub const fn encoding(self) -> u64 {
        tables::ENCODING.wide(self.index())
    }

    /// The registers that it is directly made of.
    pub fn sub_registers(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        tables::SUB_REGISTERS.get(self.index()).map(|index| Self::ALL[index])
    }
}

impl RegisterClass {
    /// The members, in the order of the definition.
    pub fn members(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        tables::MEMBER_LISTS.get(tables::MEMBERS.get(self.index())).map(|index| Register::ALL[index])
    }

    /// Whether `register` is a member.
    pub fn contains(self, register: Register) -> bool {
        self.members().any(|member| member == register)
    }
}
