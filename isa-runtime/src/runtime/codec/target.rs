//! A processor with its features.

use core::{fmt, hash, hint, ops::Range, ptr};

use super::{
    AVAILABILITY_WORDS, Availability, Bank, Dialect, FeatureSet, Form, FormRow, Isa, Needs, Opcode, OpcodeId,
    Processor, TargetError, UnknownName, Variant, less_often,
};

/// A processor with its features: all that encoding and decoding depend on.
#[derive(Clone, Copy)]
pub struct Target {
    pub(crate) isa: Isa,
    pub(crate) bank: &'static Bank,
    /// The position of its profile.
    pub(crate) profile: u8,
    /// How far past its own position the variant of a format lies, unless that is uniform.
    variant_offset: usize,
    /// A bit for each availability of the bank, at its [number](super::Id::number).
    available: [u64; AVAILABILITY_WORDS],
    /// A bit for each condition that text depends on, and that it meets.
    pub(crate) context: [u64; 2],
    processor: Option<Processor>,
    features: FeatureSet,
}

impl Isa {
    /// The target that LLVM's `-mcpu=cpu -mattr=features` selects. Either may be empty. `cpu` may be a target ID, which
    /// switches features before `features` does: `name:one+:other-`.
    ///
    /// # Errors
    /// If a name is unknown, the processor cannot have these features, or its generation is not compiled in.
    pub fn target(self, cpu: &str, features: &str) -> Result<Target, TargetError> {
        let is_one_name = !cpu.contains(':') || self.processor_named(cpu).is_ok();
        let mut parts = cpu.split(|c| c == ':' && !is_one_name);
        let processor = parts.next().filter(|_| !cpu.is_empty()).map(|name| self.processor_named(name)).transpose()?;
        let defaults = processor.map_or(self.feature_set(&[]), Processor::features);
        let switched = parts.try_fold(defaults, |set, part| match part.strip_suffix(['+', '-']) {
            Some(flag) if !flag.is_empty() => set.switch(flag, part.ends_with('+')),
            _ => Err(TargetError::MalformedSetting(UnknownName::new(part))),
        })?;
        self.target_with(processor, switched.apply(features)?)
    }

    fn target_with(self, processor: Option<Processor>, features: FeatureSet) -> Result<Target, TargetError> {
        let codec = self.codec();
        let settled = codec.profile_features.iter().filter(|&&id| features.contains(self.feature(id)));
        let profile = codec.profiles.iter().position(|profile| profile.features.iter().eq(settled.clone()));
        let profile = profile.ok_or(TargetError::UnsupportedFeatures)?;
        let target =
            self.target_in(profile, |needs| self.meets(&features, needs)).ok_or(TargetError::GenerationLeftOut)?;
        Ok(Target { processor, features, ..target })
    }

    /// For each profile that is compiled in, a target that has all its forms, whatever features they need.
    pub fn targets_with_every_form(self) -> impl Iterator<Item = Target> {
        (0..self.codec().profiles.len()).filter_map(move |profile| self.target_in(profile, |_| true))
    }

    pub(crate) fn target_in(self, position: usize, is_met: impl Fn(&Needs) -> bool) -> Option<Target> {
        let profile = &self.codec().profiles[position];
        let (bank, features) = (profile.bank?, self.feature_set(profile.features));
        let mut available = [0; AVAILABILITY_WORDS];
        for (Availability(profiles, needs), bit) in bank.availabilities.iter().zip(1..) {
            let holds = profiles >> profile.index & 1 == 1 && is_met(needs);
            available[bit / 64] |= u64::from(holds) << (bit % 64);
        }
        let mut context = [0; 2];
        for (index, needs) in self.codec().context.iter().enumerate() {
            context[index / 64] |= u64::from(is_met(needs)) << (index % 64);
        }
        let variant_offset = usize::from(profile.index) * (bank.formats - bank.uniform_formats);
        Some(Target {
            isa: self,
            bank,
            profile: position as u8,
            variant_offset,
            available,
            context,
            processor: None,
            features,
        })
    }

