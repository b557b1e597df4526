//! Matches assembly text against the syntax of one form.

use super::bank::Bank;
use super::bits::Bits;
use super::cursor::{Cursor, class};
use super::parse_value::NO_VALUE;
use super::rows::{FormRow, Range};
use super::slot_write::Draft;
use super::text_bank::TextBank;
use super::text_rows::{MAX_DEFERRED, NodeRow, start_bit, syntax, word_bit};
use super::{EncodeError, Form, Instruction, Misfit, Operand, ParseError, ParseErrorKind};

/// A node whose effect depends on the rest of the line.
#[derive(Clone, Copy)]
pub(super) struct Deferred {
    pub(super) node: u16,
    /// Where its text starts, and the changes to a number that were in force there.
    pub(super) at: u32,
    /// Wide enough to leave no padding, which would make an array slow to fill.
    pub(super) changes: u16,
}

/// How much a failure says, among those that got equally far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Punctuation,
    Leftover,
    Operand,
    Value,
    Rule,
}

pub(super) struct Parser<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) bank: &'static Bank,
    pub(super) tables: &'static TextBank,
    pub(super) address: u64,
    pub(super) draft: Draft,
    /// The changes to a number that enclosing nodes ask for.
    pub(super) changes: u8,
    /// The last value that was read, with where it starts and ends: alternatives often read it again.
    pub(super) last_token: (usize, usize, Operand),
    deferred: [Deferred; MAX_DEFERRED],
    deferred_count: usize,
    pub(super) careful: bool,
    pub(super) failure: Option<((usize, Weight), ParseError)>,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn new(cursor: Cursor<'a>, bank: &'static Bank, tables: &'static TextBank, address: u64) -> Self {
        Self {
            cursor,
            bank,
            tables,
            address,
            draft: Draft::new(Bits::ZERO, 0),
            changes: 0,
            last_token: (usize::MAX, 0, NO_VALUE),
            deferred: [Deferred { node: 0, at: 0, changes: 0 }; MAX_DEFERRED],
            deferred_count: 0,
            careful: false,
            failure: None,
        }
    }

    /// Notes a failure that was met after reading up to `reach`, and returns false.
    #[inline(always)]
    pub(super) fn fail(&mut self, reach: usize, weight: Weight, error: impl FnOnce() -> ParseError) -> bool {
        if self.careful && self.failure.is_none_or(|(best, _)| (reach, weight) > best) {
            self.failure = Some(((reach, weight), error()));
        }
        false
    }

    pub(super) fn reject(&mut self, column: usize, reach: usize, error: EncodeError) -> bool {
        let weight = if matches!(error, EncodeError::Rule(_)) { Weight::Rule } else { Weight::Value };
        self.fail(reach, weight, || ParseError { column, kind: ParseErrorKind::Encode(error) })
    }

    #[inline(always)]
    pub(super) fn form(&mut self, form: Form, row: &FormRow) -> Option<Instruction> {
        let (text, template) = (self.tables.shapes.get(row.shape), self.bank.template(row));
        let bits = Bits::from_parts([template.part(0), template.part(1), template.part(2), text.locals]);
        self.draft = Draft::new(bits, row.size);
        self.deferred_count = 0;
        self.cursor.peek();
        let start = self.cursor.at;
        if !self.sequence(text.nodes) {
            return None;
        }
        self.cursor.peek();
        let end = self.cursor;
        if end.at < end.text.len() {
            self.fail(end.at, Weight::Leftover, || end.error(ParseErrorKind::UnexpectedText));
            return None;
        }
        let selects = self.bank.shapes.get(row.shape).selects != 0;
        if (self.deferred_count != 0 || selects) && !self.settle(if selects { row.operands } else { Range::default() })
        {
            return None;
        }
        self.bank.finish(form, row, &self.draft.bits).map_err(|error| self.reject(start, usize::MAX, error)).ok()
    }

    /// Applies the deferred nodes, now that the line has given every other bit, and checks that none of
    /// `operands` is missing.
    #[inline(never)]
    fn settle(&mut self, operands: Range) -> bool {
        let (bank, end) = (self.bank, self.cursor.at);
        for kind in [syntax::DERIVE, syntax::SLOT, syntax::REQUIRE] {
            for index in 0..self.deferred_count {
                let deferred = self.deferred[index];
                let (node, at) = (self.tables.nodes.get(deferred.node), deferred.at as usize);
                if kind != if node.kind >= syntax::USUAL { syntax::SLOT } else { node.kind } {
                    continue;
                }
                let value = || self.tables.exprs[usize::from(node.b)](&self.draft.bits);
                let settled = match kind {
                    syntax::SLOT => self.selected_value(node.a, deferred),
                    syntax::DERIVE => {
                        let (place, code) = (bank.slots.get(node.a).place, value() as u64);
                        let stored = self.draft.store_code(bank, place, code);
                        stored.map_or_else(
                            |cause| self.reject(at, usize::MAX, bank.operand_error(node.a, cause)),
                            |()| true,
                        )
                    }
                    _ => value() != 0 || self.reject(at, usize::MAX, EncodeError::Rule(self.tables.string(node.range))),
                };
                if !settled {
                    return false;
                }
            }
        }
        let missing = bank.operand_slots(operands).find(|&slot| self.is_missing(slot));
        missing.is_none_or(|slot| self.reject(end, usize::MAX, bank.operand_error(slot, Misfit::Missing)))
    }

    #[inline]
    pub(super) fn defer(&mut self, node: u16, at: usize) -> bool {
        let Some(free) = self.deferred.get_mut(self.deferred_count) else { return false };
        *free = Deferred { node, at: at as u32, changes: self.changes.into() };
        self.deferred_count += 1;
        true
    }

    /// Whether `node` can match at the next byte.
    #[inline(always)]
    fn may_start(&mut self, node: &NodeRow) -> bool {
        node.starts & start_bit(self.cursor.peek()) != 0 || node.nullable != 0 || self.careful
    }

    /// Runs `parse`, and undoes what it did if it fails.
    #[inline(always)]
    pub(super) fn attempt(&mut self, parse: impl FnOnce(&mut Self) -> bool) -> bool {
        let saved = (self.cursor.at, self.draft, self.deferred_count);
        let matched = parse(self);
        if !matched {
            (self.cursor.at, self.draft, self.deferred_count) = saved;
        }
        matched
    }

    #[inline(always)]
    fn try_node(&mut self, index: u16) -> bool {
        self.may_start(&self.tables.nodes.get(index)) && self.attempt(|parser| parser.node(index))
    }

    /// Parses a list of nodes. The first round takes the usual path to each value, and skips what is idle.
    #[inline(never)]
    fn sequence(&mut self, parts: Range) -> bool {
        let tables = self.tables;
        for index in tables.lists.slice(parts) {
            let node = tables.nodes.get(index);
            let done = match node.kind {
                _ if self.careful => false,
                syntax::USUAL.. => self.usual(index, &node),
                _ => node.idle != 0 && node.starts & start_bit(self.cursor.peek()) == 0,
            };
            if !done && !self.node(index) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn usual(&mut self, index: u16, node: &NodeRow) -> bool {
        let start = self.cursor.at;
        if node.kind == syntax::USUAL_AFTER_COMMA && self.cursor.eat(b',') {
            self.cursor.take(b' ');
        }
        let matched = self.cursor.peek().is_ascii_alphanumeric() && self.value(index, node.a, node.b);
        if !matched {
            self.cursor.at = start;
        }
        matched
    }

    #[inline(always)]
    pub(super) fn fix(&mut self, setting: u16) -> bool {
        let setting = self.tables.settings.get(setting);
        self.draft.put(setting.part.into(), setting.mask, setting.value).is_ok()
    }

    /// Only chooses what to call, so that it needs no stack frame of its own.
    #[inline(never)]
    fn node(&mut self, index: u16) -> bool {
        let node = self.tables.nodes.get(index);
        match node.kind {
            syntax::TEXT => self.text(node.range),
            syntax::SLOT => self.lone_value(index, node.a, node.b),
            syntax::SEQUENCE => self.sequence(node.range),
            syntax::FIRST => self.first(node.range),
            syntax::OPTIONAL => self.optional(node.a),
            syntax::ANY_ORDER => self.any_order(node.a, node.range, node.idle != 0),
            syntax::FIX => self.fix(node.b),
            syntax::NUMBER => self.number(node.a, node.b as u8),
            syntax::USUAL.. => self.node(node.range.packed as u16),
            _ => {
                self.cursor.peek();
                self.defer(index, self.cursor.at)
            }
        }
    }

    #[inline(never)]
    fn lone_value(&mut self, index: u16, slot: u16, setting: u16) -> bool {
        self.cursor.peek();
        self.value(index, slot, setting)
    }

    #[inline(never)]
    fn first(&mut self, alternatives: Range) -> bool {
        self.tables.lists.slice(alternatives).any(|alternative| self.try_node(alternative))
    }

    #[inline(never)]
    fn optional(&mut self, inner: u16) -> bool {
        let before = if self.careful { self.failure } else { None };
        // That something optional did not even start is never the cause of an error.
        if !self.try_node(inner)
            && self.failure.is_some_and(|(reach, _)| reach == (self.cursor.at, Weight::Punctuation))
        {
            self.failure = before;
        }
        true
    }

    #[inline(never)]
    fn number(&mut self, inner: u16, changes: u8) -> bool {
        let outer = self.changes;
        self.changes |= changes;
        let matched = self.node(inner);
        self.changes = outer;
        matched
    }

    #[inline(never)]
    fn text(&mut self, range: Range) -> bool {
        self.cursor.peek();
        let start = self.cursor.at;
        if self.cursor.take_text(self.tables.bytes(range)) && !self.cursor.continues_word(|byte| !byte.is_ascii_digit())
        {
            return true;
        }
        self.cursor.at = start;
        let (cursor, tables) = (self.cursor, self.tables);
        self.fail(cursor.at, Weight::Punctuation, || cursor.error(ParseErrorKind::Expected(tables.string(range))))
    }

    /// Takes whichever unused item reads some text, until none does. The rest must be optional, or match next.
    #[inline(never)]
    fn any_order(&mut self, separator: u16, items: Range, all_optional: bool) -> bool {
        let items = self.tables.lists.slice(items).zip(0_u32..);
        let mut used = 0_u32;
        let mut take_one = |parser: &mut Self| {
            if used != 0 && !parser.node(separator) {
                return false;
            }
            let next = start_bit(parser.cursor.peek());
            let (start, word) = (parser.cursor.at, word_bit({ parser.cursor }.take_class(class::letters)));
            let taken = items.clone().find(|&(item, bit)| {
                let row = parser.tables.nodes.get(item);
                let item = if row.kind == syntax::OPTIONAL && !parser.careful { row.a } else { item };
                (row.words & word != 0 && row.starts & next != 0 || parser.careful)
                    && used >> bit & 1 == 0
                    && parser.attempt(|parser| parser.node(item) && parser.cursor.at > start)
            });
            taken.map(|(_, bit)| used |= 1 << bit).is_some()
        };
        while self.cursor.peek() != 0 && self.attempt(&mut take_one) {}
        let mut unused = items.filter(|(_, bit)| used >> bit & 1 == 0).map(|(item, _)| item);
        all_optional || unused.all(|item| self.tables.nodes.get(item).kind == syntax::OPTIONAL || self.node(item))
    }
}
