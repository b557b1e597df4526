//! Finds the operands and locals of a format, and which bits vary.

use std::rc::Rc;

use isa_dsl::Record;

use super::{Site, scope::Named};
use crate::{
    model::{Bits, Id, MAX_SIZE, Meaning, Modifier, Place, PlaceBit, Slot},
    vocabulary::{
        Result,
        dags::quoted,
        mask::Mask,
        reader::Reader,
        types::Resolved,
        wiring::{OPCODE_FIELD, Wiring},
    },
};

const MOST_OPERANDS: usize = 32;
const MOST_LOCALS: usize = 64;
const MOST_MODIFIERS: usize = 4;

/// An operand or a local, as the format declares it.
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub kind: Record<'a>,
    pub resolved: Rc<Resolved<'a>>,
    pub place: Rc<Place>,
    mask: Mask,
    /// Its modifiers that have a bit here, with the positions of those bits.
    pub modifiers: Vec<(Id<Modifier>, u8)>,
    /// Its type in `ins`.
    pub as_input: Option<Rc<Resolved<'a>>>,
    /// Its type in `outs`.
    pub as_output: Option<Rc<Resolved<'a>>>,
    /// Set once its type is known. Selected types come after the others.
    pub slot: Option<Id<Slot>>,
}

/// A list that declares names.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Outputs,
    Inputs,
    Locals,
}

/// The operands and locals of a format in one profile.
pub(super) struct Operands<'a> {
    pub wiring: Rc<Wiring<'a>>,
    pub opcode: Rc<Place>,
    opcode_mask: Mask,
    /// The operands, then the locals.
    pub declared: Vec<Declared<'a>>,
    operand_count: usize,
    /// The bits that operands and locals take. All others have their value in `template`.
    variable: Mask,
    /// The bits of an instruction with opcode 0 and every default.
    pub template: Bits,
}

impl<'a> Operands<'a> {
    pub fn read(reader: &mut Reader<'a>, format: Record<'a>) -> Result<Self> {
        let wiring = reader.wiring(format)?;
        let opcode = wiring.place(format, OPCODE_FIELD)?.unwrap_or_default();
        let mut operands = Self {
            opcode_mask: Mask::from(&*opcode),
            opcode,
            declared: Vec::new(),
            operand_count: 0,
            variable: Mask::EMPTY,
            template: wiring.ones,
            wiring,
        };
        operands.declare(reader, Site { format, field: "OutOperandList" }, List::Outputs)?;
        operands.declare(reader, Site { format, field: "InOperandList" }, List::Inputs)?;
        operands.declare(reader, Site { format, field: "Locals" }, List::Locals)?;
        Ok(operands)
    }

    /// The operands, without the locals.
    pub fn proper(&self) -> &[Declared<'a>] {
        &self.declared[..self.operand_count]
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.declared.iter().position(|declared| declared.name == name)
    }

    pub fn is_operand(&self, name: &str) -> bool {
        self.position(name).is_some_and(|index| index < self.operand_count)
    }

    pub fn named(&self, name: &str) -> Named {
        self.position(name).map_or(Named::Undeclared, |at| self.declared[at].slot.map_or(Named::Pending, Named::Slot))
    }

