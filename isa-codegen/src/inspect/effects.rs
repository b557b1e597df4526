//! What a shape does to memory and to registers, in words.

use std::collections::BTreeSet;

use crate::model::{Access, Bank, Bits, Direction, Expr, Extent, Id, Isa, Operand, Shape};

/// A condition on one operand is spelled out if it holds for at most this many codes.
const CODES_SHOWN: usize = 3;

/// A shape, with the bank that holds its parts.
#[derive(Clone, Copy)]
pub(super) struct Effects<'a> {
    pub bank: &'a Bank,
    pub shape: &'a Shape,
}

impl Effects<'_> {
    /// Headings and their text: each access to memory, and each to registers that has a condition or is inexact.
    pub fn facts(self, isa: &Isa) -> Vec<(&'static str, String)> {
        let memory = self.shape.memory.iter().map(|access| {
            let verb = if access.direction == Direction::Load { "loads" } else { "stores" };
            let space = access.space.map_or("memory", |space| &isa.memory_spaces[space].name);
            (verb, format!("{space}{}", self.access(access.when)))
        });
        let Shape { use_conditions, operand_uses, def_conditions, .. } = self.shape;
        let lists = [("may read", use_conditions), ("may read", operand_uses), ("may write", def_conditions)];
        let registers = lists.into_iter().flat_map(|(verb, list)| {
            list.iter().map(move |&(id, when)| (verb, format!("{}{}", isa.registers[id].name, self.condition(when))))
        });
        let operands = self.shape.operands.iter().flat_map(|operand| {
            let name = &self.bank.slots[operand.slot].name;
            self.of_operand(operand).into_iter().map(move |note| ("operand", format!("{name} {note}")))
        });
        let flows = self.shape.flows.iter().map(|&(flow, when)| ("flow", format!("{flow:?}{}", self.condition(when))));
        memory.chain(registers).chain(operands).chain(flows).collect()
    }

    /// How the registers that `operand` accesses differ from those that it names.
    fn of_operand(self, operand: &Operand) -> Vec<String> {
        let mut notes = Vec::new();
        let directions =
            [("read", operand.read, operand.read_count), ("written", operand.written, operand.written_count)];
        for (verb, access, count) in directions {
            if let Access::When(when) = access {
                notes.push(format!("is {verb}{}", self.condition(when)));
            }
            notes.extend(count.map(|count| match self.bank.constant(count) {
                Some(count) => format!("is {verb} only in the first {count} of its registers"),
                None => format!("may be {verb} only in its first registers{}", self.dependence(count)),
            }));
        }
        notes.extend(operand.extent.map(|(extent, when)| {
            let meaning = match extent {
                Extent::Exact => "stands for exactly its registers",
                Extent::AtLeast => "may take in the registers after it",
                Extent::AtMost => "may stand for only some of its registers",
                Extent::Indexed => "is indexed at run time",
                _ => "is indexed at run time in a mode that asks for it",
            };
            format!("{meaning}{}", self.condition(when))
        }));
        notes
    }

    fn access(self, access: Access) -> String {
        if let Access::When(when) = access { self.condition(when) } else { String::new() }
    }

    /// ` if gds = 1`, or failing that, which operands decide.
    fn condition(self, when: Id<Expr>) -> String {
        let exact = || {
            let (inputs, outcomes) = (self.inputs(when), self.bank.outcomes(when)?);
            let mut slots = self.shape.operands.iter().map(|operand| &self.bank.slots[operand.slot]);
            let slot = slots.find(|slot| self.bank.places[slot.place].mask() == inputs && inputs != Bits::ZERO)?;
            let holding = outcomes.iter().filter(|(_, value)| *value != 0);
            let codes: BTreeSet<u64> = holding.map(|(bits, _)| self.bank.places[slot.place].read(bits)).collect();
            let codes: Vec<String> = codes.iter().map(u64::to_string).collect();
            (1..=CODES_SHOWN).contains(&codes.len()).then(|| format!(" if {} = {}", slot.name, codes.join(" or ")))
        };
        exact().unwrap_or_else(|| self.dependence(when))
    }

    /// `, depending on a, b`, or nothing for a constant.
    fn dependence(self, expr: Id<Expr>) -> String {
        let inputs = self.inputs(expr);
        let deciding = self.shape.operands.iter().filter_map(|operand| {
            let slot = &self.bank.slots[operand.slot];
            let stored = self.bank.places[slot.place].stored_bits().map(|(_, position)| position);
            let mut positions = stored.chain(operand.modifiers.iter().map(|&(_, position)| position));
            positions.any(|position| inputs.get(position)).then_some(&*slot.name)
        });
        let names = deciding.collect::<Vec<_>>().join(", ");
        if names.is_empty() { names } else { format!(", depending on {names}") }
    }

    fn inputs(self, expr: Id<Expr>) -> Bits {
        let mut inputs = Bits::ZERO;
        self.bank.mark_inputs(expr, &mut inputs);
        inputs
    }
}
