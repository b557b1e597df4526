//! Directives that belong to one instruction set or file format.

use super::{Outcome, Reader};
use crate::{
    ErrorKind, Fault,
    program::{Meaning, Mutability},
    source::arguments::Arguments,
};

/// See [`Assembler::directives`](crate::Assembler::directives).
pub(crate) type Handler<'h, E> = &'h mut dyn for<'a> FnMut(&mut Directive<'_, 'a, '_, E>) -> Outcome<'a, E>;

/// A directive that the assembler does not know, with its unread arguments.
pub struct Directive<'r, 'a, 'h, E> {
    reader: &'r mut Reader<'a, 'h, E>,
    name: &'a str,
    arguments: Arguments<'a, E>,
    inserted: String,
}

impl<'a, E> Directive<'_, 'a, '_, E> {
    /// The name, with its dot.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The unread arguments. They are also the place for a [`Fault`] about the next.
    pub fn rest(&self) -> &'a str {
        self.arguments.rest()
    }

    /// The fault for a directive that the handler does not know either.
    pub fn unsupported(&self) -> Fault<'a, E> {
        unsupported(self.name)
    }

    /// Takes all unread arguments, as text.
    pub fn take_rest(&mut self) -> &'a str {
        self.arguments.take(self.rest().len())
    }

    /// Takes a comma, if one comes next.
    pub fn comma(&mut self) -> bool {
        self.arguments.eat(&[','])
    }

    /// Reads a name.
    pub fn word(&mut self) -> Result<&'a str, Fault<'a, E>> {
        self.arguments.name()
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> Result<String, Fault<'a, E>> {
        self.arguments.text()
    }

    /// Reads an expression that must have a value already. To wait for one, [`insert`](Self::insert) its text as data.
    pub fn number(&mut self) -> Result<i64, Fault<'a, E>> {
        self.reader.number_now(&mut self.arguments)
    }

    /// Takes the lines up to the directive `closer`, and returns them as text.
    pub fn block(&mut self, closer: &str) -> Result<&'a str, Fault<'a, E>> {
        Ok(self.reader.block(self.name, closer, |name| -isize::from(name.eq_ignore_ascii_case(closer)))?.text)
    }

    /// Appends `bytes` to the current section.
    pub fn emit(&mut self, bytes: &[u8]) -> Result<(), Fault<'a, E>> {
        self.reader.emit(self.name, |_, out| out.extend_from_slice(bytes))
    }

    /// Assigns to a symbol, as `.set` does.
    pub fn set(&mut self, name: &'a str, value: i64) -> Result<(), Fault<'a, E>> {
        self.reader.define(name, Mutability::Variable, Meaning::Constant { value, time: self.reader.time })
    }

    /// Adds source that is read once the handler returns, as if the directive were a macro. So a directive can switch
    /// sections, define labels, and give data that depends on later symbols.
    pub fn insert(&mut self, source: &str) {
        self.inserted.extend([source, "\n"]);
    }

    /// Warns about the directive.
    pub fn warn(&mut self, message: impl ToString) {
        let fault = Fault { at: self.name, kind: ErrorKind::Message(message.to_string()) };
        self.reader.program.warnings.add(self.reader.time, fault);
    }
}

fn unsupported<E>(name: &str) -> Fault<'_, E> {
    Fault { at: name, kind: ErrorKind::UnsupportedDirective(name.to_owned()) }
}

impl<'a, E> Reader<'a, '_, E> {
    pub(super) fn custom(&mut self, name: &'a str, arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let handler = self.handler.take().ok_or_else(|| unsupported(name))?;
        let mut directive = Directive { reader: self, name, arguments, inserted: String::new() };
        let outcome = handler(&mut directive).and_then(|()| directive.arguments.expect_end());
        let text = directive.inserted;
        self.handler = Some(handler);
        if outcome.is_err() || text.is_empty() || self.is_aborted {
            return outcome;
        }
        self.spend(name, 1, text.len())?;
        let body = self.span(name);
        self.expand(name, Some(name), body, text)
    }
}
