//! Lowers types to value sets, whose segments are linear in the code that the run time reads.

use isa_runtime::{self as rt, Detail, Role};

use super::{Entry, LimitError, shapes::Lowering};
use crate::model::{Id, Meaning, Place, RegisterFile, Run, Segment, Type};

/// The index of a register file in the run time, where the first stands for the registers that lie in none.
pub(super) fn file_id(file: Id<RegisterFile>) -> rt::RegFileId {
    rt::RegFileId(file.index() as u32 + 1)
}

/// How the code that the run time reads relates to a type's: the type's is `constant + (read << offset)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Projection {
    constant: u64,
    offset: u8,
    /// The codes that can be read: their bounds, and how many low bits they all share.
    lowest: u64,
    highest: u64,
    shared_bits: u8,
}

impl Projection {
    /// Every code is read as it is.
    pub const WHOLE: Self = Self { constant: 0, offset: 0, lowest: 0, highest: u64::MAX, shared_bits: 0 };

    /// The place that the run time reads for `place`: a single run as it stands, or else the whole code.
    pub fn of(place: &Place) -> (Place, Self) {
        let (constant, stored) = (place.constant, place.stored());
        if place.runs.len() > 1 {
            let shared_bits = stored.trailing_zeros().min(7) as u8;
            return (
                place.clone(),
                Self { constant: 0, offset: 0, lowest: constant, highest: constant | stored, shared_bits },
            );
        }
        let (offset, width) = place.runs.first().map_or((0, 0), |run| (run.offset, run.len));
        let runs = place.runs.iter().map(|&run| Run { offset: 0, ..run }).collect();
        (
            Place { width, runs, constant: 0 },
            Self { constant, offset, lowest: 0, highest: stored >> offset, shared_bits: 0 },
        )
    }

    /// Those codes of `segment` that can be read, in terms of what is read.
    fn apply(self, segment: rt::Segment) -> Option<rt::Segment> {
        let Self { constant, offset, lowest, highest, shared_bits } = self;
        let from = segment.first.saturating_sub(constant).div_ceil(1 << offset).max(lowest);
        let to = (segment.last.checked_sub(constant)? >> offset).min(highest);
        let step = (u64::from(segment.step) >> offset).max(1 << shared_bits);
        let code = |read: u64| constant + (read << offset);
        let fits = |&read: &u64| segment.holds(code(read)) && (read ^ lowest).is_multiple_of(1 << shared_bits);
        let first = (from..=to).take(step as usize).find(fits)?;
        let (last, scale) = (to - (to - first) % step, segment.scale.wrapping_shl(offset.into()));
        let linear = rt::segment(first, last, segment.tag, segment.number(code(first)), scale);
        Some(linear.step(if first == last { 1 } else { step as u8 }).role(segment.role).detail(segment.detail))
    }
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn value_set(
        &mut self,
        id: Id<Type>,
        projection: Projection,
    ) -> Result<rt::Id<rt::ValueSet>, LimitError> {
        if let Some(&known) = self.memory.value_sets.get(&(id, projection)) {
            return Ok(known);
        }
        let (kind, mut segments, mut kinds) = (&self.bank.types[id], Vec::new(), 0);
        for segment in &kind.segments {
            let (whole, text) = self.meaning(segment);
            for part in parts(whole, &segment.meaning, projection) {
                kinds |= part.tag.bit()
                    | part.relative().and_then(|it| it.address_width).map_or(0, |_| rt::Tag::ADDRESS.bit());
                let name = self.segment_name(&part, text);
                segments.push(self.out.tables.segments.intern(self.user, Entry::new(part).with_text(text), || name)?);
            }
        }
        let list = Entry::new(rt::SegmentList { kinds }).with_items(segments);
        let row = rt::ValueSet {
            segments: self.out.tables.segment_lists.intern(self.user, list, || format!("{} codes", kind.name))?,
            value_type: kind.value_type.map(|id| rt::ValueTypeId(id.index() as u32)),
            pattern_width: kind.patterns.map_or(0, |patterns| patterns.width),
            floats: kind.patterns.and_then(|patterns| patterns.floats),
        };
        let data = kind.value_type.map_or("", |id| &self.out.codec.value_types[id].name);
        let set = self.out.tables.value_sets.intern(self.user, Entry::new(row), || format!("{} {data}", kind.name))?;
        self.memory.value_sets.insert((id, projection), set);
        Ok(set)
    }

