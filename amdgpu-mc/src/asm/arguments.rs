//! Reads the arguments of a directive.

use std::ops::RangeInclusive;

use amdgpu_isa::{Symbol, evaluate};

use super::{ErrorKind, error::Fault, symbols::Symbols};
use crate::text;

/// The unread arguments. `address` is the value of `.`, where that is known.
pub(super) struct Arguments<'a, 's> {
    rest: &'a str,
    symbols: &'s Symbols<'a>,
}

impl<'a, 's> Arguments<'a, 's> {
    pub(super) fn new(text: &'a str, symbols: &'s Symbols<'a>) -> Self {
        Self { rest: text.trim_ascii_start(), symbols }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest.trim_ascii_start();
        taken
    }

    pub(super) fn expected(&self, what: &'static str) -> Fault<'a> {
        Fault { at: self.rest, kind: ErrorKind::Expected(what) }
    }

    /// Takes one of `punctuation`, if it comes next.
    pub(super) fn eat(&mut self, punctuation: &[char]) -> bool {
        self.rest.starts_with(punctuation) && !self.take(1).is_empty()
    }

    pub(super) fn expect_comma(&mut self) -> Result<(), Fault<'a>> {
        if self.eat(&[',']) { Ok(()) } else { Err(self.expected("`,`")) }
    }

    pub(super) fn expect_end(&self) -> Result<(), Fault<'a>> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Reads the rest as items with commas between them.
    pub(super) fn each(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), Fault<'a>>) -> Result<(), Fault<'a>> {
        let mut more = !self.rest.is_empty();
        while more {
            item(self)?;
            more = self.eat(&[',']);
        }
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("`,` or the end of the line")) }
    }

    pub(super) fn name(&mut self) -> Result<&'a str, Fault<'a>> {
        match text::split_name(self.rest).0.len() {
            0 => Err(self.expected("a name")),
            len => Ok(self.take(len)),
        }
    }

    pub(super) fn value(&mut self, address: Option<u64>) -> Result<Symbol, Fault<'a>> {
        let (value, len) = evaluate(self.rest, &|name| self.symbols.value(name, address))
            .map_err(|error| Fault::parsing(self.rest, error, |name| self.symbols.is_declared(name)))?;
        self.take(len);
        Ok(value)
    }

    /// Reads an expression whose value, which is for `what`, must lie in `range`.
    pub(super) fn number(
        &mut self,
        address: Option<u64>,
        what: &'static str,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Fault<'a>> {
        let (at, value) = (self.rest, self.value(address)?.value());
        let kind = ErrorKind::OutOfRange { what, value, min: *range.start(), max: *range.end() };
        if range.contains(&value) { Ok(value) } else { Err(Fault { at, kind }) }
    }

    /// Reads a comma and a [`number`](Self::number), either of which may be left out.
    pub(super) fn optional(
        &mut self,
        address: Option<u64>,
        what: &'static str,
        range: RangeInclusive<i64>,
    ) -> Result<Option<i64>, Fault<'a>> {
        (self.eat(&[',']) && !self.rest.starts_with(',')).then(|| self.number(address, what, range)).transpose()
    }

    /// Reads a decimal floating-point number, `inf` or `nan`, and appends it as `width` bytes.
    pub(super) fn float(&mut self, width: usize, out: &mut Vec<u8>) -> Result<(), Fault<'a>> {
        let word = self.rest.split([',', ' ', '\t']).next().unwrap_or_default();
        let parsed = match width {
            4 => word.parse::<f32>().map(|value| (f64::from(value), u64::from(value.to_bits()))),
            _ => word.parse::<f64>().map(|value| (value, value.to_bits())),
        };
        let (value, mut bits) = parsed.map_err(|_| self.expected("a decimal number, `inf` or `nan`"))?;
        if value.is_nan() {
            // LLVM sets every bit but the sign.
            bits |= i64::MAX as u64 >> (64 - 8 * width);
        } else if value.is_infinite() && word.contains(|c: char| c.is_ascii_digit()) {
            return Err(self.expected("a number that is not too large for its type"));
        }
        out.extend_from_slice(&bits.to_le_bytes()[..width]);
        self.take(word.len());
        Ok(())
    }

    /// Reads a quoted string, and appends its bytes.
    pub(super) fn string(&mut self, out: &mut Vec<u8>) -> Result<(), Fault<'a>> {
        let mut rest = self.rest.strip_prefix('"').ok_or_else(|| self.expected("a string"))?;
        loop {
            let plain = rest.find(['"', '\\']).ok_or_else(|| self.expected("a string with a closing quote"))?;
            out.extend_from_slice(&rest.as_bytes()[..plain]);
            rest = &rest[plain..];
            if rest.starts_with('"') {
                self.take(self.rest.len() - rest.len() + 1);
                return Ok(());
            }
            let expected = r#"one of \b \f \n \r \t \" \\, or one byte in octal or after \x"#;
            let (byte, len) = escape(&rest[1..]).ok_or(Fault { at: rest, kind: ErrorKind::Expected(expected) })?;
            out.push(byte);
            rest = &rest[1 + len..];
        }
    }
}

/// The byte that `text` stands for after a backslash, and how much of `text` that takes.
fn escape(text: &str) -> Option<(u8, usize)> {
    let (prefix, radix, longest) = match text.bytes().next()? {
        b'x' | b'X' => (1, 16, usize::MAX),
        b'0'..=b'7' => (0, 8, 3),
        letter => return Some((b"\x08\x0c\n\r\t\"\\"[b"bfnrt\"\\".iter().position(|&known| known == letter)?], 1)),
    };
    let len = prefix + text[prefix..].chars().take(longest).take_while(|c| c.is_digit(radix)).count();
    Some((u8::from_str_radix(&text[prefix..len], radix).ok()?, len))
}
