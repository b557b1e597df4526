//! `.section` and its kin.

use std::mem;

use rustc_hash::FxHashMap;

use super::{Outcome, Reader, directives::unopened};
use crate::{
    ErrorKind, Group, SectionFlags, SectionKind,
    error::Fault,
    source::arguments::{Arguments, in_range},
};

#[derive(Clone, Copy)]
pub(crate) enum Switch {
    To(&'static str),
    Named,
    Subsection,
    Push,
    Pop,
    Previous,
}

/// What tells sections apart: the name, the group, and the number after `unique`.
type Key<'a> = (&'a str, Option<Group>, Option<i64>);

/// Indices of sections.
pub(super) struct Stack<'a> {
    pub(super) current: usize,
    previous: Option<usize>,
    pushed: Vec<(usize, Option<usize>)>,
    known: FxHashMap<Key<'a>, usize>,
    /// By the index of their section, and their number.
    subsections: FxHashMap<(usize, i64), usize>,
}

impl Stack<'_> {
    pub(super) fn new() -> Self {
        let known = FxHashMap::from_iter([((".text", None, None), 0)]);
        Self { current: 0, previous: None, pushed: Vec::new(), known, subsections: FxHashMap::default() }
    }
}

fn unsupported<'a, E>(at: &'a str, text: &str) -> Fault<'a, E> {
    Fault { at, kind: ErrorKind::UnsupportedSection(text.to_owned()) }
}

impl<'a, E> Reader<'a, '_, E> {
    pub(super) fn switch(&mut self, switch: Switch, at: &'a str, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E> {
        let Stack { current, previous, pushed, .. } = &mut self.sections;
        let next = match switch {
            Switch::To(name) => {
                let home = self.section(at, (name, None, None), None)?;
                self.subsection(home, arguments)?
            }
            Switch::Subsection => self.subsection(self.program.sections[self.sections.current].home, arguments)?,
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

    /// Reads the number of a subsection of `home`, if one comes next, and returns its index.
    fn subsection(&mut self, home: usize, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, usize> {
        let at = arguments.rest();
        let number = if at.is_empty() { 0 } else { self.number_now(arguments)? };
        if in_range(at, number, "the subsection", 0..=i32::MAX.into())? == 0 {
            return Ok(home);
        }
        Ok(*self
            .sections
            .subsections
            .entry((home, number))
            .or_insert_with(|| self.program.add_subsection(home, number)))
    }

    /// Reads the name of a section or a group.
    fn section_name(&mut self, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, &'a str> {
        let at = arguments.rest();
        match at.find([',', ' ', '\t']).unwrap_or(at.len()) {
            0 => Err(arguments.expected("a name")),
            _ if at.starts_with('"') => Ok(self.texts.alloc(arguments.text()?)),
            len => Ok(arguments.take(len)),
        }
    }

    /// Reads `NAME [, "FLAGS" [, @TYPE [, ENTRY_SIZE] [, GROUP [, comdat]] [, unique, NUMBER]]]`.
    fn named_section(&mut self, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, usize> {
        let (at, name) = (arguments.rest(), self.section_name(arguments)?);
        if !arguments.eat(&[',']) {
            return self.section(at, (name, None, None), None);
        }
        // As in LLVM, the flags add to those that the name implies.
        let (mut flags, mut has_group, letters) = (SectionFlags::usual(name, true), false, arguments.rest());
        for letter in flag_letters(arguments)?.chars() {
            match letter {
                'a' => flags.allocated = true,
                'w' => flags.writable = true,
                'x' => flags.executable = true,
                'M' => flags.entry_size = Some(1),
                'S' => flags.strings = true,
                'T' => flags.thread_local = true,
                'R' => flags.retained = true,
                'e' => flags.excluded = true,
                'G' => has_group = true,
                _ => return Err(unsupported(letters, &letter.to_string())),
            }
        }
        if arguments.eat(&[',']) {
            flags.kind = self.section_kind(arguments)?;
        }
        if let Some(size) = &mut flags.entry_size {
            arguments.expect_comma()?;
            *size = in_range(arguments.rest(), self.number_now(arguments)?, "the entry size", 1..=i64::MAX)? as u64;
        }
        let (mut group, mut unique) = (None, None);
        if has_group {
            arguments.expect_comma()?;
            group = Some(Group { name: self.section_name(arguments)?.to_owned(), is_comdat: false });
        }
        while arguments.eat(&[',']) {
            match (arguments.name()?, &mut group) {
                ("comdat", Some(group)) => group.is_comdat = true,
                ("unique", _) => unique = Some(arguments.expect_comma().and_then(|()| self.number_now(arguments))?),
                (other, _) => return Err(unsupported(other, other)),
            }
        }
        self.section(at, (name, group, unique), Some(flags))
    }

    fn section_kind(&mut self, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, SectionKind> {
        let at = arguments.rest();
        if !arguments.eat(&['@', '%']) {
            return Err(arguments.expected("a type, such as @progbits, @nobits or @note"));
        } else if arguments.rest().starts_with(|c: char| c.is_ascii_digit()) {
            let number = in_range(at, self.number_now(arguments)?, "the type", 0..=u32::MAX.into())?;
            return Ok(SectionKind::Numbered(number as u32));
        }
        Ok(match arguments.name()? {
            "progbits" => SectionKind::Contents,
            "nobits" => SectionKind::Zeros,
            "note" => SectionKind::Note,
            "init_array" => SectionKind::Initializers,
            "preinit_array" => SectionKind::Preinitializers,
            "fini_array" => SectionKind::Finalizers,
            other => return Err(unsupported(at, other)),
        })
    }

    /// The index of a section, which is added if it is new.
    fn section(&mut self, at: &'a str, key: Key<'a>, flags: Option<SectionFlags>) -> Outcome<'a, E, usize> {
        match self.sections.known.get(&key) {
            Some(&index) if flags.is_none_or(|flags| flags == self.program.sections[index].flags) => Ok(index),
            Some(_) => Err(Fault { at, kind: ErrorKind::SectionChanged(key.0.to_owned()) }),
            None => {
                let flags = flags.unwrap_or(SectionFlags::usual(key.0, self.program.is_relocatable));
                let index = self.program.add_section(key.0, flags, self.time);
                self.program.sections[index].group.clone_from(&key.1);
                self.sections.known.insert(key, index);
                Ok(index)
            }
        }
    }

    /// Adds a string to `.comment`, which starts with an empty one.
    pub(super) fn ident(&mut self, at: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let (mut text, key) = (Vec::new(), (".comment", None, None));
        arguments.string(&mut text)?;
        let is_first = !self.sections.known.contains_key(&key);
        let flags = SectionFlags { entry_size: Some(1), strings: true, ..SectionFlags::NONE };
        let index = self.section(at, key, is_first.then_some(flags))?;
        self.program.sections[index].bytes.extend(is_first.then_some(0).into_iter().chain(text).chain([0]));
        arguments.expect_end()
    }
}

/// Reads a section's flags, which older compilers write as `#alloc, #write`.
fn flag_letters<'a, E>(arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, String> {
    if !arguments.rest().starts_with('#') {
        return arguments.text();
    }
    let mut letters = String::new();
    while arguments.eat(&['#']) {
        letters.push(match arguments.name()? {
            "alloc" => 'a',
            "write" => 'w',
            "execinstr" => 'x',
            other => return Err(unsupported(other, other)),
        });
        arguments.eat(&[',']);
    }
    Ok(letters)
}
