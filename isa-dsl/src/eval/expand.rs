//! Multiclasses and loops: statements that are read once, kept as entries, and expanded for each use.

use std::rc::Rc;

use super::fold::Subject;
use super::pass::Pass;
use super::template::Owner;
use super::{Eval, Evaluator};
use crate::Location;
use crate::resources::with_stack;
use crate::store::{Check, Draft, Node, Op, Sym, Template, Val, needs};
use crate::syntax::ast::{Name, Parent};

#[derive(Clone)]
pub(super) enum Entry {
    Def(Draft),
    Check(Check),
    Loop(Loop),
}

/// A `foreach`, or one branch of an `if`, which is a loop that runs once or not at all.
#[derive(Clone)]
pub(super) struct Loop {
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

pub(super) struct Multiclass {
    pub template: Template,
    pub entries: Rc<Vec<Entry>>,
}

/// One expansion in progress.
struct Expansion {
    variables: Vec<(Sym, Val)>,
    offers: u32,
    /// Nothing encloses it, so every loop has to run now.
    outermost: bool,
    /// The `defm` that asked for it.
    defm: Option<Location>,
    /// Where the results go. With none, each takes effect at once.
    output: Option<Vec<Entry>>,
}

impl Evaluator<'_> {
    /// Hands a new entry to the loop or multiclass around it; if there is none, it takes effect.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Eval<()> {
        if let Some(enclosing) = self.loops.last_mut() {
            Rc::make_mut(&mut enclosing.entries).push(entry);
            return Ok(());
        }
        match (entry, self.multiclass) {
            (Entry::Loop(entry), multiclass) => {
                let (outermost, output) = (multiclass.is_none(), multiclass.map(|_| Vec::new()));
                let mut expansion = Expansion { variables: Vec::new(), offers: 0, outermost, defm: None, output };
                self.expand_loop(&entry, &mut expansion)?;
                self.extend_multiclass(expansion.output.unwrap_or_default());
                Ok(())
            }
            (entry, Some(_)) => {
                self.extend_multiclass([entry]);
                Ok(())
            }
            (Entry::Def(draft), None) => self.define(draft),
            (Entry::Check(check), None) => self.run_top_level_check(check).map_err(|stop| self.place(stop, check.at)),
        }
    }

    pub(super) fn extend_multiclass(&mut self, entries: impl IntoIterator<Item = Entry>) {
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
    pub(super) fn expand_multiclass(
        &mut self,
        parent: &Parent,
        name: Val,
        is_defm: bool,
        entries: Vec<Entry>,
    ) -> Eval<Vec<Entry>> {
        let index = self.multiclass_named(parent.name).map_err(|stop| self.place(stop, parent.name.at))?;
        let (owner, arguments) = (Owner::Multiclass(index), self.items.len());
        // Real files rely on a multiclass passing arguments to its parents unconverted: -1 for a `bits<5>` stays -1.
        self.push_arguments(owner, parent, is_defm)?;
        let mut variables = vec![(self.template(owner).name_variable, name)];
        self.take_arguments(owner, arguments, |_, variable, value| variables.push((variable, value)));
        let mut expansion = Expansion {
            variables,
            offers: self.template(owner).needs | needs::MULTICLASS_NAME,
            outermost: self.multiclass.is_none() && self.loops.is_empty(),
            defm: is_defm.then_some(parent.name.at),
            output: Some(entries),
        };
        let own = Rc::clone(&self.multiclasses[index].entries);
        match self.expand(&own, &mut expansion, false) {
            Ok(()) => Ok(expansion.output.unwrap_or_default()),
            Err(stop) => {
                let stop = self.place(stop, parent.name.at);
                Err(self.note(stop, parent.name.at, "instantiated from here"))
            }
        }
    }

    fn expansion_pass(&mut self, expansion: &Expansion, subject: Subject) -> Pass<'static> {
        let start = self.bindings.len();
        for &(name, value) in &expansion.variables {
            self.bind(name, value);
        }
        self.binding_pass(start, expansion.offers, subject)
    }

    fn expand(&mut self, entries: &[Entry], expansion: &mut Expansion, in_loop: bool) -> Eval<()> {
        let bindings = self.bindings.len();
        // The defs share one pass, and so the work on what they have in common, until one of them is published.
        let mut pass = self.expansion_pass(expansion, Subject::Draft);
        for entry in entries {
            let expanded = match entry {
                Entry::Loop(entry) => {
                    self.nested(|this| this.expand_loop(entry, expansion))?;
                    None
                }
                Entry::Check(check) => {
                    self.count_iteration()?;
                    let mut pass = pass;
                    (pass.number, pass.site.subject) = (self.next_pass_number(), Subject::Nothing);
                    Some(Entry::Check(self.resolve_check(*check, &pass)?))
                }
                Entry::Def(original) => {
                    let mut draft = original.clone();
                    self.store.layouts.share(draft.layout);
                    self.draft_bytes += draft.bytes();
                    self.count_record()?;
                    if let Some(at) = expansion.defm {
                        draft.trail = self.store.origins.step(draft.trail, at, !in_loop);
                    }
                    self.substitute(&mut draft, &pass).map_err(|stop| self.place_at_record(stop, draft.trail))?;
                    Some(Entry::Def(draft))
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
        let list = self.loop_list(entry, expansion).map_err(|stop| self.place(stop, entry.at))?;
        if let Some(items) = self.items_of(list, Op::List) {
            let (count, offers) = (expansion.variables.len(), expansion.offers);
            expansion.offers |= entry.variable.map_or(0, |variable| self.variable_needs.get(variable));
            for index in items {
                let item = self.store.nodes.item(index);
                expansion.variables.extend(entry.variable.map(|variable| (variable, item)));
                let result = self.count_iteration().and_then(|()| self.expand(&entry.entries, expansion, true));
                result.map_err(|stop| self.note_iteration(stop, entry, item))?;
                expansion.variables.truncate(count);
            }
            expansion.offers = offers;
        } else if expansion.outermost {
            let what =
                if entry.variable.is_some() { "the list of this `foreach`" } else { "the condition of this `if`" };
            return Err(self.fail_at(entry.at, format!("cannot work out {what}: {}", self.explain(list))));
        } else {
            let mut output = expansion.output.replace(Vec::new()).unwrap_or_default();
            self.expand(&entry.entries, expansion, true)?;
            self.draft_bytes += size_of::<Entry>();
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
    fn note_iteration(&mut self, stop: super::fault::Stop, entry: &Loop, item: Val) -> super::fault::Stop {
        match entry.variable {
            Some(name) => {
                self.note(stop, entry.at, format!("where `{}` is `{}`", self.store.text(name), self.store.show(item)))
            }
            None => stop,
        }
    }

    fn loop_list(&mut self, entry: &Loop, expansion: &Expansion) -> Eval<Val> {
        if !entry.list.is_open() {
            return Ok(entry.list);
        }
        let bindings = self.bindings.len();
        let pass = self.expansion_pass(expansion, Subject::Nothing);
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
                let arm = self.fold(Op::If, ty, [condition, b, c], pass.site)?;
                if self.store.nodes.is(arm, Op::List) { Ok(arm) } else { self.resolve_now(arm) }
            }
            _ => self.resolve_now(list),
        }
    }

    /// Changes every def in `entries`.
    pub(super) fn change_defs(
        &mut self,
        entries: &mut [Entry],
        change: &dyn Fn(&mut Self, &mut Draft) -> Eval<()>,
    ) -> Eval<()> {
        entries.iter_mut().try_for_each(|entry| match entry {
            Entry::Def(draft) => change(self, draft),
            Entry::Loop(entry) => {
                with_stack(|| self.change_defs(Rc::make_mut(&mut entry.entries).as_mut_slice(), change))
            }
            Entry::Check(_) => Ok(()),
        })
    }
}
