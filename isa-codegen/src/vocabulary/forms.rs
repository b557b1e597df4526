//! Makes the forms of one generation from its instructions' codes and formats.

use isa_dsl::{Bit, Dag, Diagnostic, Record, Records};
use rustc_hash::FxHashMap;

use super::{
    Result, bounded, label, overlap,
    reader::{MOST_ERRORS, Reader},
    shapes::Encoding,
};
use crate::model::{Availability, Bank, Bits, Condition, Form, Id, Length, Register, Shape};

/// The profiles in which a condition may hold, and whether it is sure to hold in those.
#[derive(Clone, Copy)]
struct Reach {
    profiles: u64,
    is_settled: bool,
}

/// What an instruction says about all its forms, in one profile.
#[derive(Clone, PartialEq)]
struct Traits<'a> {
    mnemonic: &'a str,
    aliases: Vec<&'a str>,
    implicit: [Vec<Id<Register>>; 2],
}

struct FormReader<'a> {
    reader: Reader<'a>,
    settings: Vec<u64>,
    reaches: FxHashMap<Dag<'a>, Reach>,
    /// Shapes with an instruction's own implicit registers added.
    extended: FxHashMap<(Id<Shape>, [Vec<Id<Register>>; 2]), Id<Shape>>,
    /// The format of each form.
    formats: Vec<Record<'a>>,
}

impl<'a> Reader<'a> {
    /// Fills the bank.
    pub(super) fn read_forms(self) -> Result<Bank, Vec<Diagnostic>> {
        let (machine, mut errors) = (self.machine, Vec::new());
        let setting =
            |features: &[Id<_>]| features.iter().fold(0, |on, feature| on | machine.profile_bits[feature.index()]);
        let settings = self.bank.profiles.iter().map(|profile| setting(&profile.features)).collect();
        let (reaches, extended, formats) = Default::default();
        let mut forms = FormReader { reader: self, settings, reaches, extended, formats };
        errors.extend(forms.lengths().err());
        for &instruction in &machine.instructions {
            errors.extend(forms.instruction(instruction).err());
            if errors.len() >= MOST_ERRORS {
                break;
            }
        }
        if errors.is_empty() {
            errors = overlap::check(&forms.reader, &forms.formats);
        }
        if errors.is_empty() { Ok(forms.reader.bank) } else { Err(errors) }
    }
}

impl<'a> FormReader<'a> {
    /// Where the `When` of `record` may hold.
    fn reach(&mut self, record: Record<'a>) -> Result<Reach> {
        let dag = record.dag("When")?;
        if let Some(&reach) = self.reaches.get(&dag) {
            return Ok(reach);
        }
        let (condition, bits) = (self.reader.condition(dag, record)?, &self.reader.machine.profile_bits);
        let mut reach = Reach { profiles: 0, is_settled: true };
        for (profile, setting) in self.settings.iter().enumerate() {
            let decided = condition
                .decide(&|feature| Some(bits[feature.index()]).filter(|&bit| bit != 0).map(|bit| setting & bit != 0));
            reach.profiles |= u64::from(decided != Some(false)) << profile;
            reach.is_settled &= decided.is_some();
        }
        self.reaches.insert(dag, reach);
        Ok(reach)
    }

