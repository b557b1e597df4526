//! Takes a snapshot of the model.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Codes, Definitions, Digest, Field, Form, Instruction, Layout, Operand, Origins, Processor, Snapshot, Span, Topic,
    Values,
    aliases::Aliases,
    layout::renumber,
    logic::{Logic, Slots, Visited},
    syntax::Outlines,
    values::{self, words},
};
use crate::model::{
    self, Access, Availability, Bank, Bits, Codec, Condition, Flow, Id, Isa, MemoryAccess, OperandInfo, Register, Rule,
    Shape, Slot, Syntax,
};

impl Snapshot {
    /// All that `isa` says.
    pub fn of(isa: &Isa) -> Self {
        // Readers share operand lists between operations, and so does the snapshot.
        let mut lists = FxHashMap::default();
        let mut instructions: Vec<_> = isa.opcodes.iter().map(|opcode| instruction(isa, opcode, &mut lists)).collect();
        let processors = (isa.processors.iter()).map(|cpu| Processor {
            name: cpu.name.clone(),
            aliases: cpu.aliases.clone(),
            generation: String::new(),
        });
        let (mut processors, mut values): (Vec<_>, _) = (processors.collect(), BTreeMap::new());
        let (mut definitions, mut spellings) = (Definitions::of(isa), BTreeMap::new());
        for (codec, bank) in isa.codec.iter().flat_map(|codec| codec.banks.iter().map(move |bank| (codec, bank))) {
            let mut forms = Forms::new(isa, codec, bank, &mut values);
            let own: Vec<_> = bank.aliases.iter().map(|alias| forms.convert(&alias.form)).collect();
            let slot = |slot: Id<Slot>| format!("{} {}", forms.logic.slot(slot), forms.keys[slot.index()][0]);
            let aliases = Aliases::new(isa, bank, &own, slot, |expr| forms.logic.expr(expr), &mut spellings);
            for form in &bank.forms {
                let converted = Form { preferred: aliases.preferred(form), ..forms.convert(form) };
                instructions[form.opcode.index()].forms.get_or_insert_default().push(converted);
            }
            for processor in bank.profiles.iter().flat_map(|profile| &profile.processors) {
                processors[processor.index()].generation.clone_from(&bank.name);
            }
        }
        definitions.facts.extend((!spellings.is_empty()).then_some((Topic::Alias, spellings)));
        let (name, release) = (isa.name.clone(), env!("CARGO_PKG_VERSION").to_owned());
        Self { name, release, processors: Some(processors), instructions, values, definitions: Some(definitions) }
    }
}

fn instruction(
    isa: &Isa,
    opcode: &model::Opcode,
    lists: &mut FxHashMap<*const [OperandInfo], Arc<[Operand]>>,
) -> Instruction {
    let model::Opcode {
        name,
        derived_name,
        other_names: _,
        number,
        mnemonic,
        asm_string,
        summary: _,
        family,
        size,
        definitions,
        operands,
        flags,
        target_flags,
        implicit_uses,
        implicit_defs,
        sched_class,
        flow,
        memory_space,
        access_width,
        atomic,
        plain_form,
        origin: _,
    } = opcode;
    let operand = |info: &OperandInfo| {
        let OperandInfo { name, parent, class, operand_type, tied_to, early_clobber, predicate, optional_def } = info;
        let parent = parent.as_ref().map(|parent| format!("part of {parent}")).unwrap_or_default();
        Operand {
            name: Some(name.clone()),
            class: class.map(|class| isa.register_classes[class].name.clone()),
            operand_type: operand_type.clone(),
            tied_to: *tied_to,
            early_clobber: *early_clobber,
            role: words([(true, &parent), (*predicate, "predicate"), (*optional_def, "optional result")]),
        }
    };
    // In our vocabulary the descriptor's operands follow from the forms, which are compared themselves.
    let is_derived = isa.source == model::Source::Vocabulary;
    let (definitions, operands) = if is_derived { (&0, &Arc::default()) } else { (definitions, operands) };
    let operands = lists.entry(Arc::as_ptr(operands)).or_insert_with(|| operands.iter().map(operand).collect());
    let effects = [
        (*flow != Flow::Next).then(|| format!("flow={flow:?}")),
        memory_space.map(|space| format!("space={}", isa.memory_spaces[space].name)),
        (*access_width != 0).then(|| format!("width={access_width}")),
        atomic.then(|| "atomic".to_owned()),
        plain_form.map(|plain| format!("plain={}", isa.opcodes[plain].name)),
    ];
    Instruction {
        number: *number,
        name: name.clone(),
        derived_name: derived_name.clone(),
        mnemonic: Some(mnemonic.clone()),
        asm_string: Some(asm_string.clone()),
        family: Some(family.clone()),
        defs: Some(*definitions),
        size: Some(*size),
        sched: Some(isa.sched_classes[*sched_class].name.clone()),
        flags: Some(flags.names().map(str::to_owned).collect()),
        ts_flags: Some(format!("{target_flags:#x}")),
        effects: Some(effects.into_iter().flatten().collect()),
        implicit_uses: Some(register_names(isa, implicit_uses)),
        implicit_defs: Some(register_names(isa, implicit_defs)),
        operands: Some(operands.clone()),
        forms: isa.codec.is_ok().then(Vec::new),
        fingerprint: None,
    }
}