    /// The segment in terms of the type's own codes, with all its integers unsigned, and the text of its values.
    fn meaning(&self, segment: &'a Segment) -> (rt::Segment, &'a str) {
        let (&Segment { first, last, step, modifiers, .. }, isa, codec) = (segment, self.isa, self.out.codec);
        let (row, text) = match &segment.meaning {
            Meaning::Absent => (rt::absent(first, last), ""),
            Meaning::Raw => (rt::raw(first, last, first as i64, 1), ""),
            Meaning::Int(int) => {
                let is_unsigned = last - first == u64::MAX && !int.signed && int.relative.is_none();
                let detail = if is_unsigned { Detail::Unsigned(int.hex) } else { Detail::Int(int.hex, int.relative) };
                (rt::ints(first, last, int.bias, int.scale.into()).detail(detail), "")
            }
            &Meaning::List { file, may_be_empty, separator, ranges } => {
                let row = rt::lists(first, last, file_id(file), (!may_be_empty).into(), 1);
                (row.detail(Detail::List(separator, ranges)), "")
            }
            &Meaning::Register(id) => {
                let row = match isa.registers[id].span {
                    Some(span) => rt::registers(first, last, file_id(span.file), span.index.into(), 1, span.count),
                    None => rt::named(first, last, rt::RegisterId(id.index() as u32), 1),
                };
                (row, if codec.has_text && first == last { &*isa.registers[id].asm_name } else { "" })
            }
            &Meaning::Registers { file, index, count, at_least } => {
                let row = rt::registers(first, last, file_id(file), index.into(), 1, count);
                let row = if at_least { row.at_least() } else { row };
                let has_names =
                    isa.registers.iter().any(|register| register.span.is_some_and(|span| span.file == file));
                match codec.register_files[file].prefixes.first() {
                    Some(prefix) if !has_names => (row.detail(Detail::Numbered), &**prefix),
                    _ => (row, ""),
                }
            }
            Meaning::Name(text) => {
                let keyword = self.out.keywords.partition_point(|&keyword| keyword < text);
                (rt::keyword(first, last, rt::KeywordId(keyword as u32)), &**text)
            }
            Meaning::Operation(opcode, text) => {
                (rt::operation(first, last, rt::OpcodeId(opcode.index() as u32)), &**text)
            }
            Meaning::Float { text, value, pattern } => (rt::float(first, last, *value, *pattern), &**text),
            Meaning::Literal(literal) => (rt::literal(first, last, *literal), ""),
        };
        (row.step(step).marked(modifiers), text)
    }

    fn segment_name(&self, segment: &rt::Segment, text: &str) -> String {
        let signed =
            |number: i64| if number < 0 { format!("minus {}", number.unsigned_abs()) } else { number.to_string() };
        let (least, greatest) = (segment.number(segment.first), segment.number(segment.last));
        let range = |name: &dyn Fn(i64) -> String| {
            if least == greatest { name(least) } else { format!("{} to {}", name(least), name(greatest)) }
        };
        let values = match segment.tag.kind() {
            rt::Tag::REG if segment.tag.file() == 0 => range(&|index| self.isa.registers[index as usize].name.clone()),
            rt::Tag::REG if text.is_empty() || segment.detail == Detail::Numbered => {
                let count = if segment.tag.count() > 1 { format!(" x{}", segment.tag.count()) } else { String::new() };
                format!("{}{}{count}", self.out.codec.register_files[segment.tag.file() - 1].name, range(&signed))
            }
            rt::Tag::LIST => {
                format!("{} list {greatest:x}", self.out.codec.register_files[segment.tag.file() - 1].name)
            }
            rt::Tag::INT => format!("int {}", range(&signed)),
            rt::Tag::RAW => format!("raw {}", range(&signed)),
            rt::Tag::FLOAT => format!("float {}", text.replace('-', "minus ")),
            rt::Tag::LITERAL => "literal".to_owned(),
            rt::Tag::ABSENT => "absent".to_owned(),
            _ => text.to_owned(),
        };
        format!("{values} at {}", segment.first)
    }
}

/// The readable parts of a segment. The halves of a signed integer are not in line, and some integers accept more.
fn parts(whole: rt::Segment, meaning: &Meaning, projection: Projection) -> Vec<rt::Segment> {
    let Meaning::Int(int) = meaning else { return Vec::from_iter(projection.apply(whole)) };
    let count = (whole.last - whole.first).wrapping_add(1);
    let upper = rt::Segment { first: whole.first + (whole.last - whole.first).div_ceil(2), ..whole };
    let negative = rt::Segment { bias: whole.bias.wrapping_sub((count as i64).wrapping_mul(whole.scale)), ..upper };
    // Numbers of 64 bits wrap, so the upper half of those is negative too.
    let mut parts = if int.signed || count == 0 {
        vec![rt::Segment { last: upper.first - 1, ..whole }, negative]
    } else {
        vec![whole]
    };
    if int.either_sign {
        parts.push(if int.signed { upper } else { negative }.role(Role::Accepted));
    }
    let mut parts: Vec<_> = parts.into_iter().filter_map(|part| projection.apply(part)).collect();
    if let (true, Some(&lower)) = (int.saturates, parts.first()) {
        parts.push(
            rt::segment(lower.last, lower.last, lower.tag, lower.number(lower.last), 1)
                .detail(lower.detail)
                .role(Role::Saturating),
        );
    }
    parts
}
