//! The tables that a loader reads: symbols, their hashes, relocations and the table of addresses.

use object::{
    elf as codes,
    write::elf::{GnuHashTable, SectionHeader},
};

use super::layout::{Layout, Part};
use crate::module::{
    Module, Place, Relocation, RelocationKind, SectionKind, Symbol,
    elf::{self, Entry, Output, encoder},
    relocation::RELATIVE64,
};

const POINTER_SIZE: u64 = 8;

pub(super) struct Dynamic {
    /// The symbols that the loader sees: the undefined ones, and then the others by their buckets.
    exported: Vec<usize>,
    hashes: GnuHashTable,
    /// The symbols that have an entry in the table of addresses, sorted.
    table: Vec<usize>,
}

/// Whether only the loader knows the address of `symbol`.
fn is_dynamic(symbol: &Symbol) -> bool {
    matches!(symbol.place, Place::Section { .. }) || symbol.is_preemptible()
}

pub(super) fn is_left_to_loader(module: &Module, relocation: &Relocation) -> bool {
    let flags = module.sections[relocation.section].flags;
    relocation.kind == RelocationKind::Abs64
        && flags.allocated
        && flags.writable
        && is_dynamic(&module.symbols[relocation.symbol])
}

/// Where a part's contents come from, before and after the sections have addresses.
struct Addresses<'a>(Option<&'a Layout>);

impl Addresses<'_> {
    fn start(&self, part: Part) -> u64 {
        self.0.map_or(0, |layout| layout.start(part))
    }

    fn number(&self, part: Part) -> u32 {
        self.0.map_or(0, |layout| layout.number(part))
    }

    fn at(&self, section: usize, offset: u64) -> u64 {
        self.0.map_or(0, |layout| layout.locate(section, offset).1)
    }

    fn entry<'s>(&self, symbol: &'s Symbol) -> Entry<'s> {
        self.0.map_or_else(|| Entry::new(symbol, |_, _| (1, 0)), |layout| layout.entry(symbol))
    }
}

impl Dynamic {
    pub(super) fn new(module: &Module) -> Self {
        let is_defined = |symbol: &Symbol| matches!(symbol.place, Place::Section { .. } | Place::Absolute(_));
        let is_seen = |symbol: &Symbol| symbol.is_preemptible() || !symbol.is_local() && is_defined(symbol);
        let mut exported: Vec<_> = (0..module.symbols.len()).filter(|&index| is_seen(&module.symbols[index])).collect();
        let count = exported.iter().filter(|&&index| is_defined(&module.symbols[index])).count() as u32;
        let hashes = GnuHashTable {
            bucket_count: (count / 4).max(1),
            // About twelve bits for each symbol.
            bloom_count: (count * 12 / 64 + 1).next_power_of_two(),
            bloom_shift: 26,
            symbol_base: exported.len() as u32 + 1 - count,
            symbol_count: count,
        };
        exported.sort_by_cached_key(|&index| {
            let symbol = &module.symbols[index];
            is_defined(symbol).then(|| codes::gnu_hash(symbol.name.as_bytes()) % hashes.bucket_count)
        });
        let mut table: Vec<_> =
            module.relocations.iter().filter(|it| it.kind.uses_table()).map(|it| it.symbol).collect();
        table.sort_unstable();
        table.dedup();
        Self { exported, hashes, table }
    }

    /// The offset of a symbol's entry in the table of addresses.
    pub(super) fn slot(&self, symbol: usize) -> Option<u64> {
        self.table.binary_search(&symbol).ok().map(|index| index as u64 * POINTER_SIZE)
    }

    /// The linker's own sections, at their sizes.
    pub(super) fn blanks(&self, module: &Module) -> Vec<(Part, Output<'static>)> {
        self.sections(module, &Addresses(None))
    }

    /// Gives those their contents.
    pub(super) fn fill(&self, module: &Module, layout: &mut Layout) {
        for (part, filled) in self.sections(module, &Addresses(Some(layout))) {
            if let Some(blank) = layout.own(part) {
                (blank.bytes, blank.header.sh_link) = (filled.bytes, filled.header.sh_link);
            }
        }
    }

    /// The loader's relocations, and how many of them, which come first, name no symbol.
    fn relocations(&self, module: &Module, addresses: &Addresses<'_>) -> (Vec<u8>, u64) {
        let mut numbers = vec![0; module.symbols.len()];
        self.exported.iter().zip(1..).for_each(|(&index, number)| numbers[index] = number);
        let in_data = module.relocations.iter().filter(|it| is_left_to_loader(module, it));
        let in_data = in_data.map(|it| (addresses.at(it.section, it.offset), it.symbol, it.addend));
        let in_table = self.table.iter().zip(0..).filter(|(symbol, _)| is_dynamic(&module.symbols[**symbol]));
        let in_table =
            in_table.map(|(&symbol, index)| (addresses.start(Part::Table) + index * POINTER_SIZE, symbol, 0));
        let row = |(place, index, addend): (u64, usize, i64)| match &module.symbols[index] {
            symbol if symbol.is_preemptible() => (numbers[index], place, RelocationKind::Abs64 as u32, addend),
            symbol => (0, place, RELATIVE64, addend.wrapping_add(addresses.entry(symbol).symbol.st_value as i64)),
        };
        let (mut rows, mut bytes): (Vec<_>, _) = (in_data.chain(in_table).map(row).collect(), Vec::new());
        rows.sort_unstable();
        rows.iter().for_each(|&(symbol, place, kind, addend)| elf::relocation(place, kind, symbol, addend, &mut bytes));
        (bytes, rows.partition_point(|row| row.0 == 0) as u64)
    }