fn register_names(isa: &Isa, registers: &[Id<Register>]) -> Vec<String> {
    registers.iter().map(|&register| isa.registers[register].name.clone()).collect()
}

/// Converts the forms of one bank, sharing what they share.
struct Forms<'a> {
    isa: &'a Isa,
    codec: &'a Codec,
    bank: &'a Bank,
    outlines: Outlines<'a>,
    logic: Logic<'a>,
    /// For each slot, the key of its values, and what version 1 has for them in its digest of syntax.
    keys: Vec<[Digest; 2]>,
    /// Whether each slot is an operand of some shape.
    is_operand: Vec<bool>,
    slots: FxHashMap<Id<Syntax>, Slots>,
    /// The digests of syntax in which each slot is what `is_operand` says.
    grammars: Visited,
    version_1: (Visited, FxHashMap<Id<Slot>, String>),
    /// By shape and defaults: the layout, and the bits that its operands take.
    layouts: FxHashMap<(Id<Shape>, Bits), (Arc<Layout>, Bits)>,
    /// Forms with nothing but where they exist.
    availabilities: FxHashMap<Id<Availability>, Form>,
}

impl<'a> Forms<'a> {
    fn new(isa: &'a Isa, codec: &'a Codec, bank: &'a Bank, all: &mut BTreeMap<Digest, Values>) -> Self {
        let mut known = FxHashMap::default();
        let keys = bank.slots.iter().map(|slot| {
            *known.entry(slot.typing.types()).or_insert_with_key(|types| {
                let values = Values(types.iter().map(|&id| values::describe(isa, codec, &bank.types[id])).collect());
                let cut =
                    |it: &Codes| Codes { codes: it.codes, text: it.text.clone(), count: it.count, ..Codes::default() };
                let older = Values(values.0.iter().map(|list| list.iter().map(cut).collect()).collect());
                let keys = [&values, &older].map(Digest::of_data);
                all.insert(keys[0], values);
                keys
            })
        });
        let mut keys: Vec<_> = keys.collect();
        let operands = bank.shapes.iter().flat_map(|shape| &shape.operands);
        let mut is_operand = vec![false; keys.len()];
        for index in operands.map(|operand| operand.slot.index()) {
            (keys[index][1], is_operand[index]) = (Digest::default(), true);
        }
        let (outlines, logic) = (Outlines::new(bank), Logic::new(bank));
        let (slots, grammars, version_1, layouts, availabilities) = Default::default();
        Self {
            isa,
            codec,
            bank,
            outlines,
            logic,
            keys,
            is_operand,
            slots,
            grammars,
            version_1,
            layouts,
            availabilities,
        }
    }

