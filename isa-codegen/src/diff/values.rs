//! Compares what the codes of two operands mean, and which codes the parser gives to a value.

use std::collections::BTreeSet;

use super::{Breaks, Finding, Kind, became, definitions};
use crate::snapshot::{Codes, Definitions, RAW, Takes, Values};

/// Of a longer range only this many codes at each end are looked at, which is enough since meanings are linear.
const CODES_TRIED: usize = 256;

/// What one code of an entry stands for.
pub(super) type Sample<'a> = (&'a Codes, u64);

/// The codes at both ends of an entry.
fn ends(entry: &Codes) -> impl Iterator<Item = u64> {
    let (all, step) = (entry.codes.0..=entry.highest(), entry.codes.2.max(1).into());
    let more = if entry.highest().saturating_sub(entry.codes.0) < CODES_TRIED as u64 { 0 } else { CODES_TRIED };
    all.clone().step_by(step).take(CODES_TRIED).chain(all.rev().step_by(step).take(more))
}

pub(super) fn samples(list: &[Codes]) -> impl Iterator<Item = Sample<'_>> {
    list.iter().flat_map(|entry| ends(entry).map(move |code| (entry, code)))
}

/// The codes at which lists of these entries can start to differ.
pub(super) fn tried_codes<'a>(entries: impl Iterator<Item = &'a Codes>) -> BTreeSet<u64> {
    entries.flat_map(|it| ends(it).chain([it.codes.0.saturating_sub(1), it.codes.1.saturating_add(1)])).collect()
}

/// Whether `other` gives the sample's code the same meaning. The names of registers are compared by themselves.
fn is_same((entry, code): Sample, other: &Codes) -> bool {
    match (&entry.takes, &other.takes) {
        (Takes::Registers(..), Takes::Registers(..)) => {
            code_for(other, (entry, code)) == Some((false, code)) && entry.marks == other.marks
        }
        _ => other.holds(code) && entry.number(code) == other.number(code) && entry.text == other.text,
    }
}

/// Whether `list` gives the sample's code its meaning, or at least accepts that.
pub(super) fn has(list: &[Codes], sample: Sample) -> bool {
    list.iter().any(|entry| is_same(sample, entry))
}

/// The code that `entry` gives to the text of a sample, and whether that is its last resort.
pub(super) fn code_for(entry: &Codes, (source, code): Sample) -> Option<(bool, u64)> {
    let code_of = |number: i64, (start, scale): (i64, i64)| {
        let (distance, scale) = (i128::from(number) - i128::from(start), i128::from(scale));
        let code = u64::try_from(i128::from(entry.codes.0) + distance.checked_div(scale)?).ok()?;
        (distance % scale == 0 && entry.holds(code)).then_some((false, code))
    };
    let number = match (&source.takes, &entry.takes) {
        // Either the name or the prefix of a file can change.
        (Takes::Registers(name, prefix, first, count), Takes::Registers(own_name, own_prefix, start, own_count)) => {
            let index = i64::from(*first).wrapping_add(code.wrapping_sub(source.codes.0) as i64);
            return code_of(index, ((*start).into(), 1))
                .filter(|_| (name == own_name || prefix == own_prefix) && count == own_count);
        }
        (Takes::Text | Takes::Keyword | Takes::Registers(..), own) => {
            return (*own == source.takes && entry.text == source.text).then_some((false, entry.codes.0));
        }
        (Takes::Number(Some(pattern), _), _) => Some(*pattern as i64),
        (Takes::Number(None, _) | Takes::AnyNumber, _) => source.number(code),
    };
    match entry.takes {
        Takes::Text | Takes::Keyword | Takes::Registers(..) => None,
        Takes::AnyNumber => {
            number.zip(entry.count).and_then(|(n, count)| code_of(n, count)).or(Some((true, entry.codes.0)))
        }
        Takes::Number(pattern, width) => {
            let unused = 64_u32.saturating_sub(width.into()).min(63);
            let (signed, unsigned) = (number? << unused >> unused, (number? as u64) << unused >> unused);
            match pattern {
                _ if ![signed, unsigned as i64].contains(&number?) => None,
                Some(pattern) => (pattern == unsigned).then_some((false, entry.codes.0)),
                None => code_of(signed, entry.count?).or(code_of(unsigned as i64, entry.count?)),
            }
        }
    }
}

