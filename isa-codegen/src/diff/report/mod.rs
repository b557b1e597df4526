//! The result of a comparison, and its three formats.

mod json;
mod outline;
mod text;

use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Breaks, Change, Kind, Selector, examples};
use crate::{
    model::Isa,
    snapshot::{Form, Instruction, Processor, Snapshot},
};

/// All that differs between two sides.
#[derive(Clone, Debug)]
pub struct Report {
    /// The changes other than new numbers, ordered by kind.
    pub changes: Vec<Change>,
    /// The instructions whose numbers changed.
    pub renumbered: Vec<Run>,
    /// What could not be compared.
    pub not_compared: Vec<Unknown>,
    /// How many instructions the old and the new side have.
    pub sizes: [usize; 2],
    /// The classes of which nothing could be compared.
    blind: Breaks,
    /// The processors that both sides have.
    processors: Vec<Processor>,
    /// Those of the new side's processors that were compared.
    pub(super) chosen: Vec<String>,
}

/// Instructions that follow each other on the old side, and whose numbers all moved by the same amount.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Run {
    /// The name of the first.
    pub first: String,
    /// The name of the last.
    pub last: String,
    /// How many there are.
    pub count: usize,
    /// The old number of the first.
    pub old: u32,
    /// The new number less the old.
    pub shift: i64,
}

/// Something that a side does not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unknown {
    /// What was not compared.
    pub what: &'static str,
    /// Why not.
    pub why: &'static str,
}

/// How a report is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// For a terminal, with colours.
    #[default]
    Text,
    /// For a pull request.
    Markdown,
    /// For programs. It always holds every change.
    Json,
}

/// How many instructions or processors have a kind of change, and what that breaks.
#[derive(Clone, Copy, Serialize)]
struct Total {
    #[serde(skip)]
    kind: Kind,
    count: usize,
    breaks: Breaks,
}

impl Run {
    pub(super) fn fold<'a>(pairs: impl Iterator<Item = (&'a Instruction, &'a Instruction)>) -> Vec<Self> {
        let shifts: Vec<_> = pairs.map(|(old, new)| (old, i64::from(new.number) - i64::from(old.number))).collect();
        let runs = shifts.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != 0).map(|run| {
            let ((first, shift), (last, _)) = (run[0], run[run.len() - 1]);
            let [first_name, last] = [first, last].map(|it| it.public_name().to_owned());
            Self { first: first_name, last, count: run.len(), old: first.number, shift }
        });
        runs.collect()
    }
}

impl Report {
    pub(super) fn new(old: &Snapshot, new: &Snapshot, changes: Vec<Change>, renumbered: Vec<Run>) -> Self {
        let old_names = old.processor_names();
        let common = new.processor_names().into_iter().filter(|name| old_names.contains(name)).map(|name| {
            let known = new.processors.iter().flatten().find(|processor| processor.name == name);
            known.cloned().unwrap_or_else(|| Processor { name: name.to_owned(), ..Processor::default() })
        });
        let sizes = [old.instructions.len(), new.instructions.len()];
        let not_compared = unknowns(old, new);
        let lacks = |what, class| if not_compared.iter().any(|it| it.what == what) { class } else { Breaks::NOTHING };
        let blind = lacks("encodings", Breaks::BINARY) | lacks("mnemonics", Breaks::ASSEMBLY);
        Self { changes, renumbered, not_compared, sizes, blind, processors: common.collect(), chosen: Vec::new() }
    }

    /// The classes that `selectors` ask about and that the sides say nothing of. A gate on those must not pass.
    pub fn unanswered(&self, selectors: &[Selector]) -> Breaks {
        let classes = selectors
            .iter()
            .map(|selector| if let Selector::Breaking(class) = selector { *class } else { Breaks::NOTHING });
        classes.fold(Breaks::NOTHING, |all, class| all | class).within(self.blind)
    }

    /// The kinds of the changes that any of `selectors` picks.
    pub fn picked(&self, selectors: &[Selector]) -> Vec<Kind> {
        let is_picked = |total: &Total| selectors.iter().any(|selector| selector.picks(total.kind, total.breaks));
        self.totals().into_iter().filter(is_picked).map(|total| total.kind).collect()
    }

