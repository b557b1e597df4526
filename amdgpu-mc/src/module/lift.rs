//! Finds the addresses that a linker has resolved, and makes them symbols and relocations again.

use rustc_hash::FxHashMap;

use super::{
    Module, Relocation, RelocationKind as Kind,
    pc::{Half, Offset},
    read::Parsed,
};
use crate::{kernel::ENTRY_OFFSET, object::Error};

impl Parsed {
    pub(crate) fn lift(mut self) -> Result<Module, Error> {
        if let Some(what) = self.unsupported.take() {
            return Err(Error::Unsupported(what));
        }
        let module = &self.module;
        let is_outside = |(section, offset): (usize, u64)| offset > module.sections[section].size;
        if let Some(symbol) = module.symbols.iter().find(|symbol| symbol.location().is_some_and(is_outside)) {
            return Err(Error::Unsupported(format!("the symbol {:?}, which lies outside its section,", symbol.name)));
        }
        if self.is_linked {
            self.lift_descriptors()?;
            self.lift_offsets();
        }
        self.module.label_targets();
        Ok(self.module)
    }

    /// Adds a relocation, and clears its field.
    fn add(&mut self, relocation: Relocation) {
        self.module.sections[relocation.section].bytes[relocation.offset as usize..][..relocation.kind.size()].fill(0);
        self.module.relocations.push(relocation);
    }

    fn lift_descriptors(&mut self) -> Result<(), Error> {
        let names: FxHashMap<_, _> =
            self.module.symbols.iter().zip(0..).map(|(it, index)| ((it.name.clone(), it.location()), index)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        for (descriptor, _) in self.module.descriptors() {
            let name = self.module.symbols[descriptor].name.clone();
            let Some((section, start)) = self.module.symbols[descriptor].location().filter(|&it| seen.insert(it))
            else {
                continue;
            };
            let (home, offset) = (&self.module.sections[section], start + ENTRY_OFFSET);
            let distance = home.bytes[offset as usize..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
            let entry = self.locate((home.address + start).wrapping_add(distance));
            let entry = entry.ok_or_else(|| Error::DamagedElf(format!("descriptor {name:?} points to no code")))?;
            let kernel = names.get(&(name.strip_suffix(".kd").unwrap_or_default().to_owned(), Some(entry))).copied();
            let symbol = kernel.unwrap_or_else(|| self.module.add_label(entry.0, entry.1));
            self.add(Relocation { section, offset, kind: Kind::Rel64, symbol, addend: ENTRY_OFFSET as i64 });
        }
        Ok(())
    }

    /// Lifts the offsets from `s_getpc_b64` that lead out of their section.
    fn lift_offsets(&mut self) {
        for contents in self.module.contents() {
            let section = contents.section;
            let (start, size) = (self.module.sections[section].address, self.module.sections[section].size);
            for Offset { pc, distance, fields, .. } in self.module.pc_offsets(&contents).known {
                let address = (start + pc).wrapping_add_signed(distance);
                let in_table = self.table.get(&address).copied();
                if address.wrapping_sub(start) < size || fields.iter().any(|field| field.is_negated || field.bias != 0)
                {
                    continue;
                }
                let place = self.locate(address).filter(|&(home, _)| home != section && in_table.is_none());
                let label = place.map(|(home, offset)| self.module.add_label(home, offset));
                let Some(symbol) = in_table.or(label) else { continue };
                for field in fields {
                    let kind = match (field.half, in_table.is_some()) {
                        (Half::Low, false) => Kind::Rel32Lo,
                        (Half::High, false) => Kind::Rel32Hi,
                        (Half::Both, false) => Kind::Rel64,
                        (Half::Low, true) => Kind::GotPcRel32Lo,
                        (Half::High, true) => Kind::GotPcRel32Hi,
                        (Half::Both, true) => Kind::GotPcRel,
                    };
                    self.module.sections[section].bytes[field.literal.start as usize..field.literal.end as usize]
                        .fill(0);
                    self.add(Relocation {
                        section,
                        offset: field.literal.start,
                        kind,
                        symbol,
                        addend: (field.literal.start - pc) as i64,
                    });
                }
            }
        }
    }
}

impl Module {
    /// Gives each relocation a symbol at the very place that it means, where code may come between the two. A nameless
    /// place takes the name of a symbol there, or of the variable that holds it.
    pub(super) fn label_targets(&mut self) {
        let anchors: Vec<_> = self.contents().iter().map(|contents| self.anchors(contents)).collect();
        let named = self.symbols.iter().zip(0..).filter(|(it, _)| {
            !it.name.is_empty() && !it.is_preemptible() && it.attributes.binding != super::Binding::Weak
        });
        let mut named: Vec<_> =
            named.filter_map(|(symbol, index)| Some((symbol.location()?, symbol.size, index))).collect();
        named.sort_unstable();
        let descriptors: rustc_hash::FxHashSet<_> =
            self.descriptors().into_iter().filter_map(|(it, _)| self.symbols[it].location()).collect();
        for index in 0..self.relocations.len() {
            let Relocation { section, offset, kind, symbol, addend } = self.relocations[index];
            let Some((home, start)) = self.symbols[symbol].location() else { continue };
            // The part of the addend that only makes up for where the field lies.
            let bias = match anchors[section].get(&offset) {
                _ if kind.is_absolute() || kind.uses_table() => 0,
                Some(&pc) => (offset - pc) as i64,
                None if descriptors.contains(&(section, offset.wrapping_sub(ENTRY_OFFSET))) => ENTRY_OFFSET as i64,
                None => 0,
            };
            let target = if kind.uses_table() { start } else { start.wrapping_add_signed(addend.wrapping_sub(bias)) };
            let (flags, is_nameless) = (self.sections[home].flags, self.symbols[symbol].name.is_empty());
            if target > self.sections[home].size || !is_nameless && (target == start || !flags.executable) {
                continue;
            }
            let holds = |&&((section, start), size, _): &&((usize, u64), u64, usize)| {
                section == home && (start == target || target - start < size && !flags.executable && !kind.uses_table())
            };
            let holder = named[..named.partition_point(|&(place, ..)| place <= (home, target))].last().filter(holds);
            let (symbol, inside) = match holder {
                Some(&((_, start), _, symbol)) => (symbol, (target - start) as i64),
                None if target == start => (symbol, 0),
                None => (self.add_label(home, target), 0),
            };
            let addend = if kind.uses_table() { addend } else { bias + inside };
            self.relocations[index] = Relocation { section, offset, kind, symbol, addend };
        }
    }
}
