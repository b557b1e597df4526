//! Building a record: what it inherits from its parents, and then its body.

mod body;
mod finish;
mod template;

pub(super) use self::body::Let;
pub(super) use self::template::TemplateId;
use crate::eval::error::Failed;
use crate::eval::fold::CurrentRecord;
use crate::eval::resolve::Pass;
use crate::eval::{Building, Eval, Evaluator};
use crate::store::{Assignments, Check, ClassId, FieldDecl, LayoutId, RecordBuilder, Sym, Val};
use crate::syntax::ast::{BodyItem, Declaration, Parent};

impl Evaluator {
    /// The record being built.
    #[inline(always)]
    pub fn builder(&self) -> Option<&RecordBuilder> {
        match self.building {
            Building::Nothing => None,
            Building::Def => Some(&self.def),
            Building::Class(class) => Some(&self.store.class(class).body),
        }
    }

    /// Lends out the record being built. A class stays in its place meanwhile, since its body can use the class itself.
    #[inline]
    pub fn with_builder(&mut self, change: impl FnOnce(&mut Self, &mut RecordBuilder) -> Eval<()>) -> Eval<()> {
        let mut builder = RecordBuilder::default();
        self.swap_builder(&mut builder);
        let result = change(self, &mut builder);
        self.swap_builder(&mut builder);
        result
    }

    fn swap_builder(&mut self, other: &mut RecordBuilder) {
        match self.building {
            Building::Class(class) => std::mem::swap(&mut self.store.class_mut(class).body, other),
            _ => std::mem::swap(&mut self.def, other),
        }
    }

    /// Reads the parents and body of a record, with the enclosing `let`s between them.
    pub fn build(
        &mut self,
        kind: Building,
        parameters: &[Declaration],
        parents: &[Parent],
        body: &[BodyItem],
    ) -> Eval<()> {
        self.building = kind;
        let result = self.in_block(|this| {
            this.scopes.marks.record = this.scopes.len();
            if let Building::Class(class) = kind {
                this.declare_parameters(TemplateId::Class(class), parameters)?;
            }
            for parent in parents {
                this.add_written_parent(parent).map_err(|failed| this.place(failed, parent.name.at))?;
            }
            if !this.lets.is_empty() {
                this.with_builder(Self::apply_lets)?;
            }
            body.iter().try_for_each(|item| this.body_item(item))
        });
        self.building = Building::Nothing;
        result
    }

    fn add_written_parent(&mut self, parent: &Parent) -> Eval<()> {
        let (class, arguments) = (self.class_named(parent.name, "the class")?, self.items.len());
        self.push_arguments(TemplateId::Class(class), parent, true)?;
        let name = match self.building {
            Building::Class(own) => {
                self.add_ancestors(own, class)?;
                self.find_local(Sym::NAME).unwrap_or(Val::UNSET)
            }
            _ => self.def.name,
        };
        self.with_builder(|this, builder| this.add_parent(builder, class, arguments, name))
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
        self.unstored_bytes += size_of_val(gained);
        let class = self.store.class_mut(class);
        class.ancestors.extend_from_slice(gained);
        class.ancestors.sort();
        class.ancestors.dedup();
        class.superclass_count += paths;
        let count = class.superclass_count;
        self.check_size(count)
    }

    /// Derives `builder` from `class`, with the arguments gathered since `arguments`, which it takes.
    pub fn add_parent(&mut self, builder: &mut RecordBuilder, class: ClassId, arguments: usize, name: Val) -> Eval<()> {
        if self.store.derives(self.store.parents_type(builder.parents), class) {
            return Err(self.fail(format!(
                "`{}` already derives from `{}`",
                self.store.show_name(builder.name),
                self.store.class_name(class)
            )));
        }
        let bindings = self.bindings.len();
        let template = &self.store.class(class).template;
        let deps = template.deps;
        self.bind(template.name_variable, name);
        self.take_arguments(TemplateId::Class(class), arguments, Self::bind);
        let pass = self.binding_pass(bindings, deps, CurrentRecord::Unfinished);
        self.inherit(builder, class, &pass)?;
        self.bindings.truncate(bindings);
        self.check_memory()
    }

