//! What an ELF header says about a code object.

use std::{fmt, ops::RangeInclusive};

use amdgpu_isa::Processor;
use object::{elf, write::elf::FileHeader};

use crate::{chip::Chip, object::TargetId};

/// The versions of HSA code objects that can be written.
pub const VERSIONS: RangeInclusive<u8> = 4..=6;

/// The system that loads a code object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// ROCm's run time: `amdhsa`.
    Hsa = 64,
    /// AMD's graphics drivers: `amdpal`.
    Pal = 65,
    /// Mesa: `mesa3d`.
    Mesa = 66,
    /// None in particular.
    Unknown = 0,
}

impl System {
    /// The system in a triple such as `amdgcn-amd-amdhsa` or `amdgcn--amdpal`, if that is for these GPUs.
    pub fn of_triple(triple: &str) -> Option<Self> {
        let mut parts = triple.split('-').take(3);
        parts.next().filter(|&machine| machine == "amdgcn")?;
        parts.try_fold(Self::Unknown, |system, part| match part {
            "amdhsa" => Some(Self::Hsa),
            "amdpal" => Some(Self::Pal),
            "mesa3d" => Some(Self::Mesa),
            "" | "amd" | "mesa" | "unknown" => Some(system),
            _ => None,
        })
    }

    /// Its usual triple.
    pub fn triple(self) -> &'static str {
        match self {
            Self::Hsa => "amdgcn-amd-amdhsa",
            Self::Pal => "amdgcn-amd-amdpal",
            Self::Mesa => "amdgcn-mesa-mesa3d",
            Self::Unknown => "amdgcn-unknown-unknown",
        }
    }
}

/// What a code object is for. It prints as the argument of `.amdgcn_target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The system that loads it.
    pub system: System,
    /// The version of the format, which only HSA has.
    pub version: u8,
    /// The processor.
    pub processor: Processor,
    /// Whether the code needs XNACK on or off. `None` is either.
    pub xnack: Option<bool>,
    /// The same for error correction.
    pub sramecc: Option<bool>,
}

impl Header {
    /// The processor with its settings.
    pub fn target_id(&self) -> TargetId {
        TargetId { machine_id: self.processor.machine_id().unwrap_or(0), sramecc: self.sramecc, xnack: self.xnack }
    }

    pub(crate) fn may_use_xnack(&self) -> bool {
        Chip::of(self.processor).has_xnack() && self.xnack != Some(false)
    }

    pub(super) fn to_elf(self, e_type: elf::FileType) -> FileHeader {
        let (chip, is_hsa) = (Chip::of(self.processor), self.system == System::Hsa);
        let [xnack, sramecc] =
            [(chip.has_xnack(), self.xnack), (chip.has_sramecc(), self.sramecc)].map(|it| match it {
                (false, _) => 0,
                (_, setting) if !is_hsa => u32::from(setting != Some(false)),
                (_, setting) => setting.map_or(1, |is_on| 2 + u32::from(is_on)),
            });
        // Every generic processor is still at its first version.
        let generic = u32::from(is_hsa && self.version >= 6 && chip.is_generic);
        let flags = self.target_id().machine_id | xnack << 8 | sramecc << (9 + u32::from(is_hsa)) | generic << 24;
        FileHeader {
            os_abi: elf::OsAbi(self.system as u8),
            abi_version: if is_hsa { self.version.saturating_sub(2) } else { 0 },
            e_type,
            e_machine: elf::EM_AMDGPU,
            e_entry: 0,
            e_flags: elf::FileFlags(flags),
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}--{}", self.system.triple(), self.target_id())
    }
}
