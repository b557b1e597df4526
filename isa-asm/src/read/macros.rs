//! Macros and repetitions.

use std::{borrow::Cow, cell::Cell, rc::Rc};

use super::{
    Kind, Outcome, Reader,
    directives::unopened,
    macro_text::{self, Macro, Substitution},
};
use crate::{
    ErrorKind, MAX_EXPANDED_BYTES,
    error::Fault,
    source::{
        arguments::{Arguments, in_range},
        map::{Origin, Source, Span},
    },
};

/// What a block is repeated for.
#[derive(Clone, Copy)]
pub(crate) enum Repeat {
    Count,
    Values,
    Characters,
}

type Argument<'a> = Option<Cow<'a, str>>;

impl<'a, E> Reader<'a, '_, E> {
    pub(super) fn define_macro(&mut self, at: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        // The body is taken first, so that it is not run when the heading is wrong.
        let dialect = self.language.dialect;
        let body = self.block(at, ".endm", |name| match Kind::named(name, dialect) {
            Some(Kind::Macro) => 1,
            Some(Kind::EndMacro) => -1,
            _ => 0,
        })?;
        let name = arguments.name()?;
        arguments.eat(&[',']);
        let parameters = macro_text::parameters(&mut arguments)?;
        if self.macros.contains_key(name) {
            return Err(Fault { at: name, kind: ErrorKind::Redefined(name.to_owned()) });
        }
        self.macros.insert(name, Rc::new(Macro { parameters, body, calls: Cell::new(0) }));
        Ok(())
    }

    /// Reads an argument of a macro or of `.irp`.
    fn argument(&mut self, arguments: &mut Arguments<'a, E>, is_vararg: bool) -> Outcome<'a, E, Argument<'a>> {
        if self.is_alternate && arguments.eat(&['%']) {
            return Ok(Some(self.number_now(arguments)?.to_string().into()));
        } else if self.is_alternate
            && let Some(text) = macro_text::bracketed(arguments)
        {
            return Ok(Some(text.into()));
        } else if is_vararg {
            return Ok(Some(arguments.take(arguments.rest().len())).filter(|rest| !rest.is_empty()).map(Cow::from));
        }
        macro_text::argument(arguments)
    }

    /// The value that a call gives to each parameter.
    fn bind(&mut self, called: &Macro<'a>, mut arguments: Arguments<'a, E>) -> Outcome<'a, E, Vec<Argument<'a>>> {
        let (parameters, mut position) = (&called.parameters, Some(0));
        let mut values = vec![None; parameters.len()];
        while !arguments.rest().is_empty() {
            let at = arguments.rest();
            let (name, after) = self.language.lexer.split_name(at);
            let value = after.trim_ascii_start().strip_prefix('=').filter(|value| !value.starts_with('='));
            let named = value.and_then(|_| parameters.iter().position(|parameter| parameter.name == name));
            let is_rest = position.and_then(|index| parameters.get(index)).is_some_and(|it| it.is_vararg);
            let index = match (named, value.filter(|_| !name.is_empty() && !is_rest), position) {
                (Some(index), ..) => {
                    arguments.take(at.len() - value.unwrap_or(at).len());
                    position = None;
                    index
                }
                (_, Some(_), _) => return Err(Fault { at, kind: ErrorKind::UnknownParameter(name.to_owned()) }),
                (.., None) => return Err(arguments.expected("`NAME=VALUE`, as in the argument before")),
                (.., Some(index)) if index < parameters.len() => position.replace(index + 1).unwrap_or(index),
                _ => return Err(Fault { at, kind: ErrorKind::TooManyArguments(parameters.len()) }),
            };
            values[index] = self.argument(&mut arguments, parameters[index].is_vararg)?.or(values[index].take());
            arguments.eat(&[',']);
        }
        Ok(values)
    }

    /// Expands the macro `called`, whose `name` is followed by `rest`.
    pub(super) fn call(&mut self, called: &Macro<'a>, name: &'a str, rest: &'a str) -> Outcome<'a, E> {
        let values = self.bind(called, Arguments::new(rest, self.language))?;
        let mut pairs = called.parameters.iter().zip(&values);
        if let Some((missing, _)) = pairs.find(|(parameter, value)| parameter.is_required && value.is_none()) {
            return Err(Fault { at: name, kind: ErrorKind::MissingArgument(missing.name.to_owned()) });
        }
        let value_of = |name: &str| {
            let index = called.parameters.iter().position(|parameter| parameter.name == name)?;
            Some(values[index].as_deref().or(called.parameters[index].default.as_deref()).unwrap_or(""))
        };
        let mut text = String::with_capacity(called.body.text.len() + rest.len() + 1);
        let (calls, count) = (Some(self.calls), called.calls.replace(called.calls.get() + 1));
        let substitution = Substitution { value_of: &value_of, calls, count, is_alternate: self.is_alternate };
        self.copy(name, called.body, &substitution, &mut text)?;
        self.calls += 1;
        self.expand(name, Some(name), called.body, text)
    }

    /// Appends a copy of `body` to `text`.
    fn copy(&mut self, at: &'a str, body: Span<'a>, with: &Substitution<'_>, text: &mut String) -> Outcome<'a, E> {
        let start = text.len();
        with.apply(body.text, self.language.lexer, start + (MAX_EXPANDED_BYTES - self.expanded_bytes), text);
        // A body that comes to nothing takes time all the same.
        self.spend(at, 1, body.text.len().max(text.len() - start))
    }

    /// Goes on with `text`, which holds copies of `body` for the statement `at`.
    fn expand(&mut self, at: &'a str, name: Option<&'a str>, body: Span<'a>, text: String) -> Outcome<'a, E> {
        let call = Some(self.span(at));
        self.enter(Source { text: self.texts.alloc(text), origin: Origin::Expansion { name, body }, call })
    }

    /// Goes on with `text`, which the directive `name` stands for.
    pub(super) fn insert(&mut self, name: &'a str, text: String) -> Outcome<'a, E> {
        self.spend(name, 1, text.len())?;
        let body = self.span(name);
        self.expand(name, Some(name), body, text)
    }

    pub(super) fn repeat(&mut self, repeat: Repeat, at: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let dialect = self.language.dialect;
        let body = self.block(at, ".endr", |name| match Kind::named(name, dialect) {
            Some(Kind::Repeat(_)) => 1,
            Some(Kind::EndRepeat) => -1,
            _ => 0,
        })?;
        let (parameter, values, count) = if let Repeat::Count = repeat {
            let count = in_range(arguments.rest(), self.number_now(&mut arguments)?, "the count", 0..=i64::MAX)?;
            (None, Vec::new(), usize::try_from(count).unwrap_or(usize::MAX))
        } else {
            let (parameter, values) = (arguments.name()?, self.values(repeat, &mut arguments)?);
            let count = values.len();
            (Some(parameter), values, count)
        };
        arguments.expect_end()?;
        let size = count.saturating_mul(body.text.len() + 1);
        if size > MAX_EXPANDED_BYTES {
            return self.spend(at, 0, size);
        }
        let mut text = String::with_capacity(size);
        for count in 0..count {
            let value = values.get(count).and_then(Option::as_deref).unwrap_or("");
            let value_of = |name: &str| (Some(name) == parameter).then_some(value);
            let (calls, is_alternate) = (parameter.map(|_| self.calls), self.is_alternate && parameter.is_some());
            self.copy(at, body, &Substitution { value_of: &value_of, calls, count, is_alternate }, &mut text)?;
        }
        self.expand(at, None, body, text)
    }

    /// Reads what follows the parameter of `.irp` or `.irpc`.
    fn values(&mut self, repeat: Repeat, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, Vec<Argument<'a>>> {
        arguments.expect_comma()?;
        if let Repeat::Characters = repeat {
            let word = self.argument(arguments, false)?.unwrap_or_default();
            return Ok(word.chars().map(|character| Some(character.to_string().into())).collect());
        }
        let mut values = Vec::new();
        while !arguments.rest().is_empty() {
            values.push(self.argument(arguments, false)?);
            arguments.eat(&[',']);
        }
        values.truncate(values.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Ok(values)
    }

    /// Leaves the innermost macro or repetition, with the conditions and files that are open in it.
    pub(super) fn exit_macro(&mut self, at: &'a str) -> Outcome<'a, E> {
        let innermost = self.frames.iter().rposition(|frame| frame.is_expansion);
        let index = innermost.ok_or_else(|| unopened(at, "call of a macro"))?;
        self.conditions.truncate(self.frames[index].conditions);
        self.frames.truncate(index);
        Ok(())
    }
}
