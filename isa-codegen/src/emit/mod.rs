//! Turns the model into Rust.
//!
//! Emitters return flat sibling modules, which refer to each other as `super::name::Item`, or as `super::Item`
//! where the module is public. [`Layout`] then decides whether they become a crate or one file.

mod assemble;
pub(crate) mod codec;
mod descriptors;
pub(crate) mod enumeration;
pub(crate) mod features;
mod module;
pub(crate) mod names;
mod registers;
pub(crate) mod tables;

pub use assemble::{CrateName, Layout};
pub(crate) use module::Module;

use crate::{model::Isa, output::Output, select::Parts};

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

/// Generates the Rust for `isa`. Each file's header gives `command` as the way to regenerate it.
///
/// # Errors
/// If the description exceeds a limit of the generated tables.
pub fn generate(isa: &Isa, layout: &Layout, command: &str) -> Result<Output, EmitError> {
    let (described, encoded) = crate::parallel::join(
        || describe(isa),
        || isa.codec.as_ref().map_or(Ok(Vec::new()), |codec| codec::modules(isa, codec)),
    );
    let mut modules = described?;
    modules.extend(encoded?);
    Ok(assemble::assemble(isa, &modules, layout, command))
}

/// As [`generate`], for a model that a [`Selection`](crate::Selection) with `parts` has cut down.
///
/// # Errors
/// As [`generate`].
pub fn generate_parts(isa: &Isa, parts: Parts, layout: &Layout, command: &str) -> Result<Output, EmitError> {
    if parts > Parts::Enum {
        return generate(isa, layout, command);
    }
    Ok(assemble::assemble(isa, &[packed(), descriptors::opcode_enum(&isa.opcodes)?], layout, command))
}

fn packed() -> Module {
    Module::verbatim("packed", include_str!("../support/packed.rs"))
}

/// The modules that every instruction set has, with or without encodings.
fn describe(isa: &Isa) -> Result<Vec<Module>, EmitError> {
    let mut modules = vec![packed()];
    modules.extend(descriptors::modules(isa)?);
    modules.extend(registers::modules(isa)?);
    modules.extend(features::modules(isa)?);
    Ok(modules)
}
