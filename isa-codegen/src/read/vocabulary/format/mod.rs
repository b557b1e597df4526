//! Turns a format into a shape: its operands, fixed bits, rules and syntax in one profile.

mod alias;
mod dag;
mod hook;
mod layout;
mod operands;
mod site;

use std::rc::Rc;

use isa_dsl::Record;

pub(crate) use self::alias::AliasParts;
use self::dag::Memo;
pub(super) use self::layout::OPCODE_FIELD;
pub(crate) use self::{dag::Scope, hook::Bindings};
use self::{
    layout::Layouts,
    operands::{Declared, Operands},
    site::Site,
};
use super::fields::{bounded, is_word, owned};
use super::{context::Context, types::Types};
use crate::model::{Bank, Bits, Id, Operand, Place, Shape, Type};
use crate::read::{
    Result,
    builder::{BankBuilder, BitSet},
};

/// A format in one profile.
#[derive(Clone, PartialEq)]
pub(crate) struct Encoding {
    pub shape: Id<Shape>,
    /// The bits of an instruction with opcode 0 and no operands.
    pub template: Bits,
    pub opcode: Rc<Place>,
    pub rank: Option<i32>,
    /// Whether the shape has the instruction's loads and stores already.
    pub has_accesses: bool,
}

/// Reads the formats of one bank.
pub(crate) struct Formats<'a> {
    pub cx: &'a Context<'a>,
    pub builder: BankBuilder<'a>,
    types: Types<'a>,
    layouts: Layouts<'a>,
    memo: Memo<'a>,
}

impl<'a> Formats<'a> {
    pub fn new(cx: &'a Context<'a>, bank: Bank) -> Self {
        let builder = BankBuilder::new(bank, &cx.isa.registers);
        Self { cx, builder, types: Types::new(cx), layouts: Layouts::default(), memo: Memo::default() }
    }

    fn scope<'r>(&'r mut self, site: Site<'a>, operands: &'r Operands<'a>) -> Scope<'a, 'r> {
        Scope::new(&mut self.builder, &mut self.types, &mut self.memo, site, operands)
    }

    /// What `format` is in the profile, or `None` if one of its operands can have no value there.
    pub(crate) fn encoding(&mut self, format: Record<'a>) -> Result<Option<Encoding>> {
        if format.is_a("PseudoInst") {
            return Err(format.error("an alias has no bits, so it cannot be the format of an instruction"));
        }
        let mut operands = Operands::read(&mut self.types, self.layouts.of(format, self.cx.codec)?, format)?;
        self.encoding_with(format, &mut operands)
    }

    fn encoding_with(&mut self, format: Record<'a>, operands: &mut Operands<'a>) -> Result<Option<Encoding>> {
        let site = Site { format, field: "InOperandList" };
        if !self.type_operands(site, operands)? {
            return Ok(None);
        }
        operands.ignore_bits(format)?;
        let mut shape = operands.bits.shape(format.string("FormatName")?, self.cx.machine.format_origins[&format]);
        if operands.is_alias {
            shape.fixed = Bits::ZERO;
        }
        shape.opcode_field = operands.opcode.mask();
        (shape.suffix, shape.accepted_suffixes) = suffixes(format)?;
        let mut scope = self.scope(site, operands);
        for declared in operands.proper() {
            shape.operands.push(Operand {
                modifiers: declared.modifiers.clone(),
                read: scope.access(declared.as_input.as_deref())?,
                written: scope.access(declared.as_output.as_deref())?,
                read_count: scope.accessed_count(declared.as_input.as_deref())?,
                written_count: scope.accessed_count(declared.as_output.as_deref())?,
                has_default: declared.resolved.default.is_some(),
                ..Operand::new(declared.slot.expect("every operand has a type by now"))
            });
        }
        scope.effects(&mut shape)?;
        shape.rules = scope.rules()?;
        shape.syntax = Some(scope.whole_syntax(&shape.operands)?);

        let priority: i32 = bounded(format, "Priority", -1000..=1000)?;
        let rank = format.bit("Decodable")?.then_some(-priority);
        let template = (BitSet::from(&operands.bits.template) & !BitSet::LOCALS).into();
        let (shape, has_accesses) = (self.builder.bank.shapes.intern(shape), !format.list("Accesses")?.is_empty());
        Ok(Some(Encoding { shape, template, opcode: Rc::clone(&operands.opcode), rank, has_accesses }))
    }

    /// Types every operand and local. False if an operand has no valid code.
    fn type_operands(&mut self, site: Site<'a>, operands: &mut Operands<'a>) -> Result<bool> {
        // What selects a type may ask about the operands whose types are static.
        for selected in [false, true] {
            let (mut scope, mut made) = (self.scope(site, operands), Vec::new());
            for (index, declared) in operands.declared.iter().enumerate() {
                if declared.resolved.selector.is_some() == selected {
                    let place = scope.builder.bank.places.intern(Place::clone(&declared.place));
                    made.push((index, scope.slot(declared.name, declared.kind, &declared.resolved, place)?));
                }
            }
            for (index, slot) in made {
                operands.declared[index].slot = Some(self.builder.bank.slots.intern(slot));
            }
        }
        let bank = &self.builder.bank;
        let has_codes = |&kind: &Id<Type>| !bank.types[kind].segments.is_empty();
        let typing = |declared: &Declared| declared.slot.map_or(&[][..], |slot| bank.slots[slot].typing.types());
        if !operands.proper().iter().all(|declared| typing(declared).iter().any(has_codes)) {
            return Ok(false);
        }
        for declared @ Declared { name, resolved, place, .. } in &operands.declared {
            let Some(code) = resolved.default.filter(|_| resolved.computed.is_none()) else { continue };
            if typing(declared).iter().all(|&kind| bank.types[kind].segment_of(code | place.constant).is_none()) {
                return Err(site.error(format_args!("the default of `${name}`, {code}, is not a code of its type")));
            }
        }
        Ok(true)
    }
}

/// The printed suffix, and the accepted ones, which include it.
fn suffixes(format: Record) -> Result<(String, Vec<String>)> {
    let (printed, mut accepted) = (format.string("Suffix")?, format.strings("AcceptedSuffixes")?);
    if !accepted.contains(&printed) {
        accepted.push(printed);
    }
    match accepted.iter().find(|text| !is_word(text)) {
        Some(text) => Err(format.error(format!("{text:?} cannot be a suffix: use letters, digits, `_` and `.`"))),
        None => Ok((printed.to_owned(), owned(&accepted))),
    }
}
