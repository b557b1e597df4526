//! Reads features and processors.

use isa_dsl::Record;

use super::{index::Machine, namespace::Namespace};
use crate::model::{Feature, Id, Isa, Processor};
use crate::read::{Result, vocabulary::fields::named};

/// Fills in the features and the processors.
pub(crate) fn read(machine: &Machine, isa: &mut Isa) -> Result<()> {
    let mut flags = Namespace::new("a feature");
    for (feature, name) in named(&machine.features, "Flag") {
        let flag = feature.string("Flag")?;
        if flag.is_empty() || flag.contains(|c: char| c == ',' || c.is_whitespace()) {
            return Err(feature.error(format!("{flag:?} cannot name a feature in a list such as \"+flag,-other\"")));
        }
        isa.features.push(Feature {
            name,
            flag: flags.claim(feature, flag)?,
            description: feature.string("Description")?.to_owned(),
            implies: machine.ids(feature, "Implies")?,
            excludes: machine.ids(feature, "Excludes")?,
        });
    }
    // What a generation brings is only a default: switching it off must not switch the generation off.
    let mut defaults = isa.features.clone();
    for (index, &feature) in machine.features.iter().enumerate() {
        for source in machine.ids::<Feature>(feature, "ImpliedBy")? {
            defaults[source.index()].implies.push(Id::new(index));
            if !machine.is_generation(source) {
                isa.features[source.index()].implies.push(Id::new(index));
            }
        }
        for other in machine.ids::<Feature>(feature, "Excludes")? {
            isa.features[other.index()].excludes.push(Id::new(index));
        }
    }
    let mut names = Namespace::new("a processor");
    for &processor in &machine.processors {
        isa.processors.push(Processor {
            name: names.claim(processor, processor.string("Name")?)?,
            aliases: names.claim_all(processor, "Aliases")?,
            features: features_of(machine, processor, &isa.features, &defaults)?,
            machine_id: u32::try_from(processor.int("MachineId")?).ok(),
        });
    }
    // These come last, since a processor may have both features.
    for (index, &feature) in machine.features.iter().enumerate() {
        for other in machine.ids::<Feature>(feature, "ClearedBy")? {
            isa.features[other.index()].excludes.push(Id::new(index));
        }
    }
    Ok(())
}

/// A processor's own features, and those of the `defaults` which they bring that none of them excludes.
fn features_of<'a>(
    machine: &Machine<'a>,
    processor: Record<'a>,
    all: &[Feature],
    defaults: &[Feature],
) -> Result<Vec<Id<Feature>>> {
    let excluder = |feature: Id<Feature>, among: &[Id<Feature>]| {
        all[feature.index()].excludes.iter().copied().find(|other| among.contains(other))
    };
    let own = Feature::closure(all, machine.ids(processor, "Features")?);
    let mut features = Feature::closure(defaults, own.iter().copied());
    features.retain(|&feature| own.contains(&feature) || excluder(feature, &own).is_none());

    let name = processor.string("Name")?;
    if let Some(pair) = features.iter().find_map(|&feature| Some([feature, excluder(feature, &features)?])) {
        let [a, b] = pair.map(|feature| &all[feature.index()].name);
        return Err(processor.error(format!("`{name}` has both `{a}` and `{b}`, which exclude each other")));
    }
    let generations = features.iter().filter(|&&feature| machine.is_generation(feature)).count();
    if generations != 1 && machine.records.derived_from("Generation").next().is_some() {
        return Err(processor.error(format!("`{name}` has {generations} generations, but a processor must have one")));
    }
    Ok(features)
}
