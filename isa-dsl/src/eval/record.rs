//! Building a record: its draft, and what it inherits from its parents.

use super::fault::Stop;
use super::fold::Subject;
use super::pass::Pass;
use super::template::Owner;
use super::{Building, Eval, Evaluator};
use crate::store::{Check, ClassId, Draft, FieldDecl, History, LayoutId, Sym, Val};
use crate::syntax::ast::{BodyItem, Declaration, Parent};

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
    pub(super) fn change_draft(&mut self, change: impl FnOnce(&mut Self, &mut Draft) -> Eval<()>) -> Eval<()> {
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
    pub(super) fn fit_field(&mut self, value: Val, layout: LayoutId, index: usize) -> Eval<Val> {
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
}
