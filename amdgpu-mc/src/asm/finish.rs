//! Completes an assembled source: its relocations, descriptors and notes.

use std::mem;

use amdgpu_isa::Feature;
use isa_asm::{Culprit, Finish, Mark, Object, Section, SectionFlags, SectionKind, SymbolType};

use super::{
    checks::{self, Described},
    directives::{Block, Directives},
    references,
};
use crate::{
    kernel::{Descriptor, Settings},
    module::{LinkCause, Module, Place, Relocation, Symbol, System, is_debug_section},
};

impl Directives {
    pub(super) fn complete(&mut self, object: &mut Object, finish: &mut Finish) {
        if let Some(open) = &self.open {
            finish.error(open.start, "this has no `.end_amdhsa_kernel`");
        }
        let mut relocations = Vec::new();
        for reference in mem::take(&mut object.references) {
            match references::relocation(&self.settings.target, object, &reference) {
                Ok(relocation) => relocations.push((relocation, reference.mark)),
                Err(cause) => finish.error(reference.mark, cause),
            }
        }
        let described: Vec<_> = self.blocks.iter().filter_map(|block| self.describe(block, object, finish)).collect();
        checks::check(&self.settings.target, &described, &self.claims, object, finish);
        if self.is_relocatable {
            self.blame(&relocations, object, finish);
            self.module = Some(self.take_module(object, relocations, finish));
        } else {
            relocations
                .iter()
                .for_each(|(it, mark)| apply(it, object).unwrap_or_else(|cause| finish.error(*mark, cause)));
        }
    }

    /// Encodes a descriptor, and stores it if there is room for it.
    fn describe<'b>(&self, block: &'b Block, object: &mut Object, finish: &mut Finish) -> Option<Described<'b>> {
        let (header, features) = (self.header(), self.settings.target.features());
        let implied = [
            ("wavefront_size32", features.contains(Feature::Wave32)),
            ("workgroup_processor_mode", !features.contains(Feature::CuMode)),
            ("tg_split", self.settings.tg_split),
        ];
        let given = block.fields.iter().map(|&(name, mark)| (name, finish.number(mark)));
        let values = given.chain(implied.map(|(name, is_on)| (name, is_on.into()))).collect();
        let settings = Settings { processor: header.processor, xnack: header.may_use_xnack(), values };
        let encoded = settings.encode().map_err(|error| finish.error(block.mark(&error.field), error)).ok()?;
        let bytes = std::array::from_fn(|index| encoded.bytes()[index] | block.reserved[index]);
        let (section, offset) = finish.position(block.start);
        if self.is_relocatable {
            // A section of zeros has been refused, for the relocation.
            object.sections[section]
                .bytes
                .get_mut(offset as usize..)?
                .get_mut(..Descriptor::SIZE)?
                .copy_from_slice(&bytes);
            if !offset.is_multiple_of(Descriptor::SIZE as u64) {
                finish.warn(block.start, "a descriptor must lie at a multiple of 64; put `.p2align 6` before it");
            }
        }
        Some(Described { block, settings, descriptor: Descriptor::new(header.processor, bytes) })
    }

    /// Gives the error from an earlier link its place.
    fn blame(&self, relocations: &[(Relocation, Mark)], object: &Object, finish: &mut Finish) {
        let Some(error) = &self.link_error else { return };
        let is_at = |(name, offset): &(String, u64), it: &Relocation| {
            it.offset == *offset && object.sections[it.section].name == *name
        };
        let names = |it: &Relocation| error.cause.symbol().is_none_or(|name| name == object.symbols[it.symbol].name);
        let found =
            relocations.iter().find(|(it, _)| error.place.as_ref().is_some_and(|place| is_at(place, it)) && names(it));
        match (found, &error.cause) {
            (Some((_, mark)), cause) => finish.error(*mark, cause),
            (None, cause @ (LinkCause::Duplicate(name) | LinkCause::Misaligned(name))) => {
                finish.error(Culprit::Symbol(name.clone()), cause);
            }
            _ => {}
        }
    }

    fn take_module(
        &mut self,
        object: &mut Object,
        relocations: Vec<(Relocation, Mark)>,
        finish: &mut Finish,
    ) -> Module {
        let symbols = object.symbols.drain(..).map(|mut symbol| {
            let place = match (symbol.value, symbol.section, self.shared.get(&symbol.name)) {
                (None, _, Some(&(size, alignment, _))) => {
                    (symbol.size, symbol.attributes.kind) = (Some(size as i64), SymbolType::Object);
                    Place::Shared { alignment }
                }
                (Some(_), _, Some(&(.., mark))) => {
                    finish.error(mark, format_args!("`{}` is already defined", symbol.name));
                    Place::Undefined
                }
                (Some(value), Some(section), _) => Place::Section { section, offset: value.number() as u64 },
                (Some(value), None, _) => Place::Absolute(value.number() as u64),
                (None, ..) => symbol.common.map_or(Place::Undefined, |alignment| Place::Common { alignment }),
            };
            if symbol.name.contains('\0') {
                finish.error(Culprit::Symbol(symbol.name.clone()), "a name cannot hold a zero byte");
            }
            Symbol { name: symbol.name, place, size: symbol.size.unwrap_or(0) as u64, attributes: symbol.attributes }
        });
        let (symbols, sections) = (symbols.collect(), mem::take(&mut object.sections));
        let relocations = relocations.into_iter().map(|(relocation, _)| relocation).collect();
        let mut module = Module { header: self.header(), sections, symbols, relocations };
        if !self.notes.is_empty() {
            add_notes(&mut module, &self.notes);
        }
        if self.drops_debug_sections {
            // They refer to the tables that are missing.
            module.retain_sections(|section| !is_debug_section(&section.name));
        }
        module
    }
}

fn add_notes(module: &mut Module, notes: &[u8]) {
    let known = module.sections.iter().position(|it| it.name == ".note" && it.flags.kind == SectionKind::Note);
    let index = known.unwrap_or_else(|| {
        let flags = SectionFlags {
            kind: SectionKind::Note,
            allocated: module.header.system == System::Hsa,
            ..SectionFlags::NONE
        };
        module.sections.push(Section {
            name: ".note".into(),
            flags,
            group: None,
            alignment: 1,
            address: 0,
            size: 0,
            bytes: Vec::new(),
        });
        module.sections.len() - 1
    });
    let section = &mut module.sections[index];
    section.bytes.extend_from_slice(notes);
    (section.size, section.alignment) = (section.bytes.len() as u64, section.alignment.max(4));
}

/// Applies a relocation to raw code.
fn apply(relocation: &Relocation, object: &mut Object) -> Result<(), String> {
    let (kind, section) = (relocation.kind, &mut object.sections[relocation.section]);
    if kind.uses_table() {
        return Err("raw code has no table of addresses; use `@rel32@lo` and `@rel32@hi`, or --filetype=hsaco".into());
    }
    let symbol = object.symbols[relocation.symbol].value.map_or(0, |value| value.number());
    let (value, place) =
        (symbol.wrapping_add(relocation.addend) as u64, section.address.wrapping_add(relocation.offset));
    let fits = kind.store(value, place, &mut section.bytes[relocation.offset as usize..]);
    if fits { Ok(()) } else { Err(format!("the value does not fit {kind}")) }
}

impl Block {
    /// The place of a field's value, or else of the kernel's name.
    pub(super) fn mark(&self, field: &str) -> Mark {
        self.fields.iter().find(|(name, _)| *name == field).map_or(self.start, |&(_, mark)| mark)
    }
}
