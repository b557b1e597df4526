//! The tables that print and parse. One tree of [`Syntax`] drives both.

use super::{
    Expansions, Function, Id, OpcodeId, Pattern, Piece, Preference, Preferences, RegFileId, RegisterId, Rule, Slot,
    Spellings, Steps, Table, Template,
};

/// The most checks that one line can put off until it has been read.
pub const MAX_DEFERRED: usize = 32;

/// All that prints and parses an instruction set, beside its [`Codec`](super::Codec).
pub struct Assembly {
    /// The text after mnemonics: the suffix with the blanks that follow it, and the other parts.
    pub lines: Table<Line, Id<Syntax>>,
    /// Pieces of syntax, with their parts.
    pub syntax: Table<Syntax, Id<Syntax>>,
    /// Fixed text.
    pub words: Table<Word>,
    /// Values of bits that syntax tests and stores.
    pub patterns: Table<Pattern>,
    /// What must hold once a line is read.
    pub requirements: Table<Rule>,
    /// Expressions over the bits of an instruction.
    pub functions: Table<Function>,
    /// What aliases are assembled as.
    pub expansions: Table<Expansions, Steps>,
    /// The aliases that instructions are printed as.
    pub preferences: Table<Preferences, Preference>,
    /// The spellings of named registers.
    pub register_names: Table<RegisterName>,
    /// Whether several registers share a spelling.
    pub has_namesakes: bool,
    /// Everything that some form accepts straight after its mnemonic.
    pub endings: &'static [Ending],
    /// Whether some segments have several registers that lie in no file, and so no text.
    pub has_named_ranges: bool,
    /// Whether any line [joins](Line::joins) its mnemonic.
    pub has_joined_lines: bool,
    /// The operations that have no mnemonic, in ascending order, each with the [`signature`] of its fixed text.
    pub unnamed: &'static [(OpcodeId, u128)],
    /// Symbols that every expression knows.
    pub symbols: &'static [(&'static str, i64)],
    /// For each letter from `A` to `z`, the first register file that has it as a prefix.
    pub letter_files: &'static [Option<RegFileId>],
    /// Shortcuts of the printer, with the text that they print.
    pub print_paths: Table<PrintPath>,
    /// Shortcuts that print whole instructions, with their pieces.
    pub templates: Table<Template, Id<Piece>>,
    /// Those pieces.
    pub pieces: Table<Piece>,
    /// The names that they choose among.
    pub spellings: Table<Spellings>,
    /// Shortcuts of the parser.
    pub parse_paths: Table<ParsePath>,
    /// A shortcut from text to mnemonics. It may be empty.
    pub mnemonic_index: &'static [u16],
    /// A shortcut from text to register names. It may be empty.
    pub register_index: &'static [u16],
}

/// The bit that tells the case of a letter, in each of eight bytes.
pub const CASE_BITS: u64 = u64::MAX / 0xff * 0x20;

/// A suffix, with enough to rule out most words that lack it.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// The suffix.
    pub text: &'static str,
    mask: u64,
    value: u64,
}

/// The ending that is `suffix`, in any case.
pub const fn ending(suffix: &'static str) -> Ending {
    let mask = if suffix.len() < 8 { !(u64::MAX >> (8 * suffix.len())) } else { u64::MAX } & !CASE_BITS;
    Ending { text: suffix, mask, value: last_bytes(suffix.as_bytes()) & mask }
}

impl Ending {
    /// Whether a word with these [`last_bytes`] may have it.
    #[inline(always)]
    pub fn may_be(&self, last_bytes: u64) -> bool {
        last_bytes & self.mask == self.value
    }
}

/// The last eight bytes of `word`, as a little-endian number. A shorter word has zeros before it.
#[inline(always)]
pub const fn last_bytes(mut word: &[u8]) -> u64 {
    if let Some(last) = word.last_chunk() {
        return u64::from_le_bytes(*last);
    }
    let mut bytes = 0;
    while let [first, rest @ ..] = word {
        (bytes, word) = (bytes >> 8 | (*first as u64) << 56, rest);
    }
    bytes
}

/// The text after a mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// The first values of what parsing keeps past the instruction's bytes, unless they are zero.
    pub locals: Option<Id<Pattern>>,
    /// Whether other bits decide if some operand must be there.
    pub selects: bool,
    /// Whether it can start inside the mnemonic's word.
    pub joins: bool,
    /// What it is assembled as, if it is that of an alias.
    pub expansions: Option<Id<Expansions>>,
    /// The aliases that are printed in its place where they fit.
    pub preferences: Option<Id<Preferences>>,
}

