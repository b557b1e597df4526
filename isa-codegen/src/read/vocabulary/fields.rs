//! Checks what the fields of records hold.

use isa_dsl::{Record, Value};

use crate::read::{Result, names};

/// The deepest nesting of types, expressions and syntax.
pub(crate) const MOST_DEPTH: usize = 200;
/// Reading stops after this many errors.
pub(crate) const MOST_ERRORS: usize = 20;

pub(crate) fn owned(strings: &[&str]) -> Vec<String> {
    strings.iter().map(|&text| text.to_owned()).collect()
}

/// A value as a side file writes it in a string: text without quotes, bits as a number, and a def by its name.
pub(crate) fn text_of(value: Value) -> String {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_int()?.to_string())).unwrap_or_else(|| value.to_string())
}

/// Whether the parser would read all of `text` as part of a mnemonic.
pub(crate) fn is_word(text: &str) -> bool {
    text.bytes().all(isa_runtime::is_in_mnemonic)
}

/// An integer field that must lie in `range`.
pub(crate) fn bounded<T: TryFrom<i64>>(record: Record, field: &str, range: std::ops::RangeInclusive<i64>) -> Result<T> {
    let value = record.int(field)?;
    let (low, high) = (range.start(), range.end());
    let narrowed = T::try_from(value).ok().filter(|_| range.contains(&value));
    narrowed.ok_or_else(|| record.error(format!("`{field}` is {value}, but it must be from {low} to {high}")))
}

/// Each of `records` with its name. An anonymous one is named after its string `field`, or the first of a list.
pub(crate) fn named<'a>(records: &[Record<'a>], field: &str) -> Vec<(Record<'a>, String)> {
    let text = |record: Record<'a>| record.string(field).ok().or_else(|| record.strings(field).ok()?.first().copied());
    let names = names::of(records, |index| text(records[index]).unwrap_or_default().to_ascii_uppercase());
    records.iter().copied().zip(names).collect()
}
