//! Compares what holds for all instructions: processors, features, byte order, symbols and names.

use std::collections::{BTreeMap, BTreeSet};

use super::{Breaks, Change, Kind, became, filter::Scope, targets::Targets};
use crate::snapshot::{Condition, Definitions, Feature, Processor, Snapshot, Topic};

/// What an expression or a register can hold, besides letters and digits.
const SIGNS: &str = " \t_.$,:()[]+-*/%&|^~!<>='";

pub(super) fn compare(sides: [&Snapshot; 2], targets: &Targets, scope: &Scope) -> Vec<Change> {
    let mut changes = processors(sides);
    changes.retain(|change| scope.has_all_names() && scope.allows_processor(&change.name));
    changes.extend(
        targets.lost.iter().map(|(name, mode)| Change::new(Kind::FeatureSets, name, format!("{mode} is refused"))),
    );
    let Some([old, new]) = targets.definitions else { return changes };
    // Profiles are compared as targets. Words only tell what a new name can clash with.
    let Definitions { is_llvm: _, features, defaults, profiles: _, words: _, facts } = old;
    let is_in_scope =
        |name: &str| !defaults.contains_key(name) || new.defaults.contains_key(name) && scope.allows_processor(name);

    let none = BTreeMap::new();
    for &topic in facts.keys().chain(new.facts.keys()).collect::<BTreeSet<_>>() {
        let (what, kind, breaks) = classify(topic);
        let [olds, news] = [old, new].map(|side| side.facts.get(&topic).unwrap_or(&none));
        for (name, value) in
            olds.iter().filter(|(name, _)| !matches!(topic, Topic::Lengths | Topic::MachineId) || is_in_scope(name))
        {
            let detail = match news.get(name) {
                Some(other) if other == value => continue,
                Some(other) if register_count(value).is_some_and(|count| Some(count) < register_count(other)) => {
                    changes.push(Change::new(Kind::WordAdded, name, became(value, other)));
                    continue;
                }
                Some(_) if value.starts_with('#') => format!("{what} changed"),
                Some(other) => format!("{what} {}", became(value, other)),
                // The item's own fact says that it is gone.
                None if matches!(topic, Topic::Property | Topic::RegisterCode | Topic::PrintedNames) => continue,
                None => format!("{what} is gone"),
            };
            changes.push(Change { breaks, ..Change::new(kind, name, detail) });
        }
        for name in news.keys().filter(|&name| !olds.contains_key(name)) {
            changes.extend(clashes(old, topic, name).map(|clashes| match clashes {
                true => Change {
                    breaks: Breaks::ASSEMBLY,
                    ..Change::new(Kind::Shadowed, name, format!("the new {what} is in old text"))
                },
                false if topic == Topic::Alias => Change::new(Kind::AliasAdded, name, what.to_owned()),
                false => Change::new(Kind::WordAdded, name, what.to_owned()),
            }));
        }
    }

    let gates = Gates::of(sides);
    let mut switches = |name: &str,
                        what: &str,
                        [before, after]: [&BTreeSet<String>; 2],
                        breaks: &dyn Fn(&str, bool) -> bool| {
        // Only old features can be in old feature strings and conditions.
        for flag in before
            .symmetric_difference(after)
            .filter(|&flag| features.contains_key(flag) && new.features.contains_key(flag))
        {
            let is_gained = after.contains(flag);
            let change =
                Change::new(Kind::FeatureSets, name, format!("{what} {}{flag}", if is_gained { '+' } else { '-' }));
            changes.push(if breaks(flag, is_gained) { change } else { Change { breaks: Breaks::NOTHING, ..change } });
        }
    };
    for (name, before) in
        defaults.iter().filter(|(name, _)| new.defaults.contains_key(*name) && scope.allows_processor(name))
    {
        switches(name, "features", [before, &new.defaults[name]], &|flag, is_gained| gates.is_hurt(flag, is_gained));
    }
    // A feature that became a mode, or ceased to be one, is compared through targets.
    for (name, Feature { implies, excludes, is_mode: _ }) in features.iter().filter(|_| scope.has_all_processors()) {
        let Some(after) = new.features.get(name) else { continue };
        // Turning a feature off also turns off those that imply it.
        let implied = |flag: &str, is_gained: bool| gates.is_hurt(flag, is_gained) || gates.is_hurt(name, !is_gained);
        switches(name, "implies", [implies, &after.implies], &implied);
        switches(name, "excludes", [excludes, &after.excludes], &|flag, is_gained| gates.is_hurt(flag, !is_gained));
    }
    changes
}

