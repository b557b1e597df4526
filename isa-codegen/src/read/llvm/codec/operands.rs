//! Gives an operand its type and its text, from its records and the hooks that explain it.

use std::rc::Rc;

use isa_dsl::{Dag, Record};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{back_end::BackEnd, fields::Source};
use crate::model::{Id, Int, Meaning, Place, PlaceBit, Rule, Segment, Slot, Type, Typing};
use crate::read::builder::{Fragment, registers};
use crate::read::llvm::fields::{optional_record, text_or_empty};
use crate::read::llvm::side::{Assumed, Reader, Stage, Stages};
use crate::read::vocabulary::{Bindings, Resolved, Subject, operator};
use crate::read::{Result, names::label};

/// What an instruction says about all its operands.
#[derive(Clone, Copy)]
pub(super) struct Usage<'a, 'u> {
    pub traits: Traits,
    /// The instruction's own hooks, by the names of operands.
    pub own: &'u [(&'a str, Stage<'a>)],
    /// What those can refer to.
    pub fields: &'u [(String, Slot)],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub size: u8,
    /// False where C++ that no hook explains decodes the operands, and may give their numbers any meaning.
    pub is_plain: bool,
    pub allows_literal: bool,
}

/// One operand of a form.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub slot: Slot,
    pub default: Option<u64>,
    /// `None` for syntax that this operand cannot have.
    pub text: Option<Fragment>,
    /// The record that it came from, and the bits that hold LLVM's own operand.
    pub kind: Option<Record<'a>>,
    pub field: Id<Place>,
    /// Its type as LLVM's decoder leaves it, and in the end.
    pub decoded: Rc<Resolved<'a>>,
    resolved: Rc<Resolved<'a>>,
    /// The side file of the last hook that typed it.
    file: Option<usize>,
}

/// An operand as it is declared.
#[derive(Clone, Default)]
pub(super) struct Typed<'a> {
    /// One for each operand of the descriptor.
    pub parts: Vec<Part<'a>>,
    /// What hooks split off those.
    pub extras: Vec<Part<'a>>,
    pub text: Option<Fragment>,
    /// Its text for each modifier that has one.
    pub modified: Vec<(&'a str, Option<Fragment>)>,
    pub rules: Vec<Rule>,
}

impl<'a> Typed<'a> {
    pub fn all(&self) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().chain(&self.extras)
    }
}

type Key<'a> = (Source<'a>, Traits, Option<Slot>);

/// Builds operands in the pools of a bank.
pub(super) struct Operands<'a> {
    pub back_end: &'a BackEnd<'a, 'a>,
    pub side: Reader<'a>,
    pub has_text: bool,
    /// The types that occur as parts of memory operands.
    address_parts: FxHashSet<Record<'a>>,
    stages: FxHashMap<(Record<'a>, Option<&'a str>), Stages<'a>>,
    known: FxHashMap<Key<'a>, Vec<(Assumed, Rc<Typed<'a>>)>>,
}

impl<'a> Operands<'a> {
    pub fn new(back_end: &'a BackEnd<'a, 'a>, side: Reader<'a>) -> Self {
        let parts = back_end.operand_lists.iter().flat_map(|list| list.parts.iter().zip(&list.part_types));
        let in_addresses = parts.filter(|(part, _)| part.parent.is_some() && part.operand_type == "OPERAND_MEMORY");
        let (address_parts, has_text) = (in_addresses.map(|(_, &kind)| kind).collect(), side.catalog.says("HasText"));
        Self { back_end, side, has_text, address_parts, stages: FxHashMap::default(), known: FxHashMap::default() }
    }

