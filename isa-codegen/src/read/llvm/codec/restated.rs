//! Reads an `Inst` that a side file states in terms of the back end's own.

use isa_dsl::{Bit, Record, Value};

use crate::model::MAX_SIZE;
use crate::read::{Result, vocabulary::operator};

/// The deepest that places may nest.
const MOST_DEPTH: usize = 32;

/// A bit of an encoding, and whether decoding takes it with any value though it is constant.
pub(super) type SoftBit<'a> = (Bit<'a>, bool);

/// The bits of the `Inst` of `hook`, lowest first, where `$Inst` has been `before`.
pub(super) fn read<'a>(hook: Record<'a>, before: &[SoftBit<'a>]) -> Result<Vec<SoftBit<'a>>> {
    let bits =
        place((hook.dag("Inst")?.into(), None), before, 0).filter(|it| !it.is_empty() && it.len().is_multiple_of(8));
    let message = format!("`Inst` must be from 1 to {MAX_SIZE} bytes of `cat`, `slice`, `zeros`, `ones` and `ignored`");
    bits.ok_or_else(|| hook.field_error("Inst", message))
}

fn place<'a>(
    (value, name): (Value<'a>, Option<&'a str>),
    inst: &[SoftBit<'a>],
    depth: usize,
) -> Option<Vec<SoftBit<'a>>> {
    let constant = |is_one| (if is_one { Bit::One } else { Bit::Zero }, false);
    let Some(dag) = value.as_dag().filter(|_| depth < MOST_DEPTH) else {
        return match (value.as_int(), name.or(value.as_str())) {
            (Some(bit @ (0 | 1)), _) => Some(vec![constant(bit == 1)]),
            (_, Some("Inst")) => Some(inst.to_vec()),
            (_, name) => name.map(|name| (0..64).map(|index| (Bit::Field { name, index }, false)).collect()),
        };
    };
    let (given, part) = (dag.args().collect::<Vec<_>>(), |part| place(part, inst, depth + 1));
    let number = |(value, _): (Value, _)| usize::try_from(value.as_int()?).ok().filter(|&it| it <= MAX_SIZE * 8);
    let slice = |whole, high: usize, low| Some(part(whole)?.into_iter().take(high + 1).skip(low).collect());
    let bits: Vec<_> = match (operator(dag), &given[..]) {
        ("cat", parts) => parts.iter().rev().map(|&it| part(it)).collect::<Option<Vec<_>>>()?.concat(),
        ("slice", &[whole, bit]) => slice(whole, number(bit)?, number(bit)?)?,
        ("slice", &[whole, high, low]) => slice(whole, number(high)?, number(low)?)?,
        (name @ ("zeros" | "ones"), &[count]) => vec![constant(name == "ones"); number(count)?],
        ("ignored", &[inner]) => part(inner)?.into_iter().map(|(bit, _)| (bit, true)).collect(),
        _ => return None,
    };
    (bits.len() <= MAX_SIZE * 8).then_some(bits)
}
