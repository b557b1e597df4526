//! Directives that belong to one instruction set or file format.

use super::{Outcome, Reader};
use crate::{
    Attributes, ErrorKind, Fault, Mark,
    program::{Marked, Meaning, Mutability},
    source::{arguments::Arguments, quoted},
};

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

    /// The fault for a directive that the extension does not know either.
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

    /// Reads the name of a symbol, which may be quoted.
    pub fn symbol(&mut self) -> Result<String, Fault<'a, E>> {
        if self.rest().starts_with('"') { self.string() } else { self.word().map(String::from) }
    }

    /// How [inserted](Self::insert) source must spell the symbol called `name`.
    pub fn spell(&self, name: &str) -> String {
        quoted::spell(name, self.reader.language).into_owned()
    }

    /// What the source has said so far about the symbol called `name`, which it then has.
    pub fn attributes(&mut self, name: &str) -> Attributes {
        let name = self.reader.texts.alloc(self.spell(name));
        self.reader.program.symbols.declare(name).attributes()
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> Result<String, Fault<'a, E>> {
        self.arguments.text()
    }

    /// Reads an expression that must have a value already. [`defer`](Self::defer) can wait for one.
    pub fn number(&mut self) -> Result<i64, Fault<'a, E>> {
        self.reader.number_now(&mut self.arguments)
    }

    /// Takes all unread arguments as one expression, whose value [`Finish`](crate::Finish) has.
    pub fn defer(&mut self) -> Result<Mark, Fault<'a, E>> {
        let text = self.take_rest();
        let text = self.reader.respelled(text, super::Quoted::All)?.unwrap_or(text);
        Ok(self.add_mark(text, true))
    }

    /// Remembers `at`, which is a slice of the source, and the current address.
    pub fn mark(&mut self, at: &'a str) -> Mark {
        self.add_mark(at, false)
    }

    /// Remembers the text of `mark` again, with the current address.
    pub fn again(&mut self, mark: Mark) -> Mark {
        self.mark(self.reader.program.marks[mark.0].at)
    }

    fn add_mark(&mut self, at: &'a str, is_expression: bool) -> Mark {
        let point = self.reader.point();
        self.reader.program.marks.push(Marked { at, point, is_expression });
        Mark(self.reader.program.marks.len() - 1)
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

    /// Adds source that is read once the extension returns, as if the directive were a macro. So a directive can switch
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
        let extension = self.extension.take().ok_or_else(|| unsupported(name))?;
        let mut directive = Directive { reader: self, name, arguments, inserted: String::new() };
        let outcome = extension.directive(&mut directive).and_then(|()| directive.arguments.expect_end());
        let text = directive.inserted;
        self.extension = Some(extension);
        if outcome.is_err() || text.is_empty() || self.is_aborted {
            return outcome;
        }
        self.insert(name, text)
    }
}
