//! Encodings: forms, their shapes, and the processors that have them.

pub use isa_runtime::{CONTEXT_BITS, Dialect, FIRST_CONTEXT_BIT, Length};

use super::{
    Alias, Bits, Condition, Direction, Expr, Extent, Feature, Flags, Flow, Id, Isa, MemorySpace, Opcode, Origin, Place,
    Pool, Processor, Register, RegisterFile, Slot, Syntax, Type, ValueType, ViewFacts,
};

/// All the encodings of an instruction set.
#[derive(Clone, Debug, Default)]
pub struct Codec {
    /// One bank for each generation. An LLVM back end has a single one.
    pub banks: Vec<Bank>,
    /// The features that [`Profile`]s settle, in ascending order.
    pub profile_features: Vec<Id<Feature>>,
    /// Register files.
    pub register_files: Vec<RegisterFile>,
    /// Operand modifiers; at most eight.
    pub modifiers: Vec<Modifier>,
    /// Kinds of data.
    pub value_types: Vec<ValueType>,
    /// Every instruction's size is a multiple of this many bytes.
    pub alignment: u8,
    /// Whether the most significant byte of a word comes first. Places are in memory order either way.
    pub big_endian: bool,
    /// Whether forms have a syntax, so that there is a printer and a parser.
    pub has_text: bool,
    /// The conventions of assembly text.
    pub dialect: Dialect,
    /// The conditions that text depends on. Expressions read each as one bit, from [`FIRST_CONTEXT_BIT`] on.
    pub context: Vec<Condition>,
    /// Symbols that every constant expression knows.
    pub symbols: Vec<(String, i64)>,
    /// What shapes the typed API.
    pub views: ViewFacts,
}

/// A flag that an operand can carry, such as negation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    /// Its name, in lower case.
    pub name: String,
    /// One line for people.
    pub description: String,
}

/// The self-contained encodings of one generation. Identifiers inside it point into its own pools.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    /// The generation's name, which is also its Cargo feature. Empty where there are no generations.
    pub name: String,
    /// The settings of [`Codec::profile_features`] that select this bank; from 1 to 64 of them.
    pub profiles: Vec<Profile>,
    /// The forms, ordered by opcode. The parser tries those of one spelling in this order.
    pub forms: Vec<Form>,
    /// Aliases and pseudo-instructions, in the order in which the parser and the printer try them.
    pub aliases: Vec<Alias>,
    /// Sizes of instructions that no form matches.
    pub lengths: Vec<Length>,
    /// When forms exist.
    pub availabilities: Pool<Availability>,
    /// Layouts that forms share.
    pub shapes: Pool<Shape>,
    /// Typed places.
    pub slots: Pool<Slot>,
    /// Places.
    pub places: Pool<Place>,
    /// Types.
    pub types: Pool<Type>,
    /// Expressions; each comes after its parts.
    pub exprs: Pool<Expr>,
    /// Pieces of syntax; each comes after its parts.
    pub syntax: Pool<Syntax>,
}

/// One setting of the features that change what bits mean, such as the wave size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Profile {
    /// The profile features that are on, in ascending order.
    pub features: Vec<Id<Feature>>,
    /// The processors that have this profile, by default or as an option.
    pub processors: Vec<Id<Processor>>,
}

/// The targets on which a form exists.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Availability {
    /// A bit for each of the bank's profiles.
    pub profiles: u64,
    /// What must also hold.
    pub condition: Condition,
}

/// One encoding of an operation.
#[derive(Clone, Debug)]
pub struct Form {
    /// The operation.
    pub opcode: Id<Opcode>,
    /// The layout.
    pub shape: Id<Shape>,
    /// The values of the shape's fixed bits, and of its other bits before operands are stored.
    pub bits: Bits,
    /// The number in the opcode field, where the description has such a field.
    pub code: Option<u64>,
    /// The mnemonic, without the shape's suffix.
    pub mnemonic: String,
    /// Other mnemonics that the parser accepts.
    pub aliases: Vec<String>,
    /// Where it exists.
    pub availability: Id<Availability>,
    /// Of the forms that match, the decoder takes the lowest rank whose operands are valid, then the earliest.
    /// `None` for a form that is only encoded.
    pub rank: Option<i32>,
    /// Where the encoding was given.
    pub origin: Origin,
}

