//! Template arguments: declaring them, giving them, and making anonymous records with them.

use crate::Location;
use crate::eval::error::Failed;
use crate::eval::fold::CurrentRecord;
use crate::eval::{Eval, Evaluator};
use crate::store::{Backtrace, ClassId, Op, Parameter, RecordBuilder, Sym, Template, Val};
use crate::syntax::ast::{Argument, Declaration, Name, Parent};

/// A class or a multiclass.
#[derive(Clone, Copy)]
pub enum TemplateId {
    Class(ClassId),
    Multiclass(usize),
}

impl Evaluator {
    #[inline(always)]
    pub fn template(&self, owner: TemplateId) -> &Template {
        match owner {
            TemplateId::Class(class) => &self.store.class(class).template,
            TemplateId::Multiclass(index) => &self.multiclasses[index].template,
        }
    }

    fn parameters_mut(&mut self, owner: TemplateId) -> &mut Vec<Parameter> {
        match owner {
            TemplateId::Class(class) => &mut self.store.class_mut(class).template.parameters,
            TemplateId::Multiclass(index) => &mut self.multiclasses[index].template.parameters,
        }
    }

    /// A template with no arguments yet. `separator` stands between its name and theirs.
    pub fn new_template(&mut self, name: Name, separator: &str, deps: u32) -> Template {
        let name_variable = self.intern(&[name.text, separator, "NAME"].concat());
        Template { name: self.intern(name.text), at: name.at, parameters: Vec::new(), name_variable, deps }
    }

    /// The name of a new field or template argument.
    pub fn declared_name(&mut self, name: Name) -> Eval<Sym> {
        match self.intern(name.text) {
            Sym::NAME => Err(self.fail_at(name.at, "`NAME` is reserved for the name of the record")),
            sym => Ok(sym),
        }
    }

    pub fn declare_parameters(&mut self, owner: TemplateId, declarations: &[Declaration]) -> Eval<()> {
        let prefix = self.store.text(self.template(owner).name_variable).trim_end_matches("NAME").to_owned();
        let prefix = self.intern(&prefix);
        for declaration in declarations {
            let (ty, name, at) =
                (self.ty(&declaration.ty)?, self.declared_name(declaration.name)?, declaration.name.at);
            if self.template(owner).parameters.iter().any(|parameter| parameter.name == name) {
                return Err(self.fail_at(at, format_args!("there is already an argument `{}`", declaration.name.text)));
            }
            let value = declaration.value.as_ref().map_or(Ok(Val::UNSET), |expr| self.expr(expr, ty))?;
            let Some(default) = self.fit(value, ty) else {
                return Err(self.fail_at(
                    declaration.value.as_ref().map_or(at, |expr| expr.at),
                    format!("expected `{}`, found {}", self.store.show_type(ty), self.describe(value)),
                ));
            };
            let (variable, required) = (
                self.store.strings.concat(&[prefix, name].map(Val::string)),
                value.is_unset() || !self.is_wholly_set(default),
            );
            self.parameters_mut(owner).push(Parameter { name, variable, ty, default, required, at });
        }
        Ok(())
    }

    /// Gathers the key and value of each argument that `parent` gives, as [`Op::Instance`] holds them.
    ///
    /// Unless `converted`, each is passed as written, whatever its parameter's type.
    pub fn push_arguments(&mut self, owner: TemplateId, parent: &Parent, converted: bool) -> Eval<()> {
        let (start, mut positional) = (self.items.len(), 0);
        for argument in parent.arguments {
            let (key, parameter) = match argument.name {
                Some(name) => self.named_parameter(owner, name, positional, start)?,
                None => {
                    let in_order = self.items.len() - start == 2 * positional;
                    match self.template(owner).parameters.get(positional) {
                        Some(&parameter) if in_order => (Val::small(positional as u32), parameter),
                        _ => return Err(self.misplaced_argument(owner, argument, in_order)),
                    }
                }
            };
            positional += usize::from(argument.name.is_none());
            let value = self.expr(&argument.value, parameter.ty)?;
            let Some(value) = (if converted { self.coerce(value, parameter.ty) } else { Some(value) }) else {
                let failed = self.type_mismatch(&argument.value, parameter.ty, value);
                return Err(self.note_parameter(failed, parameter));
            };
            if value.is_unset() && argument.name.is_some() {
                return Err(self.fail_at(argument.value.at, "a named argument cannot be `?`"));
            }
            self.items.extend_from_slice(&[key, value]);
        }
        let named = &self.items[start + 2 * positional..];
        let is_missing = |parameter: &&Parameter| parameter.required && !has_key(named, parameter);
        if let Some(&parameter) = self.template(owner).parameters[positional..].iter().find(is_missing) {
            let message =
                format!("`{}` needs a value for its argument `{}`", parent.name.text, self.store.text(parameter.name));
            let failed = self.fail_at(parent.name.at, message);
            return Err(self.note_parameter(failed, parameter));
        }
        Ok(())
    }

    #[cold]
    fn note_parameter(&mut self, failed: Failed, parameter: Parameter) -> Failed {
        self.note(failed, parameter.at, format!("the argument `{}` is declared here", self.store.text(parameter.name)))
    }

