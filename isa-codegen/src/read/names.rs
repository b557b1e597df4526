//! Names anonymous defs after what they hold, since TableGen's numbers move whenever another def is added.

use indexmap::{IndexMap, IndexSet};
use isa_dsl::{Record, Value};
use rustc_hash::FxHashSet;

/// The most words that one field adds to a name, and the most values of it that are looked at.
const MOST_WORDS: usize = 4;
const MOST_VALUES: usize = 256;

/// A name for each of `records`: its own, or for an anonymous one its `stem`, and then what tells it from others with
/// that stem. The defs of an anonymous `defm` keep the rest of their names.
pub(crate) fn of<'a>(records: &[Record<'a>], stem: impl Fn(usize) -> String) -> Vec<String> {
    let mut names: Vec<String> = records.iter().map(|record| record.name().to_owned()).collect();
    let mut unnamed: Vec<usize> = (0..records.len()).filter(|&index| is_numbered(records[index])).collect();
    if unnamed.is_empty() {
        return names;
    }
    unnamed.sort_by_key(|&index| records[index].id());
    for &index in &unnamed {
        let record = records[index];
        let options = [without_numbers(record.name()), stem(index), label(record).to_owned()];
        names[index] = options.iter().map(|text| word(text)).find(|name| !name.is_empty()).unwrap_or_default();
    }
    let fields: IndexSet<&str> = unnamed.iter().flat_map(|&index| records[index].fields()).map(|it| it.name).collect();
    let mut tied = namesakes(&unnamed, &names);
    for field in fields {
        tied.iter().for_each(|group| tell_apart(group, field, records, &mut names));
        tied = tied.iter().flat_map(|group| namesakes(group, &names)).collect();
    }
    // Only the order of their definitions is left to tell the rest apart.
    let mut taken: FxHashSet<String> = records.iter().map(|record| record.name().to_owned()).collect();
    let mut repeats: IndexMap<String, usize> = IndexMap::new();
    for index in unnamed {
        let base = names[index].clone();
        while !taken.insert(names[index].clone()) {
            names[index] = format!("{base}_{}", repeats.entry(base.clone()).and_modify(|n| *n += 1).or_insert(2));
        }
    }
    names
}

/// The name of the instruction set that `definition` describes: its own, or else its file's.
pub(crate) fn of_isa(definition: Record) -> String {
    let file = definition.owner().position(definition.location()).file;
    of(&[definition], |_| file.file_stem().unwrap_or_default().to_string_lossy().into_owned()).remove(0)
}

/// The record's name, or for an anonymous one its class's.
pub(crate) fn label(record: Record<'_>) -> &str {
    let class = record.is_anonymous().then(|| record.superclasses().last()).flatten();
    class.map_or(record.name(), |class| class.name())
}

/// Whether the record's name holds a number that TableGen gave.
pub(crate) fn is_numbered(record: Record) -> bool {
    record.name().split("anonymous_").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// `name` less the numbers that TableGen gave.
pub(crate) fn without_numbers(name: &str) -> String {
    let mut parts = name.split("anonymous_");
    parts.next().into_iter().chain(parts.map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()))).collect()
}

/// The letters and digits of `text`, with `_` for each gap.
fn word(text: &str) -> String {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

/// The groups of `members` that share a name.
fn namesakes(members: &[usize], names: &[String]) -> Vec<Vec<usize>> {
    let mut groups: IndexMap<&str, Vec<usize>> = IndexMap::new();
    members.iter().for_each(|&index| groups.entry(&names[index]).or_default().push(index));
    groups.into_values().filter(|group| group.len() > 1).collect()
}

/// Adds to each name in `group` the words of its `field` that not all of the group have.
fn tell_apart(group: &[usize], field: &str, records: &[Record], names: &mut [String]) {
    let all: Vec<_> = group.iter().map(|&index| words(field, records[index].get(field))).collect();
    let shared: FxHashSet<&String> = all[0].iter().filter(|&word| all.iter().all(|own| own.contains(word))).collect();
    for (&index, own) in group.iter().zip(&all) {
        let telling = own.iter().filter(|word| !shared.contains(word)).take(MOST_WORDS);
        names[index].extend(telling.flat_map(|word| ["_", word]));
    }
}

fn words(field: &str, value: Option<Value>) -> IndexSet<String> {
    let (mut found, mut pending) = (IndexSet::new(), Vec::from_iter(value.map(|value| (value, None))));
    for _ in 0..MOST_VALUES {
        let Some((value, name)) = pending.pop() else { break };
        if let Some(dag) = value.as_dag() {
            pending.extend(dag.args().rev().chain([(dag.operator(), None)]));
        } else if let Some(list) = value.as_list() {
            pending.extend(list.iter().rev().map(|element| (element, None)));
        } else if let Some(text) = value.as_str() {
            found.extend(word(&without_numbers(text)).split('_').map(str::to_owned));
        } else if let Some(record) = value.as_record() {
            found.insert(word(&format!("{} {}", name.unwrap_or_default(), without_numbers(label(record)))));
        } else if let Some(number) = value.as_int() {
            found.insert(word(&format!("{field}{number}")));
        }
    }
    found.shift_remove("");
    found
}
