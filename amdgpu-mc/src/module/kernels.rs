//! The kernels of a module, with their descriptors and metadata.

use std::ops::Range;

use amdgpu_isa::{Instruction, Target};
use rustc_hash::FxHashMap;

use super::{EditError, Module, Section, SectionKind, SymbolType, code};
use crate::{
    chip::Chip,
    kernel::{Descriptor, ENTRY_OFFSET, Registers, Usage},
    metadata::{Metadata, note},
};

/// A kernel, as it is until the module is changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name.
    pub name: String,
    /// The index of the section that holds its code.
    pub section: usize,
    /// Its offsets there: as many as its symbol says, or else up to the next function.
    pub code: Range<u64>,
    /// Its descriptor.
    pub descriptor: Descriptor,
    /// The processor, with the kernel's wave size.
    pub target: Target,
}

fn notes(section: &Section) -> Vec<(note::Kind<'_>, &[u8])> {
    (section.flags.kind == SectionKind::Note).then(|| note::split(&section.bytes)).flatten().unwrap_or_default()
}

impl Module {
    /// The symbol of each descriptor, and that of its code if a relocation gives one.
    pub(crate) fn descriptors(&self) -> Vec<(usize, Option<usize>)> {
        let whole = self.symbols.iter().enumerate().filter(|(_, symbol)| symbol.name.ends_with(".kd")).filter_map(
            |(index, symbol)| {
                let (section, offset) = symbol.location().filter(|_| symbol.attributes.kind == SymbolType::Object)?;
                (offset.saturating_add(Descriptor::SIZE as u64) <= self.sections[section].bytes.len() as u64)
                    .then_some((index, (section, offset + ENTRY_OFFSET)))
            },
        );
        let whole: Vec<_> = whole.collect();
        let entries = self.relocations.iter().filter(|it| !whole.is_empty() && it.addend == ENTRY_OFFSET as i64);
        let entries: FxHashMap<_, _> = entries.map(|it| ((it.section, it.offset), it.symbol)).collect();
        whole.into_iter().map(|(index, field)| (index, entries.get(&field).copied())).collect()
    }

    /// The descriptor at a symbol that [`descriptors`](Self::descriptors) gave.
    pub(crate) fn descriptor(&self, symbol: usize) -> Descriptor {
        let (section, offset) = self.symbols[symbol].location().unwrap_or_default();
        let bytes = self.sections[section].bytes[offset as usize..].first_chunk().copied();
        Descriptor::new(self.header.processor, bytes.unwrap_or([0; Descriptor::SIZE]))
    }

    /// The sections and offsets at which kernels start, sorted.
    pub(super) fn entries(&self) -> Vec<(usize, u64)> {
        let mut entries: Vec<_> =
            self.descriptors().into_iter().filter_map(|(_, entry)| self.symbols[entry?].location()).collect();
        entries.sort_unstable();
        entries
    }

    /// For each section, the offsets at which functions and kernels start, sorted.
    pub(super) fn functions(&self) -> Vec<Vec<u64>> {
        let typed =
            self.symbols.iter().filter(|it| it.attributes.kind == SymbolType::Function).filter_map(|it| it.location());
        let mut starts = vec![Vec::new(); self.sections.len()];
        typed.chain(self.entries()).for_each(|(section, offset)| starts[section].push(offset));
        starts.iter_mut().for_each(|starts| starts.sort_unstable());
        starts
    }

    /// The kernels whose code and descriptor are both here, in the order of their code.
    pub fn kernels(&self) -> Vec<Kernel> {
        let functions = self.functions();
        let kernel = |(symbol, entry): (usize, Option<usize>)| {
            let (entry, descriptor) = (&self.symbols[entry?], self.descriptor(symbol));
            let ((section, start), name) =
                (entry.location()?, self.symbols[symbol].name.strip_suffix(".kd")?.to_owned());
            let next = functions[section].get(functions[section].partition_point(|&other| other <= start)).copied();
            let end = if entry.size == 0 { next.unwrap_or(u64::MAX) } else { start.saturating_add(entry.size) };
            let code = start..end.min(self.sections[section].bytes.len() as u64);
            Some(Kernel { name, section, code, descriptor, target: descriptor.wave_size().apply_to(&self.target()) })
        };
        let mut kernels: Vec<_> = self.descriptors().into_iter().filter_map(kernel).collect();
        kernels.sort_by_key(|kernel| (kernel.section, kernel.code.start));
        kernels
    }

    /// The instructions of `kernel`, with their offsets in its section.
    pub fn instructions<'a>(&'a self, kernel: &'a Kernel) -> impl Iterator<Item = (u64, Instruction)> + 'a {
        code::instructions(&kernel.target, &self.sections[kernel.section].bytes, kernel.code.clone())
    }

