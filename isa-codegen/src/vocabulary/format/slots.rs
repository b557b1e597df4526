//! Gives places their types.

use isa_dsl::Record;

use super::{
    Site,
    operands::{Declared, Operands},
    scope::{Named, Scope},
};
use crate::{
    model::{Id, MAX_SIZE, Place, Slot, Type, Typing},
    vocabulary::{
        Result,
        dags::{Argument, name_of, operator},
        reader::Reader,
        types::Resolved,
    },
};

/// Types every operand and local. False if an operand has no valid code.
pub(super) fn give_types<'a>(reader: &mut Reader<'a>, site: Site<'a>, operands: &mut Operands<'a>) -> Result<bool> {
    // What selects a type may ask about the operands whose types are static.
    for selected in [false, true] {
        let (mut scope, mut made) = (Scope::new(reader, site, operands), Vec::new());
        for (index, declared) in operands.declared.iter().enumerate() {
            if declared.resolved.selector.is_some() == selected {
                let place = scope.reader.bank.places.intern(Place::clone(&declared.place));
                made.push((index, scope.slot(declared.name, declared.kind, &declared.resolved, place)?));
            }
        }
        for (index, slot) in made {
            operands.declared[index].slot = Some(reader.bank.slots.intern(slot));
        }
    }
    let bank = &reader.bank;
    let has_codes = |&kind: &Id<Type>| !bank.types[kind].segments.is_empty();
    let typing = |declared: &Declared| declared.slot.map_or(&[][..], |slot| bank.slots[slot].typing.types());
    if !operands.proper().iter().all(|declared| typing(declared).iter().any(has_codes)) {
        return Ok(false);
    }
    for declared @ Declared { name, resolved, place, .. } in &operands.declared {
        let Some(code) = resolved.default else { continue };
        if typing(declared).iter().all(|&kind| bank.types[kind].segment_of(code | place.constant).is_none()) {
            return Err(site.error(format_args!("the default of `${name}`, {code}, is not a code of its type")));
        }
    }
    Ok(true)
}

impl<'a> Scope<'a, '_> {
    /// `place`, seen as the type `kind`, which is `resolved` here.
    fn slot(&mut self, name: &str, kind: Record<'a>, resolved: &Resolved<'a>, place: Id<Place>) -> Result<Slot> {
        let (usable, width) = (self.reader.usable(kind, resolved)?, self.reader.bank.places[place].width);
        if usable.signed_width > width.into() {
            return Err(self.error(format_args!("the signed type of `{name}` is wider than its {width} bits")));
        }
        if usable.literal_size > 0 && usize::from(self.size()? + usable.literal_size) > MAX_SIZE {
            return Err(self.error(format_args!("with its literal, this format has more than {MAX_SIZE} bytes")));
        }
        let typing = match resolved.selector {
            None => Typing::Static(usable.ids[0]),
            Some(selector) => {
                let (selector, bank) = (self.dag_expr(selector)?, &mut self.reader.bank);
                match bank.constant(selector).map(|index| usable.ids.get(index as usize)) {
                    Some(Some(&chosen)) => Typing::Static(chosen),
                    Some(None) => Typing::Static(bank.types.intern(Type::default())),
                    None => Typing::Select(selector, usable.ids.clone()),
                }
            }
        };
        Ok(Slot { name: name.to_owned(), place, typing })
    }

    /// The slot in `$name`, `(operand "name")`, `Type:$field` or `(as Type, place)`. `None` for the bare name of a
    /// field that no operand takes.
    pub(super) fn value_slot(&mut self, argument: Argument<'a>) -> Result<Option<Slot>> {
        if let Some(name) = name_of(argument) {
            return match self.named(name)? {
                Named::Slot(slot) => Ok(Some(self.reader.bank.slots[slot].clone())),
                Named::Pending => {
                    Err(self.error(format_args!("a `Select` cannot ask about `${name}`, whose type is selected too")))
                }
                Named::Undeclared => self.named_place(name).map(|_| None),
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
            (None, Some(name)) => (argument.0, (self.reader.machine.records.unset(), Some(name))),
            _ => return Err(self.unexpected(argument, "an operand, `Type:$field` or `(as Type, place)`")),
        };
        let kind = self.reader.machine.as_type(kind).ok_or_else(|| self.unexpected((kind, None), "a type"))?;
        let ((name, place), resolved) = (self.owned_place(place)?, self.resolve(kind)?);
        self.nested(|scope| scope.slot(name, kind, &resolved, place)).map(Some)
    }

    /// A place, and what errors call it: the operand that holds its lowest stored bit, or else its own name.
    pub(super) fn owned_place(&mut self, argument: Argument<'a>) -> Result<(&'a str, Id<Place>)> {
        let (place, name) = (self.place(argument)?, name_of(argument));
        if let Some(name) = name
            && !matches!(self.named(name)?, Named::Undeclared)
        {
            return Ok((name, place));
        }
        let owner = match self.reader.bank.places[place].runs.first() {
            Some(&run) => self.owner(run.position)?,
            None => None,
        };
        Ok((owner.or(name).unwrap_or("the value"), place))
    }
}
