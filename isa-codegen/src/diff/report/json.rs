//! The report as one JSON object.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;

use super::{Change, Kind, Report, Run, Total, Unknown};
use crate::diff::Example;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    old: Side<'a>,
    new: Side<'a>,
    summary: BTreeMap<Kind, Total>,
    not_compared: &'a [Unknown],
    added: Vec<&'a str>,
    removed: Vec<&'a str>,
    renamed: Vec<Rename<'a>>,
    renumbered: &'a [Run],
    changes: Vec<&'a Change>,
    /// For the instructions in `added` and `removed`.
    examples: BTreeMap<&'a str, &'a Example>,
}

#[derive(Serialize)]
struct Side<'a> {
    source: &'a str,
    instructions: usize,
}

#[derive(Serialize)]
struct Rename<'a> {
    old: &'a str,
    new: &'a str,
}

pub(super) fn write(out: &mut impl Write, report: &Report, labels: [&str; 2]) -> io::Result<()> {
    let [old, new] = [0, 1].map(|side| Side { source: labels[side], instructions: report.sizes[side] });
    let names = |kind| report.of_kind(kind).map(|change| &*change.name).collect();
    let has_own_list = |change: &Change| matches!(change.kind, Kind::Added | Kind::Removed | Kind::Renamed);
    let document = Document {
        schema: 1,
        old,
        new,
        summary: report.totals().into_iter().map(|total| (total.kind, total)).collect(),
        not_compared: &report.not_compared,
        added: names(Kind::Added),
        removed: names(Kind::Removed),
        renamed: report
            .of_kind(Kind::Renamed)
            .map(|change| Rename { old: &change.detail, new: &change.name })
            .collect(),
        renumbered: &report.renumbered,
        changes: report.changes.iter().filter(|change| !has_own_list(change)).collect(),
        examples: (report.changes.iter().filter(|change| has_own_list(change)))
            .filter_map(|change| Some((&*change.name, change.example.as_ref()?)))
            .collect(),
    };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}
