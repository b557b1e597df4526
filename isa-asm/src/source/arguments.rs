//! Reads the arguments of a directive.

use std::ops::RangeInclusive;

use crate::{ErrorKind, Value, error::Fault, program::Language};

/// Evaluates the expression that a text starts with, and gives its length. The number is how many bytes the statement
/// has given so far.
pub(crate) type Evaluate<'e, 'a, E> = &'e dyn Fn(&'a str, usize) -> Result<(Value, usize), Fault<'a, E>>;

/// The numbers that fit `width` bytes, with or without a sign.
pub(crate) fn fitting(width: usize) -> RangeInclusive<i64> {
    if (1..8).contains(&width) { -(1 << (8 * width - 1))..=(1 << (8 * width)) - 1 } else { i64::MIN..=i64::MAX }
}

/// Checks that `value`, which stands `at` a place and is for `what`, lies in `range`.
pub(crate) fn in_range<'a, E>(
    at: &'a str,
    value: i64,
    what: &'static str,
    range: RangeInclusive<i64>,
) -> Result<i64, Fault<'a, E>> {
    let kind = || ErrorKind::OutOfRange { what, value, min: *range.start(), max: *range.end() };
    if range.contains(&value) { Ok(value) } else { Err(Fault { at, kind: kind() }) }
}

/// The unread arguments.
pub(crate) struct Arguments<'a, E> {
    rest: &'a str,
    pub(crate) language: Language<'a, E>,
}

impl<'a, E> Arguments<'a, E> {
    pub(crate) fn new(text: &'a str, language: Language<'a, E>) -> Self {
        Self { rest: text.trim_ascii_start(), language }
    }

    pub(crate) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(crate) fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest.trim_ascii_start();
        taken
    }

    pub(crate) fn expected(&self, what: &'static str) -> Fault<'a, E> {
        Fault { at: self.rest, kind: ErrorKind::Expected(what) }
    }

    /// Takes one of `punctuation`, if it comes next.
    pub(crate) fn eat(&mut self, punctuation: &[char]) -> bool {
        self.rest.starts_with(punctuation) && !self.take(1).is_empty()
    }

    pub(crate) fn expect_comma(&mut self) -> Result<(), Fault<'a, E>> {
        if self.eat(&[',']) { Ok(()) } else { Err(self.expected("`,`")) }
    }

    pub(crate) fn expect_end(&self) -> Result<(), Fault<'a, E>> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Reads the rest as items with commas between them.
    pub(crate) fn each(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), Fault<'a, E>>,
    ) -> Result<(), Fault<'a, E>> {
        let mut more = !self.rest.is_empty();
        while more {
            item(self)?;
            more = self.eat(&[',']);
        }
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("`,` or the end of the line")) }
    }

    pub(crate) fn name(&mut self) -> Result<&'a str, Fault<'a, E>> {
        match self.language.lexer.split_name(self.rest).0.len() {
            0 => Err(self.expected("a name")),
            len => Ok(self.take(len)),
        }
    }

    /// Reads an expression, after the statement has given `stored` bytes.
    pub(crate) fn value(&mut self, evaluate: Evaluate<'_, 'a, E>, stored: usize) -> Result<Value, Fault<'a, E>> {
        let (value, len) = evaluate(self.rest, stored)?;
        self.take(len);
        Ok(value)
    }

    /// Reads an expression whose value, which is for `what`, must lie in `range`.
    pub(crate) fn number(
        &mut self,
        evaluate: Evaluate<'_, 'a, E>,
        what: &'static str,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Fault<'a, E>> {
        in_range(self.rest, self.value(evaluate, 0)?.number(), what, range)
    }

    /// Reads a comma and a [`number`](Self::number), either of which may be left out.
    pub(crate) fn optional(
        &mut self,
        evaluate: Evaluate<'_, 'a, E>,
        what: &'static str,
        range: RangeInclusive<i64>,
    ) -> Result<Option<i64>, Fault<'a, E>> {
        (self.eat(&[',']) && !self.rest.starts_with(',')).then(|| self.number(evaluate, what, range)).transpose()
    }

    /// Reads a decimal floating-point number, `inf` or `nan`, and appends it as `width` bytes.
    pub(crate) fn float(&mut self, width: usize, out: &mut Vec<u8>) -> Result<(), Fault<'a, E>> {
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
        self.language.dialect.byte_order.write(bits, width, out);
        self.take(word.len());
        Ok(())
    }

    /// Reads a quoted string as text.
    pub(crate) fn text(&mut self) -> Result<String, Fault<'a, E>> {
        let mut bytes = Vec::new();
        self.string(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Reads a quoted string, and appends its bytes.
    pub(crate) fn string(&mut self, out: &mut Vec<u8>) -> Result<(), Fault<'a, E>> {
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
    // As in GNU `as`, only the last two hexadecimal digits count.
    let start = if radix == 16 { prefix.max(len.saturating_sub(2)) } else { prefix };
    Some((u8::from_str_radix(&text[start..len], radix).ok()?, len))
}
