//! Sets of subtarget features, and the processors that have them.

use core::fmt;

use super::{FEATURE_WORDS, Feature, FeatureId, FeatureRow, Isa, Processor, ProcessorRow, TargetError, UnknownName};

impl Isa {
    fn all_features(self) -> impl Iterator<Item = Feature> + Clone {
        (0..).map_while(move |index| self.feature_at(index))
    }

    /// The feature that `-mattr` spells `flag`, in upper or lower case.
    pub fn feature_with_flag(self, flag: &str) -> Option<Feature> {
        self.all_features().find(|feature| !flag.is_empty() && feature.flag().eq_ignore_ascii_case(flag))
    }

    /// The processor that `-mcpu` spells `name`.
    ///
    /// # Errors
    /// [`TargetError::UnknownProcessor`] if that is neither a name nor an alias.
    pub fn processor_named(self, name: &str) -> Result<Processor, TargetError> {
        let all = || (0..).map_while(|index| self.processor_at(index));
        let found = all().find(|known| known.name() == name);
        let found = found.or_else(|| all().find(|known| known.aliases().any(|alias| alias == name)));
        found.ok_or_else(|| TargetError::UnknownProcessor(UnknownName::new(name)))
    }

    /// Exactly these features.
    pub(crate) fn feature_set(self, features: &[FeatureId]) -> FeatureSet {
        features.iter().fold(FeatureSet([0; FEATURE_WORDS], self), |set, id| set.with_bit(id.index(), true))
    }
}

impl Feature {
    const fn row(self) -> &'static FeatureRow {
        &self.isa().description().features[self.index()]
    }

    /// The spelling in `-mattr`.
    pub const fn flag(self) -> &'static str {
        self.row().flag
    }

    /// One line for people.
    pub const fn description(self) -> &'static str {
        self.row().description
    }

    /// The features that turning this one on also turns on, directly or not.
    pub fn implies(self) -> FeatureSet {
        self.isa().feature_set(&[]).with_implied(self)
    }
}

impl Processor {
    fn row(self) -> &'static ProcessorRow {
        &self.isa().description().processors[self.index()]
    }

    /// Other spellings, such as code names.
    pub fn aliases(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.row().aliases.iter().copied()
    }

    /// The number that object files know it by, if the description gives one.
    pub fn machine_id(self) -> Option<u32> {
        self.row().machine_id
    }

    /// The features that it has by default.
    pub fn features(self) -> FeatureSet {
        self.isa().feature_set(self.row().features)
    }
}

/// A set of features.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet([u64; FEATURE_WORDS], Isa);

impl FeatureSet {
    /// No feature.
    pub const EMPTY: Self = Self([0; FEATURE_WORDS], Isa::DEFAULT);

    /// The set in which bit `n % 64` of word `n / 64` stands for `Feature::ALL[n]`. Nothing is implied.
    #[inline]
    pub const fn from_words(words: [u64; FEATURE_WORDS]) -> Self {
        Self(words, Isa::DEFAULT)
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
        self.1.all_features().filter(move |&feature| self.contains(feature))
    }

    /// Turns on `feature` and all that it implies, and turns off what those exclude.
    #[must_use]
    pub fn with(self, feature: Feature) -> Self {
        let (isa, added) = (feature.isa(), feature.implies().with_bit(feature.index(), true));
        let excluded = added.iter().flat_map(|feature| feature.row().excludes);
        let kept = excluded.fold(self, |set, &id| set.without(isa.feature(id)));
        Self(core::array::from_fn(|word| kept.0[word] | added.0[word]), isa)
    }

    /// Turns off `feature` and all that imply it.
    #[must_use]
    pub fn without(self, feature: Feature) -> Self {
        let removed = self.iter().filter(|&other| other == feature || other.implies().contains(feature));
        removed.fold(self, |set, other| set.with_bit(other.index(), false))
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
            set.switch(flag, !change.starts_with('-'))
        })
    }

    /// Turns the feature that is spelled `flag` on or off.
    pub(crate) fn switch(self, flag: &str, on: bool) -> Result<Self, TargetError> {
        match self.1.feature_with_flag(flag) {
            Some(feature) if on => Ok(self.with(feature)),
            Some(feature) => Ok(self.without(feature)),
            None => Err(TargetError::UnknownFeature(UnknownName::new(flag))),
        }
    }

    /// Adds what `feature` implies. A feature that is there already has brought its own.
    fn with_implied(self, feature: Feature) -> Self {
        feature.row().implies.iter().map(|&id| self.1.feature(id)).fold(self, |set, implied| {
            if set.contains(implied) { set } else { set.with_bit(implied.index(), true).with_implied(implied) }
        })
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
