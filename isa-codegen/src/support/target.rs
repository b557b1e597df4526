//! A processor with its features.

use core::{fmt, hash};

use super::bank::Bank;
use super::banks::{AVAILABILITY_WORDS, BANKS, FIRST_TEST, PROFILE_FEATURES, PROFILES};
use super::rows::{BranchRow, Row, formula};
use super::{Feature, FeatureSet, Form, Opcode, Processor, TargetError};

/// One setting of the features that change what bits mean.
pub(super) struct Profile {
    pub(super) features: FeatureSet,
    pub(super) bank: u8,
    /// Its bit in the availabilities of its bank.
    pub(super) index: u8,
    /// The first branch of its decision tree.
    pub(super) root: u32,
}

/// The tables of a bank that a form or a target refers to.
#[inline(always)]
pub(super) fn bank(index: u8) -> &'static Bank {
    match BANKS[usize::from(index)] {
        Some(bank) => bank,
        None => unreachable!("forms and targets are made only for generations that are compiled in"),
    }
}

/// A processor with its features: all that encoding and decoding depend on.
#[derive(Clone, Copy)]
pub struct Target {
    pub(super) bank: &'static Bank,
    pub(super) bank_index: u8,
    /// The branch for each value of the first test.
    pub(super) branches: &'static [<BranchRow as Row>::Bytes; FIRST_TEST.1],
    /// A bit for each availability of the bank.
    available: [u64; AVAILABILITY_WORDS],
    processor: Option<Processor>,
    features: FeatureSet,
}

impl Target {
    /// The target that LLVM's `-mcpu=cpu -mattr=features` selects. Either may be empty.
    ///
    /// # Errors
    /// If a name is unknown, the processor cannot have these features, or its generation is not compiled in.
    pub fn parse(cpu: &str, features: &str) -> Result<Self, TargetError> {
        let processor = (!cpu.is_empty()).then(|| Processor::parse(cpu)).transpose()?;
        Self::with(processor, processor.map_or(FeatureSet::EMPTY, Processor::features).apply(features)?)
    }

    /// `processor` with its default features.
    ///
    /// # Errors
    /// If its generation is not compiled in.
    pub fn of(processor: Processor) -> Result<Self, TargetError> {
        Self::new(processor, processor.features())
    }

    /// `processor` with exactly `features`; start from [`Processor::features`].
    ///
    /// # Errors
    /// If it cannot have these features, or its generation is not compiled in.
    pub fn new(processor: Processor, features: FeatureSet) -> Result<Self, TargetError> {
        Self::with(Some(processor), features)
    }

    fn with(processor: Option<Processor>, features: FeatureSet) -> Result<Self, TargetError> {
        let settled = core::array::from_fn(|word| features.words()[word] & PROFILE_FEATURES.words()[word]);
        let profile = PROFILES.iter().find(|profile| profile.features == FeatureSet::from_words(settled));
        let profile = profile.ok_or(TargetError::UnsupportedFeatures)?;
        let bank = BANKS[usize::from(profile.bank)].ok_or(TargetError::GenerationLeftOut)?;
        let branches = bank.branches.chunk(profile.root).ok_or(TargetError::UnsupportedFeatures)?;
        let mut available = [0; AVAILABILITY_WORDS];
        for (index, row) in bank.availabilities.iter().enumerate() {
            let mut terms = bank.lists.iter();
            if let Some(before) = (row.formula as usize).checked_sub(1) {
                terms.nth(before);
            }
            let holds = row.profiles >> profile.index & 1 == 1 && holds(&mut terms, &features);
            available[index / 64] |= u64::from(holds) << (index % 64);
        }
        Ok(Self { bank, bank_index: profile.bank, branches, available, processor, features })
    }

    /// The processor, unless the target was made from features alone.
    pub fn processor(&self) -> Option<Processor> {
        self.processor
    }

    /// The features that are on.
    pub fn features(&self) -> FeatureSet {
        self.features
    }

    #[inline(always)]
    pub(super) fn allows(&self, availability: u16) -> bool {
        self.available[usize::from(availability / 64) & (AVAILABILITY_WORDS - 1)] >> (availability % 64) & 1 == 1
    }

    /// The form at `index` of the target's bank.
    #[inline(always)]
    pub(super) fn form(&self, index: u16) -> Form {
        Form { bank: self.bank_index, index }
    }

    /// Whether `form` exists here.
    #[inline]
    pub fn has(&self, form: Form) -> bool {
        form.bank == self.bank_index && self.allows(self.bank.forms.get(form.index).availability)
    }

    /// The encodings that `opcode` has here, in the order in which the assembler tries them.
    pub fn forms(&self, opcode: Opcode) -> impl Iterator<Item = Form> + Clone + use<> {
        let (target, wanted) = (*self, opcode.index() as u32);
        let (mut low, mut high) = (0, self.bank.forms.iter().len() as u16);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.bank.forms.get(middle).opcode < wanted { (middle + 1, high) } else { (low, middle) };
        }
        let same = self.bank.forms.iter().skip(low.into()).take_while(move |row| row.opcode == wanted);
        let forms = same.zip(low..).map(move |(_, index)| target.form(index));
        forms.filter(move |&form| target.has(form))
    }
}

/// Evaluates the formula that `terms` starts with.
fn holds(terms: &mut dyn Iterator<Item = u16>, features: &FeatureSet) -> bool {
    match terms.next() {
        Some(formula::NOT) => !holds(terms, features),
        Some(operator @ (formula::ALL | formula::ANY)) => {
            let count = terms.next().unwrap_or(0);
            let true_parts = (0..count).filter(|_| holds(terms, features)).count();
            if operator == formula::ALL { true_parts == usize::from(count) } else { true_parts > 0 }
        }
        term => term.and_then(|index| Feature::ALL.get(usize::from(index))).is_some_and(|&on| features.contains(on)),
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        (self.processor, self.features) == (other.processor, other.features)
    }
}

impl Eq for Target {}

impl hash::Hash for Target {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.processor, self.features).hash(state);
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").field("processor", &self.processor).field("features", &self.features).finish()
    }
}