/// What a topic is called, and what a fact breaks when it changes or goes.
fn classify(topic: Topic) -> (&'static str, Kind, Breaks) {
    match topic {
        Topic::ByteOrder => ("byte order", Kind::Framing, Breaks::BINARY),
        Topic::Lengths => ("size of unknown instructions", Kind::Framing, Breaks::BINARY),
        Topic::MachineId => ("machine id", Kind::Framing, Breaks::BINARY),
        Topic::RegisterCode => ("register code", Kind::OperandValues, Breaks::BINARY),
        Topic::Symbol => ("symbol", Kind::Words, Breaks::ASSEMBLY),
        Topic::RegisterName => ("register name", Kind::Words, Breaks::ASSEMBLY),
        Topic::Prefix => ("register prefix", Kind::Words, Breaks::ASSEMBLY),
        Topic::PrintedNames => ("printed names", Kind::Words, Breaks::ASSEMBLY),
        Topic::Alias => ("alias", Kind::AliasRemoved, Breaks::ASSEMBLY),
        Topic::CommentMarker => ("comment marker", Kind::Words, Breaks::ASSEMBLY),
        Topic::Dialect => ("setting", Kind::Words, Breaks::ASSEMBLY),
        Topic::Spelling => ("spelling", Kind::Words, Breaks::ASSEMBLY),
        Topic::Item => ("item", Kind::Items, Breaks::API),
        Topic::Property => ("contents", Kind::Flags, Breaks::NOTHING),
    }
}

/// The size of a register file, if that is what a fact gives.
fn register_count(fact: &str) -> Option<u32> {
    fact.strip_suffix(" registers")?.parse().ok()
}

fn is_numbered(word: &str, prefix: &str) -> bool {
    word.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether `word` already stands for a register or a number.
pub(super) fn is_taken(side: &Definitions, word: &str) -> bool {
    [Topic::Symbol, Topic::RegisterName].iter().any(|&topic| side.fact(topic, word).is_some())
        || side.names(Topic::Prefix).any(|prefix| is_numbered(word, prefix))
}

/// Whether a new fact can change how old text is read; `None` if it has nothing to do with text.
fn clashes(old: &Definitions, topic: Topic, name: &str) -> Option<bool> {
    let mut words = old.all_words().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    match topic {
        // The forms that it takes lines from, or is printed for, say so themselves.
        Topic::Alias => Some(false),
        Topic::Symbol => Some(words.any(|word| word == name)),
        Topic::RegisterName => Some(words.chain(old.names(Topic::Symbol)).any(|word| word == name)),
        Topic::Prefix => Some(
            words
                .chain(old.names(Topic::Symbol))
                .chain(old.names(Topic::RegisterName))
                .any(|word| is_numbered(word, name)),
        ),
        Topic::CommentMarker => Some(
            !name.starts_with("//")
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || SIGNS.contains(c) || old.all_words().any(|it| it.contains(c))),
        ),
        // An older snapshot has no dialect to compare with.
        Topic::Spelling => old.facts.contains_key(&Topic::Dialect).then_some(false),
        Topic::ByteOrder
        | Topic::Dialect
        | Topic::Lengths
        | Topic::MachineId
        | Topic::RegisterCode
        | Topic::PrintedNames
        | Topic::Item
        | Topic::Property => None,
    }
}

/// The features that old forms need on (`true`) or off; `None` if the forms are unknown.
struct Gates<'a>(Option<BTreeSet<(&'a str, bool)>>);

impl<'a> Gates<'a> {
    fn of(sides: [&'a Snapshot; 2]) -> Self {
        let mut pending: Vec<_> =
            sides[0].encodings().filter_map(|it| Some((it.form.condition.as_deref()?, true))).collect();
        let mut found = BTreeSet::new();
        while let Some((condition, is_on)) = pending.pop() {
            match condition {
                Condition::Has(flag) => _ = found.insert((&**flag, is_on)),
                Condition::Not(inner) => pending.push((inner, !is_on)),
                Condition::All(parts) | Condition::Any(parts) => pending.extend(parts.iter().map(|part| (part, is_on))),
            }
        }
        Self(sides.iter().all(|side| !side.has_fingerprints()).then_some(found))
    }

    /// Whether a target can lose a form when the feature comes or goes.
    fn is_hurt(&self, flag: &str, is_gained: bool) -> bool {
        self.0.as_ref().is_none_or(|gates| gates.contains(&(flag, !is_gained)))
    }
}

fn processors(sides: [&Snapshot; 2]) -> Vec<Change> {
    let [Some(old), Some(new)] = sides.map(|side| side.processors.as_ref()) else { return Vec::new() };
    let [olds, news] = [old, new].map(|processors| {
        let spellings = processors.iter().flat_map(|Processor { name, aliases, generation: _ }| {
            [(name, true)].into_iter().chain(aliases.iter().map(|alias| (alias, false)))
        });
        spellings.collect::<indexmap::IndexMap<_, _>>()
    });
    let added = news.keys().filter(|&name| !olds.contains_key(name));
    let mut changes: Vec<_> = added.map(|name| Change::new(Kind::ProcessorAdded, name, String::new())).collect();
    for (name, &was_name) in &olds {
        let change = Change::new(Kind::ProcessorRemoved, name, String::new());
        let owner = old.iter().find(|it| it.name == **name).into_iter().flat_map(|it| &it.aliases);
        match news.get(name) {
            None if was_name && owner.clone().all(|alias| !news.contains_key(alias)) => changes.push(change),
            Some(&is_name) if is_name || !was_name => {}
            _ => changes.push(Change { breaks: Breaks::API, ..change }),
        }
    }
    let generations =
        |processors: &[Processor]| processors.iter().map(|it| it.generation.clone()).collect::<BTreeSet<_>>();
    let gone = generations(old).into_iter().filter(|name| !name.is_empty() && !generations(new).contains(name));
    changes.extend(gone.map(|name| Change::new(Kind::Items, &name, "Cargo feature is gone".to_owned())));
    changes
}
