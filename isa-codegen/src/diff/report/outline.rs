//! What the formats for people show of each kind: equal changes folded into one line, and long lists cut short.

use indexmap::IndexMap;

use super::{Breaks, Change, Kind, Report, Run, Total};
use crate::snapshot::by_generation;

/// Unless everything is wanted, a line lists at most this many instructions, and this many processors.
const NAMES_IN_A_LINE: usize = 3;
const PROCESSORS_IN_A_LINE: usize = 6;
const USUAL_LINES: usize = 20;

/// The changes of one kind that break machine code or text, or those that do not.
pub(super) struct Section {
    pub total: Total,
    /// Empty if it is left to the summary.
    pub lines: Vec<Line>,
    /// How many lines are left out.
    pub more: usize,
}

/// One line of a section.
pub(super) struct Line {
    /// The instructions, which are code.
    pub subject: String,
    /// What happened to them, or an empty string.
    pub detail: String,
    /// The position in the report of the first change that it stands for.
    pub change: Option<usize>,
}

/// What breaks machine code comes first, then what breaks text, the API, and nothing.
pub(super) fn sections(report: &Report, limit: Option<usize>) -> Vec<Section> {
    let mut sections = Vec::new();
    for (total, breaks_code) in report.totals().into_iter().flat_map(|total| [(total, true), (total, false)]) {
        let is_here = |it: &Change| it.kind == total.kind && it.breaks.intersects(Breaks::CODE) == breaks_code;
        let changes: Vec<(usize, &Change)> = report.changes.iter().enumerate().filter(|it| is_here(it.1)).collect();
        let alone = |index, subject| Line { subject, detail: String::new(), change: Some(index) };
        let most = limit.unwrap_or(USUAL_LINES);
        let mut lines: Vec<Line> = match total.kind {
            Kind::Added | Kind::Removed | Kind::ProcessorAdded | Kind::ProcessorRemoved => {
                changes.iter().map(|&(index, change)| alone(index, change.name.clone())).collect()
            }
            Kind::Renamed => {
                changes.iter().map(|&(index, it)| alone(index, format!("{} -> {}", it.detail, it.name))).collect()
            }
            Kind::Renumbered if !breaks_code => runs(&report.renumbered, most),
            _ => folded(report, &changes, most == usize::MAX),
        };
        let total = if changes.is_empty() { total } else { Total::of(total.kind, changes.iter().map(|it| it.1)) };
        let count = lines.len();
        lines.truncate(most);
        sections.extend((count > 0).then(|| Section { total, more: count - lines.len(), lines }));
    }
    let (first, rest): (Vec<_>, Vec<_>) = sections.iter_mut().partition(|it| it.total.breaks.intersects(Breaks::CODE));
    if limit.is_none()
        && !first.is_empty()
        && rest.iter().map(|it| it.lines.len() + it.more).sum::<usize>() > USUAL_LINES
    {
        rest.into_iter().for_each(|section| section.lines.clear());
    }
    let classes = [Breaks::BINARY, Breaks::ASSEMBLY, Breaks::API, Breaks::NOTHING];
    sections
        .sort_by_key(|section| classes.iter().take_while(|&&class| !section.total.breaks.intersects(class)).count());
    sections
}

/// The longest runs come first where some must be left out.
fn runs(runs: &[Run], limit: usize) -> Vec<Line> {
    let mut runs: Vec<&Run> = runs.iter().collect();
    if runs.len() > limit {
        runs.sort_by_key(|run| std::cmp::Reverse(run.count));
    }
    let line = |Run { first, last, count, old, shift }: &Run| {
        let (subject, detail) = match count {
            1 => (first.clone(), format!("{old} -> {}", i64::from(*old) + shift)),
            _ => (format!("{first} ... {last}"), format!("{count} numbers from {old} moved by {shift:+}")),
        };
        Line { subject, detail, change: None }
    };
    runs.into_iter().map(line).collect()
}

/// A line for each distinct change, the most widespread first, and those of pseudos last.
fn folded(report: &Report, changes: &[(usize, &Change)], is_complete: bool) -> Vec<Line> {
    let mut groups: IndexMap<_, (usize, Vec<&str>)> = IndexMap::new();
    for &(index, Change { is_pseudo, detail, processors, name, .. }) in changes {
        groups.entry((is_pseudo, &**detail, processors)).or_insert((index, Vec::new())).1.push(name);
    }
    groups.sort_by(|a, (_, a_names), b, (_, b_names)| a.0.cmp(b.0).then(b_names.len().cmp(&a_names.len())));
    let cut = |limit| if is_complete { usize::MAX } else { limit };
    let lines = groups.into_iter().map(|((_, detail, processors), (first, names))| {
        let processors = list(&by_generation(&report.processors, processors), cut(PROCESSORS_IN_A_LINE));
        let detail = match (detail, &*processors) {
            (_, "") => detail.to_owned(),
            ("", _) => format!("on {processors}"),
            _ => format!("{detail} (on {processors})"),
        };
        Line { subject: list(&names, cut(NAMES_IN_A_LINE)), detail, change: Some(first) }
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
