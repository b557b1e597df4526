//! The macros that generated tables are written in.

#[path = "../src/runtime/base/enum_macros.rs"]
mod enum_macros;
#[path = "../src/runtime/describe/table_macros.rs"]
mod table_macros;

use enum_macros::{other_names, strings, variants};
use isa_runtime::*;
use table_macros::{forms, functions, map, table, variant_rows};

mod fruit {
    use super::*;

    table! { Table<u8, i32>;
        first: all() => {
            APPLE: "apple" => 1, [10, 11];
            BARE => 2;
        }
        left_out: any() => {
            CHERRY: "cherry" => 3, [30];
        }
        last: all() => {
            DATE: "dätte" => 4, [40, 41, 42];
        }
    }
}

#[test]
fn rows_are_numbered_past_a_group_that_is_left_out() {
    use fruit::*;
    assert_eq!((ROW_COUNT, [APPLE, BARE, DATE].map(Id::index)), (3, [0, 1, 2]));
    let row = |id| (*TABLE.row(id), TABLE.text(id), TABLE.list(id));
    assert_eq!(row(APPLE), (1, "apple", &[10, 11][..]));
    assert_eq!(row(BARE), (2, "", &[][..]));
    assert_eq!(row(DATE), (4, "dätte", &[40, 41, 42][..]));
}

#[test]
fn variants_keep_their_names_and_rows() {
    #[derive(Debug, PartialEq)]
    enum Colour {
        Red,
        Green,
    }
    impl Colour {
        const COUNT: usize = VARIANTS.len();
    }
    variants! { Colour, 2; Red: "red", Green: "light green", }
    variant_rows! { Colour => u32, [CODES]; Red: "f00" => 0xf00; Green: "" => 0x0f0; }
    assert_eq!((&VARIANTS[1], NAMES.get(0), NAMES.get(1)), (&Colour::Green, "red", "light green"));
    assert_eq!((ROWS, CODES.get(0), CODES.get(1)), ([0xf00, 0x0f0], "f00", ""));
}

#[test]
fn bounds_reach_past_sixteen_bits() {
    let long = "x".repeat(40_000);
    let parts = [&long, "a", &long, "", &long, &long, "b"];
    const SIZES: (usize, usize) = Bounds::lengths(7, 160_002);
    let (low, high) = bounds::<{ SIZES.0 }, { SIZES.1 }>(&parts);
    let bounds = Bounds { low: low.to_vec().leak(), high: high.to_vec().leak() };
    let strings = Strings { text: Box::leak(Box::new(&*parts.concat().leak())), bounds };
    assert!((0..parts.len()).all(|index| strings.get(index) == parts[index]));
}

#[test]
fn a_line_of_forms_gives_a_row_for_each() {
    const NAME: Id<Mnemonic> = Id::new(0);
    const SHORT: Id<Format> = Id::new(0);
    const LONG: Id<Format> = Id::new(1);
    const ALWAYS: Id<Availability> = Id::new(0);
    const RARELY: Id<Availability> = Id::new(1);
    forms! { usually ALWAYS; OpcodeId(7), NAME => (SHORT, 0x12), (LONG, big_endian(0x1234, 2), RARELY); }
    let rows: Vec<_> =
        ROWS.iter().map(|row| (row.opcode.index(), row.format.index(), row.head, row.availability)).collect();
    assert_eq!(rows, [(7, 0, 0x12, ALWAYS), (7, 1, 0x3412, RARELY)]);
}

#[test]
fn the_last_entry_of_a_map_stands_for_every_other_number() {
    map!(square(code) as [i8; 5] = if code < 4 { code * code } else { -1 });
    assert_eq!([-1, 0, 3, 4, i64::MAX].map(square), [-1, 0, 9, -1, -1]);
}

#[test]
#[allow(non_upper_case_globals, reason = "as in generated code")]
fn a_row_of_functions_calls_its_own() {
    #[derive(Clone, Copy)]
    pub struct Function;
    mod code {
        pub fn low(bits: &super::Bits) -> i64 {
            bits.field(0, 4)
        }
        pub fn high(bits: &super::Bits) -> i64 {
            bits.field(4, 4)
        }
    }
    functions! { both: all() => { LOW => low; HIGH => high; } }
    assert_eq!(TABLE.rows.len(), 2);
    assert_eq!([LOW, HIGH].map(|id| compute(id, &Bits::starting_with(&[0x21]))), [1, 2]);
}

#[test]
fn another_name_is_its_variant() {
    #[derive(PartialEq, Eq)]
    enum Access {
        Read,
    }
    other_names! { Access; LOAD = Read, }
    assert!(matches!(Access::Read, Access::LOAD));
}
