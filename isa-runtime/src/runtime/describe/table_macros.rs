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
        #[doc(hidden)]
        pub enum GroupPosition { $(#[cfg($when)] $group,)* }
        const GROUP_SIZES: &[usize] = &[$(#[cfg($when)] $group::GROUP_SIZE),*];
        /// The number of rows.
        pub const ROW_COUNT: usize = total(GROUP_SIZES);
        $(#[cfg($when)] table!(@identifiers $group, $row; $($name)*);)*

        /// The rows.
        $(#[$gate])?
        pub const TABLE: Table<$row, $item> = {
            const GROUPS: &[Group<$row, $item>] = &[$(#[cfg($when)] table!(@group $row, $item; $(($value) [$($($entry),*)?] $($text)?;)*)),*];
            const TOTALS: (usize, usize) = Group::totals(GROUPS);
            const SIZES: [(usize, usize); 2] = [Bounds::lengths(ROW_COUNT, TOTALS.0), Bounds::lengths(ROW_COUNT, TOTALS.1)];
            static ROWS: Option<[$row; ROW_COUNT]> = Group::rows(GROUPS);
            static ITEMS: (Option<[$item; TOTALS.0]>, [u16; SIZES[0].0], [u16; SIZES[0].1]) = Group::items(GROUPS);
            static BYTES: ([u8; TOTALS.1 + TEXT_PADDING.len()], [u16; SIZES[1].0], [u16; SIZES[1].1]) = Group::text(GROUPS);
            static TEXT: &str = if let Ok(text) = core::str::from_utf8(&BYTES.0) { text } else { unreachable!() };
            Table {
                rows: if let Some(rows) = &ROWS { rows } else { &[] },
                strings: Strings { text: &TEXT, bounds: Bounds { low: &BYTES.1, high: &BYTES.2 } },
                bytes: &BYTES.0,
                items: if let Some(items) = &ITEMS.0 { items } else { &[] },
                bounds: Bounds { low: &ITEMS.1, high: &ITEMS.2 },
            }
        };
    };
    (@identifiers $group:ident, $row:ty; $($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum $group { $($name,)* End }
        impl $group {
            const GROUP_SIZE: usize = Self::End as usize;
            const GROUP_START: usize = total(GROUP_SIZES.split_at(GroupPosition::$group as usize).0);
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
    ($kind:ident => $row:ty, [$first:ident]; $($name:ident: $a:literal => $value:expr;)*) => {
        /// The rows.
        pub static ROWS: [$row; $kind::COUNT] = [$($value),*];
        /// A string for each row.
        pub const $first: Strings = strings![$($a),*];
    };
    ($kind:ident => $row:ty, [$first:ident, $second:ident, $third:ident];
     $($name:ident: $a:literal, $b:literal, $c:literal => $value:expr;)*) => {
        /// The rows.
        pub static ROWS: [$row; $kind::COUNT] = [$($value),*];
        /// A string for each row.
        pub const $first: Strings = strings![$($a),*];
        /// A string for each row.
        pub const $second: Strings = strings![$($b),*];
        /// A string for each row.
        pub const $third: Strings = strings![$($c),*];
    };
}

/// Defines `ROWS`, the forms of a generation. A line is `opcode, mnemonic => (format, head, availability), ...;`. A
/// form may leave out the availability that the first line names.
#[allow(unused_macros, reason = "only encodings have forms")]
macro_rules! forms {
    (usually $usual:ident; $($opcode:expr, $mnemonic:ident => $(($format:ident, $head:expr $(, $own:ident)?)),+;)*) => {
        /// Ordered by opcode.
        pub static ROWS: &[FormRow] = &[$($(
            FormRow { head: $head, opcode: $opcode, mnemonic: $mnemonic, format: $format, availability: ($($own,)? $usual,).0 },
        )+)*];
    };
}

/// Defines a table of functions, and `compute`, which calls one. A row is `NAME => function;`, with the function in the
/// module `code`. One `match` takes less space than pointers to them would.
#[allow(unused_macros, reason = "only encodings have functions")]
macro_rules! functions {
    ($($group:ident: $when:meta => { $($name:ident => $function:ident;)* })*) => {
        table! { Table<Function, ()>; $($group: $when => { $($name => Function;)* })* }

        /// The value of an expression for an instruction with these bits.
        #[inline(never)]
        #[allow(unused_variables, clippy::match_single_binding, reason = "there may be no function")]
        pub fn compute(function: Id<Function>, bits: &Bits) -> i64 {
            $($(#[cfg($when)] const $function: usize = $name.index();)*)*
            match function.index() {
                $($(#[cfg($when)] $function => code::$function(bits),)*)*
                _ => 0,
            }
        }
    };
}

/// Defines a function of one number. With `as`, its values come from a table of that type, whose last entry stands for
/// every other number.
#[allow(unused_macros, reason = "a description may have no map")]
macro_rules! map {
    ($name:ident($code:ident) = $rule:expr) => {
        #[inline]
        const fn $name($code: i64) -> i64 {
            $rule
        }
    };
    ($name:ident($code:ident) as [$entry:ty; $len:literal] = $rule:expr) => {
        #[inline]
        const fn $name(code: i64) -> i64 {
            static VALUES: [$entry; $len] = {
                let (mut values, mut $code) = ([0; $len], 0_i64);
                while $code < $len {
                    let value: i64 = $rule;
                    values[$code as usize] = value as $entry;
                    $code += 1;
                }
                values
            };
            VALUES[if (code as u64) < $len { code as usize } else { $len - 1 }] as i64
        }
    };
}

pub(crate) use {forms, functions, map, table, variant_rows};
