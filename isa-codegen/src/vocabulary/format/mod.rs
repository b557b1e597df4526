//! Turns a format into a shape: its operands, fixed bits, rules and syntax in one profile.

mod effects;
mod exprs;
mod operands;
mod places;
mod questions;
mod recall;
mod scope;
mod slots;
mod syntax;

use std::{fmt::Display, rc::Rc};

use isa_dsl::{Diagnostic, Record};

use super::{Result, bounded, is_word, label, mask::Mask, owned, reader::Reader};
use crate::model::{Bits, Id, MAX_SIZE, Operand, Place, Rule, Shape};
use operands::Operands;
pub(super) use scope::Memory;
use scope::Scope;

/// A format in one profile.
#[derive(Clone, PartialEq)]
pub(super) struct Encoding {
    pub shape: Id<Shape>,
    /// The bits of an instruction with opcode 0 and no operands.
    pub template: Bits,
    pub opcode: Rc<Place>,
    pub rank: Option<i32>,
    /// Whether the shape has the instruction's loads and stores already.
    pub has_accesses: bool,
}

/// The field of a format that is being read.
#[derive(Clone, Copy)]
struct Site<'a> {
    format: Record<'a>,
    field: &'static str,
}

impl Site<'_> {
    fn error(self, message: impl Display) -> Diagnostic {
        let Self { format, field } = self;
        let error = format.error(format!("in `{field}` of the format `{}`: {message}", label(format)));
        match format.field_location(field) {
            Some(location) => error.with_related(format.owner().error_at(location, "the field is set here")),
            None => error,
        }
    }
}

impl<'a> Reader<'a> {
    /// What `format` is in the profile, or `None` if one of its operands can have no value there.
    pub(super) fn encoding(&mut self, format: Record<'a>) -> Result<Option<Encoding>> {
        let mut operands = Operands::read(self, format)?;
        let site = Site { format, field: "InOperandList" };
        if !slots::give_types(self, site, &mut operands)? {
            return Ok(None);
        }
        let fixed = operands.fixed_bits(format)?;
        let (suffix, accepted_suffixes) = suffixes(format)?;
        let mut shape = Shape {
            name: format.string("FormatName")?.to_owned(),
            size: operands.wiring.size,
            fixed: fixed.into(),
            locals: operands.template.part(MAX_SIZE / 8),
            suffix,
            accepted_suffixes,
            origin: self.machine.format_origins[&format],
            ..Shape::default()
        };
        let mut scope = Scope::new(self, site, &operands);
        for declared in operands.proper() {
            shape.operands.push(Operand {
                slot: declared.slot.expect("every operand has a type by now"),
                modifiers: declared.modifiers.clone(),
                read: scope.access(declared.as_input.as_deref())?,
                written: scope.access(declared.as_output.as_deref())?,
                read_count: scope.accessed_count(declared.as_input.as_deref())?,
                written_count: scope.accessed_count(declared.as_output.as_deref())?,
                extent: None,
                has_default: declared.resolved.default.is_some(),
            });
        }
        scope.effects(&mut shape)?;
        shape.rules = scope.rules()?;
        shape.syntax = Some(scope.whole_syntax(&shape.operands)?);

        let priority: i32 = bounded(format, "Priority", -1000..=1000)?;
        let rank = format.bit("Decodable")?.then_some(-priority);
        let template = (Mask::from(&operands.template) & !Mask::LOCALS).into();
        let (shape, has_accesses) = (self.bank.shapes.intern(shape), !format.list("Accesses")?.is_empty());
        Ok(Some(Encoding { shape, template, opcode: operands.opcode, rank, has_accesses }))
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

impl Scope<'_, '_> {
    /// The rules that an instruction of the format can break.
    fn rules(&mut self) -> Result<Vec<Rule>> {
        self.site.field = "Rules";
        let mut rules = Vec::new();
        for rule in self.site.format.records("Rules")? {
            let holds = self.dag_expr(rule.dag("Holds")?);
            let holds = holds.map_err(|error| error.with_related(rule.error("in this rule")))?;
            if self.reader.bank.constant(holds).is_none_or(|known| known == 0) {
                rules.push(Rule { holds, message: rule.string("Message")?.to_owned() });
            }
        }
        Ok(rules)
    }
}
