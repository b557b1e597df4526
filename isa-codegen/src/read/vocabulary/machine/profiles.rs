//! Finds the features that change what bits mean, and the settings of them that processors have.

use std::collections::{BTreeMap, BTreeSet};

use isa_dsl::{Diagnostic, Record, Value};
use rustc_hash::FxHashSet;

use super::index::Machine;
use crate::model::{Bank, Codec, Feature, Id, Isa, Profile};
use crate::read::Result;

const MOST_PROFILES: usize = 64;

/// A bank for each generation, with its name and its profiles.
pub(crate) fn read(machine: &mut Machine, isa: &Isa, codec: &mut Codec) -> Result<Vec<Bank>> {
    codec.profile_features = profile_features(machine);
    for (bit, feature) in codec.profile_features.iter().enumerate() {
        let too_many = || machine.features[feature.index()].error("formats can depend on at most 64 features");
        machine.profile_bits[feature.index()] = 1_u64.checked_shl(bit as u32).ok_or_else(too_many)?;
    }
    let mut banks = BTreeMap::new();
    for (index, processor) in isa.processors.iter().enumerate() {
        let generation = processor.features.iter().copied().find(|&feature| machine.is_generation(feature));
        let name = bank_name(machine, isa, generation)?;
        let profiles = &mut banks.entry(generation).or_insert(Bank { name, ..Bank::default() }).profiles;
        let too_many = || too_many_profiles(machine.processors[index]);
        for mut features in settings(machine, isa, &processor.features)?.ok_or_else(too_many)? {
            features.retain(|feature| machine.profile_bits[feature.index()] != 0);
            match profiles.iter_mut().find(|profile| profile.features == features) {
                Some(profile) if profile.processors.contains(&Id::new(index)) => {}
                Some(profile) => profile.processors.push(Id::new(index)),
                None => profiles.push(Profile { features, processors: vec![Id::new(index)] }),
            }
        }
        if profiles.len() > MOST_PROFILES {
            return Err(too_many());
        }
    }
    if banks.is_empty() {
        return Ok(vec![Bank { profiles: vec![Profile::default()], ..Bank::default() }]);
    }
    Ok(banks.into_values().collect())
}

fn too_many_profiles(processor: Record) -> Diagnostic {
    let message = format!(
        "this processor's generation has more than {MOST_PROFILES} settings of the features that formats depend on"
    );
    processor.error(message).with_help("split it into several generations, or make fewer features `Switchable`")
}

fn bank_name(machine: &Machine, isa: &Isa, generation: Option<Id<Feature>>) -> Result<String> {
    let Some(generation) = generation else { return Ok(String::new()) };
    let name = &isa.features[generation].flag;
    let is_valid = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
        && !["default", "text", "views", "builder"].contains(&name.as_str());
    let message = "a generation names a Cargo feature: use lowercase letters, digits and `-`, and not \
                   `default`, `text`, `views` or `builder`";
    if is_valid { Ok(name.clone()) } else { Err(machine.features[generation.index()].error(message)) }
}

/// The feature sets that a processor with these defaults can be switched to, starting with the defaults.
/// `None` if there are too many.
fn settings(machine: &Machine, isa: &Isa, defaults: &[Id<Feature>]) -> Result<Option<Vec<Vec<Id<Feature>>>>> {
    let mut settings = vec![defaults.to_vec()];
    for (index, &record) in machine.features.iter().enumerate() {
        if !machine.condition(record.dag("Switchable")?, record)?.holds(&|feature| defaults.contains(&feature)) {
            continue;
        }
        let (feature, implied) = (Id::new(index), Feature::closure(&isa.features, [Id::new(index)]));
        let excluded: Vec<Id<Feature>> = implied.iter().flat_map(|&id| isa.features[id].excludes.clone()).collect();
        if implied.iter().chain(&excluded).all(|id| machine.profile_bits[id.index()] == 0) {
            continue;
        }
        let without = |setting: &[Id<Feature>], gone: &[Id<Feature>]| -> BTreeSet<Id<Feature>> {
            let needs_gone =
                |id: &Id<Feature>| Feature::closure(&isa.features, [*id]).iter().any(|id| gone.contains(id));
            setting.iter().copied().filter(|id| !needs_gone(id)).collect()
        };
        for setting in settings.clone() {
            let switched = if setting.contains(&feature) {
                without(&setting, &[feature])
            } else {
                without(&setting, &excluded).into_iter().chain(implied.iter().copied()).collect()
            };
            settings.push(switched.into_iter().collect());
        }
        if settings.len() > MOST_PROFILES {
            return Ok(None);
        }
    }
    Ok(Some(settings))
}

/// The generations, and every feature that a format, a spelling or a list of implicit registers mentions.
fn profile_features(machine: &Machine) -> Vec<Id<Feature>> {
    const OF_FORMATS: [&str; 12] = [
        "OutOperandList",
        "InOperandList",
        "Locals",
        "Syntax",
        "Rules",
        "Uses",
        "Defs",
        "Accesses",
        "InexactOperands",
        "Flows",
        "Expansions",
        "Inverse",
    ];
    let values = |class, fields: &'static [&str]| {
        machine
            .records
            .derived_from(class)
            .flat_map(move |record| fields.iter().filter_map(move |&field| record.get(field)))
    };
    let mut pending: Vec<Value> =
        values("Format", &OF_FORMATS).chain(values("Instruction", &["Spellings", "Uses", "Defs"])).collect();
    let mut found: BTreeSet<Id<Feature>> =
        machine.records.derived_from("Generation").map(|def| machine.id(def)).collect();
    let mut seen = FxHashSet::default();
    let parts = ["Type", "Alt", "Name", "Rule", "Spelling", "MemoryAccess", "InexactOperand", "FlowIf", "Expansion"];
    let leads_on = |record: Record| parts.iter().any(|&class| record.is_a(class));
    while let Some(value) = pending.pop() {
        if !seen.insert(value) {
            continue;
        } else if let Some(dag) = value.as_dag() {
            pending.extend(dag.args().map(|(argument, _)| argument));
        } else if let Some(list) = value.as_list() {
            pending.extend(list.iter());
        } else if let Some(record) = value.as_record() {
            if record.is_a("Feature") {
                found.insert(machine.id(record));
            } else if leads_on(record) {
                pending.extend(record.fields().map(|field| field.value));
            }
        }
    }
    found.into_iter().collect()
}
