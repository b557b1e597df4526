//! Reads the value of one slot from assembly text, and stores it.

use super::{
    Change, Deferred, Id, Isa, Kind, Misfit, Operand, ParseError, ParseErrorKind, Parser, Pattern, Slot, Source,
    Symbol, Tag, ValueSet, Weight, class, fits, is_word, low_bits, sign_extend,
};

/// A value as it is written is an [`Operand`], which can be of these kinds too. Unlike an enum, it stays in registers.
const DISTANCE: Tag = Tag(Tag::ADDRESS.0 + 1);
const LABEL: Tag = Tag(Tag::ADDRESS.0 + 2);
pub(crate) const NO_VALUE: Operand = Operand::new(Isa::DEFAULT, Tag::INVALID, 0);

const NUMBERS: u16 = Tag::INT.bit() | Tag::RAW.bit() | Tag::FLOAT.bit() | Tag::LITERAL.bit();
const VALUES: u16 = NUMBERS | Tag::REG.bit();
const WORDS: u16 = Tag::KEYWORD.bit() | Tag::OPERATION.bit();

impl Parser<'_> {
    #[inline(always)]
    pub(crate) fn slot(&self, source: Source) -> Id<Slot> {
        match source {
            Source::Operand(index) => self.slots[usize::from(index)],
            Source::View(slot) => slot,
        }
    }

    #[inline(never)]
    pub(crate) fn lone_value(&mut self, source: Source) -> bool {
        self.cursor.peek();
        self.value(source, Pattern::default())
    }

    /// Parses a value, and stores it with a pattern that goes with it. Spaces have been skipped.
    /// If it fails, only the position has changed.
    #[inline(always)]
    pub(crate) fn value(&mut self, source: Source, with: Pattern) -> bool {
        let (slot, start) = (self.slot(source), self.cursor.at);
        let token = self.token(slot);
        if let (Some((own, _)), 0) = (self.isa().pattern_for(slot, token), self.changes) {
            let both = Pattern { mask: own.mask | with.mask, value: own.value | with.value, ..own };
            // Bits that nothing else gives cannot conflict, so there will be nothing to undo.
            let clashes = self.encoder.known.part(own.part.into()) & both.mask | own.mask & with.mask;
            if clashes == 0 && (with.part == own.part || with.mask == 0) {
                return self.encoder.put(both).is_ok();
            }
        }
        token != NO_VALUE && self.place(source, with, start, token)
    }

    /// Stores or defers a value that started at `start`, with all the checks that it takes.
    #[inline(never)]
    pub(crate) fn place(&mut self, source: Source, with: Pattern, start: usize, token: Operand) -> bool {
        let (isa, slot) = (self.isa(), self.slot(source));
        self.attempt(|parser| {
            if parser.encoder.put(with).is_err() {
                return false;
            } else if isa.codec().slots.row(slot).selector.is_some() {
                return parser.defer(Kind::Value(source), start);
            }
            let Err(cause) = parser.store(source, token, start) else { return true };
            let is_number = matches!(cause, Misfit::OutOfRange { .. } | Misfit::Misaligned(_));
            parser.met_misfit |= is_number;
            if is_number && parser.defers_misfits {
                return parser.defer(Kind::Value(source), start);
            }
            let weight = if matches!(cause, Misfit::Kind(_)) { Weight::Kind } else { Weight::Value };
            let error = || ParseError::new(start, ParseErrorKind::Encode(isa.operand_error(slot, cause)));
            parser.fail(parser.cursor.at, weight, error)
        })
    }

    /// Reads a deferred value again, and stores it in the value set that the other operands select.
    pub(crate) fn selected_value(&mut self, source: Source, deferred: Deferred) -> bool {
        let (slot, start) = (self.slot(source), deferred.at as usize);
        (self.cursor.at, self.changes) = (start, deferred.changes as u8);
        let token = self.token(slot);
        let stored = if token == NO_VALUE { Err(Misfit::Unencodable) } else { self.store(source, token, start) };
        self.changes = 0;
        stored.map_or_else(|cause| self.reject(start, self.isa().operand_error(slot, cause)), |()| true)
    }

    /// Whether other bits have selected a value for `slot`, and the line gave none.
    #[inline]
    pub(crate) fn is_missing(&self, slot: Id<Slot>) -> bool {
        let (codec, encoder) = (self.isa().codec(), &self.encoder);
        let row = codec.slots.row(slot);
        if row.selector.is_none() || row.has_default {
            return false;
        }
        let segment = || self.isa().try_read(slot, &encoder.bits).map(|reading| codec.segments.row(reading.segment));
        let first_bit = codec.places.list(row.place).first().map(|run| run.position);
        let first_bit = first_bit.or_else(|| segment()?.literal().map(|_| encoder.size * 8));
        first_bit.is_some_and(|position| !encoder.known.get(position))
            && segment().is_none_or(|segment| segment.tag.kind() != Tag::ABSENT)
    }

    /// Reads a keyword, a register or a number, as far as the slot has such values.
    #[inline(always)]
    fn token(&mut self, slot: Id<Slot>) -> Operand {
        let codec = self.isa().codec();
        let sets = codec.slots.list(slot);
        let kinds = match *sets {
            [only] => self.isa().kinds(only).kinds,
            _ => self.isa().all_kinds(sets),
        };
        if kinds & (WORDS | Tag::LIST.bit() | Tag::ADDRESS.bit()) != 0 {
            let keyword = self.keyword(sets);
            let token = if keyword == NO_VALUE { self.list_or_address(slot, kinds) } else { Some(keyword) };
            if let Some(token) = token {
                return token;
            }
        }
        if kinds & VALUES != 0 {
            if let Some(reg) = if kinds & Tag::REG.bit() == 0 { None } else { self.cursor.short_registers() } {
                return reg.into();
            } else if let Some(number) = self.cursor.lone_integer() {
                return number.into();
            }
        }
        let (start, token) = (self.cursor.at, self.long_token(slot, kinds));
        if self.isa().assembly().has_namesakes && token.tag.kind() == Tag::REG {
            return self.namesake(sets, start).unwrap_or(token);
        }
        token
    }

    /// Of the registers that the text from `start` spells, the one that `sets` have.
    #[inline(never)]
    fn namesake(&self, sets: &[Id<ValueSet>], start: usize) -> Option<Operand> {
        let (isa, name) = (self.isa(), &self.cursor.text.as_bytes()[start..self.cursor.at]);
        let mut all = isa.registers_spelled(name).map(Operand::from);
        all.find(|it| sets.iter().any(|&set| isa.exact_code(set, it.tag, it.number).is_some()))
    }

    /// Reads a set of registers, which can be empty only if the slot has no other `kinds` of value, or else a number
    /// that stands for an address. `None` if the slot has neither.
    #[inline(never)]
    fn list_or_address(&mut self, slot: Id<Slot>, kinds: u16) -> Option<Operand> {
        if kinds & Tag::LIST.bit() != 0 {
            let list = self.cursor.register_set(self.isa().codec().slots.list(slot));
            return list.filter(|list| list.number != 0 || kinds & VALUES == 0);
        }
        let token = (kinds & Tag::ADDRESS.bit() != 0).then(|| self.long_token(slot, kinds))?;
        Some(if matches!(token.tag, Tag::INT | DISTANCE) {
            Operand::new(Isa::DEFAULT, LABEL, token.number)
        } else {
            token
        })
    }

    #[inline(never)]
    fn long_token(&mut self, slot: Id<Slot>, kinds: u16) -> Operand {
        let (start, has_registers) = (self.cursor, kinds & Tag::REG.bit() != 0);
        if kinds & VALUES != 0 {
            let read = if self.last_token.0 == start.at && !self.hides_registers {
                self.cursor.at = self.last_token.1;
                Ok(self.last_token.2)
            } else {
                self.register_or_number(has_registers)
            };
            match read {
                Ok(token) => {
                    self.met_register |= !has_registers && token.tag.kind() == Tag::REG;
                    self.last_token = (start.at, self.cursor.at, token);
                    return token;
                }
                Err(error) if matches!(error.kind, ParseErrorKind::ExpectedExpression) && error.column == start.at => {}
                Err(error) if matches!(error.kind, ParseErrorKind::UndefinedSymbol) && kinds & NUMBERS == 0 => {}
                Err(error) => {
                    self.fail(error.column, Weight::Value, || error);
                }
            }
        }
        self.fail(start.at, Weight::Operand, || {
            start.error(ParseErrorKind::ExpectedOperand(start.isa.codec().slots.text(slot)))
        });
        NO_VALUE
    }

    #[inline(always)]
    fn register_or_number(&mut self, has_registers: bool) -> Result<Operand, ParseError> {
        if has_registers || !self.hides_registers {
            let mut after = self.cursor;
            let is_negated = after.take(b'-');
            after.peek();
            match after.registers() {
                // The sign is for the syntax to read.
                Some(_) if is_negated => {
                    self.met_register |= !has_registers;
                    return Err(self.cursor.error(ParseErrorKind::ExpectedExpression));
                }
                Some(registers) => {
                    self.cursor = after;
                    return registers.map(Operand::from);
                }
                None => {}
            }
        }
        if let Some(value) = self.cursor.float() {
            return Ok(value.into());
        }
        let (start, symbol) = (self.cursor, self.cursor.operand_expression()?);
        if start.is_group(self.cursor.at) {
            self.group = self.group.or(Some(start.at));
            if !self.takes_groups {
                return Err(start.error(ParseErrorKind::ExpectedExpression));
            }
        }
        let tag = match symbol {
            Symbol::Constant(_) => Tag::INT,
            Symbol::Label(_) => LABEL,
            Symbol::Distance(_) => DISTANCE,
        };
        Ok(Operand::new(Isa::DEFAULT, tag, symbol.value()))
    }

    /// Reads the longest keyword that ends at a word boundary, or else one of a single character.
    #[inline(never)]
    fn keyword(&mut self, sets: &[Id<ValueSet>]) -> Operand {
        let (isa, codec, mut best) = (self.isa(), self.isa().codec(), None);
        let (first, word) = (self.cursor.byte(0), { self.cursor }.take_class(class::word));
        for &set in sets {
            for &id in isa.segment_ids(set) {
                let text = codec.segments.spelling(id);
                // Keywords of one set tend to start alike, and to differ at the end.
                let ends_alike =
                    || word.last().is_none_or(|last| text.len() == 1 || text.get(word.len() - 1) == Some(last));
                if !(isa.dialect().ignores_case || text.first() == Some(&first) && ends_alike()) {
                    continue;
                }
                let (segment, mut after) = (codec.segments.row(id), self.cursor);
                if segment.tag.bit() & WORDS != 0 && after.take_text(text) {
                    let score = (!after.continues_word(is_word), after.at);
                    if (score.0 || text.len() == 1) && best.is_none_or(|(best, _)| score > best) {
                        best = Some((score, Operand::new(isa, segment.tag, segment.number(segment.first))));
                    }
                }
            }
        }
        let Some(((_, end), operand)) = best else { return NO_VALUE };
        self.cursor.at = end;
        operand
    }

    fn store(&mut self, source: Source, token: Operand, start: usize) -> Result<(), Misfit> {
        let (isa, slot) = (self.isa(), self.slot(source));
        if self.changes == 0 && !matches!(token.tag.kind(), DISTANCE | LABEL | Tag::FLOAT) {
            return self.encoder.store(slot, token, false);
        }
        let set = isa.value_set(slot, &self.encoder.bits).ok_or(Misfit::Unencodable)?;
        self.has_used_address |= token.tag.kind() == LABEL;
        let (operand, as_literal) = self.changed(source, set, token)?;
        if operand.tag.kind() == Tag::FLOAT && isa.truncates(set, operand, as_literal) {
            self.truncated = Some((slot, start as u32));
        }
        self.encoder.store(slot, operand, as_literal)
    }

    /// The operand for a number that may have changes or involve a label, and whether it must be a literal.
    #[inline(never)]
    fn changed(&self, source: Source, set: Id<ValueSet>, token: Operand) -> Result<(Operand, bool), Misfit> {
        let (isa, has) = (self.isa(), |change| self.changes & change as u8 != 0);
        let mut as_literal = has(Change::ForceLiteral);
        let (mut operand, width) = match token.tag.kind() {
            Tag::FLOAT => (token, 64),
            kind @ (Tag::INT | LABEL | DISTANCE) => {
                as_literal |= kind != Tag::INT;
                let number = if kind == LABEL { self.label(source, set, token.number as u64)? } else { token.number };
                (number.into(), isa.codec().value_sets.row(set).pattern_width)
            }
            _ => return Err(Misfit::Kind("a register or a keyword here")),
        };
        if has(Change::Negate) || has(Change::Absolute) {
            // An integer's sign bit is ambiguous where a literal holds only part of the value.
            if operand.tag == Tag::INT && (!(1..64).contains(&width) || !fits(operand.number, width)) {
                return Err(Misfit::Modifier);
            }
            let sign = |change| u64::from(has(change)) << (width - 1);
            let pattern = operand.number as u64 & low_bits(width) & !sign(Change::Absolute) ^ sign(Change::Negate);
            operand.number = sign_extend(pattern, width);
        }
        if as_literal && !has(Change::ForceLiteral) {
            operand = isa.in_longer_literal(set, operand.number).unwrap_or(operand);
        }
        Ok((operand, as_literal))
    }

    /// The number that stands for the address `target`.
    fn label(&self, source: Source, set: Id<ValueSet>, target: u64) -> Result<i64, Misfit> {
        let (isa, size) = (self.isa(), self.encoder.size);
        match (isa.distance(set, self.address, size.into(), target), source) {
            // A view may read the same bits with another sign, and so cannot tell what is within reach.
            (Some(_), Source::View(_)) => Err(Misfit::Kind("a label here")),
            (Some(distance), _) => distance,
            (None, _) => {
                let is_relative =
                    isa.segments(set).find_map(|segment| segment.literal()).is_some_and(|first| first.relative);
                Ok(target.wrapping_sub(if is_relative { self.address.wrapping_add(size.into()) } else { 0 }) as i64)
            }
        }
    }
}

