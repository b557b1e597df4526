//! Finds the operands of each operation, over all its forms on all generations.

use std::{collections::BTreeSet, rc::Rc};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kinds::{Absence, Classifier, Values};
use crate::model::{
    Bank, Bits, Codec, Form, Id, Isa, Meaning, Opcode, Operand, Pairing, Qualifier, Shape, Slot, Type, Typing,
};

/// What an operand is when it is left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fallback {
    Zero,
    Other,
    /// Some form gives it no default.
    Required,
}

/// An operand of one form, or of several.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Use<'a> {
    pub name: &'a str,
    pub values: Values<'a>,
    pub fallback: Fallback,
    /// Whether a qualifier can change it.
    pub is_guarded: bool,
    /// Whether some of the forms lack it.
    pub is_partial: bool,
}

impl Use<'_> {
    /// Takes in another of the same name.
    pub fn add(&mut self, other: &Self) {
        self.values.add(&other.values);
        self.fallback = self.fallback.max(other.fallback);
        self.is_guarded |= other.is_guarded;
        self.is_partial |= other.is_partial;
    }

    /// Whether a view has to say that it is not there. An integer that defaults to 0 is 0 then.
    pub fn is_optional(&self) -> bool {
        let is_zero = self.fallback == Fallback::Zero && self.values.are_integers();
        self.values.absence != Absence::Never || self.is_partial && !is_zero
    }

    pub fn is_flag(&self) -> bool {
        let (least, greatest) = self.values.bounds();
        self.values.are_integers() && self.fallback != Fallback::Required && least >= 0 && greatest <= 1
    }
}

/// The operands of a form.
pub(super) type Uses<'a> = Rc<Vec<Use<'a>>>;

/// The operands of all `lists`, in the order in which they first come.
pub(super) fn merge<'a, 'b>(lists: impl IntoIterator<Item = &'b Uses<'a>>) -> Vec<Use<'a>>
where
    'a: 'b,
{
    let lists: IndexMap<_, _, FxBuildHasher> = lists.into_iter().map(|list| (Rc::as_ptr(list), list)).collect();
    let mut all: IndexMap<&str, (Use, usize), FxBuildHasher> = IndexMap::default();
    for operand in lists.values().flat_map(|list| list.iter()) {
        let (known, count) = all.entry(operand.name).or_insert_with(|| (operand.clone(), 0));
        known.add(operand);
        *count += 1;
    }
    all.into_values().map(|(it, count)| Use { is_partial: it.is_partial || count < lists.len(), ..it }).collect()
}

/// What is known of one operation.
#[derive(Default)]
pub(super) struct Operation<'a> {
    /// Each form, with its generation and its operands.
    pub forms: Vec<(&'a Bank, &'a Form, Uses<'a>)>,
    /// Its operands in each of those, without a second operation's, and wherever it is a second operation itself.
    pub viewed: Vec<Uses<'a>>,
}

pub(super) struct Survey<'a> {
    codec: &'a Codec,
    pub classifier: Classifier<'a>,
    /// By opcode.
    pub operations: Vec<Operation<'a>>,
    /// For each control, the position of its qualifier, and the operands that it changes.
    pub controls: IndexMap<&'a str, (usize, &'a [String]), FxBuildHasher>,
    /// Each control over all operations, by name.
    pub control_uses: Vec<Use<'a>>,
    /// The names of the operands of all forms that hold two operations.
    pub paired: IndexSet<&'a str, FxBuildHasher>,
    lists: IndexSet<Uses<'a>, FxBuildHasher>,
    /// These two are for the generation that is being read.
    shapes: FxHashMap<(Id<Shape>, Bits), Uses<'a>>,
    slots: FxHashMap<Id<Slot>, Values<'a>>,
    /// The operands of each alias, by generation.
    pub aliases: Vec<Vec<Uses<'a>>>,
}

impl<'a> Survey<'a> {
    pub fn new(isa: &'a Isa, codec: &'a Codec, qualifiers: &'a [Qualifier]) -> Self {
        let controls = qualifiers.iter().enumerate().flat_map(|(position, qualifier)| {
            qualifier.controls.iter().map(move |(name, changes)| (&**name, (position, &**changes)))
        });
        let (classifier, controls) = (Classifier::new(isa, codec), controls.collect());
        let operations = isa.opcodes.iter().map(|_| Operation::default()).collect();
        let (control_uses, paired, lists, shapes, slots, aliases) = Default::default();
        let mut this =
            Self { codec, classifier, operations, controls, control_uses, paired, lists, shapes, slots, aliases };
        for bank in &codec.banks {
            (this.shapes, this.slots) = Default::default();
            let mut halves = FxHashMap::default();
            for form in &bank.forms {
                let uses = this.uses(bank, form);
                let pairing = codec.views.pairing.as_ref().filter(|it| uses.iter().any(|own| own.name == it.operand));
                let viewed = pairing.map_or(Rc::clone(&uses), |pairing| {
                    let key = (form.shape, Rc::as_ptr(&uses));
                    Rc::clone(halves.entry(key).or_insert_with(|| this.split(bank, form, &uses, pairing)))
                });
                let operation = &mut this.operations[form.opcode.index()];
                operation.viewed.push(viewed);
                operation.forms.push((bank, form, uses));
            }
            let aliases = bank.aliases.iter().map(|alias| this.uses(bank, &alias.form)).collect();
            this.aliases.push(aliases);
        }
        let all = merge(this.operations.iter().flat_map(|it| &it.forms).map(|(.., uses)| uses)).into_iter();
        let controls = all.filter(|it| !it.values.kinds.is_empty() && this.controls.contains_key(it.name));
        this.control_uses = controls.map(|it| Use { is_partial: true, ..it }).collect();
        this.control_uses.sort_unstable_by_key(|it| it.name);
        this
    }

