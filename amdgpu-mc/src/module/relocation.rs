//! AMD's relocations.

use std::fmt;

/// A place that needs the address of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    /// The index of the section.
    pub section: usize,
    /// The offset of the field there.
    pub offset: u64,
    /// What the field gets.
    pub kind: RelocationKind,
    /// The index of the symbol.
    pub symbol: usize,
    /// What is added to its address.
    pub addend: i64,
}

/// What a field gets, with its number in ELF. `Lo` and `Hi` are the halves of 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is described with its family")]
pub enum RelocationKind {
    /// The `Abs` kinds give the address.
    Abs32Lo = 1,
    Abs32Hi = 2,
    Abs64 = 3,
    /// The `Rel` kinds give its distance from the field.
    Rel32 = 4,
    Rel64 = 5,
    Abs32 = 6,
    /// The `Got` kinds give the distance to an entry of a table that holds the address.
    GotPcRel = 7,
    GotPcRel32Lo = 8,
    GotPcRel32Hi = 9,
    Rel32Lo = 10,
    Rel32Hi = 11,
    /// The operand of a branch.
    Rel16 = 14,
}

use RelocationKind::*;

/// The number of the relocation with which a loader adds the address of the whole object.
pub(super) const RELATIVE64: u32 = 13;

/// Each kind, its name after `R_AMDGPU_`, and what asks for it after a symbol and an `@`.
const KINDS: [(RelocationKind, &str, Option<&str>); 12] = [
    (Abs32Lo, "ABS32_LO", Some("abs32@lo")),
    (Abs32Hi, "ABS32_HI", Some("abs32@hi")),
    (Abs64, "ABS64", Some("abs64")),
    (Rel32, "REL32", None),
    (Rel64, "REL64", Some("rel64")),
    (Abs32, "ABS32", None),
    (GotPcRel, "GOTPCREL", Some("gotpcrel")),
    (GotPcRel32Lo, "GOTPCREL32_LO", Some("gotpcrel32@lo")),
    (GotPcRel32Hi, "GOTPCREL32_HI", Some("gotpcrel32@hi")),
    (Rel32Lo, "REL32_LO", Some("rel32@lo")),
    (Rel32Hi, "REL32_HI", Some("rel32@hi")),
    (Rel16, "REL16", None),
];

impl RelocationKind {
    pub(super) fn of_number(number: u32) -> Option<Self> {
        KINDS.iter().map(|row| row.0).find(|&kind| kind as u32 == number)
    }

    pub(crate) fn of_specifier(specifier: &str) -> Option<Self> {
        KINDS.iter().find(|row| row.2.is_some_and(|known| known.eq_ignore_ascii_case(specifier))).map(|row| row.0)
    }

    pub(super) fn specifier(self) -> Option<&'static str> {
        KINDS.iter().find(|row| row.0 == self)?.2
    }

    /// The size of the field in bytes.
    pub fn size(self) -> usize {
        match self {
            Rel16 => 2,
            Abs64 | Rel64 => 8,
            _ => 4,
        }
    }

    pub(super) fn is_absolute(self) -> bool {
        matches!(self, Abs32Lo | Abs32Hi | Abs32 | Abs64)
    }

    pub(crate) fn uses_table(self) -> bool {
        matches!(self, GotPcRel | GotPcRel32Lo | GotPcRel32Hi)
    }

    /// Stores `address` in the field at `place`, which `bytes` start with. Returns whether it fits.
    pub(crate) fn store(self, address: u64, place: u64, bytes: &mut [u8]) -> bool {
        let value = if self.is_absolute() { address } else { address.wrapping_sub(place) } as i64;
        let (value, fits) = match self {
            Abs32Hi | Rel32Hi | GotPcRel32Hi => (value >> 32, true),
            Rel16 => (value / 4 - 1, value % 4 == 0 && i16::try_from(value / 4 - 1).is_ok()),
            Abs32 | Rel32 | GotPcRel => (value, i32::try_from(value).is_ok() || u32::try_from(value).is_ok()),
            _ => (value, true),
        };
        bytes[..self.size()].copy_from_slice(&value.to_le_bytes()[..self.size()]);
        fits
    }
}

impl fmt::Display for RelocationKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R_AMDGPU_{}", KINDS.iter().find(|row| row.0 == *self).map_or("", |row| row.1))
    }
}
