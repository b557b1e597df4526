//! Registers in assembly text.

use super::cursor::{Cursor, class};
use super::reg_file::FILES;
use super::text_banks::REGISTER_NAMES;
use super::text_rows::{is_word, spelling_hash};
use super::{ParseError, ParseErrorKind, Reg, RegFile};

/// For each byte, the first file that has it as a prefix.
static LETTER_FILES: [Option<RegFile>; 256] = {
    let (mut table, mut file) = ([None; 256], FILES.len());
    while file > 0 {
        file -= 1;
        let mut prefixes = FILES[file].prefixes;
        while let [prefix, others @ ..] = prefixes {
            if let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = prefix.as_bytes() {
                table[letter as usize] = Some(RegFile::ALL[file]);
            }
            prefixes = others;
        }
    }
    table
};

const NAME_SLOTS: usize = (REGISTER_NAMES.len() * 4).next_power_of_two();

/// An open-addressed hash table of indices into `REGISTER_NAMES`. Free entries lie outside it.
static NAME_TABLE: [u32; NAME_SLOTS] = {
    let (mut table, mut index) = ([u32::MAX; NAME_SLOTS], 0);
    while index < REGISTER_NAMES.len() {
        let mut slot = spelling_hash(REGISTER_NAMES[index].0.as_bytes()) as usize;
        while table[slot & (NAME_SLOTS - 1)] != u32::MAX {
            slot = slot.wrapping_add(1);
        }
        table[slot & (NAME_SLOTS - 1)] = index as u32;
        index += 1;
    }
    table
};

#[inline(always)]
fn named(name: &[u8]) -> Option<Reg> {
    let mut slot = spelling_hash(name) as usize;
    loop {
        let &(known, register) = REGISTER_NAMES.get(NAME_TABLE[slot & (NAME_SLOTS - 1)] as usize)?;
        if known.as_bytes() == name {
            return Some(register.into());
        }
        slot = slot.wrapping_add(1);
    }
}

impl Cursor<'_> {
    /// Reads registers that are written with one letter and plain numbers, as most are, if they come next.
    #[inline(always)]
    pub(super) fn short_registers(&mut self) -> Option<Reg> {
        let (file, start) = (LETTER_FILES[usize::from(self.byte(0))]?, self.at);
        self.at += 1;
        let reg = match self.short_decimal() {
            Some(index) => Some(Reg::new(file, index, 1)),
            None => self.short_range(file),
        };
        if reg.is_none() {
            self.at = start;
        }
        reg
    }

    #[inline(always)]
    fn short_range(&mut self, file: RegFile) -> Option<Reg> {
        let first = if self.take(b'[') { self.short_number()? } else { return None };
        let last = if self.take(b':') { self.short_number()? } else { return None };
        if self.take(b']') { span(file, first.into(), last.into()) } else { None }
    }

    /// Reads the registers that come next: `v7`, `v[4:7]`, `v[7]`, a name, or a list of single ones in brackets.
    #[inline]
    pub(super) fn registers(&mut self) -> Option<Result<Reg, ParseError>> {
        if self.byte(0) == b'[' { self.register_list() } else { self.register() }
    }

    #[inline]
    fn register(&mut self) -> Option<Result<Reg, ParseError>> {
        let mut after = *self;
        let prefix = after.take_class(class::letters);
        if prefix.is_empty() {
            return None;
        }
        let same = |known: &&str| known.len() == prefix.len() && known.bytes().eq(prefix.iter().copied());
        if let Some(file) = FILES.iter().position(|file| file.prefixes.iter().any(same)) {
            let (file, mut numbered) = (RegFile::ALL[file], after);
            let digits = numbered.take_while(|byte| byte.is_ascii_digit());
            if !digits.is_empty() && !is_word(numbered.byte(0)) {
                let add = |number: u32, digit: &u8| number.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
                *self = numbered;
                return Some(Ok(Reg::new(file, digits.iter().fold(0, add), 1)));
            } else if digits.is_empty() && numbered.eat(b'[') {
                *self = numbered;
                return Some(self.register_range(file));
            }
        }
        after.take_while(is_word);
        let found = named(&self.text.as_bytes()[self.at..after.at])?;
        self.at = after.at;
        Some(Ok(found))
    }

    fn register_range(&mut self, file: RegFile) -> Result<Reg, ParseError> {
        let bad_range = self.error(ParseErrorKind::BadRegisterRange);
        let first = self.expression()?.value();
        let last = if self.eat(b':') { self.expression()?.value() } else { first };
        self.expect("]")?;
        span(file, first, last).ok_or(bad_range)
    }

    fn register_list(&mut self) -> Option<Result<Reg, ParseError>> {
        let (mut after, mut all) = (*self, None::<Reg>);
        after.at += 1;
        loop {
            after.peek();
            let bad_range = after.error(ParseErrorKind::BadRegisterRange);
            let next = match after.register()? {
                Ok(next) => next,
                error => return Some(error),
            };
            let follows = |all: Reg| {
                let end = all.index.checked_add(all.count.into());
                all.file == next.file && all.file != RegFile::Named && end == Some(next.index) && all.count < u8::MAX
            };
            if next.count != 1 || !all.is_none_or(follows) {
                return Some(Err(bad_range));
            }
            let joined = all.map_or(next, |all| Reg { count: all.count + 1, ..all });
            all = Some(joined);
            if !after.eat(b',') {
                *self = after;
                return Some(self.expect("]").map(|()| joined));
            }
        }
    }
}

#[inline(always)]
fn span(file: RegFile, first: i64, last: i64) -> Option<Reg> {
    let count = last.checked_sub(first).and_then(|more| u8::try_from(more).ok()?.checked_add(1));
    u32::try_from(first).ok().zip(count).map(|(first, count)| Reg::new(file, first, count))
}
