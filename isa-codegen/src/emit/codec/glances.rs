//! Works out what a look-up on a few bits can tell about an operand, so that decoding seldom has to read it.

use std::rc::Rc;

use super::{BankPacker, types::PackedType};
use crate::{
    model::{Bits, Expr, Id, Place, Run, Shape, Slot, Typing},
    support::rows::{
        Lanes,
        verdict::{INVALID, UNSURE, WINDOW},
    },
};

/// What decoding can know about an operand without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glance {
    /// This verdict, whatever its bits are.
    Always(u8),
    /// The verdict in a table, for the bits from a position up.
    Table { position: u8, table: u32 },
}

/// The glances at all the operands of a shape.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Glances {
    /// The verdict that holds whatever the bits are.
    pub verdict: u8,
    /// A table for each position.
    pub tables: Vec<(u8, u32)>,
}

impl Glances {
    /// The table for the lane that looks at `position`. Table 0 has no verdict on anything.
    pub fn table_at(&self, position: Option<u8>) -> u32 {
        self.tables.iter().find(|&&(at, _)| Some(at) == position).map_or(0, |&(_, table)| table)
    }
}

const MOST_TRIED_BITS: u32 = 14;
const NOT_SEEN: u8 = u8::MAX;

fn merge(seen: u8, verdict: u8) -> u8 {
    if seen == NOT_SEEN || seen == verdict { verdict } else { UNSURE }
}

/// The verdict on every code of a type, if they all have the same.
fn uniform(kind: &PackedType) -> Option<u8> {
    kind.verdicts.first().copied().filter(|&first| kind.verdicts.iter().all(|&verdict| verdict == first))
}

/// Gives lanes to as many of `positions` as fit, in that order. The last lane can look further, so it is filled last.
pub(super) fn assign_lanes(positions: impl Iterator<Item = u8>) -> (Lanes, [Option<u8>; 4]) {
    let mut taken = [None; 4];
    for position in positions {
        let fits = |&lane: &usize| taken[lane].is_none() && position < if lane == 3 { 128 } else { 64 };
        let Some(lane) = (0..4).find(fits).filter(|_| !taken.contains(&Some(position))) else { continue };
        taken[lane] = Some(position);
    }
    let [first, second, third, last] = taken.map(Option::unwrap_or_default);
    (Lanes { first, second, third, last: last % 8, last_byte: last / 8 }, taken)
}

impl BankPacker<'_> {
    pub(super) fn shape_glances(&mut self, shape: &Shape) -> Glances {
        // Verdicts combine with `|`, which cannot tell the longer of two literals.
        let sizes = self.literal_codes.of(shape).into_iter().fold(0, |sizes, (_, _, size)| sizes | size);
        let is_sure = shape.fixed.part(2) == 0 && sizes.count_ones() <= 1;
        let mut all = Glances { verdict: if is_sure { 0 } else { UNSURE }, tables: Vec::new() };
        for glance in shape.operands.iter().flat_map(|operand| self.slot_glances(operand.slot)).collect::<Vec<_>>() {
            match glance {
                Glance::Always(verdict) => all.verdict |= verdict,
                Glance::Table { position, table } => match all.tables.iter_mut().find(|(at, _)| *at == position) {
                    Some((_, earlier)) if *earlier == table => {}
                    Some((_, earlier)) => {
                        let both =
                            self.verdict_table(*earlier).iter().zip(self.verdict_table(table)).map(|(a, b)| a | b);
                        *earlier = self.verdicts.run(&both.collect::<Vec<_>>());
                    }
                    None => all.tables.push((position, table)),
                },
            }
        }
        all
    }

    pub(super) fn verdict_table(&self, table: u32) -> &[u8] {
        &self.verdicts.all()[table as usize..][..1 << WINDOW]
    }

    /// A glance at the slot's own bits, and one at those that select its type.
    fn slot_glances(&mut self, id: Id<Slot>) -> [Glance; 2] {
        let slot = &self.bank.slots[id];
        let key = (slot.place, &slot.typing);
        if let Some(&glances) = self.glances.get(&key) {
            return glances;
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
        let count = possible.len();
        if at_selector.is_some() {
            possible.retain(|kind| kind.as_ref().is_some_and(|kind| uniform(kind).is_none()));
        }
        // Where the selector has settled the verdict, the slot's own bits must add nothing to it.
        let start = if possible.len() < count { 0 } else { NOT_SEEN };
        let own = possible
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .map_or(Glance::Always(UNSURE), |types| self.look(place, &types, start));
        let glances = [own, at_selector.unwrap_or(Glance::Always(0))];
        self.glances.insert(key, glances);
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
            false => Glance::Table { position, table: self.verdicts.run(verdicts) },
        }
    }

    fn look(&mut self, place: &Place, types: &[Rc<PackedType>], start: u8) -> Glance {
        // Only the bits that index some table matter.
        let ignored = types.iter().map(|kind| kind.projection.code_bits(kind.meaning_shift)).min().unwrap_or(0);
        let telling = place.stored() & u64::MAX.checked_shl(ignored).unwrap_or(0);
        let telling = if types.iter().all(|kind| uniform(kind).is_some()) { 0 } else { telling };
        let repeats = place.runs.iter().map(|run| u32::from(run.len)).sum::<u32>() != place.stored().count_ones();
        if telling.count_ones() > MOST_TRIED_BITS || (repeats && telling != 0) {
            return Glance::Always(UNSURE);
        }
        // Only the longest run is looked at; the verdict must hold whatever the code's other bits are.
        let run =
            place.runs.iter().copied().max_by_key(|run| run.len).unwrap_or(Run { position: 0, offset: 0, len: 0 });
        let len = run.len.min(WINDOW);
        let skipped = run.len - len;
        let window = |code: u64| (code >> (run.offset + skipped)) as usize & ((1 << len) - 1);
        let (mut seen, mut subset) = (vec![start; 1 << len], 0_u64);
        loop {
            for kind in types {
                let verdict =
                    kind.verdicts[(kind.projection.read(subset | place.constant) >> kind.meaning_shift) as usize];
                seen[window(subset)] = merge(seen[window(subset)], verdict);
            }
            subset = subset.wrapping_sub(telling) & telling;
            if subset == 0 {
                break;
            }
        }
        let seen: Vec<u8> = (0..1 << WINDOW).map(|bits| seen[bits & window(telling)]).collect();
        self.glance_with(run.position + skipped, &seen)
    }
}
