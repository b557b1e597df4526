//! The notation of generated tables. rustc numbers the rows, so a new one changes no other line.
//!
//! The macros expect the run time's items in scope.

/// Defines `TABLE`, and an identifier for each row. A row is `NAME: "string" => row, [items];`, in which the string
/// and the items may be left out. Rows stand in named groups, each with the condition under which it is compiled.
macro_rules! table {
    (
        $(#[$gate:meta])? Table<$row:ty, $item:ty>;
        $($group:ident: $when:meta => {
            $($name:ident $(: $text:literal)? => $value:expr $(, [$($entry:expr),* $(,)?])?;)*
        })*
    ) => {
        #[allow(non_camel_case_types)]
        enum GroupPosition { $(#[cfg($when)] $group,)* End }
        const GROUP_SIZES: &[usize] = &[$(#[cfg($when)] $group::GROUP_SIZE),*];
        /// The number of rows.
        pub const ROW_COUNT: usize = sum_before(GROUP_SIZES, GroupPosition::End as usize);
        $(#[cfg($when)] table!(@identifiers $group, $row; $($name)*);)*

        /// The rows.
        $(#[$gate])?
        pub const TABLE: Table<$row, $item> = {
            const GROUPS: &[Group<$row, $item>] = &[$(#[cfg($when)] table!(@group $row, $item; $(($value) [$($($entry),*)?] $($text)?;)*)),*];
            const TOTALS: (usize, usize) = Group::totals(GROUPS);
            const BOUNDS: [usize; 2] = [(TOTALS.0 != 0) as usize * (ROW_COUNT + 1), (TOTALS.1 != 0) as usize * (ROW_COUNT + 1)];
            static ROWS: Option<[$row; ROW_COUNT]> = Group::rows(GROUPS);
            static ITEMS: (Option<[$item; TOTALS.0]>, [u32; BOUNDS[0]]) = Group::items(GROUPS);
            static BYTES: ([u8; TOTALS.1 + TEXT_PADDING.len()], [u32; BOUNDS[1]]) = Group::text(GROUPS);
            static TEXT: &str = if let Ok(text) = core::str::from_utf8(&BYTES.0) { text } else { unreachable!() };
            Table {
                rows: if let Some(rows) = &ROWS { rows } else { &[] },
                strings: Strings { text: &TEXT, bounds: &BYTES.1 },
                items: if let Some(items) = &ITEMS.0 { items } else { &[] },
                bounds: &ITEMS.1,
            }
        };
    };
    (@identifiers $group:ident, $row:ty; $($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum $group { $($name,)* End }
        impl $group {
            const GROUP_SIZE: usize = Self::End as usize;
            const GROUP_START: usize = sum_before(GROUP_SIZES, GroupPosition::$group as usize);
        }
        $(pub const $name: Id<$row> = Id::new($group::GROUP_START + $group::$name as usize);)*
    };
    (@group $row:ty, $item:ty; $(($value:expr) [$($entry:expr),*] $($text:literal)?;)*) => {{
        const GROUP: Group<$row, $item> = Group {
            rows: &[$($value),*],
            lists: &[$(&[$($entry),*]),*],
            lengths: &[$(0 $(+ $text.len())?),*],
            text: concat!($($($text,)?)*),
        };
        GROUP
    }};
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
