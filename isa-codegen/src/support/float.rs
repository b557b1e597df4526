//! Rounding to smaller floating-point formats.

/// The bits of `value` in the format with `[exponent, fraction]` bits, rounded to the nearest and to even on a tie.
///
/// `None` if it overflows, or is so small that it loses bits.
pub fn round(value: f64, [exponent, fraction]: [u8; 2]) -> Option<u64> {
    let (exponent, fraction) = (u32::from(exponent), u32::from(fraction));
    let bits = value.to_bits();
    let sign = bits >> 63 << (exponent + fraction);
    let infinity = ((1 << exponent) - 1) << fraction;
    if (exponent, fraction) == (11, 52) {
        return Some(bits);
    } else if value == 0.0 {
        return Some(sign);
    } else if !value.is_finite() {
        return Some(sign | infinity | u64::from(value.is_nan()) << (fraction - 1));
    }
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    let biased = (bits >> 52 & 0x7ff) as i64 - 1023 + (1 << (exponent - 1)) - 1;
    let dropped = (i64::from(52 - fraction) + (1 - biased).max(0)).min(63);
    let (kept, rest) = (significand >> dropped, significand & ((1 << dropped) - 1));
    let rounded = kept + u64::from(2 * rest + (kept & 1) > 1 << dropped);
    // The leading one of `rounded` adds to the exponent, and so does a carry out of it.
    let magnitude = (((biased.max(1) - 1) as u64) << fraction) + rounded;
    let underflows = magnitude >> fraction == 0 && rest != 0;
    (magnitude < infinity && !underflows).then_some(sign | magnitude)
}

#[cfg(test)]
mod tests {
    use super::round;

    #[test]
    fn single_precision_agrees_with_the_hardware() {
        let mut state = 1_u64;
        for _ in 0..10_000 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let value = f64::from_bits(state & !(0x7ff << 52) | (900 + (state >> 40) % 250) << 52);
            assert_eq!(round(value, [8, 23]), Some(u64::from((value as f32).to_bits())), "{value}");
        }
    }

    #[test]
    fn half_precision_edges() {
        let half = |value| round(value, [5, 10]);
        assert_eq!([half(1.0), half(-0.0), half(65504.0), half(65519.0)], [0x3c00, 0x8000, 0x7bff, 0x7bff].map(Some));
        assert_eq!([half(2049.0), half(2051.0), half(2_f64.powi(-24))], [0x6800, 0x6802, 1].map(Some));
        assert_eq!([half(65520.0), half(1e-7), half(1e-300)], [None; 3]);
    }
}
