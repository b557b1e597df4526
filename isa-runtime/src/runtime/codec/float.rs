//! Rounding to smaller floating-point formats.

/// An IEEE 754 style binary format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatFormat {
    /// Bits of exponent.
    pub exponent: u8,
    /// Stored bits of significand.
    pub fraction: u8,
}

/// The bits of `value` in `format`, rounded to the nearest and to even on a tie.
///
/// `None` if it overflows, or is so small that it loses bits.
pub fn round_float(value: f64, format: FloatFormat) -> Option<u64> {
    let (exponent, fraction) = (u32::from(format.exponent), u32::from(format.fraction));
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
