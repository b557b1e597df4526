//! Lowers shapes, with their layouts, effects and rules.

use isa_runtime::{self as rt, Subject};
use rustc_hash::FxHashMap;

use super::{
    Encodings, Entry, LimitError, User,
    aliases::{Aliasing, hosts},
    leak,
    segments::Projection,
    syntax::SyntaxMemory,
};
use crate::model::{Access, Bank, Direction, Expr, Form, Id, Isa, Opcode, Operand, Register, Shape, Slot, Type};

/// Lowers what the forms of one opcode use in one generation.
pub(super) struct Lowering<'a, 'b> {
    pub isa: &'a Isa,
    pub bank: &'a Bank,
    pub out: &'b mut Encodings<'a>,
    pub memory: &'b mut Memory<'a>,
    pub strings: &'b mut FxHashMap<&'a str, &'static str>,
    pub user: User,
}

/// A shape, and what it reads and writes.
pub(super) type Variant = (rt::Id<rt::Shape>, rt::Id<rt::Effects>);

/// A shape, with what its rows take from a form: the bits past the first eight bytes, and the rank.
type ShapeKey = (Id<Shape>, [u64; 2], Option<i32>, Aliasing);

/// What the things of one generation have become.
#[derive(Default)]
pub(super) struct Memory<'a> {
    shapes: FxHashMap<ShapeKey, Variant>,
    pub operands: FxHashMap<&'a Operand, rt::Id<rt::Slot>>,
    pub views: FxHashMap<Id<Slot>, rt::Id<rt::Slot>>,
    pub value_sets: FxHashMap<(Id<Type>, Projection), rt::Id<rt::ValueSet>>,
    pub exprs: FxHashMap<Id<Expr>, Id<Expr>>,
    pub syntax: SyntaxMemory,
    /// For each alias, the operation among whose forms its row stands.
    pub hosts: Vec<Id<Opcode>>,
    /// For each operation, the aliases that it can be printed as.
    pub printed: FxHashMap<Id<Opcode>, Vec<usize>>,
}

impl Memory<'_> {
    pub fn new(bank: &Bank) -> Self {
        Self { hosts: hosts(bank), printed: bank.printed_aliases(), ..Self::default() }
    }
}

