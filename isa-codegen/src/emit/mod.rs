//! Writes lowered tables as Rust that a person can read, beside a copy of the run time.
//!
//! The output is a tree of modules: `isa` has the instruction set's enums and tables, and `runtime` the code that reads
//! them. [`Layout`] decides whether the tree becomes a crate or one file.

mod binding;
mod dialect;
mod enumeration;
mod enums;
mod functions;
mod layout;
mod module;
pub(crate) mod names;
mod row_names;
mod runtime;
mod tables;
mod typed;

pub use layout::{CrateName, Layout};
use module::Module;

use crate::{
    accelerate::{Pass, accelerate},
    lower::{LimitError, Lowered, lower},
    model::Isa,
    output::Output,
    parallel,
    select::Parts,
};

/// The Cargo feature of the printer and the parser.
const TEXT: &str = "text";

/// Why a model cannot be written as Rust.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EmitError {
    /// The description needs more than the generated tables can hold.
    #[error("{0}")]
    Limit(String),
    /// The name cannot be that of a Cargo package.
    #[error(
        "`{0}` is not a crate name: use ASCII letters, digits, `-` and `_`, start with a letter, and avoid keywords"
    )]
    CrateName(String),
    /// An emitter produced tokens that are not Rust, which is a fault of the compiler.
    #[error("internal error: module `{module}` is not valid Rust: {message}")]
    Syntax {
        /// The generated module.
        module: String,
        /// What the parser said.
        message: String,
    },
}

impl From<LimitError> for EmitError {
    fn from(error: LimitError) -> Self {
        Self::Limit(error.0)
    }
}

/// Generates the Rust for `isa`, with every shortcut. Each file's header gives `command` as the way to regenerate it.
///
/// # Errors
/// If the description exceeds a limit of the generated tables.
pub fn generate(isa: &Isa, layout: &Layout, command: &str) -> Result<Output, EmitError> {
    generate_parts(isa, Parts::All, layout, command)
}

/// As [`generate`], for a model that a [`Selection`](crate::Selection) with `parts` has cut down.
///
/// # Errors
/// As [`generate`].
pub fn generate_parts(isa: &Isa, parts: Parts, layout: &Layout, command: &str) -> Result<Output, EmitError> {
    #[cfg(feature = "inspect")]
    if parts > Parts::Enum {
        let (root, fingerprints) = parallel::join(|| root(isa, parts, layout), || crate::snapshot::fingerprints(isa));
        return Ok(layout.output(isa, &root?, command, &fingerprints));
    }
    generate_to_compile(isa, parts, layout, command)
}

/// As [`generate_parts`], without the fingerprints that only `diff` reads.
pub(crate) fn generate_to_compile(
    isa: &Isa,
    parts: Parts,
    layout: &Layout,
    command: &str,
) -> Result<Output, EmitError> {
    Ok(layout.output(isa, &root(isa, parts, layout)?, command, ""))
}

/// Generates the Rust for tables with whatever shortcuts they have.
///
/// # Errors
/// Only by a fault of the compiler.
pub fn write(lowered: &Lowered, layout: &Layout, command: &str) -> Result<Output, EmitError> {
    Ok(layout.output(lowered.isa, &binding::root(lowered.isa, Some(lowered), Parts::All, layout)?, command, ""))
}

fn root(isa: &Isa, parts: Parts, layout: &Layout) -> Result<Module, EmitError> {
    if parts == Parts::Enum {
        return binding::root(isa, None, parts, layout);
    }
    parallel::with_stack(|| {
        let mut lowered = lower(isa)?;
        accelerate(&mut lowered, &Pass::ALL)?;
        binding::root(isa, Some(&lowered), parts, layout)
    })
}
