//! The bits of one instruction, in memory order.

/// The longest instruction, in bytes, trailing literal included.
pub const MAX_SIZE: usize = 24;

/// The lowest `width` bits, for a width from 1 to 64.
#[inline(always)]
pub const fn low_bits(width: u8) -> u64 {
    u64::MAX >> (64_u8.wrapping_sub(width) & 63)
}

/// The lowest `width` bits of `value`, as a signed number.
#[inline(always)]
pub const fn sign_extend(value: u64, width: u8) -> i64 {
    let unused = 64_u8.wrapping_sub(width) & 63;
    ((value << unused) as i64) >> unused
}

/// Whether `number` fits `width` bits, signed or unsigned.
#[inline(always)]
pub const fn fits(number: i64, width: u8) -> bool {
    sign_extend(number as u64, width) == number || number as u64 & !low_bits(width) == 0
}

/// Marks the rarer side of a branch, and keeps the branch from becoming a conditional move.
#[cold]
#[inline]
pub const fn less_often() {}

/// An instruction's bytes, then eight bytes of working space. Bit `n` is bit `n % 8` of byte `n / 8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(8))]
pub struct Bits(pub [u8; 32]);

impl Bits {
    /// No bit set.
    pub const ZERO: Self = Self([0; 32]);

    /// The bits of four little-endian numbers.
    #[inline(always)]
    pub fn from_parts(parts: [u64; 4]) -> Self {
        let mut bits = Self::ZERO;
        bits.set_part(0, parts[0]);
        bits.set_part(1, parts[1]);
        bits.set_part(2, parts[2]);
        bits.set_part(3, parts[3]);
        bits
    }

    /// The bits of an instruction's three parts.
    #[inline(always)]
    pub fn of_instruction([first, second, third]: [u64; 3]) -> Self {
        Self::from_parts([first, second, third, 0])
    }

    /// As many of `bytes` as fit, then zeros.
    #[inline(always)]
    pub fn starting_with(bytes: &[u8]) -> Self {
        Self(bytes.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 32];
            padded[..bytes.len()].copy_from_slice(bytes);
            padded
        }))
    }

    /// The 64 bits that start at byte `8 * index`.
    #[inline(always)]
    pub fn part(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[index & 3])
    }

    /// Replaces the 64 bits that start at byte `8 * index`.
    #[inline(always)]
    pub fn set_part(&mut self, index: usize, part: u64) {
        self.0.as_chunks_mut().0[index & 3] = part.to_le_bytes();
    }

    /// The parts without the working space.
    #[inline(always)]
    pub fn instruction_parts(&self) -> [u64; 3] {
        [self.part(0), self.part(1), self.part(2)]
    }

    /// The bytes without the working space.
    #[inline]
    pub fn instruction_bytes(&self) -> [u8; MAX_SIZE] {
        core::array::from_fn(|index| self.0[index])
    }

    /// The 32 bits that start at byte `4 * index`.
    #[inline(always)]
    pub fn word(&self, index: u8) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[usize::from(index & 7)])
    }

    /// Replaces the 32 bits that start at byte `4 * index`.
    #[inline(always)]
    pub fn set_word(&mut self, index: u8, word: u32) {
        self.0.as_chunks_mut().0[usize::from(index & 7)] = word.to_le_bytes();
    }

    /// The `len` bits from `position` up, which must lie in one part.
    #[inline(always)]
    pub fn field(&self, position: u8, len: u8) -> i64 {
        (self.part(usize::from(position >> 6)) >> (position & 63)) as i64 & low_bits(len) as i64
    }

    /// One bit.
    #[inline(always)]
    pub fn get(&self, position: u8) -> bool {
        self.field(position, 1) != 0
    }

    /// Sets or clears one bit.
    #[inline]
    pub fn set(&mut self, position: u8, value: bool) {
        let byte = &mut self.0[usize::from(position >> 3)];
        *byte = *byte & !(1 << (position & 7)) | u8::from(value) << (position & 7);
    }

    /// Combines two sets of bits, 64 at a time.
    #[inline(always)]
    pub fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let part = |index| combine(self.part(index), other.part(index));
        Self::from_parts([part(0), part(1), part(2), part(3)])
    }
}

/// Values for some bits of one 64-bit part of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// The part.
    pub part: u8,
    /// The bits.
    pub mask: u64,
    /// Their values.
    pub value: u64,
}

/// The bits `mask` of `part` are `value`.
pub const fn pattern(part: u8, mask: u64, value: u64) -> Pattern {
    Pattern { part, mask, value }
}

impl Pattern {
    /// Whether `bits` have these values.
    #[inline(always)]
    pub fn matches(&self, bits: &Bits) -> bool {
        bits.part(self.part.into()) & self.mask == self.value
    }
}
