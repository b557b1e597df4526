//! From pest's pairs to the syntax tree.

use std::borrow::Cow;

use super::Rule;
use super::ast::*;
use super::errors::SyntaxError;
use crate::store::{OPERATORS, Op};
use crate::{Location, closest_name};

type Pair<'t> = pest::iterators::Pair<'t, Rule>;
type Pairs<'t> = pest::iterators::Pairs<'t, Rule>;
type Lowered<T> = Result<T, Box<SyntaxError>>;

/// Lowers the pairs of a piece of text that starts at `base`.
pub(super) struct Lowering {
    pub base: u32,
}

#[inline(always)]
fn next<'t>(pairs: &mut Pairs<'t>) -> Pair<'t> {
    pairs.next().expect("the grammar requires this part")
}

fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "assert"
            | "bit"
            | "bits"
            | "class"
            | "code"
            | "dag"
            | "def"
            | "defm"
            | "defset"
            | "deftype"
            | "defvar"
            | "dump"
            | "else"
            | "false"
            | "field"
            | "foreach"
            | "if"
            | "in"
            | "int"
            | "let"
            | "list"
            | "multiclass"
            | "string"
            | "then"
            | "true"
    )
}

impl Lowering {
    #[inline(always)]
    fn at(&self, pair: &Pair) -> Location {
        Location(self.base + pair.as_span().start() as u32)
    }

    fn all<'t, T>(&self, pair: Pair<'t>, lower: fn(&Self, Pair<'t>) -> Lowered<T>) -> Lowered<Vec<T>> {
        let pairs = pair.into_inner();
        let mut lowered = Vec::with_capacity(pairs.len());
        for pair in pairs {
            lowered.push(lower(self, pair)?);
        }
        Ok(lowered)
    }

