//! Chooses how much a shortcut does without a branch, from a guess at how often programs use each shape.

use std::ops::RangeInclusive;

use isa_runtime as rt;

use crate::lower::{Encodings, Entry, SharedTables};

/// The machine instructions that one more run takes, and what it costs to branch to those that are left.
const USUAL_RUN_COSTS: (f64, f64) = (5.0, 100.0);
/// What room for one more run in one slot is taken to cost, and what it costs to read an operand that has too many.
const RUN_COSTS: (f64, f64) = (0.003, 300.0);

/// The values of [`rt::USUAL_RUNS`] and [`rt::FIELD_RUNS`] that should make reading operands quickest.
pub(super) fn field_runs(encodings: &Encodings) -> [usize; 2] {
    let runs = |tables: &SharedTables, shape: &Entry<rt::Shape, rt::Id<rt::Slot>>| {
        shape.items.iter().map(|&slot| tables.places[tables.slots[slot].row.place].items.len()).collect()
    };
    let most =
        cheapest(encodings, 1..=rt::FIELD_RUNS, (RUN_COSTS.0 * encodings.tables.slots.len() as f64, RUN_COSTS.1), runs);
    [cheapest(encodings, 1..=most, USUAL_RUN_COSTS, runs), most]
}

/// The best number of steps to take for each of the things that shapes have. `needs` says how many each needs. A step
/// costs `each`, and a thing that needs more than are taken costs `more`.
pub(super) fn cheapest(
    encodings: &Encodings,
    steps: RangeInclusive<usize>,
    (each, more): (f64, f64),
    needs: impl Fn(&SharedTables, &Entry<rt::Shape, rt::Id<rt::Slot>>) -> Vec<usize>,
) -> usize {
    let mut costs: Vec<(usize, f64)> = steps.map(|steps| (steps, 0.0)).collect();
    for ((_, shape), share) in encodings.tables.shapes.entries().zip(shares(encodings)) {
        for needed in needs(&encodings.tables, shape) {
            for (steps, cost) in &mut costs {
                *cost += share * (*steps as f64 * each + if needed > *steps { more } else { 0.0 });
            }
        }
    }
    costs.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(steps, _)| steps)
}

/// For each shape, its share of the forms plus its share of the bit patterns. Designers give many forms to the formats
/// that matter, and many patterns to the operations that do.
pub(super) fn shares(encodings: &Encodings) -> Vec<f64> {
    let tables = &encodings.tables;
    let mut counts = vec![(0.0, 0.0); tables.shapes.len()];
    for bank in &encodings.banks {
        for shape in bank.forms.iter().map(|form| bank.formats[form.format].items[0].1) {
            let layout = &tables.layouts[tables.shapes[shape].row.layout].row;
            let fixed: u32 = layout.fixed.iter().map(|part| part.count_ones()).sum();
            if layout.rank.is_some() {
                let (forms, patterns) = &mut counts[shape.index()];
                (*forms, *patterns) = (*forms + 1.0, *patterns + 1.0 / (1_u64 << fixed.min(63)) as f64);
            }
        }
    }
    let all = counts.iter().fold((f64::MIN_POSITIVE, f64::MIN_POSITIVE), |all, own| (all.0 + own.0, all.1 + own.1));
    counts.iter().map(|own| own.0 / all.0 + own.1 / all.1).collect()
}
