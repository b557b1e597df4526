//! Takes a snapshot of the model.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Digest, Field, Form, Instruction, Layout, Operand, Origins, Processor, Snapshot, Span, Values, syntax::Outlines,
    values,
};
use crate::model::{
    self, Access, Availability, Bank, Bits, Codec, Condition, Flow, Id, Isa, OperandInfo, Register, Shape, Slot, Type,
};

impl Snapshot {
    /// All that `isa` says.
    pub fn of(isa: &Isa) -> Self {
        let mut snapshot = Self::of_descriptors(isa);
        let Ok(codec) = &isa.codec else { return snapshot };
        snapshot.instructions.iter_mut().for_each(|instruction| instruction.forms = Some(Vec::new()));
        for bank in &codec.banks {
            let mut meanings = Meanings { isa, codec, bank, known: FxHashMap::default(), all: &mut snapshot.values };
            let outlines = Outlines::new(bank, |slot| meanings.of(slot));
            let mut forms =
                Forms { meanings, outlines, layouts: FxHashMap::default(), availabilities: FxHashMap::default() };
            for form in &bank.forms {
                snapshot.instructions[form.opcode.index()].forms.get_or_insert_default().push(forms.convert(form));
            }
            for processor in bank.profiles.iter().flat_map(|profile| &profile.processors) {
                snapshot.processors.get_or_insert_default()[processor.index()].generation.clone_from(&bank.name);
            }
        }
        snapshot
    }

    /// What `isa` says apart from its encodings.
    fn of_descriptors(isa: &Isa) -> Self {
        // Readers share operand lists between operations, and so does the snapshot.
        let mut lists: FxHashMap<*const [OperandInfo], Arc<[Operand]>> = FxHashMap::default();
        let instructions = isa.opcodes.iter().map(|opcode| {
            let operands = (lists.entry(Arc::as_ptr(&opcode.operands)))
                .or_insert_with(|| opcode.operands.iter().map(|info| operand(isa, info)).collect());
            Instruction {
                number: opcode.number,
                name: opcode.name.clone(),
                mnemonic: Some(opcode.mnemonic.clone()),
                asm_string: Some(opcode.asm_string.clone()),
                family: Some(opcode.family.clone()),
                defs: Some(opcode.definitions),
                size: Some(opcode.size),
                sched: Some(isa.sched_classes[opcode.sched_class].name.clone()),
                flags: Some(opcode.flags.names().map(str::to_owned).collect()),
                ts_flags: Some(format!("{:#x}", opcode.target_flags)),
                effects: Some(effects(isa, opcode)),
                implicit_uses: Some(register_names(isa, &opcode.implicit_uses)),
                implicit_defs: Some(register_names(isa, &opcode.implicit_defs)),
                operands: Some(operands.clone()),
                forms: None,
            }
        });
        let processors = (isa.processors.iter()).map(|cpu| Processor {
            name: cpu.name.clone(),
            aliases: cpu.aliases.clone(),
            generation: String::new(),
        });
        Self {
            name: isa.name.clone(),
            release: env!("CARGO_PKG_VERSION").to_owned(),
            processors: Some(processors.collect()),
            instructions: instructions.collect(),
            values: BTreeMap::new(),
        }
    }
}

fn operand(isa: &Isa, info: &OperandInfo) -> Operand {
    Operand {
        name: Some(info.name.clone()),
        class: info.class.map(|class| isa.register_classes[class].name.clone()),
        operand_type: info.operand_type.clone(),
        tied_to: info.tied_to,
        early_clobber: info.early_clobber,
    }
}

fn effects(isa: &Isa, opcode: &model::Opcode) -> Vec<String> {
    let effects = [
        (opcode.flow != Flow::Next).then(|| format!("flow={:?}", opcode.flow)),
        opcode.memory_space.map(|space| format!("space={}", isa.memory_spaces[space].name)),
        opcode.atomic.then(|| "atomic".to_owned()),
        opcode.plain_form.map(|plain| format!("plain={}", isa.opcodes[plain].name)),
    ];
    effects.into_iter().flatten().collect()
}

