//! Tables of fixed-size rows, stored as bytes.

/// A value with a fixed, little-endian layout.
pub trait Row: Copy {
    /// Its size in bytes.
    const SIZE: usize;

    /// An array of that many bytes.
    type Bytes: AsRef<[u8]> + 'static;

    /// Reads it from the start of `bytes`.
    fn read(bytes: &[u8]) -> Self;

    /// Appends it to `out`.
    #[allow(dead_code, reason = "only the compiler writes rows")]
    fn write(&self, out: &mut dyn FnMut(&[u8]));
}

macro_rules! integer_rows {
    ($($integer:ty),*) => {$(
        impl Row for $integer {
            const SIZE: usize = size_of::<Self>();
            type Bytes = [u8; size_of::<Self>()];

            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                bytes.first_chunk().map_or(0, |chunk| Self::from_le_bytes(*chunk))
            }

            fn write(&self, out: &mut dyn FnMut(&[u8])) {
                out(&self.to_le_bytes());
            }
        }
    )*};
}

integer_rows!(u8, u16, u32, u64, i8, i32, i64);

macro_rules! array_rows {
    ($([$item:ty; $count:literal]),*) => {$(
        impl Row for [$item; $count] {
            const SIZE: usize = <$item>::SIZE * $count;
            type Bytes = [u8; <$item>::SIZE * $count];

            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                let mut items = Self::default();
                for (index, item) in items.iter_mut().enumerate() {
                    *item = <$item>::read(&bytes[index * <$item>::SIZE..]);
                }
                items
            }

            fn write(&self, out: &mut dyn FnMut(&[u8])) {
                self.iter().for_each(|item| item.write(out));
            }
        }
    )*};
}

array_rows!([u8; 2], [u8; 4], [u64; 2]);

/// Declares structs whose fields are stored one after the other.
macro_rules! rows {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name { $($(#[$field_doc])* pub $field: $kind,)* }

        impl Row for $name {
            const SIZE: usize = 0 $(+ <$kind>::SIZE)*;
            type Bytes = [u8; 0 $(+ <$kind>::SIZE)*];

            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                let mut end = 0;
                Self { $($field: {
                    end += <$kind>::SIZE;
                    <$kind>::read(&bytes[end - <$kind>::SIZE..])
                },)* }
            }

            fn write(&self, out: &mut dyn FnMut(&[u8])) {
                $(self.$field.write(out);)*
            }
        }
    )*};
}

pub(crate) use {array_rows, rows};

/// Rows, end to end.
pub struct Table<R: Row>(&'static [R::Bytes]);

impl<R: Row> Clone for Table<R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<R: Row<Bytes = [u8; N]>, const N: usize> Table<R> {
    /// The table that `bytes` hold.
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }
}

impl<R: Row> Table<R> {
    /// The row at `index`.
    #[inline(always)]
    pub fn get(&self, index: impl Into<u32>) -> R {
        R::read(self.0[index.into() as usize].as_ref())
    }

    /// The row at `index`, if there is one. Where that is certain, this is still the cheaper check.
    #[inline(always)]
    pub fn try_get(&self, index: impl Into<u32>) -> Option<R> {
        self.bytes(index).map(R::read)
    }

    /// The bytes of the row at `index`, if there is one.
    #[inline(always)]
    pub fn bytes(&self, index: impl Into<u32>) -> Option<&'static [u8]> {
        Some(self.0.get(index.into() as usize)?.as_ref())
    }

    /// The bytes of `N` rows from `start`, which can be indexed without a check.
    pub fn chunk<const N: usize>(&self, start: u32) -> Option<&'static [R::Bytes; N]> {
        self.0.get(start as usize..)?.first_chunk()
    }

    /// The rows in `range`.
    #[inline(always)]
    pub fn slice(&self, range: Range) -> Rows<R> {
        Rows(self.0[range.start()..range.start() + range.len()].iter())
    }

    /// Every row.
    pub fn iter(&self) -> Rows<R> {
        Rows(self.0.iter())
    }
}

/// `bytes`, then zeros.
pub const fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut all = [0; N];
    all.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    all
}

/// An iterator over rows.
pub struct Rows<R: Row>(core::slice::Iter<'static, R::Bytes>);

impl<R: Row> Clone for Rows<R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Row> Rows<R> {
    /// The bytes of the next row.
    #[inline(always)]
    pub fn next_bytes(&mut self) -> Option<&'static [u8]> {
        Some(self.0.next()?.as_ref())
    }
}

impl<R: Row> Iterator for Rows<R> {
    type Item = R;

    #[inline(always)]
    fn next(&mut self) -> Option<R> {
        self.next_bytes().map(R::read)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<R> {
        Some(R::read(self.0.nth(skipped)?.as_ref()))
    }
}

impl<R: Row> ExactSizeIterator for Rows<R> {}

rows! {
    /// Consecutive rows of a table, or bytes of a string.
    struct Range {
        packed: u32,
    }
}

impl Range {
    /// The bits of `packed` that hold the length.
    pub const LENGTH_BITS: u32 = 11;

    /// The first item.
    #[inline(always)]
    pub fn start(self) -> usize {
        (self.packed >> Self::LENGTH_BITS) as usize
    }

    /// The number of items.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.packed as usize & ((1 << Self::LENGTH_BITS) - 1)
    }
}
