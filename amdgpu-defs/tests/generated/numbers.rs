//! Numbers are read and written several digits at a time, so each length is a case of its own.

use amdgpu_isa::{Symbol, evaluate};

use crate::{assemble, target};

#[test]
fn integers_of_every_length_and_radix_are_read() {
    for number in (0..64).map(|shift| 0xfedc_ba98_7654_3210_u64 >> shift).chain([0]) {
        for text in [format!("{number}"), format!("{number:#x}"), format!("0X{number:X}"), format!("0{number:o}")] {
            for rest in ["", ",", " offset:16"] {
                let read = evaluate(&format!("{text}{rest}"), &|_| None);
                assert_eq!(read, Ok((Symbol::Constant(number as i64), text.len())), "{text}{rest}");
            }
        }
    }
    for malformed in ["1_", "12a", "0x1_", "0x1g", "08", "0b2", "1234567z", "18446744073709551616"] {
        assert!(evaluate(malformed, &|_| None).is_err(), "{malformed}");
    }
}

#[test]
fn integers_of_every_length_are_printed() {
    let offsets = (0..7).map(|digits| 10_i32.pow(digits)).flat_map(|power| [power, power + 1, 1 - 8 * power]);
    let decimal = offsets.map(|offset| format!("global_load_b32 v0, v[9:10], off offset:{offset}"));
    let hexadecimal = (0..25).map(|shift| format!("s_mov_b32 s100, {:#x}", 0xfa9c_b0ed_u32 >> shift));
    for text in decimal.chain(hexadecimal) {
        assert_eq!(assemble("gfx1200", &text).to_string(), text);
    }
}

#[test]
fn a_register_is_the_same_however_its_number_is_written() {
    for spelling in ["v[8:9]", "v[010:011]", "v[ 8 : 9 ]", "v [8:8+1]", "v[0x8:9]", "[v08, v000000009]"] {
        let instruction = assemble("gfx900", &format!("v_rcp_f64_e32 {spelling},{spelling}"));
        assert_eq!(instruction.to_string(), "v_rcp_f64_e32 v[8:9], v[8:9]");
    }
    for spelling in ["v1x", "v1_", "v4294967297", "v[1:2", "v1é"] {
        assert!(target("gfx900").assemble(&format!("v_mov_b32 v0, {spelling}")).is_err(), "{spelling}");
    }
}

#[test]
fn an_integer_may_have_a_suffix_of_c() {
    for (spelling, number) in [("0L", "0"), ("1u", "1"), ("010UL", "8"), ("0x20000001ull", "0x20000001")] {
        let instruction = assemble("gfx906", &format!("s_mov_b32 s0, {spelling}"));
        assert_eq!(instruction.to_string(), format!("s_mov_b32 s0, {number}"));
    }
    for spelling in ["09L", "0z", "1lu"] {
        assert!(target("gfx906").assemble(&format!("s_mov_b32 s0, {spelling}")).is_err(), "{spelling}");
    }
}
