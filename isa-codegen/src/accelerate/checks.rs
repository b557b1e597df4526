//! Works out what a look-up on a few bits can tell about an operand, so that decoding seldom has to read it.

use isa_runtime::{self as rt, PROBE_BITS, PROBES, Probe, VALID};
use rustc_hash::FxHashMap;

use super::{subsets, usual::cheapest};
use crate::{
    lower::{Encodings, Entry, LimitError, SharedTables, User},
    model::{Bits, Id},
};

/// The most bits of a code whose every setting is tried.
const MOST_TRIED_BITS: u32 = 14;
/// The machine instructions that one more probe takes, and what it costs to branch to those that are left.
const PROBE_COSTS: (f64, f64) = (8.0, 120.0);
const UNSURE: u8 = b'?';
const ANSWERS: usize = 1 << PROBE_BITS;

/// Probes, each with the position of its lowest bit.
type Probes = Vec<(Probe, u8)>;

pub(super) fn run(encodings: &mut Encodings) -> Result<(), LimitError> {
    let mut known = FxHashMap::default();
    let mut checks = FxHashMap::default();
    // For each shape, the bits that some form starts with set.
    let mut heads = vec![0; encodings.tables.shapes.len()];
    for bank in &encodings.banks {
        for form in &bank.forms {
            bank.formats[form.format].items.iter().for_each(|(_, shape, _)| heads[shape.index()] |= form.head);
        }
    }
    for id in encodings.tables.shapes.ids() {
        let mut used = Vec::new();
        for &slot in &encodings.tables.shapes[id].items {
            let Entry { row, items, .. } = &encodings.tables.slots[slot];
            let probes = known
                .entry((row.place, row.selector, row.formula, items.clone()))
                .or_insert_with(|| (slot, slot_probes(encodings, slot)));
            used.extend(probes.1.as_ref().is_none_or(|probes| !probes.is_empty()).then_some(probes.0));
        }
        let (user, tables) = (encodings.tables.shapes.label(id).user, &mut encodings.tables);
        let layout = tables.shapes[id].row.layout;
        let key = (layout, used, user.banks, heads[id.index()] & !tables.layouts[layout].row.fixed[0]);
        if !checks.contains_key(&key) {
            let probes = key.1.iter().map(|&slot| {
                let Entry { row, items, .. } = &tables.slots[slot];
                Some((slot, known[&(row.place, row.selector, row.formula, items.clone())].1.clone()?))
            });
            let check = probes
                .collect::<Option<Vec<_>>>()
                .map_or(Ok(None), |probes| check(tables, user, (layout, key.3), probes))?;
            checks.insert(key.clone(), check);
        }
        tables.shapes.entry_mut(id).row.check = checks[&key];
    }
    let probes = |tables: &SharedTables, shape: &Entry<rt::Shape, _>| {
        Vec::from_iter(shape.row.check.map(|check| usize::from(tables.checks[check].row.count)))
    };
    encodings.usual_probes = cheapest(encodings, 0..=PROBES, PROBE_COSTS, probes);
    Ok(())
}

/// The check with the probes of these slots, if it has room for them. The forms start with no `ones` but those.
fn check(
    tables: &mut SharedTables,
    user: User,
    (layout, ones): (rt::Id<rt::Layout>, u64),
    slots: Vec<(rt::Id<rt::Slot>, Probes)>,
) -> Result<Option<rt::Id<rt::Check>>, LimitError> {
    let rt::Layout { size, fixed: [mut mask, second, third], tail, .. } = tables.layouts[layout].row;
    let mut all: Vec<(Probe, u8, &str)> = Vec::new();
    for (slot, probes) in slots {
        for (probe, position) in probes {
            if let Some(zeros) = needed_zeros(&probe, position).filter(|zeros| zeros & ones == 0) {
                mask |= zeros;
                continue;
            }
            match all.iter_mut().find(|(_, at, _)| *at == position) {
                Some((earlier, ..)) => earlier.iter_mut().zip(probe).for_each(|(answer, other)| *answer |= other),
                None => all.push((probe, position, &tables.value_sets.label(tables.slots[slot].items[0]).stem)),
            }
        }
    }
    let (inputs, wanted) =
        (Bits::of_instruction([0, second, third]), Bits::of_instruction([0, tail[0] & second, tail[1] & third]));
    if let Some((probe, position)) = probe(&inputs, [(wanted, VALID)].into_iter()) {
        if inputs.field(position, PROBE_BITS).count_ones() != second.count_ones() + third.count_ones() {
            return Ok(None);
        }
        all.push((probe, position, "fixed bits"));
    }
    all.sort_by_key(|&(_, position, _)| position);
    let idle = ([VALID; ANSWERS], 0, "all");
    let ends_by =
        |end: u32, (probe, position, _): &(Probe, u8, &str)| u32::from(*position) + rt::probe_width(probe) <= end;
    // Only the last of a full set of probes sees past the first eight bytes.
    if all.last().is_some_and(|last| !ends_by(u64::BITS, last)) {
        while all.len() < PROBES {
            all.insert(0, idle);
        }
    }
    let is_seen = |(index, probe)| ends_by(if index == PROBES - 1 { u128::BITS } else { u64::BITS }, probe);
    if all.len() > PROBES || !all.iter().enumerate().all(is_seen) {
        return Ok(None);
    }
    let is_idle = all.is_empty();
    all.extend(is_idle.then_some(idle));
    let intern = |(probe, position, name): (Probe, u8, &str)| {
        Ok((tables.probes.intern(user, Entry::new(probe), || format!("{name} ok"))?, position))
    };
    let probes = all.into_iter().map(intern).collect::<Result<Vec<_>, LimitError>>()?;
    let row = if is_idle { rt::check(size, mask, &probes).idle() } else { rt::check(size, mask, &probes) };
    tables.checks.intern(user, Entry::new(row), || format!("{} check", tables.layouts[layout].text)).map(Some)
}

