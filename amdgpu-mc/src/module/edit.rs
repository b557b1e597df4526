//! Puts code into a module. [`isa_asm::block`] moves the code and mends its branches; this mends all other addresses.

use std::ops::Range;

use amdgpu_isa::{Instruction, Target};
use isa_asm::block::{self, Block, Moved};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Module, Place, Relocation, Symbol, code::Contents};
use crate::{
    asm::{self, Errors, Options, Settings},
    isa::Isa,
    kernel::{DescriptorError, ENTRY_ALIGNMENT},
};

/// Why a module cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// There is no kernel of this name.
    #[error("there is no kernel `{0}`")]
    NoKernel(String),
    /// The descriptor of this kernel cannot have a value.
    #[error("kernel `{0}`: {1}")]
    Descriptor(String, DescriptorError),
    /// The section with this index does not exist, or holds no code.
    #[error("section {0} holds no code")]
    NoCode(usize),
    /// The code of this section cannot be moved.
    #[error("section {0}: {1}")]
    Move(String, block::Error),
    /// The code at this offset of this section computes an address from its own in a way that is not understood.
    #[error("section {0}: the address that is computed at offset {1:#x} cannot be followed, so the code cannot move")]
    OpaqueAddress(String, u64),
    /// The source of some [`Code`] has errors.
    #[error("{0}")]
    Source(Errors),
    /// It has contents outside `.text`.
    #[error("inserted code cannot have a section {0}; link a module that has it")]
    OtherSection(String),
}

/// Instructions to insert. They may name the module's symbols, and those of modules that it will be linked with.
#[derive(Clone, Debug, Default)]
pub struct Code {
    bytes: Vec<u8>,
    relocations: Vec<(Relocation, Symbol)>,
}

impl Code {
    /// Assembles `source`, whose labels are its own.
    ///
    /// # Errors
    /// If it has errors, or data in other sections.
    pub fn assemble(target: &Target, source: &str) -> Result<Self, EditError> {
        let assembly = asm::assemble_module(&Settings::new(*target), source.as_bytes(), Options::default());
        let mut module = assembly.result.map_err(EditError::Source)?;
        let is_named = |index| module.symbols.iter().any(|it| it.location().is_some_and(|(home, _)| home == index));
        if let Some(index) =
            (1..module.sections.len()).find(|&index| module.sections[index].size != 0 || is_named(index))
        {
            return Err(EditError::OtherSection(module.sections.swap_remove(index).name));
        }
        let relocations = module.relocations.iter().map(|&it| (it, module.symbols[it.symbol].clone())).collect();
        Ok(Self { bytes: module.sections.swap_remove(0).bytes, relocations })
    }
}

impl FromIterator<Instruction> for Code {
    fn from_iter<I: IntoIterator<Item = Instruction>>(instructions: I) -> Self {
        Self { bytes: instructions.into_iter().flat_map(|it| it.bytes().to_vec()).collect(), relocations: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    After,
    Before,
    Instead,
}

#[derive(Clone, Debug)]
struct Edit {
    section: usize,
    range: Range<u64>,
    side: Side,
    code: Code,
}

/// Changes to the code of a module. Their offsets are those before any of them is made.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    edits: Vec<Edit>,
    /// Move code even if it computes addresses from its own in ways that are not understood. Those are not mended.
    pub ignores_opaque_addresses: bool,
}

impl Edits {
    /// Puts `code` before the instruction at `offset`. Branches to that instruction run it too.
    pub fn insert_before(&mut self, section: usize, offset: u64, code: Code) {
        self.edits.push(Edit { section, range: offset..offset, side: Side::Before, code });
    }

    /// Puts `code` after the instruction that ends at `offset`. Branches to the next one skip it.
    pub fn insert_after(&mut self, section: usize, offset: u64, code: Code) {
        self.edits.push(Edit { section, range: offset..offset, side: Side::After, code });
    }

    /// Puts `code` in place of the instructions in `range`.
    pub fn replace(&mut self, section: usize, range: Range<u64>, code: Code) {
        self.edits.push(Edit { section, range, side: Side::Instead, code });
    }
}

impl Module {
    /// Makes `edits`, and mends the branches, symbols, relocations, offsets from `s_getpc_b64` and alignment of kernels.
    ///
    /// It knows nothing of hazards, clauses or wait counts, and [reserves](Self::reserve) no register.
    ///
    /// # Errors
    /// If an edit is misplaced, or an address cannot be mended. The module is then as it was.
    pub fn apply(&mut self, edits: &Edits) -> Result<(), EditError> {
        let (mut changed, mut sorted): (_, Vec<_>) = (self.clone(), edits.edits.iter().collect());
        changed.label_targets();
        sorted.sort_by_key(|edit| (edit.section, edit.range.start, edit.side as u8));
        let (mut all, kernels) = (changed.contents(), changed.entries());
        let mut known: FxHashMap<_, _> = changed.symbols.iter().map(|symbol| symbol.name.clone()).zip(0..).collect();
        for list in sorted.chunk_by(|a, b| a.section == b.section) {
            let section = list[0].section;
            let home =
                changed.sections.get(section).filter(|it| it.flags.executable).ok_or(EditError::NoCode(section))?;
            let (name, contents) = (home.name.clone(), &mut all[section]);
            let mut moved =
                changed.move_code(contents, &kernels, list).map_err(|cause| EditError::Move(name.clone(), cause))?;
            let opaque = changed.mend_addresses(contents, list, &mut moved);
            let has_moved = list.iter().any(|edit| edit.code.bytes.len() as u64 != edit.range.end - edit.range.start);
            if let Some(offset) = opaque.filter(|_| has_moved && !edits.ignores_opaque_addresses) {
                return Err(EditError::OpaqueAddress(name, offset));
            }
            changed.move_symbols(contents, &moved);
            changed.add_relocations(contents, list, &moved, &mut known);
            (changed.sections[section].size, changed.sections[section].bytes) = (moved.bytes.len() as u64, moved.bytes);
        }
        changed.relocations = all.into_iter().flat_map(|contents| contents.relocations).collect();
        *self = changed;
        Ok(())
    }

