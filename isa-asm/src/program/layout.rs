//! Passes over the fix-ups, until no size changes.
//!
//! Every instruction starts at the shortest size, and takes in each pass the size that the last addresses call for.
//! Growth can put a target within reach too, through padding, so sizes may swing. An instruction may therefore shrink
//! only a few times. After that it keeps its size, and the passes must end.

use std::{cell::RefCell, mem};

use super::{
    Action, Data, Faults, Meaning, Point, Program, Stage,
    reference::Pending,
    scope::{Missing, Needs, Scope},
    section::Output,
};
use crate::{
    ErrorKind, MAX_CODE_SIZE, MAX_PASSES, MAX_RELAXATIONS, SectionKind, Value, error::Fault,
    source::arguments::Arguments,
};

const MAX_SHRINKS: u8 = 4;

/// What one pass finds.
pub(super) struct Pass<'a, E> {
    pub(super) errors: Faults<'a, E>,
    pub(super) warnings: Faults<'a, E>,
    pub(super) references: Vec<Pending<'a>>,
    /// The first fix-up whose size changed, if that calls for another pass.
    changed: Option<Point>,
    /// The first such instruction.
    relaxed: Option<Point>,
    /// The flawed branches, with the sizes that mend them.
    flawed: Vec<(Point, usize)>,
    /// The alignment that the last fix-up asked for.
    boundary: u64,
    skips_instructions: bool,
}

impl<E> Pass<'_, E> {
    fn new(skips_instructions: bool) -> Self {
        let (errors, warnings, references) = Default::default();
        Self {
            errors,
            warnings,
            references,
            flawed: Vec::new(),
            changed: None,
            relaxed: None,
            boundary: 1,
            skips_instructions,
        }
    }
}

impl<'a, E> Program<'a, E> {
    /// Gives a size to the fix-ups that were read since the last call.
    pub(super) fn catch_up(&mut self) {
        (self.stage, self.epoch) = (Stage::CatchingUp, self.epoch + 1);
        (0..self.sections.len()).for_each(|section| self.lay_out(section, &mut Pass::new(false)));
        (self.stage, self.epoch) = (Stage::Reading, self.epoch + 1);
    }