/// The bits of the first eight bytes that a probe needs to be zero, if that is all that it asks.
fn needed_zeros(probe: &Probe, position: u8) -> Option<u64> {
    let zeros = (0..PROBE_BITS).map(|bit| 1 << bit).filter(|&bit| probe[bit] != VALID).sum::<usize>();
    let is_all =
        probe.iter().enumerate().all(|(bits, &answer)| answer == if bits & zeros == 0 { VALID } else { UNSURE });
    is_all.then(|| u64::try_from((zeros as u128) << position.min(64)).ok())?
}

/// Probes of the slot's own bits, and of those that select its value set. `None` if they are too many to try.
fn slot_probes(encodings: &Encodings, slot: rt::Id<rt::Slot>) -> Option<Probes> {
    let (tables, mut probes) = (&encodings.tables, Vec::new());
    let Entry { row, items, .. } = &tables.slots[slot];
    let mut sets = row.formula.is_none().then(|| items.clone())?;
    let selector = row.selector.map(|selector| Id::new(tables.functions[selector].row.0 as usize));
    let place = tables.place(row.place);
    // Below the lowest edge of any segment, only the bits that a step tests matter.
    let segments = sets.iter().flat_map(|&set| &tables.segments_of(set).items).map(|&id| &tables.segments[id].row);
    let (edges, steps) = segments.fold((1 << 63, 0), |(edges, steps), it| {
        (edges | it.first | it.last.wrapping_add(it.step.into()), steps | (u64::from(it.step) - 1))
    });
    let telling = place.stored() & (u64::MAX << u64::trailing_zeros(edges) | steps);
    if telling.count_ones() > MOST_TRIED_BITS || place.repeats_bits() && telling != 0 {
        return None;
    }
    let answer = |set, code| {
        tables.segment_of(set, code).map_or(UNSURE, |it| VALID + it.literal().map_or(0, |literal| literal.size))
    };
    // What holds for every code of a set is said by the probe of the selector.
    let mut uniform = FxHashMap::default();
    if let Some(selector) = selector {
        for &set in &sets {
            let mut answers = subsets(telling).map(|code| answer(set, code | place.constant));
            uniform.insert(set, answers.next().filter(|&first| answers.all(|other| other == first)));
        }
        let (outcomes, mut inputs) = (encodings.exprs.outcomes(selector)?, Bits::ZERO);
        encodings.exprs.mark_inputs(selector, &mut inputs);
        let chosen = |choice: i64| items.get(usize::try_from(choice).ok()?);
        sets.retain(|set| {
            uniform[set] != Some(UNSURE) && outcomes.iter().any(|&(_, choice)| chosen(choice) == Some(set))
        });
        let cases = outcomes
            .iter()
            .map(|&(bits, choice)| (bits, chosen(choice).map_or(UNSURE, |set| uniform[set].unwrap_or(VALID))));
        probes.extend(probe(&inputs, cases));
    }
    let at = |code: u64| {
        let mut bits = Bits::ZERO;
        place.write(&mut bits, code);
        bits
    };
    let own =
        |set, code| uniform.get(&set).copied().flatten().map_or_else(|| answer(set, code | place.constant), |_| VALID);
    let cases = subsets(telling).flat_map(|code| sets.iter().map(move |&set| (code, set)));
    probes.extend(probe(&at(telling), cases.map(|(code, set)| (at(code), own(set, code)))));
    Some(probes)
}

/// The probe that sees the most of `inputs`, given the answer for each of their settings. `None` if all are valid.
fn probe(inputs: &Bits, cases: impl Iterator<Item = (Bits, u8)>) -> Option<(Probe, u8)> {
    let window = |bits: &Bits, position: u8| bits.field(position, PROBE_BITS) as usize;
    let starts = (0..=u8::MAX).filter(|&position| inputs.get(position));
    let position = starts.max_by_key(|&position| window(inputs, position).count_ones()).unwrap_or(0);
    let mut seen = [None; ANSWERS];
    for (bits, answer) in cases {
        let known = &mut seen[window(&bits, position)];
        *known = Some(if known.is_none_or(|known| known == answer) { answer } else { UNSURE });
    }
    let answers = std::array::from_fn(|bits| seen[bits & window(inputs, position)].unwrap_or(UNSURE));
    (answers != [VALID; ANSWERS]).then_some((answers, position))
}
