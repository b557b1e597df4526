//! The state of reading one generation.

use std::{hash::Hash, rc::Rc};

use isa_dsl::{Dag, Record};
use rustc_hash::FxHashMap;

use super::{Machine, Result, layout::Wiring, questions::Question, types::Resolved};
use crate::model::{Bank, Codec, Condition, Expr, Feature, Id, Isa, Place, Typing};

/// The deepest nesting of types, expressions and syntax.
pub(super) const MOST_DEPTH: usize = 200;
/// Reading stops after this many errors.
pub(super) const MOST_ERRORS: usize = 20;

/// Results that depend on the profile, each with the features that it was seen to depend on.
pub(super) struct Memo<K, V>(FxHashMap<K, Vec<(u64, u64, V)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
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
    consulted: u64,
    conditions: FxHashMap<Dag<'a>, Rc<Condition>>,
    pub types: Memo<Record<'a>, Rc<Resolved<'a>>>,
    pub shapes: Memo<Record<'a>, Option<Rc<super::shapes::Encoding>>>,
    pub wirings: FxHashMap<(isa_dsl::Bits<'a>, u8), Rc<Wiring<'a>>>,
    pub answers: FxHashMap<(Question<'a>, Id<Place>, Typing), Id<Expr>>,
}

impl<'a> Reader<'a> {
    pub fn new(machine: &'a Machine<'a>, isa: &'a Isa, codec: &'a Codec, bank: Bank) -> Self {
        let (conditions, types, shapes, wirings, answers) = Default::default();
        Self { machine, isa, codec, bank, setting: 0, consulted: 0, conditions, types, shapes, wirings, answers }
    }

    /// Whether a profile feature is on.
    pub fn has(&mut self, feature: Id<Feature>) -> bool {
        let bit = self.machine.profile_bits[feature.index()];
        self.consulted |= bit;
        self.setting & bit != 0
    }

    pub fn condition(&mut self, dag: Dag<'a>, owner: Record<'a>) -> Result<Rc<Condition>> {
        if let Some(condition) = self.conditions.get(&dag) {
            return Ok(Rc::clone(condition));
        }
        let condition = Rc::new(self.machine.condition(dag, owner)?);
        self.conditions.insert(dag, Rc::clone(&condition));
        Ok(condition)
    }

    /// Whether the `When` of `record` holds in the profile.
    pub fn applies(&mut self, record: Record<'a>) -> Result<bool> {
        let condition = self.condition(record.dag("When")?, record)?;
        let reader = std::cell::RefCell::new(self);
        Ok(condition.holds(&|feature| reader.borrow_mut().has(feature)))
    }

    /// The result of `work`, which is not repeated for a profile that agrees on all that it consulted.
    pub fn remember<K: Hash + Eq, V: Clone>(
        &mut self,
        memo: fn(&mut Self) -> &mut Memo<K, V>,
        key: K,
        work: impl FnOnce(&mut Self) -> Result<V>,
    ) -> Result<V> {
        let setting = self.setting;
        let known =
            memo(self).0.get(&key).and_then(|results| results.iter().find(|(mask, on, _)| setting & mask == *on));
        if let Some((mask, _, value)) = known.cloned() {
            self.consulted |= mask;
            return Ok(value);
        }
        let outer = std::mem::take(&mut self.consulted);
        let (result, mask) = (work(self), self.consulted);
        self.consulted |= outer;
        let value = result?;
        memo(self).0.entry(key).or_default().push((mask, setting & mask, value.clone()));
        Ok(value)
    }
}
