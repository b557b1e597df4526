//! Finds the code sections of an ELF file, and their symbols.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use isa_asm::disasm::{Decoder, File, Program, Section, Symbol, SymbolKind};
use isa_codegen::ByteOrder;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};

pub const MAGIC: &[u8] = b"\x7fELF";

/// The byte order of `bytes`, if they are an ELF file.
pub fn byte_order(bytes: &[u8]) -> Option<ByteOrder> {
    object::File::parse(bytes).ok().map(|file| if file.is_little_endian() { ByteOrder::Little } else { ByteOrder::Big })
}

/// Puts the code of the file `name` into `program`.
pub fn read<'a>(name: &'a str, bytes: &'a [u8], program: &mut Program<'a, impl Decoder>) -> Result<()> {
    let file = object::File::parse(bytes).context("the ELF file is damaged")?;
    let (alignment, mut symbols) = (program.isa.dialect().alignment as u64, HashMap::<_, Vec<_>>::new());
    for symbol in if file.symbol_table().is_some() { file.symbols() } else { file.dynamic_symbols() } {
        let (name, mut address) = (symbol.name().unwrap_or_default(), symbol.address());
        let kind = match symbol.kind() {
            object::SymbolKind::Section | object::SymbolKind::File => continue,
            // Assemblers end the names of their own temporary labels with a blank.
            _ if name.is_empty() || name.ends_with(' ') => continue,
            object::SymbolKind::Text => {
                // Some instruction sets keep a mode in the lowest bit of a function's address.
                address &= !u64::from(alignment > 1);
                SymbolKind::Function
            }
            object::SymbolKind::Data => SymbolKind::Data,
            _ => SymbolKind::Label,
        };
        let found = Symbol { name, address, size: symbol.size(), kind, header_size: 0, mode: None, source: None };
        symbols.entry(symbol.section_index()).or_default().push(found);
    }
    program.sections.clear();
    for section in file.sections().filter(|section| section.kind() == SectionKind::Text && section.size() != 0) {
        let (name, address) = (section.name().context("a section's name is damaged")?, section.address());
        let bytes = section.data().with_context(|| format!("section {name} is damaged"))?;
        let end = address.checked_add(bytes.len() as u64).with_context(|| format!("section {name} has no end"))?;
        let mut symbols = symbols.remove(&Some(section.index())).unwrap_or_default();
        symbols.retain(|symbol| (address..=end).contains(&symbol.address));
        program.sections.push(Section {
            name,
            address,
            bytes,
            symbols: apply_mapping(symbols),
            remarks: Vec::new(),
            texts: Default::default(),
        });
    }
    ensure!(!program.sections.is_empty(), "the ELF file has no section of code");
    let format = match (file.is_64(), file.is_little_endian()) {
        (false, true) => "elf32-little",
        (false, false) => "elf32-big",
        (true, true) => "elf64-little",
        (true, false) => "elf64-big",
    };
    program.file = Some(File { name, format, target: format!("{:?}", file.architecture()).to_lowercase() });
    Ok(())
}

/// Sorts `symbols`, and obeys those that only mark where data (`$d`) and code (`$a`, `$t`, `$x`) start.
fn apply_mapping(mut symbols: Vec<Symbol<'_>>) -> Vec<Symbol<'_>> {
    let starts_data = |symbol: &Symbol<'_>| match symbol.name.as_bytes() {
        [b'$', b'd'] | [b'$', b'd', b'.', ..] => Some(true),
        [b'$', b'a' | b't'] | [b'$', b'a' | b't', b'.', ..] | [b'$', b'x', ..] => Some(false),
        _ => None,
    };
    symbols.sort_by_key(|symbol| (symbol.address, starts_data(symbol).is_none(), symbol.kind == SymbolKind::Function));
    let mut is_data = false;
    symbols.retain_mut(|symbol| {
        let (was_data, mark) = (is_data, starts_data(symbol));
        is_data = mark.unwrap_or(is_data && symbol.kind != SymbolKind::Function);
        symbol.kind = if is_data { SymbolKind::Data } else { symbol.kind };
        mark.is_none() || is_data != was_data
    });
    symbols
}
