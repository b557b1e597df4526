//! Reads the value of one slot from assembly text, and stores it.

use super::cursor::class;
use super::parse::{Deferred, Parser, Weight};
use super::rows::{Range, SlotRow, access, tag};
use super::slot_read::{low_bits, sign_extend};
use super::slot_write::fits;
use super::text_rows::{change, is_word};
use super::{Misfit, Operand, ParseError, ParseErrorKind, Symbol};

/// A value as it is written is an [`Operand`], which can be of these kinds too. Unlike an enum, it stays in registers.
const DISTANCE: u32 = tag::UNMATCHED + 1;
const LABEL: u32 = tag::UNMATCHED + 2;
pub(super) const NO_VALUE: Operand = Operand::tagged(tag::INVALID, 0);

const NUMBERS: u16 = 1 << tag::INT | 1 << tag::RAW | 1 << tag::FLOAT | 1 << tag::LITERAL;
const VALUES: u16 = NUMBERS | 1 << tag::REG;
const WORDS: u16 = 1 << tag::KEYWORD | 1 << tag::OPERATION;

impl Parser<'_> {
    /// Parses the slot of the syntax node `node`, with a setting that goes with it. Spaces have been skipped.
    /// If it fails, only the position has changed.
    #[inline(always)]
    pub(super) fn value(&mut self, node: u16, slot: u16, setting: u16) -> bool {
        let (bank, start) = (self.bank, self.cursor.at);
        let token = self.token(slot);
        let (row, setting) = (bank.slots.get(slot), self.tables.settings.get(setting));
        let (part, mask) = (usize::from(setting.part), !row.others);
        // Bits that nothing else gives cannot conflict, so there will be nothing to undo.
        let taken = self.draft.known.part(part) & setting.mask
            | (self.draft.known.part(usize::from(row.direct >> 1)) | setting.mask) & mask;
        let is_simple = taken | u64::from(self.changes) == 0 && row.direct != 0;
        match bank.hinted_code(&row.hints, token) {
            _ if token == NO_VALUE => false,
            Some(code) if is_simple => {
                self.draft.put(part, setting.mask, setting.value).is_ok() & self.draft.put_direct(&row, code).is_ok()
            }
            _ => self.place(node, slot, start, token),
        }
    }

    /// Stores or defers a value that started at `start`, with all the checks that it takes.
    #[inline(never)]
    fn place(&mut self, node: u16, slot: u16, start: usize, token: Operand) -> bool {
        let (bank, setting) = (self.bank, self.tables.nodes.get(node).b);
        self.attempt(|parser| {
            if !parser.fix(setting) {
                return false;
            } else if bank.slots.get(slot).choices.len() != 0 {
                return parser.defer(node, start);
            }
            let Err(cause) = parser.store(slot, token, start) else { return true };
            let kind = move || ParseErrorKind::Encode(bank.operand_error(slot, cause));
            parser.fail(parser.cursor.at, Weight::Value, || ParseError { column: start, kind: kind() })
        })
    }

    /// Reads a deferred value again, and stores it in the type that the other operands select.
    pub(super) fn selected_value(&mut self, slot: u16, deferred: Deferred) -> bool {
        let (bank, start) = (self.bank, deferred.at as usize);
        (self.cursor.at, self.changes) = (start, deferred.changes as u8);
        let stored = match (self.token(slot), bank.select(slot, &self.draft.bits)) {
            (token, Some(chosen)) if token != NO_VALUE => self.store(chosen, token, start),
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
    fn token(&mut self, slot: u16) -> Operand {
        let kind = self.bank.types.get(self.bank.slots.get(slot).kind);
        if kind.kinds & WORDS != 0 {
            let keyword = self.keyword(kind.words);
            if keyword != NO_VALUE {
                return keyword;
            }
        }
        if kind.kinds & VALUES != 0 {
            if let Some(reg) = self.cursor.short_registers() {
                return reg.into();
            } else if let Some(number) = self.cursor.lone_integer() {
                return Operand::tagged(tag::INT, number);
            }
        }
        self.long_token(slot, kind.kinds)
    }

    #[inline(never)]
    fn long_token(&mut self, slot: u16, kinds: u16) -> Operand {
        let start = self.cursor;
        if kinds & VALUES != 0 {
            if self.last_token.0 == start.at {
                self.cursor.at = self.last_token.1;
                return self.last_token.2;
            }
            match self.register_or_number() {
                Ok(token) => {
                    self.last_token = (start.at, self.cursor.at, token);
                    return token;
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
        NO_VALUE
    }

    #[inline(always)]
    fn register_or_number(&mut self) -> Result<Operand, ParseError> {
        if let Some(registers) = self.cursor.registers() {
            return registers.map(Operand::from);
        }
        match self.cursor.float() {
            Some(value) => Ok(value.into()),
            None => self.cursor.operand_expression().map(|symbol| {
                let kind = match symbol {
                    Symbol::Constant(_) => tag::INT,
                    Symbol::Label(_) => LABEL,
                    Symbol::Distance(_) => DISTANCE,
                };
                Operand::tagged(kind, symbol.value())
            }),
        }
    }

    #[inline(never)]
    fn keyword(&mut self, words: Range) -> Operand {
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
                    self.cursor.at = after.at;
                    return operand;
                }
                // A single character needs no word boundary, unless a longer keyword matches.
                letter = letter.or((text.len() == 1).then_some(operand));
            }
        }
        letter.inspect(|_| self.cursor.at += 1).unwrap_or(NO_VALUE)
    }

    fn store(&mut self, slot: u16, token: Operand, start: usize) -> Result<(), Misfit> {
        let is_plain = self.changes == 0 && token.kind() < DISTANCE;
        let (operand, literal) =
            if is_plain { (token, false) } else { self.changed(&self.bank.slots.get(slot), token)? };
        let kind = || self.bank.types.get(self.bank.slots.get(slot).kind);
        if operand.kind() == tag::FLOAT && self.bank.truncates(&kind(), operand, literal) {
            self.draft.truncated = Some((slot, start as u32));
        }
        self.draft.store(self.bank, slot, operand, literal)
    }

    /// The operand for a number that has changes or involves a label, and whether it must be a literal.
    #[inline(never)]
    fn changed(&self, row: &SlotRow, token: Operand) -> Result<(Operand, bool), Misfit> {
        let (bank, kind) = (self.bank, self.bank.types.get(row.kind));
        let mut literal = self.changes & change::FORCE_LITERAL != 0;
        let (mut operand, width) = match token.kind() {
            tag::FLOAT => (token, 64),
            tag::INT | LABEL | DISTANCE => {
                let distance = match token.kind() {
                    LABEL => bank.distance(&kind, self.address, self.draft.size.into(), token.number as u64),
                    _ => None,
                };
                // A view may read the same bits with another sign, and so cannot tell what is within reach.
                if distance.is_some() && row.read == access::NEVER {
                    return Err(Misfit::Kind("a label here"));
                }
                let is_relative = token.kind() == LABEL && bank.literal_of(&kind).is_some_and(|row| row.relative != 0);
                let origin = if is_relative { self.address.wrapping_add(self.draft.size.into()) } else { 0 };
                let number = distance.unwrap_or(Ok(token.number.wrapping_sub_unsigned(origin)))?;
                literal |= token.kind() != tag::INT;
                (number.into(), kind.pattern_width)
            }
            _ => return Err(Misfit::Kind("a register or a keyword here")),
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
