//! Reads an ELF file into a module.

use amdgpu_isa::Processor;
use isa_asm::{Group, MAX_CODE_SIZE};
use object::{
    LittleEndian as LE, SectionIndex, SymbolIndex, elf as codes,
    read::elf::{FileHeader, Rela, SectionHeader, SectionTable, Sym, SymbolTable},
};
use rustc_hash::FxHashMap;

use super::{
    Attributes, Header, Module, Place, Relocation, RelocationKind, Section, SectionFlags, SectionKind, Symbol, System,
    VERSIONS, elf, is_debug_section, relocation::RELATIVE64,
};
use crate::object::{
    Error,
    elf::{self as reader, damaged},
};

type File = codes::FileHeader64<LE>;

/// Sections that a linker makes anew, or that name symbols by their indices.
const DERIVED_TYPES: [u32; 12] = [0, 2, 3, 4, 5, 6, 9, 11, 17, 18, 0x6fff_fff6, 0x6fff_4c03];
const DERIVED_NAMES: [&str; 3] = [".got", ".relro_padding", ".eh_frame_hdr"];

/// A relocation, as the file has it.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// The name of the section, or nothing if it lies in none.
    pub(crate) section: String,
    pub(crate) address: u64,
    pub(crate) kind: String,
    pub(crate) symbol: String,
    pub(crate) addend: i64,
}

/// A file's contents as they are. If it is linked, its code and descriptors hold distances that no relocation shows.
pub(crate) struct Parsed {
    pub(crate) module: Module,
    pub(crate) listed: Vec<Listed>,
    pub(super) is_linked: bool,
    /// Whether it had debug information, which the module lacks.
    pub(super) has_debug: bool,
    /// The symbol for each address in the table of addresses.
    pub(super) table: FxHashMap<u64, usize>,
    /// What the module cannot hold.
    pub(super) unsupported: Option<String>,
    /// The addresses and indices of the sections that are loaded, sorted.
    loaded: Vec<(u64, usize)>,
}

struct Reader<'a> {
    file: &'a [u8],
    table: SectionTable<'a, File>,
    /// The module's index for each section of the file.
    numbers: Vec<Option<usize>>,
    parsed: Parsed,
}

fn text(name: &[u8]) -> String {
    String::from_utf8_lossy(name).into_owned()
}

impl Module {
    /// Reads an ELF code object, relocatable or linked. Debug information is left out, since it would not follow any change.
    ///
    /// # Errors
    /// If it is damaged, for an unknown processor, or older than version 4.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        Parsed::new(file, None)?.lift()
    }
}

impl Parsed {
    /// Reads `file`, for `processor` if that is to overrule its header.
    pub(crate) fn new(file: &[u8], processor: Option<Processor>) -> Result<Self, Error> {
        let (id, header) = (reader::target_id(file)?, reader::header(file)?);
        let processor =
            processor.or(id.processor()).ok_or_else(|| Error::Unsupported(format!("the processor {id}")))?;
        let (ident, is_linked) = (header.e_ident(), header.e_type(LE) != codes::ET_REL);
        let system = [System::Hsa, System::Pal, System::Mesa].into_iter().find(|&it| it as u8 == ident.os_abi.0);
        let (system, version) = (system.unwrap_or(System::Unknown), ident.abi_version.saturating_add(2));
        let unsupported =
            (system == System::Hsa && !VERSIONS.contains(&version)).then(|| format!("code object version {version}"));
        // Other systems have one bit for each setting, which is set for "either" too.
        let setting =
            |it: Option<bool>| if system == System::Hsa { it } else { it.xor(Some(false)).filter(|is_on| !is_on) };
        let chip = crate::chip::Chip::of(processor);
        let (xnack, sramecc) =
            (setting(id.xnack).filter(|_| chip.has_xnack()), setting(id.sramecc).filter(|_| chip.has_sramecc()));
        let version = if system == System::Hsa { version } else { *VERSIONS.end() };
        let (sections, symbols, relocations) = Default::default();
        let module =
            Module { header: Header { system, version, processor, xnack, sramecc }, sections, symbols, relocations };
        let (listed, table, loaded) = Default::default();
        let parsed = Self { module, listed, is_linked, has_debug: false, table, unsupported, loaded };
        let mut reader = Reader { file, table: reader::sections(header, file)?, numbers: Vec::new(), parsed };
        reader.sections()?;
        reader.symbols_and_relocations()?;
        Ok(reader.parsed)
    }

    /// The section and the offset of `address` in a linked file. The end of a section counts as a part of it.
    pub(super) fn locate(&self, address: u64) -> Option<(usize, u64)> {
        let &(start, index) = self.loaded[..self.loaded.partition_point(|&(start, _)| start <= address)].last()?;
        (address - start <= self.module.sections[index].size).then_some((index, address - start))
    }
}

