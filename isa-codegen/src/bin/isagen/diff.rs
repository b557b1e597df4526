//! `isagen diff`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use isa_codegen::{
    InputOptions,
    diff::{self, Breaks, Filter, Format, Selector, side},
};

use crate::{Outcome, terminal};

const SIDES: &str = "\
Each side is a .td root, a file or crate that isagen generated, the output of `isagen list --json`, or an LLVM
*GenInstrInfo.inc. Write REVISION:PATH for any of them at a git revision, as in `HEAD~1:td/Kite.td`,
and :PATH for what is staged.";

/// Show what changed between two releases of an instruction set
#[derive(clap::Args)]
#[command(after_help = SIDES)]
pub struct Arguments {
    /// The earlier side
    old: PathBuf,
    /// The later side
    new: PathBuf,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with 3 if there is a change of these kinds or classes
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = selector())]
    fail_on: Vec<Selector>,
    /// Compare only what these processors have
    #[arg(long = "processor", visible_alias = "mcpu", value_name = "NAMES", value_delimiter = ',')]
    processors: Vec<String>,
    /// Compare only the instructions whose name or mnemonic matches; `*` and `?` are wildcards
    #[arg(long = "name", value_name = "PATTERNS", value_delimiter = ',')]
    names: Vec<String>,
    /// Let --fail-on pass although a side knows no encodings or no text
    #[arg(long, requires = "fail_on")]
    allow_unknown: bool,
    /// Print at most this many lines for each kind of change; 0 gives the summary alone [default: 20]
    #[arg(long, value_name = "N")]
    lines: Option<usize>,
    /// Print every change, with all its names
    #[arg(long, conflicts_with = "lines")]
    all: bool,
    #[command(flatten)]
    options: InputOptions,
    /// Like -I, for the old side alone
    #[arg(long, value_name = "DIR")]
    old_include_dir: Vec<PathBuf>,
    /// Like -I, for the new side alone
    #[arg(long, value_name = "DIR")]
    new_include_dir: Vec<PathBuf>,
}

fn selector() -> impl TypedValueParser<Value = Selector> {
    PossibleValuesParser::new(Selector::all().map(|(_, id)| id)).try_map(|id| id.parse::<Selector>())
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let [old_options, new_options] = [self.old_include_dir, self.new_include_dir].map(|mut include_dirs| {
            include_dirs.extend_from_slice(&self.options.include_dirs);
            InputOptions { include_dirs, ..self.options.clone() }
        });
        let labels = [&self.old, &self.new].map(|side| side.to_string_lossy());
        let mut sides = Vec::new();
        let results = {
            let _spinner = terminal::spinner(format_args!("Reading {} and {}", labels[0], labels[1]));
            side::read_both([(&self.old, &old_options), (&self.new, &new_options)])
        };
        for (result, label) in results.into_iter().zip(&labels) {
            sides.push(result.map_err(|error| match error {
                side::SideError::Description(errors) => {
                    terminal::say(errors.colored().trim_end());
                    anyhow::anyhow!("cannot read {label}, so nothing was compared")
                }
                other => other.into(),
            })?);
        }
        let sides = sides.leak();
        let (old, new) = (&sides[0], &sides[1]);
        let filter = Filter { processors: self.processors, names: self.names };
        let mut report = diff::compare(&old.snapshot, &new.snapshot, &filter)?;

        let limit = if self.all { Some(usize::MAX) } else { self.lines };
        if let (Some(old), Some(new)) = (&old.model, &new.model) {
            report.find_examples([old, new], self.format, limit);
        }
        let mut text = Vec::new();
        report.write(&mut text, self.format, [&labels[0], &labels[1]], limit)?;
        let printed = anstream::stdout().lock().write_all(&text);
        let picked: Vec<&str> = report.picked(&self.fail_on).into_iter().map(|kind| kind.id()).collect();
        // A reader that stops early must not turn findings into success.
        if !picked.is_empty() {
            terminal::say(format_args!("failing on: {}", picked.join(", ")));
            return Ok(Outcome::Findings);
        }
        let unknown = report.not_compared.iter().map(|unknown| unknown.what).collect::<Vec<_>>().join(", ");
        let unanswered = report.unanswered(&self.fail_on);
        anyhow::ensure!(
            self.allow_unknown || unanswered == Breaks::NOTHING,
            "cannot tell whether this breaks {unanswered}, since a side does not know enough; compare two roots or \
            snapshots that have encodings, or pass --allow-unknown"
        );
        if !self.fail_on.is_empty() && !unknown.is_empty() {
            terminal::say(format_args!("warning: passing without a comparison of: {unknown}"));
        }
        Ok(printed.map(|()| Outcome::Success)?)
    }
}
