//! Makes the forms of one generation from its instructions' codes and formats.

use std::rc::Rc;

use isa_dsl::{Bit, Diagnostic, Record};
use rustc_hash::FxHashMap;

use super::{
    MOST_ERRORS, Result, bounded,
    format::Encoding,
    label, overlap,
    reader::Reader,
    traits::{Implicit, Traits},
    wiring::OPCODE_FIELD,
};
use crate::model::{Availability, Bank, Bits, Condition, Form, Id, Length, MemoryAccess, Shape};

/// Different values, each with a bit for every profile that has it.
type Variants<V> = Vec<(V, u64)>;

/// The profiles in which a condition may hold, and whether it is sure to hold in those.
#[derive(Clone, Copy)]
struct Reach {
    profiles: u64,
    is_settled: bool,
}

/// What a format is in the profiles in which an instruction has needed it so far.
#[derive(Clone, Default)]
struct Known {
    profiles: u64,
    encodings: Variants<Option<Encoding>>,
}

struct FormReader<'a> {
    reader: Reader<'a>,
    /// For each profile, its [`Reader::setting`].
    settings: Vec<u64>,
    /// By the identifier of a record with a `When`.
    reaches: Vec<Option<Reach>>,
    known: FxHashMap<Record<'a>, Rc<Known>>,
    /// Shapes with an instruction's own implicit registers and memory accesses added.
    extended: FxHashMap<(Id<Shape>, Implicit, Vec<MemoryAccess>), Id<Shape>>,
    /// The format of each form.
    formats: Vec<Record<'a>>,
}

/// Fills the reader's bank.
pub(super) fn read(reader: Reader) -> Result<Bank, Vec<Diagnostic>> {
    let machine = reader.machine;
    let settings = reader.bank.profiles.iter().map(|profile| machine.setting(&profile.features)).collect();
    let reaches = vec![None; machine.records.id_count()];
    let (known, extended, formats) = Default::default();
    let mut forms = FormReader { reader, settings, reaches, known, extended, formats };

    let mut errors = Vec::from_iter(forms.lengths().err());
    let faults = machine.instructions.iter().filter_map(|&instruction| forms.instruction(instruction).err());
    errors.extend(faults.take(MOST_ERRORS));
    if errors.is_empty() {
        errors = overlap::check(&forms.reader, &forms.formats);
    }
    if errors.is_empty() { Ok(forms.reader.bank) } else { Err(errors) }
}

impl<'a> FormReader<'a> {
    /// Where the `When` of `record` may hold.
    fn reach(&mut self, record: Record<'a>) -> Result<Reach> {
        if let Some(reach) = self.reaches[record.id()] {
            return Ok(reach);
        }
        let (condition, bits) = (self.reader.condition(record)?, &self.reader.machine.profile_bits);
        let mut reach = Reach { profiles: 0, is_settled: true };
        for (profile, setting) in self.settings.iter().enumerate() {
            let decided = condition.decide(&|feature| match bits[feature.index()] {
                0 => None,
                bit => Some(setting & bit != 0),
            });
            reach.profiles |= u64::from(decided != Some(false)) << profile;
            reach.is_settled &= decided.is_some();
        }
        self.reaches[record.id()] = Some(reach);
        Ok(reach)
    }

