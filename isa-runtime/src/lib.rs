//! The run time of [isagen](https://docs.rs/isa-codegen): a decoder, an encoder, a printer and a parser that work on
//! tables, and know no instruction set.
//!
//! Generated code carries its own copy of the folder `runtime`, bound to its enums and static tables. This crate binds
//! the same files to [`Tables`] in memory, so that a description can run without rustc. `isa_codegen::lower` makes
//! those tables.

#![no_std]

mod in_memory;
mod runtime;
pub mod sources;

pub use runtime::*;
