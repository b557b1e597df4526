//! The targets that both sides have, and which forms each side gives them.
//!
//! A target is a processor in one setting of its modes. Other features can be switched freely, so they are not
//! enumerated: [`Targets::can_be`] searches them where a question comes up.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use rustc_hash::FxHashMap;

use super::filter::Scope;
use crate::snapshot::{Condition, Definitions, Form, Processor, Snapshot};

/// A search for features gives up after this many steps, and assumes that they exist.
const MOST_STEPS: u32 = 10_000;

/// What a target is on one side.
#[derive(Default, PartialEq)]
struct Setting<'a> {
    processor: &'a str,
    generation: &'a str,
    /// The bit of its profile and its features, where both sides know them.
    exact: Option<(u64, BTreeSet<&'a str>)>,
}

pub(super) struct Target<'a> {
    /// The new name of the processor; empty where a generation has none that both sides have.
    pub processor: &'a str,
    /// How it differs from the default, as in `-mattr`.
    pub mode: String,
    sides: [Setting<'a>; 2],
}

/// The positions of the targets that have a form.
#[derive(PartialEq)]
pub(super) struct Presence {
    /// As they are.
    pub on: Vec<usize>,
    /// If they are given the right features.
    pub within_reach: Vec<usize>,
}

/// That a form's condition holds or fails, on the old side (0) or the new (1).
pub(super) type Demand<'a> = (usize, Option<&'a Condition>, bool);
type Question<'a> = (Vec<Demand<'a>>, Option<usize>);
type Whereabouts<'a> = (usize, &'a str, u64, Option<&'a Condition>, &'a [String]);

pub(super) struct Targets<'a> {
    pub all: Vec<Target<'a>>,
    /// The processors that lost a mode, with that mode.
    pub lost: Vec<(&'a str, String)>,
    /// Those of both sides, if both have them.
    pub definitions: Option<[&'a Definitions; 2]>,
    /// The old features that something gained (`true`) or lost, and the new ones that something old now has.
    shifts: BTreeSet<(&'a str, bool)>,
    presences: RefCell<FxHashMap<Whereabouts<'a>, Rc<Presence>>>,
    /// The same by side and form, which spares the hashing of conditions.
    of_forms: RefCell<FxHashMap<(usize, *const Form), Rc<Presence>>>,
    answers: RefCell<FxHashMap<Question<'a>, bool>>,
}

/// The processors that the sides have under one spelling.
fn common_processors<'a>(sides: [&'a Snapshot; 2], scope: &Scope) -> Vec<[(&'a str, &'a str); 2]> {
    let [old, new] = sides.map(|side| {
        let described = side.processors.iter().flatten().flat_map(|Processor { name, aliases, generation }| {
            [name].into_iter().chain(aliases).map(|spelling| (&**spelling, (&**name, &**generation)))
        });
        let mentioned = side.encodings().filter(|_| side.processors.is_none()).flat_map(|encoding| {
            encoding.form.processors.iter().map(|name| (&**name, (&**name, &*encoding.form.generation)))
        });
        described.chain(mentioned).collect::<indexmap::IndexMap<_, _>>()
    });
    let pairs = new.iter().filter_map(|(spelling, &new)| Some([*old.get(spelling)?, new]));
    let pairs: indexmap::IndexSet<_> = pairs.filter(|[_, new]| scope.allows_processor(new.0)).collect();
    pairs.into_iter().collect()
}

/// A processor with some features switched; `None` if it cannot have them.
fn setting<'a>(
    side: &'a Definitions,
    (processor, generation): (&'a str, &'a str),
    switches: &[(bool, &'a str)],
) -> Option<Setting<'a>> {
    let mut features: BTreeSet<&str> = side.defaults.get(processor)?.iter().map(String::as_str).collect();
    let needs =
        |flag: &str, other: &str| flag == other || side.features.get(flag).is_some_and(|it| it.implies.contains(other));
    for &(is_on, flag) in switches {
        if is_on {
            let feature = side.features.get(flag)?;
            features.retain(|own| !feature.excludes.iter().any(|excluded| needs(own, excluded)));
            features.extend(feature.implies.iter().map(String::as_str).chain([flag]));
        } else {
            features.retain(|own| !needs(own, flag));
        }
    }
    let modes = || features.iter().copied().filter(|&flag| side.features.get(flag).is_some_and(|it| it.is_mode));
    let profile = side.profiles.get(generation)?.iter().position(|profile| profile.features.iter().eq(modes()))?;
    Some(Setting { processor, generation, exact: Some((1 << (profile % 64), features)) })
}

