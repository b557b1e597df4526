//! The values of names, as one statement sees them in the current layout.

use std::cell::{Cell, RefCell};

use super::{
    Meaning, Point, Program, Stage,
    reference::{Base, weigh},
    symbols::{Expression, Progress, Resolved},
};
use crate::{ErrorKind, Site, Value, error::Fault, isa::Names, source::arguments::Arguments};

/// The most names without a value that one statement may have guessed or left unresolved.
pub(super) const MAX_ASSUMED: usize = 64;

/// The epoch of a value that the reader found. Until the passes start, nothing moves that has been given an address.
const UNTIL_LAYOUT: usize = 0;

/// What becomes of a name without a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Missing {
    Refuse,
    /// It may be defined later: take it for a label near by.
    Guess,
    /// Leave it to a linker, if there is one.
    Keep,
}

/// What the names in a statement need, at most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needs {
    Nothing,
    /// The address of the statement's own section, which a linker chooses.
    Address,
    /// Any other address that only a linker knows.
    Linker,
}

/// Addresses that move together: those with the same base, and all with or all without a specifier.
pub(super) type Class = (Base, bool);

/// A name in an expression.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) resolved: Resolved,
    pub(super) entry: Option<usize>,
    has_specifier: bool,
}

impl Term {
    pub(super) fn class(&self) -> Option<Class> {
        Some((self.resolved.base, self.has_specifier)).filter(|&class| class != (Base::Absolute, false))
    }
}

pub(crate) struct Scope<'p, 'a, E> {
    pub(super) program: &'p Program<'a, E>,
    time: usize,
    /// The statement's section.
    pub(super) base: Base,
    pub(super) here: Cell<u64>,
    pub(super) missing: Missing,
    pub(super) needs: Cell<Needs>,
    /// Addresses that are moved on trial, and how far.
    moved: Cell<Option<(Class, i64)>>,
    /// The names without a value that were guessed. The instruction set also asks about words that are syntax, so a name
    /// gets here only once it has caused an error.
    guessed: RefCell<Vec<String>>,
}

impl<E> Names for Scope<'_, '_, E> {
    fn value(&self, name: &str) -> Option<Value> {
        let Some(term) = self.term(name) else {
            return self.guessed.borrow().iter().any(|known| known == name).then_some(Value::Label(self.here.get()));
        };
        let Some(class) = term.class() else { return Some(term.resolved.value) };
        if term.has_specifier || self.program.is_relocatable {
            let is_own = class == (self.base, false) && !self.is_shared(&term);
            self.needs.set(self.needs.get().max(if is_own { Needs::Address } else { Needs::Linker }));
        }
        let distance = self.moved.get().filter(|&(moved, _)| moved == class).map_or(0, |(_, distance)| distance);
        Some(Value::Label(term.resolved.value.number().wrapping_add(distance) as u64))
    }

    fn is_late(&self, name: &str) -> bool {
        self.term(name).is_some_and(|term| term.resolved.since > self.time)
    }
}

