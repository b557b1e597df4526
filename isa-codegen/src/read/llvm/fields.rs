//! Reads fields that some releases of LLVM lack.

use isa_dsl::{FieldName, Record};

/// A string field that may be missing or unset, and is then empty.
pub(super) fn text_or_empty<'a>(record: Record<'a>, field: impl FieldName) -> &'a str {
    record.get(field).and_then(|value| value.as_str()).unwrap_or_default()
}

/// An integer field that may be missing or unset.
pub(super) fn optional_int(record: Record, field: impl FieldName) -> Option<i64> {
    record.get(field)?.as_int()
}

/// Whether a bit field is there, and set to one.
pub(super) fn is_on(record: Record, field: impl FieldName) -> bool {
    optional_int(record, field).is_some_and(|bit| bit != 0)
}

/// A record field that may be missing or unset.
pub(super) fn optional_record<'a>(record: Record<'a>, field: impl FieldName) -> Option<Record<'a>> {
    record.get(field)?.as_record()
}

/// The records in a list field that may be missing or unset, and is then empty.
pub(super) fn records_or_none<'a>(record: Record<'a>, field: impl FieldName) -> impl Iterator<Item = Record<'a>> {
    let list = record.get(field).and_then(|value| value.as_list());
    list.into_iter().flat_map(|list| list.iter()).filter_map(|value| value.as_record())
}
