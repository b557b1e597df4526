//! Matches assembly text against the syntax of one form.

use super::{
    Bits, Change, Cursor, EncodeError, Encoder, Form, Id, Instruction, Isa, Kind, MAX_DEFERRED, Misfit, NO_VALUE,
    Operand, Otherwise, ParseError, ParseErrorKind, ParsePath, Slot, Symbol, Syntax, Target, Word, is_in_mnemonic,
    start_bit,
};

/// Syntax whose effect depends on the rest of the line.
#[derive(Clone, Copy)]
pub(crate) struct Deferred {
    kind: Kind,
    /// The changes to a number that were in force there, and where its text starts.
    pub(crate) changes: u16,
    pub(crate) at: u32,
}

/// How much a failure says, among those that got equally far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    Punctuation,
    Leftover,
    Operand,
    /// A value of another kind than the operand's.
    Kind,
    Value,
    Rule,
}

pub(crate) struct Parser<'a> {
    pub(crate) cursor: Cursor<'a>,
    pub(crate) address: u64,
    /// Whether some form has taken a value for a label or an address.
    pub(crate) has_used_address: bool,
    /// The operands of the form.
    pub(crate) slots: &'static [Id<Slot>],
    pub(crate) encoder: Encoder,
    /// The slot and the column of a number whose low bits its literal has dropped.
    pub(crate) truncated: Option<(Id<Slot>, u32)>,
    /// The changes to a number that enclosing syntax asks for.
    pub(crate) changes: u8,
    /// The last value that was read, with where it starts and ends: alternatives often read it again.
    pub(crate) last_token: (usize, usize, Operand),
    /// Few lines need it, and it takes long to fill.
    deferred: Option<[Deferred; MAX_DEFERRED]>,
    deferred_count: usize,
    /// Whether to take no shortcuts, and keep the best failure.
    pub(crate) careful: bool,
    pub(crate) failure: Option<((usize, Weight), ParseError)>,
    /// Whether a number did not fit, and whether to read on after such a one.
    pub(crate) met_misfit: bool,
    pub(crate) defers_misfits: bool,
    /// Where an operand's expression was wholly in parentheses, and whether that is allowed.
    pub(crate) group: Option<usize>,
    pub(crate) takes_groups: bool,
    /// Whether a register's name stood where only a number can, and whether to read such a one as a symbol.
    pub(crate) met_register: bool,
    pub(crate) hides_registers: bool,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(crate) fn new(cursor: Cursor<'a>, address: u64) -> Self {
        Self {
            cursor,
            address,
            has_used_address: false,
            slots: &[],
            encoder: Encoder::new(cursor.isa, Bits::ZERO, 0),
            truncated: None,
            changes: 0,
            last_token: (usize::MAX, 0, NO_VALUE),
            deferred: None,
            deferred_count: 0,
            careful: false,
            failure: None,
            met_misfit: false,
            defers_misfits: false,
            group: None,
            takes_groups: cursor.isa.dialect().groups_operands,
            met_register: false,
            hides_registers: false,
        }
    }

    #[inline(always)]
    pub(crate) fn isa(&self) -> Isa {
        self.cursor.isa
    }

    /// Notes a failure that was met after reading up to `reach`, and returns false.
    #[inline(always)]
    pub(crate) fn fail(&mut self, reach: usize, weight: Weight, error: impl FnOnce() -> ParseError) -> bool {
        if self.careful && self.failure.is_none_or(|(best, _)| (reach, weight) >= best) {
            self.note((reach, weight), error());
        }
        false
    }

    /// Of failures that are alike it keeps the first, or that of the form with the widest range.
    #[inline(never)]
    fn note(&mut self, rank: (usize, Weight), error: ParseError) {
        let width = |error: ParseError| match error.kind {
            ParseErrorKind::Encode(EncodeError::Operand { cause: Misfit::OutOfRange { min, max }, .. }) => {
                Some(max.abs_diff(min))
            }
            _ => None,
        };
        let is_wider = |best| width(error).zip(width(best)).is_some_and(|(new, old)| new > old);
        if self.failure.is_none_or(|(best_rank, best)| rank > best_rank || is_wider(best)) {
            self.failure = Some((rank, error));
        }
    }

    /// Notes what is wrong with a line that has been read to its end, and returns false.
    pub(crate) fn reject(&mut self, column: usize, error: EncodeError) -> bool {
        let weight = if matches!(error, EncodeError::Rule(_)) { Weight::Rule } else { Weight::Value };
        self.fail(usize::MAX, weight, || ParseError::new(column, ParseErrorKind::Encode(error)))
    }

    /// Reads the rest of the line as the operands of `form`.
    #[inline(always)]
    pub(crate) fn form(&mut self, target: &Target, form: Form) -> Option<Instruction> {
        let (tables, id) = (self.isa().assembly(), form.shape().line?);
        let (line, mut bits) = (tables.lines.row(id), form.template());
        bits.set_part(3, line.locals.map_or(0, |locals| tables.patterns.row(locals).value));
        self.encoder = Encoder { explains: self.careful, ..Encoder::new(form.isa, bits, form.layout().size) };
        if form.has_context() && form.has_bits() {
            for (part, value) in (1..).zip(target.context) {
                self.encoder.bits.set_part(part, value);
                self.encoder.known.set_part(part, u64::MAX);
            }
        }
        (self.slots, self.deferred_count, self.truncated) = (form.slots(), 0, None);
        let (parts, mut operands) = (tables.lines.list(id), self.cursor);
        operands.peek();
        let start = operands.at;
        let is_read = if tables.has_joined_lines && line.joins && !form.mnemonic().is_empty() {
            self.joined(parts, &mut |parser, _| parser.is_at_end())
        } else {
            self.cursor.at = start;
            self.sequence(parts) && self.is_at_end()
        };
        if !is_read {
            return None;
        }
        if (self.deferred_count != 0 || line.selects) && !self.settle() {
            return None;
        }
        let finished = form.finish(form.row(), &self.encoder.bits);
        let expanded = |line| if form.is_alias() { target.steps(&line).map(|_| line) } else { Ok(line) };
        finished.and_then(expanded).map_err(|error| self.reject(start, error)).ok()
    }

    #[inline(always)]
    fn is_at_end(&mut self) -> bool {
        self.cursor.peek();
        let end = self.cursor;
        end.at >= end.text.len() || self.fail(end.at, Weight::Leftover, || end.error(ParseErrorKind::UnexpectedText))
    }

    /// Applies what was deferred, now that the line has given every other bit, and checks that no operand is missing.
    #[inline(never)]
    fn settle(&mut self) -> bool {
        let (isa, end) = (self.isa(), self.cursor.at);
        for round in 0..3 {
            for index in 0..self.deferred_count {
                let Some(deferred) = self.deferred.as_ref().map(|all| all[index]) else { break };
                let (at, bits) = (deferred.at as usize, &self.encoder.bits);
                let settled = match (round, deferred.kind) {
                    (0, Kind::Derive(slot, value)) => {
                        let code = isa.compute_for_text(value, bits) as u64;
                        let stored = self.encoder.store_code(isa.codec().slots.row(slot).place, code);
                        stored.map_or_else(|cause| self.reject(at, isa.operand_error(slot, cause)), |()| true)
                    }
                    (1, Kind::Value(source)) => self.selected_value(source, deferred),
                    (2, Kind::Require(id)) => {
                        let rule = isa.assembly().requirements.row(id);
                        isa.compute_for_text(rule.0, bits) != 0 || self.reject(at, EncodeError::Rule(rule.1))
                    }
                    _ => true,
                };
                if !settled {
                    return false;
                }
            }
        }
        let missing = self.slots.iter().find(|&&slot| self.is_missing(slot));
        missing.is_none_or(|&slot| self.reject(end, isa.operand_error(slot, Misfit::Missing)))
    }

    #[inline(never)]
    pub(crate) fn defer(&mut self, kind: Kind, at: usize) -> bool {
        let deferred = Deferred { kind, at: at as u32, changes: self.changes.into() };
        let all = match &mut self.deferred {
            Some(all) => all,
            unused => unused.insert([deferred; MAX_DEFERRED]),
        };
        let Some(free) = all.get_mut(self.deferred_count) else { return false };
        *free = deferred;
        self.deferred_count += 1;
        true
    }

    /// Runs `parse`, and undoes what it did if it fails.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, parse: impl FnOnce(&mut Self) -> bool) -> bool {
        let saved = (self.cursor.at, self.encoder.bits, self.encoder.known, self.deferred_count, self.truncated);
        let matched = parse(self);
        if !matched {
            (self.cursor.at, self.encoder.bits, self.encoder.known, self.deferred_count, self.truncated) = saved;
        }
        matched
    }

    #[inline(always)]
    fn path(&self, row: &Syntax) -> Option<&'static ParsePath> {
        row.parse.filter(|_| !self.careful).map(|path| self.isa().assembly().parse_paths.row(path))
    }

    /// Whether a shortcut knows that the syntax, unless it is left out, cannot match at the next byte.
    #[inline(always)]
    fn cannot_start(&mut self, row: &Syntax) -> bool {
        self.path(row)
            .is_some_and(|path| path.otherwise == Otherwise::Fails && path.starts & start_bit(self.cursor.peek()) == 0)
    }

    #[inline(never)]
    pub(crate) fn sequence(&mut self, parts: &[Id<Syntax>]) -> bool {
        parts.iter().all(|&part| {
            let row = self.isa().assembly().syntax.row(part);
            self.path(row).is_some_and(|path| self.usual(row, path)) || self.syntax(part)
        })
    }

    /// Takes a shortcut through the syntax, if that matches. Otherwise nothing has changed.
    #[inline(always)]
    fn usual(&mut self, row: &Syntax, path: &ParsePath) -> bool {
        let Some((pattern, source)) = path.value else {
            let is_idle = path.otherwise == Otherwise::Passes || row.is_optional && path.otherwise == Otherwise::Fails;
            return is_idle && path.starts & start_bit(self.cursor.peek()) == 0;
        };
        let start = self.cursor.at;
        if path.after_comma && self.cursor.eat(b',') {
            self.cursor.take(b' ');
        }
        let matched = self.cursor.peek().is_ascii_alphanumeric() && self.value(source, pattern);
        if !matched {
            self.cursor.at = start;
        }
        matched
    }

    #[inline(always)]
    fn syntax(&mut self, id: Id<Syntax>) -> bool {
        if self.isa().assembly().syntax.row(id).is_optional { self.optional(id) } else { self.given(id) }
    }

    #[inline(never)]
    fn optional(&mut self, id: Id<Syntax>) -> bool {
        let before = if self.careful { self.failure } else { None };
        let matched =
            !self.cannot_start(self.isa().assembly().syntax.row(id)) && self.attempt(|parser| parser.given(id));
        // That something optional did not even start is never the cause of an error.
        if !matched && self.failure.is_some_and(|(reach, _)| reach == (self.cursor.at, Weight::Punctuation)) {
            self.failure = before;
        }
        true
    }

    /// Parses syntax that is not left out. It only chooses what to call, so that it needs no stack frame of its own.
    #[inline(never)]
    pub(crate) fn given(&mut self, id: Id<Syntax>) -> bool {
        let tables = self.isa().assembly();
        match tables.syntax.row(id).kind {
            Kind::Text(word) => self.text(word, 0),
            Kind::Value(source) => self.lone_value(source),
            Kind::Sequence => self.sequence(tables.syntax.list(id)),
            Kind::First => self.first(tables.syntax.list(id)),
            Kind::AnyOrder => self.any_order(tables.syntax.list(id)),
            Kind::Number(Change::Signed | Change::SignedApart) => {
                self.has_sign() && self.sequence(tables.syntax.list(id))
            }
            Kind::Number(Change::Target) => self.sequence(tables.syntax.list(id)),
            Kind::Number(change) => self.number(tables.syntax.list(id), change as u8),
            Kind::Fix(pattern) => self.encoder.put(*tables.patterns.row(pattern)).is_ok(),
            kind @ (Kind::Require(_) | Kind::Derive(..)) => {
                self.cursor.peek();
                self.defer(kind, self.cursor.at)
            }
        }
    }

    #[inline(never)]
    fn first(&mut self, alternatives: &[Id<Syntax>]) -> bool {
        alternatives.iter().any(|&id| {
            let row = self.isa().assembly().syntax.row(id);
            (row.is_optional || !self.cannot_start(row)) && self.attempt(|parser| parser.syntax(id))
        })
    }

    #[inline(never)]
    fn number(&mut self, parts: &[Id<Syntax>], change: u8) -> bool {
        let outer = self.changes;
        self.changes |= change;
        let matched = self.sequence(parts);
        self.changes = outer;
        matched
    }

    /// Whether a sign comes next, or what may be a label, which needs none.
    #[inline(never)]
    fn has_sign(&mut self) -> bool {
        let (is_sign, at) = (matches!(self.cursor.peek(), b'+' | b'-'), self.cursor.at);
        let is_label = || match { self.cursor }.expression() {
            Ok(symbol) => matches!(symbol, Symbol::Label(_)),
            Err(error) => matches!(error.kind, ParseErrorKind::UndefinedSymbol),
        };
        // After the `.` of `.+4`, the `L1` of `.L1` is no label.
        let starts_name = !self.cursor.text.as_bytes()[..at].last().is_some_and(|&byte| is_in_mnemonic(byte));
        is_sign
            || starts_name && is_label()
            || self.fail(at, Weight::Punctuation, || ParseError::new(at, ParseErrorKind::Expected("+")))
    }

    /// Reads fixed text but for its first `skipped` bytes.
    #[inline(never)]
    pub(crate) fn text(&mut self, word: Id<Word>, skipped: usize) -> bool {
        self.cursor.peek();
        let (words, start) = (&self.isa().assembly().words, self.cursor.at);
        let text = words.spelling(word)[skipped..].trim_ascii();
        if self.cursor.take_text(text) && !self.cursor.continues_word(|byte| !byte.is_ascii_digit()) {
            return true;
        }
        self.cursor.at = start;
        let cursor = self.cursor;
        self.fail(start, Weight::Punctuation, || {
            cursor.error(ParseErrorKind::Expected(words.text(word)[skipped..].trim_ascii()))
        })
    }

    /// False only if the syntax starts with fixed text that does not come next. Spaces have been skipped.
    #[inline(always)]
    fn may_have_first_word(&self, id: Id<Syntax>) -> bool {
        let tables = self.isa().assembly();
        let first = tables.syntax.list(id).first().filter(|_| tables.syntax.row(id).kind == Kind::Sequence);
        match first.map(|&first| tables.syntax.row(first)) {
            Some(&Syntax { kind: Kind::Text(word), is_optional: false, .. }) => {
                { self.cursor }.take_text(tables.words.spelling(word).trim_ascii())
            }
            _ => true,
        }
    }

    /// Takes whichever unused item reads some text, until none does. The rest must be optional, or match next.
    #[inline(never)]
    fn any_order(&mut self, parts: &[Id<Syntax>]) -> bool {
        let (table, (separator, items)) = (&self.isa().assembly().syntax, parts.split_at(1));
        let (items, mut used) = (items.iter().copied().zip(0_u32..), 0_u32);
        let mut take_one = |parser: &mut Self| {
            if used != 0 && !parser.sequence(separator) {
                return false;
            }
            let (next, start) = (start_bit(parser.cursor.peek()), parser.cursor.at);
            let taken = items.clone().find(|&(item, bit)| {
                let parse = |parser: &mut Self| if parser.careful { parser.syntax(item) } else { parser.given(item) };
                used >> bit & 1 == 0
                    && parser.path(table.row(item)).is_none_or(|path| path.starts & next != 0)
                    && (parser.careful || parser.may_have_first_word(item))
                    && parser.attempt(|parser| parse(parser) && parser.cursor.at > start)
            });
            taken.map(|(_, bit)| used |= 1 << bit).is_some()
        };
        while self.cursor.peek() != 0 && self.attempt(&mut take_one) {}
        items.filter(|(_, bit)| used >> bit & 1 == 0).all(|(item, _)| table.row(item).is_optional || self.given(item))
    }
}