    fn intern(&mut self, uses: Vec<Use<'a>>) -> Uses<'a> {
        let index = self.lists.insert_full(Rc::new(uses)).0;
        Rc::clone(&self.lists[index])
    }

    fn uses(&mut self, bank: &'a Bank, form: &Form) -> Uses<'a> {
        let shape = &bank.shapes[form.shape];
        let key = (form.shape, form.bits.zip(&shape.fixed, |bits, fixed| bits & !fixed));
        if let Some(known) = self.shapes.get(&key) {
            return Rc::clone(known);
        }
        let names: Vec<&str> = shape.operands.iter().map(|operand| &*bank.slots[operand.slot].name).collect();
        let changes: Vec<&[String]> = names.iter().filter_map(|name| Some(self.controls.get(name)?.1)).collect();
        let changes_all = changes.iter().any(|changed| !changed.iter().any(|name| names.contains(&&**name)));
        let uses = shape.operands.iter().map(|operand| {
            let slot = &bank.slots[operand.slot];
            let is_changed = changes.iter().any(|changed| changed.contains(&slot.name));
            let is_guarded = is_changed || changes_all && !operand.has_default || self.has_modifiers(bank, operand);
            let values = self.slots.entry(operand.slot);
            let values = values.or_insert_with(|| self.classifier.values(bank, slot, slot.typing.types())).clone();
            Use { name: &slot.name, values, fallback: fallback(bank, form, operand), is_guarded, is_partial: false }
        });
        let uses = uses.collect();
        let uses = self.intern(uses);
        Rc::clone(self.shapes.entry(key).or_insert(uses))
    }

    fn has_modifiers(&self, bank: &Bank, operand: &Operand) -> bool {
        let marks = bank.segments(&bank.slots[operand.slot]).fold(0, |all, segment| all | segment.modifiers);
        let all = operand.modifiers.iter().fold(marks, |all, (id, _)| all | 1 << id.index());
        all & !cosmetic_modifiers(self.codec) != 0
    }

    /// Gives each second operation that `form` can hold its operands, and returns those of the first.
    fn split(&mut self, bank: &'a Bank, form: &Form, uses: &[Use<'a>], pairing: &Pairing) -> Uses<'a> {
        let slots = bank.shapes[form.shape].operands.iter().map(|operand| &bank.slots[operand.slot]);
        let (mut first, mut second, mut chooser) = (Vec::new(), Vec::new(), None);
        for (operand, slot) in uses.iter().zip(slots) {
            self.paired.insert(operand.name);
            match operand.name.strip_suffix(&pairing.suffix) {
                _ if operand.name == pairing.operand => chooser = Some(slot),
                Some(name) => second.push((Use { name, ..operand.clone() }, slot)),
                None => first.push(operand.clone()),
            }
        }
        for (chooser, segment) in chooser.into_iter().flat_map(|slot| bank.segments(slot).map(move |it| (slot, it))) {
            let Meaning::Operation(opcode, _) = segment.meaning else { continue };
            let own = second.iter().map(|(operand, slot)| {
                let types = types_with(bank, slot, chooser, segment.first..=segment.last);
                Use { values: self.classifier.values(bank, slot, &types), ..operand.clone() }
            });
            let own = own.filter(|operand| !operand.values.kinds.is_empty()).collect();
            let own = self.intern(own);
            self.operations[opcode.index()].viewed.push(own);
        }
        self.intern(first)
    }

    /// The operations that an instruction can be, or hold.
    pub fn viewed(&self) -> impl Iterator<Item = (Id<Opcode>, &Operation<'a>)> {
        self.operations.iter().enumerate().filter(|(_, it)| !it.viewed.is_empty()).map(|(at, it)| (Id::new(at), it))
    }
}

/// A bit for each modifier that only chooses between encodings.
pub(super) fn cosmetic_modifiers(codec: &Codec) -> u8 {
    let own = codec.modifiers.iter().enumerate().filter(|(_, it)| codec.views.cosmetic_modifiers.contains(&it.name));
    own.fold(0, |all, (bit, _)| all | 1 << bit)
}

fn fallback(bank: &Bank, form: &Form, operand: &Operand) -> Fallback {
    let slot = &bank.slots[operand.slot];
    let code = bank.places[slot.place].read(&form.bits);
    let is_zero = |&id: &Id<Type>| {
        let segment = bank.types[id].segment_of(code).map(|at| &bank.types[id].segments[at]);
        segment.is_none_or(|it| matches!(it.meaning, Meaning::Int(int) if int.bias == 0 && it.first == code))
    };
    match operand.has_default {
        false => Fallback::Required,
        true if slot.formula.is_none() && slot.typing.types().iter().all(is_zero) => Fallback::Zero,
        true => Fallback::Other,
    }
}

/// The types that `slot` can have while `chooser` holds one of `codes`.
fn types_with(bank: &Bank, slot: &Slot, chooser: &Slot, codes: std::ops::RangeInclusive<u64>) -> Vec<Id<Type>> {
    let outcomes = match slot.typing {
        Typing::Select(selector, _) if chooser.formula.is_none() && codes.start() == codes.end() => {
            bank.outcomes(selector).zip(Some(selector))
        }
        _ => None,
    };
    let Some((outcomes, selector)) = outcomes else { return slot.typing.types().to_vec() };
    let chosen = outcomes.into_iter().map(|(mut bits, _)| {
        bank.places[chooser.place].write(&mut bits, *codes.start());
        bank.evaluate(selector, &bits)
    });
    let chosen: BTreeSet<i64> = chosen.collect();
    chosen.into_iter().filter_map(|index| slot.typing.types().get(usize::try_from(index).ok()?).copied()).collect()
}