    /// Returns the last pass. A fault counts only once the values that led to it are final.
    pub(super) fn settle(&mut self) -> Result<Pass<'a, E>, (usize, Fault<'a, E>)> {
        self.stage = Stage::Layout;
        self.order = (0..self.sections.len()).collect();
        let rank =
            |section: &super::Section<'_>| (section.flags.kind == SectionKind::Zeros, section.home, section.subsection);
        self.order.sort_by_key(|&index| rank(&self.sections[index]));
        if self.is_relocatable {
            self.find_externals();
        }
        // Most instructions here are branches, whose size the guess gets right. Then the next pass is the last.
        self.place_sections();
        self.pass(true);
        let (mut passes, mut idle) = (1, 1);
        loop {
            let pass = self.pass(false);
            (passes, idle) = (passes + 1, idle + usize::from(pass.relaxed.is_none() && pass.changed.is_some()));
            match (pass.changed, pass.relaxed) {
                (None, _) if pass.flawed.is_empty() => return Ok(pass),
                // Only now is it certain that they are.
                (None, _) => {
                    for (point, size) in pass.flawed {
                        self.sections[point.section].fixups[point.fixups].mended_size = size as u8;
                    }
                }
                (_, Some(point)) if passes >= MAX_RELAXATIONS => {
                    let at = self.sections[point.section].fixups[point.fixups].text;
                    return Err((point.time, Fault { at, kind: ErrorKind::Unrelaxed }));
                }
                (Some(point), _) if idle >= MAX_PASSES => return Err((point.time, self.unsettled(point))),
                _ => {}
            }
        }
    }

    /// Blames the first label that the fix-up at `point` moves.
    fn unsettled(&self, point: Point) -> Fault<'a, E> {
        let moves = |definition: usize| {
            matches!(self.symbols.definitions[definition], Meaning::Label(label)
                if label.section == point.section && label.fixups > point.fixups)
        };
        let label = self.symbols.entries.iter().find(|entry| entry.last().is_some_and(moves));
        let at = label.map_or(self.sections[point.section].fixups[point.fixups].text, |entry| entry.name);
        Fault { at, kind: ErrorKind::Unsettled(at.into()) }
    }

    fn pass(&mut self, skips_instructions: bool) -> Pass<'a, E> {
        self.epoch += 1;
        self.has_looked_ahead.set(false);
        for section in &mut self.sections {
            section.done = 0;
            section.patches.clear();
        }
        let mut pass = Pass::new(skips_instructions);
        (0..self.sections.len()).for_each(|section| self.lay_out(section, &mut pass));
        // New sizes cannot outdate the addresses that lay behind each statement.
        if !self.place_sections() && !self.has_looked_ahead.get() {
            pass.changed = None;
        }
        pass
    }

    /// Puts the allocated sections one after another, those without contents last. Returns whether any moved.
    fn place_sections(&mut self) -> bool {
        let (mut next, mut end, mut moved) = (self.origin, 0, false);
        for &index in &self.order {
            let section = &mut self.sections[index];
            let is_loaded = section.flags.allocated && !self.is_relocatable;
            let address = match section.placed_by {
                _ if section.home != index => end,
                Some(_) => section.address,
                None if !is_loaded => 0,
                // The first section lies where the user says, and its padding makes up for that.
                None if index == 0 => next,
                None => next.wrapping_add(next.wrapping_neg() % section.alignment),
            };
            moved |= mem::replace(&mut section.address, address) != address;
            end = address.wrapping_add(section.size());
            next = if is_loaded { end } else { next };
        }
        moved
    }

    /// Assembles the fix-ups of a section that are not done. One that fails keeps its size, so that labels stay put.
    fn lay_out(&mut self, index: usize, pass: &mut Pass<'a, E>) {
        let mut patches = mem::take(&mut self.sections[index].patches);
        for number in self.sections[index].done..self.sections[index].fixups.len() {
            let section = &self.sections[index];
            let (fixup, start) = (&section.fixups[number], section.fixups_size(number));
            let point = Point { section: index, bytes: fixup.bytes, fixups: number, time: fixup.time };
            let (old_size, is_instruction) =
                (section.fixups_size(number + 1) - start, matches!(fixup.action, Action::Instruction));
            let (output, size) = if is_instruction && pass.skips_instructions {
                (Output::ZEROS, old_size)
            } else {
                self.run(point, old_size, &mut patches, pass).unwrap_or_else(|fault| {
                    pass.errors.add(point.time, fault);
                    (Output::ZEROS, old_size)
                })
            };
            let home = self.sections[index].home;
            let alignment = &mut self.sections[home].alignment;
            if size != old_size || pass.boundary > *alignment {
                pass.changed.get_or_insert(point);
                pass.relaxed = pass.relaxed.or(is_instruction.then_some(point));
            }
            *alignment = mem::replace(&mut pass.boundary, 1).max(*alignment);
            let section = &mut self.sections[index];
            section.growth = section.growth.wrapping_add(size).wrapping_sub(old_size);
            section.done = number + 1;
            let fixup = &mut section.fixups[number];
            (fixup.output, fixup.end) = (output, start + size);
            fixup.shrinks = fixup.shrinks.saturating_add(u8::from(size < old_size));
        }
        (self.sections[index].patches, self.sections[index].growth) = (patches, 0);
    }

    /// Assembles the fix-up at `point`. If it gives bytes, they are appended to `out`.
    fn run(
        &self,
        point: Point,
        old_size: u64,
        out: &mut Vec<u8>,
        pass: &mut Pass<'a, E>,
    ) -> Result<(Output, u64), Fault<'a, E>> {
        let section = &self.sections[point.section];
        let (fixup, offset, start) = (&section.fixups[point.fixups], section.offset(point), out.len());
        let mut scope = self.scope(point);
        scope.missing = match fixup.action {
            Action::Padding(_) => Missing::Refuse,
            _ if self.stage == Stage::CatchingUp => Missing::Guess,
            _ => Missing::Keep,
        };
        // A directive's arguments follow its name, or the `=` after the sign for the current address.
        let arguments = || {
            let after_sign = fixup.text.strip_prefix(&self.language.dialect.here).map(str::trim_ascii_start);
            let after_equals = after_sign.and_then(|rest| rest.strip_prefix('='));
            Arguments::new(after_equals.unwrap_or(self.language.lexer.split_name(fixup.text).1), self.language)
        };
        let (output, size) = match fixup.action {
            Action::Instruction => {
                let least_size = if fixup.shrinks < MAX_SHRINKS { fixup.mended_size.into() } else { old_size as usize };
                self.instruction(&scope, point, least_size, out, pass)?;
                (Output::Bytes, (out.len() - start) as u64)
            }
            Action::Data(data) => {
                self.data(&scope, point, data, arguments(), out, pass)?;
                (Output::Bytes, (out.len() - start) as u64)
            }
            Action::Padding(padding) => {
                let mut arguments = arguments();
                let fill =
                    padding.measure(&mut arguments, &|text, _| scope.evaluate(text), section, scope.here.get())?;
                arguments.expect_end()?;
                pass.boundary = fill.boundary;
                (fill.output, fill.size)
            }
        };
        let is_zero = || match output {
            Output::Pattern { pattern, .. } => pattern == 0,
            Output::Bytes | Output::Nops => out[start..].iter().all(|&byte| byte == 0),
        };
        let kind = if offset + size > MAX_CODE_SIZE {
            ErrorKind::TooLarge
        } else if section.flags.kind == SectionKind::Zeros && !is_zero() {
            ErrorKind::NotZero(section.name.to_owned())
        } else {
            return Ok((output, size));
        };
        out.truncate(start);
        Err(Fault { at: fixup.text, kind })
    }

    fn instruction(
        &self,
        scope: &Scope<'_, 'a, E>,
        point: Point,
        least_size: usize,
        out: &mut Vec<u8>,
        pass: &mut Pass<'a, E>,
    ) -> Result<(), Fault<'a, E>> {
        let (text, start) = (self.sections[point.section].fixups[point.fixups].text, out.len());
        let (mut assembled, mut operand) = (scope.assemble(text, least_size, out), None);
        if scope.needs.get() == Needs::Linker && scope.missing == Missing::Keep {
            out.truncate(start);
            operand = scope.operand_target(text)?;
            let mut assemble = || scope.assemble(text, least_size, out);
            assembled = match &operand {
                Some((_, value, target)) => {
                    let distance = (scope.here.get() as i64).wrapping_sub(*value);
                    scope.moving((target.base, target.specifier.is_some()), distance, assemble)
                }
                None => assemble(),
            };
            assembled = assembled.map_err(|fault| scope.blame_external(text).unwrap_or(fault));
        }
        for (column, message) in assembled? {
            let at = text.get(column..).unwrap_or(text);
            pass.warnings.add(point.time, Fault { at, kind: ErrorKind::Message(message) });
        }
        let size = out.len() - start;
        let mended = self.language.dialect.mended_size(&out[start..]).filter(|_| least_size == 0 && operand.is_none());
        pass.flawed.extend(mended.map(|size| (point, size)));
        if size < least_size {
            // Zeros would be run as code.
            if self.language.dialect.padding(least_size - size).0 != 0 {
                out.truncate(start);
                return Err(Fault { at: text, kind: ErrorKind::Unrelaxed });
            }
            self.language.dialect.pad(least_size - size, out);
        }
        let (Point { section, time, .. }, address) = (point, scope.here.get());
        let pending = |(at, _, target)| Pending { at, time, section, address, size, is_instruction: true, target };
        pass.references.extend(operand.map(pending));
        Ok(())
    }

    fn data(
        &self,
        scope: &Scope<'_, 'a, E>,
        point: Point,
        data: Data,
        arguments: Arguments<'a, E>,
        out: &mut Vec<u8>,
        pass: &mut Pass<'a, E>,
    ) -> Result<(), Fault<'a, E>> {
        let (start, references) = (scope.here.get(), RefCell::new(&mut pass.references));
        let evaluate = |at, stored: usize| {
            let (Point { section, time, .. }, address) = (point, start.wrapping_add(stored as u64));
            scope.here.set(address);
            scope.needs.set(Needs::Nothing);
            let (value, len) = scope.evaluate(at)?;
            let may_link = scope.needs.get() != Needs::Nothing && scope.missing == Missing::Keep;
            match (may_link.then(|| scope.target(at)).transpose()?.flatten(), data) {
                (None, _) => Ok((value, len)),
                (Some(target), Data::Integers(width)) => {
                    let size = width.into();
                    references.borrow_mut().push(Pending {
                        at,
                        time,
                        section,
                        address,
                        size,
                        is_instruction: false,
                        target,
                    });
                    Ok((Value::Distance(0), len))
                }
                // A linker cannot change the size of a number.
                _ => Err(scope.blame_external(at).unwrap_or(Fault { at, kind: ErrorKind::NotRelocatable })),
            }
        };
        data.store(arguments, &evaluate, out)
    }
}
