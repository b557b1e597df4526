//! The notation of generated tables. rustc numbers the rows, so a new one changes no other line.
//!
//! The macros expect the run time's items in scope.

/// A [`Strings`](super::Strings) of these literals.
macro_rules! strings {
    ($($text:literal),* $(,)?) => {{
        const LENGTHS: &[usize] = &[$($text.len()),*];
        static BOUNDS: [u32; bound_count(LENGTHS)] = bounds(LENGTHS);
        Strings { text: concat!($($text),*), bounds: &BOUNDS }
    }};
}

/// Defines `TABLE`, and an identifier for each row. A row is `NAME: "string" => row, [items];`, in which the string
/// and the items may be left out. Rows stand in groups, each with the condition under which it is compiled.
macro_rules! table {
    (
        $(#[$gate:meta])? Table<$row:ty, $item:ty>;
        $($when:meta => { $($name:ident $(: $text:literal)? => $value:expr $(, [$($entry:expr),* $(,)?])?;)* })*
    ) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[doc(hidden)]
        pub enum Position { $($(#[cfg($when)] $name,)*)* End }
        $($(#[cfg($when)] pub const $name: Id<$row> = Id::new(Position::$name as usize);)*)*

        /// The rows.
        $(#[$gate])?
        pub const TABLE: Table<$row, $item> = {
            const COUNTS: &[usize] = &[$($(#[cfg($when)] count::<$item>(&[$($($entry),*)?]),)*)*];
            const LENGTHS: &[usize] = &[$($(#[cfg($when)] concat!($($text)?).len(),)*)*];
            static ROWS: [$row; Position::End as usize] = [$($(#[cfg($when)] $value,)*)*];
            static ITEMS: [$item; total(COUNTS)] = [$($($($(#[cfg($when)] $entry,)*)?)*)*];
            static ITEM_BOUNDS: [u32; bound_count(COUNTS)] = bounds(COUNTS);
            static TEXT_BOUNDS: [u32; bound_count(LENGTHS)] = bounds(LENGTHS);
            static TEXT: [u8; total(LENGTHS) + TEXT_PADDING.len()] =
                joined(&[$(#[cfg($when)] concat!($($($text,)?)*),)*]);
            let Ok(text) = str::from_utf8(&TEXT) else { unreachable!() };
            Table { rows: &ROWS, strings: Strings { text, bounds: &TEXT_BOUNDS }, items: &ITEMS, bounds: &ITEM_BOUNDS }
        };
    };
}

/// Defines `ROWS` and the tables of their strings, with a row for each variant of an enum, in the enum's order:
/// `Variant: "string", ... => row;`. The brackets name a table for each of a row's three strings or fewer.
macro_rules! variant_rows {
    ($row:ty, [$first:ident]; $($name:ident: $a:literal => $value:expr;)*) => {
        /// The rows.
        pub static ROWS: &[$row] = &[$($value),*];
        /// A string for each row.
        pub const $first: Strings = strings![$($a),*];
    };
    ($row:ty, [$first:ident, $second:ident, $third:ident];
     $($name:ident: $a:literal, $b:literal, $c:literal => $value:expr;)*) => {
        variant_rows!($row, [$first]; $($name: $a => $value;)*);
        /// A string for each row.
        pub const $second: Strings = strings![$($b),*];
        /// A string for each row.
        pub const $third: Strings = strings![$($c),*];
    };
}

pub(crate) use {strings, table, variant_rows};
