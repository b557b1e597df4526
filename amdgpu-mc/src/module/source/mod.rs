//! Prints a whole module as source.
//!
//! This works out the directives, and the lines that hold addresses. [`isa_asm::disasm`] prints the code between them.

mod addresses;
mod data;
mod descriptors;
mod names;

use std::{collections::BTreeMap, fmt::Write, io};

use amdgpu_isa::Target;
use isa_asm::disasm::{self as shown, Format, Spelled, SymbolKind};

use super::{
    Binding, Module, Parsed, Place, Section, SectionKind, Symbol, SymbolType, System, Visibility, code::Contents, elf,
};
use crate::{disasm::command, isa::Isa, kernel::ENTRY_OFFSET, object::Error};
use names::{Names, quoted};

/// What is printed at one offset of a section, in this order.
#[derive(Default)]
struct Spot {
    /// The sizes of the symbols that end here.
    ends: String,
    alignment: String,
    definitions: String,
    /// A name for branches to use.
    name: String,
    /// Whether data starts here, or code, if a symbol says so.
    is_data: Option<bool>,
    /// Text that stands for this many bytes.
    contents: Option<(u64, String)>,
}

impl Spot {
    fn lines(&self) -> String {
        [&*self.ends, &self.alignment, &self.definitions].concat()
    }
}

type Spots = BTreeMap<u64, Spot>;

/// The source of a module, ready to be written.
pub struct Source {
    module: Module,
    target: Target,
    names: Names,
    preamble: String,
    /// For each section.
    spots: Vec<Spots>,
    /// What a user should know before editing it. The source has these as comments too.
    pub warnings: Vec<String>,
}

fn visibility(symbol: &Symbol, name: &str) -> String {
    match symbol.attributes.visibility {
        Visibility::Default => String::new(),
        Visibility::Internal => format!("\t.internal {name}\n"),
        Visibility::Hidden => format!("\t.hidden {name}\n"),
        Visibility::Protected => format!("\t.protected {name}\n"),
    }
}

fn binding(symbol: &Symbol, name: &str) -> String {
    match symbol.attributes.binding {
        Binding::Local => String::new(),
        Binding::Global => format!("\t.globl {name}\n"),
        Binding::Weak => format!("\t.weak {name}\n"),
    }
}

fn kind(symbol: &Symbol, name: &str) -> String {
    match symbol.attributes.kind {
        SymbolType::None => String::new(),
        SymbolType::Function => format!("\t.type {name},@function\n"),
        SymbolType::Object => format!("\t.type {name},@object\n"),
    }
}

/// The directive that starts a section. `repeats` is how many sections before it have its name.
fn heading(section: &Section, repeats: usize) -> String {
    let mut flags = section.flags;
    let mut letters: String =
        elf::switches(&mut flags).into_iter().filter(|(is_on, ..)| **is_on).map(|row| row.2).collect();
    letters.extend(flags.entry_size.map(|_| 'M').into_iter().chain(section.group.as_ref().map(|_| 'G')));
    let mut text = format!("\t.section {},\"{letters}\",@", quoted(&section.name));
    text += &match flags.kind {
        SectionKind::Contents => "progbits".into(),
        SectionKind::Zeros => "nobits".into(),
        SectionKind::Note => "note".into(),
        SectionKind::Initializers => "init_array".into(),
        SectionKind::Preinitializers => "preinit_array".into(),
        SectionKind::Finalizers => "fini_array".into(),
        SectionKind::Numbered(number) => format!("{number:#x}"),
    };
    text.extend(flags.entry_size.map(|size| format!(",{size}")));
    text.extend(
        section.group.as_ref().map(|it| format!(",{}{}", quoted(&it.name), if it.is_comdat { ",comdat" } else { "" })),
    );
    text.extend((repeats != 0).then(|| format!(",unique,{repeats}")));
    text.extend((section.alignment > 1).then(|| format!("\n\t.p2align {}", section.alignment.ilog2())));
    text + "\n"
}

impl Source {
    /// The source of an ELF file, with instructions for `target`, whose processor overrules the file's.
    ///
    /// # Errors
    /// If the file is damaged, or has something that source cannot say.
    pub fn of_file(file: &[u8], target: Target) -> Result<Self, Error> {
        let parsed = Parsed::new(file, target.processor())?;
        let has_debug = parsed.has_debug;
        let mut source = Self::new(parsed.lift()?, target)?;
        source.preamble.extend(has_debug.then_some("; The debug information is left out.\n"));
        Ok(source)
    }

