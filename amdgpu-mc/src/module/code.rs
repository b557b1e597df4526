//! Where a section has instructions, and where padding.

use std::ops::Range;

use amdgpu_isa::{Instruction, Target};

use super::{Module, SymbolType};
use crate::kernel::ENTRY_ALIGNMENT;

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

    /// The runs of instructions in a section. Each starts at a symbol, or at the start.
    pub(super) fn code_ranges(&self, section: usize) -> Vec<Range<u64>> {
        if !self.sections[section].flags.executable {
            return Vec::new();
        }
        let here = self.symbols.iter().filter(|it| !it.name.is_empty()).filter_map(|symbol| {
            let (_, offset) = symbol.location().filter(|&(home, _)| home == section)?;
            Some((offset, symbol.attributes.kind == SymbolType::Object))
        });
        let mut starts: Vec<_> = here.collect();
        starts.sort_unstable();
        starts.dedup_by_key(|(offset, _)| *offset);
        let end = self.sections[section].bytes.len() as u64;
        let ends = starts.iter().map(|&(offset, _)| offset.min(end)).chain([end]);
        let ranges = [(0, false)].into_iter().chain(starts.iter().copied()).zip(ends);
        ranges.filter(|&((start, is_data), end)| !is_data && start < end).map(|((start, _), end)| start..end).collect()
    }

    /// The padding before each function of a section that lies at a kernel's boundary, and must stay at one.
    pub(super) fn paddings(&self, section: usize, kernels: &[(usize, u64)]) -> Vec<Padding> {
        let (code, mut taken, mut starts) = (&self.sections[section].bytes, vec![0], Vec::new());
        for symbol in &self.symbols {
            let Some((_, offset)) = symbol.location().filter(|&(home, _)| home == section) else { continue };
            taken.extend([offset, offset.saturating_add(symbol.size)]);
            // Shaders have no descriptor, and need the same boundary.
            let is_shader = self.header.system != super::System::Hsa && symbol.attributes.kind == SymbolType::Function;
            starts.extend((is_shader || kernels.binary_search(&(section, offset)).is_ok()).then_some(offset));
        }
        taken.extend(
            self.relocations.iter().filter(|it| it.section == section).map(|it| it.offset + it.kind.size() as u64),
        );
        taken.sort_unstable();
        starts.retain(|&start| start != 0 && start.is_multiple_of(ENTRY_ALIGNMENT) && start <= code.len() as u64);
        starts.sort_unstable();
        starts.dedup();
        let target = self.target();
        let [nop, end] =
            ["s_nop 0", "s_code_end"].map(|text| target.assemble(text).ok().and_then(|it| it.bytes().try_into().ok()));
        let (ranges, sized_ends) = (self.code_ranges(section), self.sized_ends(section));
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

    fn sized_ends(&self, section: usize) -> rustc_hash::FxHashSet<u64> {
        let sized = self.symbols.iter().filter(|symbol| symbol.size != 0);
        sized
            .filter_map(|it| {
                it.location().filter(|&(home, _)| home == section).map(|(_, offset)| offset.saturating_add(it.size))
            })
            .collect()
    }
}
