//! Gives each name of an operand a column, and emits the names.

use std::{collections::BTreeSet, fmt::Write};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Context, Scope};
use crate::emit::Module;

/// The names of operands, in the order of their first use, each with its column and its constant.
pub(super) struct Columns(IndexMap<String, (usize, String), FxBuildHasher>);

impl Columns {
    /// Each name takes the first column that no earlier one has with which it shares an operation.
    pub fn new(cx: &Context) -> Self {
        let survey = &cx.survey;
        let mut cliques: IndexSet<Vec<&str>, FxBuildHasher> = IndexSet::default();
        // Either operation of a pair may be asked for the operands of any.
        let suffix = cx.codec.views.pairing.as_ref().map_or("", |pairing| &pairing.suffix);
        let stems = survey.paired.iter().map(|name| name.strip_suffix(suffix).unwrap_or(name));
        let paired: Vec<String> = stems.flat_map(|stem| [stem.to_owned(), format!("{stem}{suffix}")]).collect();
        for (_, operation) in survey.viewed() {
            let lists = operation.forms.iter().map(|(.., uses)| uses).chain(&operation.viewed);
            let mut names: IndexSet<&str, FxBuildHasher> = lists.flat_map(|it| it.iter()).map(|it| it.name).collect();
            let changed = names.iter().filter_map(|name| survey.controls.get(name)).flat_map(|(_, changed)| *changed);
            names.extend(changed.map(String::as_str).collect::<Vec<_>>());
            let is_second = operation.viewed.len() > operation.forms.len();
            if is_second || cx.pairing().is_some_and(|pairing| names.contains(&*pairing.operand)) {
                names.extend(paired.iter().map(String::as_str));
            }
            names.extend(cx.codec.views.format_operand.as_deref());
            cliques.insert(names.into_iter().collect());
        }
        // Any instruction may be asked for a control, which is known by its column and its qualifier.
        cliques.extend(cx.qualifiers.iter().map(|it| it.controls.iter().map(|(name, _)| &**name).collect()));

        let mut homes: IndexMap<&str, Vec<&[&str]>, FxBuildHasher> = IndexMap::default();
        cliques.iter().for_each(|clique| clique.iter().for_each(|name| homes.entry(name).or_default().push(clique)));
        let (mut all, mut scope) = (Self(IndexMap::default()), Scope::new("ALL_NAMES ALL_TEXTS"));
        for (name, cliques) in homes {
            let taken: BTreeSet<usize> = cliques.into_iter().flatten().filter_map(|&other| all.column(other)).collect();
            let column = (0..taken.len()).find(|column| !taken.contains(column)).unwrap_or(taken.len());
            all.0.insert(name.to_owned(), (column, scope.claim([name.to_owned()])));
        }
        all
    }

    fn column(&self, name: &str) -> Option<usize> {
        Some(self.0.get(name)?.0)
    }

    pub fn count(&self) -> usize {
        self.0.values().map(|(column, _)| column + 1).max().unwrap_or(0)
    }

    /// The constant for `name` in the module `names`.
    pub fn constant(&self, name: &str) -> &str {
        &self.0[name].1
    }

    /// The module `names`. `qualifiers` has the constant of each of the context's.
    pub fn module(&self, cx: &Context, qualifiers: &[String]) -> Module {
        let mut rows: Vec<_> = self.0.iter().collect();
        rows.sort_unstable();
        let mut text = "rt::operand_names! {\n".to_owned();
        for (name, (column, constant)) in rows {
            let _ = write!(text, "    {constant}: {name:?}, {column}");
            if let Some(second) = cx.pairing().and_then(|pairing| self.column(&format!("{name}{}", pairing.suffix))) {
                let _ = write!(text, ", second({second})");
            }
            if let Some(&(qualifier, changed)) = cx.survey.controls.get(&**name) {
                let changed: Vec<usize> = changed.iter().filter_map(|name| self.column(name)).collect();
                let _ = write!(text, ", controls(rt::Qualifiers::{}, &{changed:?})", qualifiers[qualifier]);
            }
            text += ";\n";
        }
        let doc =
            "The names of operands, with their columns. A control also has those of the operands that it changes.";
        super::module("names", doc, "").with_text(&(text + "}\n"))
    }
}