    /// Gives `builder` the fields and checks of `class`, whose arguments `pass` holds.
    pub fn inherit(&mut self, builder: &mut RecordBuilder, class: ClassId, pass: &Pass) -> Eval<()> {
        let body = &self.store.classes[class.0 as usize].body;
        let (layout, count) = (body.layout, body.values.len());
        builder.assignments = self.store.origins.inherit(builder.assignments, layout, body.assignments);
        if !body.checks.is_empty() {
            builder.checks.extend_from_slice(&body.checks);
        }
        if builder.values.is_empty() {
            builder.values.clone_from(&body.values);
            builder.layout = self.store.layouts.share(layout);
        } else if count != 0 {
            let (merge, own_count) = (self.store.layouts.merge(builder.layout, layout), builder.values.len());
            builder.layout = merge.layout;
            builder.values.reserve_exact(self.store.layouts.get(merge.layout).fields.len() - own_count);
            for index in 0..count {
                let (target, value) =
                    (self.store.layouts.target(merge.targets + index), self.store.class(class).body.values[index]);
                if target < own_count {
                    builder.values[target] = self
                        .fit_field(value, builder.layout, target)
                        .map_err(|failed| self.note_field(failed, builder.layout, builder.assignments, target))?;
                } else {
                    builder.values.push(value);
                }
            }
        }
        builder.parents = self.store.add_parent(builder.parents, class);
        self.substitute(builder, pass)
    }

    /// Runs `pass` over everything in `builder`.
    pub fn substitute(&mut self, builder: &mut RecordBuilder, pass: &Pass) -> Eval<()> {
        builder.name = self.resolve(builder.name, pass)?;
        let (values, mut index) = (&mut builder.values[..], 0);
        while index < values.len() {
            let value = values[index];
            if value.is_open() {
                match self.resolve_field(value, builder.layout, index, pass) {
                    Ok(resolved) => values[index] = resolved,
                    Err(failed) => return Err(self.note_field(failed, builder.layout, builder.assignments, index)),
                }
            }
            index += 1;
        }
        for check in &mut builder.checks {
            *check = self.resolve_check(*check, pass)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn resolve_field(&mut self, value: Val, layout: LayoutId, index: usize, pass: &Pass) -> Eval<Val> {
        match self.resolve(value, pass) {
            Ok(resolved) if resolved != value => self.fit_field(resolved, layout, index),
            result => result,
        }
    }

    pub fn resolve_check(&mut self, check: Check, pass: &Pass) -> Eval<Check> {
        let mut resolve =
            |value| self.resolve(value, pass).map_err(|failed| self.note(failed, check.at, "in this statement"));
        Ok(Check {
            condition: check.condition.map(&mut resolve).transpose()?,
            message: resolve(check.message)?,
            ..check
        })
    }

    #[inline]
    pub fn fit_field(&mut self, value: Val, layout: LayoutId, index: usize) -> Eval<Val> {
        let field = self.store.layouts.get(layout).fields[index];
        match self.fit(value, field.ty) {
            Some(value) => Ok(value),
            None => Err(self.field_mismatch(field, value)),
        }
    }

    #[cold]
    fn field_mismatch(&mut self, field: FieldDecl, value: Val) -> Failed {
        let (name, ty) = (self.store.text(field.name), self.store.show_type(field.ty));
        self.fail(format!("the field `{name}` has type `{ty}`, and cannot hold {}", self.describe(value)))
    }

    #[cold]
    pub fn note_field(&mut self, failed: Failed, layout: LayoutId, assignments: Assignments, index: usize) -> Failed {
        let name = self.store.layouts.get(layout).fields[index].name;
        match self.store.field_location(assignments, name) {
            Some(at) => self.note(failed, at, format!("in the field `{}`, set here", self.store.text(name))),
            None => failed,
        }
    }
}
