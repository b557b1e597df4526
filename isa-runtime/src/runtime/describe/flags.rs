//! What an operation does, in terms that no instruction set owns.

use core::{fmt, ops};

/// A set of target-independent instruction flags.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(pub u64);

macro_rules! flags {
    ($($(#[$doc:meta])* $constant:ident = $bit:literal, $name:literal;)*) => {
        impl Flags {
            $($(#[$doc])* pub const $constant: Self = Self(1 << $bit);)*

            /// Every flag with LLVM's name for it, in the order of those names.
            pub const NAMED: &'static [(Self, &'static str)] = &[$((Self::$constant, $name)),*];

            /// The names of the constants for the flags that are set.
            #[doc(hidden)]
            pub fn constants(self) -> impl Iterator<Item = &'static str> {
                let all = [$((Self::$constant, stringify!($constant))),*].into_iter();
                all.filter(move |(flag, _)| self.contains(*flag)).map(|(_, name)| name)
            }
        }
    };
}

flags! {
    /// Adds two registers.
    ADD = 0, "Add";
    /// Checks a pointer's signature.
    AUTHENTICATED = 1, "Authenticated";
    /// Control never reaches the next instruction.
    BARRIER = 2, "Barrier";
    /// Copies bits unchanged to a value of another type.
    BITCAST = 3, "Bitcast";
    /// Jumps, always or on a condition.
    BRANCH = 4, "Branch";
    /// Calls a function.
    CALL = 5, "Call";
    /// Costs no more than a register copy.
    CHEAP_AS_A_MOVE = 6, "CheapAsAMove";
    /// Two of its inputs can be swapped.
    COMMUTABLE = 7, "Commutable";
    /// Compares values.
    COMPARE = 8, "Compare";
    /// Depends on which threads run it together.
    CONVERGENT = 9, "Convergent";
    /// Has a counterpart whose result is not tied to an input.
    CONVERTIBLE_TO_3_ADDR = 10, "ConvertibleTo3Addr";
    /// The next instruction runs before this one takes effect.
    DELAY_SLOT = 11, "DelaySlot";
    /// Leaves an exception handler.
    EH_SCOPE_RETURN = 12, "EHScopeReturn";
    /// Its result registers cannot be renamed freely.
    EXTRA_DEF_REG_ALLOC_REQ = 13, "ExtraDefRegAllocReq";
    /// Its input registers cannot be renamed freely.
    EXTRA_SRC_REG_ALLOC_REQ = 14, "ExtraSrcRegAllocReq";
    /// Reads one part of a register.
    EXTRACT_SUBREG = 15, "ExtractSubreg";
    /// A load that can become another instruction's memory operand.
    FOLDABLE_AS_LOAD = 16, "FoldableAsLoad";
    /// One of its results is optional.
    HAS_OPTIONAL_DEF = 17, "HasOptionalDef";
    /// The compiler adjusts it after instruction selection.
    HAS_POST_ISEL_HOOK = 18, "HasPostISelHook";
    /// Jumps to a computed address.
    INDIRECT_BRANCH = 19, "IndirectBranch";
    /// Replaces one part of a register.
    INSERT_SUBREG = 20, "InsertSubreg";
    /// May read memory.
    MAY_LOAD = 21, "MayLoad";
    /// May raise a floating-point exception.
    MAY_RAISE_FP_EXCEPTION = 22, "MayRaiseFPException";
    /// May write memory.
    MAY_STORE = 23, "MayStore";
    /// Produces no code.
    META = 24, "Meta";
    /// Puts a constant in a register.
    MOVE_IMM = 25, "MoveImm";
    /// Copies a register.
    MOVE_REG = 26, "MoveReg";
    /// Must not be copied.
    NOT_DUPLICABLE = 27, "NotDuplicable";
    /// A generic operation that instruction selection replaces.
    PRE_ISEL_OPCODE = 28, "PreISelOpcode";
    /// Can be made conditional.
    PREDICABLE = 29, "Predicable";
    /// Exists only inside the compiler.
    PSEUDO = 30, "Pseudo";
    /// Builds a register from its parts.
    REG_SEQUENCE = 31, "RegSequence";
    /// Its result can be computed again instead of being kept.
    REMATERIALIZABLE = 32, "Rematerializable";
    /// Returns from a function.
    RETURN = 33, "Return";
    /// Picks one of two values.
    SELECT = 34, "Select";
    /// Ends a basic block.
    TERMINATOR = 35, "Terminator";
    /// Raises a trap.
    TRAP = 36, "Trap";
    /// Has effects that no other flag describes.
    UNMODELED_SIDE_EFFECTS = 37, "UnmodeledSideEffects";
    /// The compiler expands it with code of its own.
    USES_CUSTOM_INSERTER = 38, "UsesCustomInserter";
    /// Takes any number of further operands.
    VARIADIC = 39, "Variadic";
    /// Its further operands are results.
    VARIADIC_OPS_ARE_DEFS = 40, "VariadicOpsAreDefs";
}

impl Flags {
    /// No flag.
    pub const NONE: Self = Self(0);

    /// Every flag of `sets`.
    pub const fn all(sets: &[Self]) -> Self {
        if let [first, rest @ ..] = sets { Self(first.0 | Self::all(rest).0) } else { Self::NONE }
    }

    /// Whether every flag of `other` is set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any flag of `other` is set.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Sets or clears the flags of `other`.
    pub const fn set(&mut self, other: Self, on: bool) {
        self.0 = if on { self.0 | other.0 } else { self.0 & !other.0 };
    }

    /// LLVM's names for the flags that are set, in alphabetical order.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::NAMED.iter().filter(move |(flag, _)| self.contains(*flag)).map(|&(_, name)| name)
    }
}

impl ops::BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::BitOrAssign for Flags {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

/// Defines `Flow`. Only a set that needs it has `Unknown`, so that users of the others need no arm for that.
macro_rules! flow_enum {
    ($($unknown:ident)?) => {
        /// What runs after an instruction.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum Flow {
            /// The next instruction.
            #[default]
            Next,
            /// Its target.
            Branch,
            /// Its target, or the next instruction.
            ConditionalBranch,
            /// Its target, which comes back to the next instruction.
            Call,
            /// The caller.
            Return,
            /// Nothing: the program ends.
            End,
            $(
                /// The description does not say.
                $unknown,
            )?
        }

        impl Flow {
            /// Every kind that is known, in the order of declaration.
            pub const ALL: [Self; 6] =
                [Self::Next, Self::Branch, Self::ConditionalBranch, Self::Call, Self::Return, Self::End];
        }
    };
}

pub(crate) use flow_enum;

/// Which way data moves between an instruction and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From memory.
    Load,
    /// To memory.
    Store,
}

/// How the registers that an instruction touches relate to those that its bytes name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// Exactly those.
    Exact,
    /// Those, and perhaps the ones after them.
    AtLeast,
    /// Some of those.
    AtMost,
    /// As many, at a distance from those that is known only when the instruction runs.
    Indexed,
    /// [`Indexed`](Self::Indexed) if the processor is in a mode that asks for it, and otherwise exact.
    MaybeIndexed,
}

impl Extent {
    /// Every extent, in the order of their numbers.
    pub const ALL: &'static [Self] = &[Self::Exact, Self::AtLeast, Self::AtMost, Self::Indexed, Self::MaybeIndexed];
}
