//! Makes the shape of one encoding, with all that side files say about its instruction.

use std::rc::Rc;

use isa_dsl::Record;

use super::fields::{self, Source};
use super::operands::{Operands, Part, Traits, Typed, Usage};
use super::{candidates::Candidate, text::Line};
use crate::model::{
    Access, Bits, Expr, Formula, Id, MAX_SIZE, Meaning, Operand, Origin, Place, PlaceBit, Shape, Slot, Typing,
};
use crate::read::builder::{BitSet, Fragment, MemoryOrder, ShapeBuilder};
use crate::read::llvm::instructions::operands::OperandList;
use crate::read::llvm::side::{Def, Reader, Settings, Stage, said};
use crate::read::{Result, vocabulary::Bindings};

/// A shape, with what aliases need to know of it.
pub(super) struct Built<'a> {
    pub shape: Id<Shape>,
    /// The codes of the operands that may be left out.
    pub defaults: Bits,
    /// For each declared operand. The half of a tied pair that has no bits is seen in those of the other.
    pub declared: Vec<(Source<'a>, Rc<Typed<'a>>)>,
    pub traits: Traits,
    pub bindings: Bindings<'a>,
    /// The text after the mnemonic.
    pub text: Option<Fragment>,
}

impl<'a> Settings<'a> for Operands<'a> {
    fn reader(&self) -> &Reader<'a> {
        &self.side
    }
}

/// The part that the one at `index` is tied to, in either direction.
fn partner(list: &OperandList, index: usize) -> Option<usize> {
    let later = || list.parts.iter().position(|other| other.tied_to == Some(index as u32));
    list.parts[index].tied_to.map(|tied| tied as usize).or_else(later)
}

impl<'a> Operands<'a> {
    /// The shape of `candidate` as `hooks` explain it, with the text `line`. Without that, the parser does not know it.
    pub fn shape(
        &mut self,
        candidate: &Candidate<'a>,
        hooks: &[Def<'a>],
        (line, is_parsed): (&Line, bool),
        order: MemoryOrder,
        origin: Origin,
    ) -> Result<Built<'a>> {
        let (format, opcode) = (&candidate.encoding.format, candidate.opcode);
        let (list, catalog) = (&*self.back_end.operand_lists[opcode.index()], self.side.catalog);
        let mut sources = fields::sources(format, order, list);
        let holds_literal = |it: &Source<'a>| it.place.is_some() && it.kind.is_some_and(|it| catalog.holds_literal(it));
        let allows_literal = !sources.iter().any(holds_literal);
        let is_plain = candidate.is_plain && hooks.len() == candidate.hooks.len();
        let traits = Traits { size: order.size, is_plain, allows_literal };

        let (mut own, mut bindings) = (Vec::new(), Bindings { size: order.size, ..Bindings::default() });
        for &hook in hooks {
            for record in hook.record.records("Operands")? {
                let stage = Stage::new(Def { record, ..hook });
                own.extend(record.strings("Names")?.into_iter().map(|name| (name, stage)));
            }
        }
        if self.has_text || !hooks.is_empty() {
            bindings.slots = self.fields(candidate, order);
        }
        let fields = bindings.slots.clone();
        let usage = Usage { traits, own: &own, fields: &fields };
        let mut typed = sources.iter().map(|it| self.read(it, usage, None)).collect::<Result<Vec<_>>>()?;

        let mut parts: Vec<Part> = typed.iter().take(list.declared.len()).flat_map(|it| it.parts.clone()).collect();
        for (position, declared) in list.declared.iter().enumerate().filter(|(_, it)| it.parts.len() == 1) {
            let (index, places) = (declared.parts.start, &self.side.builder.bank.places);
            let has_bits = |index: usize| !places[parts[index].slot.place].runs.is_empty();
            let holder = partner(list, index).filter(|&other| !has_bits(index) && (has_bits(other) || other > index));
            let Some(holder) = holder.map(|other| parts[other].clone()) else { continue };
            let place = Some(places[holder.slot.place].clone());
            parts[index] = self.absent(&list.parts[index].name);
            sources[position] =
                Source { name: holder.slot.name.clone(), kind: Some(declared.kind), place, ..Source::default() };
            typed[position] = match holder.kind == Some(declared.kind) || !self.has_text {
                true => Rc::new(Typed { text: holder.text, parts: vec![holder], ..Typed::default() }),
                false => self.read(&sources[position], Usage { own: &[], ..usage }, Some(&holder))?,
            };
        }

        let mut shape = self.with_operands(list, &parts, &typed, &mut bindings.template);
        let mut bits = ShapeBuilder::new(order, candidate.encoding.ones);
        bits.ignored = BitSet::bytes(order.size) & !order.arrange(format.layout.constant);
        shape = Shape { operands: shape.operands, rules: shape.rules, ..bits.shape(format.namespace, origin) };
        let declared: Vec<_> = sources.into_iter().zip(typed).collect();
        if self.has_text || !hooks.is_empty() {
            bind(list, &declared, &mut bindings);
        }
        let (defaults, mut text) = (bindings.template, None);
        if self.has_text {
            let stated = hooks.iter().rev().find_map(|&hook| Some((hook, said(hook.record, "Syntax")?)));
            let mut scratch = bindings.clone();
            text = match stated {
                Some((hook, syntax)) => {
                    self.side.in_hook((hook, "Syntax"), &mut scratch, |it| it.part((syntax.into(), None)))?
                }
                None => self.line(line, |name, modifier| text_of(list, &declared, name, modifier))?,
            };
            shape.locals = scratch.template.part(MAX_SIZE / 8);
            shape.syntax = text.map(|text| self.side.builder.node_of(&text));
            shape.accepted_suffixes.extend((is_parsed && text.is_some()).then(String::new));
        }
        for &hook in hooks {
            self.apply(hook, &mut shape, &mut bindings)?;
        }
        self.add_effects(candidate, hooks, &mut shape, &mut bindings)?;
        Ok(Built { shape: self.side.builder.bank.shapes.intern(shape), defaults, declared, traits, bindings, text })
    }

