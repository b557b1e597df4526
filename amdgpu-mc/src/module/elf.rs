//! What objects and linked files share of ELF.

use std::borrow::Cow;

use object::{
    LittleEndian, elf,
    write::{
        StringTable,
        elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader, Rel, SectionHeader, Sym},
    },
};

use super::{Attributes, Binding, Place, Section, SectionFlags, SectionKind, Symbol, SymbolType, Visibility};

/// The section index of a variable in the local data share.
pub(super) const SHN_LDS: u16 = 0xff00;

pub(super) const KINDS: [(SectionKind, elf::SectionType); 6] = [
    (SectionKind::Contents, elf::SHT_PROGBITS),
    (SectionKind::Zeros, elf::SHT_NOBITS),
    (SectionKind::Note, elf::SHT_NOTE),
    (SectionKind::Initializers, elf::SHT_INIT_ARRAY),
    (SectionKind::Preinitializers, elf::SHT_PREINIT_ARRAY),
    (SectionKind::Finalizers, elf::SHT_FINI_ARRAY),
];

/// Each flag that is a truth value, with its bit and its letter.
pub(super) fn switches(flags: &mut SectionFlags) -> [(&mut bool, u64, char); 7] {
    [
        (&mut flags.allocated, elf::SHF_ALLOC.0, 'a'),
        (&mut flags.writable, elf::SHF_WRITE.0, 'w'),
        (&mut flags.executable, elf::SHF_EXECINSTR.0, 'x'),
        (&mut flags.strings, elf::SHF_STRINGS.0, 'S'),
        (&mut flags.thread_local, elf::SHF_TLS.0, 'T'),
        (&mut flags.retained, elf::SHF_GNU_RETAIN.0, 'R'),
        (&mut flags.excluded, elf::SHF_EXCLUDE.0, 'e'),
    ]
}

pub(super) const BINDINGS: [Binding; 3] = [Binding::Local, Binding::Global, Binding::Weak];
pub(super) const TYPES: [SymbolType; 3] = [SymbolType::None, SymbolType::Object, SymbolType::Function];
pub(super) const VISIBILITIES: [Visibility; 4] =
    [Visibility::Default, Visibility::Internal, Visibility::Hidden, Visibility::Protected];

/// The number of `value` in ELF, which is its index in one of the lists above.
pub(super) fn number<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|known| *known == value).unwrap_or(0) as u8
}

pub(super) fn encoder() -> Encoder<LittleEndian> {
    Encoder::new(LittleEndian, true, elf::EM_AMDGPU)
}

pub(super) fn section_header(section: &Section) -> SectionHeader {
    let mut flags = section.flags;
    let bits: u64 = switches(&mut flags).into_iter().map(|(is_on, bit, _)| if *is_on { bit } else { 0 }).sum();
    let sh_type = match flags.kind {
        SectionKind::Numbered(number) => elf::SectionType(number),
        kind => KINDS.iter().find(|(known, _)| *known == kind).map_or(elf::SHT_PROGBITS, |row| row.1),
    };
    SectionHeader {
        sh_type,
        sh_flags: elf::SectionFlags(bits | flags.entry_size.map_or(0, |_| elf::SHF_MERGE.0)),
        sh_size: section.size,
        sh_addralign: section.alignment,
        sh_entsize: flags.entry_size.unwrap_or(0),
        ..SectionHeader::default()
    }
}

pub(super) fn relocation(offset: u64, kind: u32, symbol: u32, addend: i64, out: &mut Vec<u8>) {
    encoder().relocation(
        out,
        true,
        &Rel { r_offset: offset, r_sym: symbol, r_type: elf::RelocationType(kind), r_addend: addend },
    );
}

/// A string table, and the offset of each name in it. A name ends at a zero byte.
fn strings<'a>(names: impl Iterator<Item = &'a str>) -> (Vec<u8>, Vec<u32>) {
    let (mut table, mut bytes) = (StringTable::new_in_order(1), Vec::new());
    let names = names.map(|name| name.split('\0').next().filter(|name| !name.is_empty()));
    let ids: Vec<_> = names.map(|name| name.map(|name| table.add(name.as_bytes()))).collect();
    encoder().strtab(&mut bytes, &mut table).expect("the names of a source take less than 4 GiB");
    (bytes, ids.into_iter().map(|id| table.maybe_get_offset(id)).collect())
}

/// A symbol, as a table lists it.
pub(super) struct Entry<'a> {
    pub(super) name: &'a str,
    pub(super) symbol: Sym,
}

impl<'a> Entry<'a> {
    /// `locate` turns a section and an offset into the file's section index and the symbol's value.
    pub(super) fn new(symbol: &'a Symbol, locate: impl Fn(usize, u64) -> (u32, u64)) -> Self {
        let (section, st_shndx, st_value) = match symbol.place {
            Place::Section { section, offset } => {
                (Some(locate(section, offset).0), elf::SHN_UNDEF, locate(section, offset).1)
            }
            Place::Undefined => (None, elf::SHN_UNDEF, 0),
            Place::Absolute(value) => (None, elf::SHN_ABS, value),
            Place::Common { alignment } => (None, elf::SHN_COMMON, alignment),
            Place::Shared { alignment } => (None, elf::SymbolSection(SHN_LDS), alignment),
        };
        let Attributes { binding, visibility, kind } = symbol.attributes;
        let st_info = elf::SymbolInfo(number(&BINDINGS, binding) << 4 | number(&TYPES, kind));
        let st_other = elf::SymbolOther(number(&VISIBILITIES, visibility));
        Self {
            name: &symbol.name,
            symbol: Sym { section, st_name: 0, st_info, st_other, st_shndx, st_value, st_size: symbol.size },
        }
    }