    /// The first registers that `kernel` leaves free. If it calls through registers, the functions that it reaches are
    /// unknown, so it is taken to use all that its descriptor gives it and its metadata counts.
    pub fn registers(&self, kernel: &Kernel) -> Registers {
        let (code, descriptor) = (&self.sections[kernel.section].bytes, &kernel.descriptor);
        let usage = Usage::of(&kernel.target, code, kernel.code.start, &[]);
        // The hardware fills these, whether or not the code reads them.
        let inputs = [
            "user_sgpr_count",
            "system_sgpr_workgroup_id_x",
            "system_sgpr_workgroup_id_y",
            "system_sgpr_workgroup_id_z",
            "system_sgpr_workgroup_info",
            "system_sgpr_private_segment_wavefront_offset",
        ];
        let mut used = usage.registers;
        used.sgprs = used.sgprs.max(inputs.into_iter().filter_map(|field| descriptor.get(field)).sum());
        used.vgprs = used.vgprs.max(1 + descriptor.get("system_vgpr_workitem_id").unwrap_or(0));
        if usage.is_incomplete {
            let counted = self.metadata().iter().find_map(|it| it.kernel(&kernel.name)?[".sgpr_count"].as_u64());
            let all = Chip::of(self.header.processor).numbered_sgprs();
            used.sgprs =
                used.sgprs.max(counted.map(|count| count as u32).or(descriptor.sgprs()).unwrap_or(all).min(all));
            used.vgprs = used.vgprs.max(descriptor.accum_offset().unwrap_or(descriptor.vgprs()));
        }
        used
    }

    /// The notes of metadata. A module that was linked from several has one from each.
    pub fn metadata(&self) -> Vec<Metadata> {
        let notes = self.sections.iter().flat_map(notes).filter(|(kind, _)| *kind == note::METADATA);
        notes.filter_map(|(_, bytes)| Metadata::decode(bytes)).collect()
    }

    /// Lets `change` alter each note of metadata.
    pub fn change_metadata(&mut self, mut change: impl FnMut(&mut Metadata)) {
        for section in &mut self.sections {
            let mut bytes = Vec::new();
            for (kind, contents) in notes(section) {
                let decoded = (kind == note::METADATA).then(|| Metadata::decode(contents)).flatten();
                let changed = decoded.map(|mut metadata| (change(&mut metadata), metadata.encode()).1);
                note::append(kind, changed.as_deref().unwrap_or(contents), &mut bytes);
            }
            if !bytes.is_empty() {
                (section.size, section.bytes) = (bytes.len() as u64, bytes);
            }
        }
    }

    /// Lets `change` alter the descriptor of the kernel called `name`, and gives its metadata the new sizes.
    ///
    /// # Errors
    /// If there is no such kernel, or `change` fails. Nothing is changed then.
    pub fn change_descriptor(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Descriptor) -> Result<(), crate::kernel::DescriptorError>,
    ) -> Result<Descriptor, EditError> {
        let found =
            self.descriptors().into_iter().find(|&(it, _)| self.symbols[it].name.strip_suffix(".kd") == Some(name));
        let (symbol, _) = found.ok_or_else(|| EditError::NoKernel(name.to_owned()))?;
        let (old, (section, offset)) = (self.descriptor(symbol), self.symbols[symbol].location().unwrap_or_default());
        let mut new = old;
        change(&mut new).map_err(|cause| EditError::Descriptor(name.to_owned(), cause))?;
        self.sections[section].bytes[offset as usize..][..Descriptor::SIZE].copy_from_slice(new.bytes());
        for (key, field) in Descriptor::SIZES.into_iter().filter(|(_, field)| old.get(field) != new.get(field)) {
            self.change_metadata(|it| {
                it.kernel_entry(name, key).into_iter().for_each(|value| *value = new.get(field).unwrap_or(0).into())
            });
        }
        Ok(new)
    }

    /// Raises the counts in a kernel's descriptor and metadata, so that its code may use `registers`.
    ///
    /// # Errors
    /// If there is no such kernel, or the processor has too few registers.
    pub fn reserve(&mut self, name: &str, registers: Registers) -> Result<(), EditError> {
        let (descriptor, chip) =
            (self.change_descriptor(name, |it| it.reserve(registers))?, Chip::of(self.header.processor));
        self.change_metadata(|metadata| {
            let mut raise = |key, least: u32| {
                let entry = metadata.kernel_entry(name, key)?;
                *entry = entry.as_u64().unwrap_or(0).max(least.into()).into();
                entry.as_u64()
            };
            let agprs = raise(".agpr_count", registers.agprs).map_or(registers.agprs, |count| count as u32);
            let offset = descriptor.accum_offset().filter(|_| agprs != 0);
            raise(".vgpr_count", offset.map_or(registers.vgprs.max(agprs), |offset| offset.saturating_add(agprs)));
            raise(".sgpr_count", registers.sgprs + chip.extra_sgprs(true, true, true));
        });
        Ok(())
    }
}
