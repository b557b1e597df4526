//! A section while it is assembled: finished bytes, with fix-ups between them.

use super::{Data, Padding};
use crate::{Dialect, Group, SectionFlags, SectionKind};

/// A place between the statements of a section.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(super) section: usize,
    /// How many finished bytes come before it.
    pub(super) bytes: usize,
    /// How many fix-ups do.
    pub(super) fixups: usize,
    pub(super) time: usize,
}

/// What a fix-up's text is: a whole statement, of one of these kinds.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Instruction,
    Data(Data),
    Padding(Padding),
}

/// What a fix-up gave in the last pass. Padding is written out only in the end, so that no pass pays for its size.
#[derive(Clone, Copy)]
pub(super) enum Output {
    /// The next of the section's `patches`.
    Bytes,
    /// Copies of a number of `width` bytes.
    Pattern {
        pattern: u64,
        width: u8,
    },
    Nops,
}

impl Output {
    pub(super) const ZEROS: Self = Self::Pattern { pattern: 0, width: 1 };
}

/// A statement that depends on symbols or on its address, and so is assembled in each pass.
pub(crate) struct Fixup<'a> {
    pub(super) text: &'a str,
    pub(super) action: Action,
    /// How many finished bytes come before it.
    pub(super) bytes: usize,
    pub(super) time: usize,
    /// The size of this fix-up and all before it.
    pub(super) end: u64,
    pub(super) output: Output,
    /// How often it has become shorter.
    pub(super) shrinks: u8,
    /// The size that it must have, since it came to a flawed branch.
    pub(super) mended_size: u8,
}

pub(crate) struct Section<'a> {
    pub(crate) name: &'a str,
    pub(crate) flags: SectionFlags,
    pub(crate) group: Option<Group>,
    /// The index of subsection 0, which stands for the whole section.
    pub(crate) home: usize,
    pub(super) subsection: i64,
    /// The bytes of all finished statements.
    pub(crate) bytes: Vec<u8>,
    pub(super) fixups: Vec<Fixup<'a>>,
    /// The bytes that the fix-ups gave in the last pass.
    pub(super) patches: Vec<u8>,
    pub(super) alignment: u64,
    pub(super) address: u64,
    /// The `.org` statement that fixed the address, with its time.
    pub(super) placed_by: Option<(&'a str, usize)>,
    /// How many fix-ups the current pass has done, or how many have a size while the source is read.
    pub(super) done: usize,
    /// How much those have grown in this pass, modulo 2^64. The ends of the others do not include it yet.
    pub(super) growth: u64,
}

impl<'a> Section<'a> {
    pub(super) fn new(name: &'a str, flags: SectionFlags, home: usize, subsection: i64) -> Self {
        let (bytes, fixups, patches) = Default::default();
        Self {
            name,
            flags,
            group: None,
            home,
            subsection,
            bytes,
            fixups,
            patches,
            alignment: 1,
            address: 0,
            placed_by: None,
            done: 0,
            growth: 0,
        }
    }

    /// Appends a fix-up, with a first guess at its size.
    pub(crate) fn defer(&mut self, text: &'a str, action: Action, time: usize, size: usize) {
        let end = self.fixups.last().map_or(0, |last| last.end) + size as u64;
        self.fixups.push(Fixup {
            text,
            action,
            bytes: self.bytes.len(),
            time,
            end,
            output: Output::ZEROS,
            shrinks: 0,
            mended_size: 0,
        });
    }

    /// Whether `.org` can still choose the address.
    pub(crate) fn is_unplaced(&self) -> bool {
        self.bytes.is_empty() && self.fixups.is_empty() && self.placed_by.is_none()
    }

    pub(crate) fn place(&mut self, address: u64, statement: &'a str, time: usize) {
        (self.address, self.placed_by) = (address, Some((statement, time)));
    }

    /// The size of the first `count` fix-ups.
    pub(super) fn fixups_size(&self, count: usize) -> u64 {
        let end = count.checked_sub(1).map_or(0, |last| self.fixups[last].end);
        if count > self.done { end.wrapping_add(self.growth) } else { end }
    }

    pub(super) fn offset(&self, point: Point) -> u64 {
        point.bytes as u64 + self.fixups_size(point.fixups)
    }

    pub(super) fn size(&self) -> u64 {
        self.bytes.len() as u64 + self.fixups_size(self.fixups.len())
    }

    /// Whether `address` lies in the section or at its end.
    pub(super) fn holds(&self, address: u64) -> bool {
        address.wrapping_sub(self.address) <= self.size()
    }

    pub(super) fn into_bytes(self, dialect: &Dialect) -> Vec<u8> {
        if self.flags.kind == SectionKind::Zeros {
            return Vec::new();
        } else if self.fixups.is_empty() {
            return self.bytes;
        }
        let (mut all, mut patches) = (Vec::with_capacity(self.size() as usize), &self.patches[..]);
        let (mut done, mut end) = (0, 0);
        for fixup in &self.fixups {
            all.extend_from_slice(&self.bytes[done..fixup.bytes]);
            let size = (fixup.end - end) as usize;
            (done, end) = (fixup.bytes, fixup.end);
            match fixup.output {
                Output::Bytes => all.extend_from_slice(patches.split_off(..size).unwrap_or_default()),
                Output::Pattern { pattern: 0, .. } => all.resize(all.len() + size, 0),
                Output::Pattern { pattern, width } => {
                    let mut unit = Vec::new();
                    dialect.byte_order.write(pattern, width.into(), &mut unit);
                    all.append(&mut unit.repeat(size / unit.len()));
                }
                Output::Nops => dialect.pad(size, &mut all),
            }
        }
        all.extend_from_slice(&self.bytes[done..]);
        all
    }
}