    #[cold]
    fn misplaced_argument(&mut self, owner: TemplateId, argument: &Argument, in_order: bool) -> Failed {
        if !in_order {
            return self.fail_at(argument.value.at, "an argument without a name cannot follow a named one");
        }
        let template = self.template(owner);
        let (declared, name) = (template.at, self.store.text(template.name));
        let failed = self
            .fail_at(argument.value.at, format!("too many arguments: `{name}` takes {}", template.parameters.len()));
        self.note(failed, declared, "it is declared here")
    }

    fn named_parameter(
        &mut self,
        owner: TemplateId,
        name: Name,
        positional: usize,
        start: usize,
    ) -> Eval<(Val, Parameter)> {
        let sym = self.intern(name.text);
        let template = self.template(owner);
        let Some(index) = template.parameters.iter().position(|parameter| parameter.name == sym) else {
            let help = self.suggestion(sym, template.parameters.iter().map(|parameter| parameter.name));
            let names: Vec<_> = template
                .parameters
                .iter()
                .take(20)
                .map(|parameter| format!("`{}`", self.store.text(parameter.name)))
                .collect();
            let help = help.or_else(|| (!names.is_empty()).then(|| format!("it takes {}", names.join(", "))));
            let declared = template.at;
            let failed =
                self.fail_at(name.at, format!("`{}` has no argument `{}`", self.store.text(template.name), name.text));
            let failed = self.note(failed, declared, "it is declared here");
            return Err(self.help(failed, help));
        };
        let parameter = template.parameters[index];
        if index < positional || has_key(&self.items[start..], &parameter) {
            return Err(self.fail_at(name.at, format_args!("the argument `{}` is given twice", name.text)));
        }
        Ok((Val::string(parameter.variable), parameter))
    }

    /// Gives `bind` each variable of `owner` with its value: the argument gathered since `start`, or else its default.
    #[inline]
    pub fn take_arguments(&mut self, owner: TemplateId, start: usize, mut bind: impl FnMut(&mut Self, Sym, Val)) {
        for index in 0..self.template(owner).parameters.len() {
            let Parameter { variable, default, .. } = self.template(owner).parameters[index];
            let given = &self.items[start..];
            let value = if 2 * index < given.len() && given[2 * index] == Val::small(index as u32) {
                given[2 * index + 1]
            } else if given.len() < 2 || given[given.len() - 2].as_sym().is_none() {
                default
            } else {
                given.chunks_exact(2).find(|pair| pair[0] == Val::string(variable)).map_or(default, |pair| pair[1])
            };
            bind(self, variable, value);
        }
        self.items.truncate(start);
    }

    /// Evaluates a written `Class<...>`.
    pub fn instance(&mut self, written: &Parent) -> Eval<Val> {
        let (class, start) = (self.class_named(written.name, "the class")?, self.items.len());
        self.push_arguments(TemplateId::Class(class), written, true)?;
        let instance = self.gather(Op::Instance, self.store.class(class).ty, start, written.name.at.0);
        self.instantiate_if_ready(instance)
    }

    /// The record that `instance` stands for, or `instance` itself while its arguments hold variables.
    pub fn instantiate_if_ready(&mut self, instance: Val) -> Eval<Val> {
        if self.has_free_variable(instance, &mut Vec::new())? {
            return Ok(instance);
        } else if let Some(&def) = self.instances.get(&instance) {
            return Ok(Val::def(def));
        }
        if self.speculative { self.instantiate_or_defer(instance) } else { self.instantiate(instance) }
    }

    pub fn instantiate(&mut self, instance: Val) -> Eval<Val> {
        let at = Location(self.store.nodes.get(instance).c.0);
        let speculative = std::mem::replace(&mut self.speculative, false);
        let def = self.nested(|this| this.define_instance(instance, at));
        self.speculative = speculative;
        def.map_err(|failed| self.note_instance(failed, instance, at))
    }

    #[cold]
    fn note_instance(&mut self, failed: Failed, instance: Val, at: Location) -> Failed {
        let arguments = self.store.nodes.items(instance).chunks_exact(2).take(16).map(|pair| self.store.show(pair[1]));
        let (class, arguments) =
            (self.store.show_type(self.type_of(instance)), arguments.collect::<Vec<_>>().join(", "));
        self.note(failed, at, format_args!("in `{class}<{arguments:.200}>`, instantiated here"))
    }

    fn define_instance(&mut self, instance: Val, at: Location) -> Eval<Val> {
        let class = self.store.types.classes(self.type_of(instance))[0];
        let name = Val::string(self.next_anonymous_name());
        let backtrace = self.store.origins.push_frame(Backtrace::default(), at, true);
        let mut builder = RecordBuilder { name, anonymous: true, backtrace, ..RecordBuilder::default() };
        self.count_record()?;

        let (arguments, bindings) = (self.items.len(), self.bindings.len());
        self.items.extend_from_slice(self.store.nodes.items(instance));
        self.take_arguments(TemplateId::Class(class), arguments, Self::bind);
        let pass = self.binding_pass(bindings, self.store.class(class).template.deps, CurrentRecord::Unfinished);
        self.inherit(&mut builder, class, &pass)?;
        self.bindings.truncate(bindings);

        let def = self.finish(builder, Val::UNSET)?;
        self.instances.insert(instance, def);
        Ok(Val::def(def))
    }
}

/// Whether `arguments`, which are keys and values in turn, give `parameter` by name.
fn has_key(arguments: &[Val], parameter: &Parameter) -> bool {
    arguments.iter().step_by(2).any(|&key| key == Val::string(parameter.variable))
}
