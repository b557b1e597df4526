//! Binds the run time to tables in memory.
//!
//! The run time expects an [`Isa`] that leads to the tables, and a type for each kind of thing that they name. In
//! generated code the first takes no space, and the others are enums. Here each is a number with a reference.

use core::{fmt, hash};

use crate::{
    Assembly, Bits, Codec, Description, EffectTables, EncodeError, Expansion, Id, Instruction, Strings, Target,
    ViewTables,
};

/// The 64-bit words of a [`FeatureSet`](crate::FeatureSet).
pub const FEATURE_WORDS: usize = 32;
/// The 64-bit words in which a target keeps a bit for each availability.
pub const AVAILABILITY_WORDS: usize = 64;
/// The most runs of bits that a [`Field`](crate::Field) gathers. Generated code has as many as pay, up to this.
pub const FIELD_RUNS: usize = 8;
/// How many of those it gathers without a branch.
pub const USUAL_RUNS: usize = 2;
/// The most bytes of an instruction's text.
pub const LONGEST_TEXT: usize = 4096;

crate::runtime::flow_enum!(Unknown);

/// All the tables of an instruction set.
pub struct Tables {
    /// The names of what the tables refer to by number.
    pub names: Names,
    /// Descriptors, registers, features and processors.
    pub description: Description,
    /// The summary of each opcode.
    pub summaries: Strings,
    /// What decodes and encodes.
    pub codec: Codec,
    /// What instructions read and write.
    pub effects: EffectTables,
    /// What prints and parses.
    pub assembly: Assembly,
    /// Computes an expression for an instruction with these bits.
    pub evaluate: &'static (dyn Fn(Function, &Bits) -> i64 + Sync),
}

/// An expression, by the number that [`Tables::evaluate`] knows it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function(pub u32);

/// An instruction set. All compare as equal, so values of two must not be mixed.
#[derive(Clone, Copy, Default)]
pub struct Isa(Option<&'static Tables>);

impl Isa {
    /// What values have that were made without an instruction set, such as integers.
    pub(crate) const DEFAULT: Self = Self(None);

    /// The instruction set with these tables.
    pub const fn new(tables: &'static Tables) -> Self {
        Self(Some(tables))
    }

    /// This one, unless it is the default.
    pub(crate) const fn or(self, other: Self) -> Self {
        if self.0.is_some() { self } else { other }
    }

    #[inline(always)]
    const fn tables(self) -> &'static Tables {
        self.0.expect("only values that need no tables have no instruction set")
    }

    /// Descriptors, registers, features and processors.
    #[inline(always)]
    pub const fn description(self) -> &'static Description {
        &self.tables().description
    }

    /// The summary of each opcode.
    pub const fn summaries(self) -> &'static Strings {
        &self.tables().summaries
    }

    /// What decodes and encodes.
    #[inline(always)]
    pub const fn codec(self) -> &'static Codec {
        &self.tables().codec
    }

    /// What prints and parses.
    #[inline(always)]
    pub const fn assembly(self) -> &'static Assembly {
        &self.tables().assembly
    }

    /// The value of one of the codec's expressions for an instruction with these bits.
    pub(crate) fn compute(self, function: Id<Function>, bits: &Bits) -> i64 {
        (self.tables().evaluate)(*self.codec().functions.row(function), bits)
    }

    /// The same for an expression of the syntax.
    pub(crate) fn compute_for_text(self, function: Id<Function>, bits: &Bits) -> i64 {
        (self.tables().evaluate)(*self.assembly().functions.row(function), bits)
    }

    /// What instructions read and write.
    pub const fn effects(self) -> &'static EffectTables {
        &self.tables().effects
    }

    /// Only generated code has a typed API.
    pub(crate) const fn views(self) -> &'static ViewTables {
        &ViewTables::NONE
    }

    /// The instructions that `line`, which may be an alias, stands for.
    pub(crate) fn instructions_of(self, target: &Target, line: Instruction) -> Result<Expansion<'_>, EncodeError> {
        target.try_expansion_of(line)
    }

    pub(crate) fn opcode_id(self, opcode: Opcode) -> OpcodeId {
        opcode.id
    }

    /// The file of the registers that lie in no other.
    pub(crate) fn named_file(self) -> RegFile {
        self.reg_file(RegFileId(0))
    }
}

impl PartialEq for Isa {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Isa {}

impl hash::Hash for Isa {
    fn hash<H: hash::Hasher>(&self, _: &mut H) {}
}

macro_rules! named_things {
    ($($(#[$doc:meta])* $thing:ident, $id:ident, $names:ident, $of:ident, $at:ident;)*) => {
        /// The name of each thing, in the order of their indices.
        #[allow(missing_docs)]
        pub struct Names {
            $(pub $names: &'static [&'static str],)*
        }

        $(
            #[doc = concat!("How tables name a [`", stringify!($thing), "`]: by its index.")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(pub u32);

            impl $id {
                /// The index.
                pub const fn index(self) -> usize {
                    self.0 as usize
                }
            }

            $(#[$doc])*
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct $thing {
                id: $id,
                isa: Isa,
            }

            impl $thing {
                /// The position among those of its instruction set.
                pub const fn index(self) -> usize {
                    self.id.index()
                }

                /// The name that the description gives it.
                pub const fn name(self) -> &'static str {
                    self.isa.tables().names.$names[self.index()]
                }

                /// Its instruction set.
                pub const fn isa(self) -> Isa {
                    self.isa
                }
            }

            impl Isa {
                /// What the tables name by `id`.
                pub const fn $of(self, id: $id) -> $thing {
                    $thing { id, isa: self }
                }

                /// The one at `index`, if there are so many.
                pub fn $at(self, index: usize) -> Option<$thing> {
                    (index < self.0?.names.$names.len()).then(|| self.$of($id(index as u32)))
                }
            }

            impl Ord for $thing {
                fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                    self.id.cmp(&other.id)
                }
            }

            impl PartialOrd for $thing {
                fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                    Some(self.cmp(other))
                }
            }

            impl fmt::Display for $thing {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.pad(self.name())
                }
            }

            impl fmt::Debug for $thing {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.pad(self.name())
                }
            }
        )*
    };
}

named_things! {
    /// An operation.
    Opcode, OpcodeId, opcodes, opcode, opcode_at;
    /// What kind of value an operand of a descriptor holds.
    OperandType, OperandTypeId, operand_types, operand_type, operand_type_at;
    /// Operations that are scheduled alike.
    SchedClass, SchedClassId, sched_classes, sched_class, sched_class_at;
    /// An address space.
    MemorySpace, MemorySpaceId, memory_spaces, memory_space, memory_space_at;
    /// A register with a name of its own.
    Register, RegisterId, registers, register, register_at;
    /// A set of registers that an operand may name.
    RegisterClass, RegisterClassId, register_classes, register_class, register_class_at;
    /// Something that a processor may have or lack.
    Feature, FeatureId, features, feature, feature_at;
    /// A processor.
    Processor, ProcessorId, processors, processor, processor_at;
    /// A file of numbered registers.
    RegFile, RegFileId, reg_files, reg_file, reg_file_at;
    /// A word that is the value of an operand.
    Keyword, KeywordId, keywords, keyword, keyword_at;
    /// A kind of data that operands supply or receive.
    ValueType, ValueTypeId, value_types, value_type, value_type_at;
}
