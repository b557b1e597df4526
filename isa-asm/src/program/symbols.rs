//! Names, and their definitions through time.
//!
//! Each assignment is a definition of its own. A use means the last one before it, or else the first of all, so what a
//! statement means never depends on the pass.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Point, reference::Base};
use crate::{Attributes, Binding, Value, source::lexer};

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
    pub(super) base: Base,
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

pub(crate) struct Entry<'a> {
    /// The name where it is defined, or else where it first appears.
    pub(super) name: &'a str,
    mutability: Mutability,
    pub(crate) attributes: Attributes,
    /// Whether a directive gave the binding.
    pub(crate) is_bound: bool,
    /// Whether only the dialect has given it values.
    pub(super) is_predefined: bool,
    /// The alignment that `.comm` asks of a linker.
    pub(crate) common: Option<u64>,
    /// Indices of definitions. Most names have only one, which then takes no allocation.
    first: Option<usize>,
    later: Vec<usize>,
}

impl Entry<'_> {
    pub(super) fn last(&self) -> Option<usize> {
        self.later.last().copied().or(self.first)
    }

    pub(crate) fn bind(&mut self, binding: Binding) {
        (self.attributes.binding, self.is_bound) = (binding, true);
    }

    /// Whether a directive lets other files name it.
    pub(crate) fn is_shared(&self) -> bool {
        self.attributes.binding != Binding::Local
    }

    /// Whether its name can stand for any of its uses.
    pub(super) fn is_single(&self) -> bool {
        self.later.is_empty() || self.is_shared()
    }

    /// The attributes so far. What is not defined must come from another file.
    pub(crate) fn attributes(&self) -> Attributes {
        let is_foreign = self.first.is_none() && !self.is_bound && !self.name.starts_with(".L");
        Attributes { binding: if is_foreign { Binding::Global } else { self.attributes.binding }, ..self.attributes }
    }
}

#[derive(Default)]
pub(crate) struct Symbols<'a> {
    indices: FxHashMap<&'a str, usize>,
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) definitions: Vec<Meaning<'a>>,
    /// The definitions that `.size` gave to entries.
    pub(super) sizes: FxHashMap<usize, usize>,
    /// The definition of each section's start.
    sections: FxHashMap<&'a str, usize>,
}

impl<'a> Symbols<'a> {
    pub(crate) fn reserve(&mut self, count: usize) {
        self.indices.reserve(count);
        self.entries.reserve(count);
        self.definitions.reserve(count);
    }

    pub(super) fn index(&mut self, name: &'a str) -> usize {
        *self.indices.entry(name).or_insert_with(|| {
            let (mutability, attributes) = (Mutability::Variable, Attributes::default());
            self.entries.push(Entry {
                name,
                mutability,
                attributes,
                is_bound: false,
                is_predefined: false,
                common: None,
                first: None,
                later: Vec::new(),
            });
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
            _ if entry.common.is_some() => return false,
            (None, ..) => (entry.name, entry.first, entry.mutability) = (name, Some(definition), mutability),
            (_, Mutability::Variable, Mutability::Variable) => entry.later.push(definition),
            _ => return false,
        }
        entry.is_predefined = false;
        self.add(meaning);
        true
    }

    /// Gives one of the dialect's symbols a value.
    pub(crate) fn predefine(&mut self, name: &'a str, value: i64, time: usize) {
        let is_predefined = !self.is_assigned(name);
        self.define(name, Mutability::Variable, Meaning::Constant { value, time });
        self.declare(name).is_predefined = is_predefined;
    }

    /// Whether the source or the options have defined `name`.
    pub(crate) fn is_assigned(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| entry.first.is_some() && !entry.is_predefined)
    }

    pub(crate) fn declare(&mut self, name: &'a str) -> &mut Entry<'a> {
        let index = self.index(name);
        &mut self.entries[index]
    }

    pub(crate) fn set_size(&mut self, name: &'a str, size: Meaning<'a>) {
        let (index, definition) = (self.index(name), self.add(size));
        self.sizes.insert(index, definition);
    }

    pub(super) fn name_section(&mut self, name: &'a str, start: Point) {
        let definition = self.add(Meaning::Label(start));
        self.sections.entry(name).or_insert(definition);
    }

    pub(super) fn entry(&self, name: &str) -> Option<&Entry<'a>> {
        self.indices.get(name).map(|&index| &self.entries[index])
    }

    pub(crate) fn is_defined(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| entry.first.is_some())
    }

    /// The value of `name`, if its last definition is a known number.
    pub(crate) fn constant(&self, name: &str) -> Option<i64> {
        match self.definitions[self.entry(name)?.last()?] {
            Meaning::Constant { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The definition that `word` means in a statement at `time`, and its entry unless it names a section.
    pub(super) fn bind(&self, word: &str, time: usize) -> Option<(usize, Option<usize>)> {
        let numeric = lexer::numeric_reference(word);
        let index = self.indices.get(numeric.map_or(word, |(name, _)| name)).copied();
        let Some((first, later)) = index.and_then(|it| Some((self.entries[it].first?, &self.entries[it].later))) else {
            return self.sections.get(word).map(|&definition| (definition, None));
        };
        if numeric.is_none() && later.is_empty() {
            return Some((first, index));
        }
        let is_before = |&definition: &usize| self.definitions[definition].time() < time;
        let before = usize::from(is_before(&first)) + later.partition_point(is_before);
        let nth = |index: usize| index.checked_sub(1).map_or(Some(first), |index| later.get(index).copied());
        let definition = match numeric {
            Some((_, true)) => nth(before),
            Some((_, false)) => nth(before.checked_sub(1)?),
            None => nth(before.saturating_sub(1)),
        };
        Some((definition?, index))
    }
}
