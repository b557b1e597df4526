//! The functions that compilers use in expressions about registers.
//!
//! Expressions belong to the generated crate, which takes such a function for an undefined symbol. The call is then
//! evaluated here, and the text is tried again with a name of the same length in its place.

use std::borrow::Cow;

use amdgpu_isa::ParseError;
use isa_asm::{InstructionSet, Lookup, Rejection, Value};

use crate::{chip::Chip, isa::Isa};

type Outcome<T> = Result<T, Rejection<ParseError>>;

/// How many calls one statement may have.
const MAX_CALLS: usize = 64;

/// A number follows this in the name that stands for a call.
const STAND_IN: &str = "$$";

/// Each function, with its number of arguments.
const FUNCTIONS: [(&str, usize); 4] = [("alignto(", 2), ("totalnumvgprs(", 2), ("extrasgprs(", 3), ("occupancy(", 7)];

fn apply(chip: Chip, function: &str, arguments: &[u64]) -> Option<u64> {
    Some(match (function, arguments) {
        ("alignto(", &[value, boundary]) => value.checked_next_multiple_of(boundary)?,
        (_, &[agprs, vgprs]) if agprs != 0 && chip.has_unified_registers() => {
            vgprs.checked_next_multiple_of(4)?.checked_add(agprs)?
        }
        (_, &[agprs, vgprs]) => agprs.max(vgprs),
        (_, &[vcc, scratch, xnack]) => chip.extra_sgprs(vcc != 0, scratch != 0, xnack != 0).into(),
        (_, &[most, granule, total, generation, waves, sgprs, vgprs]) => {
            // LLVM numbers GFX8 as 7, and GFX10 as 9.
            let steps: &[u64] = if generation < 7 { &[48, 56, 64, 72, 80] } else { &[80, 88, 100] };
            let by_sgprs = if generation < 9 { 10 - steps.partition_point(|&step| step < sgprs) as u64 } else { most };
            let by_vgprs = match vgprs < granule.max(1) {
                true => most,
                false => total.checked_div(vgprs.checked_next_multiple_of(granule)?)?.max(1).min(most),
            };
            let limits = [(sgprs, by_sgprs), (vgprs, by_vgprs)].into_iter().filter(|&(count, _)| count != 0);
            limits.fold(waves, |waves, (_, limit)| waves.min(limit))
        }
        _ => return None,
    })
}

/// Calls `attempt` until it no longer stops at a function.
#[inline]
pub(super) fn with_calls<T>(
    isa: (&Isa, Chip),
    text: &str,
    symbols: Lookup<'_>,
    attempt: &mut dyn FnMut(&str, Lookup<'_>) -> Outcome<T>,
) -> Outcome<T> {
    match attempt(text, symbols) {
        Err(rejection) if function_at(text, &rejection).is_some() => retry(isa, text, symbols, attempt, &mut 0),
        outcome => outcome,
    }
}

fn function_at(text: &str, rejection: &Rejection<ParseError>) -> Option<(&'static str, usize)> {
    let rest = text.get(rejection.column..).filter(|_| rejection.is_undefined)?;
    FUNCTIONS.into_iter().find(|(opening, _)| rest.starts_with(opening))
}

#[cold]
fn retry<T>(
    (isa, chip): (&Isa, Chip),
    text: &str,
    symbols: Lookup<'_>,
    attempt: &mut dyn FnMut(&str, Lookup<'_>) -> Outcome<T>,
    calls: &mut usize,
) -> Outcome<T> {
    let (mut text, mut results) = (Cow::Borrowed(text), Vec::new());
    loop {
        let result = |name: &str| results.get(name.strip_prefix(STAND_IN)?.parse::<usize>().ok()?).copied();
        let rejection = match attempt(&text, &|name| result(name).or_else(|| symbols(name))) {
            Ok(done) => return Ok(done),
            Err(rejection) => rejection,
        };
        *calls += 1;
        let Some((function, count)) = function_at(&text, &rejection).filter(|_| *calls <= MAX_CALLS) else {
            return Err(rejection);
        };
        let (mut end, mut arguments, mut is_constant) = (rejection.column + function.len(), Vec::new(), true);
        // The name is defined, so only the evaluator's own words can say what is wrong with the call.
        let malformed = |column: usize| Rejection { column, ..isa.evaluate("", &|_| None).err().unwrap_or(rejection) };
        for index in 1..=count {
            let evaluated =
                retry((isa, chip), &text[end..], symbols, &mut |text, symbols| isa.evaluate(text, symbols), calls);
            let (value, len) = evaluated.map_err(|inner| Rejection { column: end + inner.column, ..inner })?;
            let rest = text[end + len..].trim_ascii_start().strip_prefix(if index == count { ')' } else { ',' });
            end = text.len() - rest.ok_or_else(|| malformed(end + len))?.len();
            arguments.push(value.number() as u64);
            is_constant &= matches!(value, Value::Constant(_));
        }
        let number = apply(chip, function, &arguments).ok_or_else(|| malformed(rejection.column))? as i64;
        let name = format!("{STAND_IN}{:01$}", results.len(), end - rejection.column - STAND_IN.len());
        text.to_mut().replace_range(rejection.column..end, &name);
        results.push(if is_constant { Value::Constant(number) } else { Value::Distance(number) });
    }
}
