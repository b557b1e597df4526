//! Finds the operands and locals of a format, and which bits vary.

use std::rc::Rc;

use isa_dsl::Record;

use super::{
    layout::{FormatLayout, OPCODE_FIELD},
    site::Site,
};
use crate::model::{Id, Meaning, Modifier, Place, Slot};
use crate::read::vocabulary::{
    context::Context,
    dags::quoted,
    types::{Resolved, Types},
};
use crate::read::{
    Result,
    builder::{BitSet, ShapeBuilder},
};

const MOST_OPERANDS: usize = 32;
const MOST_LOCALS: usize = 64;
const MOST_MODIFIERS: usize = 4;

/// An operand or a local, as the format declares it.
pub(crate) struct Declared<'a> {
    pub name: &'a str,
    pub kind: Record<'a>,
    pub resolved: Rc<Resolved<'a>>,
    pub place: Rc<Place>,
    mask: BitSet,
    /// Its modifiers that have a bit here, with the positions of those bits.
    pub modifiers: Vec<(Id<Modifier>, u8)>,
    /// Its type in `ins`.
    pub as_input: Option<Rc<Resolved<'a>>>,
    /// Its type in `outs`.
    pub as_output: Option<Rc<Resolved<'a>>>,
    /// Set once its type is known. Selected types come after the others.
    pub slot: Option<Id<Slot>>,
}

/// What a name that may be an operand or a local stands for.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Undeclared,
    /// Its type is selected, and not known yet.
    Pending,
    Slot(Id<Slot>),
}

/// A list that declares names.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Outputs,
    Inputs,
    Locals,
}

/// The operands and locals of a format in one profile.
pub(crate) struct Operands<'a> {
    layout: Rc<FormatLayout<'a>>,
    pub opcode: Rc<Place>,
    opcode_mask: BitSet,
    /// The operands, then the locals.
    pub declared: Vec<Declared<'a>>,
    operand_count: usize,
    pub bits: ShapeBuilder,
    /// Whether they are those of an alias, and so have no fields.
    pub is_alias: bool,
}

impl<'a> Operands<'a> {
    /// A format before it has operands.
    pub fn new(layout: Rc<FormatLayout<'a>>, format: Record<'a>) -> Result<Self> {
        let opcode = layout.place(format, OPCODE_FIELD)?.unwrap_or_default();
        let (opcode_mask, bits) = (BitSet::from(&*opcode), ShapeBuilder::new(layout.order, layout.ones));
        let is_alias = format.is_a("PseudoInst");
        Ok(Self { layout, opcode, opcode_mask, declared: Vec::new(), operand_count: 0, bits, is_alias })
    }

    pub fn read(types: &mut Types<'a>, layout: Rc<FormatLayout<'a>>, format: Record<'a>) -> Result<Self> {
        let mut operands = Self::new(layout, format)?;
        operands.declare(types, Site { format, field: "OutOperandList" }, List::Outputs)?;
        operands.declare(types, Site { format, field: "InOperandList" }, List::Inputs)?;
        operands.declare_locals(types, format)?;
        Ok(operands)
    }

    pub fn declare_locals(&mut self, types: &mut Types<'a>, format: Record<'a>) -> Result<()> {
        self.declare(types, Site { format, field: "Locals" }, List::Locals)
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

    pub fn named(&self, name: &str) -> Binding {
        self.position(name)
            .map_or(Binding::Undeclared, |at| self.declared[at].slot.map_or(Binding::Pending, Binding::Slot))
    }

    /// The first operand or local that takes the bit at `position`.
    pub fn owner(&self, position: u8) -> Option<&'a str> {
        let bit = BitSet::bit(position);
        self.declared.iter().find(|declared| declared.mask.meets(bit)).map(|declared| declared.name)
    }

    /// The field or local `name`, with the bits that do not vary here as constants.
    pub fn place(&self, name: &'a str, site: Site<'a>) -> Result<Place> {
        if let Some(index) = self.position(name) {
            return Ok(Place::clone(&self.declared[index].place));
        }
        let whole = self.layout.place(site.format, name)?;
        let whole =
            whole.ok_or_else(|| site.error(format_args!("there is no field, operand or local called `{name}`")))?;
        if name == OPCODE_FIELD || BitSet::from(&*whole).meets(self.opcode_mask) {
            return Err(site.error("instructions share a format, so it cannot depend on `op`"));
        }
        Ok(self.bits.fold_constants(&whole))
    }

