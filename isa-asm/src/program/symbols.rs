//! Names, and their definitions through time.
//!
//! Each assignment is a definition of its own. A use means the last one before it, or else the first of all, so what a
//! statement means never depends on the pass.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::Point;
use crate::{Attributes, Value, source::lexer};

/// Whether a name can be defined again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mutability {
    Variable,
    Fixed,
}

/// What a definition comes to.
#[derive(Clone, Copy)]
pub(super) struct Resolved {
    pub(super) value: Value,
    /// The time of the last definition that it needs.
    pub(super) since: usize,
    /// The section that it lies in, if it is an address.
    pub(super) section: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Progress {
    /// It waits for the definitions that it names.
    Started,
    Done(Option<Resolved>),
}

pub(crate) struct Expression<'a> {
    pub(super) text: &'a str,
    pub(super) point: Point,
    /// How far it got, and in which epoch.
    pub(super) progress: Cell<(usize, Progress)>,
}

pub(crate) enum Meaning<'a> {
    Constant { value: i64, time: usize },
    Label(Point),
    Expression(Box<Expression<'a>>),
}

impl<'a> Meaning<'a> {
    pub(crate) fn expression(text: &'a str, point: Point) -> Self {
        Self::Expression(Box::new(Expression { text, point, progress: Cell::new((0, Progress::Started)) }))
    }

    fn time(&self) -> usize {
        match self {
            Self::Constant { time, .. } => *time,
            Self::Label(point) => point.time,
            Self::Expression(expression) => expression.point.time,
        }
    }
}

pub(super) struct Entry<'a> {
    /// The name where it first appears.
    pub(super) name: &'a str,
    mutability: Mutability,
    pub(super) attributes: Attributes,
    /// Indices of definitions. Most names have only one, which then takes no allocation.
    first: Option<usize>,
    later: Vec<usize>,
}

impl Entry<'_> {
    pub(super) fn last(&self) -> Option<usize> {
        self.later.last().copied().or(self.first)
    }
}

#[derive(Default)]
pub(crate) struct Symbols<'a> {
    indices: FxHashMap<&'a str, usize>,
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) definitions: Vec<Meaning<'a>>,
    /// The definitions that `.size` gave to entries.
    pub(super) sizes: FxHashMap<usize, usize>,
    /// The definition of each section's start, and its index.
    sections: FxHashMap<&'a str, (usize, usize)>,
}

impl<'a> Symbols<'a> {
    pub(crate) fn reserve(&mut self, count: usize) {
        self.indices.reserve(count);
        self.entries.reserve(count);
        self.definitions.reserve(count);
    }

    fn index(&mut self, name: &'a str) -> usize {
        *self.indices.entry(name).or_insert_with(|| {
            let (mutability, attributes) = (Mutability::Variable, Attributes::default());
            self.entries.push(Entry { name, mutability, attributes, first: None, later: Vec::new() });
            self.entries.len() - 1
        })
    }

    fn add(&mut self, meaning: Meaning<'a>) -> usize {
        self.definitions.push(meaning);
        self.definitions.len() - 1
    }

    /// Returns false if the name has a definition that forbids this one.
    pub(crate) fn define(&mut self, name: &'a str, mutability: Mutability, meaning: Meaning<'a>) -> bool {
        let (index, definition) = (self.index(name), self.definitions.len());
        let entry = &mut self.entries[index];
        match (entry.first, entry.mutability, mutability) {
            (None, ..) => (entry.name, entry.first, entry.mutability) = (name, Some(definition), mutability),
            (_, Mutability::Variable, Mutability::Variable) => entry.later.push(definition),
            _ => return false,
        }
        self.add(meaning);
        true
    }

    pub(crate) fn attributes(&mut self, name: &'a str) -> &mut Attributes {
        let index = self.index(name);
        &mut self.entries[index].attributes
    }

    pub(crate) fn set_size(&mut self, name: &'a str, size: Meaning<'a>) {
        let (index, definition) = (self.index(name), self.add(size));
        self.sizes.insert(index, definition);
    }

    pub(super) fn name_section(&mut self, name: &'a str, start: Point) {
        let definition = self.add(Meaning::Label(start));
        self.sections.insert(name, (definition, start.section));
    }

    pub(super) fn section(&self, name: &str) -> Option<usize> {
        self.sections.get(name).map(|&(_, index)| index)
    }

    fn entry(&self, name: &str) -> Option<&Entry<'a>> {
        self.indices.get(name).map(|&index| &self.entries[index])
    }

    pub(crate) fn is_defined(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| entry.first.is_some())
    }

    /// The value of `name`, if its last definition is a known number.
    pub(super) fn constant(&self, name: &str) -> Option<i64> {
        match self.definitions[self.entry(name)?.last()?] {
            Meaning::Constant { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The definition that `word` means in a statement at `time`.
    pub(super) fn bind(&self, word: &str, time: usize) -> Option<usize> {
        let numeric = lexer::numeric_reference(word);
        let entry = self.entry(numeric.map_or(word, |(name, _)| name));
        let Some((first, later)) = entry.and_then(|entry| Some((entry.first?, &entry.later))) else {
            return self.sections.get(word).map(|&(definition, _)| definition);
        };
        if numeric.is_none() && later.is_empty() {
            return Some(first);
        }
        let is_before = |&definition: &usize| self.definitions[definition].time() < time;
        let before = usize::from(is_before(&first)) + later.partition_point(is_before);
        let nth = |index: usize| index.checked_sub(1).map_or(Some(first), |index| later.get(index).copied());
        match numeric {
            Some((_, true)) => nth(before),
            Some((_, false)) => nth(before.checked_sub(1)?),
            None => nth(before.saturating_sub(1)),
        }
    }
}