impl<'a> Reader<'a> {
    fn name(&self, section: &codes::SectionHeader64<LE>) -> Result<String, Error> {
        self.table.section_name(LE, section).map(text).map_err(damaged)
    }

    fn sections(&mut self) -> Result<(), Error> {
        let mut total = 0_u64;
        for section in self.table.iter() {
            let (name, kind, bits) = (self.name(section)?, section.sh_type(LE), section.sh_flags(LE).0);
            self.parsed.has_debug |= is_debug_section(&name);
            let is_derived =
                DERIVED_TYPES.contains(&kind.0) || self.parsed.is_linked && DERIVED_NAMES.contains(&name.as_str());
            if is_derived || is_debug_section(&name) {
                self.numbers.push(None);
                continue;
            }
            let known = elf::KINDS.iter().find(|row| row.1 == kind);
            let mut flags =
                SectionFlags { kind: known.map_or(SectionKind::Numbered(kind.0), |row| row.0), ..SectionFlags::NONE };
            elf::switches(&mut flags).into_iter().for_each(|(is_on, bit, _)| *is_on = bits & bit != 0);
            // A linker leaves these flags on sections that hold other things too.
            let is_mergeable = bits & codes::SHF_MERGE.0 != 0 && !(self.parsed.is_linked && flags.allocated);
            flags.entry_size =
                Some(section.sh_entsize(LE)).filter(|&size| is_mergeable && (1..=MAX_CODE_SIZE).contains(&size));
            flags.strings &= flags.entry_size.is_some();
            let (address, size, alignment) =
                (section.sh_addr(LE), section.sh_size(LE), section.sh_addralign(LE).max(1));
            let bytes = reader::contents(section, name.as_bytes(), self.file)?;
            total = total.saturating_add(bytes.len() as u64);
            if address.checked_add(size).is_none() || total > self.file.len() as u64 {
                return Err(Error::DamagedElf(format!(
                    "section {name:?} overlaps another, or reaches past the last address"
                )));
            } else if !alignment.is_power_of_two() || alignment.max(size) > MAX_CODE_SIZE {
                self.parsed.unsupported = Some(format!("the size or the alignment of section {name:?}"));
            }
            let sections = &mut self.parsed.module.sections;
            self.parsed.loaded.extend((flags.allocated && size != 0).then_some((address, sections.len())));
            self.numbers.push(Some(sections.len()));
            sections.push(Section { name, flags, group: None, alignment, address, size, bytes: bytes.to_vec() });
        }
        self.parsed.loaded.sort_unstable();
        Ok(())
    }

    /// The module's section for an index of the file.
    fn number(&self, SectionIndex(index): SectionIndex) -> Option<usize> {
        *self.numbers.get(index)?
    }

    /// Reads a symbol, unless it belongs to something that the module lacks.
    fn symbol(&self, table: &SymbolTable<'a, File>, index: SymbolIndex) -> Result<Option<Symbol>, Error> {
        let symbol = table.symbol(index).map_err(damaged)?;
        let (value, kind) = (symbol.st_value(LE), symbol.st_type());
        let place = match (table.symbol_section(LE, symbol, index).map_err(damaged)?, symbol.st_shndx(LE)) {
            _ if kind == codes::STT_FILE => return Ok(None),
            (Some(section), _) => {
                let Some(section) = self.number(section) else { return Ok(None) };
                let start = if self.parsed.is_linked { self.parsed.module.sections[section].address } else { 0 };
                Place::Section { section, offset: value.wrapping_sub(start) }
            }
            (_, codes::SHN_ABS) => Place::Absolute(value),
            (_, codes::SHN_COMMON) => Place::Common { alignment: value.clamp(1, MAX_CODE_SIZE).next_power_of_two() },
            (_, codes::SymbolSection(elf::SHN_LDS)) => {
                Place::Shared { alignment: value.clamp(1, MAX_CODE_SIZE).next_power_of_two() }
            }
            _ => Place::Undefined,
        };
        let name = if kind == codes::STT_SECTION { &[] } else { table.symbol_name(LE, symbol).map_err(damaged)? };
        let attributes = Attributes {
            binding: elf::BINDINGS
                .get(usize::from(symbol.st_bind().0))
                .copied()
                .filter(|_| !name.is_empty())
                .unwrap_or_default(),
            visibility: elf::VISIBILITIES[usize::from(symbol.st_other().0 & 3)],
            kind: elf::TYPES.get(usize::from(kind.0)).copied().unwrap_or_default(),
        };
        Ok(Some(Symbol { name: text(name), place, size: symbol.st_size(LE), attributes }))
    }

