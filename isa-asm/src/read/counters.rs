//! The dialect's counters: symbols that instructions raise.
//!
//! Few sources name one, so instructions are only noted as they pass, and counted when a statement does.

use std::{mem, ops::Range};

use memchr::memmem::Finder;

use super::Reader;
use crate::{Dialect, program::Point};

enum Code<'a> {
    /// A part of the finished bytes of a section.
    Finished(usize, Range<usize>),
    Deferred(&'a str, Point),
}

/// The instructions that have not been counted.
pub(super) struct Uncounted<'a> {
    /// It finds what all the counters' names start with, if there are any.
    stem: Option<Finder<'a>>,
    code: Vec<Code<'a>>,
}

impl<'a> Uncounted<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> Self {
        let shared = |a: &'a [u8], b: &'a [u8]| &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()];
        Self { stem: dialect.counters.iter().map(String::as_bytes).reduce(shared).map(Finder::new), code: Vec::new() }
    }

    #[inline]
    pub(super) fn may_be_named_in(&self, statement: &str) -> bool {
        self.stem.as_ref().is_some_and(|stem| stem.find(statement.as_bytes()).is_some())
    }

    #[inline]
    pub(super) fn finished(&mut self, section: usize, bytes: Range<usize>) {
        match self.code.last_mut() {
            Some(Code::Finished(same, last)) if *same == section && last.end == bytes.start => last.end = bytes.end,
            _ => self.code.extend(self.stem.is_some().then_some(Code::Finished(section, bytes))),
        }
    }

    pub(super) fn deferred(&mut self, statement: &'a str, point: Point) {
        self.code.extend(self.stem.is_some().then_some(Code::Deferred(statement, point)));
    }
}

impl<E> Reader<'_, '_, E> {
    /// Brings the counters up to date.
    pub(super) fn count(&mut self) {
        let (names, isa) = (&self.language.dialect.counters, self.language.isa);
        let before: Vec<_> = names.iter().map(|name| self.program.symbols.constant(name)).collect();
        let mut values: Vec<_> = before.iter().map(|value| value.unwrap_or(i64::MAX)).collect();
        for code in mem::take(&mut self.uncounted.code) {
            match code {
                Code::Finished(section, range) => isa.count(&self.program.sections[section].bytes[range], &mut values),
                Code::Deferred(statement, point) => isa.count(&self.program.guess(statement, point), &mut values),
            }
        }
        for ((name, before), value) in names.iter().zip(before).zip(values) {
            if before.is_some_and(|before| before != value) {
                self.program.symbols.predefine(name, value, self.time);
            }
        }
    }
}
