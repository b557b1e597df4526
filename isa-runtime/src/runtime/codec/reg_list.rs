//! Sets of registers as operands.

use core::fmt;

use super::{Reg, RegFile};

/// Some of the first 64 registers of one file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RegList {
    /// The file.
    pub file: RegFile,
    /// Bit `n` stands for register `n`.
    pub mask: u64,
}

impl RegList {
    /// The registers of `file` that have their bit in `mask`.
    pub const fn new(file: RegFile, mask: u64) -> Self {
        Self { file, mask }
    }

    /// The registers, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Reg> + Clone {
        (0..u64::BITS).filter(move |index| self.mask >> index & 1 == 1).map(move |index| Reg::new(self.file, index, 1))
    }
}

impl fmt::Debug for RegList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
