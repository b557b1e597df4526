//! The report for people: coloured text, and Markdown.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{
    Breaks, Report, Total,
    outline::{self, Line, Section},
};
use crate::emit::names::{code_span, markdown, one_line};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

fn colour(breaks: Breaks) -> Style {
    let colour = match breaks {
        Breaks::NOTHING => AnsiColor::Green,
        Breaks::API => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    colour.on_default().bold()
}

fn no_changes(report: &Report) -> &'static str {
    if report.not_compared.is_empty() { "No changes." } else { "No changes in what was compared." }
}

pub(super) fn write_text(
    out: &mut impl Write,
    report: &Report,
    labels: [&str; 2],
    limit: Option<usize>,
) -> io::Result<()> {
    for ((side, label), size) in ["old", "new"].into_iter().zip(labels).zip(report.sizes) {
        writeln!(out, "{BOLD}{side}{BOLD:#}  {} {DIM}({size} instructions){DIM:#}", one_line(label))?;
    }
    writeln!(out)?;
    let sections = outline::sections(report, limit);
    let totals: Vec<Total> = sections.iter().map(|section| section.total).collect();
    let width = totals.iter().map(|total| total.kind.id().len()).max().unwrap_or(0);
    for Total { kind, count, breaks } in &totals {
        let style = colour(*breaks);
        writeln!(out, "{count:>7}  {style}{:width$}{style:#}  breaks {breaks}", kind.id())?;
    }
    if totals.is_empty() {
        writeln!(out, "{}", no_changes(report))?;
    } else if !report.not_compared.is_empty() {
        writeln!(out)?;
    }
    outline::gaps(report).iter().try_for_each(|gap| writeln!(out, "{gap}"))?;

    for Section { total: Total { kind, breaks, .. }, lines, more } in sections.iter().filter(|it| !it.lines.is_empty())
    {
        let style = colour(*breaks);
        writeln!(out, "\n{style}{}{style:#}: {}", kind.id(), kind.meaning())?;
        for Line { subject, detail, change } in lines {
            let separator = if detail.is_empty() { "" } else { ": " };
            writeln!(out, "  {BOLD}{}{BOLD:#}{separator}{}", one_line(subject), one_line(detail))?;
            if let Some(example) = change.and_then(|index| report.changes[index].example.as_ref()) {
                writeln!(out, "    {DIM}{}{DIM:#}", one_line(&example.to_string()))?;
            }
        }
        if *more > 0 {
            writeln!(out, "  {DIM}... and {more} more lines; --all shows them{DIM:#}")?;
        }
    }
    folded(&sections, limit).iter().try_for_each(|note| writeln!(out, "\n{DIM}{note}{DIM:#}"))
}

/// A sentence that says so, if sections were left to the summary.
fn folded(sections: &[Section], limit: Option<usize>) -> Option<&'static str> {
    let is_folded = limit.is_none() && sections.iter().any(|section| section.lines.is_empty());
    is_folded.then_some("The rest is only counted: it breaks neither machine code nor text. --lines and --all list it.")
}

pub(super) fn write_markdown(
    out: &mut impl Write,
    report: &Report,
    labels: [&str; 2],
    limit: Option<usize>,
) -> io::Result<()> {
    let [old, new] = [0, 1].map(|side| format!("{} ({} instructions)", code_span(labels[side]), report.sizes[side]));
    writeln!(out, "## Instruction set changes\n\nFrom {old} to {new}.\n")?;
    let sections = outline::sections(report, limit);
    let totals: Vec<Total> = sections.iter().map(|section| section.total).collect();
    writeln!(
        out,
        "{}",
        if totals.is_empty() { no_changes(report) } else { "| Change | Count | Breaks |\n|---|--:|---|" }
    )?;
    for Total { kind, count, breaks } in &totals {
        let emphasis = if *breaks == Breaks::NOTHING { "" } else { "**" };
        writeln!(out, "| {} (`{}`) | {count} | {emphasis}{breaks}{emphasis} |", kind.meaning(), kind.id())?;
    }
    outline::gaps(report).iter().try_for_each(|gap| writeln!(out, "\n{gap}"))?;

    for Section { total: Total { kind, count, breaks }, lines, more } in
        sections.iter().filter(|it| !it.lines.is_empty())
    {
        let open = if breaks.intersects(Breaks::CODE) { " open" } else { "" };
        writeln!(out, "\n<details{open}><summary>{} ({count})</summary>\n", kind.meaning())?;
        for Line { subject, detail, change } in lines {
            let separator = if detail.is_empty() { "" } else { ": " };
            writeln!(out, "- {}{separator}{}", code_span(subject), code_span(detail))?;
            if let Some(example) = change.and_then(|index| report.changes[index].example.as_ref()) {
                writeln!(out, "  - {}", example.sentence(code_span, markdown))?;
            }
        }
        if *more > 0 {
            writeln!(out, "- ... and {more} more lines")?;
        }
        writeln!(out, "\n</details>")?;
    }
    folded(&sections, limit).iter().try_for_each(|note| writeln!(out, "\n{note}"))
}
