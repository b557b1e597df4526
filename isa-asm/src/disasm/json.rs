//! One JSON object a line. Each has a `kind`, and belongs to the object and the section before it.

use std::ops::Range;

use super::{
    Decoder, Facts, Mode, Page, Printer, Program, Scratch, Symbol, SymbolKind,
    facts::string,
    walk::{Item, Walk},
};
use crate::buffer::Buffer;

pub(super) struct Json;

/// Appends the fields that all things in a section have, and leaves the object open.
fn open<'a>(kind: &str, address: u64, size: u64, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.put(r#"{"kind":""#).put(kind).put(r#"","address":"#).decimal(address).put(r#","size":"#).decimal(size)
}

fn symbol<D>(symbol: &Symbol<'_>, modes: &[Mode<D>], out: &mut Vec<u8>) {
    string(symbol.name, open("symbol", symbol.address, symbol.size, out).put(r#","name":"#));
    out.put(match symbol.kind {
        SymbolKind::Label => r#","type":"label""#,
        SymbolKind::Function => r#","type":"function""#,
        SymbolKind::Kernel => r#","type":"kernel""#,
        SymbolKind::Data => r#","type":"data""#,
    });
    if let Some((key, value)) = symbol.mode.map(|mode| modes[mode].tag) {
        string(key, out.put(",")).put(":").decimal(value);
    }
    out.put("}\n");
}

/// Appends the fields that do not depend on the address, and returns whether they are all.
fn instruction_fields<D: Decoder>(
    isa: &D,
    instruction: &D::Instruction,
    address: u64,
    text: &mut D::Text,
    out: &mut Vec<u8>,
) -> bool {
    let (text, target) = isa.print(instruction, address, text);
    string(str::from_utf8(text).unwrap_or_default(), out.put(r#","text":"#));
    string(isa.mnemonic(instruction), out.put(r#","mnemonic":"#));
    isa.describe(instruction, &mut Facts(out));
    target.is_none()
}

impl<D: Decoder> Printer<D> for Json {
    fn heading(&self, program: &Program<'_, D>, out: &mut Vec<u8>) {
        if let Some(file) = &program.file {
            string(file.name, out.put(r#"{"kind":"object","name":"#));
            string(&file.target, out.put(r#","target":"#)).put("}\n");
        }
    }

    fn span(&self, walk: &Walk<'_, D>, span: Range<usize>, scratch: &mut Scratch<D>, page: &mut Page<D>) {
        let (section, Scratch { text, memo, .. }) = (walk.section, scratch);
        if span.start == 0 && walk.program.file.is_some() {
            let out = open("section", section.address, section.bytes.len() as u64, &mut page.text);
            string(section.name, out.put(r#","name":"#)).put("}\n");
        }
        for region in walk.regions(span) {
            region.symbols.iter().for_each(|each| symbol(each, &walk.program.modes, &mut page.text));
            region.visit(|address, bytes, item| {
                let kind = match item {
                    Item::Instruction(_) => "instruction",
                    Item::Invalid(_) => "invalid",
                    Item::Data | Item::Spelled(_) => "data",
                    Item::Zeros => "zeros",
                };
                let out = open(kind, address, bytes.len() as u64, &mut page.text);
                if !matches!(item, Item::Zeros) {
                    out.put(r#","bytes":""#).hex_bytes(bytes).put("\"");
                }
                match item {
                    Item::Instruction(instruction) => {
                        if !memo.append(*instruction, out, |out| {
                            instruction_fields(region.isa, instruction, address, text, out)
                        }) && let Some(target) = region.isa.branch_target(instruction, address)
                        {
                            out.put(r#","target":"#).decimal(target);
                        }
                    }
                    Item::Invalid(cause) => {
                        string(&cause.to_string(), out.put(r#","error":"#));
                        walk.note_invalid(address, cause, page);
                    }
                    Item::Data | Item::Zeros | Item::Spelled(_) => {}
                }
                page.text.put("}\n");
            });
        }
    }
}
