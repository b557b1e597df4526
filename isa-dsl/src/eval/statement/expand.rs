//! Multiclasses and loops: statements that are read once, kept as entries, and expanded for each use.

use std::rc::Rc;

use crate::Location;
use crate::eval::fold::CurrentRecord;
use crate::eval::record::TemplateId;
use crate::eval::resolve::Pass;
use crate::eval::{Eval, Evaluator};
use crate::resources::with_stack;
use crate::store::{Check, Node, Op, RecordBuilder, Sym, Template, Val, deps};
use crate::syntax::ast::{Name, Parent};

#[derive(Clone)]
pub enum Entry {
    Def(RecordBuilder),
    Check(Check),
    Loop(Loop),
}

/// A `foreach`, or one branch of an `if`, which is a loop that runs once or not at all.
#[derive(Clone)]
pub struct Loop {
    pub at: Location,
    pub variable: Option<Sym>,
    pub list: Val,
    pub entries: Rc<Vec<Entry>>,
}

// Loops nest as deeply as the multiclasses that hold them.
impl Drop for Loop {
    fn drop(&mut self) {
        if let Some(entries) = Rc::get_mut(&mut self.entries) {
            with_stack(|| entries.clear());
        }
    }
}

pub struct Multiclass {
    pub template: Template,
    pub entries: Rc<Vec<Entry>>,
}

/// One expansion in progress.
struct Expansion {
    variables: Vec<(Sym, Val)>,
    provides: u32,
    /// Nothing encloses it, so every loop has to run now.
    outermost: bool,
    /// The `defm` that asked for it.
    defm: Option<Location>,
    /// Where the results go. With none, each takes effect at once.
    output: Option<Vec<Entry>>,
}

impl Evaluator {
    /// Hands a new entry to the loop or multiclass around it; if there is none, it takes effect.
    pub fn add_entry(&mut self, entry: Entry) -> Eval<()> {
        if let Some(enclosing) = self.loops.last_mut() {
            Rc::make_mut(&mut enclosing.entries).push(entry);
            return Ok(());
        }
        match (entry, self.multiclass) {
            (Entry::Loop(entry), multiclass) => {
                let (outermost, output) = (multiclass.is_none(), multiclass.map(|_| Vec::new()));
                let mut expansion = Expansion { variables: Vec::new(), provides: 0, outermost, defm: None, output };
                self.expand_loop(&entry, &mut expansion)?;
                self.extend_multiclass(expansion.output.unwrap_or_default());
                Ok(())
            }
            (entry, Some(_)) => {
                self.extend_multiclass([entry]);
                Ok(())
            }
            (Entry::Def(builder), None) => self.define(builder),
            (Entry::Check(check), None) => {
                self.run_top_level_check(check).map_err(|failed| self.place(failed, check.at))
            }
        }
    }

    pub fn extend_multiclass(&mut self, entries: impl IntoIterator<Item = Entry>) {
        if let Some(index) = self.multiclass {
            Rc::make_mut(&mut self.multiclasses[index].entries).extend(entries);
        }
    }

    fn multiclass_named(&mut self, name: Name) -> Eval<usize> {
        let sym = self.intern(name.text);
        if let Some(&index) = self.multiclass_names.get(&sym) {
            return Ok(index);
        }
        let help = match self.store.class_names.contains_key(&sym) {
            true => Some("this is a class: use `def`, or name it after a multiclass".into()),
            false => self.suggestion(sym, self.multiclass_names.keys().copied()),
        };
        Err(self.not_found("the multiclass", sym, help))
    }

    /// Adds to `entries` those of the multiclass `parent`, with `name` for its `NAME`.
    pub fn expand_multiclass(
        &mut self,
        parent: &Parent,
        name: Val,
        is_defm: bool,
        entries: Vec<Entry>,
    ) -> Eval<Vec<Entry>> {
        let index = self.multiclass_named(parent.name).map_err(|failed| self.place(failed, parent.name.at))?;
        let (owner, arguments) = (TemplateId::Multiclass(index), self.items.len());
        // Real files rely on a multiclass passing arguments to its parents unconverted: -1 for a `bits<5>` stays -1.
        self.push_arguments(owner, parent, is_defm)?;
        let mut variables = vec![(self.template(owner).name_variable, name)];
        self.take_arguments(owner, arguments, |_, variable, value| variables.push((variable, value)));
        let mut expansion = Expansion {
            variables,
            provides: self.template(owner).deps | deps::MULTICLASS_NAME,
            outermost: self.multiclass.is_none() && self.loops.is_empty(),
            defm: is_defm.then_some(parent.name.at),
            output: Some(entries),
        };
        let own = Rc::clone(&self.multiclasses[index].entries);
        match self.expand(&own, &mut expansion, false) {
            Ok(()) => Ok(expansion.output.unwrap_or_default()),
            Err(failed) => {
                let failed = self.place(failed, parent.name.at);
                Err(self.note(failed, parent.name.at, "instantiated from here"))
            }
        }
    }

