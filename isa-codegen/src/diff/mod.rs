//! Compares two [`Snapshot`]s of an instruction set.
//!
//! [`side::read`] turns what users name into a snapshot, [`compare`] gives a [`Report`], and the report prints itself.

mod definitions;
mod descriptor;
mod examples;
mod filter;
mod form;
mod kind;
mod pairing;
mod renames;
mod report;
mod shadows;
pub mod side;
mod targets;
mod values;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

pub use examples::{Example, Outcome};
pub use filter::{Filter, FilterError};
pub use kind::{Breaks, Kind, Selector, UnknownSelector};
pub use report::{Format, Report, Run, Unknown};

use crate::{
    emit::names::identifier,
    snapshot::{Instruction, Snapshot},
};

/// One difference in one instruction or other definition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The kind of change.
    pub kind: Kind,
    /// What it can break.
    pub breaks: Breaks,
    /// The instruction or other definition, by its new name if it has one.
    pub name: String,
    /// What changed, for people. For a rename, the old name.
    pub detail: String,
    /// The processors that it concerns. Empty if it concerns all that have the instruction.
    pub processors: Vec<String>,
    /// Bytes or a line that it affects, once [`Report::find_examples`] has found some.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Example>,
    /// Whether it concerns an instruction that has no encoding.
    #[serde(skip)]
    pub is_pseudo: bool,
}

/// A change, with what it breaks and its detail.
type Finding = (Kind, Breaks, String);

/// The changes of one instruction, while they are found.
#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, kind: Kind, detail: impl Into<String>) {
        self.add_as(kind, kind.breaks(), detail);
    }

    fn add_as(&mut self, kind: Kind, breaks: Breaks, detail: impl Into<String>) {
        self.0.push((kind, breaks, detail.into()));
    }

    /// Records what only one of two sets holds, as `what +new -old`.
    fn add_set_difference(&mut self, kind: Kind, what: &str, old: &[String], new: &[String]) {
        let gained = missing_from(old, new).map(|item| format!(" +{item}"));
        let difference: String = gained.chain(missing_from(new, old).map(|item| format!(" -{item}"))).collect();
        if !difference.is_empty() {
            self.add(kind, format!("{what}{difference}").trim_start());
        }
    }

    /// Records how two lists of operand names differ.
    fn add_operand_names(&mut self, old: &[String], new: &[String]) {
        let before = self.0.len();
        self.add_set_difference(Kind::Operands, "", old, new);
        if self.0.len() == before && old != new {
            self.add(Kind::Operands, became(&old.join(", "), &new.join(", ")));
        }
    }

    fn add_mnemonic(&mut self, old: &str, new: &str) {
        if old != new {
            let kind = if old.eq_ignore_ascii_case(new) { Kind::MnemonicCase } else { Kind::Mnemonic };
            self.add(kind, became(old, new));
        }
    }
}

/// The `items` that `set` lacks.
fn missing_from<'a>(set: &[String], items: &'a [String]) -> impl Iterator<Item = &'a String> {
    items.iter().filter(|item| !set.contains(item))
}

/// `old -> new`, with a word for empty text.
fn became(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| if text.is_empty() { "(none)" } else { text });
    format!("{old} -> {new}")
}

/// As [`became`], with long stretches of words that the two share at their ends left out.
fn became_in_part(old: &str, new: &str) -> String {
    const CONTEXT: usize = 3;
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let [start, end] = [start, end].map(|shared| shared.saturating_sub(CONTEXT));
    let [before, after] = [(start, "... "), (end, " ...")].map(|(cut, dots)| if cut > 0 { dots } else { "" });
    let [old, new] = [old, new].map(|words| format!("{before}{}{after}", words[start..words.len() - end].join(" ")));
    became(&old, &new)
}

impl Change {
    fn new(kind: Kind, name: &str, detail: String) -> Self {
        let (name, processors) = (name.to_owned(), Vec::new());
        Self { kind, breaks: kind.breaks(), name, detail, processors, example: None, is_pseudo: false }
    }

    /// An instruction that is known to have no encoding is in nobody's machine code or assembly text.
    fn of(instruction: &Instruction, name: &str, (kind, breaks, detail): Finding) -> Self {
        let is_pseudo = instruction.is_pseudo();
        Self {
            breaks: if is_pseudo { breaks.within(Breaks::API) } else { breaks },
            is_pseudo,
            ..Self::new(kind, name, detail)
        }
    }
}

