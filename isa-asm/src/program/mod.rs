//! A source once it has been read: sections of finished bytes and fix-ups, and the definitions of symbols.
//!
//! Nothing here knows of macros or files. A *time* counts statements in the order in which they were read.

mod data;
mod finish;
mod layout;
mod reference;
mod scope;
mod section;
mod symbols;
mod table;

use std::cell::{Cell, RefCell};

pub(crate) use data::{Data, Padding};
pub(crate) use section::{Action, Point, Section};
pub(crate) use symbols::{Meaning, Mutability, Symbols};

use crate::{
    Dialect, ErrorKind, InstructionSet, Lookup, MAX_ERRORS, Rejection, SectionFlags, Value,
    error::Fault,
    source::lexer::{self, Lexer},
};

/// An instruction set with its lexical rules.
pub(crate) struct Language<'a, E> {
    pub(crate) isa: &'a dyn InstructionSet<Error = E>,
    pub(crate) dialect: &'a Dialect,
    pub(crate) lexer: &'a Lexer,
}

// Deriving these would ask for `E: Copy`.
impl<E> Copy for Language<'_, E> {}

impl<E> Clone for Language<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, E> Language<'a, E> {
    pub(crate) fn evaluate(self, text: &'a str, symbols: Lookup<'_>) -> Result<(Value, usize), Fault<'a, E>> {
        self.isa.evaluate(text, symbols).map_err(|rejection| self.fault(text, rejection))
    }

    /// The fault for the instruction set's `rejection` of `text`.
    pub(crate) fn fault(self, text: &'a str, rejection: Rejection<E>) -> Fault<'a, E> {
        let at = text.get(rejection.column..).unwrap_or(text);
        let word = &at[..at.bytes().take_while(|&byte| byte == b'@' || self.lexer.is_name_byte(byte)).count()];
        let kind = match rejection.is_undefined || lexer::numeric_reference(word).is_some() {
            true if word.get(1..).is_some_and(|rest| rest.contains('@')) => ErrorKind::Relocation(word.to_owned()),
            true if !word.is_empty() => ErrorKind::Undefined(word.to_owned()),
            _ => ErrorKind::Parse(rejection.error),
        };
        Fault { at, kind }
    }
}

/// The earliest faults, each with the time of its statement.
pub(crate) struct Faults<'a, E>(Vec<(usize, Fault<'a, E>)>);

impl<E> Default for Faults<'_, E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, E> Faults<'a, E> {
    pub(crate) fn add(&mut self, time: usize, fault: Fault<'a, E>) {
        self.0.insert(self.0.partition_point(|(earlier, _)| *earlier <= time), (time, fault));
        self.0.truncate(MAX_ERRORS);
    }

    pub(crate) fn merge(&mut self, others: Self) {
        others.0.into_iter().for_each(|(time, fault)| self.add(time, fault));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn into_faults(self) -> impl Iterator<Item = Fault<'a, E>> {
        self.0.into_iter().map(|(_, fault)| fault)
    }
}

/// An expression that had to have a value while the source was read, though it depends on addresses.
struct Assumption<'a> {
    text: &'a str,
    point: Point,
    value: i64,
}

/// What a [`Mark`](crate::Mark) stands for.
pub(crate) struct Marked<'a> {
    pub(crate) at: &'a str,
    pub(crate) point: Point,
    /// Whether `at` is an expression whose value is wanted in the end.
    pub(crate) is_expression: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Reading,
    /// The reader needs an address, so the fix-ups before it get sizes.
    CatchingUp,
    Layout,
}

pub(crate) struct Program<'a, E> {
    pub(crate) language: Language<'a, E>,
    pub(crate) sections: Vec<Section<'a>>,
    pub(crate) symbols: Symbols<'a>,
    pub(crate) errors: Faults<'a, E>,
    pub(crate) warnings: Faults<'a, E>,
    /// The address of the first section.
    origin: u64,
    pub(crate) is_relocatable: bool,
    pub(crate) marks: Vec<Marked<'a>>,
    externals: RefCell<reference::Externals<'a>>,
    /// The indices of the sections in the order of their places, once all are known.
    order: Vec<usize>,
    assumptions: Vec<Assumption<'a>>,
    stage: Stage,
    /// It changes whenever the values of definitions may have.
    epoch: usize,
    /// Whether this pass has used the address of something that it had not reached.
    has_looked_ahead: Cell<bool>,
}

impl<'a, E> Program<'a, E> {
    pub(crate) fn new(language: Language<'a, E>, origin: u64, is_relocatable: bool) -> Self {
        let mut program = Self {
            language,
            sections: Vec::new(),
            symbols: Symbols::default(),
            errors: Faults::default(),
            warnings: Faults::default(),
            origin,
            is_relocatable,
            marks: Vec::new(),
            externals: RefCell::default(),
            order: Vec::new(),
            assumptions: Vec::new(),
            stage: Stage::Reading,
            epoch: 1,
            has_looked_ahead: false.into(),
        };
        program.add_section(".text", SectionFlags::usual(".text", false), 0);
        program.sections[0].address = if is_relocatable { 0 } else { origin };
        program
    }

    /// Adds a section, whose name then stands for its start, and returns its index.
    pub(crate) fn add_section(&mut self, name: &'a str, flags: SectionFlags, time: usize) -> usize {
        let index = self.sections.len();
        self.sections.push(Section::new(name, flags, index, 0));
        // An object asks only for the alignment that its source does, as in LLVM.
        if flags.executable && (index == 0 || !self.is_relocatable) {
            self.sections[index].alignment = self.language.dialect.alignment.max(1) as u64;
        }
        self.symbols.name_section(name, self.point(index, time));
        index
    }

    /// Adds a subsection to the section `home`, and returns its index.
    pub(crate) fn add_subsection(&mut self, home: usize, number: i64) -> usize {
        self.sections.push(Section::new(self.sections[home].name, self.sections[home].flags, home, number));
        self.sections.len() - 1
    }

    /// The end of a section, as far as it has been read.
    pub(crate) fn point(&self, section: usize, time: usize) -> Point {
        let Section { bytes, fixups, .. } = &self.sections[section];
        Point { section, bytes: bytes.len(), fixups: fixups.len(), time }
    }

    /// Evaluates an expression that names only constants whose values are known.
    pub(crate) fn constant(&self, text: &'a str) -> Result<(Value, usize), Fault<'a, E>> {
        self.language.evaluate(text, &|name| self.symbols.constant(name).map(Value::Constant))
    }

    /// Evaluates an expression for a statement that cannot wait. If that takes addresses, the code so far is laid out
    /// with guesses for what is not defined yet, and the value is checked in the end.
    pub(crate) fn evaluate_now(&mut self, text: &'a str, point: Point) -> Result<(i64, usize), Fault<'a, E>> {
        if let Ok((value, len)) = self.constant(text) {
            return Ok((value.number(), len));
        }
        self.catch_up();
        let (value, len) = self.scope(point).evaluate(text).map_err(|fault| match fault.kind {
            ErrorKind::Undefined(name) | ErrorKind::NoValue(name) => Fault { kind: ErrorKind::TooEarly(name), ..fault },
            _ => fault,
        })?;
        if !matches!(value, Value::Constant(_)) {
            self.assumptions.push(Assumption { text, point, value: value.number() });
        }
        Ok((value.number(), len))
    }
}
