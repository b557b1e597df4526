//! From pest's pairs to the syntax tree: statements. The tree lives in an arena, so freeing it costs nothing.

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Rule;
use super::ast::*;
use super::errors::SyntaxError;
use super::pairs::{Pair, Pairs};
use crate::Location;
use crate::source::kind;

pub(super) type Lowered<T> = Result<T, Box<SyntaxError>>;

/// Lowers pairs to trees in an arena.
pub(super) struct Lowering<'t> {
    pub arena: &'t Bump,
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
    pub fn all<T>(&self, pair: Pair<'_, 't>, lower: fn(&Self, Pair<'_, 't>) -> Lowered<T>) -> Lowered<&'t [T]> {
        let pairs = pair.parts();
        let mut lowered = Vec::with_capacity_in(pairs.len(), self.arena);
        for pair in pairs {
            lowered.push(lower(self, pair)?);
        }
        Ok(lowered.into_bump_slice())
    }

    pub fn statements(&self, pairs: Pairs<'_, 't>, parsed: &mut super::batch::Statements<'t>) {
        parsed.extend(pairs.filter(|pair| pair.rule() != Rule::EOI).map(|pair| self.statement(pair)));
    }

    fn statement(&self, pair: Pair<'_, 't>) -> Lowered<Statement<'t>> {
        let at = pair.at();
        let kind = match pair.rule() {
            Rule::def | Rule::defm | Rule::class | Rule::multiclass => self.record(pair)?,
            Rule::defvar => StatementKind::Defvar(self.defvar(pair)?),
            Rule::assert | Rule::dump => StatementKind::Check(self.check(pair)?),
            rule => self.control(rule, &mut pair.parts())?,
        };
        Ok(Statement { at, kind })
    }

    fn control(&self, rule: Rule, parts: &mut Pairs<'_, 't>) -> Lowered<StatementKind<'t>> {
        Ok(match rule {
            Rule::let_in => {
                let assignments =
                    self.arena.alloc_slice_try_fill_with(parts.len() - 1, |_| self.assignment(parts.take_one()))?;
                StatementKind::Let { assignments, body: self.block(parts.take_one())? }
            }
            Rule::foreach => {
                let (variable, over) = (self.name(parts.take_one())?, parts.take_one());
                let ranges = match over.rule() {
                    Rule::ranges => self.all(over, Self::range)?,
                    _ => self.arena.alloc([self.range(over)?]),
                };
                StatementKind::Foreach { variable, ranges, body: self.block(parts.take_one())? }
            }
            Rule::if_then => StatementKind::If {
                condition: self.value(parts.take_one())?,
                then: self.block(parts.take_one())?,
                otherwise: parts.next().map(|part| self.block(part)).transpose()?,
            },
            Rule::defset => StatementKind::Defset {
                ty: self.type_name(parts.take_one())?,
                name: self.name(parts.take_one())?,
                body: self.block(parts.take_one())?,
            },
            _ => StatementKind::Deftype { name: self.name(parts.take_one())?, ty: self.type_name(parts.take_one())? },
        })
    }

    fn block(&self, pair: Pair<'_, 't>) -> Lowered<Block<'t>> {
        Ok(Block { braced: pair.kind() == b'{', statements: self.all(pair, Self::statement)? })
    }

    /// A `def`, `defm`, `class` or `multiclass`, which are made of the same parts.
    fn record(&self, pair: Pair<'_, 't>) -> Lowered<StatementKind<'t>> {
        let rule = pair.rule();
        let mut head = TemplateHead { name: Name { text: "", at: Location::default() }, parameters: &[], parents: &[] };
        let (mut name, mut block) = (None, None);
        let mut parts = pair.parts();
        let mut body = Vec::new_in(self.arena);
        while let Some(part) = parts.next() {
            match part.rule() {
                Rule::name => head.name = self.name(part)?,
                Rule::record_name => name = Some(self.value(part)?),
                Rule::parameters => head.parameters = self.all(part, Self::declaration)?,
                Rule::parents => head.parents = self.all(part, Self::parent)?,
                Rule::block => block = Some(self.block(part)?),
                rule => {
                    if body.is_empty() {
                        body.reserve_exact(parts.len() + 1);
                    }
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

    pub fn name(&self, pair: Pair<'_, 't>) -> Lowered<Name<'t>> {
        let name = Name { text: pair.word(), at: pair.at() };
        if pair.kind() >= kind::KEYWORD || is_number(name.text) {
            let kind = if is_number(name.text) { "number" } else { "keyword" };
            return Err(SyntaxError::new(name.at, format!("expected a name, found the {kind} `{:.60}`", name.text)));
        }
        Ok(name)
    }

    fn parent(&self, pair: Pair<'_, 't>) -> Lowered<Parent<'t>> {
        let mut parts = pair.parts();
        let name = self.name(parts.take_one())?;
        Ok(Parent { name, arguments: parts.next().map_or(Ok(&[][..]), |part| self.arguments(part))? })
    }

    pub fn arguments(&self, pair: Pair<'_, 't>) -> Lowered<&'t [Argument<'t>]> {
        let mut parts = pair.parts();
        let mut arguments: Vec<Argument> = Vec::with_capacity_in(parts.len(), self.arena);
        while let Some(part) = parts.next() {
            match (part.rule(), arguments.last_mut()) {
                (Rule::named, Some(Argument { name, value })) => {
                    let (None, ExprKind::Name(text) | ExprKind::String(text)) = (&name, &value.kind) else {
                        return Err(SyntaxError::new(value.at, "expected the name of a template argument before `=`"));
                    };
                    *name = Some(Name { text, at: value.at });
                    *value = self.value(parts.take_one())?;
                }
                _ => arguments.push(Argument { name: None, value: self.value(part)? }),
            }
        }
        Ok(arguments.into_bump_slice())
    }

    fn declaration(&self, pair: Pair<'_, 't>) -> Lowered<Declaration<'t>> {
        let mut parts = pair.parts();
        let first = parts.take_one();
        let loose = first.kind() == kind::FIELD && first.text() != "field ";
        let ty = self.type_name(if loose { first.parts().take_one() } else { first })?;
        let name = self.name(parts.take_one())?;
        Ok(Declaration { loose, ty, name, value: parts.next().map(|part| self.value(part)).transpose()? })
    }

    fn assignment(&self, pair: Pair<'_, 't>) -> Lowered<Assignment<'t>> {
        let mut parts = pair.parts();
        let name = self.name(parts.take_one())?;
        let ranges = if parts.len() == 2 { self.all(parts.take_one(), Self::range)? } else { &[] };
        Ok(Assignment { name, ranges, value: self.value(parts.take_one())? })
    }

    fn defvar(&self, pair: Pair<'_, 't>) -> Lowered<Defvar<'t>> {
        let mut parts = pair.parts();
        Ok(Defvar { name: self.name(parts.take_one())?, value: self.value(parts.take_one())? })
    }

    fn check(&self, pair: Pair<'_, 't>) -> Lowered<Check<'t>> {
        let at = pair.at();
        let mut parts = pair.parts();
        let condition = if parts.len() == 2 { Some(self.value(parts.take_one())?) } else { None };
        Ok(Check { at, condition, message: self.value(parts.take_one())? })
    }

    pub fn type_name(&self, pair: Pair<'_, 't>) -> Lowered<Type<'t>> {
        let at = pair.at();
        let kind = match pair.text() {
            "bit " => TypeKind::Bit,
            "int " => TypeKind::Int,
            "string " | "code " => TypeKind::String,
            "dag " => TypeKind::Dag,
            "bits " => return Err(SyntaxError::new(at, "`bits` needs a width, as in `bits<8>`")),
            "list " => return Err(SyntaxError::new(at, "`list` needs an element type, as in `list<int>`")),
            _ if pair.kind() == kind::FIELD => {
                return Err(SyntaxError::new(at, "expected a type, found the keyword `field`"));
            }
            _ if !matches!(pair.parts().next(), Some(part) if part.rule() != Rule::name) => {
                TypeKind::Named(self.name(pair)?.text)
            }
            _ => {
                let part = pair.parts().take_one();
                match part.rule() {
                    Rule::type_name => TypeKind::List(self.arena.alloc(self.type_name(part)?)),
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

    pub fn range(&self, pair: Pair<'_, 't>) -> Lowered<Range<'t>> {
        let mut parts = pair.parts();
        Ok(Range { first: self.value(parts.take_one())?, last: parts.next().map(|part| self.value(part)).transpose()? })
    }
}
