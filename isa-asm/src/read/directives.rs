//! The table of directives, and those that need no file of their own.

use std::str::SplitAsciiWhitespace;

use super::{
    Outcome, Reader,
    conditions::{Conditional, Test},
    macros::Repeat,
    sections::Switch,
    symbols::Describe,
};
use crate::{
    Align, Binding, Dialect, ErrorKind, Org, Visibility,
    error::Fault,
    program::{Action, Data, Mutability, Padding, Program},
    source::arguments::{Arguments, in_range},
};

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Data(Data),
    Padding(Padding),
    Assign(Mutability),
    Section(Switch),
    Describe(Describe),
    Ident,
    /// It means nothing but in the statements that the dialect ignores.
    Ignored,
    Conditional(Conditional),
    Macro,
    EndMacro,
    ExitMacro,
    Purge,
    AltMacro(bool),
    Repeat(Repeat),
    EndRepeat,
    Include,
    IncludeBytes,
    Error,
    Warning,
    Print,
    Abort,
    End,
}

/// No directive has a longer name.
const LONGEST: usize = 16;

impl Kind {
    /// The directive called `name`, in any case.
    pub(crate) fn named(name: &str, dialect: &Dialect) -> Option<Self> {
        let starts_so = |mut words: SplitAsciiWhitespace| words.next().is_some_and(|it| it.eq_ignore_ascii_case(name));
        Self::acting(name, dialect).or_else(|| ignored(dialect).any(starts_so).then_some(Self::Ignored))
    }

