//! Chooses the tests of each generation's decision tree. The run time sorts the forms into it.

use isa_runtime as rt;
use rustc_hash::FxHashMap;

use super::subsets;
use crate::{
    lower::{Encodings, Entry, LimitError, Rows, User},
    model::MAX_SIZE,
};

/// The most bits that one test reads.
const MOST_BITS: u32 = 10;
/// With no bit that tells them all apart, this many forms are tried one by one. Unrelated sets of encodings in one bank
/// multiply a tree's size, and then the next length is taken.
const SHORT_LISTS: [usize; 5] = [6, 24, 96, 384, usize::MAX];
/// rustc warns of a constant that takes it more steps than sorting this many forms does.
const MOST_VISITS: usize = 500_000;
/// A form that fixes no more bits than this is likely to be common.
const FEW_FIXED_BITS: u32 = 12;
const WORDS: usize = MAX_SIZE / 4;

/// The fixed bits of a form, their values, and its rank.
#[derive(Clone, Copy)]
struct Pattern {
    mask: [u32; WORDS],
    value: [u32; WORDS],
    rank: Option<i32>,
}

/// Consecutive bits of one word.
#[derive(Clone, Copy)]
struct Test {
    word: usize,
    shift: u32,
    len: u32,
}

impl Test {
    const NOTHING: Self = Self { word: 0, shift: 0, len: 0 };

    fn mask(self) -> u32 {
        ((1 << self.len) - 1) << self.shift
    }
}

