//! Numbers in assembly text.

use super::{Cursor, Numeral, class, is_word};

impl Cursor<'_> {
    /// Reads a short decimal integer, if one comes next. A leading zero calls for another radix.
    #[inline(always)]
    pub(crate) fn short_number(&mut self) -> Option<u32> {
        if self.byte(0) == b'0' && is_word(self.byte(1)) { None } else { self.short_decimal() }
    }

    /// Reads the word that comes next as an integer.
    #[inline(always)]
    pub(crate) fn integer(&mut self) -> Option<i64> {
        match self.short_number() {
            Some(number) => Some(number.into()),
            None => self.long_integer(),
        }
    }

    /// Reads a number in the first of the dialect's spellings that fits, or else a decimal one. A word that is none is
    /// skipped too.
    #[inline(never)]
    fn long_integer(&mut self) -> Option<i64> {
        const DECIMAL: Numeral = Numeral { radix: 10, prefix: "", suffix: "" };
        let numerals = self.isa.dialect().numerals;
        // Where a leading zero calls for another radix, `09` is a slip.
        let is_claimed = self.byte(0) == b'0'
            && self.byte(1).is_ascii_digit()
            && numerals.iter().any(|numeral| numeral.prefix == "0");
        for numeral in numerals.iter().chain((!is_claimed).then_some(&DECIMAL)) {
            let mut after = *self;
            if let Some(number) = after.numeral(numeral) {
                self.at = after.at;
                return number.map(|number| number as i64);
            }
        }
        self.take_class(class::word);
        None
    }

    /// Reads a number with a prefix that starts with no digit, if one comes next. It has no value if it is too large.
    #[inline]
    pub(crate) fn prefixed_integer(&mut self) -> Option<Option<i64>> {
        self.isa.dialect().numerals.iter().find_map(|numeral| {
            let mut after = *self;
            let number = after.numeral(numeral)?;
            self.at = after.at;
            Some(number.map(|number| number as i64))
        })
    }

    /// Reads a number that is spelled so, if one comes next. It has no value if it is too large.
    #[inline(always)]
    fn numeral(&mut self, &Numeral { radix, prefix, suffix }: &Numeral) -> Option<Option<u64>> {
        if !self.take_in_any_case(prefix.as_bytes()) || prefix.is_empty() && !self.byte(0).is_ascii_digit() {
            return None;
        }
        // Digits and letters alternate at random, so this does not branch. An underscore comes out as 40.
        let value = |digit: u8| (digit & 0x1f) + (digit >> 6) * 25 - 16;
        let (start, mut number, mut excess) = (self.at, 0_u64, 0);
        while let Some(digit) = Some(self.byte(0)).filter(|&byte| is_word(byte)).map(value).filter(|&it| it < radix) {
            let wide = u128::from(number) * u128::from(radix) + u128::from(digit);
            (number, excess, self.at) = (wide as u64, excess | (wide >> u64::BITS) as u64, self.at + 1);
        }
        let mut is_whole = self.at != start && self.take_in_any_case(suffix.as_bytes());
        if is_whole && is_word(self.byte(0)) {
            let rest = self.take_class(class::word);
            is_whole = self.isa.dialect().integer_suffixes.iter().any(|it| rest.eq_ignore_ascii_case(it.as_bytes()));
        }
        is_whole.then_some((excess == 0).then_some(number))
    }

    /// Reads a floating-point number with an optional sign, if one comes next.
    #[inline]
    pub(crate) fn float(&mut self) -> Option<f64> {
        let mut after = *self;
        let negative = after.eat(b'-');
        if !negative {
            after.eat(b'+');
        }
        after.peek();
        let start = after.at;
        let hex = matches!(after.rest(), [b'0', b'x' | b'X', ..]);
        after.at += if hex { 2 } else { 0 };
        let is_digit = |byte: u8| if hex { byte.is_ascii_hexdigit() } else { byte.is_ascii_digit() };
        let whole = after.take_while(is_digit);
        let has_point = after.take(b'.');
        let fraction = after.take_while(is_digit);
        let has_exponent = after.byte(0) | 0x20 == if hex { b'p' } else { b'e' };
        if !has_exponent && (hex || !has_point) || whole.len() + fraction.len() == 0 {
            return None;
        }
        let exponent_start = after.at + 1;
        if has_exponent {
            after.at += if matches!(after.byte(1), b'+' | b'-') { 2 } else { 1 };
            after.take_while(|byte| byte.is_ascii_digit());
        }
        if is_word(after.byte(0)) {
            return None;
        }
        let value: f64 = if hex {
            hex_float(whole, fraction, self.text[exponent_start..after.at].parse().ok()?)
        } else {
            self.text[start..after.at].parse().ok()?
        };
        *self = after;
        Some(if negative { -value } else { value })
    }
}

fn hex_float(whole: &[u8], fraction: &[u8], exponent: i16) -> f64 {
    let digits = whole.iter().chain(fraction).filter_map(|&digit| char::from(digit).to_digit(16));
    let significand = digits.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
    let exponent = i64::from(exponent) - 4 * fraction.len() as i64;
    (0..exponent.abs().min(4096)).fold(significand, |value, _| if exponent < 0 { value / 2.0 } else { value * 2.0 })
}
