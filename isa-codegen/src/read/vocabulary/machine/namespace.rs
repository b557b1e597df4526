//! Refuses a spelling that two definitions claim, since only one of them could be reached by it.

use isa_dsl::Record;
use rustc_hash::FxHashMap;

use crate::read::Result;

/// The spellings of one kind of thing.
pub(crate) struct Namespace<'a> {
    /// The kind, with its article.
    what: &'static str,
    owners: FxHashMap<String, Record<'a>>,
    ignores_case: bool,
}

impl<'a> Namespace<'a> {
    pub fn new(what: &'static str) -> Self {
        Self { what, owners: FxHashMap::default(), ignores_case: false }
    }

    /// Takes spellings that differ only in case for one, if `ignores_case`.
    pub fn ignoring_case(self, ignores_case: bool) -> Self {
        Self { ignores_case, ..self }
    }

    /// Gives `spelling` to `record`.
    pub fn claim(&mut self, record: Record<'a>, spelling: &'a str) -> Result<String> {
        let key = if self.ignores_case { spelling.to_ascii_lowercase() } else { spelling.to_owned() };
        match self.owners.insert(key, record) {
            None => Ok(spelling.to_owned()),
            Some(first) => Err(record
                .error(format!("there is already {} called `{spelling}`", self.what))
                .with_related(first.error("it is defined here"))),
        }
    }

    /// Gives `record` each string of its list `field`.
    pub fn claim_all(&mut self, record: Record<'a>, field: &str) -> Result<Vec<String>> {
        record.strings(field)?.into_iter().map(|spelling| self.claim(record, spelling)).collect()
    }
}
