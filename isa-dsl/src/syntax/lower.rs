//! From pest's pairs to the syntax tree: statements. The tree lives in an arena, so freeing it costs nothing.

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Rule;
use super::ast::*;
use super::errors::SyntaxError;
use crate::Location;

pub(super) type Pair<'t> = pest::iterators::Pair<'t, Rule>;
pub(super) type Pairs<'t> = pest::iterators::Pairs<'t, Rule>;
pub(super) type Lowered<T> = Result<T, Box<SyntaxError>>;

/// Lowers the pairs of a piece of text that starts at `base`.
pub(super) struct Lowering<'t> {
    pub base: u32,
    pub arena: &'t Bump,
}

#[inline(always)]
pub(super) fn next<'t>(pairs: &mut Pairs<'t>) -> Pair<'t> {
    pairs.next().expect("the grammar requires this part")
}

/// The text of a word without the space after it.
#[inline(always)]
pub(super) fn word<'t>(pair: &Pair<'t>) -> &'t str {
    let text = pair.as_str();
    &text[..text.len() - 1]
}

#[rustfmt::skip]
pub(super) fn is_keyword(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        b"assert" | b"bit" | b"bits" | b"class" | b"code" | b"dag" | b"def" | b"defm" | b"defset" | b"deftype"
            | b"defvar" | b"dump" | b"else" | b"false" | b"field" | b"foreach" | b"if" | b"in" | b"int" | b"let"
            | b"list" | b"multiclass" | b"string" | b"then" | b"true"
    )
}

