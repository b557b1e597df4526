//! Finishing a def: its last pass, and the checks on the result.

use crate::Severity;
use crate::eval::error::Failed;
use crate::eval::{Eval, Evaluator};
use crate::store::{Check, Def, DefId, Op, RecordBuilder, Ty, TyKind, Val};

impl Evaluator {
    /// Finishes a def that a statement made.
    pub fn define(&mut self, builder: RecordBuilder) -> Eval<()> {
        let backtrace = builder.backtrace;
        self.unstored_bytes = self.unstored_bytes.saturating_sub(builder.bytes());
        self.define_unplaced(builder).map_err(|failed| self.place_at_record(failed, backtrace))
    }

    fn define_unplaced(&mut self, builder: RecordBuilder) -> Eval<()> {
        // An unnamed def that is made again, by a loop or a multiclass, gets a fresh name each time.
        let name = if self.store.nodes.is(builder.name, Op::AnonymousName) {
            self.store.nodes.get(builder.name).a
        } else {
            builder.name
        };
        let taken = builder.anonymous && self.store.find_def(name.sym()).is_some();
        let new_name = if taken { Val::string(self.next_anonymous_name()) } else { Val::UNSET };
        let def = self.finish(builder, new_name)?;
        self.check_resolved(def)?;
        for index in 0..self.defsets.len() {
            let element = self.defsets[index].0;
            if !self.store.is_subtype(self.store.def(def).ty, element) {
                let (name, ty) = (self.store.def_name(def), self.store.show_type(element));
                return Err(self.fail(format!("`{name}` is not of type `{ty}`, which the enclosing `defset` collects")));
            }
            self.defsets[index].1.push(Val::def(def));
        }
        Ok(())
    }

    /// Gives each field reference in `builder` its value, publishes the def and runs its checks.
    pub fn finish(&mut self, builder: RecordBuilder, new_name: Val) -> Eval<DefId> {
        let RecordBuilder { name, anonymous, layout, values, parents, mut checks, backtrace, assignments } = builder;
        let (id, start) = (DefId(self.store.defs.len() as u32), self.store.values.len());
        let (layout, ty) = (self.store.layouts.share(layout), self.store.parents_type(parents));
        self.store.defs.push(Def { name, anonymous, layout, start: start as u32, parents, ty, backtrace, assignments });
        self.store.values.extend_from_slice(&values);

        let results = self.field_results.len();
        let pass = self.field_pass(id, values.len(), new_name);
        let name = self.resolve(name, &pass)?;
        self.check_name(name)?;
        self.store.defs[id.0 as usize].name = name;
        let (values, mut index) = (&values[..], 0);
        while index < values.len() {
            if values[index].is_open() {
                let resolved = self.resolve_field(values[index], layout, index, &pass);
                match resolved.and_then(|value| self.check_written_size(value).map(|()| value)) {
                    Ok(resolved) => self.store.values[start + index] = resolved,
                    Err(failed) => return Err(self.note_field(failed, layout, assignments, index)),
                }
            }
            index += 1;
        }
        for check in &mut checks {
            *check = self.resolve_check(*check, &pass)?;
        }
        self.field_results.truncate(results);

        self.store.publish(id);
        for check in checks {
            let note = if check.condition.is_some() { "the assertion is here" } else { "the `dump` is here" };
            self.run_check(check).map_err(|failed| self.note(failed, check.at, note))?;
        }
        Ok(id)
    }

    fn check_name(&mut self, name: Val) -> Eval<()> {
        let Some(name) = name.as_sym() else {
            return Err(self.fail(format!("cannot work out the name of this def: {}", self.explain(name))));
        };
        if let Some(earlier) = self.store.find_def(name) {
            let mut failed = self.fail(format!("the def `{:.200}` already exists", self.store.text(name)));
            if let Some(frame) = self.store.origins.frames(self.store.def(earlier).backtrace).last() {
                failed = self.note(failed, frame.at, "it was first defined here");
            }
            return Err(failed);
        } else if self.globals.contains_key(&name) {
            return Err(self.fail(format!("`{:.200}` is already a global variable", self.store.text(name))));
        }
        Ok(())
    }

    /// Only `field` declarations may hold an expression, and only bits a reference to another field.
    fn check_resolved(&mut self, def: DefId) -> Eval<()> {
        let (fields, values) = self.store.fields(def);
        let nodes = &self.store.nodes;
        let is_reference = |bit: Val| {
            let node = nodes.get(bit);
            match node.op {
                Op::BitOf => nodes.is(node.a, Op::Var) && self.store.field(def, nodes.get(node.a).a.sym()).is_some(),
                op => op == Op::Var,
            }
        };
        for (index, &value) in values.iter().enumerate() {
            if !value.is_open() || fields[index].nonconcrete {
                continue;
            }
            let culprit = match nodes.op(value) {
                Op::Bits => nodes.items(value).iter().copied().find(|&bit| bit.is_open() && !is_reference(bit)),
                _ => Some(value),
            };
            if let Some(culprit) = culprit {
                return Err(self.unresolved(def, index, culprit));
            }
        }
        Ok(())
    }

