//! Makes the forms of one generation from its instructions' codes and formats.

mod aliases;
mod attributes;
mod overlap;

use std::rc::Rc;

use isa_dsl::{Bit, Diagnostic, Record};
use rustc_hash::FxHashMap;

use self::attributes::Attributes;
pub(crate) use self::overlap::can_share_bytes;
use super::context::Context;
use super::fields::{MOST_ERRORS, bounded, owned};
use super::format::{Encoding, Formats, OPCODE_FIELD};
use crate::model::{Availability, Bank, Bits, Condition, Form, Id, Length, Shape};
use crate::read::names::label;
use crate::read::{Result, builder::Effects};

/// Different values, each with a bit for every profile that has it.
type Variants<V> = Vec<(V, u64)>;

/// The profiles in which a condition may hold, and whether it is sure to hold in those.
#[derive(Clone, Copy)]
struct Coverage {
    profiles: u64,
    is_certain: bool,
}

/// What a format is in the profiles in which an instruction has needed it so far.
#[derive(Clone, Default)]
struct Encodings {
    profiles: u64,
    encodings: Variants<Option<Encoding>>,
}

struct FormReader<'a> {
    cx: &'a Context<'a>,
    reader: Formats<'a>,
    /// For each profile, its [`Context::setting`].
    settings: Vec<u64>,
    /// By the identifier of a record with a `When`.
    coverages: Vec<Option<Coverage>>,
    known: FxHashMap<Record<'a>, Rc<Encodings>>,
    /// Shapes with an instruction's own implicit registers and memory accesses added.
    extended: FxHashMap<(Id<Shape>, Effects), Id<Shape>>,
    /// The format of each form.
    formats: Vec<Record<'a>>,
}

/// Fills `bank`, which has its profiles.
pub(super) fn read<'a>(cx: &'a Context<'a>, bank: Bank) -> Result<Bank, Vec<Diagnostic>> {
    let machine = cx.machine;
    let settings = bank.profiles.iter().map(|profile| machine.setting(&profile.features)).collect();
    let coverages = vec![None; machine.records.id_count()];
    let (known, extended, formats) = Default::default();
    let mut forms = FormReader { cx, reader: Formats::new(cx, bank), settings, coverages, known, extended, formats };

    let mut errors = Vec::from_iter(forms.lengths().err());
    let faults = machine.instructions.iter().filter_map(|&instruction| forms.instruction(instruction).err());
    errors.extend(faults.take(MOST_ERRORS));
    if errors.is_empty() {
        errors = overlap::check(cx, &forms.reader.builder.bank, &forms.formats);
        errors.extend(forms.aliases());
    }
    if errors.is_empty() { Ok(forms.reader.builder.bank) } else { Err(errors) }
}

impl<'a> FormReader<'a> {
    /// Where the `When` of `record` may hold.
    fn coverage(&mut self, record: Record<'a>) -> Result<Coverage> {
        if let Some(coverage) = self.coverages[record.id()] {
            return Ok(coverage);
        }
        let (condition, bits) = (self.cx.condition(record)?, &self.cx.machine.profile_bits);
        let mut coverage = Coverage { profiles: 0, is_certain: true };
        for (profile, setting) in self.settings.iter().enumerate() {
            let decided = condition.decide(&|feature| match bits[feature.index()] {
                0 => None,
                bit => Some(setting & bit != 0),
            });
            coverage.profiles |= u64::from(decided != Some(false)) << profile;
            coverage.is_certain &= decided.is_some();
        }
        self.coverages[record.id()] = Some(coverage);
        Ok(coverage)
    }

