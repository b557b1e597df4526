//! `amdgpu-isa`, as `isa-asm` needs it.

use amdgpu_isa::Target;

isa_asm::instruction_set!(pub(crate) struct Isa for amdgpu_isa);
isa_asm::decoder!(Isa for amdgpu_isa);

impl Isa {
    /// The instruction set of `target`.
    pub(crate) fn of(target: Target) -> Self {
        Self { numbers_are_relative: true, ..Self::new(target) }
    }
}

/// The symbol that tells this assembler from LLVM's.
pub(crate) const OWN_SYMBOL: &str = ".amdgpu_mc";
