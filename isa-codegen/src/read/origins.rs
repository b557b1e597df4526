//! Turns source locations into the model's [`Origin`]s.

use indexmap::IndexSet;
use isa_dsl::{Location, Record, Records};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::Origin;

/// Numbers the files that origins point into.
pub(crate) struct Origins<'a> {
    records: &'a Records,
    files: IndexSet<String, FxBuildHasher>,
    known: FxHashMap<Location, Origin>,
}

impl<'a> Origins<'a> {
    pub fn new(records: &'a Records) -> Self {
        Self { records, files: IndexSet::default(), known: FxHashMap::default() }
    }

    /// The origin of `location`.
    pub fn at(&mut self, location: Location) -> Origin {
        *self.known.entry(location).or_insert_with(|| {
            let position = self.records.position(location);
            Origin {
                file: self.files.insert_full(position.file.display().to_string()).0 as u32,
                line: position.line as u32,
            }
        })
    }

    /// The line that a person wrote to get `record`: its `def`, or the outermost `defm`.
    pub fn of(&mut self, record: Record) -> Origin {
        self.at(record.locations().last().unwrap_or(record.location()))
    }

    /// The path of the file that `origin` points into.
    pub fn file(&self, origin: Origin) -> &str {
        &self.files[origin.file as usize]
    }

    /// The value of [`Isa::files`](crate::model::Isa::files).
    pub fn into_files(self) -> Vec<String> {
        self.files.into_iter().collect()
    }
}
