//! Statements.

mod expand;

use self::expand::Entry;
pub(super) use self::expand::{Loop, Multiclass};
use crate::Location;
use crate::eval::fold::{CurrentRecord, FoldContext};
use crate::eval::record::TemplateId;
use crate::eval::{Building, Eval, Evaluator};
use crate::resources::with_stack;
use crate::store::{Backtrace, Class, ClassId, Op, Parents, RecordBuilder, Ty, Val, deps};
use crate::syntax::ast::{
    Block, BodyItem, Expr, ExprKind, Name, Parent, Range, Statement, StatementKind, TemplateHead, Type, TypeKind,
};

impl Evaluator {
    /// Runs a statement and reports its error, if any. Fails only if the run must end.
    pub fn statement_or_report(&mut self, statement: &Statement) -> Eval<()> {
        if self.attempt(|this| this.statement(statement)).is_ok() {
            return Ok(());
        }
        let error = std::mem::take(&mut self.error);
        let ends_run = error.ends_run;
        if let Some(error) = error.diagnostic(self, statement.at) {
            self.report(error)?;
        }
        self.forget(statement);
        if ends_run { Err(self.end_run()) } else { Ok(()) }
    }

    /// Notes what a failed statement would have declared, so that its uses raise no further errors.
    fn forget(&mut self, statement: &Statement) {
        use StatementKind::{Check, Class, Def, Defset, Deftype, Defvar, Multiclass};
        let name = match &statement.kind {
            Def { name: Some(Expr { kind: ExprKind::Name(name), .. }), .. } => name,
            Class { head, .. } | Multiclass { head, .. } => head.name.text,
            Defset { name, .. } | Deftype { name, .. } => name.text,
            Defvar(defvar) => defvar.name.text,
            Check(_) | Def { name: None, .. } => return,
            _ => return self.lost_defs = true,
        };
        let name = self.intern(name);
        self.failed_names.insert(name);
        match statement.kind {
            Class { .. } => drop(self.store.class_names.remove(&name)),
            Multiclass { .. } => drop(self.multiclass_names.remove(&name)),
            _ => {}
        }
    }

    fn statement(&mut self, &Statement { at, ref kind }: &Statement) -> Eval<()> {
        match kind {
            StatementKind::Def { name, parents, body } => self.def_statement(at, name.as_ref(), parents, body),
            StatementKind::Defm { name, parents } => self.defm(name.as_ref(), parents),
            StatementKind::Class { head, body } => self.class(at, head, body),
            StatementKind::Multiclass { head, body } => self.multiclass_statement(at, head, body.as_ref()),
            StatementKind::Let { assignments, body } => {
                let assignments: Vec<_> =
                    assignments.iter().map(|assignment| self.assignment(assignment, Ty::UNSET)).collect::<Eval<_>>()?;
                let count = self.lets.len();
                self.lets.extend(assignments);
                let result =
                    if body.braced { self.in_block(|this| this.statements(body)) } else { self.statements(body) };
                self.lets.truncate(count);
                result
            }
            StatementKind::Foreach { variable, ranges, body } => self.foreach(*variable, ranges, body),
            StatementKind::If { condition, then, otherwise } => {
                let value = self.expr(condition, Ty::UNSET)?;
                self.branch(condition.at, value, true, then)?;
                otherwise.as_ref().map_or(Ok(()), |body| self.branch(condition.at, value, false, body))
            }
            StatementKind::Defset { ty, name, body } => self.defset(at, ty, *name, body),
            StatementKind::Deftype { name, ty } => self.deftype(*name, ty),
            StatementKind::Defvar(defvar) => self.defvar(defvar),
            StatementKind::Check(check) => {
                let check = self.check(check)?;
                self.add_entry(Entry::Check(check))
            }
        }
    }

    fn statements(&mut self, block: &Block) -> Eval<()> {
        // An error in a loop or multiclass spoils the whole of it; elsewhere, statements stand alone.
        let stand_alone = self.loops.is_empty() && self.multiclass.is_none();
        with_stack(|| {
            block.statements.iter().try_for_each(|statement| match stand_alone {
                true => self.statement_or_report(statement),
                false => self.statement(statement).map_err(|failed| self.place(failed, statement.at)),
            })
        })
    }

    fn anonymous_name(&mut self) -> Val {
        let name = Val::string(self.next_anonymous_name());
        self.store.nodes.open(Op::AnonymousName, Ty::STRING, [name, Val::UNSET, Val::UNSET], deps::FIELD)
    }

    /// The name after `def` or `defm`, or `?` if there is none.
    fn written_name(&mut self, name: Option<&Expr>) -> Eval<Val> {
        let Some(expr) = name else { return Ok(Val::UNSET) };
        match self.term(expr, Ty::STRING, true)? {
            Val::UNSET => Ok(Val::UNSET),
            name if self.type_of(name) == Ty::STRING => self.within_multiclass(name),
            name => Err(self.mismatch(expr, "a string for the name", name)),
        }
    }

