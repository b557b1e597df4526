//! Flattens an `Inst` that is a dag: a variable-length encoding, as LLVM calls it.

use isa_dsl::{Bit, Value};

use crate::model::MAX_SIZE;

/// Appends the bits of `inst`, lowest first, and each field that names a C++ function, with that function. Gives `None`
/// if it has no fixed width.
pub(crate) fn flatten<'a>(inst: Value<'a>, bits: &mut Vec<Bit<'a>>, hooks: &mut Vec<(&'a str, &'a str)>) -> Option<()> {
    if let Some(literal) = inst.as_bits() {
        bits.extend(literal.iter());
        return Some(());
    }
    let Some(dag) = inst.as_dag() else {
        bits.push(inst.as_int().map_or(Bit::Unset, |bit| if bit == 0 { Bit::Zero } else { Bit::One }));
        return Some(());
    };
    let parts: Vec<Value> = dag.args().map(|(part, _)| part).collect();
    let (name, indices, options) = match (dag.operator_name()?, &parts[..]) {
        ("ascend", _) => return parts.iter().try_for_each(|&part| flatten(part, bits, hooks)),
        ("descend", _) => return parts.iter().rev().try_for_each(|&part| flatten(part, bits, hooks)),
        ("operand", [name, width, options @ ..]) => (name, 0..width.as_int()?, options),
        ("slice", [name, one, other, options @ ..]) => {
            let (one, other) = (one.as_int()?, other.as_int()?);
            (name, one.min(other)..one.max(other).checked_add(1)?, options)
        }
        _ => return None,
    };
    let name = name.as_str()?.trim_start_matches('$');
    let hook = options.iter().find_map(|option| option.as_dag()?.args().next()?.0.as_str());
    hooks.extend(hook.filter(|hook| !hook.is_empty()).map(|hook| (name, hook)));
    // One bit too many is enough for the caller to refuse the encoding.
    bits.extend(indices.take(MAX_SIZE * 8 + 1).map(|index| Bit::Field { name, index: index as u32 }));
    Some(())
}
