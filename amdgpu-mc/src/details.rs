//! What a listing and JSON show beside the code: relocations, descriptors and metadata.

use std::fmt::Write;

use amdgpu_isa::Processor;
use rustc_hash::FxHashSet;
use serde_json::json;

use crate::{
    kernel::Descriptor,
    metadata::Metadata,
    module::{Listed, Parsed},
    object::{Error, Section},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    relocations: Vec<Listed>,
    /// With the kernel's name, and the address.
    descriptors: Vec<(String, u64, Descriptor)>,
    metadata: Vec<Metadata>,
    xnack: bool,
}

/// The line of `llvm-objdump -r`.
fn line(relocation: &Listed) -> String {
    let Listed { address, kind, symbol, addend, .. } = relocation;
    let symbol = if symbol.is_empty() { "*ABS*".into() } else { symbol.escape_debug().to_string() };
    let sign = if *addend < 0 { '-' } else { '+' };
    let addend = if *addend == 0 { String::new() } else { format!("{sign}{:#x}", addend.unsigned_abs()) };
    format!("\t\t{address:016x}:  {kind}\t{symbol}{addend}")
}

fn lies_in(relocation: &Listed, code: &Section<'_>) -> bool {
    relocation.section == code.name()
        && code.offset_of(relocation.address).is_some_and(|offset| offset < code.bytes().len())
}

impl Details {
    /// Reads the details of `file`. With a `symbol`, only those that belong to it and to `code`, which is its.
    pub(crate) fn read(
        file: &[u8],
        processor: Processor,
        symbol: Option<&str>,
        code: &[Section<'_>],
    ) -> Result<Self, Error> {
        let Parsed { module, listed: mut relocations, .. } = Parsed::new(file, Some(processor))?;
        let descriptor = |(index, _): (usize, _)| {
            let (name, crate::module::Place::Section { section, offset }) =
                (&module.symbols[index].name, module.symbols[index].place)
            else {
                return None;
            };
            let name = name.strip_suffix(".kd").filter(|&name| symbol.is_none_or(|symbol| symbol == name))?;
            Some((name.to_owned(), module.sections[section].address + offset, module.descriptor(index)))
        };
        let mut descriptors: Vec<_> = module.descriptors().into_iter().filter_map(descriptor).collect();
        descriptors.sort_by_key(|&(_, address, _)| address);
        let mut metadata = module.metadata();
        if let Some(symbol) = symbol {
            relocations.retain(|relocation| code.iter().any(|code| lies_in(relocation, code)));
            metadata = metadata.iter().filter_map(|all| all.kernel(symbol)).cloned().map(Metadata).collect();
        }
        relocations.sort_by(|a, b| (&a.section, a.address).cmp(&(&b.section, b.address)));
        Ok(Self { relocations, descriptors, metadata, xnack: module.header.may_use_xnack() })
    }

    /// The lines for the relocations in `code`, with their addresses.
    pub(crate) fn remarks(&self, code: &Section<'_>) -> Vec<(u64, String)> {
        let from = &self.relocations[self.relocations.partition_point(|it| it.section.as_str() < code.name())..];
        from.iter()
            .take_while(|it| it.section == code.name())
            .filter(|it| lies_in(it, code))
            .map(|it| (it.address, line(it)))
            .collect()
    }

    /// What a listing prints after `code`.
    pub(crate) fn listing(&self, code: &[Section<'_>]) -> String {
        let mut out = String::new();
        for (name, address, descriptor) in &self.descriptors {
            let name = name.escape_debug().to_string();
            _ = write!(out, "\n{address:016x} <{name}.kd>:\n{}", descriptor.settings(self.xnack, 0).block(&name));
        }
        let printed: FxHashSet<_> = code.iter().map(Section::name).collect();
        for list in self.relocations.chunk_by(|a, b| a.section == b.section) {
            if !printed.contains(list[0].section.as_str()) {
                let name = if list[0].section.is_empty() { ".got" } else { &list[0].section };
                _ = writeln!(out, "\nRelocations of section {}:", name.escape_debug());
                list.iter().for_each(|relocation| _ = writeln!(out, "{}", line(relocation)));
            }
        }
        self.metadata.iter().for_each(|metadata| _ = write!(out, "\nMetadata:\n{metadata}"));
        out
    }

    /// One JSON object a line.
    pub(crate) fn json(&self) -> String {
        let descriptors = self.descriptors.iter().map(|(name, address, it)| {
            let fields: serde_json::Map<_, _> =
                it.fields().map(|(name, value)| (name.to_owned(), value.into())).collect();
            let rest = json!({
                "address": address, "size": Descriptor::SIZE, "name": name, "vgprs": it.vgprs(), "sgprs": it.sgprs(),
                "accum_offset": it.accum_offset(), "fields": fields,
            });
            ("descriptor", rest)
        });
        let relocations = self.relocations.iter().map(|Listed { section, address, kind, symbol, addend }| {
            (
                "relocation",
                json!({ "section": section, "address": address, "type": kind, "symbol": symbol, "addend": addend }),
            )
        });
        let metadata = self.metadata.iter().map(|metadata| ("metadata", json!({ "value": metadata.to_json() })));
        // The kind comes first, as on every other line.
        let line =
            |(kind, rest): (&str, serde_json::Value)| format!("{{\"kind\":\"{kind}\",{}\n", &rest.to_string()[1..]);
        descriptors.chain(relocations).chain(metadata).map(line).collect()
    }
}