    fn convert(&mut self, form: &model::Form) -> Form {
        let model::Form { opcode: _, shape: id, bits, code, mnemonic, aliases, availability, rank, origin } = form;
        let (isa, codec, bank, shape) = (self.isa, self.codec, self.bank, &self.bank.shapes[*id]);
        let key = (*id, bits.zip(&shape.fixed, |bits, fixed| bits & !fixed));
        let (layout, variable) = self.layouts.get(&key).cloned().unwrap_or_else(|| {
            let made = (Arc::new(self.layout(shape, &key.1)), operand_bits(bank, shape));
            self.layouts.insert(key, made.clone());
            made
        });
        let pattern = (0..shape.size * 8).rev().map(|bit| self.renumber(shape, bit)).map(|position| {
            match (shape.fixed.get(position), variable.get(position), bits.get(position)) {
                (true, _, false) => b'0',
                (true, _, true) => b'1',
                (false, true, _) => b'.',
                (false, false, false) => b'x',
                (false, false, true) => b'X',
            }
        });
        Form {
            mnemonic: mnemonic.clone(),
            aliases: aliases.clone(),
            opcode: *code,
            pattern: String::from_utf8(pattern.collect()).expect("patterns are ASCII"),
            rank: *rank,
            layout,
            origins: Origins { form: *origin, format: shape.origin },
            ..self.availabilities.entry(*availability).or_insert_with(|| whereabouts(isa, codec, bank, form)).clone()
        }
    }

    fn layout(&mut self, shape: &Shape, bits: &Bits) -> Layout {
        // The size and the fixed bits are in the form's pattern.
        let Shape {
            name,
            size: _,
            fixed: _,
            opcode_field: _,
            operands,
            uses,
            defs,
            use_conditions,
            def_conditions,
            operand_uses,
            // That follows from the types of operands, and from the operation.
            has_unknown_registers: _,
            memory,
            flows,
            rules,
            syntax,
            locals,
            suffix,
            accepted_suffixes,
            origin: _,
        } = shape;
        let (isa, logic, keys) = (self.isa, &self.logic, &self.keys);
        let (mut opening, mut views) = (Vec::new(), Vec::new());
        let grammar = syntax.map(|syntax| {
            logic.opening(syntax, shape, &mut opening);
            // The place and values of an operand are compared by themselves, which tells additions from changes.
            let is_operand = |slot| operands.iter().any(|operand| operand.slot == slot);
            let mut slot = |slot: Id<Slot>, _| match is_operand(slot) {
                true => self.bank.slots[slot].name.clone(),
                false => format!("{} {}", logic.slot(slot), keys[slot.index()][0]),
            };
            let (mut own, mut is_usual) = (Visited::default(), true);
            for &(slot, has_value) in logic.slots(syntax, &mut self.slots).iter().filter(|it| !is_operand(it.0)) {
                let key = keys[slot.index()][0];
                views.extend((has_value && !views.contains(&key)).then_some(key));
                is_usual &= !self.is_operand[slot.index()];
            }
            let seen = if is_usual { &mut self.grammars } else { &mut own };
            let modifiers = operands.iter().flat_map(|operand| &operand.modifiers);
            let preset: Vec<_> = modifiers.map(|&(_, at)| at).filter(|&at| bits.get(at)).collect();
            Digest::of_data(&(logic.syntax(syntax, seen, &mut slot), locals, preset))
        });
        let registers = [use_conditions, def_conditions, operand_uses].map(|conditions| {
            conditions.iter().map(|&(id, when)| (&isa.registers[id].name, logic.expr(when))).collect::<Vec<_>>()
        });
        let memory = memory.iter().map(|&MemoryAccess { direction, space, when }| {
            let space = space.map(|space| &isa.memory_spaces[space].name);
            (format!("{direction:?}"), space, when == Access::Never, logic.condition(when))
        });
        let (fields, extents): (_, Vec<_>) = operands.iter().map(|operand| self.field(shape, operand, bits)).unzip();
        let effects = (registers, memory.collect::<Vec<_>>(), extents.into_iter().flatten().collect::<Vec<_>>());
        let (checks, rules) = rules.iter().map(|Rule { holds, message }| (logic.expr(*holds), message.clone())).unzip();
        Layout {
            format: name.clone(),
            fields,
            uses: register_names(isa, uses),
            defs: register_names(isa, defs),
            suffix: suffix.clone(),
            syntax: syntax.map(|syntax| self.outlines.outline(syntax).to_owned()),
            logic: (isa.source == model::Source::Vocabulary).then(|| {
                logic.version_1(shape, &mut self.version_1.0, |slot, has_value| {
                    let text = self.version_1.1.entry(slot).or_insert_with(|| logic.slot_in_version_1(slot));
                    if has_value { format!("{text} {}", keys[slot.index()][1]) } else { text.clone() }
                })
            }),
            suffixes: accepted_suffixes.clone(),
            effects: (effects != Default::default()).then(|| Digest::of_data(&effects)),
            flows: flows.iter().map(|&(flow, when)| (format!("{flow:?}"), logic.expr(when))).collect(),
            rules,
            grammar,
            opening,
            views,
            checks,
        }
    }