    /// Runs the `models` of the two sides, to find an example for each change to machine code or text that
    /// [`write`](Self::write) shows with this `format` and `limit`.
    pub fn find_examples(&mut self, models: [&Isa; 2], format: Format, limit: Option<usize>) {
        let shown: Vec<usize> = match format {
            Format::Json => (0..self.changes.len()).collect(),
            Format::Text | Format::Markdown => {
                let lines = outline::sections(self, limit).into_iter().flat_map(|section| section.lines);
                lines.filter_map(|line| line.change).collect()
            }
        };
        examples::find(models, &self.chosen, &mut self.changes, shown);
    }

    /// Prints the report, with `labels` for the two sides, and at most `limit` lines for each kind. Without a limit,
    /// what breaks neither machine code nor text is left to the summary if it would crowd out what does.
    /// Text has ANSI colours, which the caller strips where they are not wanted.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        labels: [&str; 2],
        limit: Option<usize>,
    ) -> io::Result<()> {
        match format {
            Format::Text => text::write_text(out, self, labels, limit),
            Format::Markdown => text::write_markdown(out, self, labels, limit),
            Format::Json => json::write(out, self, labels),
        }
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.kind == kind)
    }

    fn totals(&self) -> Vec<Total> {
        let totals =
            self.changes.chunk_by(|a, b| a.kind == b.kind).map(|changes| Total::of(changes[0].kind, changes.iter()));
        let count = self.renumbered.iter().map(|run| run.count).sum();
        let renumbered = Total { kind: Kind::Renumbered, count, breaks: Kind::Renumbered.breaks() };
        totals.chain((count > 0).then_some(renumbered)).collect()
    }
}

impl Total {
    fn of<'a>(kind: Kind, changes: impl Iterator<Item = &'a Change> + Clone) -> Self {
        let names: FxHashSet<&str> = changes.clone().map(|change| &*change.name).collect();
        Self { kind, count: names.len(), breaks: changes.fold(Breaks::NOTHING, |all, change| all | change.breaks) }
    }
}

fn unknowns(old: &Snapshot, new: &Snapshot) -> Vec<Unknown> {
    let sides = [old, new];
    // Fingerprints stand for all else, if the other side can make its own.
    let is_printed =
        sides.iter().any(|side| side.has_fingerprints()) && sides.iter().all(|side| side.definitions.is_some());
    let all = |knows: fn(&Instruction) -> bool| sides.map(|side| is_printed || side.instructions.iter().all(knows));
    let any_form = |test: fn(&Form) -> bool| sides.map(|side| side.encodings().any(|it| test(it.form)));
    let has_codec = |side: &Snapshot| side.definitions.as_ref().is_some_and(|it| it.is_big_endian().is_some());
    let has_forms = sides.map(|side| side.instructions.iter().all(|it| it.forms.is_some()));
    let encodings = if is_printed { sides.map(has_codec) } else { has_forms };
    let mut known = vec![
        ("mnemonics", all(|it| it.mnemonic.is_some())),
        ("operands", all(|it| it.operands.is_some())),
        ("flags", all(|it| it.flags.is_some())),
        ("implicit registers", all(|it| it.implicit_uses.is_some())),
        ("encodings", encodings),
        ("availability", encodings),
        ("renames", has_forms),
        ("processors", sides.map(|side| side.processors.is_some())),
    ];
    if !is_printed {
        let has_text = any_form(|form| form.layout.syntax.is_some());
        let has_asm_string = |it: &Instruction| it.asm_string.as_ref().is_some_and(|text| !text.is_empty());
        let have_strings = sides.iter().all(|side| side.instructions.iter().any(has_asm_string));
        let has_values =
            sides.map(|side| side.encodings().flat_map(|it| &it.form.layout.fields).all(|it| it.values.is_some()));
        known.push(("operand values", [0, 1].map(|side| has_forms[side] && has_values[side])));
        known.extend([("aliases", has_text), ("operand syntax", if have_strings { [true; 2] } else { has_text })]);
    }
    let defined = ["byte order", "decoding order", "lengths", "features", "symbols", "register names"];
    known.extend(defined.map(|what| (what, sides.map(|side| side.definitions.is_some()))));
    let unknowns = known.into_iter().filter_map(|(what, sides)| {
        let why = match sides {
            [true, true] => return None,
            [false, true] => "unknown on the old side",
            [true, false] => "unknown on the new side",
            [false, false] => "unknown on both sides",
        };
        Some(Unknown { what, why })
    });
    unknowns.collect()
}
