//! Flattens type records into ranges of codes.

pub(super) mod back_end;
mod leaves;
mod resolved;

use std::rc::Rc;

use isa_dsl::{Class, Record};
use rustc_hash::FxHashMap;

use self::leaves::float_format;
pub(crate) use self::{back_end::Subject, resolved::Resolved};
use super::context::{Context, Tracked};
use super::fields::{MOST_DEPTH, bounded};
use crate::model::{Meaning, Modifier, Patterns, Relative, Segment, Type};
use crate::read::Result;
use crate::read::names;

/// A union with no name of its own is called after its first parts, within these limits.
const MOST_NAMES: usize = 2;
const MOST_NAME_LENGTH: usize = 60;
const MOST_SEGMENTS: usize = 2000;
/// The classes that say something about the type in their field `Inner`.
const WRAPPERS: [&str; 12] = [
    "AsAddress",
    "Computed",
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

/// The types of one bank.
pub(crate) struct Types<'a> {
    pub cx: &'a Context<'a>,
    /// In a side file, the operand that is being explained.
    pub subject: Subject<'a>,
    /// Whether the type that is being read depends on that.
    has_subject: bool,
    known: FxHashMap<Record<'a>, Vec<Tracked<Rc<Resolved<'a>>>>>,
}

impl<'a> Types<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self { cx, subject: Subject::default(), has_subject: false, known: FxHashMap::default() }
    }

    /// What the type record `record` means in the profile. `depth` counts the types around it.
    pub fn resolve(&mut self, record: Record<'a>, depth: usize) -> Result<Rc<Resolved<'a>>> {
        if let Some(known) = self.known.get(&record).and_then(|earlier| self.cx.reuse(earlier)) {
            return Ok(Rc::clone(known));
        }
        let outer = std::mem::take(&mut self.has_subject);
        let tracked = self.cx.track(|| self.read(record, depth).map(Rc::new))?;
        let resolved = Rc::clone(&tracked.value);
        if !self.has_subject {
            self.known.entry(record).or_default().push(tracked);
        }
        self.has_subject |= outer;
        Ok(resolved)
    }

    fn read(&mut self, record: Record<'a>, depth: usize) -> Result<Resolved<'a>> {
        if depth > MOST_DEPTH {
            return Err(record.error(format!("types are nested more than {MOST_DEPTH} deep here")));
        }
        if self.cx.machine.back_end.is_some() && record.name() == "Inherited" {
            self.has_subject = true;
            let inherited = self.subject.inherited.as_ref().map(Resolved::copy);
            return inherited.ok_or_else(|| record.error("there is no type to inherit here"));
        }
        let mut resolved = self.flatten(record, depth + 1)?;
        // The vocabulary's own classes say nothing of what a type is for.
        let is_stock = |class: Class| class.parents().any(|parent| parent.name() == "Type");
        let is_telling = !record.is_anonymous() || !record.superclasses().last().is_some_and(is_stock);
        let has_own_name = !names::is_numbered(record);
        for (kind, is_named) in resolved.choices.iter_mut().zip(&mut resolved.is_named) {
            if has_own_name || (is_telling && !*is_named) || kind.name.is_empty() {
                (kind.name, *is_named) = (leaves::name(self.cx, record, is_telling), is_telling);
            }
        }
        Ok(resolved)
    }

    fn flatten(&mut self, record: Record<'a>, depth: usize) -> Result<Resolved<'a>> {
        if WRAPPERS.iter().any(|&class| record.is_a(class)) {
            let inner = self.resolve(record.record("Inner")?, depth)?;
            return self.wrap(record, inner.copy());
        }
        let back_end = |class| self.cx.machine.back_end.filter(|_| record.is_a(class));
        Ok(if back_end("AdjustedType").is_some() {
            let mut inner = self.resolve(record.record("Inner")?, depth)?.copy();
            back_end::adjust(record, &mut inner).map(|()| inner)?
        } else if back_end("ClassMembers").is_some() {
            self.has_subject = true;
            back_end::members(self.cx, record, self.subject.class)?
        } else if let Some(records) = back_end("Table") {
            Resolved::of(back_end::table(self.cx, record, records)?.into_iter().flat_map(|(_, names)| names).collect())
        } else if record.is_a("Union") {
            let mut parts = Vec::new();
            for alt in record.records("Alts")? {
                if self.cx.applies(alt)? {
                    let low = bounded(alt, "Low", 0..=i64::MAX)?;
                    parts.push((alt.record("Inner")?, low, bounded(alt, "High", low as i64..=i64::MAX)?));
                }
            }
            self.join(record, parts, depth)?
        } else if record.is_a("AnyOf") {
            self.join(record, record.records("Types")?.into_iter().map(|part| (part, 0, u64::MAX)).collect(), depth)?
        } else if record.is_a("If") {
            let chosen = record.record(if self.cx.applies(record)? { "Yes" } else { "No" })?;
            self.resolve(chosen, depth)?.copy()
        } else if record.is_a("Select") {
            let choices = record.records("Types")?.into_iter().map(|choice| self.plain(record, choice, depth));
            let (choices, is_named) = choices.collect::<Result<_>>()?;
            let mut resolved = Resolved::new(choices, Some(record.dag("Index")?));
            resolved.is_named = is_named;
            resolved
        } else {
            leaves::read(self.cx, record)?
        })
    }

    /// A part of `whole`, which must be a single type, and whether it is named. One that is left out has no codes.
    fn plain(&mut self, whole: Record<'a>, part: Record<'a>, depth: usize) -> Result<(Type, bool)> {
        let resolved = self.resolve(part, depth)?;
        let has_default = resolved.default.is_some_and(|code| code != 0);
        if resolved.needs_format() || has_default {
            let message = "`Select`, `Computed`, `Modified`, `AccessedIf`, `AccessedPart` and `Default` cannot stand \
                           inside this type; put them around it";
            return Err(whole.error(message).with_related(part.error("this is the part")));
        }
        let mut kind = resolved.choices[0].clone();
        if resolved.left_out {
            kind.segments.clear();
        }
        Ok((kind, resolved.is_named[0]))
    }

    /// Moves each part to the codes from its `low` to its `high`.
    fn join(&mut self, record: Record<'a>, parts: Vec<(Record<'a>, u64, u64)>, depth: usize) -> Result<Resolved<'a>> {
        let (mut joined, mut patterns, mut names) = (Type::default(), None, Vec::new());
        for (part, low, high) in parts {
            let (kind, _) = self.plain(record, part, depth)?;
            if !kind.segments.is_empty() && names.len() < MOST_NAMES && !names.contains(&kind.name) {
                names.push(kind.name);
            }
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
        let name = names.join("Or").chars().take(MOST_NAME_LENGTH).collect();
        Ok(Resolved::new(vec![Type { name, patterns: patterns.flatten(), ..joined }], None))
    }

    fn wrap(&mut self, record: Record<'a>, mut inner: Resolved<'a>) -> Result<Resolved<'a>> {
        if record.is_a("Holding") {
            let value_type = self.cx.machine.id(record.record("Data")?);
            inner.choices.iter_mut().for_each(|kind| kind.value_type = Some(value_type));
            for meaning in inner.meanings() {
                if let Meaning::Literal(literal) = meaning {
                    literal.signed |= self.cx.codec.value_types[value_type].signed;
                }
            }
        } else if record.is_a("Patterns") {
            let patterns = Patterns { width: bounded(record, "Width", 1..=64)?, floats: float_format(record)? };
            if inner.choices.iter_mut().fold(false, |nested, kind| nested | kind.patterns.replace(patterns).is_some()) {
                return Err(record.error("this type is inside another `Patterns` already"));
            }
            for meaning in inner.meanings() {
                if let (Meaning::Float { text, pattern, .. }, Some(format)) = (meaning, patterns.floats) {
                    let rounded = isa_runtime::round_float(f64::from_bits(*pattern), format);
                    *pattern = rounded
                        .ok_or_else(|| record.error(format!("{text} does not fit this floating-point format")))?;
                }
            }
        } else if record.is_a("Default") {
            inner.default = Some(record.int("Value")? as u64);
        } else if record.is_a("Only") {
            inner.left_out |= !self.cx.applies(record)?;
        } else if record.is_a("Modified") {
            inner
                .modifiers
                .extend(record.records("Modifiers")?.into_iter().map(|modifier| self.cx.machine.id(modifier)));
        } else if record.is_a("Marked") {
            let mark = 1 << self.cx.machine.id::<Modifier>(record.record("Mark")?).index();
            inner.choices.iter_mut().flat_map(|kind| &mut kind.segments).for_each(|segment| segment.modifiers |= mark);
        } else if record.is_a("AccessedIf") {
            inner.accessed_if = Some(record.dag("When")?);
        } else if record.is_a("AccessedPart") {
            inner.accessed_count = Some(record.dag("Count")?);
        } else if record.is_a("Relative") {
            let relative = relative(record)?;
            inner.ints().for_each(|int| int.relative = Some(relative));
        } else if record.is_a("AsAddress") {
            let width = Some(bounded(record, "Width", 1..=64)?);
            if inner.ints().filter_map(|int| int.relative.as_mut()).map(|it| it.address_width = width).count() == 0 {
                return Err(record.error("`AsAddress` must stand around a `Relative`"));
            }
        } else if record.is_a("Computed") {
            let has_literal = inner.meanings().any(|meaning| matches!(meaning, Meaning::Literal(_)));
            if has_literal || inner.computed.replace(record).is_some() {
                return Err(record.error("`Computed` cannot stand around a `Literal` or another `Computed`"));
            }
        } else if record.is_a("Saturating") {
            inner.ints().for_each(|int| int.saturates = true);
        }
        Ok(inner)
    }
}

fn relative(record: Record) -> Result<Relative> {
    let align: u64 = bounded(record, "BaseAlign", 1..=i64::MAX)?;
    if !align.is_power_of_two() {
        return Err(record.error(format!("a distance counts from a multiple of a power of two, which {align} is not")));
    }
    Ok(Relative {
        unit: bounded(record, "Unit", 1..=255)?,
        from_end: record.bit("FromEnd")?,
        offset: bounded(record, "BaseOffset", -128..=127)?,
        cleared_bits: if record.is_a("Absolute") { 64 } else { align.ilog2() as u8 },
        address_width: None,
        by_pages: record.is_a("PageRelative"),
    })
}
