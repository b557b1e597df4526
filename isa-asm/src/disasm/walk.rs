//! Steps through a section as `llvm-objdump` does: afresh from each symbol, and one word on after bad bytes.

use std::{iter, ops::Range};

use super::{Decoder, Format, Page, Program, Section, Symbol, SymbolKind, Undecoded};

/// How much code makes one job for a thread. Its listing fits a core's own cache.
pub(super) const SPAN_SIZE: usize = 16 << 10;

/// This many zero bytes in an object file are padding.
const SHORTEST_PADDING: usize = 8;

/// A section, and the rules for stepping through it.
pub(super) struct Walk<'a, D> {
    pub(super) program: &'a Program<'a, D>,
    pub(super) section: &'a Section<'a>,
    pub(super) program_index: usize,
    pub(super) section_index: usize,
    /// Source must give each byte once, and is assembled for one target.
    for_source: bool,
}

// Deriving these would ask for `D: Copy`.
impl<D> Copy for Walk<'_, D> {}

impl<D> Clone for Walk<'_, D> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What lies between two symbols, or a part of it.
pub(super) struct Region<'a, D> {
    walk: Walk<'a, D>,
    /// The symbols at `range.start`.
    pub(super) symbols: &'a [Symbol<'a>],
    /// Items start in this range.
    pub(super) range: Range<usize>,
    /// The offset of the next symbol, or the end of the section.
    limit: usize,
    /// Bytes before this offset are not code.
    data_end: usize,
    pub(super) isa: &'a D,
}

/// What some bytes are.
pub(super) enum Item<'a, D: Decoder> {
    Instruction(&'a D::Instruction),
    /// A word, or less, that should be an instruction.
    Invalid(&'a D::DecodeError),
    /// A word, or less, that the symbols mark as data.
    Data,
    /// Padding.
    Zeros,
    /// A header for which the file format gives this source.
    Spelled(&'a str),
}

impl<'a, D: Decoder> Walk<'a, D> {
    pub(super) fn all(program_index: usize, program: &'a Program<'a, D>, format: Format) -> impl Iterator<Item = Self> {
        let for_source = format == Format::Source;
        let walk = move |(section_index, section)| Self { program, section, program_index, section_index, for_source };
        program.sections.iter().enumerate().map(walk)
    }

    #[inline]
    pub(super) fn address(&self, offset: usize) -> u64 {
        self.section.address + offset as u64
    }

    fn offset(&self, symbol: &Symbol<'_>) -> usize {
        (symbol.address - self.section.address) as usize
    }

    /// Cuts the section into spans that can be walked apart. Only code with few symbols is decoded for it.
    pub(super) fn spans(self) -> impl Iterator<Item = Range<usize>> {
        let (len, mut start) = (self.section.bytes.len(), 0);
        iter::from_fn(move || {
            let least = start + SPAN_SIZE;
            let mut end = len;
            if least < len {
                let region = self.regions(start..least).last()?;
                end = if region.limit < least + SPAN_SIZE { region.limit } else { region.visit(|_, _, _| {}) };
            }
            let span = start..end;
            start = end;
            (!span.is_empty()).then_some(span)
        })
    }

    pub(super) fn regions(self, span: Range<usize>) -> impl Iterator<Item = Region<'a, D>> {
        let mut start = span.start;
        iter::from_fn(move || {
            if start >= span.end {
                return None;
            }
            let (before, after) = self.section.split_symbols(self.address(start));
            let owners = before.last().map_or(&[][..], |last| self.section.symbols_at(last.address));
            let limit = after.first().map_or(self.section.bytes.len(), |next| self.offset(next));
            let data_size = |symbol: &Symbol<'_>| if symbol.kind == SymbolKind::Data { limit } else { 0 };
            let header_end = owners.iter().map(|symbol| self.offset(symbol) + symbol.header_size).max();
            let mode = before.last().and_then(|symbol| symbol.mode).filter(|_| !self.for_source);
            let region = Region {
                walk: self,
                symbols: if owners.first().is_some_and(|symbol| self.offset(symbol) == start) { owners } else { &[] },
                range: start..limit.min(span.end),
                limit,
                data_end: owners.iter().map(data_size).min().max(header_end).unwrap_or(0),
                isa: mode.map_or(&self.program.isa, |mode| &self.program.modes[mode].isa),
            };
            start = limit;
            Some(region)
        })
    }

    #[cold]
    pub(super) fn note_invalid(&self, address: u64, cause: &D::DecodeError, page: &mut Page<D>) {
        Undecoded { count: 1, program: self.program_index, address, cause: *cause }.add_to(&mut page.undecoded);
    }
}

impl<D: Decoder> Region<'_, D> {
    /// Calls `visit` with the address, the bytes and the meaning of each item, and returns the offset after the last.
    #[inline(always)]
    pub(super) fn visit(&self, mut visit: impl FnMut(u64, &[u8], Item<'_, D>)) -> usize {
        let Walk { section, program, for_source, .. } = self.walk;
        let code = if for_source { &section.bytes[..self.limit] } else { section.bytes };
        let (has_padding, mut offset) = (program.file.is_some(), self.range.start);
        let word = program.isa.dialect().alignment.max(1);
        let mut headers = self.symbols.iter().filter(|symbol| for_source && symbol.header_size != 0);
        if let Some((size, source)) = headers.find_map(|it| Some((it.header_size, it.source.as_ref()?))) {
            visit(self.walk.address(offset), &code[offset..][..size], Item::Spelled(&source.header));
            offset += size;
        }
        let mut data_end = self.data_end;
        while offset < self.range.end || offset < data_end && data_end != self.data_end {
            let (rest, room) = (&code[offset..], self.limit - offset);
            let decoded;
            let (size, item) = if offset < data_end {
                (room.min(word), Item::Data)
            } else if rest.starts_with(&[0; SHORTEST_PADDING]) && has_padding && room >= SHORTEST_PADDING {
                let zeros = rest[..room].iter().take_while(|&&byte| byte == 0).count();
                ((zeros / word * word).max(word.min(zeros)), Item::Zeros)
            } else {
                decoded = self.isa.decode(rest);
                match &decoded {
                    Ok(instruction) => (self.isa.size(instruction), Item::Instruction(instruction)),
                    Err(cause) => {
                        data_end = offset + room.min(self.isa.size_of_invalid(cause));
                        (room.min(word), Item::Invalid(cause))
                    }
                }
            };
            visit(self.walk.address(offset), &rest[..size], item);
            offset += size;
        }
        offset.min(self.limit)
    }
}