fn register_names(isa: &Isa, registers: &[Id<Register>]) -> Vec<String> {
    registers.iter().map(|&register| isa.registers[register].name.clone()).collect()
}

/// Describes the types of one bank, each once.
struct Meanings<'a> {
    isa: &'a Isa,
    codec: &'a Codec,
    bank: &'a Bank,
    known: FxHashMap<&'a [Id<Type>], Digest>,
    all: &'a mut BTreeMap<Digest, Values>,
}

impl Meanings<'_> {
    fn of(&mut self, slot: Id<Slot>) -> Digest {
        let types = self.bank.slots[slot].typing.types();
        *self.known.entry(types).or_insert_with(|| {
            let mut lists = vec![Vec::new(); types.len()];
            for (list, &id) in lists.iter_mut().zip(types) {
                for segment in &self.bank.types[id].segments {
                    values::describe(self.isa, self.codec, segment, list);
                }
            }
            let values = Values(lists);
            let digest = values.digest();
            self.all.insert(digest, values);
            digest
        })
    }
}

/// The parts of a form that say where it exists.
#[derive(Clone)]
struct Where {
    processors: Arc<[String]>,
    modes: Arc<[String]>,
    requires: Arc<str>,
}

/// Converts the forms of one bank, sharing what they share.
struct Forms<'a> {
    meanings: Meanings<'a>,
    outlines: Outlines<'a>,
    /// By shape and defaults: the layout, and the bits that its operands take.
    layouts: FxHashMap<(Id<Shape>, Bits), (Arc<Layout>, Bits)>,
    availabilities: FxHashMap<Id<Availability>, Where>,
}

impl Forms<'_> {
    fn convert(&mut self, form: &model::Form) -> Form {
        let Meanings { isa, codec, bank, .. } = self.meanings;
        let shape = &bank.shapes[form.shape];
        let key = (form.shape, form.bits.zip(&shape.fixed, |bits, fixed| bits & !fixed));
        let (layout, variable) = self.layouts.get(&key).cloned().unwrap_or_else(|| {
            let made = (Arc::new(self.layout(shape, &form.bits)), operand_bits(bank, shape));
            self.layouts.insert(key, made.clone());
            made
        });
        let pattern = (0..shape.size * 8).rev().map(|bit| renumber(codec, shape, bit)).map(|position| {
            match (shape.fixed.get(position), variable.get(position), form.bits.get(position)) {
                (true, _, false) => '0',
                (true, _, true) => '1',
                (false, true, _) => '.',
                (false, false, false) => 'x',
                (false, false, true) => 'X',
            }
        });
        let Where { processors, modes, requires } = self
            .availabilities
            .entry(form.availability)
            .or_insert_with(|| availability(isa, codec, bank, form))
            .clone();
        Form {
            generation: bank.name.clone(),
            mnemonic: form.mnemonic.clone(),
            aliases: form.aliases.clone(),
            opcode: form.code,
            pattern: pattern.collect(),
            processors,
            modes,
            requires,
            layout,
            origins: Origins { form: form.origin, format: shape.origin },
        }
    }

    fn layout(&mut self, shape: &Shape, bits: &Bits) -> Layout {
        let Meanings { isa, codec, .. } = self.meanings;
        Layout {
            format: shape.name.clone(),
            fields: shape.operands.iter().map(|operand| self.field(shape, operand, bits)).collect(),
            uses: register_names(isa, &shape.uses),
            defs: register_names(isa, &shape.defs),
            suffix: shape.suffix.clone(),
            syntax: shape.syntax.map(|syntax| self.outlines.outline(syntax).to_owned()),
            rules: shape.rules.iter().map(|rule| rule.message.clone()).collect(),
            logic: codec.has_text.then(|| self.outlines.logic(shape)),
        }
    }

    fn field(&mut self, shape: &Shape, operand: &model::Operand, bits: &Bits) -> Field {
        let Meanings { codec, bank, .. } = self.meanings;
        let slot = &bank.slots[operand.slot];
        let place = &bank.places[slot.place];
        let mut stored: Vec<_> = place.stored_bits().map(|(bit, at)| (bit, renumber(codec, shape, at))).collect();
        stored.sort_unstable();
        let runs = stored.chunk_by(|low, high| low.0 + 1 == high.0 && low.1.checked_add(1) == Some(high.1));
        let modifiers = (operand.modifiers.iter())
            .map(|&(modifier, at)| (codec.modifiers[modifier].name.clone(), renumber(codec, shape, at)));
        let mut value_types = slot.typing.types().iter().filter_map(|&id| bank.types[id].value_type);
        let data = value_types.next().filter(|&first| value_types.all(|other| other == first));
        Field {
            name: slot.name.clone(),
            bits: runs.map(|run| Span(run[0].1, run[0].0, run.len() as u8)).collect(),
            constant: place.constant,
            modifiers: modifiers.collect(),
            read: operand.read != Access::Never,
            written: operand.written != Access::Never,
            default: operand.has_default.then(|| place.read(bits)),
            data: data.map(|id| codec.value_types[id].name.clone()).unwrap_or_default(),
            values: Some(self.meanings.of(operand.slot)),
        }
    }
}