/// Finds what changed from `old` to `new`, in all that both know.
///
/// # Errors
/// If the filter names something that neither side has, since an empty report would then mislead.
pub fn compare(old: &Snapshot, new: &Snapshot, filter: &Filter) -> Result<Report, FilterError> {
    let scope = filter.resolve(old, new)?;
    let (mut pairs, [gone, came]) = pair_by_name(old, new);
    let renumbered = Run::fold(pairs.iter().copied().filter(|&(old, new)| scope.covers(old) || scope.covers(new)));
    let (renamed, [gone, came]) = renames::find(&gone, &came);
    let kept = pairs.len();
    pairs.extend(renamed);

    let targets = targets::Targets::new([old, new], &scope);
    let mut changes = definitions::compare([old, new], &targets, &scope);
    for (kind, instructions) in [(Kind::Added, came), (Kind::Removed, gone)] {
        let chosen = instructions.into_iter().filter(|it| scope.covers(it));
        changes.extend(chosen.map(|it| Change::of(it, it.public_name(), (kind, kind.breaks(), String::new()))));
    }
    let [old_prints, new_prints] = [old, new].map(|side| {
        let is_needed = [old, new].iter().any(|side| side.has_fingerprints());
        let prints = is_needed.then(|| side.fingerprints()).flatten().unwrap_or_default();
        side.instructions.iter().map(|it| &*it.name).zip(prints).collect::<FxHashMap<_, _>>()
    });
    let old_processors: FxHashSet<&str> = old.processors.iter().flatten().map(|it| &*it.name).collect();
    let mut forms = pairing::FormComparer::new([old, new], &targets, &scope);
    for (index, (old, new)) in pairs.into_iter().enumerate() {
        // Instructions out of scope are paired too, since they can shadow the others.
        let of_forms = forms.compare(old, new);
        if !scope.covers(old) && !scope.covers(new) {
            continue;
        } else if index >= kept {
            changes.push(Change::new(Kind::Renamed, new.public_name(), old.public_name().to_owned()));
        }
        let found = match old_prints.get(&*old.name).zip(new_prints.get(&*new.name)) {
            Some((&old, &new)) => descriptor::compare_fingerprints(old, new).0,
            None => descriptor::compare(old, new, targets.definitions.is_some()).0,
        };
        let is_told = |change: &Change| {
            let mut alike = found.iter().filter(|(kind, breaks, _)| (*kind, *breaks) == (change.kind, change.breaks));
            alike.any(|(kind, _, detail)| {
                matches!(kind, Kind::Operands | Kind::Flags) || change.detail.ends_with(detail)
            })
        };
        let mut processors = new.known_forms().iter().flat_map(|form| form.processors.iter());
        let has_only_spread = of_forms.iter().all(|change| change.kind == Kind::Features && is_summary(change))
            && !old_processors.is_empty()
            && processors.any(|name| !old_processors.contains(&**name));
        let first = changes.len();
        changes.extend(of_forms.into_iter().filter(|change| !is_told(change)));
        changes.extend(found.into_iter().map(|finding| Change::of(old, new.public_name(), finding)));
        for change in changes[first..].iter_mut().filter(|change| has_only_spread && is_summary(change)) {
            (change.kind, change.detail) = (Kind::Available, format!("on new processors, so {}", change.detail));
            change.processors.clear();
        }
    }
    changes.extend(shadows::find(new, &forms.ancestors, &targets, &scope));
    changes.sort_by_key(|change| (change.kind, change.is_pseudo));
    let mut report = Report::new(old, new, changes, renumbered);
    report.chosen = new.processor_names().into_iter().filter(|it| scope.allows_processor(it)).map(Into::into).collect();
    Ok(report)
}

/// Whether it concerns what sums up all forms of an instruction, which a new processor's forms can change by themselves.
fn is_summary(Change { kind, breaks, detail, .. }: &Change) -> bool {
    let is_size = *kind == Kind::Flags && detail.starts_with("size ");
    *breaks == Breaks::NOTHING && (is_size || matches!(kind, Kind::Features | Kind::ImplicitRegisters))
}

/// Pairs of an old and a new item, then the old and the new items that are in no pair.
type Paired<'a, T> = (Vec<(&'a T, &'a T)>, [Vec<&'a T>; 2]);

/// Makes pairs from `candidates`, each a score and two positions, the highest score first. They come in the old order.
fn best_pairs<'a, T>(mut candidates: Vec<(impl Ord, usize, usize)>, olds: &[&'a T], news: &[&'a T]) -> Paired<'a, T> {
    candidates.sort_unstable_by(|a, b| b.0.cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    let mut unpaired: Vec<Option<&T>> = news.iter().copied().map(Some).collect();
    let mut partners = vec![None; olds.len()];
    for (_, old, new) in candidates {
        partners[old] = partners[old].or_else(|| unpaired[new].take());
    }
    let outcomes = || olds.iter().copied().zip(&partners);
    let gone = outcomes().filter(|(_, partner)| partner.is_none()).map(|(old, _)| old);
    let pairs = outcomes().filter_map(|(old, partner)| Some((old, (*partner)?)));
    (pairs.collect(), [gone.collect(), unpaired.into_iter().flatten().collect()])
}

fn pair_by_name<'a>(old: &'a Snapshot, new: &'a Snapshot) -> Paired<'a, Instruction> {
    let [olds, news] = [old, new].map(|side| side.instructions.iter().collect::<Vec<_>>());
    // A side with nothing but names may be Rust, which has to spell some of them otherwise.
    let is_bare = [old, new].iter().any(|side| side.processors.is_none());
    // Any edit can change the number of an anonymous record, so that counts only against a side that knows no better.
    let is_numbered = |side: &Snapshot| side.instructions.iter().any(|it| it.public_name().starts_with("anonymous_"));
    let name: fn(&Instruction) -> &str =
        if is_numbered(old) || is_numbered(new) { |it| &it.name } else { Instruction::public_name };
    let mut positions: FxHashMap<Cow<str>, usize> = FxHashMap::default();
    positions
        .extend(news.iter().zip(0..).filter(|_| is_bare).map(|(new, index)| (identifier(name(new)).into(), index)));
    positions.extend(news.iter().zip(0..).map(|(new, index)| (Cow::from(name(new)), index)));
    let find = |name: &str| positions.get(name).or_else(|| positions.get(&*identifier(name)).filter(|_| is_bare));
    let candidates = olds.iter().enumerate().filter_map(|(index, old)| Some(((), index, *find(name(old))?)));
    best_pairs(candidates.collect(), &olds, &news)
}
