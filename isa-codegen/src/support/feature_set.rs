//! Sets of subtarget features, and the processors that have them.

use core::fmt;

use super::feature_tables::{self as tables, FEATURE_WORDS};
use super::{Feature, Processor};

impl Feature {
    /// The spelling in `-mattr`.
    pub const fn flag(self) -> &'static str {
        tables::FLAGS.get(self.index())
    }

    /// The feature that `-mattr` spells `flag`, in upper or lower case.
    pub fn from_flag(flag: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|feature| !flag.is_empty() && feature.flag().eq_ignore_ascii_case(flag))
    }

    /// One line for people.
    pub const fn description(self) -> &'static str {
        tables::DESCRIPTIONS.get(self.index())
    }

    /// The features that turning this one on also turns on, directly or not.
    pub fn implies(self) -> FeatureSet {
        FeatureSet::from_indices(tables::IMPLIES.get(self.index()))
    }
}

impl Processor {
    /// The processor that `-mcpu` spells `name`.
    ///
    /// # Errors
    /// [`TargetError::UnknownProcessor`] if that is neither a name nor an alias.
    pub fn parse(name: &str) -> Result<Self, TargetError> {
        Self::from_name(name).ok_or_else(|| TargetError::UnknownProcessor(UnknownName::new(name)))
    }

    /// Other spellings, such as code names.
    pub fn aliases(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        tables::ALIAS_LISTS.get(self.index()).map(|index| tables::ALIASES.get(index))
    }

    /// The number that object files know it by, if the description gives one.
    pub fn machine_id(self) -> Option<u32> {
        tables::MACHINE_ID.wide(self.index()).checked_sub(1).map(|id| id as u32)
    }

    /// The features that it has by default.
    pub fn features(self) -> FeatureSet {
        FeatureSet(core::array::from_fn(|word| tables::PROCESSOR_FEATURES.wide(self.index() * FEATURE_WORDS + word)))
    }
}

/// A set of features.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet([u64; FEATURE_WORDS]);

impl FeatureSet {
    /// No feature.
    pub const EMPTY: Self = Self([0; FEATURE_WORDS]);

    /// The set in which bit `n % 64` of word `n / 64` stands for `Feature::ALL[n]`. Nothing is implied.
    #[inline]
    pub const fn from_words(words: [u64; FEATURE_WORDS]) -> Self {
        Self(words)
    }

    /// The bits that [`from_words`](Self::from_words) takes.
    #[inline]
    pub const fn words(&self) -> &[u64; FEATURE_WORDS] {
        &self.0
    }

    /// Whether `feature` is on.
    #[inline]
    pub const fn contains(&self, feature: Feature) -> bool {
        self.0[feature.index() / 64] >> (feature.index() % 64) & 1 == 1
    }

    /// The features that are on.
    pub fn iter(self) -> impl Iterator<Item = Feature> + Clone {
        Feature::ALL.iter().copied().filter(move |&feature| self.contains(feature))
    }

    /// Turns on `feature` and all that it implies, and turns off what those exclude.
    #[must_use]
    pub fn with(self, feature: Feature) -> Self {
        let added = tables::IMPLIES.get(feature.index()).chain([feature.index()]);
        let excluded = added.clone().flat_map(|index| tables::EXCLUDES.get(index));
        let kept = excluded.fold(self, |set, index| set.without(Feature::ALL[index]));
        added.fold(kept, |set, index| set.with_bit(index, true))
    }

    /// Turns off `feature` and all that imply it.
    #[must_use]
    pub fn without(self, feature: Feature) -> Self {
        let removed = tables::IMPLIED_BY.get(feature.index()).chain([feature.index()]);
        removed.fold(self, |set, index| set.with_bit(index, false))
    }

    /// Applies changes in the syntax of `-mattr`, such as `+a,-b`, from left to right. No sign means `+`.
    ///
    /// # Errors
    /// If a change names no feature, or an unknown one.
    pub fn apply(self, changes: &str) -> Result<Self, TargetError> {
        changes.split(',').map(str::trim).filter(|change| !change.is_empty()).try_fold(self, |set, change| {
            let flag = change.strip_prefix(['+', '-']).unwrap_or(change);
            if flag.is_empty() || flag.starts_with(['+', '-']) || flag.contains(char::is_whitespace) {
                return Err(TargetError::Malformed(UnknownName::new(change)));
            }
            match Feature::from_flag(flag) {
                Some(feature) if change.starts_with('-') => Ok(set.without(feature)),
                Some(feature) => Ok(set.with(feature)),
                None => Err(TargetError::UnknownFeature(UnknownName::new(flag))),
            }
        })
    }

    fn from_indices(indices: impl Iterator<Item = usize>) -> Self {
        indices.fold(Self::EMPTY, |set, index| set.with_bit(index, true))
    }

    fn with_bit(mut self, index: usize, on: bool) -> Self {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(on) << (index % 64);
        self
    }
}

impl fmt::Debug for FeatureSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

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
            Self::UnsupportedFeatures => f.write_str("there are no encodings for this processor with these features"),
            Self::GenerationLeftOut => f.write_str("the Cargo feature for this processor's generation is off"),
        }
    }
}

impl core::error::Error for TargetError {}

/// The text that a [`TargetError`] is about, cut to a size that needs no allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnknownName {
    bytes: [u8; Self::CAPACITY],
    len: u8,
}

impl UnknownName {
    const CAPACITY: usize = 46;

    fn new(text: &str) -> Self {
        let len = (0..=Self::CAPACITY).rev().find(|&len| text.is_char_boundary(len)).unwrap_or(0);
        let mut bytes = [0; Self::CAPACITY];
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self { bytes, len: len as u8 }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
