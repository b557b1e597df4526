//! Where a section has instructions, and where padding.

use std::ops::Range;

use amdgpu_isa::{Instruction, Target};
use rustc_hash::FxHashSet;

use super::{Module, Relocation, Symbol, SymbolType};
use crate::kernel::ENTRY_ALIGNMENT;

/// What lies in one section, so that work on it need not look at the others.
pub(super) struct Contents {
    pub(super) section: usize,
    /// The index and the offset of each symbol.
    pub(super) symbols: Vec<(usize, u64)>,
    /// Sorted by offset.
    pub(super) relocations: Vec<Relocation>,
}

/// What keeps a kernel at its boundary.
pub(super) struct Padding {
    /// It may be empty.
    pub(super) range: Range<u64>,
    pub(super) word: [u8; 4],
}

/// The instructions in a part of `code`, with their offsets. Words that are none are passed over.
pub(super) fn instructions<'a>(
    target: &'a Target,
    code: &'a [u8],
    mut range: Range<u64>,
) -> impl Iterator<Item = (u64, Instruction)> + 'a {
    std::iter::from_fn(move || {
        loop {
            let offset = range.start;
            let decoded = target.decode(code.get(offset as usize..range.end as usize).filter(|rest| !rest.is_empty())?);
            range.start += decoded.as_ref().map_or(4, Instruction::size) as u64;
            if let Ok(instruction) = decoded {
                return Some((offset, instruction));
            }
        }
    })
}

impl Module {
    /// The processor with its usual features, which decode the code of either wave size.
    pub(super) fn target(&self) -> Target {
        Target::of(self.header.processor).expect("this crate is built with every generation")
    }

    /// The contents of each section.
    pub(super) fn contents(&self) -> Vec<Contents> {
        let empty = |section| Contents { section, symbols: Vec::new(), relocations: Vec::new() };
        let mut all: Vec<_> = (0..self.sections.len()).map(empty).collect();
        for (index, symbol) in self.symbols.iter().enumerate() {
            symbol.location().into_iter().for_each(|(section, offset)| all[section].symbols.push((index, offset)));
        }
        self.relocations.iter().for_each(|&relocation| all[relocation.section].relocations.push(relocation));
        all.iter_mut().for_each(|contents| contents.relocations.sort_by_key(|relocation| relocation.offset));
        all
    }

    fn symbols_in<'a>(&'a self, contents: &'a Contents) -> impl Iterator<Item = (&'a Symbol, u64)> {
        contents.symbols.iter().map(|&(index, offset)| (&self.symbols[index], offset))
    }

    /// The runs of instructions in a section. Each starts at a symbol, or at the start.
    pub(super) fn code_ranges(&self, contents: &Contents) -> Vec<Range<u64>> {
        let section = contents.section;
        if !self.sections[section].flags.executable {
            return Vec::new();
        }
        let named = self.symbols_in(contents).filter(|(symbol, _)| !symbol.name.is_empty());
        let here = named.map(|(symbol, offset)| (offset, symbol.attributes.kind == SymbolType::Object));
        let mut starts: Vec<_> = here.collect();
        starts.sort_unstable();
        starts.dedup_by_key(|(offset, _)| *offset);
        let end = self.sections[section].bytes.len() as u64;
        let ends = starts.iter().map(|&(offset, _)| offset.min(end)).chain([end]);
        let ranges = [(0, false)].into_iter().chain(starts.iter().copied()).zip(ends);
        ranges.filter(|&((start, is_data), end)| !is_data && start < end).map(|((start, _), end)| start..end).collect()
    }

    /// The padding before each function of a section that lies at a kernel's boundary, and must stay at one.
    pub(super) fn paddings(&self, contents: &Contents, kernels: &[(usize, u64)]) -> Vec<Padding> {
        let section = contents.section;
        let (code, mut taken, mut starts) = (&self.sections[section].bytes, vec![0], Vec::new());
        for (symbol, offset) in self.symbols_in(contents) {
            taken.extend([offset, offset.saturating_add(symbol.size)]);
            // Shaders have no descriptor, and need the same boundary.
            let is_shader = self.header.system != super::System::Hsa && symbol.attributes.kind == SymbolType::Function;
            starts.extend((is_shader || kernels.binary_search(&(section, offset)).is_ok()).then_some(offset));
        }
        taken.extend(contents.relocations.iter().map(|it| it.offset + it.kind.size() as u64));
        taken.sort_unstable();
        starts.retain(|&start| start != 0 && start.is_multiple_of(ENTRY_ALIGNMENT) && start <= code.len() as u64);
        starts.sort_unstable();
        starts.dedup();
        let target = self.target();
        let [nop, end] =
            ["s_nop 0", "s_code_end"].map(|text| target.assemble(text).ok().and_then(|it| it.bytes().try_into().ok()));
        let sized = self.symbols_in(contents).filter(|(symbol, _)| symbol.size != 0);
        let sized_ends: FxHashSet<_> = sized.map(|(symbol, offset)| offset.saturating_add(symbol.size)).collect();
        let ranges = self.code_ranges(contents);
        let padding = |start: u64| {
            let word_before = |offset: u64| code[..offset as usize].last_chunk().copied();
            let word = word_before(start).filter(|&word| Some(word) == nop || Some(word) == end || word == [0; 4]);
            let floor = taken[taken.partition_point(|&offset| offset < start) - 1].max(start - ENTRY_ALIGNMENT + 4);
            let mut first = start;
            while first >= floor + 4 && word.is_some() && word_before(first) == word && !sized_ends.contains(&start) {
                first -= 4;
            }
            // The last word of an instruction may look like padding.
            let before =
                ranges[..ranges.partition_point(|range| range.start < first)].last().filter(|_| first != start);
            let straddler = before
                .and_then(|range| instructions(&target, code, range.clone()).take_while(|(at, _)| *at < first).last());
            first = straddler.map_or(first, |(at, instruction)| first.max(at + instruction.size() as u64).min(start));
            Padding { range: first..start, word: word.filter(|_| first != start).or(nop).unwrap_or_default() }
        };
        starts.into_iter().map(padding).collect()
    }
}