    /// In a multiclass, `NAME` goes before a name that does not use it.
    fn within_multiclass(&mut self, name: Val) -> Eval<Val> {
        match self.multiclass {
            Some(multiclass) if self.store.nodes.deps(name) & deps::MULTICLASS_NAME == 0 => {
                let prefix = self.multiclass_name(multiclass);
                self.fold_here(Op::StrConcat, Ty::STRING, [prefix, name, Val::UNSET])
            }
            _ => Ok(name),
        }
    }

    fn def_statement(&mut self, at: Location, name: Option<&Expr>, parents: &[Parent], body: &[BodyItem]) -> Eval<()> {
        self.def = RecordBuilder { name: self.written_name(name)?, ..RecordBuilder::default() };
        if self.def.name.is_unset() {
            (self.def.name, self.def.anonymous) = (self.anonymous_name(), true);
        }
        self.def.backtrace = self.store.origins.push_frame(Backtrace::default(), name.map_or(at, |name| name.at), true);
        self.count_record()?;
        self.build(Building::Def, &[], parents, body)?;
        let builder = std::mem::take(&mut self.def);
        self.unstored_bytes += builder.bytes();
        self.add_entry(Entry::Def(builder))
    }

    fn defm(&mut self, name: Option<&Expr>, parents: &[Parent]) -> Eval<()> {
        let mut name = self.written_name(name)?;
        if name.is_unset() {
            name = self.anonymous_name();
            name = self.within_multiclass(name)?;
        }
        // The multiclasses come first. From the first class on, all are classes.
        let is_class =
            |parent: &Parent| self.store.class_names.contains_key(&self.store.strings.find(parent.name.text));
        let (multiclasses, classes) =
            parents.split_at(parents[1..].iter().position(is_class).map_or(parents.len(), |index| index + 1));
        let mut entries = Vec::new();
        for parent in multiclasses {
            entries = self.expand_multiclass(parent, name, true, entries)?;
        }
        for parent in classes {
            let (class, start) = (self.class_named(parent.name, "the class")?, self.items.len());
            self.push_arguments(TemplateId::Class(class), parent, true)?;
            let arguments = self.items.split_off(start);
            let add = |this: &mut Self, builder: &mut RecordBuilder| {
                this.items.extend_from_slice(&arguments);
                this.add_parent(builder, class, start, builder.name)
            };
            self.change_defs(&mut entries, &add).map_err(|failed| self.place(failed, parent.name.at))?;
        }
        for mut entry in entries {
            if !self.lets.is_empty() {
                self.change_defs(std::slice::from_mut(&mut entry), &Self::apply_lets)?;
            }
            let is_def = matches!(entry, Entry::Def(_));
            self.add_entry(entry).map_err(|failed| {
                if is_def { failed } else { self.note(failed, parents[0].name.at, "instantiated from here") }
            })?;
        }
        Ok(())
    }

    fn check_not_repeated(&mut self, at: Location, what: &str) -> Eval<()> {
        if self.multiclass.is_some() || !self.loops.is_empty() {
            return Err(self.fail_at(at, format_args!("a {what} cannot be defined in a multiclass, `foreach` or `if`")));
        }
        Ok(())
    }

    fn class(&mut self, at: Location, head: &TemplateHead, body: &[BodyItem]) -> Eval<()> {
        self.check_not_repeated(at, "class")?;
        let name = self.intern(head.name.text);
        if self.type_aliases.contains_key(&name) {
            return Err(self.fail_at(head.name.at, format_args!("`{}` is already a type", head.name.text)));
        }
        let id = match self.store.class_names.get(&name) {
            Some(&id) => {
                let class = self.store.class_mut(id);
                let earlier = std::mem::replace(&mut class.template.at, head.name.at);
                if !class.body.values.is_empty()
                    || !class.template.parameters.is_empty()
                    || class.body.parents != Parents::default()
                {
                    let failed =
                        self.fail_at(head.name.at, format_args!("the class `{}` already exists", head.name.text));
                    return Err(self.note(failed, earlier, "it was first defined here"));
                }
                id
            }
            None => {
                let id = ClassId(self.store.classes.len() as u32);
                let template = self.new_template(head.name, ":", deps::class_argument(id.0));
                let body = RecordBuilder { name: Val::string(name), ..RecordBuilder::default() };
                let ty = self.store.types.record(&[id]);
                self.store.classes.push(Class {
                    template,
                    body,
                    ty,
                    ancestors: Vec::new(),
                    superclass_count: 0,
                    has_children: false,
                });
                self.store.class_names.insert(name, id);
                id
            }
        };
        self.store.class_mut(id).body.backtrace =
            self.store.origins.push_frame(Backtrace::default(), head.name.at, true);
        self.count_record()?;
        self.build(Building::Class(id), head.parameters, head.parents, body)?;
        self.unstored_bytes += self.store.class(id).body.bytes();
        Ok(())
    }

