//! Packs the first two tests of the decision trees, and the filters that pass common instructions after them.
//!
//! A filter has room for four glances. In place of any other it demands bits that make that glance's verdict sure.
//! Turning an instruction down only sends the decoder the long way.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{BankPacker, glances::Glances, packing::Rows, tree::Fork};
use crate::{
    model::Id,
    support::rows::{
        BranchRow, FilterRow, FilterTerms, GlanceRow, NO_FILTER, NO_FORM, TwigRow, node,
        verdict::{INVALID, UNSURE, WINDOW},
    },
};

pub(super) struct Filters {
    pub twigs: Rows<TwigRow>,
    pub rows: Rows<FilterRow>,
    /// The part of a filter that follows from a shape's glances.
    outlines: FxHashMap<Id<Glances>, Option<FilterRow>>,
}

impl Filters {
    pub fn new() -> Self {
        Self { twigs: Rows::new("twigs"), rows: Rows::new("filters"), outlines: FxHashMap::default() }
    }
}

/// The values of a glance that agree with `value` in the bits `mask`.
#[derive(Clone, Copy)]
struct Demand {
    mask: u64,
    value: u64,
}

impl Demand {
    /// A wide choice of values that all have the verdict 0. Low codes are the common ones, so it grows from the lowest.
    fn within(verdicts: &[u8]) -> Option<Self> {
        let mut values = vec![verdicts.iter().position(|&verdict| verdict == 0)?];
        let mut mask = (1 << WINDOW) - 1;
        for bit in (0..WINDOW).map(|bit| 1 << bit) {
            if values.iter().all(|value| verdicts[value ^ bit] == 0) {
                values.extend(values.clone().into_iter().map(|value| value ^ bit));
                mask ^= bit;
            }
        }
        Some(Self { mask: mask as u64, value: (values[0] & mask) as u64 })
    }

    /// How much a glance with these verdicts needs a lane: not at all if the demand leaves no valid value out, and
    /// otherwise the more, the more of its values are special.
    fn need(self, verdicts: &[u8]) -> usize {
        let valid = verdicts.iter().filter(|&&verdict| verdict < INVALID).count();
        let is_exact = valid << self.mask.count_ones() == verdicts.len();
        if is_exact { 0 } else { verdicts.iter().filter(|&&verdict| verdict != 0).count() }
    }
}

impl BankPacker<'_> {
    /// The row for the values of the first test that lead to `fork`.
    pub(super) fn branch(&mut self, fork: &Fork, filters: &mut Filters) -> BranchRow {
        // The shortest forms are the commonest: longer ones add to them.
        let size = fork.forms.iter().map(|&form| self.least_size(form)).min().unwrap_or(0);
        let tested = self.names.first_test.head_bits() | fork.test.head_bits();
        let twigs: Vec<TwigRow> = fork.entries.iter().map(|&entry| self.twig(entry, tested, size, filters)).collect();
        let (shift, mask) = (fork.test.position() as u8, fork.test.mask() as u16);
        BranchRow { size, shift, mask, first: filters.twigs.run(&twigs) }
    }

    fn least_size(&self, form: u16) -> u8 {
        let row = self.forms[usize::from(form)];
        row.size + self.matchers.get(row.matcher).verdict % UNSURE
    }

    fn twig(&mut self, entry: u32, tested: u64, likely_size: u8, filters: &mut Filters) -> TwigRow {
        let form = Some(entry as u16).filter(|&form| entry & node::TEST == 0 && form != NO_FORM);
        let filtered = form.and_then(|form| {
            let opcode = u16::try_from(self.forms[usize::from(form)].opcode).ok()?;
            let filter = self.filter(form, tested, likely_size, filters)?;
            Some(TwigRow { entry, filter: filters.rows.intern(filter), opcode })
        });
        filtered.unwrap_or(TwigRow { entry, filter: NO_FILTER, opcode: 0 })
    }

    /// The filter for `form`, where its fixed bits among `tested` are known to be right.
    fn filter(&mut self, form: u16, tested: u64, likely_size: u8, filters: &mut Filters) -> Option<FilterRow> {
        let (row, glances) = (self.forms[usize::from(form)], self.form_glances[usize::from(form)]);
        let outline = (*filters.outlines.entry(glances).or_insert_with(|| self.outline(glances)))?;
        let [fixed, fixed_beyond] = self.matchers.get(row.matcher).masks;
        let fixed = fixed & !tested;
        let (FilterTerms { mask, value, .. }, availability) = (outline.terms, row.availability);
        let expected = likely_size.wrapping_sub(row.size).cast_signed();
        let terms =
            FilterTerms { mask: mask | fixed, value: value | row.head & fixed, availability, expected, unused: 0 };
        (fixed_beyond == 0 && (value ^ row.head) & mask & fixed == 0).then_some(FilterRow { terms, ..outline })
    }

    /// The lanes and demands that stand for some glances, if any can.
    fn outline(&mut self, id: Id<Glances>) -> Option<FilterRow> {
        let Glances { verdict, rows, .. } = self.distinct_glances[id].clone();
        let demand = |glance: GlanceRow| {
            let verdicts = self.verdict_table(glance.table);
            let demand = Demand::within(verdicts).filter(|_| glance.position < 64);
            (demand.map_or(usize::MAX, |demand| demand.need(verdicts)), demand, glance)
        };
        let mut ranked: Vec<_> = rows.into_iter().map(demand).collect();
        ranked.sort_by_key(|&(need, ..)| Reverse(need));

        let last_start = self.names.last_glance_byte * 8;
        let (mut row, mut lanes) = (FilterRow::default(), [None; 4]);
        for (_, demand, GlanceRow { position, table }) in ranked {
            let start = |lane| if lane == 3 { last_start } else { 0 };
            let sees = |lane: usize| position.checked_sub(start(lane)).is_some_and(|shift| shift < 64);
            // The last lane sees less of the first eight bytes, so it is offered first.
            if let Some(lane) = (0..4).rev().find(|&lane| lanes[lane].is_none() && sees(lane)) {
                (lanes[lane], row.lanes[lane].shift) = (Some(table), position - start(lane));
                continue;
            }
            let (mask, value) = demand.map(|demand| (demand.mask << position, demand.value << position))?;
            if (row.terms.value ^ value) & row.terms.mask & mask != 0 {
                return None;
            }
            row.terms.mask |= mask;
            row.terms.value |= value;
        }
        let mut tables = lanes.map(Option::unwrap_or_default);
        if verdict >= UNSURE {
            return None;
        } else if verdict != 0 {
            tables[0] = self.combined(tables[0], &[verdict; 1 << WINDOW]);
        }
        for (lane, table) in row.lanes.iter_mut().zip(tables) {
            lane.table = table.try_into().ok()?;
        }
        Some(row)
    }
}
