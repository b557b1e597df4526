//! Registers in assembly text.

use super::expression::Cursor;
use super::reg_file::FILES;
use super::text_banks::REGISTER_NAMES;
use super::text_rows::is_word;
use super::{ParseError, ParseErrorKind, Reg, RegFile};

impl Cursor<'_> {
    /// Reads the registers that come next: `v7`, `v[4:7]`, `v[7]`, a name, or a list of single ones in brackets.
    #[inline]
    pub(super) fn registers(&mut self) -> Option<Result<Reg, ParseError>> {
        if self.byte(0) == b'[' { self.register_list() } else { self.register() }
    }

    #[inline]
    fn register(&mut self) -> Option<Result<Reg, ParseError>> {
        let mut after = *self;
        let prefix = after.take_while(|byte| is_word(byte) && !byte.is_ascii_digit());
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
        let name = &self.text[self.at..after.at];
        let found = REGISTER_NAMES.binary_search_by_key(&(name.len(), name), |(known, _)| (known.len(), known)).ok()?;
        *self = after;
        Some(Ok(REGISTER_NAMES[found].1.into()))
    }

    fn register_range(&mut self, file: RegFile) -> Result<Reg, ParseError> {
        let bad_range = self.error(ParseErrorKind::BadRegisterRange);
        let first = self.expression()?.value();
        let last = if self.eat(b':') { self.expression()?.value() } else { first };
        self.expect("]")?;
        let count = last.checked_sub(first).and_then(|more| u8::try_from(more).ok()?.checked_add(1));
        u32::try_from(first).ok().zip(count).map(|(first, count)| Reg::new(file, first, count)).ok_or(bad_range)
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
