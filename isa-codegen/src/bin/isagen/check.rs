//! `isagen check`.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use isa_codegen::{
    Input, Loaded,
    accelerate::{Pass, accelerate},
    lint::{self, Finding, Lint},
    lower::lower,
    round_trip::Effort,
};

use crate::{Outcome, terminal};

/// How many warnings of one kind are shown without `--all`.
const SHOWN: usize = 10;
const ANY: &str = "any";

/// Report the errors that `gen` would, try the text of every form, and warn of likely slips
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Exit with 3 if there is a warning of these kinds
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kinds())]
    fail_on: Vec<Option<Lint>>,
    /// Show every warning, not only the first of each kind
    #[arg(long)]
    all: bool,
}

/// `None` stands for any warning.
fn kinds() -> impl TypedValueParser<Value = Option<Lint>> {
    let ids = [ANY].into_iter().chain(Lint::ALL.iter().map(|lint| lint.id()));
    PossibleValuesParser::new(ids).map(|id| Lint::ALL.iter().copied().find(|lint| lint.id() == id))
}

/// What an LLVM back end leaves open is a list to read, not a line to change, so it gets no excerpt.
fn report(loaded: &Loaded, finding: &Finding) {
    let warning = loaded.warning(finding);
    match warning.position().filter(|_| matches!(finding.lint, Lint::Tie | Lint::RawOperand)) {
        Some(position) => terminal::say(format_args!("{position}: warning: {}", warning.message())),
        None => terminal::report(&warning),
    }
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let loaded = terminal::load(&self.input)?;
        let (findings, unchecked) = {
            let _spinner = terminal::spinner(format_args!("Checking {} opcodes", loaded.isa.opcodes.len()));
            // Only making the tables shows whether they can hold the description.
            accelerate(&mut lower(&loaded.isa)?, &Pass::ALL)?;
            (lint::all(&loaded.isa), loaded.check_text(Effort::Thorough)?)
        };
        unchecked.iter().for_each(terminal::report);
        let mut counts = Vec::new();
        for group in findings.chunk_by(|a, b| a.lint == b.lint) {
            let lint = group[0].lint;
            let (id, shown) = (lint.id(), if self.all || lint == Lint::RawOperand { group.len() } else { SHOWN });
            group.iter().take(shown).for_each(|finding| report(&loaded, finding));
            if group.len() > shown {
                terminal::say(format_args!("note: {} more of kind {id}; --all shows them", group.len() - shown));
            }
            counts.push(format!("{} {id}", group.len()));
        }
        let others = loaded.warnings.len() + unchecked.iter().len();
        counts.extend((others > 0).then(|| format!("{others} other")));
        let warnings =
            if counts.is_empty() { "no warnings".to_owned() } else { format!("warnings: {}", counts.join(", ")) };
        terminal::say(format_args!(
            "{}: {} instructions, no errors, {warnings}",
            loaded.isa.name,
            loaded.isa.opcodes.len()
        ));

        let fails =
            |kind: &Option<Lint>| kind.map_or(!counts.is_empty(), |kind| findings.iter().any(|it| it.lint == kind));
        Ok(if self.fail_on.iter().any(fails) { Outcome::Findings } else { Outcome::Success })
    }
}