    fn move_code(&self, contents: &Contents, kernels: &[(usize, u64)], edits: &[&Edit]) -> Result<Moved, block::Error> {
        let (isa, paddings) = (Isa::of(self.target()), self.paddings(contents, kernels));
        let (mut block, narrow) = (Block::new(&isa, &self.sections[contents.section].bytes, 0), |it: &Range<u64>| {
            it.start as usize..it.end as usize
        });
        self.code_ranges(contents).iter().for_each(|range| block.decode(narrow(range)));
        for padding in &paddings {
            // A kernel without a size has its padding for code, and an edit there keeps what lies before it.
            let inside = &edits[..edits
                .partition_point(|edit| (edit.range.start, edit.side as u8) < (padding.range.end, Side::Before as u8))];
            let start = inside.last().map_or(0, |last| last.range.end + 4 * u64::from(last.side == Side::Before));
            block.align(
                narrow(&(start.clamp(padding.range.start, padding.range.end)..padding.range.end)),
                ENTRY_ALIGNMENT as usize,
                &padding.word,
            );
        }
        for Edit { range, side, code, .. } in edits {
            match side {
                Side::After => block.insert_after(range.start as usize, &code.bytes),
                Side::Before => block.insert_before(range.start as usize, &code.bytes),
                Side::Instead => block.replace(narrow(range), &code.bytes),
            }
        }
        block.encode(0)
    }

    /// Mends the sums with the program counter, and the relocations. Returns the offset of one that it cannot follow.
    fn mend_addresses(&self, contents: &mut Contents, edits: &[&Edit], moved: &mut Moved) -> Option<u64> {
        let (size, offsets) = (self.sections[contents.section].size, self.pc_offsets(contents));
        let is_replaced = |offset: u64| {
            let before = &edits[..edits.partition_point(|edit| edit.range.start <= offset)];
            before.last().is_some_and(|edit| edit.range.contains(&offset))
        };
        let relocated: FxHashSet<_> = contents.relocations.iter().map(|it| it.offset).collect();
        let (mut opaque, mut drifts) = (offsets.opaque, FxHashMap::default());
        for offset in offsets.known.iter().filter(|offset| !is_replaced(offset.start)) {
            let pc = moved.position(offset.start as usize) as i64 + (offset.pc - offset.start) as i64;
            let target = offset.pc.checked_add_signed(offset.distance).filter(|&target| target <= size);
            for field in offset.fields.iter().filter(|field| !is_replaced(field.start)) {
                let place = moved.position(field.literal.start as usize);
                if relocated.contains(&field.literal.start) {
                    drifts.insert(
                        field.literal.start,
                        place as i64 - pc - (field.literal.start as i64 - offset.pc as i64),
                    );
                } else if let Some(target) = target {
                    let bytes = field.bytes(moved.label(target as usize) as i64 - pc);
                    moved.bytes[place..][..bytes.len()].copy_from_slice(&bytes);
                } else {
                    opaque.push(offset.start);
                }
            }
        }
        contents.relocations.retain(|relocation| !is_replaced(relocation.offset));
        for relocation in &mut contents.relocations {
            relocation.addend = relocation.addend.wrapping_add(drifts.get(&relocation.offset).copied().unwrap_or(0));
            relocation.offset = moved.position(relocation.offset as usize) as u64;
        }
        opaque.into_iter().find(|&offset| !is_replaced(offset))
    }

    fn move_symbols(&mut self, contents: &Contents, moved: &Moved) {
        let (section, size) = (contents.section, self.sections[contents.section].size);
        for &(index, old) in contents.symbols.iter().filter(|&&(_, offset)| offset <= size) {
            let symbol = &mut self.symbols[index];
            let offset = moved.label(old as usize) as u64;
            if symbol.size != 0 && symbol.size <= size - old {
                symbol.size = (moved.end((old + symbol.size) as usize) as u64).saturating_sub(offset);
            }
            symbol.place = Place::Section { section, offset };
        }
    }

    /// Adds the relocations of the inserted code. `known` are the symbols by name.
    fn add_relocations(
        &mut self,
        contents: &mut Contents,
        edits: &[&Edit],
        moved: &Moved,
        known: &mut FxHashMap<String, usize>,
    ) {
        let section = contents.section;
        for run in edits.chunk_by(|a, b| (a.range.start, a.side) == (b.range.start, b.side)) {
            let (offset, size) =
                (run[0].range.start as usize, run.iter().map(|edit| edit.code.bytes.len()).sum::<usize>());
            let mut start = match run[0].side {
                Side::After => moved.end(offset) - size,
                Side::Before => moved.label(offset),
                Side::Instead => moved.position(offset),
            } as u64;
            for Edit { code, .. } in run {
                for (relocation, symbol) in &code.relocations {
                    let symbol = match symbol.location() {
                        Some((_, offset)) => self.add_label(section, start + offset),
                        None => *known.entry(symbol.name.clone()).or_insert_with(|| {
                            self.symbols.push(symbol.clone());
                            self.symbols.len() - 1
                        }),
                    };
                    contents.relocations.push(Relocation {
                        section,
                        offset: start + relocation.offset,
                        symbol,
                        ..*relocation
                    });
                }
                start += code.bytes.len() as u64;
            }
        }
    }
}
