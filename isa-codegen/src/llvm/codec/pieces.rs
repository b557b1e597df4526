//! Flattens an `Inst` that is a dag of pieces, which back ends with many instruction lengths use.

use isa_dsl::{Bit, Value};

use crate::model::MAX_SIZE;

/// One bit of an encoding, and the C++ function that this encoding alone passes its field through.
pub(super) type HookedBit<'a> = (Bit<'a>, &'a str);

/// Appends the bits of `piece`, lowest first. Gives `None` for a piece that has no fixed width.
pub(super) fn flatten<'a>(piece: Value<'a>, bits: &mut Vec<HookedBit<'a>>) -> Option<()> {
    if let Some(literal) = piece.as_bits() {
        bits.extend(literal.iter().map(|bit| (bit, "")));
        return Some(());
    }
    let Some(dag) = piece.as_dag() else {
        bits.push((piece.as_int().map_or(Bit::Unset, |bit| if bit == 0 { Bit::Zero } else { Bit::One }), ""));
        return Some(());
    };
    let parts: Vec<Value> = dag.args().map(|(part, _)| part).collect();
    let (name, indices, options) = match (dag.operator_name()?, &parts[..]) {
        ("ascend", _) => return parts.iter().try_for_each(|&part| flatten(part, bits)),
        ("descend", _) => return parts.iter().rev().try_for_each(|&part| flatten(part, bits)),
        ("operand", [name, width, options @ ..]) => (name, 0..width.as_int()?, options),
        ("slice", [name, one, other, options @ ..]) => {
            let (one, other) = (one.as_int()?, other.as_int()?);
            (name, one.min(other)..one.max(other).checked_add(1)?, options)
        }
        _ => return None,
    };
    let name = name.as_str()?.trim_start_matches('$');
    let hook = options.iter().find_map(|option| option.as_dag()?.args().next()?.0.as_str()).unwrap_or_default();
    // One bit too many is enough for the caller to refuse the encoding.
    bits.extend(indices.take(MAX_SIZE * 8 + 1).map(|index| (Bit::Field { name, index: index as u32 }, hook)));
    Some(())
}