    pub fn statement<'t>(&self, pair: Pair<'t>) -> Lowered<Statement<'t>> {
        let at = self.at(&pair);
        let kind = match pair.as_rule() {
            Rule::def | Rule::defm | Rule::class | Rule::multiclass => self.record(pair)?,
            Rule::defvar => StatementKind::Defvar(self.defvar(pair)?),
            Rule::assert | Rule::dump => StatementKind::Check(self.check(pair)?),
            rule => self.control(rule, pair.into_inner())?,
        };
        Ok(Statement { at, kind })
    }

    fn control<'t>(&self, rule: Rule, mut parts: Pairs<'t>) -> Lowered<StatementKind<'t>> {
        let parts = &mut parts;
        Ok(match rule {
            Rule::let_in => {
                let count = parts.len() - 1;
                let assignments = parts.take(count).map(|part| self.assignment(part)).collect::<Lowered<_>>()?;
                StatementKind::Let { assignments, body: self.block(next(parts))? }
            }
            Rule::foreach => {
                let (variable, over) = (self.name(next(parts))?, next(parts));
                let ranges =
                    if over.as_rule() == Rule::ranges { self.all(over, Self::range)? } else { vec![self.range(over)?] };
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

    fn block<'t>(&self, pair: Pair<'t>) -> Lowered<Block<'t>> {
        Ok(Block { braced: pair.as_str().starts_with('{'), statements: self.all(pair, Self::statement)? })
    }

    /// A `def`, `defm`, `class` or `multiclass`, which are made of the same parts.
    fn record<'t>(&self, pair: Pair<'t>) -> Lowered<StatementKind<'t>> {
        let rule = pair.as_rule();
        let mut head =
            TemplateHead { name: Name { text: "", at: self.at(&pair) }, parameters: Vec::new(), parents: Vec::new() };
        let (mut name, mut body, mut block) = (None, Vec::new(), None);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::name => head.name = self.name(part)?,
                Rule::record_name => name = Some(self.value(part)?),
                Rule::parameters => head.parameters = self.all(part, Self::declaration)?,
                Rule::parents => head.parents = self.all(part, Self::parent)?,
                Rule::block => block = Some(self.block(part)?),
                Rule::assignment => body.push(BodyItem::Let(self.assignment(part)?)),
                Rule::declaration => body.push(BodyItem::Field(self.declaration(part)?)),
                Rule::defvar => body.push(BodyItem::Defvar(self.defvar(part)?)),
                _ => body.push(BodyItem::Check(self.check(part)?)),
            }
        }
        Ok(match rule {
            Rule::def => StatementKind::Def { name, parents: head.parents, body },
            Rule::defm => StatementKind::Defm { name, parents: head.parents },
            Rule::class => StatementKind::Class { head, body },
            _ => StatementKind::Multiclass { head, body: block },
        })
    }

    fn name<'t>(&self, pair: Pair<'t>) -> Lowered<Name<'t>> {
        let name = Name { text: pair.as_str(), at: self.at(&pair) };
        if is_keyword(name.text) {
            return Err(SyntaxError::new(name.at, format!("expected a name, found the keyword `{}`", name.text)));
        }
        Ok(name)
    }

    fn parent<'t>(&self, pair: Pair<'t>) -> Lowered<Parent<'t>> {
        let mut parts = pair.into_inner();
        let name = self.name(next(&mut parts))?;
        Ok(Parent { name, arguments: parts.next().map_or(Ok(Vec::new()), |part| self.arguments(part))? })
    }

    fn arguments<'t>(&self, pair: Pair<'t>) -> Lowered<Vec<Argument<'t>>> {
        let parts = pair.into_inner();
        let mut arguments: Vec<Argument> = Vec::with_capacity(parts.len());
        for part in parts {
            match (part.as_rule(), arguments.last_mut()) {
                (Rule::named_value, Some(Argument { name, value })) => {
                    let (ExprKind::Name(text) | ExprKind::String(Cow::Borrowed(text))) = value.kind else {
                        return Err(SyntaxError::new(value.at, "expected the name of a template argument before `=`"));
                    };
                    *name = Some(Name { text, at: value.at });
                    *value = self.value(next(&mut part.into_inner()))?;
                }
                _ => arguments.push(Argument { name: None, value: self.value(part)? }),
            }
        }
        Ok(arguments)
    }

    fn declaration<'t>(&self, pair: Pair<'t>) -> Lowered<Declaration<'t>> {
        let mut parts = pair.into_inner();
        let first = next(&mut parts);
        let loose = first.as_rule() == Rule::loose;
        let ty = self.type_name(if loose { next(&mut parts) } else { first })?;
        let name = self.name(next(&mut parts))?;
        Ok(Declaration { loose, ty, name, value: parts.next().map(|part| self.value(part)).transpose()? })
    }

    fn assignment<'t>(&self, pair: Pair<'t>) -> Lowered<Assignment<'t>> {
        let mut parts = pair.into_inner();
        let name = self.name(next(&mut parts))?;
        let ranges = if parts.len() == 2 { self.all(next(&mut parts), Self::range)? } else { Vec::new() };
        Ok(Assignment { name, ranges, value: self.value(next(&mut parts))? })
    }

    fn defvar<'t>(&self, pair: Pair<'t>) -> Lowered<Defvar<'t>> {
        let mut parts = pair.into_inner();
        Ok(Defvar { name: self.name(next(&mut parts))?, value: self.value(next(&mut parts))? })
    }

    fn check<'t>(&self, pair: Pair<'t>) -> Lowered<Check<'t>> {
        let at = self.at(&pair);
        let mut parts = pair.into_inner();
        let condition = if parts.len() == 2 { Some(self.value(next(&mut parts))?) } else { None };
        Ok(Check { at, condition, message: self.value(next(&mut parts))? })
    }

    fn type_name<'t>(&self, pair: Pair<'t>) -> Lowered<Type<'t>> {
        let at = self.at(&pair);
        let kind = match pair.as_str() {
            "bit" => TypeKind::Bit,
            "int" => TypeKind::Int,
            "string" | "code" => TypeKind::String,
            "dag" => TypeKind::Dag,
            "bits" => return Err(SyntaxError::new(at, "`bits` needs a width, as in `bits<8>`")),
            "list" => return Err(SyntaxError::new(at, "`list` needs an element type, as in `list<int>`")),
            _ => {
                let part = next(&mut pair.into_inner());
                match part.as_rule() {
                    Rule::number => TypeKind::Bits(self.integer(&part)?),
                    Rule::type_name => TypeKind::List(Box::new(self.type_name(part)?)),
                    _ => TypeKind::Named(self.name(part)?.text),
                }
            }
        };
        Ok(Type { at, kind })
    }

    fn range<'t>(&self, pair: Pair<'t>) -> Lowered<Range<'t>> {
        let mut parts = pair.into_inner();
        Ok(Range { first: self.value(next(&mut parts))?, last: parts.next().map(|part| self.value(part)).transpose()? })
    }

    /// The parts of a value are flat: a suffix belongs to the term before it, and each further term is pasted on.
    fn value<'t>(&self, pair: Pair<'t>) -> Lowered<Expr<'t>> {
        let mut parts = pair.into_inner();
        let mut term = self.atom(next(&mut parts))?;
        let (mut terms, mut trailing) = (Vec::new(), false);
        for part in parts {
            let suffix = match part.as_rule() {
                Rule::member => Suffix::Member(self.name(part)?),
                Rule::ranges => Suffix::Bits(self.all(part, Self::range)?),
                Rule::slice => {
                    let trailing_comma = part.as_str().ends_with(',');
                    Suffix::Slice { ranges: self.all(part, Self::range)?, trailing_comma }
                }
                Rule::arguments => {
                    let ExprKind::Name(text) = term.kind else {
                        return Err(SyntaxError::new(term.at, "only a class takes arguments"));
                    };
                    let name = Name { text, at: term.at };
                    term.kind = ExprKind::Instance(Box::new(Parent { name, arguments: self.arguments(part)? }));
                    continue;
                }
                Rule::trailing_paste => {
                    trailing = true;
                    continue;
                }
                _ => {
                    terms.push(std::mem::replace(&mut term, self.atom(part)?));
                    continue;
                }
            };
            match &mut term.kind {
                ExprKind::Suffixed(_, suffixes) => suffixes.push(suffix),
                _ => term = Expr { at: term.at, kind: ExprKind::Suffixed(Box::new(term), vec![suffix]) },
            }
        }
        if terms.is_empty() && !trailing {
            return Ok(term);
        }
        terms.push(term);
        Ok(Expr { at: terms[0].at, kind: ExprKind::Paste { terms, trailing } })
    }

    fn atom<'t>(&self, pair: Pair<'t>) -> Lowered<Expr<'t>> {
        let (at, text) = (self.at(&pair), pair.as_str());
        // How far before the pair the opening token starts.
        let (opening, kind) = match pair.as_rule() {
            Rule::name => match text {
                "true" => (0, ExprKind::Int(1)),
                "false" => (0, ExprKind::Int(0)),
                _ if is_keyword(text) => {
                    return Err(SyntaxError::new(at, format!("expected a value, found the keyword `{text}`")));
                }
                _ => (0, ExprKind::Name(text)),
            },
            Rule::number => match text.strip_prefix("0b") {
                Some(digits) => (0, ExprKind::Binary(digits)),
                None => (0, ExprKind::Int(self.integer(&pair)?)),
            },
            Rule::string => (0, ExprKind::String(unescape(&text[1..text.len() - 1]))),
            Rule::code => (2, ExprKind::Code(text)),
            Rule::unset => (1, ExprKind::Unset),
            Rule::bits => (1, ExprKind::Bits(self.all(pair, Self::value)?)),
            Rule::dag => (1, self.dag(pair)?),
            Rule::cond => (1, ExprKind::Operator(Op::Cond, None, self.all(pair, Self::value)?)),
            Rule::operator => (1, self.operator(pair)?),
            _ => {
                let (ty, elements) = self.typed_values(pair.into_inner())?;
                (1, ExprKind::List(elements, ty))
            }
        };
        Ok(Expr { at: Location(at.0 - opening), kind })
    }

    /// Values, and the type that may stand among them.
    fn typed_values<'t>(&self, parts: Pairs<'t>) -> Lowered<(Option<Box<Type<'t>>>, Vec<Expr<'t>>)> {
        let (mut ty, mut values) = (None, Vec::with_capacity(parts.len()));
        for part in parts {
            match part.as_rule() {
                Rule::type_name => ty = Some(Box::new(self.type_name(part)?)),
                _ => values.push(self.value(part)?),
            }
        }
        Ok((ty, values))
    }

    fn dag<'t>(&self, pair: Pair<'t>) -> Lowered<ExprKind<'t>> {
        let parts = pair.into_inner();
        let mut items: Vec<(Expr, Option<&str>)> = Vec::with_capacity(parts.len());
        for part in parts {
            match (part.as_rule(), items.last_mut()) {
                (Rule::label, Some(last)) => last.1 = Some(&part.as_str()[1..]),
                (Rule::bare_label, _) => {
                    items.push((Expr { at: self.at(&part), kind: ExprKind::Unset }, Some(&part.as_str()[1..])))
                }
                _ => items.push((self.value(part)?, None)),
            }
        }
        Ok(ExprKind::Dag(items))
    }

    fn operator<'t>(&self, pair: Pair<'t>) -> Lowered<ExprKind<'t>> {
        let at = Location(self.at(&pair).0 - 1);
        let mut parts = pair.into_inner();
        let name = match next(&mut parts).as_str() {
            "getop" => "getdagop",
            "setop" => "setdagop",
            name => name,
        };
        let Some(&(_, op, fewest, most)) = OPERATORS.iter().find(|entry| entry.0 == name && entry.1 != Op::Cond) else {
            let mut error = SyntaxError::new(at, format!("unknown operator `!{name}`"));
            error.help = closest_name(name, OPERATORS.iter().map(|entry| entry.0))
                .map(|known| format!("did you mean `!{known}`?"));
            return Err(error);
        };
        let (ty, operands) = self.typed_values(parts)?;
        let needs_type = matches!(op, Op::Cast | Op::Isa | Op::Exists | Op::Instances | Op::GetDagArg);
        if ty.is_some() != needs_type && op != Op::GetDagOp {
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

    fn integer(&self, pair: &Pair) -> Lowered<i64> {
        let text = pair.as_str();
        let parsed = match text.as_bytes() {
            [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(u64::cast_signed),
            [b'0', b'b', ..] => u64::from_str_radix(&text[2..], 2).map(u64::cast_signed),
            [b'-', ..] => text.parse(),
            _ => text.parse().map(u64::cast_signed),
        };
        parsed.map_err(|_| SyntaxError::new(self.at(pair), "this number does not fit in 64 bits"))
    }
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
