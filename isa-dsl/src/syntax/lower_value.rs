//! From pest's pairs to the syntax tree: values.

use std::borrow::Cow;

use bumpalo::collections::Vec;

use super::Rule;
use super::ast::{Expr, ExprKind, Name, Parent, Suffix, Type};
use super::errors::SyntaxError;
use super::lower::{Lowered, Lowering, is_number};
use super::pairs::{Pair, Pairs};
use crate::source::kind;
use crate::store::{OPERATORS, Op};
use crate::{Location, closest_name};

impl<'t> Lowering<'t> {
    pub fn value(&self, pair: Pair<'_, 't>) -> Lowered<Expr<'t>> {
        let mut parts = pair.parts();
        let Some(first) = parts.next() else { return self.token(pair) };
        let first = self.atom(first);
        if parts.is_empty() { first } else { self.compound(first?, parts) }
    }

    /// The parts of a value are flat: a suffix belongs to the term before it, and each further term is pasted on.
    fn compound(&self, mut term: Expr<'t>, parts: Pairs<'_, 't>) -> Lowered<Expr<'t>> {
        let (mut terms, mut suffixes, mut trailing) = (Vec::new_in(self.arena), Vec::new_in(self.arena), false);
        let with_suffixes = |term: Expr<'t>, suffixes: Vec<'t, Suffix<'t>>| match suffixes.is_empty() {
            true => term,
            false => Expr { at: term.at, kind: ExprKind::Suffixed(self.arena.alloc(term), suffixes.into_bump_slice()) },
        };
        for part in parts {
            match (part.rule(), &term.kind) {
                (Rule::member, _) => suffixes.push(Suffix::Member(self.name(part)?)),
                (Rule::ranges, _) => suffixes.push(Suffix::Bits(self.all(part, Self::range)?)),
                (Rule::slice, _) => {
                    let trailing_comma = part.text().ends_with(',');
                    suffixes.push(Suffix::Slice { ranges: self.all(part, Self::range)?, trailing_comma });
                }
                (Rule::arguments, &ExprKind::Name(text)) if suffixes.is_empty() => {
                    let class = Parent { name: Name { text, at: term.at }, arguments: self.arguments(part)? };
                    term.kind = ExprKind::Instance(self.arena.alloc(class));
                }
                (Rule::arguments, _) => return Err(SyntaxError::new(term.at, "only a class takes arguments")),
                (Rule::trailing_paste, _) => trailing = true,
                _ => {
                    terms.push(with_suffixes(term, std::mem::replace(&mut suffixes, Vec::new_in(self.arena))));
                    term = self.atom(part)?;
                }
            }
        }
        let term = with_suffixes(term, suffixes);
        if terms.is_empty() && !trailing {
            return Ok(term);
        }
        terms.push(term);
        Ok(Expr { at: terms[0].at, kind: ExprKind::Paste { terms: terms.into_bump_slice(), trailing } })
    }

    /// A value of one token.
    fn token(&self, pair: Pair<'_, 't>) -> Lowered<Expr<'t>> {
        let (at, text) = (pair.at(), pair.text());
        let kind = match pair.kind() {
            kind::TEXT | kind::LONE_TEXT if text.starts_with('[') => ExprKind::Code(&text[2..text.len() - 2]),
            kind::TEXT | kind::LONE_TEXT => match unescape(&text[1..text.len() - 1]) {
                Cow::Borrowed(text) => ExprKind::String(text),
                Cow::Owned(text) => ExprKind::String(self.arena.alloc_str(&text)),
            },
            ..kind::KEYWORD if is_number(pair.word()) => number(pair.word(), at)?,
            ..kind::KEYWORD => ExprKind::Name(pair.word()),
            _ => match pair.word() {
                "true" => ExprKind::Int(1),
                "false" => ExprKind::Int(0),
                text => return Err(SyntaxError::new(at, format!("expected a value, found the keyword `{text}`"))),
            },
        };
        Ok(Expr { at, kind })
    }

    fn atom(&self, pair: Pair<'_, 't>) -> Lowered<Expr<'t>> {
        let at = pair.at();
        // How far before the pair the opening token starts.
        let (opening, kind) = match pair.rule() {
            Rule::token => return self.token(pair),
            Rule::signed => (0, number(pair.word(), at)?),
            Rule::unset => (0, ExprKind::Unset),
            Rule::bits => (1, ExprKind::Bits(self.all(pair, Self::value)?)),
            Rule::dag => (1, self.dag(pair)?),
            Rule::cond => (1, ExprKind::Operator(Op::Cond, None, self.all(pair, Self::value)?)),
            Rule::operator => (1, self.operator(pair)?),
            _ => {
                let (ty, elements) = self.typed_values(pair.parts())?;
                (1, ExprKind::List(elements, ty))
            }
        };
        Ok(Expr { at: Location(at.0 - opening), kind })
    }

    /// Values, and the type that may stand among them.
    fn typed_values(&self, parts: Pairs<'_, 't>) -> Lowered<(Option<&'t Type<'t>>, &'t [Expr<'t>])> {
        let (mut ty, mut values) = (None, Vec::with_capacity_in(parts.len(), self.arena));
        for part in parts {
            match part.rule() {
                Rule::type_name => ty = Some(&*self.arena.alloc(self.type_name(part)?)),
                _ => values.push(self.value(part)?),
            }
        }
        Ok((ty, values.into_bump_slice()))
    }

    fn dag(&self, pair: Pair<'_, 't>) -> Lowered<ExprKind<'t>> {
        let parts = pair.parts();
        let mut items: Vec<(Expr, Option<&str>)> = Vec::with_capacity_in(parts.len(), self.arena);
        for part in parts {
            match (part.rule(), items.last_mut()) {
                (Rule::label, Some(last)) => last.1 = Some(&part.word()[1..]),
                (Rule::bare_label, _) => {
                    items.push((Expr { at: part.at(), kind: ExprKind::Unset }, Some(&part.word()[1..])))
                }
                _ => items.push((self.value(part)?, None)),
            }
        }
        Ok(ExprKind::Dag(items.into_bump_slice()))
    }

    fn operator(&self, pair: Pair<'_, 't>) -> Lowered<ExprKind<'t>> {
        let at = Location(pair.at().0 - 1);
        let mut parts = pair.parts();
        let name = match parts.take_one().word() {
            "getop" => "getdagop",
            "setop" => "setdagop",
            name => name,
        };
        let Some(&(_, op, fewest, most)) = OPERATORS.iter().find(|entry| entry.0 == name) else {
            let mut error = SyntaxError::new(at, format!("unknown operator `!{name:.60}`"));
            error.help = closest_name(name, OPERATORS.iter().map(|entry| entry.0))
                .map(|known| format!("did you mean `!{known}`?"));
            return Err(error);
        };
        let (ty, operands) = self.typed_values(parts)?;
        let needs_type = matches!(op, Op::Cast | Op::Isa | Op::Exists | Op::Instances | Op::GetDagArg);
        if ty.is_some() != needs_type && op != Op::GetDagOperator {
            let problem =
                if needs_type { format!("needs a type, as in `!{name}<Type>(...)`") } else { "takes no type".into() };
            return Err(SyntaxError::new(at, format!("`!{name}` {problem}")));
        }
        if !(fewest..=most).contains(&operands.len()) {
            let wanted = match (fewest, most) {
                (1, 1) => "1 operand".into(),
                (_, usize::MAX) => format!("at least {fewest} operands"),
                _ if fewest == most => format!("{most} operands"),
                _ => format!("{fewest} to {most} operands"),
            };
            return Err(SyntaxError::new(at, format!("`!{name}` takes {wanted}, not {}", operands.len())));
        }
        Ok(ExprKind::Operator(op, ty, operands))
    }
}

fn number(text: &str, at: Location) -> Lowered<ExprKind<'_>> {
    let is_in = |radix| text[2..].chars().all(|digit| digit.is_digit(radix));
    let parsed = match text.as_bytes() {
        [b'0', b'b', ..] if is_in(2) => return Ok(ExprKind::Binary(&text[2..])),
        [b'0', b'x', ..] if is_in(16) => u64::from_str_radix(&text[2..], 16).map(u64::cast_signed),
        [b'0', b'b' | b'x', ..] => return Err(SyntaxError::new(at, "this number has a digit that its base does not")),
        [b'-', ..] => text.parse(),
        _ => text.parse().map(u64::cast_signed),
    };
    parsed.map(ExprKind::Int).map_err(|_| SyntaxError::new(at, "this number does not fit in 64 bits"))
}

/// The text between the outer quotes of one string literal, or of several in a row.
pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'\\', b'"', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => {}
            '\\' => plain.extend(chars.next().map(|escape| match escape {
                'n' => '\n',
                't' => '\t',
                other => other,
            })),
            _ => plain.push(c),
        }
    }
    Cow::Owned(plain)
}
