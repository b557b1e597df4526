//! The state of reading one generation.

use std::{cell::Cell, mem, rc::Rc};

use isa_dsl::{Dag, Record};
use rustc_hash::FxHashMap;

use super::{Machine, Result, answers::Question, format::Memory, types::Resolved, wiring::Wiring};
use crate::model::{Bank, Codec, Condition, Expr, Feature, Id, Isa, Place, Typing};

/// A result that holds wherever the profile features in `consulted` are as in `setting`.
pub(super) struct Settled<V> {
    pub value: V,
    consulted: u64,
    setting: u64,
}

impl<V> Settled<V> {
    pub fn holds_in(&self, setting: u64) -> bool {
        (setting ^ self.setting) & self.consulted == 0
    }
}

/// Fills one bank.
pub(super) struct Reader<'a> {
    pub machine: &'a Machine<'a>,
    pub isa: &'a Isa,
    pub codec: &'a Codec,
    pub bank: Bank,
    /// The profile being read, with a bit for each profile feature that is on.
    pub setting: u64,
    /// The bits of `setting` that the result being worked out depends on.
    consulted: Cell<u64>,
    conditions: FxHashMap<Dag<'a>, Rc<Condition>>,
    types: FxHashMap<Record<'a>, Vec<Settled<Rc<Resolved<'a>>>>>,
    pub wirings: FxHashMap<(isa_dsl::Bits<'a>, u8), Rc<Wiring<'a>>>,
    pub answers: FxHashMap<(Question<'a>, Id<Place>, Typing), Id<Expr>>,
    pub memory: Memory<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(machine: &'a Machine<'a>, isa: &'a Isa, codec: &'a Codec, bank: Bank) -> Self {
        let (consulted, conditions, types, wirings, answers, memory) = Default::default();
        Self { machine, isa, codec, bank, setting: 0, consulted, conditions, types, wirings, answers, memory }
    }

    /// Whether a profile feature is on.
    pub fn has(&self, feature: Id<Feature>) -> bool {
        let bit = self.machine.profile_bits[feature.index()];
        self.consulted.set(self.consulted.get() | bit);
        self.setting & bit != 0
    }

    /// The `When` of `record`.
    pub fn condition(&mut self, record: Record<'a>) -> Result<Rc<Condition>> {
        let dag = record.dag(self.machine.when)?;
        if let Some(condition) = self.conditions.get(&dag) {
            return Ok(Rc::clone(condition));
        }
        let condition = Rc::new(self.machine.condition(dag, record)?);
        self.conditions.insert(dag, Rc::clone(&condition));
        Ok(condition)
    }

    /// Whether the `When` of `record` holds in the profile.
    pub fn applies(&mut self, record: Record<'a>) -> Result<bool> {
        Ok(self.condition(record)?.holds(&|feature| self.has(feature)))
    }

    /// The result of `work` in the profile, with the other profiles in which it would be the same.
    pub fn settle<V>(&mut self, work: impl FnOnce(&mut Self) -> V) -> Settled<V> {
        let outer = mem::take(self.consulted.get_mut());
        let value = work(self);
        let consulted = self.consulted.get();
        self.consulted.set(outer | consulted);
        Settled { value, consulted, setting: self.setting }
    }

    /// What the type record `record` means in the profile. `depth` counts the types around it.
    pub fn resolve(&mut self, record: Record<'a>, depth: usize) -> Result<Rc<Resolved<'a>>> {
        let known = self.types.get(&record).and_then(|all| all.iter().find(|known| known.holds_in(self.setting)));
        if let Some(known) = known {
            *self.consulted.get_mut() |= known.consulted;
            return Ok(Rc::clone(&known.value));
        }
        let Settled { value, consulted, setting } = self.settle(|reader| reader.read_type(record, depth));
        let resolved = Rc::new(value?);
        self.types.entry(record).or_default().push(Settled { value: Rc::clone(&resolved), consulted, setting });
        Ok(resolved)
    }
}