pub(super) fn run(encodings: &mut Encodings) -> Result<(), LimitError> {
    let (shapes, layouts) = (encodings.tables.shapes.to_vec(), encodings.tables.layouts.to_vec());
    for bank in &mut encodings.banks {
        let and =
            |fixed: rt::FixedBits, choice: &rt::Choice| fixed.and(&layouts[shapes[choice.1.index()].layout.index()]);
        let formats: Vec<_> =
            bank.formats.entries().map(|(_, format)| format.items.iter().fold(rt::FixedBits::EMPTY, and)).collect();
        let of_form = |row: &rt::FormRow| {
            let fixed @ rt::FixedBits { value: [_, second, third], .. } = formats[row.format.index()];
            rt::FixedBits { value: [row.head, second, third], ..fixed }
        };
        let fixed: Vec<rt::FixedBits> = bank.forms.iter().map(of_form).collect();
        let decodable: Vec<u16> =
            (0..bank.forms.len() as u16).filter(|&form| fixed[usize::from(form)].rank.is_some()).collect();
        let words = |parts: [u64; 3]| std::array::from_fn(|word| (parts[word / 2] >> (word % 2 * 32)) as u32);
        let pattern = |&rt::FixedBits { mask, value, rank, .. }| Pattern {
            mask: words(mask),
            value: words([0, 1, 2].map(|part| value[part] & mask[part])),
            rank,
        };
        let patterns: Vec<Pattern> = fixed.iter().map(pattern).collect();
        for short_list in SHORT_LISTS {
            let mut tree = Tree { patterns: &patterns, short_list, ..Tree::default() };
            let first = tree.choose_test(&decodable).filter(|test| test.word < 2).unwrap_or(Test::NOTHING);
            let root = tree.switch(&decodable, first, "first test".to_owned())?;
            if !tree.is_overgrown() {
                // A new form should seldom change this number in the source.
                (bank.switches, bank.tree) = (tree.switches, Some((root, tree.links.next_multiple_of(128))));
                break;
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Tree<'a> {
    patterns: &'a [Pattern],
    /// One of [`SHORT_LISTS`].
    short_list: usize,
    switches: Rows<rt::Switch, rt::Case>,
    /// What tells these forms apart. Outcomes that leave the same forms share it.
    built: FxHashMap<Vec<u16>, Option<rt::Id<rt::Switch>>>,
    entries: usize,
    links: usize,
    visits: usize,
}

impl Tree<'_> {
    /// Whether the tree is out of proportion to the forms, or more than the run time can address.
    fn is_overgrown(&self) -> bool {
        let too_wide = self.short_list < usize::MAX && self.entries > (1 << 15) + self.patterns.len() * 8;
        too_wide || self.links.max(self.switches.len()) >= rt::MAX_ROWS - 128 || self.visits > MOST_VISITS
    }

    /// Adds a test of `forms`. `path` has the outcomes that lead to it.
    fn switch(&mut self, forms: &[u16], test: Test, path: String) -> Result<rt::Id<rt::Switch>, LimitError> {
        let mut cases: Vec<rt::Case> = Vec::new();
        let is_root = self.entries == 0;
        self.entries += 1 << test.len;
        for (bucket, outcome) in self.buckets(forms, test).into_iter().zip(0..) {
            self.visits += bucket.len();
            if bucket.len() > 1 && !self.built.contains_key(&bucket) && !self.is_overgrown() {
                let path = || format!("{} {outcome:x}", path.replace("first test", "after"));
                let next = self.choose_test(&bucket).filter(|_| bucket.len() < forms.len());
                let next = next.map(|next| if is_root { self.widen(&bucket, next, test) } else { next });
                let next = next.map(|next| self.switch(&bucket, next, path())).transpose()?;
                self.built.insert(bucket.clone(), next);
            }
            match (self.built.get(&bucket).copied().flatten(), cases.last_mut()) {
                (None, _) => self.links += bucket.len().saturating_sub(1),
                (Some(next), Some(rt::Case(_, last, same))) if (*last + 1, *same) == (outcome, next) => *last = outcome,
                (Some(next), _) => cases.push(rt::Case(outcome, outcome, next)),
            }
        }
        // The path is the row's string, which keeps tests of the same bits apart.
        let row = rt::Switch { position: (test.word as u32 * 32 + test.shift) as u8, len: test.len as u8 };
        self.switches.intern(User::EVERY, Entry::new(row).with_items(cases).with_text(&path), || path)
    }

    /// The forms that each value of `test` leaves.
    fn buckets(&self, forms: &[u16], test: Test) -> Vec<Vec<u16>> {
        let all = (1 << test.len) - 1;
        let mut buckets = vec![Vec::new(); 1 << test.len];
        for &form in forms {
            let pattern = &self.patterns[usize::from(form)];
            let (free, value) =
                (!pattern.mask[test.word] >> test.shift & all, pattern.value[test.word] >> test.shift & all);
            subsets(free.into()).for_each(|subset| buckets[value as usize | subset as usize].push(form));
        }
        buckets
    }

    /// The bits to test next, or `None` for a leaf.
    fn choose_test(&self, forms: &[u16]) -> Option<Test> {
        let (mut shared, mut ones, mut zeros) = ([u32::MAX; WORDS], [0; WORDS], [0; WORDS]);
        for &form in forms.get(1).map(|_| forms)? {
            let pattern = &self.patterns[usize::from(form)];
            for word in 0..WORDS {
                shared[word] &= pattern.mask[word];
                ones[word] |= pattern.value[word];
                zeros[word] |= pattern.mask[word] & !pattern.value[word];
            }
        }
        let telling: [u32; WORDS] = std::array::from_fn(|word| ones[word] & zeros[word]);
        let widest = (forms.len().ilog2() + 4).min(MOST_BITS);
        let mut test = match densest(std::array::from_fn(|word| telling[word] & shared[word]), widest) {
            Some(test) => test,
            None if forms.len() <= self.short_list => return None,
            None => self.most_even_bit(forms, telling)?,
        };
        // A neighbouring bit that most forms fix saves a later test, and copies few forms.
        let is_useful = |word: usize, bit: u32| {
            bit < 32
                && telling[word] >> bit & 1 == 1
                && self.count(forms, word, bit).iter().sum::<usize>() * 2 > forms.len()
        };
        while test.len < widest && self.short_list == SHORT_LISTS[0] {
            if is_useful(test.word, test.shift.wrapping_sub(1)) {
                test.shift -= 1;
            } else if !is_useful(test.word, test.shift + test.len) {
                break;
            }
            test.len += 1;
        }
        Some(test)
    }

    /// Adds to the test after the `first` the bits that tell a common form from its special cases, as far as they fit.
    /// Otherwise a special case would be the best candidate, and the common form would be decoded by the slow rule.
    fn widen(&self, forms: &[u16], test: Test, first: Test) -> Test {
        let patterns = || forms.iter().map(|&form| &self.patterns[usize::from(form)]);
        let is_common = |it: &&Pattern| it.mask.iter().map(|word| word.count_ones()).sum::<u32>() <= FEW_FIXED_BITS;
        let (known, mut bits) = (if first.word == test.word { first.mask() } else { 0 }, test.mask());
        for common in patterns().filter(is_common).filter(|_| self.short_list == SHORT_LISTS[0]) {
            let overlaps = |it: &Pattern| {
                (0..WORDS).all(|at| (it.value[at] ^ common.value[at]) & it.mask[at] & common.mask[at] == 0)
            };
            for special in patterns().filter(|it| it.rank < common.rank && overlaps(it)) {
                let wider = bits | special.mask[test.word] & !common.mask[test.word] & !known;
                if wider.ilog2() - wider.trailing_zeros() < MOST_BITS {
                    bits = wider;
                }
            }
        }
        Test { shift: bits.trailing_zeros(), len: bits.ilog2() + 1 - bits.trailing_zeros(), ..test }
    }

    /// How many forms fix a bit to zero, and how many to one.
    fn count(&self, forms: &[u16], word: usize, bit: u32) -> [usize; 2] {
        let mut counts = [0; 2];
        for &form in forms {
            let pattern = &self.patterns[usize::from(form)];
            counts[(pattern.value[word] >> bit & 1) as usize] += (pattern.mask[word] >> bit & 1) as usize;
        }
        counts
    }

    /// The bit that rules out the most forms whichever value it has, if that is a fair share of them.
    fn most_even_bit(&self, forms: &[u16], telling: [u32; WORDS]) -> Option<Test> {
        let bits = (0..WORDS).flat_map(|word| (0..32).map(move |shift| Test { word, shift, len: 1 }));
        let scored = bits.filter(|bit| telling[bit.word] >> bit.shift & 1 == 1).map(|bit| {
            let [zeros, ones] = self.count(forms, bit.word, bit.shift);
            (zeros + ones + zeros.min(ones), bit)
        });
        scored.max_by_key(|(score, _)| *score).filter(|(score, _)| score * 4 >= forms.len()).map(|(_, bit)| bit)
    }
}

/// The narrowest test of at most `widest` bits that takes in the most of `bits`.
fn densest(bits: [u32; WORDS], widest: u32) -> Option<Test> {
    let mut best: Option<(u32, Test)> = None;
    for (word, mut rest) in bits.into_iter().enumerate() {
        while rest != 0 {
            let shift = rest.trailing_zeros();
            let taken = rest >> shift & ((1 << widest) - 1);
            if best.is_none_or(|(count, _)| taken.count_ones() > count) {
                best = Some((taken.count_ones(), Test { word, shift, len: taken.ilog2() + 1 }));
            }
            rest &= rest - 1;
        }
    }
    best.map(|(_, test)| test)
}
