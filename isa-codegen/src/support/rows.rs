//! The layout of the codec's tables. The compiler writes rows with the same definitions that read them.

#[allow(unused_imports, reason = "the compiler and its output use different ones")]
pub use super::table::{Range, Row, Rows, Table, padded};

use super::table::{array_rows, rows};

/// Stands for the first candidate of a leaf that has none.
pub const NO_FORM: u16 = u16::MAX;

/// Stands for the filter of a twig that has none.
pub const NO_FILTER: u16 = u16::MAX;

/// The most operands of a form. The encoder has a bit for each.
pub const MAX_OPERANDS: usize = u64::BITS as usize;

/// The size of literals that have shortcuts.
pub const USUAL_LITERAL: u8 = 4;

/// The listed value of an operand that has to be read through its meaning.
pub const UNLISTED: ValueRow = ValueRow { tag: tag::WIDE, number: 0 };

/// An entry of a decision tree: a test of some bits of one word, or a leaf. A leaf has its first candidate form in the
/// low half, and in the high half the index of the list of its others.
pub mod node {
    /// Set in a test.
    pub const TEST: u32 = 1 << 31;
    /// Where a test keeps the position of its lowest bit.
    pub const POSITION_SHIFT: u32 = 23;
    /// Where a test keeps its number of bits. Below that is the index of its first entry, in steps of two.
    pub const LEN_SHIFT: u32 = 19;
}

/// What a glance at a few bits says about an instruction: the size of its literal, and these. Verdicts combine with `|`.
pub mod verdict {
    /// Only reading the matcher's doubtful operands can tell.
    pub const UNSURE: u8 = 0x40;
    /// An operand is invalid.
    pub const INVALID: u8 = 0x80;
    /// How many bits a glance takes in.
    pub const WINDOW: u8 = 9;
}

/// The parts of an operand's tag.
pub mod tag {
    /// The bits that say what kind of value it is.
    pub const KIND: u32 = 0x7f;
    pub const INVALID: u32 = 0;
    pub const RAW: u32 = 1;
    pub const INT: u32 = 2;
    pub const LITERAL: u32 = 3;
    pub const REG: u32 = 4;
    pub const FLOAT: u32 = 5;
    pub const KEYWORD: u32 = 6;
    pub const OPERATION: u32 = 7;
    pub const ABSENT: u32 = 8;
    /// No value has this kind, so a segment with it matches nothing.
    pub const UNMATCHED: u32 = 9;
    /// Marks a listed value whose number is in the reader's wide field.
    pub const WIDE: u32 = 0x40;
    /// The register count is a minimum.
    pub const AT_LEAST: u32 = 0x80;
    pub const FILE_SHIFT: u32 = 8;
    pub const COUNT_SHIFT: u32 = 16;
    pub const MODIFIER_SHIFT: u32 = 24;
}

/// What a type's hints are looked up by: the tag and the number, or only its sign where segments hold many numbers.
#[inline(always)]
pub fn hint_key(tag: u32, number: i64) -> u64 {
    let is_single = (tag as u16).wrapping_sub(tag::REG as u16) <= (tag::ABSENT - tag::REG) as u16;
    (u64::from(tag) << 16).wrapping_add(core::hint::select_unpredictable(is_single, number, number >> 63) as u64)
}

/// The operators of a condition on features, which is stored in prefix order. Smaller numbers are features.
pub mod formula {
    pub const NOT: u16 = 0xfffd;
    /// Followed by the number of parts.
    pub const ALL: u16 = 0xfffe;
    /// Followed by the number of parts.
    pub const ANY: u16 = 0xffff;
}

/// How an operand's registers are accessed: one of these, or `WHEN` plus the index of an expression.
pub mod access {
    pub const NEVER: u16 = 0;
    pub const ALWAYS: u16 = 1;
    pub const WHEN: u16 = 2;
}

