//! Links modules into a shared object that ROCm can load, laid out as `ld.lld -shared` does.

mod dynamic;
mod layout;
mod merge;

use object::elf as codes;

use super::{
    Binding, Header, Module, Place, Relocation, RelocationKind, Symbol, Visibility,
    elf::{self, Entry},
};
use crate::kernel::ENTRY_ALIGNMENT;
use dynamic::Dynamic;
use layout::Layout;
use merge::Merged;

/// What becomes of a symbol that is used, and that no module defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// It is an error, unless the symbol is weak.
    Refuse,
    /// The loader must find it, where it can be asked to.
    LeaveToLoader,
}

/// Why modules cannot be linked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkCause {
    /// The list of modules is empty.
    #[error("there is nothing to link")]
    Empty,
    /// A module is for another target or version than those before it.
    #[error("it is for {} version {}, and the inputs before it for {} version {}", .0, .0.version, .1, .1.version)]
    OtherTarget(Header, Header),
    /// No module defines the symbol.
    #[error("`{0}` is not defined in any input")]
    Undefined(String),
    /// Two do.
    #[error("`{0}` is already defined in an earlier input")]
    Duplicate(String),
    /// Only the loader knows the value, and it cannot store it there.
    #[error(
        "{1} for `{0}` depends on where the object is loaded; use `@rel32`, `@gotpcrel32`, or `.quad` in a writable section"
    )]
    NotLoadable(String, RelocationKind),
    /// The value does not fit its field.
    #[error("`{0}` is out of reach of {1}")]
    OutOfReach(String, RelocationKind),
    /// The symbol comes from `.amdgpu_lds`.
    #[error("`{0}` lies in the local data share, which ROCm's loader does not lay out; give it an offset with `.set`")]
    Shared(String),
    /// A kernel or its descriptor does not lie where the hardware needs it.
    #[error("`{0}` is misaligned: a kernel needs `.p2align 8`, and its descriptor `.p2align 6`")]
    Misaligned(String),
    /// A section has thread-local data.
    #[error("section {0} is thread-local, which GPUs do not support")]
    ThreadLocal(String),
    /// The sections are larger than [`MAX_CODE_SIZE`](crate::asm::MAX_CODE_SIZE) together.
    #[error("the linked object would be larger than {} bytes", isa_asm::MAX_CODE_SIZE)]
    TooLarge,
}

impl LinkCause {
    pub(crate) fn symbol(&self) -> Option<&str> {
        let (Self::Undefined(name) | Self::Shared(name) | Self::NotLoadable(name, _) | Self::OutOfReach(name, _)) =
            self
        else {
            return None;
        };
        Some(name)
    }
}

/// A [`LinkCause`] with its place. [`asm::locate`](crate::asm::locate) finds that in the source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.as_ref().map_or(String::new(), |(section, offset)| format!("{section}+{offset:#x}: ")))]
#[non_exhaustive]
pub struct LinkError {
    /// The index of the module.
    pub input: usize,
    /// The section and the offset of the relocation there, if one is to blame.
    pub place: Option<(String, u64)>,
    /// What is wrong.
    pub cause: LinkCause,
}

impl LinkError {
    fn new(input: usize, cause: LinkCause) -> Box<Self> {
        Box::new(Self { input, place: None, cause })
    }
}

type Outcome<T> = Result<T, Box<LinkError>>;

/// Links `modules` into a loadable code object.
///
/// # Errors
/// The first reason why they do not make one.
pub fn link(modules: &[Module], undefined: Undefined) -> Result<Vec<u8>, Box<LinkError>> {
    let mut merged = Merged::new(modules)?;
    for index in 0..merged.module.relocations.len() {
        merged.check(index, undefined)?;
    }
    merged.check_kernels()?;
    let dynamic = Dynamic::new(&merged.module);
    let mut layout = Layout::new(&mut merged.module, &dynamic)?;
    let module = &merged.module;
    for (index, relocation @ &Relocation { section, offset, kind, symbol, addend }) in
        module.relocations.iter().enumerate()
    {
        let address = match dynamic.slot(symbol).filter(|_| kind.uses_table()) {
            Some(slot) => layout.table_address() + slot,
            None if dynamic::is_left_to_loader(module, relocation) => continue,
            None => layout.address(&module.symbols[symbol]),
        };
        let (place, bytes) = layout.field(section, offset);
        if !kind.store(address.wrapping_add_signed(addend), place, bytes) {
            return Err(merged.blame(index, |name| LinkCause::OutOfReach(name, kind)));
        }
    }
    dynamic.fill(module, &mut layout);
    let mut own = Entry::start_of("_DYNAMIC", codes::STT_NOTYPE, layout.number(layout::Part::Dynamic));
    (own.symbol.st_value, own.symbol.st_other.0) = (layout.start(layout::Part::Dynamic), codes::STV_HIDDEN.0);
    let listed = |is_local| module.symbols.iter().filter(move |it| !it.is_temporary() && it.is_local() == is_local);
    let entries = |is_local| listed(is_local).map(|symbol| layout.entry(symbol));
    let symbols: Vec<_> = entries(true).chain([own]).chain(entries(false)).collect();
    Ok(elf::file(&module.header.to_elf(codes::ET_DYN), &layout.segments, layout.outputs, &symbols))
}

impl Merged<'_> {
    fn blame(&self, relocation: usize, cause: impl FnOnce(String) -> LinkCause) -> Box<LinkError> {
        let (input, original) = self.origins[relocation];
        let module = &self.inputs[input];
        let place = Some((module.sections[original.section].name.clone(), original.offset));
        Box::new(LinkError { input, place, cause: cause(module.symbols[original.symbol].name.clone()) })
    }

    /// Checks that the linker or the loader can apply a relocation.
    fn check(&self, index: usize, undefined: Undefined) -> Outcome<()> {
        let Relocation { section, kind, symbol, .. } = self.module.relocations[index];
        let (symbol, flags) = (&self.module.symbols[symbol], self.module.sections[section].flags);
        let can_wait = kind.uses_table() || kind == RelocationKind::Abs64 && flags.writable;
        let is_awaited = can_wait && symbol.is_preemptible() && undefined == Undefined::LeaveToLoader;
        let is_optional = symbol.attributes.binding == Binding::Weak && (can_wait || kind.is_absolute());
        match symbol.place {
            Place::Shared { .. } => Err(self.blame(index, LinkCause::Shared)),
            Place::Undefined if !is_awaited && !is_optional => Err(self.blame(index, LinkCause::Undefined)),
            Place::Section { .. } if kind.is_absolute() && flags.allocated && !can_wait => {
                Err(self.blame(index, |name| LinkCause::NotLoadable(name, kind)))
            }
            _ => Ok(()),
        }
    }

    fn check_kernels(&self) -> Outcome<()> {
        let module = &self.module;
        for (descriptor, entry) in module.descriptors() {
            for (symbol, boundary) in entry.map(|entry| (entry, ENTRY_ALIGNMENT)).into_iter().chain([(descriptor, 64)])
            {
                let Symbol { name, .. } = &module.symbols[symbol];
                if module.symbols[symbol].location().is_some_and(|(_, offset)| !offset.is_multiple_of(boundary)) {
                    return Err(LinkError::new(self.definers[symbol], LinkCause::Misaligned(name.clone())));
                }
            }
        }
        Ok(())
    }
}

/// The visibility that a symbol has if one module gives it `a` and another `b`.
fn narrower(a: Visibility, b: Visibility) -> Visibility {
    std::cmp::min_by_key(a, b, |&it| elf::number(&elf::VISIBILITIES, it).wrapping_sub(1))
}
