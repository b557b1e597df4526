//! Errors on their way up.

use std::fmt::Display;

use super::Evaluator;
use crate::store::{Backtrace, Sym};
use crate::{Diagnostic, Location, Severity, closest_name};

/// Evaluation failed. The reason waits in [`Evaluator::error`], so that results stay small enough for registers.
pub(super) struct Failed(());

pub(super) type Eval<T> = Result<T, Failed>;

/// An error. Values are shared and have no place of their own, so it gains its place and its chain as it unwinds.
#[derive(Default)]
pub(super) struct PendingError {
    /// None if the error follows from one already reported.
    message: Option<String>,
    at: Option<Location>,
    help: Option<String>,
    /// Related places, innermost first.
    notes: Vec<(Location, String)>,
    skipped_notes: usize,
    /// Nothing more may be evaluated.
    pub ends_run: bool,
}

/// A long chain keeps this many places from each end.
const CHAIN_ENDS: usize = 5;

impl PendingError {
    pub fn diagnostic(self, evaluator: &Evaluator, statement: Location) -> Option<Diagnostic> {
        let at = self.at.unwrap_or(statement);
        let mut diagnostic = evaluator.source.diagnostic(Severity::Error, at, self.message?);
        if self.skipped_notes != 0 {
            diagnostic = diagnostic
                .with_note(format_args!("{} places in the middle of the chain are left out", self.skipped_notes));
        }
        diagnostic = self.help.into_iter().fold(diagnostic, Diagnostic::with_help);
        let mut notes = self.notes;
        notes.dedup_by_key(|note| note.0);
        for (place, note) in notes {
            diagnostic =
                if place == at { diagnostic } else { diagnostic.with_related(evaluator.source.note(place, note)) };
        }
        Some(diagnostic)
    }
}

impl Evaluator {
    /// An error whose place the callers know.
    #[cold]
    pub fn fail(&mut self, message: impl Display) -> Failed {
        self.error = PendingError { message: Some(message.to_string()), ..PendingError::default() };
        Failed(())
    }

    #[cold]
    pub fn fail_at(&mut self, at: Location, message: impl Display) -> Failed {
        let failed = self.fail(message);
        self.place(failed, at)
    }

    /// Fails because of an error that is already reported.
    #[cold]
    pub fn fail_quietly(&mut self) -> Failed {
        self.error = PendingError::default();
        Failed(())
    }

    #[cold]
    pub fn end_run(&mut self) -> Failed {
        self.error = PendingError { ends_run: true, ..PendingError::default() };
        Failed(())
    }

    /// Places the error at `at`, unless it has a place.
    #[cold]
    pub fn place(&mut self, failed: Failed, at: Location) -> Failed {
        self.error.at.get_or_insert(at);
        failed
    }

    /// Adds a record's def and each `defm` that led to it. Arguments come from the outermost, so the error goes there.
    #[cold]
    pub fn place_at_record(&mut self, mut failed: Failed, backtrace: Backtrace) -> Failed {
        let frames = self.store.origins.frames(backtrace);
        for (index, frame) in frames.iter().enumerate() {
            failed = self.note(failed, frame.at, if index == 0 { "in this def" } else { "instantiated from here" });
        }
        self.place(failed, frames.last().map(|frame| frame.at).unwrap_or_default())
    }

    #[cold]
    pub fn note(&mut self, failed: Failed, at: Location, note: impl Display) -> Failed {
        if self.error.notes.len() == 2 * CHAIN_ENDS {
            self.error.notes.remove(CHAIN_ENDS);
            self.error.skipped_notes += 1;
        }
        self.error.notes.push((at, note.to_string()));
        failed
    }

    #[cold]
    pub fn help(&mut self, failed: Failed, help: Option<String>) -> Failed {
        self.error.help = help;
        failed
    }

    /// "Did you mean", for the name among `candidates` that is nearest to `name`.
    #[cold]
    pub fn suggestion(&self, name: Sym, candidates: impl IntoIterator<Item = Sym>) -> Option<String> {
        let candidates = candidates.into_iter().map(|candidate| self.store.text(candidate));
        closest_name(self.store.text(name), candidates).map(|near| format!("did you mean `{near}`?"))
    }

    /// Fails with "cannot find", unless the declaration of `name` failed earlier.
    #[cold]
    pub fn not_found(&mut self, what: &str, name: Sym, help: Option<String>) -> Failed {
        if self.failed_names.contains(&name) {
            return self.fail_quietly();
        }
        let failed = self.fail(format!("cannot find {what} `{:.200}`", self.store.text(name)));
        self.help(failed, help)
    }

    /// Runs `work`. If it fails, the working space is put back as it was, so that evaluation can go on.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        let (items, bindings, fields) = (self.items.len(), self.bindings.len(), self.field_results.len());
        let result = work(self);
        if result.is_err() {
            self.items.truncate(items);
            self.bindings.truncate(bindings);
            self.field_results.truncate(fields);
        }
        result
    }
}
