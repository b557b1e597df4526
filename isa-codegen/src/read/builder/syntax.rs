//! Combines pieces of syntax, and works out when each alternative is printed.
//!
//! In place of a [`Fragment`], `None` stands for syntax that no instruction of the shape can have.

use super::{bank::BankBuilder, bit_set::BitSet, queries::Query};
use crate::model::{
    BinaryOp, Condition, Expr, FIRST_CONTEXT_BIT, Id, Meaning, NumberChange, Operand, Place, PlaceBit, Slot, Syntax,
    Type, Typing,
};

/// A piece of syntax, with what the pieces around it need to know.
#[derive(Clone, Copy)]
pub(crate) struct Fragment {
    /// `None` if it has no text and no effect.
    pub node: Option<Id<Syntax>>,
    /// What must hold for it to be printed.
    pub guard: Option<Id<Expr>>,
    /// The bits that it gives.
    pub given: BitSet,
    /// Whether an operand that it gives, and that can be absent, is there.
    pub present: Option<Id<Expr>>,
    /// The most checks that parsing it puts off.
    pub deferred: usize,
}

impl Fragment {
    pub const EMPTY: Self = Self { node: None, guard: None, given: BitSet::EMPTY, present: None, deferred: 0 };
}

impl BankBuilder<'_> {
    pub fn with_commas(&mut self, operands: &[Operand]) -> Fragment {
        let mut parts = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let slot = self.bank.slots[operand.slot].clone();
            parts.push(self.text(if index == 0 { " " } else { ", " }));
            parts.extend(self.value(slot, true));
        }
        self.sequence(&parts)
    }

    pub fn text(&mut self, text: &str) -> Fragment {
        if text.is_empty() { Fragment::EMPTY } else { self.leaf(Syntax::Text(text.to_owned())) }
    }

    pub fn leaf(&mut self, node: Syntax) -> Fragment {
        Fragment { node: Some(self.bank.syntax.intern(node)), ..Fragment::EMPTY }
    }

    pub fn node_of(&mut self, part: &Fragment) -> Id<Syntax> {
        part.node.unwrap_or_else(|| self.bank.syntax.intern(Syntax::Sequence(Vec::new())))
    }

    pub fn guard_of(&mut self, part: &Fragment) -> Id<Expr> {
        part.guard.unwrap_or_else(|| self.bank.number(1))
    }

    /// `a` and `b` joined by `operator`, or the one that there is.
    fn join(&mut self, operator: BinaryOp, a: Option<Id<Expr>>, b: Option<Id<Expr>>) -> Option<Id<Expr>> {
        match (a, b) {
            (Some(a), Some(b)) => Some(self.bank.binary(operator, a, b)),
            (only, None) | (None, only) => only,
        }
    }

    /// What `parts` give between them, with no node and no guard.
    fn union(&mut self, parts: &[Fragment]) -> Fragment {
        let mut all = Fragment::EMPTY;
        for part in parts {
            all.given |= part.given;
            all.present = self.join(BinaryOp::Or, all.present, part.present);
            all.deferred += part.deferred;
        }
        all
    }

    pub fn sequence(&mut self, parts: &[Fragment]) -> Fragment {
        let mut nodes = Vec::new();
        for node in parts.iter().filter_map(|part| part.node) {
            match &self.bank.syntax[node] {
                Syntax::Sequence(inner) => nodes.extend(inner),
                _ => nodes.push(node),
            }
        }
        let node = if nodes.len() > 1 { Some(self.bank.syntax.intern(Syntax::Sequence(nodes))) } else { nodes.pop() };
        let guard = parts.iter().fold(None, |guard, part| self.join(BinaryOp::And, guard, part.guard));
        Fragment { node, guard, ..self.union(parts) }
    }

    /// A value. Those of operands are valid whenever they are printed, and those of locals are never printed.
    pub fn value(&mut self, slot: Slot, is_declared: bool) -> Option<Fragment> {
        let given = BitSet::from(&self.bank.places[slot.place]);
        let (mut part, is_local) = (Fragment { given, ..Fragment::EMPTY }, given.meets(BitSet::LOCALS));
        if is_local || !is_declared {
            let valid = self.query(Query::IsValid, &slot);
            if self.bank.constant(valid) == Some(0) {
                return None;
            }
            part.guard = Some(if is_local { self.bank.number(0) } else { valid });
        }
        let bank = &self.bank;
        let mut meanings =
            slot.typing.types().iter().flat_map(|&kind| &bank.types[kind].segments).map(|segment| &segment.meaning);
        if meanings.clone().all(|meaning| *meaning == Meaning::Absent) {
            return Some(Fragment { present: Some(self.bank.number(0)), ..Fragment::EMPTY });
        }
        if meanings.any(|meaning| *meaning == Meaning::Absent) {
            let absent = self.query(Query::IsAbsent, &slot);
            (part.present, part.given) = (Some(self.bank.not(absent)), BitSet::EMPTY);
        }
        part.deferred = matches!(slot.typing, Typing::Select(..)).into();
        let slot = self.bank.slots.intern(slot);
        Some(Fragment { node: self.leaf(Syntax::Slot(slot)).node, ..part })
    }

    /// A check that parsing puts off until the end of the line.
    pub fn require(&mut self, holds: Id<Expr>, message: &str) -> Fragment {
        if self.bank.constant(holds).is_some_and(|known| known != 0) {
            return Fragment::EMPTY;
        }
        let guard = (!self.bank.inputs(holds).meets(BitSet::LOCALS)).then_some(holds);
        Fragment { guard, deferred: 1, ..self.leaf(Syntax::Require(holds, message.to_owned())) }
    }

    /// Stores `value` in `place` at the end of the line. Errors call the place `name`.
    pub fn derive(&mut self, name: &str, place: Id<Place>, value: Id<Expr>) -> Fragment {
        let typing = Typing::Static(self.bank.types.intern(Type { name: "Derived".to_owned(), ..Type::default() }));
        let slot = self.bank.slots.intern(Slot { name: name.to_owned(), place, typing, formula: None });
        Fragment { deferred: 1, ..self.leaf(Syntax::Derive(slot, value)) }
    }

    /// The place with these bits, of which there are at most 64.
    pub fn place_of(&mut self, bits: BitSet) -> Id<Place> {
        self.bank.places.intern(Place::new(&bits.positions().map(PlaceBit::At).collect::<Vec<_>>()))
    }

    pub fn fix(&mut self, place: Id<Place>, code: u64) -> Option<Fragment> {
        let bank = &mut self.bank;
        let (given, held) = (BitSet::from(&bank.places[place]), bank.code(place));
        let guard = bank.with_constant(BinaryOp::Eq, held, code as i64);
        match bank.constant(guard) {
            Some(0) => None,
            Some(_) => Some(Fragment::EMPTY),
            None => Some(Fragment {
                guard: (!given.meets(BitSet::LOCALS)).then_some(guard),
                given,
                ..self.leaf(Syntax::Fix(place, code))
            }),
        }
    }

    /// Syntax that only targets with `condition` print and read, in an instruction of `size` bytes.
    pub fn needs(&mut self, condition: Condition, size: u8) -> Option<Fragment> {
        match condition.decide(&|_| None) {
            Some(is_met) => is_met.then_some(Fragment::EMPTY),
            None => {
                let index = (size <= FIRST_CONTEXT_BIT / 8).then(|| self.context_index(condition))??;
                let bit = self.bank.places.intern(Place::consecutive(FIRST_CONTEXT_BIT + index, 1));
                Some(Fragment { given: BitSet::EMPTY, ..self.fix(bit, 1)? })
            }
        }
    }

    pub fn changed(&mut self, change: NumberChange, inner: Fragment) -> Fragment {
        let node = Syntax::Number(change, self.node_of(&inner));
        Fragment { node: self.leaf(node).node, ..inner }
    }

    /// Prints the first of `parts` whose guard holds, and accepts them all.
    pub fn first(&mut self, parts: &[Fragment]) -> Option<Fragment> {
        let alternatives: Vec<_> = parts.iter().map(|part| (self.guard_of(part), self.node_of(part))).collect();
        match alternatives[..] {
            [] => None,
            [(guard, _)] if self.bank.constant(guard) == Some(1) => Some(Fragment { guard: None, ..parts[0] }),
            _ => {
                let deferred = parts.iter().map(|part| part.deferred).max().unwrap_or(0);
                Some(Fragment { node: self.leaf(Syntax::First(alternatives)).node, deferred, ..self.union(parts) })
            }
        }
    }

    pub fn any_order(&mut self, separator: Fragment, parts: &[Fragment]) -> Fragment {
        if parts.len() <= 1 {
            return parts.first().copied().unwrap_or(Fragment::EMPTY);
        }
        let (separator, items) = (self.node_of(&separator), parts.iter().filter_map(|part| part.node).collect());
        Fragment { node: self.leaf(Syntax::AnyOrder { separator, items }).node, ..self.union(parts) }
    }

    /// Makes `inner` optional, and printed if `shown` holds.
    pub fn optional(&mut self, inner: Option<Fragment>, shown: Id<Expr>) -> Fragment {
        let Some(inner @ Fragment { node: Some(node), .. }) = inner else { return Fragment::EMPTY };
        let guard = self.guard_of(&inner);
        let shown = self.bank.and(shown, guard);
        Fragment { node: self.leaf(Syntax::Optional(shown, node)).node, guard: None, ..inner }
    }
}
