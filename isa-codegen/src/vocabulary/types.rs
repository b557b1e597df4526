//! Flattens type records into ranges of codes.

use std::cell::OnceCell;

use isa_dsl::{Dag, Record};
use rustc_hash::FxHashSet;

use super::{MOST_DEPTH, Result, bounded, label, reader::Reader};
use crate::{
    model::{FloatFormat, Id, Int, Literal, Meaning, Modifier, Patterns, Relative, Segment, Span, Type},
    support::float,
};

/// The greatest code.
const LAST_CODE: u64 = i64::MAX as u64;
const MOST_SEGMENTS: usize = 2000;
/// The classes that say something about the type in their field `Inner`.
const WRAPPERS: [&str; 10] = [
    "Holding",
    "Patterns",
    "Default",
    "Only",
    "Modified",
    "Marked",
    "AccessedIf",
    "AccessedPart",
    "Relative",
    "Saturating",
];

/// A type in one profile, with what its wrappers say about an operand.
#[derive(Clone, Default)]
pub(super) struct Resolved<'a> {
    /// One type, or with a selector those that it chooses from.
    pub choices: Vec<Type>,
    pub selector: Option<Dag<'a>>,
    pub modifiers: Vec<Id<Modifier>>,
    pub default: Option<u64>,
    pub accessed_if: Option<Dag<'a>>,
    pub accessed_count: Option<Dag<'a>>,
    /// Set by an `Only` whose condition is false.
    pub left_out: bool,
    usable: OnceCell<Usable>,
}

/// A type that is in the bank, and what it asks of a format.
#[derive(Clone, Default)]
pub(super) struct Usable {
    /// One for each choice.
    pub ids: Vec<Id<Type>>,
    /// The bits that a place needs to hold the sign of every signed integer.
    pub signed_width: u32,
    /// The bytes of its longest literal, or 0.
    pub literal_size: u8,
}

impl Resolved<'_> {
    fn of(segments: Vec<Segment>) -> Self {
        Self { choices: vec![Type { segments, ..Type::default() }], ..Self::default() }
    }

    fn single(meaning: Meaning) -> Self {
        Self::of(vec![Segment::new(0, 0, meaning)])
    }

    pub fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.choices.iter().flat_map(|kind| &kind.segments)
    }

    /// Whether it says something that only an operand of a format can have.
    pub fn needs_format(&self) -> bool {
        self.selector.or(self.accessed_if).or(self.accessed_count).is_some() || !self.modifiers.is_empty()
    }

    /// A copy to build another type from.
    fn copy(&self) -> Self {
        Self { usable: OnceCell::new(), ..self.clone() }
    }

    fn meanings(&mut self) -> impl Iterator<Item = &mut Meaning> {
        self.choices.iter_mut().flat_map(|kind| &mut kind.segments).map(|segment| &mut segment.meaning)
    }

    fn ints(&mut self) -> impl Iterator<Item = &mut Int> {
        self.meanings().filter_map(|meaning| if let Meaning::Int(int) = meaning { Some(int) } else { None })
    }
}

fn float_format(owner: Record) -> Result<Option<FloatFormat>> {
    let format = owner.record("Floats")?;
    if format.int("Exponent")? == 0 {
        return Ok(None);
    }
    Ok(Some(FloatFormat {
        exponent: bounded(format, "Exponent", 2..=11)?,
        fraction: bounded(format, "Fraction", 1..=52)?,
    }))
}

fn integer<'a>(record: Record) -> Result<Resolved<'a>> {
    let int = Int {
        signed: record.bit("Signed")?,
        either_sign: record.bit("EitherSign")?,
        hex: record.bit("Hex")?,
        scale: bounded(record, "Scale", -(1 << 30)..=1 << 30)?,
        bias: record.int("Bias")?,
        ..Int::PLAIN
    };
    let width: u8 = bounded(record, "Width", i64::from(int.signed || int.either_sign)..=63)?;
    let lowest = if int.signed { -1 << (width - 1) } else { 0 };
    let value = |step: i128| i64::try_from(step * i128::from(int.scale) + i128::from(int.bias));
    if int.scale == 0 {
        return Err(record.error("an integer's scale cannot be 0"));
    } else if value(lowest).is_err() || value(lowest + (1 << width) - 1).is_err() {
        return Err(record.error("with its scale and bias, this integer's values do not fit 64 bits"));
    }
    Ok(Resolved::of(Type::uniform("", width, Meaning::Int(int)).segments))
}

