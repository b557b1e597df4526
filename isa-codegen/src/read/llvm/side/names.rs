//! The names by which a side file means records and functions of its back end.

use indexmap::IndexSet;
use isa_dsl::{Dag, FieldName, Record};
use rustc_hash::FxHashMap;
use wildmatch::WildMatch;

use crate::read::llvm::fields::text_or_empty;
use crate::read::vocabulary::{operator, text_of};

/// The fields that name the C++ functions of an operand.
pub(super) const OPERAND_METHODS: [&str; 3] = ["DecoderMethod", "EncoderMethod", "PrintMethod"];
/// The same for an instruction.
pub(super) const INSTRUCTION_METHODS: [&str; 2] = ["DecoderMethod", "PostEncoderMethod"];

/// The C++ function in a field, with its template arguments.
pub(crate) fn method<'a>(record: Record<'a>, field: impl FieldName) -> Option<&'a str> {
    Some(text_or_empty(record, field).trim()).filter(|call| !call.is_empty())
}

/// A call without its template arguments.
pub(super) fn stem(call: &str) -> &str {
    call.split('<').next().unwrap_or(call).trim()
}

/// The dag in a field, unless it is `Unsaid` or an empty list.
pub(crate) fn said<'a>(record: Record<'a>, field: &str) -> Option<Dag<'a>> {
    record.dag(field).ok().filter(|&dag| !dag.is_empty() || !matches!(operator(dag), "expr" | "ins"))
}

/// Values by names, some of which have wildcards.
pub(crate) struct Patterns<'a, T> {
    exact: FxHashMap<&'a str, Vec<T>>,
    wild: Vec<(WildMatch, T)>,
    /// The fields in names such as `Field=Value`.
    fields: IndexSet<&'a str>,
}

impl<T> Default for Patterns<'_, T> {
    fn default() -> Self {
        Self { exact: FxHashMap::default(), wild: Vec::new(), fields: IndexSet::new() }
    }
}

impl<'a> Patterns<'a, ()> {
    /// The names in the list `field`.
    pub fn of(record: Record<'a>, field: &str) -> Self {
        let mut all = Self::default();
        record.strings(field).unwrap_or_default().into_iter().for_each(|name| all.insert(name, ()));
        all
    }

    pub fn has(&self, name: &str) -> bool {
        self.matching(name).next().is_some()
    }
}

impl<'a, T: Copy> Patterns<'a, T> {
    pub fn insert(&mut self, name: &'a str, value: T) {
        self.fields.extend(name.split_once('=').map(|(field, _)| field));
        match name.contains(['*', '?']) {
            true => self.wild.push((WildMatch::new(name), value)),
            false => self.exact.entry(name).or_default().push(value),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.wild.is_empty()
    }

    pub fn exactly(&self, name: &str) -> impl Iterator<Item = T> + use<'_, T> {
        self.exact.get(name).into_iter().flatten().copied()
    }

    /// The values whose wildcards match `name`, and then those of that very name.
    pub fn matching(&self, name: &str) -> impl Iterator<Item = T> {
        self.wild.iter().filter(move |(pattern, _)| pattern.matches(name)).map(|it| it.1).chain(self.exactly(name))
    }

    /// The values for the fields and the classes of `record`, and then for its own name, which alone wildcards can match.
    pub fn for_record(&self, record: Record) -> impl Iterator<Item = T> {
        let settings =
            self.fields.iter().filter_map(move |&field| Some(format!("{field}={}", text_of(record.get(field)?))));
        let classes = record.superclasses().flat_map(|class| self.exactly(class.name()));
        settings.flat_map(|setting| self.exactly(&setting)).chain(classes).chain(self.matching(record.name()))
    }

    /// The values for a function by its name, and then with these template arguments.
    pub fn for_call(&self, call: &str) -> impl Iterator<Item = T> {
        self.exactly(stem(call)).chain(self.exactly(call).filter(move |_| stem(call) != call))
    }
}
