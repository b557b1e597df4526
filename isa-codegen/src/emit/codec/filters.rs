//! Derives the filters that pass common instructions before their form's own tables have been loaded.
//!
//! A branch of the decision tree says where to glance and guesses the size. A form's filter refuses each value of a
//! glance for which the form's verdict is not sure, or is not that guess. A refusal only sends the decoder the long way.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{BankPacker, glances::assign_lanes, guesses::guess, packing::Rows};
use crate::{
    model::{Id, Pool},
    support::rows::{
        BranchRow, FilterRow,
        verdict::{UNSURE, WINDOW},
    },
};

/// Some values of a glance.
type Class = Vec<bool>;

const EVERYTHING: Id<Class> = Id::new(0);
const NOTHING: Id<Class> = Id::new(1);

/// Where a branch's lanes look.
type Positions = [Option<u8>; 4];

pub(super) struct Filters {
    /// The branch for each value of the first test, without its second test.
    pub guesses: Vec<BranchRow>,
    pub rows: Rows<FilterRow>,
    /// For each lane and each value of its glance, a bit for each class that it is in.
    pub classes: Vec<u64>,
}

/// All that decides which values one lane refuses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lane {
    table: u32,
    verdict: u8,
    /// The bit that a carry changes where the branch expects a literal, or 0.
    carry: u64,
    /// The literal sizes that the branch expects, without and with a carry.
    expected: [i16; 2],
}

impl BankPacker<'_> {
    /// Gives each form its filter. `buckets` has the forms for each value of the first test.
    pub(super) fn filters(&mut self, buckets: &[Vec<u16>]) -> Filters {
        let mut distinct = IndexMap::<_, _, FxBuildHasher>::default();
        let guesses =
            buckets.iter().map(|forms| distinct.entry(forms).or_insert_with(|| self.branch(forms)).0).collect();

        let (mut classes, mut known) = (Pool::<Class>::default(), FxHashMap::default());
        classes.intern(vec![true; 1 << WINDOW]);
        classes.intern(vec![false; 1 << WINDOW]);
        let mut refusals = vec![None; self.forms.len()];
        for (forms, (branch, positions)) in &distinct {
            for &form in *forms {
                let mut class = |lane| *known.entry(lane).or_insert_with(|| classes.intern(self.refused(lane)));
                let refused =
                    self.lanes(form, branch, positions).map_or([EVERYTHING; 4], |lanes| lanes.map(&mut class));
                let own = (
                    refused,
                    std::array::from_fn::<_, 4, _>(|lane| positions[lane].filter(|_| refused[lane] != NOTHING)),
                );
                // Under branches that disagree, no one filter is right.
                let entry = refusals[usize::from(form)].get_or_insert(own);
                if *entry != own {
                    entry.0 = [EVERYTHING; 4];
                }
            }
        }
        let refusals: Vec<_> =
            refusals.into_iter().map(|found| found.map_or([EVERYTHING; 4], |(refused, _)| refused)).collect();

        let (bits, tables): (Vec<_>, Vec<_>) =
            (0..4).map(|lane| class_bits(&classes, refusals.iter().map(|refused| refused[lane]))).unzip();
        let mut rows = Rows::new("filters");
        for (form, refused) in self.forms.iter_mut().zip(refusals) {
            let [mask, beyond] = self.matchers.get(form.matcher).masks;
            let refused = if beyond == 0 { refused } else { [EVERYTHING; 4] };
            let refused = std::array::from_fn(|lane| bits[lane][refused[lane].index()]);
            form.filter = rows.intern(FilterRow { mask, refused });
        }
        Filters { guesses, rows, classes: tables.concat() }
    }

    /// The guess for `forms`, with lanes for the fields that it reads and for those that most of the forms glance at.
    fn branch(&self, forms: &[u16]) -> (BranchRow, Positions) {
        let row = guess(&self.literal_codes, forms);
        let mut counts = [0_usize; 256];
        for &form in forms.iter().filter(|&&form| self.size_of(form) <= row.size) {
            let glances = &self.distinct_glances[self.form_glances[usize::from(form)]];
            glances.tables.iter().for_each(|&(position, _)| counts[usize::from(position)] += 1);
        }
        let mut glanced: Vec<u8> = (0..=u8::MAX).filter(|&position| counts[usize::from(position)] != 0).collect();
        glanced.sort_by_key(|&position| Reverse(counts[usize::from(position)]));
        let (lanes, positions) =
            assign_lanes((0..64).filter(|position| row.lowest >> position & 1 == 1).chain(glanced));
        (BranchRow { lanes, ..row }, positions)
    }

    fn size_of(&self, form: u16) -> u8 {
        self.forms[usize::from(form)].size
    }

    /// The form's lanes under a branch, unless they miss something that its verdict or the guess depends on.
    fn lanes(&self, form: u16, branch: &BranchRow, positions: &Positions) -> Option<[Lane; 4]> {
        let glances = &self.distinct_glances[self.form_glances[usize::from(form)]];
        let guessed = |position: u8| branch.lowest.checked_shr(position.into()).is_some_and(|rest| rest & 1 == 1);
        let sees_all = glances.tables.iter().all(|&(position, _)| positions.contains(&Some(position)))
            && positions.iter().flatten().filter(|&&position| guessed(position)).count()
                == branch.lowest.count_ones() as usize;
        let plain = i16::from(branch.size) - i16::from(self.size_of(form));
        let lane = |position: Option<u8>| {
            let above = position.filter(|&position| guessed(position)).map_or(0, |position| branch.highest >> position);
            let (carry, expected) = (above & above.wrapping_neg(), [plain, plain + i16::from(branch.extra)]);
            Lane { table: glances.table_at(position), verdict: glances.verdict, carry, expected }
        };
        sees_all.then(|| positions.map(lane))
    }

    fn refused(&self, lane: Lane) -> Class {
        let is_refused = |(&verdict, value): (&u8, u64)| {
            let (verdict, carries) = (verdict | lane.verdict, ((value + 1) ^ value) & lane.carry != 0);
            verdict >= UNSURE || i16::from(verdict) != lane.expected[usize::from(carries)]
        };
        self.verdict_table(lane.table).iter().zip(0..).map(is_refused).collect()
    }
}

/// The bit of each class in one lane, and the bits of each value. The classes that `needed` names most often get a bit
/// of their own; any other shares that of the class with every value.
fn class_bits(classes: &Pool<Class>, needed: impl Iterator<Item = Id<Class>>) -> (Vec<u64>, Vec<u64>) {
    let mut needs = vec![0_usize; classes.len()];
    needed.for_each(|class| needs[class.index()] += 1);
    (needs[EVERYTHING.index()], needs[NOTHING.index()]) = (usize::MAX, 0);
    let mut ranked: Vec<usize> = (0..classes.len()).filter(|&class| needs[class] != 0).collect();
    ranked.sort_by_key(|&class| Reverse(needs[class]));
    let (mut bits, mut table) = (vec![1; classes.len()], vec![0; 1 << WINDOW]);
    for (class, bit) in ranked.into_iter().zip(0..u64::BITS) {
        bits[class] = 1 << bit;
        table.iter_mut().zip(&classes[Id::new(class)]).for_each(|(entry, &is_in)| *entry |= u64::from(is_in) << bit);
    }
    bits[NOTHING.index()] = 0;
    (bits, table)
}
