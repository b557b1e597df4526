//! What a source assembles to: sections, symbols, and the places that still need a symbol.

use crate::Value;

/// What a section holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SectionKind {
    /// Code or data: `@progbits`.
    Contents,
    /// Zeros that take no room in a file: `@nobits`.
    Zeros,
    /// Notes for a loader: `@note`.
    Note,
}

/// The attributes of a section, as `.section` gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
}

impl SectionFlags {
    pub(crate) const NONE: Self = Self {
        kind: SectionKind::Contents,
        allocated: false,
        writable: false,
        executable: false,
        entry_size: None,
        strings: false,
    };

    /// The attributes that a section has by its name alone.
    pub(crate) fn usual(name: &str, for_linker: bool) -> Self {
        let allocated = Self { allocated: true, ..Self::NONE };
        match name.strip_prefix('.').and_then(|name| name.split('.').next()) {
            Some("text" | "init" | "fini") => Self { executable: true, ..allocated },
            Some("data" | "data1" | "sdata") => Self { writable: true, ..allocated },
            Some("bss" | "sbss") => Self { kind: SectionKind::Zeros, writable: true, ..allocated },
            Some("rodata" | "rodata1") => allocated,
            Some("note") => Self { kind: SectionKind::Note, ..Self::NONE },
            Some("comment") => Self::NONE,
            _ if for_linker || name.starts_with(".debug") => Self::NONE,
            // There is no linker script to ask for it, and leaving it out would lose the user's bytes.
            _ => allocated,
        }
    }
}

/// A run of code or data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The name, such as `.text`.
    pub name: String,
    /// The attributes.
    pub flags: SectionFlags,
    /// The largest boundary that anything in it asks for.
    pub alignment: u64,
    /// The address of its first byte, or 0 if it is not allocated.
    pub address: u64,
    /// The size in bytes.
    pub size: u64,
    /// The contents, which are empty for [`SectionKind::Zeros`].
    pub bytes: Vec<u8>,
}

/// Which other files can name a symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    /// `.local`, or no directive.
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
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// The name.
    pub name: String,
    /// Its last value, unless the source only describes it.
    pub value: Option<Value>,
    /// The index of the section that it lies in, if its value is an address.
    pub section: Option<usize>,
    /// What `.size` gives it.
    pub size: Option<i64>,
    /// What other directives give it.
    pub attributes: Attributes,
}

/// An instruction or a value that names symbols which the source does not define. Its bytes are as if they were 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unresolved {
    /// The index of the section.
    pub section: usize,
    /// The offset in the section.
    pub offset: u64,
    /// The size of the instruction or the value.
    pub size: u64,
    /// Whether it is an instruction.
    pub is_instruction: bool,
    /// The names as they are written, with any suffix such as `@got`.
    pub names: Vec<String>,
}

/// An assembled source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// `.text`, and then the others in the order in which the source names them.
    pub sections: Vec<Section>,
    /// The symbols in the order of the source, without numeric labels and names that start with `.L`.
    pub symbols: Vec<Symbol>,
    /// Empty, unless [`Options::keep_unresolved`](crate::Options::keep_unresolved) is set.
    pub unresolved: Vec<Unresolved>,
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
