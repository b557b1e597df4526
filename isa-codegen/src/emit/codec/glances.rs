//! Works out what a look-up on a few bits can tell about an operand, so that decoding seldom has to read it.

use std::rc::Rc;

use super::{
    BankPacker,
    types::{PackedType, subsets, telling_bits},
};
use crate::{
    model::{Bits, Expr, Id, Place, Run, Shape, Slot, Typing},
    support::rows::{
        GlanceRow,
        verdict::{INVALID, UNSURE, WINDOW},
    },
};

/// What decoding can know about an operand without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glance {
    /// This verdict, whatever its bits are.
    Always(u8),
    /// The verdict in a table.
    Table(GlanceRow),
}

/// All that glances can tell about one slot.
pub(super) struct SlotGlances {
    glances: Vec<Glance>,
    is_doubtful: bool,
    /// The sizes of the literals that it can call for, combined with `|`.
    pub literal_sizes: u8,
}

/// The glances at all the operands of a shape.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Glances {
    /// The verdict that holds whatever the bits are.
    pub verdict: u8,
    /// Each is at another position.
    pub rows: Vec<GlanceRow>,
}

/// The most bits of a code whose every setting is tried.
pub(super) const MOST_TRIED_BITS: u32 = 14;
const NOT_SEEN: u8 = u8::MAX;

fn merge(seen: u8, verdict: u8) -> u8 {
    if seen == NOT_SEEN || seen == verdict { verdict } else { UNSURE }
}

/// The verdict on every code of a type, if they all have the same.
fn uniform(kind: &PackedType) -> Option<u8> {
    kind.verdicts.first().copied().filter(|&first| kind.verdicts.iter().all(|&verdict| verdict == first))
}

