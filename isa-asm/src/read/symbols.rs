//! The directives that describe symbols, and names in quotes.

use super::{Outcome, Reader};
use crate::{
    Align, Binding, ErrorKind, MAX_CODE_SIZE, SymbolType, Visibility,
    error::Fault,
    program::Meaning,
    source::{
        arguments::{Arguments, in_range},
        lexer::token_len,
        map::{Origin, Source},
        quoted,
    },
};

#[derive(Clone, Copy)]
pub(crate) enum Describe {
    Binding(Binding),
    Visibility(Visibility),
    /// It says only what holds for any undefined name.
    External,
    Type,
    Size,
    Common {
        is_local: bool,
    },
}

/// Which strings of a statement are names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoted {
    First,
    All,
    /// Not those that follow a comma in parentheses, which are an instruction's own syntax.
    Operands,
}

impl<'a, E> Reader<'a, '_, E> {
    pub(super) fn describe(&mut self, what: Describe, at: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let symbols = &mut self.program.symbols;
        match what {
            Describe::Binding(binding) => {
                arguments.each(|it| it.name().map(|name| symbols.declare(name).bind(binding)))
            }
            Describe::Visibility(seen) => {
                arguments.each(|it| it.name().map(|name| symbols.declare(name).attributes.visibility = seen))
            }
            Describe::External => arguments.each(|it| it.name().map(drop)),
            Describe::Type => {
                let (name, _) = (arguments.name()?, arguments.eat(&[',']));
                symbols.declare(name).attributes.kind = symbol_type(&mut arguments)?;
                arguments.expect_end()
            }
            Describe::Size => {
                let (name, ()) = (arguments.name()?, arguments.expect_comma()?);
                let size = self.meaning(arguments.rest());
                self.program.symbols.set_size(name, size);
                Ok(())
            }
            Describe::Common { is_local } => self.common(at, is_local, arguments),
        }
    }

    /// Reads `NAME, SIZE [, ALIGNMENT]`.
    fn common(&mut self, at: &'a str, is_local: bool, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let (name, ()) = (arguments.name()?, arguments.expect_comma()?);
        let size = in_range(arguments.rest(), self.number_now(&mut arguments)?, "the size", 0..=MAX_CODE_SIZE as i64)?;
        let mut alignment = 1;
        if arguments.eat(&[',']) {
            let (at, number) = (arguments.rest(), self.number_now(&mut arguments)?);
            alignment = match self.language.dialect.common_align {
                Align::Exponent => 1 << in_range(at, number, "the exponent", 0..=MAX_CODE_SIZE.ilog2().into())?,
                Align::Bytes => in_range(at, number, "the alignment", 1..=MAX_CODE_SIZE as i64)? as u64,
            };
            if !alignment.is_power_of_two() {
                return Err(Fault { at, kind: ErrorKind::Expected("a power of two") });
            }
        }
        arguments.expect_end()?;
        if self.program.symbols.is_defined(name) {
            return Err(Fault { at: name, kind: ErrorKind::Redefined(name.to_owned()) });
        }
        self.program.symbols.set_size(name, Meaning::Constant { value: size, time: self.time });
        let entry = self.program.symbols.declare(name);
        entry.attributes.kind = SymbolType::Object;
        if is_local || !entry.is_bound {
            entry.bind(if is_local { Binding::Local } else { Binding::Global });
        }
        if entry.is_shared() && self.program.is_relocatable {
            entry.common = Some(alignment);
            return Ok(());
        }
        self.insert(at, format!(".pushsection .bss\n.balign {alignment}\n{name}:\n.zero {size}\n.popsection\n"))
    }

    /// Reads `statement` again with plain spellings for its quoted names. Returns false if it has none.
    #[inline]
    pub(super) fn respell(&mut self, statement: &'a str, which: Quoted) -> Outcome<'a, E, bool> {
        let Some(text) = self.respelled(statement, which)? else { return Ok(false) };
        let call = Some(self.span(statement));
        self.enter(Source { text, origin: Origin::Respelled, call })?;
        self.frame().is_expansion = false;
        Ok(true)
    }

    /// `statement` with plain spellings for its quoted names, if it has any.
    pub(super) fn respelled(&mut self, statement: &'a str, which: Quoted) -> Outcome<'a, E, Option<&'a str>> {
        if !statement.contains('"') {
            return Ok(None);
        }
        let (mut text, mut copied, mut at, mut depth) = (String::new(), 0, 0, 0);
        while let Some(&byte) = statement.as_bytes().get(at).filter(|_| which != Quoted::First || at == 0) {
            let len = token_len(&statement.as_bytes()[at..]);
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            let is_syntax = || which == Quoted::Operands && depth > 0 && statement[..at].trim_end().ends_with(',');
            if byte == b'"' && !is_syntax() {
                let name = Arguments::new(&statement[at..], self.language).text()?;
                text.extend([&statement[copied..at], &quoted::spell(&name, self.language)]);
                copied = at + len;
            }
            at += len;
        }
        if copied == 0 {
            return Ok(None);
        }
        let (text, call) = (self.texts.alloc(text + &statement[copied..]).as_str(), Some(self.span(statement)));
        self.map.add(Source { text, origin: Origin::Respelled, call });
        Ok(Some(text))
    }
}

fn symbol_type<'a, E>(arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, SymbolType> {
    let fault = arguments.expected("@function, @object or @notype");
    arguments.eat(&['@', '%', '#']);
    match arguments.name().ok() {
        Some("function" | "STT_FUNC") => Ok(SymbolType::Function),
        Some("object" | "STT_OBJECT") => Ok(SymbolType::Object),
        Some("notype" | "STT_NOTYPE") => Ok(SymbolType::None),
        _ => Err(fault),
    }
}
