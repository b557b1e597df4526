//! Names the rows of tables.
//!
//! A name comes from the row's content. Where that is taken, it goes on with the generation that first uses the
//! row, and then with a hash of the first opcode that does. Rows are named in the order of their first use, so
//! a new opcode renames nothing.

use std::{marker::PhantomData, ops::Index};

use isa_runtime::{self as rt, sources};
use rustc_hash::FxHashSet;

use super::names;
use crate::{
    lower::{Rows, User},
    model::Isa,
};

/// The most characters that a row's content gives its name.
const LONGEST_STEM: usize = 48;
/// What the generated modules and their macros define. The run time's constants and constructors are reserved too.
const RESERVED: &str = "TABLE ROWS ITEMS BYTES TEXT TOTALS SIZES LENGTHS BOUNDS GROUP GROUPS GROUP_SIZE GROUP_SIZES GROUP_START ROW_COUNT \
    MNEMONICS ASM_STRINGS SUMMARIES SPELLINGS ALIGNMENT BIG_ENDIAN COMMENT_MARKERS FEATURE_WORDS AVAILABILITY_WORDS \
    LONGEST_TEXT DESCRIPTION CODEC ASSEMBLY BANK FORMS TREE NODES ENTRIES LINKS BRANCHES FIRST_FORMS PROFILE_COUNT UNIFORM_FORMATS VARIANT_COUNT FIELD_RUNS USUAL_RUNS SPELLING_BITS PROFILES FILES \
    SPANS SYMBOLS DIALECT UNNAMED VARIANTS EFFECTS text bits rows items evaluate compute function code values value";

/// The name of each row of a table.
pub(super) struct RowNames<R>(Vec<String>, PhantomData<fn() -> R>);

impl<R> Index<rt::Id<R>> for RowNames<R> {
    type Output = String;

    fn index(&self, id: rt::Id<R>) -> &String {
        &self.0[id.index()]
    }
}

/// Hands out the names of one name space.
#[derive(Clone)]
pub(super) struct Namer<'a> {
    isa: &'a Isa,
    taken: FxHashSet<String>,
}

impl<'a> Namer<'a> {
    pub fn new(isa: &'a Isa) -> Self {
        let lines = sources::ALL.iter().flat_map(|folder| folder.files).flat_map(|(_, source)| source.lines());
        let items = lines.filter_map(|line| {
            line.strip_prefix("pub")?
                .split([':', '<'])
                .next()?
                .split(' ')
                .skip(1)
                .find(|word| !["const", "fn"].contains(word))
        });
        let taken =
            items.filter_map(|item| item.split('(').next()).chain(RESERVED.split(' ')).map(str::to_owned).collect();
        Self { isa, taken }
    }

    /// Keeps `names` from being handed out.
    pub fn reserve(&mut self, names: &[String]) {
        self.taken.extend(names.iter().cloned());
    }

    /// Names in upper case.
    pub fn name<R, I>(&mut self, rows: &Rows<R, I>) -> RowNames<R> {
        self.name_with(rows, str::to_ascii_uppercase, true)
    }

    /// Names in lower case.
    pub fn name_lower<R, I>(&mut self, rows: &Rows<R, I>) -> RowNames<R> {
        self.name_with(rows, str::to_owned, true)
    }

    /// Names for a table of one generation, which need not mention it.
    pub fn name_local<R, I>(&mut self, rows: &Rows<R, I>) -> RowNames<R> {
        self.name_with(rows, str::to_ascii_uppercase, false)
    }

    fn name_with<R, I>(&mut self, rows: &Rows<R, I>, case: fn(&str) -> String, is_shared: bool) -> RowNames<R> {
        RowNames(
            rows.entries().map(|(label, _)| self.claim(&label.stem, label.user, case, is_shared)).collect(),
            PhantomData,
        )
    }

    /// A name for something that is no row of a table.
    pub fn claim(&mut self, stem: &str, user: User, case: fn(&str) -> String, is_shared: bool) -> String {
        let mut stem = spelled_out(stem);
        stem.truncate(stem.match_indices('_').map(|(at, _)| at).find(|&at| at >= LONGEST_STEM).unwrap_or(stem.len()));
        let bank = user.bank.map(usize::from).zip(self.isa.codec.as_ref().ok());
        let generation = bank.filter(|_| is_shared).map_or("", |(index, codec)| &codec.banks[index].name);
        let opcode = self.isa.opcodes.get(user.opcode).map_or("", |opcode| &opcode.name);
        let hashes = (0_u32..).map(|round| tag((opcode, round, &stem)));
        let endings = [String::new(), generation.to_owned()].into_iter().chain(hashes);
        let mut candidates = endings.map(|ending| match names::snake_case(&ending) {
            ending if ending.is_empty() => case(&names::identifier(&stem)),
            ending => case(&names::identifier(&format!("{stem}_{ending}"))),
        });
        let name = candidates.find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.insert(name.clone());
        name
    }
}

/// Three letters and digits that are the same on every machine.
fn tag((opcode, round, stem): (&str, u32, &str)) -> String {
    let bytes = opcode.bytes().chain(round.to_le_bytes()).chain(stem.bytes());
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    (0..3).filter_map(|place| char::from_digit(((hash >> 20) / 36_u64.pow(place) % 36) as u32, 36)).collect()
}

/// `stem` in snake case. Punctuation gets names where there is little else.
fn spelled_out(stem: &str) -> String {
    const SIGNS: [(char, &str); 17] = [
        (',', "comma"),
        (':', "colon"),
        ('[', "open bracket"),
        (']', "close bracket"),
        ('(', "open"),
        (')', "close"),
        ('{', "open brace"),
        ('}', "close brace"),
        ('-', "minus"),
        ('+', "plus"),
        ('|', "bar"),
        ('#', "hash"),
        ('.', "dot"),
        ('=', "equals"),
        ('!', "bang"),
        ('*', "star"),
        ('"', "quote"),
    ];
    let (words, signs) = stem.split_at(stem.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).len());
    let signs = signs.chars().filter_map(|c| SIGNS.iter().find(|&&(sign, _)| sign == c)).map(|&(_, name)| name);
    let name = names::snake_case(&[words].into_iter().chain(signs).collect::<Vec<_>>().join(" "));
    if name.is_empty() { "blank".to_owned() } else { name }
}
