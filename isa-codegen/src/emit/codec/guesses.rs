//! Guesses an instruction's size from the first test of the decision tree. Filters pass only right guesses.

use rustc_hash::FxHashSet;

use crate::{
    model::{Bank, Meaning, Place, Segment, Shape, Slot, Typing},
    support::rows::{BranchRow, verdict::WINDOW},
};

/// For each slot of a bank, the codes that call for a literal, with the literal's size.
pub(super) struct LiteralCodes<'a> {
    bank: &'a Bank,
    of_slots: Vec<Vec<(u64, u8)>>,
}

impl<'a> LiteralCodes<'a> {
    pub fn new(bank: &'a Bank) -> Self {
        let code = |segment: &Segment| match segment.meaning {
            Meaning::Literal(literal) => Some((segment.first, literal.size)),
            _ => None,
        };
        let of_types: Vec<Vec<_>> =
            bank.types.iter().map(|kind| kind.segments.iter().filter_map(code).collect()).collect();
        let of_slot =
            |slot: &Slot| slot.typing.types().iter().flat_map(|kind| &of_types[kind.index()]).copied().collect();
        Self { bank, of_slots: bank.slots.iter().map(of_slot).collect() }
    }

    /// The size of the literal that every instruction of the shape has, or 0.
    fn always(&self, shape: &Shape) -> u8 {
        let is_certain =
            |slot: &Slot| matches!(slot.typing, Typing::Static(_)) && self.bank.places[slot.place].runs.is_empty();
        let slots =
            shape.operands.iter().map(|operand| operand.slot).filter(|&slot| is_certain(&self.bank.slots[slot]));
        slots.flat_map(|slot| &self.of_slots[slot.index()]).map(|&(_, size)| size).max().unwrap_or(0)
    }

    /// Each code of the shape's operands that calls for a literal: its place, the code, and the literal's size.
    pub fn of(&self, shape: &Shape) -> Vec<(&'a Place, u64, u8)> {
        let mut found = Vec::new();
        for operand in &shape.operands {
            for &(code, size) in &self.of_slots[operand.slot.index()] {
                found.push((&self.bank.places[self.bank.slots[operand.slot].place], code, size));
            }
        }
        found
    }
}

/// The guess for instructions that are one of `forms`, which are in the order in which they are tried.
pub(super) fn guess(literals: &LiteralCodes, forms: &[u16]) -> BranchRow {
    let bank = literals.bank;
    let mut shapes: Vec<_> = forms.iter().map(|&form| bank.forms[usize::from(form)].shape).collect();
    let mut seen = FxHashSet::default();
    shapes.retain(|&shape| seen.insert(shape));
    // The shortest forms are the commonest: longer ones add to them.
    let Some(size) = shapes.iter().map(|&shape| bank.shapes[shape].size).min() else { return BranchRow::default() };
    let shortest = shapes.iter().map(|&shape| &bank.shapes[shape]).filter(|shape| shape.size == size);
    let plain = size + shortest.clone().map(|shape| literals.always(shape)).min().unwrap_or(0);
    let mut row = BranchRow { size: plain, ..BranchRow::default() };
    let mut taken = 0;
    for (place, code, literal) in shortest.flat_map(|shape| literals.of(shape)) {
        let [run] = place.runs[..] else { continue };
        let field = if run.len <= WINDOW { place.mask().part(0) } else { 0 };
        let ones = (code & place.stored()) >> run.offset;
        if field != 0 && field & taken == 0 && code & !place.stored() == place.constant && (ones + 1).is_power_of_two()
        {
            taken |= field;
            row.lowest |= 1 << run.position;
            row.highest |= 1 << (run.position + (ones.count_ones() as u8).min(run.len - 1));
            row.extra = (size + literal).saturating_sub(plain);
        }
    }
    row
}
