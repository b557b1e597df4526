//! Compares what the codes of two operands mean, and which codes the parser gives to a value.

use std::collections::BTreeSet;

use super::{Breaks, Finding, Kind, became, definitions};
use crate::snapshot::{Codes, Definitions, RAW, Takes, Values};

/// Of a longer range only this many codes at each end are looked at, which is enough since meanings are linear.
const CODES_TRIED: usize = 256;

/// What one code of an entry stands for.
pub(super) type Sample<'a> = (&'a Codes, u64);

pub(super) fn samples(list: &[Codes]) -> impl Iterator<Item = Sample<'_>> {
    list.iter().flat_map(|entry| {
        let (first, last) = (entry.codes.0, entry.highest());
        let all = (first..=last).step_by(entry.codes.2.max(1).into());
        let high = (first..=last).rev().step_by(entry.codes.2.max(1).into()).take(CODES_TRIED);
        let is_long = last.saturating_sub(first) >= CODES_TRIED as u64;
        all.take(CODES_TRIED).chain(high.filter(move |_| is_long)).map(move |code| (entry, code))
    })
}

fn is_same((a, code): Sample, b: &Codes) -> bool {
    b.holds(code) && a.number(code) == b.number(code) && a.text == b.text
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
    let number = match source.takes {
        Takes::Text | Takes::Keyword if (entry.takes, &entry.text) != (source.takes, &source.text) => return None,
        Takes::Text | Takes::Keyword => {
            return source
                .number(code)
                .zip(entry.count)
                .map_or(Some((false, entry.codes.0)), |(n, count)| code_of(n, count));
        }
        Takes::Number(Some(pattern), _) => Some(pattern as i64),
        Takes::Number(None, _) | Takes::AnyNumber => source.number(code),
    };
    match entry.takes {
        Takes::Text | Takes::Keyword => None,
        Takes::AnyNumber => {
            number.zip(entry.count).and_then(|(n, count)| code_of(n, count)).or(Some((true, entry.codes.0)))
        }
        Takes::Number(pattern, width) => {
            let unused = 64_u32.saturating_sub(width.into()).min(63);
            let (signed, unsigned) = (number? << unused >> unused, (number? as u64) << unused >> unused);
            match pattern {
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
        let edges = old.iter().chain(new).flat_map(|it| [it.codes.0.saturating_sub(1), it.codes.1.saturating_add(1)]);
        let tried: BTreeSet<u64> = samples(old).chain(samples(new)).map(|(_, code)| code).chain(edges).collect();
        for &code in tried.range(..=highest) {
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
        // One register by another name is lost only to text.
        (Some(a), Some(b)) if a.takes == Takes::Text && !a.value.is_empty() && a.value == b.value => {}
        (Some(&a), b) if b.is_none_or(|b| !is_same((a, code), b)) => return told(Kind::OperandValues, Breaks::CODE),
        _ => {}
    }
    for &entry in &olds {
        let Some(other) = news.iter().find(|other| is_same((entry, code), other)) else {
            return told(Kind::OperandValues, Breaks::ASSEMBLY);
        };
        let Codes { codes: _, text: _, count: _, value, style, takes: _ } = entry;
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
        let is_new_word = entry.takes == Takes::Keyword && before.is_empty();
        let is_moved = !after.starts_with(&before) && after.len() >= before.len();
        if is_moved || is_new_word && exact.is_some_and(|side| starts_old_text(side, &entry.text, old)) {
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

/// Whether a new keyword, which is tried first, can match the start of something that `list` took.
fn starts_old_text(side: &Definitions, word: &str, list: &[Codes]) -> bool {
    let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_') && word.len() > 1;
    let first_word = word.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(word);
    list.iter().any(|entry| match entry.takes {
        Takes::Keyword => !is_name && (entry.text.starts_with(word) != word.starts_with(&entry.text)) && word.len() > 1,
        _ => !is_name || definitions::is_taken(side, first_word),
    })
}
