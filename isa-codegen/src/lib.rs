//! Compiles ISA descriptions to Rust.

pub mod emit;
pub mod model;
pub mod output;
mod parallel;
#[cfg(feature = "inspect")]
pub mod snapshot;
mod support;
