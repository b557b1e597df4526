//! Compiles ISA descriptions to Rust.

pub mod model;
mod support;
