//! Turns the `Inst` bits of a back end into one bank of forms.

mod byte_order;
mod encoding;
mod hooks;
mod pieces;
mod shapes;

use std::{collections::hash_map::Entry, rc::Rc};

use isa_dsl::{Diagnostic, Record, Records, Value};
use rustc_hash::FxHashMap;

pub use self::byte_order::ByteOrder;
use self::{
    byte_order::Arrangement,
    encoding::{Encoding, Format, Skipped},
    hooks::Hooks,
};
use super::{
    Knowledge, Result,
    features::{self, Features},
    is_on,
    operands::OperandList,
    optional_record, records_or_none,
    registers::Registers,
};
use crate::{
    model::{
        Availability, Bank, Codec, Condition, Feature, Flags, Form, Id, Isa, MAX_SIZE, MemoryAccess, NoCodec, Opcode,
        Pool, Profile, Shape,
    },
    origins::Origins,
};

/// A back end, with all but its encodings read.
pub(super) struct BackEnd<'a, 'r> {
    pub records: &'a Records,
    pub target: Record<'a>,
    pub isa: &'r Isa,
    pub features: &'r Features<'a>,
    pub registers: &'r Registers<'a>,
    /// The record of each opcode.
    pub instructions: &'r [Record<'a>],
    /// The operands of each opcode.
    pub operand_lists: &'r [Rc<OperandList<'a>>],
    pub knowledge: Knowledge<'r>,
}

/// An encoding on its way to becoming a form.
struct Candidate<'a> {
    opcode: Id<Opcode>,
    /// The record that holds its `Inst`.
    record: Record<'a>,
    encoding: Encoding<'a>,
    availability: Id<Availability>,
    /// Whether the disassembler produces it. The others repeat an encoding for the compiler or the assembler.
    is_decoded: bool,
}

pub(super) fn read<'a>(
    back_end: &BackEnd<'a, '_>,
    origins: &mut Origins,
    warnings: &mut Vec<Diagnostic>,
) -> Result<std::result::Result<Codec, NoCodec>> {
    let mut codec = Codec::default();
    let hooks = back_end.knowledge.side_file.map(|records| Hooks::read(records, back_end, &mut codec, warnings));
    let hooks = hooks.transpose()?.unwrap_or_default();
    let mut collector = Collector::new(back_end, &hooks, warnings)?;
    collector.add_all()?;
    let Collector { candidates, availabilities, some_lack_size, .. } = collector;
    if !candidates.iter().any(|candidate| candidate.is_decoded) {
        return Ok(Err(NoCodec(if some_lack_size { NO_SIZES } else { NO_BITS }.to_owned())));
    }

    let arrangement = Arrangement::infer(&candidates, &availabilities, back_end.knowledge.byte_order, &hooks);
    let big_endian = arrangement.order == ByteOrder::Big;
    let processors = (0..back_end.isa.processors.len()).map(Id::new).collect();
    let mut bank =
        Bank { profiles: vec![Profile { features: Vec::new(), processors }], availabilities, ..Bank::default() };
    let demands: Vec<usize> = bank.availabilities.iter().map(|when| demand(&when.condition, back_end.isa)).collect();
    let mut operands = shapes::Operands::new(back_end, &arrangement, &hooks);
    let mut shapes = FxHashMap::default();
    for candidate in &candidates {
        let (opcode, format) = (&back_end.isa.opcodes[candidate.opcode], &candidate.encoding.format);
        let list = &back_end.operand_lists[candidate.opcode.index()];
        let key = (format, Rc::as_ptr(list), &opcode.implicit_uses, &opcode.implicit_defs, MemoryAccess::of(opcode));
        let shape = match shapes.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let shape = Shape {
                    name: format.namespace.to_owned(),
                    size: format.size,
                    fixed: arrangement.bits(format, &format.fixed),
                    operands: operands.of(&mut bank, format, list),
                    uses: opcode.implicit_uses.clone(),
                    defs: opcode.implicit_defs.clone(),
                    memory: MemoryAccess::of(opcode),
                    origin: origins.at(candidate.record.field_location("Inst").unwrap_or(candidate.record.location())),
                    ..Shape::default()
                };
                *new.insert(bank.shapes.intern(shape))
            }
        };
        bank.forms.push(Form {
            opcode: candidate.opcode,
            shape,
            bits: arrangement.bits(format, &candidate.encoding.bits),
            code: None,
            mnemonic: opcode.mnemonic.clone(),
            aliases: Vec::new(),
            availability: candidate.availability,
            rank: candidate.is_decoded.then(|| rank(format, demands[candidate.availability.index()])),
            origin: origins.of(candidate.record),
        });
    }
    if let Some(side_file) = back_end.knowledge.side_file {
        hooks::check_types(side_file, &bank, big_endian)?;
    }
    if arrangement.is_assumed {
        let (assumed, other) = if big_endian { ("big", "little") } else { ("little", "big") };
        let message =
            format!("the records of `{}` do not give its byte order; assuming {assumed}-endian", back_end.isa.name);
        let note = format!("pass `--byte-order {assumed}` to confirm it, or `--byte-order {other}`");
        warnings.push(back_end.target.warning(message).with_note(note));
    }
    Ok(Ok(Codec { banks: vec![bank], alignment: arrangement.word, big_endian, ..codec }))
}