/// All that forms which differ only in their fixed bits have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The format's name, such as `VOP3`, or an LLVM decoder namespace.
    pub name: String,
    /// The size in bytes, without a trailing literal.
    pub size: u8,
    /// The bits that must have their value in [`Form::bits`].
    pub fixed: Bits,
    /// Those of them that hold [`Form::code`]. They are only shown to people.
    pub opcode_field: Bits,
    /// The operands.
    pub operands: Vec<Operand>,
    /// Registers read but not named.
    pub uses: Vec<Id<Register>>,
    /// Registers written but not named.
    pub defs: Vec<Id<Register>>,
    /// Those of `uses` that are read only when an expression is true.
    pub use_conditions: Vec<(Id<Register>, Id<Expr>)>,
    /// Those of `defs` that are written only when an expression is true.
    pub def_conditions: Vec<(Id<Register>, Id<Expr>)>,
    /// Registers read, when an expression is true, because an operand names a value that is computed from them.
    pub operand_uses: Vec<(Id<Register>, Id<Expr>)>,
    /// Whether it may read or write registers that none of the above give.
    pub has_unknown_registers: bool,
    /// All its loads and stores.
    pub memory: Vec<MemoryAccess>,
    /// What runs next, by the first expression that is true. If none is, the operation says.
    pub flows: Vec<(Flow, Id<Expr>)>,
    /// What makes an instruction legal.
    pub rules: Vec<Rule>,
    /// The text after the mnemonic.
    pub syntax: Option<Id<Syntax>>,
    /// The first values of the bits past [`MAX_SIZE`](super::MAX_SIZE), in which parsing keeps locals.
    pub locals: u64,
    /// What is printed straight after the mnemonic.
    pub suffix: String,
    /// What the parser accepts straight after the mnemonic.
    pub accepted_suffixes: Vec<String>,
    /// Where the format was defined.
    pub origin: Origin,
}

/// One operand of a shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    /// Its name, place and type.
    pub slot: Id<Slot>,
    /// At most four modifiers with a bit of their own: the modifier, and the position of that bit.
    pub modifiers: Vec<(Id<Modifier>, u8)>,
    /// When its registers are read.
    pub read: Access,
    /// When its registers are written.
    pub written: Access,
    /// How many of its first registers are read, if not all.
    pub read_count: Option<Id<Expr>>,
    /// How many of its first registers are written, if not all.
    pub written_count: Option<Id<Expr>>,
    /// How the registers that it stands for differ from those that it names, when the expression is true.
    pub extent: Option<(Extent, Id<Expr>)>,
    /// Whether it may be left out, keeping the code that it has in [`Form::bits`].
    pub has_default: bool,
}

/// A load or a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryAccess {
    /// Which of the two.
    pub direction: Direction,
    /// Where, if the description says.
    pub space: Option<Id<MemorySpace>>,
    /// When it happens.
    pub when: Access,
}

impl MemoryAccess {
    /// Those that the flags and the memory space of `opcode` describe.
    pub fn of(opcode: &Opcode) -> Vec<Self> {
        let directions = [(Flags::MAY_LOAD, Direction::Load), (Flags::MAY_STORE, Direction::Store)].into_iter();
        let found = directions.filter(|&(flag, _)| opcode.flags.contains(flag));
        found.map(|(_, direction)| Self { direction, space: opcode.memory_space, when: Access::Always }).collect()
    }
}

/// When an operand is read or written, or memory is accessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Never.
    Never,
    /// Always.
    Always,
    /// When the expression is true.
    When(Id<Expr>),
}

/// A condition that legal instructions meet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The condition.
    pub holds: Id<Expr>,
    /// What to tell someone who breaks it.
    pub message: String,
}

impl Bank {
    /// The processors that have `form`, by default or with one of their profile options.
    pub fn processors_with(&self, isa: &Isa, codec: &Codec, form: &Form) -> Vec<Id<Processor>> {
        self.processors_in(isa, codec, &self.availabilities[form.availability])
    }

    /// The processors that `availability` takes in, by default or with one of their profile options.
    pub fn processors_in(&self, isa: &Isa, codec: &Codec, availability: &Availability) -> Vec<Id<Processor>> {
        let mut found = Vec::new();
        for (_, profile) in self.profiles.iter().enumerate().filter(|(bit, _)| availability.profiles >> bit & 1 == 1) {
            found.extend(profile.processors.iter().filter(|&&processor| {
                availability.condition.holds(&|feature| {
                    let settled = codec.profile_features.binary_search(&feature).is_ok();
                    let on = if settled { &profile.features } else { &isa.processors[processor].features };
                    on.binary_search(&feature).is_ok()
                })
            }));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
