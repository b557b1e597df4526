//! Joins modules into one: their sections by name, and their symbols by binding.

use isa_asm::MAX_CODE_SIZE;
use rustc_hash::FxHashMap;

use super::{LinkCause, LinkError, Outcome, narrower};
use crate::{
    kernel::{Descriptor, ENTRY_ALIGNMENT},
    module::{Binding, Header, Module, Place, Relocation, Section, SectionFlags, SectionKind, Symbol, Visibility},
};

/// A section whose name is one of these and a dot and more is a part of that one.
const FAMILIES: [&str; 9] = [
    ".text",
    ".rodata",
    ".data.rel.ro",
    ".data",
    ".bss.rel.ro",
    ".bss",
    ".init_array",
    ".fini_array",
    ".preinit_array",
];

pub(super) struct Merged<'a> {
    pub(super) inputs: &'a [Module],
    pub(super) module: Module,
    /// For each relocation, its input and what it is there.
    pub(super) origins: Vec<(usize, Relocation)>,
    /// For each symbol, the input that it comes from.
    pub(super) definers: Vec<usize>,
    sections: FxHashMap<&'a str, usize>,
    globals: FxHashMap<&'a str, usize>,
    size: u64,
}

/// The section and the offset that an input's section goes to, unless it is dropped.
type Destination = Option<(usize, u64)>;

fn shared_header(inputs: &[Module]) -> Outcome<Header> {
    let first = inputs.first().ok_or_else(|| LinkError::new(0, LinkCause::Empty))?.header;
    inputs.iter().enumerate().try_fold(first, |all, (input, &Module { header, .. })| {
        match (header.system, header.version) == (all.system, all.version)
            && header.target_id().matches(all.target_id())
        {
            true => Ok(Header { xnack: all.xnack.or(header.xnack), sramecc: all.sramecc.or(header.sramecc), ..all }),
            false => Err(LinkError::new(input, LinkCause::OtherTarget(header, all))),
        }
    })
}

/// Constructors and destructors run in the order of the numbers that end their sections' names.
fn priority(section: &Section) -> u32 {
    let is_ordered = matches!(section.flags.kind, SectionKind::Initializers | SectionKind::Finalizers);
    section.name.rsplit('.').next().filter(|_| is_ordered).and_then(|it| it.parse().ok()).unwrap_or(u32::MAX)
}

/// Which of two definitions wins.
fn strength(symbol: &Symbol) -> u8 {
    match (symbol.place, symbol.attributes.binding) {
        (Place::Undefined, Binding::Weak) => 0,
        (Place::Undefined, _) => 1,
        (_, Binding::Weak) => 2,
        (Place::Common { .. } | Place::Shared { .. }, _) => 3,
        _ => 4,
    }
}

impl<'a> Merged<'a> {
    pub(super) fn new(inputs: &'a [Module]) -> Outcome<Self> {
        let module = Module {
            header: shared_header(inputs)?,
            sections: Vec::new(),
            symbols: Vec::new(),
            relocations: Vec::new(),
        };
        let (origins, definers, sections, globals) = Default::default();
        let mut merged = Self { inputs, module, origins, definers, sections, globals, size: 0 };
        let destinations = merged.join_sections()?;
        for (input, (module, destinations)) in inputs.iter().zip(&destinations).enumerate() {
            let symbols = module.symbols.iter().map(|symbol| merged.add_symbol(input, symbol, destinations));
            let symbols = symbols.collect::<Outcome<Vec<_>>>()?;
            for &original in &module.relocations {
                let Some((section, start)) = destinations[original.section] else { continue };
                let (offset, symbol) = (start + original.offset, symbols[original.symbol]);
                merged.module.relocations.push(Relocation { section, offset, symbol, ..original });
                merged.origins.push((input, original));
            }
        }
        merged.settle_symbols()?;
        Ok(merged)
    }

    fn join_sections(&mut self) -> Outcome<Vec<Vec<Destination>>> {
        let (mut owners, mut kept) = (FxHashMap::default(), Vec::new());
        for (input, module) in self.inputs.iter().enumerate() {
            for (index, section) in module.sections.iter().enumerate() {
                let group = section.group.as_ref().filter(|group| group.is_comdat);
                let is_repeated = group.is_some_and(|group| *owners.entry(&group.name).or_insert(input) != input);
                if !is_repeated && !section.flags.excluded && section.name != ".note.GNU-stack" {
                    kept.push((input, index, section));
                }
            }
        }
        kept.sort_by_key(|(.., section)| priority(section));
        let mut destinations: Vec<_> = self.inputs.iter().map(|module| vec![None; module.sections.len()]).collect();
        for (input, index, section) in kept {
            let is_part = |family: &&str| {
                section.name.strip_prefix(family).is_some_and(|it| it.is_empty() || it.starts_with('.'))
            };
            let name = FAMILIES.into_iter().find(is_part).unwrap_or(&section.name);
            destinations[input][index] = Some(self.append(input, name, section)?);
        }
        Ok(destinations)
    }