impl BankPacker<'_> {
    /// The glances at a shape, and the positions of the operands on which they can be unsure.
    pub(super) fn shape_glances(&mut self, shape: &Shape) -> (Glances, Vec<usize>) {
        let slots: Vec<_> = shape.operands.iter().map(|operand| self.slot_glances(operand.slot)).collect();
        // Verdicts combine with `|`, which cannot tell the longer of two literals.
        if slots.iter().fold(0, |sizes, slot| sizes | slot.literal_sizes).count_ones() > 1 {
            return (Glances { verdict: UNSURE, rows: Vec::new() }, (0..slots.len()).collect());
        }
        let mut all = Glances { verdict: if shape.fixed.part(2) == 0 { 0 } else { UNSURE }, rows: Vec::new() };
        for &glance in slots.iter().flat_map(|slot| &slot.glances) {
            match glance {
                Glance::Always(verdict) => all.verdict |= verdict,
                Glance::Table(new) => match all.rows.iter_mut().find(|row| row.position == new.position) {
                    Some(earlier) if earlier.table == new.table => {}
                    Some(earlier) => {
                        let verdicts = self.verdict_table(new.table).to_vec();
                        earlier.table = self.combined(earlier.table, &verdicts);
                    }
                    None => all.rows.push(new),
                },
            }
        }
        (all, (0..slots.len()).filter(|&index| slots[index].is_doubtful).collect())
    }

    /// A table that has the verdicts of `table` and `others` together.
    pub(super) fn combined(&mut self, table: u32, others: &[u8]) -> u32 {
        let both: Vec<u8> = self.verdict_table(table).iter().zip(others).map(|(a, b)| a | b).collect();
        self.verdicts.run(&both)
    }

    pub(super) fn verdict_table(&self, table: u32) -> &[u8] {
        &self.verdicts.all()[table as usize..][..1 << WINDOW]
    }

    /// Glances at the slot's own bits, and at those that select its type.
    pub(super) fn slot_glances(&mut self, id: Id<Slot>) -> Rc<SlotGlances> {
        let slot = &self.bank.slots[id];
        let key = (slot.place, &slot.typing);
        if let Some(glances) = self.slot_glances.get(&key) {
            return Rc::clone(glances);
        }
        let (place, types) = (&self.bank.places[slot.place], self.slot_types(slot, true));
        let (indices, at_selector) = match slot.typing {
            Typing::Static(_) => (Some(vec![0]), None),
            Typing::Select(selector, _) => {
                (self.bank.possible_values(selector), self.look_at_selector(selector, &types))
            }
        };
        let chosen =
            |index: i64| types.get(usize::try_from(index).ok()?).filter(|kind| !kind.verdicts.is_empty()).cloned();
        let mut possible: Vec<_> = indices.map_or(vec![None], |indices| indices.into_iter().map(chosen).collect());
        let mut some_pass = false;
        if at_selector.is_some() {
            some_pass = possible.iter().flatten().any(|kind| uniform(kind).is_some_and(|verdict| verdict != INVALID));
            possible.retain(|kind| kind.as_ref().is_some_and(|kind| uniform(kind).is_none()));
        }
        let mut glances = match possible.into_iter().collect::<Option<Vec<_>>>() {
            Some(types) => self.look(place, &types, some_pass),
            None => vec![Glance::Always(UNSURE)],
        };
        glances.extend(at_selector);
        let is_doubtful = glances.iter().any(|&glance| match glance {
            Glance::Always(verdict) => verdict == UNSURE,
            Glance::Table(row) => self.verdict_table(row.table).contains(&UNSURE),
        });
        let literal_sizes = types.iter().fold(0, |sizes, kind| sizes | kind.literal_sizes);
        let glances = Rc::new(SlotGlances { glances, is_doubtful, literal_sizes });
        self.slot_glances.insert(key, Rc::clone(&glances));
        glances
    }

    /// The verdict on the types that need no look at their code, if the selector reads only one window.
    fn look_at_selector(&mut self, selector: Id<Expr>, types: &[Rc<PackedType>]) -> Option<Glance> {
        let mut bits = Bits::ZERO;
        self.bank.mark_inputs(selector, &mut bits);
        let position = (0..=u8::MAX).find(|&position| bits.get(position))?;
        let len = (0..=u8::MAX).rfind(|&position| bits.get(position))? - position + 1;
        if len > WINDOW || position / 32 != (position + len - 1) / 32 {
            return None;
        }
        let window = Place { width: len, runs: vec![Run { position, offset: 0, len }], constant: 0 };
        let verdict_on = |value| {
            window.write(&mut bits, value);
            match types.get(self.bank.evaluate(selector, &bits) as usize) {
                Some(kind) if kind.verdicts.is_empty() => UNSURE,
                Some(kind) => uniform(kind).unwrap_or(0),
                None => INVALID,
            }
        };
        let seen: Vec<u8> = (0..1 << len).map(verdict_on).collect();
        Some(self.glance_with(position, &seen.repeat(1 << (WINDOW - len))))
    }

    fn glance_with(&mut self, position: u8, verdicts: &[u8]) -> Glance {
        match verdicts.iter().all(|&verdict| verdict == verdicts[0]) {
            true => Glance::Always(verdicts[0]),
            false => Glance::Table(GlanceRow { position, table: self.verdicts.run(verdicts) }),
        }
    }

    /// Glances at a place that has one of `types`. With `some_pass`, it may also have a type that the selector's glance
    /// has passed, and to whose verdict these must add nothing.
    fn look(&mut self, place: &Place, types: &[Rc<PackedType>], some_pass: bool) -> Vec<Glance> {
        let telling = if types.iter().all(|kind| uniform(kind).is_some()) { 0 } else { telling_bits(place, types) };
        if telling.count_ones() > MOST_TRIED_BITS || (place.repeats_bits() && telling != 0) {
            return vec![Glance::Always(UNSURE)];
        }
        let mut cases = Vec::new();
        for code in subsets(telling) {
            for kind in types {
                cases.push((code, kind.verdicts[kind.entry(code | place.constant)]));
            }
        }
        let mut runs: Vec<Run> = place.runs.iter().map(|&run| top_of(run)).collect();
        runs.sort_by_key(|run| run.len);
        let longest = runs.pop().unwrap_or(Run { position: 0, offset: 0, len: 0 });

        // A glance at a shorter run only rules out the values with which no code is valid.
        let mut glances = Vec::new();
        for run in runs.into_iter().filter(|&run| !some_pass && value_of(run, telling) != 0) {
            let mut seen = vec![INVALID; 1 << run.len];
            cases
                .iter()
                .filter(|&&(_, verdict)| verdict != INVALID)
                .for_each(|&(code, _)| seen[value_of(run, code)] = 0);
            cases.retain(|&(code, _)| seen[value_of(run, code)] == 0);
            glances.push(self.glance_at(run, telling, &seen));
        }
        let mut seen = vec![if some_pass { 0 } else { NOT_SEEN }; 1 << longest.len];
        for (code, verdict) in cases {
            seen[value_of(longest, code)] = merge(seen[value_of(longest, code)], verdict);
        }
        // No case has these values, so another glance rules them out.
        seen.iter_mut().filter(|verdict| **verdict == NOT_SEEN).for_each(|verdict| *verdict = INVALID);
        glances.push(self.glance_at(longest, telling, &seen));
        glances
    }

    /// The glance at `run`, given the verdict for each value that its `telling` bits have.
    fn glance_at(&mut self, run: Run, telling: u64, seen: &[u8]) -> Glance {
        let verdicts: Vec<u8> = (0..1 << WINDOW).map(|bits| seen[bits & value_of(run, telling)]).collect();
        self.glance_with(run.position, &verdicts)
    }
}

/// As much of the top of `run` as a glance takes in.
fn top_of(run: Run) -> Run {
    let skipped = run.len.saturating_sub(WINDOW);
    Run { position: run.position + skipped, offset: run.offset + skipped, len: run.len - skipped }
}

/// The part of `code` that `run` stores.
fn value_of(run: Run, code: u64) -> usize {
    (code >> run.offset) as usize & ((1 << run.len) - 1)
}