    /// The contents of `.dynamic`, given the size of the relocations, the number of relative ones, and the size of the names.
    fn directory(module: &Module, addresses: &Addresses<'_>, [relocations, relative, names]: [u64; 3]) -> Vec<u8> {
        let mut tags = Vec::new();
        if relocations != 0 {
            let (start, size) = (addresses.start(Part::Relocations), encoder().rel_size(true));
            tags.extend([(codes::DT_RELA, start), (codes::DT_RELASZ, relocations), (codes::DT_RELAENT, size)]);
            tags.extend((relative != 0).then_some((codes::DT_RELACOUNT, relative)));
        }
        tags.extend([
            (codes::DT_SYMTAB, addresses.start(Part::Symbols)),
            (codes::DT_SYMENT, encoder().sym_size()),
            (codes::DT_STRTAB, addresses.start(Part::Names)),
            (codes::DT_STRSZ, names),
            (codes::DT_GNU_HASH, addresses.start(Part::GnuHash)),
            (codes::DT_HASH, addresses.start(Part::Hash)),
        ]);
        for (kind, start, size) in [
            (SectionKind::Preinitializers, codes::DT_PREINIT_ARRAY, codes::DT_PREINIT_ARRAYSZ),
            (SectionKind::Initializers, codes::DT_INIT_ARRAY, codes::DT_INIT_ARRAYSZ),
            (SectionKind::Finalizers, codes::DT_FINI_ARRAY, codes::DT_FINI_ARRAYSZ),
        ] {
            if let Some(index) = module.sections.iter().position(|section| section.flags.kind == kind) {
                tags.extend([(start, addresses.at(index, 0)), (size, module.sections[index].size)]);
            }
        }
        tags.push((codes::DT_NULL, 0));
        tags.into_iter().flat_map(|(tag, value)| [tag.0 as u64, value]).flat_map(u64::to_le_bytes).collect()
    }

    fn sections(&self, module: &Module, addresses: &Addresses<'_>) -> Vec<(Part, Output<'static>)> {
        let entries: Vec<_> = self.exported.iter().map(|&index| addresses.entry(&module.symbols[index])).collect();
        let (encoder, [symbols, names, _]) = (encoder(), elf::symbol_table(&entries));
        let (name, count) = (|number: u32| entries[number as usize - 1].name.as_bytes(), entries.len() as u32 + 1);
        let (mut hash, mut gnu_hash) = (Vec::new(), Vec::new());
        encoder.hash_table(&mut hash, count, count, |number| (number != 0).then(|| codes::hash(name(number))));
        encoder.gnu_hash_table(&mut gnu_hash, &self.hashes, |index| {
            codes::gnu_hash(name(self.hashes.symbol_base + index))
        });
        let (relocations, relative) = self.relocations(module, addresses);
        let directory = Self::directory(module, addresses, [relocations.len() as u64, relative, names.len() as u64]);
        let known = |symbol: &Symbol| if is_dynamic(symbol) { 0 } else { addresses.entry(symbol).symbol.st_value };
        let table = self.table.iter().flat_map(|&index| known(&module.symbols[index]).to_le_bytes()).collect();

        let (dynsym, dynstr) = (addresses.number(Part::Symbols), addresses.number(Part::Names));
        let sh_flags = codes::SectionFlags(codes::SHF_ALLOC.0 | codes::SHF_WRITE.0);
        let writable =
            |sh_type, sh_addralign| SectionHeader { sh_type, sh_flags, sh_addralign, ..SectionHeader::default() };
        let loaded =
            SectionHeader { sh_link: dynsym, sh_flags: codes::SHF_ALLOC, ..encoder.relocation_section_header(true) };
        let all = [
            (Part::Symbols, Output::new(".dynsym", encoder.dynsym_section_header(dynstr, 1), symbols)),
            (Part::GnuHash, Output::new(".gnu.hash", encoder.gnu_hash_section_header(dynsym), gnu_hash)),
            (Part::Hash, Output::new(".hash", encoder.hash_section_header(dynsym), hash)),
            (Part::Names, Output::new(".dynstr", encoder.dynstr_section_header(), names)),
            (Part::Relocations, Output::new(".rela.dyn", loaded, relocations)),
            (Part::Dynamic, Output::new(".dynamic", encoder.dynamic_section_header(dynstr), directory)),
            (Part::Table, Output::new(".got", writable(codes::SHT_PROGBITS, POINTER_SIZE), table)),
            (Part::Padding, Output::new(".relro_padding", writable(codes::SHT_NOBITS, 1), Vec::new())),
        ];
        all.into_iter().filter(|(part, output)| *part == Part::Padding || !output.bytes.is_empty()).collect()
    }
}
