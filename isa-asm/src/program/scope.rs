//! The values of names, as one statement sees them in the current layout.

use std::cell::{Cell, RefCell};

use super::{
    Meaning, Point, Program, Stage,
    symbols::{Expression, Progress, Resolved},
};
use crate::{ErrorKind, Site, Value, error::Fault, isa::Names, source::arguments::Arguments};

/// The most names without a value that one statement may have guessed or left unresolved.
const MAX_ASSUMED: usize = 64;

/// The epoch of a value that the reader found. Until the passes start, nothing moves that has been given an address.
const UNTIL_LAYOUT: usize = 0;

/// What becomes of a name without a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Missing {
    Refuse,
    /// It may be defined later: take it for a label near by.
    Guess,
    /// Take it for 0, and leave it to a linker.
    Keep,
}

pub(crate) struct Scope<'p, 'a, E> {
    program: &'p Program<'a, E>,
    time: usize,
    pub(super) here: Cell<u64>,
    pub(super) missing: Missing,
    /// The names without a value that were needed. The instruction set also asks about words that are syntax, so a name
    /// gets here only once it has caused an error.
    pub(super) assumed: RefCell<Vec<String>>,
}

impl<E> Names for Scope<'_, '_, E> {
    fn value(&self, name: &str) -> Option<Value> {
        let here = Value::Label(self.here.get());
        if name == self.program.language.dialect.here {
            return Some(here);
        }
        let assumed = || if self.missing == Missing::Guess { here } else { Value::Distance(0) };
        let is_assumed = || self.assumed.borrow().iter().any(|known| known == name);
        self.resolve(name).map(|resolved| resolved.value).or_else(|| is_assumed().then(assumed))
    }

    fn is_late(&self, name: &str) -> bool {
        self.resolve(name).is_some_and(|resolved| resolved.since > self.time)
    }
}

impl<'a, E> Scope<'_, 'a, E> {
    fn resolve(&self, name: &str) -> Option<Resolved> {
        self.program.resolve(self.program.symbols.bind(name, self.time)?)
    }

    /// Calls `attempt` again for each missing name that it is allowed to assume.
    fn retrying<T>(&self, mut attempt: impl FnMut() -> Result<T, Fault<'a, E>>) -> Result<T, Fault<'a, E>> {
        loop {
            let fault = match attempt() {
                Ok(done) => return Ok(done),
                Err(fault) => fault,
            };
            let (ErrorKind::Undefined(name) | ErrorKind::Relocation(name)) = &fault.kind else { return Err(fault) };
            let is_defined = self.program.symbols.bind(name, self.time).is_some();
            let may_assume = match self.missing {
                Missing::Refuse => false,
                Missing::Guess => true,
                Missing::Keep => !is_defined && !name.starts_with(|c: char| c.is_ascii_digit()),
            };
            let mut assumed = self.assumed.borrow_mut();
            if !may_assume || assumed.len() == MAX_ASSUMED || assumed.contains(name) {
                return Err(if is_defined {
                    Fault { at: fault.at, kind: ErrorKind::NoValue(name.clone()) }
                } else {
                    fault
                });
            }
            assumed.push(name.clone());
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
        let here = self.address(point).into();
        Scope { program: self, time: point.time, here, missing: Missing::Refuse, assumed: RefCell::default() }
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
        let done = |value, since, section| Some(Progress::Done(Some(Resolved { value, since, section })));
        match &self.symbols.definitions[definition] {
            &Meaning::Constant { value, time } => done(Value::Constant(value), time, 0),
            &Meaning::Label(point) => done(Value::Label(self.address(point)), point.time, point.section),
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
        let (stack, since, sections) = (RefCell::new(stack), Cell::new(point.time), RefCell::new(Vec::new()));
        let lookup = |name: &str| {
            if name == self.language.dialect.here {
                sections.borrow_mut().push(point.section);
                return Some(Value::Label(self.address(point)));
            }
            let definition = self.symbols.bind(name, point.time)?;
            let resolved = match self.progress(definition) {
                Some(Progress::Done(resolved)) => resolved?,
                Some(Progress::Started) => return None,
                None => {
                    stack.borrow_mut().push(definition);
                    return Some(Value::Constant(1));
                }
            };
            since.set(since.get().max(resolved.since));
            sections.borrow_mut().extend(matches!(resolved.value, Value::Label(_)).then_some(resolved.section));
            Some(resolved.value)
        };
        let value = self.language.isa.evaluate(expression.text, &lookup).ok().map(|(value, _)| value);
        if stack.borrow().len() == waiting {
            let resolved = value.map(|value| {
                let sections = sections.borrow();
                let holder = sections.iter().find(|&&index| self.sections[index].holds(value.number() as u64));
                Resolved { value, since: since.get(), section: holder.or(sections.first()).copied().unwrap_or(0) }
            });
            let epoch = if self.stage == Stage::Reading && resolved.is_some() { UNTIL_LAYOUT } else { self.epoch };
            expression.progress.set((epoch, Progress::Done(resolved)));
        }
    }
}
