//! Expressions that a linker must finish.
//!
//! The assembler parses no expression, so it finds out what one depends on by trial: it moves each section or undefined
//! symbol that the expression names, and sees whether the value stays, follows, or goes the other way.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{
    Meaning, Program,
    scope::{MAX_ASSUMED, Needs, Scope, Term},
};
use crate::{ErrorKind, Value, error::Fault, isa::Names};

/// How far a trial moves an address. No mask or shift of real use hides it.
const TRIAL: i64 = 0x0123_4567_89ab;

/// How many places in an instruction are tried as the start of an expression.
const MAX_STARTS: usize = 256;

/// What an address counts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    /// The section with this index, which is no subsection.
    Section(usize),
    /// One of the [`Externals`].
    External(usize),
    /// Nothing: a number.
    Absolute,
}

/// The names that are used and never defined.
#[derive(Default)]
pub(super) struct Externals<'a> {
    pub(super) indices: FxHashMap<&'a str, usize>,
    pub(super) names: Vec<&'a str>,
}

/// The symbol that a linker must add.
#[derive(Clone, PartialEq)]
pub(super) struct Target {
    pub(super) base: Base,
    /// Its entry, unless it has no name of its own or several values.
    pub(super) entry: Option<usize>,
    pub(super) address: i64,
    pub(super) specifier: Option<String>,
    pub(super) addend: i64,
    pub(super) is_relative: bool,
}

/// A [`Reference`](crate::Reference), before the symbols have their numbers.
pub(super) struct Pending<'a> {
    pub(super) at: &'a str,
    pub(super) time: usize,
    pub(super) section: usize,
    pub(super) address: u64,
    pub(super) size: usize,
    pub(super) is_instruction: bool,
    pub(super) target: Target,
}

/// Which of `bases` an expression adds, and which it subtracts. `moved` evaluates it with one of them moved. There is no
/// answer if it does anything else with them.
pub(super) fn weigh<B: Copy + PartialEq>(
    bases: impl Iterator<Item = B>,
    value: i64,
    moved: impl Fn(B, i64) -> Option<i64>,
) -> Option<(Option<B>, Option<B>)> {
    let (mut seen, mut added, mut subtracted) = (Vec::new(), None, None);
    for base in bases {
        if seen.contains(&base) {
            continue;
        }
        seen.push(base);
        let side = match moved(base, TRIAL)?.wrapping_sub(value) {
            _ if seen.len() > MAX_ASSUMED => return None,
            0 => continue,
            TRIAL => &mut added,
            change if change == -TRIAL => &mut subtracted,
            _ => return None,
        };
        if side.replace(base).is_some() {
            return None;
        }
    }
    Some((added, subtracted))
}

impl<'a, E> Program<'a, E> {
    /// Leaves the name that `fault` is about to the linker, if it may be. Returns whether that is news.
    pub(super) fn add_external(&self, fault: &Fault<'a, E>, time: usize) -> bool {
        let (ErrorKind::Undefined(word) | ErrorKind::Relocation(word)) = &fault.kind else { return false };
        let name = &fault.at[..word.find('@').unwrap_or(word.len())];
        let mut externals = self.externals.borrow_mut();
        let is_new = self.is_relocatable
            && !name.starts_with(".L")
            && self.language.lexer.is_free_name(name, self.language.isa)
            && self.symbols.bind(name, time).is_none()
            && !externals.indices.contains_key(name);
        if is_new {
            let index = externals.names.len();
            externals.indices.insert(name, index);
            externals.names.push(name);
        }
        is_new
    }

    /// Finds the undefined names in assignments.
    pub(super) fn find_externals(&self) {
        for meaning in &self.symbols.definitions {
            let Meaning::Expression(expression) = meaning else { continue };
            let time = expression.point.time;
            let known = |name: &str| {
                let is_known = name == self.language.dialect.here
                    || self.symbols.bind(name, time).is_some()
                    || self.externals.borrow().indices.contains_key(name);
                is_known.then_some(Value::Constant(1))
            };
            let finds =
                || self.language.evaluate(expression.text, &known).is_err_and(|it| self.add_external(&it, time));
            (0..MAX_ASSUMED).take_while(|_| finds()).for_each(drop);
        }
    }
}