rows! {
    /// What the first test of a decision tree tells, for one value of its bits.
    struct BranchRow {
        /// The likely size of the instruction.
        size: u8,
        /// The second test, which reads `head >> shift & mask`, and the first of its twigs.
        shift: u8,
        mask: u16,
        first: u32,
    }

    /// What the second test tells.
    struct TwigRow {
        /// The rest of the tree; see [`node`].
        entry: u32,
        /// If that is a leaf, the filter and the opcode of its first candidate. `NO_FILTER` where there is none.
        filter: u16,
        opcode: u16,
    }

    /// A matcher cut down to a fixed amount of work, for one twig. What it cannot be sure of, it does not pass.
    struct FilterRow {
        lanes: [Lane; 4],
        terms: FilterTerms,
    }

    /// One glance of a filter: where its bits start, and its table among the bank's verdicts.
    struct Lane {
        shift: u8,
        table: u16,
    }

    /// The rest of a filter.
    struct FilterTerms {
        /// The bits of the first eight bytes that it demands, and their values.
        mask: u64,
        value: u64,
        availability: u16,
        /// The verdict for which the branch's size is right. That is negative for a longer form.
        expected: i8,
        /// Makes the size of a filter a power of two.
        unused: u8,
    }

    /// One encoding.
    struct FormRow {
        /// The first eight bytes, before operands are stored.
        head: u64,
        opcode: u32,
        /// Its operands among the bank's `readers` and `writers`.
        operands: Range,
        /// A list of rules.
        rules: Range,
        mnemonic: Range,
        /// The size without a trailing literal.
        size: u8,
        /// 1 if some bit past the first eight bytes starts as one.
        has_tail: u8,
        matcher: u16,
        availability: u16,
        shape: u16,
    }

    /// All that it takes to accept or reject the instructions of a shape.
    struct MatcherRow {
        /// The fixed bits of the first sixteen bytes.
        masks: [u64; 2],
        /// The values of the second eight.
        second: u64,
        /// The verdict that holds whatever the bits are.
        verdict: u8,
        glances: Range,
        /// A list of the slots on which the glances can be unsure.
        doubtful: Range,
    }

    /// Looks up the bits from `position` in a table among the bank's verdicts.
    struct GlanceRow {
        position: u8,
        table: u32,
    }

    /// The rest of a shape.
    struct ShapeRow {
        /// Whether the type of some operand is selected.
        selects: u8,
        /// The fixed bits of the last eight bytes, and their values.
        third_mask: u64,
        third: u64,
        /// Lists of the registers that it can read and write without naming them.
        uses: Range,
        defs: Range,
        /// Lists of accesses: to the operands that can be registers, then to those.
        reads: Range,
        writes: Range,
        /// A list of memory accesses.
        memory: Range,
        name: Range,
        suffix: Range,
    }

    /// A typed place.
    struct SlotRow {
        /// 1 if the code is `bits >> shift & mask` of the first eight bytes, and 2 if of the second. The type is then one
        /// for that code, without the place's constant bits.
        direct: u8,
        shift: u8,
        mask: u64,
        /// All the other bits of those eight bytes.
        others: u64,
        /// Where the type's table starts in the bank's `meaning_of`, and how many low bits of a code do not index it.
        meanings: u32,
        meaning_shift: u8,
        /// The hints of its type, unless that is selected.
        hints: Hints,
        modifiers: ModifierBits,
        kind: u16,
        place: u16,
        /// For a selected type: the expression, and a list of the slots that it chooses from.
        selector: u16,
        choices: Range,
        read: u16,
        written: u16,
        has_default: u8,
        name: Range,
    }

    /// Up to four modifiers with a bit of their own: the flag of each, and its position. Unused entries come last, with
    /// no flag.
    struct ModifierBits {
        flags: [u8; 4],
        positions: [u8; 4],
    }

    /// Finds an operand among the bank's `values`, at `values + (first >> shift & mask)`.
    struct ReaderRow {
        /// If one of these bits of the first eight bytes is set, it has modifiers, which the values lack.
        modifier_mask: u64,
        modifiers: ModifierBits,
        mask: u32,
        values: u32,
        /// A field in the first sixteen bytes that has too many values to list, such as a literal.
        wide_mask: u32,
        wide_position: u8,
        shift: u8,
        slot: u16,
    }

    /// An operand, worked out beforehand. With [`tag::WIDE`], `number` is the least that it can have, and the wide field
    /// has the low bits of the true one. That flag alone says that the operand has to be read through its meaning.
    struct ValueRow {
        number: i64,
        tag: u32,
    }

    /// Registers that are read or written, and when; see [`access`].
    struct AccessRow {
        reader: ReaderRow,
        when: u16,
        /// One more than the expression for how many of them, or 0 for all.
        count: u16,
        /// The number of their `Extent`, and when it applies.
        extent: u8,
        extent_when: u16,
    }

    /// A load or a store, and when it happens; see [`access`].
    struct MemoryRow {
        stores: u8,
        /// The index of its `MemorySpace` plus one, or 0.
        space: u32,
        when: u16,
    }

    /// Stores an operand in the first eight bytes. If it lies elsewhere or shares bits, its hints match nothing.
    struct WriterRow {
        shift: u8,
        /// All the other bits.
        others: u64,
        hints: Hints,
        /// One more than the code that calls for a literal of the usual size, or 0.
        literal_code: u16,
    }

    /// Finds the code for a value without a search.
    struct Hints {
        /// Where the codes up to `plain_last` are all that are valid, they stand for `plain_bias` more than themselves,
        /// with this tag. Otherwise the tag is 0.
        plain_tag: u32,
        plain_bias: i32,
        plain_last: u32,
        /// A hash table among the bank's `hints`, which `hint_key * multiplier >> shift` indexes.
        start: u32,
        multiplier: u64,
        shift: u8,
    }

    /// Part of a segment: a number `lowest + distance`, after `^ flip`, has the code `first + (distance >> lift)`.
    struct HintRow {
        lowest: i64,
        tag: u32,
        /// The greatest distance, and the bits that none has.
        span: u32,
        step_mask: u16,
        flip: i8,
        lift: u8,
        first: u32,
    }

    /// Where a code is stored.
    struct PlaceRow {
        runs: Range,
        /// The bits of the code that are stored, and the values of the others.
        stored: u64,
        constant: u64,
    }

    /// Consecutive bits of a code within one word.
    struct RunRow {
        position: u8,
        offset: u8,
        len: u8,
    }

    /// A map between codes and values.
    struct TypeRow {
        /// A list of segments. A value takes its code from the first that has one.
        segments: Range,
        /// Those of them that are integers or floating-point constants, and the first literal.
        constants: Range,
        literal: u16,
        /// The meanings of those that are keywords or operations.
        words: Range,
        /// A bit for each kind of value that it has.
        kinds: u16,
        /// 1 if `meaning_of` covers it; otherwise the segments are searched.
        indexed: u8,
        /// The width of constants as bit patterns, or 0, and the exponent and fraction bits of their format.
        pattern_width: u8,
        floats: [u8; 2],
        /// The index of its `ValueType` plus one, or 0; and that type's width, up to 64.
        value_type: u8,
        value_width: u8,
    }

    /// Evenly spaced codes, and the evenly spaced values that they stand for.
    struct SegmentRow {
        /// The meaning's tag, without `AT_LEAST`.
        tag: u32,
        /// The least number, how far the greatest lies above it, and the bits that no distance from it has.
        lowest: i64,
        span: u64,
        step_mask: u32,
        /// A distance between numbers is shifted right by `lift` and divided by `divisor` to give one between codes.
        /// With a divisor of 0, every number takes the first code.
        lift: u8,
        divisor: i32,
        first: u64,
        last: u64,
        code_step_mask: u8,
        /// 0 where the values are accepted, but other segments give the codes their meaning.
        meaning: u16,
        /// A floating-point constant's bit pattern, or a `LiteralRow`.
        detail: u64,
    }

    /// How a code becomes a value: `code * scale + bias`, plus the bits `literal` of the trailing literal.
    struct MeaningRow {
        tag: u32,
        scale: i64,
        bias: i64,
        literal: u64,
        /// A keyword, a constant, a register's name, or what stands before the numbers of `numbered` registers.
        text: Range,
        numbered: u8,
        hex: u8,
        /// For a distance to other code: bytes for each unit, and whether it counts from the end.
        unit: u8,
        from_end: u8,
        /// For a literal: its size in bytes, and how many bits are printed.
        literal_size: u8,
        literal_width: u8,
    }

    /// How numbers become a literal.
    struct LiteralRow {
        stored: u8,
        shift: u8,
        signed: u8,
        relative: u8,
        floats: [u8; 2],
    }

    /// A condition that legal instructions meet.
    struct RuleRow {
        holds: u16,
        message: Range,
    }

    /// The targets that have a form.
    struct AvailabilityRow {
        profiles: u64,
        /// Where its formula starts in the bank's lists.
        formula: u32,
    }

    /// The size of every instruction whose first word matches.
    struct LengthRow {
        mask: u32,
        value: u32,
        size: u8,
    }
}

array_rows!([Lane; 4]);

impl ModifierBits {
    /// The flag and the position of each.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (u8, u8)> {
        self.flags.into_iter().zip(self.positions).take_while(|&(flag, _)| flag != 0)
    }

    /// The flags of those whose bit `is_set`, as part of a tag.
    #[inline(always)]
    pub fn tag(self, is_set: impl Fn(u8) -> bool) -> u32 {
        let flag = |lane: usize| u32::from(self.flags[lane]) * u32::from(is_set(self.positions[lane]));
        (flag(0) | flag(1) | flag(2) | flag(3)) << tag::MODIFIER_SHIFT
    }
}
