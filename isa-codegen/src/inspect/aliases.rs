//! Aliases and pseudo-instructions, in words.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::context::{Context, Words};
use crate::model::{Bits, Expansion, Id, Opcode, Origin, Processor, Slot, Step};

/// What is shown of an alias.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub(super) struct Alias {
    pub mnemonic: String,
    /// The whole line.
    pub syntax: String,
    /// A line for each expansion.
    pub meanings: Vec<String>,
    pub is_printed: bool,
    #[serde(skip)]
    pub origin: Origin,
    /// The operations that it can assemble to.
    #[serde(skip)]
    pub opcodes: Vec<Id<Opcode>>,
}

/// The aliases that look different, each with the processors that have it.
pub(super) fn all(banks: &[Words]) -> IndexMap<Alias, Vec<Id<Processor>>> {
    let mut all: IndexMap<_, Vec<_>> = IndexMap::new();
    for (words, alias) in banks.iter().flat_map(|words| words.bank.aliases.iter().map(move |alias| (words, alias))) {
        let (cx, form) = (words.context(alias.form.shape), &alias.form);
        let steps = alias.expansions.iter().flat_map(|expansion| &expansion.steps);
        let shown = Alias {
            mnemonic: form.mnemonic.clone(),
            syntax: format!("{}{}", form.mnemonic, cx.syntax().unwrap_or_default()),
            meanings: alias.expansions.iter().map(|expansion| cx.expansion(expansion)).collect(),
            is_printed: !alias.printed.is_empty(),
            origin: form.origin,
            opcodes: Vec::from_iter(steps.map(|step| step.opcode).collect::<IndexSet<_>>()),
        };
        all.entry(shown).or_default().extend(cx.bank.processors_with(cx.isa, cx.codec, form));
    }
    all
}

impl Context<'_> {
    fn expansion(self, Expansion { when, steps }: &Expansion) -> String {
        let steps: Vec<String> = steps.iter().map(|step| self.step(step)).collect();
        steps.join("; ") + &when.map(|when| self.condition(when)).unwrap_or_default()
    }

    /// `ADDI rd=<rd>, rs1=zero, imm=0`.
    fn step(self, Step { opcode, format, operands }: &Step) -> String {
        let mut shapes = self.bank.forms_of(*opcode).iter().map(|form| &self.bank.shapes[form.shape]);
        let shape = shapes.find(|it| it.operands.len() >= operands.len() && format.iter().all(|name| *name == it.name));
        let given = shape.into_iter().flat_map(|shape| &shape.operands).zip(operands).filter_map(|(taker, given)| {
            Some(format!("{}={}", self.bank.slots[taker.slot].name, self.argument(&self.bank.slots[(*given)?])))
        });
        let text = format!("{} {}", self.isa.opcodes[*opcode].public_name(), given.collect::<Vec<_>>().join(", "));
        text.trim_end().to_owned()
    }

    /// An operand of the alias, a constant, or `f(...)` for what is computed from operands.
    fn argument(self, slot: &Slot) -> String {
        let place = &self.bank.places[slot.place];
        let shares_bits =
            |own: &Slot| self.bank.places[own.place].mask().zip(&place.mask(), |a, b| a & b) != Bits::ZERO;
        let sources: Vec<&Slot> = match slot.formula {
            _ if self.slots().any(|own| own == slot) => return format!("<{}>", slot.name),
            None if place.runs.is_empty() => return self.meaning(slot, place.constant).unwrap_or_default(),
            None => self.slots().filter(|own| shares_bits(own)).collect(),
            Some(formula) => self.deciding(formula.value).collect(),
        };
        format!("f({})", sources.iter().map(|source| &*source.name).collect::<Vec<_>>().join(", "))
    }
}