    /// `Inst` and its fields, by name.
    fn fields(&mut self, candidate: &Candidate<'a>, order: MemoryOrder) -> Vec<(String, Slot)> {
        let (format, ones) = (&candidate.encoding.format, candidate.encoding.ones);
        let bit = |position| match format.layout.constant.has(position) && candidate.is_particular {
            true => PlaceBit::Constant(ones.has(position)),
            false => PlaceBit::At(order.position(position)),
        };
        let inst = Place::new(&(0..order.size.min(8) * 8).map(bit).collect::<Vec<_>>());
        let names: indexmap::IndexSet<_> = format.layout.fields().filter(|name| !name.is_empty()).collect();
        let places = names.into_iter().filter_map(|name| Some((name, format.place(order, name)?)));
        [("Inst", inst)]
            .into_iter()
            .chain(places)
            .map(|(name, place)| (name.to_owned(), self.bits(name, place)))
            .collect()
    }

    /// A shape with the descriptor's `parts`, then what hooks split off them, then the fields that no operand takes.
    fn with_operands(&mut self, list: &OperandList, parts: &[Part], typed: &[Rc<Typed>], defaults: &mut Bits) -> Shape {
        let (bank, mut shape, mut claimed) = (&mut self.side.builder.bank, Shape::default(), BitSet::EMPTY);
        let (declared, loose) = typed.split_at(list.declared.len());
        let extras = declared
            .iter()
            .zip(&list.declared)
            .flat_map(|(it, own)| it.extras.iter().map(|it| (it, Some(own.parts.start))));
        let all = parts.iter().zip((0..).map(Some)).chain(extras);
        for (part, index) in all.chain(loose.iter().flat_map(|it| it.all()).map(|it| (it, None))) {
            let (place, is_absent) =
                (&bank.places[part.slot.place], bank.segments(&part.slot).all(|it| it.meaning == Meaning::Absent));
            if index.is_none() && !BitSet::from(place).meets(!claimed) {
                continue;
            }
            claimed |= BitSet::from(place);
            part.default.inspect(|&code| place.write(defaults, code));
            let mut operand =
                Operand { has_default: part.default.is_some(), ..Operand::new(bank.slots.intern(part.slot.clone())) };
            if let Some(index) = index.filter(|_| !is_absent) {
                // Of two tied operands only one has bits, and it stands for both.
                let is_result = |index: usize| index < list.definitions || list.parts[index].optional_def;
                let access = |writes| match [Some(index), partner(list, index)]
                    .into_iter()
                    .flatten()
                    .any(|it| is_result(it) == writes)
                {
                    true => Access::Always,
                    false => Access::Never,
                };
                (operand.read, operand.written) = (access(false), access(true));
            }
            shape.operands.push(operand);
        }
        shape.rules = typed.iter().flat_map(|it| it.rules.iter().cloned()).collect();
        shape
    }

