//! The ISA model: all that emitters, `list`, `check`, `docs` and `diff` know about an instruction set.
//!
//! Two readers fill it, one for unmodified LLVM back ends and one for definitions in our vocabulary.

mod codec;
mod condition;
mod expr;
mod machine;
mod opcode;
mod place;
mod pool;
mod syntax;
mod types;

pub use crate::support::bits::{Bits, MAX_SIZE};
pub use codec::*;
pub use condition::*;
pub use expr::*;
pub use machine::*;
pub use opcode::*;
pub use place::*;
pub use pool::*;
pub use syntax::*;
pub use types::*;

/// One instruction set.
#[derive(Clone, Debug)]
pub struct Isa {
    /// The name of the target record, such as `AMDGPU`.
    pub name: String,
    /// The source files that [`Origin`]s point into, as they were opened.
    pub files: Vec<String>,
    /// Subtarget features.
    pub features: Vec<Feature>,
    /// Processors.
    pub processors: Vec<Processor>,
    /// Named registers.
    pub registers: Vec<Register>,
    /// Register classes.
    pub register_classes: Vec<RegisterClass>,
    /// Names of the scheduling classes.
    pub sched_classes: Vec<SchedClass>,
    /// Names of the memory spaces.
    pub memory_spaces: Vec<MemorySpace>,
    /// Operations, in the order of their numbers.
    pub opcodes: Vec<Opcode>,
    /// The encodings, or the reason why the description holds none that we can use.
    pub codec: Result<Codec, NoCodec>,
}

/// Why an instruction set has no encoder and decoder, as a sentence for its users.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoCodec(pub String);

/// Where something was defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    /// An index into [`Isa::files`].
    pub file: u32,
    /// The line, counted from 1.
    pub line: u32,
}
