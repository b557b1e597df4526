//! A bank under construction.

use rustc_hash::FxHashMap;

use super::queries::{self, Query};
use crate::model::{
    Access, Bank, CONTEXT_BITS, Condition, Expr, Id, Int, Meaning, Operand, Place, Pool, Register, Segment, Slot, Type,
    Typing,
};

/// Fills the pools of one bank.
pub(crate) struct BankBuilder<'a> {
    pub bank: Bank,
    /// The value of [`Codec::context`](crate::model::Codec::context).
    pub context: Pool<Condition>,
    registers: &'a [Register],
    /// By slots without their names.
    queries: FxHashMap<(Query, Slot), Id<Expr>>,
}

impl<'a> BankBuilder<'a> {
    pub fn new(bank: Bank, registers: &'a [Register]) -> Self {
        Self { bank, context: Pool::default(), registers, queries: FxHashMap::default() }
    }

    /// A slot that always has the type `kind`.
    pub fn slot(&mut self, name: &str, place: Place, kind: Id<Type>) -> Slot {
        Slot {
            name: name.to_owned(),
            place: self.bank.places.intern(place),
            typing: Typing::Static(kind),
            formula: None,
        }
    }

    /// A slot with no bits, which is one register or absent.
    pub fn constant_slot(&mut self, name: &str, meaning: Meaning) -> Slot {
        let title = if let Meaning::Register(id) = meaning { &self.registers[id.index()].name } else { "Absent" };
        let kind = self.bank.types.intern(Type::uniform(title, 0, meaning));
        self.slot(name, Place::default(), kind)
    }

    /// The position of `condition` in the context, if there is room for it.
    pub fn context_index(&mut self, condition: Condition) -> Option<u8> {
        let has_room = self.context.len() < CONTEXT_BITS || self.context.iter().any(|known| *known == condition);
        has_room.then(|| self.context.intern(condition).index() as u8)
    }

    /// The value of `slot` if it can be an integer, and otherwise its code.
    pub fn number_in(&mut self, slot: &Slot) -> Id<Expr> {
        let is_own_code = |segment: &Segment| segment.first == 0 && segment.meaning == Meaning::Int(Int::PLAIN);
        if self.bank.segments(slot).any(|it| matches!(it.meaning, Meaning::Int(_)) && !is_own_code(it)) {
            return self.query(Query::IntValue, slot);
        }
        slot.formula.map_or_else(|| self.bank.code(slot.place), |formula| formula.value)
    }

    /// The expression that answers `query` about the value in `slot`.
    pub fn query(&mut self, query: Query, slot: &Slot) -> Id<Expr> {
        let entry = self.queries.entry((query, Slot { name: String::new(), typing: slot.typing.clone(), ..*slot }));
        *entry.or_insert_with_key(|(query, ..)| queries::lower(&mut self.bank, self.registers, query, slot))
    }
}

impl Operand {
    /// An operand that must be given, and that is neither read nor written.
    pub(crate) fn new(slot: Id<Slot>) -> Self {
        let (modifiers, read_count, written_count, extent, has_default) = Default::default();
        let (read, written) = (Access::Never, Access::Never);
        Self { slot, modifiers, read, written, read_count, written_count, extent, has_default }
    }
}
