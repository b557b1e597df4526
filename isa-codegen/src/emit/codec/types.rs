//! Packs types: the segments that encode values, and the tables that give each code its meaning.

use std::rc::Rc;

use super::{
    BankPacker,
    hints::hint_table,
    stretches::{Projection, Role, Stretch, stretches},
};
use crate::{
    model::{FloatFormat, Id, Meaning, Place, Register, Segment, Span, Type},
    support::rows::{Hints, LiteralRow, MeaningRow, Range, SegmentRow, TypeRow, tag, verdict},
};

/// A table of meanings has at most this many bits in its index.
const MOST_INDEX_BITS: u32 = 12;

/// A type, for the codes that one place can hold.
pub(super) struct PackedType {
    pub index: u16,
    pub projection: Projection,
    pub hints: Hints,
    pub segments: Vec<u16>,
    /// Where its table of meanings starts, and how many low bits of a code do not index it.
    pub meanings: u32,
    pub meaning_shift: u8,
    /// The verdict on each entry of that table; empty if there is none.
    pub verdicts: Vec<u8>,
    /// The sizes of its literals, combined with `|`.
    pub literal_sizes: u8,
}

impl PackedType {
    /// The entry of its tables for a code of the place.
    pub fn entry(&self, code: u64) -> usize {
        (self.projection.read(code) >> self.meaning_shift) as usize
    }
}

/// The stored bits of a code that index the table of one of `types`.
pub(super) fn telling_bits(place: &Place, types: &[Rc<PackedType>]) -> u64 {
    let ignored = types.iter().map(|kind| kind.projection.code_bits(kind.meaning_shift)).min().unwrap_or(0);
    place.stored() & u64::MAX.checked_shl(ignored).unwrap_or(0)
}

/// Every number that has no bit outside `mask`.
pub(super) fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |subset: &u64| Some(subset.wrapping_sub(mask) & mask).filter(|&next| next != 0))
}

fn format(floats: Option<FloatFormat>) -> [u8; 2] {
    floats.map_or([0; 2], |format| [format.exponent, format.fraction])
}

/// The index of a register file in the generated `RegFile`, which starts with `Named`.
pub(super) fn file_index(span: &Span) -> u32 {
    span.file.index() as u32 + 1
}

fn register_tag(file: u32, count: u8) -> u32 {
    tag::REG | file << tag::FILE_SHIFT | u32::from(count) << tag::COUNT_SHIFT
}

