//! The targets that it takes to reach every form, and the forms that each has.

use isa_runtime as rt;

use crate::model::{Bank, Condition, Feature, Form, Id, Isa, Opcode};

/// How many processors are given the features that a form needs, before it is taken to be out of reach.
const MOST_STARTS: usize = 4;

/// A processor with its features, in the terms of the model and of the run time.
pub(crate) struct Target<'a> {
    pub bank: &'a Bank,
    pub running: rt::Target,
    /// The features that differ from the processor's own, as `--mattr` takes them.
    pub switches: String,
    /// Whether it is in each availability of the bank.
    has: Vec<bool>,
}

impl<'a> Target<'a> {
    /// Each processor of `bank` in each profile, then with the optional features that other forms need.
    pub fn all(isa: &Isa, running: rt::Isa, bank: &'a Bank) -> Vec<Self> {
        let mut starts = Vec::new();
        for (index, profile) in bank.profiles.iter().enumerate() {
            let settled = isa.codec.iter().flat_map(|codec| &codec.profile_features);
            let settled: Vec<_> = settled.map(|feature| (*feature, profile.features.contains(feature))).collect();
            let processors = profile.processors.iter().map(|id| running.processor_at(id.index()));
            let processors = processors.chain(profile.processors.is_empty().then_some(None));
            starts.extend(processors.map(|processor| (index, processor, settled.clone())));
        }
        let make = |(profile, processor, settled): &(_, _, Vec<_>), more: &[(Id<Feature>, bool)]| {
            Self::new(running, bank, *profile, *processor, more, settled)
        };
        let mut all: Vec<Self> = starts.iter().filter_map(|start| make(start, &[])).collect();
        all.sort_by_key(|target| target.switches.len());
        for (index, availability) in bank.availabilities.iter().enumerate() {
            if !all.iter().any(|target| target.has[index]) {
                let mut needed = Vec::new();
                satisfy(&availability.condition, true, &mut needed);
                let near = starts.iter().filter(|start| availability.profiles >> start.0 & 1 == 1).take(MOST_STARTS);
                all.extend(near.filter_map(|start| make(start, &needed)).find(|target| target.has[index]));
            }
        }
        all
    }

    fn new(
        isa: rt::Isa,
        bank: &'a Bank,
        profile: usize,
        processor: Option<rt::Processor>,
        switched: &[(Id<Feature>, bool)],
        settled: &[(Id<Feature>, bool)],
    ) -> Option<Self> {
        let feature = |id: Id<Feature>| isa.feature(rt::FeatureId(id.index() as u32));
        let (mut features, mut switches) = (processor.map(rt::Processor::features).unwrap_or_default(), Vec::new());
        for &(id, on) in switched.iter().chain(settled) {
            if features.contains(feature(id)) != on {
                features = if on { features.with(feature(id)) } else { features.without(feature(id)) };
                switches.push(format!("{}{}", if on { '+' } else { '-' }, feature(id).flag()));
            }
        }
        let (switches, is_on) = (switches.join(","), |id| features.contains(feature(id)));
        settled.iter().all(|&(id, on)| is_on(id) == on).then_some(())?;
        let running = processor.map_or_else(|| isa.target("", &switches), |it| rt::Target::new(it, features)).ok()?;
        let has = bank.availabilities.iter().map(|it| it.profiles >> profile & 1 == 1 && it.condition.holds(&is_on));
        Some(Self { bank, running, switches, has: has.collect() })
    }

    /// Whether `form`, which is of its bank, exists here.
    pub fn has(&self, form: &Form) -> bool {
        self.has[form.availability.index()]
    }

    /// Whether it has the same forms as `other`, which is of the same bank.
    pub fn is_like(&self, other: &Self) -> bool {
        self.has == other.has
    }

    /// The forms of `opcode`, each with what the run time has for it.
    pub fn forms(&self, isa: rt::Isa, opcode: Id<Opcode>) -> impl Iterator<Item = (&'a Form, rt::Form)> {
        let forms = self.bank.forms[self.bank.forms.partition_point(|form| form.opcode < opcode)..].iter();
        let forms = forms.take_while(move |form| form.opcode == opcode).filter(|form| self.has(form));
        // The run time's iterator is large, and most operations of a large set have no form here.
        let running = move || self.running.forms(isa.opcode(rt::OpcodeId(opcode.index() as u32)));
        forms.enumerate().filter_map(move |(index, form)| Some((form, running().nth(index)?)))
    }

    /// The processor and the features that are switched, for people.
    pub fn name(&self) -> String {
        let processor = self.running.processor().map_or("the target", rt::Processor::name);
        if self.switches.is_empty() { processor.to_owned() } else { format!("{processor} with {}", self.switches) }
    }
}

/// Adds settings of features that give `condition` the value `wanted`.
fn satisfy(condition: &Condition, wanted: bool, settings: &mut Vec<(Id<Feature>, bool)>) {
    match condition {
        Condition::Has(feature) => settings.push((*feature, wanted)),
        Condition::Not(inner) => satisfy(inner, !wanted, settings),
        Condition::All(parts) | Condition::Any(parts) => {
            let needs_all = matches!(condition, Condition::All(_)) == wanted;
            parts.iter().take(if needs_all { parts.len() } else { 1 }).for_each(|it| satisfy(it, wanted, settings));
        }
    }
}
