//! Tables whose rows name each other by small identifiers.

use core::{fmt, hash, marker::PhantomData, num::NonZeroU16};

/// The most rows that identifiers can tell apart.
pub const MAX_ROWS: usize = u16::MAX as usize;

/// The strings of a [`Table`] end with this, so that the printer can copy short strings in one piece.
pub const TEXT_PADDING: &str = "                                ";

/// Names a row of type `R`. With `Option` around it, it still takes two bytes.
pub struct Id<R>(NonZeroU16, PhantomData<fn() -> R>);

impl<R> Id<R> {
    /// The row at `index`.
    ///
    /// # Panics
    /// If `index` is not below [`MAX_ROWS`].
    pub const fn new(index: usize) -> Self {
        match NonZeroU16::new((index as u16).wrapping_add(1)) {
            Some(number) if index < MAX_ROWS => Self(number, PhantomData),
            _ => panic!("a table has too many rows"),
        }
    }

    /// The position in the table.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

// Derives would demand these traits of `R` too.
impl<R> Clone for Id<R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Id<R> {}

impl<R> PartialEq for Id<R> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R> Eq for Id<R> {}

impl<R> hash::Hash for Id<R> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_u16(self.0.get());
    }
}

impl<R> fmt::Debug for Id<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// Strings, end to end. A table of `&str` would cost 40 bytes for each, and time at start-up.
#[derive(Clone, Copy)]
pub struct Strings {
    /// All of them. A constant that held the text itself would put a copy in each crate that uses it.
    pub text: &'static &'static str,
    /// Where each starts, then where the last one ends. It may be empty if every string is.
    pub bounds: &'static [u32],
}

impl Strings {
    /// The string at `index`.
    #[inline]
    pub const fn get(&self, index: usize) -> &'static str {
        let (start, end) = range(self.bounds, index);
        self.text.split_at(end).0.split_at(start).1
    }

    /// The bytes of the string at `index`.
    #[inline(always)]
    pub const fn bytes(&self, index: usize) -> &'static [u8] {
        let (bytes, len) = self.padded(index);
        bytes.split_at(len).0
    }

    /// The string at `index` with all that follows it, and its own length.
    #[inline(always)]
    pub const fn padded(&self, index: usize) -> (&'static [u8], usize) {
        let (start, end) = range(self.bounds, index);
        (self.text.as_bytes().split_at(start).1, end - start)
    }
}

/// Rows, each with a string and a list of items, either of which may be empty.
pub struct Table<R: 'static, I: 'static = ()> {
    /// The rows.
    pub rows: &'static [R],
    /// The string of each.
    pub strings: Strings,
    /// Their lists, end to end.
    pub items: &'static [I],
    /// Where each list starts, then where the last one ends. It may be empty if every list is.
    pub bounds: &'static [u32],
}

impl<R, I> Table<R, I> {
    /// A row.
    #[inline(always)]
    pub const fn row(&self, id: Id<R>) -> &'static R {
        &self.rows[id.index()]
    }

    /// The string of a row.
    #[inline]
    pub const fn text(&self, id: Id<R>) -> &'static str {
        self.strings.get(id.index())
    }

    /// The list of a row.
    #[inline(always)]
    pub const fn list(&self, id: Id<R>) -> &'static [I] {
        self.list_at(id.index())
    }

    /// The list of the row at `index`.
    #[inline(always)]
    pub const fn list_at(&self, index: usize) -> &'static [I] {
        let (start, end) = range(self.bounds, index);
        self.items.split_at(end).0.split_at(start).1
    }
}

#[inline(always)]
const fn range(bounds: &[u32], index: usize) -> (usize, usize) {
    if index + 1 < bounds.len() { (bounds[index] as usize, bounds[index + 1] as usize) } else { (0, 0) }
}

/// Where strings of these lengths start if they lie end to end. `N` is one more than their number.
pub const fn bounds<const N: usize>(lengths: &[usize]) -> [u32; N] {
    let (mut bounds, mut index) = ([0; N], 1);
    while index < N {
        bounds[index] = bounds[index - 1] + lengths[index - 1] as u32;
        index += 1;
    }
    bounds
}
