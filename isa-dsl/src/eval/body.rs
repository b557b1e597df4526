//! What a record's body and the `let`s around it do to its fields.

use super::fault::Stop;
use super::{Eval, Evaluator};
use crate::Location;
use crate::store::{Check, Draft, FieldDecl, Op, Shape, Sym, Ty, Val};
use crate::syntax::ast::{self, Assignment, BodyItem, Declaration};

/// An evaluated `let`.
pub(super) struct Let {
    name: Sym,
    at: Location,
    /// The bits to set, lowest first; none for the whole field.
    bits: Vec<u64>,
    value: Val,
    value_at: Location,
}

impl Evaluator<'_> {
    pub(super) fn body_item(&mut self, item: &BodyItem) -> Eval<()> {
        match item {
            BodyItem::Field(declaration) => self.declare_field(declaration),
            BodyItem::Let(assignment) => {
                let name = self.intern(assignment.name.text);
                // If there is no such field, that is the error to give, whatever the value.
                let Some(ty) = self.own_field_type(name) else {
                    return self.change_draft(|this, draft| Err(this.unknown_field(draft, name, assignment.name.at)));
                };
                let assignment = self.assignment(assignment, ty)?;
                self.change_draft(|this, draft| this.set_field(draft, &assignment))
            }
            BodyItem::Defvar(defvar) => self.defvar(defvar),
            BodyItem::Check(check) => {
                let check = self.check(check)?;
                self.change_draft(|_, draft| {
                    draft.checks.push(check);
                    Ok(())
                })
            }
        }
    }

    pub(super) fn check(&mut self, check: &ast::Check) -> Eval<Check> {
        let condition = check.condition.as_ref().map(|condition| self.expr(condition, Ty::UNSET)).transpose()?;
        Ok(Check { at: check.at, condition, message: self.expr(&check.message, Ty::UNSET)? })
    }

    /// Declares a field. One that exists keeps its type and position, and loses its value.
    fn declare_field(&mut self, declaration: &Declaration) -> Eval<()> {
        let (ty, name, at) = (self.ty(&declaration.ty)?, self.declared_name(declaration.name)?, declaration.name.at);
        if self.is_local_here(name) {
            return Err(self.fail_at(at, format_args!("`{}` is already a variable here", declaration.name.text)));
        }
        self.change_draft(|this, draft| {
            let index = this.store.layouts.get(draft.layout).find(name).unwrap_or_else(|| {
                draft.layout =
                    this.store.layouts.extend(draft.layout, FieldDecl { name, ty, loose: declaration.loose });
                draft.values.push(Val::UNSET);
                draft.values.len() - 1
            });
            draft.values[index] = this.fit_field(Val::UNSET, draft.layout, index)?;
            if declaration.value.is_none() {
                draft.history = this.store.origins.set(draft.history, name, at);
            }
            Ok(())
        })?;
        let Some(expr) = &declaration.value else { return Ok(()) };
        let assignment = Let { name, at, bits: Vec::new(), value: self.expr(expr, ty)?, value_at: expr.at };
        self.change_draft(|this, draft| this.set_field(draft, &assignment))
    }

    /// Evaluates a `let` of a field whose type, if known, is `ty`.
    pub(super) fn assignment(&mut self, Assignment { name, ranges, value }: &Assignment, ty: Ty) -> Eval<Let> {
        let bits = if ranges.is_empty() { Vec::new() } else { self.bit_numbers(ranges)? };
        Ok(Let { name: self.intern(name.text), at: name.at, bits, value: self.expr(value, ty)?, value_at: value.at })
    }

    pub(super) fn apply_lets(&mut self, draft: &mut Draft) -> Eval<()> {
        let lets = std::mem::take(&mut self.lets);
        let result = lets.iter().try_for_each(|assignment| self.set_field(draft, assignment));
        self.lets = lets;
        result.map_err(|stop| self.place_at_record(stop, draft.trail))
    }

    fn set_field(&mut self, draft: &mut Draft, assignment: &Let) -> Eval<()> {
        let Let { name, at, value, .. } = *assignment;
        let Some(index) = self.store.layouts.get(draft.layout).find(name) else {
            return Err(self.unknown_field(draft, name, at));
        };
        draft.values[index] = if !assignment.bits.is_empty() {
            self.set_bits(draft.values[index], assignment)?
        } else if self.store.nodes.is(value, Op::Var) && self.store.nodes.get(value).a.sym() == name {
            return Err(self.fail_at(at, format!("`{}` cannot be set to itself", self.store.text(name))));
        } else {
            self.fit_field(value, draft.layout, index).map_err(|stop| self.place(stop, assignment.value_at))?
        };
        draft.history = self.store.origins.set(draft.history, name, at);
        Ok(())
    }

    #[cold]
    fn unknown_field(&mut self, draft: &Draft, name: Sym, at: Location) -> Stop {
        let help = self.suggestion(name, self.store.layouts.get(draft.layout).fields.iter().map(|field| field.name));
        let stop = self
            .fail_at(at, format!("`{}` has no field `{}`", self.store.show_name(draft.name), self.store.text(name)));
        self.help(stop, help.or_else(|| Some("`let` changes a field; a new one is declared with its type".into())))
    }

    /// `old` with the bits of `assignment` replaced.
    fn set_bits(&mut self, old: Val, assignment: &Let) -> Eval<Val> {
        let (ty, name) = (self.type_of(old), assignment.name);
        let Shape::Bits(width) = self.store.types.shape(ty) else {
            return Err(self.fail_at(
                assignment.at,
                format!("cannot set bits of `{}`, which is not of a `bits` type", self.store.text(name)),
            ));
        };
        let part = self.store.types.bits(assignment.bits.len() as u32);
        let Some(value) = self.coerce(assignment.value, part) else {
            let message =
                format!("expected `{}`, found {}", self.store.show_type(part), self.describe(assignment.value));
            return Err(self.fail_at(assignment.value_at, message));
        };
        let start = self.items.len();
        self.items.extend_from_slice(self.store.nodes.items(old));
        let mut set = vec![false; width as usize];
        for (index, &number) in assignment.bits.iter().enumerate() {
            if number >= u64::from(width) {
                return Err(self.fail_at(
                    assignment.at,
                    format!("there is no bit {number} in `{}`, which has {width} bits", self.store.text(name)),
                ));
            } else if std::mem::replace(&mut set[number as usize], true) {
                return Err(
                    self.fail_at(assignment.at, format!("bit {number} of `{}` is set twice", self.store.text(name)))
                );
            }
            self.items[start + number as usize] = self.bit_of(value, index as u32);
        }
        self.gather_data(Op::Bits, ty, start)
    }
}