    /// The source of `module`, with instructions for `target`.
    ///
    /// # Errors
    /// If its symbols or relocations overlap in a way that source cannot say.
    pub fn new(mut module: Module, target: Target) -> Result<Self, Error> {
        module.label_targets();
        let (names, spots) = (Names::new(&module), module.sections.iter().map(|_| Spots::new()).collect());
        let mut source = Self { module, target, names, preamble: String::new(), spots, warnings: Vec::new() };
        let described = source.add_descriptors();
        source.add_symbols(&described);
        let places = described.iter().filter_map(|&(symbol, _)| source.module.symbols[symbol].location());
        let (fields, kernels) =
            (places.map(|(section, offset)| (section, offset + ENTRY_OFFSET)).collect(), source.module.entries());
        for contents in source.module.contents() {
            source.add_addresses(&contents, &fields)?;
            source.add_alignments(&contents, &kernels);
        }
        source.add_preamble();
        source.check()?;
        Ok(source)
    }

    fn spot(&mut self, (section, offset): (usize, u64)) -> &mut Spot {
        self.spots[section].entry(offset).or_default()
    }

    fn add_symbols(&mut self, described: &[(usize, usize)]) {
        let (mut is_used, mut is_kernel) =
            (vec![false; self.module.symbols.len()], vec![false; self.module.symbols.len()]);
        self.module.relocations.iter().for_each(|it| is_used[it.symbol] = true);
        described.iter().for_each(|&(_, kernel)| is_kernel[kernel] = true);
        for (index, symbol) in self.module.symbols.iter().enumerate() {
            if symbol.name.is_empty() && !is_used[index]
                || described.binary_search_by_key(&index, |pair| pair.0).is_ok()
            {
                continue;
            }
            let name = self.names.get(index);
            let seen = if is_kernel[index] { String::new() } else { visibility(symbol, &name) };
            let attributes = [binding(symbol, &name), seen, kind(symbol, &name)].concat();
            let (size, other) = (symbol.size, &mut self.preamble);
            let sized = if size == 0 { String::new() } else { format!("\t.size {name}, {size}\n") };
            match symbol.place {
                Place::Undefined if symbol.is_local() => {}
                Place::Undefined => other.extend([attributes, sized]),
                Place::Absolute(value) => {
                    other.extend([attributes, format!("\t.set {name}, {}\n", value as i64), sized])
                }
                Place::Common { alignment } => {
                    _ = writeln!(other, "{attributes}\t.comm {name}, {size}, {}", alignment.ilog2())
                }
                Place::Shared { alignment } => {
                    _ = writeln!(other, "{attributes}\t.amdgpu_lds {name}, {size}, {alignment}")
                }
                Place::Section { section, offset } => {
                    let (home, spots) = (&self.module.sections[section], &mut self.spots[section]);
                    let spot = spots.entry(offset).or_default();
                    _ = writeln!(spot.definitions, "{attributes}{name}:");
                    if !symbol.name.is_empty() {
                        spot.is_data =
                            Some(spot.is_data != Some(false) && symbol.attributes.kind == SymbolType::Object);
                        // A branch to any other symbol would be left to the linker.
                        if symbol.is_local() && spot.name.is_empty() {
                            spot.name.clone_from(&name);
                        }
                    }
                    match offset
                        .checked_add(size)
                        .filter(|&end| size != 0 && end <= home.size && (end % 4 == 0 || !home.flags.executable))
                    {
                        Some(end) => _ = writeln!(spots.entry(end).or_default().ends, "\t.size {name}, .-{name}"),
                        None => spot.definitions += &sized,
                    }
                }
            }
        }
    }

    fn add_alignments(&mut self, contents: &Contents, kernels: &[(usize, u64)]) {
        let (section, nop) = (contents.section, self.target.assemble("s_nop 0").ok());
        if self.module.sections[section].flags.executable {
            for padding in self.module.paddings(contents, kernels) {
                let text = match nop.is_some_and(|nop| nop.bytes() == padding.word) {
                    true => "\t.p2align 8".to_owned(),
                    false => format!("\t.p2alignl 8, {:#x}", u32::from_le_bytes(padding.word)),
                };
                let (spots, range) = (&mut self.spots[section], padding.range);
                match spots.range(range.clone()).next_back() {
                    last if !range.is_empty()
                        && last.is_none_or(|(&offset, spot)| offset == range.start && spot.contents.is_none()) =>
                    {
                        spots.entry(range.start).or_default().contents = Some((range.end - range.start, text));
                    }
                    _ => spots.entry(range.end).or_default().alignment = text + "\n",
                }
            }
        }
    }

