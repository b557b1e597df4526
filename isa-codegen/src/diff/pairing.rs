//! Decides which old form of an instruction became which new one, for each target.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    Breaks, Change, Finding, Findings, Kind, Paired, best_pairs,
    filter::Scope,
    form::Differ,
    shadows::Ancestors,
    targets::{Presence, Targets},
};
use crate::snapshot::{Encoding, Form, Instruction, Snapshot};

/// The positions of some old forms and of some new ones.
type Sides = [Vec<usize>; 2];

pub(super) struct FormComparer<'a, 'b> {
    old: &'a Snapshot,
    targets: &'b Targets<'a>,
    scope: &'b Scope,
    differ: Differ<'a, 'b>,
    pub ancestors: Ancestors<'a>,
}

impl<'a, 'b> FormComparer<'a, 'b> {
    pub fn new(sides: [&'a Snapshot; 2], targets: &'b Targets<'a>, scope: &'b Scope) -> Self {
        let differ = Differ::new(sides, targets, scope.has_all_processors());
        Self { old: sides[0], targets, scope, differ, ancestors: Ancestors::default() }
    }

    pub fn compare(&mut self, old: &'a Instruction, new: &'a Instruction) -> Vec<Change> {
        let (Some(old_forms), Some(new_forms), targets) = (&old.forms, &new.forms, self.targets) else {
            return Vec::new();
        };
        let forms = [&**old_forms, &**new_forms];
        let presences =
            [0, 1].map(|side| forms[side].iter().map(|form| targets.presence(side, form)).collect::<Vec<_>>());
        if old_forms == new_forms && presences[0] == presences[1] {
            old_forms.iter().zip(new_forms).for_each(|(form, new)| _ = self.link(old, form, new));
            return Vec::new();
        }
        // The targets that have any of the forms, grouped by which they have.
        let groups = |list: fn(&Presence) -> &[usize]| {
            let mut of_target = vec![Sides::default(); targets.all.len()];
            for (side, presences) in presences.iter().enumerate() {
                for (index, presence) in presences.iter().enumerate() {
                    list(presence).iter().for_each(|&target| of_target[target][side].push(index));
                }
            }
            let mut groups: IndexMap<Sides, Vec<usize>, FxBuildHasher> = IndexMap::default();
            for (target, sides) in of_target.into_iter().enumerate().filter(|(_, sides)| *sides != Sides::default()) {
                groups.entry(sides).or_default().push(target);
            }
            groups.into_iter().map(|(sides, group)| {
                ([0, 1].map(|side| sides[side].iter().map(|&index| &forms[side][index]).collect::<Vec<_>>()), group)
            })
        };
        let names_format = new_forms.iter().any(|form| form.layout.format != new_forms[0].layout.format);
        let (mut found, mut everywhere): (IndexMap<Finding, Vec<usize>>, Vec<usize>) = Default::default();
        for ([olds, news], group) in groups(|presence| &presence.on) {
            let (mut findings, (pairs, [gone, came])) = (Findings::default(), pair(&olds, &news));
            for (form, other) in pairs {
                self.link(old, form, other);
                self.differ.compare(form, other, names_format, &mut findings);
            }
            for (kinds, unpaired, others) in [
                ([Kind::Unavailable, Kind::FormRemoved], gone, &news),
                ([Kind::Available, Kind::FormAdded], came, &olds),
            ] {
                let mode = group.iter().map(|&target| &targets.all[target].mode).min().cloned().unwrap_or_default();
                for form in unpaired {
                    let format = &form.layout.format;
                    let is_whole_format =
                        !format.is_empty() && others.iter().all(|other| other.layout.format != *format);
                    match others.is_empty() {
                        true => findings.add(kinds[0], &mode),
                        false => findings.add(kinds[1], if is_whole_format { format.clone() } else { form.title() }),
                    }
                }
            }
            findings.0.into_iter().for_each(|finding| found.entry(finding).or_default().extend(&group));
            everywhere.extend(group);
        }

        // Other features bring other forms within reach. The coming and going of those on a processor is told above.
        let mut findings = Findings::default();
        let has_lost = found.keys().any(|(kind, ..)| matches!(kind, Kind::Unavailable | Kind::FormRemoved));
        for ([olds, news], _) in groups(|presence| &presence.within_reach).filter(|_| self.scope.has_all_processors()) {
            let (pairs, [gone, came]) = pair(&olds, &news);
            for (form, other) in pairs {
                if self.link(old, form, other) {
                    self.differ.compare(form, other, names_format, &mut findings);
                }
            }
            let is_exact = targets.definitions.is_some();
            for (kind, side, forms) in [(Kind::FormRemoved, 0, gone), (Kind::FormAdded, 1, came)] {
                let is_untold =
                    |form: &&'a Form| targets.presence(side, form).on.is_empty() || side == 0 && is_exact && !has_lost;
                for form in forms.into_iter().filter(is_untold) {
                    let part =
                        |words, text: &str| if text.is_empty() { String::new() } else { format!("{words} {text}") };
                    findings.add(
                        kind,
                        form.title() + &part(" of", &form.generation) + &part(", which requires", &form.requires),
                    );
                }
            }
        }
        findings.0.into_iter().for_each(|finding| _ = found.entry(finding).or_default());

        let everywhere = targets.processors(everywhere);
        let has_gained = found.keys().any(|(kind, ..)| *kind == Kind::Available);
        let is_told = |(kind, breaks, _): &Finding| {
            *kind == Kind::Features && if *breaks == Breaks::NOTHING { has_gained } else { has_lost }
        };
        let changes =
            found.into_iter().filter(|(finding, _)| !is_told(finding)).map(|((kind, breaks, detail), group)| {
                let mut processors = targets.processors(group);
                if processors == everywhere && !matches!(kind, Kind::Available | Kind::Unavailable) {
                    processors.clear();
                }
                let processors = processors.into_iter().map(str::to_owned).collect();
                Change { breaks, processors, ..Change::new(kind, new.public_name(), detail) }
            });
        changes.collect()
    }

    /// Records that `form` became `new`, and returns whether that is news.
    fn link(&mut self, instruction: &'a Instruction, form: &'a Form, new: &Form) -> bool {
        let known = self.ancestors.entry(new).or_default();
        let is_news = known.iter().all(|old| !std::ptr::eq(old.form, form));
        known.extend(is_news.then_some(Encoding { side: self.old, instruction, form }));
        is_news
    }
}

/// Pairs the forms that are most alike.
fn pair<'a>(olds: &[&'a Form], news: &[&'a Form]) -> Paired<'a, Form> {
    let is_only_choice = olds.len() == 1 && news.len() == 1;
    let mut candidates = Vec::new();
    for (old_index, old) in olds.iter().enumerate() {
        for (new_index, new) in news.iter().enumerate() {
            let (same_format, same_bits) = (old.layout.format == new.layout.format, old.pattern == new.pattern);
            if same_format || same_bits || is_only_choice {
                let likeness = [
                    same_format && same_bits,
                    same_bits,
                    same_format,
                    old.layout == new.layout,
                    old.modes == new.modes,
                    old.requires == new.requires,
                    old.layout.fields == new.layout.fields,
                    old.layout.syntax == new.layout.syntax,
                ];
                candidates.push((likeness, old_index, new_index));
            }
        }
    }
    best_pairs(candidates, olds, news)
}