    #[allow(unreachable_code, reason = "an instruction set may have no features")]
    fn meets(self, features: &FeatureSet, needs: &Needs) -> bool {
        match *needs {
            Needs::Has(id) => features.contains(self.feature(id)),
            Needs::Not(inner) => !self.meets(features, inner),
            Needs::All(parts) => parts.iter().all(|part| self.meets(features, part)),
            Needs::Any(parts) => parts.iter().any(|part| self.meets(features, part)),
        }
    }
}

impl Target {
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
        processor.isa().target_with(Some(processor), features)
    }

    /// The processor, unless the target was made from features alone.
    pub fn processor(&self) -> Option<Processor> {
        self.processor
    }

    /// The features that are on.
    pub fn features(&self) -> FeatureSet {
        self.features
    }

    /// The conventions of the instruction set's assembly text.
    pub fn dialect(&self) -> &'static Dialect {
        self.isa.dialect()
    }

    /// Every instruction's size is a multiple of this many bytes.
    pub fn alignment(&self) -> usize {
        self.isa.codec().alignment
    }

    /// Whether the most significant byte of an instruction word comes first in memory.
    pub fn is_big_endian(&self) -> bool {
        self.isa.codec().big_endian
    }

    /// The form at `index` of the bank, whose row is `row`, if it exists here.
    #[inline(always)]
    pub(crate) fn form(&self, index: u16, row: &FormRow) -> Option<Form> {
        let variant = self.is_available(row).then(|| self.variant(row.format.index()))??;
        Some(Form::new(self.isa, self.profile, index, variant.shape))
    }

    /// What the format at this index is here, if any form has it.
    #[inline(always)]
    pub(crate) fn variant(&self, format: usize) -> Option<&'static Variant> {
        let is_uniform = self.isa.codec().profiles.len() == 1 || format < self.bank.uniform_formats;
        self.bank.variants.get(hint::select_unpredictable(is_uniform, format, format.wrapping_add(self.variant_offset)))
    }

    #[inline(always)]
    pub(crate) fn is_available(&self, row: &FormRow) -> bool {
        let bit = row.availability.number();
        self.available[(bit / 64) & (AVAILABILITY_WORDS - 1)] >> (bit % 64) & 1 == 1
    }

    /// The form at `index` of the bank, if it exists here.
    #[inline(always)]
    pub(crate) fn form_at(&self, index: u16) -> Option<Form> {
        self.form(index, self.bank.forms.get(usize::from(index))?)
    }

    /// Whether `form` exists here.
    #[inline]
    pub fn has(&self, form: Form) -> bool {
        self.own(form).is_some()
    }

    /// The form with the bits and the operands of `form`, if there is one here, and its row. It may read and write
    /// other registers.
    #[inline(always)]
    pub(crate) fn own(&self, form: Form) -> Option<(Form, &'static FormRow)> {
        let row = self.bank.forms.get(usize::from(form.index()))?;
        if form.profile() == self.profile {
            return self.is_available(row).then_some((form, row));
        }
        less_often();
        let own = self.form(form.index(), row)?;
        (own.shape == form.shape && ptr::eq(self.isa.profile(form.profile()).1, self.bank)).then_some((own, row))
    }

    /// Where the forms of `opcode` lie in the bank.
    #[inline]
    pub(crate) fn form_range(&self, opcode: OpcodeId) -> Range<u16> {
        if let Some(&[start, end, ..]) = self.bank.first_forms.get(opcode.index()..) {
            return start..end;
        }
        let position = |is_before: fn(&OpcodeId, &OpcodeId) -> bool| {
            self.bank.forms.partition_point(|row| is_before(&row.opcode, &opcode)) as u16
        };
        position(PartialOrd::lt)..position(PartialOrd::le)
    }

    /// The encodings that `opcode` has here, in the order in which the assembler tries them.
    pub fn forms(&self, opcode: Opcode) -> impl Iterator<Item = Form> + Clone + use<> {
        let target = *self;
        let all = self.form_range(self.isa.opcode_id(opcode)).filter_map(move |index| target.form_at(index));
        all.filter(|form| !form.is_alias())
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
