//! Finds the records that hold encodings, and where each exists.

use isa_dsl::{Diagnostic, Record, Value};
use rustc_hash::FxHashMap;

use super::encoding::{self, Encoding, Skipped};
use super::{back_end::BackEnd, effects, restated};
use crate::model::{Condition, Flags, Flow, Id, MAX_SIZE, Opcode, Pool};
use crate::read::llvm::fields::{is_on, optional_record, records_or_none};
use crate::read::llvm::side::{Catalog, Def, said};
use crate::read::{Result, llvm::machine::features};

/// An encoding on its way to becoming a form.
pub(super) struct Candidate<'a> {
    pub opcode: Id<Opcode>,
    /// The record that holds its `Inst`.
    pub record: Record<'a>,
    pub encoding: Encoding<'a>,
    /// Where the records say that it exists.
    pub condition: Id<Condition>,
    /// What side files say about its instruction.
    pub hooks: Vec<Def<'a>>,
    /// Whether those may depend on the values of its fixed bits.
    pub is_particular: bool,
    /// False if C++ that no hook explains decodes it.
    pub is_plain: bool,
    /// Whether it may touch registers that nothing gives.
    pub may_touch_more: bool,
    pub flow: Flow,
    pub access_width: u16,
    pub is_parsed: bool,
    /// Whether the disassembler produces it. The others repeat an encoding for the compiler or the assembler.
    pub is_decoded: bool,
}

impl<'a> Candidate<'a> {
    /// The value that the last of its hooks to do so gives `field`.
    pub fn stated(&self, field: &str) -> Option<Value<'a>> {
        stated(&self.hooks, field)
    }
}

/// Whether `hook` has an expression or a place, which may name `$Inst`.
fn reads_bits(hook: Record) -> bool {
    let is_conditional = |entry: Record| entry.dag("When").is_ok_and(|when| !when.is_empty());
    let has = |field| records_or_none(hook, field).next().is_some();
    ["Operands", "Rules", "Flows"].into_iter().any(has)
        || ["Valid", "Syntax"].into_iter().any(|field| hook.dag(field).is_ok_and(|dag| !dag.is_empty()))
        || ["Uses", "Defs", "Touches", "Accesses", "InexactOperands"]
            .into_iter()
            .flat_map(|it| records_or_none(hook, it))
            .any(is_conditional)
}

fn stated<'a>(hooks: &[Def<'a>], field: &str) -> Option<Value<'a>> {
    hooks.iter().rev().find_map(|hook| hook.record.get(field).filter(|value| !value.is_unset()))
}

pub(super) struct Collector<'a, 'r> {
    back_end: &'r BackEnd<'a, 'r>,
    catalog: &'r Catalog<'a>,
    warnings: &'r mut Vec<Diagnostic>,
    reader: encoding::Reader<'a>,
    pub candidates: Vec<Candidate<'a>>,
    pub conditions: Pool<Condition>,
    /// Conditions by the value of `Predicates` and the decoder namespace.
    known: FxHashMap<(Option<Value<'a>>, &'a str), Id<Condition>>,
    pub some_lack_size: bool,
}

impl<'a, 'r> Collector<'a, 'r> {
    pub fn new(
        back_end: &'r BackEnd<'a, 'r>,
        catalog: &'r Catalog<'a>,
        warnings: &'r mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Ok(Self {
            back_end,
            catalog,
            warnings,
            reader: encoding::Reader::new(back_end.records, back_end.target.record("InstructionSet")?),
            candidates: Vec::new(),
            conditions: Pool::default(),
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
        let hooks = self.catalog.choosing("InstructionHook", self.back_end.instructions[opcode.index()]);
        let is_alternative = |hook: &Def| hook.record.is_a("Alternative");
        if !hooks.iter().any(is_alternative) {
            return self.add_with(opcode, record, mode, hooks);
        }
        hooks.iter().filter(|hook| is_alternative(hook)).try_for_each(|chosen| {
            let own = hooks.iter().filter(|&hook| hook == chosen || !is_alternative(hook));
            self.add_with(opcode, record, mode.clone(), own.copied().collect())
        })
    }

    fn add_with(
        &mut self,
        opcode: Id<Opcode>,
        record: Record<'a>,
        mode: Option<Condition>,
        hooks: Vec<Def<'a>>,
    ) -> Result<()> {
        let (&BackEnd { isa, instructions, selected, .. }, catalog) = (self.back_end, self.catalog);
        let instruction = instructions[opcode.index()];
        let is_compiler_only = is_on(instruction, "isCodeGenOnly");
        let is_patched = catalog.open_method(record, "PostEncoderMethod").is_some();
        match self.reader.inst(record, [is_compiler_only, is_patched], catalog.extra_size(record)) {
            Ok(mut inst) => {
                for hook in hooks.iter().filter(|hook| said(hook.record, "Inst").is_some()) {
                    inst.bits = restated::read(hook.record, &inst.bits)?;
                }
                let Some(encoding) = self.reader.encoding(record, inst) else { return Ok(()) };
                let says = |field, usual| stated(&hooks, field).and_then(|bit| bit.as_bool()).unwrap_or(usual);
                let (own, is_known) = (&isa.opcodes[opcode], catalog.says("KnowsEffects"));
                let evident = || effects::evident_flow(isa, own, selected.contains_key(&instruction));
                let candidate = Candidate {
                    condition: self.condition([instruction, record], encoding.format.namespace, mode)?,
                    is_decoded: says("Decodable", !is_compiler_only && !is_on(instruction, "isAsmParserOnly")),
                    is_parsed: says("Parsed", !is_compiler_only),
                    is_plain: catalog.open_method(record, "DecoderMethod").is_none(),
                    is_particular: hooks.iter().any(|hook| reads_bits(hook.record)),
                    may_touch_more: !is_known && effects::may_touch_more(own),
                    flow: effects::stated_flow(&hooks)?.unwrap_or_else(|| if is_known { own.flow } else { evident() }),
                    access_width: effects::stated_width(&hooks)?,
                    opcode,
                    record,
                    encoding,
                    hooks,
                };
                self.candidates.push(candidate);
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

    fn condition(
        &mut self,
        [instruction, record]: [Record<'a>; 2],
        namespace: &'a str,
        mode: Option<Condition>,
    ) -> Result<Id<Condition>> {
        let key = mode.is_none().then(|| (record.get("Predicates"), namespace));
        if let Some(&known) = key.and_then(|key| self.known.get(&key)) {
            return Ok(known);
        }
        let mut parts = self.back_end.features.requirements(record)?;
        if let Some(mode) = mode {
            parts.extend(self.back_end.features.requirements(instruction)?.into_iter().chain([mode]));
        }
        if let Some(Def { record: table, file }) =
            self.catalog.decoder_tables.matching(namespace).max_by_key(|def| def.file)
        {
            match features::feature_string(table.string("Features")?, self.back_end.isa) {
                Ok(condition) => parts.push(condition),
                Err(_) if self.catalog.files[file].is_built_in => {}
                Err(message) => return Err(table.error(message)),
            }
        }
        // C++ chooses between decoder tables. One that is named after a feature is for that feature.
        if parts.is_empty() {
            parts.extend(features::by_flag(namespace, self.back_end.isa).map(Condition::Has));
        }
        let condition = self.conditions.intern(Condition::All(parts));
        self.known.extend(key.map(|key| (key, condition)));
        Ok(condition)
    }
}
