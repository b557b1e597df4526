//! A table while it is filled: each row once, with what the emitter needs to name it.

use std::{hash::Hash, ops::Index};

use indexmap::{
    IndexMap,
    map::{self, MutableKeys},
};
use isa_runtime::{self as rt, MAX_ROWS, TEXT_PADDING};
use rustc_hash::FxBuildHasher;

use super::LimitError;

/// A row with its string and its list.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Entry<R, I = ()> {
    pub row: R,
    pub text: String,
    pub items: Vec<I>,
}

impl<R, I> Entry<R, I> {
    pub fn new(row: R) -> Self {
        Self { row, text: String::new(), items: Vec::new() }
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { text: text.to_owned(), ..self }
    }

    pub fn with_items(self, items: Vec<I>) -> Self {
        Self { items, ..self }
    }
}

/// A bit for each generation. All bits stand for a row that is always compiled.
pub(crate) type Users = u64;

/// Who needs a row. The first form to do so tells it from other rows with the same stem.
#[derive(Clone, Copy)]
pub(crate) struct User {
    pub banks: Users,
    pub opcode: usize,
    pub bank: Option<u8>,
}

impl User {
    pub const EVERY: Self = Self { banks: Users::MAX, opcode: 0, bank: None };
}

/// What a row is called, and who needs it.
pub(crate) struct Label {
    /// Some words about its content, which other rows may have too.
    pub stem: String,
    pub user: User,
    /// Whether generated code should list it after the others.
    pub is_late: bool,
}

/// Rows in the order of their first use.
pub(crate) struct Rows<R, I = ()>(IndexMap<Entry<R, I>, Label, FxBuildHasher>);

impl<R, I> Default for Rows<R, I> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<R: Hash + Eq, I: Hash + Eq> Rows<R, I> {
    /// The identifier of `entry`, which is added if it is new.
    pub fn intern(
        &mut self,
        user: User,
        entry: Entry<R, I>,
        stem: impl FnOnce() -> String,
    ) -> Result<rt::Id<R>, LimitError> {
        let entry = self.0.entry(entry);
        let index = entry.index();
        match entry {
            map::Entry::Occupied(mut known) => known.get_mut().user.banks |= user.banks,
            map::Entry::Vacant(_) if index >= MAX_ROWS => {
                let kind = std::any::type_name::<R>().rsplit(':').next().unwrap_or_default();
                return Err(LimitError(format!(
                    "the tables can have at most {MAX_ROWS} different rows of the kind `{kind}`"
                )));
            }
            map::Entry::Vacant(free) => drop(free.insert(Label { stem: stem(), user, is_late: false })),
        }
        Ok(rt::Id::new(index))
    }

    /// Has generated code list a row after the others.
    pub fn postpone(&mut self, id: rt::Id<R>) {
        self.0[id.index()].is_late = true;
    }

    /// Changes a row in place. It is then no longer found by [`intern`](Self::intern).
    pub fn entry_mut(&mut self, id: rt::Id<R>) -> &mut Entry<R, I> {
        self.0.get_index_mut2(id.index()).expect("identifiers come from this table").0
    }
}

impl<R, I> Rows<R, I> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = rt::Id<R>> + use<R, I> {
        (0..self.len()).map(rt::Id::new)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Label, &Entry<R, I>)> {
        self.0.iter().map(|(entry, label)| (label, entry))
    }

    pub fn label(&self, id: rt::Id<R>) -> &Label {
        &self.0[id.index()]
    }

    /// The rows alone.
    pub fn to_vec(&self) -> Vec<R>
    where
        R: Clone,
    {
        self.0.keys().map(|entry| entry.row.clone()).collect()
    }

    /// The table as the run time takes it, for the life of the process.
    pub fn leak(&self) -> rt::Table<R, I>
    where
        R: Clone,
        I: Clone,
    {
        let items: Vec<I> = self.0.keys().flat_map(|entry| entry.items.iter().cloned()).collect();
        let strings = leak_strings(self.0.keys().map(|entry| &*entry.text));
        rt::Table {
            rows: self.to_vec().leak(),
            strings,
            bytes: strings.text.as_bytes(),
            items: items.leak(),
            bounds: leak_bounds(self.0.keys().map(|entry| entry.items.len())),
        }
    }
}

impl<R, I> Index<rt::Id<R>> for Rows<R, I> {
    type Output = Entry<R, I>;

    fn index(&self, id: rt::Id<R>) -> &Entry<R, I> {
        self.0.get_index(id.index()).expect("identifiers come from this table").0
    }
}

pub(super) fn leak_strings<'a>(strings: impl Iterator<Item = &'a str> + Clone) -> rt::Strings {
    let text = strings.clone().collect::<String>() + TEXT_PADDING;
    rt::Strings { text: Box::leak(Box::new(&*text.leak())), bounds: leak_bounds(strings.map(str::len)) }
}

fn leak_bounds(lengths: impl Iterator<Item = usize> + Clone) -> rt::Bounds {
    let (low, high) = rt::Bounds::lengths(lengths.clone().count(), lengths.clone().sum());
    let (low, high, mut end) = (vec![0; low].leak(), vec![0; high].leak(), 0);
    for (index, len) in lengths.enumerate() {
        end += len;
        rt::Bounds::set(low, high, index, end);
    }
    rt::Bounds { low, high }
}
