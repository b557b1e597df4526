//! The ISA model: all that emitters, `list`, `check`, `docs` and `diff` know about an instruction set.
//!
//! Two readers fill it, one for unmodified LLVM back ends and one for definitions in our vocabulary.

mod alias;
mod codec;
mod condition;
mod expr;
mod machine;
mod opcode;
mod place;
mod pool;
mod syntax;
mod types;
mod views;

pub use alias::*;
pub use codec::*;
pub use condition::*;
pub use expr::*;
pub use isa_runtime::{Bits, MAX_SIZE};
pub use machine::*;
pub use opcode::*;
pub use place::*;
pub use pool::*;
pub use syntax::*;
pub use types::*;
pub use views::*;

/// One instruction set.
#[derive(Clone, Debug)]
pub struct Isa {
    /// The name of the target record, such as `AMDGPU`.
    pub name: String,
    /// The kind of description that it was read from.
    pub source: Source,
    /// What the manifest of a generated crate says.
    pub package: Package,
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

impl Isa {
    /// An instruction set in our vocabulary, with nothing in it but the first scheduling class, which stands for none.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            source: Source::Vocabulary,
            package: Package::default(),
            files: Vec::new(),
            features: Vec::new(),
            processors: Vec::new(),
            registers: Vec::new(),
            register_classes: Vec::new(),
            sched_classes: vec![SchedClass { name: "NoInstrModel".to_owned() }],
            memory_spaces: Vec::new(),
            opcodes: Vec::new(),
            codec: Err(NoCodec("The description gives no encodings.".to_owned())),
        }
    }
}

/// A kind of description. It says what the reader has checked, not which parts the model has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// Definitions in our vocabulary. Forms of one rank never overlap on a processor.
    Vocabulary,
    /// An LLVM back end, which leaves to its C++ how forms that overlap or share a mnemonic are told apart.
    Llvm,
}

/// Metadata for a generated crate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Package {
    /// The version; 0.1.0 if there is none.
    pub version: Option<String>,
    /// One line for people; made from the name of the instruction set if there is none.
    pub description: Option<String>,
    /// An SPDX licence expression.
    pub license: Option<String>,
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