    fn multiclass_statement(&mut self, at: Location, head: &TemplateHead, body: Option<&Block>) -> Eval<()> {
        self.check_not_repeated(at, "multiclass")?;
        let index = self.multiclasses.len();
        let template = self.new_template(head.name, "::", deps::multiclass_argument(index as u32));
        if let Some(earlier) = self.multiclass_names.insert(template.name, index) {
            let failed = self.fail_at(head.name.at, format_args!("the multiclass `{}` already exists", head.name.text));
            return Err(self.note(failed, self.multiclasses[earlier].template.at, "it was first defined here"));
        }
        self.multiclasses.push(Multiclass { template, entries: Default::default() });
        if body.is_some_and(|body| body.statements.is_empty()) {
            return Err(self.fail_at(head.name.at, "the body of a multiclass cannot be empty"));
        }
        self.multiclass = Some(index);
        let result = self.in_block(|this| {
            this.scopes.marks.multiclass = this.scopes.len();
            this.declare_parameters(TemplateId::Multiclass(index), head.parameters)?;
            for parent in head.parents {
                let name = this.multiclass_name(index);
                let entries = this.expand_multiclass(parent, name, false, Vec::new())?;
                this.extend_multiclass(entries);
            }
            body.map_or(Ok(()), |body| this.statements(body))
        });
        self.multiclass = None;
        result
    }

    fn foreach(&mut self, variable: Name, ranges: &[Range], body: &Block) -> Eval<()> {
        let (start, mut list) = (self.items.len(), self.expr(&ranges[0].first, Ty::UNSET)?);
        let element = match (ranges, self.store.types.element(self.type_of(list))) {
            ([Range { last: None, .. }], Some(element)) => element,
            _ => {
                self.push_range(list, &ranges[0])?;
                self.push_ranges(&ranges[1..])?;
                let ty = self.store.types.list(Ty::INT);
                list = self.gather_data(Op::List, ty, start)?;
                Ty::INT
            }
        };
        let name = self.intern(variable.text);
        let value = self.plain_variable(name, element, deps::LOOP_VARIABLE);
        self.in_block(|this| {
            this.scopes.add(name, value);
            this.read_loop(Loop { at: variable.at, variable: Some(name), list, entries: Default::default() }, body)
        })
    }

    /// The branch of an `if` that is taken when the truth of `condition` is `when`.
    fn branch(&mut self, at: Location, condition: Val, when: bool, body: &Block) -> Eval<()> {
        let ty = self.store.types.list(Ty::BIT);
        let [once, never] = [&[Val::ONE][..], &[]].map(|items| self.store.nodes.with_items(Op::List, ty, items, 0));
        let operands = if when { [condition, once, never] } else { [condition, never, once] };
        let list = self.fold(Op::If, ty, operands, FoldContext { current: CurrentRecord::None, last: false })?;
        self.read_loop(Loop { at, variable: None, list, entries: Default::default() }, body)
    }

    fn read_loop(&mut self, entry: Loop, body: &Block) -> Eval<()> {
        self.loops.push(entry);
        let result = self.in_block(|this| this.statements(body));
        let entry = self.loops.pop();
        result?;
        entry.map_or(Ok(()), |entry| self.add_entry(Entry::Loop(entry)))
    }

    fn defset(&mut self, at: Location, written: &Type, name: Name, body: &Block) -> Eval<()> {
        if self.multiclass.is_some() {
            return Err(self.fail_at(at, "a `defset` cannot be in a multiclass"));
        }
        let ty = self.ty(written)?;
        let Some(element) = self.store.types.element(ty) else {
            return Err(self.fail_at(written.at, "the type of a `defset` must be a list"));
        };
        self.check_new_global(name)?;
        self.defsets.push((element, Vec::new()));
        let result = self.statements(body);
        let start = self.items.len();
        self.items.extend(self.defsets.pop().into_iter().flat_map(|(_, defs)| defs));
        result?;
        let (name, list) = (self.check_new_global(name)?, self.gather_data(Op::List, ty, start)?);
        self.globals.insert(name, list);
        Ok(())
    }

    fn deftype(&mut self, name: Name, written: &Type) -> Eval<()> {
        let sym = self.intern(name.text);
        if self.type_aliases.contains_key(&sym) || self.store.class_names.contains_key(&sym) {
            return Err(self.fail_at(name.at, format_args!("`{}` is already a type", name.text)));
        }
        let ty = self.ty(written)?;
        if matches!(written.kind, TypeKind::Named(_)) && self.store.types.is_record(ty) {
            return Err(self.fail_at(written.at, "a `deftype` cannot stand for a class"));
        }
        self.type_aliases.insert(sym, ty);
        Ok(())
    }
}