/// Turns a position in memory order into a bit of `Inst`, and back.
fn renumber(codec: &Codec, shape: &Shape, position: u8) -> u8 {
    if codec.big_endian && position / 8 < shape.size {
        (shape.size - 1 - position / 8) * 8 + position % 8
    } else {
        position
    }
}

fn operand_bits(bank: &Bank, shape: &Shape) -> Bits {
    let mut bits = Bits::ZERO;
    for operand in &shape.operands {
        bank.places[bank.slots[operand.slot].place].write(&mut bits, u64::MAX);
        operand.modifiers.iter().for_each(|&(_, position)| bits.set(position, true));
    }
    bits
}

fn availability(isa: &Isa, codec: &Codec, bank: &Bank, form: &model::Form) -> Where {
    let Availability { profiles, condition } = &bank.availabilities[form.availability];
    let processors = bank.processors_with(isa, codec, form);
    // A mode is a feature that these processors can switch, and that the form needs one way.
    let possible = (bank.profiles.iter().enumerate())
        .filter(|(_, profile)| profile.processors.iter().any(|processor| processors.contains(processor)));
    let modes = codec.profile_features.iter().filter_map(|feature| {
        let settings =
            possible.clone().map(|(bit, profile)| (profiles >> bit & 1 == 1, profile.features.contains(feature)));
        let needed = settings.clone().find(|&(has_form, _)| has_form)?.1;
        let others: Vec<bool> = settings.filter(|&(_, on)| on != needed).map(|(has_form, _)| has_form).collect();
        (!others.is_empty() && !others.contains(&true))
            .then(|| format!("{}{}", if needed { '+' } else { '-' }, isa.features[*feature].flag))
    });
    Where {
        modes: modes.collect(),
        processors: processors.iter().map(|&processor| isa.processors[processor].name.clone()).collect(),
        requires: if *condition == Condition::ALWAYS {
            "".into()
        } else {
            condition_text(isa, condition, false).into()
        },
    }
}

/// The condition as text, with its parts sorted so that their order makes no difference.
fn condition_text(isa: &Isa, condition: &Condition, is_nested: bool) -> String {
    let (parts, operator, empty) = match condition {
        Condition::Has(feature) => return isa.features[*feature].flag.clone(),
        Condition::Not(inner) => return format!("!{}", condition_text(isa, inner, true)),
        Condition::All(parts) => (parts, " & ", "true"),
        Condition::Any(parts) => (parts, " | ", "false"),
    };
    let mut texts: Vec<String> =
        parts.iter().map(|part| condition_text(isa, part, is_nested || parts.len() > 1)).collect();
    texts.sort_unstable();
    texts.dedup();
    match texts.len() {
        0 => empty.to_owned(),
        2.. if is_nested => format!("({})", texts.join(operator)),
        _ => texts.join(operator),
    }
}