    fn declare(&mut self, types: &mut Types<'a>, site: Site<'a>, list: List) -> Result<()> {
        for (value, name) in site.format.dag(site.field)?.args() {
            let (Some(kind), Some(name)) = (types.cx.machine.as_type(value), name) else {
                return Err(site.error(format_args!("{} is not of the form `Type:$name`", quoted(value))));
            };
            let resolved = types.resolve(kind, 0)?;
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
                None => self.add(types.cx, site, list, (kind, name), resolved)?,
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        cx: &Context<'a>,
        site: Site<'a>,
        list: List,
        (kind, name): (Record<'a>, &'a str),
        resolved: Rc<Resolved<'a>>,
    ) -> Result<()> {
        let (place, modifiers) = if list == List::Locals {
            (self.local_place(site, &resolved)?, Vec::new())
        } else {
            self.operand_count += 1;
            (self.operand_place(site, name, &resolved)?, self.modifier_bits(cx, site, name, &resolved)?)
        };
        if self.operand_count > MOST_OPERANDS {
            return Err(site.error(format_args!("a format can have at most {MOST_OPERANDS} operands")));
        }
        let mask = BitSet::from(&*place);
        self.bits.claimed |= modifiers.iter().fold(mask, |mask, &(_, position)| mask | BitSet::bit(position));
        if name == OPCODE_FIELD || self.bits.claimed.meets(self.opcode_mask) {
            return Err(site.error(format_args!("`op` takes the opcode, so `${name}` cannot have its bits")));
        }
        if let Some(code) = resolved.default {
            // A default need not repeat the field's constant bits.
            if code & !(place.stored() | place.constant) != 0 {
                let code = code as i64;
                return Err(site.error(format_args!("the default of `${name}`, {code}, does not fit its field")));
            }
            place.write(&mut self.bits.template, code);
        }
        let [as_input, as_output] =
            [List::Inputs, List::Outputs].map(|own| (own == list).then(|| Rc::clone(&resolved)));
        self.declared.push(Declared { name, kind, resolved, place, mask, modifiers, as_input, as_output, slot: None });
        Ok(())
    }

    fn operand_place(&self, site: Site<'a>, name: &'a str, resolved: &Resolved) -> Result<Rc<Place>> {
        if self.is_alias {
            if resolved.segments().any(|segment| matches!(segment.meaning, Meaning::Literal(_))) {
                return Err(site.error(format_args!("`${name}` cannot be a `Literal` in an alias: use an `Int`")));
            }
            let place = self.bits.alias_operand(resolved.width()).map(Rc::new);
            return place.ok_or_else(|| site.error("the operands of an alias can have 128 bits in all"));
        }
        match self.layout.place(site.format, name)? {
            Some(place) => Ok(place),
            None if resolved.computed.is_some() => Ok(Rc::default()),
            None if resolved.segments().all(|segment| segment.last == 0 || segment.meaning == Meaning::Absent) => {
                Ok(Rc::default())
            }
            None => Err(site.error(format_args!("the operand `${name}` needs a field of that name in `Inst`"))),
        }
    }

    fn local_place(&self, site: Site<'a>, resolved: &Resolved) -> Result<Rc<Place>> {
        let has_room = self.declared.len() - self.operand_count < MOST_LOCALS;
        let place = self.bits.local(resolved.width()).filter(|_| has_room);
        place.map(Rc::new).ok_or_else(|| site.error("locals can have 64 bits in all"))
    }

    /// The modifiers of the operand `name` that have a bit here.
    fn modifier_bits(
        &self,
        cx: &Context<'a>,
        site: Site<'a>,
        name: &str,
        resolved: &Resolved,
    ) -> Result<Vec<(Id<Modifier>, u8)>> {
        let mut found = Vec::new();
        for &modifier in &resolved.modifiers {
            let wanted = format!("{name}_{}", cx.codec.modifiers[modifier].name);
            let place = match site.format.field(&*wanted) {
                Some(field) => self.layout.place(site.format, field.name)?,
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

    /// Reads which bits decoding ignores, and refuses any that nothing accounts for.
    pub fn ignore_bits(&mut self, format: Record<'a>) -> Result<()> {
        let (layout, order, ignored) = (&self.layout, self.layout.order, &mut self.bits.ignored);
        let bit_count = order.size * 8;
        let site = Site { format, field: "IgnoredBits" };
        for index in format.ints(site.field)? {
            match usize::try_from(index) {
                Ok(index) if index < bit_count.into() => *ignored |= BitSet::bit(order.position(index as u8)),
                // A format may be a shorter version of one that ignores this bit.
                Ok(_) => {}
                Err(_) => return Err(site.error(format_args!("there is no bit {index}"))),
            }
        }
        let site = Site { format, field: "IgnoredFields" };
        for name in format.strings(site.field)? {
            let place = layout.place(format, name)?;
            *ignored |= BitSet::from(&*place.ok_or_else(|| site.error(format_args!("there is no field `{name}`")))?);
        }
        let open = order.arrange(layout.inst.unassigned) & self.bits.fixed();
        if !open.is_empty() {
            let bits = (0..bit_count).filter(|&index| open.has(order.position(index)));
            let bits = bits.map(|index| index.to_string()).collect::<Vec<_>>().join(", ");
            let site = Site { format, field: "Inst" };
            return Err(site.error(format_args!("these bits are neither assigned nor in `IgnoredBits`: {bits}")));
        }
        Ok(())
    }
}
