//! The lines of `llvm-objdump -d`.

use std::ops::Range;

use amdgpu_isa::{Instruction, Text};

use super::{
    Page, Printer, Program, Scratch,
    walk::{Item, Walk},
};
use crate::{
    buffer::{Buffer, hex_digits, little_endian},
    object::{Section, SymbolKind},
    text,
};

/// The column of the comment, unless the text is longer.
const TEXT_WIDTH: usize = 60;

pub(super) struct Listing;

impl Printer for Listing {
    fn heading(&self, program: &Program<'_>, out: &mut Vec<u8>) {
        if let Some((name, _)) = &program.origin {
            out.put("\n").name(name).put(":\tfile format elf64-amdgpu\n");
        }
    }

    fn span(&self, walk: &Walk<'_>, span: Range<usize>, scratch: &mut Scratch, page: &mut Page) {
        let section = walk.section;
        for region in walk.regions(span) {
            let starts_section = region.range.start == 0 && walk.program.origin.is_some();
            if starts_section {
                page.text.put("\nDisassembly of section ").name(section.name()).put(":\n");
            }
            if let Some(name) = region.symbols.last().map(|last| &*last.name).or(starts_section.then(|| section.name()))
            {
                page.text.put("\n").hex(walk.address(region.range.start), 16).put(" <").name(name).put(">:\n");
            }
            region.visit(|address, bytes, item| {
                let out = &mut page.text;
                let start = out.len();
                match item {
                    Item::Instruction(instruction) => {
                        instruction_line(section, address, instruction, &mut scratch.text, out)
                    }
                    Item::Zeros => _ = out.put("\t\t..."),
                    Item::Data => comment(address, bytes, pad(start, data_directive(bytes, out))),
                    Item::Invalid(cause) => {
                        comment(address, bytes, pad(start, data_directive(bytes, out)));
                        out.put(" ; error: ").display(cause);
                        walk.note_invalid(address, cause, page);
                    }
                }
                page.text.push(b'\n');
            });
        }
    }
}

#[inline(always)]
fn instruction_line(
    section: &Section<'_>,
    address: u64,
    instruction: &Instruction,
    text: &mut Text,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    // Looking the text up in the memo costs as much as printing it.
    instruction.print(text);
    pad(start, out.put("\t").put(text.as_bytes()));
    let branch = text.target_range().and_then(|range| Some((range, instruction.branch_target(address)?)));
    let Some((range, target)) = branch else { return comment(address, instruction.bytes(), out) };
    if let Some(label) = section.symbols_at(target).iter().find(|symbol| symbol.kind == SymbolKind::Label) {
        out.truncate(start + 1 + range.start);
        operand_name(&label.name, out).put(&text.as_bytes()[range.end..]);
        comment(address, instruction.bytes(), pad(start, out));
    } else {
        comment(address, instruction.bytes(), out);
        place(section, target, out);
    }
}

/// Pads the line that began at `start` up to its comment.
#[inline(always)]
fn pad(start: usize, out: &mut Vec<u8>) -> &mut Vec<u8> {
    // Copying a fixed amount and cutting it back is faster than copying a varying one.
    let column = out.len().max(start + TEXT_WIDTH);
    out.put([b' '; 64]).truncate(column);
    out
}

/// Appends the address and the words.
#[inline(always)]
fn comment(address: u64, bytes: &[u8], out: &mut Vec<u8>) {
    let (high, low) = (hex_digits((address >> 32) as u32, b'A'), hex_digits(address as u32, b'A'));
    if address >> 48 == 0 {
        out.put([b'/', b'/', b' ', high[4], high[5], high[6], high[7]]);
    } else {
        out.put("// ").put(&high[address.leading_zeros() as usize / 4..]);
    }
    out.put(low).push(b':');
    let (words, rest) = bytes.as_chunks();
    for &word in words {
        let mut field = [b' '; 9];
        field[1..].copy_from_slice(&hex_digits(u32::from_le_bytes(word), b'A'));
        out.put(field);
    }
    for &byte in rest {
        out.put(" ").put(&hex_digits(byte.into(), b'A')[6..]);
    }
}

/// Appends `<symbol+0x10>` for `address`, or just the number where no name reaches it.
fn place(section: &Section<'_>, address: u64, out: &mut Vec<u8>) {
    let symbols = section.symbols();
    let nearest = symbols[..symbols.partition_point(|symbol| symbol.address <= address)].last();
    let (name, base) = nearest.map_or((section.name(), section.address()), |symbol| (&symbol.name, symbol.address));
    out.put(" <");
    if name.is_empty() || section.offset_of(address).is_none() {
        out.put("0x").hex(address, 1);
    } else if address == base {
        out.name(name);
    } else {
        out.name(name).put("+0x").hex(address - base, 1);
    }
    out.push(b'>');
}

fn operand_name<'a>(name: &str, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    if name.bytes().all(|byte| text::is_name_byte(byte) || byte == b'@') {
        out.put(name)
    } else {
        out.put("\"").name(&name.replace('\\', "\\\\").replace('"', "\\\"")).put("\"")
    }
}

/// Appends an indented `.long` for whole words, or else `.byte`.
pub(super) fn data_directive<'a>(bytes: &[u8], out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    let (directive, width) = if bytes.len().is_multiple_of(4) { ("\t.long 0x", 4) } else { ("\t.byte 0x", 1) };
    for (index, unit) in bytes.chunks(width).enumerate() {
        out.put(if index == 0 { directive } else { ", 0x" }).hex(little_endian(unit), 2 * width);
    }
    out
}
