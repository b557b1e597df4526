//! Text that assembles to the same bytes.
//!
//! A first walk finds where branches lead. The second prints each instruction, assembles that text, and keeps it only
//! if it gives the bytes back.

use std::{convert::Infallible, ops::Range};

use rustc_hash::FxHashMap;

use super::{
    Decoder, Format, Page, Printer, Program, Scratch, Style, Symbol,
    walk::{Item, SPAN_SIZE, Walk},
};
use crate::{Org, Site, Value, buffer::Buffer, memo::Memo, parallel};

/// Labels that are made up start with this and a digit.
const LABEL_PREFIX: &str = ".L";

/// A set of offsets in a section, its end included.
struct Offsets(Vec<u64>);

impl Offsets {
    fn new(len: usize) -> Self {
        Self(vec![0; len / 64 + 1])
    }

    fn insert(&mut self, offset: usize) {
        self.0[offset / 64] |= 1 << (offset % 64);
    }

    fn contains(&self, offset: usize) -> bool {
        self.0[offset / 64] >> (offset % 64) & 1 == 1
    }
}

/// The labels of one section.
struct Labels {
    /// It keeps the labels of sections with the same addresses apart.
    number: usize,
    /// The address at which the assembler will put the section.
    start: u64,
    /// Where a branch leads and an item starts.
    targets: Offsets,
}

pub(super) struct Source<'a> {
    style: &'a Style<'a>,
    /// For each section of each program.
    labels: Vec<Vec<Labels>>,
    /// How many symbols have each name.
    names: FxHashMap<&'a str, usize>,
}

/// The address that the source starts at: 0, unless `.org` can give it another without padding.
fn origin<D: Decoder>(program: &Program<'_, D>) -> u64 {
    program.sections.first().filter(|_| program.isa.dialect().org == Org::Address).map_or(0, |first| first.address)
}

fn branch_targets<D: Decoder>(walk: Walk<'_, D>) -> Offsets {
    let (section, len) = (walk.section, walk.section.bytes.len());
    let (mut starts, mut targets) = (Offsets::new(len), Offsets::new(len));
    let find = |span, (starts, targets): &mut (Vec<usize>, Vec<usize>)| {
        for region in walk.regions(span) {
            region.visit(|address, _, item| {
                starts.extend(section.offset_of(address));
                if let Item::Instruction(instruction) = item {
                    targets.extend(
                        region.isa.branch_target(instruction, address).and_then(|target| section.offset_of(target)),
                    );
                }
            });
        }
    };
    let Ok(()) = parallel::in_order(
        walk.spans(),
        len / SPAN_SIZE,
        || find,
        |found| {
            found.0.drain(..).for_each(|offset| starts.insert(offset));
            found.1.drain(..).for_each(|offset| targets.insert(offset));
            Ok::<(), Infallible>(())
        },
    );
    starts.insert(len);
    Offsets(targets.0.iter().zip(starts.0).map(|(target, start)| target & start).collect())
}

impl<'a> Source<'a> {
    pub(super) fn new<D: Decoder>(programs: &'a [Program<'a, D>], style: &'a Style<'a>) -> Self {
        let (mut source, mut number) = (Self { style, labels: Vec::new(), names: FxHashMap::default() }, 0);
        for (index, program) in programs.iter().enumerate() {
            let mut end = origin(program);
            let labels = Walk::all(index, program, Format::Source).map(|walk| {
                for symbol in &walk.section.symbols {
                    *source.names.entry(symbol.name).or_default() += 1;
                }
                number += 1;
                let start = end;
                end = end.wrapping_add(walk.section.bytes.len() as u64);
                Labels { number: number - 1, start, targets: branch_targets(walk) }
            });
            let labels = labels.collect();
            source.labels.push(labels);
        }
        source
    }

    /// Whether the assembler takes the symbol's name as a label, and no other label has it.
    fn can_define(&self, symbol: &Symbol<'_>, isa: &impl Decoder) -> bool {
        let rest = symbol.name.strip_prefix(LABEL_PREFIX);
        self.style.lexer.is_free_name(symbol.name, isa)
            && isa.dialect().symbols.iter().all(|(predefined, _)| predefined != symbol.name)
            && self.names.get(symbol.name) == Some(&1)
            && !rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }
}

/// Prints a span of one section.
struct Writer<'a, D> {
    source: &'a Source<'a>,
    walk: &'a Walk<'a, D>,
    labels: &'a Labels,
    /// Room for the bytes that a line gives back.
    again: &'a mut Vec<u8>,
    out: &'a mut Vec<u8>,
}

impl<'a, D: Decoder> Writer<'a, D> {
    fn has_label(&self, address: u64) -> bool {
        self.walk.section.offset_of(address).is_some_and(|offset| self.labels.targets.contains(offset))
    }

    fn symbol_at(&self, address: u64) -> Option<&'a Symbol<'a>> {
        self.walk
            .section
            .symbols_at(address)
            .iter()
            .find(|symbol| self.source.can_define(symbol, &self.walk.program.isa))
    }

    fn made_up_label(&mut self, address: u64) -> &mut Vec<u8> {
        self.out.put(LABEL_PREFIX).decimal(self.labels.number).put("_").hex(address, 1)
    }