    fn acting(name: &str, dialect: &Dialect) -> Option<Self> {
        let alias = dialect.directives.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
        let (name, mut buffer) = (alias.map_or(name, |(_, usual)| usual), [0; LONGEST]);
        let name = name.strip_prefix('.')?.as_bytes();
        let lower = buffer.get_mut(..name.len())?;
        lower.iter_mut().zip(name).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
        let integers = |width| Self::Data(Data::Integers(width));
        let word = dialect.word_size.filter(|size| (1..=4).contains(size)).map(|size| size as u8);
        let align = |is_exponent, width| Self::Padding(Padding::Align { is_exponent, width });
        let test = |test| Self::Conditional(Conditional::If(test));
        Some(match &*lower {
            b"byte" => integers(1),
            b"short" | b"value" | b"2byte" | b"half" | b"hword" => integers(2),
            b"long" | b"int" | b"4byte" => integers(4),
            b"quad" | b"8byte" => integers(8),
            b"word" => integers(word?),
            b"dword" => integers(2 * word?),
            b"uleb128" => Self::Data(Data::Leb128 { signed: false }),
            b"sleb128" => Self::Data(Data::Leb128 { signed: true }),
            b"float" | b"single" => Self::Data(Data::Floats(4)),
            b"double" => Self::Data(Data::Floats(8)),
            b"ascii" => Self::Data(Data::Strings { terminated: false }),
            b"asciz" | b"string" => Self::Data(Data::Strings { terminated: true }),

            b"zero" | b"space" | b"skip" => Self::Padding(Padding::Space),
            b"fill" => Self::Padding(Padding::Fill),
            b"org" => Self::Padding(Padding::Origin),
            b"align" => align(dialect.align == Align::Exponent, 1),
            b"balign" => align(false, 1),
            b"balignw" => align(false, 2),
            b"balignl" => align(false, 4),
            b"p2align" => align(true, 1),
            b"p2alignw" => align(true, 2),
            b"p2alignl" => align(true, 4),

            b"text" => Self::Section(Switch::To(".text")),
            b"data" => Self::Section(Switch::To(".data")),
            b"rodata" => Self::Section(Switch::To(".rodata")),
            b"bss" => Self::Section(Switch::To(".bss")),
            b"section" => Self::Section(Switch::Named),
            b"subsection" => Self::Section(Switch::Subsection),
            b"pushsection" => Self::Section(Switch::Push),
            b"popsection" => Self::Section(Switch::Pop),
            b"previous" => Self::Section(Switch::Previous),

            b"set" | b"equ" => Self::Assign(Mutability::Variable),
            b"equiv" => Self::Assign(Mutability::Fixed),
            b"globl" | b"global" => Self::Describe(Describe::Binding(Binding::Global)),
            b"local" => Self::Describe(Describe::Binding(Binding::Local)),
            b"weak" => Self::Describe(Describe::Binding(Binding::Weak)),
            b"internal" => Self::Describe(Describe::Visibility(Visibility::Internal)),
            b"hidden" => Self::Describe(Describe::Visibility(Visibility::Hidden)),
            b"protected" => Self::Describe(Describe::Visibility(Visibility::Protected)),
            b"type" => Self::Describe(Describe::Type),
            b"size" => Self::Describe(Describe::Size),
            b"comm" | b"common" => Self::Describe(Describe::Common { is_local: false }),
            b"lcomm" => Self::Describe(Describe::Common { is_local: true }),
            b"extern" => Self::Describe(Describe::External),
            b"ident" => Self::Ident,

            b"if" | b"ifne" => test(Test::Number(|value| value != 0)),
            b"ifeq" => test(Test::Number(|value| value == 0)),
            b"iflt" => test(Test::Number(|value| value < 0)),
            b"ifle" => test(Test::Number(|value| value <= 0)),
            b"ifgt" => test(Test::Number(|value| value > 0)),
            b"ifge" => test(Test::Number(|value| value >= 0)),
            b"ifdef" => test(Test::Defined(true)),
            b"ifndef" | b"ifnotdef" => test(Test::Defined(false)),
            b"ifb" => test(Test::Blank(true)),
            b"ifnb" => test(Test::Blank(false)),
            b"ifc" => test(Test::SameText(true)),
            b"ifnc" => test(Test::SameText(false)),
            b"ifeqs" => test(Test::SameString(true)),
            b"ifnes" => test(Test::SameString(false)),
            b"elseif" => Self::Conditional(Conditional::ElseIf),
            b"else" => Self::Conditional(Conditional::Else),
            b"endif" => Self::Conditional(Conditional::EndIf),

            b"macro" => Self::Macro,
            b"endm" | b"endmacro" => Self::EndMacro,
            b"exitm" => Self::ExitMacro,
            b"purgem" => Self::Purge,
            b"altmacro" => Self::AltMacro(true),
            b"noaltmacro" => Self::AltMacro(false),
            b"rept" | b"rep" => Self::Repeat(Repeat::Count),
            b"irp" => Self::Repeat(Repeat::Values),
            b"irpc" => Self::Repeat(Repeat::Characters),
            b"endr" => Self::EndRepeat,

            b"include" => Self::Include,
            b"incbin" => Self::IncludeBytes,
            b"error" | b"err" => Self::Error,
            b"warning" => Self::Warning,
            b"print" => Self::Print,
            b"abort" => Self::Abort,
            b"end" => Self::End,
            _ => return None,
        })
    }

    /// Whether a string among its arguments is the name of a symbol.
    pub(super) fn takes_names(self) -> bool {
        matches!(self, Self::Data(Data::Integers(2..) | Data::Leb128 { .. }) | Self::Assign(_) | Self::Describe(_))
    }
}

/// The words of each statement that the dialect accepts, and that does nothing.
fn ignored(dialect: &Dialect) -> impl Iterator<Item = SplitAsciiWhitespace<'_>> {
    dialect.ignored_statements.iter().map(|statement| statement.split_ascii_whitespace())
}

/// The fault for the directive `name`, which needs an `opener` before it.
pub(super) fn unopened<'a, E>(name: &'a str, opener: &'static str) -> Fault<'a, E> {
    Fault { at: name, kind: ErrorKind::Unopened { directive: name.to_owned(), opener } }
}

