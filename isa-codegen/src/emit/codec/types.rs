//! Packs types: the segments that encode values, and the tables that give each code its meaning.

use std::rc::Rc;

use super::{BankPacker, Names};
use crate::{
    model::{FloatFormat, Id, Isa, Meaning, Place, Segment, Span, Type},
    support::rows::{LiteralRow, MeaningRow, SegmentRow, TypeRow, tag, verdict},
};

/// Codes of up to this many bits find their meaning in a table.
const MOST_INDEXED_BITS: u8 = 12;

/// A type, cut down to the codes that a place can hold.
pub(super) struct PackedType {
    pub index: u16,
    pub segments: Vec<SegmentRow>,
    /// Where its table of meanings starts, and the bits of a code that index it.
    pub meanings: u32,
    pub meaning_mask: u16,
    /// The verdict on each entry of that table; empty if there is none.
    pub verdicts: Vec<u8>,
}

fn format(floats: Option<FloatFormat>) -> [u8; 2] {
    floats.map_or([0; 2], |format| [format.exponent, format.fraction])
}

/// The index of a register file in the generated `RegFile`, which starts with `Named`.
pub(super) fn file_index(span: &Span) -> u32 {
    span.file.index() as u32 + 1
}

impl BankPacker<'_> {
    pub(super) fn packed_type(&mut self, id: Id<Type>, place: &Place) -> Rc<PackedType> {
        let key = (id, place.stored(), place.constant);
        if let Some(packed) = self.packed_types.get(&key) {
            return Rc::clone(packed);
        }
        let packed = Rc::new(self.pack_type(&self.bank.types[id], key.1, key.2));
        self.packed_types.insert(key, Rc::clone(&packed));
        packed
    }

    fn pack_type(&mut self, kind: &Type, stored: u64, lowest: u64) -> PackedType {
        let highest = stored | lowest;
        let reachable: Vec<Segment> =
            kind.segments.iter().filter_map(|segment| clip(segment, stored, lowest)).collect();
        let segments: Vec<SegmentRow> = reachable.iter().map(|segment| self.segment(segment)).collect();

        let is_total = |segment: &Segment| segment.first <= lowest && highest <= segment.last && segment.step == 1;
        let mut table = Vec::new();
        if kind.segments.first().is_some_and(is_total) {
            table.push(segments[0].meaning);
        } else if highest >> MOST_INDEXED_BITS == 0 {
            table.resize((highest as usize + 1).next_power_of_two(), 0);
            for (segment, row) in reachable.iter().zip(&segments).rev() {
                for code in (segment.first..=segment.last.min(highest)).step_by(segment.step.into()) {
                    table[code as usize] = row.meaning;
                }
            }
        }
        let verdict_on =
            |&meaning: &u16| if meaning == 0 { verdict::INVALID } else { self.meanings.get(meaning).literal_size };
        let verdicts = table.iter().map(verdict_on).collect();

        let row = TypeRow {
            segments: self.segments.range(&segments),
            kinds: segments.iter().fold(0, |kinds, segment| kinds | 1 << (segment.tag & tag::KIND)),
            indexed: u8::from(!table.is_empty()),
            pattern_width: kind.patterns.map_or(0, |patterns| patterns.width),
            floats: format(kind.patterns.and_then(|patterns| patterns.floats)),
            value_type: kind.value_type.map_or(0, |id| id.index() as u8 + 1),
            value_width: kind.value_type.map_or(0, |id| self.codec.value_types[id].bits.min(64) as u8),
        };
        let (meanings, meaning_mask) = (self.meaning_of.run(&table), table.len().saturating_sub(1) as u16);
        PackedType { index: self.types.intern(row), segments, meanings, meaning_mask, verdicts }
    }

    /// A type that stands for `choices` until one is selected: it has their keywords and their kinds of value.
    pub(super) fn union_type(&mut self, choices: &[Rc<PackedType>]) -> u16 {
        let is_word = |segment: &&SegmentRow| matches!(segment.tag & tag::KIND, tag::KEYWORD | tag::OPERATION);
        let words: Vec<SegmentRow> =
            choices.iter().flat_map(|choice| &choice.segments).filter(is_word).copied().collect();
        let rows: Vec<TypeRow> = choices.iter().map(|choice| self.types.get(choice.index)).collect();
        let mut value_types = rows.iter().map(|row| row.value_type).filter(|&value_type| value_type != 0);
        let shared = value_types.next().filter(|&first| value_types.all(|other| other == first));
        let segments = self.segments.range(&words);
        let kinds = rows.iter().fold(0, |kinds, row| kinds | row.kinds);
        self.types.intern(TypeRow { segments, kinds, value_type: shared.unwrap_or(0), ..TypeRow::default() })
    }

    fn segment(&mut self, segment: &Segment) -> SegmentRow {
        let mut row = meaning_row(self.isa, self.names, segment);
        let mut detail = 0;
        match &segment.meaning {
            Meaning::Name(text) | Meaning::Operation(_, text) => row.text = self.strings.add(text),
            Meaning::Float { text, pattern, .. } => (row.text, detail) = (self.strings.add(text), *pattern),
            Meaning::Literal(literal) => {
                let (stored, shift, floats) = (literal.stored, literal.shift, format(literal.floats));
                detail =
                    self.literals.intern(LiteralRow { stored, shift, signed: literal.signed.into(), floats }).into();
            }
            _ => {}
        }
        let (step_mask, span) = (segment.step - 1, segment.last - segment.first);
        SegmentRow { tag: row.tag & !tag::AT_LEAST, meaning: self.meanings.intern(row), step_mask, span, detail }
    }
}

