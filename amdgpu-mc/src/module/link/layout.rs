//! The order and the addresses of a linked object's sections, and its segments.

use std::{mem, ops::Range};

use isa_asm::MAX_CODE_SIZE;
use object::{elf as codes, write::elf::ProgramHeader};

use super::{LinkCause, LinkError, Outcome, dynamic::Dynamic};
use crate::module::{
    Module, Place, Section, SectionKind, Symbol,
    elf::{self, Entry, Output},
};

const PAGE_SIZE: u64 = 4096;

/// What a section of the file is, in the order of the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Notes,
    Symbols,
    GnuHash,
    Hash,
    Names,
    Relocations,
    Constants,
    Code,
    WritableCode,
    /// From here to `Padding`, only the loader writes.
    Pointers,
    Dynamic,
    Table,
    Padding,
    Data,
    Zeros,
    Unloaded,
}

impl Part {
    fn of(section: &Section) -> Self {
        let flags = section.flags;
        match flags.kind {
            _ if !flags.allocated => Self::Unloaded,
            _ if flags.executable && flags.writable => Self::WritableCode,
            _ if flags.executable => Self::Code,
            SectionKind::Note if !flags.writable => Self::Notes,
            _ if !flags.writable => Self::Constants,
            SectionKind::Zeros => Self::Zeros,
            SectionKind::Initializers | SectionKind::Preinitializers | SectionKind::Finalizers => Self::Pointers,
            _ if section.name == ".data.rel.ro" => Self::Pointers,
            _ => Self::Data,
        }
    }

    /// The first part of its segment, and the segment's permissions.
    fn segment(self) -> (Self, u32) {
        let (read, write, run) = (codes::PF_R.0, codes::PF_W.0, codes::PF_X.0);
        match self {
            _ if self <= Self::Constants => (Self::Notes, read),
            Self::Code => (self, read | run),
            Self::WritableCode => (self, read | write | run),
            _ if self <= Self::Padding => (Self::Pointers, read | write),
            _ => (Self::Data, read | write),
        }
    }
}

pub(super) struct Layout {
    pub(super) outputs: Vec<Output<'static>>,
    pub(super) segments: Vec<ProgramHeader>,
    parts: Vec<Part>,
    /// For each section of the module, its index in `outputs`.
    indices: Vec<usize>,
}

