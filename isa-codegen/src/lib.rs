//! Compiles ISA descriptions to Rust.

mod driver;
pub mod emit;
mod llvm;
pub mod model;
mod origins;
pub mod output;
mod parallel;
#[cfg(feature = "inspect")]
pub mod snapshot;
mod support;
mod vocabulary;

pub use driver::{Input, InputOptions, Loaded};
pub use llvm::ByteOrder;
