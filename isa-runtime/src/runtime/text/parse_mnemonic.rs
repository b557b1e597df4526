//! Reads the operands that are part of a mnemonic's word, as in `addseq`.
//!
//! No blank divides them, so a choice is final only once the whole line has matched.

use super::{
    Detail, Id, Kind, Operand, ParseError, ParseErrorKind, Parser, Pattern, Source, Syntax, Weight, is_in_mnemonic,
};

/// Reads the rest of the line. It is told whether the mnemonic's word may go on.
type Rest<'r, 'a> = &'r mut dyn FnMut(&mut Parser<'a>, bool) -> bool;

impl<'a> Parser<'a> {
    /// Reads `parts` from inside the mnemonic's word, and then the `rest`. If that fails, nothing has changed.
    pub(crate) fn joined(&mut self, parts: &[Id<Syntax>], rest: Rest<'_, 'a>) -> bool {
        let Some((&id, later)) = parts.split_first() else { return rest(self, true) };
        let next: Rest<'_, 'a> = &mut |parser, is_joined| {
            if is_joined { parser.joined(later, rest) } else { parser.sequence(later) && rest(parser, false) }
        };
        let tables = self.isa().assembly();
        let (row, parts) = (tables.syntax.row(id), tables.syntax.list(id));
        let is_given = self.attempt(|parser| match row.kind {
            Kind::Sequence => parser.joined(parts, next),
            Kind::First => parts.chunks(1).any(|alternative| parser.joined(alternative, next)),
            Kind::Value(source) => parser.joined_value(source, next),
            Kind::Text(word) => {
                let text = tables.words.spelling(word);
                let len = text.iter().take_while(|&&byte| is_in_mnemonic(byte)).count();
                parser.cursor.take_in_any_case(&text[..len])
                    && (len == text.len() || parser.has_left_word() && parser.text(word, len))
                    && next(parser, len == text.len())
            }
            Kind::AnyOrder | Kind::Number(_) => parser.has_left_word() && parser.given(id) && next(parser, false),
            Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => {
                let at = parser.cursor.at;
                let is_taken = parser.given(id);
                parser.cursor.at = at;
                is_taken && next(parser, true)
            }
        });
        is_given || row.is_optional && self.attempt(|parser| next(parser, true))
    }

    fn has_left_word(&self) -> bool {
        !is_in_mnemonic(self.cursor.byte(0))
    }

    /// Tries each keyword or name that comes next, and then a decimal number.
    fn joined_value(&mut self, source: Source, rest: Rest<'_, 'a>) -> bool {
        let (isa, slot, start) = (self.isa(), self.slot(source), self.cursor.at);
        let codec = isa.codec();
        let mut take =
            |parser: &mut Self, value| parser.place(source, Pattern::default(), start, value) && rest(parser, true);
        let mut segments = codec.slots.list(slot).iter().flat_map(|&set| isa.segment_ids(set));
        let is_named = segments.any(|&id| {
            let (text, segment) = (codec.segments.spelling(id), codec.segments.row(id));
            let value = Operand::new(isa, segment.tag, segment.number(segment.first));
            !text.is_empty()
                && segment.detail != Detail::Numbered
                && self.attempt(|parser| parser.cursor.take_in_any_case(text) && take(parser, value))
        });
        let numbered = |parser: &mut Self| {
            parser.cursor.take_while(|byte| byte.is_ascii_digit());
            parser.cursor.text[start..parser.cursor.at].parse().is_ok_and(|number: i64| take(parser, number.into()))
        };
        let missing = || ParseError::new(start, ParseErrorKind::ExpectedOperand(codec.slots.text(slot)));
        is_named || self.attempt(numbered) || self.fail(start, Weight::Operand, missing)
    }
}
