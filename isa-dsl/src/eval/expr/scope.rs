//! What a name stands for.

use crate::eval::error::Failed;
use crate::eval::{Building, Eval, Evaluator};
use crate::store::{Op, Sym, SymTable, Template, Ty, Val, deps};
use crate::syntax::ast::{Defvar, Name};

struct Local {
    name: Sym,
    value: Val,
    /// The position plus one of the local that this one hides.
    hides: u32,
}

/// The local variables in force. Fields and template arguments rank among them at the marked positions.
#[derive(Default)]
pub struct Scopes {
    locals: Vec<Local>,
    /// The position plus one of the innermost local of each name.
    innermost: SymTable,
    pub marks: Marks,
}

/// Positions in the list of locals.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// Where the innermost block starts. None at the top level, where `defvar` makes globals.
    block: Option<usize>,
    pub record: usize,
    pub multiclass: usize,
    /// Where the variables of `!foreach` and its kin start, while there are any.
    binders: Option<usize>,
}

impl Scopes {
    pub fn len(&self) -> usize {
        self.locals.len()
    }

    pub fn add(&mut self, name: Sym, value: Val) {
        self.locals.push(Local { name, value, hides: self.innermost.get(name) });
        self.innermost.set(name, self.locals.len() as u32);
    }

    /// The innermost local called `name`, if it is at `start` or later.
    #[inline(always)]
    fn find(&self, name: Sym, start: usize) -> Option<Val> {
        let entry = self.innermost.get(name) as usize;
        if entry > start { Some(self.locals[entry - 1].value) } else { None }
    }

    pub fn start_block(&mut self) {
        self.marks.block = Some(self.locals.len());
    }

    pub fn in_binder(&self) -> bool {
        self.marks.binders.is_some()
    }
}