/// The part of `segment` that a place can hold, given its stored bits and its lowest code.
fn clip(segment: &Segment, stored: u64, lowest: u64) -> Option<Segment> {
    let mut clipped = segment.clone();
    if segment.last < lowest || segment.first > stored | lowest {
        return None;
    }
    match &segment.meaning {
        // Every code means the same, and the first is the one that is written.
        Meaning::Absent | Meaning::Name(_) => clipped.first = segment.first.max(lowest),
        Meaning::Int(int) if int.signed || int.either_sign => {}
        _ => clipped.last = segment.last.min(stored | lowest),
    }
    let unstored = 1_u64 << stored.trailing_zeros().min(7);
    let counts = matches!(segment.meaning, Meaning::Int(_) | Meaning::Raw | Meaning::Registers { .. });
    if counts && stored != 0 && (segment.first | lowest) & (unstored - 1) == 0 {
        clipped.step = segment.step.max(unstored as u8);
    }
    Some(clipped)
}

fn meaning_row(isa: &Isa, names: &Names, segment: &Segment) -> MeaningRow {
    let registers = |file: u32, count: u8| tag::REG | file << tag::FILE_SHIFT | u32::from(count) << tag::COUNT_SHIFT;
    let mut row = MeaningRow { first: segment.first, ..MeaningRow::default() };
    (row.tag, row.scale, row.bias) = match &segment.meaning {
        Meaning::Absent => (tag::ABSENT, 0, 0),
        Meaning::Raw => (tag::RAW, 1, segment.first as i64),
        Meaning::Int(int) => {
            row.sign_shift = if int.signed { (segment.last - segment.first).leading_zeros() as u8 } else { 0 };
            (row.hex, row.either_sign, row.saturates) = (int.hex.into(), int.either_sign.into(), int.saturates.into());
            (row.unit, row.from_end) = int.relative.map_or((0, 0), |to| (to.unit, to.from_end.into()));
            (tag::INT, int.scale, int.bias)
        }
        Meaning::Register(id) => match &isa.registers[*id].span {
            Some(span) => (registers(file_index(span), span.count), 1, span.index.into()),
            None => (registers(0, 1), 1, id.index() as i64),
        },
        &Meaning::Registers { file, index, count, at_least } => {
            let minimum = if at_least { tag::AT_LEAST } else { 0 };
            (registers(file_index(&Span { file, index, count }), count) | minimum, 1, index.into())
        }
        Meaning::Name(text) => (tag::KEYWORD, 0, names.keyword(text) as i64),
        Meaning::Operation(opcode, _) => (tag::OPERATION, 0, opcode.index() as i64),
        Meaning::Float { value, .. } => (tag::FLOAT, 0, *value as i64),
        Meaning::Literal(literal) => {
            (row.literal_size, row.literal_width) = (literal.size, literal.width);
            (tag::LITERAL, 0, 0)
        }
    };
    row.tag |= u32::from(segment.modifiers) << tag::MODIFIER_SHIFT;
    row
}
