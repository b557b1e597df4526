//! The checks that need the final layout, and the object that it gives.

use std::mem;

use super::{Meaning, Program};
use crate::{ErrorKind, MAX_CODE_SIZE, Object, Section, SectionKind, Symbol, Value, error::Fault, source::lexer};

impl<'a, E> Program<'a, E> {
    /// Lays the program out. If it has errors, they are left in `errors`, and there is no object.
    pub(crate) fn finish(&mut self) -> Option<Object> {
        let pass = self.settle().map_err(|(time, fault)| self.errors.add(time, fault)).ok()?;
        self.epoch += 1;
        self.errors.merge(pass.errors);
        self.warnings.merge(pass.warnings);
        self.check_expressions();
        self.check_placement();
        if !self.errors.is_empty() {
            return None;
        }
        let (symbols, dialect) = (self.symbol_table(), self.language.dialect);
        let sections = mem::take(&mut self.sections).into_iter().map(|section| Section {
            name: section.name.to_owned(),
            flags: section.flags,
            alignment: section.alignment,
            address: section.address,
            size: section.size(),
            bytes: section.into_bytes(dialect),
        });
        Some(Object { sections: sections.collect(), symbols, unresolved: pass.unresolved })
    }

    /// Checks each assignment, used or not, and that what was evaluated early has kept its value.
    fn check_expressions(&mut self) {
        let mut errors = mem::take(&mut self.errors);
        for meaning in &self.symbols.definitions {
            if let Meaning::Expression(expression) = meaning
                && let Err(fault) = self.scope(expression.point).evaluate_all(expression.text)
            {
                errors.add(expression.point.time, fault);
            }
        }
        // Statements that failed have only guessed sizes.
        for assumption in if errors.is_empty() { &self.assumptions[..] } else { &[] } {
            let (was, at, time) = (assumption.value, assumption.text, assumption.point.time);
            match self.scope(assumption.point).evaluate(at).map(|(value, _)| value.number()) {
                Ok(is) if is == was => {}
                Ok(is) => errors.add(time, Fault { at, kind: ErrorKind::Moved { was, is } }),
                Err(fault) => errors.add(time, fault),
            }
        }
        self.errors = errors;
    }

    fn check_placement(&mut self) {
        let mut placed: Vec<_> = self.sections.iter().filter(|it| it.flags.allocated && it.size() != 0).collect();
        placed.sort_by_key(|section| section.address);
        for pair in placed.windows(2).filter(|pair| pair[1].address - pair[0].address < pair[0].size()) {
            let (at, time) = pair[1].placed_by.or(pair[0].placed_by).unwrap_or(("", 0));
            self.errors.add(time, Fault { at, kind: ErrorKind::Overlap(pair[1].name.into(), pair[0].name.into()) });
        }
        placed.retain(|section| section.flags.kind != SectionKind::Zeros);
        let ends = placed.first().zip(placed.last());
        let image = ends.map_or(0, |(first, last)| (last.address - first.address).saturating_add(last.size()));
        if image.max(self.sections.iter().map(|section| section.size()).sum()) > MAX_CODE_SIZE {
            let (at, time) = placed.iter().rev().find_map(|section| section.placed_by).unwrap_or(("", 0));
            self.errors.add(time, Fault { at, kind: ErrorKind::TooLarge });
        }
    }

    fn symbol_table(&self) -> Vec<Symbol> {
        let entries = self.symbols.entries.iter().enumerate();
        let named = entries.filter(|(_, entry)| !entry.name.starts_with(".L") && !lexer::is_numeric(entry.name));
        let symbols = named.map(|(index, entry)| {
            let resolved = entry.last().and_then(|definition| self.resolve(definition));
            let size = self.symbols.sizes.get(&index).and_then(|&definition| self.resolve(definition));
            Symbol {
                name: entry.name.to_owned(),
                value: resolved.map(|resolved| resolved.value),
                section: resolved.filter(|it| matches!(it.value, Value::Label(_))).map(|resolved| resolved.section),
                size: size.map(|size| size.value.number()),
                attributes: entry.attributes,
            }
        });
        symbols.collect()
    }
}
