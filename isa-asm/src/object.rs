//! What a source assembles to: sections, symbols, and the places that still need a symbol.

use crate::{Mark, Value};

/// What a section holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    /// Code or data: `@progbits`.
    Contents,
    /// Zeros that take no room in a file: `@nobits`.
    Zeros,
    /// Notes for a loader: `@note`.
    Note,
    /// Pointers to the functions that run when a program starts: `@init_array`.
    Initializers,
    /// To those that run before them: `@preinit_array`.
    Preinitializers,
    /// To those that run when it ends: `@fini_array`.
    Finalizers,
    /// Contents whose type is given as a number.
    Numbered(u32),
}

/// The attributes of a section, as `.section` gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectionFlags {
    /// What it holds.
    pub kind: SectionKind,
    /// `a`: it takes memory when the program runs.
    pub allocated: bool,
    /// `w`: the program may change it.
    pub writable: bool,
    /// `x`: it holds code, and is padded with nops.
    pub executable: bool,
    /// `M`: it holds entries of this size, of which a linker may merge equal ones.
    pub entry_size: Option<u64>,
    /// `S`: the entries are the characters of strings.
    pub strings: bool,
    /// `T`: each thread has a copy.
    pub thread_local: bool,
    /// `R`: a linker must keep it.
    pub retained: bool,
    /// `e`: a linker must leave it out.
    pub excluded: bool,
}

impl SectionFlags {
    /// Contents with no flag.
    pub const NONE: Self = Self {
        kind: SectionKind::Contents,
        allocated: false,
        writable: false,
        executable: false,
        entry_size: None,
        strings: false,
        thread_local: false,
        retained: false,
        excluded: false,
    };

    /// The attributes that a section has by its name alone.
    pub(crate) fn usual(name: &str, for_linker: bool) -> Self {
        let allocated = Self { allocated: true, ..Self::NONE };
        let data = Self { writable: true, ..allocated };
        match name.strip_prefix('.').and_then(|name| name.split('.').next()) {
            Some("text" | "init" | "fini") => Self { executable: true, ..allocated },
            Some("data" | "data1" | "sdata") => data,
            Some("bss" | "sbss") => Self { kind: SectionKind::Zeros, ..data },
            Some("tdata") => Self { thread_local: true, ..data },
            Some("tbss") => Self { kind: SectionKind::Zeros, thread_local: true, ..data },
            Some("init_array") => Self { kind: SectionKind::Initializers, ..data },
            Some("preinit_array") => Self { kind: SectionKind::Preinitializers, ..data },
            Some("fini_array") => Self { kind: SectionKind::Finalizers, ..data },
            Some("rodata" | "rodata1") => allocated,
            _ if name.starts_with(".note") => Self { kind: SectionKind::Note, ..Self::NONE },
            Some("comment") => Self::NONE,
            _ if for_linker || name.starts_with(".debug") => Self::NONE,
            // There is no linker script to ask for it, and leaving it out would lose the user's bytes.
            _ => allocated,
        }
    }
}

/// Sections that a linker keeps or drops together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    /// The name of the symbol that identifies it.
    pub name: String,
    /// Whether a linker keeps only the first group of this name.
    pub is_comdat: bool,
}

/// A run of code or data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The name, such as `.text`.
    pub name: String,
    /// The attributes.
    pub flags: SectionFlags,
    /// The group that it belongs to.
    pub group: Option<Group>,
    /// The largest boundary that anything in it asks for.
    pub alignment: u64,
    /// The address of its first byte, or 0 if it is not allocated or the object is relocatable.
    pub address: u64,
    /// The size in bytes.
    pub size: u64,
    /// The contents, which are empty for [`SectionKind::Zeros`].
    pub bytes: Vec<u8>,
}

/// Which other files can name a symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    /// `.local`, or no directive for a symbol that the source defines.
    #[default]
    Local,
    /// `.globl` or `.global`.
    Global,
    /// `.weak`.
    Weak,
}

/// Which other programs and libraries can name a symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// No directive.
    #[default]
    Default,
    /// `.internal`.
    Internal,
    /// `.hidden`.
    Hidden,
    /// `.protected`.
    Protected,
}

/// What `.type` says that a symbol names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SymbolType {
    /// `@notype`, or no directive.
    #[default]
    None,
    /// `@function`.
    Function,
    /// `@object`.
    Object,
}

/// What directives say about a symbol for a linker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// Its binding.
    pub binding: Binding,
    /// Its visibility.
    pub visibility: Visibility,
    /// Its type.
    pub kind: SymbolType,
}

/// A name that the source defines or describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The name. It is empty for a place that a [`Reference`] needs, and that has no name of its own.
    pub name: String,
    /// Its last value, unless the source only describes it.
    pub value: Option<Value>,
    /// The index of the section that it lies in, if its value is an address.
    pub section: Option<usize>,
    /// What `.size` gives it.
    pub size: Option<i64>,
    /// Its alignment, if `.comm` leaves it to a linker to find room for it.
    pub common: Option<u64>,
    /// Whether a directive gives its binding.
    pub is_declared: bool,
    /// What other directives give it.
    pub attributes: Attributes,
}

/// An instruction or an integer that a linker must finish with the address of a symbol.
///
/// The integer is stored as 0. The instruction is assembled as if the operand's value were its own address.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The index of the section.
    pub section: usize,
    /// The offset in the section.
    pub offset: u64,
    /// The size of the instruction or the integer.
    pub size: u64,
    /// Whether it is an instruction.
    pub is_instruction: bool,
    /// The index of the symbol.
    pub symbol: usize,
    /// What follows the name and an `@`, such as `got`.
    pub specifier: Option<String>,
    /// What is added to the symbol.
    pub addend: i64,
    /// Whether the address at `offset` is subtracted.
    pub is_relative: bool,
    /// The expression in the source.
    pub mark: Mark,
}

/// An assembled source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// `.text`, and then the others in the order in which the source names them.
    pub sections: Vec<Section>,
    /// The symbols in the order of the source. Local names that start with `.L` are here only if a reference needs them,
    /// and the dialect's own only if the source assigns to them.
    pub symbols: Vec<Symbol>,
    /// Empty, unless the object is [relocatable](crate::Options::relocatable).
    pub references: Vec<Reference>,
}

impl Object {
    /// The symbol called `name`.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The program as it lies in memory, from its first byte of contents to its last, with zeros between sections.
    pub fn into_image(mut self) -> Vec<u8> {
        self.sections.retain(|section| section.flags.allocated && !section.bytes.is_empty());
        self.sections.sort_by_key(|section| section.address);
        let mut sections = self.sections.into_iter();
        let Some(Section { address: start, bytes: mut image, .. }) = sections.next() else { return Vec::new() };
        for section in sections {
            image.resize((section.address - start) as usize, 0);
            image.extend_from_slice(&section.bytes);
        }
        image
    }
}