    /// Adds what `hook` says of which instructions are legal, and which decode.
    fn apply(&mut self, hook: Def<'a>, shape: &mut Shape, bindings: &mut Bindings<'a>) -> Result<()> {
        let (valid, record): (_, Record) = (hook.record.dag("Valid")?, hook.record);
        if valid.is_empty() && record.list("Rules")?.is_empty() {
            return Ok(());
        }
        let valid = self.side.in_hook((hook, "Valid"), bindings, |scope| {
            let valid = scope.dag_expr(valid)?;
            scope.rules().map(|rules| shape.rules.extend(rules)).map(|()| valid)
        })?;
        if self.side.builder.bank.constant(valid).is_some_and(|known| known != 0)
            || self.require(shape, valid).is_some()
        {
            return Ok(());
        }
        self.side.fault(hook, "`Valid` needs an instruction with an operand")
    }

    /// Makes one of the operands invalid unless `valid` holds, since it is operands that decoding checks.
    fn require(&mut self, shape: &mut Shape, valid: Id<Expr>) -> Option<()> {
        let bank = &mut self.side.builder.bank;
        let inputs = bank.inputs(valid);
        let operand = shape.operands.iter_mut().max_by_key(|operand| {
            let slot = &bank.slots[operand.slot];
            let is_target =
                bank.segments(slot).any(|it| matches!(it.meaning, Meaning::Int(int) if int.relative.is_some()));
            let bits = BitSet::from(&bank.places[slot.place]);
            (!is_target, bits.meets(inputs), !bits.is_empty())
        })?;
        let mut slot = bank.slots[operand.slot].clone();
        let wanted = bank.places.intern(Place::bytes(MAX_SIZE as u8, 8, false));
        let same = Formula { value: bank.code(slot.place), inverse: Some(bank.code(wanted)), valid: None };
        let formula = slot.formula.unwrap_or(same);
        slot.formula =
            Some(Formula { valid: Some(formula.valid.map_or(valid, |own| bank.and(own, valid))), ..formula });
        // Selected operands are stored after the others.
        if let Typing::Static(only) = slot.typing {
            slot.typing = Typing::Select(bank.number(0), vec![only]);
        }
        operand.slot = bank.slots.intern(slot);
        Some(())
    }
}

/// Lets the dags of an instruction name its operands and their parts.
fn bind(list: &OperandList, declared: &[(Source, Rc<Typed>)], bindings: &mut Bindings) {
    for (index, (source, typed)) in declared.iter().enumerate() {
        let own = list.declared.get(index);
        let names = own.into_iter().flat_map(|own| &list.parts[own.parts.clone()]).map(|part| &part.name);
        let named = typed.all().map(|part| (&part.slot.name, part)).chain(names.zip(&typed.parts));
        // A tied operand is a view of its partner, which keeps its own name.
        for (name, part) in named.filter(|(name, _)| **name != source.name || own.is_none_or(|own| own.name == **name))
        {
            bindings.slots.push((name.clone(), part.slot.clone()));
            bindings.texts.push((name.clone(), part.text));
        }
        bindings.texts.push((own.map_or(&*source.name, |own| own.name).to_owned(), typed.text));
    }
}

/// The text of `${name:modifier}`.
fn text_of(list: &OperandList, declared: &[(Source, Rc<Typed>)], name: &str, modifier: &str) -> Option<Fragment> {
    list.declared.iter().zip(declared).find_map(|(own, (_, typed))| match own.name == name {
        true => typed.text_for(modifier),
        false => typed.parts[list.parts[own.parts.clone()].iter().position(|part| part.name == name)?].text,
    })
}

impl Typed<'_> {
    pub fn text_for(&self, modifier: &str) -> Option<Fragment> {
        self.modified.iter().find(|(own, _)| *own == modifier).map_or(self.text, |&(_, text)| text)
    }
}
