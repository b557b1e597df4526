//! The finished records, as back ends read them.

/// Makes a handle equal, and hash, by its `$key` alone. Handles of different [`Records`] are not to be compared.
macro_rules! identified_by {
    ($handle:ident, $key:tt) => {
        impl PartialEq for $handle<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.$key == other.$key
            }
        }

        impl Eq for $handle<'_> {}

        impl std::hash::Hash for $handle<'_> {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.$key.hash(state);
            }
        }

        impl std::fmt::Debug for $handle<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

mod class;
mod record;
mod value;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use self::class::{Class, Type, TypeKind};
pub use self::record::{ClassName, Field, FieldName, Key, Record};
pub use self::value::{Bit, Bits, Dag, List, Value, ValueKind};
use crate::source::{File, Found, SearchPath, Source};
use crate::store::{ClassId, DefId, Store, Val};
use crate::{Diagnostic, Diagnostics, Location, Position, Severity};

/// Everything that a TableGen program defines.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) source: Arc<Source>,
    search: SearchPath,
    dumps: Diagnostics,
    by_name: OnceLock<Vec<DefId>>,
    /// For each class, the defs that derive from it, in name order.
    derived: Box<[OnceLock<Vec<DefId>>]>,
}

impl Records {
    pub(crate) fn new(store: Store, source: Arc<Source>, search: SearchPath, dumps: Diagnostics) -> Self {
        let derived = store.classes.iter().map(|_| OnceLock::new()).collect();
        Self { store, source, search, dumps, by_name: OnceLock::new(), derived }
    }

    /// The def called `name`.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.store.find_def(self.store.strings.find(name)).map(|id| Record { records: self, id })
    }

    /// The class called `name`.
    pub fn class(&self, name: &str) -> Option<Class<'_>> {
        self.store.class_names.get(&self.store.strings.find(name)).map(|&id| Class { records: self, id })
    }

    /// All defs, in the byte order of their names.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.handles(self.ids_by_name())
    }

    /// All classes, in the byte order of their names.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Class<'_>> + DoubleEndedIterator + Clone {
        let mut classes: Vec<_> = self.store.class_names.values().map(|&id| Class { records: self, id }).collect();
        classes.sort_unstable_by_key(|class| class.name());
        classes.into_iter()
    }

    /// The defs that derive from the class `name`, in the byte order of their names. None if there is no such class.
    pub fn derived_from<'a>(
        &'a self,
        name: &str,
    ) -> impl ExactSizeIterator<Item = Record<'a>> + DoubleEndedIterator + Clone + use<'a> {
        self.handles(self.class(name).map_or(&[], |class| self.derived_ids(class.id)))
    }

    fn handles<'a>(
        &'a self,
        ids: &'a [DefId],
    ) -> impl ExactSizeIterator<Item = Record<'a>> + DoubleEndedIterator + Clone {
        ids.iter().map(move |&id| Record { records: self, id })
    }

    pub(crate) fn ids_by_name(&self) -> &[DefId] {
        self.by_name.get_or_init(|| self.sorted(self.store.published()))
    }

    fn derived_ids(&self, class: ClassId) -> &[DefId] {
        self.derived[class.0 as usize].get_or_init(|| self.sorted(self.store.defs_of_type(self.store.class(class).ty)))
    }

    fn sorted(&self, ids: impl Iterator<Item = DefId>) -> Vec<DefId> {
        let mut named: Vec<_> = ids.map(|id| (self.store.def_name(id), id)).collect();
        named.sort_unstable_by_key(|&(name, _)| name);
        named.into_iter().map(|(_, id)| id).collect()
    }

    /// One more than the greatest [`Record::id`], to size tables by.
    pub fn id_count(&self) -> usize {
        self.store.defs.len()
    }

    /// The files that were read, the root first, each once. Embedded files and text given directly are left out.
    pub fn files(&self) -> impl Iterator<Item = &Path> + Clone {
        self.source.files.iter().filter(|file| file.on_disk).map(|file| file.path.as_path())
    }

    /// Where an `include` of `relative` in the root file would find it.
    pub fn find_file(&self, relative: impl AsRef<Path>) -> Option<PathBuf> {
        self.open(relative.as_ref()).map(|file| file.path)
    }

    /// The path and text of the file that [`find_file`](Self::find_file) finds, read through the loader's reader.
    pub fn read_file(&self, relative: impl AsRef<Path>) -> Option<(PathBuf, String)> {
        self.open(relative.as_ref()).map(|file| (file.path.clone(), file.text().into()))
    }

    fn open(&self, relative: &Path) -> Option<File> {
        match self.search.open(relative, self.source.files[0].path.parent(), &[]) {
            Ok(Some(Found::New(file))) => Some(file),
            _ => None,
        }
    }

    /// The field name `name`, ready for quick look-ups in these records.
    pub fn key(&self, name: &str) -> Key {
        Key(self.store.strings.find(name))
    }

    /// The value `?`.
    pub fn unset(&self) -> Value<'_> {
        Value { records: self, val: Val::UNSET }
    }

    /// The file, line and column of `location`.
    pub fn position(&self, location: Location) -> Position {
        self.source.position(location)
    }

    /// An error at `location`.
    pub fn error_at(&self, location: Location, message: impl Display) -> Diagnostic {
        self.source.diagnostic(Severity::Error, location, message)
    }

    /// A warning at `location`.
    pub fn warning_at(&self, location: Location, message: impl Display) -> Diagnostic {
        self.source.diagnostic(Severity::Warning, location, message)
    }

    /// What the program's `dump` statements said.
    pub fn dumps(&self) -> &Diagnostics {
        &self.dumps
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Records")
            .field("classes", &self.store.classes.len())
            .field("defs", &self.id_count())
            .finish_non_exhaustive()
    }
}