fn keyword(owner: Record, text: &str, first: u64, last: u64) -> Result<Segment> {
    if text.is_empty() || text.starts_with(' ') || !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Err(owner.error(format!("{text:?} cannot be a keyword: use printable ASCII, with no space in front")));
    }
    Ok(Segment::new(first, last, Meaning::Name(text.to_owned())))
}

impl<'a> Reader<'a> {
    /// What [`Reader::resolve`] remembers.
    pub(super) fn read_type(&mut self, record: Record<'a>, depth: usize) -> Result<Resolved<'a>> {
        if depth > MOST_DEPTH {
            return Err(record.error(format!("types are nested more than {MOST_DEPTH} deep here")));
        }
        let mut resolved = self.flatten(record, depth + 1)?;
        for kind in resolved.choices.iter_mut().filter(|kind| kind.name.is_empty() || !record.is_anonymous()) {
            label(record).clone_into(&mut kind.name);
        }
        Ok(resolved)
    }

    /// Adds the type `record`, which is `resolved` in the profile, to the bank.
    pub(super) fn usable<'r>(&mut self, record: Record<'a>, resolved: &'r Resolved<'a>) -> Result<&'r Usable> {
        if let Some(usable) = resolved.usable.get() {
            return Ok(usable);
        }
        let mut usable = Usable::default();
        for kind in &resolved.choices {
            for segment in &kind.segments {
                match segment.meaning {
                    Meaning::Int(int) if int.signed || int.either_sign => {
                        usable.signed_width = usable.signed_width.max(u64::BITS - segment.last.leading_zeros());
                    }
                    Meaning::Literal(literal) => usable.literal_size = usable.literal_size.max(literal.size),
                    Meaning::Float { .. } if kind.patterns.is_none_or(|patterns| patterns.floats.is_none()) => {
                        return Err(
                            record.error("a `Float` needs an enclosing `Patterns` with a floating-point format")
                        );
                    }
                    _ => {}
                }
            }
            usable.ids.push(self.bank.types.intern(kind.clone()));
        }
        Ok(resolved.usable.get_or_init(|| usable))
    }

    fn flatten(&mut self, record: Record<'a>, depth: usize) -> Result<Resolved<'a>> {
        if WRAPPERS.iter().any(|&class| record.is_a(class)) {
            let inner = self.resolve(record.record("Inner")?, depth)?;
            return self.wrap(record, inner.copy());
        }
        Ok(if record.is_a("Union") {
            let mut parts = Vec::new();
            for alt in record.records("Alts")? {
                if self.applies(alt)? {
                    let low = bounded(alt, "Low", 0..=i64::MAX)?;
                    parts.push((alt.record("Inner")?, low, bounded(alt, "High", low as i64..=i64::MAX)?));
                }
            }
            self.join(record, parts, depth)?
        } else if record.is_a("AnyOf") {
            self.join(record, record.records("Types")?.into_iter().map(|part| (part, 0, LAST_CODE)).collect(), depth)?
        } else if record.is_a("If") {
            let chosen = record.record(if self.applies(record)? { "Yes" } else { "No" })?;
            self.resolve(chosen, depth)?.copy()
        } else if record.is_a("Select") {
            let choices = record.records("Types")?.into_iter().map(|choice| self.plain(record, choice, depth));
            let choices = choices.collect::<Result<_>>()?;
            Resolved { choices, selector: Some(record.dag("Index")?), ..Resolved::default() }
        } else {
            self.leaf(record)?
        })
    }

    /// A part of `whole`, which must be a single type. One that is left out has no codes.
    fn plain(&mut self, whole: Record<'a>, part: Record<'a>, depth: usize) -> Result<Type> {
        let resolved = self.resolve(part, depth)?;
        let has_default = resolved.default.is_some_and(|code| code != 0);
        if resolved.needs_format() || has_default {
            let message = "`Select`, `Modified`, `AccessedIf`, `AccessedPart` and `Default` cannot stand inside this type; \
                           put them around it";
            return Err(whole.error(message).with_related(part.error("this is the part")));
        }
        let mut kind = resolved.choices[0].clone();
        if resolved.left_out {
            kind.segments.clear();
        }
        Ok(kind)
    }

    /// Moves each part to the codes from its `low` to its `high`.
    fn join(&mut self, record: Record<'a>, parts: Vec<(Record<'a>, u64, u64)>, depth: usize) -> Result<Resolved<'a>> {
        let (mut joined, mut patterns) = (Type::default(), None);
        for (part, low, high) in parts {
            let kind = self.plain(record, part, depth)?;
            joined.value_type = joined.value_type.or(kind.value_type);
            let is_float = |segment: &Segment| matches!(segment.meaning, Meaning::Float { .. });
            let has_a_say = kind.patterns.is_some() || kind.segments.iter().any(is_float);
            if has_a_say && *patterns.get_or_insert(kind.patterns) != kind.patterns {
                return Err(record.error("the parts of this type differ in their `Patterns`; put one around it"));
            }
            for segment in kind.segments.into_iter().filter(|segment| segment.first <= high - low) {
                let last = segment.last.min(high - low);
                if last != segment.last && matches!(segment.meaning, Meaning::Int(int) if int.signed || int.either_sign)
                {
                    return Err(record.error(format!("the codes {low} to {high} cut a signed integer short")));
                }
                joined.segments.push(Segment { first: segment.first + low, last: last + low, ..segment });
            }
            if joined.segments.len() > MOST_SEGMENTS {
                return Err(record.error(format!("this type has more than {MOST_SEGMENTS} ranges of codes")));
            }
        }
        Ok(Resolved { choices: vec![Type { patterns: patterns.flatten(), ..joined }], ..Resolved::default() })
    }

    fn wrap(&mut self, record: Record<'a>, mut inner: Resolved<'a>) -> Result<Resolved<'a>> {
        if record.is_a("Holding") {
            let value_type = self.machine.id(record.record("Data")?);
            inner.choices.iter_mut().for_each(|kind| kind.value_type = Some(value_type));
            for meaning in inner.meanings() {
                if let Meaning::Literal(literal) = meaning {
                    literal.signed |= self.codec.value_types[value_type].signed;
                }
            }
        } else if record.is_a("Patterns") {
            let patterns = Patterns { width: bounded(record, "Width", 1..=64)?, floats: float_format(record)? };
            if inner.choices.iter_mut().fold(false, |nested, kind| nested | kind.patterns.replace(patterns).is_some()) {
                return Err(record.error("this type is inside another `Patterns` already"));
            }
            for meaning in inner.meanings() {
                if let (Meaning::Float { text, pattern, .. }, Some(format)) = (meaning, patterns.floats) {
                    let rounded = float::round(f64::from_bits(*pattern), [format.exponent, format.fraction]);
                    *pattern = rounded
                        .ok_or_else(|| record.error(format!("{text} does not fit this floating-point format")))?;
                }
            }
        } else if record.is_a("Default") {
            inner.default = Some(record.int("Value")? as u64);
        } else if record.is_a("Only") {
            inner.left_out |= !self.applies(record)?;
        } else if record.is_a("Modified") {
            inner.modifiers.extend(record.records("Modifiers")?.into_iter().map(|modifier| self.machine.id(modifier)));
        } else if record.is_a("Marked") {
            let mark = 1 << self.machine.id::<Modifier>(record.record("Mark")?).index();
            inner.choices.iter_mut().flat_map(|kind| &mut kind.segments).for_each(|segment| segment.modifiers |= mark);
        } else if record.is_a("AccessedIf") {
            inner.accessed_if = Some(record.dag("When")?);
        } else if record.is_a("AccessedPart") {
            inner.accessed_count = Some(record.dag("Count")?);
        } else if record.is_a("Relative") {
            let relative = Relative { unit: bounded(record, "Unit", 1..=255)?, from_end: record.bit("FromEnd")? };
            inner.ints().for_each(|int| int.relative = Some(relative));
        } else if record.is_a("Saturating") {
            inner.ints().for_each(|int| int.saturates = true);
        }
        Ok(inner)
    }

    fn leaf(&mut self, record: Record<'a>) -> Result<Resolved<'a>> {
        Ok(if record.is_a("Int") {
            integer(record)?
        } else if record.is_a("Regs") {
            self.registers(record)?
        } else if record.is_a("Register") && !record.is_a("RegistersIf") {
            Resolved::single(Meaning::Register(self.machine.id(record)))
        } else if record.is_a("Names") {
            let mut segments = Vec::new();
            for name in record.records("Entries")? {
                if self.applies(name)? {
                    let code = bounded(name, "Value", 0..=i64::MAX)?;
                    segments.push(keyword(name, name.string("Text")?, code, code)?);
                }
            }
            Resolved::of(segments)
        } else if record.is_a("Keywords") {
            let texts = record.strings("Texts")?.into_iter().zip(0..).filter(|(text, _)| !text.is_empty());
            Resolved::of(texts.map(|(text, code)| keyword(record, text, code, code)).collect::<Result<_>>()?)
        } else if record.is_a("Placeholder") {
            Resolved::of(vec![keyword(record, record.string("Text")?, 0, LAST_CODE)?])
        } else if record.is_a("Float") {
            let bits = |field| {
                let text = record.string(field)?;
                text.parse()
                    .map(f64::to_bits)
                    .map_err(|_| record.error(format!("`{text}` is not a floating-point number")))
            };
            // The pattern is that of an `f64` until `Patterns` rounds it.
            Resolved::single(Meaning::Float {
                text: record.string("Text")?.to_owned(),
                value: bits("Text")?,
                pattern: bits("Value")?,
            })
        } else if record.is_a("Literal") {
            self.literal(record)?
        } else if record.is_a("Operation") {
            let name = record.string("InstructionName")?;
            let instruction = self.machine.records.def(name).filter(|def| def.is_a("Instruction"));
            let instruction =
                instruction.ok_or_else(|| record.error(format!("there is no instruction called `{name}`")))?;
            keyword(record, record.string("Mnemonic")?, 0, 0)?;
            Resolved::single(Meaning::Operation(self.machine.id(instruction), record.string("Mnemonic")?.to_owned()))
        } else if record.name() == "Raw" {
            Resolved::of(vec![Segment::new(0, LAST_CODE, Meaning::Raw)])
        } else if record.name() == "Absent" {
            Resolved::of(vec![Segment::new(0, LAST_CODE, Meaning::Absent)])
        } else {
            return Err(unknown(record));
        })
    }

    fn registers(&self, record: Record<'a>) -> Result<Resolved<'a>> {
        let file = self.machine.id(record.record("File")?);
        let size = i64::from(self.codec.register_files[file].size);
        let (count, step): (u8, u8) = (bounded(record, "Count", 1..=255)?, bounded(record, "Align", 1..=128)?);
        if !step.is_power_of_two() {
            return Err(record.error(format!("`Align` is {step}, but it must be a power of two")));
        }
        let (base, limit): (u32, u32) = (bounded(record, "Base", 0..=size)?, bounded(record, "Limit", 0..=size)?);
        let index = base.next_multiple_of(step.into());
        let meaning = Meaning::Registers { file, index, count, at_least: record.bit("AtLeast")? };
        let last = limit.checked_sub(count.into()).filter(|&last| last >= index);
        if let Some(last) = last
            && self.codec.register_files[file].prefixes.is_empty()
        {
            let named: FxHashSet<Span> = self.isa.registers.iter().filter_map(|register| register.span).collect();
            let mut indices = (index..=last).step_by(step.into());
            if let Some(index) = indices.find(|&index| !named.contains(&Span { file, index, count })) {
                return Err(record.error(format!("the file has no prefix, so the {count} from {index} need a name")));
            }
        }
        let segment =
            |last: u32| Segment { step, ..Segment::new((index - base).into(), (last - base).into(), meaning) };
        Ok(Resolved::of(last.map(segment).into_iter().collect()))
    }

    fn literal(&self, record: Record<'a>) -> Result<Resolved<'a>> {
        let size = record.int("Size")?;
        if !matches!(size, 4 | 8) || self.codec.big_endian {
            return Err(record.error("a literal must have 4 or 8 bytes, and the instruction set must be little-endian"));
        }
        Ok(Resolved::single(Meaning::Literal(Literal {
            size: size as u8,
            width: bounded(record, "Width", 1..=size * 8)?,
            stored: bounded(record, "Stored", 1..=size * 8)?,
            shift: bounded(record, "Shift", 0..=63)?,
            signed: record.bit("Signed")?,
            relative: record.bit("IsRelative")?,
            floats: float_format(record)?,
        })))
    }
}

fn unknown(record: Record) -> isa_dsl::Diagnostic {
    record.error(format!("`{}` must derive from one of the vocabulary's kinds of type", label(record)))
}
