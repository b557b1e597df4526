//! Reads the value of one slot from assembly text, and stores it.

use super::cursor::class;
use super::parse::{Deferred, Parser, Weight};
use super::rows::{Range, SlotRow, access, tag};
use super::slot_read::{low_bits, sign_extend};
use super::slot_write::fits;
use super::text_rows::{change, is_word};
use super::{Misfit, Operand, ParseError, ParseErrorKind, Symbol};

/// A value as it is written.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Int(Symbol),
    Other(Operand),
}

const NUMBERS: u16 = 1 << tag::INT | 1 << tag::RAW | 1 << tag::FLOAT | 1 << tag::LITERAL;
const VALUES: u16 = NUMBERS | 1 << tag::REG;
const WORDS: u16 = 1 << tag::KEYWORD | 1 << tag::OPERATION;

impl Parser<'_> {
    /// Parses the slot of the syntax node `node`. Spaces have been skipped.
    #[inline(always)]
    pub(super) fn value(&mut self, node: u16, slot: u16) -> bool {
        let row = self.bank.slots.get(slot);
        let start = self.cursor.at;
        let Some(token) = self.token(slot, &row) else { return false };
        if row.choices.len() != 0 {
            return self.defer(node, start);
        }
        let Err(cause) = self.store(&row, token) else { return true };
        let bank = self.bank;
        let kind = move || ParseErrorKind::Encode(bank.operand_error(slot, cause));
        self.fail(self.cursor.at, Weight::Value, || ParseError { column: start, kind: kind() })
    }

    /// Reads a deferred value again, and stores it in the type that the other operands select.
    pub(super) fn selected_value(&mut self, slot: u16, deferred: Deferred) -> bool {
        let (bank, start) = (self.bank, deferred.at as usize);
        (self.cursor.at, self.changes) = (start, deferred.changes);
        let stored = match (self.token(slot, &bank.slots.get(slot)), bank.select(slot, &self.draft.bits)) {
            (Some(token), Some(chosen)) => self.store(&bank.slots.get(chosen), token),
            _ => Err(Misfit::Unencodable),
        };
        self.changes = 0;
        stored.map_or_else(|cause| self.reject(start, usize::MAX, bank.operand_error(slot, cause)), |()| true)
    }

    /// Whether `slot` has a selected type that calls for a value, and the line gave none.
    #[inline]
    pub(super) fn is_missing(&self, slot: u16) -> bool {
        let (bank, row) = (self.bank, self.bank.slots.get(slot));
        if row.choices.len() == 0 || row.has_default != 0 {
            return false;
        }
        let meaning = bank.meaning(slot, &self.draft.bits);
        let first_bit = bank.runs.slice(bank.places.get(row.place).runs).next().map(|run| run.position);
        let trailer = (meaning.literal_size != 0).then_some(self.draft.size * 8);
        let given = first_bit.or(trailer).is_none_or(|position| self.draft.known.get(position));
        !given && meaning.tag & tag::KIND != tag::ABSENT
    }

    /// Reads a keyword, a register or a number, as far as the slot's type has such values.
    #[inline(always)]
    fn token(&mut self, slot: u16, row: &SlotRow) -> Option<Token> {
        let kind = self.bank.types.get(row.kind);
        if let Some(operand) = (kind.kinds & WORDS != 0).then(|| self.keyword(kind.words)).flatten() {
            return Some(Token::Other(operand));
        }
        if kind.kinds & VALUES != 0 {
            if let Some(reg) = self.cursor.short_registers() {
                return Some(Token::Other(reg.into()));
            } else if let Some(number) = self.cursor.lone_integer() {
                return Some(Token::Int(Symbol::Constant(number)));
            }
        }
        self.long_token(slot, kind.kinds)
    }

    #[inline(never)]
    fn long_token(&mut self, slot: u16, kinds: u16) -> Option<Token> {
        let start = self.cursor;
        if kinds & VALUES != 0 {
            if self.last_token.0 == start.at {
                self.cursor.at = self.last_token.1;
                return Some(self.last_token.2);
            }
            match self.register_or_number() {
                Ok(token) => {
                    self.last_token = (start.at, self.cursor.at, token);
                    return Some(token);
                }
                Err(error) if error.kind == ParseErrorKind::ExpectedExpression && error.column == start.at => {}
                Err(error) if error.kind == ParseErrorKind::UndefinedSymbol && kinds & NUMBERS == 0 => {}
                Err(error) => {
                    self.fail(error.column, Weight::Value, || error);
                }
            }
        }
        let bank = self.bank;
        self.fail(start.at, Weight::Operand, || {
            start.error(ParseErrorKind::ExpectedOperand(bank.string(bank.slots.get(slot).name)))
        });
        None
    }

    #[inline(always)]
    fn register_or_number(&mut self) -> Result<Token, ParseError> {
        if let Some(registers) = self.cursor.registers() {
            return registers.map(|reg| Token::Other(reg.into()));
        }
        match self.cursor.float() {
            Some(value) => Ok(Token::Other(value.into())),
            None => self.cursor.operand_expression().map(Token::Int),
        }
    }

    #[inline(never)]
    fn keyword(&mut self, words: Range) -> Option<Operand> {
        let (bank, mut letter) = (self.bank, None);
        let (first, word) = (self.cursor.byte(0), { self.cursor }.take_class(class::word));
        for meaning in bank.list(words).map(|meaning| bank.meanings.get(meaning)) {
            let text = &bank.strings.as_bytes()[meaning.text.start()..][..meaning.text.len()];
            let mut after = self.cursor;
            // Keywords of one type tend to start alike, and to differ at the end.
            let ends_alike = word.last().is_none_or(|last| text.len() == 1 || text.get(word.len() - 1) == Some(last));
            if ends_alike && text.first() == Some(&first) && after.take_text(text) {
                let operand = Operand::tagged(meaning.tag, meaning.bias);
                if !after.continues_word(is_word) {
                    self.cursor = after;
                    return Some(operand);
                }
                // A single character needs no word boundary, unless a longer keyword matches.
                letter = letter.or((text.len() == 1).then_some(operand));
            }
        }
        letter.inspect(|_| self.cursor.at += 1)
    }

    #[inline(always)]
    fn store(&mut self, row: &SlotRow, token: Token) -> Result<(), Misfit> {
        let (operand, literal) = match token {
            Token::Other(operand) if self.changes == 0 => (operand, false),
            Token::Int(Symbol::Constant(number)) if self.changes == 0 => (Operand::tagged(tag::INT, number), false),
            _ => self.changed(row, token)?,
        };
        self.draft.store(self.bank, row, operand, literal)
    }

    /// The operand for a number that has changes or involves a label, and whether it must be a literal.
    #[inline(never)]
    fn changed(&self, row: &SlotRow, token: Token) -> Result<(Operand, bool), Misfit> {
        let (bank, kind) = (self.bank, self.bank.types.get(row.kind));
        let mut literal = self.changes & change::FORCE_LITERAL != 0;
        let (mut operand, width) = match token {
            Token::Other(operand) if operand.kind() == tag::FLOAT => (operand, 64),
            Token::Other(_) => return Err(Misfit::Kind("a register or a keyword here")),
            Token::Int(symbol) => {
                let distance = match symbol {
                    Symbol::Label(target) => bank.distance(&kind, self.address, self.draft.size.into(), target),
                    _ => None,
                };
                // A view may read the same bits with another sign, and so cannot tell what is within reach.
                if distance.is_some() && row.read == access::NEVER {
                    return Err(Misfit::Kind("a label here"));
                }
                let number = distance.unwrap_or(Ok(symbol.value()))?;
                literal |= !matches!(symbol, Symbol::Constant(_));
                (number.into(), kind.pattern_width)
            }
        };
        if self.changes & (change::NEGATE | change::ABSOLUTE) != 0 {
            // An integer's sign bit is ambiguous where a literal holds only part of the value.
            if operand.kind() == tag::INT && (!(1..64).contains(&width) || !fits(operand.number, width)) {
                return Err(Misfit::Modifier);
            }
            let sign = |change| u64::from(self.changes & change != 0) << (width - 1);
            let pattern = operand.number as u64 & low_bits(width) & !sign(change::ABSOLUTE) ^ sign(change::NEGATE);
            operand.number = sign_extend(pattern, width);
        }
        Ok((operand, literal))
    }
}