impl BankPacker<'_> {
    /// The tag and the number of the operand that names a register.
    pub(super) fn register_value(&self, id: Id<Register>) -> (u32, i64) {
        match &self.isa.registers[id].span {
            Some(span) => (register_tag(file_index(span), span.count), span.index.into()),
            None => (register_tag(0, 1), id.index() as i64),
        }
    }

    pub(super) fn packed_type(&mut self, id: Id<Type>, projection: Projection) -> Rc<PackedType> {
        if let Some(packed) = self.packed_types.get(&(id, projection)) {
            return Rc::clone(packed);
        }
        let packed = Rc::new(self.pack_type(&self.bank.types[id], projection));
        self.packed_types.insert((id, projection), Rc::clone(&packed));
        packed
    }

    fn pack_type(&mut self, kind: &Type, projection: Projection) -> PackedType {
        let mut rows = Vec::new();
        kind.segments.iter().for_each(|segment| self.push_segment(segment, projection, &mut rows));
        let segments: Vec<u16> = rows.iter().map(|&row| self.segments.intern(row)).collect();
        let of_kind = |kinds: &[u32]| -> Vec<u16> {
            rows.iter()
                .zip(&segments)
                .filter(|(row, _)| kinds.contains(&(row.tag & tag::KIND)))
                .map(|(_, &index)| index)
                .collect()
        };
        let (table, meaning_shift) = meaning_table(&rows, projection.highest);
        let verdict_on =
            |&meaning: &u16| if meaning == 0 { verdict::INVALID } else { self.meanings.get(meaning).literal_size };
        let verdicts = table.iter().map(verdict_on).collect();
        let (hints, multiplier) = hint_table(&rows);
        let (start, shift) = (self.hints.run(&hints), (64 - hints.len().ilog2()) as u8);
        let hints = Hints { start, multiplier, shift, ..Hints::default() };

        let row = TypeRow {
            segments: self.lists.range(&segments),
            constants: self.lists.range(&of_kind(&[tag::INT, tag::FLOAT])),
            words: self.words(&segments),
            literal: of_kind(&[tag::LITERAL]).first().copied().unwrap_or(0),
            kinds: rows.iter().fold(0, |kinds, row| kinds | 1 << (row.tag & tag::KIND)),
            indexed: u8::from(!table.is_empty()),
            pattern_width: kind.patterns.map_or(0, |patterns| patterns.width),
            floats: format(kind.patterns.and_then(|patterns| patterns.floats)),
            value_type: kind.value_type.map_or(0, |id| id.index() as u8 + 1),
            value_width: kind.value_type.map_or(0, |id| self.codec.value_types[id].bits.min(64) as u8),
        };
        let (index, meanings) = (self.types.intern(row), self.meaning_of.run(&table));
        let literal_sizes = rows.iter().fold(0, |sizes, row| sizes | self.meanings.get(row.meaning).literal_size);
        PackedType { index, projection, hints, segments, meanings, meaning_shift, verdicts, literal_sizes }
    }

    /// A type that stands for `choices` until one is selected: it has their keywords and their kinds of value.
    pub(super) fn union_type(&mut self, choices: &[Rc<PackedType>]) -> u16 {
        let segments: Vec<u16> = choices.iter().flat_map(|choice| choice.segments.iter().copied()).collect();
        let rows: Vec<TypeRow> = choices.iter().map(|choice| self.types.get(choice.index)).collect();
        let mut value_types = rows.iter().map(|row| row.value_type).filter(|&value_type| value_type != 0);
        let shared = value_types.next().filter(|&first| value_types.all(|other| other == first));
        let words = self.words(&segments);
        self.types.intern(TypeRow {
            words,
            kinds: rows.iter().fold(0, |kinds, row| kinds | row.kinds),
            value_type: shared.unwrap_or(0),
            ..TypeRow::default()
        })
    }

    fn words(&mut self, segments: &[u16]) -> Range {
        let rows = segments.iter().map(|&index| self.segments.get(index));
        let words = rows.filter(|row| matches!(row.tag & tag::KIND, tag::KEYWORD | tag::OPERATION));
        self.lists.range(&words.map(|row| row.meaning).collect::<Vec<_>>())
    }

    fn push_segment(&mut self, segment: &Segment, projection: Projection, rows: &mut Vec<SegmentRow>) {
        let (meaning, detail) = self.meaning(segment);
        for stretch in stretches(segment, meaning.bias, meaning.scale, projection) {
            let Stretch { scale, bias, role, .. } = stretch;
            let mut own = MeaningRow { scale, bias, ..meaning };
            if stretch.first != stretch.last && matches!(segment.meaning, Meaning::Register(_)) {
                own.text = Default::default();
            }
            let index = if role == Role::Meaning { self.meanings.intern(own) } else { 0 };
            rows.push(SegmentRow { tag: meaning.tag & !tag::AT_LEAST, meaning: index, detail, ..stretch.row() });
        }
    }

    /// What the segment's codes mean, counted from its first, and its detail.
    fn meaning(&mut self, segment: &Segment) -> (MeaningRow, u64) {
        let (mut row, mut text, mut detail) = (MeaningRow::default(), "", 0);
        (row.tag, row.scale, row.bias) = match &segment.meaning {
            Meaning::Absent => (tag::ABSENT, 0, 0),
            Meaning::Raw => (tag::RAW, 1, segment.first as i64),
            Meaning::Int(int) => {
                row.hex = int.hex.into();
                (row.unit, row.from_end) = int.relative.map_or((0, 0), |to| (to.unit, to.from_end.into()));
                (tag::INT, int.scale.into(), int.bias)
            }
            Meaning::Register(id) => {
                let register = &self.isa.registers[*id];
                text = if self.codec.has_text && segment.first == segment.last { &register.asm_name } else { "" };
                let (tag, number) = self.register_value(*id);
                (tag, 1, number)
            }
            &Meaning::Registers { file, index, count, at_least } => {
                let is_named =
                    self.isa.registers.iter().any(|register| register.span.is_some_and(|span| span.file == file));
                let prefix = self.codec.register_files[file].prefixes.first().filter(|_| !is_named);
                (text, row.numbered) = (prefix.map_or("", String::as_str), count);
                let minimum = if at_least { tag::AT_LEAST } else { 0 };
                (register_tag(file_index(&Span { file, index, count }), count) | minimum, 1, index.into())
            }
            Meaning::Name(name) => {
                text = name;
                (tag::KEYWORD, 0, self.names.keyword(name) as i64)
            }
            Meaning::Operation(opcode, mnemonic) => {
                text = mnemonic;
                (tag::OPERATION, 0, opcode.index() as i64)
            }
            Meaning::Float { text: spelling, value, pattern } => {
                (text, detail) = (spelling, *pattern);
                (tag::FLOAT, 0, *value as i64)
            }
            Meaning::Literal(literal) => {
                let (stored, shift, floats) = (literal.stored, literal.shift, format(literal.floats));
                let (signed, relative) = (literal.signed.into(), literal.relative.into());
                detail = self.literals.intern(LiteralRow { stored, shift, signed, relative, floats }).into();
                (row.literal_size, row.literal_width) = (literal.size, literal.width);
                row.literal = u64::MAX >> (64 - 8 * literal.size);
                (tag::LITERAL, 0, 0)
            }
        };
        row.tag |= u32::from(segment.modifiers) << tag::MODIFIER_SHIFT;
        row.text = self.strings.add(text);
        (row, detail)
    }
}

/// The meaning of each code up to `highest` without the low bits that never matter, and how many those are.
/// The table is empty if it would be too large.
fn meaning_table(rows: &[SegmentRow], highest: u64) -> (Vec<u16>, u8) {
    let rows = || rows.iter().filter(|row| row.meaning != 0);
    let edges = rows().map(|row| row.first | row.last.wrapping_add(1) | u64::from(row.code_step_mask));
    let width = u64::BITS - highest.leading_zeros();
    let shift = edges.fold(0, |all, edge| all | edge).trailing_zeros().min(width).min(63);
    if width - shift > MOST_INDEX_BITS {
        return (Vec::new(), 0);
    }
    let mut table = vec![0; 1 << (width - shift)];
    for row in rows().rev() {
        for index in (row.first >> shift..=row.last >> shift).step_by(usize::from(row.code_step_mask) + 1) {
            table[index as usize] = row.meaning;
        }
    }
    (table, shift as u8)
}