impl<'a> Targets<'a> {
    pub fn new(sides: [&'a Snapshot; 2], scope: &Scope) -> Self {
        let definitions = sides[0].definitions.as_ref().zip(sides[1].definitions.as_ref()).map(<[_; 2]>::from);
        let (all, lost, shifts, presences, of_forms, answers) = Default::default();
        let mut this = Self { all, lost, definitions, shifts, presences, of_forms, answers };
        for pair in common_processors(sides, scope) {
            match definitions.filter(|both| both.iter().all(|side| !side.profiles.is_empty())) {
                Some(both) => this.add_modes(both, pair),
                None => this.add_plain(pair),
            }
        }
        let [old, new] = sides.map(|side| side.encodings().map(|it| &*it.form.generation).collect::<BTreeSet<_>>());
        for &generation in old.intersection(&new).filter(|_| scope.has_all_processors()) {
            if this.all.iter().all(|target| target.sides[0].generation != generation) {
                this.add_plain([("", generation); 2]);
            }
        }
        for [old, new] in definitions.iter() {
            let features = old.features.iter().filter_map(|(flag, old)| Some((old, new.features.get(flag)?)));
            features.for_each(|(old, new)| this.add_shifts(&old.implies, &new.implies));
        }
        this
    }

    fn add_plain(&mut self, pair: [(&'a str, &'a str); 2]) {
        let sides = pair.map(|(processor, generation)| Setting { processor, generation, exact: None });
        self.all.push(Target { processor: pair[1].0, mode: String::new(), sides });
    }

    fn add_shifts(&mut self, old: &'a BTreeSet<String>, new: &'a BTreeSet<String>) {
        self.shifts.extend(old.symmetric_difference(new).map(|flag| (&**flag, new.contains(flag))));
    }

    fn add_modes(&mut self, [old, new]: [&'a Definitions; 2], pair: [(&'a str, &'a str); 2]) {
        let (Some(defaults), Some(new_defaults)) = (old.defaults.get(pair[0].0), new.defaults.get(pair[1].0)) else {
            return;
        };
        self.add_shifts(defaults, new_defaults);
        let switch = |flag: &'a String| (!defaults.contains(flag), &**flag);
        let profiles = old.profiles.get(pair[0].1).into_iter().flatten().filter(|it| it.processors.contains(pair[0].0));
        let modes = profiles.map(|profile| {
            let modes = old.features.iter().filter(|(_, feature)| feature.is_mode).map(|(flag, _)| flag);
            modes.filter(|&flag| profile.features.contains(flag) != defaults.contains(flag)).map(switch).collect()
        });
        // A feature that becomes a mode could be switched freely before.
        let new_modes = old
            .features
            .iter()
            .filter(|(flag, it)| !it.is_mode && new.features.get(*flag).is_some_and(|it| it.is_mode));
        let all: BTreeSet<BTreeSet<_>> = modes.chain(new_modes.map(|(flag, _)| [switch(flag)].into())).collect();
        for switches in all.into_iter().map(Vec::from_iter) {
            let mode = switches.iter().map(|&(is_on, flag)| format!("{}{flag}", if is_on { '+' } else { '-' }));
            let (processor, mode) = (pair[1].0, mode.collect::<Vec<_>>().join(","));
            match (setting(old, pair[0], &switches), setting(new, pair[1], &switches)) {
                (Some(old), Some(new)) => self.all.push(Target { processor, mode, sides: [old, new] }),
                (Some(_), None) => self.lost.push((processor, mode)),
                (None, _) => {}
            }
        }
    }

    /// Whether an old choice of features can now mean other features.
    pub fn has_shifts(&self) -> bool {
        !self.shifts.is_empty()
    }

    /// The names of the processors of some targets, in order.
    pub fn processors(&self, targets: impl IntoIterator<Item = usize>) -> Vec<&'a str> {
        let targets: BTreeSet<usize> = targets.into_iter().collect();
        let mut names: Vec<_> = targets.into_iter().map(|index| self.all[index].processor).collect();
        names.dedup();
        names.retain(|name| !name.is_empty());
        names
    }

    /// Where a form of the old side (0) or the new (1) exists.
    pub fn presence(&self, side: usize, form: &'a Form) -> Rc<Presence> {
        let Form { generation, profiles, condition, processors, .. } = form;
        let names = if self.definitions.is_some() { &[][..] } else { processors };
        let find = || {
            let mut found = Presence { on: Vec::new(), within_reach: Vec::new() };
            for (index, Setting { processor, generation: own, exact }) in
                self.all.iter().map(|it| &it.sides[side]).enumerate()
            {
                let (is_within_reach, is_on) = match exact {
                    Some((bit, features)) if own == generation && profiles & bit != 0 => (
                        true,
                        condition
                            .as_ref()
                            .is_none_or(|it| it.decide(&|flag| Some(features.contains(flag))) == Ok(true)),
                    ),
                    Some(_) => (false, false),
                    None => (own == generation, names.iter().any(|name| name == processor)),
                };
                found.on.extend(is_on.then_some(index));
                found.within_reach.extend(is_within_reach.then_some(index));
            }
            Rc::new(found)
        };
        let key = (side, &**generation, *profiles, condition.as_deref(), names);
        let by_content = || self.presences.borrow_mut().entry(key).or_insert_with(find).clone();
        self.of_forms.borrow_mut().entry((side, form)).or_insert_with(by_content).clone()
    }

    /// Whether some choice of features that was possible on the old side may meet all `demands`. With a `base`, the
    /// features that some processor has are as on that target, and only the others are free.
    pub fn can_be(&self, demands: Vec<Demand<'a>>, base: Option<usize>) -> bool {
        let Some(definitions) = self.definitions else { return true };
        let mut answers = self.answers.borrow_mut();
        *answers
            .entry((demands, base))
            .or_insert_with_key(|question| self.search(definitions, question, &BTreeMap::new(), &mut 0))
    }

    fn search(
        &self,
        sides: [&Definitions; 2],
        question @ (demands, base): &Question<'a>,
        chosen: &BTreeMap<&str, [bool; 2]>,
        steps: &mut u32,
    ) -> bool {
        *steps += 1;
        let outcome = demands.iter().try_fold(true, |all, &(side, condition, wanted)| {
            let holds = || condition.map_or(Ok(true), |it| it.decide(&|flag| Some(chosen.get(flag)?[side])));
            Ok(all && holds()? == wanted)
        });
        let flag: &str = match outcome {
            Ok(is_met) => return is_met,
            Err(_) if *steps > MOST_STEPS || chosen.len() > 64 => return true,
            Err(flag) => flag,
        };
        let is_old = sides[0].features.contains_key(flag);
        let shifted = |to| self.shifts.contains(&(flag, to));
        let choices =
            [([false; 2], true), ([true; 2], is_old), ([false, true], shifted(true)), ([true, false], shifted(false))];
        let settings =
            |target: &Target| target.sides.each_ref().map(|it| it.exact.as_ref().is_some_and(|it| it.1.contains(flag)));
        let given =
            base.filter(|_| self.all.iter().any(|it| settings(it) != [false; 2])).map(|base| settings(&self.all[base]));
        choices.into_iter().filter(|&(choice, is_possible)| given.map_or(is_possible, |given| given == choice)).any(
            |(choice, _)| {
                let clashes = |side: usize, (a, is_on): (&str, [bool; 2]), (b, other): (&str, [bool; 2])| {
                    let feature = sides[side].features.get(a).filter(|_| is_on[side]);
                    feature.is_some_and(|it| if other[side] { &it.excludes } else { &it.implies }.contains(b))
                };
                let fits = |(&other, &value)| {
                    (0..2).all(|side| {
                        !clashes(side, (flag, choice), (other, value)) && !clashes(side, (other, value), (flag, choice))
                    })
                };
                let extended = || chosen.clone().into_iter().chain([(flag, choice)]).collect();
                chosen.iter().all(fits) && self.search(sides, question, &extended(), steps)
            },
        )
    }
}
