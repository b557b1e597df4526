//! The tables that decode and encode. Generations share all but their [`Bank`]s.
//!
//! A [`FormRow`] is one encoding of an operation. It names a format, which has a [`Shape`] in each of the
//! generation's profiles. A shape lists its operands as [`Slot`]s: a [`Place`] that holds a code, and a
//! [`ValueSet`](super::ValueSet) that gives the code its meaning.

use super::{
    Check, Decoder, Dialect, Effects, FeatureId, Formula, Function, Id, Isa, Line, OpcodeId, Probe, RegFileId,
    RegisterId, Segment, SegmentList, SlotShortcuts, Switch, Table, Template, ValueSet, ValueTypeRow, each_item,
    out_of_table,
};

/// The most operands of a form. The encoder has a bit for each.
pub const MAX_OPERANDS: usize = u64::BITS as usize;

/// The most profiles of all generations together.
pub const MAX_PROFILES: usize = u8::MAX as usize + 1;

/// All that decodes and encodes an instruction set.
pub struct Codec {
    /// Every instruction's size is a multiple of this many bytes.
    pub alignment: usize,
    /// The size of every instruction that can be decoded, if they all have the same.
    pub only_size: Option<u8>,
    /// Whether the most significant byte of a literal comes first.
    pub big_endian: bool,
    /// Whether some codes call for a literal.
    pub has_literals: bool,
    /// Whether some forms are aliases.
    pub has_aliases: bool,
    /// Whether operands decide what runs after some instruction.
    pub has_varying_flow: bool,
    /// The conditions on features that text depends on: see [`FIRST_CONTEXT_BIT`](super::FIRST_CONTEXT_BIT).
    pub context: &'static [Needs],
    /// The conventions of assembly text.
    pub dialect: &'static Dialect,
    /// The features that [`Profile`]s settle.
    pub profile_features: &'static [FeatureId],
    /// The settings of those features that there are encodings for.
    pub profiles: &'static [Profile],
    /// Mnemonics, each with the aliases that go with it.
    pub mnemonics: Table<Mnemonic, Id<Mnemonic>>,
    /// Shapes, with their operands.
    pub shapes: Table<Shape, Id<Slot>>,
    /// Layouts, with the names of their formats.
    pub layouts: Table<Layout>,
    /// Printed suffixes, each with the accepted ones.
    pub suffixes: Table<Suffix, &'static str>,
    /// Slots, with their names and the value sets that they can have.
    pub slots: Table<Slot, Id<ValueSet>>,
    /// Places, with their runs.
    pub places: Table<Place, Run>,
    /// How codes are computed.
    pub formulas: Table<Formula>,
    /// Value sets.
    pub value_sets: Table<ValueSet>,
    /// The segments of value sets.
    pub segment_lists: Table<SegmentList, Id<Segment>>,
    /// Segments, with the text of their values.
    pub segments: Table<Segment>,
    /// The rules of shapes.
    pub rule_lists: Table<Rules, Id<Rule>>,
    /// Rules.
    pub rules: Table<Rule>,
    /// Expressions over the bits of an instruction.
    pub functions: Table<Function>,
    /// A row for each register file, after one for the registers that lie in none.
    pub files: &'static [FileRow],
    /// Where each named register lies, up to the last that is in a file.
    pub spans: &'static [SpanRow],
    /// The registers that hold nothing.
    pub null_registers: &'static [RegisterId],
    /// The name of each modifier, from the lowest bit up.
    pub modifiers: &'static [&'static str],
    /// A row for each value type.
    pub value_types: &'static [ValueTypeRow],
    /// The first test of every generation's tree, if that is the same. The optimiser can then use its numbers.
    pub first_test: Option<Switch>,
    /// Shortcuts that tell whether operands are valid.
    pub checks: Table<Check>,
    /// The tables of those shortcuts.
    pub probes: Table<Probe>,
    /// How many probes the decoder asks of every instruction. A check with more takes longer.
    pub usual_probes: usize,
    /// Shortcuts that read and store operands.
    pub shortcuts: SlotShortcuts,
}

