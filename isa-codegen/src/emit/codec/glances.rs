//! Works out what a look-up on a few bits can tell about an operand, so that decoding seldom has to read it.

use std::rc::Rc;

use super::{BankPacker, types::PackedType};
use crate::{
    model::{Id, Place, Slot, Typing},
    support::rows::verdict::{INVALID, UNSURE, WINDOW},
};

/// What decoding can know about an operand without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glance {
    /// This verdict, whatever its bits are.
    Always(u8),
    /// The verdict in a table, for the bits from a position up.
    Table { position: u8, table: u16 },
}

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
        let glance = match self.possible_types(&slot.typing, place) {
            Some(types) => self.look(place, &types),
            None => Glance::Always(UNSURE),
        };
        self.glances.insert(key, glance);
        glance
    }

    /// The types that other operands can select, unless they can select none, or one has no table.
    fn possible_types(&mut self, typing: &Typing, place: &Place) -> Option<Vec<Rc<PackedType>>> {
        let indices = match typing {
            Typing::Static(_) => vec![0],
            Typing::Select(selector, _) => self.bank.possible_values(*selector)?,
        };
        let packed = |index| Some(self.packed_type(*typing.types().get(usize::try_from(index).ok()?)?, place));
        indices.into_iter().map(packed).map(|kind| kind.filter(|kind| !kind.verdicts.is_empty())).collect()
    }

    fn look(&mut self, place: &Place, types: &[Rc<PackedType>]) -> Glance {
        let verdict_on = |code: u64| {
            types
                .iter()
                .fold(NOT_SEEN, |seen, kind| merge(seen, kind.verdicts[code as usize & usize::from(kind.meaning_mask)]))
        };
        let longest = place.runs.iter().max_by_key(|run| run.len);
        let Some(run) = longest.filter(|_| types.iter().any(|kind| kind.meaning_mask != 0)) else {
            return Glance::Always(verdict_on(place.constant));
        };
        if place.runs.iter().map(|run| u32::from(run.len)).sum::<u32>() != place.stored().count_ones() {
            return Glance::Always(UNSURE);
        }
        // Only the longest run is looked at; the verdict must hold whatever the code's other bits are.
        let len = run.len.min(WINDOW);
        let mut seen = vec![NOT_SEEN; 1 << len];
        let (stored, mut subset) = (place.stored(), 0_u64);
        loop {
            let entry = &mut seen[(subset >> run.offset) as usize & ((1 << len) - 1)];
            *entry = merge(*entry, verdict_on(subset | place.constant));
            subset = subset.wrapping_sub(stored) & stored;
            if subset == 0 {
                break;
            }
        }
        if seen.iter().all(|&verdict| verdict == seen[0]) && seen[0] != INVALID {
            return Glance::Always(seen[0]);
        }
        let start = self.verdicts.run(&seen.repeat(1 << (WINDOW - len)));
        u16::try_from(start >> WINDOW)
            .map_or(Glance::Always(UNSURE), |table| Glance::Table { position: run.position, table })
    }
}
