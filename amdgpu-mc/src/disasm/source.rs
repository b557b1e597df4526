//! Text that assembles to the same bytes.
//!
//! A first walk finds where branches lead. The second prints each instruction, assembles that text, and keeps it only
//! if it gives the bytes back.

use std::{convert::Infallible, mem, ops::Range};

use amdgpu_isa::{Feature, Instruction, Target, Text};
use rustc_hash::FxHashMap;

use super::{
    Format, Page, Printer, Program, Scratch,
    listing::data_directive,
    walk::{Item, SPAN_SIZE, Walk},
};
use crate::{buffer::Buffer, object::Symbol, parallel, text};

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
    /// Where a branch leads and an item starts.
    targets: Offsets,
}

pub(super) struct Source<'a> {
    /// For each section of each program.
    labels: Vec<Vec<Labels>>,
    /// How many symbols have each name.
    names: FxHashMap<&'a str, usize>,
}

fn branch_targets(walk: Walk<'_>) -> Offsets {
    let (section, len) = (walk.section, walk.section.bytes().len());
    let (mut starts, mut targets) = (Offsets::new(len), Offsets::new(len));
    let find = |span, (starts, targets): &mut (Vec<usize>, Vec<usize>)| {
        for region in walk.regions(span) {
            region.visit(|address, _, item| {
                starts.extend(section.offset_of(address));
                if let Item::Instruction(instruction) = item {
                    targets.extend(instruction.branch_target(address).and_then(|target| section.offset_of(target)));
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
    pub(super) fn new(programs: &'a [Program<'a>]) -> Self {
        let (mut source, mut number) = (Self { labels: Vec::new(), names: FxHashMap::default() }, 0);
        for (index, program) in programs.iter().enumerate() {
            let labels = Walk::all(index, program, Format::Source).map(|walk| {
                for symbol in walk.section.symbols() {
                    *source.names.entry(&symbol.name).or_default() += 1;
                }
                number += 1;
                Labels { number: number - 1, targets: branch_targets(walk) }
            });
            let labels = labels.collect();
            source.labels.push(labels);
        }
        source
    }

    /// Whether the assembler takes the symbol's name as a label, and no other label has it.
    fn can_define(&self, symbol: &Symbol<'_>) -> bool {
        let rest = symbol.name.strip_prefix(LABEL_PREFIX);
        text::is_free_name(&symbol.name)
            && self.names.get(&*symbol.name) == Some(&1)
            && !rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }
}

/// Prints a span of one section.
struct Writer<'a> {
    source: &'a Source<'a>,
    walk: &'a Walk<'a>,
    labels: &'a Labels,
    scratch: &'a mut Scratch,
    out: &'a mut Vec<u8>,
}

impl<'a> Writer<'a> {
    fn has_label(&self, address: u64) -> bool {
        self.walk.section.offset_of(address).is_some_and(|offset| self.labels.targets.contains(offset))
    }

    fn symbol_at(&self, address: u64) -> Option<&'a Symbol<'a>> {
        self.walk.section.symbols_at(address).iter().find(|symbol| self.source.can_define(symbol))
    }

    fn made_up_label(&mut self, address: u64) -> &mut Vec<u8> {
        self.out.put(LABEL_PREFIX).decimal(self.labels.number).put("_").hex(address, 1)
    }

    fn define_symbols(&mut self, symbols: &[Symbol<'_>]) {
        for symbol in symbols {
            self.out.put(if self.source.can_define(symbol) { "" } else { "; " }).name(&symbol.name).put(":\n");
        }
    }

    fn define_label(&mut self, address: u64) {
        if self.has_label(address) && self.symbol_at(address).is_none() {
            self.made_up_label(address).put(":\n");
        }
    }

    /// Prints the branch that was printed last with a label, if its target has one and the result gives the same bytes.
    fn branch(&mut self, address: u64, instruction: &Instruction) -> Option<()> {
        let (range, start) = (self.scratch.text.target_range()?, self.out.len());
        let target = instruction.branch_target(address).filter(|&target| self.has_label(target))?;
        self.out.put("\t").put(&self.scratch.text.as_bytes()[..range.start]);
        let name_start = self.out.len();
        match self.symbol_at(target) {
            Some(symbol) => self.out.put(&*symbol.name),
            None => self.made_up_label(target),
        };
        let name = name_start..self.out.len();
        self.out.put(&self.scratch.text.as_bytes()[range.end..]);
        let label =
            |word: &str| (word.as_bytes() == &self.out[name.clone()]).then_some(amdgpu_isa::Symbol::Label(target));
        let again = self.walk.program.target.assemble_at(&String::from_utf8_lossy(&self.out[start..]), address, &label);
        let same = again.is_ok_and(|again| again.bytes() == instruction.bytes());
        if !same {
            self.out.truncate(start);
        }
        same.then_some(())
    }

    fn instruction(&mut self, address: u64, instruction: &Instruction) {
        let (target, Scratch { text, memo, .. }) = (&self.walk.program.target, &mut *self.scratch);
        let plain = |text: &Text, out: &mut Vec<u8>| {
            let same = target.assemble(text.as_str()).is_ok_and(|again| again.bytes() == instruction.bytes());
            let out = if same { out.put("\t") } else { data_directive(instruction.bytes(), out).put(" ; ") };
            out.put(text.as_bytes());
        };
        let is_done = memo.append(*instruction, self.out, |out| {
            instruction.print(text);
            text.target_range().is_none().then(|| plain(text, out)).is_some()
        });
        if !is_done && self.branch(address, instruction).is_none() {
            plain(&self.scratch.text, self.out);
        }
    }
}

/// Appends the options that select `target`.
fn options(target: &Target, out: &mut Vec<u8>) {
    let Some(processor) = target.processor() else { return };
    out.put(" --mcpu=").put(processor.name());
    let changed =
        |feature: &&Feature| processor.features().contains(**feature) != target.features().contains(**feature);
    for (index, &feature) in Feature::ALL.iter().filter(changed).enumerate() {
        let sign = if target.features().contains(feature) { "+" } else { "-" };
        out.put(if index == 0 { " --mattr=" } else { "," }).put(sign).put(feature.flag());
    }
}

impl Printer for Source<'_> {
    fn heading(&self, program: &Program<'_>, out: &mut Vec<u8>) {
        options(&program.target, out.put("; amdgpu-mc asm"));
        out.push(b'\n');
    }

    fn span(&self, walk: &Walk<'_>, span: Range<usize>, scratch: &mut Scratch, page: &mut Page) {
        let labels = &self.labels[walk.program_index][walk.section_index];
        // Whether text gives the bytes back depends on the target.
        if mem::replace(&mut scratch.program_index, walk.program_index) != walk.program_index {
            scratch.memo.forget();
        }
        let mut writer = Writer { source: self, walk, labels, scratch, out: &mut page.text };
        if span.start == 0 && walk.program.origin.is_some() {
            writer.out.put("\n; section ").name(walk.section.name()).put(" at 0x").hex(walk.address(0), 1).put("\n");
        }
        for region in walk.regions(span.clone()) {
            writer.define_symbols(region.symbols);
            region.visit(|address, bytes, item| {
                writer.define_label(address);
                match item {
                    Item::Instruction(instruction) => writer.instruction(address, instruction),
                    Item::Invalid(_) | Item::Data => _ = data_directive(bytes, writer.out),
                    Item::Zeros => _ = writer.out.put("\t.zero ").decimal(bytes.len()),
                }
                writer.out.push(b'\n');
            });
        }
        if span.end == walk.section.bytes().len() {
            writer.define_symbols(walk.section.symbols_at(walk.address(span.end)));
            writer.define_label(walk.address(span.end));
        }
    }
}
