//! The buffer that instructions are printed into.

use core::{fmt, ops};

use super::{Id, Isa, LONGEST_TEXT, Snippet, TEXT_PADDING, Table, out_of_table};

/// Short strings are copied this many bytes at a time.
const CHUNK: usize = TEXT_PADDING.len();

/// For each number below 1000, its digits from the lowest byte up, and in the highest byte how many they are.
static DECIMALS: [u32; 1000] = {
    let (mut table, mut number) = ([0; 1000], 0);
    while number < 1000 {
        let count = 1 + (number >= 10) as u32 + (number >= 100) as u32;
        let digits = (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16 | 0x30_3030;
        table[number as usize] = digits >> (8 * (3 - count)) | count << 24;
        number += 1;
    }
    table
};

/// The text of one instruction, in a buffer that any instruction fits.
#[derive(Clone)]
pub struct Text {
    bytes: [u8; LONGEST_TEXT + CHUNK],
    pub(crate) len: usize,
    pub(crate) target: ops::Range<usize>,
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

    /// Writes `text` from `at` on, and returns where it ends. So do the other `put` methods, which may also write
    /// rubbish past that end.
    #[inline(always)]
    pub(crate) fn put(&mut self, at: usize, text: &[u8]) -> usize {
        match self.bytes.get_mut(at..).filter(|_| at <= LONGEST_TEXT).and_then(|rest| rest.get_mut(..text.len())) {
            Some(room) => room.copy_from_slice(text),
            None => out_of_table(),
        }
        at + text.len()
    }

    /// Writes the string of a row. One of up to `N` bytes takes one copy.
    #[inline(always)]
    fn put_from<const N: usize, R, I>(&mut self, at: usize, table: &Table<R, I>, id: Id<R>) -> usize {
        match table.padded::<N>(id) {
            Some((bytes, len)) => self.put(at, bytes) - N + len,
            None => self.put_long(at, table.spelling(id)),
        }
    }

    /// The same for a string that is mostly short.
    #[inline(always)]
    pub(crate) fn put_short<R, I>(&mut self, at: usize, table: &Table<R, I>, id: Id<R>) -> usize {
        self.put_from::<{ CHUNK / 2 }, R, I>(at, table, id)
    }

    /// The same for a string that is often longer.
    #[inline(always)]
    pub(crate) fn put_word<R, I>(&mut self, at: usize, table: &Table<R, I>, id: Id<R>) -> usize {
        self.put_from::<CHUNK, R, I>(at, table, id)
    }

    /// Writes the spelling of the register at `index`, if it has a short one.
    #[inline(always)]
    pub(crate) fn put_name(&mut self, isa: Isa, at: usize, index: usize) -> Option<usize> {
        let (bytes, len) = isa.description().register_spellings.padded::<8>(index).filter(|&(_, len)| len != 0)?;
        Some(self.put(at, bytes) - bytes.len() + len)
    }

    #[inline(always)]
    pub(crate) fn put_snippets<const N: usize>(&mut self, at: usize, snippets: [&Snippet; N]) -> usize {
        let room = self.bytes.get_mut(at..).filter(|_| at <= LONGEST_TEXT).unwrap_or_else(|| out_of_table());
        let end = snippets.into_iter().fold(0, |end, snippet| {
            room[end..][..8].copy_from_slice(&snippet.0);
            end + snippet.bytes().len()
        });
        at + end
    }

    #[cold]
    #[inline(never)]
    fn put_long(&mut self, at: usize, text: &[u8]) -> usize {
        self.put(at, text)
    }

    #[inline(always)]
    pub(crate) fn put_decimal(&mut self, at: usize, number: u64) -> usize {
        if number >= DECIMALS.len() as u64 {
            return self.put_long_decimal(at, number);
        }
        let digits = DECIMALS[number as usize];
        self.put(at, &digits.to_le_bytes());
        at + (digits >> 24) as usize
    }

    /// The same for a number that is often long. Its length takes no branch.
    #[inline(never)]
    pub(crate) fn put_long_decimal(&mut self, mut at: usize, number: u64) -> usize {
        const LIMIT: u64 = 100_000_000;
        let digits = decimal_digits((number % LIMIT) as u32);
        let mut skipped = (digits | 1 << 56).trailing_zeros() / 8;
        if number >= LIMIT {
            (at, skipped) = (self.put_decimal(at, number / LIMIT), 0);
        }
        let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * skipped);
        self.put(at, &text.to_le_bytes()) - skipped as usize
    }

    /// A minus sign, if `number` is negative.
    #[inline(always)]
    pub(crate) fn put_sign(&mut self, at: usize, number: i64) -> usize {
        self.put(at, b"-");
        at + usize::from(number < 0)
    }

    /// An integer with its sign. `greatest` is as for [`put_hex`](Self::put_hex).
    #[inline(always)]
    pub(crate) fn put_integer(&mut self, isa: Isa, at: usize, number: i64, is_hex: bool, greatest: u64) -> usize {
        let (at, magnitude) = (self.put_sign(at, number), number.unsigned_abs());
        if is_hex { self.put_hex(isa, at, magnitude, greatest) } else { self.put_decimal(at, magnitude) }
    }

    /// Gives the number from `at` to `end` a sign if it has none, and perhaps a blank after its sign.
    #[inline(never)]
    pub(crate) fn add_sign(&mut self, at: usize, end: usize, is_apart: bool) -> usize {
        let is_negative = self.bytes[at] == b'-';
        let (digits, moved) = (at + usize::from(is_negative)..end, at + 1 + usize::from(is_apart));
        self.bytes.copy_within(digits.clone(), moved);
        self.put(at, &(if is_negative { b"- " } else { b"+ " })[..moved - at]);
        if self.target == (at..end) {
            self.target.end = moved + digits.len();
        }
        moved + digits.len()
    }

    /// The numbers of the first and the last of several registers.
    #[inline(always)]
    pub(crate) fn put_span(&mut self, isa: Isa, mut at: usize, first: u64, last: u64) -> usize {
        let [open, to, close] = isa.dialect().range_signs();
        for (sign, number) in [(open, first), (to, last)] {
            at = self.put(at, sign.as_bytes());
            at = self.put_decimal(at, number);
        }
        self.put(at, close.as_bytes())
    }

    /// A hexadecimal number. Where the dialect pads those, it takes as many bytes as `greatest` does.
    pub(crate) fn put_hex(&mut self, isa: Isa, at: usize, number: u64, greatest: u64) -> usize {
        let dialect = isa.dialect();
        let count = match dialect.pads_hex {
            true => (number | greatest | 1).ilog2() / 8 * 2 + 2,
            false => (number | 1).ilog2() / 4 + 1,
        };
        let leading = number << (64 - 4 * count);
        let needs_zero = dialect.hex.prefix.is_empty() && leading >> 60 > 9;
        let at = self.put(at, if needs_zero { "0" } else { dialect.hex.prefix }.as_bytes());
        self.put(at, &hex_digits((leading >> 32) as u32));
        if count > 8 {
            self.put(at + 8, &hex_digits(leading as u32));
        }
        if dialect.upper_case_hex {
            self.bytes[at..at + count as usize].make_ascii_uppercase();
        }
        self.put(at + count as usize, dialect.hex.suffix.as_bytes())
    }
}

/// The values of all eight decimal digits, from the lowest byte up. Each step halves all groups of digits at once.
#[inline(always)]
fn decimal_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = (fours - hundreds * 100) << 16 | hundreds;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    (twos - tens * 10) << 8 | tens
}

/// All eight hexadecimal digits, worked out side by side in the bytes of one number.
#[inline(always)]
fn hex_digits(number: u32) -> [u8; 8] {
    const ONES: u64 = u64::MAX / 0xff;
    let halves = (u64::from(number) << 16 | u64::from(number)) & 0x0000_ffff_0000_ffff;
    let bytes = (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff;
    let digits = (bytes << 4 | bytes) & (0x0f * ONES);
    let letters = (digits + 6 * ONES) >> 4 & ONES;
    (digits + u64::from(b'0') * ONES + letters * u64::from(b'a' - b'0' - 10)).to_be_bytes()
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
