//! ELF code objects.

use std::borrow::Cow;

use object::{
    LittleEndian as LE, SectionIndex,
    elf::{self, FileHeader64, SectionHeader64},
    read::elf::{FileHeader, SectionHeader, SectionTable, Sym},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{CodeObject, Error, Foreign, Section, Symbol, SymbolKind, TargetId, WaveSize, pal, target_id};

pub(super) const MAGIC: &[u8] = b"\x7fELF";

const HSA_OS_ABI: u8 = 64;
const PAL_OS_ABI: u8 = 65;
/// The types of the notes with PAL's list of registers, and with metadata in MessagePack.
const NT_PAL_REGISTERS: u32 = 12;
const NT_METADATA: u32 = 32;
/// The symbol type of a kernel in code object version 2, whose code follows a header.
pub(crate) const STT_HSA_KERNEL: u8 = 10;
const KERNEL_HEADER_SIZE: usize = 256;

type Header = FileHeader64<LE>;

/// The message of `cause`, as a part of one of ours.
pub(super) fn describe(cause: object::Error) -> String {
    let cause = cause.to_string().replacen("ELF ", "", 1);
    cause.chars().take(1).flat_map(char::to_lowercase).chain(cause.chars().skip(1)).collect()
}

pub(crate) fn damaged(cause: object::Error) -> Error {
    Error::DamagedElf(describe(cause))
}

/// Whether the header's machine is an AMD GPU. The field has the same place in every class of ELF file.
pub(super) fn is_for_gpu(file: &[u8]) -> bool {
    file.get(18..20) == Some(&elf::EM_AMDGPU.0.to_le_bytes())
}

pub(crate) fn header(file: &[u8]) -> Result<&Header, Error> {
    match file {
        _ if !file.starts_with(MAGIC) => Err(match Foreign::of(file) {
            Some(format) => Error::Foreign(format),
            None => Error::DamagedElf("it does not start as an ELF file does".into()),
        }),
        [_, _, _, _, 1, ..] => Err(Error::Unsupported("32-bit ELF".into())),
        [_, _, _, _, _, 2, ..] => Err(Error::Unsupported("big-endian ELF".into())),
        _ if file.len() < size_of::<Header>() => Err(Error::DamagedElf("its header is cut off".into())),
        _ => Header::parse(file).map_err(damaged),
    }
}

pub(crate) fn sections<'a>(header: &Header, file: &'a [u8]) -> Result<SectionTable<'a, Header>, Error> {
    let table_size = u64::from(header.e_shnum(LE)) * size_of::<SectionHeader64<LE>>() as u64;
    let end = header.e_shoff(LE).saturating_add(table_size);
    if end > file.len() as u64 {
        return Err(Error::DamagedElf(format!("its section table ends at byte {end}, and it has {}", file.len())));
    }
    let table = header.sections(LE, file).map_err(damaged)?;
    if table.is_empty() { Err(Error::Unsupported("ELF without a section table".into())) } else { Ok(table) }
}

pub(crate) fn contents<'a>(section: &SectionHeader64<LE>, name: &[u8], file: &'a [u8]) -> Result<&'a [u8], Error> {
    let name = String::from_utf8_lossy(name);
    section.data(LE, file).map_err(|_| Error::DamagedElf(format!("section {name:?} reaches past the end of the file")))
}

pub(crate) fn target_id(file: &[u8]) -> Result<TargetId, Error> {
    let header = header(file)?;
    if !is_for_gpu(file) {
        return Err(Error::NoGpuCode);
    }
    let (flags, ident) = (header.e_flags(LE).0, header.e_ident());
    let (xnack, sramecc) = if ident.os_abi.0 == HSA_OS_ABI && ident.abi_version >= 2 {
        // Since code object version 4, two bits say: unsupported, either, off, on.
        let state = |shift: u32| (flags >> shift & 2 != 0).then_some(flags >> shift & 1 != 0);
        (state(8), state(10))
    } else {
        ((flags & 0x100 != 0).then_some(true), (flags & 0x200 != 0).then_some(true))
    };
    Ok(TargetId { machine_id: flags & 0xff, sramecc, xnack })
}