impl<'a, E> Reader<'a, '_, E> {
    /// Takes `statement`, which is the directive `name` and its `arguments`.
    pub(super) fn directive(
        &mut self,
        kind: Kind,
        statement: &'a str,
        name: &'a str,
        mut arguments: Arguments<'a, E>,
    ) -> Outcome<'a, E> {
        let words = || statement.split_ascii_whitespace().map(str::to_ascii_lowercase);
        if ignored(self.language.dialect).any(|known| known.map(str::to_ascii_lowercase).eq(words())) {
            return Ok(());
        }
        match kind {
            Kind::Data(data) => {
                let store = |program: &Program<'a, E>, out: &mut _| {
                    data.store(arguments, &|text, _| program.constant(text), out).is_ok()
                };
                if !self.emit(name, store)? {
                    self.defer(statement, Action::Data(data), 0);
                }
                return Ok(());
            }
            Kind::Padding(Padding::Origin) => return self.origin(statement, arguments.rest()),
            Kind::Padding(padding) => {
                self.defer(statement, Action::Padding(padding), 0);
                return Ok(());
            }
            Kind::Assign(mutability) => {
                let name = arguments.name()?;
                match arguments.rest().starts_with('=') {
                    true => _ = arguments.take(1),
                    false => arguments.expect_comma()?,
                }
                return self.define(name, mutability, self.meaning(arguments.rest()));
            }
            Kind::Describe(what) => return self.describe(what, name, arguments),
            Kind::Section(switch) => self.switch(switch, name, &mut arguments)?,
            Kind::Ignored => {
                return Err(Fault { at: statement, kind: ErrorKind::UnsupportedDirective(statement.to_owned()) });
            }
            Kind::Ident => return self.ident(name, arguments),
            Kind::Conditional(conditional) => return self.conditional(conditional, name, arguments),
            Kind::Macro => return self.define_macro(name, arguments),
            Kind::Repeat(repeat) => return self.repeat(repeat, name, arguments),
            Kind::EndMacro => return Err(unopened(name, "`.macro`")),
            Kind::EndRepeat => return Err(unopened(name, "`.rept`, `.irp` or `.irpc`")),
            Kind::ExitMacro => self.exit_macro(name)?,
            Kind::Purge => {
                let name = arguments.name()?;
                self.macros
                    .remove(name)
                    .ok_or_else(|| Fault { at: name, kind: ErrorKind::UnknownMacro(name.into()) })?;
            }
            Kind::AltMacro(is_on) => self.is_alternate = is_on,
            Kind::Include => return self.include(name, arguments),
            Kind::IncludeBytes => return self.include_bytes(name, arguments),
            Kind::Error => return Err(message(name, arguments)?),
            Kind::Warning => return message(name, arguments).map(|fault| self.program.warnings.add(self.time, fault)),
            Kind::Print => self.printed += &(arguments.text()? + "\n"),
            Kind::Abort => return Err(self.abort(name, ErrorKind::Message(format!("stopped by `{statement}`")))),
            Kind::End => self.frames.clear(),
        }
        arguments.expect_end()
    }

    /// Takes `.org`, or an assignment to the current address.
    pub(super) fn origin(&mut self, statement: &'a str, value: &'a str) -> Outcome<'a, E> {
        if self.language.dialect.org == Org::Address && self.program.sections[self.sections.current].is_unplaced() {
            // An address that depends on labels pads instead.
            if let Ok((address, _)) = self.program.constant(value) {
                let address = in_range(value, address.number(), "the address", 0..=i64::MAX)? as u64;
                self.program.sections[self.sections.current].place(address, statement, self.time);
            }
        }
        self.defer(statement, Action::Padding(Padding::Origin), 0);
        Ok(())
    }
}

/// What `.error` or `.warning` says.
fn message<'a, E>(name: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E, Fault<'a, E>> {
    let text = if arguments.rest().is_empty() { format!("`{name}` was reached") } else { arguments.text()? };
    arguments.expect_end().map(|()| Fault { at: name, kind: ErrorKind::Message(text) })
}