    #[cold]
    fn unresolved(&mut self, id: DefId, index: usize, value: Val) -> Failed {
        let (def, field) = (*self.store.def(id), self.store.fields(id).0[index].name);
        let (name, record) = (self.store.text(field), self.store.def_name(id));
        let mut failed =
            self.fail(format!("cannot work out the field `{name}` of `{record}`: {}", self.explain(value)));
        // A field that the def's own body sets is the place to look.
        let own = self.store.origins.first(def.backtrace);
        if let Some(at) = self.store.field_location(def.assignments, field).filter(|&at| at > own) {
            failed = self.place(failed, at);
        }
        self.note_field(failed, def.layout, def.assignments, index)
    }

    /// Why `value` is still open: what is wrong with the innermost part that holds the rest up.
    #[cold]
    pub fn explain(&self, mut value: Val) -> String {
        let (store, nodes) = (&self.store, &self.store.nodes);
        while value.is_open() {
            let node = nodes.get(value);
            let own = [node.a, node.b, node.c];
            let deciding = match node.op {
                Op::If => &own[..1],
                Op::Foreach | Op::Filter | Op::Sort => &own[1..2],
                Op::Foldl => &nodes.items(value)[1..2],
                op if op.has_items() => nodes.items(value),
                _ => &own[..],
            };
            match deciding.iter().step_by(if node.op == Op::Cond { 2 } else { 1 }).find(|part| part.is_open()) {
                Some(&part) => value = part,
                None => break,
            }
        }
        if !value.is_open() {
            return format!("found {}", self.describe(value));
        }
        let node = nodes.get(value);
        match (node.op, store.types.kind(node.ty)) {
            (Op::Var, _) => format!("`{}` is unset, or depends on itself", store.show(value)),
            (Op::Cast, TyKind::Bit | TyKind::Bits(_)) if nodes.op(node.a) == Op::Int => {
                format!("{} does not fit in `{}`", store.show(node.a), store.show_type(node.ty))
            }
            (Op::Cast, _) => format!("cannot convert {} to `{}`", self.describe(node.a), store.show_type(node.ty)),
            (Op::Element | Op::Slice, _) if nodes.is(node.a, Op::List) => {
                format!("index {} is outside a list of length {}", store.show(node.b), nodes.get(node.a).len())
            }
            (Op::Head | Op::Tail, _) if nodes.is(node.a, Op::List) => {
                format!("`!{}` is given an empty list", node.op.spelling().0)
            }
            (Op::Field, _) if node.a.is_unset() => {
                format!("`.{}` is read from an unset record", store.text(node.b.sym()))
            }
            (Op::Field, _) => format!("`{}` has no final value", store.show(value)),
            _ => format!("`{}` cannot be evaluated", store.show(value)),
        }
    }

    /// Runs an `assert` or a `dump` that belongs to no def, and so has had no last pass.
    pub fn run_top_level_check(&mut self, check: Check) -> Eval<()> {
        let condition = check.condition.map(|condition| self.resolve_now(condition)).transpose()?;
        let message = match condition.map(|condition| self.as_int(condition)) {
            None => self.resolve_now(check.message)?,
            // The message must not hide the failure by one of its own.
            Some(Some(0)) => self.attempt(|this| this.resolve_now(check.message)).unwrap_or(check.message),
            Some(_) => check.message,
        };
        self.run_check(Check { condition, message, ..check })
    }

    /// Runs an `assert` or a `dump`.
    fn run_check(&mut self, Check { at, condition, message }: Check) -> Eval<()> {
        match condition.map(|condition| (condition, self.as_int(condition))) {
            Some((_, Some(0))) => Err(self.fail(format!("assertion failed: {:.2000}", self.message_text(message)))),
            Some((_, Some(_))) => Ok(()),
            Some((condition, None)) => {
                Err(self.fail(format!("the condition of an `assert` must be a number: {}", self.explain(condition))))
            }
            None if message.is_open() && !self.store.nodes.is(message, Op::Bits) => {
                Err(self.fail(format!("cannot work out the text of this `dump`: {}", self.explain(message))))
            }
            None => {
                let message = if self.type_of(message) == Ty::STRING {
                    message
                } else {
                    self.fold_repr(message)?.unwrap_or(message)
                };
                let text = self.message_text(message);
                self.unstored_bytes += text.len() + 1024;
                self.messages.push(self.source.diagnostic(Severity::Note, at, text.trim_end()));
                self.check_memory()
            }
        }
    }

    fn message_text(&self, message: Val) -> String {
        message.as_sym().map_or_else(|| self.store.show(message), |text| self.store.text(text).into())
    }
}

impl RecordBuilder {
    /// What the memory limit counts for it.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.values[..]) + size_of_val(&self.checks[..])
    }
}
