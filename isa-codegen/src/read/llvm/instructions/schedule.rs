//! Groups instructions into scheduling classes.
//!
//! Two instructions share a class when their itinerary, their `SchedRW` and the `InstRW` records that name them agree.

use indexmap::IndexMap;
use isa_dsl::{Dag, Record, Records};
use regex_automata::{
    Anchored,
    hybrid::dfa::DFA,
    nfa::thompson,
    util::{start, syntax},
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::model::{Id, SchedClass};
use crate::read::llvm::fields::{optional_record, records_or_none};
use crate::read::llvm::sets::{Named, Set, Sets, Universe};
use crate::read::{Result, names::is_numbered};

/// A class takes the names of all its members only while they fit this many bytes.
const MAX_NAME: usize = 100;

/// What instructions of one class agree on.
#[derive(Default, PartialEq, Eq, Hash)]
struct Signature<'a> {
    /// The itinerary, the writes, then the reads.
    resources: Vec<Record<'a>>,
    /// The `InstRW` records that name them.
    overrides: Vec<u32>,
}

/// The classes, and the class of each of `instructions`, which have these `names`.
pub(crate) fn classes<'a>(
    records: &'a Records,
    instructions: &[Record<'a>],
    names: &[String],
) -> Result<(Vec<SchedClass>, Vec<Id<SchedClass>>)> {
    let mut members: IndexMap<Signature, Vec<&str>, FxBuildHasher> = IndexMap::default();
    members.insert(Signature::default(), Vec::new());
    let keys = (records.key("Itinerary"), records.key("SchedRW"));
    let classify = |(index, overrides): (usize, Vec<u32>)| {
        let record = instructions[index];
        let itinerary = optional_record(record, keys.0).filter(|itinerary| itinerary.name() != "NoItinerary");
        let mut resources: Vec<Record> = itinerary.into_iter().chain(records_or_none(record, keys.1)).collect();
        resources.sort_by_key(|resource| resource.is_a("SchedRead"));
        let entry = members.entry(Signature { resources, overrides });
        let class = Id::new(entry.index());
        entry.or_default().push(&names[index]);
        class
    };
    let class_of = overrides(records, instructions)?.into_iter().enumerate().map(classify).collect();

    let mut taken = FxHashSet::default();
    let classes = members.iter().enumerate().map(|(index, (signature, members))| {
        let name = class_name(signature, members);
        SchedClass { name: if taken.insert(name.clone()) { name } else { format!("{name}_{index}") } }
    });
    Ok((classes.collect(), class_of))
}

fn class_name(signature: &Signature, members: &[&str]) -> String {
    if signature.overrides.is_empty() && !signature.resources.iter().copied().any(is_numbered) {
        let names: Vec<&str> = signature.resources.iter().map(|resource| resource.name()).collect();
        if names.is_empty() { "NoInstrModel".to_owned() } else { names.join("_") }
    } else if members.len() == 1 || members.iter().map(|name| name.len() + 1).sum::<usize>() <= MAX_NAME {
        members.join("_")
    } else {
        format!("{}_and_{}_more", members[0], members.len() - 1)
    }
}

/// For each instruction, the `InstRW` records that name it.
fn overrides<'a>(records: &'a Records, instructions: &[Record<'a>]) -> Result<Vec<Vec<u32>>> {
    let mut by_name: Vec<(&str, usize)> = instructions.iter().enumerate().map(|(index, r)| (r.name(), index)).collect();
    by_name.sort();
    let mut sets = Sets::new(Instructions { records, by_name, matches: FxHashMap::default() });
    let mut overrides = vec![Vec::new(); instructions.len()];
    for (number, record) in records.derived_from("InstRW").enumerate() {
        let Some(named) = record.get("Instrs") else { continue };
        sets.evaluate(named, record)?.iter().for_each(|&index| overrides[index].push(number as u32));
    }
    Ok(overrides)
}

