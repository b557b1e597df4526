//! Works out what a look-up on a few bits can tell about an operand, so that decoding seldom has to read it.

use std::rc::Rc;

use super::{BankPacker, types::PackedType};
use crate::{
    model::{Id, Place, Run, Slot, Typing},
    support::rows::verdict::{UNSURE, WINDOW},
};

/// What decoding can know about an operand without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glance {
    /// This verdict, whatever its bits are.
    Always(u8),
    /// The verdict in a table, for the bits from a position up.
    Table { position: u8, table: u32 },
}

const MOST_TRIED_BITS: u32 = 14;
const NOT_SEEN: u8 = u8::MAX;

fn merge(seen: u8, verdict: u8) -> u8 {
    if seen == NOT_SEEN || seen == verdict { verdict } else { UNSURE }
}

impl BankPacker<'_> {
    pub(super) fn glance(&mut self, id: Id<Slot>) -> Glance {
        let slot = &self.bank.slots[id];
        let key = (slot.place, &slot.typing);
        if let Some(&glance) = self.glances.get(&key) {
            return glance;
        }
        let place = &self.bank.places[slot.place];
        let glance = match self.possible_types(slot) {
            Some(types) => self.look(place, &types),
            None => Glance::Always(UNSURE),
        };
        self.glances.insert(key, glance);
        glance
    }

    /// The types that other operands can select, unless they can select none, or one has no table.
    fn possible_types(&mut self, slot: &Slot) -> Option<Vec<Rc<PackedType>>> {
        let indices = match slot.typing {
            Typing::Static(_) => vec![0],
            Typing::Select(selector, _) => self.bank.possible_values(selector)?,
        };
        let types = self.slot_types(slot, true);
        let chosen = |index| types.get(usize::try_from(index).ok()?).filter(|kind| !kind.verdicts.is_empty()).cloned();
        indices.into_iter().map(chosen).collect()
    }

    fn look(&mut self, place: &Place, types: &[Rc<PackedType>]) -> Glance {
        // Only the bits that index some table matter.
        let ignored = types.iter().map(|kind| kind.projection.code_bits(kind.meaning_shift)).min().unwrap_or(0);
        let telling = place.stored() & u64::MAX.checked_shl(ignored).unwrap_or(0);
        let telling = if types.iter().all(|kind| kind.verdicts.iter().all(|&verdict| verdict == kind.verdicts[0])) {
            0
        } else {
            telling
        };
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
        let (mut seen, mut subset) = (vec![NOT_SEEN; 1 << len], 0_u64);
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
        if seen.iter().all(|&verdict| verdict == seen[0]) {
            return Glance::Always(seen[0]);
        }
        Glance::Table { position: run.position + skipped, table: self.verdicts.run(&seen) }
    }
}
