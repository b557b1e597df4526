//! `.section` and its kin.

use std::mem;

use super::{Outcome, Reader, directives::unopened};
use crate::{
    ErrorKind, SectionFlags, SectionKind,
    error::Fault,
    source::arguments::{Arguments, in_range},
};

#[derive(Clone, Copy)]
pub(crate) enum Switch {
    To(&'static str),
    Named,
    Push,
    Pop,
    Previous,
}

/// Indices of sections.
#[derive(Default)]
pub(super) struct Stack {
    pub(super) current: usize,
    previous: Option<usize>,
    pushed: Vec<(usize, Option<usize>)>,
}

impl<'a, E> Reader<'a, '_, E> {
    pub(super) fn switch(&mut self, switch: Switch, at: &'a str, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E> {
        let Stack { current, previous, pushed } = &mut self.sections;
        let next = match switch {
            Switch::To(name) => self.section(at, name, None)?,
            Switch::Named => self.named_section(arguments)?,
            Switch::Push => {
                pushed.push((*current, *previous));
                self.named_section(arguments)?
            }
            Switch::Pop => {
                (*current, *previous) = pushed.pop().ok_or_else(|| unopened(at, "`.pushsection`"))?;
                return Ok(());
            }
            Switch::Previous => previous.ok_or_else(|| unopened(at, "change of section"))?,
        };
        self.sections.previous = Some(mem::replace(&mut self.sections.current, next));
        Ok(())
    }

    /// Reads `NAME [, "FLAGS" [, @TYPE [, ENTRY_SIZE]]]`.
    fn named_section(&mut self, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, usize> {
        let at = arguments.rest();
        let name = match at.find([',', ' ', '\t']).unwrap_or(at.len()) {
            0 => return Err(arguments.expected("a name")),
            _ if at.starts_with('"') => self.texts.alloc(arguments.text()?),
            len => arguments.take(len),
        };
        if !arguments.eat(&[',']) {
            return self.section(at, name, None);
        }
        let unsupported = |at, text: &str| Fault { at, kind: ErrorKind::UnsupportedSection(text.to_owned()) };
        // As in LLVM, the flags add to those that the name implies.
        let (mut flags, letters) = (SectionFlags::usual(name, true), arguments.rest());
        for letter in arguments.text()?.chars() {
            match letter {
                'a' => flags.allocated = true,
                'w' => flags.writable = true,
                'x' => flags.executable = true,
                'M' => flags.entry_size = Some(1),
                'S' => flags.strings = true,
                _ => return Err(unsupported(letters, &letter.to_string())),
            }
        }
        if arguments.eat(&[',']) {
            let at = arguments.rest();
            if !arguments.eat(&['@', '%']) {
                return Err(arguments.expected("@progbits, @nobits or @note"));
            }
            flags.kind = match arguments.name()? {
                "progbits" => SectionKind::Contents,
                "nobits" => SectionKind::Zeros,
                "note" => SectionKind::Note,
                other => return Err(unsupported(at, other)),
            };
        }
        if let Some(size) = &mut flags.entry_size {
            arguments.expect_comma()?;
            *size = in_range(arguments.rest(), self.number_now(arguments)?, "the entry size", 1..=i64::MAX)? as u64;
        }
        self.section(at, name, Some(flags))
    }

    /// The index of the section called `name`, which is added if it is new.
    fn section(&mut self, at: &'a str, name: &'a str, flags: Option<SectionFlags>) -> Outcome<'a, E, usize> {
        match self.program.section_named(name) {
            Some(index) if flags.is_none_or(|flags| flags == self.program.sections[index].flags) => Ok(index),
            Some(_) => Err(Fault { at, kind: ErrorKind::SectionChanged(name.to_owned()) }),
            None => {
                let flags = flags.unwrap_or(SectionFlags::usual(name, self.program.keeps_unresolved));
                Ok(self.program.add_section(name, flags, self.time))
            }
        }
    }
}
