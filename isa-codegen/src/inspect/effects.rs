//! What a shape does to memory and to registers, in words.

use std::collections::BTreeSet;

use super::context::Context;
use crate::model::{Access, Bits, Direction, Expr, Extent, Id, Operand, Shape};

/// A condition on one operand is spelled out if it holds for at most this many codes.
const CODES_SHOWN: usize = 3;

impl Context<'_> {
    /// Headings and their text: each access to memory, and each to registers that has a condition or is inexact.
    pub fn effects(self) -> Vec<(&'static str, String)> {
        let isa = self.isa;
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
    pub fn condition(self, when: Id<Expr>) -> String {
        let exact = || {
            let (inputs, outcomes) = (self.inputs(when), self.bank.outcomes(when)?);
            let slot =
                self.slots().find(|slot| self.bank.places[slot.place].mask() == inputs && inputs != Bits::ZERO)?;
            let holding = outcomes.iter().filter(|(_, value)| *value != 0);
            let codes: BTreeSet<u64> = holding.map(|(bits, _)| self.bank.places[slot.place].read(bits)).collect();
            let codes: Vec<String> = codes.into_iter().filter_map(|code| self.stored_meaning(slot, code)).collect();
            (1..=CODES_SHOWN).contains(&codes.len()).then(|| format!(" if {} = {}", slot.name, codes.join(" or ")))
        };
        exact().unwrap_or_else(|| self.dependence(when))
    }

    /// `, depending on a, b`, or nothing for a constant.
    fn dependence(self, expr: Id<Expr>) -> String {
        let names = self.deciding(expr).map(|slot| &*slot.name).collect::<Vec<_>>().join(", ");
        if names.is_empty() { names } else { format!(", depending on {names}") }
    }
}
