//! `amdgpu-isa`, as `isa-asm` needs it.

use amdgpu_isa::Target;

use crate::chip::Chip;

const BRANCHES: &str = "branch cbranch_scc0 cbranch_scc1 cbranch_vccz cbranch_vccnz cbranch_execz cbranch_execnz \
    cbranch_cdbgsys cbranch_cdbguser cbranch_cdbgsys_or_user cbranch_cdbgsys_and_user";

isa_asm::instruction_set!(pub(crate) struct Isa for amdgpu_isa);
isa_asm::decoder!(Isa for amdgpu_isa);

impl Isa {
    /// The instruction set of `target`.
    pub(crate) fn of(target: Target) -> Self {
        let mut isa = Self::new(target);
        // The first RDNA chips misjudge a distance of 0x3f words.
        if target.processor().map(Chip::of).is_some_and(|chip| (chip.major, chip.minor) == (10, 1)) {
            let branches = BRANCHES.split(' ').filter_map(|name| target.assemble(&format!("s_{name} 0x3f")).ok());
            isa.dialect.flawed_branches = branches.map(|branch| branch.bytes().to_vec()).collect();
        }
        isa
    }
}

/// The symbol that tells this assembler from LLVM's.
pub(crate) const OWN_SYMBOL: &str = ".amdgpu_mc";
