//! Writes a module as a relocatable ELF file.

use object::{elf as codes, write::elf::SectionHeader};
use rustc_hash::FxHashMap;

use super::{
    Module, Place, Relocation,
    elf::{self, Entry, Output, encoder},
};

impl Module {
    /// Whether `relocation` must name its symbol, and not just the symbol's section.
    fn needs_symbol(&self, relocation: &Relocation) -> bool {
        let symbol = &self.symbols[relocation.symbol];
        // A linker moves each entry of a mergeable section by itself.
        let is_moved = symbol.location().is_none_or(|(section, _)| self.sections[section].flags.entry_size.is_some());
        !symbol.is_temporary() || is_moved || relocation.kind.uses_table()
    }

    /// The relocatable ELF file, for any linker.
    pub fn to_object(&self) -> Vec<u8> {
        // A group comes before its members.
        let (mut groups, mut members) = (Vec::new(), FxHashMap::<_, Vec<u32>>::default());
        for group in self.sections.iter().filter_map(|section| section.group.as_ref()) {
            groups.extend(members.insert(group, Vec::new()).is_none().then_some(group));
        }
        let number = |section: usize| (1 + groups.len() + section) as u32;

        let mut is_listed: Vec<_> = self.symbols.iter().map(|symbol| !symbol.is_temporary()).collect();
        let (mut entries, mut starts) = (Vec::new(), vec![0; self.sections.len()]);
        for relocation in &self.relocations {
            match self.symbols[relocation.symbol].place {
                _ if self.needs_symbol(relocation) => is_listed[relocation.symbol] = true,
                Place::Section { section, .. } if starts[section] == 0 => {
                    entries.push(Entry::start_of("", codes::STT_SECTION, number(section)));
                    starts[section] = entries.len() as u32;
                }
                _ => {}
            }
        }
        let listed = self.symbols.iter().enumerate().filter(|(index, _)| is_listed[*index]);
        let named: FxHashMap<_, _> =
            listed.clone().filter(|_| !groups.is_empty()).map(|(index, it)| (&it.name, index)).collect();
        let mut signatures = Vec::new();
        for (group, section) in groups.iter().zip(1..) {
            signatures.push(entries.len() as u32 + 1);
            entries.extend(
                (!named.contains_key(&group.name)).then(|| Entry::start_of(&group.name, codes::STT_NOTYPE, section)),
            );
        }
        let mut indices = vec![0; self.symbols.len()];
        for (index, symbol) in
            listed.clone().filter(|(_, it)| it.is_local()).chain(listed.filter(|(_, it)| !it.is_local()))
        {
            entries.push(Entry::new(symbol, |section, offset| (number(section), offset)));
            indices[index] = entries.len() as u32;
        }

        let mut tables = vec![Vec::new(); self.sections.len()];
        for relocation @ &Relocation { section, offset, kind, symbol, addend } in &self.relocations {
            let (symbol, addend) = match self.symbols[symbol].location().filter(|_| !self.needs_symbol(relocation)) {
                Some((section, offset)) => (starts[section], addend.wrapping_add(offset as i64)),
                None => (indices[symbol], addend),
            };
            elf::relocation(offset, kind as u32, symbol, addend, &mut tables[section]);
        }
        let symtab = number(self.sections.len() + tables.iter().filter(|table| !table.is_empty()).count());
        let (mut sections, mut relocated) = (Vec::new(), Vec::new());
        for (index, (section, table)) in self.sections.iter().zip(tables).enumerate() {
            let mut list = section.group.as_ref().and_then(|group| members.get_mut(group));
            let mut join = |mut header: SectionHeader, number| {
                header.sh_flags.0 |= list.as_mut().map(|list| list.push(number)).map_or(0, |()| codes::SHF_GROUP.0);
                header
            };
            let header = join(elf::section_header(section), number(index));
            sections.push(Output {
                name: section.name.as_str().into(),
                header,
                bytes: section.bytes.as_slice().into(),
            });
            if !table.is_empty() {
                let (sh_info, sh_flags) = (number(index), codes::SHF_INFO_LINK);
                let header =
                    SectionHeader { sh_link: symtab, sh_info, sh_flags, ..encoder().relocation_section_header(true) };
                let header = join(header, number(self.sections.len() + relocated.len()));
                relocated.push(Output::new(format!(".rela{}", section.name), header, table));
            }
        }
        let groups = groups.iter().zip(signatures).map(|(group, signature)| {
            let sh_info = named.get(&group.name).map_or(signature, |&index| indices[index]);
            let words = [u32::from(group.is_comdat)].into_iter().chain(members[group].iter().copied());
            let header = SectionHeader { sh_link: symtab, sh_info, ..encoder().comdat_section_header() };
            Output::new(".group", header, words.flat_map(u32::to_le_bytes).collect())
        });
        elf::file(&self.header.to_elf(codes::ET_REL), &[], groups.chain(sections).chain(relocated).collect(), &entries)
    }
}