    /// The first operand or local that takes the bit at `position`.
    pub fn owner(&self, position: u8) -> Option<&'a str> {
        let bit = Mask::bit(position);
        self.declared.iter().find(|declared| declared.mask.meets(bit)).map(|declared| declared.name)
    }

    /// The field or local `name`, with the bits that do not vary here as constants.
    pub fn place(&self, name: &'a str, site: Site<'a>) -> Result<Place> {
        if let Some(index) = self.position(name) {
            return Ok(Place::clone(&self.declared[index].place));
        }
        let whole = self.wiring.place(site.format, name)?;
        let whole =
            whole.ok_or_else(|| site.error(format_args!("there is no field, operand or local called `{name}`")))?;
        if name == OPCODE_FIELD || Mask::from(&*whole).meets(self.opcode_mask) {
            return Err(site.error("instructions share a format, so it cannot depend on `op`"));
        }
        let mut place = Place { width: whole.width, constant: whole.constant, runs: Vec::new() };
        for (offset, position) in whole.stored_bits() {
            if self.variable.has(position) {
                place.store(offset, position);
            } else {
                place.constant |= u64::from(self.template.get(position)) << offset;
            }
        }
        Ok(place)
    }

    fn declare(&mut self, reader: &mut Reader<'a>, site: Site<'a>, list: List) -> Result<()> {
        for (value, name) in site.format.dag(site.field)?.args() {
            let (Some(kind), Some(name)) = (reader.machine.as_type(value), name) else {
                return Err(site.error(format_args!("{} is not of the form `Type:$name`", quoted(value))));
            };
            let resolved = reader.resolve(kind, 0)?;
            if resolved.left_out {
                continue;
            }
            match self.position(name).map(|index| &mut self.declared[index]) {
                Some(output) if list == List::Inputs && output.as_input.is_none() => {
                    if !output.resolved.segments().eq(resolved.segments()) {
                        return Err(site.error(format_args!("`${name}` has another type in `OutOperandList`")));
                    }
                    output.as_input = Some(resolved);
                }
                Some(_) => return Err(site.error(format_args!("`${name}` is declared twice"))),
                None => self.add(reader, site, list, (kind, name), resolved)?,
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        reader: &Reader<'a>,
        site: Site<'a>,
        list: List,
        (kind, name): (Record<'a>, &'a str),
        resolved: Rc<Resolved<'a>>,
    ) -> Result<()> {
        let (place, modifiers) = if list == List::Locals {
            (self.local_place(site, &resolved)?, Vec::new())
        } else {
            self.operand_count += 1;
            (self.operand_place(site, name, &resolved)?, self.modifier_bits(reader, site, name, &resolved)?)
        };
        if self.operand_count > MOST_OPERANDS {
            return Err(site.error(format_args!("a format can have at most {MOST_OPERANDS} operands")));
        }
        let mask = Mask::from(&*place);
        self.variable |= modifiers.iter().fold(mask, |mask, &(_, position)| mask | Mask::bit(position));
        if name == OPCODE_FIELD || self.variable.meets(self.opcode_mask) {
            return Err(site.error(format_args!("`op` takes the opcode, so `${name}` cannot have its bits")));
        }
        if let Some(code) = resolved.default {
            // A default need not repeat the field's constant bits.
            if code & !(place.stored() | place.constant) != 0 {
                let code = code as i64;
                return Err(site.error(format_args!("the default of `${name}`, {code}, does not fit its field")));
            }
            place.write(&mut self.template, code);
        }
        let [as_input, as_output] =
            [List::Inputs, List::Outputs].map(|own| (own == list).then(|| Rc::clone(&resolved)));
        self.declared.push(Declared { name, kind, resolved, place, mask, modifiers, as_input, as_output, slot: None });
        Ok(())
    }

    fn operand_place(&self, site: Site<'a>, name: &'a str, resolved: &Resolved) -> Result<Rc<Place>> {
        match self.wiring.place(site.format, name)? {
            Some(place) => Ok(place),
            None if resolved.segments().all(|segment| segment.last == 0 || segment.meaning == Meaning::Absent) => {
                Ok(Rc::default())
            }
            None => Err(site.error(format_args!("the operand `${name}` needs a field of that name in `Inst`"))),
        }
    }

    fn local_place(&self, site: Site<'a>, resolved: &Resolved) -> Result<Rc<Place>> {
        let highest = resolved.segments().map(|segment| segment.last).max().unwrap_or(0);
        let start = MAX_SIZE as u32 * 8 + (self.variable & Mask::LOCALS).len();
        let positions = start..start + u64::BITS - highest.leading_zeros();
        match positions.map(|at| u8::try_from(at).map(PlaceBit::At)).collect::<Result<Vec<_>, _>>() {
            Ok(bits) if self.declared.len() - self.operand_count < MOST_LOCALS => Ok(Rc::new(Place::new(&bits))),
            _ => Err(site.error("locals can have 64 bits in all")),
        }
    }

    /// The modifiers of the operand `name` that have a bit here.
    fn modifier_bits(
        &self,
        reader: &Reader<'a>,
        site: Site<'a>,
        name: &str,
        resolved: &Resolved,
    ) -> Result<Vec<(Id<Modifier>, u8)>> {
        let mut found = Vec::new();
        for &modifier in &resolved.modifiers {
            let wanted = format!("{name}_{}", reader.codec.modifiers[modifier].name);
            let place = match site.format.field(&*wanted) {
                Some(field) => self.wiring.place(site.format, field.name)?,
                None => None,
            };
            match place.as_deref() {
                Some(Place { width: 1, runs, constant: 0 }) if runs.len() <= 1 => {
                    found.extend(runs.first().map(|run| (modifier, run.position)));
                }
                _ => return Err(site.error(format_args!("`${name}` needs a one-bit field `{wanted}`"))),
            }
        }
        if found.len() > MOST_MODIFIERS {
            return Err(site.error(format_args!("`${name}` can have at most {MOST_MODIFIERS} modifiers")));
        }
        Ok(found)
    }

    /// The bits that decoding requires to have their value.
    pub fn fixed_bits(&self, format: Record<'a>) -> Result<Mask> {
        let (wiring, mut free) = (&self.wiring, self.variable);
        let bit_count = usize::from(wiring.size) * 8;
        let site = Site { format, field: "IgnoredBits" };
        for index in format.ints(site.field)? {
            match usize::try_from(index) {
                Ok(index) if index < bit_count => free |= Mask::bit(wiring.position(index)),
                // A format may be a shorter version of one that ignores this bit.
                Ok(_) => {}
                Err(_) => return Err(site.error(format_args!("there is no bit {index}"))),
            }
        }
        let site = Site { format, field: "IgnoredFields" };
        for name in format.strings(site.field)? {
            let place = wiring.place(format, name)?;
            free |= Mask::from(&*place.ok_or_else(|| site.error(format_args!("there is no field `{name}`")))?);
        }
        let open = wiring.unassigned & !free;
        if !open.is_empty() {
            let bits = (0..bit_count).filter(|&index| open.has(wiring.position(index)));
            let bits = bits.map(|index| index.to_string()).collect::<Vec<_>>().join(", ");
            let site = Site { format, field: "Inst" };
            return Err(site.error(format_args!("these bits are neither assigned nor in `IgnoredBits`: {bits}")));
        }
        Ok(Mask::bytes(wiring.size) & !free)
    }
}