/// A line with neither locals nor selected operands.
pub const fn line() -> Line {
    Line { locals: None, selects: false, joins: false, expansions: None, preferences: None }
}

impl Line {
    /// Gives its locals their first values.
    pub const fn locals(self, locals: Id<Pattern>) -> Self {
        Self { locals: Some(locals), ..self }
    }

    /// Makes it that of an alias.
    pub const fn expands(self, expansions: Id<Expansions>) -> Self {
        Self { expansions: Some(expansions), ..self }
    }

    /// Gives it aliases to print.
    pub const fn prefers(self, preferences: Id<Preferences>) -> Self {
        Self { preferences: Some(preferences), ..self }
    }

    /// Says that it has a selected operand.
    pub const fn selects(self) -> Self {
        Self { selects: true, ..self }
    }

    /// Says that it can start inside the mnemonic's word.
    pub const fn joins(self) -> Self {
        Self { joins: true, ..self }
    }
}

/// Fixed text. It is printed as it is, and parsed token by token with any spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word;

/// A spelling of this register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterName(pub RegisterId);

/// A piece of the text after a mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Syntax {
    /// What it is.
    pub kind: Kind,
    /// When it is printed.
    pub shown: Guard,
    /// Whether a line may leave it out.
    pub is_optional: bool,
    /// A shortcut for the printer.
    pub print: Option<Id<PrintPath>>,
    /// A shortcut for the parser.
    pub parse: Option<Id<ParsePath>>,
}

/// What a piece of syntax is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Fixed text.
    Text(Id<Word>),
    /// A value.
    Value(Source),
    /// Its parts in order.
    Sequence,
    /// Prints the first of its parts that is shown, and parses the first that matches.
    First,
    /// Its first part stands between those of the others that are present. Each parses at most once, in any order.
    AnyOrder,
    /// Parsing stores the pattern.
    Fix(Id<Pattern>),
    /// Parsing checks this once the line is read.
    Require(Id<Rule>),
    /// Once the line is read, parsing stores the expression's value in the slot's place.
    Derive(Id<Slot>, Id<Function>),
    /// Its parts in order, with a change to the number that is parsed there.
    Number(Change),
}

/// Where a value lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// In the shape's operand at this position.
    Operand(u8),
    /// In bits that syntax sees in a way of its own.
    View(Id<Slot>),
}

/// A change to a parsed number. Each is a bit of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// Flips the sign bit.
    Negate = 1,
    /// Clears the sign bit.
    Absolute = 2,
    /// Stores it as a literal, even where a shorter code exists.
    ForceLiteral = 4,
    /// Leaves it as it is, but its text has a sign even if it is positive.
    Signed = 8,
    /// The same, with a blank after the sign.
    SignedApart = 16,
    /// None, but a listing replaces all the text with the name of the target.
    Target = 32,
}

/// A condition on the bits of an instruction. The default always holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Guard {
    /// What they must match. `None` matches always.
    pub pattern: Option<Id<Pattern>>,
    /// Whether they must not match instead.
    pub inverted: bool,
    /// What must be true as well.
    pub function: Option<Id<Function>>,
}

/// The guard that wants `pattern` to match, or if `inverted` not to, and `function` to be true.
pub const fn guard(pattern: Option<Id<Pattern>>, inverted: bool, function: Option<Id<Function>>) -> Guard {
    Guard { pattern, inverted, function }
}

/// Syntax that is always printed, and must be given.
pub const fn syntax(kind: Kind) -> Syntax {
    Syntax { kind, shown: guard(None, false, None), is_optional: false, print: None, parse: None }
}

/// A [`Kind::Sequence`].
pub const fn sequence() -> Syntax {
    syntax(Kind::Sequence)
}

/// A [`Kind::First`].
pub const fn first() -> Syntax {
    syntax(Kind::First)
}

impl Syntax {
    /// Lets a line leave it out.
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Prints it only where `pattern` matches.
    pub const fn shown_if(self, pattern: Id<Pattern>) -> Self {
        Self { shown: Guard { pattern: Some(pattern), ..self.shown }, ..self }
    }

