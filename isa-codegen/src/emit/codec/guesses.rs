//! Guesses an instruction's size from the first test of the decision tree. The decoder checks every guess.

use crate::{
    model::{Bank, Meaning, Place, Shape},
    support::rows::BranchRow,
};

/// Each code of the shape's operands that calls for a literal: its place, the code, and the literal's size.
pub(super) fn literals<'a>(bank: &'a Bank, shape: &'a Shape) -> impl Iterator<Item = (&'a Place, u64, u8)> {
    shape.operands.iter().map(|operand| &bank.slots[operand.slot]).flat_map(move |slot| {
        let segments = slot.typing.types().iter().flat_map(|&kind| &bank.types[kind].segments);
        segments.filter_map(|segment| match segment.meaning {
            Meaning::Literal(literal) => Some((&bank.places[slot.place], segment.first, literal.size)),
            _ => None,
        })
    })
}

/// The guess for instructions that are one of `forms`, which are in the order in which they are tried.
pub(super) fn guess(bank: &Bank, forms: &[u16]) -> BranchRow {
    let mut shapes: Vec<_> = forms.iter().map(|&form| bank.forms[usize::from(form)].shape).collect();
    shapes.dedup();
    // The shortest forms are the commonest: longer ones add to them.
    let Some(size) = shapes.iter().map(|&shape| bank.shapes[shape].size).min() else { return BranchRow::default() };
    let shapes = || shapes.iter().map(|&shape| &bank.shapes[shape]).filter(|shape| shape.size == size);
    let always =
        |shape| literals(bank, shape).find(|(place, ..)| place.runs.is_empty()).map_or(0, |(.., literal)| literal);
    let plain = size + shapes().map(always).min().unwrap_or(0);
    let mut row = BranchRow { sizes: [plain, 0], ..BranchRow::default() };
    let mut taken = 0;
    for (place, code, literal) in shapes().flat_map(|shape| literals(bank, shape)) {
        let [run] = place.runs[..] else { continue };
        let field = place.mask().part(0);
        if field != 0 && field & taken == 0 && code & !place.stored() == place.constant {
            taken |= field;
            row.literal_codes |= code >> run.offset << run.position & field;
            row.lowest |= 1 << run.position;
            row.highest |= 1 << (run.position + run.len - 1);
            row.sizes[1] = (size + literal).saturating_sub(plain);
        }
    }
    row
}
