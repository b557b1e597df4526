//! The notation of generated tables. rustc numbers the rows, so a new one changes no other line.
//!
//! The macros expect the run time's items in scope.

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
        $($(
            #[cfg($when)]
            #[allow(non_upper_case_globals)]
            pub const $name: Id<$row> = Id::new(Position::$name as usize);
        )*)*

        /// The rows.
        $(#[$gate])?
        pub const TABLE: Table<$row, $item> = {
            const COUNTS: &[usize] = &[$($(#[cfg($when)] count::<$item>(&[$($($entry),*)?]),)*)*];
            const LENGTHS: &[usize] = &[$($(#[cfg($when)] concat!($($text)?).len(),)*)*];
            static ROWS: [$row; Position::End as usize] = [$($(#[cfg($when)] $value,)*)*];
            static ITEMS: [$item; total(COUNTS)] = [$($($($(#[cfg($when)] $entry,)*)?)*)*];
            static ITEM_BOUNDS: [u32; bound_count(COUNTS)] = bounds(COUNTS);
            static TEXT_BOUNDS: [u32; bound_count(LENGTHS)] = bounds(LENGTHS);
            static BYTES: [u8; total(LENGTHS) + TEXT_PADDING.len()] = joined(&[$(#[cfg($when)] concat!($($($text,)?)*),)*]);
            static TEXT: &str = if let Ok(text) = core::str::from_utf8(&BYTES) { text } else { unreachable!() };
            Table { rows: &ROWS, strings: Strings { text: &TEXT, bounds: &TEXT_BOUNDS }, items: &ITEMS, bounds: &ITEM_BOUNDS }
        };
    };
}

/// Defines `ROWS` with a row for each variant of an enum, in the enum's order: `Variant: "string" => row;`. The brackets
/// name a table for the strings. A row may have three, and then so do the brackets.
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

/// Looks `code` up in a table of the values that `rule` gives. Codes past the table have its last value.
#[allow(unused_macros, reason = "a description may have no such map")]
macro_rules! tabulated {
    ($rule:ident, [$entry:ty; $len:literal], $code:ident) => {{
        static VALUES: [$entry; $len] = {
            let (mut values, mut index) = ([0; $len], 0);
            while index < $len {
                values[index] = $rule(index as i64) as $entry;
                index += 1;
            }
            values
        };
        VALUES[($code as u64).min($len - 1) as usize].into()
    }};
}

pub(crate) use {table, tabulated, variant_rows};
