//! Turns records into the model.
//!
//! [`vocabulary`] and [`llvm`] each understand one kind of description, and both make their shapes with [`builder`].
//! [`llvm`] uses [`vocabulary`] for the types of a side file.

mod builder;
pub(crate) mod llvm;
mod names;
mod origins;
pub(crate) mod vocabulary;

type Result<T, E = isa_dsl::Diagnostic> = std::result::Result<T, E>;