    /// Adds the result of `work` in each of `wanted` to `variants`, and returns all the profiles that this covered.
    fn vary<V: PartialEq>(
        &mut self,
        wanted: u64,
        variants: &mut Variants<V>,
        work: impl Fn(&mut Formats<'a>) -> Result<V>,
    ) -> Result<u64> {
        let mut covered = 0;
        while wanted & !covered != 0 {
            self.cx.setting.set(self.settings[(wanted & !covered).trailing_zeros() as usize]);
            let result = self.cx.track(|| work(&mut self.reader))?;
            let mut profiles = 0;
            for (profile, &setting) in self.settings.iter().enumerate() {
                profiles |= u64::from(result.holds_in(setting)) << profile;
            }
            match variants.iter_mut().find(|(known, _)| *known == result.value) {
                Some((_, earlier)) => *earlier |= profiles,
                None => variants.push((result.value, profiles)),
            }
            covered |= profiles;
        }
        Ok(covered)
    }

    /// What `format` is in at least `profiles`.
    fn encodings(&mut self, format: Record<'a>, profiles: u64) -> Result<Rc<Encodings>> {
        let known = self.known.entry(format).or_default();
        let missing = profiles & !known.profiles;
        if missing == 0 {
            return Ok(Rc::clone(known));
        }
        // A fault is reported once: after it, the format has no encodings.
        let faulty = Rc::new(Encodings { profiles: u64::MAX, encodings: Vec::new() });
        let mut known = Rc::unwrap_or_clone(std::mem::replace(known, faulty));
        known.profiles |= self.vary(missing, &mut known.encodings, |reader| reader.encoding(format))?;
        let known = Rc::new(known);
        self.known.insert(format, Rc::clone(&known));
        Ok(known)
    }

    fn lengths(&mut self) -> Result<()> {
        let mut own = Vec::new();
        for record in self.cx.machine.records.derived_from("Length") {
            own.extend((self.coverage(record)?.profiles != 0).then_some((record, None)));
        }
        self.reader.builder.bank.lengths = lengths(own, self.cx.codec.alignment)?;
        Ok(())
    }

    fn instruction(&mut self, instruction: Record<'a>) -> Result<()> {
        let (cx, mut attributes) = (self.cx, Vec::new());
        for code in instruction.records("Codes")? {
            let profiles = match self.coverage(code)?.profiles {
                0 => continue,
                profiles => profiles & self.coverage(instruction)?.profiles,
            };
            self.vary(profiles & !all_profiles(&attributes), &mut attributes, |_| attributes::read(cx, instruction))?;
            let mut formats = code.records("Formats")?;
            if formats.is_empty() {
                formats = instruction.records("Formats")?;
            }
            for format in formats {
                let profiles = profiles & self.coverage(format)?.profiles;
                if profiles != 0 {
                    self.forms([instruction, code, format], profiles, &attributes)?;
                }
            }
        }
        Ok(())
    }

    /// Adds a form for each way that an instruction, a code and a format turn out in `profiles`.
    fn forms(&mut self, sources: [Record<'a>; 3], profiles: u64, all: &Variants<Attributes<'a>>) -> Result<()> {
        let [instruction, code, format] = sources;
        let (condition, known) = (self.run_time_condition(&sources)?, self.encodings(format, profiles)?);
        let value = code.int("Value")?.saturating_add(format.int("OpcodeOffset")?);
        let opcode = self.cx.machine.id(instruction);
        for (attributes, with_these) in among(all, u64::MAX) {
            for (encoding, profiles) in among(&known.encodings, profiles & with_these) {
                let Some(encoding) = encoding else { continue };
                let availability = Availability { profiles, condition: condition.clone() };
                let form = Form {
                    opcode,
                    shape: self.extend(encoding, &attributes.effects),
                    bits: with_opcode(encoding, value, instruction, format)?,
                    code: Some(value as u64),
                    mnemonic: attributes.mnemonic.to_owned(),
                    aliases: owned(&attributes.aliases),
                    availability: self.reader.builder.bank.availabilities.intern(availability),
                    rank: encoding.rank,
                    origin: self.cx.isa.opcodes[opcode].origin,
                };
                self.reader.builder.bank.forms.push(form);
                self.formats.push(format);
            }
        }
        Ok(())
    }

    /// The conditions of `sources` that profiles do not settle.
    fn run_time_condition(&mut self, sources: &[Record<'a>]) -> Result<Condition> {
        let mut conditions = Vec::new();
        for &source in sources {
            if !self.coverage(source)?.is_certain {
                conditions.push(Rc::unwrap_or_clone(self.cx.condition(source)?));
            }
        }
        Ok(if conditions.len() == 1 { conditions.remove(0) } else { Condition::All(conditions) })
    }

    /// The shape of `encoding`, with an instruction's own `effects`.
    fn extend(&mut self, encoding: &Encoding, effects: &Effects) -> Id<Shape> {
        let effects =
            if encoding.has_accesses { Effects { memory: Vec::new(), ..effects.clone() } } else { effects.clone() };
        if effects == Effects::default() {
            return encoding.shape;
        }
        let shapes = &mut self.reader.builder.bank.shapes;
        *self.extended.entry((encoding.shape, effects)).or_insert_with_key(|(id, effects)| {
            let mut shape = shapes[*id].clone();
            shape.add_effects(effects);
            shapes.intern(shape)
        })
    }
}

/// What the `Length`s in `records` say, the most particular first. Each has the value of its `when`.
pub(crate) fn lengths(records: Vec<(Record, Option<u8>)>, alignment: u8) -> Result<Vec<Length>> {
    let mut lengths = Vec::new();
    for (record, when) in records {
        let mut length = Length { mask: 0, value: 0, when, size: bounded(record, "Size", 1..=255)? };
        if !length.size.is_multiple_of(alignment) {
            return Err(record.error(format!("`Size` must be a multiple of the alignment, {alignment}")));
        }
        for (index, bit) in record.bits("Pattern")?.iter().enumerate() {
            length.mask |= u32::from(matches!(bit, Bit::Zero | Bit::One)) << index;
            length.value |= u32::from(matches!(bit, Bit::One)) << index;
        }
        lengths.push(length);
    }
    lengths.sort_by_key(|length| length.mask.count_zeros());
    Ok(lengths)
}

/// The variants that `profiles` have, in the order of the profiles, whichever instruction needed them first.
fn among<V>(variants: &Variants<V>, mut profiles: u64) -> impl Iterator<Item = (&V, u64)> {
    profiles &= all_profiles(variants);
    std::iter::from_fn(move || {
        let lowest = profiles & profiles.wrapping_neg();
        let (value, own) = variants.iter().find(|(_, own)| own & lowest != 0)?;
        let shared = profiles & own;
        profiles ^= shared;
        Some((value, shared))
    })
}

fn all_profiles<V>(variants: &Variants<V>) -> u64 {
    variants.iter().fold(0, |all, (_, profiles)| all | profiles)
}

fn with_opcode(encoding: &Encoding, value: i64, instruction: Record, format: Record) -> Result<Bits> {
    let (mut bits, place) = (encoding.template, &encoding.opcode);
    place.write(&mut bits, value as u64);
    if value >= 0 && place.read(&bits) == value as u64 {
        return Ok(bits);
    }
    let stored = place.stored().count_ones();
    let field = match format.field_location(OPCODE_FIELD) {
        Some(location) => format.owner().error_at(location, format!("the field `op` has {stored} bits in `Inst`")),
        None => format.error(format!("the format `{}` has no field `op`", label(format))),
    };
    let value = if value < 0 { value.to_string() } else { format!("{value:#x}") };
    Err(instruction.error(format!("the opcode {value} of {instruction} does not fit its field")).with_related(field))
}
