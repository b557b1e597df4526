//! Sets of positions in an instruction.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use crate::model::{Bits, MAX_SIZE, Place};

/// The bits of a [`Bits`] as two numbers, which are quick to combine even in an unoptimised build script.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct BitSet(u128, u128);

impl BitSet {
    pub const EMPTY: Self = Self(0, 0);
    /// The working space after the instruction, where locals lie.
    pub const LOCALS: Self = Self(0, u128::MAX << (MAX_SIZE * 8 - 128));

    /// The `len` positions from `position` up, which must lie in one word.
    pub fn run(position: u8, len: u8) -> Self {
        let bits = ((1 << len) - 1) << (position & 127);
        if position < 128 { Self(bits, 0) } else { Self(0, bits) }
    }

    pub fn bit(position: u8) -> Self {
        Self::run(position, 1)
    }

    /// Every position in the first `size` bytes.
    pub fn bytes(size: u8) -> Self {
        (0..size).fold(Self::EMPTY, |set, byte| set | Self::run(byte * 8, 8))
    }

    pub fn is_empty(self) -> bool {
        self.0 | self.1 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 | self.1 & other.1 != 0
    }

    pub fn has(self, position: u8) -> bool {
        self.meets(Self::bit(position))
    }

    /// Each position less `count`, without those below it.
    pub fn shifted_down(self, count: u8) -> Self {
        match count {
            0 => self,
            1..128 => Self(self.0 >> count | self.1 << (128 - count), self.1 >> count),
            _ => Self(self.1 >> (count - 128), 0),
        }
    }

    pub fn len(self) -> u32 {
        self.0.count_ones() + self.1.count_ones()
    }

    /// The positions, in ascending order.
    pub fn positions(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let lowest = match self {
                Self(0, 0) => return None,
                Self(0, high) => 128 + high.trailing_zeros(),
                Self(low, _) => low.trailing_zeros(),
            } as u8;
            self = self ^ Self::bit(lowest);
            Some(lowest)
        })
    }
}

impl From<&Place> for BitSet {
    fn from(place: &Place) -> Self {
        place.runs.iter().fold(Self::EMPTY, |set, run| set | Self::run(run.position, run.len))
    }
}

impl From<&Bits> for BitSet {
    fn from(bits: &Bits) -> Self {
        let half = |index| u128::from(bits.part(index)) | u128::from(bits.part(index + 1)) << 64;
        Self(half(0), half(2))
    }
}

impl From<BitSet> for Bits {
    fn from(BitSet(low, high): BitSet) -> Self {
        Self::from_parts([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
    }
}

macro_rules! bitwise {
    ($($name:ident $method:ident $operator:tt),*) => {$(
        impl $name for BitSet {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0 $operator other.0, self.1 $operator other.1)
            }
        }
    )*};
}

bitwise!(BitAnd bitand &, BitOr bitor |, BitXor bitxor ^);

impl BitOrAssign for BitSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for BitSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}