/// Whether a word is a number rather than a name, which may start with digits too.
#[inline]
pub(super) fn is_number(word: &str) -> bool {
    match word.as_bytes() {
        [b'0', b'x', digit, ..] => digit.is_ascii_hexdigit(),
        [b'0', b'b', digit, ..] => matches!(digit, b'0' | b'1'),
        [b'0'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

impl<'t> Lowering<'t> {
    #[inline(always)]
    pub fn at(&self, pair: &Pair) -> Location {
        Location(self.base + pair.as_span().start() as u32)
    }

    #[inline(always)]
    pub fn all<T>(&self, pair: Pair<'t>, lower: fn(&Self, Pair<'t>) -> Lowered<T>) -> Lowered<&'t [T]> {
        let pairs = pair.into_inner();
        let mut lowered = Vec::with_capacity_in(pairs.len(), self.arena);
        for pair in pairs {
            lowered.push(lower(self, pair)?);
        }
        Ok(lowered.into_bump_slice())
    }

    pub fn statements(&self, pairs: Pairs<'t>, parsed: &mut super::Statements<'t>) {
        parsed.extend(pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| self.statement(pair)));
    }

    fn statement(&self, pair: Pair<'t>) -> Lowered<Statement<'t>> {
        let at = self.at(&pair);
        let kind = match pair.as_rule() {
            Rule::def | Rule::defm | Rule::class | Rule::multiclass => self.record(pair)?,
            Rule::defvar => StatementKind::Defvar(self.defvar(pair)?),
            Rule::assert | Rule::dump => StatementKind::Check(self.check(pair)?),
            rule => self.control(rule, &mut pair.into_inner())?,
        };
        Ok(Statement { at, kind })
    }

    fn control(&self, rule: Rule, parts: &mut Pairs<'t>) -> Lowered<StatementKind<'t>> {
        Ok(match rule {
            Rule::let_in => {
                let assignments =
                    self.arena.alloc_slice_try_fill_with(parts.len() - 1, |_| self.assignment(next(parts)))?;
                StatementKind::Let { assignments, body: self.block(next(parts))? }
            }
            Rule::foreach => {
                let (variable, over) = (self.name(next(parts))?, next(parts));
                let ranges = match over.as_rule() {
                    Rule::ranges => self.all(over, Self::range)?,
                    _ => self.arena.alloc([self.range(over)?]),
                };
                StatementKind::Foreach { variable, ranges, body: self.block(next(parts))? }
            }
            Rule::if_then => StatementKind::If {
                condition: self.value(next(parts))?,
                then: self.block(next(parts))?,
                otherwise: parts.next().map(|part| self.block(part)).transpose()?,
            },
            Rule::defset => StatementKind::Defset {
                ty: self.type_name(next(parts))?,
                name: self.name(next(parts))?,
                body: self.block(next(parts))?,
            },
            _ => StatementKind::Deftype { name: self.name(next(parts))?, ty: self.type_name(next(parts))? },
        })
    }

    fn block(&self, pair: Pair<'t>) -> Lowered<Block<'t>> {
        Ok(Block { braced: pair.as_str().starts_with('{'), statements: self.all(pair, Self::statement)? })
    }

    /// A `def`, `defm`, `class` or `multiclass`, which are made of the same parts.
    fn record(&self, pair: Pair<'t>) -> Lowered<StatementKind<'t>> {
        let rule = pair.as_rule();
        let mut head = TemplateHead { name: Name { text: "", at: Location::default() }, parameters: &[], parents: &[] };
        let (mut name, mut block) = (None, None);
        let mut parts = pair.into_inner();
        let mut body = Vec::new_in(self.arena);
        while let Some(part) = parts.next() {
            match part.as_rule() {
                Rule::name => head.name = self.name(part)?,
                Rule::record_name => name = Some(self.value(part)?),
                Rule::parameters => head.parameters = self.all(part, Self::declaration)?,
                Rule::parents => head.parents = self.all(part, Self::parent)?,
                Rule::block => block = Some(self.block(part)?),
                rule => {
                    body.reserve_exact(parts.len() + 1);
                    body.push(match rule {
                        Rule::assignment => BodyItem::Let(self.assignment(part)?),
                        Rule::declaration => BodyItem::Field(self.declaration(part)?),
                        Rule::defvar => BodyItem::Defvar(self.defvar(part)?),
                        _ => BodyItem::Check(self.check(part)?),
                    });
                }
            }
        }
        Ok(match rule {
            Rule::def => StatementKind::Def { name, parents: head.parents, body: body.into_bump_slice() },
            Rule::defm => StatementKind::Defm { name, parents: head.parents },
            Rule::class => StatementKind::Class { head, body: body.into_bump_slice() },
            _ => StatementKind::Multiclass { head, body: block },
        })
    }

    pub fn name(&self, pair: Pair<'t>) -> Lowered<Name<'t>> {
        let name = Name { text: word(&pair), at: self.at(&pair) };
        if is_keyword(name.text) || is_number(name.text) {
            let kind = if is_number(name.text) { "number" } else { "keyword" };
            return Err(SyntaxError::new(name.at, format!("expected a name, found the {kind} `{:.60}`", name.text)));
        }
        Ok(name)
    }

    fn parent(&self, pair: Pair<'t>) -> Lowered<Parent<'t>> {
        let mut parts = pair.into_inner();
        let name = self.name(next(&mut parts))?;
        Ok(Parent { name, arguments: parts.next().map_or(Ok(&[][..]), |part| self.arguments(part))? })
    }

    pub fn arguments(&self, pair: Pair<'t>) -> Lowered<&'t [Argument<'t>]> {
        let mut parts = pair.into_inner();
        let mut arguments: Vec<Argument> = Vec::with_capacity_in(parts.len(), self.arena);
        while let Some(part) = parts.next() {
            match (part.as_rule(), arguments.last_mut()) {
                (Rule::named, Some(Argument { name, value })) => {
                    let (None, ExprKind::Name(text) | ExprKind::String(text)) = (&name, &value.kind) else {
                        return Err(SyntaxError::new(value.at, "expected the name of a template argument before `=`"));
                    };
                    *name = Some(Name { text, at: value.at });
                    *value = self.value(next(&mut parts))?;
                }
                _ => arguments.push(Argument { name: None, value: self.value(part)? }),
            }
        }
        Ok(arguments.into_bump_slice())
    }

    fn declaration(&self, pair: Pair<'t>) -> Lowered<Declaration<'t>> {
        let mut parts = pair.into_inner();
        let first = next(&mut parts);
        let loose = first.as_str().starts_with("field ") && first.as_str() != "field ";
        let ty = self.type_name(if loose { next(&mut first.into_inner()) } else { first })?;
        let name = self.name(next(&mut parts))?;
        Ok(Declaration { loose, ty, name, value: parts.next().map(|part| self.value(part)).transpose()? })
    }

    fn assignment(&self, pair: Pair<'t>) -> Lowered<Assignment<'t>> {
        let mut parts = pair.into_inner();
        let name = self.name(next(&mut parts))?;
        let ranges = if parts.len() == 2 { self.all(next(&mut parts), Self::range)? } else { &[] };
        Ok(Assignment { name, ranges, value: self.value(next(&mut parts))? })
    }

    fn defvar(&self, pair: Pair<'t>) -> Lowered<Defvar<'t>> {
        let mut parts = pair.into_inner();
        Ok(Defvar { name: self.name(next(&mut parts))?, value: self.value(next(&mut parts))? })
    }

    fn check(&self, pair: Pair<'t>) -> Lowered<Check<'t>> {
        let at = self.at(&pair);
        let mut parts = pair.into_inner();
        let condition = if parts.len() == 2 { Some(self.value(next(&mut parts))?) } else { None };
        Ok(Check { at, condition, message: self.value(next(&mut parts))? })
    }

    pub fn type_name(&self, pair: Pair<'t>) -> Lowered<Type<'t>> {
        let at = self.at(&pair);
        let kind = match pair.as_str() {
            "bit " => TypeKind::Bit,
            "int " => TypeKind::Int,
            "string " | "code " => TypeKind::String,
            "dag " => TypeKind::Dag,
            "bits " => return Err(SyntaxError::new(at, "`bits` needs a width, as in `bits<8>`")),
            "list " => return Err(SyntaxError::new(at, "`list` needs an element type, as in `list<int>`")),
            text if text.starts_with("field ") => {
                return Err(SyntaxError::new(at, "expected a type, found the keyword `field`"));
            }
            _ => {
                let part = next(&mut pair.into_inner());
                match part.as_rule() {
                    Rule::type_name => TypeKind::List(self.arena.alloc(self.type_name(part)?)),
                    Rule::name => TypeKind::Named(self.name(part)?.text),
                    _ => match self.value(part)? {
                        Expr { kind: ExprKind::Int(width @ 0..), .. } => TypeKind::Bits(width.cast_unsigned()),
                        Expr { at, .. } => {
                            return Err(SyntaxError::new(
                                at,
                                "the width of `bits` must be written as a number, 0 or more",
                            ));
                        }
                    },
                }
            }
        };
        Ok(Type { at, kind })
    }

    pub fn range(&self, pair: Pair<'t>) -> Lowered<Range<'t>> {
        let mut parts = pair.into_inner();
        Ok(Range { first: self.value(next(&mut parts))?, last: parts.next().map(|part| self.value(part)).transpose()? })
    }
}
