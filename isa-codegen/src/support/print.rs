//! From instructions to assembly text.

use core::{fmt, ops};

use super::Instruction;
use super::bits::Bits;
use super::rows::{Range, tag};
use super::slot_read::{Fields, low_bits};
use super::text_bank::{TextBank, text_bank};
use super::text_banks::LONGEST_TEXT;
use super::text_rows::action;

/// Short strings are copied this many bytes at a time. Tables of strings end with as much padding.
const CHUNK: usize = 16;

/// The text of one instruction, in a buffer that any instruction fits.
#[derive(Clone)]
pub struct Text {
    bytes: [u8; LONGEST_TEXT + CHUNK],
    len: usize,
    target: ops::Range<usize>,
}

impl Text {
    /// An empty buffer. Reuse it for speed.
    pub const fn new() -> Self {
        Self { bytes: [0; LONGEST_TEXT + CHUNK], len: 0, target: 0..0 }
    }

    /// The text, without the check that [`as_str`](Self::as_str) makes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(self.as_bytes()).unwrap_or_default()
    }

    /// Where the distance to a branch's target was printed, so that a label can take its place.
    #[inline]
    pub fn target_range(&self) -> Option<ops::Range<usize>> {
        Some(self.target.clone()).filter(|range| !range.is_empty())
    }

    #[inline(always)]
    fn push(&mut self, text: &str) {
        for &byte in text.as_bytes() {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }

    #[inline(always)]
    fn push_from(&mut self, strings: &str, range: Range) {
        let mut done = 0;
        loop {
            let (from, to) = (range.start() + done, self.len + done);
            self.bytes[to..to + CHUNK].copy_from_slice(&strings.as_bytes()[from..from + CHUNK]);
            done += CHUNK;
            if done >= range.len() {
                break;
            }
        }
        self.len += range.len();
    }

    #[inline(always)]
    fn push_decimal(&mut self, number: u64) {
        if number >= 1000 {
            return self.push_digits(number, 10);
        }
        // Most numbers are those of registers, whose length a branch would guess badly.
        let number = number as u32;
        let count = 1 + u32::from(number >= 10) + u32::from(number >= 100);
        let digits = (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16 | 0x30_3030;
        self.bytes[self.len..self.len + 4].copy_from_slice(&(digits >> (8 * (3 - count))).to_le_bytes());
        self.len += count as usize;
    }

    #[inline(always)]
    fn push_digits(&mut self, mut number: u64, radix: u64) {
        let count = if radix == 16 { (number | 1).ilog2() / 4 } else { (number | 1).ilog10() } as usize + 1;
        for byte in self.bytes[self.len..self.len + count].iter_mut().rev() {
            *byte = b"0123456789abcdef"[(number % radix) as usize];
            number /= radix;
        }
        self.len += count;
    }

    fn push_hex(&mut self, number: u64) {
        self.push("0x");
        self.push_digits(number, 16);
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

struct Printer<'a> {
    fields: Fields,
    bits: Bits,
    tables: &'static TextBank,
    out: &'a mut Text,
}

impl Printer<'_> {
    fn run(&mut self, steps: Range) {
        let (tables, start) = (self.tables, self.out.len);
        for step in tables.lists.slice(steps) {
            let step = tables.steps.get(step);
            if (self.bits.word(step.word) & step.mask == step.value) == (step.invert != 0)
                || step.expr.checked_sub(1).is_some_and(|expr| tables.exprs[usize::from(expr)](&self.bits) == 0)
            {
                continue;
            }
            let before = self.out.len;
            if step.action != action::SEPARATED || before != start {
                self.out.push_from(tables.strings, step.text);
            }
            match step.action {
                action::SLOT => self.slot(step.target.packed as u16),
                action::CALL => self.run(step.target),
                action::SEPARATED => {
                    let separated = self.out.len;
                    self.run(step.target);
                    if self.out.len == separated {
                        self.out.len = before;
                    }
                }
                _ => {}
            }
            if step.stop != 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn slot(&mut self, slot: u16) {
        let (operand, meaning) = self.fields.value(slot);
        let out = &mut *self.out;
        if meaning.text.len() != 0 {
            out.push_from(self.fields.bank.strings, meaning.text);
            if meaning.numbered != 0 {
                out.push_decimal(operand.number as u64);
            }
            return;
        }
        match operand.kind() {
            tag::INT | tag::RAW => {
                let start = out.len;
                out.push(if operand.number < 0 { "-" } else { "" });
                let magnitude = operand.number.unsigned_abs();
                if meaning.hex == 0 {
                    out.push_decimal(magnitude)
                } else {
                    out.push_hex(magnitude)
                }
                if meaning.unit != 0 {
                    out.target = start..out.len;
                }
            }
            tag::LITERAL => out.push_hex(operand.number as u64 & low_bits(meaning.literal_width)),
            _ => operand.reg().map_or((), |reg| reg.spell(out, Text::push, Text::push_decimal)),
        }
    }
}

impl Instruction {
    /// Replaces the contents of `out` with the assembly text. This is the fast way; `Display` gives the same text.
    pub fn print(&self, out: &mut Text) {
        let (bank, tables, form) = (self.bank(), text_bank(self.form().bank), self.form().row());
        (out.len, out.target) = (0, 0..0);
        out.push_from(bank.strings, bank.mnemonics.get(form.mnemonic));
        let fields = self.fields();
        Printer { fields, bits: fields.bits(), tables, out }.run(tables.shapes.get(form.shape).steps);
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::new();
        self.print(&mut text);
        f.pad(text.as_str())
    }
}