impl Isa {
    /// The kinds of value that any of `sets` has.
    #[inline(never)]
    fn all_kinds(self, sets: &[Id<ValueSet>]) -> u16 {
        sets.iter().fold(0, |kinds, &set| kinds | self.kinds(set).kinds)
    }

    /// `number` in a literal of 8 bytes, where the set has a shorter one before it. Any address fits there.
    fn in_longer_literal(self, set: Id<ValueSet>, number: i64) -> Option<Operand> {
        let mut literals = self.segments(set).filter_map(|segment| Some((segment.tag, segment.literal()?.size)));
        let (_, first) = literals.next()?;
        literals.find(|&(_, size)| size > first).map(|(tag, _)| Operand::new(self, tag, number))
    }

    /// Whether storing the floating-point `operand` drops bits of its format, for which no literal has room.
    fn truncates(self, set: Id<ValueSet>, operand: Operand, as_literal: bool) -> bool {
        if !as_literal && self.inline_code(set, operand.tag, operand.number).is_some() {
            return false;
        }
        let literals = self.segments(set).filter_map(|segment| segment.literal());
        let mut exact = literals.map(|literal| self.is_exact(set, literal, operand));
        exact.next() == Some(false) && (as_literal || !exact.any(|is_exact| is_exact))
    }
}