const NO_BITS: &str = "The instructions do not give their encodings as `Inst` bits: the back end's C++ builds them.";
const NO_SIZES: &str =
    "The instructions have no `Size`: their `Inst` bits are only an opcode, and the back end's C++ writes the rest.";

/// More fixed bits win, then the shorter encoding, then the one that requires more of the processor.
fn rank(format: &Format, demand: usize) -> i32 {
    let open_bits = MAX_SIZE as u32 * 8 - format.fixed_count();
    i32::from_be_bytes([0, open_bits as u8, format.size, 255_usize.saturating_sub(demand) as u8])
}

/// How many features `condition` requires by name, counting those that they imply.
fn demand(condition: &Condition, isa: &Isa) -> usize {
    let named = conjuncts(condition).iter().filter_map(|part| match part {
        Condition::Has(feature) => Some(*feature),
        _ => None,
    });
    Feature::closure(&isa.features, named).len()
}

/// The conditions that must all hold for `condition` to hold.
fn conjuncts(condition: &Condition) -> &[Condition] {
    if let Condition::All(parts) = condition { parts } else { std::slice::from_ref(condition) }
}

/// Finds the records that hold encodings.
struct Collector<'a, 'r> {
    back_end: &'r BackEnd<'a, 'r>,
    hooks: &'r Hooks<'r>,
    warnings: &'r mut Vec<Diagnostic>,
    reader: encoding::Reader,
    candidates: Vec<Candidate<'a>>,
    availabilities: Pool<Availability>,
    /// Availabilities by the value of `Predicates` and the decoder namespace.
    known: FxHashMap<(Option<Value<'a>>, &'a str), Id<Availability>>,
    some_lack_size: bool,
}

impl<'a, 'r> Collector<'a, 'r> {
    fn new(back_end: &'r BackEnd<'a, 'r>, hooks: &'r Hooks<'r>, warnings: &'r mut Vec<Diagnostic>) -> Result<Self> {
        Ok(Self {
            back_end,
            hooks,
            warnings,
            reader: encoding::Reader::new(back_end.records, back_end.target.record("InstructionSet")?),
            candidates: Vec::new(),
            availabilities: Pool::default(),
            known: FxHashMap::default(),
            some_lack_size: false,
        })
    }

    fn add_all(&mut self) -> Result<()> {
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
        match self.reader.read(record, is_compiler_only, self.hooks.extra_size(record)) {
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
        parts.extend(self.hooks.table_condition(namespace).cloned());
        // C++ chooses between decoder tables. One that is named after a feature is for that feature.
        if parts.is_empty() {
            parts.extend(features::by_flag(namespace, self.back_end.isa).map(Condition::Has));
        }
        let availability = self.availabilities.intern(Availability { profiles: 1, condition: Condition::All(parts) });
        self.known.extend(key.map(|key| (key, availability)));
        Ok(availability)
    }
}
