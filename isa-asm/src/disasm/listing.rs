//! The lines of `llvm-objdump -d`.

use std::ops::Range;

use super::{
    Decoder, Page, Printer, Program, Scratch, Section, Style, Symbol, SymbolKind,
    program::last_at,
    walk::{Item, Walk},
};
use crate::{
    ByteOrder,
    buffer::{Buffer, hex_digits},
};

/// The column of the comment, unless the text is longer.
const TEXT_WIDTH: usize = 60;

pub(super) struct Listing<'a>(pub(super) &'a Style<'a>);

impl<D: Decoder> Printer<D> for Listing<'_> {
    fn heading(&self, program: &Program<'_, D>, out: &mut Vec<u8>) {
        if let Some(file) = &program.file {
            out.put("\n").name(file.name).put(":\tfile format ").put(file.format).put("\n");
        }
    }

    fn span(&self, walk: &Walk<'_, D>, span: Range<usize>, scratch: &mut Scratch<D>, page: &mut Page<D>) {
        let section = walk.section;
        for region in walk.regions(span) {
            let starts_section = region.range.start == 0 && walk.program.file.is_some();
            if starts_section {
                page.text.put("\nDisassembly of section ").name(section.name).put(":\n");
            }
            if let Some(name) = region.symbols.last().map(|last| last.name).or(starts_section.then_some(section.name)) {
                page.text.put("\n").hex(walk.address(region.range.start), 16).put(" <").name(name).put(">:\n");
            }
            let start = walk.address(region.range.start);
            let mut remarks = &section.remarks[section.remarks.partition_point(|(at, _)| *at < start)..];
            region.visit(|address, bytes, item| {
                let out = &mut page.text;
                let start = out.len();
                let own_text = section.texts.binary_search_by_key(&address, |&(at, _)| at).ok();
                match item {
                    Item::Instruction(instruction) => match own_text {
                        Some(index) => {
                            self.comment(address, bytes, pad(start, out.put("\t").put(&section.texts[index].1)))
                        }
                        None => self.instruction((region.isa, section), (address, bytes), instruction, scratch, out),
                    },
                    Item::Zeros => _ = out.put("\t\t..."),
                    Item::Data | Item::Spelled(_) => self.comment(address, bytes, pad(start, self.0.data(bytes, out))),
                    Item::Invalid(cause) => {
                        self.comment(address, bytes, pad(start, self.0.data(bytes, out)));
                        out.put(" ; error: ").display(cause);
                        walk.note_invalid(address, cause, page);
                    }
                }
                page.text.push(b'\n');
                while let [(at, line), later @ ..] = remarks
                    && *at < address + bytes.len() as u64
                {
                    page.text.put(line).push(b'\n');
                    remarks = later;
                }
            });
        }
    }
}

impl Listing<'_> {
    #[inline(always)]
    fn instruction<D: Decoder>(
        &self,
        (isa, section): (&D, &Section<'_>),
        (address, bytes): (u64, &[u8]),
        instruction: &D::Instruction,
        Scratch { text, memo, .. }: &mut Scratch<D>,
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        let is_plain = memo.append(*instruction, out, |out| {
            let (text, range) = isa.print(instruction, address, text);
            range.is_none().then(|| pad(start, out.put("\t").put(text))).is_some()
        });
        if is_plain {
            return self.comment(address, bytes, out);
        }
        let (text, range) = isa.print(instruction, address, text);
        pad(start, out.put("\t").put(text));
        let branch = range.and_then(|range| Some((range, isa.branch_target(instruction, address)?)));
        let Some((range, target)) = branch else { return self.comment(address, bytes, out) };
        let (before, _) = section.split_symbols(target);
        if let Some(label) = last_at(before, target).iter().find(|symbol| symbol.kind == SymbolKind::Label) {
            out.truncate(start + 1 + range.start);
            self.operand_name(label.name, out).put(&text[range.end..]);
            self.comment(address, bytes, pad(start, out));
        } else {
            self.comment(address, bytes, out);
            place(section, before.last(), target, out);
        }
    }

    /// Appends the address and the words.
    #[inline(always)]
    fn comment(&self, address: u64, bytes: &[u8], out: &mut Vec<u8>) {
        let Style { dialect, listing_comment, .. } = self.0;
        let (high, low) = (hex_digits((address >> 32) as u32, b'A'), hex_digits(address as u32, b'A'));
        match *listing_comment.as_bytes() {
            [a, b] if address >> 48 == 0 => out.put([a, b, b' ', high[4], high[5], high[6], high[7]]),
            _ => out.put(listing_comment).put(" ").put(&high[(address.leading_zeros() as usize / 4).min(4)..]),
        };
        out.put(low).push(b':');
        let rest = if (dialect.alignment, dialect.byte_order) == (4, ByteOrder::Little) {
            let (words, rest) = bytes.as_chunks();
            for &word in words {
                let mut field = [b' '; 9];
                field[1..].copy_from_slice(&hex_digits(u32::from_le_bytes(word), b'A'));
                out.put(field);
            }
            rest
        } else {
            let words = bytes.chunks_exact(self.0.word);
            words.clone().for_each(|word| upper_hex(dialect.byte_order.read(word), word.len(), out));
            words.remainder()
        };
        rest.iter().for_each(|&byte| upper_hex(byte.into(), 1, out));
    }

    fn operand_name<'a>(&self, name: &str, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
        if name.bytes().all(|byte| self.0.lexer.is_name_byte(byte) || byte == b'@') {
            out.put(name)
        } else {
            out.put("\"").name(&name.replace('\\', "\\\\").replace('"', "\\\"")).put("\"")
        }
    }
}

/// Appends a space and a number of `size` bytes.
fn upper_hex(value: u64, size: usize, out: &mut Vec<u8>) {
    let start = out.len();
    out.put(" ").hex(value, 2 * size)[start..].make_ascii_uppercase();
}

/// Pads the line that began at `start` up to its comment.
#[inline(always)]
fn pad(start: usize, out: &mut Vec<u8>) -> &mut Vec<u8> {
    // Copying a fixed amount and cutting it back is faster than copying a varying one.
    let column = out.len().max(start + TEXT_WIDTH);
    out.put([b' '; 64]).truncate(column);
    out
}

/// Appends `<symbol+0x10>` for `address`, or just the number where no name reaches it.
fn place(section: &Section<'_>, nearest: Option<&Symbol<'_>>, address: u64, out: &mut Vec<u8>) {
    let (name, base) = nearest.map_or((section.name, section.address), |symbol| (symbol.name, symbol.address));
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
