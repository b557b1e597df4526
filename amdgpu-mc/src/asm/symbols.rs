//! Labels and constants, and their values from pass to pass.

use std::cell::Cell;

use amdgpu_isa::Symbol;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ErrorKind, error::Fault};
use crate::text;

/// How a name is defined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Definition {
    Label,
    /// It can be assigned again.
    Variable,
    Constant,
}

struct Slot<'a> {
    /// The name in its first definition.
    name: &'a str,
    definition: Definition,
    /// The first and the latest value in this pass.
    values: Option<(Symbol, Symbol)>,
    /// What a use before the definition gets: the first value of the last pass.
    forecast: Option<Symbol>,
    used_early: Cell<bool>,
}

pub(super) struct Symbols<'a> {
    indices: FxHashMap<&'a str, usize>,
    slots: Vec<Slot<'a>>,
}

impl<'a> Symbols<'a> {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self { indices: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher), slots: Vec::with_capacity(count) }
    }

    /// Notes that the source defines `name`, before any value is known.
    pub(super) fn declare(&mut self, name: &'a str, definition: Definition) -> Result<(), Fault<'a>> {
        if !text::is_free_name(name) {
            return Err(Fault { at: name, kind: ErrorKind::ReservedName(name.to_owned()) });
        }
        match self.slots.get(*self.indices.entry(name).or_insert(self.slots.len())) {
            None => self.slots.push(Slot { name, definition, values: None, forecast: None, used_early: false.into() }),
            Some(first) if (first.definition, definition) == (Definition::Variable, Definition::Variable) => {}
            Some(_) => return Err(Fault { at: name, kind: ErrorKind::Redefined(name.to_owned()) }),
        }
        Ok(())
    }

    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.indices.contains_key(name)
    }

    /// Gives a declared name its value.
    pub(super) fn define(&mut self, name: &str, value: Symbol) {
        let slot = &mut self.slots[self.indices[name]];
        slot.values = Some((slot.values.map_or(value, |(first, _)| first), value));
    }

    /// The value of `name` in a statement at `address`, if that is known.
    pub(super) fn value(&self, name: &str, address: Option<u64>) -> Option<Symbol> {
        if name == "." {
            return address.map(Symbol::Label);
        }
        let slot = &self.slots[*self.indices.get(name)?];
        if let Some((_, latest)) = slot.values {
            return Some(latest);
        }
        slot.used_early.set(true);
        match slot.forecast {
            // As in LLVM, a constant that is defined later takes a literal whatever its value.
            Some(Symbol::Constant(value)) => Some(Symbol::Distance(value)),
            None if slot.definition == Definition::Label => address.map(Symbol::Label),
            forecast => forecast,
        }
    }

    /// Ends a pass. Returns a name that was used with a value other than the one it got, if there is any.
    pub(super) fn end_pass(&mut self) -> Option<&'a str> {
        let mut mistaken = None;
        for slot in &mut self.slots {
            let first = slot.values.take().map(|(first, _)| first);
            if slot.used_early.take() && first != slot.forecast {
                mistaken.get_or_insert(slot.name);
            }
            slot.forecast = first;
        }
        mistaken
    }
}
