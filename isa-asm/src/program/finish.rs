//! The checks that need the final layout, and the object that it gives.

use std::mem;

use super::{Meaning, Program, scope::Missing};
use crate::{
    Culprit, ErrorKind, Extension, Finish, MAX_CODE_SIZE, Object, Section, SectionKind, error::Fault,
    extension::Settled, source::quoted,
};

impl<'a, E> Program<'a, E> {
    /// Lays the program out. If it has errors, they are left in `errors`, and there is no object.
    pub(crate) fn finish(&mut self, extension: Option<&mut dyn Extension<E>>) -> Option<Object> {
        let pass = self.settle().map_err(|(time, fault)| self.errors.add(time, fault)).ok()?;
        self.epoch += 1;
        self.errors.merge(pass.errors);
        self.warnings.merge(pass.warnings);
        self.check_expressions();
        self.check_placement();
        // A subsection has the number of its section.
        let (mut numbers, mut count) = (Vec::with_capacity(self.sections.len()), 0);
        for (index, section) in self.sections.iter().enumerate() {
            numbers.push(if section.home == index { count } else { numbers[section.home] });
            count += usize::from(section.home == index);
        }
        let (symbols, references) = self.table(pass.references, &numbers);
        let mut finish = Finish { marks: self.settle_marks(&numbers), ..Finish::default() };
        if !self.errors.is_empty() {
            return None;
        }
        let mut object = Object { sections: self.take_sections(), symbols, references };
        if let Some(extension) = extension {
            extension.finish(&mut object, &mut finish);
        }
        self.report(finish);
        for reference in if self.is_relocatable { &[][..] } else { &object.references } {
            let (marked, specifier) =
                (&self.marks[reference.mark.0], reference.specifier.as_deref().unwrap_or_default());
            let kind = ErrorKind::Relocation(format!("{}@{specifier}", object.symbols[reference.symbol].name));
            self.errors.add(marked.point.time, Fault { at: marked.at, kind });
        }
        self.errors.is_empty().then_some(object)
    }

    fn settle_marks(&mut self, numbers: &[usize]) -> Vec<Settled> {
        let mut errors = mem::take(&mut self.errors);
        let marks = self.marks.iter().map(|marked| {
            let (point, home) = (marked.point, self.sections[marked.point.section].home);
            let value = marked.is_expression.then(|| self.scope(point).evaluate_all(marked.at));
            let value = value.and_then(|value| value.map_err(|fault| errors.add(point.time, fault)).ok());
            let offset = self.address(point).wrapping_sub(self.sections[home].address);
            Settled { section: numbers[home], offset, number: value.map_or(0, |value| value.number()) }
        });
        let marks = marks.collect();
        self.errors = errors;
        marks
    }

    /// The sections, each with its subsections.
    fn take_sections(&mut self) -> Vec<Section> {
        let mut parts = mem::take(&mut self.sections);
        parts.sort_by_key(|part| (part.home, part.subsection));
        let mut sections: Vec<Section> = Vec::new();
        for mut part in parts {
            let (name, flags, group) = (part.name.to_owned(), part.flags, part.group.take());
            let (is_first, alignment, address, size) =
                (part.subsection == 0, part.alignment, part.address, part.size());
            let mut bytes = part.into_bytes(self.language.dialect);
            match sections.last_mut().filter(|_| !is_first) {
                Some(whole) => (whole.size, ()) = (whole.size + size, whole.bytes.append(&mut bytes)),
                None => sections.push(Section { name, flags, group, alignment, address, size, bytes }),
            }
        }
        sections
    }

    /// Takes over the errors and warnings of an extension.
    fn report(&mut self, finish: Finish) {
        for (faults, list) in [(&mut self.errors, finish.errors), (&mut self.warnings, finish.warnings)] {
            for (culprit, message) in list {
                let (at, time) = match culprit {
                    Culprit::Mark(mark) => (self.marks[mark.0].at, self.marks[mark.0].point.time),
                    Culprit::Symbol(name) => {
                        (self.symbols.entry(&quoted::spell(&name, self.language)).map_or("", |entry| entry.name), 0)
                    }
                };
                faults.add(time, Fault { at, kind: ErrorKind::Message(message) });
            }
        }
    }

    /// Checks each assignment, used or not, and that what was evaluated early has kept its value.
    fn check_expressions(&mut self) {
        let mut errors = mem::take(&mut self.errors);
        for (definition, meaning) in self.symbols.definitions.iter().enumerate() {
            let Meaning::Expression(expression) = meaning else { continue };
            let (mut scope, at) = (self.scope(expression.point), expression.text);
            scope.missing = Missing::Keep;
            let fault = scope.evaluate_all(at).err().or_else(|| {
                let fault = || scope.blame_external(at).unwrap_or(Fault { at, kind: ErrorKind::NotRelocatable });
                self.resolve(definition).is_none().then(fault)
            });
            fault.into_iter().for_each(|fault| errors.add(expression.point.time, fault));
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
        placed.retain(|_| !self.is_relocatable);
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
}