    /// The field, and a digest of the registers that it accesses if those are not the ones that it names.
    fn field(&self, shape: &Shape, operand: &model::Operand, bits: &Bits) -> (Field, Option<Digest>) {
        let (codec, bank, logic) = (self.codec, self.bank, &self.logic);
        let model::Operand { slot, modifiers, read, written, read_count, written_count, extent, has_default } = operand;
        let Slot { name, place, typing, formula } = &bank.slots[*slot];
        let place = &bank.places[*place];
        let mut stored: Vec<_> = place.stored_bits().map(|(bit, at)| (bit, self.renumber(shape, at))).collect();
        stored.sort_unstable();
        let runs = stored.chunk_by(|low, high| low.0 + 1 == high.0 && low.1.checked_add(1) == Some(high.1));
        let modifiers = modifiers.iter().map(|&(id, at)| (codec.modifiers[id].name.clone(), self.renumber(shape, at)));
        let data = typing.types().iter().enumerate();
        let data = data.filter_map(|(index, &id)| Some((index, &codec.value_types[bank.types[id].value_type?].name)));
        let (mut data, conditions): (Vec<_>, _) = (data.collect(), [*read, *written].map(|it| logic.condition(it)));
        let only_data = data.first().map(|it| it.1).filter(|first| data.iter().all(|other| other.1 == *first));
        data.retain(|_| only_data.is_none());
        let counts = [read_count, written_count].map(|count| count.map(|count| logic.expr(count)));
        let extent = (counts, extent.map(|(extent, when)| (format!("{extent:?}"), logic.expr(when))));
        let field = Field {
            name: name.clone(),
            bits: runs.map(|run| Span(run[0].1, run[0].0, run.len() as u8)).collect(),
            constant: place.constant,
            modifiers: modifiers.collect(),
            read: *read != Access::Never,
            written: *written != Access::Never,
            default: has_default.then(|| place.read(bits)),
            data: only_data.cloned().unwrap_or_default(),
            values: Some(self.keys[slot.index()][0]),
            selector: logic.selector(typing),
            formula: logic.formula(*formula),
            preset: place.read(bits) & place.stored(),
            access: (conditions != [None; 2] || !data.is_empty()).then(|| Digest::of_data(&(conditions, data))),
        };
        (field, (extent != Default::default()).then(|| Digest::of_data(&(name, extent))))
    }

    fn renumber(&self, shape: &Shape, position: u8) -> u8 {
        renumber(self.codec.big_endian, shape.size.into(), position.into()) as u8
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

/// The parts of a form that say where it exists.
fn whereabouts(isa: &Isa, codec: &Codec, bank: &Bank, form: &model::Form) -> Form {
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
    let settled = |feature| {
        let own = bank.profiles.iter().enumerate().filter(|(bit, _)| profiles >> bit & 1 == 1);
        let mut settings = own.map(|(_, profile)| profile.features.contains(&feature));
        settings.next().filter(|&first| codec.profile_features.contains(&feature) && settings.all(|on| on == first))
    };
    let is_limited = *condition != Condition::ALWAYS;
    Form {
        generation: bank.name.clone(),
        modes: modes.collect(),
        processors: processors.iter().map(|&processor| isa.processors[processor].name.clone()).collect(),
        requires: if is_limited { condition_text(isa, condition, false).into() } else { "".into() },
        condition: is_limited.then(|| Arc::new(super::Condition::of(isa, condition, &settled))),
        profiles: *profiles,
        ..Form::default()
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
