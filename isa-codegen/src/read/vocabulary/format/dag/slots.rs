//! Gives places their types.

use isa_dsl::Record;

use super::scope::Scope;
use crate::model::{BinaryOp, Formula, Id, Int, MAX_SIZE, Meaning, Place, Slot, Type, Typing};
use crate::read::vocabulary::dags::{Argument, name_of, operator};
use crate::read::vocabulary::{format::operands::Binding, types::Resolved};
use crate::read::{Result, builder::BitSet};

/// The most bits of a computed operand whose every code the encoder tries.
const MOST_SEARCHED_BITS: u32 = 16;

impl<'a> Scope<'a, '_> {
    /// `place`, seen as the type `kind`, which is `resolved` here.
    pub fn slot(&mut self, name: &str, kind: Record<'a>, resolved: &Resolved<'a>, place: Id<Place>) -> Result<Slot> {
        let (interned, width) = (resolved.intern(kind, &mut self.builder.bank)?, self.builder.bank.places[place].width);
        if interned.signed_width > width.into() && resolved.computed.is_none() {
            return Err(self.error(format_args!("the signed type of `{name}` is wider than its {width} bits")));
        }
        if interned.literal_size > 0 && usize::from(self.size()? + interned.literal_size) > MAX_SIZE {
            return Err(self.error(format_args!("with its literal, this format has more than {MAX_SIZE} bytes")));
        }
        let typing = match resolved.selector {
            None => Typing::Static(interned.ids[0]),
            Some(selector) => {
                let (selector, bank) = (self.dag_expr(selector)?, &mut self.builder.bank);
                match bank.constant(selector).map(|index| interned.ids.get(index as usize)) {
                    Some(Some(&chosen)) => Typing::Static(chosen),
                    Some(None) => {
                        Typing::Static(bank.types.intern(Type { name: "Invalid".to_owned(), ..Type::default() }))
                    }
                    None => Typing::Select(selector, interned.ids.clone()),
                }
            }
        };
        let slot = Slot { name: name.to_owned(), place, typing, formula: None };
        match resolved.computed {
            Some(computed) => self.computed(slot, computed),
            None => Ok(slot),
        }
    }

    /// `slot` with the formula of `computed`.
    fn computed(&mut self, mut slot: Slot, computed: Record<'a>) -> Result<Slot> {
        let bank = &mut self.builder.bank;
        let (own, wanted) = (bank.places[slot.place].clone(), Place::bytes(MAX_SIZE as u8, 8, false));
        let mask = u64::MAX >> bank.segments(&slot).fold(1, |all, segment| all | segment.last).leading_zeros();
        let mut read = |field, name, place: &Place| {
            let plain = self.builder.bank.types.intern(Type::uniform(name, place.width, Meaning::Int(Int::PLAIN)));
            let named = self.builder.slot(name, place.clone(), plain);
            self.with_names(vec![named], |scope| scope.dag_expr(computed.dag(field)?))
        };
        let (value, valid) = (read("Value", "code", &own)?, read("Valid", "code", &own)?);
        let is_stated = computed.dag("Inverse")?.args().next().is_some();
        let inverse = is_stated.then(|| read("Inverse", "value", &wanted)).transpose()?;
        if !is_stated && own.stored().count_ones() > MOST_SEARCHED_BITS {
            let name = &slot.name;
            return Err(
                self.error(format_args!("`{name}` has more than {MOST_SEARCHED_BITS} bits, so it needs an `inverse`"))
            );
        }
        let bank = &mut self.builder.bank;
        let inputs = bank.inputs(value)
            | bank.inputs(valid)
            | inverse.map_or(BitSet::EMPTY, |it| bank.inputs(it) & !BitSet::LOCALS);
        // Selected operands are stored after the others.
        if let (Typing::Static(only), true) = (&slot.typing, inputs.meets(!BitSet::from(&own))) {
            slot.typing = Typing::Select(bank.number(0), vec![*only]);
        }
        let value = bank.with_constant(BinaryOp::BitAnd, value, mask as i64);
        let valid = Some(valid).filter(|&valid| bank.constant(valid).is_none_or(|known| known == 0));
        Ok(Slot { formula: Some(Formula { value, inverse, valid }), ..slot })
    }

    /// The slot in `$name`, `(operand "name")`, `Type:$field` or `(as Type, place)`. `None` for the bare name of a
    /// field that no operand takes.
    pub fn value_slot(&mut self, argument: Argument<'a>) -> Result<Option<Slot>> {
        if let Some(name) = name_of(argument) {
            return match self.named(name)? {
                Binding::Slot(slot) => Ok(Some(self.builder.bank.slots[slot].clone())),
                Binding::Pending => {
                    Err(self.error(format_args!("a `Select` cannot ask about `${name}`, whose type is selected too")))
                }
                Binding::Undeclared => self.named_place(name).map(|_| None),
            };
        }
        let (kind, place) = match (argument.0.as_dag(), argument.1) {
            (Some(dag), _) if matches!(operator(dag), "as" | "operand") => {
                match (operator(dag), &self.flattened(dag.args())?[..]) {
                    ("as", &[kind, place]) => (kind.0, place),
                    ("operand", &[name]) => return self.nested(|scope| scope.value_slot(name)),
                    _ => return Err(self.misuse(dag)),
                }
            }
            (None, Some(name)) => (argument.0, (self.cx.machine.records.unset(), Some(name))),
            _ => return Err(self.unexpected(argument, "an operand, `Type:$field` or `(as Type, place)`")),
        };
        let kind = self.cx.machine.as_type(kind).ok_or_else(|| self.unexpected((kind, None), "a type"))?;
        let ((name, place), resolved) = (self.owned_place(place)?, self.resolve(kind)?);
        let owner = self.cx.machine.back_end.and_then(|_| self.bound_owner(place));
        self.nested(|scope| scope.slot(owner.as_deref().unwrap_or(name), kind, &resolved, place)).map(Some)
    }

    /// A place, and what errors call it: the operand that holds its lowest stored bit, or else its own name.
    pub fn owned_place(&mut self, argument: Argument<'a>) -> Result<(&'a str, Id<Place>)> {
        let (place, name) = (self.place(argument)?, name_of(argument));
        if let Some(name) = name
            && !matches!(self.named(name)?, Binding::Undeclared)
        {
            return Ok((name, place));
        }
        let owner = match self.builder.bank.places[place].runs.first() {
            Some(&run) => self.owner(run.position)?,
            None => None,
        };
        Ok((owner.or(name).unwrap_or("the value"), place))
    }
}