impl Isa {
    /// The conventions of assembly text.
    #[inline(always)]
    pub(crate) fn dialect(self) -> &'static Dialect {
        self.codec().dialect
    }

    /// The profile that a form refers to, and its bank.
    #[inline(always)]
    pub(crate) fn profile(self, position: u8) -> (&'static Profile, &'static Bank) {
        match self.codec().profiles.get(usize::from(position)) {
            Some(profile @ Profile { bank: Some(bank), .. }) => (profile, bank),
            _ => out_of_table(),
        }
    }
}

/// The encodings of one generation.
pub struct Bank {
    /// Ordered by opcode. The parser tries those of one spelling in this order.
    pub forms: &'static [FormRow],
    /// What each uniform format is, and then for each profile in turn, what each of the others is there.
    pub variants: &'static [Variant],
    /// The number of formats.
    pub formats: usize,
    /// How many of the first formats are uniform: each has one shape in all its profiles.
    pub uniform_formats: usize,
    /// When forms exist.
    pub availabilities: &'static [Availability],
    /// The sizes of instructions that no form matches, best first.
    pub lengths: &'static [Length],
    /// A shortcut from bytes to forms.
    pub decoder: Decoder,
    /// A shortcut from an opcode's index to its first form. It may be empty.
    pub first_forms: &'static [u16],
}

/// One setting of the features that change what bits mean.
#[derive(Clone, Copy)]
pub struct Profile {
    /// The encodings of its generation, if they are compiled in.
    pub bank: Option<&'static Bank>,
    /// The position of that generation.
    pub generation: u8,
    /// Its number there.
    pub index: u8,
    /// Those of the features that are on.
    pub features: &'static [FeatureId],
}

/// One encoding of an operation.
#[derive(Clone, Copy, Debug)]
pub struct FormRow {
    /// The first eight bytes before operands are stored, as a little-endian number.
    pub head: u64,
    /// The operation.
    pub opcode: OpcodeId,
    /// Its spelling here.
    pub mnemonic: Id<Mnemonic>,
    /// Its operands, by way of a shape for each profile.
    pub format: Id<Format>,
    /// The targets that have it.
    pub availability: Id<Availability>,
}

/// The head of a form whose `size` bytes are those of `bits`, with the most significant first.
pub const fn big_endian(bits: u64, size: u32) -> u64 {
    bits.swap_bytes() >> (64 - 8 * size)
}

/// A format of one generation. Its list has a [`Choice`] for each thing that profiles make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format;

/// A bit for each of some profiles, a format's shape there, and what it reads and writes. Modes often change only the
/// last, so that is no part of a shape.
pub type Choice = (u64, Id<Shape>, Id<Effects>);

/// What a format is in one profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// Its bits, operands and text.
    pub shape: Id<Shape>,
    /// The shape's check, which the decoder would otherwise have to wait for.
    pub check: Option<Id<Check>>,
}

impl Variant {
    /// Stands where a profile lacks a format, and so has no form with it.
    pub const UNUSED: Self = Self { shape: Id::new(0), check: None };
}

/// The value of [`Bank::uniform_formats`].
pub const fn count_uniform_formats(formats: &Table<Format, Choice>) -> usize {
    let (mut format, count) = (0, formats.rows.len());
    while format < count {
        let (mut next, end) = formats.bounds.range(format);
        while next + 1 < end {
            if formats.items[next].1.index() != formats.items[next + 1].1.index() {
                return format;
            }
            next += 1;
        }
        format += 1;
    }
    count
}

