//! What a form's syntax tells the builder: the order of its operands, and how an alias in place sets the others.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::model::{Bank, Bits, Expr, Form, Id, Int, Meaning, NumberChange, Shape, Slot, Syntax, Type, Typing};

/// What a form's text has.
#[derive(Default)]
pub(super) struct Outline<'a> {
    /// The names of its operands, in order.
    pub operands: IndexSet<&'a str, FxBuildHasher>,
    /// The fixed text that can tell two aliases apart: all but blanks, commas and the signs before numbers.
    pub text: String,
}

impl<'a> Outline<'a> {
    pub fn of(bank: &'a Bank, form: &Form) -> Self {
        let (shape, mut outline) = (&bank.shapes[form.shape], Self::default());
        outline.text.clone_from(&shape.suffix);
        shape.syntax.iter().for_each(|&syntax| outline.walk(bank, shape, syntax, &mut FxHashSet::default()));
        outline
    }

    fn walk(&mut self, bank: &'a Bank, shape: &Shape, id: Id<Syntax>, seen: &mut FxHashSet<Id<Syntax>>) {
        match &bank.syntax[id] {
            Syntax::Text(text) => self.text.extend(text.chars().filter(|&c| !c.is_whitespace() && !",#".contains(c))),
            &Syntax::Slot(slot) => {
                // Syntax may show an operand through another view of its bits.
                let (slot, own) = (&bank.slots[slot], shape.operands.iter().map(|operand| &bank.slots[operand.slot]));
                let mask = bank.places[slot.place].mask();
                let overlaps = |place| bank.places[place].stored_bits().any(|(_, position)| mask.get(position));
                let named = own.clone().find(|it| it.name == slot.name);
                self.operands.extend(named.or_else(|| own.clone().find(|it| overlaps(it.place))).map(|it| &*it.name));
            }
            other if seen.insert(id) => other.for_each_part(|part| self.walk(bank, shape, part, seen)),
            _ => {}
        }
    }
}

/// How to make the instruction of an alias in place without its text.
#[derive(Clone)]
pub(super) struct Recipe<'a> {
    /// The instruction, with the operands that the alias fixes.
    pub bits: Bits,
    /// The operands that the text gives, in its order.
    pub given: IndexSet<&'a str, FxBuildHasher>,
    /// Each operand that repeats one of those, with that one.
    pub repeated: Vec<(&'a str, &'a str)>,
    /// Whether the text takes fewer values than the instruction does.
    pub is_narrower: bool,
}

impl<'a> Recipe<'a> {
    /// `None` if the text computes an operand, or shows one as other values.
    pub fn of(bank: &'a Bank, form: &Form) -> Option<Self> {
        let shape = Some(&bank.shapes[form.shape]).filter(|shape| shape.size <= 8)?;
        let empty = Self { bits: form.bits, given: IndexSet::default(), repeated: Vec::new(), is_narrower: false };
        empty
            .follow(bank, shape, shape.syntax?, true)
            .filter(|it| it.repeated.iter().all(|own| it.given.contains(own.1)))
    }

    /// Takes the first way through a piece of syntax that it can. Bits that only some texts fix are none of a method's.
    fn follow(mut self, bank: &'a Bank, shape: &Shape, id: Id<Syntax>, is_certain: bool) -> Option<Self> {
        let operands = shape.operands.iter().map(|operand| &bank.slots[operand.slot]);
        let at = |place| operands.clone().find(|it| it.place == place && !bank.places[place].runs.is_empty());
        match &bank.syntax[id] {
            Syntax::Text(_) => {}
            Syntax::Require(..) => self.is_narrower = true,
            &Syntax::Slot(view) => {
                let view = &bank.slots[view];
                let operand = operands.clone().find(|&it| it == view).or_else(|| at(view.place))?;
                self.is_narrower |= !compare(bank, view, operand)?;
                self.given.insert(&operand.name);
            }
            Syntax::Sequence(parts) => {
                return parts.iter().try_fold(self, |so_far, &part| so_far.follow(bank, shape, part, is_certain));
            }
            Syntax::First(alternatives) => {
                return alternatives.iter().find_map(|&(_, part)| self.clone().follow(bank, shape, part, false));
            }
            &Syntax::Optional(_, inner) => return self.clone().follow(bank, shape, inner, false).or(Some(self)),
            &Syntax::Number(NumberChange::Signed | NumberChange::SignedApart | NumberChange::Target, inner) => {
                return self.follow(bank, shape, inner, is_certain);
            }
            &Syntax::Fix(place, code) if is_certain => bank.places[place].write(&mut self.bits, code),
            &Syntax::Derive(slot, value) if is_certain => {
                let Expr::Code(source) = bank.exprs[value] else { return None };
                let (copy, source) = (at(bank.slots[slot].place)?, at(source)?);
                compare(bank, copy, source)?;
                self.repeated.push((&copy.name, &source.name));
            }
            _ => return None,
        }
        Some(self)
    }
}

/// Whether `view` has every code that `operand` has. `None` unless both mean the same by the codes that they share.
fn compare(bank: &Bank, view: &Slot, operand: &Slot) -> Option<bool> {
    if (&view.typing, view.formula) == (&operand.typing, operand.formula) {
        return Some(true);
    }
    let (&Typing::Static(a), &Typing::Static(b), None, None) =
        (&view.typing, &operand.typing, view.formula, operand.formula)
    else {
        return None;
    };
    let (a, b, mut has_all) = (&bank.types[a], &bank.types[b], true);
    for code in a.segments.iter().chain(&b.segments).flat_map(|segment| [segment.first, segment.last]) {
        match (value(a, code), value(b, code)) {
            (Some(a), Some(b)) if a != b => return None,
            (None, Some(_)) => has_all = false,
            _ => {}
        }
    }
    Some(has_all)
}

/// What `code` stands for: a meaning with no number of its own, and that number.
fn value(kind: &Type, code: u64) -> Option<(Meaning, i128)> {
    let segment = &kind.segments[kind.segment_of(code)?];
    let (step, count) = (i128::from(code - segment.first), i128::from(segment.last - segment.first) + 1);
    Some(match segment.meaning {
        Meaning::Int(Int { signed, scale, bias, relative, .. }) => {
            let step = if signed && step >= count / 2 { step - count } else { step };
            (Meaning::Int(Int { relative, ..Int::PLAIN }), step * i128::from(scale) + i128::from(bias))
        }
        Meaning::Register(first) => (Meaning::Register(Id::default()), first.index() as i128 + step),
        ref other => (other.clone(), step),
    })
}
