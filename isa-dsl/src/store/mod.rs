//! The arenas that hold strings, types, values, classes and defs. Everything in them is named by an index.

mod display;
mod layout;
mod node;
mod op;
mod origin;
mod strings;
mod table;
mod types;
mod value;

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

pub(crate) use self::display::{Bounded, abridged};
pub(crate) use self::layout::{FieldDecl, LayoutId};
pub(crate) use self::node::{Node, deps};
pub(crate) use self::op::{OPERATORS, Op};
pub(crate) use self::origin::{Assignments, Backtrace};
pub(crate) use self::strings::{Sym, SymTable};
pub(crate) use self::table::mix;
pub(crate) use self::types::{Ty, TyKind};
pub(crate) use self::value::Val;
use crate::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ClassId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DefId(pub u32);

/// An interned list of direct parents.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Parents(u32);

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub at: Location,
    pub condition: Option<Val>,
    pub message: Val,
}

/// A record that may still change: the body of a class, or a def that is not finished.
#[derive(Clone, Default)]
pub(crate) struct RecordBuilder {
    pub name: Val,
    pub anonymous: bool,
    pub layout: LayoutId,
    pub values: Vec<Val>,
    pub parents: Parents,
    pub checks: Vec<Check>,
    pub backtrace: Backtrace,
    pub assignments: Assignments,
}

/// A template argument as declared.
#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub name: Sym,
    /// The name of its variable: `Class:name` or `Multiclass::name`.
    pub variable: Sym,
    pub ty: Ty,
    pub default: Val,
    /// The default is missing or not wholly set.
    pub required: bool,
    pub at: Location,
}

/// What classes and multiclasses have in common.
pub(crate) struct Template {
    pub name: Sym,
    pub at: Location,
    pub parameters: Vec<Parameter>,
    /// The variable that `NAME` stands for.
    pub name_variable: Sym,
    /// What its variables add to the dependencies of a value.
    pub deps: u32,
}

pub(crate) struct Class {
    pub template: Template,
    pub body: RecordBuilder,
    pub ty: Ty,
    /// Every class above this one, sorted.
    pub ancestors: Vec<ClassId>,
    /// How long the list of its superclasses is, where one that is reached twice counts twice.
    pub superclass_count: usize,
    pub has_children: bool,
}

impl Class {
    #[inline]
    pub fn has_ancestor(&self, class: ClassId) -> bool {
        self.ancestors.binary_search(&class).is_ok()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Def {
    /// A string, once the def is finished.
    pub name: Val,
    pub anonymous: bool,
    pub layout: LayoutId,
    /// Where its values start in [`Store::values`].
    pub start: u32,
    pub parents: Parents,
    pub ty: Ty,
    pub backtrace: Backtrace,
    pub assignments: Assignments,
}

pub(crate) struct Store {
    pub strings: strings::Strings,
    pub types: types::Types,
    pub nodes: node::Nodes,
    pub layouts: layout::Layouts,
    pub origins: origin::Origins,
    pub classes: Vec<Class>,
    pub class_names: FxHashMap<Sym, ClassId>,
    pub defs: Vec<Def>,
    /// The field values of all defs.
    pub values: Vec<Val>,
    /// The id plus one of each finished def.
    def_names: SymTable,
    parent_lists: Vec<(Vec<ClassId>, Ty)>,
    longer_parents: FxHashMap<(Parents, ClassId), Parents>,
    /// What the lists of parents take, with the copies in their types.
    parent_bytes: usize,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            strings: strings::Strings::new(),
            types: types::Types::new(),
            nodes: node::Nodes::default(),
            layouts: layout::Layouts::new(),
            origins: origin::Origins::default(),
            classes: Vec::new(),
            class_names: FxHashMap::default(),
            defs: Vec::new(),
            values: Vec::new(),
            def_names: SymTable::default(),
            parent_lists: vec![(Vec::new(), Ty::RECORD)],
            longer_parents: FxHashMap::default(),
            parent_bytes: 0,
        }
    }
}

impl Store {
    #[inline(always)]
    pub fn text(&self, sym: Sym) -> &str {
        self.strings.get(sym)
    }