    /// What `source` is. It may be another view of the operand `base`, in an alias or as the other half of a tied pair.
    pub fn read(
        &mut self,
        source: &Source<'a>,
        usage: Usage<'a, '_>,
        base: Option<&Part<'a>>,
    ) -> Result<Rc<Typed<'a>>> {
        let is_named = |it: &Source| usage.own.iter().any(|(name, _)| *name == it.name);
        let is_shared = !is_named(source) && !source.parts.iter().any(is_named);
        let (key, on) = ((source.clone(), usage.traits, base.map(|base| base.slot.clone())), self.side.setting());
        let outer = self.side.replace_consulted(0);
        let mut earlier = self.known.get(&key).into_iter().flatten().filter(|_| is_shared);
        if let Some((assumed, typed)) = earlier.find(|(assumed, _)| (assumed.on ^ on) & assumed.settled == 0) {
            self.side.replace_consulted(outer | assumed.settled);
            return Ok(Rc::clone(typed));
        }
        let stages = self.stages(source, None, usage);
        let typed = self.typed(source, &stages, usage, base);
        let typed = Rc::new(match self.side.excuse(typed)? {
            Some(typed) => typed,
            None => self
                .typed(&Source { parts: Vec::new(), ..source.clone() }, &stages.unexplained(), usage, None)
                .map(|whole| Typed { parts: self.with_absent(whole.parts, source), ..whole })?,
        });
        let settled = self.side.replace_consulted(0);
        self.side.replace_consulted(outer | settled);
        if is_shared {
            self.known.entry(key).or_default().push((Assumed { settled, on }, Rc::clone(&typed)));
        }
        Ok(typed)
    }

    /// An operand that has no value.
    pub fn absent(&mut self, name: &str) -> Part<'a> {
        let (slot, resolved) = (self.side.builder.constant_slot(name, Meaning::Absent), Rc::<Resolved>::default());
        let (text, field, decoded) = (Some(Fragment::EMPTY), slot.place, Rc::clone(&resolved));
        Part { slot, default: None, text, kind: None, field, decoded, resolved, file: None }
    }

    /// `parts`, and an absent one for each further part of `source`.
    fn with_absent(&mut self, mut parts: Vec<Part<'a>>, source: &Source) -> Vec<Part<'a>> {
        parts.extend(source.parts.iter().skip(parts.len()).map(|part| self.absent(&part.name)));
        parts
    }

    /// A slot that only gives a name to bits.
    pub fn bits(&mut self, name: &str, place: Place) -> Slot {
        let raw = self.side.builder.bank.types.intern(Type::uniform("Bits", 64, Meaning::Raw));
        self.side.builder.slot(name, place, raw)
    }

    fn stages(&mut self, source: &Source<'a>, given: Option<Stage<'a>>, usage: Usage<'a, '_>) -> Stages<'a> {
        let catalog = self.side.catalog;
        let of_kind = |kind| {
            self.stages.entry((kind, source.coder)).or_insert_with(|| catalog.stages(kind, source.coder)).clone()
        };
        let mut stages = source.kind.map(of_kind).unwrap_or_default();
        let own = usage.own.iter().filter(|(name, _)| *name == source.name).map(|&(_, stage)| stage);
        given.into_iter().chain(own).for_each(|stage| stages.push(stage));
        stages
    }

    fn bindings(&self, stage: &Stage, usage: Usage<'a, '_>) -> Bindings<'a> {
        let slots = if stage.def.record.is_a("Operand") { usage.fields.to_vec() } else { Vec::new() };
        Bindings { size: usage.traits.size, slots, ..Bindings::default() }
    }

    fn typed(
        &mut self,
        source: &Source<'a>,
        stages: &Stages<'a>,
        usage: Usage<'a, '_>,
        base: Option<&Part<'a>>,
    ) -> Result<Typed<'a>> {
        let split = stages.all.iter().rev().find_map(|stage| Some((stage, stage.parts?)));
        let is_coded = source.place.is_some() && (stages.coder.is_some() || stages.all.iter().any(Stage::retypes));
        let is_whole = split.is_none() && (source.parts.is_empty() || is_coded);
        let is_open = stages.open_coder.or(stages.open_printer).is_some();
        let inner = Usage { traits: Traits { is_plain: usage.traits.is_plain && !is_open, ..usage.traits }, ..usage };

        let (mut parts, mut names) = (Vec::new(), Vec::new());
        if is_whole {
            let part = self.single(source, stages, usage, base)?;
            parts.push(Rc::new(Typed { text: part.text, parts: vec![part], ..Typed::default() }));
        } else if let Some((stage, entries)) = split {
            (parts, names) = self.split(source, (stage, entries), usage)?;
        }
        for (index, part) in source.parts.iter().enumerate().skip(parts.len()) {
            let whole = source.place.clone().filter(|_| index == 0);
            let whole = whole.map(|place| Source { name: source.name.clone(), place: Some(place), ..part.clone() });
            parts.push(self.read(whole.as_ref().unwrap_or(part), inner, base.filter(|_| source.parts.len() == 1))?);
        }

        let mut typed = Typed::default();
        for (index, part) in parts.iter().enumerate() {
            let own = if index < source.parts.len().max(1) { &mut typed.parts } else { &mut typed.extras };
            own.extend(part.parts.iter().cloned());
            typed.extras.extend(part.extras.iter().cloned());
            typed.rules.extend(part.rules.iter().cloned());
        }
        let value = match is_whole || parts.len() == 1 {
            true => typed.parts[0].slot.clone(),
            false => self.bits(&source.name, source.place.clone().unwrap_or_default()),
        };
        if split.is_some() && source.parts.is_empty() {
            // LLVM's own operand is still the whole field.
            let field = self.side.builder.bank.places.intern(source.place.clone().unwrap_or_default());
            (typed.parts[0].field, typed.parts[0].kind, typed.parts[0].decoded) = (field, source.kind, Rc::default());
        }
        let is_raw = is_whole && self.side.builder.bank.segments(&value).all(|it| it.meaning == Meaning::Raw);
        let explained = stages.all.iter().filter(|_| !is_raw && (!is_open || split.is_some()));
        let writer = explained.clone().rfind(|stage| stage.syntax.is_some());
        if self.has_text && writer.is_none() {
            typed.text = self.plain_text(&parts, is_raw || is_open);
        }
        for stage in
            explained.filter(|&it| Some(it) == writer || it.def.record.list("Rules").is_ok_and(|it| !it.is_empty()))
        {
            let mut bindings = self.bindings(stage, usage);
            for (index, part) in parts.iter().enumerate() {
                let name = names.get(index).map_or_else(|| format!("part{index}"), |name: &&str| (*name).to_owned());
                bindings.slots.push((name.clone(), part.parts[0].slot.clone()));
                bindings.texts.push((name, part.text));
            }
            // Errors name the innermost slot that has the bits.
            bindings.slots.insert(bindings.slots.len() - parts.len(), ("value".to_owned(), value.clone()));
            for part in typed.all() {
                let place = &self.side.builder.bank.places[part.slot.place];
                part.default.inspect(|&code| place.write(&mut bindings.template, code));
            }
            bindings.subject = self.subject(typed.parts[0].kind, &typed.parts[0].resolved);
            self.side.in_hook((stage.def, "Syntax"), &mut bindings, |scope| {
                if let Some(syntax) = stage.syntax.filter(|_| self.has_text && Some(stage) == writer) {
                    typed.text = scope.part((syntax.into(), None))?;
                    for entry in stage.def.record.records("Modifiers")? {
                        typed
                            .modified
                            .push((entry.string("Modifier")?, scope.part((entry.dag("Syntax")?.into(), None))?));
                    }
                }
                scope.rules().map(|rules| typed.rules.extend(rules))
            })?;
        }
        if let [only] = &mut typed.parts[..] {
            only.text = typed.text;
        }
        Ok(typed)
    }

    /// The texts of `parts` with commas between them. What C++ would print otherwise is marked as raw.
    fn plain_text(&mut self, parts: &[Rc<Typed>], is_raw: bool) -> Option<Fragment> {
        let (builder, mut all) = (&mut self.side.builder, Vec::new());
        for text in parts.iter().map(|part| part.text).filter(|text| text.is_none_or(|it| it.node.is_some())) {
            all.extend([builder.text(if all.is_empty() { "" } else { ", " }), text?]);
        }
        if is_raw {
            all = [vec![builder.text("raw(")], all, vec![builder.text(")")]].concat();
        }
        Some(builder.sequence(&all))
    }

    /// The parts that `entries` give, and their names there.
    fn split(
        &mut self,
        source: &Source<'a>,
        (stage, entries): (&Stage<'a>, Dag<'a>),
        usage: Usage<'a, '_>,
    ) -> Result<(Vec<Rc<Typed<'a>>>, Vec<&'a str>)> {
        let mut bindings = self.bindings(stage, usage);
        bindings.slots.push(("value".to_owned(), self.bits(&source.name, source.place.clone().unwrap_or_default())));
        let (mut parts, mut names) = (Vec::new(), Vec::new());
        for (index, (value, name)) in entries.args().enumerate() {
            let view = value.as_dag().filter(|&dag| operator(dag) == "as" && dag.len() == 2);
            let (kind, place) = view.map_or((Some(value), None), |dag| (dag.get(0).map(|it| it.0), dag.get(1)));
            let kind = kind.and_then(|kind| kind.as_record()).filter(|kind| kind.is_a("Type"));
            let Some(name) = name.filter(|_| kind.is_some() || value.is_unset()) else {
                return self
                    .side
                    .fault(stage.def, "each of `Parts` must be `$name`, `Type:$name` or `(as Type, place):$name`");
            };
            let mut part = source.parts.get(index).cloned().unwrap_or_default();
            if index == 0 && source.parts.len() <= 1 {
                (part.name, part.place) = (source.name.clone(), part.place.or(source.place.clone()));
            } else if part.name.is_empty() || part.name.ends_with(&format!(".{index}")) {
                part.name = format!("{}.{name}", source.name);
            }
            if let Some(place) = place {
                let place = self.side.in_hook((stage.def, "Parts"), &mut bindings, |scope| scope.place(place))?;
                part.place = Some(self.side.builder.bank.places[place].clone());
            }
            // The instruction's own hooks for the whole operand are not those of a part that keeps its name.
            let own: Vec<_> = usage.own.iter().copied().filter(|(name, _)| *name != source.name).collect();
            let usage = Usage { own: &own, traits: Traits { is_plain: true, ..usage.traits }, ..usage };
            let stages = self.stages(&part, Some(Stage::typing(stage.def, kind)), usage);
            parts.push(Rc::new(self.typed(&part, &stages, usage, None)?));
            names.push(name);
        }
        Ok((parts, names))
    }

    fn subject(&self, kind: Option<Record<'a>>, inherited: &Resolved<'a>) -> Subject<'a> {
        Subject { inherited: Some(inherited.copy()), class: kind.and_then(|it| self.back_end.registers.class_of(it)) }
    }

    /// `source` as one operand.
    fn single(
        &mut self,
        source: &Source<'a>,
        stages: &Stages<'a>,
        usage: Usage<'a, '_>,
        base: Option<&Part<'a>>,
    ) -> Result<Part<'a>> {
        let (isa, kind) = (self.back_end.isa, source.kind);
        let class = kind.and_then(|kind| self.back_end.registers.class_of(kind)).map(|id| &isa.register_classes[id]);
        let typing = || stages.all.iter().enumerate().filter_map(|(index, stage)| Some((index, stage, stage.meaning?)));
        let is_retyped = typing().next().is_some();
        if source.place.is_none() && !is_retyped && class.is_none_or(|class| class.members.len() != 1) {
            return Ok(self.absent(&source.name));
        }
        let name = match (base, class.filter(|_| kind.is_some_and(Record::is_anonymous))) {
            (Some(base), _) => &self.side.builder.bank.types[base.slot.typing.types()[0]].name,
            (_, Some(class)) => &class.name,
            _ => kind.map_or(&*source.name, label),
        };
        let (name, mut place) = (name.to_owned(), source.place.clone().unwrap_or_default());
        let stored = place.stored() | place.constant;
        let (width, is_plain) = ((u64::BITS - stored.leading_zeros()) as u8, usage.traits.is_plain || base.is_some());

        let is_distance = |kind: Record| {
            text_or_empty(kind, "OperandType") == "OPERAND_PCREL"
                || optional_record(kind, "Type").is_some_and(|it| it.name() == "OtherVT")
        };
        let is_number = kind.map_or(!stages.all.is_empty(), |kind| kind.is_a("Operand"));
        let is_known =
            is_number && (is_plain || stages.coder.is_some()) && (base.is_some() || !kind.is_some_and(is_distance));
        let open = stages.open_coder.or(stages.open_printer.filter(|_| class.is_none()));
        let open = open.or((class.is_none() && !is_retyped && !is_known && base.is_none()).then_some(&name));
        let inherited = base.filter(|_| stages.coder.is_none());
        let inherited =
            inherited.map(|base| (base, if stages.printer.is_some() { &base.decoded } else { &base.resolved }));
        let inherited = inherited.filter(|(_, resolved)| !resolved.choices.is_empty());

        let mut file = None;
        let mut resolved = match (open, class, inherited) {
            (Some(open), ..) if source.place.is_some() => {
                Resolved::new(vec![Type::uniform(open, width, Meaning::Raw)], None)
            }
            (_, Some(class), _) => {
                let theirs = inherited.iter().flat_map(|(_, it)| it.segments()).flat_map(Segment::named_registers);
                let mut segments = registers::runs(theirs.filter(|(_, register)| class.members.contains(register)));
                // Leaving out the bits that are not stored gives neighbours neighbouring codes.
                let is_packed = stages.all.is_empty() && !self.has_text && place.constant == 0;
                if segments.is_empty() {
                    segments = registers::by_encoding(&class.members, &isa.registers, stored, is_packed);
                }
                if is_packed && !place.repeats_bits() {
                    let mut bits: Vec<_> = place.stored_bits().collect();
                    bits.sort_unstable();
                    place = Place::new(&bits.into_iter().map(|(_, at)| PlaceBit::At(at)).collect::<Vec<_>>());
                }
                // In an address, a code 0 that the class leaves out commonly stands for no register.
                let is_address = !self.has_text && kind.is_some_and(|kind| self.address_parts.contains(&kind));
                if is_address && !segments.iter().any(|segment| segment.holds(0)) {
                    segments.push(Segment::new(0, 0, Meaning::Raw));
                }
                Resolved::new(vec![Type { name: name.clone(), segments, ..Type::default() }], None)
            }
            (.., Some((base, resolved))) => {
                file = base.file;
                resolved.copy()
            }
            // Unless a hook says whether an immediate is signed, a negative one is accepted too.
            _ => {
                let int = Int { either_sign: stages.all.is_empty() && !self.has_text && width > 0, ..Int::PLAIN };
                Resolved::new(vec![Type::uniform(&name, width, Meaning::Int(int))], None)
            }
        };

        let (place, mut decoded) = (self.side.builder.bank.places.intern(place), Rc::new(resolved.copy()));
        let mut slot = base.filter(|_| file.is_some()).map(|base| base.slot.clone()).filter(|it| it.formula.is_some());
        for (index, stage, meaning) in typing().filter(|_| open.is_none()) {
            let mut bindings = self.bindings(stage, usage);
            bindings.slots.push(("value".to_owned(), Slot { place, ..self.bits(&source.name, Place::default()) }));
            bindings.subject = self.subject(kind, &resolved);
            // Dags mean nothing outside their own file.
            bindings.subject.inherited.take_if(|it| it.needs_format() && file != Some(stage.def.file));
            self.side.in_hook((stage.def, "Meaning"), &mut bindings, |scope| {
                resolved = scope.resolve(meaning)?.copy();
                resolved.choices.iter_mut().filter(|_| meaning.is_anonymous()).for_each(|it| it.name.clone_from(&name));
                for own in
                    resolved.meanings().filter(|it| !usage.traits.allows_literal && matches!(it, Meaning::Literal(_)))
                {
                    *own = Meaning::Raw;
                }
                scope.slot(&source.name, meaning, &resolved, place).map(|typed| slot = Some(typed))
            })?;
            file = Some(stage.def.file);
            if index < stages.decoding {
                decoded = Rc::new(resolved.copy());
            }
        }
        let builder = &mut self.side.builder;
        let slot = slot.unwrap_or_else(|| {
            let typing = Typing::Static(builder.bank.types.intern(resolved.choices[0].clone()));
            Slot { name: source.name.clone(), place, typing, formula: None }
        });
        let text = if self.has_text { builder.value(slot.clone(), true) } else { None };
        // Bits that no operand names may be left out.
        let default = resolved.default.or((kind.is_none() && stages.all.is_empty()).then_some(0));
        Ok(Part { slot, default, text, kind, field: place, decoded, resolved: Rc::new(resolved), file })
    }
}
