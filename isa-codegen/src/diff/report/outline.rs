//! What the formats for people show of each kind: equal changes folded into one line, and long lists cut short.

use indexmap::IndexMap;

use super::{Kind, Report, Run};
use crate::snapshot::by_generation;

/// Unless everything is wanted, a line lists at most this many instructions, and this many processors.
const NAMES_IN_A_LINE: usize = 3;
const PROCESSORS_IN_A_LINE: usize = 6;

/// One line of a section.
pub(super) struct Line {
    /// The instructions, which are code.
    pub subject: String,
    /// What happened to them, or an empty string.
    pub detail: String,
}

/// The first `limit` lines for `kind`, and how many more there are.
pub(super) fn lines(report: &Report, kind: Kind, limit: usize) -> (Vec<Line>, usize) {
    let alone = |subject| Line { subject, detail: String::new() };
    let mut lines: Vec<Line> = match kind {
        Kind::Added | Kind::Removed | Kind::ProcessorAdded | Kind::ProcessorRemoved => {
            report.of_kind(kind).map(|change| alone(change.name.clone())).collect()
        }
        Kind::Renamed => {
            report.of_kind(kind).map(|change| alone(format!("{} -> {}", change.detail, change.name))).collect()
        }
        Kind::Renumbered => runs(&report.renumbered, limit),
        _ => folded(report, kind, limit == usize::MAX),
    };
    let more = lines.len().saturating_sub(limit);
    lines.truncate(limit);
    (lines, more)
}

/// The longest runs come first where some must be left out.
fn runs(runs: &[Run], limit: usize) -> Vec<Line> {
    let mut runs: Vec<&Run> = runs.iter().collect();
    if runs.len() > limit {
        runs.sort_by_key(|run| std::cmp::Reverse(run.count));
    }
    let line = |run: &Run| match run.count {
        1 => Line { subject: run.first.clone(), detail: format!("{} -> {}", run.old, i64::from(run.old) + run.shift) },
        count => Line {
            subject: format!("{} ... {}", run.first, run.last),
            detail: format!("{count} numbers from {} moved by {:+}", run.old, run.shift),
        },
    };
    runs.into_iter().map(line).collect()
}

/// A line for each distinct change, the most widespread first.
fn folded(report: &Report, kind: Kind, is_complete: bool) -> Vec<Line> {
    let mut groups: IndexMap<(&str, &[String]), Vec<&str>> = IndexMap::new();
    for change in report.of_kind(kind) {
        groups.entry((&change.detail, &change.processors)).or_default().push(&change.name);
    }
    groups.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
    let cut = |limit| if is_complete { usize::MAX } else { limit };
    let lines = groups.into_iter().map(|((detail, processors), names)| {
        let processors = list(&by_generation(&report.processors, processors), cut(PROCESSORS_IN_A_LINE));
        let detail = match (detail, &*processors) {
            (_, "") => detail.to_owned(),
            ("", _) => format!("on {processors}"),
            _ => format!("{detail} (on {processors})"),
        };
        Line { subject: list(&names, cut(NAMES_IN_A_LINE)), detail }
    });
    lines.collect()
}

fn list(items: &[impl AsRef<str>], limit: usize) -> String {
    let shown = items.iter().take(limit).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if items.len() > limit { format!("{shown} and {} more", items.len() - limit) } else { shown }
}

/// A sentence for each reason why something was not compared.
pub(super) fn gaps(report: &Report) -> Vec<String> {
    let mut by_reason: IndexMap<&str, Vec<&str>> = IndexMap::new();
    report.not_compared.iter().for_each(|unknown| by_reason.entry(unknown.why).or_default().push(unknown.what));
    by_reason.into_iter().map(|(why, aspects)| format!("Not compared ({why}): {}.", aspects.join(", "))).collect()
}
