//! All the values of an operand in words, and the operands that they depend on.

use indexmap::{IndexMap, IndexSet};

use super::context::Context;
use crate::{
    model::{Bits, Codec, Expr, Id, Meaning, Place, Slot, Type, Typing},
    snapshot::Codes,
};

/// The settings of the deciding operands are tried if they have at most this many bits.
const MOST_DECIDING_BITS: u32 = 8;
/// A case is labelled with its settings if it has at most this many.
const SETTINGS_SHOWN: usize = 3;

/// The codes of an entry that a place can hold.
#[derive(Clone, Copy)]
struct Range<'a> {
    entry: &'a Codes,
    first: u64,
    last: u64,
    step: u64,
}

impl<'a> Range<'a> {
    /// With no `place`, all the codes of `entry`.
    fn of(entry: &'a Codes, place: Option<&Place>) -> Option<Self> {
        let (first, last, own_step) = (entry.codes.0, entry.codes.1, u64::from(entry.codes.2));
        let (constant, stored) = place.map_or((0, u64::MAX), |place| (place.constant, place.stored()));
        let unit = 1_u64 << (stored.trailing_zeros() % 64);
        let (anchor, step) = if unit > own_step { (constant, unit) } else { (first, own_step) };
        let low = first.max(constant);
        let first = low.checked_add(anchor.wrapping_sub(low) % step)?;
        let span = last.min(constant | stored).checked_sub(first)?;
        let is_met = entry.holds(first) && first % unit == constant % unit;
        is_met.then(|| Self { entry, first, last: first + span - span % step, step })
    }

    /// The numbers at the first and the last code, and the distance between two.
    fn numbers(&self) -> Option<[i64; 3]> {
        let stride = self.entry.count?.1.saturating_mul(self.step as i64);
        Some([self.entry.number(self.first)?, self.entry.number(self.last)?, stride])
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        let follows = |([_, end, stride], [start, ..]): ([i64; 3], [i64; 3])| end.checked_add(stride) == Some(start);
        self.entry.text == next.entry.text && self.numbers().zip(next.numbers()).is_some_and(follows)
    }
}

/// The meanings of ranges that continue each other: `v0..255`.
fn run_text(run: &[Range]) -> String {
    let ends = run[0].numbers().zip(run[run.len() - 1].numbers());
    let numbers =
        ends.map(|([low, ..], [_, high, _])| if low == high { low.to_string() } else { format!("{low}..{high}") });
    let step =
        ends.filter(|([low, ..], [_, high, _])| low != high).map_or(1, |([.., stride], _)| stride.unsigned_abs());
    run[0].entry.spell(numbers) + &if step == 1 { String::new() } else { format!(" (step {step})") }
}

/// What the codes of `entry` mean in the model.
pub(super) fn meaning_of<'a>(kind: &'a Type, entry: &Codes) -> Option<&'a Meaning> {
    Some(&kind.segments[kind.segment_of(entry.codes.0)?].meaning)
}

/// The prefix of the registers, if `entry` is a list of them.
pub(super) fn list_prefix<'a>(codec: &'a Codec, kind: &Type, entry: &Codes) -> Option<&'a str> {
    let &Meaning::List { file, .. } = meaning_of(kind, entry)? else { return None };
    codec.register_files[file].prefixes.first().map(String::as_str)
}

impl<'a> Context<'a> {
    /// A line with the values of `slot`. Where other operands decide them, a line that names those and one for each case.
    pub fn values(self, slot: &Slot) -> Vec<String> {
        let lists: Vec<String> = slot.typing.types().iter().map(|&kind| self.list(slot, kind)).collect();
        let mut lines = match slot.typing {
            Typing::Select(selector, _) if lists.iter().any(|list| *list != lists[0]) => self.cases(selector, &lists),
            _ => lists.into_iter().take(1).collect(),
        };
        if let Some(formula) = slot.formula {
            let others: Vec<_> = self.deciding(formula.value).filter(|other| other.name != slot.name).collect();
            let with: String = others.iter().map(|other| format!(" and {}", other.name)).collect();
            lines.push(format!("computed from its bits{with}, which may not give all of these"));
        }
        lines
    }

    /// How many low bits of its code the values of `slot` need. The others are always 0.
    pub fn used_width(self, slot: &Slot) -> u32 {
        let highest = slot.typing.types().iter().flat_map(|&kind| self.ranges(slot, kind)).map(|range| range.last);
        highest.max().filter(|_| slot.formula.is_none()).map_or(u64::BITS, |code| u64::BITS - code.leading_zeros())
    }

    /// What `code` means in the first type of `slot` that has it.
    pub fn meaning(self, slot: &Slot, code: u64) -> Option<String> {
        slot.typing.types().iter().flat_map(|kind| &self.types[kind.index()]).find_map(|entry| entry.meaning(code))
    }

