//! Building a record: its parents, its fields and the `let`s around it.

use super::fault::Stop;
use super::fold::Subject;
use super::resolve::Pass;
use super::template::Owner;
use super::{Building, Eval, Evaluator};
use crate::Location;
use crate::store::{Check, ClassId, Draft, FieldDecl, History, LayoutId, Op, Shape, Sym, Ty, Val};
use crate::syntax::ast::{self, Assignment, BodyItem, Declaration, Parent};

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
    /// The record being built.
    #[inline(always)]
    pub(super) fn draft(&self) -> Option<&Draft> {
        match self.building {
            Building::Nothing => None,
            Building::Def => Some(&self.def),
            Building::Class(class) => Some(&self.store.class(class).body),
        }
    }

    /// Lends out the record being built. A class stays in its place meanwhile, since its body can use the class itself.
    #[inline]
    fn change_draft(&mut self, change: impl FnOnce(&mut Self, &mut Draft) -> Eval<()>) -> Eval<()> {
        let mut draft = Draft::new(Val::UNSET);
        self.swap_draft(&mut draft);
        let result = change(self, &mut draft);
        self.swap_draft(&mut draft);
        result
    }

    fn swap_draft(&mut self, other: &mut Draft) {
        match self.building {
            Building::Class(class) => std::mem::swap(&mut self.store.class_mut(class).body, other),
            _ => std::mem::swap(&mut self.def, other),
        }
    }

    /// Reads the parents and body of `record`, with the enclosing `let`s between them.
    pub(super) fn build(
        &mut self,
        record: Building,
        parameters: &[Declaration],
        parents: &[Parent],
        body: &[BodyItem],
    ) -> Eval<()> {
        self.building = record;
        let result = self.in_block(|this| {
            this.scopes.marks.record = this.scopes.len();
            if let Building::Class(class) = record {
                this.declare_parameters(Owner::Class(class), parameters)?;
            }
            for parent in parents {
                this.add_written_parent(parent).map_err(|stop| this.place(stop, parent.name.at))?;
            }
            if !this.lets.is_empty() {
                this.change_draft(Self::apply_lets)?;
            }
            body.iter().try_for_each(|item| this.body_item(item))
        });
        self.building = Building::Nothing;
        result
    }

    fn add_written_parent(&mut self, parent: &Parent) -> Eval<()> {
        let (class, arguments) = (self.class_named(parent.name, "the class")?, self.items.len());
        self.push_arguments(Owner::Class(class), parent, true)?;
        let name = match self.building {
            Building::Class(own) => {
                self.add_ancestors(own, class)?;
                self.find_local(Sym::NAME).unwrap_or(Val::UNSET)
            }
            _ => self.def.name,
        };
        self.change_draft(|this, draft| this.add_parent(draft, class, arguments, name))
    }

    /// Notes that `parent` and all above it are now above `class`.
    fn add_ancestors(&mut self, class: ClassId, parent: ClassId) -> Eval<()> {
        if class == parent || self.store.class(parent).has_ancestor(class) {
            return Err(self.fail(format!("`{}` cannot derive from itself", self.store.class_name(class))));
        }
        let gained = [&self.store.class(parent).ancestors[..], &[parent]].concat();
        let paths = self.store.class(parent).superclass_count + 1;
        // A class that was declared earlier may have classes below it already.
        let affected = if self.store.class(class).has_children {
            0..self.store.classes.len() as u32
        } else {
            class.0..class.0 + 1
        };
        for index in affected {
            self.give_ancestors(ClassId(index), class, &gained, paths)?;
        }
        self.store.class_mut(parent).has_children = true;
        self.check_memory()
    }

    fn give_ancestors(&mut self, class: ClassId, through: ClassId, gained: &[ClassId], paths: usize) -> Eval<()> {
        if class != through && !self.store.class(class).has_ancestor(through) {
            return Ok(());
        }
        self.draft_bytes += size_of_val(gained);
        let class = self.store.class_mut(class);
        class.ancestors.extend_from_slice(gained);
        class.ancestors.sort();
        class.ancestors.dedup();
        class.superclass_count += paths;
        let count = class.superclass_count;
        self.check_size(count)
    }

    /// Derives `draft` from `class`, with the arguments gathered since `arguments`, which it takes.
    pub(super) fn add_parent(&mut self, draft: &mut Draft, class: ClassId, arguments: usize, name: Val) -> Eval<()> {
        if self.store.derives(self.store.parents_type(draft.parents), class) {
            return Err(self.fail(format!(
                "`{}` already derives from `{}`",
                self.store.show_name(draft.name),
                self.store.class_name(class)
            )));
        }
        let bindings = self.bindings.len();
        let template = &self.store.class(class).template;
        let needs = template.needs;
        self.bind(template.name_variable, name);
        self.take_arguments(Owner::Class(class), arguments, Self::bind);
        let pass = self.binding_pass(bindings, needs, Subject::Draft);
        self.inherit(draft, class, &pass)?;
        self.bindings.truncate(bindings);
        self.check_memory()
    }

    /// Gives `draft` the fields and checks of `class`, whose arguments `pass` holds.
    pub(super) fn inherit(&mut self, draft: &mut Draft, class: ClassId, pass: &Pass) -> Eval<()> {
        let body = &self.store.classes[class.0 as usize].body;
        let (layout, count) = (body.layout, body.values.len());
        draft.history = self.store.origins.inherit(draft.history, layout, body.history);
        if !body.checks.is_empty() {
            draft.checks.extend_from_slice(&body.checks);
        }
        if draft.values.is_empty() {
            draft.values.clone_from(&body.values);
            draft.layout = self.store.layouts.share(layout);
        } else if count != 0 {
            let (merge, own_count) = (self.store.layouts.merge(draft.layout, layout), draft.values.len());
            draft.layout = merge.layout;
            draft.values.reserve_exact(self.store.layouts.get(merge.layout).fields.len() - own_count);
            for index in 0..count {
                let (target, value) =
                    (self.store.layouts.target(merge.targets + index), self.store.class(class).body.values[index]);
                if target < own_count {
                    draft.values[target] = self
                        .fit_field(value, draft.layout, target)
                        .map_err(|stop| self.note_field(stop, draft.layout, draft.history, target))?;
                } else {
                    draft.values.push(value);
                }
            }
        }
        draft.parents = self.store.add_parent(draft.parents, class);
        self.substitute(draft, pass)
    }

    /// Runs `pass` over everything in `draft`.
    pub(super) fn substitute(&mut self, draft: &mut Draft, pass: &Pass) -> Eval<()> {
        draft.name = self.resolve(draft.name, pass)?;
        let (values, mut index) = (&mut draft.values[..], 0);
        while index < values.len() {
            let value = values[index];
            if value.is_open() {
                match self.resolve_field(value, draft.layout, index, pass) {
                    Ok(resolved) => values[index] = resolved,
                    Err(stop) => return Err(self.note_field(stop, draft.layout, draft.history, index)),
                }
            }
            index += 1;
        }
        for check in &mut draft.checks {
            *check = self.resolve_check(*check, pass)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn resolve_field(&mut self, value: Val, layout: LayoutId, index: usize, pass: &Pass) -> Eval<Val> {
        match self.resolve(value, pass) {
            Ok(resolved) if resolved != value => self.fit_field(resolved, layout, index),
            result => result,
        }
    }

    pub(super) fn resolve_check(&mut self, check: Check, pass: &Pass) -> Eval<Check> {
        let mut resolve =
            |value| self.resolve(value, pass).map_err(|stop| self.note(stop, check.at, "in this statement"));
        Ok(Check {
            condition: check.condition.map(&mut resolve).transpose()?,
            message: resolve(check.message)?,
            ..check
        })
    }

    #[inline]
    fn fit_field(&mut self, value: Val, layout: LayoutId, index: usize) -> Eval<Val> {
        let field = self.store.layouts.get(layout).fields[index];
        match self.fit(value, field.ty) {
            Some(value) => Ok(value),
            None => Err(self.misfit(field, value)),
        }
    }

    #[cold]
    fn misfit(&mut self, field: FieldDecl, value: Val) -> Stop {
        let (name, ty) = (self.store.text(field.name), self.store.show_type(field.ty));
        self.fail(format!("the field `{name}` has type `{ty}`, and cannot hold {}", self.describe(value)))
    }

    #[cold]
    pub(super) fn note_field(&mut self, stop: Stop, layout: LayoutId, history: History, index: usize) -> Stop {
        let name = self.store.layouts.get(layout).fields[index].name;
        match self.store.field_location(history, name) {
            Some(at) => self.note(stop, at, format!("in the field `{}`, set here", self.store.text(name))),
            None => stop,
        }
    }

    fn body_item(&mut self, item: &BodyItem) -> Eval<()> {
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