    fn lengths(&mut self) -> Result<()> {
        for record in self.reader.machine.records.derived_from("Length") {
            if self.reach(record)?.profiles == 0 {
                continue;
            }
            let mut length = Length { mask: 0, value: 0, size: bounded(record, "Size", 1..=255)? };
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
        let own = self.reach(instruction)?.profiles;
        let mut traits = Vec::new();
        for code in instruction.records("Codes")? {
            let profiles = own & self.reach(code)?.profiles;
            if profiles == 0 {
                continue;
            }
            if traits.is_empty() {
                traits = self.all_traits(instruction)?;
            }
            let own_formats = Some(code.records("Formats")?).filter(|formats| !formats.is_empty());
            for format in own_formats.map_or_else(|| instruction.records("Formats"), Ok)? {
                let profiles = profiles & self.reach(format)?.profiles;
                if profiles != 0 {
                    self.forms([instruction, code, format], profiles, &traits)?;
                }
            }
        }
        Ok(())
    }

    /// The instruction's different traits, each with the profiles in which it has them.
    fn all_traits(&mut self, instruction: Record<'a>) -> Result<Vec<(Traits<'a>, u64)>> {
        let mut all: Vec<(Traits, u64)> = Vec::new();
        let (mnemonic, spellings) = (instruction.string("Mnemonic")?, instruction.records("Spellings")?);
        let implicit = [instruction.records("Uses")?, instruction.records("Defs")?];
        for profile in 0..self.settings.len() {
            self.reader.setting = self.settings[profile];
            let implicit = [self.registers(&implicit[0], 0)?, self.registers(&implicit[1], 0)?];
            let (mut traits, mut superseded) = (Traits { mnemonic, aliases: Vec::new(), implicit }, Vec::new());
            for &spelling in &spellings {
                if self.reach(spelling)?.profiles >> profile & 1 == 0 {
                    continue;
                } else if !spelling.bit("Printed")? {
                    traits.aliases.push(spelling.string("Mnemonic")?);
                    continue;
                }
                superseded.push(std::mem::replace(&mut traits.mnemonic, spelling.string("Mnemonic")?));
                if spelling.bit("Replaces")? {
                    superseded.clear();
                }
            }
            traits.aliases.extend(superseded);
            traits.aliases.retain(|&alias| alias != traits.mnemonic);
            match all.iter_mut().find(|(known, _)| *known == traits) {
                Some((_, profiles)) => *profiles |= 1 << profile,
                None => all.push((traits, 1 << profile)),
            }
        }
        let is_word =
            |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_' || c == b'.');
        let spelled = all.iter().flat_map(|(traits, _)| traits.aliases.iter().chain([&traits.mnemonic]));
        let wrong = spelled.copied().find(|text| !is_word(text));
        match wrong {
            Some(text) => {
                Err(instruction.error(format!("{text:?} cannot be a mnemonic: use letters, digits, `_` and `.`")))
            }
            None => Ok(all),
        }
    }

    fn registers(&mut self, list: &[Record<'a>], depth: usize) -> Result<Vec<Id<Register>>> {
        let mut found = Vec::new();
        for &record in list {
            if !record.is_a("RegistersIf") {
                found.push(self.reader.machine.id(record));
            } else if depth < 8 {
                let chosen = record.records(if self.reader.applies(record)? { "Yes" } else { "No" })?;
                found.extend(self.registers(&chosen, depth + 1)?);
            } else {
                return Err(record.error("`RegistersIf` is nested more than 8 deep here"));
            }
        }
        Ok(found)
    }

    /// Adds a form for each way that an instruction, a code and a format turn out in `profiles`.
    fn forms(&mut self, sources: [Record<'a>; 3], profiles: u64, all_traits: &[(Traits<'a>, u64)]) -> Result<()> {
        let [instruction, code, format] = sources;
        let mut conditions = Vec::new();
        for source in sources {
            if !self.reach(source)?.is_settled {
                conditions.push(Condition::clone(&*self.reader.condition(source.dag("When")?, source)?));
            }
        }
        let condition = if conditions.len() == 1 { conditions.remove(0) } else { Condition::All(conditions) };
        let value = code.int("Value")?.saturating_add(format.int("OpcodeOffset")?);
        for (traits, with_traits) in all_traits {
            let mut variants: Vec<(std::rc::Rc<Encoding>, u64)> = Vec::new();
            for profile in (0..self.settings.len()).filter(|profile| (profiles & with_traits) >> profile & 1 == 1) {
                self.reader.setting = self.settings[profile];
                let Some(encoding) = self.reader.encoding(format)? else { continue };
                match variants
                    .iter_mut()
                    .find(|(known, _)| (known.shape, known.template) == (encoding.shape, encoding.template))
                {
                    Some((_, profiles)) => *profiles |= 1 << profile,
                    None => variants.push((encoding, 1 << profile)),
                }
            }
            for (encoding, profiles) in variants {
                let form = Form {
                    opcode: self.reader.machine.id(instruction),
                    shape: self.extend(encoding.shape, &traits.implicit),
                    bits: with_opcode(self.reader.machine.records, &encoding, value, instruction, format)?,
                    code: Some(value as u64),
                    mnemonic: traits.mnemonic.to_owned(),
                    aliases: super::owned(traits.aliases.clone()),
                    availability: self
                        .reader
                        .bank
                        .availabilities
                        .intern(Availability { profiles, condition: condition.clone() }),
                    rank: encoding.rank,
                    origin: self.reader.machine.origins[&instruction],
                };
                self.reader.bank.forms.push(form);
                self.formats.push(format);
            }
        }
        Ok(())
    }

    fn extend(&mut self, id: Id<Shape>, implicit: &[Vec<Id<Register>>; 2]) -> Id<Shape> {
        if implicit.iter().all(Vec::is_empty) {
            return id;
        }
        let shapes = &mut self.reader.bank.shapes;
        *self.extended.entry((id, implicit.clone())).or_insert_with(|| {
            let mut shape = shapes[id].clone();
            let lists = [(&mut shape.uses, &mut shape.use_conditions), (&mut shape.defs, &mut shape.def_conditions)];
            for ((registers, conditions), added) in lists.into_iter().zip(implicit) {
                conditions.retain(|(register, _)| !added.contains(register));
                for register in added {
                    if !registers.contains(register) {
                        registers.push(*register);
                    }
                }
            }
            shapes.intern(shape)
        })
    }
}

fn with_opcode(
    records: &Records,
    encoding: &Encoding,
    value: i64,
    instruction: Record,
    format: Record,
) -> Result<Bits> {
    let (mut bits, place) = (encoding.template, &encoding.opcode);
    place.write(&mut bits, value as u64);
    if value >= 0 && place.read(&bits) == value as u64 {
        return Ok(bits);
    }
    let stored = place.stored().count_ones();
    let field = match format.field_location("op") {
        Some(location) => records.error_at(location, format!("the field `op` has {stored} bits in `Inst`")),
        None => format.error(format!("the format `{}` has no field `op`", label(format))),
    };
    Err(instruction
        .error(format!("the opcode {value:#x} of {} does not fit its field", instruction.name()))
        .with_related(field))
}
