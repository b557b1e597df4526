//! What a record's body and the `let`s around it do to its fields.

use crate::Location;
use crate::eval::error::Failed;
use crate::eval::{Eval, Evaluator};
use crate::store::{Check, FieldDecl, Op, RecordBuilder, Sym, Ty, TyKind, Val};
use crate::syntax::ast::{self, Assignment, BodyItem, Declaration, LetMode};

/// An evaluated `let`.
pub struct Let {
    mode: LetMode,
    name: Sym,
    at: Location,
    /// The bits to set, lowest first; none for the whole field.
    bits: Vec<u64>,
    value: Val,
    value_at: Location,
}

impl Evaluator {
    pub fn body_item(&mut self, item: &BodyItem) -> Eval<()> {
        match item {
            BodyItem::Field(declaration) => self.declare_field(declaration),
            BodyItem::Let(assignment) => {
                let name = self.intern(assignment.name.text);
                // If there is no such field, that is the error to give, whatever the value.
                let Some(ty) = self.own_field_type(name) else {
                    return self
                        .with_builder(|this, builder| Err(this.unknown_field(builder, name, assignment.name.at)));
                };
                let assignment = self.assignment(assignment, ty)?;
                self.with_builder(|this, builder| this.set_field(builder, &assignment))
            }
            BodyItem::Defvar(defvar) => self.defvar(defvar),
            BodyItem::Check(check) => {
                let check = self.check(check)?;
                self.with_builder(|_, builder| {
                    builder.checks.push(check);
                    Ok(())
                })
            }
        }
    }

    pub fn check(&mut self, check: &ast::Check) -> Eval<Check> {
        let condition = check.condition.as_ref().map(|condition| self.expr(condition, Ty::UNSET)).transpose()?;
        Ok(Check { at: check.at, condition, message: self.expr(&check.message, Ty::UNSET)? })
    }

    /// Declares a field. One that exists keeps its type and position, and loses its value.
    fn declare_field(&mut self, declaration: &Declaration) -> Eval<()> {
        let (ty, name, at) = (self.ty(&declaration.ty)?, self.declared_name(declaration.name)?, declaration.name.at);
        if self.is_local_here(name) {
            return Err(self.fail_at(at, format_args!("`{}` is already a variable here", declaration.name.text)));
        }
        self.with_builder(|this, builder| {
            let index = this.store.layouts.get(builder.layout).find(name).unwrap_or_else(|| {
                builder.layout = this
                    .store
                    .layouts
                    .extend(builder.layout, FieldDecl { name, ty, nonconcrete: declaration.nonconcrete });
                builder.values.push(Val::UNSET);
                builder.values.len() - 1
            });
            builder.values[index] = this.fit_field(Val::UNSET, builder.layout, index)?;
            if declaration.value.is_none() {
                builder.assignments = this.store.origins.set(builder.assignments, name, at);
            }
            Ok(())
        })?;
        let Some(expr) = &declaration.value else { return Ok(()) };
        let assignment =
            Let { mode: LetMode::Replace, name, at, bits: Vec::new(), value: self.expr(expr, ty)?, value_at: expr.at };
        self.with_builder(|this, builder| this.set_field(builder, &assignment))
    }

    /// Evaluates a `let` of a field whose type, if known, is `ty`.
    pub fn assignment(&mut self, Assignment { mode, name, ranges, value }: &Assignment, ty: Ty) -> Eval<Let> {
        let bits = if ranges.is_empty() { Vec::new() } else { self.bit_numbers(ranges)? };
        Ok(Let {
            mode: *mode,
            name: self.intern(name.text),
            at: name.at,
            bits,
            value: self.expr(value, ty)?,
            value_at: value.at,
        })
    }

    pub fn apply_lets(&mut self, builder: &mut RecordBuilder) -> Eval<()> {
        let lets = std::mem::take(&mut self.lets);
        let result = lets.iter().try_for_each(|assignment| self.set_field(builder, assignment));
        self.lets = lets;
        result.map_err(|failed| self.place_at_record(failed, builder.backtrace))
    }

    fn set_field(&mut self, builder: &mut RecordBuilder, assignment: &Let) -> Eval<()> {
        let Let { name, at, value, .. } = *assignment;
        let Some(index) = self.store.layouts.get(builder.layout).find(name) else {
            return Err(self.unknown_field(builder, name, at));
        };
        let value = self
            .combine(
                assignment.mode,
                builder.values[index],
                value,
                self.store.layouts.get(builder.layout).fields[index],
            )
            .map_err(|failed| self.place(failed, assignment.value_at))?;
        builder.values[index] = if !assignment.bits.is_empty() {
            self.set_bits(builder.values[index], assignment)?
        } else if self.store.nodes.is(value, Op::Var) && self.store.nodes.get(value).a.sym() == name {
            return Err(self.fail_at(at, format!("`{}` cannot be set to itself", self.store.text(name))));
        } else {
            self.fit_field(value, builder.layout, index).map_err(|failed| self.place(failed, assignment.value_at))?
        };
        builder.assignments = self.store.origins.set(builder.assignments, name, at);
        Ok(())
    }

    /// What a `let` of `new` gives a field that holds `old`.
    fn combine(&mut self, mode: LetMode, old: Val, new: Val, field: FieldDecl) -> Eval<Val> {
        if mode == LetMode::Replace || old.is_unset() {
            return Ok(new);
        }
        let op = match self.store.types.kind(field.ty) {
            TyKind::List(_) => Op::ListConcat,
            TyKind::String => Op::StrConcat,
            TyKind::Dag => Op::Con,
            _ => {
                let (name, ty) = (self.store.text(field.name), self.store.show_type(field.ty));
                let message = format!("only a list, string or dag can be added to, and `{name}` has type `{ty}`");
                return Err(self.fail(message));
            }
        };
        let Some(new) = self.coerce(new, field.ty).filter(|new| !new.is_unset()) else {
            let (ty, found) = (self.store.show_type(field.ty), self.describe(new));
            return Err(self.fail(format!("expected `{ty}`, found {found}")));
        };
        let [left, right] = if mode == LetMode::Append { [old, new] } else { [new, old] };
        self.fold_here(op, field.ty, [left, right, Val::UNSET])
    }

    #[cold]
    fn unknown_field(&mut self, builder: &RecordBuilder, name: Sym, at: Location) -> Failed {
        let help = self.suggestion(name, self.store.layouts.get(builder.layout).fields.iter().map(|field| field.name));
        let failed = self
            .fail_at(at, format!("`{}` has no field `{}`", self.store.show_name(builder.name), self.store.text(name)));
        self.help(failed, help.or_else(|| Some("`let` changes a field; a new one is declared with its type".into())))
    }

    /// `old` with the bits of `assignment` replaced.
    fn set_bits(&mut self, old: Val, assignment: &Let) -> Eval<Val> {
        let (ty, name) = (self.type_of(old), assignment.name);
        let TyKind::Bits(width) = self.store.types.kind(ty) else {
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
