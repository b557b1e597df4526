//! Reads subtarget features, processors, and the conditions that are made of features.

use isa_dsl::{Record, Records, Value};
use rustc_hash::FxHashMap;

use crate::model::{Condition, Feature, Id, Isa, Processor};
use crate::read::llvm::fields::{is_on, records_or_none, text_or_empty};
use crate::read::{Result, names};

/// Finds the model's features from their records.
pub(crate) struct Features<'a>(FxHashMap<Record<'a>, Id<Feature>>);

impl<'a> Features<'a> {
    /// Fills the features and the processors of `isa`.
    pub fn read(records: &'a Records, isa: &mut Isa) -> Result<Self> {
        let defined: Vec<_> = records.derived_from("SubtargetFeature").collect();
        let names = names::of(&defined, |index| format!("Feature_{}", text_or_empty(defined[index], "Name")));
        let features = Self(defined.iter().enumerate().map(|(index, &record)| (record, Id::new(index))).collect());
        for (record, name) in defined.into_iter().zip(names) {
            isa.features.push(Feature {
                name,
                flag: record.string("Name")?.to_ascii_lowercase(),
                description: text_or_empty(record, "Desc").to_owned(),
                implies: features.listed(record, "Implies").collect(),
                ..Feature::default()
            });
        }
        for record in records.derived_from("Processor") {
            // `-mcpu` also chooses the tuning.
            let listed = features.listed(record, "Features").chain(features.listed(record, "TuneFeatures"));
            isa.processors.push(Processor {
                name: record.string("Name")?.to_owned(),
                features: Feature::closure(&isa.features, listed),
                ..Processor::default()
            });
        }
        for record in records.derived_from("ProcessorAlias") {
            let (name, meant) = (record.string("Name")?, record.string("Alias")?);
            let processor = isa.processors.iter_mut().find(|processor| processor.name == meant);
            processor
                .ok_or_else(|| record.error(format!("there is no processor `{meant}`")))?
                .aliases
                .push(name.to_owned());
        }
        if isa.processors.is_empty() {
            isa.processors.push(Processor { name: "generic".to_owned(), ..Processor::default() });
        }
        isa.processors.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(features)
    }

    fn listed(&self, record: Record<'a>, field: &'static str) -> impl Iterator<Item = Id<Feature>> {
        records_or_none(record, field).filter_map(|feature| self.0.get(&feature).copied())
    }

    /// What the assembler requires of the `Predicates` of `record`. The others only guide instruction selection.
    pub fn requirements(&self, record: Record<'a>) -> Result<Vec<Condition>> {
        let mut parts = Vec::new();
        for predicate in records_or_none(record, "Predicates").filter(|&p| is_on(p, "AssemblerMatcherPredicate")) {
            match predicate.get("AssemblerCondDag").filter(|formula| !formula.is_unset()) {
                Some(formula) => match self.condition(formula, predicate)? {
                    Condition::All(inner) => parts.extend(inner),
                    other => parts.push(other),
                },
                None => continue,
            }
        }
        Ok(parts)
    }

    fn condition(&self, formula: Value<'a>, owner: Record<'a>) -> Result<Condition> {
        if let Some(&feature) = formula.as_record().and_then(|record| self.0.get(&record)) {
            return Ok(Condition::Has(feature));
        }
        let malformed =
            || owner.error(format!("`{formula}` is not a feature, or `all_of`, `any_of` or `not` of features"));
        let dag = formula.as_dag().ok_or_else(malformed)?;
        let mut parts = dag.args().map(|(part, _)| self.condition(part, owner)).collect::<Result<Vec<_>>>()?;
        match (dag.operator_name(), parts.len()) {
            (Some("not"), 1) => Ok(Condition::Not(Box::new(parts.remove(0)))),
            (Some("all_of" | "any_of"), 1) => Ok(parts.remove(0)),
            (Some("all_of"), _) => Ok(Condition::All(parts)),
            (Some("any_of"), _) => Ok(Condition::Any(parts)),
            _ => Err(malformed()),
        }
    }

    /// When the `HwMode` `mode` is in force: by a feature string up to LLVM 21, and by predicates after it.
    pub fn hardware_mode(&self, mode: Record<'a>, isa: &Isa) -> Result<Condition> {
        let Some(changes) = mode.get("Features").and_then(|value| value.as_str()) else {
            // The MC layer cannot test a predicate that only the compiler knows, and so never is in such a mode.
            let is_testable = records_or_none(mode, "Predicates").all(|it| is_on(it, "AssemblerMatcherPredicate"));
            return Ok(if is_testable { Condition::All(self.requirements(mode)?) } else { Condition::Any(Vec::new()) });
        };
        feature_string(changes, isa).map_err(|message| mode.error(message))
    }
}

/// The condition that a string such as `+a,-b` states, or a message.
pub(crate) fn feature_string(changes: &str, isa: &Isa) -> Result<Condition, String> {
    let parts = changes.split(',').map(str::trim).filter(|change| !change.is_empty()).map(|change| {
        let flag = change.trim_start_matches(['+', '-']);
        let has = Condition::Has(by_flag(flag, isa).ok_or_else(|| format!("`{}` has no feature `{flag}`", isa.name))?);
        Ok(if change.starts_with('-') { Condition::Not(Box::new(has)) } else { has })
    });
    parts.collect::<Result<_, _>>().map(Condition::All)
}

/// The feature that `-mattr` spells `flag`.
pub(crate) fn by_flag(flag: &str, isa: &Isa) -> Option<Id<Feature>> {
    isa.features.iter().position(|feature| !flag.is_empty() && feature.flag.eq_ignore_ascii_case(flag)).map(Id::new)
}

/// The conditions that must all hold for `condition` to hold.
pub(crate) fn conjuncts(condition: &Condition) -> &[Condition] {
    if let Condition::All(parts) = condition { parts } else { std::slice::from_ref(condition) }
}
