//! Why a processor and its features make no target.

use core::fmt;

/// Why a processor and its features make no target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetError {
    /// No processor has this name.
    UnknownProcessor(UnknownName),
    /// No feature has this name.
    UnknownFeature(UnknownName),
    /// This entry of the feature list is not a sign and a name.
    Malformed(UnknownName),
    /// This part of a target ID is not a name and a sign.
    MalformedSetting(UnknownName),
    /// There are no encodings for the processor with these features.
    UnsupportedFeatures,
    /// The Cargo feature for the processor's generation is off.
    GenerationLeftOut,
}

impl fmt::Display for TargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownProcessor(name) => write!(f, "unknown processor `{name}`"),
            Self::UnknownFeature(name) => write!(f, "unknown feature `{name}`"),
            Self::Malformed(entry) => write!(f, "malformed feature `{entry}`: write a list such as `+one,-other`"),
            Self::MalformedSetting(part) => write!(f, "malformed setting `{part}`: write `:name+` or `:name-`"),
            Self::UnsupportedFeatures => f.write_str("there are no encodings for this processor with these features"),
            Self::GenerationLeftOut => f.write_str("the Cargo feature for this processor's generation is off"),
        }
    }
}

impl core::error::Error for TargetError {}

/// The text that an error is about, cut to a size that needs no allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnknownName<const CAPACITY: usize = 46> {
    bytes: [u8; CAPACITY],
    len: u8,
}

impl<const CAPACITY: usize> UnknownName<CAPACITY> {
    pub(crate) fn new(text: &str) -> Self {
        let len = (0..=CAPACITY).rev().find(|&len| text.is_char_boundary(len)).unwrap_or(0);
        let mut bytes = [0; CAPACITY];
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self { bytes, len: len as u8 }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }
}

impl<const CAPACITY: usize> fmt::Display for UnknownName<CAPACITY> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<const CAPACITY: usize> fmt::Debug for UnknownName<CAPACITY> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
