//! Lets an instruction print as its target would, though it does not know that target.
//!
//! A short instruction leaves most of its bits unused. The target puts there which of the conditions in
//! [`Codec::context`](super::Codec::context) it meets, and syntax reads those bits like any others.

use super::{Bits, Form, Instruction, Target};

/// The bit of the first condition. An instruction that reaches it has no context.
pub const FIRST_CONTEXT_BIT: u8 = 64;
/// The most conditions.
pub const CONTEXT_BITS: usize = 128;

#[allow(dead_code, reason = "only the text layer and the builder ask")]
impl Form {
    /// False for an alias whose operands lie in bits of their own, and not where its instruction has them.
    #[inline(always)]
    pub(crate) fn has_bits(self) -> bool {
        self.layout().fixed != [0; 3]
    }

    #[inline(always)]
    pub(crate) fn has_context(self) -> bool {
        !self.isa.codec().context.is_empty() && self.layout().size <= FIRST_CONTEXT_BIT / 8
    }
}

impl Instruction {
    /// The same instruction, with this context if it has room for one.
    #[inline(always)]
    pub(crate) fn in_context(self, [low, high]: [u64; 2]) -> Self {
        if self.isa.codec().context.is_empty() || self.size() > usize::from(FIRST_CONTEXT_BIT / 8) {
            return self;
        }
        self.with_bits(&Bits::of_instruction([self.bits().part(0), low, high]))
    }
}

impl Target {
    /// `result`, to be printed as this target would.
    #[inline(always)]
    pub(crate) fn adopt<E>(&self, result: Result<Instruction, E>) -> Result<Instruction, E> {
        result.map(|instruction| instruction.in_context(self.context))
    }
}