impl<'a> Lowering<'a, '_> {
    pub fn leak(&mut self, text: &'a str) -> &'static str {
        self.strings.entry(text).or_insert_with(|| leak(text))
    }

    pub fn variant(&mut self, form: &Form, aliasing: Aliasing) -> Result<Variant, LimitError> {
        let (shape, tail) = (&self.bank.shapes[form.shape], [form.bits.part(1), form.bits.part(2)]);
        if let Some(&known) = self.memory.shapes.get(&(form.shape, tail, form.rank, aliasing)) {
            return Ok(known);
        } else if shape.operands.len() > rt::MAX_OPERANDS {
            let (name, count, most) = (&self.isa.opcodes[form.opcode].name, shape.operands.len(), rt::MAX_OPERANDS);
            return Err(LimitError(format!("`{name}` has {count} operands, and an encoding can have at most {most}")));
        }
        let slots: Vec<_> = shape.operands.iter().map(|operand| self.operand(operand)).collect::<Result<_, _>>()?;
        let layout = rt::layout(shape.size, shape.fixed.instruction_parts(), form.rank, self.suffix(shape)?).tail(tail);
        let layout =
            Entry::new(rt::Layout { is_alias: aliasing.expansions.is_some(), ..layout }).with_text(&shape.name);
        let row = rt::Shape {
            layout: self.out.tables.layouts.intern(self.user, layout, || format!("{} layout", shape.name))?,
            rules: self.rules(shape)?,
            line: self.out.codec.has_text.then(|| self.line(shape, aliasing)).transpose()?,
            check: None,
            template: None,
        };
        let (stem, effects) = (self.signature(shape, &slots), self.effects(shape, &slots)?);
        let shape = self.out.tables.shapes.intern(self.user, Entry::new(row).with_items(slots), || stem)?;
        Ok(*self.memory.shapes.entry((form.shape, tail, form.rank, aliasing)).or_insert((shape, effects)))
    }

    /// The format's name, with the kinds of data of the operands, or else their names.
    fn signature(&self, shape: &Shape, slots: &[rt::Id<rt::Slot>]) -> String {
        let data = shape.operands.iter().filter_map(|operand| self.data_name(operand.slot));
        let mut words: Vec<&str> = data.collect();
        words.dedup();
        if words.is_empty() {
            words.extend(slots.iter().map(|&slot| &*self.out.tables.slots[slot].text));
        }
        words.truncate(3);
        words.insert(0, if shape.name.is_empty() { "format" } else { &shape.name });
        words.join(" ")
    }

    fn suffix(&mut self, shape: &'a Shape) -> Result<rt::Id<rt::Suffix>, LimitError> {
        let accepted = shape.accepted_suffixes.iter().map(|suffix| self.leak(suffix)).collect();
        let entry = Entry::new(rt::Suffix).with_text(&shape.suffix).with_items(accepted);
        let stem = || if shape.suffix.is_empty() { "no suffix".to_owned() } else { format!("suffix {}", shape.suffix) };
        self.out.tables.suffixes.intern(self.user, entry, stem)
    }

    fn rules(&mut self, shape: &'a Shape) -> Result<Option<rt::Id<rt::Rules>>, LimitError> {
        if shape.rules.is_empty() {
            return Ok(None);
        }
        let mut rules = Vec::new();
        for rule in &shape.rules {
            let row = rt::Rule(
                self.function(rule.holds, || format!("legal {}", gist(&rule.message)))?,
                self.leak(&rule.message),
            );
            rules.push(
                self.out.tables.rules.intern(self.user, Entry::new(row), || format!("rule {}", gist(&rule.message)))?,
            );
        }
        let entry = Entry::new(rt::Rules).with_items(rules);
        self.out.tables.rule_lists.intern(self.user, entry, || format!("{} rules", shape.name)).map(Some)
    }

    /// The reads of operands and of other registers, then the writes, then the loads and stores, then the flow.
    fn effects(&mut self, shape: &'a Shape, slots: &[rt::Id<rt::Slot>]) -> Result<rt::Id<rt::Effects>, LimitError> {
        let mut all = Vec::new();
        for (writes, implicit, conditions) in
            [(false, &shape.uses, &shape.use_conditions), (true, &shape.defs, &shape.def_conditions)]
        {
            let effect = |subject| rt::effect(subject, writes);
            for ((operand, &slot), index) in shape.operands.iter().zip(slots).zip(0..) {
                for subject in self.subjects(index, slot) {
                    all.extend(self.operand_effect(effect(subject), operand)?);
                }
            }
            for &register in implicit {
                let when = conditions.iter().find(|&&(conditional, _)| conditional == register);
                let when = when.map_or(Access::Always, |&(_, when)| Access::When(when));
                all.extend(self.effect(
                    effect(Subject::Implicit(register_id(register))),
                    when,
                    &self.isa.registers[register].name,
                )?);
            }
            for &(register, when) in shape.operand_uses.iter().filter(|_| !writes) {
                let derived = effect(Subject::Derived(register_id(register)));
                all.extend(self.effect(derived, Access::When(when), &self.isa.registers[register].name)?);
            }
        }
        let row = rt::Effects(all.iter().filter(|effect| !effect.writes).count() as u16, all.len() as u16);
        for access in &shape.memory {
            let memory = Subject::Memory(access.space.map(|id| rt::MemorySpaceId(id.index() as u32)));
            all.extend(self.effect(rt::effect(memory, access.direction == Direction::Store), access.when, "memory")?);
        }
        all.extend(shape.has_unknown_registers.then(rt::unknown));
        for &(flow, when) in &shape.flows {
            all.push(rt::leads_to(flow).when(self.function(when, || format!("is {flow:?}"))?));
        }
        let operands = |writes| {
            let own = all.iter().filter(|effect| effect.writes == writes);
            own.filter_map(|it| if let Subject::Operand(index) = it.subject { Some(index.to_string()) } else { None })
                .collect::<String>()
        };
        let stem = format!("r{} w{}", operands(false), operands(true));
        self.out.tables.effects.intern(self.user, Entry::new(row).with_items(all), || stem)
    }

    /// What the operand at `index` can stand for: its registers, and each one that its sets can have.
    fn subjects(&self, index: u8, slot: rt::Id<rt::Slot>) -> Vec<Subject> {
        let tables = &self.out.tables;
        let sets = tables.slots[slot].items.iter().map(|&set| tables.segments_of(set));
        let segments = sets.clone().filter(|set| set.row.has(rt::Tag::LIST)).flat_map(|set| &set.items);
        let lists = segments.map(|&id| &tables.segments[id].row).filter(|it| it.tag.kind() == rt::Tag::LIST);
        let count = lists.map(|it| u64::BITS - it.number(it.last).leading_zeros()).max().unwrap_or(0);
        let own = sets.clone().any(|set| set.row.has(rt::Tag::REG)).then_some(Subject::Operand(index));
        own.into_iter().chain((0..count as u8).map(|number| Subject::Listed(index, number))).collect()
    }

    fn operand_effect(&mut self, effect: rt::Effect, operand: &Operand) -> Result<Option<rt::Effect>, LimitError> {
        let name = &self.bank.slots[operand.slot].name;
        let (when, count) =
            if effect.writes { (operand.written, operand.written_count) } else { (operand.read, operand.read_count) };
        let Some(mut effect) = self.effect(effect, when, name)? else { return Ok(None) };
        if let Some(count) = count {
            effect = effect.first(self.function(count, || format!("count of {name}"))?);
        }
        if let Some((extent, when)) = operand.extent {
            effect = effect.inexact(extent, self.function(when, || format!("inexact {name}"))?);
        }
        Ok(Some(effect))
    }

    fn effect(&mut self, effect: rt::Effect, when: Access, name: &str) -> Result<Option<rt::Effect>, LimitError> {
        Ok(match when {
            Access::Never => None,
            Access::Always => Some(effect),
            Access::When(when) => Some(effect.when(self.function(when, || format!("touches {name}"))?)),
        })
    }
}

fn register_id(register: Id<Register>) -> rt::RegisterId {
    rt::RegisterId(register.index() as u32)
}

/// The first words of a message that say something.
pub(super) fn gist(message: &str) -> String {
    let words = message.split(|c: char| !c.is_ascii_alphanumeric());
    words
        .filter(|word| word.len() > 3 && !["this", "that", "must", "with"].contains(word))
        .take(2)
        .collect::<Vec<_>>()
        .join(" ")
}
