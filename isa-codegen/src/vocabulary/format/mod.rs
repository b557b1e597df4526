//! Turns a format into a shape: its operands, fixed bits, rules and syntax in one profile.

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

use super::{Result, bounded, is_word, label, mask::Mask, owned, reader::Reader, types::Resolved};
use crate::model::{Access, Bits, Expr, Id, MAX_SIZE, Operand, Place, Register, Rule, Shape};
use operands::Operands;
pub(super) use scope::Memory;
use scope::Scope;

/// A form's rank is its number of fixed bits, less this many for each step of priority.
pub(super) const RANKS_PER_PRIORITY: i32 = 256;

/// A format in one profile.
#[derive(Clone, PartialEq)]
pub(super) struct Encoding {
    pub shape: Id<Shape>,
    /// The bits of an instruction with opcode 0 and no operands.
    pub template: Bits,
    pub opcode: Rc<Place>,
    pub rank: Option<i32>,
}

/// The field of a format that is being read.
#[derive(Clone, Copy)]
struct Site<'a> {
    format: Record<'a>,
    field: &'static str,
}

/// Implicit registers, and the conditions of those that have one.
type Conditional = (Vec<Id<Register>>, Vec<(Id<Register>, Id<Expr>)>);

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
                has_default: declared.resolved.default.is_some(),
            });
        }
        (shape.uses, shape.use_conditions) = scope.implicit("Uses")?;
        (shape.defs, shape.def_conditions) = scope.implicit("Defs")?;
        shape.rules = scope.rules()?;
        shape.syntax = Some(scope.whole_syntax(&shape.operands)?);

        // Forms of one priority never overlap, so the order among them only has to be quick: the commonest first.
        let priority: i32 = bounded(format, "Priority", -1000..=1000)?;
        let rank = format.bit("Decodable")?.then_some(fixed.len() as i32 - priority * RANKS_PER_PRIORITY);
        let template = (Mask::from(&operands.template) & !Mask::LOCALS).into();
        Ok(Some(Encoding { shape: self.bank.shapes.intern(shape), template, opcode: operands.opcode, rank }))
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

impl<'a> Scope<'a, '_> {
    /// When an operand is accessed, given its type in `ins` or in `outs`.
    fn access(&mut self, listed: Option<&Resolved<'a>>) -> Result<Access> {
        let Some(listed) = listed else { return Ok(Access::Never) };
        let Some(when) = listed.accessed_if else { return Ok(Access::Always) };
        let when = self.dag_expr(when)?;
        Ok(match self.reader.bank.constant(when) {
            Some(0) => Access::Never,
            Some(_) => Access::Always,
            None => Access::When(when),
        })
    }

    /// The registers in `Uses` or `Defs`.
    fn implicit(&mut self, field: &'static str) -> Result<Conditional> {
        self.site.field = field;
        let mut found: Vec<(Id<Register>, Id<Expr>)> = Vec::new();
        let always = self.reader.bank.number(1);
        let mut pending: Vec<_> =
            self.site.format.records(field)?.into_iter().rev().map(|record| (record, always)).collect();
        while let Some((record, when)) = pending.pop() {
            self.spend(1)?;
            if self.reader.bank.constant(when) == Some(0) {
                continue;
            } else if record.is_a("RegistersIf") {
                let yes = self.dag_expr(record.dag("When")?)?;
                for (list, branch) in [("No", self.reader.bank.not(yes)), ("Yes", yes)] {
                    let when = self.reader.bank.and(when, branch);
                    pending.extend(record.records(list)?.into_iter().rev().map(|record| (record, when)));
                }
                continue;
            }
            let register = self.reader.machine.id(record);
            match found.iter_mut().find(|(known, _)| *known == register) {
                Some((_, earlier)) => *earlier = self.reader.bank.or(*earlier, when),
                None => found.push((register, when)),
            }
        }
        let registers = found.iter().map(|&(register, _)| register).collect();
        found.retain(|&(_, when)| self.reader.bank.constant(when).is_none());
        found.iter().try_for_each(|&(_, when)| self.weigh(when).map(drop))?;
        Ok((registers, found))
    }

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