    /// Adds the result of `work` in each of `wanted` to `variants`, and returns all the profiles that this covered.
    fn vary<V: PartialEq>(
        &mut self,
        wanted: u64,
        variants: &mut Variants<V>,
        work: impl Fn(&mut Reader<'a>) -> Result<V>,
    ) -> Result<u64> {
        let mut covered = 0;
        while wanted & !covered != 0 {
            self.reader.setting = self.settings[(wanted & !covered).trailing_zeros() as usize];
            let result = self.reader.settle(&work);
            let mut profiles = 0;
            for (profile, &setting) in self.settings.iter().enumerate() {
                profiles |= u64::from(result.holds_in(setting)) << profile;
            }
            let value = result.value?;
            match variants.iter_mut().find(|(known, _)| *known == value) {
                Some((_, earlier)) => *earlier |= profiles,
                None => variants.push((value, profiles)),
            }
            covered |= profiles;
        }
        Ok(covered)
    }

    /// What `format` is in at least `profiles`.
    fn encodings(&mut self, format: Record<'a>, profiles: u64) -> Result<Rc<Known>> {
        let known = self.known.entry(format).or_default();
        let missing = profiles & !known.profiles;
        if missing == 0 {
            return Ok(Rc::clone(known));
        }
        // A fault is reported once: after it, the format has no encodings.
        let faulty = Rc::new(Known { profiles: u64::MAX, encodings: Vec::new() });
        let mut known = Rc::unwrap_or_clone(std::mem::replace(known, faulty));
        known.profiles |= self.vary(missing, &mut known.encodings, |reader| reader.encoding(format))?;
        let known = Rc::new(known);
        self.known.insert(format, Rc::clone(&known));
        Ok(known)
    }

    fn lengths(&mut self) -> Result<()> {
        let alignment = self.reader.codec.alignment;
        for record in self.reader.machine.records.derived_from("Length") {
            if self.reach(record)?.profiles == 0 {
                continue;
            }
            let mut length = Length { mask: 0, value: 0, size: bounded(record, "Size", 1..=255)? };
            if !length.size.is_multiple_of(alignment) {
                return Err(record.error(format!("`Size` must be a multiple of the alignment, {alignment}")));
            }
            for (index, bit) in record.bits("Pattern")?.iter().enumerate() {
                length.mask |= u32::from(matches!(bit, Bit::Zero | Bit::One)) << index;
                length.value |= u32::from(matches!(bit, Bit::One)) << index;
            }
            self.reader.bank.lengths.push(length);
        }
        self.reader.bank.lengths.sort_by_key(|length| length.mask.count_zeros());
        Ok(())
    }

    fn instruction(&mut self, instruction: Record<'a>) -> Result<()> {
        let mut traits = Vec::new();
        for code in instruction.records("Codes")? {
            let profiles = match self.reach(code)?.profiles {
                0 => continue,
                profiles => profiles & self.reach(instruction)?.profiles,
            };
            self.vary(profiles & !all_profiles(&traits), &mut traits, |reader| reader.traits(instruction))?;
            let mut formats = code.records("Formats")?;
            if formats.is_empty() {
                formats = instruction.records("Formats")?;
            }
            for format in formats {
                let profiles = profiles & self.reach(format)?.profiles;
                if profiles != 0 {
                    self.forms([instruction, code, format], profiles, &traits)?;
                }
            }
        }
        Ok(())
    }

    /// Adds a form for each way that an instruction, a code and a format turn out in `profiles`.
    fn forms(&mut self, sources: [Record<'a>; 3], profiles: u64, all_traits: &Variants<Traits<'a>>) -> Result<()> {
        let [instruction, code, format] = sources;
        let (condition, known) = (self.run_time_condition(sources)?, self.encodings(format, profiles)?);
        let value = code.int("Value")?.saturating_add(format.int("OpcodeOffset")?);
        let opcode = self.reader.machine.id(instruction);
        for (traits, with_traits) in among(all_traits, u64::MAX) {
            for (encoding, profiles) in among(&known.encodings, profiles & with_traits) {
                let Some(encoding) = encoding else { continue };
                let availability = Availability { profiles, condition: condition.clone() };
                let memory =
                    if encoding.has_accesses { Vec::new() } else { MemoryAccess::of(&self.reader.isa.opcodes[opcode]) };
                let form = Form {
                    opcode,
                    shape: self.extend(encoding.shape, &traits.implicit, &memory),
                    bits: with_opcode(encoding, value, instruction, format)?,
                    code: Some(value as u64),
                    mnemonic: traits.mnemonic.to_owned(),
                    aliases: super::owned(&traits.aliases),
                    availability: self.reader.bank.availabilities.intern(availability),
                    rank: encoding.rank,
                    origin: self.reader.isa.opcodes[opcode].origin,
                };
                self.reader.bank.forms.push(form);
                self.formats.push(format);
            }
        }
        Ok(())
    }

    /// The conditions of `sources` that profiles do not settle.
    fn run_time_condition(&mut self, sources: [Record<'a>; 3]) -> Result<Condition> {
        let mut conditions = Vec::new();
        for source in sources {
            if !self.reach(source)?.is_settled {
                conditions.push(Rc::unwrap_or_clone(self.reader.condition(source)?));
            }
        }
        Ok(if conditions.len() == 1 { conditions.remove(0) } else { Condition::All(conditions) })
    }

    /// The shape `id` with more implicit registers and memory accesses, which have no conditions.
    fn extend(&mut self, id: Id<Shape>, added: &Implicit, memory: &[MemoryAccess]) -> Id<Shape> {
        if added.uses.is_empty() && added.defs.is_empty() && memory.is_empty() {
            return id;
        }
        let shapes = &mut self.reader.bank.shapes;
        *self.extended.entry((id, added.clone(), memory.to_vec())).or_insert_with(|| {
            let mut shape = shapes[id].clone();
            for (registers, conditions, added) in [
                (&mut shape.uses, &mut shape.use_conditions, &added.uses),
                (&mut shape.defs, &mut shape.def_conditions, &added.defs),
            ] {
                conditions.retain(|(register, _)| !added.contains(register));
                for register in added {
                    if !registers.contains(register) {
                        registers.push(*register);
                    }
                }
            }
            shape.drop_repeated_uses();
            shape.memory.splice(0..0, memory.iter().copied());
            shapes.intern(shape)
        })
    }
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
