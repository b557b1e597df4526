//! Decides which old form of an instruction became which new one, for each processor.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Change, Findings, Kind, Paired, best_pairs, filter::Scope, form::Differ};
use crate::snapshot::{Form, Instruction, Snapshot};

/// The positions of some old forms and of some new ones.
type Sides = [Vec<usize>; 2];

pub(super) struct FormComparer<'a> {
    /// The chosen processors that both sides have.
    processors: IndexSet<&'a str, FxBuildHasher>,
    scope: &'a Scope,
    differ: Differ<'a>,
}

impl<'a> FormComparer<'a> {
    pub fn new(old: &'a Snapshot, new: &'a Snapshot, scope: &'a Scope) -> Self {
        let (old_names, new_names) = (old.processor_names(), new.processor_names());
        let common = new_names.into_iter().filter(|name| old_names.contains(name) && scope.allows_processor(name));
        Self { processors: common.collect(), scope, differ: Differ::new(old, new) }
    }

    pub fn compare(&mut self, old: &Instruction, new: &Instruction) -> Vec<Change> {
        let (Some(old_forms), Some(new_forms)) = (&old.forms, &new.forms) else { return Vec::new() };
        if old_forms == new_forms {
            return Vec::new();
        }
        let forms = [&**old_forms, &**new_forms];
        let groups = self.groups(forms);
        let mut found: IndexMap<(Kind, String), Vec<usize>> = IndexMap::new();
        let mut compared = forms.map(|forms| vec![false; forms.len()]);
        for (sides, processors) in &groups {
            let mut findings = Findings::default();
            if sides[0].is_empty() || sides[1].is_empty() {
                findings.add(if sides[0].is_empty() { Kind::Available } else { Kind::Unavailable }, "");
            } else {
                self.compare_group(forms, sides, &mut findings);
                (0..2).for_each(|side| sides[side].iter().for_each(|&index| compared[side][index] = true));
            }
            findings.0.into_iter().for_each(|finding| found.entry(finding).or_default().extend(processors));
        }
        let mut findings = Findings::default();
        self.compare_rest(forms, &compared, &mut findings);
        findings.0.into_iter().for_each(|finding| _ = found.entry(finding).or_default());

        let everywhere: usize = groups.values().map(Vec::len).sum();
        let has_moved = found.keys().any(|(kind, _)| matches!(kind, Kind::Available | Kind::Unavailable));
        let changes = found.into_iter().filter(|((kind, _), _)| *kind != Kind::Features || !has_moved);
        let changes = changes.map(|((kind, detail), mut processors)| {
            processors.sort_unstable();
            processors.dedup();
            if processors.len() == everywhere && !matches!(kind, Kind::Available | Kind::Unavailable) {
                processors.clear();
            }
            let processors = processors.into_iter().map(|index| self.processors[index].to_owned()).collect();
            Change { processors, ..Change::new(kind, &new.name, detail) }
        });
        changes.collect()
    }

    /// The processors that have any of the forms, grouped by which they have.
    fn groups(&self, forms: [&[Form]; 2]) -> IndexMap<Sides, Vec<usize>, FxBuildHasher> {
        let mut of_processor = vec![Sides::default(); self.processors.len()];
        for (side, forms) in forms.into_iter().enumerate() {
            for (index, form) in forms.iter().enumerate() {
                let processors = form.processors.iter().filter_map(|name| self.processors.get_index_of(&**name));
                processors.for_each(|processor| of_processor[processor][side].push(index));
            }
        }
        let mut groups: IndexMap<Sides, Vec<usize>, _> = IndexMap::default();
        for (processor, sides) in of_processor.into_iter().enumerate().filter(|(_, sides)| *sides != Sides::default()) {
            groups.entry(sides).or_default().push(processor);
        }
        groups
    }

    /// Compares the forms that one processor has.
    fn compare_group(&mut self, forms: [&[Form]; 2], sides: &Sides, found: &mut Findings) {
        let [olds, news] = [0, 1].map(|side| sides[side].iter().map(|&index| &forms[side][index]).collect::<Vec<_>>());
        let (pairs, [gone, came]) = pair(&olds, &news);
        for (old, new) in pairs {
            self.differ.compare(old, new, has_several_formats(forms[1]), found);
        }
        for (kind, unpaired, others) in [(Kind::FormRemoved, gone, news), (Kind::FormAdded, came, olds)] {
            for form in unpaired {
                let format = &form.layout.format;
                let is_whole_format = !format.is_empty() && others.iter().all(|other| other.layout.format != *format);
                found.add(kind, if is_whole_format { format.clone() } else { form.title() });
            }
        }
    }

    /// Compares the forms that no common processor has on both sides, such as those behind an optional feature.
    fn compare_rest(&mut self, forms: [&[Form]; 2], compared: &[Vec<bool>; 2], found: &mut Findings) {
        let [olds, news] = [0, 1].map(|side| {
            let rest = forms[side].iter().zip(&compared[side]).filter(|(_, is_compared)| !**is_compared);
            rest.map(|(form, _)| form).filter(|form| self.scope.covers_form(form)).collect::<Vec<_>>()
        });
        let (pairs, [mut gone, mut came]) = pair(&olds, &news);
        for (old, new) in pairs {
            if old.generation == new.generation {
                self.differ.compare(old, new, has_several_formats(forms[1]), found);
            } else {
                gone.push(old);
                came.push(new);
            }
        }
        // The coming and going of the others is reported with their processors.
        for (kind, forms) in [(Kind::FormRemoved, gone), (Kind::FormAdded, came)] {
            for form in forms.into_iter().filter(|form| form.processors.is_empty()) {
                let generation =
                    if form.generation.is_empty() { String::new() } else { format!(" of {}", form.generation) };
                found.add(kind, format!("{}{generation}, which requires {}", form.title(), form.requires));
            }
        }
    }
}

fn has_several_formats(forms: &[Form]) -> bool {
    forms.iter().any(|form| form.layout.format != forms[0].layout.format)
}

/// Pairs the forms that are most alike.
fn pair<'a>(olds: &[&'a Form], news: &[&'a Form]) -> Paired<'a, Form> {
    let is_only_choice = olds.len() == 1 && news.len() == 1;
    let mut candidates = Vec::new();
    for (old_index, old) in olds.iter().enumerate() {
        for (new_index, new) in news.iter().enumerate() {
            let (same_format, same_bits) = (old.layout.format == new.layout.format, old.pattern == new.pattern);
            let likeness = [
                old.generation == new.generation,
                same_format && same_bits,
                same_bits,
                same_format,
                old.layout == new.layout,
                old.modes == new.modes,
                old.layout.fields == new.layout.fields,
            ];
            if same_format || same_bits || is_only_choice {
                candidates.push((likeness, old_index, new_index));
            }
        }
    }
    best_pairs(candidates, olds, news)
}
