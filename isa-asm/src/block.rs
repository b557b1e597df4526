//! Moves machine code, puts other code into it, and mends its branches.
//!
//! ```
//! use isa_asm::block::Block;
//!
//! isa_asm::instruction_set!(struct Gpu for amdgpu_isa);
//! isa_asm::decoder!(Gpu for amdgpu_isa);
//!
//! let isa = Gpu::new(amdgpu_isa::Target::parse("gfx900", "")?);
//! let (spin, nop) = (isa.target.assemble("s_branch -1")?, isa.target.assemble("s_nop 0")?);
//!
//! let mut block = Block::new(&isa, spin.bytes(), 0);
//! block.decode(0..4);
//! block.insert_before(0, nop.bytes());
//! let moved = block.encode(0)?;
//! assert_eq!(isa.target.decode(&moved.bytes[moved.position(0)..])?.to_string(), "s_branch 65534");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::{borrow::Cow, ops::Range};

use crate::{Site, Value, disasm::Decoder};

/// The name that stands for a branch's target while it is assembled again.
const TARGET: &str = ".Ltarget";

/// Why code cannot be moved. Each holds an offset in the old code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No form of the branch reaches its target any more.
    #[error("the branch at offset {0:#x} no longer reaches its target")]
    OutOfReach(usize),
    /// A change lies inside an instruction, inside another change, or past the end.
    #[error("the change at offset {0:#x} lies inside an instruction, inside another change, or past the end")]
    Misplaced(usize),
}

/// The order of the things at one offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    After,
    Padding,
    Before,
    Contents,
}