    #[inline(always)]
    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.0 as usize]
    }

    #[inline(always)]
    pub fn class_mut(&mut self, id: ClassId) -> &mut Class {
        &mut self.classes[id.0 as usize]
    }

    pub fn class_name(&self, id: ClassId) -> &str {
        self.text(self.class(id).template.name)
    }

    #[inline(always)]
    pub fn def(&self, id: DefId) -> &Def {
        &self.defs[id.0 as usize]
    }

    /// The name of a def, which is empty while it is still being worked out.
    pub fn def_name(&self, id: DefId) -> &str {
        self.text(self.def(id).name.as_sym().unwrap_or(Sym::EMPTY))
    }

    #[inline(always)]
    pub fn find_def(&self, name: Sym) -> Option<DefId> {
        match self.def_names.get(name) {
            0 => None,
            entry => Some(DefId(entry - 1)),
        }
    }

    /// Lets a finished def be found by its name.
    pub fn publish(&mut self, id: DefId) {
        self.def_names.set(self.def(id).name.sym(), id.0 + 1);
    }

    /// Hides all defs but the first `count`.
    pub fn unpublish_from(&mut self, count: usize) {
        for id in (count as u32..self.defs.len() as u32).map(DefId) {
            if self.is_published(id) {
                self.def_names.set(self.def(id).name.sym(), 0);
            }
        }
    }

    /// False for what is left of a failed def or a failed trial.
    pub fn is_published(&self, id: DefId) -> bool {
        self.def(id).name.as_sym().and_then(|name| self.find_def(name)) == Some(id)
    }

    /// The finished defs, oldest first.
    pub fn published(&self) -> impl Iterator<Item = DefId> {
        (0..self.defs.len() as u32).map(DefId).filter(|&id| self.is_published(id))
    }

    /// The finished defs of type `ty`, oldest first.
    pub fn defs_of_type(&self, ty: Ty) -> impl Iterator<Item = DefId> {
        // Defs are many and their types few, so each type is asked once.
        let mut matches = vec![None; self.types.len()];
        (0..self.defs.len() as u32).map(DefId).filter(move |&id| {
            let own = self.def(id).ty;
            *matches[own.0 as usize].get_or_insert_with(|| self.is_subtype(own, ty)) && self.is_published(id)
        })
    }

    #[inline(always)]
    pub fn field(&self, id: DefId, name: Sym) -> Option<Val> {
        let def = self.def(id);
        Some(self.values[def.start as usize + self.layouts.get(def.layout).find(name)?])
    }

    pub fn fields(&self, id: DefId) -> (&[FieldDecl], &[Val]) {
        let def = self.def(id);
        let fields = &self.layouts.get(def.layout).fields;
        (fields, &self.values[def.start as usize..][..fields.len()])
    }

    pub fn parents(&self, parents: Parents) -> &[ClassId] {
        &self.parent_lists[parents.0 as usize].0
    }

    /// The type of records that have these parents.
    #[inline(always)]
    pub fn parents_type(&self, parents: Parents) -> Ty {
        self.parent_lists[parents.0 as usize].1
    }

    pub fn add_parent(&mut self, parents: Parents, class: ClassId) -> Parents {
        if let Some(&longer) = self.longer_parents.get(&(parents, class)) {
            return longer;
        }
        let list = [self.parents(parents), &[class]].concat();
        let ty = self.record_type(list.clone());
        let longer = Parents(self.parent_lists.len() as u32);
        self.parent_bytes += 3 * size_of_val(&list[..]);
        self.parent_lists.push((list, ty));
        self.longer_parents.insert((parents, class), longer);
        longer
    }

    /// All classes above a record, each after its own parents. A class that is reached twice is listed twice.
    pub fn superclasses(&self, parents: Parents) -> Vec<ClassId> {
        let mut found = Vec::new();
        let mut pending = self.parents(parents).to_vec();
        while let Some(class) = pending.pop() {
            found.push(class);
            pending.extend_from_slice(self.parents(self.class(class).body.parents));
        }
        found.reverse();
        found
    }

    /// Roughly how much memory the arenas take.
    pub fn bytes(&self) -> usize {
        self.strings.bytes()
            + self.nodes.bytes()
            + self.layouts.bytes()
            + self.origins.bytes()
            + self.parent_bytes
            + self.defs.len() * size_of::<Def>()
            + self.values.len() * size_of::<Val>()
    }
}

/// Orders names as `!instances` does: a longer run of digits is the greater, so `r9` comes before `r10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    while !left.is_empty() && !right.is_empty() {
        let (left_run, right_run) = match (digits(left), digits(right)) {
            (0, _) | (_, 0) => (1, 1),
            runs => runs,
        };
        let order = (left_run, &left[..left_run]).cmp(&(right_run, &right[..right_run]));
        if order.is_ne() {
            return order;
        }
        (left, right) = (&left[left_run..], &right[right_run..]);
    }
    left.len().cmp(&right.len())
}
