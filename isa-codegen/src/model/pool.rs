//! Typed indices, and tables that store equal values once.

use std::{cmp::Ordering, fmt, hash::Hash, hash::Hasher, marker::PhantomData, ops::Index};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The position of a `T` in its table.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// The identifier of the item at `index`.
    pub const fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    /// The position in the table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// Derives would demand these traits of `T` too.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T> Index<Id<T>> for Vec<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self[id.index()]
    }
}

/// A table in order of first insertion, in which equal values share an [`Id`].
#[derive(Clone, Debug)]
pub struct Pool<T>(IndexSet<T, FxBuildHasher>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq> Pool<T> {
    /// The identifier of `value`, which is added if it is new.
    pub fn intern(&mut self, value: T) -> Id<T> {
        Id::new(self.0.insert_full(value).0)
    }
}

impl<T> Pool<T> {
    /// The number of distinct values.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the table holds nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The values, in the order of their identifiers.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.0.iter()
    }
}

impl<T> Index<Id<T>> for Pool<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}
