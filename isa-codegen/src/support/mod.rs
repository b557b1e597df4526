//! Hand-written Rust that is copied into generated code. It uses `core` alone.
//!
//! The modules that the compiler shares with its output are compiled here too.

pub(crate) mod bits;
pub(crate) mod operator;
