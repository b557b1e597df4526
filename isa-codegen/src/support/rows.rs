//! The layout of the codec's tables. The compiler writes rows with the same definitions that read them.

use core::marker::PhantomData;

/// A value with a fixed, little-endian layout.
pub trait Row: Copy {
    /// Its size in bytes.
    const SIZE: usize;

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

integer_rows!(u8, u16, u32, u64, i32, i64);

impl<R: Row, const N: usize> Row for [R; N] {
    const SIZE: usize = R::SIZE * N;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        let mut items = [R::read(bytes); N];
        for (index, item) in items.iter_mut().enumerate() {
            *item = R::read(&bytes[index * R::SIZE..]);
        }
        items
    }

    fn write(&self, out: &mut dyn FnMut(&[u8])) {
        self.iter().for_each(|item| item.write(out));
    }
}

/// Declares structs whose fields are stored one after the other.
macro_rules! rows {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name { $($(#[$field_doc])* pub $field: $kind,)* }

        impl Row for $name {
            const SIZE: usize = 0 $(+ <$kind>::SIZE)*;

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

#[allow(unused_imports, reason = "only the text layer declares more rows")]
pub(crate) use rows;

/// Rows, end to end.
pub struct Table<R>(&'static [u8], PhantomData<R>);

impl<R: Row> Table<R> {
    /// The table that `bytes` hold.
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self(bytes, PhantomData)
    }

    /// The row at `index`.
    #[inline(always)]
    pub fn get(&self, index: impl Into<u32>) -> R {
        let start = index.into() as usize * R::SIZE;
        R::read(&self.0[start..start + R::SIZE])
    }

    /// The rows in `range`.
    #[inline(always)]
    pub fn slice(&self, range: Range) -> Rows<R> {
        let start = range.start() * R::SIZE;
        Rows(&self.0[start..start + range.len() * R::SIZE], PhantomData)
    }

    /// Every row.
    pub fn iter(&self) -> Rows<R> {
        Rows(self.0, PhantomData)
    }
}

/// An iterator over rows.
#[derive(Clone)]
pub struct Rows<R>(&'static [u8], PhantomData<R>);

impl<R: Row> Iterator for Rows<R> {
    type Item = R;

    #[inline(always)]
    fn next(&mut self) -> Option<R> {
        let (row, rest) = self.0.split_at_checked(R::SIZE)?;
        self.0 = rest;
        Some(R::read(row))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() / R::SIZE, Some(self.0.len() / R::SIZE))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<R> {
        self.0 = self.0.get(skipped.saturating_mul(R::SIZE)..).unwrap_or_default();
        self.next()
    }
}

impl<R: Row> ExactSizeIterator for Rows<R> {}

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

/// Ends a list of candidate forms.
pub const NO_FORM: u16 = u16::MAX;

/// An entry of the decision tree: a leaf, which points at its candidates, or a test of some bits of one word.
pub mod node {
    /// Set in a test.
    pub const TEST: u32 = 1 << 31;
    /// Where a test keeps the position of its lowest bit.
    pub const POSITION_SHIFT: u32 = 23;
    /// Where a test keeps its number of bits. Below that is the index of its first entry, in steps of two.
    pub const LEN_SHIFT: u32 = 19;
}

/// What a glance at a few bits says about an instruction's operands. Verdicts combine with `|`.
pub mod verdict {
    /// An operand is invalid.
    pub const INVALID: u8 = 1;
    /// Only reading every operand can tell.
    pub const UNSURE: u8 = 2;
    /// The size of the trailing literal, if at most one of these is set.
    pub const LITERAL: u8 = 4 | 8;
    /// How many bits a glance takes in.
    pub const WINDOW: u8 = 9;
}

/// The parts of an operand's tag.
pub mod tag {
    /// The bits that say what kind of value it is.
    pub const KIND: u32 = 0x7f;
    pub const INVALID: u32 = 0;
    pub const ABSENT: u32 = 1;
    pub const RAW: u32 = 2;
    pub const INT: u32 = 3;
    pub const FLOAT: u32 = 4;
    pub const LITERAL: u32 = 5;
    pub const REG: u32 = 6;
    pub const KEYWORD: u32 = 7;
    pub const OPERATION: u32 = 8;
    /// The register count is a minimum.
    pub const AT_LEAST: u32 = 0x80;
    pub const FILE_SHIFT: u32 = 8;
    pub const COUNT_SHIFT: u32 = 16;
    pub const MODIFIER_SHIFT: u32 = 24;
}

/// The operators of a condition on features, which is stored in prefix order. Smaller numbers are features.
pub mod formula {
    pub const NOT: u16 = 0xfffd;
    /// Followed by the number of parts.
    pub const ALL: u16 = 0xfffe;
    /// Followed by the number of parts.
    pub const ANY: u16 = 0xffff;
}

/// How an operand's registers are accessed: one of these, or `WHEN` plus the index of an expression.
pub mod access {
    pub const NEVER: u16 = 0;
    pub const ALWAYS: u16 = 1;
    pub const WHEN: u16 = 2;
}

rows! {
    /// Consecutive rows of a table, or bytes of a string.
    struct Range {
        packed: u32,
    }

    /// One encoding.
    struct FormRow {
        /// The first eight bytes, before operands are stored.
        head: u64,
        matcher: u16,
        availability: u16,
        shape: u16,
        /// An index into the bank's mnemonics.
        mnemonic: u16,
    }

    /// All that decoding needs to accept or reject most instructions of a shape.
    struct MatcherRow {
        /// The fixed bits of the first sixteen bytes.
        masks: [u64; 2],
        /// The values of the second eight.
        second: u64,
        /// The verdict that holds whatever the bits are.
        verdict: u8,
        size: u8,
        /// Where each glance starts, and which of the bank's verdict tables it indexes.
        glance_positions: [u8; 4],
        glance_tables: [u16; 4],
    }

    /// The rest of a shape.
    struct ShapeRow {
        /// A list of slots.
        operands: Range,
        /// A list of rules.
        rules: Range,
        /// Whether the type of some operand is selected.
        selects: u8,
        /// The fixed bits of the last eight bytes, and their values.
        third_mask: u64,
        third: u64,
        /// Lists of registers, each followed by its access.
        uses: Range,
        defs: Range,
        name: Range,
        suffix: Range,
    }

    /// A typed place.
    struct SlotRow {
        /// 1 if the code is `(word >> shift & mask) << lift | constant`, and `meanings` has an entry for every code.
        direct: u8,
        word: u8,
        shift: u8,
        lift: u8,
        mask: u32,
        constant: u16,
        /// Where this type's entries start in the bank's `meaning_of`, and the bits of the code that index them.
        meanings: u32,
        meaning_mask: u16,
        /// Up to four modifiers with a bit of their own: the flag, and the position.
        modifier_flags: [u8; 4],
        modifier_positions: [u8; 4],
        place: u16,
        kind: u16,
        /// For a selected type: the expression, and a list of the slots that it chooses from.
        selector: u16,
        choices: Range,
        read: u16,
        written: u16,
        has_default: u8,
        name: Range,
    }

    /// Where a code is stored.
    struct PlaceRow {
        runs: Range,
        /// The bits of the code that are stored, and the values of the others.
        stored: u64,
        constant: u64,
    }

    /// Consecutive bits of a code within one word.
    struct RunRow {
        position: u8,
        offset: u8,
        len: u8,
    }

    /// A map between codes and values.
    struct TypeRow {
        segments: Range,
        /// A bit for each kind of value that it has.
        kinds: u16,
        /// 1 if `meaning_of` covers it; otherwise the segments are searched.
        indexed: u8,
        /// The width of constants as bit patterns, or 0, and the exponent and fraction bits of their format.
        pattern_width: u8,
        floats: [u8; 2],
        /// The index of its `ValueType` plus one, or 0; and that type's width, up to 64.
        value_type: u8,
        value_width: u8,
    }

    /// A range of codes with one meaning.
    struct SegmentRow {
        /// The meaning's tag, without `AT_LEAST`.
        tag: u32,
        meaning: u16,
        /// The distance between codes, less one.
        step_mask: u8,
        /// The last code less the first.
        span: u64,
        /// A floating-point constant's bit pattern, or a `LiteralRow`.
        detail: u64,
    }

    /// How codes become values: `(code - first)`, sign-extended, `* scale + bias`.
    struct MeaningRow {
        first: u64,
        bias: i64,
        scale: i32,
        tag: u32,
        /// How far to shift left and back to extend the sign.
        sign_shift: u8,
        hex: u8,
        either_sign: u8,
        /// 1 if a number that does not fit takes the last code.
        saturates: u8,
        /// For a distance to other code: bytes for each unit, and whether it counts from the end.
        unit: u8,
        from_end: u8,
        /// For a literal: its size in bytes, and how many bits are printed.
        literal_size: u8,
        literal_width: u8,
        text: Range,
    }

    /// How numbers become a literal.
    struct LiteralRow {
        stored: u8,
        shift: u8,
        signed: u8,
        floats: [u8; 2],
    }

    /// A condition that legal instructions meet.
    struct RuleRow {
        holds: u16,
        message: Range,
    }

    /// The targets that have a form.
    struct AvailabilityRow {
        profiles: u64,
        /// Where its formula starts in the bank's lists.
        formula: u32,
    }

    /// The size of every instruction whose first word matches.
    struct LengthRow {
        mask: u32,
        value: u32,
        size: u8,
    }
}