/// Fills [`Bank::variants`].
pub const fn fill_variants(formats: &Table<Format, Choice>, uniform: usize, shapes: &[Shape], all: &mut [Variant]) {
    let (count, mut format) = (formats.rows.len(), 0);
    while format < count {
        each_item!((profiles, shape, _) in formats, format, {
            let variant = Variant { shape, check: shapes[shape.index()].check };
            spread(variant, if format < uniform { 1 } else { profiles }, all, format, count - uniform);
        });
        format += 1;
    }
}

/// Fills a generation's part of [`EffectTables`](super::EffectTables).
pub const fn fill_effects(formats: &Table<Format, Choice>, all: &mut [Option<Id<Effects>>]) {
    let (count, mut format) = (formats.rows.len(), 0);
    while format < count {
        each_item!((profiles, _, effects) in formats, format, { spread(Some(effects), profiles, all, format, count) });
        format += 1;
    }
}

/// Stores `value` for each of `profiles`, whose places in `all` start `at` and lie `stride` apart.
const fn spread<T: Copy>(value: T, mut profiles: u64, all: &mut [T], mut at: usize, stride: usize) {
    while profiles != 0 {
        if profiles & 1 == 1 {
            all[at] = value;
        }
        (profiles, at) = (profiles >> 1, at + stride);
    }
}

/// A mnemonic, with the operation that it spells where there is a parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mnemonic(pub Option<OpcodeId>);

/// A mnemonic that the parser takes for `opcode`.
pub const fn spells(opcode: OpcodeId) -> Mnemonic {
    Mnemonic(Some(opcode))
}

/// The targets that have a form: a bit for each profile of the generation, and what must also hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Availability(pub u64, pub Needs);

/// A condition on features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Needs {
    /// The feature is on.
    Has(FeatureId),
    /// The condition is false.
    Not(&'static Needs),
    /// Every condition is true; so is an empty list.
    All(&'static [Needs]),
    /// Some condition is true.
    Any(&'static [Needs]),
}

/// The size of every instruction whose first four bytes match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Length {
    /// The bits that matter.
    pub mask: u32,
    /// Their values.
    pub value: u32,
    /// The size in bytes.
    pub size: u8,
    /// The position in [`Codec::context`] of what it needs of the target, if anything.
    pub when: Option<u8>,
}

/// All that forms which differ only in their first eight bytes have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Its size and fixed bits.
    pub layout: Id<Layout>,
    /// What makes an instruction legal.
    pub rules: Option<Id<Rules>>,
    /// The text after the mnemonic.
    pub line: Option<Id<Line>>,
    /// A shortcut that tells whether its operands are valid.
    pub check: Option<Id<Check>>,
    /// A shortcut that prints it.
    pub template: Option<Id<Template>>,
}

/// A shape with no rules and no text.
pub const fn shape(layout: Id<Layout>) -> Shape {
    Shape { layout, rules: None, line: None, check: None, template: None }
}

impl Shape {
    /// Gives it rules.
    pub const fn rules(self, rules: Id<Rules>) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Gives it text.
    pub const fn text(self, line: Id<Line>) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Gives it a shortcut for the printer.
    pub const fn prints(self, template: Id<Template>) -> Self {
        Self { template: Some(template), ..self }
    }

    /// Gives it a shortcut for the decoder.
    pub const fn check(self, check: Id<Check>) -> Self {
        Self { check: Some(check), ..self }
    }
}

/// The bits of a shape that are no operand's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The size in bytes, without a trailing literal.
    pub size: u8,
    /// The bits that must have the form's values, 64 at a time.
    pub fixed: [u64; 3],
    /// What follows the form's first eight bytes, before operands are stored.
    pub tail: [u64; 2],
    /// Of the valid forms, the decoder takes the lowest rank, then the earliest. `None` if it is only encoded.
    pub rank: Option<i32>,
    /// What stands straight after the mnemonic.
    pub suffix: Id<Suffix>,
    /// Whether it is that of an alias, which only the parser sees as a form.
    pub is_alias: bool,
}

