//! Limits a comparison to some processors or names.

use wildmatch::WildMatch;

use crate::snapshot::{Form, Instruction, Snapshot};

/// What to compare. An empty list sets no limit.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only the instructions and forms that one of these processors has.
    pub processors: Vec<String>,
    /// Only the instructions whose name or mnemonic matches one of these, with `*` and `?`, in any case.
    pub names: Vec<String>,
}

/// Why a filter cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FilterError {
    /// Neither side has the processor.
    #[error("neither side has a processor called `{0}`")]
    UnknownProcessor(String),
    /// A side has no encodings.
    #[error("cannot filter by processor: a side does not say which processors have an instruction")]
    NoAvailability,
    /// The pattern matches nothing.
    #[error("no instruction on either side matches `{0}`; `*` stands for any text")]
    NoMatch(String),
}

/// A filter, checked against both sides.
pub(super) struct Scope {
    processors: Vec<String>,
    patterns: Vec<WildMatch>,
}

impl Filter {
    pub(super) fn resolve(&self, old: &Snapshot, new: &Snapshot) -> Result<Scope, FilterError> {
        let instructions = || old.instructions.iter().chain(&new.instructions);
        if !self.processors.is_empty() && instructions().any(|instruction| instruction.forms.is_none()) {
            return Err(FilterError::NoAvailability);
        }
        let mut scope = Scope { processors: Vec::new(), patterns: Vec::new() };
        for name in &self.processors {
            let known = [new, old].into_iter().flat_map(|side| side.processors.iter().flatten());
            let mut found =
                known.filter(|processor| processor.name == *name || processor.aliases.contains(name)).peekable();
            found.peek().ok_or_else(|| FilterError::UnknownProcessor(name.clone()))?;
            scope.processors.extend(found.map(|processor| processor.name.clone()));
        }
        for name in &self.names {
            let pattern = WildMatch::new_case_insensitive(name);
            if !instructions().any(|instruction| matches(&pattern, instruction)) {
                return Err(FilterError::NoMatch(name.clone()));
            }
            scope.patterns.push(pattern);
        }
        Ok(scope)
    }
}

fn matches(pattern: &WildMatch, instruction: &Instruction) -> bool {
    pattern.matches(&instruction.name) || instruction.spellings().any(|spelling| pattern.matches(spelling))
}

impl Scope {
    pub fn covers(&self, instruction: &Instruction) -> bool {
        (self.patterns.is_empty() || self.patterns.iter().any(|pattern| matches(pattern, instruction)))
            && (self.processors.is_empty() || instruction.known_forms().iter().any(|form| self.covers_form(form)))
    }

    fn covers_form(&self, form: &Form) -> bool {
        form.processors.iter().any(|name| self.processors.contains(name))
    }

    pub fn allows_processor(&self, name: &str) -> bool {
        self.processors.is_empty() || self.processors.iter().any(|chosen| chosen == name)
    }

    pub fn has_all_processors(&self) -> bool {
        self.processors.is_empty()
    }

    pub fn has_all_names(&self) -> bool {
        self.patterns.is_empty()
    }
}
