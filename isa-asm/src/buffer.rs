//! Appends text and numbers to a byte buffer, without the cost of `fmt`.

use std::{fmt, io::Write};

/// The eight hexadecimal digits of `value`, where the digit for ten is `ten`.
#[inline(always)]
pub(crate) fn hex_digits(value: u32, ten: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let halves = (u64::from(value) << 16 | u64::from(value)) & 0x0000_ffff_0000_ffff;
    let bytes = (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff;
    let nibbles = (bytes << 4 | bytes) & (ONES * 15);
    let letters = (nibbles + ONES * 6) >> 4 & ONES;
    (nibbles + ONES * u64::from(b'0') + letters * u64::from(ten - b'0' - 10)).to_be_bytes()
}

/// Text that is being built.
pub(crate) trait Buffer {
    /// Appends `text`.
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self;

    /// Appends a number.
    #[inline]
    fn decimal(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(value))
    }

    /// Appends at least `width` lowercase digits, at most 16.
    #[inline]
    fn hex(&mut self, value: u64, width: usize) -> &mut Self {
        let digits = [hex_digits((value >> 32) as u32, b'a'), hex_digits(value as u32, b'a')];
        let count = ((value | 1).ilog2() as usize / 4 + 1).max(width);
        self.put(&digits.as_flattened()[16 - count..])
    }

    /// Appends two lowercase digits for each byte.
    fn hex_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.put(hex_digits(u32::from_be_bytes(word), b'a'));
        }
        rest.iter().fold(self, |out, &byte| out.hex(byte.into(), 2))
    }

    /// Appends a name from a file, with control characters escaped so that it stays on its line.
    fn name(&mut self, name: &str) -> &mut Self {
        if name.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~')) {
            return self.put(name);
        }
        name.chars().fold(self, |out, c| if c.is_control() { out.display(c.escape_default()) } else { out.display(c) })
    }

    /// Appends through `fmt`, for text that is rare.
    fn display(&mut self, value: impl fmt::Display) -> &mut Self;
}

impl Buffer for Vec<u8> {
    #[inline(always)]
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.extend_from_slice(text.as_ref());
        self
    }

    fn display(&mut self, value: impl fmt::Display) -> &mut Self {
        write!(self, "{value}").expect("a vector takes any bytes");
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_names_print_as_fmt_prints_them() {
        let mut out = Vec::new();
        out.hex(0, 1).put(" ").hex(0xfedc_ba98_7654_3210, 1).put(" ").hex(0x9a, 4).put(" ");
        out.hex_bytes(&[0x01, 0x9a, 0xf0, 0x00, 0x0b]).put(" ").put(hex_digits(0x09af_1234, b'A')).name(" é\n\x1b");
        assert_eq!(String::from_utf8(out).unwrap(), "0 fedcba9876543210 009a 019af0000b 09AF1234 é\\n\\u{1b}");
    }
}
