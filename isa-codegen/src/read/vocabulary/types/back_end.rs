//! Reads the types that only side files have. They draw on the back end, and on the operand that is being explained.

use indexmap::IndexMap;
use isa_dsl::{Record, Records};

use super::{leaves::keyword, resolved::Resolved};
use crate::model::{Condition, Id, Int, Meaning, RegisterClass, Segment};
use crate::read::vocabulary::{
    context::Context,
    fields::{bounded, text_of},
};
use crate::read::{Result, builder::registers};

/// What is known of the operand that a hook explains.
#[derive(Clone, Default)]
pub(crate) struct Subject<'a> {
    /// Its type so far.
    pub inherited: Option<Resolved<'a>>,
    pub class: Option<Id<RegisterClass>>,
}

/// The type that a `ClassMembers` stands for.
pub(super) fn members<'a>(
    cx: &Context<'a>,
    record: Record<'a>,
    own: Option<Id<RegisterClass>>,
) -> Result<Resolved<'a>> {
    let (classes, name) = (&cx.isa.register_classes, record.string("ClassName")?);
    let class = match (name, own) {
        ("", Some(own)) => &classes[own],
        ("", None) => return Err(record.error("the operand has no register class of its own, so name one")),
        _ => (classes.iter().find(|class| class.name == name))
            .ok_or_else(|| record.error(format!("`{}` has no register class `{name}`", cx.isa.name)))?,
    };
    let stored = isa_runtime::low_bits(bounded(record, "Width", 0..=64)?);
    Ok(Resolved::of(match record.bit("IsInOrder")? {
        true => registers::runs((0..).zip(class.members.iter().copied())),
        false => registers::by_encoding(&class.members, &cx.isa.registers, stored, false),
    }))
}

/// Applies an `AdjustedType`.
pub(super) fn adjust(record: Record, inner: &mut Resolved) -> Result<()> {
    let (factor, addend): (i32, _) = (bounded(record, "Factor", -(1 << 30)..=1 << 30)?, record.int("Addend")?);
    let [signed, hex, either_sign] =
        ["MakeSigned", "MakeHex", "MakeEitherSign"].map(|it| record.bit(it).unwrap_or(false));
    let bound = |field| record.get(field).and_then(|value| value.as_int());
    for kind in &mut inner.choices {
        for segment in &mut kind.segments {
            let Meaning::Int(int) = &mut segment.meaning else { continue };
            let span = segment.last - segment.first;
            if (signed || either_sign) && (span == 0 || span & span.wrapping_add(1) != 0) {
                return Err(record.error("only an integer with all the codes of some bits can have a sign"));
            }
            let scale = int.scale.checked_mul(factor).filter(|&scale| scale != 0);
            *int = Int {
                signed: int.signed || signed,
                hex: int.hex || hex,
                either_sign: int.either_sign || either_sign,
                scale: scale.ok_or_else(|| record.error("the scale must not be 0, and must fit 32 bits"))?,
                bias: int.bias.wrapping_mul(factor.into()).wrapping_add(addend),
                ..*int
            };
        }
        if let (Some(low), Some(high)) = (bound("Low"), bound("High")) {
            let halves = kind.segments.iter().flat_map(without_sign);
            kind.segments = halves.filter_map(|segment| within(segment, low.into(), high.into())).collect();
        }
    }
    Ok(())
}

/// `segment`, as two if it is a signed integer.
fn without_sign(segment: &Segment) -> Vec<Segment> {
    let Meaning::Int(int @ Int { signed: true, .. }) = segment.meaning else { return vec![segment.clone()] };
    let (half, lower) = ((segment.last - segment.first).div_ceil(2), Int { signed: false, either_sign: false, ..int });
    let upper = Int { bias: int.bias.wrapping_sub((half as i64).wrapping_mul(int.scale.into())), ..lower };
    vec![
        Segment { last: segment.first + half - 1, meaning: Meaning::Int(lower), ..*segment },
        Segment { first: segment.first + half, meaning: Meaning::Int(upper), ..*segment },
    ]
}

/// The part of `segment` whose integers, or else whose codes, are from `low` to `high`.
fn within(mut segment: Segment, low: i128, high: i128) -> Option<Segment> {
    let (start, scale) = match segment.meaning {
        Meaning::Int(int) => (i128::from(int.bias), i128::from(int.scale)),
        _ => (segment.first.into(), 1),
    };
    let (near, far) = if scale > 0 { (low - start, high - start) } else { (start - high, start - low) };
    let skipped = u64::try_from(near.max(0).unsigned_abs().div_ceil(scale.unsigned_abs())).ok()?;
    let skipped = skipped.checked_next_multiple_of(segment.step.into())?;
    let most = u64::try_from(far.div_euclid(scale.abs()).min((segment.last - segment.first).into())).ok()?;
    (skipped <= most).then_some(())?;
    (segment.first, segment.last) = (segment.first + skipped, segment.first + most);
    match &mut segment.meaning {
        Meaning::Int(int) => (int.bias, int.either_sign) = ((start + i128::from(skipped) * scale) as i64, false),
        Meaning::Register(first) => *first = Id::new(first.index() + skipped as usize),
        Meaning::Registers { index, .. } => *index += skipped as u32,
        _ => {}
    }
    Some(segment)
}

/// The keywords of a `Table`, by what they need of the target. The first that a code has there is printed.
pub(crate) fn table<'a>(
    cx: &Context<'a>,
    table: Record<'a>,
    back_end: &Records,
) -> Result<Vec<(Condition, Vec<Segment>)>> {
    let (class, regardless) = (table.string("ClassName")?, cx.machine.condition(table.dag("Regardless")?, table)?);
    if back_end.class(class).is_none() {
        return Err(table.error(format!("`{}` has no class `{class}`", cx.isa.name)));
    }
    let (mut rows, mut groups) = (back_end.derived_from(class).collect::<Vec<_>>(), IndexMap::<_, Vec<_>>::new());
    rows.sort_by_key(|row| row.id());
    for row in rows {
        let (mut needs, mut is_last) = (Vec::new(), false);
        for rule in table.records("Rows")? {
            let text = row.get(rule.string("FieldName")?).map(text_of);
            if text.as_deref() == Some(rule.string("Value")?) {
                needs.extend(Some(Condition::clone(&*cx.condition(rule)?)).filter(|it| *it != Condition::ALWAYS));
                is_last |= rule.bit("Last")?;
            }
        }
        let listed = row.get(table.string("FeaturesField")?).and_then(|value| value.as_str()).unwrap_or_default();
        let words = listed.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let features = words.filter_map(|word| cx.isa.features.iter().position(|feature| feature.name == word));
        let features: Vec<_> = features.map(|index| Condition::Has(Id::new(index))).collect();
        needs
            .extend((!features.is_empty()).then(|| Condition::Any(vec![Condition::All(features), regardless.clone()])));
        let (needs, code) = (Condition::All(needs), row.int(table.string("CodeField")?)? as u64);
        let name = row.string(table.string("NameField")?)?;
        let name = if table.bit("LowerCase")? { name.to_ascii_lowercase() } else { name.to_owned() };
        if !name.is_empty() && needs.decide(&|_| None) != Some(false) {
            groups.entry((is_last, needs)).or_default().push(keyword(table, &name, code, code)?);
        }
    }
    // A name that needs features says more than one that does not.
    groups.sort_by_cached_key(|(is_last, needs), _| (*is_last, *needs == Condition::ALWAYS));
    Ok(groups.into_iter().map(|((_, needs), names)| (needs, names)).collect())
}