enum Contents<'a> {
    Bytes(Cow<'a, [u8]>),
    /// The bytes so far, and the old address of the target.
    Branch(Cow<'a, [u8]>, u64),
    /// A boundary, and the bytes to repeat.
    Padding(usize, &'a [u8]),
}

/// Something that is not just copied.
#[derive(Clone)]
struct Span {
    old: Range<usize>,
    rank: Rank,
    new: Range<usize>,
}

/// Code, and the changes to make to it. All offsets count from its start, as it was.
pub struct Block<'a, D> {
    isa: &'a D,
    code: &'a [u8],
    address: u64,
    /// For each offset, whether it lies inside an instruction.
    is_inside: Vec<bool>,
    branches: Vec<(Range<usize>, u64)>,
    changes: Vec<(Span, Contents<'a>)>,
}

/// The new code, and where everything went.
pub struct Moved {
    /// The code.
    pub bytes: Vec<u8>,
    spans: Vec<Span>,
}

impl Moved {
    fn map(&self, offset: usize, rank: Rank) -> usize {
        match self.spans[..self.spans.partition_point(|span| (span.old.start, span.rank) < (offset, rank))].last() {
            None => offset,
            Some(span) if offset >= span.old.end => span.new.end + (offset - span.old.end),
            Some(span) => span.new.end.min(span.new.start + (offset - span.old.start)),
        }
    }

    /// Where the byte at `offset` went.
    pub fn position(&self, offset: usize) -> usize {
        self.map(offset, Rank::Contents)
    }

    /// Where a label at `offset` went: it stays in front of what was inserted before the instruction there.
    pub fn label(&self, offset: usize) -> usize {
        self.map(offset, Rank::Before)
    }

    /// Where something that ended at `offset` now ends: behind what was inserted after it, and in front of padding.
    pub fn end(&self, offset: usize) -> usize {
        self.map(offset, Rank::Padding)
    }
}

impl<'a, D: Decoder> Block<'a, D> {
    /// The `code` at `address`. It counts as data, except where it is [decoded](Self::decode).
    pub fn new(isa: &'a D, code: &'a [u8], address: u64) -> Self {
        Self { isa, code, address, is_inside: vec![false; code.len() + 1], branches: Vec::new(), changes: Vec::new() }
    }

    /// Takes the bytes in `range` for instructions. Words that are none stay data.
    pub fn decode(&mut self, range: Range<usize>) {
        let (mut offset, end) = (range.start, range.end.min(self.code.len()));
        while offset < end {
            let Ok(instruction) = self.isa.decode(&self.code[offset..end]) else {
                offset += self.isa.dialect().alignment.max(1);
                continue;
            };
            let next = offset + self.isa.size(&instruction);
            let target = self.isa.branch_target(&instruction, self.address.wrapping_add(offset as u64));
            self.branches.extend(target.map(|target| (offset..next, target)));
            self.is_inside[offset + 1..next].fill(true);
            offset = next;
        }
    }

    fn change(&mut self, old: Range<usize>, rank: Rank, contents: Contents<'a>) {
        self.changes.push((Span { old, rank, new: 0..0 }, contents));
    }

    /// Puts `bytes` before the instruction at `offset`. Branches to that instruction run them too.
    pub fn insert_before(&mut self, offset: usize, bytes: &'a [u8]) {
        self.change(offset..offset, Rank::Before, Contents::Bytes(bytes.into()));
    }

    /// Puts `bytes` after the instruction that ends at `offset`. Branches to the next one skip them.
    pub fn insert_after(&mut self, offset: usize, bytes: &'a [u8]) {
        self.change(offset..offset, Rank::After, Contents::Bytes(bytes.into()));
    }

    /// Puts `bytes` in place of the instructions in `range`. Branches into those then lead to the same offset in `bytes`.
    pub fn replace(&mut self, range: Range<usize>, bytes: &'a [u8]) {
        self.change(range, Rank::Contents, Contents::Bytes(bytes.into()));
    }

    /// Takes out the instructions in `range`. Branches to them lead to what follows.
    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(range, &[]);
    }

    /// Puts as many copies of `pattern` in place of `padding` as keep its end at a multiple of `boundary`.
    pub fn align(&mut self, padding: Range<usize>, boundary: usize, pattern: &'a [u8]) {
        self.change(padding, Rank::Padding, Contents::Padding(boundary.max(1), pattern));
    }

    /// The changes, and the branches that those leave, in order.
    fn pieces(&mut self) -> Result<(Vec<Span>, Vec<Contents<'a>>), Error> {
        let mut pieces = std::mem::take(&mut self.changes);
        pieces.sort_by_key(|(span, _)| (span.old.start, span.rank));
        let mut end = 0;
        for Span { old, .. } in pieces.iter().map(|(span, _)| span) {
            let is_boundary = |offset: usize| self.is_inside.get(offset) == Some(&false);
            if old.start < end || old.end < old.start || !is_boundary(old.start) || !is_boundary(old.end) {
                return Err(Error::Misplaced(old.start));
            }
            end = old.end;
        }
        self.branches.sort_by_key(|(old, _)| old.start);
        self.branches.dedup_by(|(next, _), (old, _)| next.start < old.end);
        let changes = pieces.len();
        for (old, target) in self.branches.drain(..) {
            let before = pieces[..changes].partition_point(|(span, _)| span.old.start <= old.start);
            if pieces[..before].last().is_none_or(|(span, _)| span.old.end <= old.start) {
                let contents = Contents::Branch(self.code[old.clone()].into(), target);
                pieces.push((Span { old, rank: Rank::Contents, new: 0..0 }, contents));
            }
        }
        pieces.sort_by_key(|(span, _)| (span.old.start, span.rank));
        Ok(pieces.into_iter().unzip())
    }

    /// The branch in `old`, at `address` and to `target`, in at least `size` bytes.
    fn branch(&self, old: Range<usize>, address: u64, target: u64, size: usize) -> Option<Vec<u8>> {
        let (code, mut room, mut bytes) = (&self.code[old], D::Text::default(), Vec::new());
        let instruction = self.isa.decode(code).ok()?;
        if code.len() == size && self.isa.branch_target(&instruction, address) == Some(target) {
            return Some(code.to_vec());
        }
        let (text, operand) = self.isa.print(&instruction, 0, &mut room);
        let text = [&text[..operand.as_ref()?.start], TARGET.as_bytes(), &text[operand?.end..]].concat();
        let symbols = |name: &str| (name == TARGET).then_some(Value::Label(target));
        let mut site = Site::new(address, &symbols);
        site.least_size = size;
        self.isa.assemble(str::from_utf8(&text).ok()?, &site, &mut bytes).ok()?;
        let dialect = self.isa.dialect();
        let missing = size.max(dialect.mended_size(&bytes).unwrap_or(0)).saturating_sub(bytes.len());
        dialect.pad(missing, &mut bytes);
        // Zeros would be run as code.
        (dialect.padding(missing).0 == 0).then_some(bytes)
    }

    /// Makes the changes, for code that will lie at `address`. A branch takes a longer form if it must, and one that leaves
    /// the block keeps its target. Other uses of addresses are left as they are.
    ///
    /// # Errors
    /// If a change is misplaced, or a branch cannot reach.
    pub fn encode(mut self, address: u64) -> Result<Moved, Error> {
        let (spans, mut contents) = self.pieces()?;
        let mut moved = Moved { bytes: Vec::new(), spans };
        // Branches only grow, so this ends.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let (mut old, mut new) = (0, 0);
            for (span, contents) in moved.spans.iter_mut().zip(&contents) {
                let start = new + (span.old.start - old);
                let size = match contents {
                    Contents::Bytes(bytes) | Contents::Branch(bytes, _) => bytes.len(),
                    Contents::Padding(boundary, _) => (address as usize).wrapping_add(start).wrapping_neg() % boundary,
                };
                (span.new, old, new) = (start..start + size, span.old.end, start + size);
            }
            for (span, contents) in moved.spans.iter().zip(&mut contents) {
                let Contents::Branch(bytes, target) = contents else { continue };
                let offset =
                    usize::try_from(target.wrapping_sub(self.address)).ok().filter(|&it| it <= self.code.len());
                let target = offset.map_or(*target, |offset| address.wrapping_add(moved.label(offset) as u64));
                let new =
                    self.branch(span.old.clone(), address.wrapping_add(span.new.start as u64), target, bytes.len());
                *bytes = new.ok_or(Error::OutOfReach(span.old.start))?.into();
                has_grown |= bytes.len() != span.new.len();
            }
        }
        let mut copied = 0;
        for (span, contents) in moved.spans.iter().zip(contents) {
            moved.bytes.extend_from_slice(&self.code[copied..span.old.start]);
            match contents {
                Contents::Bytes(bytes) | Contents::Branch(bytes, _) => moved.bytes.extend_from_slice(&bytes),
                Contents::Padding(_, pattern) => moved.bytes.extend(pattern.iter().cycle().take(span.new.len())),
            }
            moved.bytes.resize(span.new.end, 0);
            copied = span.old.end;
        }
        moved.bytes.extend_from_slice(&self.code[copied..]);
        Ok(moved)
    }
}
