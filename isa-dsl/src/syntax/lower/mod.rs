//! From the parse tree to the syntax tree: statements and types. The tree lives in an arena, so freeing it costs nothing.

mod value;

use bumpalo::Bump;
use bumpalo::collections::Vec;

pub(crate) use self::value::unescape;
use super::Rule;
use super::ast::*;
use super::errors::SyntaxError;
use super::tree::{Pair, Pairs};
use crate::Location;
use crate::resources::with_stack;

type Lowered<T> = Result<T, Box<SyntaxError>>;

/// Lowers pairs to trees in an arena.
pub(super) struct Lowering<'t> {
    pub arena: &'t Bump,
}

fn name_of(pair: Pair<'_>) -> Name<'_> {
    Name { text: pair.text(), at: pair.at() }
}

impl<'t> Lowering<'t> {
    /// Lowers the first `count` of `parts`.
    fn some<T>(
        &self,
        count: usize,
        parts: &mut Pairs<'t>,
        lower: fn(&Self, Pair<'t>) -> Lowered<T>,
    ) -> Lowered<&'t [T]> {
        Ok(self.arena.alloc_slice_try_fill_with(count, |_| lower(self, parts.required()))?)
    }

    /// Lowers each part of `pair`.
    fn all<T>(&self, pair: Pair<'t>, lower: fn(&Self, Pair<'t>) -> Lowered<T>) -> Lowered<&'t [T]> {
        let mut parts = pair.parts();
        self.some(parts.len(), &mut parts, lower)
    }

    pub fn statement(&self, pair: Pair<'t>) -> Lowered<Statement<'t>> {
        let (at, pair) = (pair.at(), pair.inner());
        let kind = match pair.rule() {
            Rule::def | Rule::defm | Rule::class | Rule::multiclass => self.record(pair)?,
            Rule::defvar => StatementKind::Defvar(self.defvar(pair)?),
            Rule::assert | Rule::dump => StatementKind::Check(self.check(pair)?),
            rule => with_stack(|| self.control(rule, &mut pair.parts()))?,
        };
        Ok(Statement { at, kind })
    }

    fn control(&self, rule: Rule, parts: &mut Pairs<'t>) -> Lowered<StatementKind<'t>> {
        parts.next();
        Ok(match rule {
            Rule::let_in => StatementKind::Let {
                assignments: self.some(parts.len() - 2, parts, Self::assignment)?,
                body: self.block(parts.after_keyword())?,
            },
            Rule::foreach => {
                let (variable, over) = (name_of(parts.required()), parts.required());
                let ranges = match over.rule() {
                    Rule::bit_ranges => self.all(over, Self::range)?,
                    _ => self.arena.alloc([self.range(over)?]),
                };
                StatementKind::Foreach { variable, ranges, body: self.block(parts.after_keyword())? }
            }
            Rule::if_then => StatementKind::If {
                condition: self.value(parts.required())?,
                then: self.block(parts.after_keyword())?,
                otherwise: parts.nth(1).map(|part| self.block(part)).transpose()?,
            },
            Rule::defset => StatementKind::Defset {
                ty: self.type_name(parts.required())?,
                name: name_of(parts.required()),
                body: self.block(parts.required())?,
            },
            _ => StatementKind::Deftype { name: name_of(parts.required()), ty: self.type_name(parts.required())? },
        })
    }

    /// A block, or one statement in its place.
    fn block(&self, pair: Pair<'t>) -> Lowered<Block<'t>> {
        Ok(match pair.rule() {
            Rule::block => Block { braced: true, statements: with_stack(|| self.all(pair, Self::statement))? },
            _ => Block { braced: false, statements: self.arena.alloc([self.statement(pair)?]) },
        })
    }

    /// A `def`, `defm`, `class` or `multiclass`, which are made of the same parts.
    fn record(&self, pair: Pair<'t>) -> Lowered<StatementKind<'t>> {
        let rule = pair.rule();
        let mut head = TemplateHead { name: Name { text: "", at: Location::default() }, parameters: &[], parents: &[] };
        let (mut name, mut block, mut body) = (None, None, Vec::new_in(self.arena));
        for part in pair.parts().skip(1) {
            match part.rule() {
                Rule::identifier => head.name = name_of(part),
                Rule::record_name => name = Some(self.value(part)?),
                Rule::parameters => head.parameters = self.all(part, Self::declaration)?,
                Rule::parents => head.parents = self.all(part, Self::parent)?,
                Rule::block => block = Some(self.block(part)?),
                _ => body.push(self.body_item(part)?),
            }
        }
        Ok(match rule {
            Rule::def => StatementKind::Def { name, parents: head.parents, body: body.into_bump_slice() },
            Rule::defm => StatementKind::Defm { name, parents: head.parents },
            Rule::class => StatementKind::Class { head, body: body.into_bump_slice() },
            _ => StatementKind::Multiclass { head, body: block },
        })
    }

    fn body_item(&self, pair: Pair<'t>) -> Lowered<BodyItem<'t>> {
        let mut parts = pair.parts();
        let first = parts.required();
        Ok(match first.rule() {
            Rule::LET => BodyItem::Let(self.assignment(parts.required())?),
            Rule::FIELD => BodyItem::Field(Declaration { nonconcrete: true, ..self.declaration(parts.required())? }),
            Rule::declaration => BodyItem::Field(self.declaration(first)?),
            Rule::defvar => BodyItem::Defvar(self.defvar(first)?),
            _ => BodyItem::Check(self.check(first)?),
        })
    }

    fn parent(&self, pair: Pair<'t>) -> Lowered<Parent<'t>> {
        let mut parts = pair.parts();
        let name = name_of(parts.required());
        Ok(Parent { name, arguments: parts.next().map_or(Ok(&[][..]), |part| self.arguments(part))? })
    }

    fn arguments(&self, pair: Pair<'t>) -> Lowered<&'t [Argument<'t>]> {
        let parts = pair.parts();
        let mut arguments: Vec<Argument> = Vec::with_capacity_in(parts.len(), self.arena);
        for part in parts {
            match (part.rule(), arguments.last_mut()) {
                (Rule::named_value, Some(Argument { name, value })) => {
                    let (None, ExprKind::Name(text) | ExprKind::String(text)) = (&name, &value.kind) else {
                        return Err(SyntaxError::new(value.at, "expected the name of a template argument before `=`"));
                    };
                    *name = Some(Name { text, at: value.at });
                    *value = self.value(part.inner())?;
                }
                _ => arguments.push(Argument { name: None, value: self.value(part)? }),
            }
        }
        Ok(arguments.into_bump_slice())
    }

    fn declaration(&self, pair: Pair<'t>) -> Lowered<Declaration<'t>> {
        let mut parts = pair.parts();
        let (ty, name) = (self.type_name(parts.required())?, name_of(parts.required()));
        Ok(Declaration { nonconcrete: false, ty, name, value: parts.next().map(|part| self.value(part)).transpose()? })
    }

    fn assignment(&self, pair: Pair<'t>) -> Lowered<Assignment<'t>> {
        let mut parts = pair.parts();
        let (mode, name) = match parts.required() {
            first if first.rule() == Rule::identifier => (LetMode::Replace, name_of(first)),
            first if first.text() == "append" => (LetMode::Append, name_of(parts.required())),
            _ => (LetMode::Prepend, name_of(parts.required())),
        };
        let ranges = if parts.len() == 2 { self.all(parts.required(), Self::range)? } else { &[] };
        if mode != LetMode::Replace && !ranges.is_empty() {
            return Err(SyntaxError::new(name.at, "`append` and `prepend` take a whole field, not some of its bits"));
        }
        Ok(Assignment { mode, name, ranges, value: self.value(parts.required())? })
    }

    fn defvar(&self, pair: Pair<'t>) -> Lowered<Defvar<'t>> {
        let mut parts = pair.parts();
        Ok(Defvar { name: name_of(parts.after_keyword()), value: self.value(parts.required())? })
    }

    fn check(&self, pair: Pair<'t>) -> Lowered<Check<'t>> {
        let (at, mut parts) = (pair.at(), pair.parts());
        let first = self.value(parts.after_keyword())?;
        Ok(match parts.next() {
            Some(message) => Check { at, condition: Some(first), message: self.value(message)? },
            None => Check { at, condition: None, message: first },
        })
    }

    fn type_name(&self, pair: Pair<'t>) -> Lowered<Type<'t>> {
        let (at, pair) = (pair.at(), pair.inner());
        let kind = match (pair.rule(), pair.text()) {
            (Rule::identifier, name) => TypeKind::Named(name),
            (Rule::plain_type, "bit") => TypeKind::Bit,
            (Rule::plain_type, "int") => TypeKind::Int,
            (Rule::plain_type, "dag") => TypeKind::Dag,
            (Rule::plain_type, _) => TypeKind::String,
            (Rule::list_type, _) => {
                TypeKind::List(self.arena.alloc(with_stack(|| self.type_name(pair.parts().after_keyword()))?))
            }
            _ => match self.value(pair.parts().after_keyword())? {
                Expr { kind: ExprKind::Int(width @ 0..), .. } => TypeKind::Bits(width.cast_unsigned()),
                Expr { at, .. } => {
                    return Err(SyntaxError::new(at, "the width of `bits` must be written as a number, 0 or more"));
                }
            },
        };
        Ok(Type { at, kind })
    }

    fn range(&self, pair: Pair<'t>) -> Lowered<Range<'t>> {
        let mut parts = pair.parts();
        Ok(Range { first: self.value(parts.required())?, last: parts.next().map(|part| self.value(part)).transpose()? })
    }
}
