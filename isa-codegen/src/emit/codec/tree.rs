//! Builds the decision trees that narrow an instruction's bytes down to a few candidate forms.

use rustc_hash::FxHashMap;

use super::{packing::too_large, types::subsets};
use crate::{
    emit::EmitError,
    model::{Bank, Codec, MAX_SIZE, Pool},
    support::rows::{NO_FORM, node},
};

/// The most bits that one test reads.
const MOST_BITS: u32 = 10;
/// With no bit that tells them all apart, this many forms are tried one by one. Unrelated sets of encodings in one bank
/// multiply a tree's size, and then the next length is taken.
const SHORT_LISTS: [usize; 5] = [6, 24, 96, 384, usize::MAX];
const WORDS: usize = MAX_SIZE / 4;

/// The fixed bits of a form, and their values.
#[derive(Clone, Copy)]
struct Pattern {
    mask: [u32; WORDS],
    value: [u32; WORDS],
}

/// Consecutive bits of one word.
#[derive(Clone, Copy)]
pub(super) struct Test {
    word: usize,
    shift: u32,
    len: u32,
}

impl Test {
    const NOTHING: Self = Self { word: 0, shift: 0, len: 0 };

    /// The test that the trees of every bank start with: the best one for the bank with the most forms.
    pub fn first(codec: &Codec) -> Self {
        let Some(bank) = codec.banks.iter().max_by_key(|bank| bank.forms.len()) else { return Self::NOTHING };
        let forms: Vec<u16> =
            (0..=u16::MAX).zip(&bank.forms).filter(|(_, form)| form.rank.is_some()).map(|(index, _)| index).collect();
        Trees::new(bank).choose_test(&forms).filter(Self::is_in_head).unwrap_or(Self::NOTHING)
    }

    fn is_in_head(&self) -> bool {
        self.word < 2
    }

    pub fn position(self) -> u32 {
        self.word as u32 * 32 + self.shift
    }

    pub fn mask(self) -> u32 {
        (1 << self.len) - 1
    }

    /// The bits that it reads, if it lies in the first eight bytes.
    pub fn head_bits(self) -> u64 {
        u64::from(self.mask()) << self.position()
    }
}

/// The second test for some values of the first. Every path has one in the first eight bytes, even if it reads nothing.
pub(super) struct Fork {
    pub forms: Vec<u16>,
    pub test: Test,
    pub entries: Vec<u32>,
}

/// The trees of one bank. Equal subtrees are shared.
pub(super) struct Trees {
    patterns: Vec<Pattern>,
    /// One of [`SHORT_LISTS`].
    short_list: usize,
    pub forks: Vec<Fork>,
    fork_entries: usize,
    pub nodes: Vec<u32>,
    /// The candidates after the first, for each leaf.
    pub others: Pool<Vec<u16>>,
    built: FxHashMap<Vec<u16>, u32>,
    tables: FxHashMap<Vec<u32>, usize>,
}

impl Trees {
    pub fn new(bank: &Bank) -> Self {
        let patterns = bank.forms.iter().map(|form| {
            let fixed = &bank.shapes[form.shape].fixed;
            let mask = std::array::from_fn(|word| fixed.word(word as u8));
            Pattern { mask, value: std::array::from_fn(|word| form.bits.word(word as u8) & mask[word]) }
        });
        let (nodes, others, built, tables) = Default::default();
        Self {
            patterns: patterns.collect(),
            short_list: SHORT_LISTS[0],
            forks: Vec::new(),
            fork_entries: 0,
            nodes,
            others,
            built,
            tables,
        }
    }

    /// Builds a tree over each of `profiles`, whose forms are in the order to try them. Gives, for each tree and each
    /// value of the test `first`, an index into `forks`.
    pub fn roots(&mut self, profiles: &[Vec<u16>], first: Test) -> Result<Vec<Vec<usize>>, EmitError> {
        for short_list in SHORT_LISTS {
            self.short_list = short_list;
            (self.forks, self.fork_entries, self.nodes, self.others, self.built, self.tables) = Default::default();
            let mut known = FxHashMap::default();
            let mut root = |forms: &Vec<u16>| {
                let buckets = self.buckets(forms, first).into_iter();
                buckets.map(|bucket| *known.entry(bucket).or_insert_with_key(|forms| self.fork(forms))).collect()
            };
            let roots = profiles.iter().map(&mut root).collect();
            if !self.is_overgrown() {
                return Ok(roots);
            }
        }
        Err(too_large("decoder nodes"))
    }

    /// Whether the trees are out of proportion to the forms, or more than an entry can address.
    fn is_overgrown(&self) -> bool {
        let addressable =
            (self.nodes.len() / 2) >> node::LEN_SHIFT == 0 && self.others.len() <= (node::TEST >> 16) as usize;
        let entries = self.nodes.len() + self.fork_entries;
        !addressable || (self.short_list < usize::MAX && entries > (1 << 15) + self.patterns.len() * 32)
    }

    fn fork(&mut self, forms: &[u16]) -> usize {
        let test = self.choose_test(forms).filter(Test::is_in_head).unwrap_or(Test::NOTHING);
        let entries: Vec<u32> = self.buckets(forms, test).into_iter().map(|bucket| self.entry(bucket)).collect();
        self.fork_entries += entries.len();
        self.forks.push(Fork { forms: forms.to_vec(), test, entries });
        self.forks.len() - 1
    }

    fn entry(&mut self, forms: Vec<u16>) -> u32 {
        if let Some(&entry) = self.built.get(&forms) {
            return entry;
        } else if self.is_overgrown() {
            return NO_FORM.into();
        }
        let entry = match self.choose_test(&forms) {
            Some(test) => {
                let entries = self.buckets(&forms, test).into_iter().map(|bucket| self.entry(bucket)).collect();
                self.table(test, entries)
            }
            None => {
                let (&first, others) = forms.split_first().unwrap_or((&NO_FORM, &[]));
                (self.others.intern(others.to_vec()).index() as u32) << 16 & !node::TEST | u32::from(first)
            }
        };
        self.built.insert(forms, entry);
        entry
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

    fn table(&mut self, test: Test, entries: Vec<u32>) -> u32 {
        let start = *self.tables.entry(entries).or_insert_with_key(|entries| {
            self.nodes.extend(entries);
            self.nodes.len() - entries.len()
        });
        node::TEST | test.position() << node::POSITION_SHIFT | test.len << node::LEN_SHIFT | (start / 2) as u32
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
