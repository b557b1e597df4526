//! What files must know about a processor, beyond its instructions.

use amdgpu_isa::Processor;

/// The numbers in a processor's name: 9, 0 and 10 for gfx90a.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chip {
    pub(crate) major: u32,
    pub(crate) minor: u32,
    pub(crate) stepping: u32,
    pub(crate) is_generic: bool,
}

impl Chip {
    pub(crate) fn of(processor: Processor) -> Self {
        let name = processor.name().trim_start_matches("gfx");
        let (major, minor, stepping) = match name.strip_suffix("-generic") {
            // It stands for gfx1103, which has the fewest registers.
            Some("11") => ("11", "0", "3"),
            Some(family) => family.split_once('-').map_or((family, "0", "0"), |(major, minor)| (major, minor, "0")),
            None => (&name[..name.len() - 2], &name[name.len() - 2..][..1], &name[name.len() - 1..]),
        };
        let number = |digits, radix| u32::from_str_radix(digits, radix).unwrap_or(0);
        let is_generic = name.ends_with("-generic");
        Self { major: number(major, 10), minor: number(minor, 16), stepping: number(stepping, 16), is_generic }
    }

    fn version(self) -> (u32, u32, u32) {
        (self.major, self.minor, self.stepping)
    }

    pub(crate) fn is_gfx125(self) -> bool {
        (self.major, self.minor) == (12, 5)
    }

    /// Whether accumulation registers follow the other vector registers in one file.
    pub(crate) fn has_unified_registers(self) -> bool {
        matches!(self.version(), (9, 0, 10) | (9, 4.., _))
    }

    /// Whether the hardware sets up scratch memory, where older kernels do so themselves.
    pub(crate) fn has_architected_scratch(self) -> bool {
        matches!(self.version(), (9, 4.., _) | (11.., _, _))
    }

    pub(crate) fn has_ieee_mode(self) -> bool {
        (self.major, self.minor) < (11, 7)
    }

    pub(crate) fn has_kernarg_preload(self) -> bool {
        self.has_unified_registers() || self.is_gfx125()
    }

    pub(crate) fn has_xnack(self) -> bool {
        matches!(self.version(), (8, 0, 1) | (8, 1, 0) | (9, _, _) | (10, 1, _)) || self.is_gfx125()
    }

    pub(crate) fn has_sramecc(self) -> bool {
        matches!(self.version(), (9, 0, 6 | 8)) || self.has_kernarg_preload()
    }

    /// The number of scalar registers that every kernel must ask for, on chips that set up no other number rightly.
    pub(crate) fn fixed_sgprs(self) -> Option<u32> {
        matches!(self.version(), (8, 0, 2 | 5)).then_some(96)
    }

    /// How many scalar registers have numbers.
    pub(crate) fn numbered_sgprs(self) -> u32 {
        self.fixed_sgprs().unwrap_or(match self.major {
            ..8 => 104,
            8 | 9 => 102,
            _ => 106,
        })
    }

    /// How many scalar registers follow the numbered ones, if a kernel has these special ones.
    pub(crate) fn extra_sgprs(self, vcc: bool, flat_scratch: bool, xnack: bool) -> u32 {
        match self.major {
            ..8 if flat_scratch => 4,
            8 | 9 if flat_scratch || self.has_architected_scratch() => 6,
            8 | 9 if xnack => 4,
            _ => 2 * u32::from(vcc),
        }
    }

    /// The unit in which a descriptor counts vector registers.
    pub(crate) fn vgpr_granule(self, is_wave32: bool) -> u32 {
        match is_wave32 {
            true if self.is_gfx125() => 16,
            false if !self.has_unified_registers() && !self.is_gfx125() => 4,
            _ => 8,
        }
    }
}
