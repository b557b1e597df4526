//! Lowers places and slots.

use isa_runtime as rt;

use super::{Entry, LimitError, segments::Projection, shapes::Lowering};
use crate::model::{Access, Formula, Id, Operand, Place, Slot, Typing};

impl<'a> Lowering<'a, '_> {
    pub(super) fn operand(&mut self, operand: &'a Operand) -> Result<rt::Id<rt::Slot>, LimitError> {
        if let Some(&known) = self.memory.operands.get(operand) {
            return Ok(known);
        }
        let id = self.slot(operand.slot, |slot| rt::Slot {
            is_input: operand.read != Access::Never,
            is_result: operand.written != Access::Never,
            has_default: operand.has_default,
            ..operand
                .modifiers
                .iter()
                .fold(slot, |slot, &(modifier, position)| slot.modifier(1 << modifier.index(), position))
        })?;
        self.memory.operands.insert(operand, id);
        Ok(id)
    }

    /// A slot that only syntax uses.
    pub(super) fn view(&mut self, slot: Id<Slot>) -> Result<rt::Id<rt::Slot>, LimitError> {
        if !self.memory.views.contains_key(&slot) {
            let id = self.slot(slot, |slot| slot)?;
            self.memory.views.insert(slot, id);
        }
        Ok(self.memory.views[&slot])
    }

    /// The slot's name and its whole code, with no meaning.
    pub(super) fn bare_slot(&mut self, slot: Id<Slot>) -> Result<rt::Id<rt::Slot>, LimitError> {
        let Slot { name, place, .. } = &self.bank.slots[slot];
        let entry = Entry::new(rt::slot(self.place(&self.bank.places[*place])?)).with_text(name);
        self.out.tables.slots.intern(self.user, entry, || format!("{name} code"))
    }

    fn slot(
        &mut self,
        id: Id<Slot>,
        finish: impl FnOnce(rt::Slot) -> rt::Slot,
    ) -> Result<rt::Id<rt::Slot>, LimitError> {
        let Slot { name, place, typing, formula } = &self.bank.slots[id];
        let place = &self.bank.places[*place];
        let (place, projection) =
            if formula.is_some() { (place.clone(), Projection::WHOLE) } else { Projection::of(place) };
        let sets = typing.types().iter().map(|&kind| self.value_set(kind, projection)).collect::<Result<_, _>>()?;
        let mut row = finish(rt::slot(self.place(&place)?));
        if let &Typing::Select(selector, _) = typing {
            row = row.selected_by(self.function(selector, || format!("select {name}"))?);
        }
        if let &Some(Formula { value, inverse, valid }) = formula {
            let mut function = |expr, what| self.function(expr, || format!("{what} {name}"));
            let formula = rt::Formula {
                value: function(value, "value of")?,
                inverse: inverse.map(|inverse| function(inverse, "code for")).transpose()?,
                valid: valid.map(|valid| function(valid, "valid")).transpose()?,
            };
            row = row.computed_by(
                self.out.tables.formulas.intern(self.user, Entry::new(formula), || format!("{name} formula"))?,
            );
        }
        // Where there are no kinds of data, the name of the type tells more.
        let is_untyped = self.out.codec.value_types.is_empty();
        let kind =
            self.data_name(id).or_else(|| Some(&self.bank.types[*typing.types().first().filter(|_| is_untyped)?].name));
        let stem = || format!("{name} {}", kind.unwrap_or_default());
        self.out.tables.slots.intern(self.user, Entry::new(row).with_text(name).with_items(sets), stem)
    }

    /// The name of the kind of data that a slot holds.
    pub(super) fn data_name(&self, slot: Id<Slot>) -> Option<&'a str> {
        let (bank, codec) = (self.bank, self.out.codec);
        bank.slots[slot]
            .typing
            .types()
            .iter()
            .find_map(|&kind| Some(&*codec.value_types[bank.types[kind].value_type?].name))
    }

    fn place(&mut self, place: &Place) -> Result<rt::Id<rt::Place>, LimitError> {
        let mut runs: Vec<rt::Run> = Vec::new();
        for run in &place.runs {
            match runs.last_mut() {
                // The model's runs end with a word, and the run time's only with a part.
                Some(last)
                    if run.position % 64 == 32
                        && (last.position + last.len, last.offset + last.len) == (run.position, run.offset) =>
                {
                    last.len += run.len;
                }
                _ => runs.push(rt::Run { position: run.position, offset: run.offset, len: run.len }),
            }
        }
        let range = |run: &rt::Run| match run.len {
            1 => run.position.to_string(),
            len => format!("{} {}", run.position + (len - 1), run.position),
        };
        let stem = match &runs[..] {
            [] => "no bits".to_owned(),
            [only] if only.len == 1 => format!("bit {}", range(only)),
            _ => format!("bits {}", runs.iter().rev().map(range).collect::<Vec<_>>().join(" and ")),
        };
        let entry = Entry::new(rt::Place { stored: place.stored(), constant: place.constant }).with_items(runs);
        self.out.tables.places.intern(self.user, entry, || stem)
    }
}
