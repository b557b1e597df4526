//! Registers in assembly text.

use super::{Cursor, Isa, ParseError, ParseErrorKind, Reg, RegFile, class, is_among, is_word, word_candidates};

impl Isa {
    #[inline(always)]
    fn register_spelled(self, name: &[u8]) -> Option<Reg> {
        self.registers_spelled(name).next()
    }

    /// Each register that has the spelling `name`.
    #[inline(always)]
    pub(crate) fn registers_spelled(self, name: &[u8]) -> impl Iterator<Item = Reg> + use<'_> {
        let (names, index) = (&self.assembly().register_names, self.assembly().register_index);
        let found = word_candidates(index, names.rows.len(), name, None);
        let found = found.filter(move |&known| self.same_text(names.strings.bytes(known), name));
        found.map(move |known| self.reg(names.rows[known].0))
    }
}

impl Cursor<'_> {
    /// Reads registers that are written with one letter and plain numbers, as most are, if they come next.
    #[inline(always)]
    pub(crate) fn short_registers(&mut self) -> Option<Reg> {
        let file = (*self.isa.assembly().letter_files.get(usize::from(self.byte(0).wrapping_sub(b'A')))?)?;
        let (file, start) = (self.isa.reg_file(file), self.at);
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
        let &[open, to, close] = self.isa.dialect().register_range.as_bytes() else { return None };
        let first = if self.take(open) { self.short_number()? } else { return None };
        let last = if self.take(to) { self.short_number()? } else { return None };
        if self.take(close) { span(file, first.into(), last.into()) } else { None }
    }

    /// Reads the registers that come next: a numbered one, a name, or a range or a list if the dialect has those.
    #[inline]
    pub(crate) fn registers(&mut self) -> Option<Result<Reg, ParseError>> {
        match *self.isa.dialect().register_list.as_bytes() {
            [open, comma, _] if self.byte(0) == open => self.register_list(comma),
            _ => self.register(),
        }
    }

    #[inline]
    fn register(&mut self) -> Option<Result<Reg, ParseError>> {
        let (mut after, dialect) = (*self, self.isa.dialect());
        if is_among(after.byte(0), dialect.sigils) {
            after.at += 1;
        }
        after.take_class(class::letters);
        let prefix = &self.rest()[..after.at - self.at];
        if prefix.is_empty() {
            return None;
        }
        let same = |known: &&str| self.isa.same_text(known.as_bytes(), prefix);
        let is_numbered =
            after.byte(0).is_ascii_digit() || dialect.register_range.bytes().next() == Some({ after }.peek());
        let file = is_numbered.then(|| self.isa.codec().files.iter().position(|file| file.prefixes.iter().any(same)));
        if let Some(file) = file.and_then(|index| self.isa.reg_file_at(index?)) {
            let mut numbered = after;
            let digits = numbered.take_while(|byte| byte.is_ascii_digit());
            if !digits.is_empty() && !is_word(numbered.byte(0)) {
                let add = |number: u32, digit: &u8| number.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
                *self = numbered;
                return Some(Ok(Reg::new(file, digits.iter().fold(0, add), 1)));
            } else if digits.is_empty() && dialect.register_range.bytes().next().is_some_and(|open| numbered.eat(open))
            {
                *self = numbered;
                return Some(self.register_range(file));
            }
        }
        after.take_while(is_word);
        let spelled = |end: usize| Some((self.isa.register_spelled(&self.text.as_bytes()[self.at..end])?, end));
        let primed = if after.byte(0) == b'\'' { spelled(after.at + 1) } else { None };
        let found;
        (found, self.at) = primed.or_else(|| spelled(after.at))?;
        Some(Ok(found))
    }

    fn register_range(&mut self, file: RegFile) -> Result<Reg, ParseError> {
        let bad_range = self.error(ParseErrorKind::BadRegisterRange);
        let ([_, to, close], first) = (self.isa.dialect().range_signs(), self.expression()?.value());
        let last = if self.eat(to.as_bytes()[0]) { self.expression()?.value() } else { first };
        self.expect(close)?;
        span(file, first, last).ok_or(bad_range)
    }

    fn register_list(&mut self, comma: u8) -> Option<Result<Reg, ParseError>> {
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
                all.file == next.file
                    && all.file != after.isa.named_file()
                    && end == Some(next.index)
                    && all.count < u8::MAX
            };
            if next.count != 1 || !all.is_none_or(follows) {
                return Some(Err(bad_range));
            }
            let joined = all.map_or(next, |all| Reg { count: all.count + 1, ..all });
            all = Some(joined);
            if !after.eat(comma) {
                *self = after;
                return Some(self.expect(&self.isa.dialect().register_list[2..]).map(|()| joined));
            }
        }
    }
}

#[inline(always)]
fn span(file: RegFile, first: i64, last: i64) -> Option<Reg> {
    let count = last.checked_sub(first).and_then(|more| u8::try_from(more).ok()?.checked_add(1));
    u32::try_from(first).ok().zip(count).map(|(first, count)| Reg::new(file, first, count))
}