/// The type and the contents of each of AMD's notes.
fn notes<'a>(table: &SectionTable<'a, Header>, file: &'a [u8]) -> Result<Vec<(u32, &'a [u8])>, Error> {
    let mut found = Vec::new();
    for section in table.iter() {
        for note in section.notes(LE, file).map_err(damaged)?.into_iter().flatten() {
            let note = note.map_err(damaged)?;
            found.extend(note.name().starts_with(b"AMD").then(|| (note.n_type(LE).0, note.desc())));
        }
    }
    Ok(found)
}

/// The target ID that the notes of `file` spell out.
pub(super) fn noted_target(file: &[u8]) -> Option<&str> {
    let notes = notes(&sections(header(file).ok()?, file).ok()?, file).ok()?;
    notes.into_iter().find_map(|(_, note)| target_id::find_in(note))
}

fn pal_stages(table: &SectionTable<'_, Header>, file: &[u8]) -> Result<Vec<pal::Stage>, Error> {
    let mut stages = Vec::new();
    for (kind, note) in notes(table, file)? {
        match kind {
            NT_PAL_REGISTERS => stages.extend(pal::from_registers(note)),
            NT_METADATA => stages.extend(pal::from_message_pack(note)?),
            _ => {}
        }
    }
    Ok(stages)
}

/// The wave size that a kernel's descriptor or header asks for. Both keep it in bit 10 of the word at 56.
fn described_wave_size(descriptor: &[u8]) -> Option<WaveSize> {
    Some(if descriptor.get(57)? & 4 == 0 { WaveSize::Wave64 } else { WaveSize::Wave32 })
}

impl<'a> CodeObject<'a> {
    /// Reads an ELF file for an AMD GPU, relocatable or linked.
    ///
    /// # Errors
    /// If it is damaged, or for another machine.
    pub fn parse(file: &'a [u8]) -> Result<Self, Error> {
        let (target, header) = (target_id(file)?, header(file)?);
        let table = sections(header, file)?;
        let mut code = vec![None; table.len()];
        for (index, section) in table.enumerate() {
            if section.sh_flags(LE).0 & elf::SHF_EXECINSTR.0 != 0 {
                let name = table.section_name(LE, section).map_err(damaged)?;
                let (bytes, address) = (contents(section, name, file)?, section.sh_addr(LE));
                let name = String::from_utf8_lossy(name);
                if address.checked_add(bytes.len() as u64).is_none() {
                    return Err(Error::DamagedElf(format!("section {name:?} reaches past the last address")));
                }
                code[index.0] = Some(Section { name, address, bytes, symbols: Vec::new() });
            }
        }
        let mut descriptors = read_symbols(file, &table, header.e_type(LE) == elf::ET_REL, &mut code)?;
        let mut sections: Vec<_> = code.into_iter().flatten().filter(|section| !section.bytes.is_empty()).collect();
        let stages = if header.e_ident().os_abi.0 == PAL_OS_ABI { pal_stages(&table, file)? } else { Vec::new() };
        let mut sizes = place_stages(&stages, &sections, &mut descriptors);
        sizes.extend(mark_kernels(&mut sections, &descriptors));
        let wave_size = sizes.first().copied().flatten().filter(|&first| sizes.iter().all(|&size| size == Some(first)));
        let has_both_wave_sizes = [WaveSize::Wave32, WaveSize::Wave64].iter().all(|&size| sizes.contains(&Some(size)));
        spread_wave_sizes(&mut sections, wave_size);
        Ok(Self { target, wave_size, has_both_wave_sizes, sections })
    }
}

/// The wave size of each kernel that has a descriptor or a stage, by the kernel's name.
type Descriptors<'a> = FxHashMap<&'a [u8], Option<WaveSize>>;

