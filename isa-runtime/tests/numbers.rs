//! Bits, integers, floating-point formats and flags.

use isa_runtime::*;

const HALF: FloatFormat = FloatFormat { exponent: 5, fraction: 10 };
const SINGLE: FloatFormat = FloatFormat { exponent: 8, fraction: 23 };

#[test]
fn single_precision_agrees_with_the_hardware() {
    let mut state = 1_u64;
    for _ in 0..10_000 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let value = f64::from_bits(state & !(0x7ff << 52) | (900 + (state >> 40) % 250) << 52);
        assert_eq!(round_float(value, SINGLE), Some(u64::from((value as f32).to_bits())), "{value}");
    }
}

#[test]
fn half_precision_edges() {
    let half = |value| round_float(value, HALF);
    assert_eq!([half(1.0), half(-0.0), half(65504.0), half(65519.0)], [0x3c00, 0x8000, 0x7bff, 0x7bff].map(Some));
    assert_eq!([half(2049.0), half(2051.0), half(2_f64.powi(-24))], [0x6800, 0x6802, 1].map(Some));
    assert_eq!([half(65520.0), half(1e-7), half(1e-300)], [None; 3]);
}

#[test]
fn a_number_fits_as_signed_or_as_unsigned() {
    assert_eq!([-129, -128, 255, 256].map(|number| fits(number, 8)), [false, true, true, false]);
    assert!(fits(i64::MIN, 64));
    assert_eq!([sign_extend(0x17f, 8), sign_extend(0x80, 8), sign_extend(u64::MAX, 64)], [127, -128, -1]);
}

#[test]
fn bits_count_from_the_low_end_of_the_first_byte() {
    let mut bits = Bits::starting_with(&[0x80, 0x01, 0, 0, 0, 0, 0, 0, 0xf0]);
    assert_eq!([bits.field(7, 2), bits.field(68, 4), bits.field(72, 8)], [3, 15, 0]);
    bits.set(7, false);
    bits.set(64, true);
    assert_eq!([bits.part(0), bits.part(1)], [0x100, 0xf1]);
}

#[test]
fn flags_are_distinct_and_sorted_by_name() {
    assert!(Flags::NAMED.is_sorted_by_key(|(_, name)| name));
    assert!(Flags::NAMED.iter().enumerate().all(|(bit, (flag, _))| flag.0 == 1 << bit));
}