    /// A local symbol of the ELF type `kind`, at the start of a section.
    pub(super) fn start_of(name: &'a str, kind: elf::SymbolType, section: u32) -> Self {
        let (st_info, st_other, st_shndx) = (elf::SymbolInfo(kind.0), elf::SymbolOther(0), elf::SHN_UNDEF);
        Self {
            name,
            symbol: Sym { section: Some(section), st_name: 0, st_info, st_other, st_shndx, st_value: 0, st_size: 0 },
        }
    }
}

/// A symbol table, its strings, and the section indices that do not fit its entries, if there are any.
pub(super) fn symbol_table(entries: &[Entry<'_>]) -> [Vec<u8>; 3] {
    let ((names, offsets), mut table, mut wide) =
        (strings(entries.iter().map(|entry| entry.name)), Vec::new(), vec![0; 4]);
    encoder().null_symbol(&mut table);
    for (entry, st_name) in entries.iter().zip(offsets) {
        wide.extend(encoder().symbol(&mut table, &Sym { st_name, ..entry.symbol }).unwrap_or(0).to_le_bytes());
    }
    wide.truncate(if wide.iter().all(|&byte| byte == 0) { 0 } else { wide.len() });
    [table, names, wide]
}

/// A section of a file. Its index is one more than its place in the list.
pub(super) struct Output<'a> {
    pub(super) name: Cow<'a, str>,
    /// If it has no offset yet, it follows what is before it.
    pub(super) header: SectionHeader,
    pub(super) bytes: Cow<'a, [u8]>,
}

impl<'a> Output<'a> {
    pub(super) fn new(name: impl Into<Cow<'a, str>>, header: SectionHeader, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), header: SectionHeader { sh_size: bytes.len() as u64, ..header }, bytes: bytes.into() }
    }
}

/// The size of the headers before the first section.
pub(super) fn headers_size(segments: usize) -> u64 {
    encoder().file_header_size() + segments as u64 * encoder().program_header_size()
}

/// Writes a file. `.symtab` follows `sections`, and the local `symbols` must come first.
pub(super) fn file(
    header: &FileHeader,
    segments: &[ProgramHeader],
    mut sections: Vec<Output<'_>>,
    symbols: &[Entry<'_>],
) -> Vec<u8> {
    let (encoder, symtab, [table, names, wide]) = (encoder(), sections.len() as u32 + 1, symbol_table(symbols));
    let locals = symbols.iter().take_while(|entry| entry.symbol.st_info.0 >> 4 == 0).count() as u32;
    sections.push(Output::new(".symtab", encoder.symtab_section_header(symtab + 1, locals + 1), table));
    sections.push(Output::new(".strtab", encoder.strtab_section_header(), names));
    if !wide.is_empty() {
        sections.push(Output::new(".symtab_shndx", encoder.symtab_shndx_section_header(symtab), wide));
    }
    let (names, offsets) = strings(sections.iter().map(|section| &*section.name).chain([".shstrtab"]));
    sections.push(Output::new(".shstrtab", encoder.strtab_section_header(), names));
    let mut end = headers_size(segments.len());
    for (Output { header, bytes, .. }, sh_name) in sections.iter_mut().zip(offsets) {
        // Only memory needs a larger alignment than a page's.
        let next = end.next_multiple_of(header.sh_addralign.clamp(1, 4096));
        (header.sh_name, header.sh_offset) = (sh_name, if header.sh_offset == 0 { next } else { header.sh_offset });
        end = if bytes.is_empty() { end } else { header.sh_offset + bytes.len() as u64 };
    }
    let layout = FileHeaderLayout {
        e_phoff: if segments.is_empty() { 0 } else { encoder.file_header_size() },
        segment_num: segments.len() as u32,
        e_shoff: end.next_multiple_of(8),
        section_num: sections.len() as u32 + 1,
        shstrtab_index: sections.len() as u32,
    };
    let mut out = Vec::with_capacity(end as usize + 64 * (sections.len() + 2));
    encoder.file_header(&mut out, header, &layout).expect("there is a section table");
    segments.iter().for_each(|segment| encoder.program_header(&mut out, segment));
    for section in sections.iter().filter(|section| !section.bytes.is_empty()) {
        out.resize(section.header.sh_offset as usize, 0);
        out.extend_from_slice(&section.bytes);
    }
    out.resize(layout.e_shoff as usize, 0);
    encoder.null_section_header(&mut out, &layout);
    sections.iter().for_each(|section| encoder.section_header(&mut out, &section.header));
    out
}
