//! The profile that is being read, and which of its features a result depends on.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use isa_dsl::{Dag, Record};
use rustc_hash::FxHashMap;

use super::machine::Machine;
use crate::model::{Codec, Condition, Feature, Id, Isa};
use crate::read::Result;

/// A result that holds wherever the profile features in `consulted` are as in `setting`.
pub(crate) struct Tracked<V> {
    pub value: V,
    consulted: u64,
    setting: u64,
}

impl<V> Tracked<V> {
    pub fn holds_in(&self, setting: u64) -> bool {
        (setting ^ self.setting) & self.consulted == 0
    }
}

/// What types, formats and forms are read against.
pub(crate) struct Context<'a> {
    pub machine: &'a Machine<'a>,
    pub isa: &'a Isa,
    pub codec: &'a Codec,
    /// The profile being read, with a bit for each profile feature that is on.
    pub setting: Cell<u64>,
    /// The bits of `setting` that the result being worked out depends on.
    pub consulted: Cell<u64>,
    /// In a side file, features get their bits as they are asked for, in the order of this list.
    asked: Option<&'a RefCell<Vec<Id<Feature>>>>,
    conditions: RefCell<FxHashMap<Dag<'a>, Rc<Condition>>>,
}

impl<'a> Context<'a> {
    pub fn new(machine: &'a Machine<'a>, isa: &'a Isa, codec: &'a Codec) -> Self {
        let (setting, consulted, conditions) = Default::default();
        Self { machine, isa, codec, setting, consulted, asked: None, conditions }
    }

    /// Makes it that of a side file.
    pub fn asking(self, asked: &'a RefCell<Vec<Id<Feature>>>) -> Self {
        Self { asked: Some(asked), ..self }
    }

    /// Whether a profile feature is on.
    pub fn has(&self, feature: Id<Feature>) -> bool {
        let bit = match self.asked.map(RefCell::borrow_mut) {
            Some(mut asked) => {
                let index = asked.iter().position(|&known| known == feature).unwrap_or(asked.len());
                let new = (index == asked.len()).then_some(feature);
                asked.extend(new);
                1_u64.unbounded_shl(index as u32)
            }
            None => self.machine.profile_bits[feature.index()],
        };
        self.consulted.update(|consulted| consulted | bit);
        self.setting.get() & bit != 0
    }

    /// The `When` of `record`.
    pub fn condition(&self, record: Record<'a>) -> Result<Rc<Condition>> {
        let dag = record.dag(self.machine.when)?;
        if let Some(condition) = self.conditions.borrow().get(&dag) {
            return Ok(Rc::clone(condition));
        }
        let condition = Rc::new(self.machine.condition(dag, record)?);
        self.conditions.borrow_mut().insert(dag, Rc::clone(&condition));
        Ok(condition)
    }

    /// Whether the `When` of `record` holds in the profile.
    pub fn applies(&self, record: Record<'a>) -> Result<bool> {
        Ok(self.condition(record)?.holds(&|feature| self.has(feature)))
    }

    /// What a `RegistersIf` stands for in the profile.
    pub fn chosen(&self, choice: Record<'a>) -> Result<Vec<Record<'a>>> {
        choice.records(if self.applies(choice)? { "Yes" } else { "No" })
    }

    /// The result of `work` in the profile, with the other profiles in which it would be the same.
    pub fn track<V>(&self, work: impl FnOnce() -> Result<V>) -> Result<Tracked<V>> {
        let (outer, value) = (self.consulted.take(), work());
        let consulted = self.consulted.replace(outer | self.consulted.get());
        Ok(Tracked { value: value?, consulted, setting: self.setting.get() })
    }

    /// The one of `earlier` that holds in the profile. What is being worked out then depends on what it did.
    pub fn reuse<'v, V>(&self, earlier: &'v [Tracked<V>]) -> Option<&'v V> {
        let found = earlier.iter().find(|known| known.holds_in(self.setting.get()))?;
        self.consulted.update(|consulted| consulted | found.consulted);
        Some(&found.value)
    }
}