    /// Prints it only where `pattern` does not match.
    pub const fn shown_unless(self, pattern: Id<Pattern>) -> Self {
        self.shown_if(pattern).hidden()
    }

    /// Never prints it.
    pub const fn hidden(self) -> Self {
        Self { shown: Guard { inverted: true, ..self.shown }, ..self }
    }

    /// Prints it only where `function` is true.
    pub const fn shown_when(self, function: Id<Function>) -> Self {
        Self { shown: Guard { function: Some(function), ..self.shown }, ..self }
    }

    /// Gives it a shortcut for the printer.
    pub const fn prints(self, path: Id<PrintPath>) -> Self {
        Self { print: Some(path), ..self }
    }

    /// Gives it a shortcut for the parser.
    pub const fn parses(self, path: Id<ParsePath>) -> Self {
        Self { parse: Some(path), ..self }
    }
}

/// What a piece of syntax usually prints: where the pattern matches, the path's text and then perhaps a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PrintPath {
    /// When it applies.
    pub when: Pattern,
    /// The value.
    pub value: Option<Source>,
    /// What must be true as well, where the value is a literal.
    pub if_literal: Option<Id<Function>>,
}

/// A path that prints only its text.
pub const fn printed(when: Pattern) -> PrintPath {
    PrintPath { when, value: None, if_literal: None }
}

impl PrintPath {
    /// Gives it a value.
    pub const fn value(self, source: Source) -> Self {
        Self { value: Some(source), ..self }
    }

    /// Gives it a condition for literals.
    pub const fn if_literal(self, condition: Id<Function>) -> Self {
        Self { if_literal: Some(condition), ..self }
    }
}

/// How the text of a piece of syntax can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParsePath {
    /// The [`start_bit`] of each byte that a match can start with.
    pub starts: u64,
    /// What happens at other bytes, if the syntax is not optional.
    pub otherwise: Otherwise,
    /// What it tries first at a letter or a digit, if that is to store this pattern and read this value.
    pub value: Option<(Pattern, Source)>,
    /// Whether an optional comma comes before that value.
    pub after_comma: bool,
}

/// A path with no value.
pub const fn parsed(starts: u64, otherwise: Otherwise) -> ParsePath {
    ParsePath { starts, otherwise, value: None, after_comma: false }
}

impl ParsePath {
    /// Gives it a value, and the pattern that goes with that.
    pub const fn value(self, with: Pattern, source: Source) -> Self {
        Self { value: Some((with, source)), ..self }
    }

    /// Lets a comma come first.
    pub const fn after_comma(self) -> Self {
        Self { after_comma: true, ..self }
    }
}

/// What a piece of syntax does at a byte that its text cannot start with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Otherwise {
    /// It does not match.
    Fails,
    /// It may match, and store bits.
    Acts,
    /// It matches, and does nothing.
    Passes,
}

/// The bit that stands for `byte` in [`ParsePath::starts`].
#[inline(always)]
pub const fn start_bit(byte: u8) -> u64 {
    1 << if byte >= 0x40 { byte & 31 } else { byte }
}

/// The [`start_bit`] of each of `bytes`.
pub const fn starts(bytes: &str) -> u64 {
    let (mut bytes, mut bits) = (bytes.as_bytes(), 0);
    while let [first, rest @ ..] = bytes {
        (bytes, bits) = (rest, bits | start_bit(*first));
    }
    bits
}

/// Whether `byte` can be part of a word.
#[inline(always)]
pub const fn is_word(byte: u8) -> bool {
    const WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    WORD[byte as usize]
}

/// Whether `byte` can be part of a mnemonic.
#[inline(always)]
pub const fn is_in_mnemonic(byte: u8) -> bool {
    is_word(byte) || byte == b'.'
}

/// A bit for each sign in `text`, and for each two neighbours in a word. A line has all the bits of its fixed text.
pub const fn signature(text: &str) -> u128 {
    let (mut bytes, mut previous, mut bits) = (text.as_bytes(), 0, 0);
    while let [byte, rest @ ..] = bytes {
        let pair = if is_word(*byte) { previous << 8 } else { 0 } | byte.to_ascii_lowercase() as u32;
        if *byte > b' ' && (!is_word(*byte) || previous != 0) {
            bits |= 1 << (pair.wrapping_mul(0x9e37_79b9) >> 25);
        }
        (bytes, previous) = (rest, if is_word(*byte) { pair & 0xff } else { 0 });
    }
    bits
}