    fn symbols_and_relocations(&mut self) -> Result<(), Error> {
        let [all, exported] =
            [codes::SHT_SYMTAB, codes::SHT_DYNSYM].map(|it| self.table.symbols(LE, self.file, it).map_err(damaged));
        let (mut indices, mut globals) = (FxHashMap::default(), FxHashMap::default());
        let tables = [all?, exported?];
        for table in &tables {
            for index in (1..table.len()).map(SymbolIndex) {
                let Some(symbol) = self.symbol(table, index)? else { continue };
                if table.symbol(index).is_ok_and(|it| it.st_type().0 == reader::STT_HSA_KERNEL) {
                    self.parsed.unsupported = Some("a kernel with the header of code object version 2".into());
                }
                let symbols = &mut self.parsed.module.symbols;
                let number = if symbol.is_local() {
                    symbols.len()
                } else {
                    *globals.entry(symbol.name.clone()).or_insert(symbols.len())
                };
                symbols.extend((number == symbols.len()).then_some(symbol));
                indices.insert((table.section(), index), number);
            }
        }
        for section in self.table.iter() {
            let table = &tables[usize::from(section.link(LE) != tables[0].section())];
            if let Some((flags, members)) = section.group(LE, self.file).map_err(damaged)? {
                let signature =
                    table.symbol(SymbolIndex(section.sh_info(LE) as usize)).and_then(|it| table.symbol_name(LE, it));
                let group = Group { name: text(signature.map_err(damaged)?), is_comdat: flags.0 & 1 != 0 };
                for member in members {
                    let Some(member) = self.number(SectionIndex(member.get(LE) as usize)) else { continue };
                    self.parsed.module.sections[member].group = Some(group.clone());
                }
            } else if let Some((relocations, _)) = section.rela(LE, self.file).map_err(damaged)? {
                let is_loaded = section.sh_flags(LE).0 & codes::SHF_ALLOC.0 != 0;
                let home = self.number(SectionIndex(section.sh_info(LE) as usize));
                // Any others of a linked file have been applied.
                for relocation in if self.parsed.is_linked && is_loaded || !self.parsed.is_linked && home.is_some() {
                    relocations
                } else {
                    &[]
                } {
                    let symbol =
                        relocation.symbol(LE, false).and_then(|index| indices.get(&(table.section(), index)).copied());
                    self.relocation(home, relocation, symbol);
                }
            } else if section.sh_type(LE) == codes::SHT_REL
                && self.number(SectionIndex(section.sh_info(LE) as usize)).is_some()
            {
                self.parsed.unsupported = Some("a table of relocations without addends".into());
            }
        }
        Ok(())
    }

    fn relocation(&mut self, home: Option<usize>, raw: &codes::Rela64<LE>, symbol: Option<usize>) {
        let (address, number, addend, parsed) =
            (raw.r_offset(LE), raw.r_type(LE, false).0, raw.r_addend(LE), &mut self.parsed);
        let place = if parsed.is_linked { parsed.locate(address) } else { home.map(|home| (home, address)) };
        let place = place.filter(|&(section, offset)| offset < parsed.module.sections[section].size);
        let kind = RelocationKind::of_number(number);
        let name = |index: usize| match &parsed.module.symbols[index] {
            &Symbol { ref name, place: Place::Section { section, .. }, .. } if name.is_empty() => {
                parsed.module.sections[section].name.clone()
            }
            symbol => symbol.name.clone(),
        };
        let listed = Listed {
            section: place.map_or(String::new(), |(section, _)| parsed.module.sections[section].name.clone()),
            address,
            kind: kind.map_or_else(
                || if number == RELATIVE64 { "R_AMDGPU_RELATIVE64".into() } else { format!("type {number}") },
                |it| it.to_string(),
            ),
            symbol: symbol.map_or(String::new(), name),
            addend,
        };
        let target = match number {
            RELATIVE64 => parsed
                .locate(addend as u64)
                .map(|(section, offset)| (RelocationKind::Abs64, parsed.module.add_label(section, offset), 0)),
            _ => kind.zip(symbol).map(|(kind, symbol)| (kind, symbol, addend)),
        };
        match (place, target) {
            (Some((section, offset)), Some((kind, symbol, addend)))
                if offset + kind.size() as u64 <= parsed.module.sections[section].bytes.len() as u64 =>
            {
                parsed.module.relocations.push(Relocation { section, offset, kind, symbol, addend });
            }
            (None, Some((RelocationKind::Abs64, symbol, 0))) if parsed.is_linked => {
                _ = parsed.table.insert(address, symbol)
            }
            _ if number == 0 => {}
            _ => parsed.unsupported = Some(format!("the relocation at {address:#x} ({})", listed.kind)),
        }
        parsed.listed.push(listed);
    }
}