    fn define_symbols(&mut self, symbols: &[Symbol<'_>]) {
        for symbol in symbols {
            if let Some(source) = &symbol.source {
                self.out.put(&source.definition);
            } else if self.source.can_define(symbol, &self.walk.program.isa) {
                self.out.put(symbol.name).put(":\n");
            } else {
                self.source.style.comment(|out| out.name(symbol.name).put(":"), self.out).put("\n");
            }
        }
    }

    fn define_label(&mut self, address: u64) {
        if self.has_label(address) && self.symbol_at(address).is_none() {
            self.made_up_label(address).put(":\n");
        }
    }

    /// Where the assembler will put what lies at `address`.
    fn placed(&self, address: u64) -> u64 {
        address.wrapping_sub(self.walk.section.address).wrapping_add(self.labels.start)
    }

    /// Appends `text` with a label in place of `range`, if `target` has one and the result gives `bytes`.
    fn branch(&mut self, (address, bytes): (u64, &[u8]), target: u64, text: &[u8], range: Range<usize>) -> bool {
        let (isa, start) = (&self.walk.program.isa, self.out.len());
        self.out.put("\t").put(&text[..range.start]);
        let name_start = self.out.len();
        match self.symbol_at(target) {
            Some(symbol) => self.out.put(symbol.name),
            None => self.made_up_label(target),
        };
        let name = name_start..self.out.len();
        self.out.put(&text[range.end..]);
        let (address, target) = (self.placed(address), self.placed(target));
        let mut assemble = |target| {
            let label = |word: &str| (word.as_bytes() == &self.out[name.clone()]).then_some(Value::Label(target));
            let again = reassemble(isa, &self.out[start + 1..], &Site::new(address, &label), self.again);
            again.map(|again| (again == bytes, again.len()))
        };
        // The assembler starts with every instruction at its shortest. A branch that would then reach in a shorter
        // form may stay so.
        let word = isa.dialect().alignment.max(1) as i64;
        let nearest = target.wrapping_sub(address) as i64 / bytes.len() as i64 * word;
        let is_kept = isa.dialect().mended_size(bytes).is_none()
            && assemble(target).is_some_and(|(same, _)| same)
            && (bytes.len() as i64 == word
                || assemble(address.wrapping_add_signed(nearest)).is_none_or(|(_, size)| size >= bytes.len()));
        if !is_kept {
            self.out.truncate(start);
        }
        is_kept
    }

    fn instruction(&mut self, address: u64, bytes: &[u8], instruction: &D::Instruction, scratch: Printing<'_, D>) {
        let placed = self.placed(address);
        let (isa, again, (room, memo)) = (&self.walk.program.isa, &mut *self.again, scratch);
        let is_plain = memo.append(*instruction, self.out, |out| {
            let (text, range) = isa.print(instruction, placed, room);
            again.clear();
            let is_plain =
                range.is_none() && str::from_utf8(text).is_ok_and(|text| isa.assemble_plain(text, &|_| None, again));
            (is_plain && again == bytes).then(|| out.put("\t").put(text)).is_some()
        });
        if is_plain {
            return;
        }
        let (text, range) = isa.print(instruction, placed, room);
        let target = isa.branch_target(instruction, address).filter(|&target| self.has_label(target));
        if target.zip(range).is_some_and(|(target, range)| self.branch((address, bytes), target, text, range)) {
            return;
        }
        if reassemble(isa, text, &Site::bare(placed), self.again) == Some(bytes) {
            self.out.put("\t").put(text);
        } else {
            self.source.style.comment(|out| out.put(text), self.source.style.data(bytes, self.out).put(" "));
        }
    }
}

/// Room for an instruction's text, and the lines of recent instructions.
type Printing<'s, D> = (&'s mut <D as Decoder>::Text, &'s mut Memo<<D as Decoder>::Instruction>);

fn reassemble<'b>(isa: &impl Decoder, text: &[u8], site: &Site<'_>, bytes: &'b mut Vec<u8>) -> Option<&'b [u8]> {
    bytes.clear();
    isa.assemble(str::from_utf8(text).ok()?, site, bytes).ok().map(|()| &bytes[..])
}

impl<D: Decoder> Printer<D> for Source<'_> {
    fn heading(&self, program: &Program<'_, D>, out: &mut Vec<u8>) {
        if !program.command.is_empty() {
            self.style.comment(|out| out.name(&program.command), out).put("\n");
        }
        if let origin @ 1.. = origin(program) {
            self.style.number(origin, 1, out.put("\t.org ")).put("\n");
        }
    }

    fn span(&self, walk: &Walk<'_, D>, span: Range<usize>, scratch: &mut Scratch<D>, page: &mut Page<D>) {
        let labels = &self.labels[walk.program_index][walk.section_index];
        let Scratch { text, bytes: again, memo } = scratch;
        let mut writer = Writer { source: self, walk, labels, again, out: &mut page.text };
        if span.start == 0 && walk.program.file.is_some() {
            let (name, address) = (walk.section.name, walk.section.address);
            let out = writer.out.put("\n");
            self.style.comment(|out| out.put("section ").name(name).put(" at 0x").hex(address, 1), out).put("\n");
        }
        for region in walk.regions(span.clone()) {
            writer.define_symbols(region.symbols);
            region.visit(|address, bytes, item| {
                writer.define_label(address);
                match item {
                    Item::Instruction(instruction) => writer.instruction(address, bytes, instruction, (text, memo)),
                    Item::Invalid(_) | Item::Data => _ = self.style.data(bytes, writer.out),
                    Item::Spelled(text) => _ = writer.out.put(text),
                    Item::Zeros => _ = writer.out.put("\t.zero ").decimal(bytes.len()),
                }
                writer.out.push(b'\n');
            });
        }
        if span.end == walk.section.bytes.len() {
            writer.define_symbols(walk.section.symbols_at(walk.address(span.end)));
            writer.define_label(walk.address(span.end));
        }
    }
}