    fn expansion_pass(&mut self, expansion: &Expansion, current: CurrentRecord) -> Pass<'static> {
        let start = self.bindings.len();
        for &(name, value) in &expansion.variables {
            self.bind(name, value);
        }
        self.binding_pass(start, expansion.provides, current)
    }

    fn expand(&mut self, entries: &[Entry], expansion: &mut Expansion, in_loop: bool) -> Eval<()> {
        let bindings = self.bindings.len();
        // The defs share one pass, and so the work on what they have in common, until one of them is published.
        let mut pass = self.expansion_pass(expansion, CurrentRecord::Unfinished);
        for entry in entries {
            let expanded = match entry {
                Entry::Loop(entry) => {
                    self.nested(|this| this.expand_loop(entry, expansion))?;
                    None
                }
                Entry::Check(check) => {
                    self.count_iteration()?;
                    let mut pass = pass;
                    (pass.number, pass.context.current) = (self.next_pass_number(), CurrentRecord::None);
                    Some(Entry::Check(self.resolve_check(*check, &pass)?))
                }
                Entry::Def(original) => {
                    let mut builder = original.clone();
                    self.store.layouts.share(builder.layout);
                    self.unstored_bytes += builder.bytes();
                    self.count_record()?;
                    if let Some(at) = expansion.defm {
                        builder.backtrace = self.store.origins.push_frame(builder.backtrace, at, !in_loop);
                    }
                    self.substitute(&mut builder, &pass)
                        .map_err(|failed| self.place_at_record(failed, builder.backtrace))?;
                    Some(Entry::Def(builder))
                }
            };
            match &mut expansion.output {
                Some(output) => output.extend(expanded),
                None => {
                    expanded.map_or(Ok(()), |entry| self.add_entry(entry))?;
                    pass.number = self.next_pass_number();
                }
            }
        }
        self.bindings.truncate(bindings);
        Ok(())
    }

    fn expand_loop(&mut self, entry: &Loop, expansion: &mut Expansion) -> Eval<()> {
        self.count_iteration()?;
        let list = self.loop_list(entry, expansion).map_err(|failed| self.place(failed, entry.at))?;
        if let Some(items) = self.items_of(list, Op::List) {
            let (count, provides) = (expansion.variables.len(), expansion.provides);
            expansion.provides |= entry.variable.map_or(0, |variable| self.variable_deps.get(variable));
            for index in items {
                let item = self.store.nodes.item(index);
                expansion.variables.extend(entry.variable.map(|variable| (variable, item)));
                let result = self.count_iteration().and_then(|()| self.expand(&entry.entries, expansion, true));
                result.map_err(|failed| self.note_iteration(failed, entry, item))?;
                expansion.variables.truncate(count);
            }
            expansion.provides = provides;
        } else if expansion.outermost {
            let what =
                if entry.variable.is_some() { "the list of this `foreach`" } else { "the condition of this `if`" };
            return Err(self.fail_at(entry.at, format!("cannot work out {what}: {}", self.explain(list))));
        } else {
            let mut output = expansion.output.replace(Vec::new()).unwrap_or_default();
            self.expand(&entry.entries, expansion, true)?;
            self.unstored_bytes += size_of::<Entry>();
            output.push(Entry::Loop(Loop {
                list,
                entries: expansion.output.take().unwrap_or_default().into(),
                ..*entry
            }));
            expansion.output = Some(output);
        }
        Ok(())
    }

    #[cold]
    fn note_iteration(
        &mut self,
        failed: crate::eval::error::Failed,
        entry: &Loop,
        item: Val,
    ) -> crate::eval::error::Failed {
        match entry.variable {
            Some(name) => {
                self.note(failed, entry.at, format!("where `{}` is `{}`", self.store.text(name), self.store.show(item)))
            }
            None => failed,
        }
    }

    fn loop_list(&mut self, entry: &Loop, expansion: &Expansion) -> Eval<Val> {
        if !entry.list.is_open() {
            return Ok(entry.list);
        }
        let bindings = self.bindings.len();
        let pass = self.expansion_pass(expansion, CurrentRecord::None);
        let list = self.resolve(entry.list, &pass)?;
        self.bindings.truncate(bindings);
        if !expansion.outermost || !list.is_open() {
            return Ok(list);
        }
        // What decides the length of the list cannot wait for a def's last pass, as its elements can.
        match *self.store.nodes.get(list) {
            Node { op: Op::List, .. } => Ok(list),
            Node { op: Op::If, ty, a, b, c, .. } => {
                let condition = self.resolve_now(a)?;
                let arm = self.fold(Op::If, ty, [condition, b, c], pass.context)?;
                if self.store.nodes.is(arm, Op::List) { Ok(arm) } else { self.resolve_now(arm) }
            }
            _ => self.resolve_now(list),
        }
    }

    /// Changes every def in `entries`.
    pub fn change_defs(
        &mut self,
        entries: &mut [Entry],
        change: &dyn Fn(&mut Self, &mut RecordBuilder) -> Eval<()>,
    ) -> Eval<()> {
        entries.iter_mut().try_for_each(|entry| match entry {
            Entry::Def(builder) => change(self, builder),
            Entry::Loop(entry) => {
                with_stack(|| self.change_defs(Rc::make_mut(&mut entry.entries).as_mut_slice(), change))
            }
            Entry::Check(_) => Ok(()),
        })
    }
}
