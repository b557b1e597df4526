//! Hand-written Rust that is copied into generated code. It uses `core` alone.
//!
//! The modules that the compiler shares with its output are compiled here too.

pub(crate) mod bits;
pub(crate) mod flags;
pub(crate) mod operator;

// These compile only among generated items. They are declared so that rustfmt finds them.
#[cfg(any())]
mod descriptor;
#[cfg(any())]
mod feature_set;
#[cfg(any())]
mod packed;
#[cfg(any())]
mod register_info;
