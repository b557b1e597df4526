//! Whole code objects in memory: read, changed, linked and written.
//!
//! A [`Module`] comes from [source](crate::asm::assemble_module) or from an [ELF file](Module::read). Every address in it is
//! a symbol or a relocation, even if the file was linked, so its code can move.
//!
//! ```
//! use amdgpu_mc::module::{Code, Edits, Module, Undefined, link};
//!
//! # let file = include_bytes!("../../tests/fixtures/waves.hsaco");
//! let mut module = Module::read(file)?;
//! let mut edits = Edits::default();
//! for kernel in module.kernels() {
//!     let code = Code::assemble(&kernel.target, "v_mov_b32 v40, 0")?;
//!     edits.insert_before(kernel.section, kernel.code.start, code);
//!     let mut registers = module.registers(&kernel);
//!     registers.vgprs = registers.vgprs.max(41);
//!     module.reserve(&kernel.name, registers)?;
//! }
//! module.apply(&edits)?;
//! let changed = link(&[module], Undefined::Refuse)?;
//! assert_eq!(Module::read(&changed)?.kernels()[0].descriptor.vgprs(), 48);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod code;
mod edit;
mod elf;
mod header;
mod kernels;
mod lift;
mod link;
mod pc;
mod read;
mod relocation;
mod source;
mod write;

pub use edit::{Code, EditError, Edits};
pub use header::{Header, System, VERSIONS};
pub use isa_asm::{Attributes, Binding, Section, SectionFlags, SectionKind, SymbolType, Visibility};
pub use kernels::Kernel;
pub use link::{LinkCause, LinkError, Undefined, link};
pub(crate) use read::{Listed, Parsed};
pub use relocation::{Relocation, RelocationKind};
pub use source::Source;

/// The contents of a code object.
///
/// Its methods expect each index in it to be valid, and each relocation to lie inside its section's bytes. A section's
/// address only tells where it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Module {
    /// What it is for.
    pub header: Header,
    /// Its code, data and notes.
    pub sections: Vec<Section>,
    /// Its symbols.
    pub symbols: Vec<Symbol>,
    /// The places that need the address of a symbol.
    pub relocations: Vec<Relocation>,
}

/// A name for something, or a nameless place that a relocation needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name, which may be empty if the symbol is local.
    pub name: String,
    /// Where it is.
    pub place: Place,
    /// The size in bytes, or 0.
    pub size: u64,
    /// Its binding, visibility and type.
    pub attributes: Attributes,
}

/// Where a symbol is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In another file.
    Undefined,
    /// Nowhere: it is this number.
    Absolute(u64),
    /// In a section.
    Section {
        /// The index of the section.
        section: usize,
        /// The offset there.
        offset: u64,
    },
    /// In zeros that the linker provides.
    Common {
        /// The boundary that it needs.
        alignment: u64,
    },
    /// In the local data share, where the loader of Mesa or PAL places it.
    Shared {
        /// The boundary that it needs.
        alignment: u64,
    },
}

impl Symbol {
    fn is_local(&self) -> bool {
        self.attributes.binding == Binding::Local
    }

    /// Whether the loader looks it up by name, so that another file could provide it.
    fn is_preemptible(&self) -> bool {
        !self.is_local() && self.attributes.visibility == Visibility::Default
    }

    /// Whether a symbol table leaves it out, if it can.
    fn is_temporary(&self) -> bool {
        self.is_local() && (self.name.is_empty() || self.name.starts_with(".L"))
    }

    fn location(&self) -> Option<(usize, u64)> {
        if let Place::Section { section, offset } = self.place { Some((section, offset)) } else { None }
    }
}

pub(crate) fn is_debug_section(name: &str) -> bool {
    name.starts_with(".debug_") || name == ".eh_frame"
}

impl Module {
    /// Adds a nameless symbol, and returns its index.
    fn add_label(&mut self, section: usize, offset: u64) -> usize {
        let place = Place::Section { section, offset };
        self.symbols.push(Symbol { name: String::new(), place, size: 0, attributes: Attributes::default() });
        self.symbols.len() - 1
    }

    /// Drops the other sections, with their relocations. Their symbols become nameless zeros.
    pub(crate) fn retain_sections(&mut self, keeps: impl Fn(&Section) -> bool) {
        let mut kept = 0..;
        let numbers: Vec<_> =
            self.sections.iter().map(|section| keeps(section).then(|| kept.next()).flatten()).collect();
        self.sections.retain(keeps);
        self.relocations.retain_mut(|it| numbers[it.section].map(|number| it.section = number).is_some());
        for symbol in &mut self.symbols {
            let Some((section, offset)) = symbol.location() else { continue };
            match numbers[section] {
                Some(section) => symbol.place = Place::Section { section, offset },
                None => {
                    *symbol = Symbol {
                        name: String::new(),
                        place: Place::Absolute(0),
                        size: 0,
                        attributes: Attributes::default(),
                    }
                }
            }
        }
    }
}
