//! The report for people: coloured text, and Markdown.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{
    Breaks, Report, Total,
    outline::{self, Line},
};
use crate::emit::names::{code_span, one_line};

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

pub(super) fn write_text(out: &mut impl Write, report: &Report, labels: [&str; 2], limit: usize) -> io::Result<()> {
    for ((side, label), size) in ["old", "new"].into_iter().zip(labels).zip(report.sizes) {
        writeln!(out, "{BOLD}{side}{BOLD:#}  {} {DIM}({size} instructions){DIM:#}", one_line(label))?;
    }
    writeln!(out)?;
    let totals = report.totals();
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

    for Total { kind, breaks, .. } in totals.iter().filter(|_| limit > 0) {
        let style = colour(*breaks);
        writeln!(out, "\n{style}{}{style:#}: {}", kind.id(), kind.meaning())?;
        let (lines, more) = outline::lines(report, *kind, limit);
        for Line { subject, detail } in lines {
            let separator = if detail.is_empty() { "" } else { ": " };
            writeln!(out, "  {BOLD}{}{BOLD:#}{separator}{}", one_line(&subject), one_line(&detail))?;
        }
        if more > 0 {
            writeln!(out, "  {DIM}... and {more} more lines; --all shows them{DIM:#}")?;
        }
    }
    Ok(())
}

pub(super) fn write_markdown(out: &mut impl Write, report: &Report, labels: [&str; 2], limit: usize) -> io::Result<()> {
    let [old, new] = [0, 1].map(|side| format!("{} ({} instructions)", code_span(labels[side]), report.sizes[side]));
    writeln!(out, "## Instruction set changes\n\nFrom {old} to {new}.\n")?;
    let totals = report.totals();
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

    for Total { kind, count, .. } in totals.iter().filter(|_| limit > 0) {
        writeln!(out, "\n<details><summary>{} ({count})</summary>\n", kind.meaning())?;
        let (lines, more) = outline::lines(report, *kind, limit);
        for Line { subject, detail } in lines {
            let separator = if detail.is_empty() { "" } else { ": " };
            writeln!(out, "- {}{separator}{}", code_span(&subject), code_span(&detail))?;
        }
        if more > 0 {
            writeln!(out, "- ... and {more} more lines")?;
        }
        writeln!(out, "\n</details>")?;
    }
    Ok(())
}