    /// The same for a code as it is stored, which stands for itself where a formula leads on from it.
    pub fn stored_meaning(self, slot: &Slot, code: u64) -> Option<String> {
        if slot.formula.is_some() { Some(code.to_string()) } else { self.meaning(slot, code) }
    }

    fn ranges(self, slot: &Slot, kind: Id<Type>) -> impl Iterator<Item = Range<'a>> + use<'a> {
        let place = slot.formula.is_none().then(|| &self.bank.places[slot.place]);
        self.types[kind.index()].iter().filter_map(move |entry| Range::of(entry, place))
    }

    fn list(self, slot: &Slot, kind: Id<Type>) -> String {
        let ranges: Vec<Range> = self.ranges(slot, kind).collect();
        let text = |run: &[Range]| self.register_set(slot, kind, &run[0]).unwrap_or_else(|| run_text(run));
        let texts: IndexSet<String> = ranges.chunk_by(Range::is_continued_by).map(text).collect();
        Vec::from_iter(texts).join(", ")
    }

    /// `a list of r0..7, r14`, if `range` has a bit of the code for each register.
    fn register_set(self, slot: &Slot, kind: Id<Type>, range: &Range) -> Option<String> {
        let prefix = list_prefix(self.codec, &self.bank.types[kind], range.entry)?;
        (slot.formula.is_none() && range.entry.number(range.last)? as u64 == range.last).then_some(())?;
        let place = &self.bank.places[slot.place];
        let bits = 0..u64::BITS - range.last.leading_zeros();
        let members: Vec<u32> = bits.filter(|bit| (place.stored() | place.constant) >> bit & 1 == 1).collect();
        let runs = members.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
            [first, .., last] => format!("{prefix}{first}..{last}"),
            _ => format!("{prefix}{}", run[0]),
        });
        Some(format!("a list of {}", runs.collect::<Vec<_>>().join(", ")))
    }

    /// `lists` has the values for each result of `selector`.
    fn cases(self, selector: Id<Expr>, lists: &[String]) -> Vec<String> {
        let deciding: Vec<&Slot> = self.deciding(selector).collect();
        let mut cases: IndexMap<&str, Vec<String>> = IndexMap::new();
        match self.settings(&deciding, selector) {
            Some(settings) => {
                for (bits, words) in settings {
                    let list = lists.get(self.bank.evaluate(selector, &bits) as usize);
                    cases.entry(list.map_or("", String::as_str)).or_default().push(words.join(" and "));
                }
            }
            None => cases.extend(lists.iter().map(|list| (&**list, Vec::new()))),
        }
        let is_short = |settings: &Vec<String>| (1..=SETTINGS_SHOWN).contains(&settings.len());
        let is_labelled = cases.len() > 1 && cases.values().filter(|settings| !is_short(settings)).count() <= 1;
        cases.sort_by_key(|_, settings| is_labelled && !is_short(settings));
        let lines = cases.iter().filter(|(list, _)| !list.is_empty()).map(|(list, settings)| match is_labelled {
            true if is_short(settings) => format!("if {}: {list}", settings.join(", or ")),
            true => format!("otherwise: {list}"),
            false => format!("- {list}"),
        });
        let names: Vec<&str> = deciding.iter().map(|slot| &*slot.name).collect();
        let names = if names.is_empty() { "other bits".to_owned() } else { names.join(", ") };
        [format!("depends on {names}")].into_iter().chain(lines).collect()
    }

    /// Each valid setting of `slots`, with its words, if they are few and are all that `selector` reads.
    fn settings(self, slots: &[&Slot], selector: Id<Expr>) -> Option<Vec<(Bits, Vec<String>)>> {
        let places = || slots.iter().map(|slot| &self.bank.places[slot.place]);
        let others = places().fold(self.inputs(selector), |rest, place| rest.zip(&place.mask(), |a, b| a & !b));
        let width: u32 = places().map(|place| place.stored().count_ones()).sum();
        let is_plain = !slots.is_empty() && slots.iter().all(|slot| slot.formula.is_none());
        (is_plain && others == Bits::ZERO && width <= MOST_DECIDING_BITS).then_some(())?;

        let mut settings = vec![(Bits::ZERO, Vec::new())];
        for (slot, place) in slots.iter().zip(places()) {
            let stored = place.stored();
            let subsets = std::iter::successors(Some(0), |&code: &u64| Some(code.wrapping_sub(stored) & stored));
            let codes = subsets.take(1 << stored.count_ones()).map(|code| code | place.constant);
            let valid = codes.filter_map(|code| Some((code, format!("{} = {}", slot.name, self.meaning(slot, code)?))));
            let extended = valid.flat_map(|(code, text)| {
                settings.iter().cloned().map(move |(mut bits, mut words): (Bits, Vec<String>)| {
                    place.write(&mut bits, code);
                    words.push(text.clone());
                    (bits, words)
                })
            });
            settings = extended.collect();
        }
        Some(settings)
    }
}
