//! The sizes past which a source is refused.

/// The most errors that one run reports, and the most warnings.
pub const MAX_ERRORS: usize = 20;

/// The most bytes that all sections may take together.
pub const MAX_CODE_SIZE: u64 = 1 << 30;

/// The most passes in which no instruction changes its size, and yet padding or data does.
pub const MAX_PASSES: usize = 64;

/// The most passes of any kind. Only a chain of that many branches, each pushing the next out of reach, needs more.
pub const MAX_RELAXATIONS: usize = 4096;

/// How deep macros, repetitions and includes may nest.
pub const MAX_DEPTH: usize = 1000;

/// The most statements that macros, repetitions and files included more than once may give together.
pub const MAX_EXPANDED_STATEMENTS: usize = 10_000_000;

/// The most bytes of text that they may give.
pub const MAX_EXPANDED_BYTES: usize = 256 << 20;