    /// Appends `part` to the section called `name`.
    fn append(&mut self, input: usize, name: &'a str, part: &Section) -> Outcome<(usize, u64)> {
        if part.flags.thread_local && part.size != 0 {
            return Err(LinkError::new(input, LinkCause::ThreadLocal(part.name.clone())));
        }
        let sections = &mut self.module.sections;
        let index = *self.sections.entry(name).or_insert_with(|| {
            sections.push(Section {
                name: name.into(),
                group: None,
                alignment: 1,
                address: 0,
                size: 0,
                bytes: Vec::new(),
                ..*part
            });
            sections.len() - 1
        });
        let (whole, alignment) = (&mut sections[index], part.alignment.max(if part.flags.executable { 4 } else { 1 }));
        let start = whole.size.next_multiple_of(alignment.min(2 * MAX_CODE_SIZE));
        self.size = self.size.saturating_add(start - whole.size).saturating_add(part.size);
        if self.size.max(alignment) > MAX_CODE_SIZE {
            return Err(LinkError::new(input, LinkCause::TooLarge));
        }
        let (old, new) = (whole.flags, part.flags);
        let is_alike = (old.entry_size, old.strings) == (new.entry_size, new.strings);
        whole.flags = SectionFlags {
            kind: if old.kind == new.kind { old.kind } else { SectionKind::Contents },
            allocated: old.allocated || new.allocated,
            writable: old.writable || new.writable,
            executable: old.executable || new.executable,
            entry_size: old.entry_size.filter(|_| is_alike),
            strings: old.strings && is_alike,
            ..SectionFlags::NONE
        };
        (whole.size, whole.alignment) = (start + part.size, whole.alignment.max(alignment));
        if whole.flags.kind != SectionKind::Zeros {
            whole.bytes.resize(start as usize, 0);
            whole.bytes.extend_from_slice(&part.bytes);
            whole.bytes.resize(whole.size as usize, 0);
        }
        Ok((index, start))
    }

    fn add_symbol(&mut self, input: usize, original: &'a Symbol, destinations: &[Destination]) -> Outcome<usize> {
        let (mut new, symbols) = (original.clone(), &mut self.module.symbols);
        if let Some((section, offset)) = original.location() {
            let moved = |(section, start): (usize, u64)| Place::Section { section, offset: start.wrapping_add(offset) };
            new.place = destinations[section].map_or(Place::Undefined, moved);
            if new.place == Place::Undefined && new.is_local() {
                new.name.clear();
            }
        }
        let index =
            if new.is_local() { symbols.len() } else { *self.globals.entry(&original.name).or_insert(symbols.len()) };
        let Some(old) = symbols.get_mut(index) else {
            symbols.push(new);
            self.definers.push(input);
            return Ok(index);
        };
        let visibility = narrower(old.attributes.visibility, new.attributes.visibility);
        match (old.place, new.place) {
            (Place::Common { alignment }, Place::Common { alignment: other }) => {
                (old.place, old.size) = (Place::Common { alignment: other.max(alignment) }, old.size.max(new.size));
            }
            (Place::Absolute(a), Place::Absolute(b)) if a == b => {}
            _ if strength(old).min(strength(&new)) == 4 => {
                return Err(LinkError::new(input, LinkCause::Duplicate(new.name)));
            }
            _ if strength(&new) > strength(old) => (*old, self.definers[index]) = (new, input),
            _ => {}
        }
        old.attributes.visibility = visibility;
        Ok(index)
    }

    /// Finds room for the common symbols, makes the hidden ones local, and aligns the sections that kernels need.
    fn settle_symbols(&mut self) -> Outcome<()> {
        for index in 0..self.module.symbols.len() {
            if let Symbol { place: Place::Common { alignment }, size, .. } = self.module.symbols[index] {
                let flags =
                    SectionFlags { kind: SectionKind::Zeros, allocated: true, writable: true, ..SectionFlags::NONE };
                let zeros =
                    Section { name: String::new(), flags, group: None, alignment, address: 0, size, bytes: Vec::new() };
                let (section, offset) = self.append(self.definers[index], ".bss", &zeros)?;
                self.module.symbols[index].place = Place::Section { section, offset };
            }
            let Symbol { place, attributes, .. } = &mut self.module.symbols[index];
            if matches!(attributes.visibility, Visibility::Hidden | Visibility::Internal) && *place != Place::Undefined
            {
                attributes.binding = Binding::Local;
            }
        }
        for (descriptor, entry) in self.module.descriptors() {
            for (symbol, boundary) in [(Some(descriptor), Descriptor::SIZE as u64), (entry, ENTRY_ALIGNMENT)] {
                if let Some((section, _)) = symbol.and_then(|symbol| self.module.symbols[symbol].location()) {
                    self.module.sections[section].alignment = self.module.sections[section].alignment.max(boundary);
                }
            }
        }
        Ok(())
    }
}
