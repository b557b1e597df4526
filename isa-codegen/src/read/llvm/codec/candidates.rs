//! Finds the records that hold encodings, and where each exists.

use isa_dsl::{Diagnostic, Record, Value};
use rustc_hash::FxHashMap;

use super::encoding::{self, Encoding, Skipped};
use super::{back_end::BackEnd, side_file::SideFile};
use crate::model::{Availability, Condition, Flags, Id, MAX_SIZE, Opcode, Pool};
use crate::read::llvm::fields::{is_on, optional_record, records_or_none};
use crate::read::{Result, llvm::machine::features};

/// An encoding on its way to becoming a form.
pub(super) struct Candidate<'a> {
    pub opcode: Id<Opcode>,
    /// The record that holds its `Inst`.
    pub record: Record<'a>,
    pub encoding: Encoding<'a>,
    pub availability: Id<Availability>,
    /// Whether the disassembler produces it. The others repeat an encoding for the compiler or the assembler.
    pub is_decoded: bool,
}

pub(super) struct Collector<'a, 'r> {
    back_end: &'r BackEnd<'a, 'r>,
    side_file: &'r SideFile<'r>,
    warnings: &'r mut Vec<Diagnostic>,
    reader: encoding::Reader,
    pub candidates: Vec<Candidate<'a>>,
    pub availabilities: Pool<Availability>,
    /// Availabilities by the value of `Predicates` and the decoder namespace.
    known: FxHashMap<(Option<Value<'a>>, &'a str), Id<Availability>>,
    pub some_lack_size: bool,
}

impl<'a, 'r> Collector<'a, 'r> {
    pub fn new(
        back_end: &'r BackEnd<'a, 'r>,
        side_file: &'r SideFile<'r>,
        warnings: &'r mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Ok(Self {
            back_end,
            side_file,
            warnings,
            reader: encoding::Reader::new(back_end.records, back_end.target.record("InstructionSet")?),
            candidates: Vec::new(),
            availabilities: Pool::default(),
            known: FxHashMap::default(),
            some_lack_size: false,
        })
    }

    pub fn add_all(&mut self) -> Result<()> {
        let BackEnd { records, isa, instructions, .. } = *self.back_end;
        let mut additional: FxHashMap<Record, Vec<Record>> = FxHashMap::default();
        for record in records.derived_from("AdditionalEncoding") {
            additional.entry(record.record("AliasOf")?).or_default().push(record);
        }
        for (index, &instruction) in instructions.iter().enumerate() {
            if isa.opcodes[index].flags.contains(Flags::PSEUDO) {
                continue;
            }
            let opcode = Id::new(index);
            match optional_record(instruction, "EncodingInfos") {
                None => self.add(opcode, instruction, None)?,
                Some(by_mode) => {
                    for (record, mode) in records_or_none(by_mode, "Objects").zip(self.modes(by_mode)?) {
                        self.add(opcode, record, Some(mode))?;
                    }
                }
            }
            additional
                .get(&instruction)
                .into_iter()
                .flatten()
                .try_for_each(|&record| self.add(opcode, record, None))?;
        }
        Ok(())
    }

    /// When each of the modes of `by_mode` is in force. The default mode is when no other is.
    fn modes(&self, by_mode: Record<'a>) -> Result<Vec<Condition>> {
        let is_default = |mode: &Record| mode.name() == "DefaultMode";
        let condition = |mode| self.back_end.features.hardware_mode(mode, self.back_end.isa);
        let others = records_or_none(by_mode, "Modes").filter(|mode| !is_default(mode)).map(condition);
        let no_other = Condition::Not(Box::new(Condition::Any(others.collect::<Result<_>>()?)));
        let modes = records_or_none(by_mode, "Modes");
        modes.map(|mode| if is_default(&mode) { Ok(no_other.clone()) } else { condition(mode) }).collect()
    }

    fn add(&mut self, opcode: Id<Opcode>, record: Record<'a>, mode: Option<Condition>) -> Result<()> {
        let instruction = self.back_end.instructions[opcode.index()];
        let is_compiler_only = is_on(instruction, "isCodeGenOnly");
        match self.reader.read(record, is_compiler_only, self.side_file.extra_size(record)) {
            Ok(encoding) => {
                let availability = self.availability(
                    if mode.is_some() { instruction } else { record },
                    encoding.format.namespace,
                    mode,
                )?;
                let is_decoded = !is_compiler_only && !is_on(instruction, "isAsmParserOnly");
                self.candidates.push(Candidate { opcode, record, encoding, availability, is_decoded });
            }
            Err(Skipped::NoBits) => {}
            Err(Skipped::NoSize) => self.some_lack_size = true,
            Err(Skipped::TooLong) => self.warnings.push(record.warning(format!(
                "`{}` gets no encoder or decoder: the limits are {MAX_SIZE} bytes, and 64 bits for a field",
                instruction.name()
            ))),
        }
        Ok(())
    }

    fn availability(
        &mut self,
        record: Record<'a>,
        namespace: &'a str,
        mode: Option<Condition>,
    ) -> Result<Id<Availability>> {
        let key = mode.is_none().then(|| (record.get("Predicates"), namespace));
        if let Some(&known) = key.and_then(|key| self.known.get(&key)) {
            return Ok(known);
        }
        let mut parts = self.back_end.features.requirements(record)?;
        parts.extend(mode);
        parts.extend(self.side_file.table_condition(namespace).cloned());
        // C++ chooses between decoder tables. One that is named after a feature is for that feature.
        if parts.is_empty() {
            parts.extend(features::by_flag(namespace, self.back_end.isa).map(Condition::Has));
        }
        let availability = self.availabilities.intern(Availability { profiles: 1, condition: Condition::All(parts) });
        self.known.extend(key.map(|key| (key, availability)));
        Ok(availability)
    }
}