impl<'a, E> Scope<'_, 'a, E> {
    pub(super) fn term(&self, word: &str) -> Option<Term> {
        if word == self.program.language.dialect.here {
            let resolved = Resolved { value: Value::Label(self.here.get()), since: self.time, base: self.base };
            return Some(Term { resolved, entry: None, has_specifier: false });
        }
        let may_link = self.missing == Missing::Keep;
        let name = word.split_once('@').filter(|_| may_link).map_or(word, |(name, _)| name);
        let (resolved, entry) = match self.program.symbols.bind(name, self.time) {
            Some((definition, entry)) => (self.program.resolve(definition)?, entry),
            None => (self.program.external(name)?, None),
        };
        let term = Term { resolved, entry, has_specifier: name.len() != word.len() };
        (may_link || !matches!(resolved.base, Base::External(_))).then_some(term)
    }

    /// Calls `attempt` with the addresses of `class` moved by `distance`.
    pub(super) fn moving<T>(&self, class: Class, distance: i64, attempt: impl FnOnce() -> T) -> T {
        self.moved.set(Some((class, distance)));
        let result = attempt();
        self.moved.set(None);
        result
    }

    /// Calls `attempt` again for each missing name that it is allowed to assume.
    fn retrying<T>(&self, mut attempt: impl FnMut() -> Result<T, Fault<'a, E>>) -> Result<T, Fault<'a, E>> {
        let mut assumed = 0;
        loop {
            let Fault { at, kind } = match attempt() {
                Ok(done) => return Ok(done),
                Err(fault) => fault,
            };
            let (ErrorKind::Undefined(word) | ErrorKind::Relocation(word)) = &kind else {
                return Err(Fault { at, kind });
            };
            let (word, fault) = (&at[..word.len()], Fault { at, kind });
            assumed += 1;
            match self.missing {
                _ if assumed > MAX_ASSUMED => return Err(fault),
                Missing::Guess => self.guessed.borrow_mut().push(word.to_owned()),
                Missing::Keep if self.program.add_external(&fault, self.time) => {}
                _ => {
                    let name = word.split('@').next().unwrap_or(word);
                    let kind = match self.program.symbols.bind(name, self.time) {
                        None => ErrorKind::Undefined(name.to_owned()),
                        Some(_) if name == word || self.missing == Missing::Keep => ErrorKind::NoValue(name.to_owned()),
                        Some(_) => ErrorKind::NotRelocatable,
                    };
                    return Err(Fault { at, kind });
                }
            }
        }
    }

    pub(super) fn evaluate(&self, text: &'a str) -> Result<(Value, usize), Fault<'a, E>> {
        self.retrying(|| self.program.language.evaluate(text, &|name| self.value(name)))
    }

    /// Evaluates `text`, which must be one expression.
    pub(super) fn evaluate_all(&self, text: &'a str) -> Result<Value, Fault<'a, E>> {
        let mut arguments = Arguments::new(text, self.program.language);
        let value = arguments.value(&|text, _| self.evaluate(text), 0)?;
        arguments.expect_end().map(|()| value)
    }

    /// Appends the code for an instruction, and returns the warnings about it.
    pub(super) fn assemble(
        &self,
        text: &'a str,
        least_size: usize,
        out: &mut Vec<u8>,
    ) -> Result<Vec<(usize, String)>, Fault<'a, E>> {
        let (language, start) = (self.program.language, out.len());
        self.retrying(|| {
            let mut site = Site::new(self.here.get(), self);
            site.least_size = least_size;
            language.isa.assemble(text, &site, out).map(|()| site.warnings.into_inner()).map_err(|rejection| {
                out.truncate(start);
                language.fault(text, rejection)
            })
        })
    }
}

impl<'a, E> Program<'a, E> {
    pub(super) fn scope(&self, point: Point) -> Scope<'_, 'a, E> {
        Scope {
            program: self,
            time: point.time,
            base: self.base(point),
            here: self.address(point).into(),
            missing: Missing::Refuse,
            needs: Needs::Nothing.into(),
            moved: None.into(),
            guessed: RefCell::default(),
        }
    }

    fn base(&self, point: Point) -> Base {
        Base::Section(self.sections[point.section].home)
    }

    fn external(&self, name: &str) -> Option<Resolved> {
        let index = self.is_relocatable.then(|| self.externals.borrow().indices.get(name).copied())??;
        Some(Resolved { value: Value::Label(0), since: 0, base: Base::External(index) })
    }

    /// The code for an instruction while the source is still read, with guesses for the labels that it lacks.
    pub(crate) fn guess(&self, statement: &'a str, point: Point) -> Vec<u8> {
        let (scope, mut code) = (Scope { missing: Missing::Guess, ..self.scope(point) }, Vec::new());
        scope.assemble(statement, 0, &mut code).map_or_else(|_| Vec::new(), |_| code)
    }

    /// Whether `NAME = ...`, whose `=` lies at `equals`, is one of the instruction set's statements.
    pub(crate) fn is_instruction(&self, statement: &'a str, equals: usize) -> bool {
        let refused = self.language.isa.assemble(statement, &Site::bare(0), &mut Vec::new()).err();
        refused.is_none_or(|rejection| rejection.column > equals)
    }

    pub(super) fn address(&self, point: Point) -> u64 {
        let section = &self.sections[point.section];
        self.has_looked_ahead.set(self.has_looked_ahead.get() || point.fixups > section.done);
        section.address.wrapping_add(section.offset(point))
    }

    /// How far the evaluation of a definition has got in this epoch, if it has started.
    fn progress(&self, definition: usize) -> Option<Progress> {
        let done = |value, since, base| Some(Progress::Done(Some(Resolved { value, since, base })));
        match &self.symbols.definitions[definition] {
            &Meaning::Constant { value, time } => done(Value::Constant(value), time, Base::Absolute),
            &Meaning::Label(point) => done(Value::Label(self.address(point)), point.time, self.base(point)),
            Meaning::Expression(expression) => match expression.progress.get() {
                (UNTIL_LAYOUT, known @ Progress::Done(_)) if self.stage != Stage::Layout => Some(known),
                (epoch, progress) => (epoch == self.epoch).then_some(progress),
            },
        }
    }

    /// The value of a definition, unless it is wrong or circular. A stack of its own lets chains be of any length.
    pub(super) fn resolve(&self, definition: usize) -> Option<Resolved> {
        let mut stack = Vec::new();
        loop {
            let top = stack.last().copied().unwrap_or(definition);
            match (self.progress(top), &self.symbols.definitions[top]) {
                (Some(Progress::Done(resolved)), _) if stack.pop().is_none() => return resolved,
                (Some(Progress::Done(_)), _) | (_, Meaning::Constant { .. } | Meaning::Label(_)) => {}
                (_, Meaning::Expression(expression)) => self.advance(expression, &mut stack),
            }
        }
    }

    /// Evaluates `expression`, or else pushes the definitions that it needs first.
    fn advance(&self, expression: &Expression<'a>, stack: &mut Vec<usize>) {
        let (point, waiting) = (expression.point, stack.len());
        expression.progress.set((self.epoch, Progress::Started));
        let (stack, since, bases) = (RefCell::new(stack), Cell::new(point.time), RefCell::new(Vec::new()));
        let find = |name: &str| {
            if name == self.language.dialect.here {
                return Some(Resolved { value: Value::Label(self.address(point)), since: 0, base: self.base(point) });
            }
            let Some((definition, _)) = self.symbols.bind(name, point.time) else { return self.external(name) };
            match self.progress(definition) {
                Some(Progress::Done(resolved)) => resolved,
                Some(Progress::Started) => None,
                None => {
                    stack.borrow_mut().push(definition);
                    Some(Resolved { value: Value::Constant(1), since: 0, base: Base::Absolute })
                }
            }
        };
        let lookup = |name: &str| {
            let resolved = find(name)?;
            since.set(since.get().max(resolved.since));
            bases.borrow_mut().extend(Some(resolved.base).filter(|&base| base != Base::Absolute));
            Some(resolved.value)
        };
        let value = self.language.isa.evaluate(expression.text, &lookup).ok().map(|(value, _)| value);
        if stack.borrow().len() != waiting {
            return;
        }
        let moved = |moved: Base, distance: i64| {
            let lookup = |name: &str| match find(name)? {
                Resolved { value, base, .. } if base == moved => {
                    Some(Value::Label(value.number().wrapping_add(distance) as u64))
                }
                resolved => Some(resolved.value),
            };
            self.language.isa.evaluate(expression.text, &lookup).ok().map(|(value, _)| value.number())
        };
        let resolved = value.and_then(|value| {
            let (base, number) = (self.base_of(value, &bases.borrow(), moved)?, value.number());
            let value = match (base, value) {
                (Base::Absolute, Value::Constant(_)) => value,
                (Base::Absolute, _) => Value::Distance(number),
                _ => Value::Label(number as u64),
            };
            Some(Resolved { value, since: since.get(), base })
        });
        let epoch = if self.stage == Stage::Reading && resolved.is_some() { UNTIL_LAYOUT } else { self.epoch };
        expression.progress.set((epoch, Progress::Done(resolved)));
    }

    /// What `value` counts from, if it comes from addresses with these `bases`. There is none if no linker could tell.
    fn base_of(&self, value: Value, bases: &[Base], moved: impl Fn(Base, i64) -> Option<i64>) -> Option<Base> {
        match (value, bases) {
            (Value::Label(_), &[base]) => Some(base),
            _ if self.is_relocatable => match weigh(bases.iter().copied(), value.number(), moved)? {
                (added, None) => Some(added.unwrap_or(Base::Absolute)),
                _ => None,
            },
            (Value::Label(address), _) => {
                let holds =
                    |base: &&Base| matches!(**base, Base::Section(index) if self.sections[index].holds(address));
                bases.iter().find(holds).or(bases.first()).copied()
            }
            _ => Some(Base::Absolute),
        }
    }
}