/// A layout whose bits past the first eight bytes start as zeros.
pub const fn layout(size: u8, fixed: [u64; 3], rank: Option<i32>, suffix: Id<Suffix>) -> Layout {
    Layout { size, fixed, tail: [0; 2], rank, suffix, is_alias: false }
}

impl Layout {
    /// Gives the bits past the first eight bytes their first values.
    pub const fn tail(self, tail: [u64; 2]) -> Self {
        Self { tail, ..self }
    }

    /// Makes it that of an alias.
    pub const fn alias(self) -> Self {
        Self { is_alias: true, ..self }
    }
}

/// What stands straight after a mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Suffix;

/// A place and its meaning: an operand, or a view of bits that syntax takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// Where the code lies.
    pub place: Id<Place>,
    /// Gives the position of the value set in the slot's list. Without it there is one.
    pub selector: Option<Id<Function>>,
    /// Gives the code in place of the one that is stored.
    pub formula: Option<Id<Formula>>,
    /// The flag and the position of each modifier with a bit of its own. Unused entries come last, with no flag.
    pub modifiers: [(u8, u8); 4],
    /// Whether the instruction can read it.
    pub is_input: bool,
    /// Whether the instruction can write it.
    pub is_result: bool,
    /// Whether it may be left out, keeping the code that the form starts with.
    pub has_default: bool,
}

/// A slot that is neither read nor written.
pub const fn slot(place: Id<Place>) -> Slot {
    Slot {
        place,
        selector: None,
        formula: None,
        modifiers: [(0, 0); 4],
        is_input: false,
        is_result: false,
        has_default: false,
    }
}

impl Slot {
    /// Makes it an input.
    pub const fn input(self) -> Self {
        Self { is_input: true, ..self }
    }

    /// Makes it a result.
    pub const fn result(self) -> Self {
        Self { is_result: true, ..self }
    }

    /// Lets it be left out.
    pub const fn optional(self) -> Self {
        Self { has_default: true, ..self }
    }

    /// Lets other bits select its value set.
    pub const fn selected_by(self, selector: Id<Function>) -> Self {
        Self { selector: Some(selector), ..self }
    }

    /// Computes its code.
    pub const fn computed_by(self, formula: Id<Formula>) -> Self {
        Self { formula: Some(formula), ..self }
    }

    /// Adds the modifier `flag`, whose bit is at `position`.
    pub const fn modifier(mut self, flag: u8, position: u8) -> Self {
        let mut free = 0;
        while self.modifiers[free].0 != 0 {
            free += 1;
        }
        self.modifiers[free] = (flag, position);
        self
    }

    /// The flag and the position of each modifier.
    #[inline(always)]
    pub fn modifier_bits(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        self.modifiers.into_iter().take_while(|&(flag, _)| flag != 0)
    }
}

/// Where a code is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The bits of the code that its runs hold.
    pub stored: u64,
    /// The values of the others.
    pub constant: u64,
}

/// Consecutive bits of a code that are consecutive in one 64-bit part of the instruction too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The lowest bit in the instruction, in memory order.
    pub position: u8,
    /// The lowest bit in the code.
    pub offset: u8,
    /// How many bits.
    pub len: u8,
}

/// A list of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules;

/// A condition that legal instructions meet, and what to tell someone who breaks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(pub Id<Function>, pub &'static str);

/// A file of numbered registers.
#[derive(Clone, Copy, Debug)]
pub struct FileRow {
    /// The printed prefix, then those that are only accepted.
    pub prefixes: &'static [&'static str],
    /// How many registers.
    pub size: u32,
    /// The width of one.
    pub width: u32,
    /// Whether some of them have names.
    pub has_names: bool,
}

/// A named register, the file that it lies in, its first number there and how many it takes.
#[derive(Clone, Copy, Debug)]
pub struct SpanRow(pub RegisterId, pub RegFileId, pub u32, pub u8);