/// The segment over `outputs`, which are not empty.
fn segment(p_type: codes::ProgramType, flags: u32, p_align: u64, outputs: &[Output<'_>]) -> ProgramHeader {
    let (p_offset, p_vaddr) = (outputs[0].header.sh_offset, outputs[0].header.sh_addr);
    let size = |last: Option<&Output<'_>>| last.map_or(0, |last| last.header.sh_addr + last.header.sh_size - p_vaddr);
    let (p_filesz, p_memsz) =
        (size(outputs.iter().rfind(|it| it.header.sh_type != codes::SHT_NOBITS)), size(outputs.last()));
    ProgramHeader {
        p_type,
        p_flags: codes::ProgramFlags(flags),
        p_offset,
        p_vaddr,
        p_paddr: p_vaddr,
        p_filesz,
        p_memsz,
        p_align,
    }
}

impl Layout {
    /// Takes the bytes of `module`'s sections, and makes room for what `dynamic` needs.
    pub(super) fn new(module: &mut Module, dynamic: &Dynamic) -> Outcome<Self> {
        let mut all: Vec<_> = dynamic.blanks(module).into_iter().map(|(part, output)| (part, None, output)).collect();
        for (index, section) in module.sections.iter_mut().enumerate() {
            let (header, bytes) = (elf::section_header(section), mem::take(&mut section.bytes).into());
            all.push((Part::of(section), Some(index), Output { name: section.name.clone().into(), header, bytes }));
        }
        all.sort_by_key(|(part, ..)| *part);
        let mut layout = Self {
            outputs: Vec::new(),
            segments: Vec::new(),
            parts: Vec::new(),
            indices: vec![0; module.sections.len()],
        };
        for (part, section, output) in all {
            section.into_iter().for_each(|section| layout.indices[section] = layout.outputs.len());
            layout.parts.push(part);
            layout.outputs.push(output);
        }
        // The number of segments does not depend on the addresses.
        layout.place(elf::headers_size(layout.segments().len()))?;
        layout.segments = layout.segments();
        Ok(layout)
    }

    /// The ranges of `outputs` that are loaded together.
    fn loads(&self) -> Vec<Range<usize>> {
        let loaded = &self.parts[..self.index(Part::Unloaded)];
        let runs = loaded.chunk_by(|a, b| a.segment() == b.segment());
        runs.scan(0, |end, run| Some(mem::replace(end, *end + run.len())..*end)).collect()
    }

    fn alignment(outputs: &[Output<'_>]) -> u64 {
        outputs.iter().map(|output| output.header.sh_addralign).fold(PAGE_SIZE, u64::max)
    }

    fn place(&mut self, start: u64) -> Outcome<()> {
        let (mut address, mut offset) = (start, start);
        for load in self.loads() {
            let (alignment, mut shift) = (Self::alignment(&self.outputs[load.clone()]), (load.start == 0).then_some(0));
            // A segment gets pages of its own, and shares those of the file with its neighbours.
            address +=
                if load.start == 0 { 0 } else { address.next_multiple_of(PAGE_SIZE) - address + address % PAGE_SIZE };
            for (part, Output { header, .. }) in self.parts[load.clone()].iter().zip(&mut self.outputs[load]) {
                address = address.next_multiple_of(header.sh_addralign.max(1));
                let shift = *shift.get_or_insert((address - offset) / alignment * alignment);
                let is_stored = header.sh_type != codes::SHT_NOBITS;
                (header.sh_addr, header.sh_offset) = (address, address - shift);
                address += header.sh_size;
                offset = if is_stored { address - shift } else { offset };
                if *part == Part::Padding {
                    header.sh_size = address.next_multiple_of(PAGE_SIZE) - address;
                }
                if address > 2 * MAX_CODE_SIZE {
                    return Err(LinkError::new(0, LinkCause::TooLarge));
                }
            }
        }
        Ok(())
    }

    fn segments(&self) -> Vec<ProgramHeader> {
        let (read, write) = (codes::PF_R.0, codes::PF_W.0);
        let of = |first, last| &self.outputs[self.index(first)..self.parts.partition_point(|&part| part <= last)];
        let loads =
            self.loads().into_iter().filter(|load| self.outputs[load.clone()].iter().any(|it| it.header.sh_size != 0));
        let load = |load: Range<usize>| {
            let outputs = &self.outputs[load.clone()];
            segment(codes::PT_LOAD, self.parts[load.start].segment().1, Self::alignment(outputs), outputs)
        };
        let blank = |p_type, flags, start, size, p_align| ProgramHeader {
            p_type,
            p_flags: codes::ProgramFlags(flags),
            p_offset: start,
            p_vaddr: start,
            p_paddr: start,
            p_filesz: size,
            p_memsz: size,
            p_align,
        };
        let mut segments: Vec<_> = loads.map(load).collect();
        // The first also holds the headers.
        segments[0] = blank(codes::PT_LOAD, read, 0, segments[0].p_offset + segments[0].p_memsz, segments[0].p_align);
        segments.push(segment(codes::PT_DYNAMIC, read | write, 8, of(Part::Dynamic, Part::Dynamic)));
        segments.push(segment(codes::PT_GNU_RELRO, read, 1, of(Part::Pointers, Part::Padding)));
        segments.push(blank(codes::PT_GNU_STACK, read | write, 0, 0, 0));
        for notes in of(Part::Notes, Part::Notes).chunk_by(|a, b| a.header.sh_addralign == b.header.sh_addralign) {
            segments.push(segment(codes::PT_NOTE, read, notes[0].header.sh_addralign, notes));
        }
        let (start, end) = (elf::headers_size(0), elf::headers_size(segments.len() + 1));
        segments.insert(0, blank(codes::PT_PHDR, read, start, end - start, 8));
        segments
    }

    fn index(&self, part: Part) -> usize {
        self.parts.partition_point(|&other| other < part)
    }

    /// The file's index of one of the linker's own sections.
    pub(super) fn number(&self, part: Part) -> u32 {
        self.index(part) as u32 + 1
    }

    pub(super) fn start(&self, part: Part) -> u64 {
        self.outputs[self.index(part)].header.sh_addr
    }

    pub(super) fn table_address(&self) -> u64 {
        self.start(Part::Table)
    }

    /// One of the linker's own sections, if the object has it.
    pub(super) fn own(&mut self, part: Part) -> Option<&mut Output<'static>> {
        let index = self.index(part);
        self.outputs.get_mut(index).filter(|_| self.parts[index] == part)
    }

    /// The file's index of a section of the module, and the address of an offset there.
    pub(super) fn locate(&self, section: usize, offset: u64) -> (u32, u64) {
        (self.indices[section] as u32 + 1, self.outputs[self.indices[section]].header.sh_addr.wrapping_add(offset))
    }

    pub(super) fn entry<'a>(&self, symbol: &'a Symbol) -> Entry<'a> {
        let mut entry = Entry::new(symbol, |section, offset| self.locate(section, offset));
        if let Place::Shared { .. } = symbol.place {
            (entry.symbol.st_shndx, entry.symbol.st_value) = (codes::SHN_UNDEF, 0);
        }
        entry
    }

    pub(super) fn address(&self, symbol: &Symbol) -> u64 {
        self.entry(symbol).symbol.st_value
    }

    /// The address of an offset in a section of the module, and the bytes from there on.
    pub(super) fn field(&mut self, section: usize, offset: u64) -> (u64, &mut [u8]) {
        (self.locate(section, offset).1, &mut self.outputs[self.indices[section]].bytes.to_mut()[offset as usize..])
    }
}