impl<'a, E> Scope<'_, 'a, E> {
    /// What a linker must add to the expression that `text` starts with, if anything.
    pub(super) fn target(&self, text: &'a str) -> Result<Option<Target>, Fault<'a, E>> {
        let (language, terms) = (self.program.language, RefCell::new(Vec::new()));
        let record = |name: &str| {
            let term = self.term(name)?;
            let specifier = || name.split_once('@').map(|(_, specifier)| specifier.to_owned());
            terms.borrow_mut().extend(term.class().map(|class| (class, term, specifier())));
            Some(term.resolved.value)
        };
        let (value, terms) = (language.evaluate(text, &record)?.0.number(), terms.take());
        let moved = |class, distance| {
            let moved = self.moving(class, distance, || language.isa.evaluate(text, &|name| self.value(name)));
            moved.ok().map(|(value, _)| value.number())
        };
        let (class, is_relative) = match weigh(terms.iter().map(|(class, ..)| *class), value, moved) {
            Some((None, None)) => return Ok(None),
            Some((Some(class), None)) => (class, false),
            Some((Some(class), Some((base, false)))) if base == self.base => (class, true),
            _ => return Err(self.blame_external(text).unwrap_or(Fault { at: text, kind: ErrorKind::NotRelocatable })),
        };
        let candidates = terms.into_iter().filter(|(other, ..)| *other == class);
        let Some((_, term, specifier)) = candidates.min_by_key(|(_, term, _)| !self.is_shared(term)) else {
            return Ok(None);
        };
        let (address, entry) = match class.0 {
            Base::External(_) => (0, None),
            _ => (term.resolved.value.number(), term.entry.filter(|&it| self.program.symbols.entries[it].is_single())),
        };
        let addend = value.wrapping_sub(address).wrapping_add(if is_relative { self.here.get() as i64 } else { 0 });
        Ok(Some(Target { base: class.0, entry, address, specifier, addend, is_relative }))
    }

    /// Whether other files can name `term`, and so may define it instead.
    pub(super) fn is_shared(&self, term: &Term) -> bool {
        term.entry.is_some_and(|entry| self.program.symbols.entries[entry].is_shared())
    }

    /// The fault for an undefined name without a specifier in `text`. That is the likely cause of any other fault there.
    pub(super) fn blame_external(&self, text: &'a str) -> Option<Fault<'a, E>> {
        let (externals, mut words) = (self.program.externals.borrow(), self.program.language.lexer.words(text));
        let (name, _) = words.find(|(name, rest)| externals.indices.contains_key(name) && !rest.starts_with('@'))?;
        Some(Fault { at: name, kind: ErrorKind::Undefined(name.to_owned()) })
    }

    /// The operand of the instruction `text` that a linker must finish, with its value so far.
    pub(super) fn operand_target(&self, text: &'a str) -> Result<Option<(&'a str, i64, Target)>, Fault<'a, E>> {
        let language = self.program.language;
        let (mut rest, mut found) = (language.lexer.split_name(text).1, None::<(&str, i64, Target)>);
        for _ in 0..MAX_STARTS {
            rest = rest.trim_ascii_start();
            let Some(first) = rest.chars().next() else { break };
            self.needs.set(Needs::Nothing);
            let Ok((value, len)) = language.isa.evaluate(rest, &|name| self.value(name)) else {
                rest = &rest[language.lexer.split_name(rest).0.len().max(first.len_utf8())..];
                continue;
            };
            if self.needs.get() == Needs::Linker
                && let Some(target) = self.target(rest)?
            {
                if found.as_ref().is_some_and(|(.., earlier)| *earlier != target) {
                    let fault = Fault { at: rest, kind: ErrorKind::NotRelocatable };
                    return Err(self.blame_external(text).unwrap_or(fault));
                }
                found = Some((rest, value.number(), target));
            }
            rest = &rest[len..];
        }
        Ok(found)
    }
}
