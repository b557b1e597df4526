//! Tables whose rows name each other by small identifiers.
//!
//! The methods are always inlined. The optimiser then sees which tables of a constant are used, and the linker drops
//! the others.

use core::{fmt, hash, marker::PhantomData, num::NonZeroU16};

/// The most rows that identifiers can tell apart.
pub const MAX_ROWS: usize = u16::MAX as usize;

/// The strings of a [`Table`] end with this, so that the printer can copy short strings in one piece.
pub const TEXT_PADDING: &str = "                                ";

/// Stops at an index that a table has no row for. One such call takes less code than a check of bounds does.
#[cold]
#[inline(never)]
pub const fn out_of_table() -> ! {
    panic!("the tables name a row that they lack")
}

/// The part of `all` from `start` to `end`.
#[inline(always)]
const fn part<T>(all: &[T], (start, end): (usize, usize)) -> &[T] {
    if start <= end && end <= all.len() { all.split_at(end).0.split_at(start).1 } else { out_of_table() }
}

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

    /// One more than the position, which takes no arithmetic.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.0.get() as usize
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

/// Where things that lie end to end start, then where the last one ends.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The low 16 bits of each. It may be empty if every thing is.
    pub low: &'static [u16],
    /// Their high bits. It is empty if they are all zero, as they mostly are.
    pub high: &'static [u16],
}

impl Bounds {
    /// The lengths of `low` and `high` for `count` things whose lengths add up to `total`.
    pub const fn lengths(count: usize, total: usize) -> (usize, usize) {
        (if total == 0 { 0 } else { count + 1 }, if total >> u16::BITS == 0 { 0 } else { count + 1 })
    }

    /// Says that the thing at `index` ends at `end`.
    pub const fn set(low: &mut [u16], high: &mut [u16], index: usize, end: usize) {
        if end != 0 {
            low[index + 1] = end as u16;
        }
        if end >> u16::BITS != 0 {
            high[index + 1] = (end >> u16::BITS) as u16;
        }
    }

    /// Where the thing at `index` starts and ends.
    #[inline(always)]
    #[allow(clippy::comparison_to_empty, reason = "rustc evaluates a pattern sooner than a call")]
    pub const fn range(&self, index: usize) -> (usize, usize) {
        if index + 1 >= self.low.len() {
            return (0, 0);
        }
        let (start, end) = (self.low[index] as usize, self.low[index + 1] as usize);
        if let [] = self.high {
            return (start, end);
        }
        (start | (self.high[index] as usize) << u16::BITS, end | (self.high[index + 1] as usize) << u16::BITS)
    }
}

/// Strings, end to end. A table of `&str` would cost 40 bytes for each, and time at start-up.
#[derive(Clone, Copy)]
pub struct Strings {
    /// All of them. A constant that held the text itself would put a copy in each crate that uses it.
    pub text: &'static &'static str,
    /// Where each lies.
    pub bounds: Bounds,
}

impl Strings {
    /// The string at `index`.
    #[inline(always)]
    pub const fn get(&self, index: usize) -> &'static str {
        const fn substring(text: &str, (start, end): (usize, usize)) -> &str {
            text.split_at(end).0.split_at(start).1
        }
        substring(self.text, self.bounds.range(index))
    }

    /// The bytes of the string at `index`.
    #[inline(always)]
    pub const fn bytes(&self, index: usize) -> &'static [u8] {
        part(self.text.as_bytes(), self.bounds.range(index))
    }

    /// `N` bytes that start with the string at `index`, and its length, unless it is longer or too near the end.
    #[inline(always)]
    pub fn padded<const N: usize>(&self, index: usize) -> Option<(&'static [u8; N], usize)> {
        padded(self.text.as_bytes(), self.bounds.range(index))
    }
}

#[inline(always)]
fn padded<const N: usize>(all: &[u8], (start, end): (usize, usize)) -> Option<(&[u8; N], usize)> {
    let len = end.wrapping_sub(start);
    Some((all.get(start..start + N)?.first_chunk()?, (len <= N).then_some(len)?))
}

/// Rows, each with a string and a list of items, either of which may be empty.
pub struct Table<R: 'static, I: 'static = ()> {
    /// The rows.
    pub rows: &'static [R],
    /// The string of each.
    pub strings: Strings,
    /// The text of those strings. The optimiser knows where this lies and how long it is.
    pub bytes: &'static [u8],
    /// Their lists, end to end.
    pub items: &'static [I],
    /// Where each list lies.
    pub bounds: Bounds,
}

impl<R, I> Table<R, I> {
    /// A row.
    #[inline(always)]
    pub const fn row(&self, id: Id<R>) -> &'static R {
        if id.index() < self.rows.len() { &self.rows[id.index()] } else { out_of_table() }
    }

    /// A row, if `id` names one. One comparison tells.
    #[inline(always)]
    pub fn get(&self, id: Option<Id<R>>) -> Option<&'static R> {
        self.rows.get(id.map_or(0, Id::number).wrapping_sub(1))
    }

    /// The bytes of a row's string.
    #[inline(always)]
    pub const fn spelling(&self, id: Id<R>) -> &'static [u8] {
        part(self.bytes, self.strings.bounds.range(id.index()))
    }

    /// `N` bytes that start with a row's string, and its length, unless it is longer.
    #[inline(always)]
    pub fn padded<const N: usize>(&self, id: Id<R>) -> Option<(&'static [u8; N], usize)> {
        padded(self.bytes, self.strings.bounds.range(id.index()))
    }

    /// The string of a row.
    #[inline(always)]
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
        part(self.items, self.bounds.range(index))
    }
}

/// Runs `body` with each item in the list of the row at `index`. Making a slice of them would take rustc as long as
/// hundreds of statements do.
#[allow(unused_macros, reason = "only encodings have derived tables")]
macro_rules! each_item {
    ($item:pat in $table:expr, $index:expr, $body:block) => {{
        let (mut next, end) = $table.bounds.range($index);
        while next < end {
            let $item = $table.items[next];
            next += 1;
            $body
        }
    }};
}

pub(crate) use each_item;

/// The sum of `lengths`.
pub const fn total(mut lengths: &[usize]) -> usize {
    let mut sum = 0;
    while let [first, rest @ ..] = lengths {
        (sum, lengths) = (sum + *first, rest);
    }
    sum
}

/// The two parts of the [`Bounds`] of these strings.
pub const fn bounds<const LOW: usize, const HIGH: usize>(mut parts: &[&str]) -> ([u16; LOW], [u16; HIGH]) {
    let (mut low, mut high, mut index, mut end) = ([0; LOW], [0; HIGH], 0, 0);
    while let ([first, rest @ ..], 1..) = (parts, LOW) {
        end += first.len();
        Bounds::set(&mut low, &mut high, index, end);
        (parts, index) = (rest, index + 1);
    }
    (low, high)
}