/// What names mean in the list of an `InstRW`. Members are positions in the order of opcodes.
struct Instructions<'a> {
    records: &'a Records,
    by_name: Vec<(&'a str, usize)>,
    matches: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Universe<'a> for Instructions<'a> {
    type Member = usize;

    const MEMBER: &'static str = "an instruction";

    fn lookup(&self, name: &str) -> Result<Option<Named<'a, usize>>> {
        Ok(match self.by_name.binary_search_by_key(&name, |&(name, _)| name) {
            Ok(found) => Some(Named::Members(vec![self.by_name[found].1])),
            Err(_) => self.records.def(name).and_then(|record| record.get("Instrs")).map(Named::Expression),
        })
    }

    fn operator(&mut self, dag: Dag<'a>, owner: Record<'a>) -> Result<Option<Set<usize>>> {
        let mut set = Set::default();
        for (argument, _) in dag.args() {
            let Some(pattern) = argument.as_str().filter(|_| dag.operator_name() == Some("instregex")) else {
                return Ok(None);
            };
            if !self.matches.contains_key(pattern) {
                let found = matching(pattern, &self.by_name);
                let found = found
                    .ok_or_else(|| owner.error(format!("`{pattern}` is not a regular expression that we can use")))?;
                self.matches.insert(pattern, found);
            }
            set.extend(&self.matches[pattern]);
        }
        Ok(Some(set))
    }
}

/// The values of the `sorted` names that start with a match of `pattern`.
///
/// A target has thousands of patterns and of names, so the automaton settles all names with one prefix at once.
fn matching(pattern: &str, sorted: &[(&str, usize)]) -> Option<Vec<usize>> {
    // With its own anchor, only the first alternative of a pattern is tied to the start.
    let is_floating = pattern.starts_with('^') && has_outer_alternatives(pattern);
    let automaton = DFA::builder()
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(1 << 20)))
        .build(&escape_brackets(pattern))
        .ok()?;
    let mut cache = automaton.create_cache();
    let start = start::Config::new().anchored(if is_floating { Anchored::No } else { Anchored::Yes });
    let (mut found, mut rest) = (Vec::new(), sorted);
    while let [(name, value), others @ ..] = rest {
        let (mut state, mut read) = (automaton.start_state(&mut cache, &start).ok()?, 0);
        while read < name.len() && !state.is_match() && !state.is_dead() {
            state = automaton.next_state(&mut cache, state, name.as_bytes()[read]).ok()?;
            read += 1;
        }
        if state.is_match() || state.is_dead() {
            let (settled, later) = rest
                .split_at(rest.partition_point(|(other, _)| other.as_bytes().starts_with(&name.as_bytes()[..read])));
            found.extend(settled.iter().take_while(|_| state.is_match()).map(|&(_, value)| value));
            rest = later;
        } else {
            found.extend(automaton.next_eoi_state(&mut cache, state).ok()?.is_match().then_some(value));
            rest = others;
        }
    }
    Some(found)
}

/// Escapes what is plain text inside POSIX brackets, but has a meaning there for the regex crate.
fn escape_brackets(pattern: &str) -> String {
    let (mut escaped, mut is_inside, mut rest) = (String::new(), false, pattern);
    while let Some(c) = rest.chars().next() {
        let named_class = rest.find(":]").filter(|_| is_inside && rest.starts_with("[:"));
        let (token, after) = rest.split_at(named_class.map_or(c.len_utf8(), |end| end + 2));
        if is_inside && ["[", "\\", "&", "~"].contains(&token) {
            escaped.push('\\');
        }
        is_inside = if is_inside { token != "]" } else { token == "[" && !escaped.ends_with('\\') };
        escaped.push_str(token);
        rest = after;
    }
    escaped
}

fn has_outer_alternatives(pattern: &str) -> bool {
    let mut depth = 0;
    pattern.chars().any(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == '|' && depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_at_the_start_of_names() {
        let names = [("ADD", 0), ("ADD16", 1), ("ADD8", 2), ("FADD", 3), ("SUB", 4), ("VSUB", 5)];
        let found = |pattern| matching(pattern, &names).unwrap();
        assert_eq!(found("ADD"), [0, 1, 2]);
        assert_eq!(found("^ADD$"), [0]);
        assert_eq!(found("ADD[0-9]+$|SUB"), [1, 2, 4]);
        assert_eq!(found("^FADD|SUB"), [3, 4, 5]);
        assert_eq!(found("(V?)SUB"), [4, 5]);
        assert_eq!(found("ADD[[:digit:]]$|[F[]ADD"), [2, 3]);
        assert_eq!(matching("(", &names), None);
    }
}
