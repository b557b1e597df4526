//! From the parse tree to the syntax tree: values.

use std::borrow::Cow;

use bumpalo::collections::Vec;

use super::{Lowered, Lowering, name_of};
use crate::resources::with_stack;
use crate::store::{OPERATORS, Op};
use crate::syntax::ast::{Expr, ExprKind, Name, Parent, Suffix, Type};
use crate::syntax::tree::{Pair, Pairs};
use crate::syntax::{Rule, SyntaxError};
use crate::{Location, closest_name};

impl<'t> Lowering<'t> {
    pub(super) fn value(&self, pair: Pair<'t>) -> Lowered<Expr<'t>> {
        let mut parts = pair.parts();
        let first = self.simple_value(parts.required());
        if parts.is_empty() { first } else { with_stack(|| self.suffixed(first?, parts)) }
    }

    /// A suffix belongs to the term before it, and each further term is pasted on.
    fn suffixed(&self, mut term: Expr<'t>, parts: Pairs<'t>) -> Lowered<Expr<'t>> {
        let (mut terms, mut suffixes, mut trailing) = (Vec::new_in(self.arena), Vec::new_in(self.arena), false);
        let with_suffixes = |term: Expr<'t>, suffixes: Vec<'t, Suffix<'t>>| match suffixes.is_empty() {
            true => term,
            false => Expr { at: term.at, kind: ExprKind::Suffixed(self.arena.alloc(term), suffixes.into_bump_slice()) },
        };
        for part in parts {
            match (part.rule(), &term.kind) {
                (Rule::member, _) => suffixes.push(Suffix::Member(name_of(part.inner()))),
                (Rule::bit_ranges, _) => suffixes.push(Suffix::Bits(self.all(part, Self::range)?)),
                (Rule::slice, _) => suffixes.push(self.slice(part)?),
                (Rule::arguments, &ExprKind::Name(text)) if suffixes.is_empty() => {
                    let class = Parent { name: Name { text, at: term.at }, arguments: self.arguments(part)? };
                    term.kind = ExprKind::Instance(self.arena.alloc(class));
                }
                (Rule::arguments, _) => return Err(SyntaxError::new(term.at, "only a class takes arguments")),
                _ => match part.parts().next() {
                    Some(pasted) => {
                        terms.push(with_suffixes(term, std::mem::replace(&mut suffixes, Vec::new_in(self.arena))));
                        term = self.simple_value(pasted)?;
                    }
                    None => trailing = true,
                },
            }
        }
        let term = with_suffixes(term, suffixes);
        if terms.is_empty() && !trailing {
            return Ok(term);
        }
        terms.push(term);
        Ok(Expr { at: terms[0].at, kind: ExprKind::Paste { terms: terms.into_bump_slice(), trailing } })
    }

    fn slice(&self, pair: Pair<'t>) -> Lowered<Suffix<'t>> {
        let mut parts = pair.parts();
        let count = parts.clone().filter(|part| part.rule() == Rule::range).count();
        Ok(Suffix::Slice { ranges: self.some(count, &mut parts, Self::range)?, trailing_comma: !parts.is_empty() })
    }

    fn simple_value(&self, pair: Pair<'t>) -> Lowered<Expr<'t>> {
        let (at, text) = (pair.at(), pair.text());
        let kind = match pair.rule() {
            Rule::identifier => ExprKind::Name(text),
            Rule::integer => integer(text, at)?,
            Rule::boolean => ExprKind::Int((text == "true").into()),
            Rule::unset => ExprKind::Unset,
            Rule::string => ExprKind::String(self.string(pair)),
            Rule::code => ExprKind::Code(&text[2..text.len() - 2]),
            rule => with_stack(|| self.compound(rule, at, pair.parts()))?,
        };
        Ok(Expr { at, kind })
    }

    fn string(&self, pair: Pair<'t>) -> &'t str {
        let literals = pair.parts().map(|literal| unescape(literal.text()));
        match literals.reduce(|text, more| Cow::Owned(text.into_owned() + &more)).unwrap_or_default() {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    /// A value that holds others.
    fn compound(&self, rule: Rule, at: Location, mut parts: Pairs<'t>) -> Lowered<ExprKind<'t>> {
        match rule {
            Rule::bits => Ok(ExprKind::Bits(self.typed_values(parts)?.1)),
            Rule::list => self.typed_values(parts).map(|(ty, elements)| ExprKind::List(elements, ty)),
            Rule::dag => self.dag(parts),
            _ => self.operator(&parts.required().text()[1..], at, parts),
        }
    }

    /// Values, and the type that may stand among them.
    fn typed_values(&self, parts: Pairs<'t>) -> Lowered<(Option<&'t Type<'t>>, &'t [Expr<'t>])> {
        let (mut ty, mut values) = (None, Vec::with_capacity_in(parts.len(), self.arena));
        for part in parts {
            match part.rule() {
                Rule::type_argument => ty = Some(&*self.arena.alloc(self.type_name(part.inner())?)),
                _ => values.push(self.value(part)?),
            }
        }
        Ok((ty, values.into_bump_slice()))
    }

    fn dag(&self, parts: Pairs<'t>) -> Lowered<ExprKind<'t>> {
        let mut items: Vec<(Expr, Option<&str>)> = Vec::with_capacity_in(parts.len(), self.arena);
        for part in parts {
            match (part.rule(), items.last_mut()) {
                (Rule::label, Some(last)) => last.1 = Some(&part.text()[1..]),
                (Rule::bare_label, _) => {
                    items.push((Expr { at: part.at(), kind: ExprKind::Unset }, Some(&part.text()[1..])))
                }
                _ => items.push((self.value(part)?, None)),
            }
        }
        Ok(ExprKind::Dag(items.into_bump_slice()))
    }

    fn operator(&self, name: &str, at: Location, parts: Pairs<'t>) -> Lowered<ExprKind<'t>> {
        let name = match name {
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

fn integer(text: &str, at: Location) -> Lowered<ExprKind<'_>> {
    let parsed = match text.as_bytes() {
        [b'0', b'b', ..] => return Ok(ExprKind::Binary(&text[2..])),
        [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(u64::cast_signed),
        [b'-', ..] => text.parse(),
        _ => text.parse().map(u64::cast_signed),
    };
    parsed.map(ExprKind::Int).map_err(|_| SyntaxError::new(at, "this number does not fit in 64 bits"))
}

/// The text that a string literal stands for.
pub(crate) fn unescape(literal: &str) -> Cow<'_, str> {
    let text = &literal[1..literal.len() - 1];
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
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
