//! Compiles TableGen descriptions of instruction sets to Rust: opcode enums, operand tables, encoders, decoders and
//! assembly text.
//!
//! In a build script, call [`generate`] or use [`Build`], and turn the default features off, since they are the
//! command line's. Other programs read a description with [`Input`], which gives the [`model`] that all else works on.

pub mod accelerate;
mod build;
#[cfg(feature = "inspect")]
pub mod diff;
mod driver;
pub mod emit;
#[cfg(feature = "inspect")]
pub mod inspect;
pub mod lint;
pub mod lock;
pub mod lower;
pub mod model;
pub mod output;
mod parallel;
mod read;
pub mod round_trip;
mod select;
#[cfg(feature = "inspect")]
pub mod snapshot;

pub use build::{Build, generate};
pub use driver::{Input, InputOptions, Loaded};
pub use read::llvm::ByteOrder;
pub use select::{Parts, SelectError, Selection};