/// The first change of each sort among the codes up to `highest`. `exact` is the old side's, if both have them.
pub(super) fn compare(old: &Values, new: &Values, highest: u64, exact: Option<&Definitions>) -> Vec<Finding> {
    let mut found: Vec<(Finding, u64, bool)> = Vec::new();
    for index in 0..old.0.len().max(new.0.len()) {
        let [old, new] = [old, new].map(|values| values.0.get(index).map_or(&[][..], Vec::as_slice));
        for &code in tried_codes(old.iter().chain(new)).range(..=highest) {
            let Some(((kind, breaks), detail)) = code_change(old, new, code, exact) else { continue };
            match found.iter_mut().find(|(it, ..)| (it.0, it.1) == (kind, breaks)) {
                Some((_, first, has_more)) => *has_more |= *first != code,
                None => found.push(((kind, breaks, format!("code {code}: {detail}")), code, false)),
            }
        }
    }
    let more = |has_more| if has_more { ", and more" } else { "" };
    found.into_iter().map(|((kind, breaks, detail), _, has_more)| (kind, breaks, detail + more(has_more))).collect()
}

fn code_change(
    old: &[Codes],
    new: &[Codes],
    code: u64,
    exact: Option<&Definitions>,
) -> Option<((Kind, Breaks), String)> {
    let [olds, news] = [old, new].map(|list| list.iter().filter(|entry| entry.holds(code)).collect::<Vec<_>>());
    let meanings = |entries: &[&Codes]| match entries {
        [] => "invalid".to_owned(),
        _ => entries.iter().filter_map(|entry| entry.meaning(code)).collect::<Vec<_>>().join(" or "),
    };
    let told = |kind, breaks| Some(((kind, breaks), became(&meanings(&olds), &meanings(&news))));
    match (olds.first(), news.first()) {
        // Raw bits may mean anything, so the bytes mean what they did.
        (Some(a), Some(b)) if (a.text == RAW) != (b.text == RAW) => return told(Kind::Operands, Breaks::API),
        (Some(&a), b) if b.is_none_or(|b| !is_same((a, code), b)) => return told(Kind::OperandValues, Breaks::CODE),
        _ => {}
    }
    for &entry in &olds {
        let Some(other) = news.iter().find(|other| is_same((entry, code), other)) else {
            return told(Kind::OperandValues, Breaks::ASSEMBLY);
        };
        let Codes { codes: _, text: _, count: _, value, style, marks: _, takes: _ } = entry;
        if exact.is_some() && *value != other.value {
            return Some(((Kind::OperandValues, Breaks::CODE), became_in_words(value, &other.value)));
        } else if exact.is_some() && *style != other.style {
            return Some(((Kind::Syntax, Breaks::ASSEMBLY), became_in_words(style, &other.style)));
        }
    }
    let is_gained = |entry: &&Codes| !has(old, (entry, code));
    for &entry in news.iter().filter(|_| exact.is_some()) {
        let [before, after] = [old, new].map(|list| {
            let mut codes: Vec<_> = list.iter().filter_map(|other| code_for(other, (entry, code))).collect();
            codes.sort_by_key(|&(is_last_resort, _)| is_last_resort);
            codes.into_iter().map(|(is_last_resort, code)| (!is_last_resort).then_some(code)).collect::<Vec<_>>()
        });
        let is_moved = !after.starts_with(&before) && after.len() >= before.len();
        if is_moved || before.is_empty() && exact.is_some_and(|side| starts_other_text(side, entry, old)) {
            return Some(((Kind::Shadowed, Breaks::ASSEMBLY), format!("{} now takes other bits", meanings(&[entry]))));
        }
    }
    news.iter().any(is_gained).then(|| told(Kind::OperandValuesAdded, Breaks::NOTHING))?
}

/// As [`became`], without the phrases that the two share.
fn became_in_words(old: &str, new: &str) -> String {
    let own = |of: &str, other: &str| {
        of.split(", ").filter(|it| !other.split(", ").any(|own| own == *it)).collect::<Vec<_>>().join(", ")
    };
    became(&own(old, new), &own(new, old))
}

/// Whether `entry` is a keyword, and so is tried first, and can match the start of something else that `list` takes.
pub(super) fn starts_other_text(side: &Definitions, entry: &Codes, list: &[Codes]) -> bool {
    let word = &entry.text;
    let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_') && word.len() > 1;
    let first_word = word.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(word);
    let is_prefix = |other: &Codes| match other.takes {
        Takes::Keyword => !is_name && other.text.starts_with(word) != word.starts_with(&other.text),
        _ => !is_name || definitions::is_taken(side, first_word),
    };
    entry.takes == Takes::Keyword && list.iter().any(is_prefix)
}