/// Gives each section of `code`, which is indexed as `table` is, its symbols.
fn read_symbols<'a>(
    file: &'a [u8],
    table: &SectionTable<'a, Header>,
    relocatable: bool,
    code: &mut [Option<Section<'a>>],
) -> Result<Descriptors<'a>, Error> {
    let mut symbols = table.symbols(LE, file, elf::SHT_SYMTAB).map_err(damaged)?;
    if symbols.is_empty() {
        symbols = table.symbols(LE, file, elf::SHT_DYNSYM).map_err(damaged)?;
    }
    let mut descriptors = Descriptors::default();
    for (index, symbol) in symbols.enumerate() {
        let Some(SectionIndex(place)) = symbols.symbol_section(LE, symbol, index).map_err(damaged)? else { continue };
        let home = table.section(SectionIndex(place)).map_err(damaged)?;
        let kind = match symbol.st_type() {
            elf::STT_SECTION | elf::STT_FILE => continue,
            elf::STT_OBJECT | elf::STT_COMMON => SymbolKind::Data,
            elf::STT_NOTYPE => SymbolKind::Label,
            other if other.0 == STT_HSA_KERNEL => SymbolKind::Kernel,
            _ => SymbolKind::Function,
        };
        if kind != SymbolKind::Data && code[place].is_none() {
            continue;
        }
        let name = symbols.symbol_name(LE, symbol).map_err(damaged)?;
        let offset = symbol.st_value(LE).wrapping_sub(if relocatable { 0 } else { home.sh_addr(LE) });
        let described = || described_wave_size(home.data(LE, file).ok()?.get(usize::try_from(offset).ok()?..)?);
        if let (SymbolKind::Data, Some(kernel)) = (kind, name.strip_suffix(b".kd")) {
            let cut_off = || Error::DamagedElf(format!("descriptor {:?} is cut off", String::from_utf8_lossy(name)));
            descriptors.insert(kernel, Some(described().ok_or_else(cut_off)?));
        }
        if let Some(section) = code[place].as_mut().filter(|it| offset <= it.bytes.len() as u64 && !name.is_empty()) {
            let has_header = kind == SymbolKind::Kernel;
            section.symbols.push(Symbol {
                name: str::from_utf8(name).map_or_else(|_| String::from_utf8_lossy(name), Cow::from),
                address: section.address + offset,
                size: symbol.st_size(LE),
                kind,
                header_size: if has_header { KERNEL_HEADER_SIZE } else { 0 },
                wave_size: has_header.then(described).flatten(),
            });
        }
    }
    Ok(descriptors)
}

/// Adds the entry points of `stages` to `descriptors`. Returns the sizes of the stages that no symbol is named for.
fn place_stages<'a>(
    stages: &'a [pal::Stage],
    sections: &[Section<'_>],
    descriptors: &mut Descriptors<'a>,
) -> Vec<Option<WaveSize>> {
    if stages.is_empty() {
        return Vec::new();
    }
    let names: FxHashSet<&str> = sections.iter().flat_map(Section::symbols).map(|symbol| &*symbol.name).collect();
    let mut unplaced = Vec::new();
    for stage in stages {
        match stage.names.iter().find(|name| names.contains(name.as_str())) {
            Some(name) if stage.is_used => _ = descriptors.insert(name.as_bytes(), stage.wave_size),
            Some(name) => _ = descriptors.entry(name.as_bytes()).or_insert(stage.wave_size),
            None => unplaced.extend(stage.is_used.then_some(stage.wave_size)),
        }
    }
    unplaced
}

/// Marks the symbols that have a descriptor as kernels. Returns the wave size of each kernel.
fn mark_kernels(sections: &mut [Section<'_>], descriptors: &Descriptors<'_>) -> Vec<Option<WaveSize>> {
    let mut sizes = Vec::new();
    for symbol in sections.iter_mut().flat_map(|section| &mut section.symbols) {
        if let Some(&size) = descriptors.get(symbol.name.as_bytes()) {
            (symbol.kind, symbol.wave_size) = (SymbolKind::Kernel, size);
        }
        sizes.extend((symbol.kind == SymbolKind::Kernel).then_some(symbol.wave_size));
    }
    sizes
}

/// Sorts the symbols, and gives each the wave size of its kernel, or else the `shared` one.
fn spread_wave_sizes(sections: &mut [Section<'_>], shared: Option<WaveSize>) {
    for section in sections {
        section.symbols.sort_unstable_by(|a, b| (a.address, &a.name).cmp(&(b.address, &b.name)));
        let mut current = shared;
        for aliases in section.symbols.chunk_by_mut(|a, b| a.address == b.address) {
            // A label lies inside the function before it.
            let starts_function = aliases.iter().any(|it| matches!(it.kind, SymbolKind::Function | SymbolKind::Kernel));
            let inherited = if starts_function { shared } else { current };
            // An empty shader has the address of the next.
            let owner = aliases.iter().filter(|symbol| symbol.wave_size.is_some()).max_by_key(|symbol| symbol.size);
            current = owner.and_then(|symbol| symbol.wave_size).or(inherited);
            aliases.iter_mut().for_each(|symbol| symbol.wave_size = current);
        }
    }
}