impl Evaluator {
    /// Runs `work` in a new block, and forgets its variables afterwards.
    pub fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        let (marks, count) = (self.scopes.marks, self.scopes.len());
        self.scopes.start_block();
        let result = work(self);
        for local in self.scopes.locals.drain(count..).rev() {
            self.scopes.innermost.set(local.name, local.hides);
        }
        self.scopes.marks = marks;
        result
    }

    fn variable(&mut self, name: Sym, ty: Ty, deps: u32) -> Val {
        self.store.nodes.intern(Op::Var, ty, [Val::string(name), Val::small(deps.trailing_zeros()), Val::UNSET], deps)
    }

    /// A variable whose name is not qualified. These are matched by name alone, whatever declared them.
    pub fn plain_variable(&mut self, name: Sym, ty: Ty, deps: u32) -> Val {
        self.variable_deps.set(name, self.variable_deps.get(name) | deps);
        self.variable(name, ty, deps)
    }

    /// Declares a variable of `!foreach` or its kin.
    pub fn declare_bound(&mut self, name: Name, ty: Ty) -> Eval<Sym> {
        let sym = self.intern(name.text);
        let start = *self.scopes.marks.binders.get_or_insert(self.scopes.locals.len());
        if self.scopes.find(sym, start).is_some() || self.own_field_type(sym).is_some() {
            return Err(
                self.fail_at(name.at, format_args!("`{}` is already a field or an iteration variable here", name.text))
            );
        }
        let variable = self.plain_variable(sym, ty, deps::bound_variable(sym.0));
        self.scopes.add(sym, variable);
        Ok(sym)
    }

    /// The type of a field of the record being built.
    #[inline]
    pub fn own_field_type(&self, name: Sym) -> Option<Ty> {
        let layout = self.store.layouts.get(self.builder()?.layout);
        layout.find(name).map(|index| layout.fields[index].ty)
    }

    pub fn is_local_here(&self, name: Sym) -> bool {
        self.scopes.marks.block.is_some_and(|start| self.scopes.find(name, start).is_some())
    }

    /// What `NAME` stands for in a multiclass.
    pub fn multiclass_name(&mut self, multiclass: usize) -> Val {
        self.variable(self.multiclasses[multiclass].template.name_variable, Ty::STRING, deps::MULTICLASS_NAME)
    }

    /// What `name` stands for, leaving globals aside.
    pub fn find_local(&mut self, name: Sym) -> Option<Val> {
        let marks = self.scopes.marks;
        if self.building != Building::Nothing {
            // Within `!foreach` and its kin, fields and arguments come before the body's variables.
            if let Some(value) = self.scopes.find(name, marks.binders.unwrap_or(marks.record)) {
                return Some(value);
            } else if let Some(ty) = self.own_field_type(name) {
                return Some(self.plain_variable(name, ty, deps::FIELD));
            } else if let Building::Class(class) = self.building
                && let Some((variable, ty, deps)) = self.store.class(class).template.argument(name)
            {
                return Some(self.variable(variable, ty, deps));
            }
        }
        if let Some(multiclass) = self.multiclass
            && self.scopes.find(name, marks.multiclass).is_none()
        {
            if name == Sym::NAME {
                return Some(self.multiclass_name(multiclass));
            } else if let Some((variable, ty, deps)) = self.multiclasses[multiclass].template.argument(name) {
                return Some(self.variable(variable, ty, deps));
            }
        }
        self.scopes.find(name, 0)
    }

    pub fn find_global(&self, name: Sym) -> Option<Val> {
        match self.store.find_def(name) {
            Some(def) => Some(Val::def(def)),
            None => self.globals.get(&name).copied(),
        }
    }

    /// What `name` stands for. With `as_text`, in a def's name or after `#`, a global stands for its own spelling.
    pub fn name_value(&mut self, name: &str, as_text: bool) -> Eval<Val> {
        let name = self.intern(name);
        if let Some(value) = self.find_local(name) {
            Ok(value)
        } else if as_text {
            Ok(Val::string(name))
        } else if let Some(value) = self.find_global(name) {
            Ok(value)
        } else if self.building == Building::Def && self.multiclass.is_none() && self.def.name == Val::string(name) {
            let operands = [self.def.name, Val::UNSET, Val::UNSET];
            Ok(self.store.nodes.open(Op::Cast, self.store.parents_type(self.def.parents), operands, deps::LAST_PASS))
        } else {
            Err(self.unknown_name(name))
        }
    }

    #[cold]
    fn unknown_name(&mut self, name: Sym) -> Failed {
        if self.lost_defs {
            return self.fail_quietly();
        }
        let help = if self.store.class_names.contains_key(&name) {
            Some(format!("this is a class; `{}<>` makes a record of it", self.store.text(name)))
        } else if name == Sym::NAME {
            Some("`NAME` has a value only in a class or multiclass".into())
        } else {
            let class =
                if let Building::Class(class) = self.building { Some(&self.store.class(class).template) } else { None };
            let templates = class.into_iter().chain(self.multiclass.map(|index| &self.multiclasses[index].template));
            let arguments = templates.flat_map(|template| &template.parameters).map(|parameter| parameter.name);
            let fields = self.builder().into_iter().flat_map(|builder| &self.store.layouts.get(builder.layout).fields);
            let locals = self.scopes.locals.iter().map(|local| local.name);
            let defs = self.store.published().map(|def| self.store.def(def).name.sym());
            self.suggestion(name, arguments.chain(fields.map(|field| field.name)).chain(locals))
                .or_else(|| self.suggestion(name, defs.chain(self.globals.keys().copied())))
        };
        self.not_found("the value", name, help)
    }

    pub fn defvar(&mut self, Defvar { name, value }: &Defvar) -> Eval<()> {
        let sym = self.intern(name.text);
        if self.scopes.marks.block.is_none() {
            self.check_new_global(*name)?;
        } else if self.is_local_here(sym) || self.own_field_type(sym).is_some() {
            return Err(self.fail_at(name.at, format_args!("`{}` is already a variable or field here", name.text)));
        }
        let value = self.expr(value, Ty::UNSET)?;
        match self.scopes.marks.block {
            Some(_) => self.scopes.add(sym, value),
            None => drop(self.globals.insert(sym, value)),
        }
        Ok(())
    }

    pub fn check_new_global(&mut self, name: Name) -> Eval<Sym> {
        let sym = self.intern(name.text);
        match self.find_global(sym) {
            Some(_) => {
                Err(self.fail_at(name.at, format_args!("`{}` is already a def or a global variable", name.text)))
            }
            None => Ok(sym),
        }
    }
}

impl Template {
    /// The variable, type and dependencies of the argument `name`, which may be `NAME`.
    fn argument(&self, name: Sym) -> Option<(Sym, Ty, u32)> {
        for parameter in &self.parameters {
            if parameter.name == name {
                return Some((parameter.variable, parameter.ty, self.deps));
            }
        }
        (name == Sym::NAME).then_some((self.name_variable, Ty::STRING, self.deps))
    }
}