    fn add_preamble(&mut self) {
        let (module, header) = (&self.module, self.module.header);
        let is_open = |it: &&Symbol| it.place == Place::Undefined && it.attributes.binding == Binding::Global;
        let is_linked = module.sections.iter().any(|section| section.address != 0);
        let mut text = format!("; {}", command(&self.target));
        text.extend((header.system != System::Hsa).then(|| format!(" --triple={}", header.system.triple())));
        let is_incomplete = module.relocations.iter().any(|it| is_open(&&module.symbols[it.symbol]));
        text.extend((is_linked && is_incomplete).then_some(" --allow-undefined"));
        self.warnings.iter().for_each(|warning| _ = write!(text, "\n; {}", warning.escape_debug()));
        _ = writeln!(text, "\n\t.amdgcn_target \"{header}\"");
        text.extend(
            (header.system == System::Hsa).then(|| format!("\t.amdhsa_code_object_version {}\n", header.version)),
        );
        // The table of addresses is in the order in which its symbols are first named.
        let mut in_table: Vec<_> =
            module.relocations.iter().filter(|it| it.kind.uses_table()).map(|it| it.symbol).collect();
        in_table.sort_unstable();
        in_table.dedup();
        text.extend(in_table.into_iter().map(|index| binding(&module.symbols[index], &self.names.get(index))));
        self.preamble.insert_str(0, &text);
    }

    /// Checks that nothing lies inside the bytes that a line stands for.
    fn check(&self) -> Result<(), Error> {
        for (section, spots) in self.module.sections.iter().zip(&self.spots) {
            let mut end = 0;
            for (&offset, spot) in spots {
                let is_inside = offset < end;
                end = offset.saturating_add(spot.contents.as_ref().map_or(0, |(size, _)| *size));
                if is_inside || end > section.size {
                    let place = format!("{}+{offset:#x}", section.name.escape_debug());
                    return Err(Error::Unsupported(format!(
                        "the symbol or relocation at {place}, which overlaps another,"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Writes the source.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut (dyn io::Write + Send)) -> io::Result<()> {
        let (mut code, mut data, mut repeats) = (Vec::new(), Vec::new(), rustc_hash::FxHashMap::<_, usize>::default());
        for (section, spots) in self.module.sections.iter().zip(&self.spots) {
            let is_usual = section.flags.executable && section.flags.allocated && !section.flags.writable;
            // The assembler has a `.text` of its own from the start.
            let count = repeats
                .entry((&section.name, &section.group))
                .or_insert(usize::from(section.name == ".text" && !is_usual));
            let heading = heading(section, std::mem::replace(count, *count + 1));
            if section.flags.executable && !section.bytes.is_empty() {
                code.push(shown_section(section, spots, heading));
            } else {
                data.push((section, spots, heading));
            }
        }
        out.write_all(self.preamble.as_bytes())?;
        let mut program = shown::Program::raw(Isa::of(self.target), &[], 0, String::new());
        (program.sections, program.file) = (code, Some(shown::File { name: "", format: "", target: String::new() }));
        shown::disassemble(&[program], Format::Source, out)?;
        for (section, spots, heading) in data {
            let notes = data::metadata(section, self.module.header.system).filter(|_| spots.is_empty());
            write!(out, "\n{}", notes.unwrap_or_else(|| heading + &data::contents(section, spots)))?;
        }
        Ok(())
    }
}

fn shown_section<'a>(section: &'a Section, spots: &'a Spots, heading: String) -> shown::Section<'a> {
    let symbol = |name, offset, is_data, header_size, source| shown::Symbol {
        name,
        address: section.address + offset,
        size: 0,
        kind: if is_data { SymbolKind::Data } else { SymbolKind::Label },
        header_size,
        mode: None,
        source: Some(source),
    };
    let mut is_data = spots.get(&0).and_then(|spot| spot.is_data).unwrap_or(false);
    let mut symbols = vec![symbol("", 0, is_data, 0, Spelled { definition: heading, header: String::new() })];
    for (&offset, spot) in spots {
        let (size, header) = spot.contents.clone().unwrap_or_default();
        is_data = spot.is_data.unwrap_or(is_data);
        symbols.push(symbol(&spot.name, offset, is_data, size as usize, Spelled { definition: spot.lines(), header }));
    }
    shown::Section {
        name: &section.name,
        address: section.address,
        bytes: &section.bytes,
        symbols,
        remarks: Vec::new(),
        texts: Vec::new(),
    }
}
